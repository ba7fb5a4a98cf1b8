// Reading a picture that holds no heights: where its coast is, and where its mountains are drawn.
#ifndef WW_IMPORT_ARTWORK_H
#define WW_IMPORT_ARTWORK_H

#include "import/import.h"

typedef struct ww_artwork {
    ww_painting picture; // what lies inside the frame
    int left_px, top_px; // where that is in the file, whose pixels the options and the notes count
    ww_picture_kind kind;
    bool lossy;
    const ww_import *import;
} ww_artwork;

// Gives each pixel 1 for land or 0 for water. It heeds the options `sea-at`, `land-at`, `gap`,
// `sea-colour` and `invert`, whose points are all inside the frame, and notes what it took for sea.
ww_status ww_find_coast(const ww_artwork *artwork, uint8_t *land, ww_error *error);

// Fills in the marks' ranges, from `arena`, if it finds any. It heeds the option `mountains-like`.
ww_status ww_find_ranges(const ww_artwork *artwork, const uint8_t *land, ww_map_marks *marks,
                         ww_arena *arena, ww_error *error);

#endif
