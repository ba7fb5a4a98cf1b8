// Where a heightmap lies on its planet: from the options, the file's own bounds, or its shape.
#ifndef WW_TERRAIN_PLACE_H
#define WW_TERRAIN_PLACE_H

#include "terrain/terrain.h"

ww_status ww_place_map(const ww_heightmap *map, bool has_planet, const ww_terrain_params *params,
                       ww_bounds *bounds, ww_notes *notes, ww_error *error);
ww_status ww_place_planet(const ww_heightmap *planet, ww_bounds *bounds, ww_error *error);

#endif
