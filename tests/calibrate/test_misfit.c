#include <glib.h>

#include "calibrate/calibrate.h"
#include "support/files.h"
#include "support/worlds.h"

enum {
    ROWS = 20,
    COLUMNS = 40
};

static record heat[ROWS * COLUMNS];
static record rain[ROWS * COLUMNS];

// The world's own climate, as if it had been observed.
static target_set observe(const ww_world *world) {
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const int row = i / COLUMNS;
        heat[i] = rain[i] = (record){.lat_deg = 6 * row - 57, .lon_deg = 9 * (i % COLUMNS) - 175};
        const ww_place place = ww_at(world, heat[i].lat_deg, heat[i].lon_deg);
        memcpy(heat[i].value.in, place.temperature_c, sizeof place.temperature_c);
        memcpy(rain[i].value.in, place.rain_mm, sizeof place.rain_mm);
    }
    return (target_set){.seen = {.temperature_c = {.count = ROWS * COLUMNS, .records = heat},
                                 .rain_mm = {.count = ROWS * COLUMNS, .records = rain}}};
}

static misfit measure(const target_set *against, ww_world *world, const ww_constants *constants) {
    misfit result = {0};
    assert_int_equal(
        measure_misfit(against, &(trial){.planet = world}, constants, WHOLE_MODEL, &result, NULL),
        WW_OK);
    return result;
}

static void true_constants_fit_best_and_a_box_left_out_does_not_count(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_uneven_world, "hexes=60");
    target_set against = observe(world);
    const ww_constants truth = ww_fitted_constants();
    ww_constants wrong = truth;
    wrong.land_albedo -= 0.05F;
    const misfit exact = measure(&against, world, &truth);
    assert_within(exact.right_area[0], exact.area[0], 0);
    assert_within(exact.squares[TERM_TEMPERATURE], 0, 0);
    const misfit off = measure(&against, world, &wrong);
    assert_above(cost_of(&off), cost_of(&exact) + 0.5);

    against.left_out[against.left_out_count++] = (ww_bounds){-90, 90, 60, 180};
    const misfit before = measure(&against, world, &truth);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        heat[i].value = heat[i].lon_deg > 60 ? ww_all_year(-20) : heat[i].value;
    }
    const misfit after = measure(&against, world, &truth);
    assert_within(cost_of(&after), cost_of(&before), 0);
    assert_above(before.right_area[1], 10);
    assert_within(after.right_area[1], 0, 0);
    ww_world_destroy(world);
}

static void soft_classes_agree_with_the_rules(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_uneven_world, "hexes=60");
    observe(world);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const ww_year year = ww_summarise_year(&heat[i].value, &rain[i].value);
        float total = 0;
        for (ww_koppen koppen = WW_AF; koppen < WW_KOPPEN_COUNT; koppen++) {
            const float chance = likeness_of(&year, koppen).to_class;
            assert_true(chance < 0.9F || koppen == ww_koppen_class(&year));
            total += chance;
        }
        assert_within(total, 1, 0.02);
    }
    ww_world_destroy(world);
}

static void the_table_is_rewritten_in_place_or_not_at_all(void **state) {
    (void)state;
    static const char *const lines[] = {"// kept",
#define CONSTANT(name, value, low, high, unit) ("CONSTANT(" #name ", 0, 1)"),
#include "base/constants.def"
#undef CONSTANT
                                        NULL};
    g_autofree char *source = g_strjoinv("\n", (char **)lines);
    ww_constants constants = ww_fitted_constants();
    constants.lapse_k_per_km = 6.25F;
    constants.gyre_depth_m = 1e6F;
    const shares values = shares_of(&constants);
    g_autofree char *text = NULL;
    assert_true(g_file_set_contents("table.def", source, -1, NULL));
    assert_int_equal(rewrite_table("table.def", &values, NULL), WW_OK);
    assert_true(g_file_get_contents("table.def", &text, NULL, NULL));
    assert_mentions(text, "// kept\n");
    assert_mentions(text, "CONSTANT(lapse_k_per_km, 6.25, ");
    assert_mentions(text, "CONSTANT(gyre_depth_m, 1500, ");

    ww_error error;
    assert_true(g_file_set_contents("other.txt", "notes", -1, NULL));
    assert_refused(rewrite_table("other.txt", &values, &error), &error, WW_BAD_FILE, "other.txt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(true_constants_fit_best_and_a_box_left_out_does_not_count),
        cmocka_unit_test(soft_classes_agree_with_the_rules),
        ww_file_test(the_table_is_rewritten_in_place_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
