// The forces from below: ranges with their passes and foothills, hill country, plateaus and plains.
#ifndef WW_TERRAIN_RELIEF_UPLIFT_H
#define WW_TERRAIN_RELIEF_UPLIFT_H

#include "terrain/relief/relief.h"

// Heights have no unit yet: a great range comes out about 1 high.
typedef struct ww_uplift {
    ww_plane rate;   // sets how steep streams are: about 1 along a crest, and near 0 on a plain
    ww_plane table;  // the height of ground that was lifted whole, and which only rivers have cut
    ww_plane massif; // 1 in and round the ranges, and 0 far from them
} ww_uplift;

// On the grid of `land`. Check `arena->failed`.
ww_uplift ww_plan_uplift(const ww_relief_recipe *recipe, const ww_plane *land, ww_arena *arena);

#endif
