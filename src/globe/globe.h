// The globe stage: the whole planet's climate for twelve months, on a coarse grid. It sets what is
// large, and leaves single mountains and coasts to the hexes.
#ifndef WW_GLOBE_GLOBE_H
#define WW_GLOBE_GLOBE_H

#include "base/planet.h"
#include "base/progress.h"
#include "globe/field.h"
#include "globe/wind_grid.h"
#include "terrain/terrain.h"

// What the model's own terms do to a month's rain, at a given moisture.
typedef struct ww_rain_terms {
    ww_field subsidence;    // e-folds lost to sinking air, which also keeps the storms away
    ww_field rain_belt;     // e-folds gained from rising air in the tropics
    ww_field frontal_share; // of the rain
    ww_field per_moisture;  // e-folds for each of the air's water
    ww_field per_current_k; // e-folds for each degree of the sea that the air has crossed
} ww_rain_terms;

typedef struct ww_globe {
    ww_months itcz_lat_deg[WW_GLOBE_COLUMNS];
    ww_field pressure_hpa;          // at sea level
    ww_field u_m_per_s, v_m_per_s;  // at 10 m
    const ww_wind_grid *given_wind; // NULL, or the finer wind of which those hold the cells' means
    ww_field surface_wind_share;    // of the boundary layer's wind
    ww_field wind_land;             // the share of land whose friction that wind has felt
    float coast_friction;           // how fully it slows over land: 1 unless it was given
    // The wind of the lowest kilometres, which carries heat and moisture.
    ww_field steering_u_m_per_s, steering_v_m_per_s;
    ww_zonal_field shear_m_per_s; // by which that is more westerly than the lowest layer's
    // The air just over each cell's land, brought down to sea level, and just over its sea.
    ww_field land_c, sea_c;
    ww_field sea_ice;      // share of the sea
    ww_field moisture_mm;  // water in a column that reaches down to sea level
    ww_field rain_mm;      // in the month, on level ground
    ww_field open_rain_mm; // the same, if no range held moisture back

    float spin_speed; // the equator's speed, as a multiple of Earth's
    ww_months season; // +1 at northern midsummer on a planet with Earth's tilt

    // Kept only to be shown and explained.
    ww_field current_u_m_per_s, current_v_m_per_s; // at the surface: gyres and the wind's drift
    ww_field current_k;                            // what currents and upwelling add to the sea
    ww_zonal_field ring_current_k;                 // its mean over each latitude's sea
    ww_rain_terms terms;
    ww_field shadow; // the share of the air's water that ranges have held back
} ww_globe;

// `given_wind` may be NULL, and must otherwise outlive the globe.
ww_status ww_globe_compute(ww_globe *globe, const ww_terrains *terrains,
                           const ww_wind_grid *given_wind, const ww_planet_params *params,
                           const ww_constants *constants, const ww_progress *progress,
                           ww_error *error);

// The latitude, without sign, that has the same winds at Earth's size and spin.
WW_INLINE float ww_earthlike_lat_deg(float spin_speed, float lat_deg) {
    const float share = fabsf(lat_deg) / 90;
    return 90 * share / ww_mix(1 / sqrtf(spin_speed), 1, share);
}

#define WW_CAPACITY_PER_K 0.065F // e-folds

// The column's capacity, by Clausius and Clapeyron: 71 mm over a sea of 28 degC.
WW_INLINE float ww_saturation_mm(float temperature_c) {
    const float at_freezing_mm = 11.5F;
    return at_freezing_mm * ww_exp(WW_CAPACITY_PER_K * temperature_c);
}

// The temperature of broad land at a height, from that at sea level. Deep cold pools low down,
// which weakens the lapse rate.
WW_INLINE float ww_temperature_at_height_c(const ww_constants *k, float sea_level_c,
                                           float height_m) {
    const float most_inversion = 0.9F; // the share of the lapse rate that is lost
    const float no_inversion_c = 15;
    const float whole_inversion_c = -30;
    const float inversion =
        most_inversion * ww_smoothstep(no_inversion_c, whole_inversion_c, sea_level_c);
    return sea_level_c - k->lapse_k_per_km * (1 - inversion) * height_m / 1000;
}

#endif
