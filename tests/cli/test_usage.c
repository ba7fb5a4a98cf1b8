#include "base/text.h"
#include "support/command.h"
#include "support/files.h"
#include "world/job.h"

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
    assert_mentions(out, "\n  --hex-size SIZE");
    assert_mentions(out, "\n  --style "); // of a Foundry scene
    assert_null(strstr(out, "--projection"));
    succeed("weather --help");
    assert_mentions(out, "\n  --world-file "); // of a texture
    succeed("--version");
    assert_string_equal(out, ww_words_of("windwright %s\n", ww_version()).text);
}

static void some_help_lists_the_options_of_each_result(void **state) {
    (void)state;
    unsigned listed = 0;
    for (int i = 0; ww_product_entry_at(i); i++) {
        listed |= ww_product_entry_at(i)->results;
    }
    assert_int_equal(listed, (1U << WW_RESULTS) - 1);
}

static void bad_usage_gets_one_line_and_status_2(void **state) {
    (void)state;
    ww_save_island("in.png");
    assert_fails("", 2, "no command");
    assert_fails("generate -o a.png --height 1.000", 2, "give a whole number");
    assert_fails("paint in.png -o a.png", 2,
                 "map, compare, overlay, export, generate, info, init, explain");
    assert_fails("map in.png", 2, "no output");
    assert_fails("map -o a.png", 2, "no heightmap");
    assert_fails("map in.png a.png", 2, "put -o");
    assert_fails("map in.png -o a.png --tilt", 2, "--tilt needs a value");
    assert_fails("map in.png --title -o a.png", 2, "--title needs a value");
    assert_fails("map in.png -o a.png --tilt='1\n2'", 2, "0 to 90");
    assert_fails("map in.png -o a.png --sealevel 3", 2, "--sea-level?");
    assert_fails("map in.png -o a.png --quite", 2, "--quiet?");
    assert_fails("map in.png -o a.png --globe --lat 0,9", 2, "--globe and --lat");
    assert_fails("map in.png -o a.png --force", 2,
                 "--force belongs to overlay, export, generate, init or weather");
    assert_fails("info in.png -o a.txt", 2, "with .png");
    assert_fails("view in.png -o a.png", 2, "writes no file");
    assert_fails("map in.png -o a.jpg", 2, "with .png");
    assert_fails("export in.png -o a.jpg", 2, "with .nc");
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

static void the_viewer_needs_a_display_but_no_map(void **state) {
    (void)state;
    assert_int_equal(shell("unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER; \"$0\" view"), 1);
    assert_mentions(err, "windwright: there is no display");
    succeed("view --help");
    assert_mentions(out, "windwright view [MAP]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(help_lists_every_option),
        cmocka_unit_test(some_help_lists_the_options_of_each_result),
        ww_file_test(bad_usage_gets_one_line_and_status_2),
        ww_file_test(a_bad_file_gets_one_line_and_status_1),
        ww_file_test(assumptions_are_printed_once_unless_quiet),
        ww_file_test(the_viewer_needs_a_display_but_no_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
