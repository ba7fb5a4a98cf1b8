// The draughtsman's tools: a pen whose line swells and tapers, inks, and an unsteady hand.
#ifndef WW_RENDER_STYLES_PARCHMENT_PEN_H
#define WW_RENDER_STYLES_PARCHMENT_PEN_H

#include "base/noise.h"
#include "render/ink/arrow.h"
#include "render/pixels/colour.h"
#include "render/projection/point.h"

enum {
    WW_VELLUM = 0xefe0b9,
    WW_SEPIA = 0x33241a,
    WW_PALE_SEPIA = 0x6e553c,
    WW_STAIN = 0xa97c42,
    WW_RUBRIC = 0x9c3f2a,
    WW_SNOW = 0xfbf8ee,
    WW_SHALLOWS = 0x8fb0a8,
    WW_WATER_INK = 0x35565c,
};

typedef struct ww_dice {
    uint32_t seed, rolls;
} ww_dice;

// Each cell of a grid has dice of its own for each purpose.
static inline ww_dice ww_dice_at(uint32_t seed, int column, int row) {
    return (ww_dice){seed * 0x9e3779b1U + (uint32_t)column * 0x85ebca6bU + (uint32_t)row, 0};
}

static inline double ww_roll(ww_dice *dice, double low, double high) {
    return low + (high - low) * ww_random(dice->seed, dice->rolls++);
}

// Blotches about `size_pt` across and finer, mostly within -1..1.
float ww_mottle(uint32_t seed, ww_point at, double size_pt, int octaves);

// These add outlines to the path, to be filled together.

// A line that is `width_pt` wide at the share `fullest` of its length, and sharp at its ends.
void ww_pen_line(cairo_t *cr, const ww_point *points, int count, double width_pt, double fullest);

// A straight stroke that is lifted off the paper as it goes.
void ww_pen_flick(cairo_t *cr, ww_point from, ww_point to, double width_pt);

// A crescent, pulled toward `bend`.
void ww_pen_arc(cairo_t *cr, ww_point from, ww_point bend, ww_point to, double width_pt);

// Continues the path along a parabola.
void ww_bend_to(cairo_t *cr, ww_point bend, ww_point to);

#endif
