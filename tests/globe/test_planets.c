#include <stdio.h>

#include "base/noise.h"
#include "climate/climate.h"
#include "support/worlds.h"

static double swing_k(const ww_world *world, double lat_deg) {
    return ww_celsius(world, lat_deg, 0, JULY) - ww_celsius(world, lat_deg, 0, JANUARY);
}

static double polar_land(double lat_deg, double lon_deg) {
    return lat_deg > 55 && fabs(lon_deg) < 30 ? 1000 : ww_plain_continent(lat_deg, lon_deg);
}

static void tilt_makes_the_seasons(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(polar_land, "hexes=40");
    const double usual_k = swing_k(world, 50);
    assert_above(usual_k, 12);
    assert_below(ww_celsius(world, 85, 0, JULY), 12);

    ww_change(world, "tilt=0");
    for (int lat_deg = -80; lat_deg <= 80; lat_deg += 20) {
        const ww_place place = ww_at(world, lat_deg, 0);
        WW_EACH_MONTH(m) {
            assert_within(place.temperature_c[m], place.temperature_c[0], 0.1);
            assert_within(place.rain_mm[m], place.rain_mm[0], 0.02 * place.rain_mm[0] + 0.1);
        }
    }

    ww_change(world, "tilt=70");
    assert_above(swing_k(world, 50), 1.5 * usual_k);
    assert_above(ww_celsius(world, 85, 0, JULY), 25);
    assert_above(ww_celsius(world, 85, 0, JULY), ww_celsius(world, 0, 0, JULY));
    ww_world_destroy(world);
}

static void retrograde_spin_reverses_the_belts(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_plain_continent, "hexes=40 spin=retrograde");
    assert_above(ww_at(world, -15, 180).u_m_per_s[APRIL], 2);
    assert_below(ww_at(world, -50, 180).u_m_per_s[APRIL], -2);
    assert_below(ww_yearly_mm(world, 25, 25), ww_yearly_mm(world, 25, -25) / 2);
    ww_change(world, "wind=250,8");
    const ww_place place = ww_at(world, -30, 180);
    assert_within(ww_breeze_of(place.u_m_per_s[0], place.v_m_per_s[0]).from_deg, 250, 0.1);
    ww_world_destroy(world);
}

// Where the trades end.
static double hadley_edge_deg(const ww_world *world) {
    int lat_deg = 10;
    while (lat_deg < 89 && ww_at(world, lat_deg, 0).u_m_per_s[APRIL] < 0) {
        lat_deg++;
    }
    return lat_deg;
}

static double pole_to_equator_k(const ww_world *world) {
    return ww_celsius(world, 0, 0, YEAR) - ww_celsius(world, 80, 0, YEAR);
}

static void slow_or_small_planets_have_wide_hadley_cells_and_even_warmth(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_open_sea, "hexes=100");
    const double usual_deg = hadley_edge_deg(world);
    const double usual_k = pole_to_equator_k(world);
    const char *const wider[] = {"day-length=72", "day-length=24 radius=3000"};
    const char *const narrower[] = {"day-length=10 radius=6371", "day-length=24 radius=14000"};
    for (int i = 0; i < 2; i++) {
        ww_change(world, wider[i]);
        assert_above(hadley_edge_deg(world), usual_deg + 5);
        assert_below(pole_to_equator_k(world), usual_k - 3);
        ww_change(world, narrower[i]);
        assert_below(hadley_edge_deg(world), usual_deg - 5);
        assert_above(pole_to_equator_k(world), usual_k + 3);
    }
    ww_world_destroy(world);
}

typedef struct planet_means {
    double celsius, rain_mm, sea_ice, glacier;
} planet_means;

static planet_means means_of(const ww_world *world) {
    planet_means means = {0};
    const int rings = 60;
    for (int i = 0; i < rings * 12; i++) {
        const int ring = i / 12;
        const double lat_deg = asin((2.0 * ring + 1) / rings - 1) / WW_RAD_PER_DEG;
        const double lon_deg = 30 * (i % 12) + 5;
        const ww_months ice = ww_sea_ice_at(ww_world_model(world), lat_deg, lon_deg);
        means.celsius += ww_celsius(world, lat_deg, lon_deg, YEAR) / (rings * 12);
        means.rain_mm += ww_yearly_mm(world, lat_deg, lon_deg) / (rings * 12);
        means.sea_ice += ww_months_mean(&ice) / (rings * 12.0);
    }
    for (int lat_deg = 10; lat_deg < 90; lat_deg++) {
        means.glacier += strcmp(ww_at(world, lat_deg, 0).biome, "glacier") == 0;
    }
    return means;
}

static void warmth_runs_from_ice_age_to_hothouse(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(polar_land, "hexes=60");
    const planet_means usual = means_of(world);
    ww_change(world, "warmth=-6");
    const planet_means ice_age = means_of(world);
    assert_within(ice_age.celsius - usual.celsius, -6, 2);
    assert_above(ice_age.sea_ice, usual.sea_ice + 0.03);
    assert_above(ice_age.glacier, usual.glacier);
    assert_below(ice_age.rain_mm, usual.rain_mm);

    ww_change(world, "warmth=12");
    const planet_means hothouse = means_of(world);
    assert_within(hothouse.celsius - usual.celsius, 12, 3);
    assert_below(hothouse.sea_ice, usual.sea_ice / 3);
    assert_within(hothouse.glacier, 0, 0);
    // Rain is held to a few per cent a degree by the energy that evaporation needs.
    assert_within(pow(hothouse.rain_mm / usual.rain_mm, 1 / (hothouse.celsius - usual.celsius)),
                  1.025, 0.015);
    ww_world_destroy(world);
}

static void assert_bounded(const ww_world *world, const char *options) {
    for (int lat_deg = -90; lat_deg <= 90; lat_deg += 5) {
        for (int lon_deg = -180; lon_deg < 180; lon_deg += 9) {
            const ww_place place = ww_at(world, lat_deg, lon_deg);
            WW_EACH_MONTH(m) {
                const double m_per_s = ww_length(place.u_m_per_s[m], place.v_m_per_s[m]);
                if (!(fabsf(place.temperature_c[m]) < 130 && place.rain_mm[m] >= 0 &&
                      place.rain_mm[m] < 10000 && m_per_s < 60 &&
                      fabsf(place.pressure_hpa[m] - 1000) < 200)) {
                    fail_msg("%s at %d,%d: %g degC, %g mm, %g m/s, %g hPa", options, lat_deg,
                             lon_deg, place.temperature_c[m], place.rain_mm[m], m_per_s,
                             place.pressure_hpa[m]);
                }
            }
        }
    }
}

static void every_corner_of_the_options_is_bounded(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_uneven_world, "hexes=60 noise=10");
    for (uint32_t corner = 0; corner < 16; corner++) {
        char options[128];
        (void)snprintf(
            options, sizeof options, "tilt=%d day-length=%d radius=%d warmth=%d spin=%s seed=%u",
            corner & 1 ? 90 : 0, corner & 2 ? 240 : 6, corner & 4 ? 20000 : 2000,
            corner & 8 ? 15 : -15, ww_random(1, corner) < 0.5F ? "prograde" : "retrograde", corner);
        ww_change(world, options);
        assert_bounded(world, options);
    }
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tilt_makes_the_seasons),
        cmocka_unit_test(retrograde_spin_reverses_the_belts),
        cmocka_unit_test(slow_or_small_planets_have_wide_hadley_cells_and_even_warmth),
        cmocka_unit_test(warmth_runs_from_ice_age_to_hothouse),
        cmocka_unit_test(every_corner_of_the_options_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
