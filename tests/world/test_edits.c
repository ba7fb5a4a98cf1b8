// Brushes, options and history, on worlds that need only their terrain stage.
#include "support/worlds.h"
#include <glib.h>

enum {
    WIDTH = 360,
    HEIGHT = 180
};

// Greys: a deep sea, and in it a rough block of land from 0 to 60 degrees north and east.
static int open_planet(void **state) {
    g_autofree float *greys = g_new(float, WIDTH *HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const bool land = i / WIDTH >= 30 && i / WIDTH < 90 && i % WIDTH >= 180 && i % WIDTH < 240;
        greys[i] = land ? 150.0F + 50.0F * (float)(i % 2) : 0;
    }
    ww_world *world = *state = ww_world_create();
    ww_world_set(world, "sea-level", "100", NULL);
    ww_world_set(world, "relief", "keep", NULL);
    ww_world_set(world, "terraces", "keep", NULL);
    ww_world_set(world, "globe", "yes", NULL);
    ww_world_set_map(world, &(ww_heightmap){WIDTH, HEIGHT, .samples = greys}, NULL);
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_TERRAIN, NULL), WW_OK);
    return 0;
}

static int close_planet(void **state) {
    ww_world_destroy(*state);
    return 0;
}

static void stroke(ww_world *world, ww_tool tool, ww_lat_lon from, ww_lat_lon to) {
    assert_int_equal(ww_world_brush(world, &(ww_dab){tool, from, 600, .strength = 0.5}, NULL),
                     WW_OK);
    assert_int_equal(ww_world_brush(world, &(ww_dab){tool, to, 600, .strength = 0.5}, NULL), WW_OK);
    ww_world_end_edit(world);
}

static ww_ground ground(ww_world *world, double lat_deg, double lon_deg) {
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_TERRAIN, NULL), WW_OK);
    return ww_terrain_at(ww_world_view(world), lat_deg, lon_deg);
}

static void a_range_has_peaks_and_passes_and_rescales_nothing(void **state) {
    ww_world *world = *state;
    const float far_m = ground(world, 50.5, 50.5).elevation_m;
    stroke(world, WW_TOOL_RAISE, (ww_lat_lon){5, 11.5}, (ww_lat_lon){55, 11.5});
    float lowest_m = INFINITY;
    float highest_m = 0;
    for (int lat_deg = 10; lat_deg < 50; lat_deg++) {
        const float lift_m = ground(world, lat_deg + 0.5, 11.5).elevation_m - 4000;
        lowest_m = ww_min(lowest_m, lift_m);
        highest_m = ww_max(highest_m, lift_m);
    }
    assert_above(lowest_m, 800);
    assert_above(highest_m, 1.5 * lowest_m);
    assert_within(ground(world, 50.5, 50.5).elevation_m, far_m, 0);
}

static void land_rises_from_the_sea_across_the_date_line_and_the_pole(void **state) {
    ww_world *world = *state;
    stroke(world, WW_TOOL_RAISE, (ww_lat_lon){-20, 165}, (ww_lat_lon){-20, -165});
    assert_true(ground(world, -20.5, 179.5).land && ground(world, -20.5, -179.5).land);
    assert_false(ground(world, -20, 0).land);
    stroke(world, WW_TOOL_RAISE, (ww_lat_lon){-75, 0}, (ww_lat_lon){-75, 180});
    for (int lon_deg = -180; lon_deg < 180; lon_deg += 45) {
        assert_true(ground(world, -89.5, lon_deg).land);
    }
    assert_false(ground(world, -75, 90).land);
}

static void lowering_floods_and_smoothing_levels(void **state) {
    ww_world *world = *state;
    stroke(world, WW_TOOL_SMOOTH, (ww_lat_lon){30, 30}, (ww_lat_lon){30, 31});
    assert_within(ground(world, 30.5, 30.5).elevation_m, ground(world, 30.5, 31.5).elevation_m,
                  500);
    for (int pass = 0; pass < 3; pass++) {
        stroke(world, WW_TOOL_LOWER, (ww_lat_lon){30, 25}, (ww_lat_lon){30, 35});
    }
    assert_false(ground(world, 30.5, 30.5).land);
}

