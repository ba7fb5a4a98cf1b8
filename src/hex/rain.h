// The parts of the hexes' rain that are also needed place by place.
#ifndef WW_HEX_RAIN_H
#define WW_HEX_RAIN_H

#include "base/maths.h"
#include "base/planet.h"

#define WW_SHADOW_POWER 6.0F   // the exponent of the air's water in its rain
#define WW_STEERING_SHARE 0.8F // of the lowest layer's turning, felt by the air above

// How far the air is that of the trades, moist below an inversion and dry above it. `mean_c` is the
// year's mean at sea level.
WW_INLINE float ww_trades_share(float mean_c) {
    const float trades_c = 21.8F;
    const float transition_k = 4;
    return ww_smoothstep(-transition_k, transition_k, mean_c - trades_c);
}

// The share of the globe's rain that level land keeps, by the share of land round it.
WW_INLINE float ww_inland_rain_share(float inland) {
    const float inland_e_folds = 0.2F;
    return ww_exp(-inland_e_folds * ww_square(inland));
}

// What a place's own height does to its hex's rain. Ground above its surroundings gets more, unless
// the air is cold and holds its water low. Above the trades' inversion it gets much less.
WW_INLINE float ww_height_rain_factor(const ww_constants *k, float mean_c, float inversion,
                                      float surroundings_m, float height_m) {
    const float most_relief_km = 1.5F;
    const float inversion_km = 2.4F;
    const float inversion_rise = 0.7F; // the share of the surroundings' height by which it rises
    const float drying_per_km = 2.6F;
    const float inversion_km2 = 0.1F; // the square of its thickness
    const float cold_c = -1;
    const float mild_c = 11;
    const float mild = ww_smoothstep(cold_c, mild_c, mean_c);
    const float relief_km = ww_soft_clamp((height_m - surroundings_m) / 1000, most_relief_km);
    const float over_km = (height_m - inversion_rise * surroundings_m) / 1000 - inversion_km;
    const float above_km = (over_km + sqrtf(over_km * over_km + inversion_km2)) / 2;
    const float most_drying = 2.5F; // e-folds: storms break through now and then
    const float drying = ww_soft_clamp(drying_per_km * above_km, most_drying);
    return ww_exp(mild * k->relief_rain_per_km * relief_km - inversion * drying);
}

#endif
