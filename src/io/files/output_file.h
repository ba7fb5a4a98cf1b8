// Files that appear whole or not at all: each is written beside its place, then renamed into it.
#ifndef WW_IO_FILES_OUTPUT_FILE_H
#define WW_IO_FILES_OUTPUT_FILE_H

#include <glib.h>
#include <stdio.h>

#include "formats/formats.h"
#include "world/core/world.h"

// Fails if the file plainly could not be written, or is one of the world's inputs by whatever name
// or link. Call it early, so that nothing is computed in vain.
ww_status ww_check_output(const ww_world *world, const char *path, ww_error *error);

// The files of one command, which replace older ones only once all are whole. Set `world` to start.
typedef struct ww_outputs {
    const ww_world *world;
    const ww_scene *scene;
    GPtrArray *paths;
    ww_output file;           // the last that was opened
    bool may_replace_project; // the one that the world was read from
} ww_outputs;

// Closes the last file, and opens `file` for an encoder.
ww_status ww_outputs_open(ww_outputs *outputs, const char *path, ww_error *error);

ww_status ww_outputs_add_text(ww_outputs *outputs, const char *path, const char *text,
                              ww_error *error);

// Moves all into place if `so_far` is WW_OK, and else deletes them and passes it on.
ww_status ww_outputs_finish(ww_outputs *outputs, ww_status so_far, ww_error *error);

#endif
