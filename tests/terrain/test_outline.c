#include <glib.h>
#include <omp.h>

#include "support/worlds.h"
#include "terrain/steps.h"

enum {
    WIDE = 240,
    TALL = 180,
    PIXELS = WIDE * TALL
};

static float samples[4 * PIXELS];
static unsigned char rgba[PIXELS][4];
static const ww_painting sketch = {WIDE, TALL, &rgba[0][0], NULL};
static ww_terrains built;
static ww_error error;
static ww_progress progress;

// Positive inside a lobed island, in about the map's widths.
static double inland(double across, double down) {
    const double x = across - 0.5;
    const double y = (down - 0.5) * TALL / WIDE;
    return 0.27 + 0.04 * sin(3 * atan2(y, x)) - hypot(x, y);
}

static double inland_px(int pixel) {
    const int row = pixel / WIDE;
    return WIDE * inland((pixel % WIDE + 0.5) / WIDE, (row + 0.5) / TALL);
}

static ww_heightmap island(int scale) {
    const int width = scale * WIDE;
    const int height = scale * TALL;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            samples[y * width + x] = inland((x + 0.5) / width, (y + 0.5) / height) > 0 ? 255 : 0;
        }
    }
    return (ww_heightmap){.width = width, .height = height, .samples = samples};
}

static ww_options options_of(const char *settings) {
    ww_options options = ww_default_options();
    g_auto(GStrv) words = g_strsplit_set(settings, " =", 0);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_options_set(&options, word[0], word[1], NULL), WW_OK);
    }
    return options;
}

static ww_status try_build(ww_heightmap map, const ww_painting *mountains, const char *settings) {
    const ww_options options = options_of(settings);
    ww_terrain_inputs inputs = {.map = &map, .params = &options.terrain, .progress = &progress};
    inputs.masks[WW_MASK_MOUNTAINS] = mountains;
    return ww_terrains_build(&built, &inputs, &error);
}

static const float *build(ww_heightmap map, const ww_painting *mountains, const char *settings) {
    assert_int_equal(try_build(map, mountains, settings), WW_OK);
    return built.map.elevation_m;
}

static float *copy_of_heights(void) {
    return g_memdup2(built.map.elevation_m, PIXELS * sizeof(float));
}

static bool noted(const char *words) {
    bool found = false;
    for (int i = 0; i < built.notes.count; i++) {
        found = found || strstr(built.notes.all[i].line, words);
        assert_null(strstr(built.notes.all[i].text, "--")); // only the command shows flags
    }
    return found;
}

static void assert_drains(const ww_terrain *terrain) {
    const int width = terrain->width;
    const int edge = ww_bounds_wrap(terrain->bounds) ? 0 : 1;
    for (int y = 1; y < terrain->height - 1; y++) {
        for (int x = edge; x < width - edge; x++) {
            float lowest = INFINITY;
            for (int i = 0; i < 9; i++) {
                const int other = (y + i / 3 - 1) * width + ww_wrap_int(x + i % 3 - 1, width);
                lowest = ww_min(lowest, terrain->elevation_m[other]);
            }
            assert_true(!terrain->land[y * width + x] ||
                        lowest < terrain->elevation_m[y * width + x]);
        }
    }
}

static double mean_m(int left, int top, int width, int height) {
    double sum = 0;
    for (int i = 0; i < width * height; i++) {
        sum += built.map.elevation_m[(top + i / width) * WIDE + left + i % width];
    }
    return sum / (width * height);
}

static void the_coast_is_kept_and_all_the_land_drains(void **state) {
    (void)state;
    const float *heights_m = build(island(1), NULL, "peak=3048 units=imperial");
    float highest_m = 0;
    int land = 0;
    int low = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_int_equal(built.map.land[i], samples[i] > 0);
        assert_int_equal(heights_m[i] > 0, samples[i] > 0);
        highest_m = ww_max(highest_m, heights_m[i]);
        land += built.map.land[i];
        low += built.map.land[i] && heights_m[i] < 500;
    }
    assert_within(highest_m, 3048, 1);
    assert_above(low, 0.4 * land);
    assert_drains(&built.map);
    assert_true(noted("10000 ft"));
}

