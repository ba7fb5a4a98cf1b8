// Samples become metres and a coast. Each fills a terrain whose arrays are already allocated.
#ifndef WW_TERRAIN_SCALE_H
#define WW_TERRAIN_SCALE_H

#include "terrain/terrain.h"

// A `sea_level` of NaN is 0, with a note.
ww_status ww_scale_map(const ww_terrain_inputs *inputs, double sea_level, ww_terrain *terrain,
                       ww_notes *notes, ww_error *error);

// The planet shares the map's sea level only if both hold metres or both hold greys.
ww_status ww_scale_planet(const ww_heightmap *planet, const ww_heightmap *map,
                          const ww_terrain_params *params, ww_terrain *terrain, ww_notes *notes,
                          const ww_progress *progress, ww_error *error);

#endif
