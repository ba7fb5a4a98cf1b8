#include <glib.h>
#include <omp.h>

#include "base/noise.h"
#include "import/artwork.h"
#include "support/worlds.h"

enum {
    WIDE = 240,
    TALL = 180,
    PIXELS = WIDE * TALL
};

static const uint32_t white = 0xffffffff; // colours are 0xRRGGBBAA
static const uint32_t black = 0x000000ff;
static const uint32_t blue = 0x3060b0ff;
static const uint32_t green = 0x60a050ff;

static unsigned char rgba[PIXELS][4];
static uint8_t land[PIXELS];
static ww_notes notes;
static ww_error error;
static ww_progress progress;

// Positive inside a lobed island.
static double inland_px(int pixel) {
    const int row = pixel / WIDE;
    const double x = pixel % WIDE + 0.5 - WIDE / 2.0;
    const double y = row + 0.5 - TALL / 2.0;
    return 65 + 9.6 * sin(3 * atan2(y, x)) - hypot(x, y);
}

static void put(int pixel, uint32_t colour) {
    for (int channel = 0; channel < 4; channel++) {
        rgba[pixel][channel] = (unsigned char)(colour >> (24 - 8 * channel));
    }
}

static void put_box(int left, int top, int width, int height, uint32_t colour) {
    for (int i = 0; i < width * height; i++) {
        put((top + i / width) * WIDE + left + i % width, colour);
    }
}

static void add_grain(float levels) {
    for (int i = 0; i < 3 * PIXELS; i++) {
        const int pixel = i / 3;
        const float grain = levels * (ww_random(2, (uint32_t)pixel) - 0.5F);
        rgba[pixel][i % 3] = (unsigned char)ww_clamp((float)rgba[pixel][i % 3] + grain, 0, 255);
    }
}

static ww_status find_in(int width, int height, ww_picture_kind kind, const char *settings) {
    ww_options options = ww_default_options();
    g_auto(GStrv) words = g_strsplit_set(settings, " =", 0);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_options_set(&options, word[0], word[1], NULL), WW_OK);
    }
    notes.count = 0;
    const ww_import import = {.name = "map.png",
                              .noun = "map",
                              .params = &options.import,
                              .progress = &progress,
                              .notes = &notes};
    const ww_artwork artwork = {
        .picture = {width, height, &rgba[0][0], import.name}, .kind = kind, .import = &import};
    return ww_find_coast(&artwork, land, &error);
}

static ww_status find(ww_picture_kind kind, const char *settings) {
    return find_in(WIDE, TALL, kind, settings);
}

static bool noted(const char *words) {
    bool found = false;
    for (int i = 0; i < notes.count; i++) {
        found = found || strstr(notes.all[i].line, words);
    }
    return found;
}

static int wrong_pixels(ww_picture_kind kind, const char *settings, double margin_px) {
    assert_int_equal(find(kind, settings), WW_OK);
    int wrong = 0;
    for (int i = 0; i < PIXELS; i++) {
        wrong += fabs(inland_px(i)) >= margin_px && land[i] != (inland_px(i) > 0);
    }
    return wrong;
}

static void draw_outline(uint32_t sea, uint32_t ground) {
    for (int i = 0; i < PIXELS; i++) {
        put(i, inland_px(i) > 0 ? ground : sea);
    }
}

