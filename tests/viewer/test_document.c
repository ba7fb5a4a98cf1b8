// Brushes, options and history, on worlds that need only their terrain stage.
#include "support/worlds.h"
#include "viewer/document/edition.h"
#include "world/core/world.h"

enum {
    WIDTH = 360,
    HEIGHT = 180
};

typedef struct desk {
    ww_world *world;
    ww_document *document;
} desk;

// Greys: a deep sea, and in it a rough block of land from 0 to 60 degrees north and east.
static int open_planet(void **state) {
    g_autofree float *greys = g_new(float, WIDTH *HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const bool land = i / WIDTH >= 30 && i / WIDTH < 90 && i % WIDTH >= 180 && i % WIDTH < 240;
        greys[i] = land ? 150.0F + 50.0F * (float)(i % 2) : 0;
    }
    desk *open = *state = g_new0(desk, 1);
    open->world = ww_world_create();
    ww_world_set(open->world, "sea-level", "100", NULL);
    ww_world_set(open->world, "relief", "keep", NULL);
    ww_world_set(open->world, "terraces", "keep", NULL);
    ww_world_set(open->world, "globe", "yes", NULL);
    ww_world_set_map(open->world, &(ww_heightmap){WIDTH, HEIGHT, .samples = greys}, NULL);
    assert_int_equal(ww_world_compute_to(open->world, WW_STAGE_TERRAIN, NULL), WW_OK);
    ww_edition *first = ww_edition_of_world(open->world, 1);
    ww_base_map *base = ww_base_map_of(open->world, &first->options);
    open->document = ww_document_create(first, base);
    ww_edition_hold(&first, NULL);
    ww_base_map_hold(&base, NULL);
    return 0;
}

static int close_planet(void **state) {
    desk *open = *state;
    ww_document_destroy(open->document);
    ww_world_destroy(open->world);
    g_free(open);
    return 0;
}

static void stroke(const desk *open, ww_tool tool, ww_lat_lon from, ww_lat_lon to) {
    ww_document_brush(open->document, &(ww_dab){tool, from, 600, 0.5});
    ww_document_brush(open->document, &(ww_dab){tool, to, 600, 0.5});
    ww_document_end_step(open->document);
}

static ww_ground ground(const desk *open, double lat_deg, double lon_deg) {
    assert_int_equal(
        ww_edition_brush_world(ww_document_edition(open->document), NULL, open->world, NULL),
        WW_OK);
    assert_int_equal(ww_world_compute_to(open->world, WW_STAGE_TERRAIN, NULL), WW_OK);
    return ww_terrain_at(ww_world_view(open->world), lat_deg, lon_deg);
}

static void a_range_has_peaks_and_passes_and_rescales_nothing(void **state) {
    const desk *open = *state;
    const float far_m = ground(open, 50.5, 50.5).elevation_m;
    stroke(open, WW_TOOL_RAISE, (ww_lat_lon){5, 11.5}, (ww_lat_lon){55, 11.5});
    float lowest_m = INFINITY;
    float highest_m = 0;
    for (int lat_deg = 10; lat_deg < 50; lat_deg++) {
        const float lift_m = ground(open, lat_deg + 0.5, 11.5).elevation_m - 4000;
        lowest_m = ww_min(lowest_m, lift_m);
        highest_m = ww_max(highest_m, lift_m);
    }
    assert_above(lowest_m, 800);
    assert_above(highest_m, 1.5 * lowest_m);
    assert_within(ground(open, 50.5, 50.5).elevation_m, far_m, 0);
}

static void land_rises_from_the_sea_across_the_date_line_and_the_pole(void **state) {
    const desk *open = *state;
    stroke(open, WW_TOOL_RAISE, (ww_lat_lon){-20, 165}, (ww_lat_lon){-20, -165});
    assert_true(ground(open, -20.5, 179.5).land && ground(open, -20.5, -179.5).land);
    assert_false(ground(open, -20, 0).land);
    stroke(open, WW_TOOL_RAISE, (ww_lat_lon){-75, 0}, (ww_lat_lon){-75, 180});
    for (int lon_deg = -180; lon_deg < 180; lon_deg += 45) {
        assert_true(ground(open, -89.5, lon_deg).land);
    }
    assert_false(ground(open, -75, 90).land);
}

static void lowering_floods_and_smoothing_levels(void **state) {
    const desk *open = *state;
    stroke(open, WW_TOOL_SMOOTH, (ww_lat_lon){30, 30}, (ww_lat_lon){30, 31});
    assert_within(ground(open, 30.5, 30.5).elevation_m, ground(open, 30.5, 31.5).elevation_m, 500);
    for (int pass = 0; pass < 3; pass++) {
        stroke(open, WW_TOOL_LOWER, (ww_lat_lon){30, 25}, (ww_lat_lon){30, 35});
    }
    assert_false(ground(open, 30.5, 30.5).land);
}

