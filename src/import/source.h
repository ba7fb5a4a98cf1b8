// What a world remembers of the files that it was read from. The model only keeps it.
#ifndef WW_IMPORT_SOURCE_H
#define WW_IMPORT_SOURCE_H

#include "base/arena.h"
#include "base/error.h"
#include "base/painting.h"
#include "base/params.h"
#include "globe/globe.h"
#include "terrain/terrain.h"

enum {
    WW_WKT_BYTES = 8192,
    WW_CRS_NAME_BYTES = 256,
};

// The file's own pixels, where the map had to be redrawn, turned over or cut out of its frame.
typedef struct ww_source_grid {
    int width, height;   // 0 if the map's pixels are the file's
    double transform[6]; // from a pixel's corner to the projection's coordinates, in GDAL's order
    char projection[WW_WKT_BYTES]; // empty if the pixels were only turned over
    char projection_name[WW_CRS_NAME_BYTES];
    bool upside_down, mirrored; // how they were turned, if there is no projection
    ww_bounds bounds;   // of the redrawn map in the projection's degrees, wherever it is then put
    ww_pixel_box frame; // the file without its margin
    int rim_px; // how far inside the planet's outline pixels are pure; 0 if it has no outline
} ww_source_grid;

// In the order in which they claim room on a map.
typedef enum ww_source_name_kind {
    WW_SOURCE_LABEL,
    WW_SOURCE_CAPITAL,
    WW_SOURCE_STATE,
    WW_SOURCE_TOWN,
    WW_SOURCE_NAME_KINDS
} ww_source_name_kind;

typedef struct ww_source_name {
    const char *text;
    ww_source_name_kind kind;
    ww_uv at;
} ww_source_name;

// Which of them a map shows.
typedef enum ww_save_labels {
    WW_LABELS_ALL,
    WW_LABELS_REGIONS, // states and free labels
    WW_LABELS_TOWNS,
    WW_LABELS_NONE,
} ww_save_labels;

typedef struct ww_spot_temperature {
    ww_uv at;
    float mean_c;
} ww_spot_temperature;

typedef enum ww_save_kind {
    WW_NO_SAVE,
    WW_SAVE_MAP,
    WW_SAVE_EXPORT, // JSON, which the generator cannot load
} ww_save_kind;

// What a file of Azgaar's generator holds beside its ground. It belongs to the heightmap's arena.
typedef struct ww_source_save {
    ww_save_kind kind;
    uint32_t checksum;
    const ww_source_name *names;             // the most important first
    const ww_spot_temperature *temperatures; // on land
    int name_count, temperature_count;
    ww_painting rivers; // a mask; without pixels if there are none
} ww_source_save;

// Whether the map was cut out of a frame, and is otherwise the file's own pixels.
static inline bool ww_has_margins(const ww_source_grid *grid) {
    const ww_pixel_box frame = grid->frame;
    return !grid->projection[0] &&
           (frame.right - frame.left < grid->width || frame.bottom - frame.top < grid->height);
}

typedef struct ww_source {
    char format[128]; // "PNG, 16-bit grey"
    char name[256];   // of the world, if the file gives one
    int orientation;  // as EXIF numbers it, if release 1.0 did not heed it; else 0
    bool is_picture;  // to look at, and no grid of measurements
    ww_source_grid grid;
    ww_source_save save;
    ww_map_marks marks; // which lie over the heightmap, and belong to its arena
    ww_notes notes;     // on how the files were read
} ww_source;

// The wind of the option `wind-file`. The world uses it only while that option is set.
typedef struct ww_file_wind {
    ww_wind_grid grid;
    // The same for a planet that names no longitudes, if the file counts them from its map's left
    // edge; else it has no points.
    ww_wind_grid from_left_edge;
    ww_notes notes;
    ww_arena arena;
} ww_file_wind;

#endif
