#include <unistd.h>
#include <zlib.h>

#include "base/noise.h"

#include "formats/reading.h"

// The canvas is not a whole number of spacings, as in real saves.
enum {
    COLUMNS = 12,
    ROWS = 8,
    SPACING = 16,
    WIDTH = 195,
    HEIGHT = 124,
};

// Templates. GRID, LEVELS, CELLS and PLACE stand for the parts that all of them share.
static const char old_save[] =
    "1.88.05|notice|2022-12-16|1|195|124|7\n"
    "mi|3|square|ft|1.8|F||||||||||||||{\"era\":\"a|b\"}|Été|1\n"
    "PLACE\n#466eab\n[]\n<svg>\n</svg>\n{GRID}\nLEVELS\nLEVELS\n[{\"name\":\"]\"}]";
static const char new_save[] =
    "1.150.0|notice|2026-01-01|1|||7\n"
    "{\"units\":{\"height\":{\"exponent\":1.8}},\"lore\":{\"name\":\"\\u00c9t\\u00e9\"},"
    "\"graph\":{\"width\":195,\"height\":124},\"geography\":{\"coordinates\":PLACE}}\n"
    "\n\n[]\n<svg/>\n{GRID}\nLEVELS\n[]";
static const char full_export[] =
    "\xef\xbb\xbf{\n \"info\": {\"mapName\": \"Été\"}, \"settings\": {\"heightExponent\": "
    "\"1.8\"},\n"
    " \"mapCoordinates\": PLACE, \"pack\": {\"cells\": [{\"h\": 5, \"note\": \"\\\"}\"}]},\n"
    " \"grid\": {\"cells\": [CELLS], GRID}\n}";
static const char cells_export[] =
    "{\"info\":{\"width\":195,\"height\":124},\"cells\":{\"cells\":[CELLS],GRID}}";

// An island with a flat top, and one lone cell of land.
static int level_of(int cell) {
    const int row = cell / COLUMNS;
    const float distance = hypotf((float)(cell % COLUMNS) - 4, (float)row - 3);
    return cell == 6 * COLUMNS + 10 ? 20 : distance < 1.5F ? 68 : distance < 3 ? 30 : 19;
}

static int x_of(int cell) {
    return cell % COLUMNS * SPACING + 3 + (int)(10 * ww_random(1, cell));
}

static int y_of(int cell) {
    return cell / COLUMNS * SPACING + 2 + (int)(10 * ww_random(2, cell));
}

static GString *filled(const char *template) {
    g_autoptr(GString) grid =
        g_string_new("\"spacing\":16,\"cellsX\":12,\"cellsY\":8,"
                     "\"boundary\":[[1,-16],[1,140],[-16,1],[211,1]],\"points\":[");
    g_autoptr(GString) levels = g_string_new(NULL);
    g_autoptr(GString) cells = g_string_new(NULL);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const char *comma = i > 0 ? "," : "";
        g_string_append_printf(grid, "%s[%d,%d]", comma, x_of(i), y_of(i));
        g_string_append_printf(levels, "%s%d", comma, level_of(i));
        g_string_append_printf(cells, "%s{\"c\":[1,2],\"h\":%d}", comma, level_of(i));
    }
    g_string_append_c(grid, ']');
    GString *text = g_string_new(template);
    g_string_replace(text, "GRID", grid->str, 0);
    g_string_replace(text, "LEVELS", levels->str, 0);
    g_string_replace(text, "CELLS", cells->str, 0);
    g_string_replace(text, "PLACE", "{\"latN\":-10,\"latS\":-30.5,\"lonW\":-16,\"lonE\":16}", 0);
    return text;
}

static void save_changed(const char *template, const char *from, const char *to) {
    g_autoptr(GString) text = filled(template);
    assert_true(g_string_replace(text, from, to, 0) > 0);
    ww_save_bytes("a.map", text->str, text->len);
}

// Returns the size of the file.
static off_t save_gzip(const char *template) {
    g_autoptr(GString) text = filled(template);
    gzFile file = gzopen("a.gz", "wb");
    assert_int_equal(gzputs(file, text->str), text->len);
    assert_int_equal(gzflush(file, Z_FINISH), Z_OK);
    const off_t size = gzoffset(file);
    assert_int_equal(gzclose(file), Z_OK);
    return size;
}

static void assert_is_the_world(const char *name, double exponent) {
    const ww_heightmap map = read_with(name, "");
    assert_int_equal(map.width, WIDTH);
    assert_int_equal(map.height, HEIGHT);
    assert_true(map.in_metres);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        assert_int_equal(map.samples[y_of(i) * WIDTH + x_of(i)] > 0, level_of(i) >= 20);
    }
    const int summit = 3 * COLUMNS + 4;
    assert_within(map.samples[y_of(summit) * WIDTH + x_of(summit)] / pow(50, exponent), 1, 0.03);
    assert_int_equal(map.placed, exponent != 2);
    if (map.placed) {
        assert_bounds(map.bounds, (ww_bounds){-30.5, -10, -16, 16}, 0);
        assert_string_equal(source.name, "Été");
    }
}

