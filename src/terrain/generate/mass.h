// The broad mass of the land: ellipses, bent by noise and broken into angular blocks of crust.
#ifndef WW_TERRAIN_GENERATE_MASS_H
#define WW_TERRAIN_GENERATE_MASS_H

#include "terrain/generate/design.h"

// A plane of inland at WW_PLAN_LEVEL. Check `arena->failed`.
ww_plane ww_lay_out_mass(const ww_design *design, ww_arena *arena);

#endif
