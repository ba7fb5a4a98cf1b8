#include <glib.h>

#include "support/worlds.h"

enum {
    WIDE = 160,
    TALL = 120,
    PIXELS = WIDE * TALL,
    WEST_X = 50,
    EAST_X = 110,
};

static float samples[PIXELS];
static unsigned char western[PIXELS][4], eastern[PIXELS][4];
static const ww_map_marks drawn = {true, .ranges = {WIDE, TALL, &western[0][0], "the peaks"}};
static const ww_map_marks bare = {.is_artwork = true};
static ww_terrains built;

static int draw(void **state) {
    (void)state;
    for (int i = 0; i < PIXELS; i++) {
        const int x = i % WIDE;
        const int y = i / WIDE;
        samples[i] = hypot((x - 80) / 70.0, (y - 60) / 50.0) < 1 ? 255 : 0;
        memset(western[i], abs(x - WEST_X) < 5 && abs(y - 60) < 30 ? 255 : 0, 3);
        memset(eastern[i], abs(x - EAST_X) < 3 && abs(y - 60) < 30 ? 255 : 0, 3);
        western[i][3] = eastern[i][3] = 255;
    }
    return 0;
}

// Returns the highest land.
static float build(ww_map_marks marks, const ww_painting *sketch, const char *option,
                   const char *value) {
    ww_options options = ww_default_options();
    options.terrain.detail = 0; // whose note would come last
    if (option) {
        assert_int_equal(ww_options_set(&options, option, value, NULL), WW_OK);
    }
    const ww_heightmap map = {.width = WIDE, .height = TALL, .samples = samples};
    const ww_progress progress = {0};
    ww_terrain_inputs inputs = {
        .map = &map, .params = &options.terrain, .progress = &progress, .marks = marks};
    inputs.masks[WW_MASK_MOUNTAINS] = sketch;
    assert_int_equal(ww_terrains_build(&built, &inputs, NULL), WW_OK);
    return ww_grid_range(&(ww_grid){WIDE, TALL, .values = built.map.elevation_m}).high;
}

static float mean_along_m(int x) {
    float sum = 0;
    for (int y = 40; y < 80; y++) {
        sum += built.map.elevation_m[y * WIDE + x];
    }
    return sum / 40;
}

static const char *last_note(void) {
    return built.notes.all[built.notes.count - 1].line;
}

static void ranges_stand_where_they_were_drawn_unless_a_sketch_says_otherwise(void **state) {
    (void)state;
    assert_within(build(drawn, NULL, "peak", "3000"), 3000, 1);
    assert_true(mean_along_m(WEST_X) > 1500 && mean_along_m(EAST_X) < 300);
    assert_mentions(last_note(), "follow the peaks, up to 3000 m");
    build(drawn, &(ww_painting){WIDE, TALL, &eastern[0][0], NULL}, NULL, NULL);
    assert_true(mean_along_m(EAST_X) > 3 * mean_along_m(WEST_X));
    assert_mentions(last_note(), "the sketch's ranges");
}

static void artwork_with_no_ranges_is_gentle_until_more_is_asked_for(void **state) {
    (void)state;
    assert_within(build(bare, NULL, NULL, NULL), 400, 1);
    assert_mentions(last_note(), "up to 400 m high; point at a drawn range with --mountains-like");
    assert_within(build(bare, NULL, "peak", "900"), 900, 1);
    build((ww_map_marks){0}, NULL, NULL, NULL);
    g_autofree void *invented = g_memdup2(built.map.elevation_m, sizeof samples);
    build(drawn, NULL, "relief", "raise");
    assert_memory_equal(invented, built.map.elevation_m, sizeof samples);
    assert_mentions(last_note(), "invented ranges");
    build(drawn, NULL, "relief", "keep");
    assert_within(mean_along_m(WEST_X), mean_along_m(EAST_X), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_stand_where_they_were_drawn_unless_a_sketch_says_otherwise),
        cmocka_unit_test(artwork_with_no_ranges_is_gentle_until_more_is_asked_for),
    };
    const int failures = cmocka_run_group_tests(tests, draw, NULL);
    ww_arena_free(&built.arena);
    return failures;
}