static void flattening_takes_a_range_away_and_floods_nothing(void **state) {
    ww_world *world = *state;
    const float plain_m = ground(world, 30.5, 31.5).elevation_m;
    stroke(world, WW_TOOL_RAISE, (ww_lat_lon){30, 25}, (ww_lat_lon){30, 35});
    const float rise_m = ground(world, 30.5, 31.5).elevation_m - plain_m;
    stroke(world, WW_TOOL_FLATTEN, (ww_lat_lon){30, 25}, (ww_lat_lon){30, 35});
    assert_below(ground(world, 30.5, 31.5).elevation_m, plain_m + rise_m / 4);
    const float floor_m = ground(world, 30.5, -0.5).elevation_m;
    for (int pass = 0; pass < 3; pass++) {
        stroke(world, WW_TOOL_FLATTEN, (ww_lat_lon){30, -2}, (ww_lat_lon){30, 2});
    }
    assert_true(ground(world, 30.5, 0.5).land);
    assert_within(ground(world, 30.5, -0.5).elevation_m, floor_m, 0);
}

static void strokes_show_in_a_crop_and_outlast_a_new_sea_level(void **state) {
    ww_world *world = *state;
    ww_world_set(world, "crop", "-40,10,-80,20", NULL);
    assert_false(ground(world, -20, -50).land);
    stroke(world, WW_TOOL_RAISE, (ww_lat_lon){-20, -60}, (ww_lat_lon){-20, -40});
    assert_true(ground(world, -20, -50).land);
    ww_world_set(world, "sea-level", "50", NULL);
    assert_true(ground(world, -20, -50).land);
}

static void undo_and_redo_go_by_stroke_and_by_drag(void **state) {
    ww_world *world = *state;
    stroke(world, WW_TOOL_RAISE, (ww_lat_lon){-20, -60}, (ww_lat_lon){-20, -40});
    const float raised_m = ground(world, -20, -50).elevation_m;
    assert_int_equal(ww_world_slide(world, "tilt", 0, 30, NULL), WW_OK);
    assert_int_equal(ww_world_slide(world, "tilt", 0, 41.2, NULL), WW_OK);
    assert_within(ww_world_options(world)->planet.tilt_deg, 41.2, 0);
    assert_true(ww_world_undo(world));
    assert_within(ww_world_options(world)->planet.tilt_deg, 23.44, 0);
    assert_true(ww_world_state(world).unsaved && ww_world_undo(world));
    assert_false(ground(world, -20, -50).land);
    assert_false(ww_world_state(world).unsaved || ww_world_undo(world));
    assert_true(ww_world_redo(world));
    assert_within(ground(world, -20, -50).elevation_m, raised_m, 0);
    stroke(world, WW_TOOL_WETTER, (ww_lat_lon){0, 0}, (ww_lat_lon){0, 1});
    assert_false(ww_world_state(world).can_redo);
}

static void the_oldest_steps_are_forgotten(void **state) {
    ww_world *world = *state;
    for (int step = 1; step <= 250; step++) {
        ww_world_slide(world, "tilt", 0, step / 5.0, NULL);
        ww_world_end_edit(world);
    }
    int undone = 0;
    while (ww_world_undo(world)) {
        undone++;
    }
    assert_int_equal(undone, 200);
    assert_within(ww_world_options(world)->planet.tilt_deg, 10, 0);
}

static void sliders_suit_the_map_and_rivals_give_way(void **state) {
    ww_world *world = *state;
    const ww_slider sea = ww_world_slider(world, "sea-level", 0);
    assert_true(sea.value == 100 && sea.low == 0 && sea.high > 150 && sea.high < 200);
    assert_int_equal(ww_world_slide(world, "lat", 1, 40, NULL), WW_OK);
    assert_int_equal(ww_world_slide(world, "lat", 0, 70, NULL), WW_OK);
    const ww_options *options = ww_world_options(world);
    assert_true(!options->terrain.globe && options->terrain.lat_deg[0] == 39 &&
                options->terrain.lat_deg[1] == 40);
    ww_error error;
    assert_refused(ww_world_edit(world, "tilt", "200", &error), &error, WW_BAD_OPTION, "tilt");
}

#define planet_test(test) cmocka_unit_test_setup_teardown(test, open_planet, close_planet)

int main(void) {
    const struct CMUnitTest tests[] = {
        planet_test(a_range_has_peaks_and_passes_and_rescales_nothing),
        planet_test(land_rises_from_the_sea_across_the_date_line_and_the_pole),
        planet_test(lowering_floods_and_smoothing_levels),
        planet_test(flattening_takes_a_range_away_and_floods_nothing),
        planet_test(strokes_show_in_a_crop_and_outlast_a_new_sea_level),
        planet_test(undo_and_redo_go_by_stroke_and_by_drag),
        planet_test(the_oldest_steps_are_forgotten),
        planet_test(sliders_suit_the_map_and_rivals_give_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
