// Spreading a grid over pixels leaves small dams across its valleys. This cuts through them.
#ifndef WW_TERRAIN_RELIEF_PITS_H
#define WW_TERRAIN_RELIEF_PITS_H

#include "terrain/terrain.h"

// Lowers land, though never to 0, until each pixel of it away from the map's edge has a lower one
// among its eight neighbours. Land must be above 0, and the sea at 0.
ww_status ww_breach_pits(ww_terrain *terrain, const ww_progress *progress, ww_error *error);

#endif