static void only_the_seed_changes_the_land(void **state) {
    (void)state;
    const int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    build(island(1), NULL, "");
    g_autofree float *first = copy_of_heights();
    omp_set_num_threads(3);
    assert_memory_equal(build(island(1), NULL, ""), first, PIXELS * sizeof *first);
    omp_set_num_threads(threads);
    double apart_m[2] = {0};
    for (int i = 0; i < 2; i++) {
        build(island(2 - i), NULL, i ? "seed=2" : "");
        for (int pixel = 0; pixel < PIXELS; pixel++) {
            const ww_ground ground =
                ww_terrain_cell(&built.map, WIDE, TALL, pixel % WIDE, pixel / WIDE);
            apart_m[i] += fabsf(ground.elevation_m - first[pixel]);
        }
    }
    assert_below(apart_m[0], 0.3 * apart_m[1]);
}

static void a_globe_has_no_seam(void **state) {
    (void)state;
    for (int i = 0; i < PIXELS; i++) {
        samples[i] = abs(i / WIDE - TALL / 2) < 50 ? 1 : 0;
    }
    const float *heights_m =
        build((ww_heightmap){.width = WIDE, .height = TALL, .samples = samples}, NULL,
              "globe=yes ruggedness=1");
    double steps_m[3] = {0}; // before, at and after the seam
    for (int i = 0; i < 3 * TALL; i++) {
        const float *row = heights_m + i / 3 * WIDE;
        steps_m[i % 3] += fabsf(row[(WIDE - 2 + i % 3) % WIDE] - row[(WIDE - 1 + i % 3) % WIDE]);
    }
    assert_below(steps_m[1], 0.75 * (steps_m[0] + steps_m[2]));
    assert_above(steps_m[1], 0.25 * (steps_m[0] + steps_m[2]));
    assert_drains(&built.map);
}

static void any_shape_of_map_can_be_raised(void **state) {
    (void)state;
    const int sizes[][2] = {{1, 1}, {3000, 3}, {2, 700}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const ww_heightmap map = {.width = sizes[i][0], .height = sizes[i][1], .samples = samples};
        for (int pixel = 0; pixel < map.width * map.height; pixel++) {
            samples[pixel] = pixel % 500 < 300 ? 1 : NAN;
        }
        assert_above(build(map, NULL, "relief=raise")[0], 0);
        assert_drains(&built.map);
    }
}

static bool is_outline(ww_heightmap map, const char *settings) {
    const ww_options options = options_of(settings);
    return ww_is_outline(&(ww_terrain_inputs){.map = &map, .params = &options.terrain});
}

static void an_outline_may_have_soft_edges_but_no_hills(void **state) {
    (void)state;
    ww_heightmap map = island(1);
    assert_false(is_outline(map, "relief=keep"));
    map.in_metres = true;
    assert_false(is_outline(map, ""));
    assert_true(is_outline(map, "relief=raise"));
    map.in_metres = false;
    for (int i = 0; i < PIXELS; i++) {
        samples[i] = ww_clamp(100 + 100 * (float)inland_px(i), 0, 200);
    }
    build(map, NULL, "");
    for (int i = 0; i < PIXELS; i++) {
        assert_int_equal(built.map.land[i], samples[i] > 100);
        samples[i] = inland_px(i) > 50 ? 150 : samples[i];
    }
    assert_false(is_outline(map, ""));
}

// A heavy upright stroke at x = 95 and a light one at x = 150. Colours are 0xRRGGBBAA.
static void draw_sketch(uint32_t sea, uint32_t coast, uint32_t land, uint32_t pen) {
    for (int i = 0; i < PIXELS; i++) {
        const bool stroke = abs(i / WIDE - 85) < 25 && (abs(i % WIDE - 95) < 4 || i % WIDE == 150);
        const uint32_t ground = fabs(inland_px(i)) < 1 ? coast : inland_px(i) > 0 ? land : sea;
        for (int channel = 0; channel < 4; channel++) {
            rgba[i][channel] = (unsigned char)((stroke ? pen : ground) >> (24 - 8 * channel));
        }
    }
}

static void ranges_follow_a_sketch_on_any_ground(void **state) {
    (void)state;
    const uint32_t white = 0xFFFFFFFF;
    const uint32_t black = 0xFF;
    const uint32_t colours[][4] = {{0, 0, 0, 0x804000FF},
                                   {black, black, black, white},
                                   {black, black, white, black},
                                   {white, black, white, 0xFF0000FF}};
    for (size_t i = 0; i < G_N_ELEMENTS(colours); i++) {
        draw_sketch(colours[i][0], colours[i][1], colours[i][2], colours[i][3]);
        build(island(1), &sketch, "");
        assert_above(mean_m(93, 65, 5, 40), 1.3 * mean_m(148, 65, 5, 40));
        assert_above(mean_m(148, 65, 5, 40), 1.5 * mean_m(122, 65, 5, 40));
        assert_below(mean_m(110, 130, 20, 8), 400);
    }
}

