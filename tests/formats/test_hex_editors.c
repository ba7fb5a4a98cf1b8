// Tiled, Worldographer and Foundry VTT get the spreadsheet's hexes, by each one's own geometry.
#include <cairo.h>
#include <glib.h>
#include <jansson.h>
#include <zlib.h>

#include "render/draw/hex_symbols.h"
#include "support/files.h"
#include "support/worlds.h"

static const char title[] = "<b>\"Þorn\" & \\co 🌋";
static ww_world *world;
static ww_table_grid grid;
static ww_table_hex hexes[40][40]; // by row and column

static int read_island(void **state) {
    const int failed = ww_enter_scratch_folder(state);
    ww_save_island("island.png");
    world = ww_world_create();
    assert_int_equal(ww_world_set(world, "title", title, NULL), WW_OK);
    assert_int_equal(ww_read_map(world, "island.png", NULL), WW_OK);
    ww_change(world, "lat=30,50 lon=170,-160 hexes=30 hex-size=120mi units=imperial");
    return failed;
}

static int destroy_island(void **state) {
    ww_world_destroy(world);
    return ww_leave_scratch_folder(state);
}

static void set_top(bool flat) {
    ww_change(world, flat ? "hex-top=flat" : "hex-top=pointed");
    assert_int_equal(ww_plan_scene_hexes(ww_world_scene(world), &grid, NULL), WW_OK);
    assert_in_range(MAX(grid.columns, grid.rows), 10, G_N_ELEMENTS(hexes));
    for (int row = 0; row < grid.rows; row++) {
        ww_summarise_table_row(ww_world_model(world), &grid, row, hexes[row]);
    }
}

#define EACH_HEX(hex)                                                                              \
    for (int index = 0; index < grid.columns * grid.rows; index++)                                 \
        for (const ww_table_hex *hex = &hexes[index / grid.columns][index % grid.columns]; hex;    \
             (hex) = NULL)

static char *exported_text(const char *name) {
    char *text = NULL;
    assert_int_equal(ww_write_export(world, name, NULL), WW_OK);
    assert_true(g_file_get_contents(name, &text, NULL, NULL));
    return text;
}

// What lies between the first `opening` and the next `closing`.
static char *between(const char *text, const char *opening, const char *closing) {
    assert_mentions(text, opening);
    const char *start = strstr(text, opening) + strlen(opening);
    assert_mentions(start, closing);
    return g_strndup(start, (size_t)(strstr(start, closing) - start));
}

static void the_spreadsheet_and_tiled_have_each_hexs_cover(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        set_top(flat);
        g_autofree char *csv = exported_text("a.csv");
        g_auto(GStrv) lines = g_strsplit(csv, "\r\n", -1);
        assert_true(g_str_has_suffix(lines[0], ",wind_dec_mph,cover"));
        g_autofree char *xml = exported_text("a.tmx");
        assert_mentions(xml, flat ? "tilewidth=\"60\" tileheight=\"52\""
                                  : "tilewidth=\"52\" tileheight=\"60\"");
        assert_mentions(xml, flat ? "staggeraxis=\"x\" staggerindex=\"odd\"" : "staggeraxis=\"y\"");
        assert_mentions(xml, flat ? "name=\"0201\" x=\"75\" y=\"52\""
                                  : "name=\"0102\" x=\"52\" y=\"75\"");
        g_autofree char *layer = between(strstr(xml, "name=\"Cover\""), "\"csv\">", "</data>");
        g_auto(GStrv) ids = g_strsplit(layer, ",", -1);
        assert_int_equal(g_strv_length(ids), grid.columns * grid.rows);
        EACH_HEX(hex) {
            const char *cover = ww_local_cover_name(hex->cover);
            assert_string_equal(strrchr(lines[1 + index], ',') + 1, cover);
            const ww_words opening =
                ww_words_of("<tile id=\"%ld\"", strtol(ids[index], NULL, 10) - 1);
            g_autofree char *tile = between(xml, opening.text, "</tile>");
            assert_mentions(tile,
                            ww_words_of("\"cover\" type=\"string\" value=\"%s\"", cover).text);
            assert_mentions(tile, ww_biome_name(hex->climate.biome));
            assert_mentions(tile, ww_table_landform_name(hex->landform));
        }
    }
}

static char *unpacked_text(const char *name) {
    static char bytes[1 << 20];
    gzFile file = gzopen(name, "rb");
    const int count = gzread(file, bytes, sizeof bytes);
    assert_false(gzdirect(file));
    assert_int_equal(gzclose(file), Z_OK);
    assert_memory_equal(bytes, "\xfe\xff\0<", 4);
    return g_convert(bytes + 2, count - 2, "UTF-8", "UTF-16BE", NULL, NULL, NULL);
}

