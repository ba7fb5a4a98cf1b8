#include "climate/biome.h"

#include "base/maths.h"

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

// The limits are fitted to potential natural vegetation (Haxeltine and Prentice 1996).

// Warmth
static const float tree_line_degree_days = 430;
static const float tree_line_c = 10;              // in the hottest month
static const float boreal_tree_line_c = 11.5F;    // the same, after a boreal winter
static const float frost_free_c = 12.2F;          // in the coldest
static const float boreal_winter_c = -7;          // and colder
static const float boreal_degree_days = 1150;     // at most, after such a winter
static const float boreal_degree_days_per_k = 36; // more, for each degree of a colder one
static const float mild_winter_c = 5;
static const float subtropical_c = 16.8F; // over the year
static const float hot_c = 18;
static const float alpine_m = 1200;
static const float permafrost_c = -7;

// Water, as the share of the potential evaporation that is met. Each pair is for a cool year and a
// hot one.
static const float desert_share[2] = {0.2F, 0.11F};
static const float semi_desert_share[2] = {0.235F, 0.18F};
static const float temperate_forest_share[2] = {0.88F, 0.52F};
static const float boreal_forest_share = 0.645F;
static const float thorn_scrub_share = 0.38F;
static const float steppe_share = 0.47F;
static const float rainforest_share = 0.88F;

// The year's rain, against the potential evaporation
static const float tropical_forest_rain = 0.77F;
static const float temperate_forest_rain = 1.12F;
static const float rainforest_rain = 1.45F;

static const float temperate_rainforest_mm = 1600;
static const float temperate_rainforest_summer_c = 22;
static const float dry_summer_share = 0.38F; // of the rain
static const float scrub_winter_c = 3;

const char *ww_biome_name(ww_biome biome) {
    return names[biome];
}

static float by_warmth(const ww_year *year, const float limits[2]) {
    const float cool_year_c = 5;
    const float hot_year_c = 20;
    return ww_mix(limits[0], limits[1],
                  ww_clamp((year->mean_c - cool_year_c) / (hot_year_c - cool_year_c), 0, 1));
}

// A mild coast can be free of frost and still be cool.
static bool is_tropical(const ww_year *year) {
    return year->coldest_c > frost_free_c && year->mean_c > hot_c;
}

static bool is_boreal(const ww_year *year) {
    const float colder_k = boreal_winter_c - year->coldest_c;
    return year->growing_degree_days < boreal_degree_days + boreal_degree_days_per_k * colder_k;
}

float ww_desert_limit_mm(const ww_year *year) {
    return by_warmth(year, desert_share) * year->potential_evaporation_mm;
}

static float forest_evaporation_mm(const ww_year *year) {
    return year->potential_evaporation_mm *
           (is_boreal(year) ? boreal_forest_share : by_warmth(year, temperate_forest_share));
}

float ww_forest_limit_mm(const ww_year *year) {
    return is_tropical(year) ? tropical_forest_rain * year->potential_evaporation_mm
                             : forest_evaporation_mm(year);
}

// Tropical trees root deeply, and live on the year's rain. Others need water while they grow.
static bool has_forest(const ww_year *year) {
    if (is_tropical(year)) {
        return year->rain_mm > ww_forest_limit_mm(year);
    }
    return year->evaporation_mm > forest_evaporation_mm(year) ||
           year->rain_mm > temperate_forest_rain * year->potential_evaporation_mm;
}

static ww_biome forest_of(const ww_year *year, float met_share) {
    if (is_tropical(year)) {
        const bool evergreen = met_share > rainforest_share ||
                               year->rain_mm > rainforest_rain * year->potential_evaporation_mm;
        return evergreen ? WW_BIOME_TROPICAL_RAINFOREST : WW_BIOME_TROPICAL_SEASONAL_FOREST;
    }
    if (year->coldest_c < boreal_winter_c) {
        return is_boreal(year) ? WW_BIOME_TAIGA : WW_BIOME_TEMPERATE_FOREST;
    }
    if (year->rain_mm >= temperate_rainforest_mm &&
        year->hottest_c < temperate_rainforest_summer_c) {
        return WW_BIOME_TEMPERATE_RAINFOREST;
    }
    return year->coldest_c > mild_winter_c && year->mean_c > subtropical_c
               ? WW_BIOME_SUBTROPICAL_FOREST
               : WW_BIOME_TEMPERATE_FOREST;
}

// Shrubs beat grass where it is warm, and where the rain falls in winter and sinks to their roots.
static ww_biome open_country_of(const ww_year *year, float met_share) {
    if (met_share < by_warmth(year, semi_desert_share)) {
        return WW_BIOME_STEPPE;
    }
    if (year->summer_rain_mm < dry_summer_share * year->rain_mm &&
        year->coldest_c > scrub_winter_c && !is_tropical(year)) {
        return WW_BIOME_MEDITERRANEAN_SCRUB;
    }
    if (year->mean_c > subtropical_c) {
        return met_share < thorn_scrub_share ? WW_BIOME_THORN_SCRUB : WW_BIOME_SAVANNA;
    }
    return met_share < steppe_share ? WW_BIOME_STEPPE : WW_BIOME_GRASSLAND;
}

ww_biome ww_biome_of(const ww_year *year, float elevation_m) {
    if (year->hottest_c <= 0) {
        return WW_BIOME_GLACIER;
    }
    if (year->evaporation_mm < ww_desert_limit_mm(year)) {
        return year->mean_c >= hot_c ? WW_BIOME_HOT_DESERT : WW_BIOME_COLD_DESERT;
    }
    const float least_summer_c =
        year->coldest_c < boreal_winter_c ? boreal_tree_line_c : tree_line_c;
    if (year->growing_degree_days < tree_line_degree_days || year->hottest_c < least_summer_c) {
        return elevation_m >= alpine_m && year->mean_c > permafrost_c ? WW_BIOME_ALPINE_MEADOW
                                                                      : WW_BIOME_TUNDRA;
    }
    const float met_share = year->evaporation_mm / year->potential_evaporation_mm;
    return has_forest(year) ? forest_of(year, met_share) : open_country_of(year, met_share);
}
