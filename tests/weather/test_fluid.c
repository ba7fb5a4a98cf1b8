// The storms and the fluid that they drive.
#include <omp.h>

#include "base/noise.h"
#include "support/worlds.h"
#include "weather/state.h"

enum {
    COARSE_ROWS = 32,
    MIDDLING_ROWS = 64
};

static ww_weather *weather_of(const ww_world *world, int rows, int day) {
    ww_weather *weather = NULL;
    assert_int_equal(
        ww_weather_create_on_grid(ww_world_model(world),
                                  ww_weather_params_of(&ww_world_options(world)->scene), rows,
                                  &weather, NULL),
        WW_OK);
    assert_int_equal(ww_weather_go_to(weather, day, NULL), WW_OK);
    return weather;
}

static ww_lat_lon place_of(ww_vector place) {
    return (ww_lat_lon){asin((double)place.z) / WW_RAD_PER_DEG,
                        atan2((double)place.y, (double)place.x) / WW_RAD_PER_DEG};
}

static ww_lat_lon random_place(int index) {
    return (ww_lat_lon){asin(2.0 * ww_random(1, index) - 1) / WW_RAD_PER_DEG,
                        360.0 * ww_random(2, index) - 180};
}

static double greatest_outflow(const ww_air_grid *grid, ww_air_flow flow) {
    double most = 0;
    for (int cell = 0; cell < grid->cells; cell++) {
        most =
            fmax(most, fabsf(ww_outflow(grid, flow, cell / grid->columns, cell % grid->columns)));
    }
    return most;
}

static void the_projection_cuts_divergence_and_keeps_the_spin(void **state) {
    (void)state;
    for (int rows = COARSE_ROWS; rows <= WW_MOST_AIR_ROWS; rows *= 2) {
        ww_arena arena = {0};
        const ww_air_grid grid = ww_make_air_grid(rows);
        const ww_pressure_solver pressure_solver = ww_new_pressure_solver(&grid, &arena);
        const ww_air_flow flow = ww_new_air_flow(&grid, &arena);
        assert_false(arena.failed);
        for (int cell = 0; cell < grid.cells; cell++) {
            flow.u[cell] = 10 * grid.cos_lat[cell / grid.columns] + ww_random(3, cell) - 0.5F;
            flow.v[cell] = cell < grid.columns ? 0 : ww_random(4, cell);
        }
        const double before = greatest_outflow(&grid, flow);
        ww_remove_divergence(&grid, &pressure_solver, flow);
        assert_below(greatest_outflow(&grid, flow), before / 10000);
        double equator_m_per_s = 0;
        for (int column = 0; column < grid.columns; column++) {
            equator_m_per_s += flow.u[ww_air_cell(&grid, rows / 2, column)] / (float)grid.columns;
        }
        assert_within(equator_m_per_s, 10, 0.15);
        ww_arena_free(&arena);
    }
}

static bool is_ripe(const ww_storm *storm, ww_storm_kind kind) {
    return storm->kind == kind && storm->strength > 0.7F;
}

static void air_still_flows_into_lows_and_out_of_highs(void **state) {
    ww_weather *weather = weather_of(*state, MIDDLING_ROWS, 2);
    const ww_air_grid *grid = &weather->background.grid;
    const ww_air_flow inflow = weather->fluid.inflow;
    assert_below(greatest_outflow(grid, weather->fluid.flow), greatest_outflow(grid, inflow) / 100);
    double outflow[2] = {0};
    for (int index = 0; index < weather->storms.count; index++) {
        const ww_storm *storm = &weather->storms.now[index];
        const int cell = ww_air_cell_at(grid, storm->place);
        if (is_ripe(storm, WW_STORM_LOW) || is_ripe(storm, WW_STORM_HIGH)) {
            outflow[storm->kind] +=
                ww_outflow(grid, inflow, cell / grid->columns, cell % grid->columns);
        }
    }
    assert_below(outflow[WW_STORM_LOW], -10);
    assert_above(outflow[WW_STORM_HIGH], 2);
    ww_weather_destroy(weather);
}

// The mean wind round a storm, anticlockwise.
static double circling_m_per_s(const ww_weather *weather, const ww_storm *storm) {
    const int points = 8;
    const ww_lat_lon middle = place_of(storm->place);
    double sum = 0;
    for (int point = 0; point < points; point++) {
        const ww_lat_lon place = ww_place_toward(middle, 360.0 * point / points, storm->radius_rad);
        const double along_rad = (ww_bearing_deg(place, middle) + 90) * WW_RAD_PER_DEG;
        const ww_sky sky = ww_sky_at(weather, place);
        sum += sky.u_m_per_s * sin(along_rad) + sky.v_m_per_s * cos(along_rad);
    }
    return sum / points;
}

