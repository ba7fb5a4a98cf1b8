// Finding the mountains on a picture. Each manner of drawing them has a reader: peaks, hachures and
// shading (symbols.c), height tints (tints.c), strokes on an outline (strokes.c), and whatever
// looks like a place that the user points at (likeness.c). ranges.c chooses among them.
//
// A reader fills `heights`, which is zeroed and has the shape of the canvas's `plan`, with values
// in any unit, and returns whether it found anything. Check `arena->failed` first.
#ifndef WW_IMPORT_RANGES_RANGES_H
#define WW_IMPORT_RANGES_RANGES_H

#include "import/artwork.h"

enum {
    WW_RGB = 3
};

// The picture at about a million pixels, or fewer if it is small.
typedef struct ww_canvas {
    ww_grid colours[WW_RGB]; // 0 to 1, over white
    ww_grid light;           // their mean
    ww_grid inland_px;       // the distance from water
    ww_grid plan;            // the share of land, on a coarser grid
    float enlargement;       // at least 1; edges are so much the softer
    const ww_progress *progress;
} ww_canvas;

// What is drawn round each cell of the plan.
typedef struct ww_texture {
    ww_grid peaks;    // how many there are to a cell
    ww_grid lit;      // those that are lit from the west, less those lit from the east
    ww_grid slant;    // the share of pixels on slanting edges, less that on upright ones
    ww_grid hatching; // the share among strokes that lie side by side
    ww_grid ink;      // the share on sharp edges
    ww_grid shading;  // the share in soft light and shade
    ww_grid facets;   // the share where light meets shade, once thin lines are wiped off
} ww_texture;

// Check `arena->failed`.
ww_texture ww_measure_texture(const ww_canvas *canvas, ww_arena *arena);

// Leaves the excess over the low level, in those patches of it that reach the high one. `patch` has
// classes of its own, which are overwritten.
void ww_drop_weak_patches(ww_patches *patch, const ww_grid *evidence, ww_span levels);

typedef enum ww_symbol {
    WW_INKED_PEAKS,
    WW_PAINTED_PEAKS,
    WW_HACHURES,
    WW_SHADING,
    WW_SYMBOLS, // also stands for none
} ww_symbol;

// Returns the kind that it found most of.
ww_symbol ww_read_symbols(const ww_canvas *canvas, const ww_texture *texture,
                          const ww_grid *heights, ww_arena *arena);
bool ww_read_tints(const ww_canvas *canvas, const ww_texture *texture, const ww_grid *heights,
                   ww_arena *arena);
bool ww_read_strokes(const ww_canvas *canvas, const ww_grid *heights, ww_arena *arena);

typedef struct ww_places {
    int count;
    ww_uv at[WW_MOST_SEA_POINTS];
} ww_places;

// Always finds the places themselves.
ww_status ww_read_likeness(const ww_canvas *canvas, const ww_texture *texture,
                           const ww_places *places, const ww_grid *heights, ww_arena *arena,
                           ww_error *error);

#endif
