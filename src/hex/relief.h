// The terrain as the hexes see it. The sea counts as level, whatever its floor, and slopes are
// taken over fixed distances, so that neither terraces nor the size of the hexes steer the air.
#ifndef WW_HEX_RELIEF_H
#define WW_HEX_RELIEF_H

#include "base/constants.h"
#include "hex/grid.h"
#include "terrain/terrain.h"

// Rise over run.
typedef struct ww_slope {
    float east, north;
} ww_slope;

typedef struct ww_relief {
    float *land;     // share of the hex
    float *height_m; // mean or maximum
    float *inland;   // share of land within the sea's reach

    // The wind's lengths shrink by this factor on a map too small to hold them.
    float wind_scale;
    float *wind_height_m;
    ww_slope *wind_slope;

    float *range_height_m; // of the surroundings
    float *crest_m;        // the highest ground that the air must cross within the hex
    ww_slope *cloud_slope;
    float *hidden_slope2; // the mean square of the slopes too small for the hexes
} ww_relief;

// The buffers come from `arena`. Returns false when out of memory.
bool ww_measure_relief(ww_relief *relief, const ww_hex_grid *grid, const ww_terrain *terrain,
                       ww_hex_height height_by, const ww_constants *k, ww_arena *arena);

#endif
