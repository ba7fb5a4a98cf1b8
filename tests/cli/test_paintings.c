#include "support/command.h"
#include "support/files.h"

static void an_untouched_overlay_paints_itself(void **state) {
    (void)state;
    ww_save_island("in.png");
    succeed("overlay in.png --hexes 16 -o a.png");
    succeed("overlay in.png --hexes 16 -o b.png --paint-biomes a.png");
    assert_mentions(err, "'a.png' changes nothing");
    assert_true(ww_same_bytes("a.png", "b.png"));
    succeed("overlay in.png --hexes 16 -o b.png --paint-biomes a.png --warmth -15");
    assert_mentions(err, "'a.png' covers 100% of the land, and changes");
    assert_true(ww_same_bytes("a.png", "b.png"));
}

static void paintings_are_read_and_reported(void **state) {
    (void)state;
    ww_save_island("in.png");
    ww_save_raster(ww_new_raster(3, 2, 3, WW_RAW_UINT8, (float[18]){255, 255, 255, 255, 255, 255}),
                   "red.png");
    succeed("overlay in.png --hexes 16 -o a.png");
    succeed("overlay in.png --hexes 16 -o b.png --paint-warmth red.png --paint-rain red.png");
    assert_mentions(err, "100% of the land warmer");
    assert_mentions(err, "100% drier");
    assert_false(ww_same_bytes("a.png", "b.png"));
}

static void a_bad_painting_is_refused_by_name(void **state) {
    (void)state;
    ww_save_island("in.png");
    ww_save_island("greys.png");
    ww_save_raster(ww_new_raster(4, 8, 3, WW_RAW_UINT8, (float[96]){255}), "tall.png");
    assert_int_equal(shell("head -c 200 in.png > cut.png"), 0);
    assert_fails("map in.png -o a.png --paint-rain lost.png", 1, "'lost.png'");
    assert_fails("map in.png -o a.png --paint-biomes cut.png", 1, "'cut.png' is damaged");
    assert_fails("map in.png -o a.png --paint-rain tall.png", 1, "'tall.png' is 4 by 8");
    assert_fails("map in.png -o a.png --paint-warmth greys.png", 1, "'greys.png' has only greys");
    assert_fails("overlay in.png -o greys.png --paint-biomes greys.png", 1, "destroy the input");
    assert_int_equal(ww_count_files(), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(an_untouched_overlay_paints_itself),
        ww_file_test(paintings_are_read_and_reported),
        ww_file_test(a_bad_painting_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
