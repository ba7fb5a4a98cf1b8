// Rivers carving lifted land, on one grid.
#ifndef WW_TERRAIN_RELIEF_EROSION_H
#define WW_TERRAIN_RELIEF_EROSION_H

#include "terrain/relief/uplift.h"

typedef struct ww_erosion {
    const ww_uplift *uplift;
    const ww_plane *land;    // each cell's share of it; its grid is the one to work on
    const ww_plane *coarser; // heights whose valleys are kept and given branches, or NULL
    uint32_t seed;
    int rounds;
} ww_erosion;

// Fills `heights`, which is on the grid of the land. Every cell of land has a lower neighbour.
ww_status ww_erode(const ww_erosion *job, const ww_plane *heights, const ww_progress *progress,
                   double share_done, ww_error *error);

#endif