// `spin` is +1 for a planet that turns as Earth does.
static void check_storms(const ww_world *world, int spin) {
    ww_weather *weather = weather_of(world, MIDDLING_ROWS, 1);
    ww_storm yesterday[60];
    assert_int_equal(weather->storms.count, 60);
    memcpy(yesterday, weather->storms.now, sizeof yesterday);
    assert_int_equal(ww_weather_go_to(weather, 2, NULL), WW_OK);
    for (int south = 0; south < 2; south++) {
        int lows = 0;
        double circling[2] = {0};
        double eastward_deg = 0;
        double pressure_hpa = 0;
        for (int index = 0; index < weather->storms.count; index++) {
            const ww_storm *storm = &weather->storms.now[index];
            const ww_lat_lon place = place_of(storm->place);
            if ((place.lat_deg < 0) != south) {
                continue;
            }
            if (is_ripe(storm, WW_STORM_LOW) || is_ripe(storm, WW_STORM_HIGH)) {
                circling[storm->kind] += circling_m_per_s(weather, storm) * spin * (south ? -1 : 1);
            }
            if (is_ripe(storm, WW_STORM_LOW)) {
                lows++;
                eastward_deg +=
                    ww_turn_deg(place_of(yesterday[index].place).lon_deg, place.lon_deg);
                pressure_hpa += ww_sky_at(weather, place).pressure_hpa;
            }
        }
        assert_true(lows >= 4);
        assert_above(circling[WW_STORM_LOW] / lows, 4);
        assert_below(circling[WW_STORM_HIGH], -4);
        assert_above(spin * eastward_deg / lows, 4);
        assert_below(pressure_hpa / lows, 1000);
    }
    ww_weather_destroy(weather);
}

static void storms_turn_by_hemisphere_and_travel_with_the_westerlies(void **state) {
    check_storms(*state, 1);
}

static void a_retrograde_planet_reverses_both(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_uneven_world, "hexes=32 spin=retrograde");
    check_storms(world, -1);
    ww_world_destroy(world);
}

static double mean_lat_deg_of_lows(const ww_world *world) {
    ww_weather *weather = weather_of(world, COARSE_ROWS, 1);
    double sum_deg = 0;
    int lows = 0;
    for (int index = 0; index < weather->storms.count; index++) {
        const ww_storm *storm = &weather->storms.now[index];
        sum_deg += storm->kind == WW_STORM_LOW ? fabs(place_of(storm->place).lat_deg) : 0;
        lows += storm->kind == WW_STORM_LOW;
    }
    ww_weather_destroy(weather);
    return sum_deg / lows;
}

static void a_fast_planets_storms_keep_to_its_narrower_belts(void **state) {
    ww_world *world = ww_made_planet(ww_uneven_world, "hexes=32 day-length=8");
    assert_below(mean_lat_deg_of_lows(world), mean_lat_deg_of_lows(*state) - 8);
    ww_world_destroy(world);
}

static void assert_same_skies(const ww_weather *one, const ww_weather *other) {
    for (int index = 0; index < 50; index++) {
        const ww_sky a = ww_sky_at(one, random_place(index));
        const ww_sky b = ww_sky_at(other, random_place(index));
        assert_true(a.cloud == b.cloud && a.rain_mm == b.rain_mm && a.u_m_per_s == b.u_m_per_s &&
                    a.temperature_c == b.temperature_c && a.pressure_hpa == b.pressure_hpa);
    }
}

static bool cancel_second_report(void *context, const char *step, double share_done) {
    (void)step, (void)share_done;
    return ++*(int *)context != 2;
}

static void a_day_is_the_same_however_it_is_reached(void **state) {
    const int threads = omp_get_max_threads();
    omp_set_num_threads(3);
    ww_weather *direct = weather_of(*state, COARSE_ROWS, 24);
    omp_set_num_threads(1);
    ww_weather *roundabout = weather_of(*state, COARSE_ROWS, 999985);
    static const int detours[] = {23, 26, 18};
    for (size_t index = 0; index < sizeof detours / sizeof *detours; index++) {
        assert_int_equal(ww_weather_go_to(roundabout, detours[index], NULL), WW_OK);
        assert_int_equal(ww_weather_go_to(roundabout, 24, NULL), WW_OK);
        assert_same_skies(direct, roundabout);
    }
    assert_int_equal(ww_weather_go_to(roundabout, INT32_MAX, NULL), WW_BAD_OPTION);
    int reports = 0;
    assert_int_equal(ww_weather_go_to(roundabout, 23, NULL), WW_OK);
    ww_world_watch(*state, cancel_second_report, &reports);
    assert_int_equal(ww_weather_go_to(roundabout, 32, NULL), WW_CANCELLED);
    ww_world_watch(*state, NULL, NULL);
    assert_int_equal(ww_weather_go_to(roundabout, 24, NULL), WW_OK);
    assert_same_skies(direct, roundabout);
    omp_set_num_threads(threads);
    ww_weather_destroy(direct);
    ww_weather_destroy(roundabout);
}

