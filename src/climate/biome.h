// Biomes, as mapmakers name them. As in BIOME (Prentice et al. 1992), they follow from the growing
// season's warmth, the winter's cold and the water balance.
#ifndef WW_CLIMATE_BIOME_H
#define WW_CLIMATE_BIOME_H

#include "climate/koppen.h"

typedef enum ww_biome {
    WW_BIOME_SEA,
    WW_BIOME_TROPICAL_RAINFOREST,
    WW_BIOME_TROPICAL_SEASONAL_FOREST,
    WW_BIOME_SAVANNA,
    WW_BIOME_THORN_SCRUB,
    WW_BIOME_HOT_DESERT,
    WW_BIOME_COLD_DESERT,
    WW_BIOME_STEPPE,
    WW_BIOME_GRASSLAND,
    WW_BIOME_MEDITERRANEAN_SCRUB,
    WW_BIOME_SUBTROPICAL_FOREST,
    WW_BIOME_TEMPERATE_FOREST,
    WW_BIOME_TEMPERATE_RAINFOREST,
    WW_BIOME_TAIGA,
    WW_BIOME_ALPINE_MEADOW,
    WW_BIOME_TUNDRA,
    WW_BIOME_GLACIER,
    WW_BIOME_LAKE,
    WW_BIOME_WETLAND,
    WW_BIOME_SALT_FLAT,
    WW_BIOME_COUNT
} ww_biome;

// Of dry land.
ww_biome ww_biome_of(const ww_year *year, float elevation_m);

// With less rain than these, a year as warm as this one has desert, or no forest.
float ww_desert_limit_mm(const ww_year *year);
float ww_forest_limit_mm(const ww_year *year);

const char *ww_biome_name(ww_biome biome); // "hot desert"

#endif
