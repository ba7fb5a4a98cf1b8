// A world's files: where its bytes come from and go to, and its project.
//
// Every file is read through ww_open_file(), which remembers it, and written through ww_outputs,
// which replaces none of those.
#ifndef WW_WORLD_FILES_H
#define WW_WORLD_FILES_H

#include <glib.h>

#include "formats/formats.h"
#include "world/core/world.h"

typedef struct ww_files {
    GPtrArray *inputs;   // the paths of all that has been read for this map
    GPtrArray *mappings; // of those that are open
    GHashTable *held;    // GBytes by path: what only the world has, of a bundle or of edited names
    GPtrArray *companions; // the inputs that no option names, such as the .prj beside a grid

    const char *stroke_paths[WW_BRUSHED_KINDS]; // that the project names; any may be empty
    const char *recovery_path;       // of the copy that the world was read from, or empty
    GString *report;                 // of the last request
    const char *planet_project_path; // may be empty
    unsigned opening_serial;         // counts the maps that have been opened

    // The strokes, and last a map that has no file, as a bundle last held them.
    struct ww_kept_plane {
        GBytes *bytes;
        unsigned serial;
    } planes[WW_BRUSHED_KINDS + 1];
} ww_files;

ww_files *ww_files_of(ww_world *world);

// ---- inputs.c ----

// Fails unless `path` is a plain file that holds something and may be read. `wanted` ends the
// message: "a heightmap". The bytes are fetched as they are looked at, and last until
// ww_close_files().
ww_status ww_open_file(ww_world *world, const char *path, const char *wanted, ww_file *file,
                       ww_error *error);
void ww_close_files(ww_world *world);

// The same for a file that is no input: to see whether it may be replaced, or is meant for this
// map.
ww_status ww_peek_file(ww_world *world, const char *path, const char *wanted, ww_file *file,
                       ww_error *error);

// Takes the bytes, which from now on are that file whatever the disk or the host has.
void ww_hold_file(ww_world *world, const char *path, GBytes *bytes);
GBytes *ww_held_file(const ww_world *world, const char *path); // or NULL
// Whether its folder is a bundle that has been unpacked. What that lacks is not looked for
// elsewhere.
bool ww_is_in_bundle(const ww_world *world, const char *path);
GHashTable *ww_new_file_table(void);
// As ww_peek_file(), but of the disk or the host alone.
ww_status ww_peek_stored_file(ww_world *world, const char *path, const char *wanted, ww_file *file,
                              ww_error *error);
GBytes *ww_copy_of_file(const ww_file *file); // NULL when out of memory

bool ww_file_exists(const ww_world *world, const char *path);

// By whatever name or link. False if either is missing.
bool ww_is_same_file(const ww_world *world, const char *path, const char *other_path);

// Which of the extensions, a list that ends with NULL, the path has in any letter case; or -1.
int ww_extension_of(const char *path, const char *const *extensions);

// Free what the next three return with g_free().

// "map.png" and "-taiga.png" give "map-taiga.png".
char *ww_path_beside(const char *path, const char *ending);

// The file that a project means, whatever its slashes and letter case. For a path from a Windows
// drive, that is the longest end of it that lies beside the project. If there is no such file, the
// path where it should have been.
char *ww_path_from_project(const ww_world *world, const char *project_path, const char *typed);

// What the project must say to mean `path`. Neither file need exist yet.
char *ww_path_for_project(const ww_world *world, const char *project_path, const char *path);

// Whether the path starts from a Windows drive or server, so cannot be followed from its start.
bool ww_is_windows_root(const char *typed);

// ---- outputs.c ----

// What gives a file the right to replace another. From WW_UNNAMED on, it ends in a seal: a
// checksum, by which a later run knows that it is still as windwright wrote it. The number is part
// of the seal.
typedef enum ww_claim {
    WW_NAMED,       // by the user
    WW_OWN_PROJECT, // the project in use, its recovery copy or their strokes: may replace an input
    WW_UNNAMED,
    WW_BESIDE_PNG, // it belongs to an overlay of this format
    WW_BESIDE_SVG,
    WW_BESIDE_ORA,
} ww_claim;

