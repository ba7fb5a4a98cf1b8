// Pictures as users save them, through the command: their kind, their frame, and what fits them.
#include <tiffio.h>

#include "base/noise.h"
#include "formats/reading.h"
#include "support/command.h"

enum {
    WIDE = 400, // inside any frame
    TALL = 300,
    LEFT = 30,
    TOP = 44,
    RIGHT = 26,
    BOTTOM = 20,
    SHEET_WIDE = LEFT + WIDE + RIGHT,
    SHEET_TALL = TOP + TALL + BOTTOM,
    PAPER = 0xf0e6d0,
    INK = 0x302418,
};

typedef uint32_t painter(int x, int y);

// Positive inside a lobed island, which lies off the middle.
static double inland_px(int x, int y) {
    const double east = x + 0.5 - 180;
    const double south = y + 0.5 - 140;
    return 95 + 14 * sin(3 * atan2(south, east)) - hypot(east, south);
}

static uint32_t grey(double level) {
    return 0x010101 * (uint32_t)fmin(fmax(level, 0), 255);
}

static uint32_t heights(int x, int y) {
    return inland_px(x, y) > 0 ? grey(4 + 2 * inland_px(x, y)) : 0;
}

static uint32_t sea_floor(int x, int y) {
    const double inland = inland_px(x, y);
    return grey(inland > 0 ? 90 + inland : 60 + inland / 4);
}

static uint32_t dim_terraces(int x, int y) {
    return inland_px(x, y) > 0 ? grey(3 * ceil(inland_px(x, y) / 20)) : 0;
}

static uint32_t soft_outline(int x, int y) {
    return grey(127.5 + 60 * inland_px(x, y));
}

static uint32_t drawing(int x, int y) {
    return fabs(inland_px(x, y)) < 1 ? 0 : 0xffffff;
}

static uint32_t painting(int x, int y) {
    const double inland = inland_px(x, y);
    const uint32_t ground = inland < -1   ? 0x3868a8
                            : inland < 1  ? INK
                            : x + y < 300 ? 0x68a050
                                          : 0xd0b878;
    return ground + grey(14 * ww_random(3, (uint32_t)(y * WIDE + x)));
}

// Provinces in flat greys, and a few names.
static uint32_t grey_copy(int x, int y) {
    const bool is_name = y % 60 < 8 && x % 130 < 24 && x % 6 == 0 && inland_px(x, y) > 12;
    const double ground = inland_px(x, y) < 0 ? 110 : 170 + 20 * ((x / 70 + 2 * (y / 60)) % 4);
    return grey(is_name || (y > 280 && y < 290 && x > 150 && x % 8 == 0) ? 20 : ground);
}

static uint32_t plain_margin(int x, int y) {
    return x >= LEFT - 2 && y >= TOP - 2 && x < LEFT + WIDE + 2 && y < TOP + TALL + 2 ? INK : PAPER;
}

// Scrolls on the same paper as the map, with no line between them.
static uint32_t ornament(int x, int y) {
    return sin(0.9 * x + 2 * sin(0.5 * y)) * sin(0.9 * y + 2 * sin(0.4 * x)) > 0.15 ? 0 : 0xffffff;
}

static void save(const char *name, painter *paint, painter *margin) {
    const int width = margin ? SHEET_WIDE : WIDE;
    const int pixels = width * (margin ? SHEET_TALL : TALL);
    g_autofree float *planes = g_new(float, 3 * pixels);
    for (int i = 0; i < pixels; i++) {
        const int x = i % width - (margin ? LEFT : 0);
        const int y = i / width - (margin ? TOP : 0);
        const bool is_outside = margin && (x < 0 || y < 0 || x >= WIDE || y >= TALL);
        const uint32_t rgb = is_outside ? margin(x + LEFT, y + TOP) : paint(x, y);
        for (int band = 0; band < 3; band++) {
            planes[band * pixels + i] = (float)(rgb >> (16 - 8 * band) & UINT8_MAX);
        }
    }
    ww_save_raster(ww_new_raster(width, pixels / width, 3, WW_RAW_UINT8, planes), name);
}

