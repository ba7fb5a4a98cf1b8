// The terrain as the wind and the clouds feel it. All is measured over fixed distances, so that
// neither terraces nor the size of the hexes steer the air.
#ifndef WW_HEX_RELIEF_H
#define WW_HEX_RELIEF_H

#include "base/planet.h"
#include "hex/heights.h"

// Rise over run.
typedef struct ww_slope {
    float east, north;
} ww_slope;

// Means of the ground round each hex, over different distances.
typedef enum ww_mean {
    WW_INLAND,          // the share of land within the sea's reach
    WW_BROAD_LAND,      // and within that of a sea breeze
    WW_RELIEF_M,        // the height of single ridges
    WW_RELIEF_M2,       // its square
    WW_SLOPE_M,         // of slopes that are long enough to turn the wind
    WW_SLOPE_M2,        // its square
    WW_RANGE_M,         // of whole ranges
    WW_SURROUNDINGS_M,  // of the country round them
    WW_SURROUNDINGS_M2, // its square
    WW_MEANS
} ww_mean;

typedef struct ww_relief {
    ww_hex_grid grid;
    float grain_km; // of a hex or a pixel, whichever is larger
    ww_hex_heights own;
    float *mean[WW_MEANS];
    float *base_m;       // the low ground of the surroundings
    float *roughness_m;  // the spread of heights within a ridge's breadth
    float *ruggedness_m; // and within a long slope's
} ww_relief;

// `outer` is that of a wider grid, or NULL. The buffers come from `arena`. Returns false when out
// of memory.
bool ww_measure_relief(ww_relief *relief, const ww_hex_grid *grid, const ww_terrain *terrain,
                       ww_hex_height height_by, const ww_relief *outer, const ww_constants *k,
                       ww_arena *arena);

// Each is multiplied by `scale`, so 1000 gives any field's gradient per km.
void ww_find_slopes(const ww_hex_grid *grid, const float *height_m, float scale, ww_slope *slopes);

#endif
