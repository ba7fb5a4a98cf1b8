// How land, sea and ice take up sunlight and give off heat, for rings and cells alike.
#ifndef WW_GLOBE_RADIATION_H
#define WW_GLOBE_RADIATION_H

#include "base/maths.h"
#include "base/planet.h"

#define WW_MEAN_SUNLIGHT_W 340.25F
#define WW_SEA_FREEZES_C (-1.8F)

// These are monthly means over wide areas, so they set in by degrees.
WW_INLINE float ww_ice_sheet(const ww_constants *k, float warmest_month_c) {
    const float half_width_k = 5;
    return ww_smoothstep(half_width_k, -half_width_k, warmest_month_c - k->ice_sheet_c);
}

WW_INLINE float ww_ice_cover(float water_c) {
    const float first_floes_k = 2;
    const float closed_k = -3;
    return ww_smoothstep(first_floes_k, closed_k, water_c - WW_SEA_FREEZES_C);
}

// Snow that outlasts the summer builds an ice sheet, which is brighter than snow among trees.
WW_INLINE float ww_land_albedo(const ww_constants *k, float bare, float ground_c,
                               float warmest_month_c) {
    const float half_width_k = 8;
    const float ice_sheet = ww_ice_sheet(k, warmest_month_c);
    const float snow = ww_smoothstep(half_width_k, -half_width_k, ground_c - k->snow_onset_c);
    const float white = ww_mix(k->snow_albedo, k->ice_sheet_albedo, ice_sheet);
    return ww_mix(bare, ww_max(bare, white), ww_max(snow, ice_sheet));
}

// Ponds darken ice as it begins to melt.
WW_INLINE float ww_sea_ice_albedo(const ww_constants *k, float air_c) {
    const float ponded_albedo = 0.2F;
    const float dry_c = -10;
    const float ponded_c = 2;
    return ww_mix(k->sea_ice_albedo, ponded_albedo, ww_smoothstep(dry_c, ponded_c, air_c));
}

// The temperature at which ground that stores no heat gives off all that it gains.
WW_INLINE float ww_balance_c(const ww_constants *k, float gain_at_0c_w, float exchange_w_per_k,
                             float air_c) {
    return (gain_at_0c_w + exchange_w_per_k * air_c) / (k->outgoing_w_per_k + exchange_w_per_k);
}

// The top of the sea: open water, or ice that cuts the air off from it and cannot pass 0 degC.
WW_INLINE float ww_sea_top_c(const ww_constants *k, float water_c, float gain_at_0c_w,
                             float air_c) {
    const float ice_c = ww_min(ww_balance_c(k, gain_at_0c_w, k->sea_exchange_w_per_k, air_c), 0);
    return ww_mix(water_c, ice_c, k->ice_insulation * ww_ice_cover(water_c));
}

#endif
