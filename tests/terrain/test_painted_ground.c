// Sea levels, water masks and terraces.
#include <glib.h>

#include "support/worlds.h"

enum {
    WIDTH = 160,
    HEIGHT = 120,
    PIXELS = WIDTH * HEIGHT,
    SUMMIT = 60 * WIDTH + 80,
    BASIN = 60 * WIDTH + 50,
    LAKE = 60 * WIDTH + 110,
};

static const char region[] = "lat=39,51 lon=0,16 hexes=80 wind=270,8 noise=0";
static ww_world *world;
static ww_error error;
static float samples[PIXELS];

static int make_world(void **state) {
    (void)state;
    world = ww_world_create();
    return 0;
}

static int destroy_world(void **state) {
    (void)state;
    ww_world_destroy(world);
    return 0;
}

static double apart_px(int pixel, int other) {
    const int rows = pixel / WIDTH - other / WIDTH;
    return hypot(pixel % WIDTH - other % WIDTH, rows);
}

static float cone(int pixel) {
    return (float)(250 - 5 * apart_px(pixel, SUMMIT));
}

static float stairs(int pixel) {
    return fmaxf(0, 50 * ceilf(cone(pixel) / 50));
}

static void set_map(float (*shape)(int pixel), bool in_metres) {
    for (int i = 0; i < PIXELS; i++) {
        samples[i] = shape(i);
    }
    const ww_heightmap map = {WIDTH, HEIGHT, samples, .in_metres = in_metres};
    assert_int_equal(ww_world_set_map(world, &map, NULL), WW_OK);
}

static ww_status build(const char *settings) {
    g_auto(GStrv) words = g_strsplit_set(settings, " =", 0);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_world_set(world, word[0], word[1], NULL), WW_OK);
    }
    return ww_world_compute_to(world, WW_STAGE_TERRAIN, &error);
}

static const ww_terrain *ground(const char *settings) {
    assert_int_equal(build(settings), WW_OK);
    return ww_world_view(world);
}

static bool noted(const char *words) {
    bool found = false;
    for (int i = 0; ww_world_note(world, i); i++) {
        found = found || strstr(ww_world_note(world, i), words);
    }
    return found;
}

static float northward(int pixel) {
    const int row = pixel / WIDTH;
    return (float)(HEIGHT / 2.0 - row);
}

static void a_land_share_counts_true_area(void **state) {
    (void)state;
    set_map(northward, false);
    // A quarter of a sphere lies north of 30 degrees, which is a third of the rows.
    const ww_terrain *view = ground("globe=yes land-share=0.25");
    assert_true(view->land[39 * WIDTH] && !view->land[40 * WIDTH]);
    assert_true(noted("--sea-level 20,"));
    assert_true(ground("land-share=1")->land[PIXELS - 1]);
    assert_false(ground("land-share=0")->land[0]);
    assert_refused(build("sea-level=3"), &error, WW_BAD_OPTION, "--land-share and --sea-level");
}

static float on_grey_sea(int pixel) {
    return 70 + fmaxf(cone(pixel), 0);
}

static void a_sea_at_some_grey_is_pointed_out(void **state) {
    (void)state;
    set_map(on_grey_sea, false);
    ground("units=imperial");
    assert_true(noted("try --sea-level 70,") && noted("13123 ft"));
}

static void steps_become_slopes_within_the_same_coast(void **state) {
    (void)state;
    set_map(stairs, false);
    const ww_terrain *view = ground(region);
    assert_true(noted("5 flat steps"));
    for (int i = 0; i < PIXELS; i++) {
        assert_int_equal(view->land[i], stairs(i) > 0);
        assert_true(view->land[i] == (view->elevation_m[i] > 0));
    }
    assert_within(view->elevation_m[SUMMIT], 4000, 1);
    for (int i = SUMMIT - 48; i < SUMMIT - 2; i++) {
        assert_within(view->elevation_m[i + 1] - view->elevation_m[i], 80, 60);
    }
    set_map(stairs, true);
    assert_within(ground("")->elevation_m[SUMMIT - 45], 50, 0);
    set_map(cone, false);
    assert_within(ground("")->elevation_m[SUMMIT - 45], 400, 1e-3);
}

// How much the rain goes up and down on the way up the windward side, beyond one rise and one fall.
static double rain_ripple(const char *settings) {
    ww_change(world, settings);
    double first_mm = 0;
    double last_mm = 0;
    double most_mm = 0;
    double travelled_mm = 0;
    for (int column = 32; column < 78; column++) {
        const double rain_mm = ww_yearly_mm(world, 44.95, (column + 0.5) / 10);
        first_mm = column == 32 ? rain_mm : first_mm;
        travelled_mm += column == 32 ? 0 : fabs(rain_mm - last_mm);
        most_mm = fmax(most_mm, rain_mm);
        last_mm = rain_mm;
    }
    return (travelled_mm - (2 * most_mm - first_mm - last_mm)) / most_mm;
}

