// The model's own export of a warmer planet stands in for a full model's.
#include "calibrate/calibrate.h"
#include "support/command.h"
#include "support/files.h"
#include "support/worlds.h"

#define EARTH WW_SAMPLES_FOLDER "/earth.tif"

static misfit measure(const target_set *against, trial *worlds, ww_constants constants, depth how) {
    misfit result = {0};
    assert_int_equal(measure_misfit(against, worlds, &constants, how, &result, NULL), WW_OK);
    return result;
}

static misfit check_warmth_is_found(target_set *against, trial *worlds) {
    misfit result = {0};
    bool matched = false;
    for (int i = 0; i < 5 && !matched; i++) {
        result = measure(against, worlds, ww_fitted_constants(), NOTING_HEXES);
        matched = match_warmth(&against->simulations[0], &result.simulations[0]);
    }
    assert_within(against->simulations[0].warmth_k, 4, 0.4);
    assert_above(result.simulations[0].same_group, 0.93);
    assert_below(result.simulations[0].temperature_k2, 1);
    return result;
}

static void check_globe_alone_follows_whole_model(const target_set *against, trial *worlds,
                                                  const misfit *noted) {
    ww_constants constants = ww_fitted_constants();
    const misfit same = measure(against, worlds, constants, GLOBE_ALONE);
    assert_within(cost_of(&same), cost_of(noted), 1e-3);
    constants.shower_days *= 2;
    const misfit quick = measure(against, worlds, constants, GLOBE_ALONE);
    const misfit whole = measure(against, worlds, constants, WHOLE_MODEL);
    assert_within((cost_of(&quick) - cost_of(noted)) / (cost_of(&whole) - cost_of(noted)), 1, 0.4);
}

// The control is as much warmer than the observed planet as the world is than ours.
static void check_bias_is_measured(ww_arena *arena) {
    char text[] = "warm.tif,warm.nc";
    observed seen = {0};
    simulation biased;
    succeed("export warm.tif --hexes 90 --rivers 0 --noise 0 -o usual.nc");
    assert_int_equal(
        read_series("usual.nc", "temperature", WW_MONTHS, 20000, &seen.temperature_c, arena, NULL),
        WW_OK);
    assert_int_equal(read_series("usual.nc", "rain", WW_MONTHS, 20000, &seen.rain_mm, arena, NULL),
                     WW_OK);
    assert_int_equal(read_simulation(text, &seen, &biased, arena, NULL), WW_OK);
    for (int band = 0; band < BIAS_BANDS; band++) {
        assert_within(ww_months_mean(&biased.bias.warmth_k[band]), 4.5, 2.5);
    }
}

static void a_world_is_run_as_warm_as_it_was_and_costs_nothing_if_left_out(void **state) {
    (void)state;
    char text[] = "warm.tif";
    static target_set against = {.simulation_count = 1};
    trial worlds = {.planet = ww_made_planet(ww_open_sea, "hexes=16")};
    ww_arena arena = {0};
    succeed("export '" EARTH "' --field elevation --width 180 -o warm.tif");
    succeed("export warm.tif --hexes 90 --rivers 0 --noise 0 --warmth 4 -o warm.nc");
    assert_int_equal(read_simulation(text, &against.seen, against.simulations, &arena, NULL),
                     WW_OK);
    against.simulations[0].u_m_per_s.count = 0;
    assert_int_equal(open_world("warm.tif", NULL, &worlds.simulated[0], NULL), WW_OK);
    assert_int_equal(ww_world_set(worlds.simulated[0], "hexes", "90", NULL), WW_OK);

    const misfit noted = check_warmth_is_found(&against, &worlds);
    check_globe_alone_follows_whole_model(&against, &worlds, &noted);
    against.simulations[0].left_out = true;
    const misfit left_out = measure(&against, &worlds, ww_fitted_constants(), WHOLE_MODEL);
    assert_within(cost_of(&left_out), 0, 1e-9);
    assert_within(left_out.simulations[0].same_class, noted.simulations[0].same_class, 1e-6);
    check_bias_is_measured(&arena);
    ww_world_destroy(worlds.planet);
    ww_world_destroy(worlds.simulated[0]);
    ww_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_world_is_run_as_warm_as_it_was_and_costs_nothing_if_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
