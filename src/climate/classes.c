#include "climate/classes.h"

#include "base/planet.h"

static const struct {
    const char *code, *description;
} classes[WW_KOPPEN_COUNT] = {
    {"sea", "sea"},
    {"Af", "tropical rainforest"},
    {"Am", "tropical monsoon"},
    {"Aw", "tropical savanna"},
    {"BWh", "hot desert"},
    {"BWk", "cold desert"},
    {"BSh", "hot steppe"},
    {"BSk", "cold steppe"},
    {"Csa", "Mediterranean, hot summer"},
    {"Csb", "Mediterranean, warm summer"},
    {"Csc", "Mediterranean, cool summer"},
    {"Cwa", "subtropical, dry winter"},
    {"Cwb", "highland, dry winter"},
    {"Cwc", "cool highland, dry winter"},
    {"Cfa", "humid subtropical"},
    {"Cfb", "oceanic"},
    {"Cfc", "subpolar oceanic"},
    {"Dsa", "continental, dry hot summer"},
    {"Dsb", "continental, dry warm summer"},
    {"Dsc", "subarctic, dry summer"},
    {"Dsd", "severe subarctic, dry summer"},
    {"Dwa", "hot-summer continental, dry winter"},
    {"Dwb", "warm-summer continental, dry winter"},
    {"Dwc", "subarctic, dry winter"},
    {"Dwd", "severe subarctic, dry winter"},
    {"Dfa", "humid continental, hot summer"},
    {"Dfb", "humid continental, warm summer"},
    {"Dfc", "subarctic"},
    {"Dfd", "severe subarctic"},
    {"ET", "tundra"},
    {"EF", "ice cap"},
};

const char *ww_koppen_code(ww_koppen koppen) {
    return classes[koppen].code;
}

const char *ww_koppen_description(ww_koppen koppen) {
    return classes[koppen].description;
}

typedef struct half_year {
    float warmth_c, rain_mm, driest_mm, wettest_mm;
} half_year;

WW_INLINE half_year summarise_half(const ww_months *temperature_c, const ww_months *rain_mm,
                                   int first) {
    half_year half = {.driest_mm = INFINITY};
#pragma GCC unroll 6
    for (int i = first; i < first + WW_MONTHS / 2; i++) {
        const int m = i % WW_MONTHS;
        half.warmth_c += temperature_c->in[m];
        half.rain_mm += rain_mm->in[m];
        half.driest_mm = ww_min(half.driest_mm, rain_mm->in[m]);
        half.wettest_mm = ww_max(half.wettest_mm, rain_mm->in[m]);
    }
    return half;
}

// Four values, the greatest first.
typedef struct ranking {
    float first, second, third, fourth;
} ranking;

WW_INLINE ranking rank_four(const float v[4]) {
    const float highs[2] = {ww_max(v[0], v[1]), ww_max(v[2], v[3])};
    const float lows[2] = {ww_min(v[0], v[1]), ww_min(v[2], v[3])};
    const float middles[2] = {ww_min(highs[0], highs[1]), ww_max(lows[0], lows[1])};
    return (ranking){ww_max(highs[0], highs[1]), ww_max(middles[0], middles[1]),
                     ww_min(middles[0], middles[1]), ww_min(lows[0], lows[1])};
}

// Pairing the best of one ranking with the worst of the other leaves the top four of both
// (Batcher).
WW_INLINE ranking top_four(ranking a, ranking b) {
    return rank_four((const float[]){ww_max(a.first, b.fourth), ww_max(a.second, b.third),
                                     ww_max(a.third, b.second), ww_max(a.fourth, b.first)});
}

// A month evaporates its own rain first. The soil then carries some of the wet months' surplus into
// the dry ones, as a bucket does in a year with one wet season.
WW_INLINE void balance_water(const ww_months *temperature_c, const ww_months *rain_mm,
                             ww_year *year) {
    const float growth_c = 5;
    const float soil_mm = 120;
    ww_months potential_mm;
    ww_months at_once_mm;
    ww_months growth_k;
    WW_EACH_LANE(m) {
        potential_mm.in[m] = ww_potential_evaporation_mm(temperature_c->in[m]);
        at_once_mm.in[m] = ww_min(rain_mm->in[m], potential_mm.in[m]);
        growth_k.in[m] = ww_max(temperature_c->in[m] - growth_c, 0);
    }
    year->growing_degree_days = WW_DAYS_PER_MONTH * ww_months_sum(&growth_k);
    year->potential_evaporation_mm = ww_months_sum(&potential_mm);
    year->evaporation_mm = ww_min(ww_months_sum(&at_once_mm) + soil_mm,
                                  ww_min(year->rain_mm, year->potential_evaporation_mm));
}

