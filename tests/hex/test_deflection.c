#include "scenes.h"

// The sanitizers look for faults of memory, which three directions show as well as eight.
#ifdef WW_SANITIZED
#define WIND_STRIDE 3
#else
#define WIND_STRIDE 1
#endif

// Against a prevailing wind of 10 m/s.
typedef struct change {
    double left_deg, speed;
} change;

static change change_at(const ww_world *world, double from_deg, double along_km, double left_km) {
    const ww_place place = downwind(world, from_deg, along_km, left_km);
    const ww_breeze wind = ww_breeze_of(place.u_m_per_s[JULY], place.v_m_per_s[JULY]);
    return (change){-ww_turn_deg(from_deg, wind.from_deg), wind.m_per_s / 10};
}

// As vectors, in shares of the prevailing speed.
static double difference(change a, change b) {
    const double apart_rad = (a.left_deg - b.left_deg) * WW_RAD_PER_DEG;
    return hypot(a.speed * cos(apart_rad) - b.speed, a.speed * sin(apart_rad));
}

static double rough_sea_floor(double east_km, double north_km) {
    return -3001 + 3000 * sin(east_km / 30) * cos(north_km / 45);
}

static double high_plain(double east_km, double north_km) {
    return 2000 + 0 * (east_km + north_km);
}

static void level_ground_changes_nothing(void **state) {
    (void)state;
    shape_in_km *const shapes[] = {rough_sea_floor, high_plain};
    for (int i = 0; i < 2; i++) {
        ww_world *world = scene(shapes[i], 30, "hexes=60");
        for (int from_deg = 0; from_deg < 360; from_deg += 77) {
            blow_from(world, from_deg);
            for (int km = -550; km <= 550; km += 50) {
                const change found = change_at(world, from_deg, km, km / 3.0);
                assert_within(found.left_deg, 0, 2);
                assert_within(found.speed, 1, 0.02);
            }
        }
        ww_world_destroy(world);
    }
}

// Only on the equator does the wind part evenly. Elsewhere the Coriolis force sends more of it to
// one side.
static void assert_parts_round_cone(const ww_world *world, double from_deg) {
    const change left = change_at(world, from_deg, -110, 70);
    const change right = change_at(world, from_deg, -110, -70);
    assert_above(left.left_deg - right.left_deg, 30);
    if (scene_lat_deg == 0) {
        assert_within(right.left_deg, -left.left_deg, 2);
        assert_within(change_at(world, from_deg, -50, -60).speed,
                      change_at(world, from_deg, -50, 60).speed, 0.03);
    } else {
        assert_above(left.speed, right.speed + 0.1);
    }
    assert_below(change_at(world, from_deg, -110, 0).speed, 0.8);
    assert_below(change_at(world, from_deg, 300, 0).speed, 0.8);
}

static void assert_pattern_turns_with_wind(double lat_deg, const char *options, double tolerance) {
    enum {
        ALONG = 9,
        ACROSS = 7
    };
    ww_world *world = scene(cone_m, lat_deg, options);
    change first[ALONG][ACROSS];
    const double winds_deg[] = {270, 285, 300, 322, 0, 47, 135, 210};
    for (size_t run = 0; run < sizeof winds_deg / sizeof winds_deg[0]; run += WIND_STRIDE) {
        blow_from(world, winds_deg[run]);
        assert_parts_round_cone(world, winds_deg[run]);
        for (int i = 0; i < ALONG; i++) {
            for (int j = 0; j < ACROSS; j++) {
                const change found = change_at(world, winds_deg[run], 70 * (i - 3), 55 * (j - 3));
                first[i][j] = run == 0 ? found : first[i][j];
                assert_below(difference(found, first[i][j]), tolerance);
            }
        }
    }
    ww_world_destroy(world);
}

static void wind_parts_round_a_cone_from_any_direction(void **state) {
    (void)state;
    assert_pattern_turns_with_wind(0, "hexes=120", 0.07);
}

// A line of one bearing curves here, by 3 degrees in 200 km, and moves the edge of the wake.
static void the_same_holds_where_pixels_are_narrow(void **state) {
    (void)state;
    assert_pattern_turns_with_wind(60, "hexes=240", 0.1);
}