static void a_sketch_adds_to_real_heights_only_near_its_strokes(void **state) {
    (void)state;
    ww_heightmap map = island(1);
    map.in_metres = true;
    draw_sketch(0, 0, 0, 0xFF);
    build(map, &sketch, "");
    assert_above(mean_m(93, 65, 5, 40), 1500);
    assert_within(mean_m(115, 135, 10, 3), 255, 0);
    draw_sketch(0, 0, 0, 0);
    build(map, &sketch, "");
    assert_within(mean_m(93, 65, 5, 40), 255, 0);
    assert_true(noted("no strokes"));
}

static void clear_sketch(void) {
    memset(rgba, 0, sizeof rgba);
}

static void ink_box(int left, int top, int width, int height) {
    for (int i = 0; i < width * height; i++) {
        rgba[(top + i / width) * WIDE + left + i % width][3] = 255;
    }
}

static float summit_m(int left, int top, int width, int height) {
    float most_m = 0;
    for (int i = 0; i < width * height; i++) {
        most_m = ww_max(most_m, built.map.elevation_m[(top + i / width) * WIDE + left + i % width]);
    }
    return most_m;
}

static void a_range_takes_more_of_a_small_map_than_of_a_large_one(void **state) {
    (void)state;
    clear_sketch();
    ink_box(118, 50, 4, 80);
    int high[2] = {0};
    for (int i = 0; i < 2; i++) {
        const float *heights_m =
            build(island(1), &sketch, i ? "peak=3000 width-km=3000" : "peak=3000 width-km=300");
        for (int pixel = 0; pixel < PIXELS; pixel++) {
            high[i] += heights_m[pixel] > 800;
        }
    }
    assert_above(high[0], 2 * high[1]);
}

static void a_dot_is_a_peak_and_a_patch_is_a_plateau(void **state) {
    (void)state;
    clear_sketch();
    ink_box(88, 68, 5, 5);
    ink_box(125, 75, 36, 30);
    build(island(1), &sketch, "peak=3000 width-km=1000");
    assert_within(summit_m(85, 65, 11, 11), 3000, 1);
    assert_below(mean_m(88, 85, 5, 5), 500);
    assert_above(mean_m(133, 82, 20, 16), 1000);
    assert_above(mean_m(133, 82, 20, 16), 0.75 * summit_m(133, 82, 20, 16));
    assert_below(mean_m(110, 85, 5, 10), 500);
    assert_drains(&built.map);
}

static void a_stroke_takes_the_height_that_it_is_given(void **state) {
    (void)state;
    draw_sketch(0, 0, 0, 0xFF);
    for (int in_metres = 0; in_metres < 2; in_metres++) {
        ww_heightmap map = island(1);
        map.in_metres = in_metres;
        build(map, &sketch, "stroke-height=95,85,1200,150,85,5000");
        assert_within(summit_m(85, 50, 20, 70), 1200, 60);
        assert_within(summit_m(140, 50, 20, 70), 5000, 250);
    }
    build(island(1), &sketch, "stroke-height=122,85,900");
    assert_true(noted("has no mark"));
    build(island(1), NULL, "stroke-height=122,85,900");
    assert_true(noted("without a sketch"));
}

static bool refuse_relief(void *context, const char *step, double share_done) {
    (void)context, (void)share_done;
    return strcmp(step, "relief") != 0;
}

static void raising_can_be_cancelled(void **state) {
    (void)state;
    progress.watcher = refuse_relief;
    const ww_status status = try_build(island(1), NULL, "");
    progress.watcher = NULL;
    assert_int_equal(status, WW_CANCELLED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_coast_is_kept_and_all_the_land_drains),
        cmocka_unit_test(only_the_seed_changes_the_land),
        cmocka_unit_test(a_globe_has_no_seam),
        cmocka_unit_test(any_shape_of_map_can_be_raised),
        cmocka_unit_test(an_outline_may_have_soft_edges_but_no_hills),
        cmocka_unit_test(ranges_follow_a_sketch_on_any_ground),
        cmocka_unit_test(a_sketch_adds_to_real_heights_only_near_its_strokes),
        cmocka_unit_test(a_range_takes_more_of_a_small_map_than_of_a_large_one),
        cmocka_unit_test(a_dot_is_a_peak_and_a_patch_is_a_plateau),
        cmocka_unit_test(a_stroke_takes_the_height_that_it_is_given),
        cmocka_unit_test(raising_can_be_cancelled),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&built.arena);
    return failures;
}
