// A shelf that is broad off plains and narrow under ranges, a slope, and a hilly deep.
#ifndef WW_TERRAIN_GENERATE_SEA_FLOOR_H
#define WW_TERRAIN_GENERATE_SEA_FLOOR_H

#include "terrain/generate/coast.h"

// Sets the terrain's sea, all of it below 0. Check `arena->failed`.
void ww_sink_sea_floor(const ww_design *design, const ww_land_plan *plan, const ww_terrain *terrain,
                       ww_arena *arena);

#endif
