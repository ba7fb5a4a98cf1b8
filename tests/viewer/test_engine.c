// The worker: following edits, giving way, and writing what the command line would.
#include <glib.h>

#include "support/files.h"
#include "support/worlds.h"
#include "viewer/engine/engine.h"
#include "world/core/world.h"

static const ww_surface_kind scene = {.view = {{45, 0}, 1, 90, 60, 1, .layer = WW_LAYER_RAIN}};

static ww_options small_flags(void) {
    ww_options flags = ww_default_options();
    ww_options_set(&flags, "hexes", "40", NULL, NULL);
    ww_options_set(&flags, "wind", "270,8", NULL, NULL);
    return flags;
}

static unsigned settle(ww_engine *engine) {
    const unsigned news = ww_engine_wait(engine, 0);
    if (news & WW_NEWS_ERROR) {
        fail_msg("%s", ww_engine_shown(engine)->error.message);
    }
    return news;
}

static ww_engine *opened(const char *path, const ww_options *flags) {
    ww_engine *engine = ww_engine_create(NULL, NULL);
    ww_engine_open(engine, path, flags);
    ww_engine_show(engine, &scene);
    assert_true(settle(engine) & WW_NEWS_MAP);
    return engine;
}

static ww_lat_lon place_at(const ww_engine *engine, double east, double north) {
    const ww_bounds at = ww_engine_shown(engine)->bounds;
    return (ww_lat_lon){at.south_deg + north * (at.north_deg - at.south_deg),
                        at.west_deg + east * (at.east_deg - at.west_deg)};
}

static void stroke_north(ww_engine *engine, ww_tool tool, double east) {
    ww_document *document = ww_engine_document(engine);
    ww_document_brush(document, &(ww_dab){tool, place_at(engine, east, 0.1), 250, 0.7});
    ww_document_brush(document, &(ww_dab){tool, place_at(engine, east, 0.9), 250, 0.7});
    ww_document_end_step(document);
}

static double hovered_rain_mm(const ww_engine *engine) {
    const ww_hover *hover = ww_engine_shown(engine)->hover;
    double sum_mm = 0;
    for (int month = 0; hover && month < WW_MONTHS; month++) {
        sum_mm += hover->place.rain_mm[month];
    }
    return sum_mm;
}

static void assert_fails(ww_engine *engine, const char *words) {
    assert_true(ww_engine_wait(engine, WW_NEWS_ERROR) & WW_NEWS_ERROR);
    assert_mentions(ww_engine_shown(engine)->error.message, words);
}

static void a_ridge_dries_its_lee_until_it_is_undone(void **state) {
    (void)state;
    float plain[60 * 40];
    for (int i = 0; i < 60 * 40; i++) {
        plain[i] = i % 60 < 6 ? -100 : 100;
    }
    ww_test_raster *raster = ww_new_raster(60, 40, 1, WW_RAW_FLOAT32, plain);
    ww_georeference(raster, 4326, -10, 52, 1 / 3.0, -1 / 3.0);
    ww_save_raster(raster, "map.tif");
    ww_options flags = small_flags();
    flags.terrain.relief = WW_RELIEF_KEEP;
    ww_engine *engine = opened("map.tif", &flags);
    const ww_shown *shown = ww_engine_shown(engine);
    const ww_lat_lon lee = place_at(engine, 0.5, 0.5);
    ww_engine_hover(engine, &lee);
    ww_engine_explain(engine, &lee);
    ww_engine_show(engine, &(ww_surface_kind){scene.view, .wipe = true});
    settle(engine);
    const double before_mm = hovered_rain_mm(engine);
    assert_true(shown->explanation && shown->winds && shown->global.image && !shown->busy);
    assert_memory_not_equal(cairo_image_surface_get_data(shown->global.image),
                            cairo_image_surface_get_data(shown->picture.image),
                            (size_t)4 * 90 * 60);

    stroke_north(engine, WW_TOOL_RAISE, 0.3);
    ww_engine_wait(engine, WW_NEWS_PICTURE);
    assert_below(hovered_rain_mm(engine), 0.8 * before_mm);

    // The full run is cut short by the undo, and a value that the model refuses is taken back.
    ww_document_undo(ww_engine_document(engine));
    ww_document_set(ww_engine_document(engine), "hexes", "8000", NULL);
    assert_fails(engine, "--hexes");
    ww_engine_open(engine, "missing.png", NULL);
    assert_fails(engine, "missing.png");
    settle(engine);
    assert_false(shown->rough || ww_document_is_unsaved(ww_engine_document(engine)));
    assert_within(hovered_rain_mm(engine), before_mm, 0);
    ww_engine_destroy(engine);
}

static void assert_project_gives_exports(void) {
    ww_world *world = ww_world_create();
    assert_int_equal(ww_read_map(world, "saved.ini", NULL), WW_OK);
    assert_int_equal(ww_write_map(world, "map-again.png", NULL), WW_OK);
    assert_int_equal(ww_write_overlay(world, "overlay-again.png", NULL), WW_OK);
    ww_world_destroy(world);
    assert_true(ww_same_bytes("picture.png", "map-again.png"));
    assert_true(ww_same_bytes("overlay.png", "overlay-again.png"));
}