static void worldographer_gets_the_hexes_column_by_column(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        set_top(flat);
        assert_int_equal(ww_write_export(world, "a.wxx", NULL), WW_OK);
        g_autofree char *xml = unpacked_text("a.wxx");
        g_autoptr(GMarkupParseContext) parser =
            g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
        assert_true(g_markup_parse_context_parse(parser, xml, -1, NULL) &&
                    g_markup_parse_context_end_parse(parser, NULL));
        assert_mentions(xml, "&lt;b&gt;&quot;Þorn&quot; &amp; \\co 🌋");
        assert_mentions(xml, flat ? "hexOrientation=\"COLUMNS\"" : "hexOrientation=\"ROWS\"");
        assert_mentions(xml, "<p type=\"m\"");
        g_autofree char *list = between(xml, "<terrainmap>", "<");
        g_auto(GStrv) names = g_strsplit(list, "\t", -1);
        g_auto(GStrv) columns = g_strsplit(xml, "<tilerow>\n", -1);
        assert_int_equal(g_strv_length(columns), 1 + grid.columns);
        EACH_HEX(hex) {
            g_auto(GStrv) lines = g_strsplit(columns[1 + hex->cell.column], "\n", -1);
            assert_string_equal(lines[grid.rows], "</tilerow>");
            char *rest = NULL;
            const char *name = names[2 * strtol(lines[hex->cell.row], &rest, 10)];
            assert_within(strtod(rest, NULL), hex->height_m / 0.3048, 0.51);
            assert_int_equal(g_str_equal(name, "Water Sea"), hex->land_share < 0.5);
            const bool wooded =
                hex->cover == WW_LOCAL_DEEP_FOREST || hex->cover == WW_LOCAL_OPEN_FOREST;
            assert_int_equal(strstr(name, "Forest") != NULL,
                             wooded || hex->cover == WW_LOCAL_OASIS);
        }
    }
}

// Types 3 and 5 begin with a whole hex, and shift every second line by half of one.
static ww_point foundry_centre(ww_table_cell cell, bool flat, double size_px) {
    const int line = flat ? cell.column : cell.row;
    const double along = size_px * ((flat ? cell.row : cell.column) + (line % 2 ? 1 : 0.5));
    const double across = size_px * (1 + 1.5 * line) / sqrt(3);
    return flat ? (ww_point){across, along} : (ww_point){along, across};
}

static uint32_t pixel_of(cairo_surface_t *picture, ww_point at) {
    const unsigned char *row = cairo_image_surface_get_data(picture) +
                               (ptrdiff_t)at.y * cairo_image_surface_get_stride(picture);
    return ((const uint32_t *)row)[(int)at.x];
}

static void foundrys_grid_lies_on_the_pictures_hexes(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        set_top(flat);
        assert_int_equal(ww_make(world, "export", "a b.json", NULL, "width", "900"), WW_OK);
        json_auto_t *scene = json_load_file("a b.json", 0, NULL);
        const char *texts[4];
        int width = 0;
        int height = 0;
        int type = 0;
        int size = 0;
        double distance = 0;
        assert_int_equal(json_unpack(scene, "{ss s{ss} s[{s{ss}}] si si s{si si sF ss}}", "name",
                                     &texts[0], "background", "src", &texts[1], "levels",
                                     "background", "src", &texts[2], "width", &width, "height",
                                     &height, "grid", "type", &type, "size", &size, "distance",
                                     &distance, "units", &texts[3]),
                         0);
        assert_string_equal(texts[0], title);
        assert_string_equal(texts[1], "a%20b-scene.png");
        assert_string_equal(texts[2], texts[1]);
        assert_string_equal(texts[3], "mi");
        assert_true(distance == 120 && type == (flat ? 5 : 3));
        cairo_surface_t *picture = cairo_image_surface_create_from_png("a b-scene.png");
        assert_int_equal(cairo_image_surface_get_width(picture), width);
        assert_int_equal(cairo_image_surface_get_height(picture), height);
        int sea_hexes = 0;
        EACH_HEX(hex) {
            const ww_point at = foundry_centre(hex->cell, flat, size);
            const ww_point out = flat ? (ww_point){0, 1} : (ww_point){1, 0};
            assert_true(at.x + size / 2.0 <= width && at.y + size / 2.0 <= height);
            if (hex->land_share > 0) {
                continue;
            }
            // The line on its far side is darker than the sea two pixels within.
            const double side_px = size / 2.0 - 0.01;
            const uint32_t on =
                pixel_of(picture, (ww_point){at.x + side_px * out.x, at.y + side_px * out.y});
            const uint32_t off = pixel_of(
                picture, (ww_point){at.x + (side_px - 2) * out.x, at.y + (side_px - 2) * out.y});
            assert_below((on & 0xff) + 15, off & 0xff);
            sea_hexes++;
        }
        assert_above(sea_hexes, 30);
        cairo_surface_destroy(picture);
    }
}

static void hexes_too_small_for_foundry_are_refused(void **state) {
    (void)state;
    ww_error error;
    const int files = ww_count_files();
    assert_refused(ww_make(world, "export", "b.json", &error, "hex-size", "2mi"), &error,
                   WW_BAD_OPTION, "--hex-size");
    assert_refused(ww_make(world, "export", "b.json", &error, "width", "100"), &error,
                   WW_BAD_OPTION, "--width");
    assert_int_equal(ww_count_files(), files);
}

static void a_lone_hex_has_few_rivers(void **state) {
    (void)state;
    ww_change(world, "hex-size=3000km");
    g_autofree char *xml = exported_text("a.tmx");
    g_auto(GStrv) parts = g_strsplit(xml, "<polyline", -1);
    assert_in_range(g_strv_length(parts) - 1, 1, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_spreadsheet_and_tiled_have_each_hexs_cover),
        cmocka_unit_test(worldographer_gets_the_hexes_column_by_column),
        cmocka_unit_test(foundrys_grid_lies_on_the_pictures_hexes),
        cmocka_unit_test(hexes_too_small_for_foundry_are_refused),
        cmocka_unit_test(a_lone_hex_has_few_rivers),
    };
    return cmocka_run_group_tests(tests, read_island, destroy_island);
}
