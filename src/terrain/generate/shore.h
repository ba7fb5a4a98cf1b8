// Measuring and tidying planes whose land is above 0. After each call, check `arena->failed`.
#ifndef WW_TERRAIN_GENERATE_SHORE_H
#define WW_TERRAIN_GENERATE_SHORE_H

#include "terrain/relief/plane.h"

// Raises or lowers the whole plane until that share of its area is land.
void ww_settle_sea(const ww_plane *plane, float land_share, ww_arena *arena);

// Turns each enclosed water of less than `least_share` of the map into land.
void ww_fill_ponds(const ww_plane *plane, float least_share, ww_arena *arena);

typedef struct ww_landmasses {
    float largest_share; // of all the land
    int continents;      // each with a twentieth of the land or more
} ww_landmasses;

ww_landmasses ww_count_landmasses(const ww_plane *plane, ww_arena *arena);

// The distance from the shore in units of `unit` sides, negative at sea.
ww_plane ww_shore_distance(const ww_plane *plane, float unit, ww_arena *arena);

#endif