// It quits with all three files still to be written.
static void edit_and_write(const char *path, ww_options flags) {
    ww_engine *engine = ww_engine_create(NULL, NULL);
    flags.scene.width_px = path ? WW_NOT_GIVEN : 64;
    ww_engine_open(engine, path, &flags);
    ww_engine_show(engine, &scene);
    assert_true(ww_engine_wait(engine, WW_NEWS_MAP) & WW_NEWS_MAP);
    assert_int_equal(ww_document_set(ww_engine_document(engine), "width", "120", NULL), WW_OK);
    stroke_north(engine, WW_TOOL_RAISE, 0.2);
    stroke_north(engine, WW_TOOL_DRIER, 0.4);
    stroke_north(engine, WW_TOOL_COLDER, 0.5);
    ww_engine_save(engine, "saved.ini");
    ww_engine_export(engine, WW_EXPORT_PICTURE, "picture.png");
    ww_engine_export(engine, WW_EXPORT_OVERLAY, "overlay.png");
    ww_engine_destroy(engine);
    assert_project_gives_exports();
}

static void a_grey_map_is_saved_and_saved_again(void **state) {
    (void)state;
    ww_save_island("map.png");
    ww_save_island("untouched.png");
    edit_and_write("map.png", small_flags());
    ww_engine *engine = opened("saved.ini", NULL);
    assert_string_equal(ww_engine_shown(engine)->save_path, "saved.ini");
    ww_engine_export(engine, WW_EXPORT_OVERLAY, "reopened.png");
    stroke_north(engine, WW_TOOL_WETTER, 0.3);
    ww_engine_save(engine, "saved.ini");
    ww_engine_save(engine, "saved.ini");
    assert_true(settle(engine) & WW_NEWS_SAVED);
    assert_false(ww_document_is_unsaved(ww_engine_document(engine)));
    ww_engine_export(engine, WW_EXPORT_PICTURE, "map.png");
    assert_fails(engine, "would destroy");
    ww_engine_destroy(engine);
    assert_true(ww_same_bytes("overlay.png", "reopened.png"));
    assert_true(ww_same_bytes("map.png", "untouched.png"));
}

static ww_test_raster *island(ww_raw_type type, bool flat) {
    float samples[WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT];
    for (int i = 0; i < WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT; i++) {
        const float grey = ww_island_grey(i % WW_ISLAND_WIDTH, i / WW_ISLAND_WIDTH);
        samples[i] = flat ? 255.0F * (float)(grey > 0) : 10 * grey;
    }
    return ww_new_raster(WW_ISLAND_WIDTH, WW_ISLAND_HEIGHT, 1, type, samples);
}

static void an_outline_is_saved(void **state) {
    (void)state;
    ww_save_raster(island(WW_RAW_UINT8, true), "map.png");
    edit_and_write("map.png", small_flags());
}

static void a_projected_geotiff_is_saved(void **state) {
    (void)state;
    ww_skip_without_gis();
    ww_test_raster *raster = island(WW_RAW_FLOAT32, false);
    ww_georeference(raster, 3857, 0, 6e6, 5e4, -5e4);
    ww_save_raster(raster, "map.tif");
    edit_and_write("map.tif", small_flags());
}

static void a_generated_continent_is_saved(void **state) {
    (void)state;
    edit_and_write(NULL, small_flags());
}

static void tracks_are_drawn_and_a_bad_file_keeps_the_map(void **state) {
    (void)state;
    const char line[] =
        "{\"type\": \"Feature\", \"properties\": {\"stroke\": \"#ff00ff\", \"stroke-width\": 8}, "
        "\"geometry\": {\"type\": \"LineString\", \"coordinates\": [[0, 40], [0, 50]]}}";
    ww_save_island("map.png");
    ww_save_bytes("road.geojson", line, strlen(line));
    ww_options flags = small_flags();
    ww_options_set(&flags, "track", "road.geojson", NULL, NULL);
    ww_engine *engine = opened("map.png", &flags);
    const ww_shown *shown = ww_engine_shown(engine);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(shown->picture.image);
    assert_int_equal(pixels[30 * 90 + 45], 0xffff00ff);

    ww_options_set(&flags, "track", "lost.geojson", NULL, NULL);
    ww_engine_open(engine, "map.png", &flags);
    assert_fails(engine, "lost.geojson");
    settle(engine);
    pixels = (const uint32_t *)cairo_image_surface_get_data(shown->picture.image);
    assert_int_not_equal(pixels[30 * 90 + 45], 0xffff00ff);
    ww_engine_destroy(engine);
}

// Were it to finish, there would be a document.
static void a_newer_map_or_quitting_cancels_a_load(void **state) {
    (void)state;
    ww_options huge = small_flags();
    huge.scene.width_px = 1500;
    ww_engine *engine = ww_engine_create(NULL, NULL);
    ww_engine_open(engine, NULL, &huge);
    ww_engine_open(engine, "missing.png", NULL);
    assert_fails(engine, "missing.png");
    assert_null(ww_engine_document(engine));
    ww_engine_open(engine, NULL, &huge);
    while (!ww_engine_shown(engine)->step[0]) {
        ww_engine_wait(engine, WW_NEWS_PROGRESS);
    }
    ww_engine_destroy(engine);
    assert_int_equal(ww_count_files(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_ridge_dries_its_lee_until_it_is_undone),
        ww_file_test(a_grey_map_is_saved_and_saved_again),
        ww_file_test(an_outline_is_saved),
        ww_file_test(a_projected_geotiff_is_saved),
        ww_file_test(a_generated_continent_is_saved),
        ww_file_test(tracks_are_drawn_and_a_bad_file_keeps_the_map),
        ww_file_test(a_newer_map_or_quitting_cancels_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