static void each_strength_is_an_option(void **state) {
    (void)state;
    ww_world *world = scene(cone_m, 0, "wind=270,10 turning=0 slowing=0 speeding=0 funnelling=0");
    assert_within(change_at(world, 270, -50, 60).left_deg, 0, 0.01);
    assert_within(change_at(world, 270, -20, 0).speed, 1, 0.001);
    ww_change(world, "turning=1 funnelling=1");
    assert_above(change_at(world, 270, -110, 70).left_deg, 10);
    ww_change(world, "turning=0 slowing=1");
    assert_below(change_at(world, 270, -20, 0).speed, 0.8);
    ww_change(world, "turning=1 speeding=1");
    const double wake = change_at(world, 270, 350, 0).speed;
    ww_change(world, "speeding=3");
    assert_above(change_at(world, 270, 350, 0).speed, wake + 0.1);
    ww_change(world, "speeding=1 spreading=0");
    const double flank = change_at(world, 270, 250, 150).speed;
    ww_change(world, "spreading=4");
    assert_below(change_at(world, 270, 250, 150).speed, flank - 0.02);
    ww_world_destroy(world);
}

static double island(double east_km, double north_km) {
    return 2500 * (1 - hypot(east_km, north_km) / 50);
}

static double fastest_at(const ww_world *world, double along_km, double left_km) {
    const ww_place place = downwind(world, 270, along_km, left_km);
    double fastest = 0;
    WW_EACH_MONTH(m) {
        fastest = fmax(fastest, hypotf(place.u_m_per_s[m], place.v_m_per_s[m]) / 10);
    }
    return fastest;
}

static void check_wake_and_corners(ww_world *world) {
    assert_below(fastest_at(world, 50 + 150, 0), 0.7);
    for (int side = -1; side <= 1; side += 2) {
        double corner = 0;
        for (int along_km = 0; along_km <= 60; along_km += 10) {
            for (int left_km = 40; left_km <= 90; left_km += 5) {
                corner = fmax(corner, change_at(world, 270, along_km, side * left_km).speed);
            }
        }
        assert_above(corner, 1.15);
    }
}

static void an_island_has_a_long_wake_and_jets_at_its_corners(void **state) {
    (void)state;
    check_everywhere(island, 20, 600, "wind=270,10", check_wake_and_corners);
}

static double ridge_with_pass(double east_km, double north_km) {
    return 1 + ridge_m(east_km, north_km) * ww_smoothstep(20, 60, (float)fabs(north_km));
}

static double slanting_ridge_with_pass(double east_km, double north_km) {
    return ridge_with_pass((east_km + north_km) / sqrt(2), (north_km - east_km) / sqrt(2));
}

static void check_jet(ww_world *world) {
    assert_above(change_at(world, 270, 0, 0).speed, 1.2);
}

static void check_slanting_jet(ww_world *world) {
    const change jet = change_at(world, 270, 0, 0);
    assert_above(jet.speed, 1.1);
    assert_within(jet.left_deg, 45, 20);
}

static void a_pass_carries_a_jet_even_aslant_the_wind(void **state) {
    (void)state;
    check_everywhere(ridge_with_pass, 35, 800, "wind=270,10", check_jet);
    check_everywhere(slanting_ridge_with_pass, 35, 800, "wind=270,10", check_slanting_jet);
    ww_world *world = scene(ridge_with_pass, 0, "wind=270,10 funnelling=0");
    assert_below(change_at(world, 270, 0, 0).speed, 1);
    ww_world_destroy(world);
}

static double funnel(double east_km, double north_km) {
    const double half_width_km = fmax(10, -0.6 * east_km);
    return 1 + 5000 * ww_smoothstep(0, 30, (float)(fabs(north_km) - half_width_km));
}

static double bowl(double east_km, double north_km) {
    return 1 + 6000 * exp(-pow((hypot(east_km, north_km) - 250) / 30, 2));
}

// ww_change() fails the test if the wind does not settle.
static void funnels_and_bowls_stay_bounded_and_settle(void **state) {
    (void)state;
    shape_in_km *const shapes[] = {funnel, bowl};
    const char *const strengths[] = {"wind=270,10", "turning=4 slowing=4 speeding=4 spreading=0"};
    for (int i = 0; i < 2; i++) {
        ww_world *world = scene(shapes[i], 0, "");
        for (int run = 0; run < 2; run++) {
            ww_change(world, strengths[run]);
            for (int along_km = -600; along_km <= 600; along_km += 12) {
                for (int left_km = -600; left_km <= 600; left_km += 12) {
                    assert_below(change_at(world, 270, along_km, left_km).speed, run == 0 ? 3 : 5);
                }
            }
        }
        ww_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_ground_changes_nothing),
        cmocka_unit_test(wind_parts_round_a_cone_from_any_direction),
        cmocka_unit_test(the_same_holds_where_pixels_are_narrow),
        cmocka_unit_test(each_strength_is_an_option),
        cmocka_unit_test(an_island_has_a_long_wake_and_jets_at_its_corners),
        cmocka_unit_test(a_pass_carries_a_jet_even_aslant_the_wind),
        cmocka_unit_test(funnels_and_bowls_stay_bounded_and_settle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