WW_VECTORISED ww_year ww_summarise_year(const ww_months *temperature_c, const ww_months *rain_mm) {
    const int april = 3;
    const int october = 9;
    const half_year from_april = summarise_half(temperature_c, rain_mm, april);
    const half_year from_october = summarise_half(temperature_c, rain_mm, october);
    const bool northern = from_april.warmth_c > from_october.warmth_c;
    const half_year summer = northern ? from_april : from_october;
    const half_year winter = northern ? from_october : from_april;

    const ranking thirds[3] = {rank_four(temperature_c->in), rank_four(temperature_c->in + 4),
                               rank_four(temperature_c->in + 8)};
    const ranking hottest_c = top_four(top_four(thirds[0], thirds[1]), thirds[2]);
    const float coldest_c = ww_min(ww_min(thirds[0].fourth, thirds[1].fourth), thirds[2].fourth);
    ww_year year = {
        .mean_c = (summer.warmth_c + winter.warmth_c) / WW_MONTHS,
        .hottest_c = hottest_c.first,
        .coldest_c = coldest_c,
        .fourth_hottest_c = hottest_c.fourth,
        .rain_mm = summer.rain_mm + winter.rain_mm,
        .summer_rain_mm = summer.rain_mm,
        .driest_summer_mm = summer.driest_mm,
        .wettest_summer_mm = summer.wettest_mm,
        .driest_winter_mm = winter.driest_mm,
        .wettest_winter_mm = winter.wettest_mm,
    };
    balance_water(temperature_c, rain_mm, &year);
    return year;
}

float ww_dry_limit_mm(const ww_year *year) {
    // Rain that falls in summer is partly lost to the heat, so more of it is needed.
    float allowance_mm = 140;
    if (year->summer_rain_mm > 0.7F * year->rain_mm) {
        allowance_mm = 280;
    } else if (year->summer_rain_mm < 0.3F * year->rain_mm) {
        allowance_mm = 0;
    }
    return 20 * year->mean_c + allowance_mm;
}

static ww_koppen dry_class(const ww_year *year) {
    const bool hot = year->mean_c >= 18;
    if (year->rain_mm < ww_dry_limit_mm(year) / 2) {
        return hot ? WW_BWH : WW_BWK;
    }
    return hot ? WW_BSH : WW_BSK;
}

static ww_koppen tropical_class(const ww_year *year) {
    const float driest_mm = ww_min(year->driest_summer_mm, year->driest_winter_mm);
    if (driest_mm >= 60) {
        return WW_AF;
    }
    return driest_mm >= 100 - year->rain_mm / 25 ? WW_AM : WW_AW;
}

// The second letter: s, w or f.
static int dry_season(const ww_year *year) {
    const bool dry_summer =
        year->driest_summer_mm < 40 && year->driest_summer_mm < year->wettest_winter_mm / 3;
    const bool dry_winter = year->driest_winter_mm < year->wettest_summer_mm / 10;
    if (dry_winter && (!dry_summer || year->summer_rain_mm > year->rain_mm / 2)) {
        return 1;
    }
    return dry_summer ? 0 : 2;
}

// The third letter: a, b, c or d.
static int summer_heat(const ww_year *year) {
    if (year->hottest_c >= 22) {
        return 0;
    }
    if (year->fourth_hottest_c > 10) {
        return 1;
    }
    return year->coldest_c < -38 ? 3 : 2;
}

ww_koppen ww_koppen_class(const ww_year *year) {
    if (year->rain_mm < ww_dry_limit_mm(year)) {
        return dry_class(year);
    }
    if (year->coldest_c >= 18) {
        return tropical_class(year);
    }
    if (year->hottest_c <= 10) {
        return year->hottest_c > 0 ? WW_ET : WW_EF;
    }
    if (year->coldest_c > 0) {
        return (ww_koppen)(WW_CSA + 3 * dry_season(year) + summer_heat(year));
    }
    return (ww_koppen)(WW_DSA + 4 * dry_season(year) + summer_heat(year));
}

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