static double difference_m_per_s(const ww_weather *one, const ww_weather *other) {
    double sum = 0;
    for (int cell = 0; cell < one->background.grid.cells; cell++) {
        sum += fabsf(one->fluid.flow.v[cell] - other->fluid.flow.v[cell]);
    }
    return sum / one->background.grid.cells;
}

// Day 17 is the first of a new run. The old one is stepped on to it by hand.
static void one_run_carries_on_where_the_last_left_off(void **state) {
    ww_weather *old = weather_of(*state, MIDDLING_ROWS, 16);
    ww_weather *new = weather_of(*state, MIDDLING_ROWS, 17);
    assert_int_not_equal(old->first_day, new->first_day);
    const double in_a_day = difference_m_per_s(old, new);
    for (int step = 16 * WW_STEPS_PER_DAY + 1; step <= 17 * WW_STEPS_PER_DAY; step++) {
        ww_move_storms(&old->storms, &old->background, step);
        ww_find_balance(old->fluid.balance, &old->background, &old->storms, step);
        ww_step_fluid(&old->fluid, new->climate);
    }
    assert_below(difference_m_per_s(old, new), in_a_day / 5);
    ww_weather_destroy(old);
    ww_weather_destroy(new);
}

static void the_wildest_planet_stays_bounded(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(
        ww_uneven_world, "hexes=32 radius=2000 day-length=6 intensity=300 year-length=16");
    ww_weather *weather = weather_of(world, MIDDLING_ROWS, 16);
    for (int cell = 0; cell < weather->background.grid.cells; cell++) {
        const ww_vector wind = ww_vector_in(&weather->fluid.winds[cell], WW_STORM_WIND);
        assert_below(sqrtf(ww_dot(wind, wind)), 90);
    }
    for (int index = 0; index < 200; index++) {
        const ww_sky sky = ww_sky_at(weather, random_place(index));
        assert_true(sky.cloud >= 0 && sky.cloud <= 1 && sky.rain_mm >= 0);
        assert_true(sky.pressure_hpa > 880 && sky.pressure_hpa < 1090);
    }
    ww_weather_destroy(weather);
    ww_world_destroy(world);
}

static void the_air_feels_the_planets_land_beyond_a_regional_map(void **state) {
    ww_world *world = ww_world_create();
    ww_set_landform(world, ww_open_sea, (ww_bounds){20, 40, 90, 110}, 8, 8, false);
    ww_set_landform(world, ww_plain_continent, (ww_bounds){-90, 90, -180, 180}, 72, 36, true);
    const ww_constants constants = ww_fitted_constants();
    assert_int_equal(ww_world_borrow_globe(world, *state, &constants, NULL), WW_OK);
    ww_arena arena = {0};
    ww_background background;
    ww_find_background(&background, ww_world_model(world), COARSE_ROWS, &arena);
    const int row = COARSE_ROWS / 4;
    assert_within(background.ground[ww_air_cell(&background.grid, row, COARSE_ROWS)].land, 1, 1e-5);
    assert_within(background.ground[ww_air_cell(&background.grid, row, 0)].land, 0, 0);
    ww_arena_free(&arena);
    ww_world_destroy(world);
}

static int make_world(void **state) {
    *state = ww_made_planet(ww_uneven_world, "hexes=32");
    return 0;
}

static int destroy_world(void **state) {
    ww_world_destroy(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_projection_cuts_divergence_and_keeps_the_spin),
        cmocka_unit_test(air_still_flows_into_lows_and_out_of_highs),
        cmocka_unit_test(storms_turn_by_hemisphere_and_travel_with_the_westerlies),
        cmocka_unit_test(a_retrograde_planet_reverses_both),
        cmocka_unit_test(a_fast_planets_storms_keep_to_its_narrower_belts),
        cmocka_unit_test(a_day_is_the_same_however_it_is_reached),
        cmocka_unit_test(one_run_carries_on_where_the_last_left_off),
        cmocka_unit_test(the_air_feels_the_planets_land_beyond_a_regional_map),
        cmocka_unit_test(the_wildest_planet_stays_bounded),
    };
    return cmocka_run_group_tests(tests, make_world, destroy_world);
}