static ww_painting picture_in(const char *name) {
    const ww_file file = ww_load_file(name);
    ww_painting picture;
    assert_int_equal(ww_decode_painting(&file, &picture, &arena, &(ww_progress){0}, NULL), WW_OK);
    return picture;
}

static void assert_overlay_fits(const char *name, bool is_framed) {
    g_autofree char *line = g_strdup_printf("overlay %s -o o.png --hexes 16 --rivers 0", name);
    succeed(line);
    const double leeway_px = g_str_has_suffix(name, ".jpg") ? 8 : 3; // a JPEG's block
    const ww_painting overlay = picture_in("o.png");
    assert_int_equal(overlay.width, is_framed ? SHEET_WIDE : WIDE);
    assert_int_equal(overlay.height, is_framed ? SHEET_TALL : TALL);
    for (int i = 0; i < overlay.width * overlay.height; i++) {
        const double inland =
            inland_px(i % overlay.width - is_framed * LEFT, i / overlay.width - is_framed * TOP);
        if (fabs(inland) > leeway_px &&
            (ww_painted_alpha(&overlay, (size_t)i) > 0) != (inland > 0)) {
            fail_msg("%s is wrong at %d,%d", name, i % overlay.width, i / overlay.width);
        }
    }
}

static void each_kind_is_known_with_or_without_a_frame(void **state) {
    (void)state;
    static const struct {
        painter *paint;
        const char *name, *note;
    } kinds[] = {{heights, "heights.png", "black is sea"},
                 {heights, "heights.jpg", "black is sea"},
                 {sea_floor, "floor.png", "with a sea floor"},
                 {soft_outline, "soft.png", "as an outline"},
                 {drawing, "drawing.png", "as a line drawing"},
                 {painting, "painting.jpg", "as a finished map"}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(kinds); i++) {
        const bool is_framed = i % 2;
        save(kinds[i / 2].name, kinds[i / 2].paint, is_framed ? plain_margin : NULL);
        assert_overlay_fits(kinds[i / 2].name, is_framed);
        assert_mentions(err, kinds[i / 2].note);
        assert_true((strstr(err, "inside a frame") != NULL) == is_framed);
    }
}

static void a_grey_copy_of_a_political_map_is_no_heightmap(void **state) {
    (void)state;
    save("copy.png", grey_copy, NULL);
    succeed("info copy.png");
    assert_mentions(err, "is read as a finished map");
}

static void an_ornate_border_is_no_land(void **state) {
    (void)state;
    save("ornate.png", drawing, ornament);
    assert_overlay_fits("ornate.png", true);
    const ww_heightmap map = read_with("ornate.png", "");
    assert_in_range(map.width, WIDE - 16, WIDE);
    assert_in_range(map.height, TALL - 16, TALL);
}

static void margins_can_be_given(void **state) {
    (void)state;
    save("framed.png", painting, plain_margin);
    assert_int_equal(read_with("framed.png", "").width, WIDE);
    assert_int_equal(read_with("framed.png", "margins=0,0,0,0").width, SHEET_WIDE);
    assert_int_equal(read_with("framed.png", "margins=50,44,26,20").width, WIDE - 20);
    assert_fails("info framed.png --margins 300,0,300,0", 2, "leaves nothing");
}

static void places_and_points_count_the_frame_rightly(void **state) {
    (void)state;
    save("framed.png", painting, plain_margin);
    succeed("explain framed.png --lat 30,60 --hexes 16 --at-pixel 210,74");
    assert_mentions(out, "56.95°N");
    assert_fails("info framed.png --land-at 456,10", 2, "off the picture");
    succeed("info framed.png --sea-at 3,3");
    assert_null(strstr(err, "warning"));
}

static void a_painting_with_no_ranges_is_gentle(void **state) {
    (void)state;
    save("painting.png", painting, NULL);
    succeed("info painting.png");
    assert_mentions(out, "400 m");
    assert_mentions(err, "no mountains were found");
}

static void dim_terraces_reach_the_peak(void **state) {
    (void)state;
    save("dim.png", dim_terraces, NULL);
    succeed("info dim.png");
    assert_mentions(out, "4000 m");
}

