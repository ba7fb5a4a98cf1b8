// Land painted in flat steps becomes slopes, or all its rain would fall in rings on their edges.
#ifndef WW_TERRAIN_TERRACES_H
#define WW_TERRAIN_TERRACES_H

#include "terrain/terrain.h"

// Follows the option `terraces`, and leaves the coast as it is.
ww_status ww_smooth_terraces(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_notes *notes,
                             ww_error *error);

#endif
