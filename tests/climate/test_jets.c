#include <omp.h>

#include "climate/climate.h"
#include "support/worlds.h"

static const double MIDDLE_LAT_DEG = 20;

// Landforms are drawn on a square from -1 to 1, which a map of any size can show.
static double half_side_deg;

static double east_of(double lon_deg) {
    return lon_deg / half_side_deg;
}

static double north_of(double lat_deg) {
    return (lat_deg - MIDDLE_LAT_DEG) / half_side_deg;
}

static double peaked_island(double lat_deg, double lon_deg) {
    return 3000 * (1 - hypot(east_of(lon_deg) + 0.3, north_of(lat_deg)) / 0.2);
}

static double low_island(double lat_deg, double lon_deg) {
    return hypot(east_of(lon_deg), north_of(lat_deg)) < 0.6 ? 20 : -100;
}

static double plain(double lat_deg, double lon_deg) {
    return fmax(low_island(lat_deg, lon_deg), 20);
}

static double wall(double lat_deg, double lon_deg) {
    return plain(lat_deg, lon_deg) + 3000 * exp(-pow(east_of(lon_deg) / 0.12, 2));
}

static double wall_with_pass(double lat_deg, double lon_deg) {
    return wall(lat_deg, lon_deg) * ww_smoothstep(0.05F, 0.16F, (float)fabs(north_of(lat_deg))) + 1;
}

typedef struct findings {
    ww_wind_features jets, wakes;
} findings;

static ww_world *world_of(ww_landform *shape, double side_deg, const char *options) {
    half_side_deg = side_deg / 2;
    const ww_bounds bounds = {MIDDLE_LAT_DEG - half_side_deg, MIDDLE_LAT_DEG + half_side_deg,
                              -half_side_deg, half_side_deg};
    return ww_made_world(shape, bounds, 160, 160, options);
}

static findings find_in(const ww_world *world) {
    findings found;
    assert_int_equal(
        ww_find_jets_and_wakes(ww_world_model(world), 1, &found.jets, &found.wakes, NULL), WW_OK);
    return found;
}

static findings find_on(ww_landform *shape, double side_deg, const char *options) {
    ww_world *world = world_of(shape, side_deg, options);
    const findings found = find_in(world);
    ww_world_destroy(world);
    return found;
}

static int count_of(const ww_wind_features *list, ww_wind_feature_kind kind) {
    int count = 0;
    for (int index = 0; index < list->count; index++) {
        count += list->of[index].kind == kind;
    }
    return count;
}

// `downwind` is 1 if the wind blows to the east, and -1 if to the west.
static void assert_wake_of_island(const findings *found, int downwind) {
    assert_true(found->wakes.count > 0);
    for (int index = 0; index < found->wakes.count; index++) {
        assert_above(downwind * (east_of(found->wakes.of[index].place.lon_deg) + 0.3), 0.05);
    }
    const ww_wind_feature *wake = &found->wakes.of[0];
    assert_below(fabs(north_of(wake->place.lat_deg)), 0.2);
    assert_below(wake->m_per_s, 0.75 * wake->open_m_per_s);
    const ww_lat_lon end = wake->trail[wake->trail_count - 1];
    assert_above(downwind * (end.lon_deg - wake->place.lon_deg), 0);
    const double straight_km = WW_EARTH_RADIUS_KM * ww_great_circle_rad(wake->place, end);
    assert_within(wake->length_km, straight_km, 0.1 * straight_km);
}

static void an_island_of_any_size_has_a_wake_downwind(void **state) {
    (void)state;
    static const double sides_deg[] = {0.6, 4, 16};
    for (size_t size = 0; size < sizeof sides_deg / sizeof *sides_deg; size++) {
        const findings found = find_on(peaked_island, sides_deg[size], "wind=270,8");
        assert_wake_of_island(&found, 1);
    }
    const findings reversed = find_on(peaked_island, 4, "wind=90,8");
    assert_wake_of_island(&reversed, -1);
}

