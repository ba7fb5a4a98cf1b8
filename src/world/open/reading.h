// Opening a map: its project, its planet's, and every file that they and the options name. All are
// read before any is given to the world, so an unreadable one leaves the world as it was.
#ifndef WW_WORLD_OPEN_READING_H
#define WW_WORLD_OPEN_READING_H

#include "world/files.h"

#define WW_A_PROJECT "a project file"

typedef struct ww_reading {
    ww_world *world;
    ww_error *error;
    ww_options options; // the caller's, with the project's and its planet's beneath them
    ww_project project;
    const char *map_path, *project_path, *planet_project_path; // the last two may be empty
    ww_notes project_notes, inheritance_notes;
    GString *relocated; // paths from a Windows drive, and what they are taken to be

    ww_source source, planet_source;
    ww_owned_heightmap map, planet; // the first has no samples if the world keeps its own
    ww_paint_layer paintings[WW_PAINT_KINDS];
    ww_painting masks[WW_MASK_KINDS];
    ww_heightmap strokes[WW_BRUSHED_KINDS];
    ww_file_wind wind;
    ww_class_colours colours;
    ww_arena arena;
} ww_reading;

// ---- settings.c ----

// Both last as long as the world. The second is empty if `typed` is.
const char *ww_kept_path(ww_world *world, const char *path);
const char *ww_kept_path_from(ww_world *world, const char *project_path, const char *typed);

// Sets the options, the project and the paths, for a map or a project at `path`.
ww_status ww_settle_options(ww_reading *in, const char *path);
ww_status ww_inherit_from_planet(ww_reading *in);

// ---- contents.c ----

// All but the strokes. Without a `map_path`, the world keeps its map.
ww_status ww_read_named_files(ww_reading *in);

// ---- brushwork.c ----

// Those that the project names. The map must have been read.
ww_status ww_read_brushwork(ww_reading *in);

#endif
