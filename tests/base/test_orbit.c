#include "base/planet.h"
#include "support/checks.h"

enum {
    STEPS = 1200
};

static ww_options orbit_of(double eccentricity, int perihelion_month) {
    ww_options options = ww_default_options();
    options.planet.eccentricity = eccentricity;
    options.planet.perihelion_month = perihelion_month;
    return options;
}

static void sunlight_follows_the_inverse_square_and_the_solstice_stays(void **state) {
    (void)state;
    for (int month = 1; month <= WW_MONTHS; month++) {
        const double e = month / 24.0;
        const ww_options options = orbit_of(e, month);
        assert_within(ww_sun_in_month(&options.planet, month - 1).brightness, pow(1 - e, -2), 1e-6);
        assert_within(ww_sun_in_month(&options.planet, month + 5).brightness, pow(1 + e, -2), 1e-6);
        assert_within(ww_sun_in_month(&options.planet, WW_SOLSTICE_MONTH).declination_rad,
                      -options.planet.tilt_deg * WW_RAD_PER_DEG, 1e-6);
        double mean = 0;
        for (int step = 0; step < STEPS; step++) {
            mean += ww_sun_in_month(&options.planet, (double)WW_MONTHS * step / STEPS).brightness /
                    STEPS;
        }
        assert_within(mean, 1 / sqrt(1 - e * e), 1e-6);
    }
}

// From the March equinox to that of September, Earth takes 186.4 days.
static void earths_northern_summer_is_the_longer(void **state) {
    (void)state;
    const ww_options options = orbit_of(0.0167, 1);
    double days = 0;
    for (int step = 0; step < STEPS; step++) {
        const ww_sun_position sun =
            ww_sun_in_month(&options.planet, (double)WW_MONTHS * step / STEPS);
        days += sun.declination_rad > 0 ? 365.25 / STEPS : 0;
    }
    assert_within(days, 186.4, 0.6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sunlight_follows_the_inverse_square_and_the_solstice_stays),
        cmocka_unit_test(earths_northern_summer_is_the_longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
