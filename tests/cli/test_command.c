#include <cairo.h>
#include <glib.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/option_table.h"
#include "support/command.h"
#include "support/files.h"

static void help_lists_every_option(void **state) {
    (void)state;
    succeed("--help");
    assert_mentions(out, "compare");
    for (int i = 0; ww_option_at(i); i++) {
        g_autofree char *entry = g_strdup_printf("\n  --%s ", ww_option_at(i)->name);
        assert_mentions(out, entry);
    }
    succeed("export --help");
    assert_mentions(out, "Usage: windwright export MAP");
    succeed("--version");
    assert_string_equal(out, "windwright " WW_VERSION "\n");
}

static void bad_usage_gets_one_line_and_status_2(void **state) {
    (void)state;
    ww_save_island("in.png");
    assert_fails("", 2, "no command");
    assert_fails("paint in.png -o a.png", 2, "map, compare, overlay, export");
    assert_fails("map in.png", 2, "no output");
    assert_fails("map -o a.png", 2, "no heightmap");
    assert_fails("map in.png a.png", 2, "put -o");
    assert_fails("map in.png -o a.png --tilt", 2, "--tilt needs a value");
    assert_fails("map in.png --title -o a.png", 2, "--title needs a value");
    assert_fails("map in.png -o a.png --tilt='1\n2'", 2, "0 to 90");
    assert_fails("map in.png -o a.png --sealevel 3", 2, "--sea-level?");
    assert_fails("map in.png -o a.png --quite", 2, "--quiet?");
    assert_fails("map in.png -o a.png --globe --lat 0,9", 2, "--globe and --lat");
    assert_fails("map in.png -o a.jpg", 2, "with .png");
    assert_fails("export in.png -o a.png", 2, "with .nc");
    assert_int_equal(ww_count_files(), 1);
}

static void a_bad_file_gets_one_line_and_status_1(void **state) {
    (void)state;
    ww_save_island("in.png");
    assert_fails("map lost.png -o a.png", 1, "'lost.png'");
    assert_fails("map in.png --planet lost.tif -o a.png", 1, "'lost.tif'");
    assert_fails("map in.png -o nowhere/a.png", 1, "no folder 'nowhere'");
    assert_int_equal(shell("head -c 200 in.png > cut.png"), 0);
    assert_fails("map cut.png -o a.png", 1, "'cut.png' is damaged");
    assert_int_equal(ww_count_files(), 2);
}

static void no_input_is_overwritten(void **state) {
    (void)state;
    ww_save_island("in.png");
    ww_save_island("planet.png");
    assert_int_equal(symlink("in.png", "link.png"), 0);
    assert_fails("overlay in.png -o ./in.png", 1, "destroy the input");
    assert_fails("overlay in.png -o link.png", 1, "destroy the input");
    assert_fails("map in.png --planet planet.png -o planet.png", 1, "destroy the input");
    assert_true(ww_same_bytes("in.png", "planet.png"));
}

static void assumptions_are_printed_once_unless_quiet(void **state) {
    (void)state;
    ww_save_island("in.png");
    succeed("export in.png -o a.nc --hexes=16 --lat -40,-10 --planet in.png --timings");
    assert_mentions(err, "40S to 10S");
    assert_mentions(err, "the planet's image");
    assert_mentions(err, "\ntotal");
    assert_null(strstr(strstr(err, "black is sea") + 1, "black is sea"));
    succeed("export in.png -o a.nc --hexes 16 --quiet");
    assert_string_equal(err, "");
    assert_string_equal(out, "");
}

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
                g_strdup_printf("%s in.png --hexes 24 --seed 7 --threads %d -o %s", kinds[i][0],
                                threads, kinds[i][threads]);
            succeed(arguments);
        }
        assert_true(ww_same_bytes(kinds[i][1], kinds[i][2]));
    }
    succeed("export in.png --hexes 24 --seed 8 -o b.nc");
    assert_false(ww_same_bytes("a.nc", "b.nc"));
}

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
    ww_save_raster(ww_new_raster(3, 2, 3, GDT_Byte, (float[18]){255, 255, 255, 255, 255, 255}),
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
    ww_save_raster(ww_new_raster(4, 8, 3, GDT_Byte, (float[96]){255}), "tall.png");
    assert_int_equal(shell("head -c 200 in.png > cut.png"), 0);
    assert_fails("map in.png -o a.png --paint-rain lost.png", 1, "'lost.png'");
    assert_fails("map in.png -o a.png --paint-biomes cut.png", 1, "'cut.png' is damaged");
    assert_fails("map in.png -o a.png --paint-rain tall.png", 1, "'tall.png' is 4 by 8");
    assert_fails("map in.png -o a.png --paint-warmth greys.png", 1, "'greys.png' has only greys");
    assert_fails("overlay in.png -o greys.png --paint-biomes greys.png", 1, "destroy the input");
    assert_int_equal(ww_count_files(), 4);
}

static void a_full_disk_loses_nothing(void **state) {
    (void)state;
    ww_save_island("in.png");
    assert_int_equal(
        shell("cp in.png old.nc; ulimit -f 40; \"$0\" export in.png --hexes 16 -o old.nc"), 1);
    assert_mentions(err, "'old.nc': File too large");
    assert_true(ww_same_bytes("in.png", "old.nc"));
    assert_int_equal(ww_count_files(), 2);
}

static void being_stopped_while_writing_loses_nothing(void **state) {
    (void)state;
    ww_save_island("in.png");
    assert_int_equal(shell("cp in.png old.nc"), 0);
    char *arguments[] = {WW_PROGRAM,     "export", "in.png", "--hexes=16",
                         "--width=3000", "-o",     "old.nc", NULL};
    GPid program = 0;
    int status = 0;
    assert_true(g_spawn_async(NULL, arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                              &program, NULL));
    while (ww_count_files() == 2) {
        assert_int_equal(waitpid(program, &status, WNOHANG), 0);
        g_usleep(1000);
    }
    assert_int_equal(kill(program, SIGTERM), 0);
    assert_int_equal(waitpid(program, &status, 0), program);
    assert_true(WIFSIGNALED(status));
    assert_true(ww_same_bytes("in.png", "old.nc"));
    assert_int_equal(ww_count_files(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(help_lists_every_option),
        ww_file_test(bad_usage_gets_one_line_and_status_2),
        ww_file_test(a_bad_file_gets_one_line_and_status_1),
        ww_file_test(no_input_is_overwritten),
        ww_file_test(assumptions_are_printed_once_unless_quiet),
        ww_file_test(an_overlay_covers_exactly_the_land),
        ww_file_test(the_same_seed_gives_the_same_bytes_on_any_threads),
        ww_file_test(an_untouched_overlay_paints_itself),
        ww_file_test(paintings_are_read_and_reported),
        ww_file_test(a_bad_painting_is_refused_by_name),
        ww_file_test(a_full_disk_loses_nothing),
        ww_file_test(being_stopped_while_writing_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
