// Flooding a line drawing from a point of its sea, without leaking through small gaps.
#ifndef WW_TERRAIN_DRAWING_FLOOD_H
#define WW_TERRAIN_DRAWING_FLOOD_H

#include "terrain/terrain.h"

// What is known of a pixel.
enum {
    WW_INKED = 1,
    WW_FLOODED = 2,
};

typedef struct ww_flood {
    int width, height;
    uint8_t *marks; // given with WW_INKED, and returned with WW_FLOODED too
    int sea_x, sea_y, gap_px;

    bool on_ink, hemmed_in; // why the flood could not start
    float leaked_share;     // of the long lines, that has sea on both sides
    int leak_x, leak_y;     // a pixel of the longest such line
} ww_flood;

// The sea reaches the middle of the coast's line, and covers specks and lone strokes.
ww_status ww_flood_sea(ww_flood *flood, const ww_progress *progress, ww_error *error);

#endif
