#include <jansson.h>

#include "support/command.h"
#include "support/files.h"

static void init_then_a_command_gives_the_bytes_that_the_flags_did(void **state) {
    (void)state;
    ww_save_island("in.png");
#define FLAGS " --hexes 16 --lat 33.3S,10.1N --peak 2345.678 --second-wind random --title ' A ; b'"
    succeed("export in.png -o a.nc" FLAGS);
    succeed("init in.png -o p.ini" FLAGS);
    succeed("export p.ini -o b.nc --json");
    assert_mentions(out, "\"project\": \"p.ini\"");
    assert_true(ww_same_bytes("a.nc", "b.nc"));
}

static void init_replaces_a_project_only_by_force(void **state) {
    (void)state;
    ww_save_island("in.png");
    assert_true(g_file_set_contents("in.ini", "map = in.png\nlat = 10,30\n", -1, NULL));
    assert_fails("init in.png -o in.ini --peak 1609.344", 1, "--force");
    succeed("init in.png -o in.ini --peak 304.8 --force");
    succeed("info in.png --units imperial");
    assert_mentions(out, "10N to 30N");
    assert_mentions(out, "1000 ft");
    assert_mentions(out, " x 1382 mi");
    assert_mentions(err, "the settings in 'in.ini' are used");
}

static void a_project_that_does_not_suit_its_map_is_a_bad_file(void **state) {
    (void)state;
    ww_save_island("in.png");
    assert_true(g_file_set_contents("p.ini", "map = in.png\ncrop = -9,-8,1,2\n", -1, NULL));
    assert_fails("info p.ini", 1, "with 'p.ini', --crop misses");
    assert_fails("info p.ini --crop -9,-7,1,2", 2, "--crop misses");
}

static double number_at(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static void a_world_file_is_turned_into_flags(void **state) {
    (void)state;
    ww_save_island("in.png");
    succeed("overlay in.png -o again.png --hexes 16 --lat 10,30 --lon 5,40 --world-file");
    assert_int_equal(rename("again.pgw", "in.pgw"), 0);
    succeed("info in.png");
    assert_mentions(err, "give --lat 10,30 and --lon 5,40");
    succeed("info in.png --lat 10,30");
    assert_null(strstr(err, "in.pgw"));
}

static void info_measures_the_map(void **state) {
    (void)state;
    const float heights_m[] = {NAN, -50, 0, 0, 100, 900, 300, 0, -20, 0, 0, 0};
    ww_test_raster *raster = ww_new_raster(4, 3, 1, WW_RAW_FLOAT32, heights_m);
    ww_georeference(raster, 4326, -180, 90, 90, -60);
    ww_save_raster(raster, "a\"\xff.tif");
    succeed("info a*.tif --json --hexes 40");
    json_auto_t *report = json_loads(out, 0, NULL);
    assert_string_equal(json_string_value(json_object_get(report, "map")), "a\"\ufffd.tif");
    assert_within(number_at(report, "width_px"), 4, 0);
    assert_within(number_at(report, "blank_cells"), 1, 0);
    assert_within(number_at(report, "lowest_sample"), -50, 0);
    assert_within(number_at(report, "sea_level"), 0, 0);
    assert_within(number_at(report, "peak_m"), 900, 0);
    assert_within(number_at(report, "land_share"), 0.375, 1e-9); // 3/4 of the half within 30°
    assert_within(number_at(report, "width_km"), 40030, 1);
    assert_within(number_at(report, "hex_columns"), 40, 0);
    assert_within(number_at(json_object_get(report, "bounds"), "south"), -90, 0);
    assert_true(json_array_size(json_object_get(report, "notes")) > 0);
    assert_fails("info a*.tif > /dev/full", 1, "standard output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(init_then_a_command_gives_the_bytes_that_the_flags_did),
        ww_file_test(init_replaces_a_project_only_by_force),
        ww_file_test(a_project_that_does_not_suit_its_map_is_a_bad_file),
        ww_file_test(a_world_file_is_turned_into_flags),
        ww_file_test(info_measures_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
