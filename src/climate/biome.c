#include "climate/biome.h"

static const char *const names[WW_BIOME_COUNT] = {
    [WW_BIOME_SEA] = "sea",
    [WW_BIOME_TROPICAL_RAINFOREST] = "tropical rainforest",
    [WW_BIOME_TROPICAL_SEASONAL_FOREST] = "tropical seasonal forest",
    [WW_BIOME_SAVANNA] = "savanna",
    [WW_BIOME_THORN_SCRUB] = "thorn scrub",
    [WW_BIOME_HOT_DESERT] = "hot desert",
    [WW_BIOME_COLD_DESERT] = "cold desert",
    [WW_BIOME_STEPPE] = "steppe",
    [WW_BIOME_GRASSLAND] = "grassland",
    [WW_BIOME_MEDITERRANEAN_SCRUB] = "Mediterranean scrub",
    [WW_BIOME_SUBTROPICAL_FOREST] = "subtropical forest",
    [WW_BIOME_TEMPERATE_FOREST] = "temperate forest",
    [WW_BIOME_TEMPERATE_RAINFOREST] = "temperate rainforest",
    [WW_BIOME_TAIGA] = "taiga",
    [WW_BIOME_ALPINE_MEADOW] = "alpine meadow",
    [WW_BIOME_TUNDRA] = "tundra",
    [WW_BIOME_GLACIER] = "glacier",
    [WW_BIOME_LAKE] = "lake",
    [WW_BIOME_WETLAND] = "wetland",
    [WW_BIOME_SALT_FLAT] = "salt flat",
};

static const float monsoon_forest_mm = 1500;
static const float temperate_rainforest_mm = 1600;
static const float alpine_m = 1200;
static const float permafrost_c = -7;

const char *ww_biome_name(ww_biome biome) {
    return names[biome];
}

// Köppen's groups C and D. Near the dry limit trees give way to grass, or to scrub where the
// summer is the dry season.
static ww_biome temperate_biome(const ww_year *year, ww_koppen koppen) {
    const float limit_mm = 20 * year->mean_c + 140;
    if (year->rain_mm >= temperate_rainforest_mm && year->hottest_c < 22 && year->coldest_c > -5) {
        return WW_BIOME_TEMPERATE_RAINFOREST;
    }
    if (year->fourth_hottest_c <= 10) {
        return WW_BIOME_TAIGA;
    }
    if ((koppen == WW_CSA || koppen == WW_CSB) && year->rain_mm < 2.5F * limit_mm) {
        return WW_BIOME_MEDITERRANEAN_SCRUB;
    }
    // It is the summer's heat that dries the soil, however cold the winter.
    if (year->rain_mm < 22 * year->hottest_c + 12 * year->mean_c) {
        return year->mean_c >= 18 ? WW_BIOME_SAVANNA : WW_BIOME_GRASSLAND;
    }
    if (year->mean_c < 2) {
        return WW_BIOME_TAIGA;
    }
    return year->coldest_c > 5 && year->mean_c >= 16 ? WW_BIOME_SUBTROPICAL_FOREST
                                                     : WW_BIOME_TEMPERATE_FOREST;
}

ww_biome ww_biome_of(const ww_year *year, ww_koppen koppen, float elevation_m) {
    switch (koppen) {
    case WW_KOPPEN_SEA:
        return WW_BIOME_SEA;
    case WW_AF:
        return WW_BIOME_TROPICAL_RAINFOREST;
    case WW_AM:
        return year->rain_mm >= 2000 ? WW_BIOME_TROPICAL_RAINFOREST
                                     : WW_BIOME_TROPICAL_SEASONAL_FOREST;
    case WW_AW:
        return year->rain_mm >= monsoon_forest_mm ? WW_BIOME_TROPICAL_SEASONAL_FOREST
                                                  : WW_BIOME_SAVANNA;
    case WW_BWH:
        return WW_BIOME_HOT_DESERT;
    case WW_BWK:
        return WW_BIOME_COLD_DESERT;
    case WW_BSH:
        return WW_BIOME_THORN_SCRUB;
    case WW_BSK:
        return WW_BIOME_STEPPE;
    case WW_ET:
        return elevation_m >= alpine_m && year->mean_c > permafrost_c ? WW_BIOME_ALPINE_MEADOW
                                                                      : WW_BIOME_TUNDRA;
    case WW_EF:
        return WW_BIOME_GLACIER;
    default:
        return temperate_biome(year, koppen);
    }
}