static void flattening_takes_a_range_away_and_floods_nothing(void **state) {
    const desk *open = *state;
    const float plain_m = ground(open, 30.5, 31.5).elevation_m;
    stroke(open, WW_TOOL_RAISE, (ww_lat_lon){30, 25}, (ww_lat_lon){30, 35});
    const float rise_m = ground(open, 30.5, 31.5).elevation_m - plain_m;
    stroke(open, WW_TOOL_FLATTEN, (ww_lat_lon){30, 25}, (ww_lat_lon){30, 35});
    assert_below(ground(open, 30.5, 31.5).elevation_m, plain_m + rise_m / 4);
    const float floor_m = ground(open, 30.5, -0.5).elevation_m;
    for (int pass = 0; pass < 3; pass++) {
        stroke(open, WW_TOOL_FLATTEN, (ww_lat_lon){30, -2}, (ww_lat_lon){30, 2});
    }
    assert_true(ground(open, 30.5, 0.5).land);
    assert_within(ground(open, 30.5, -0.5).elevation_m, floor_m, 0);
}

static void strokes_show_in_a_crop_and_outlast_a_new_sea_level(void **state) {
    const desk *open = *state;
    ww_world_set(open->world, "crop", "-40,10,-80,20", NULL);
    assert_false(ground(open, -20, -50).land);
    stroke(open, WW_TOOL_RAISE, (ww_lat_lon){-20, -60}, (ww_lat_lon){-20, -40});
    assert_true(ground(open, -20, -50).land);
    ww_world_set(open->world, "sea-level", "50", NULL);
    assert_true(ground(open, -20, -50).land);
}

static void undo_and_redo_go_by_stroke_and_by_drag(void **state) {
    const desk *open = *state;
    ww_document *document = open->document;
    stroke(open, WW_TOOL_RAISE, (ww_lat_lon){-20, -60}, (ww_lat_lon){-20, -40});
    const float raised_m = ground(open, -20, -50).elevation_m;
    assert_int_equal(ww_document_slide(document, "tilt", 0, 30, NULL), WW_OK);
    assert_int_equal(ww_document_slide(document, "tilt", 0, 41.234, NULL), WW_OK);
    assert_within(ww_document_options(document)->planet.tilt_deg, 41.2, 0);
    assert_true(ww_document_undo(document));
    assert_within(ww_document_options(document)->planet.tilt_deg, 23.44, 0);
    assert_true(ww_document_is_unsaved(document) && ww_document_undo(document));
    assert_false(ground(open, -20, -50).land);
    assert_false(ww_document_is_unsaved(document) || ww_document_undo(document));
    assert_true(ww_document_redo(document));
    assert_within(ground(open, -20, -50).elevation_m, raised_m, 0);
    stroke(open, WW_TOOL_WETTER, (ww_lat_lon){0, 0}, (ww_lat_lon){0, 1});
    assert_false(ww_document_can_redo(document));
}

static void the_oldest_steps_are_forgotten(void **state) {
    ww_document *document = ((desk *)*state)->document;
    for (int step = 1; step <= 250; step++) {
        ww_document_slide(document, "tilt", 0, step / 5.0, NULL);
        ww_document_end_step(document);
    }
    int undone = 0;
    while (ww_document_undo(document)) {
        undone++;
    }
    assert_int_equal(undone, 200);
    assert_within(ww_document_options(document)->planet.tilt_deg, 10, 0);
}

static void sliders_suit_the_map_and_rivals_give_way(void **state) {
    ww_document *document = ((desk *)*state)->document;
    const ww_slider_range sea = ww_document_slider(document, "sea-level", 0);
    assert_true(sea.value == 100 && sea.low == 0 && sea.high > 150 && sea.high < 200);
    assert_int_equal(ww_document_slide(document, "lat", 1, 40, NULL), WW_OK);
    assert_int_equal(ww_document_slide(document, "lat", 0, 70, NULL), WW_OK);
    const ww_options *options = ww_document_options(document);
    assert_true(!options->terrain.globe && options->terrain.lat_deg[0] == 39 &&
                options->terrain.lat_deg[1] == 40);
    ww_error error;
    assert_refused(ww_document_set(document, "tilt", "200", &error), &error, WW_BAD_OPTION, "tilt");
    assert_refused(ww_document_set(document, "flip", "yes", &error), &error, WW_BAD_OPTION, "open");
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
