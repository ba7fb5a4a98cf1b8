// How land, sea and ice take up sunlight and give off heat, for the belts and the cells alike.
#ifndef WW_GLOBE_RADIATION_H
#define WW_GLOBE_RADIATION_H

#include "base/constants.h"
#include "base/fastmath.h"

#define WW_MEAN_SUNLIGHT_W 340.25F
#define WW_SEA_FREEZES_C (-1.8F)

// Warmth acts as a greenhouse gas does. Ice and snow then add about a third to its effect.
WW_INLINE float ww_outgoing_at_0c_w(const ww_constants *k, double warmth_k) {
    const float before_feedback = 0.75F;
    return k->outgoing_w - before_feedback * (float)warmth_k * k->outgoing_w_per_k;
}

// Both are monthly means over wide areas, so they set in by degrees.
WW_INLINE float ww_snow_cover(const ww_constants *k, float ground_c) {
    return ww_smoothstep(k->snow_onset_c + 8, k->snow_onset_c - 8, ground_c);
}

WW_INLINE float ww_ice_cover(float water_c) {
    return ww_smoothstep(WW_SEA_FREEZES_C + 2, WW_SEA_FREEZES_C - 3, water_c);
}

WW_INLINE float ww_albedo(const ww_constants *k, float bare_albedo, float low_sun,
                          float white_albedo, float white_share) {
    const float bare = bare_albedo + k->low_sun_albedo * low_sun;
    return ww_mix(bare, ww_max(bare, white_albedo), white_share);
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
