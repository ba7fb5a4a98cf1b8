// A table of place names, as a spreadsheet saves it. docs/draw-a-map.md gives its columns.
#ifndef WW_IO_READ_LABELS_LABELS_FILE_H
#define WW_IO_READ_LABELS_LABELS_FILE_H

#include "formats/formats.h"
#include "render/labels/labels.h"

enum {
    WW_MOST_NAMES = 5000,
    WW_MOST_NAME_LETTERS = 100
};

typedef struct ww_labels_input {
    const char *path;
    const ww_source_locator *locator; // turns pixels into places
    int most_px;                      // the input's longer side
    ww_arena *arena;                  // owns the names
    ww_notes *notes;
    ww_error *error;
} ww_labels_input;

// The text is valid UTF-8. A pixel that shows no place gets a latitude of NaN.
ww_status ww_parse_labels(const char *text, const ww_labels_input *input, ww_place_names *names);

// Reads the file that the option `labels` names, and warns of names that lie off the whole map.
ww_status ww_read_labels(const ww_scene *scene, const char *path, ww_place_names *names,
                         ww_arena *arena, ww_notes *notes, ww_error *error);

#endif
