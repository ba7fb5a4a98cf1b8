// Köppen-Geiger classes, by the rules of Peel, Finlayson and McMahon (2007).
#ifndef WW_CLIMATE_KOPPEN_H
#define WW_CLIMATE_KOPPEN_H

#include "base/maths.h"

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

#endif