static void steps_leave_no_rings_of_rain(void **state) {
    (void)state;
    set_map(stairs, false);
    ground(region);
    const double smoothed = rain_ripple("terraces=auto");
    const double kept = rain_ripple("terraces=keep");
    assert_below(smoothed, 0.1);
    assert_above(kept, 1);
}

static float with_basin(int pixel) {
    return apart_px(pixel, BASIN) < 6 ? -80 : cone(pixel);
}

static void set_mask(uint32_t water, uint32_t land, bool marks_sea) {
    static unsigned char rgba[4 * PIXELS];
    for (int i = 0; i < 4 * PIXELS; i++) {
        const bool wet = (marks_sea && cone(i / 4) <= 0) || apart_px(i / 4, LAKE) < 5;
        rgba[i] = (unsigned char)((wet ? water : land) >> (24 - 8 * (i % 4)));
    }
    const ww_painting mask = {WIDTH, HEIGHT, rgba, "mask.png"};
    assert_int_equal(ww_world_set_mask(world, WW_MASK_WATER, &mask, NULL), WW_OK);
}

static void a_mask_in_any_colours_gives_lakes_and_dry_basins(void **state) {
    (void)state;
    const uint32_t pairs[][2] = {{0xffffffff, 0x000000ff},
                                 {0x000000ff, 0xffffffff},
                                 {0x2050c0ff, 0x30a040ff},
                                 {0x000000ff, 0},
                                 {0, 0x808080ff}};
    set_map(with_basin, true);
    for (size_t pair = 0; pair < 2 * G_N_ELEMENTS(pairs); pair++) {
        const bool marks_sea = pair % 2;
        set_mask(pairs[pair / 2][0], pairs[pair / 2][1], marks_sea);
        const ww_terrain *view = ground(region);
        assert_true(noted("with 1 lake"));
        assert_true(!view->land[0] && view->land[LAKE] && view->lake[LAKE] && !view->lake[BASIN]);
        assert_int_equal(view->land[BASIN], marks_sea);
        assert_within(view->elevation_m[LAKE - 3], view->elevation_m[LAKE + 3], 0);
    }
    ww_change(world, "crop=42,48,3,13");
    assert_string_equal(ww_at(world, 44.95, 11.05).biome, "lake");
    const ww_place basin = ww_at(world, 44.95, 5.05);
    assert_true(basin.land && strcmp(basin.biome, "lake") != 0 && basin.rain_mm[0] > 0);
    assert_within(basin.elevation_m, -80, 0);
    assert_int_equal(ww_world_set_mask(world, WW_MASK_WATER, NULL, NULL), WW_OK);
    assert_null(ground("")->lake);
}

static void a_mask_finds_an_unknown_sea_level_and_must_fit(void **state) {
    (void)state;
    set_map(on_grey_sea, false);
    set_mask(0x000000ff, 0xffffffff, true);
    assert_within(ground(region)->elevation_m[SUMMIT - 49], 80, 1);
    assert_true(noted("the sea is at grey 70,") && !noted("warning"));
    const ww_painting strip = {4, 1, (unsigned char[16]){0}, "strip.png"};
    assert_int_equal(ww_world_set_mask(world, WW_MASK_WATER, &strip, NULL), WW_OK);
    assert_refused(build(""), &error, WW_BAD_FILE, "'strip.png' is 4 by 1");
}

#define world_test(test) cmocka_unit_test_setup_teardown(test, make_world, destroy_world)

static void raised_ground_has_the_land_share_that_was_asked_for(void **state) {
    (void)state;
    set_map(cone, false);
    assert_int_equal(build("lat=-5,5 land-share=0.2 relief=raise"), WW_OK);
    double land = 0;
    for (int i = 0; i < PIXELS; i++) {
        land += ww_world_view(world)->land[i];
    }
    assert_within(land / PIXELS, 0.2, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_land_share_counts_true_area),
        world_test(raised_ground_has_the_land_share_that_was_asked_for),
        world_test(a_sea_at_some_grey_is_pointed_out),
        world_test(steps_become_slopes_within_the_same_coast),
        world_test(steps_leave_no_rings_of_rain),
        world_test(a_mask_in_any_colours_gives_lakes_and_dry_basins),
        world_test(a_mask_finds_an_unknown_sea_level_and_must_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
