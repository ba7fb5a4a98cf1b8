#include "climate/climate.h"
#include "support/worlds.h"

static ww_breeze global_wind(const ww_world *world, double lat_deg, double lon_deg, int month) {
    const ww_place place = ww_at(world, lat_deg, lon_deg);
    return ww_breeze_of(place.u_global_m_per_s[month], place.v_global_m_per_s[month]);
}

static void assert_from(ww_breeze wind, double least_deg, double most_deg) {
    assert_above(wind.m_per_s, 1);
    assert_within(ww_turn_deg((least_deg + most_deg) / 2, wind.from_deg), 0,
                  (most_deg - least_deg) / 2);
}

static double northern_continent(double lat_deg, double lon_deg) {
    return lat_deg > 10 && lat_deg < 60 && fabs(lon_deg) < 60 ? 300 : -4000;
}

static void sea_planet_has_trades_and_westerlies(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_open_sea, "");
    WW_EACH_MONTH(m) {
        assert_from(global_wind(world, 17, 20, m), 25, 85);
        assert_from(global_wind(world, -17, 20, m), 95, 155);
        assert_from(global_wind(world, 50, 20, m), 235, 280);
        assert_from(global_wind(world, -50, 20, m), 260, 305);
    }
    ww_world_destroy(world);
}

static void pressure_has_its_belts_and_they_follow_their_own_summer(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_open_sea, "");
    for (int sign = -1; sign <= 1; sign += 2) {
        const float high_hpa = ww_at(world, sign * 32, 0).pressure_hpa[APRIL];
        const float low_hpa = ww_at(world, sign * 64, 0).pressure_hpa[APRIL];
        assert_above(high_hpa, ww_at(world, 0, 0).pressure_hpa[APRIL] + 4);
        assert_above(high_hpa, low_hpa + 10);
        assert_above(ww_at(world, sign * 88, 0).pressure_hpa[APRIL], low_hpa + 5);

        double high_deg[WW_MONTHS] = {0};
        float most_hpa[WW_MONTHS] = {0};
        for (int step = 0; step < 100; step++) {
            const ww_place place = ww_at(world, sign * (20 + step / 4.0), 0);
            WW_EACH_MONTH(m) {
                high_deg[m] = place.pressure_hpa[m] > most_hpa[m] ? 20 + step / 4.0 : high_deg[m];
                most_hpa[m] = ww_max(most_hpa[m], place.pressure_hpa[m]);
            }
        }
        assert_above(sign * (high_deg[JULY] - high_deg[JANUARY]), 2);
    }
    ww_world_destroy(world);
}

static void itcz_goes_far_only_over_large_land(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(northern_continent, "");
    const ww_months over_land = ww_itcz_lat_deg_at(ww_world_model(world), 0);
    const ww_months over_sea = ww_itcz_lat_deg_at(ww_world_model(world), 180);
    assert_within(over_land.in[JULY], 17.5, 2.5);
    // The land's currents warm one hemisphere's seas, and the zone leans that way all year.
    assert_within(over_sea.in[JULY], 5, 3);
    assert_within(over_sea.in[JANUARY], -5, 3);
    assert_within(ww_itcz_lat_deg_at(ww_world_model(world), -180).in[JULY], over_sea.in[JULY],
                  1e-4);
    ww_world_destroy(world);

    world = ww_made_planet(ww_open_sea, "");
    assert_within(ww_itcz_lat_deg_at(ww_world_model(world), 0).in[JULY], 5, 1);
    assert_within(ww_itcz_lat_deg_at(ww_world_model(world), 0).in[JANUARY], -5, 1);
    ww_world_destroy(world);
}

static void monsoon_crosses_the_equator_and_reverses(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(northern_continent, "");
    assert_from(global_wind(world, -8, 0, JULY), 100, 165);
    assert_from(global_wind(world, 0, 0, JULY), 155, 205);
    assert_from(global_wind(world, 7, 0, JULY), 200, 260);
    assert_from(global_wind(world, 7, 0, JANUARY), 15, 80);
    assert_from(global_wind(world, 0, 0, JANUARY), -30, 45);

    const ww_place inland = ww_at(world, 40, 10);
    const ww_place at_sea = ww_at(world, 40, 180);
    assert_below(inland.pressure_hpa[JULY], at_sea.pressure_hpa[JULY] - 3);
    assert_above(inland.pressure_hpa[JANUARY], at_sea.pressure_hpa[JANUARY] + 3);
    ww_world_destroy(world);
}

static void assert_same_wind(ww_place a, ww_place b, float sign, double tolerance_m_per_s) {
    WW_EACH_MONTH(m) {
        assert_within(a.u_global_m_per_s[m], sign * b.u_global_m_per_s[m], tolerance_m_per_s);
        assert_within(a.v_global_m_per_s[m], sign * b.v_global_m_per_s[m], tolerance_m_per_s);
    }
}

static void wind_is_smooth_across_equator_date_line_and_poles(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_uneven_world, "noise=2");
    for (int lon_deg = -175; lon_deg < 180; lon_deg += 25) {
        for (int tenths = -50; tenths < 50; tenths++) {
            assert_same_wind(ww_at(world, tenths / 10.0, lon_deg),
                             ww_at(world, (tenths + 1) / 10.0, lon_deg), 1, 0.25);
        }
        // East and north swap their sense across a pole.
        assert_same_wind(ww_at(world, 89.95, lon_deg), ww_at(world, 89.95, lon_deg + 180), -1,
                         0.15);
        assert_same_wind(ww_at(world, -89.95, lon_deg), ww_at(world, -89.95, lon_deg + 180), -1,
                         0.15);
    }
    for (int lat_deg = -80; lat_deg <= 80; lat_deg += 10) {
        const ww_place west = ww_at(world, lat_deg, 179.95);
        const ww_place east = ww_at(world, lat_deg, -179.95);
        assert_same_wind(west, east, 1, 0.1);
        assert_within(west.u_m_per_s[JULY], east.u_m_per_s[JULY], 0.1);
        assert_within(west.rain_mm[JULY], east.rain_mm[JULY], 0.02 * east.rain_mm[JULY]);
    }
    ww_world_destroy(world);
}

static void noise_follows_its_seed_and_amplitude(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_open_sea, "hexes=16");
    const char *const settings[] = {"noise=0", "noise=4 seed=1", "noise=4 seed=2"};
    float hpa[3][36];
    for (int run = 0; run < 3; run++) {
        ww_change(world, settings[run]);
        for (int i = 0; i < 36; i++) {
            hpa[run][i] = ww_at(world, 45, 10 * i).pressure_hpa[JULY];
        }
    }
    float by_noise_hpa = 0;
    float by_seed_hpa = 0;
    for (int i = 0; i < 36; i++) {
        assert_within(hpa[0][i], hpa[0][0], 0.02);
        by_noise_hpa = ww_max(by_noise_hpa, fabsf(hpa[1][i] - hpa[0][i]));
        by_seed_hpa = ww_max(by_seed_hpa, fabsf(hpa[2][i] - hpa[1][i]));
    }
    assert_within(by_noise_hpa, 2.5, 1.5);
    assert_above(by_seed_hpa, 1);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sea_planet_has_trades_and_westerlies),
        cmocka_unit_test(pressure_has_its_belts_and_they_follow_their_own_summer),
        cmocka_unit_test(itcz_goes_far_only_over_large_land),
        cmocka_unit_test(monsoon_crosses_the_equator_and_reverses),
        cmocka_unit_test(wind_is_smooth_across_equator_date_line_and_poles),
        cmocka_unit_test(noise_follows_its_seed_and_amplitude),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
