#include <glib.h>
#include <omp.h>

#include "support/insides.h"
#include "support/worlds.h"

enum {
    WIDE = 128,
    TALL = 64,
    PIXELS = WIDE * TALL,
};

static float samples[PIXELS];
static uint8_t lakes[PIXELS];
static ww_terrains built, other;

// Two smooth hills on one island, whose western tip crosses the date line.
static int draw(void **state) {
    (void)state;
    for (int i = 0; i < PIXELS; i++) {
        const int row = i / WIDE;
        const double x = (i % WIDE + 20) % WIDE;
        const double dome = 1 - pow((x - 60) / 55, 2) - pow((row - 32) / 24.0, 2);
        samples[i] = (float)(dome * (1500 + 1000 * sin(x / 7)));
        lakes[i] = hypot(x - 78, row - 32) < 3 ? WW_FRESH_LAKE : WW_NO_LAKE;
    }
    return 0;
}

static void carve(ww_terrains *terrains, bool in_metres, ww_map_marks marks, const char *settings) {
    ww_options options = ww_default_options();
    g_auto(GStrv) words = g_strsplit_set(settings, " =", 0);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_options_set(&options, word[0], word[1], NULL), WW_OK);
    }
    const ww_heightmap map = {WIDE, TALL, samples, .in_metres = in_metres};
    const ww_progress progress = {0};
    const ww_terrain_inputs inputs = {
        .map = &map, .params = &options.terrain, .progress = &progress, .marks = marks};
    assert_int_equal(ww_terrains_build(terrains, &inputs, NULL), WW_OK);
    if (ww_awaits_carving(terrains)) {
        assert_int_equal(ww_carve_detail(terrains, &progress, NULL), WW_OK);
    }
}

static bool is_carved(bool in_metres, float grain_px, const char *settings) {
    carve(&built, in_metres, (ww_map_marks){.grain_px = grain_px}, settings);
    return built.fine.elevation_m != built.view.elevation_m;
}

static void measurements_are_left_alone_until_they_are_cropped_or_detail_is_asked(void **state) {
    (void)state;
    assert_false(is_carved(true, 0, ""));
    assert_false(is_carved(false, 0, "detail=0"));
    assert_true(is_carved(true, 8, ""));
    assert_true(is_carved(true, 0, "crop=0,45,0,45"));
    assert_true(is_carved(false, 0, ""));
    assert_ptr_equal(ww_reported_terrain(&built), &built.view);
    assert_true(is_carved(true, 0, "detail=1"));
    assert_ptr_equal(ww_reported_terrain(&built), &built.fine);
}

static float fine_m(const ww_terrains *terrains, int column, int row) {
    return terrains->fine.elevation_m[(size_t)row * terrains->fine.width + column];
}

static void the_coast_the_lakes_and_the_mean_heights_are_kept(void **state) {
    (void)state;
    carve(&built, true, (ww_map_marks){.lakes = lakes}, "detail=1");
    const int zoom = built.detail.zoom;
    assert_int_equal(zoom, 4);
    double apart_m = 0;
    int land = 0;
    int moved = 0;
    for (int i = 0; i < PIXELS; i++) {
        const ww_grid grid = ww_terrain_grid(&built.map);
        const ww_lat_lon at = ww_grid_place(&grid, i % WIDE, i / WIDE);
        const ww_ground ground = ww_terrain_at(&built.fine, at.lat_deg, at.lon_deg);
        moved += ground.land != built.map.land[i];
        assert_true(!ground.land || ground.elevation_m > 0);
        assert_int_equal(ww_terrain_is_lake(&built.fine, at.lat_deg, at.lon_deg), lakes[i] != 0);
        land += ground.land;
        apart_m += ground.land ? fabsf(ground.elevation_m - built.map.elevation_m[i]) : 0;
    }
    assert_int_equal(moved, 0);
    const ww_grid grids[] = {ww_terrain_grid(&built.map), ww_terrain_grid(&built.fine)};
    assert_below(ww_grid_range(&grids[1]).high, ww_grid_range(&grids[0]).high + 0.1);
    assert_above(apart_m / land, 40);
    assert_within(fine_m(&built, 58 * zoom, 32 * zoom), built.map.elevation_m[32 * WIDE + 58], 0);
    for (int block = 0; block < 16 * 8; block++) {
        const ww_ground own = ww_terrain_cell(&built.map, 16, 8, block % 16, block / 16);
        const ww_ground fine = ww_terrain_cell(&built.fine, 16, 8, block % 16, block / 16);
        if (own.land && fine.land) {
            assert_within(fine.elevation_m, own.elevation_m, 10 + 0.04 * own.elevation_m);
        }
    }
}

static void crops_agree_where_they_overlap_even_across_the_date_line(void **state) {
    (void)state;
    const char *const pairs[][2] = {{"crop=-22.5,22.5,-135,-90", "crop=-22.5,22.5,-92.8,-47.8"},
                                    {"crop=-22.5,22.5,137.8,-177.2", "crop=-22.5,22.5,-180,-135"}};
    for (size_t pair = 0; pair < G_N_ELEMENTS(pairs); pair++) {
        carve(&built, true, (ww_map_marks){0}, pairs[pair][0]);
        carve(&other, true, (ww_map_marks){0}, pairs[pair][1]);
        const int zoom = built.detail.zoom;
        assert_above(zoom, 1);
        for (int i = 0; i < zoom * built.fine.height; i++) {
            assert_within(fine_m(&built, built.fine.width - zoom + i % zoom, i / zoom),
                          fine_m(&other, i % zoom, i / zoom), 5);
        }
    }
}

static void only_the_seed_changes_the_valleys(void **state) {
    (void)state;
    const int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    carve(&built, false, (ww_map_marks){0}, "");
    omp_set_num_threads(3);
    carve(&other, false, (ww_map_marks){0}, "");
    omp_set_num_threads(threads);
    const size_t bytes = ww_terrain_pixels(&built.fine) * sizeof(float);
    assert_memory_equal(built.fine.elevation_m, other.fine.elevation_m, bytes);
    carve(&other, false, (ww_map_marks){0}, "seed=2");
    assert_memory_not_equal(built.fine.elevation_m, other.fine.elevation_m, bytes);
}

static double hill(double lat_deg, double lon_deg) {
    return 3000 - 400 * hypot(lat_deg - 40, lon_deg);
}

static void a_world_carves_when_it_computes_and_reports_its_own_heights(void **state) {
    (void)state;
    ww_world *world =
        ww_made_world(hill, (ww_bounds){30, 50, -10, 10}, 80, 80, "hexes=20 crop=38,44,-4,2");
    const ww_terrains *terrains = &world->model.terrains;
    assert_above(terrains->fine.width, terrains->view.width);
    assert_within(ww_at(world, 42.125, 0.125).elevation_m, hill(42.125, 0.125), 0.01);
    ww_change(world, "detail=1");
    assert_above(fabs(ww_at(world, 42.125, 0.125).elevation_m - hill(42.125, 0.125)), 0.1);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measurements_are_left_alone_until_they_are_cropped_or_detail_is_asked),
        cmocka_unit_test(the_coast_the_lakes_and_the_mean_heights_are_kept),
        cmocka_unit_test(crops_agree_where_they_overlap_even_across_the_date_line),
        cmocka_unit_test(only_the_seed_changes_the_valleys),
        cmocka_unit_test(a_world_carves_when_it_computes_and_reports_its_own_heights),
    };
    const int failures = cmocka_run_group_tests(tests, draw, NULL);
    ww_arena_free(&built.arena);
    ww_arena_free(&other.arena);
    return failures;
}
