// Between a terrain's pixels and a plane's cells.
#ifndef WW_TERRAIN_RELIEF_PIXELS_H
#define WW_TERRAIN_RELIEF_PIXELS_H

#include "terrain/relief/plane.h"

// Fills the plane with each cell's share of land.
void ww_gather_land(const ww_terrain *terrain, const ww_plane *land);

// Sets the sea to 0, and the land to `heights`, smoothly interpolated and scaled so that it runs
// from `shore_m` to `peak_m`.
ww_status ww_spread_heights(const ww_plane *heights, float shore_m, float peak_m,
                            ww_terrain *terrain, const ww_progress *progress, ww_error *error);

#endif