static void every_layout_and_line_end_gives_the_same_world(void **state) {
    (void)state;
    const char *const templates[] = {old_save, new_save, full_export};
    const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (int i = 0; i < 3; i++) {
        for (int end = 0; end < 3; end++) {
            save_changed(templates[i], "\n", line_ends[end]);
            assert_is_the_world("a.map", 1.8);
        }
        (void)save_gzip(templates[i]);
        assert_is_the_world("a.gz", 1.8);
    }
    assert_string_equal(source.format, "Azgaar JSON, Full, 12 by 8 cells");
    save_changed(cells_export, "info", "info");
    assert_is_the_world("a.map", 2);
    assert_mentions(source.notes.all[0].line, "no height exponent");
    (void)read_with("a.map", "input-projection=robinson");
    assert_mentions(source.notes.all[0].line, "are ignored");
}

// 124 pixels span 20.5 degrees, which on Earth is 11.4 miles to a pixel.
static void a_scale_bar_that_disagrees_with_the_latitudes_is_noted(void **state) {
    (void)state;
    save_changed(old_save, "mi|3|", "mi|15|");
    (void)read_with("a.map", "");
    assert_mentions(source.notes.all[0].line,
                    "11.4 mi, where Azgaar's scale bar says 15 mi; --radius 8366");
    (void)read_with("a.map", "radius=8366");
    assert_int_equal(source.notes.count, 0);
}

static void exports_without_a_grid_are_refused_by_name(void **state) {
    (void)state;
    save_changed(full_export, "\"grid\"", "\"notes\"");
    assert_unreadable("a.map", "Minimal");
    save_changed(cells_export, "cellsX", "burgs");
    assert_unreadable("a.map", "Pack cells");
    ww_save_bytes("other.json", "{}", 2);
    assert_unreadable("other.json", "no Full or Grid cells export");
}

static void a_damaged_save_is_refused(void **state) {
    (void)state;
    const char *const changes[][3] = {
        {",68,", ",680,", "heights"},   {",68,", ",x,", "heights"},
        {",30,19,", ",30,", "heights"}, {",30,19,", ",30,19,19,", "heights"},
        {"|1.8|", "|nan|", "exponent"}, {"-30.5", "30.5", "coordinates"},
        {"|195|", "|900|", "canvas"},   {"\"points\":[", "\"points\":[[900,1],", "points"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        save_changed(old_save, changes[i][0], changes[i][1]);
        assert_unreadable("a.map", changes[i][2]);
    }
}

static void a_file_cut_short_is_refused(void **state) {
    (void)state;
    const char *const templates[] = {old_save, full_export};
    for (int i = 0; i < 2; i++) {
        g_autoptr(GString) text = filled(templates[i]);
        for (ssize_t size = (ssize_t)text->len - 1; size > 8; size -= 37) {
            ww_save_bytes("a.map", text->str, size);
            assert_unreadable("a.map", "cut short");
        }
    }
    for (off_t size = save_gzip(old_save) - 1; size > 8; size -= 37) {
        assert_int_equal(truncate("a.gz", size), 0);
        assert_unreadable("a.gz", "cut short");
    }
}

static void claim_unpacked_size(off_t file_bytes, guint32 claimed) {
    assert_int_equal(truncate("a.gz", file_bytes - 4), 0);
    FILE *file = fopen("a.gz", "ab");
    assert_int_equal(fwrite(&(guint32){GUINT32_TO_LE(claimed)}, 4, 1, file), 1);
    assert_int_equal(fclose(file), 0);
}

static void what_is_past_a_limit_is_refused_before_allocating(void **state) {
    (void)state;
    ww_arena_free(&arena);
    save_changed(old_save, "|195|124|", "|19500|19500|");
    assert_unreadable("a.map", "19500 by 19500 pixels");
    save_changed(old_save, "\"cellsX\":12", "\"cellsX\":1e12");
    assert_unreadable("a.map", "limit of 4 million");
    assert_int_equal(truncate("a.map", (500 << 20) + 1), 0);
    assert_unreadable("a.map", "limit of 500 MB");
    claim_unpacked_size(save_gzip(old_save), 100);
    assert_unreadable("a.gz", "damaged");
    claim_unpacked_size(1 << 20, (500 << 20) + 1);
    assert_unreadable("a.gz", "limit of 500 MB");
    assert_null(arena.newest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(every_layout_and_line_end_gives_the_same_world),
        ww_file_test(exports_without_a_grid_are_refused_by_name),
        ww_file_test(a_scale_bar_that_disagrees_with_the_latitudes_is_noted),
        ww_file_test(a_damaged_save_is_refused),
        ww_file_test(a_file_cut_short_is_refused),
        ww_file_test(what_is_past_a_limit_is_refused_before_allocating),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