// An oceanic coast can be free of frost and still be temperate. A tropical upland is as cool, but
// has hardly a winter, or a dry one.
static bool is_tropical(const ww_year *year) {
    const float tropical_summer_c = 24;
    const float least_winter_k = 2.5F; // below the year's mean
    const float monsoon_share = 0.6F;  // of the rain, in summer
    const bool oceanic = year->hottest_c < tropical_summer_c &&
                         year->mean_c - year->coldest_c > least_winter_k &&
                         year->summer_rain_mm < monsoon_share * year->rain_mm;
    return year->coldest_c > frost_free_c && year->mean_c > hot_c && !oceanic;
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

uint32_t ww_biome_rgb(ww_biome biome) {
    static const uint32_t colours[WW_BIOME_COUNT] = {
        [WW_BIOME_SEA] = 0xa3c6d9,
        [WW_BIOME_TROPICAL_RAINFOREST] = 0x3b8253,
        [WW_BIOME_TROPICAL_SEASONAL_FOREST] = 0x83aa51,
        [WW_BIOME_SAVANNA] = 0xdacf74,
        [WW_BIOME_THORN_SCRUB] = 0xd6a966,
        [WW_BIOME_HOT_DESERT] = 0xf9e0a0,
        [WW_BIOME_COLD_DESERT] = 0xd9c9b3,
        [WW_BIOME_STEPPE] = 0xd9d7a7,
        [WW_BIOME_GRASSLAND] = 0xb9cd85,
        [WW_BIOME_MEDITERRANEAN_SCRUB] = 0xb19c66,
        [WW_BIOME_SUBTROPICAL_FOREST] = 0x62a26d,
        [WW_BIOME_TEMPERATE_FOREST] = 0x96be85,
        [WW_BIOME_TEMPERATE_RAINFOREST] = 0x3e7f76,
        [WW_BIOME_TAIGA] = 0x729f8e,
        [WW_BIOME_ALPINE_MEADOW] = 0xb3a6b4,
        [WW_BIOME_TUNDRA] = 0xbfc5b6,
        [WW_BIOME_GLACIER] = 0xf8fafb,
        [WW_BIOME_LAKE] = 0x6fa8dc,
        [WW_BIOME_WETLAND] = 0x5fb0a0,
        [WW_BIOME_SALT_FLAT] = 0xf0dfe0,
    };
    return colours[biome];
}

// The colours of Beck et al. (2018), which readers of Köppen maps know.
static uint32_t usual_koppen_rgb(ww_koppen koppen) {
    static const uint32_t colours[WW_KOPPEN_COUNT] = {
        [WW_KOPPEN_SEA] = 0xdde8ec, [WW_AF] = 0x0000ff,  [WW_AM] = 0x0078ff,  [WW_AW] = 0x46aafa,
        [WW_BWH] = 0xff0000,        [WW_BWK] = 0xff9696, [WW_BSH] = 0xf5a500, [WW_BSK] = 0xffdc64,
        [WW_CSA] = 0xffff00,        [WW_CSB] = 0xc8c800, [WW_CSC] = 0x969600, [WW_CWA] = 0x96ff96,
        [WW_CWB] = 0x64c864,        [WW_CWC] = 0x329632, [WW_CFA] = 0xc8ff50, [WW_CFB] = 0x64ff50,
        [WW_CFC] = 0x32c800,        [WW_DSA] = 0xff00ff, [WW_DSB] = 0xc800c8, [WW_DSC] = 0x963296,
        [WW_DSD] = 0x966496,        [WW_DWA] = 0xaaafff, [WW_DWB] = 0x5a78dc, [WW_DWC] = 0x4b50b4,
        [WW_DWD] = 0x320087,        [WW_DFA] = 0x00ffff, [WW_DFB] = 0x37c8ff, [WW_DFC] = 0x007d7d,
        [WW_DFD] = 0x00465f,        [WW_ET] = 0xb2b2b2,  [WW_EF] = 0x666666,
    };
    return colours[koppen];
}

uint32_t ww_chosen_biome_rgb(const ww_class_colours *colours, ww_biome biome) {
    return colours->biomes[biome].chosen ? colours->biomes[biome].rgb : ww_biome_rgb(biome);
}

uint32_t ww_chosen_koppen_rgb(const ww_class_colours *colours, ww_koppen koppen) {
    return colours->koppen[koppen].chosen ? colours->koppen[koppen].rgb : usual_koppen_rgb(koppen);
}