// The files of one request, which replace older ones only once all are whole. Set the first two
// members to start.
typedef struct ww_outputs {
    ww_world *world;
    bool force; // lets a file that was not named replace any but an input
    GArray *pending;
    ww_output current;
} ww_outputs;

// Fails if the file plainly could not be written, or may not be. Call it early, so that nothing is
// computed in vain.
ww_status ww_check_output(const ww_outputs *outputs, const char *path, ww_claim claim,
                          ww_error *error);
ww_status ww_refuse_existing(const char *path, ww_error *error);

// Checks it, and opens its partial file as `outputs->current`.
ww_status ww_begin_output(ww_outputs *outputs, const char *path, ww_claim claim, ww_error *error);
ww_status ww_add_text_output(ww_outputs *outputs, const char *path, ww_claim claim,
                             const char *text, ww_error *error);

// Gives the bytes of the current file, which is then no output.
ww_status ww_take_output(ww_outputs *outputs, GBytes **bytes, ww_error *error);

// Deletes it with the rest, if it has that claim's seal, is no input, and is not being replaced.
void ww_add_stale_output(ww_outputs *outputs, const char *path, ww_claim claim);

// Moves all into place if `so_far` is WW_OK, and else deletes them and passes it on.
ww_status ww_finish_outputs(ww_outputs *outputs, ww_status so_far, ww_error *error);

// ---- project.c: a project as text, apart from any disk ----

// The keys that name files, but are no options.
typedef enum ww_project_key {
    WW_KEY_STROKES, // and one more for each ww_brushed
    WW_KEY_MAP = WW_BRUSHED_KINDS,
    WW_KEY_RECOVERS, // in a recovery copy: the project that it stands for, or one of these two
    WW_PROJECT_KEYS
} ww_project_key;

#define WW_RECOVERS_MAP "the map"
#define WW_RECOVERS_NEW_LAND "new land"

const char *ww_project_key_name(ww_project_key key); // "brushed-land"

// Its paths are as the text has them.
typedef struct ww_project {
    ww_options options;
    const char *files[WW_PROJECT_KEYS];                      // any may be empty
    int lines[WW_MOST_OPTIONS], file_lines[WW_PROJECT_KEYS]; // 0 for what is not given
} ww_project;

void ww_clear_project(ww_project *project);

// The map's name is filled in, if the file gives one, even on failure.
ww_status ww_parse_project(const ww_file *file, ww_texts *texts, ww_project *project,
                           ww_error *error);

// Options that come from a project, an edit or the caller are set, and the rest are commented out.
// Fails for a value that no line can hold, and for options that contradict.
ww_status ww_format_project(const ww_project *project, GString *text, ww_error *error);

// Gives `text` the comments and the order of `old`, and keeps its settings.
void ww_amend_project(ww_text old_text, GString *text);

// ---- bundle.c: a project in one file ----

#define WW_BUNDLE_EXTENSION ".windwright"
#define WW_BUNDLED_PROJECT "project.ini"

bool ww_is_bundle_name(const char *path);

// Holds its members, each as if the bundle were its folder, and gives the path of its project.
ww_status ww_unpack_bundle(ww_world *world, const char *path, const char **project_path,
                           ww_error *error);

// Fails if a project from a bundle names anything but a member.
ww_status ww_check_bundled(const char *project_path, const ww_project *project, ww_error *error);

// ---- open/ ----

bool ww_is_project_name(const char *path);

// WW_OWN_PROJECT for the project in use and the recovery copy that was read, and else WW_NAMED.
ww_claim ww_claim_to_project(ww_world *world, const char *path);

// Of the project at `path`, with its paths changed to start from the current folder. Reading it
// does not make it an input. False if there is none, or it is broken.
bool ww_peek_project(ww_world *world, const char *path, ww_project *project);

// Redrawn, if need be, to lie over the map. Its pixels belong to `arena`.
ww_status ww_read_over_map(ww_world *world, const char *path, const ww_source *source,
                           const ww_heightmap *map, ww_painting *painting, ww_arena *arena,
                           ww_error *error);

#endif
