// The ground anywhere on the planet. Beyond a regional map lies its planet or, without one, typical
// surroundings: the land that its edge cuts tapers off into an ocean, beyond which are continents.
#ifndef WW_TERRAIN_ANYWHERE_H
#define WW_TERRAIN_ANYWHERE_H

#include "terrain/terrain.h"

typedef struct ww_patch {
    float land, height_m; // a share, and a mean in which the sea counts as 0 m
} ww_patch;

// The mean over a square of the given side.
ww_patch ww_patch_anywhere(const ww_terrains *terrains, double radius_km, ww_lat_lon place,
                           double side_deg);

// At a point. The sea has a height of 0. Unknown land keeps its height here, since a slope that is
// only a guess must not turn the wind. The far continents are left out.
ww_ground ww_terrains_at(const ww_terrains *terrains, double radius_km, ww_lat_lon place);

#endif
