#include <cairo.h>

#include "support/command.h"
#include "support/files.h"

static void an_overlay_covers_exactly_the_land(void **state) {
    (void)state;
    ww_save_island("in.png");
    succeed("overlay in.png -o overlay.png --hexes 16");
    cairo_surface_t *overlay = cairo_image_surface_create_from_png("overlay.png");
    assert_int_equal(cairo_image_surface_get_width(overlay), WW_ISLAND_WIDTH);
    assert_int_equal(cairo_image_surface_get_height(overlay), WW_ISLAND_HEIGHT);
    const uint32_t *argb = (const uint32_t *)cairo_image_surface_get_data(overlay);
    for (int i = 0; i < WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT; i++) {
        const bool land = ww_island_grey(i % WW_ISLAND_WIDTH, i / WW_ISLAND_WIDTH) > 0;
        assert_int_equal(argb[i] >> 24, land ? 255 : 0);
    }
    cairo_surface_destroy(overlay);
}

static void the_same_seed_gives_the_same_bytes_on_any_threads(void **state) {
    (void)state;
    ww_save_island("in.png");
    const char *const kinds[][3] = {{"map", "a.png", "b.png"},
                                    {"compare", "a.png", "b.png"},
                                    {"overlay", "a.png", "b.png"},
                                    {"export", "a.nc", "b.nc"}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (int threads = 1; threads <= 2; threads++) {
            g_autofree char *arguments =
                g_strdup_printf("%s in.png --hexes 24 --seed 7 --width 240 --threads %d -o %s",
                                kinds[i][0], threads, kinds[i][threads]);
            succeed(arguments);
        }
        assert_true(ww_same_bytes(kinds[i][1], kinds[i][2]));
    }
    succeed("export in.png --hexes 24 --seed 8 --width 240 -o b.nc");
    assert_false(ww_same_bytes("a.nc", "b.nc"));
}

static void an_export_says_that_it_writes_no_masks(void **state) {
    (void)state;
    ww_save_island("in.png");
    succeed("export in.png -o a.ora --hexes 20 --wind 270,8 --biome-masks --world-file");
    assert_mentions(err, "--biome-masks has no effect on an export");
    assert_mentions(err, "--world-file has no effect on an export");
    assert_int_equal(ww_count_files(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(an_overlay_covers_exactly_the_land),
        ww_file_test(the_same_seed_gives_the_same_bytes_on_any_threads),
        ww_file_test(an_export_says_that_it_writes_no_masks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
