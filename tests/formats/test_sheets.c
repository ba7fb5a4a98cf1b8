#include <glib.h>

#include "render/scenes.h"
#include "support/checks.h"
#include "support/files.h"

static ww_world *titled_island(void) {
    ww_world *world = small_world(ridged_island, 60, 40);
    set_option(world, "width", "300");
    set_option(world, "dpi", "150");
    set_option(world, "layer", "pressure");
    set_option(world, "title", "<Sand> & Salt)");
    return world;
}

static GBytes *written_twice(ww_world *world, const char *name, const char *other_name) {
    assert_int_equal(ww_write_map(world, name, NULL), WW_OK);
    assert_int_equal(ww_write_map(world, other_name, NULL), WW_OK);
    assert_true(ww_same_bytes(name, other_name));
    char *content = NULL;
    gsize bytes = 0;
    assert_true(g_file_get_contents(name, &content, &bytes, NULL));
    return g_bytes_new_take(content, bytes);
}

static bool holds(GBytes *file, const char *part, size_t part_bytes) {
    gsize bytes = 0;
    const char *content = g_bytes_get_data(file, &bytes);
    for (size_t at = 0; at + part_bytes <= bytes; at++) {
        if (memcmp(content + at, part, part_bytes) == 0) {
            return true;
        }
    }
    return false;
}

#define assert_holds(file, part) assert_true(holds(file, part, sizeof(part) - 1))

static void each_format_has_the_printed_size_and_steady_bytes(void **state) {
    (void)state;
    ww_world *world = titled_island();
    g_autoptr(GBytes) png = written_twice(world, "a.png", "b.png");
    assert_holds(png, "pHYs\0\0\x17\x12\0\0\x17\x12\1"); // 5906 pixels a metre

    g_autoptr(GBytes) svg = written_twice(world, "a.svg", "b.SVG");
    const char *text = g_bytes_get_data(svg, NULL);
    assert_holds(svg, "width=\"2in\"");
    assert_holds(svg, "<title>&lt;Sand&gt; &amp; Salt)</title>");
    assert_holds(svg, "stroke-width:1.25;"); // an isobar
    assert_null(strstr(strstr(text, "<image") + 1, "<image"));
    g_autoptr(GMarkupParseContext) xml =
        g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    assert_true(g_markup_parse_context_parse(xml, text, -1, NULL) &&
                g_markup_parse_context_end_parse(xml, NULL));

    g_autoptr(GBytes) pdf = written_twice(world, "a.pdf", "b.pdf");
    assert_holds(pdf, "/MediaBox [ 0 0 144 ");
    assert_holds(pdf, "/Title <FEFF003C0053");
    assert_holds(pdf, "20000101000000");
    ww_world_destroy(world);
}

static void names_in_any_script_can_be_searched(void **state) {
    (void)state;
    static const char *const names[] = {"Tom & <Jerry>", "THE SPINE", "Москва",
                                        "北京",          "نهر الذهب", "גליל"};
    assert_true(
        g_file_set_contents("names.csv",
                            "name,lat,lon,kind,angle\nTom & <Jerry>,47,8,sea\n"
                            "The Spine,38,18,range\nМосква,40,28,city\n北京,33,27,town,40\n"
                            "نهر الذهب,36,10,river\nגליל,28,33,sea\nA\xef\xb7\x90,28,5,sea\n",
                            -1, NULL));
    ww_world *world = titled_island();
    set_option(world, "layer", NULL);
    set_option(world, "labels", "names.csv");
    g_autoptr(GBytes) svg = written_twice(world, "a.svg", "b.svg");
    g_bytes_unref(written_twice(world, "a.pdf", "b.pdf"));
    g_autofree char *found = NULL;
    assert_true(
        g_spawn_command_line_sync("pdftotext -enc UTF-8 a.pdf -", &found, NULL, NULL, NULL));
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        g_autofree char *element = g_markup_printf_escaped(">%s</text>", names[index]);
        assert_true(holds(svg, element, strlen(element)));
        assert_mentions(found, names[index]);
    }
    assert_mentions(found, "<Sand> & Salt)");
    ww_world_destroy(world);
}

static void assert_noted(const ww_world *world, const char *words) {
    int count = 0;
    for (int index = 0; ww_world_note(world, index); index++) {
        count += strstr(ww_world_note(world, index), words) != NULL;
    }
    assert_int_equal(count, 1);
}

static void what_cannot_be_honoured_is_refused_or_noted(void **state) {
    (void)state;
    ww_world *world = titled_island();
    ww_error error;
    set_option(world, "layer", "koppen");
    set_option(world, "seasons", "yes");
    assert_refused(ww_write_map(world, "c.png", &error), &error, WW_BAD_OPTION, "--seasons needs");
    assert_int_equal(ww_write_overlay(world, "c.png", NULL), WW_OK);
    assert_int_equal(ww_write_overlay(world, "c.png", NULL), WW_OK);
    assert_noted(world, "--seasons has no effect on an overlay");
    set_option(world, "seasons", NULL);

    set_option(world, "layer", NULL);
    set_option(world, "style", "satellite");
    assert_refused(ww_write_overlay(world, "d.png", &error), &error, WW_BAD_OPTION,
                   "--style satellite");
    set_option(world, "style", NULL);

    const float samples[4] = {0, 255, 255, 0};
    ww_save_raster(ww_new_raster(1, 4, 1, WW_RAW_UINT8, samples), "art.png");
    set_option(world, "background", "art.png");
    assert_refused(ww_write_map(world, "d.png", &error), &error, WW_BAD_FILE,
                   "'art.png' is 1 by 4");
    set_option(world, "background", NULL);

    set_option(world, "title", "\U000f0000");
    assert_int_equal(ww_write_map(world, "d.png", NULL), WW_OK);
    assert_noted(world, "no font has");
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(each_format_has_the_printed_size_and_steady_bytes),
        ww_file_test(names_in_any_script_can_be_searched),
        ww_file_test(what_cannot_be_honoured_is_refused_or_noted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