static void info_draws_the_coast_and_the_frame(void **state) {
    (void)state;
    save("framed.png", painting, plain_margin);
    succeed("info framed.png -o proof.png");
    const ww_painting proof = picture_in("proof.png");
    const double scale = (double)proof.width / SHEET_WIDE;
    int coast = 0;
    int frame = 0;
    for (int i = 0; i < proof.width * (int)(SHEET_TALL * scale); i++) {
        const int row = i / proof.width;
        const int x = (int)(i % proof.width / scale) - LEFT;
        const int y = (int)(row / scale) - TOP;
        if (ww_painted_rgb(&proof, (size_t)i) == 0xff00c8) {
            assert_within(inland_px(x, y), 0, 4);
            coast++;
        } else if (ww_painted_rgb(&proof, (size_t)i) == 0x00e05a) {
            assert_within(MIN(MIN(x, WIDE - x), MIN(y, TALL - y)), 0, 3);
            frame++;
        }
    }
    assert_true(coast > 600 && frame > 2 * (WIDE + TALL));
}

static void a_map_is_drawn_over_its_own_picture(void **state) {
    (void)state;
    save("painting.png", painting, NULL);
    succeed("map painting.png -o once.png --hexes 16 --width 500 --over-picture");
    succeed("map painting.png -o twice.png --hexes 16 --width 500 --background painting.png");
    succeed("map painting.png -o plain.png --hexes 16 --width 500");
    assert_true(ww_same_bytes("once.png", "twice.png"));
    assert_false(ww_same_bytes("once.png", "plain.png"));
    succeed("map painting.png -o usual.png --hexes 16 --width 500 --over-picture --opacity 56%");
    succeed("map painting.png -o faint.png --hexes 16 --width 500 --over-picture --opacity 0.2");
    assert_true(ww_same_bytes("once.png", "usual.png"));
    assert_false(ww_same_bytes("once.png", "faint.png"));
}

// As release 1.0 saved them: over the whole file, as its pixels are stored.
static void assert_old_stroke_lands(const char *map, int width, int height, int stored_x,
                                    int stored_y, const char *seen_px) {
    g_autofree float *rises_m = g_new0(float, width *height);
    for (int i = 0; i < width * height; i++) {
        const int row = i / width;
        rises_m[i] = hypot(i % width - stored_x, row - stored_y) < 12 ? 9000 : 0;
    }
    ww_save_raster(ww_new_raster(width, height, 1, WW_RAW_FLOAT32, rises_m), "strokes.tif");
    g_autofree char *project =
        g_strdup_printf("[windwright]\nversion = 1\nmap = %s\nbrushed-land = strokes.tif\n", map);
    ww_save_bytes("old.ini", project, strlen(project));
    g_autofree char *line =
        g_strconcat("explain old.ini --hexes 16 --json --at-pixel ", seen_px, NULL);
    succeed(line);
    const char *key = "\"elevation_m\": ";
    assert_mentions(out, key);
    assert_true(g_ascii_strtod(strstr(out, key) + strlen(key), NULL) > 9000);
}

static void old_strokes_stay_where_they_were_put(void **state) {
    (void)state;
    save("framed.png", sea_floor, plain_margin);
    assert_old_stroke_lands("framed.png", SHEET_WIDE, SHEET_TALL, 250, 200, "250,200");
    save("turned.tif", heights, NULL);
    TIFF *tiff = TIFFOpen("turned.tif", "r+");
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_RIGHTTOP); // a quarter turn clockwise
    TIFFRewriteDirectory(tiff);
    TIFFClose(tiff);
    assert_old_stroke_lands("turned.tif", WIDE, TALL, 220, 110, "189,220");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(each_kind_is_known_with_or_without_a_frame),
        ww_file_test(a_grey_copy_of_a_political_map_is_no_heightmap),
        ww_file_test(an_ornate_border_is_no_land),
        ww_file_test(margins_can_be_given),
        ww_file_test(places_and_points_count_the_frame_rightly),
        ww_file_test(a_painting_with_no_ranges_is_gentle),
        ww_file_test(dim_terraces_reach_the_peak),
        ww_file_test(info_draws_the_coast_and_the_frame),
        ww_file_test(a_map_is_drawn_over_its_own_picture),
        ww_file_test(old_strokes_stay_where_they_were_put),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
