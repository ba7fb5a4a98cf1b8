#include "support/command.h"
#include "support/files.h"
#include "support/worlds.h"

static ww_world *read_terrain(const char *path) {
    ww_world *world = ww_world_create();
    assert_int_equal(ww_read_map(world, path, NULL), WW_OK);
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_TERRAIN, NULL), WW_OK);
    return world;
}

static void a_png_with_its_project_is_the_geotiff_without_the_sea_floor(void **state) {
    (void)state;
#define FLAGS " --edge W --width 200 --height 100 --lat 40S,10S --land-share 45% --peak 3000"
    succeed("generate -o a.png" FLAGS);
    succeed("generate -o b.tif --threads 2 --tilt 10" FLAGS);
    assert_mentions(err, "cannot hold --tilt");
    assert_int_equal(ww_count_files(), 3);
    ww_world *worlds[2] = {read_terrain("a.png"), read_terrain("b.tif")};
    const ww_terrain *png = ww_world_map(worlds[0]);
    const ww_terrain *tiff = ww_world_map(worlds[1]);
    assert_bounds(png->bounds, tiff->bounds, 1e-9);
    assert_within(png->bounds.south_deg, -40, 0);
    assert_int_equal(png->width * png->height, 20000);
    assert_memory_equal(png->land, tiff->land, 20000);
    int shelf = 0;
    int deep = 0;
    for (int i = 0; i < 20000; i++) {
        assert_within(png->elevation_m[i], fmax(tiff->elevation_m[i], 0), 3000.0 / UINT16_MAX);
        shelf += !tiff->land[i] && tiff->elevation_m[i] > -200;
        deep += tiff->elevation_m[i] < -3000;
    }
    assert_above(shelf, 1000);
    assert_above(deep, 2000);
    ww_world_destroy(worlds[0]);
    ww_world_destroy(worlds[1]);
}

static void latitudes_and_a_width_give_square_pixels(void **state) {
    (void)state;
    succeed("generate -o a.png --width 120 --lat 48,51 --width-km 400");
    ww_world *world = read_terrain("a.png");
    assert_int_equal(ww_world_map(world)->height, 100); // of 334 km
    ww_world_destroy(world);
}

static void a_project_is_replaced_until_it_is_edited(void **state) {
    (void)state;
    succeed("generate -o a.png --width 48");
    succeed("generate -o a.png --width 48 --seed 2 --json");
    assert_mentions(out, "\"project\": \"a.ini\"");
    assert_int_equal(shell("echo 'tilt = 5' >> a.ini && cp a.ini edited && cp a.png old"), 0);
    assert_fails("generate -o a.png --width 48", 1, "--force");
    assert_true(ww_same_bytes("a.ini", "edited") && ww_same_bytes("a.png", "old"));
    succeed("generate -o a.png --width 48 --force");
    assert_false(ww_same_bytes("a.ini", "edited"));
}

static void flags_that_cannot_be_met_write_nothing(void **state) {
    (void)state;
    assert_fails("generate -o a.png --shape blob", 2, "island, arm, planet or archipelago");
    assert_fails("generate -o a.png --border 20%,0.1 --land-share 0.6", 2, "5% to 36%");
    assert_fails("generate -o a.png --shape planet --lat 10,20", 2, "drop --lat");
    assert_fails("generate -o a.png --invert", 2, "--invert is for reading");
    assert_int_equal(ww_count_files(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_png_with_its_project_is_the_geotiff_without_the_sea_floor),
        ww_file_test(latitudes_and_a_width_give_square_pixels),
        ww_file_test(a_project_is_replaced_until_it_is_edited),
        ww_file_test(flags_that_cannot_be_met_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
