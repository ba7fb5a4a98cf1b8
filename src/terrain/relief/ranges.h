// Where mountain chains run when nobody has sketched them: long arcs that bend to follow the land.
#ifndef WW_TERRAIN_RELIEF_RANGES_H
#define WW_TERRAIN_RELIEF_RANGES_H

#include "terrain/relief/relief.h"

// The breadth of the land in sides, by which its ranges and hills are sized.
float ww_land_breadth(const ww_plane *land);

// From 0 away from any range to 1 along the highest crests. Check `arena->failed`.
ww_plane ww_invent_ranges(const ww_relief_recipe *recipe, const ww_plane *land, ww_arena *arena);

#endif
