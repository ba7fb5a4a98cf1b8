// The model's own wind and rain stand in for a region's observations.
#include "calibrate/calibrate.h"
#include "support/command.h"
#include "support/files.h"
#include "support/worlds.h"

#define EARTH WW_SAMPLES_FOLDER "/earth.tif"

static void open_luzon(region *place, region_worlds *worlds, ww_arena *arena) {
    static char text[64];
    succeed("export '" EARTH "' --crop 11,21,116,126 --field elevation -o luzon.tif");
    succeed("export luzon.tif --planet '" EARTH "' --noise 0 --hexes 64 -o luzon.nc");
    g_strlcpy(text, "luzon.tif,luzon.nc,no_such_rain", sizeof text);
    assert_int_equal(read_region(text, place, arena, NULL), WW_OK);
    assert_int_equal(open_region(place, EARTH, worlds, arena, NULL), WW_OK);
    ww_change(worlds->under[OWN_WIND], "");
    ww_change(worlds->under[GIVEN_WIND], "");
}

static misfit compare(const region *place, const region_worlds *worlds) {
    misfit result = {0};
    const ww_world *world = worlds->under[OWN_WIND];
    if (place->rain_mm.count > 0) {
        compare_region_rain(place, &(probe){world, world, WHOLE_MODEL}, &result.regions[0],
                            &result);
    }
    compare_region_winds(place, worlds, 1, &result);
    return result;
}

static void check_wind(region *place, const region_worlds *worlds) {
    const misfit same = compare(place, worlds);
    assert_above(correlation_of(same.regions[0].wind[OWN_WIND][OVER_SEA]), 0.97);
    ww_change(worlds->under[OWN_WIND], "turning=0 slowing=0");
    const misfit undeflected = compare(place, worlds);
    assert_below(correlation_of(undeflected.regions[0].wind[OWN_WIND][OVER_SEA]), 0.7);
    assert_above(cost_of(&undeflected), cost_of(&same) + 1);

    place->left_out = true;
    const misfit left_out = compare(place, worlds);
    assert_within(cost_of(&left_out), 0, 0);
    assert_above(left_out.regions[0].wind[OWN_WIND][OVER_SEA].seen, 0);
}

// Twice the rain has the same pattern.
static void check_rain(const region *windy, const region_worlds *worlds) {
    const region place = {.rain_mm = windy->u_m_per_s};
    for (int i = 0; i < place.rain_mm.count; i++) {
        record *point = &place.rain_mm.records[i];
        const ww_climate ours = climate_of(&(probe){.world = worlds->under[OWN_WIND]}, point);
        point->value.in[0] = 2 * ww_months_sum(&ours.rain_mm);
    }
    const misfit result = compare(&place, worlds);
    assert_within(result.regions[0].rain_ratio, 0.5, 1e-4);
    assert_within(correlation_of(result.regions[0].rain), 1, 1e-3);
}

static void a_region_scores_best_against_itself_and_costs_nothing_if_left_out(void **state) {
    (void)state;
    region place;
    region_worlds worlds = {0};
    ww_arena arena = {0};
    open_luzon(&place, &worlds, &arena);
    check_wind(&place, &worlds);
    check_rain(&place, &worlds);
    ww_world_destroy(worlds.under[OWN_WIND]);
    ww_world_destroy(worlds.under[GIVEN_WIND]);
    ww_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_region_scores_best_against_itself_and_costs_nothing_if_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
