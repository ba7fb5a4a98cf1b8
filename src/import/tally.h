// What the readers ask of flat colours: whether two are alike, which is the commonest, and whether
// one is a sea's blue. A colour is 0xRRGGBB, or one of the two values below.
#ifndef WW_IMPORT_TALLY_H
#define WW_IMPORT_TALLY_H

#include "climate/paint/paint.h"

enum {
    WW_RGB_BITS = 0xffffff,
    WW_CLEAR = 1 << 24, // these two have the levels of black
    WW_NO_COLOUR = 2 << 24,
    WW_LEAST_CONTRAST = 32, // in levels, between two colours that are meant to differ
    WW_SHADE_BITS = 4,      // of each channel
    WW_SHADES = 1 << 3 * WW_SHADE_BITS,
};

static inline bool ww_is_near(int colour, int other, int levels) {
    return colour == other || (colour <= WW_RGB_BITS && other <= WW_RGB_BITS &&
                               ww_colours_within((uint32_t)colour, (uint32_t)other, levels));
}

// In levels; 0 for a green.
static inline int ww_blue_over_red(int colour) {
    const int greenest_levels = 12;
    const ww_rgb_levels parts = ww_levels_of((uint32_t)colour);
    return parts.blue + greenest_levels >= parts.green ? parts.blue - parts.red : 0;
}

static inline bool ww_is_blue(int colour) {
    const int least_levels = 24;
    return ww_blue_over_red(colour) >= least_levels;
}

typedef struct ww_shade_votes {
    int64_t weight;
    int lead, colour; // by Boyer and Moore's majority vote
} ww_shade_votes;

// Too large for the stack.
typedef struct ww_tally {
    ww_shade_votes shades[WW_SHADES + 1]; // the last is WW_CLEAR
    const ww_shade_votes *best;
} ww_tally;

void ww_clear_tally(ww_tally *tally);
void ww_tally_colour(ww_tally *tally, int colour, int weight);

// The leading colour of the weightiest shade, or WW_NO_COLOUR.
int ww_commonest_colour(const ww_tally *tally);

// Of a histogram that holds `total` in all.
int ww_median_bin(const int *counts, int total);

#endif
