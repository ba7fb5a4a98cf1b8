#include "base/planet.h"

// The angle from perihelion, as the sun sees it. Kepler's equation, M = E - e sin E, is solved for
// the eccentric anomaly E by Newton's method.
static double true_anomaly_rad(const ww_planet_params *params, double month) {
    const int steps = 5;
    const double e = params->eccentricity;
    const double mean_rad = 2 * WW_PI * (month - (params->perihelion_month - 1)) / WW_MONTHS;
    double eccentric_rad = mean_rad;
    for (int i = 0; i < steps; i++) {
        eccentric_rad -=
            (eccentric_rad - e * sin(eccentric_rad) - mean_rad) / (1 - e * cos(eccentric_rad));
    }
    return atan2(sqrt(1 - e * e) * sin(eccentric_rad), cos(eccentric_rad) - e);
}

ww_sun_position ww_sun_in_month(const ww_planet_params *params, double month) {
    const double e = params->eccentricity;
    const double anomaly_rad = true_anomaly_rad(params, month);
    const double past_solstice_rad = anomaly_rad - true_anomaly_rad(params, WW_SOLSTICE_MONTH);
    const double nearness = (1 + e * cos(anomaly_rad)) / (1 - e * e);
    return (ww_sun_position){asin(-sin(params->tilt_deg * WW_RAD_PER_DEG) * cos(past_solstice_rad)),
                             nearness * nearness};
}

ww_constants ww_fitted_constants(void) {
    return (ww_constants){
#define CONSTANT(name, value, low, high, unit) .name = (float)(value),
#include "base/constants.def"
#undef CONSTANT
    };
}