static void an_outline_is_exact_with_its_smallest_island(void **state) {
    (void)state;
    const uint32_t pairs[][2] = {
        {black, white}, {white, black}, {blue, green}, {0, black}, {blue, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        draw_outline(pairs[i][0], pairs[i][1]);
        assert_int_equal(wrong_pixels(WW_PICTURE_ARTWORK, "", 0), 0);
        put(10 * WIDE + 10, pairs[i][1]);
        assert_int_equal(wrong_pixels(WW_PICTURE_OUTLINE, "sea-at=5,5", 0), 1);
        assert_int_equal(wrong_pixels(WW_PICTURE_OUTLINE, "sea-at=10,10", 0), 0);
        assert_int_equal(wrong_pixels(WW_PICTURE_OUTLINE, "sea-at=120,90", 0), PIXELS - 1);
        assert_int_equal(wrong_pixels(WW_PICTURE_OUTLINE, "land-at=5,5", 0), PIXELS - 1);
    }
    draw_outline(black, white);
    assert_int_equal(wrong_pixels(WW_PICTURE_OUTLINE, "invert=yes", 0), PIXELS);
    assert_int_equal(wrong_pixels(WW_PICTURE_OUTLINE, "sea-colour=white", 0), PIXELS);
}

static void ink_on_an_outline_is_what_lies_under_it(void **state) {
    (void)state;
    const uint32_t colours[][3] = {
        {blue, green, black}, {black, white, black}, {black, white, white}};
    for (size_t i = 0; i < G_N_ELEMENTS(colours); i++) {
        draw_outline(colours[i][0], colours[i][1]);
        for (int stroke = 0; stroke < 7; stroke++) {
            put_box(100 + 6 * stroke, 70, 2, 36, colours[i][2]);
            put_box(4 + 5 * stroke, 5, 2, 36, colours[i][2]);
        }
        assert_int_equal(wrong_pixels(WW_PICTURE_OUTLINE, "", 0), 0);
    }
}

// The island's coast, with a gap of about `gap_px` on its east side.
static void draw_coast(uint32_t paper, uint32_t ink, int gap_px) {
    for (int i = 0; i < PIXELS; i++) {
        const bool in_gap = i % WIDE > WIDE / 2 && i / WIDE >= 90 && i / WIDE < 90 + gap_px;
        put(i, fabs(inland_px(i)) < 1.2 && !in_gap ? ink : paper);
    }
}

static void assert_fills_to_island(const char *settings) {
    assert_int_equal(wrong_pixels(WW_PICTURE_LINE_DRAWING, settings, 3), 0);
    assert_false(noted("warning"));
}

static void an_inked_coast_is_filled_on_any_paper(void **state) {
    (void)state;
    const uint32_t pairs[][2] = {
        {white, black}, {black, white}, {0xe9e9e9ff, 0xc3c3c3ff}, {0, black}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        draw_coast(pairs[i][0], pairs[i][1], 3);
        assert_fills_to_island("");
        assert_fills_to_island("sea-at=5,5");
        assert_int_equal(find(WW_PICTURE_LINE_DRAWING, "sea-at=120,90"), WW_OK);
        assert_true(land[0] && !land[90 * WIDE + 120]);
    }
}

static void each_sea_that_has_a_point_is_filled(void **state) {
    (void)state;
    for (int i = 0; i < PIXELS; i++) {
        const int row = i / WIDE;
        const int east_px = i % WIDE + (int)(5 * sin(row / 9.0));
        put(i, abs(abs(east_px - 80) - 30) < 2 ? black : white);
    }
    assert_int_equal(find(WW_PICTURE_LINE_DRAWING, "sea-at=5,5,150,90"), WW_OK);
    for (int row = 0; row < TALL; row++) {
        assert_true(!land[row * WIDE + 20] && land[row * WIDE + 80] && !land[row * WIDE + 140]);
    }
    ww_options options = ww_default_options();
    assert_int_equal(ww_options_set(&options, "sea-at", "5,5,150", NULL), WW_BAD_OPTION);
}

static void a_scan_may_be_shaded_and_specked(void **state) {
    (void)state;
    draw_coast(0xebebebff, 0x969696ff, 0);
    for (int i = 0; i < PIXELS; i++) {
        const int grey = ww_random(1, (uint32_t)i) < 0.002F ? 10 : rgba[i][0] - i % WIDE / 5;
        memset(rgba[i], grey, 3);
    }
    add_grain(8);
    assert_fills_to_island("sea-at=1,1");
}

static void many_sea_points_give_one_warning_and_notes_never_overflow(void **state) {
    (void)state;
    draw_coast(white, black, 0);
    put_box(60, 12, 100, 1, black); // a stray line, out at sea
    g_autoptr(GString) points = g_string_new("sea-at=5,5");
    for (int i = 0; i < WW_MOST_NOTES; i++) {
        g_string_append(points, ",5,90");
    }
    assert_int_equal(find(WW_PICTURE_LINE_DRAWING, points->str), WW_OK);
    assert_true(noted("sea on both sides"));
    assert_int_equal(notes.count, 2);
    for (int i = 0; i < WW_MOST_NOTES; i++) {
        ww_remark(&notes, "note %d", i);
    }
    ww_warn(&notes, "the last word");
    assert_int_equal(notes.count, WW_MOST_NOTES);
    assert_true(noted("sea on both sides") && noted("the last word"));
}

static void a_leak_or_a_bad_point_is_named(void **state) {
    (void)state;
    const ww_picture_kind kind = WW_PICTURE_LINE_DRAWING;
    draw_coast(white, black, 14);
    assert_refused(find(kind, "sea-at=5,5"), &error, WW_BAD_FILE, "raise --gap");
    assert_refused(find(kind, "sea-at=55,90"), &error, WW_BAD_OPTION, "on the ink");
    assert_fills_to_island("sea-at=5,5 gap=16");
    assert_fills_to_island("sea-at=5,5 land-at=120,90");
    draw_coast(white, white, 0);
    assert_refused(find(kind, "sea-at=5,5"), &error, WW_BAD_FILE, "no coastline");
}

// A shelf, an inked coast, snow, desert, trees, a route, and a name at sea.
static void paint_map(void) {
    for (int i = 0; i < PIXELS; i++) {
        const double inland = inland_px(i);
        const uint32_t ground = i / WIDE < 50 ? 0xf0f0f0ff : i % WIDE < 90 ? 0xd8c080ff : green;
        put(i, inland > 1 ? ground : inland > -1 ? 0x302010ff : inland > -12 ? 0x4878c0ff : blue);
    }
    for (int tree = 0; tree < 12; tree++) {
        put_box(100 + 13 * (tree % 4), 70 + 14 * (tree / 4), 4, 5, 0x204820ff);
    }
    for (int letter = 0; letter < 5; letter++) {
        put_box(8 + 7 * letter, 160, 3, 11, black);
    }
    put_box(2, 8, 230, 1, white);
    add_grain(14);
}

static void a_painting_is_read_whatever_it_is_called(void **state) {
    (void)state;
    paint_map();
    assert_int_equal(wrong_pixels(WW_PICTURE_OUTLINE, "", 2.5), 0);
    assert_int_equal(wrong_pixels(WW_PICTURE_ARTWORK, "", 2.5), 0);
    assert_true(noted("--land-at") && !noted("warning"));
    g_autofree uint8_t *first = g_memdup2(land, PIXELS);
    const int threads = omp_get_max_threads();
    omp_set_num_threads(threads + 1);
    assert_int_equal(find(WW_PICTURE_ARTWORK, ""), WW_OK);
    omp_set_num_threads(threads);
    assert_memory_equal(first, land, PIXELS);
}

static void a_point_mends_only_its_own_mistake(void **state) {
    (void)state;
    paint_map();
    put_box(100, 112, 20, 16, 0x909878ff); // a lake, unlike the sea
    assert_in_range(wrong_pixels(WW_PICTURE_ARTWORK, "sea-at=110,120", 2.5), 260, 380);
    assert_false(land[120 * WIDE + 110]);
    assert_in_range(wrong_pixels(WW_PICTURE_ARTWORK, "sea-at=5,30 land-at=218,148", 2.5), 1, 400);
    assert_true(land[148 * WIDE + 218]);
}

// A point just offshore means a disc of the sea, which here reaches the lake.
static void a_point_spares_what_an_earlier_one_mended(void **state) {
    (void)state;
    draw_outline(blue, green);
    put_box(108, 130, 24, 14, 0x909878ff); // a lake by the shore, unlike the sea
    add_grain(30);
    assert_int_equal(find(WW_PICTURE_ARTWORK, "sea-at=120,134"), WW_OK);
    assert_false(land[140 * WIDE + 122]);
    g_autofree uint8_t *first = g_memdup2(land, PIXELS);
    assert_int_equal(find(WW_PICTURE_ARTWORK, "sea-at=120,134 land-at=122,146"), WW_OK);
    assert_true(land[146 * WIDE + 122]);
    for (int i = 130 * WIDE; i < 143 * WIDE; i++) {
        assert_true(i % WIDE < 109 || i % WIDE > 130 || land[i] <= first[i]);
    }
}

static void one_point_swaps_the_sides(void **state) {
    (void)state;
    draw_outline(0xc0b090ff, 0x7090b0ff);
    add_grain(30);
    assert_above(wrong_pixels(WW_PICTURE_ARTWORK, "", 2.5), 0.9 * PIXELS);
    assert_int_equal(wrong_pixels(WW_PICTURE_ARTWORK, "sea-at=15,15", 2.5), 0);
    assert_int_equal(wrong_pixels(WW_PICTURE_ARTWORK, "land-at=120,90", 2.5), 0);
}

static bool refuse(void *context, const char *step, double share_done) {
    (void)context, (void)step;
    return share_done < 0.5;
}

static void any_shape_is_read_and_reading_can_be_cancelled(void **state) {
    (void)state;
    paint_map();
    const int shapes[][2] = {{1, 1}, {1, PIXELS}, {PIXELS, 1}, {2, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        assert_int_equal(find_in(shapes[i][0], shapes[i][1], WW_PICTURE_ARTWORK, "sea-at=0,0"),
                         WW_OK);
        assert_false(land[0]);
    }
    progress.watcher = refuse;
    const ww_status status = find(WW_PICTURE_ARTWORK, "");
    progress.watcher = NULL;
    assert_int_equal(status, WW_CANCELLED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outline_is_exact_with_its_smallest_island),
        cmocka_unit_test(ink_on_an_outline_is_what_lies_under_it),
        cmocka_unit_test(an_inked_coast_is_filled_on_any_paper),
        cmocka_unit_test(each_sea_that_has_a_point_is_filled),
        cmocka_unit_test(a_scan_may_be_shaded_and_specked),
        cmocka_unit_test(many_sea_points_give_one_warning_and_notes_never_overflow),
        cmocka_unit_test(a_leak_or_a_bad_point_is_named),
        cmocka_unit_test(a_painting_is_read_whatever_it_is_called),
        cmocka_unit_test(a_point_mends_only_its_own_mistake),
        cmocka_unit_test(a_point_spares_what_an_earlier_one_mended),
        cmocka_unit_test(one_point_swaps_the_sides),
        cmocka_unit_test(any_shape_is_read_and_reading_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