static void an_island_has_a_jet_at_each_corner(void **state) {
    (void)state;
    const ww_wind_features jets = find_on(peaked_island, 8, "wind=270,8").jets;
    assert_true(jets.count >= 2);
    assert_int_equal(count_of(&jets, WW_CORNER_JET), jets.count);
    assert_below(north_of(jets.of[0].place.lat_deg) * north_of(jets.of[1].place.lat_deg), -0.01);
    for (int index = 0; index < 2; index++) {
        assert_below(fabs(east_of(jets.of[index].place.lon_deg) + 0.3), 0.25);
        assert_above(jets.of[index].m_per_s, jets.of[index].open_m_per_s);
    }
}

static void the_size_of_a_hex_moves_nothing_far(void **state) {
    (void)state;
    const findings coarse = find_on(peaked_island, 8, "wind=270,8 hexes=64");
    const findings fine = find_on(peaked_island, 8, "wind=270,8 hexes=256");
    assert_wake_of_island(&coarse, 1);
    assert_wake_of_island(&fine, 1);
    assert_true(coarse.jets.count > 0 && fine.jets.count > 0);
    const ww_wind_feature *one = &coarse.jets.of[0];
    const ww_wind_feature *other = &fine.jets.of[0];
    assert_int_equal(one->kind, other->kind);
    assert_within(east_of(one->place.lon_deg), east_of(other->place.lon_deg), 0.1);
    assert_within(fabs(north_of(one->place.lat_deg)), fabs(north_of(other->place.lat_deg)), 0.1);
}

static void only_a_pass_has_a_gap_jet(void **state) {
    (void)state;
    const ww_wind_features jets = find_on(wall_with_pass, 8, "wind=270,8").jets;
    assert_true(jets.count > 0);
    assert_int_equal(jets.of[0].kind, WW_GAP_JET);
    assert_below(fabs(north_of(jets.of[0].place.lat_deg)), 0.16);
    assert_below(fabs(east_of(jets.of[0].place.lon_deg)), 0.25);
    const ww_wind_features unbroken = find_on(wall, 8, "wind=270,8").jets;
    assert_int_equal(count_of(&unbroken, WW_GAP_JET), 0);
}

static void air_that_a_wall_dams_is_no_wake(void **state) {
    (void)state;
    const ww_wind_features wakes = find_on(wall, 8, "wind=270,8").wakes;
    assert_true(wakes.count > 0);
    for (int index = 0; index < wakes.count; index++) {
        assert_above(east_of(wakes.of[index].place.lon_deg), 0.12);
    }
}

static void level_ground_and_calm_air_have_none(void **state) {
    (void)state;
    const findings found[] = {find_on(plain, 8, "wind=270,8"), find_on(low_island, 8, "wind=270,8"),
                              find_on(ww_open_sea, 8, "wind=270,8"),
                              find_on(peaked_island, 8, "wind=270,0.5")};
    for (size_t index = 0; index < sizeof found / sizeof *found; index++) {
        assert_int_equal(found[index].jets.count + found[index].wakes.count, 0);
    }
}

static void assert_same(const ww_wind_features *one, const ww_wind_features *other) {
    assert_true(one->count > 0);
    assert_int_equal(one->count, other->count);
    for (int index = 0; index < one->count; index++) {
        assert_memory_equal(&one->of[index].place, &other->of[index].place, sizeof(ww_lat_lon));
    }
}

static void the_threads_change_nothing(void **state) {
    (void)state;
    ww_world *world = world_of(peaked_island, 8, "wind=270,8");
    omp_set_num_threads(1);
    const findings alone = find_in(world);
    omp_set_num_threads(3);
    const findings shared = find_in(world);
    assert_same(&alone.jets, &shared.jets);
    assert_same(&alone.wakes, &shared.wakes);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_island_of_any_size_has_a_wake_downwind),
        cmocka_unit_test(an_island_has_a_jet_at_each_corner),
        cmocka_unit_test(the_size_of_a_hex_moves_nothing_far),
        cmocka_unit_test(only_a_pass_has_a_gap_jet),
        cmocka_unit_test(air_that_a_wall_dams_is_no_wake),
        cmocka_unit_test(level_ground_and_calm_air_have_none),
        cmocka_unit_test(the_threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
