#include "bench/plain.h"
#include "support/worlds.h"

static void assert_same_as_plain(ww_bounds bounds, int width, int height, const char *options) {
    ww_world *tuned = ww_made_world(ww_uneven_world, bounds, width, height, options);
    ww_world *plain = ww_made_world(ww_uneven_world, bounds, width, height, options);
    ww_world_set_oracle(plain, solve_plainly);
    ww_change(plain, "");
    const field_differences apart = compare_fields(plain, tuned);
    assert_within(apart.wind, 0, 0.01);
    assert_within(apart.rain, 0, 0.01);
    ww_world_destroy(tuned);
    ww_world_destroy(plain);
}

static void a_globe_agrees_with_the_plain_propagator(void **state) {
    (void)state;
    assert_same_as_plain((ww_bounds){-90, 90, -180, 180}, 360, 180, "hexes=101");
}

// These hexes are fine enough to bring the coarser grids in.
static void a_region_agrees_with_the_plain_propagator(void **state) {
    (void)state;
    assert_same_as_plain((ww_bounds){28, 37, -75, -65}, 100, 90, "hexes=53");
}

static void a_strip_agrees_with_the_plain_propagator(void **state) {
    (void)state;
    assert_same_as_plain((ww_bounds){30, 30.5, -90, -30}, 600, 5, "hexes=150 wind=100,9");
}

static double with_new_range(double lat_deg, double lon_deg) {
    return ww_uneven_world(lat_deg, lon_deg) + 3000 * fmax(1 - fabs(lon_deg + 85) / 1.5, 0);
}

static void a_preview_keeps_the_globe_until_the_next_full_run(void **state) {
    (void)state;
    const ww_bounds bounds = {35, 55, -100, -70};
    ww_world *world = ww_made_world(ww_uneven_world, bounds, 150, 100, "hexes=80");
    const ww_place before = ww_at(world, 45, -83);
    const double lee_mm = ww_yearly_mm(world, 45, -83);
    ww_set_landform(world, with_new_range, bounds, 150, 100, false);
    assert_int_equal(ww_world_preview(world, NULL), WW_OK);
    assert_below(ww_yearly_mm(world, 45, -83), 0.7 * lee_mm);
    assert_within(ww_at(world, 45, -83).pressure_hpa[JULY], before.pressure_hpa[JULY], 0);

    ww_change(world, "");
    ww_world *fresh = ww_made_world(with_new_range, bounds, 150, 100, "hexes=80");
    const field_differences apart = compare_fields(fresh, world);
    assert_within(apart.wind + apart.rain, 0, 0);
    ww_world_destroy(world);
    ww_world_destroy(fresh);
}

typedef struct countdown {
    int calls_left;
    const char *step;
    double share_done;
} countdown;

static bool count_down(void *context, const char *step, double share_done) {
    countdown *count = context;
    assert_true(share_done <= 1 && share_done >= (step == count->step ? count->share_done : 0));
    *count = (countdown){count->calls_left - 1, step, share_done};
    return count->calls_left > 0;
}

static void the_model_can_be_cancelled_anywhere_and_run_again(void **state) {
    (void)state;
    ww_world *wanted = ww_made_planet(ww_uneven_world, "hexes=60 tilt=30");
    ww_world *world = ww_made_planet(ww_uneven_world, "hexes=60");
    assert_int_equal(ww_world_set(world, "tilt", "30", NULL), WW_OK);
    int cancelled = 0;
    for (ww_status status = WW_CANCELLED; status != WW_OK; cancelled += status == WW_CANCELLED) {
        countdown count = {.calls_left = 2 * cancelled + 1};
        ww_error error;
        ww_place place;
        ww_world_watch(world, count_down, &count);
        status = ww_world_compute(world, &error);
        ww_world_watch(world, NULL, NULL);
        assert_true(status == WW_OK || (error.status == WW_CANCELLED && count.calls_left == 0));
        assert_int_equal(ww_world_sample(world, 0, 0, &place, NULL) == WW_OK, status == WW_OK);
    }
    assert_above(cancelled, 4);
    const field_differences apart = compare_fields(wanted, world);
    assert_within(apart.wind + apart.rain, 0, 0);
    ww_world_destroy(wanted);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_globe_agrees_with_the_plain_propagator),
        cmocka_unit_test(a_region_agrees_with_the_plain_propagator),
        cmocka_unit_test(a_strip_agrees_with_the_plain_propagator),
        cmocka_unit_test(a_preview_keeps_the_globe_until_the_next_full_run),
        cmocka_unit_test(the_model_can_be_cancelled_anywhere_and_run_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
