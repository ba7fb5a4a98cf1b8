// Each hex's share of a terrain's pixels. The sea counts as level, whatever its floor.
#ifndef WW_HEX_HEIGHTS_H
#define WW_HEX_HEIGHTS_H

#include "hex/grid.h"
#include "terrain/terrain.h"

typedef enum ww_hex_height {
    WW_HEX_HEIGHT_MEAN,
    WW_HEX_HEIGHT_MAX,
} ww_hex_height;

typedef struct ww_hex_heights {
    float *land;        // share of the hex
    float *height_m;    // mean or maximum
    float *variance_m2; // of the heights within it
} ww_hex_heights;

// Returns false when out of memory.
bool ww_gather_heights(const ww_hex_grid *grid, const ww_terrain *terrain, ww_hex_height height_by,
                       ww_hex_heights hexes);

#endif
