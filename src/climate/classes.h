// What a year of temperature and rain is called: its Köppen class and its biome, and their colours.
#ifndef WW_CLIMATE_CLASSES_H
#define WW_CLIMATE_CLASSES_H

#include <stdint.h>

#include "base/maths.h"

// Köppen-Geiger classes, by the rules of Peel, Finlayson and McMahon (2007).

// Numbered as by Beck et al. (2018).
// clang-format off
typedef enum ww_koppen {
    WW_KOPPEN_SEA,
    WW_AF, WW_AM, WW_AW,
    WW_BWH, WW_BWK, WW_BSH, WW_BSK,
    WW_CSA, WW_CSB, WW_CSC, WW_CWA, WW_CWB, WW_CWC, WW_CFA, WW_CFB, WW_CFC,
    WW_DSA, WW_DSB, WW_DSC, WW_DSD, WW_DWA, WW_DWB, WW_DWC, WW_DWD, WW_DFA, WW_DFB, WW_DFC, WW_DFD,
    WW_ET, WW_EF,
    WW_KOPPEN_COUNT
} ww_koppen;
// clang-format on

// All that classes and biomes ask of a year. Summer is the warmer of April-September and
// October-March.
typedef struct ww_year {
    float mean_c, hottest_c, coldest_c;
    float fourth_hottest_c;
    float rain_mm, summer_rain_mm;
    float driest_summer_mm, wettest_summer_mm, driest_winter_mm, wettest_winter_mm;
    float growing_degree_days; // above 5 degC
    float potential_evaporation_mm;
    float evaporation_mm; // with the water that the soil keeps from the wet season
} ww_year;

ww_year ww_summarise_year(const ww_months *temperature_c, const ww_months *rain_mm);

// The yearly rain below which a climate is dry (group B). Below half of it, it is a desert.
float ww_dry_limit_mm(const ww_year *year);

ww_koppen ww_koppen_class(const ww_year *year);
const char *ww_koppen_code(ww_koppen koppen);        // "Cfb"
const char *ww_koppen_description(ww_koppen koppen); // "oceanic"

// Biomes, as mapmakers name them. As in BIOME (Prentice et al. 1992), they follow from the growing
// season's warmth, the winter's cold and the water balance.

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

// The colours of classes, here and not with the renderer's because paintings are read by them.
// A zeroed set of chosen colours keeps all the usual ones.

typedef struct ww_chosen_colour {
    bool chosen;
    uint32_t rgb;
} ww_chosen_colour;

typedef struct ww_class_colours {
    ww_chosen_colour biomes[WW_BIOME_COUNT], koppen[WW_KOPPEN_COUNT];
} ww_class_colours;

// The usual colour, as 0xrrggbb.
uint32_t ww_biome_rgb(ww_biome biome);

// The user's colour, or else the usual one.
uint32_t ww_chosen_biome_rgb(const ww_class_colours *colours, ww_biome biome);
uint32_t ww_chosen_koppen_rgb(const ww_class_colours *colours, ww_koppen koppen);

#endif
