// What the parameters of every stage have in common.
#ifndef WW_BASE_PARAMS_H
#define WW_BASE_PARAMS_H

#include "windwright.h"

typedef struct ww_model ww_model; // see climate/model.h

enum {
    WW_NOT_GIVEN = -1, // of a whole number; a real number that is not given is NaN
    WW_TEXT_BYTES = 4096,
    WW_LEAST_RADIUS_KM = 2000,
    WW_MOST_RADIUS_KM = 20000,
    WW_MOST_WARMTH_K = 15, // either way
    WW_HIGHEST_PEAK_M = 25000,
    WW_DEEPEST_SEA_M = -12000,
};

typedef enum ww_units {
    WW_UNITS_METRIC,
    WW_UNITS_IMPERIAL,
} ww_units;

// The largest heightmap, whether it comes from a file or from memory.
enum {
    WW_MOST_INPUT_SIDE = 32767, // the largest overlay that cairo can draw
    WW_MOST_INPUT_PIXELS = 16384 * 16384,
};

#endif
