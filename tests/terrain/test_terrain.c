#include <glib.h>

#include "base/maths.h"
#include "support/checks.h"
#include "terrain/terrain.h"

static const ww_bounds globe = {-90, 90, -180, 180};
static ww_terrains built;
static ww_error error;

// Each sample is its pixel's index, so that a pixel can be told wherever it ends up.
static ww_heightmap image(int width, int height) {
    static float ramp[1 << 16];
    for (int i = 0; i < width * height; i++) {
        ramp[i] = (float)i;
    }
    return (ww_heightmap){.width = width, .height = height, .samples = ramp};
}

static ww_heightmap placed(int width, int height, ww_bounds bounds) {
    ww_heightmap map = image(width, height);
    map.in_metres = map.placed = true;
    map.bounds = bounds;
    return map;
}

static ww_heightmap four(const float samples[4], bool in_metres) {
    return (ww_heightmap){.width = 2, .height = 2, .samples = samples, .in_metres = in_metres};
}

// `settings` reads "lat=30,50 peak=2000".
static ww_status build_on(ww_heightmap map, const ww_heightmap *planet, const char *settings) {
    ww_options options = ww_default_options();
    g_auto(GStrv) words = g_strsplit_set(settings, " =", 0);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_options_set(&options, word[0], word[1], NULL), WW_OK);
    }
    return ww_terrains_build(&built,
                             &(ww_terrain_inputs){&map, planet, .params = &options.terrain,
                                                  .progress = &(ww_progress){0}},
                             &error);
}

static ww_terrain view_of(ww_heightmap map, const char *settings) {
    assert_int_equal(build_on(map, NULL, settings), WW_OK);
    return built.view;
}

static void assert_build_refused(ww_heightmap map, const char *settings, ww_status status,
                                 const char *words) {
    assert_refused(build_on(map, NULL, settings), &error, status, words);
}

static bool noted(const char *words) {
    bool found = false;
    for (int i = 0; i < built.notes.count; i++) {
        found = found || strstr(built.notes.all[i].line, words);
        assert_null(strstr(built.notes.all[i].text, "--")); // only the command shows flags
    }
    return found;
}

static double width_km(ww_bounds bounds, double radius_km) {
    return (bounds.east_deg - bounds.west_deg) * WW_RAD_PER_DEG * radius_km *
           cos((bounds.south_deg + bounds.north_deg) / 2 * WW_RAD_PER_DEG);
}

static void assert_square_pixels(ww_terrain terrain) {
    const double height_km = (terrain.bounds.north_deg - terrain.bounds.south_deg) * WW_RAD_PER_DEG;
    assert_within(width_km(terrain.bounds, 1) / terrain.width / (height_km / terrain.height), 1,
                  1e-9);
}

static void an_image_twice_as_wide_as_tall_is_a_globe(void **state) {
    (void)state;
    assert_bounds(view_of(image(40, 20), "").bounds, globe, 0);
    assert_true(noted("--lat"));
    assert_bounds(view_of(image(257, 129), "").bounds, globe, 0);
    assert_bounds(view_of(image(256, 129), "").bounds, globe, 0);
    assert_bounds(view_of(image(30, 20), "globe=yes").bounds, globe, 0);
    assert_false(ww_bounds_wrap(view_of(image(40, 20), "lat=10,20").bounds));
}

