// What the stages share of the planet: its parameters, spin and orbit, the fitted constants, and
// evaporation.
#ifndef WW_BASE_PLANET_H
#define WW_BASE_PLANET_H

#include "base/maths.h"
#include "base/params.h"

#define WW_EARTH_DAY_HOURS 24
#define WW_DAYS_PER_MONTH (365.25F / WW_MONTHS) // of the climate's twelve

typedef enum ww_spin {
    WW_SPIN_PROGRADE,
    WW_SPIN_RETROGRADE,
} ww_spin;

typedef struct ww_planet_params {
    double radius_km, tilt_deg, eccentricity;
    int perihelion_month;
    ww_spin spin;
    double day_hours, warmth_k, noise_hpa;
    double wind[2]; // one in place of the planet's own: degrees that it blows from, m/s; or NaN
    int seed;
} ww_planet_params;

// +1, or -1 if the planet is retrograde.
static inline float ww_spin_sign(const ww_planet_params *params) {
    return params->spin == WW_SPIN_RETROGRADE ? -1 : 1;
}

static inline double ww_day_seconds(const ww_planet_params *params) {
    return WW_SECONDS_PER_HOUR * params->day_hours;
}

// Without sign. The Coriolis parameter is twice this, times the sine of the latitude.
static inline double ww_spin_rad_per_s(const ww_planet_params *params) {
    return 2 * WW_PI / ww_day_seconds(params);
}

// The equator's speed, as a multiple of Earth's.
static inline float ww_spin_speed(const ww_planet_params *params) {
    return (float)(WW_EARTH_DAY_HOURS / params->day_hours * params->radius_km / WW_EARTH_RADIUS_KM);
}

// The middle of the first month comes 25 days after the northern winter solstice.
#define WW_SOLSTICE_MONTH (-25 / WW_DAYS_PER_MONTH)

typedef struct ww_sun_position {
    double declination_rad; // the latitude at which it is overhead
    double brightness;      // as a multiple of that at the orbit's semi-major axis
} ww_sun_position;

// `month` counts from 0 at the middle of the first. The months are equally long, so on an eccentric
// orbit the sun hurries through those near perihelion.
ww_sun_position ww_sun_in_month(const ww_planet_params *params, double month);

// The model's fitted constants. Their one table is constants.def, which tools/calibrate rewrites.
typedef struct ww_constants {
#define CONSTANT(name, value, low, high, unit) float name;
#include "base/constants.def"
#undef CONSTANT
} ww_constants;

ww_constants ww_fitted_constants(void);

// Potential evapotranspiration, for the globe, the rivers, the biomes and the pictures alike.
// In a month. After Oudin et al. (2005), under the sun of a growing season.
WW_INLINE float ww_potential_evaporation_mm(float month_c) {
    const float sublimation_mm = 1;
    const float onset_c = -5;
    const float mm_per_k = 4.2F;
    return sublimation_mm + mm_per_k * ww_max(month_c - onset_c, 0);
}

#endif
