// Telling land from water. Flat colours (outline.c) and bare ink (lines.c) are read pixel by pixel,
// which keeps their coast exactly. Any other picture is segmented as a painting (painting.h).
#ifndef WW_IMPORT_COAST_COAST_H
#define WW_IMPORT_COAST_COAST_H

#include "grid/grid.h"
#include "import/artwork.h"

// A point of the option `sea-at` or `land-at`, in pixels of the picture inside the frame.
typedef struct ww_hint {
    int x, y;
    bool is_land;
} ww_hint;

typedef struct ww_coast {
    const ww_artwork *artwork;
    const ww_painting *picture;
    const ww_import_params *params;
    ww_notes *notes;
    ww_grid land;                          // its classes are the result
    ww_hint hints[2 * WW_MOST_SEA_POINTS]; // those of the sea first
    int hint_count;
    ww_arena arena;
    ww_error *error;
} ww_coast;

static inline int ww_hint_pixel(const ww_coast *coast, const ww_hint *hint) {
    return hint->y * coast->land.width + hint->x;
}

static inline bool ww_is_obeyed(const ww_coast *coast, const ww_hint *hint) {
    return coast->land.classes[ww_hint_pixel(coast, hint)] == hint->is_land;
}

static inline int ww_count_obeyed(const ww_coast *coast) {
    int count = 0;
    for (int i = 0; i < coast->hint_count; i++) {
        count += ww_is_obeyed(coast, &coast->hints[i]);
    }
    return count;
}

// A pixel as the options and the notes count it.
typedef struct ww_file_pixel {
    int x, y;
} ww_file_pixel;

static inline ww_file_pixel ww_in_file(const ww_coast *coast, int pixel) {
    return (ww_file_pixel){coast->artwork->left_px + pixel % coast->land.width,
                           coast->artwork->top_px + pixel / coast->land.width};
}

static inline ww_status ww_report_coast(const ww_coast *coast, double share_done) {
    return coast->arena.failed
               ? ww_refuse_too_large(coast->artwork->import->name, coast->error)
               : ww_report(coast->artwork->import->progress, "coast", share_done, coast->error);
}

// For patches of the classes 1 and 2. Gives pen strokes the class round them, and counts the
// patches of each that are left.
void ww_clear_pen_strokes(ww_patches *patches, int kept[2]);

// Sinks the islands of a line drawing that are lettering or symbols. `ink` is 1 on a line.
void ww_clear_drawn_marks(const ww_coast *coast, ww_patches *islands, const uint8_t *ink);

// The first two leave `*read` false if the picture is not of their kind.
ww_status ww_read_inked_coast(ww_coast *coast, bool *read);
ww_status ww_read_outline(ww_coast *coast, bool *read);
ww_status ww_read_painted_coast(ww_coast *coast);

#endif
