#include "sailing.h"

enum {
    MARCH = 2
};

static const ww_lat_lon canaries = {28, -160}, antilles = {13, 157};
static const ww_lat_lon africa = {0, 0}, india = {14, 35};

// A great continent north of a tropical sea, with an open ocean across the date line.
static double monsoon_world(double lat_deg, double lon_deg) {
    return lat_deg > 18 && lat_deg < 65 && lon_deg > -40 && lon_deg < 90 ? 500 : -4000;
}

static int make_world(void **state) {
    (void)state;
    world = ww_made_world(monsoon_world, (ww_bounds){-90, 90, -180, 180}, 120, 60, "hexes=60");
    return 0;
}

static void the_trades_carry_a_ship_west_and_it_comes_home_by_the_north(void **state) {
    (void)state;
    const ww_passage out = sail(canaries, antilles, 2);
    const ww_passage home = sail(antilles, canaries, 2);
    assert_within(out.days, 31.5, 10.5);
    assert_below(out.route_km, 1.05 * out.great_circle_km);
    assert_above(home.days, 1.25 * out.days);
    assert_above(northmost_deg(&home), northmost_deg(&out) + 3);
}

static void the_monsoon_sets_the_season(void **state) {
    (void)state;
    ww_sailing_year year;
    assert_int_equal(ww_find_sailing_year(ww_world_voyage(world), africa, india, WW_WHOLE_YEAR,
                                          &arena, &year, NULL),
                     WW_OK);
    assert_above(year.in[JANUARY].days, 1.3 * year.in[JULY].days);
    assert_in_range(year.best_month, 5, 8);
    assert_int_equal(year.month, year.best_month);
    WW_EACH_MONTH(m) {
        assert_afloat(&year.in[m]);
        assert_true(year.in[m].days >= year.in[year.best_month - 1].days);
        assert_true(year.in[m].days <= year.in[year.worst_month - 1].days);
    }
    ww_change(world, "threads=1");
    assert_within(sail(africa, india, 7).days, year.in[JULY].days, 0);
    assert_below(sail(india, africa, 1).days, 0.7 * year.in[JANUARY].days);
}

static void the_seasons_move_on_during_a_voyage(void **state) {
    (void)state;
    ww_change(world, "year-length=2000");
    const double in_one_season = sail(africa, india, 7).days;
    ww_change(world, "year-length=60");
    assert_above(sail(africa, india, 7).days, 1.15 * in_one_season);
    ww_change(world, "year-length=365");
}

// New York to London, with the distances of any navigator's table.
static void the_distances_are_the_known_ones(void **state) {
    (void)state;
    const ww_passage passage =
        sail((ww_lat_lon){-40.7128, -74.006}, (ww_lat_lon){-51.5074, -0.1278}, 1);
    assert_within(passage.great_circle_km, 5570, 2);
    assert_within(passage.rhumb_km, 5794, 2);
    assert_above(passage.route_km, passage.great_circle_km);
}

static void ice_closes_a_port_in_winter_or_all_year(void **state) {
    (void)state;
    const ww_lat_lon north = {55.5, 91.5}; // in the continent's lee
    assert_no_passage(north, antilles, 3, "in March; a ship can set out from");
    assert_no_passage(antilles, (ww_lat_lon){89, 0}, WW_WHOLE_YEAR, "all year");
    ww_sailing_year year;
    assert_int_equal(
        ww_find_sailing_year(ww_world_voyage(world), north, antilles, 9, &arena, &year, NULL),
        WW_OK);
    assert_true(isinf(year.in[MARCH].days));
    assert_true(isfinite(year.in[year.worst_month - 1].days));
    ww_reach reach;
    ww_error error;
    assert_refused(ww_find_reach(ww_world_voyage(world), north, 3, 10, &arena, &reach, &error),
                   &error, WW_BAD_OPTION, "sea ice");
}

static void a_reach_agrees_with_the_passages(void **state) {
    (void)state;
    ww_reach reach;
    assert_int_equal(ww_find_reach(ww_world_voyage(world), canaries, 2, 40, &arena, &reach, NULL),
                     WW_OK);
    const ww_lat_lon places[] = {{13.5, 157.5}, {40.5, -130.5}, {25.5, -163.5}, {4.5, -169.5}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const double days = sail(canaries, places[i], 2).days;
        assert_within(reach.days[cell_at(places[i], reach.columns, reach.rows)], days, 0.03 * days);
    }
    assert_true(isinf(reach.days[cell_at((ww_lat_lon){40, 0}, reach.columns, reach.rows)]));
    assert_within(sail(canaries, reach.farthest, 2).days, 40, 2);
}

static void an_open_pole_can_be_crossed_on_a_smaller_planet(void **state) {
    (void)state;
    ww_change(world, "radius=3185.5 warmth=15 tilt=50");
    const ww_passage passage = sail((ww_lat_lon){81, -20}, (ww_lat_lon){81, 160}, 8);
    assert_within(passage.great_circle_km, 3185.5 * 18 * WW_RAD_PER_DEG, 0.01);
    assert_within(passage.route_km / passage.great_circle_km, 1.1, 0.1);
    assert_above(northmost_deg(&passage), 85);
    assert_below(sail((ww_lat_lon){90, 0}, (ww_lat_lon){90, 100}, 8).route_km, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_trades_carry_a_ship_west_and_it_comes_home_by_the_north),
        cmocka_unit_test(the_monsoon_sets_the_season),
        cmocka_unit_test(the_seasons_move_on_during_a_voyage),
        cmocka_unit_test(the_distances_are_the_known_ones),
        cmocka_unit_test(ice_closes_a_port_in_winter_or_all_year),
        cmocka_unit_test(a_reach_agrees_with_the_passages),
        cmocka_unit_test(an_open_pole_can_be_crossed_on_a_smaller_planet),
    };
    return cmocka_run_group_tests(tests, make_world, free_world);
}
