// How much of the land has another biome because of the mountains, and because they deflect the
// wind. It is measured on the terrain's pixels, so it does not depend on the size of a picture.
#ifndef WW_CLIMATE_CHANGES_H
#define WW_CLIMATE_CHANGES_H

#include "climate/sample.h"

typedef struct ww_changes {
    double share;                                  // of the land's area
    double shares[WW_BIOME_COUNT][WW_BIOME_COUNT]; // by the biome before, then the one after
} ww_changes;

typedef struct ww_terrain_changes {
    bool has_land;
    ww_changes by_mountains;  // from no mountains to the global wind
    ww_changes by_deflection; // from the global wind to the deflected one

} ww_terrain_changes;

// Needs ww_world_compute_undeflected().
ww_status ww_measure_changes(const ww_model *model, ww_terrain_changes *changes, ww_error *error);

#endif
