#include "climate/climate.h"
#include "scenes.h"

static double shadow_at(const ww_world *world, double east_km) {
    const double lon_deg = east_km / (KM_PER_DEG * cos(scene_lat_deg * WW_RAD_PER_DEG));
    const ww_months shadow = ww_rain_shadow_at(ww_world_model(world), scene_lat_deg, lon_deg);
    return ww_months_mean(&shadow);
}

// The globe's figure comes from one linear step. The whole model, with no barriers, is its measure.
static void assert_globe_shadow_is_true(ww_world *world) {
    const double lee_deg = 3;
    const ww_months shadow = ww_field_at(&world->model.globe.shadow, WW_SCALAR, 45, lee_deg);
    const ww_months barred_mm =
        ww_field_at(&world->model.globe.moisture_mm, WW_SCALAR, 45, lee_deg);
    ww_constants open = world->model.constants;
    open.moisture_barrier_km = 1e6F;
    ww_world_set_constants(world, &open);
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_GLOBE, NULL), WW_OK);
    const ww_months open_mm = ww_field_at(&world->model.globe.moisture_mm, WW_SCALAR, 45, lee_deg);
    const float lost = 1 - ww_months_mean(&barred_mm) / ww_months_mean(&open_mm);
    assert_above(lost, 0.005);
    assert_within(ww_months_mean(&shadow), lost, 0.4F * lost);
}

static double rain_lost_at(const ww_world *world, double east_km) {
    const double lon_deg = east_km / (KM_PER_DEG * cos(scene_lat_deg * WW_RAD_PER_DEG));
    return ww_rain_lost_at(ww_world_model(world), scene_lat_deg, lon_deg, WW_WHOLE_YEAR);
}

static void the_shadow_lies_downwind_and_fades(void **state) {
    (void)state;
    ww_world *world = scene(ridge_m, 45, "hexes=80 wind=270,10");
    assert_above(shadow_at(world, 60), 0.25);
    assert_above(shadow_at(world, 200), 2 * shadow_at(world, -200));
    assert_above(shadow_at(world, 60), shadow_at(world, 500));
    assert_within(rain_lost_at(world, -30), 0, 0);
    assert_above(rain_lost_at(world, 60), 0.3);
    assert_globe_shadow_is_true(world);
    ww_world_destroy(world);
}

static double plain_m(double east_km, double north_km) {
    (void)north_km;
    return east_km > -500 ? 1 : -100;
}

static bool stop_at_once(void *context, const char *step, double share_done) {
    (void)context, (void)step, (void)share_done;
    return false;
}

static int make_plain(void **state) {
    *state = scene(plain_m, 45, "hexes=140 wind=270,10");
    return 0;
}

static int free_plain(void **state) {
    ww_world_destroy(*state);
    return 0;
}

static void distance_from_the_sea_is_no_shadow(void **state) {
    for (int east_km = -600; east_km <= 600; east_km += 50) {
        assert_above(0.015, shadow_at(*state, east_km));
        assert_above(0.04, rain_lost_at(*state, east_km));
    }
}

static void a_cancelled_undeflected_run_leaves_its_buffer_for_the_next(void **state) {
    ww_world *world = *state;
    ww_world_watch(world, stop_at_once, NULL);
    assert_int_equal(ww_world_compute_undeflected(world, NULL), WW_CANCELLED);
    const ww_arena after_first = world->model.hexes.arena;
    ww_world_watch(world, NULL, NULL);
    assert_int_equal(ww_world_compute_undeflected(world, NULL), WW_OK);
    assert_ptr_equal(world->model.hexes.arena.newest, after_first.newest);

    // A plain deflects nothing, so any rain left from the first run would show.
    const ww_ground ground = {1, true};
    const float deflected_mm =
        ww_climate_at(ww_world_model(world), WW_WIND_DEFLECTED, 45, 0, ground).rain_mm.in[0];
    const float global_mm =
        ww_climate_at(ww_world_model(world), WW_WIND_GLOBAL, 45, 0, ground).rain_mm.in[0];
    assert_within(global_mm, deflected_mm, 0.01F * deflected_mm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_from_the_sea_is_no_shadow),
        cmocka_unit_test(a_cancelled_undeflected_run_leaves_its_buffer_for_the_next),
        cmocka_unit_test(the_shadow_lies_downwind_and_fades),
    };
    return cmocka_run_group_tests(tests, make_plain, free_plain);
}
