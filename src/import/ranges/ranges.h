// Finding the mountains on a picture. Each manner of drawing them has a reader: peaks seen from the
// side (peaks.c), height tints (tints.c), strokes on an outline (strokes.c), and whatever looks
// like a place that the user points at (likeness.c). ranges.c chooses among them.
//
// A reader fills `heights`, which is zeroed and has the shape of the canvas's `plan`, with values
// in any unit, and returns whether it found anything. Check `arena->failed` first.
#ifndef WW_IMPORT_RANGES_RANGES_H
#define WW_IMPORT_RANGES_RANGES_H

#include "import/artwork.h"

enum {
    WW_RGB = 3
};

// The picture at no more than about a million pixels.
typedef struct ww_canvas {
    ww_grid colours[WW_RGB]; // 0 to 1, over white
    ww_grid light;           // their mean
    ww_grid inland_px;       // the distance from water
    ww_grid plan;            // the share of land, on a coarser grid
} ww_canvas;

bool ww_read_peaks(const ww_canvas *canvas, const ww_grid *heights, ww_arena *arena);
bool ww_read_tints(const ww_canvas *canvas, const ww_grid *heights, ww_arena *arena);
bool ww_read_strokes(const ww_canvas *canvas, const ww_grid *heights, ww_arena *arena);
bool ww_read_likeness(const ww_canvas *canvas, const ww_uv *places, int count,
                      const ww_grid *heights, ww_arena *arena);

// How far green leads the other two channels, as a share of the brightest.
static inline float ww_greenness(float red, float green, float blue) {
    return (green - ww_max(red, blue)) / (ww_max(ww_max(red, green), blue) + 0.05F);
}

#endif
