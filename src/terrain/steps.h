// The steps of ww_terrains_build(), each on a terrain that is placed and allocated. Only this
// folder looks inside.
#ifndef WW_TERRAIN_STEPS_H
#define WW_TERRAIN_STEPS_H

#include "terrain/terrain.h"

ww_status ww_place_planet(const ww_heightmap *planet, ww_bounds *bounds, ww_error *error);

// Samples become metres and a coast. A `sea_level` of NaN is 0, with a note.
ww_status ww_scale_map(const ww_terrain_inputs *inputs, double sea_level, ww_terrain *terrain,
                       ww_notes *notes, ww_error *error);

// The planet shares the map's sea level only if both hold metres or both hold greys.
ww_status ww_scale_planet(const ww_heightmap *planet, const ww_heightmap *map,
                          const ww_terrain_params *params, ww_terrain *terrain, ww_notes *notes,
                          const ww_progress *progress, ww_error *error);

bool ww_is_outline(const ww_terrain_inputs *inputs);

// Both take a terrain that is placed and allocated. The first sets all its land and heights; the
// second adds the sketch's ranges to heights that are already there.
ww_status ww_raise_outline(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_notes *notes,
                           ww_error *error);
ww_status ww_add_sketched_mountains(const ww_terrain_inputs *inputs, ww_terrain *terrain,
                                    ww_notes *notes, ww_error *error);

// Land painted in flat steps becomes slopes, or all its rain would fall in rings on their edges.
// The coast stays as it is.
ww_status ww_smooth_terraces(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_notes *notes,
                             ww_error *error);

// Fills the terrain's `lake` with the lakes that the map's file marks, and then sets the sea and
// the lakes by the water mask, whatever the heights say. It needs one of the two.
// `*raised_sea_share` is the share of the area that is sea if the heights put most of that above
// sea level, else 0.
ww_status ww_lay_water(const ww_terrain_inputs *inputs, ww_terrain *terrain,
                       double *raised_sea_share, ww_notes *notes, ww_error *error);

// For a map and a view that are built. It depends on a crop's size, but not on its place.
ww_detail ww_plan_detail(const ww_terrain_inputs *inputs, const ww_terrains *terrains);

#endif