static void any_other_image_is_a_mid_latitude_continent(void **state) {
    (void)state;
    const int sizes[][2] = {{30, 20}, {10, 90}, {1, 1}, {20000, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const ww_terrain view = view_of(image(sizes[i][0], sizes[i][1]), "");
        assert_within(view.bounds.south_deg + view.bounds.north_deg, 80, 1e-9);
        assert_square_pixels(view);
        assert_true(noted("--lat S,N"));
    }
}

static void a_missing_span_makes_pixels_square(void **state) {
    (void)state;
    assert_bounds(view_of(image(30, 20), "lat=50,70").bounds, (ww_bounds){50, 70, -30, 30}, 1e-9);
    assert_true(noted("50N to 70N, 30W to 30E"));
    assert_square_pixels(view_of(image(30, 20), "lon=10,50"));
    assert_square_pixels(view_of(image(20, 30), "lon=10,110"));
    assert_true(ww_bounds_wrap(view_of(image(90, 20), "lat=-60,60").bounds));
}

static void a_map_that_is_stretched_far_gets_a_warning(void **state) {
    (void)state;
    view_of(image(60, 40), "lat=-1,1 lon=-15,15");
    assert_true(noted("10 times as wide as it is tall"));
    view_of(image(60, 40), "lat=-30,30 lon=-15,15");
    assert_true(noted("3 times as tall as it is wide"));
    view_of(image(60, 40), "lat=60,80 lon=-15,15"); // square in degrees
    assert_false(noted("times as"));
}

static void width_in_km_follows_the_radius(void **state) {
    (void)state;
    assert_square_pixels(view_of(image(30, 20), "width-km=900"));
    assert_within(width_km(built.view.bounds, 6371), 900, 1e-6);
    view_of(image(30, 20), "width-km=900 lat=-50,-40 radius=3000");
    assert_within(width_km(built.view.bounds, 3000), 900, 1e-6);
    assert_within(built.view.bounds.south_deg, -50, 1e-9);
}

static void a_map_may_cross_the_date_line(void **state) {
    (void)state;
    const ww_terrain view = view_of(placed(4, 1, globe), "lat=0,10 lon=160,-160");
    assert_bounds(view.bounds, (ww_bounds){0, 10, 160, 200}, 0);
    assert_within(ww_terrain_at(&view, 5, -165).elevation_m, 3, 0);
}

static void a_georeferenced_file_places_itself(void **state) {
    (void)state;
    const ww_bounds region = {31, 41, -125, -105};
    assert_bounds(view_of(placed(40, 20, region), "").bounds, region, 0);
    assert_bounds(view_of(placed(40, 20, region), "lat=-5,5").bounds,
                  (ww_bounds){-5, 5, -125, -105}, 0);
    const ww_bounds centres_on_bounds = {-95, 95, -185, 185};
    assert_bounds(view_of(placed(37, 19, centres_on_bounds), "").bounds, globe, 0);
    assert_int_equal(built.view.width, 37);
    const ww_terrain from_greenwich = view_of(placed(4, 1, (ww_bounds){-90, 90, 0, 360}), "");
    assert_within(ww_terrain_at(&from_greenwich, 0, -45).elevation_m, 3, 0);
}

static void impossible_places_are_refused_by_name(void **state) {
    (void)state;
    assert_build_refused(image(3, 2), "globe=yes lat=0,9", WW_BAD_OPTION, "--globe and --lat");
    assert_build_refused(image(3, 2), "lon=0,9 width-km=9", WW_BAD_OPTION, "--lon and --width-km");
    assert_build_refused(image(3, 2), "width-km=50000", WW_BAD_OPTION, "--width-km");
    assert_build_refused(image(3, 2), "lat=0,9 crop=20,30,0,5", WW_BAD_OPTION, "--crop misses");
    assert_build_refused(placed(9, 9, (ww_bounds){0, 500, 0, 9}), "", WW_BAD_FILE, "georeference");
}

static void a_crop_is_whole_pixels_and_may_cross_a_globes_edge(void **state) {
    (void)state;
    const ww_terrain view = view_of(placed(36, 18, globe), "crop=1,19,161,-169");
    assert_bounds(view.bounds, (ww_bounds){0, 20, 160, 190}, 1e-9);
    assert_int_equal(view.width, 3);
    assert_int_equal(view.height, 2);
    assert_within(view.elevation_m[0], 7 * 36 + 34, 0);
    assert_within(view.elevation_m[5], 8 * 36, 0);
    assert_int_equal(built.map.width, 36);
    assert_int_equal(view_of(placed(36, 18, globe), "crop=1,2,1,2").width, 1);
}

static void a_crop_stops_at_a_regions_edge(void **state) {
    (void)state;
    const ww_terrain view = view_of(image(20, 10), "lat=0,10 lon=170,-170 crop=5,30,-175,-100");
    assert_bounds(view.bounds, (ww_bounds){5, 10, 185, 190}, 1e-9);
    assert_true(noted("--crop reaches past"));
}

static void greys_are_scaled_from_sea_level_to_peak(void **state) {
    (void)state;
    const float greys[] = {0, 50, 150, 250};
    ww_terrain view = view_of(four(greys, false), "");
    assert_memory_equal(view.land, ((uint8_t[]){0, 1, 1, 1}), 4);
    assert_within(view.elevation_m[3], 4000, 0);
    assert_true(noted("--peak") && noted("--sea-level"));
    view = view_of(four(greys, false), "sea-level=50 peak=2000 lat=0,9 lon=0,9");
    assert_memory_equal(view.land, ((uint8_t[]){0, 0, 1, 1}), 4);
    assert_memory_equal(view.elevation_m, ((float[]){-500, 0, 1000, 2000}), 4 * sizeof(float));
    assert_int_equal(built.notes.count, 0);
    view = view_of(four((float[]){0, 0, 255, 255}, false), "relief=keep");
    assert_within(view.elevation_m[3], 200, 0);
}

static void metres_are_kept_unless_the_user_asks(void **state) {
    (void)state;
    const float metres[] = {-300, NAN, 100, 700};
    assert_memory_equal(view_of(four(metres, true), "").elevation_m, ((float[]){-300, 0, 100, 700}),
                        sizeof metres);
    assert_true(noted("1 of 4"));
    assert_memory_equal(view_of(four(metres, true), "sea-level=-400").land,
                        ((uint8_t[]){1, 0, 1, 1}), 4);
    assert_within(view_of(four(metres, true), "peak=1400").elevation_m[2], 200, 0);
    assert_build_refused(four((float[]){0, 0, 0, 65535}, true), "", WW_BAD_FILE, "--peak");
}

static void a_map_with_no_coast_gets_a_warning(void **state) {
    (void)state;
    assert_within(view_of(four((float[]){0, 0, 0, 0}, false), "").elevation_m[0], 0, 0);
    assert_true(noted("warning: the map is all sea"));
    view_of(four((float[]){7, 8, 9, 9}, false), "");
    assert_true(noted("warning: the map is all land: its samples run from 7 to 9"));
}

static void a_planet_shares_the_sea_level_only_in_the_same_unit(void **state) {
    (void)state;
    const ww_heightmap in_greys = image(4, 2);
    const ww_heightmap in_metres = placed(4, 2, globe);
    assert_int_equal(build_on(image(8, 4), &in_greys, "sea-level=2 peak=900"), WW_OK);
    assert_bounds(built.planet.bounds, globe, 0);
    assert_false(built.planet.land[2]);
    assert_within(built.planet.elevation_m[7], 4000, 0);
    assert_int_equal(build_on(image(4, 2), &in_greys, "land-share=0.5"), WW_OK);
    assert_memory_equal(built.planet.land, built.map.land, 8);
    assert_int_equal(build_on(image(8, 4), &in_metres, "sea-level=2 peak=900"), WW_OK);
    assert_within(built.planet.elevation_m[2], 2, 0);

    const ww_heightmap part = placed(4, 2, (ww_bounds){0, 9, 0, 9});
    assert_refused(build_on(image(3, 2), &part, ""), &error, WW_BAD_OPTION, "covers only");
    assert_refused(build_on(image(3, 2), &in_greys, "globe=yes"), &error, WW_BAD_OPTION,
                   "drop --planet");
}

static void ground_is_exact_at_centres_and_never_sinks_at_a_coast(void **state) {
    (void)state;
    ww_terrain view = view_of(placed(7, 3, (ww_bounds){0.1, 1.1, 0.3, 1.3}), "");
    for (int i = 0; i < 21; i++) {
        const int row = i / 7;
        const ww_ground ground =
            ww_terrain_at(&view, 1.1 - (row + 0.5) / 3, 0.3 + (i % 7 + 0.5) / 7);
        assert_within(ground.elevation_m, i, 0);
    }
    view = view_of(four((float[]){-5000, 10, -5000, 30}, true), "lat=0,2 lon=0,2");
    assert_within(ww_terrain_at(&view, 1, 1.1).elevation_m, 20, 1e-4);
    assert_false(ww_terrain_at(&view, 1, 0.9).land);
    assert_within(ww_terrain_at(&view, -50, 50).elevation_m, 30, 0);
    view = view_of(four((float[]){10, 30, 10, 30}, true), "globe=yes");
    assert_within(ww_terrain_at(&view, 0, 180).elevation_m, 20, 1e-4);
}

static void a_coarse_cell_takes_the_majority_and_its_mean(void **state) {
    (void)state;
    ww_terrain view = view_of(four((float[]){-5000, 100, 200, 600}, true), "");
    assert_within(ww_terrain_cell(&view, 1, 1, 0, 0).elevation_m, 300, 1e-4);
    view = view_of(four((float[]){-10, -20, -30, 600}, true), "");
    assert_false(ww_terrain_cell(&view, 1, 1, 0, 0).land);
    assert_true(ww_terrain_cell(&view, 2, 2, 1, 1).land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_twice_as_wide_as_tall_is_a_globe),
        cmocka_unit_test(any_other_image_is_a_mid_latitude_continent),
        cmocka_unit_test(a_missing_span_makes_pixels_square),
        cmocka_unit_test(a_map_that_is_stretched_far_gets_a_warning),
        cmocka_unit_test(width_in_km_follows_the_radius),
        cmocka_unit_test(a_map_may_cross_the_date_line),
        cmocka_unit_test(a_georeferenced_file_places_itself),
        cmocka_unit_test(impossible_places_are_refused_by_name),
        cmocka_unit_test(a_crop_is_whole_pixels_and_may_cross_a_globes_edge),
        cmocka_unit_test(a_crop_stops_at_a_regions_edge),
        cmocka_unit_test(greys_are_scaled_from_sea_level_to_peak),
        cmocka_unit_test(metres_are_kept_unless_the_user_asks),
        cmocka_unit_test(a_map_with_no_coast_gets_a_warning),
        cmocka_unit_test(a_planet_shares_the_sea_level_only_in_the_same_unit),
        cmocka_unit_test(ground_is_exact_at_centres_and_never_sinks_at_a_coast),
        cmocka_unit_test(a_coarse_cell_takes_the_majority_and_its_mean),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&built.arena);
    return failures;
}
