// The planet's turning, its tilt and its orbit, as the options give them.
#ifndef WW_BASE_SPIN_H
#define WW_BASE_SPIN_H

#include "base/maths.h"
#include "base/options.h"

#define WW_EARTH_DAY_HOURS 24
#define WW_DAYS_PER_MONTH (365.25F / WW_MONTHS) // of the climate's twelve

// +1, or -1 if the planet is retrograde.
static inline float ww_spin_sign(const ww_options *options) {
    return options->spin == WW_SPIN_RETROGRADE ? -1 : 1;
}

static inline double ww_day_seconds(const ww_options *options) {
    return WW_SECONDS_PER_HOUR * options->day_hours;
}

// Without sign. The Coriolis parameter is twice this, times the sine of the latitude.
static inline double ww_spin_rad_per_s(const ww_options *options) {
    return 2 * WW_PI / ww_day_seconds(options);
}

// The equator's speed, as a multiple of Earth's.
static inline float ww_spin_speed(const ww_options *options) {
    return (float)(WW_EARTH_DAY_HOURS / options->day_hours * options->radius_km /
                   WW_EARTH_RADIUS_KM);
}

// The middle of the first month comes 25 days after the northern winter solstice.
#define WW_SOLSTICE_MONTH (-25 / WW_DAYS_PER_MONTH)

typedef struct ww_sun_position {
    double declination_rad; // the latitude at which it is overhead
    double brightness;      // as a multiple of that at the orbit's semi-major axis
} ww_sun_position;

// `month` counts from 0 at the middle of the first. The months are equally long, so on an eccentric
// orbit the sun hurries through those near perihelion.
ww_sun_position ww_sun_in_month(const ww_options *options, double month);

#endif
