#include <glib.h>
#include <omp.h>

#include "base/noise.h"
#include "import/artwork.h"
#include "support/worlds.h"

enum {
    WIDE = 960,
    TALL = 640,
    PIXELS = WIDE * TALL,
    COAST_X = 60, // the sea lies west of it
    PAPER = 0xe2d0a5,
    INK = 0x30200f,
    SEA = 0x5078a0,
};

// Two places for ranges, and one for whatever is no range.
static const ww_point north = {330, 170}, south = {700, 470}, aside = {300, 470};

static unsigned char rgba[PIXELS][4];
static uint8_t land[PIXELS];
static ww_map_marks marks;
static ww_arena arena;
static ww_error error;
static ww_progress progress;

static void put(int x, int y, uint32_t rgb, double cover) {
    if (x < 0 || x >= WIDE || y < 0 || y >= TALL || cover <= 0) {
        return;
    }
    unsigned char *pixel = rgba[y * WIDE + x];
    for (int channel = 0; channel < 3; channel++) {
        const float paint = (float)(rgb >> (16 - 8 * channel) & 0xff);
        pixel[channel] = (unsigned char)ww_mix(pixel[channel], paint, (float)fmin(cover, 1));
    }
    pixel[3] = 255;
}

static void start(uint32_t paper) {
    for (int i = 0; i < PIXELS; i++) {
        land[i] = i % WIDE >= COAST_X;
        put(i % WIDE, i / WIDE, land[i] ? paper : SEA, 1);
    }
}

static void stroke(ww_point from, double east, double south_px, double width, uint32_t rgb) {
    const int reach = (int)(hypot(east, south_px) + width + 2);
    for (int y = (int)from.y - reach; y <= (int)from.y + reach; y++) {
        for (int x = (int)from.x - reach; x <= (int)from.x + reach; x++) {
            const double dot = (x - from.x) * east + (y - from.y) * south_px;
            const double along = ww_clamp_double(dot / (east * east + south_px * south_px), 0, 1);
            put(x, y, rgb,
                width / 2 + 0.5 - hypot(x - from.x - along * east, y - from.y - along * south_px));
        }
    }
}

typedef void symbol(ww_point at);

static void caret(ww_point at) {
    stroke(at, -11, 11, 1.6, INK);
    stroke(at, 11, 11, 1.6, INK);
}

static void lit_peak(ww_point at) {
    for (int y = 0; y < 20; y++) {
        for (int x = -20; x <= 20; x++) {
            put((int)at.x + x, (int)at.y + y, x < 0 ? 0xc0b8b0 : 0x686058, 0.8 * y - abs(x));
        }
    }
}

static void tree(ww_point at) {
    for (int y = -9; y <= 9; y++) {
        for (int x = -9; x <= 9; x++) {
            put((int)at.x + x, (int)at.y + y, INK, 8 - hypot(x, y));
            put((int)at.x + x, (int)at.y + y, 0x407838, 6.5 - hypot(x, y));
        }
    }
}

static void scatter(symbol *draw, ww_point middle, int spacing) {
    for (int y = -45; y <= 35; y += spacing * 2 / 3) {
        for (int x = -110; x <= 110; x += spacing) {
            const uint32_t draws = (uint32_t)(2 * ((y + 45) * WIDE + x + 110));
            draw((ww_point){middle.x + x + 0.5 * spacing * ww_random(1, draws),
                            middle.y + y + 0.3 * spacing * ww_random(1, draws + 1)});
        }
    }
}

// HALE, over and over.
static void write_name(ww_point at) {
    static const double strokes[][4] = {{0, 0, 0, 16},   {10, 0, 0, 16}, {0, 8, 10, 0},
                                        {22, 0, -6, 16}, {22, 0, 6, 16}, {19, 11, 6, 0},
                                        {34, 0, 0, 16},  {34, 16, 9, 0}, {49, 0, 0, 16},
                                        {49, 0, 9, 0},   {49, 8, 8, 0},  {49, 16, 9, 0}};
    for (int x = -96; x < 96; x += 64) {
        for (size_t i = 0; i < G_N_ELEMENTS(strokes); i++) {
            const double *own = strokes[i];
            stroke((ww_point){at.x + x + own[0], at.y - 8 + own[1]}, own[2], own[3], 2, INK);
        }
    }
}

static ww_status try_find(ww_picture_kind kind, int width, int height, const char *like) {
    ww_options options = ww_default_options();
    if (like) {
        assert_int_equal(ww_options_set(&options, "mountains-like", like, NULL), WW_OK);
    }
    const ww_import import = {"x", "map", &options.import, .progress = &progress};
    const ww_artwork artwork = {
        {width, height, &rgba[0][0], NULL}, .left_px = 100, .kind = kind, .import = &import};
    ww_arena_free(&arena);
    marks = (ww_map_marks){0};
    return ww_find_ranges(&artwork, land, &marks, &arena, &error);
}

// Returns what the ranges are called.
static const char *find(ww_picture_kind kind, const char *like) {
    assert_int_equal(try_find(kind, WIDE, TALL, like), WW_OK);
    return marks.ranges.rgba ? marks.ranges.name : "nothing";
}

// The mean round a place, from 0 to 1.
static double height_at(ww_point at) {
    const ww_painting *ranges = &marks.ranges;
    double sum = 0;
    for (int i = 0; i < 400; i++) {
        const int row = i / 20;
        const int x = (int)(at.x - 10 + i % 20) * ranges->width / WIDE;
        const int y = (int)(at.y - 10 + row) * ranges->height / TALL;
        sum += ranges->rgba[4 * (size_t)(y * ranges->width + x)];
    }
    return sum / 400 / 255;
}

static void assert_two_ranges(void) {
    assert_true(height_at(north) > 0.4 && height_at(south) > 0.4);
    assert_true(height_at(aside) < 0.05 && height_at((ww_point){750, 150}) < 0.05);
}

static void draw_country(symbol *mountain) {
    start(PAPER);
    scatter(tree, aside, 12);
    write_name((ww_point){750, 150});
    stroke((ww_point){520, 40}, 30, 280, 2, SEA);
    if (mountain) {
        scatter(mountain, north, 24);
        scatter(mountain, south, 24);
    }
}

static void peaks_are_ranges_and_woods_and_names_are_not(void **state) {
    (void)state;
    symbol *const manners[] = {caret, lit_peak};
    for (size_t i = 0; i < G_N_ELEMENTS(manners); i++) {
        draw_country(manners[i]);
        assert_mentions(find(WW_PICTURE_ARTWORK, NULL), "peaks");
        assert_two_ranges();
    }
    draw_country(NULL);
    assert_string_equal(find(WW_PICTURE_ARTWORK, NULL), "nothing");
}

static void states_under_a_grid_of_hexes_have_no_ranges(void **state) {
    (void)state;
    static const uint32_t colours[] = {0xf0b0b0, 0xb0e0a0, 0xf0e090, 0xc0b0e0, 0xa0d8d8, 0xe8c090};
    start(PAPER);
    for (int i = 0; i < PIXELS; i++) {
        put(i % WIDE, i / WIDE, colours[i % WIDE / 320 + 3 * (i / WIDE / 320)], land[i]);
    }
    for (int row = 0; row < TALL / 24; row++) {
        for (int x = 14 * (row % 2); x < WIDE; x += 28) {
            const ww_point top = {x, 24 * row};
            stroke(top, -14, 8, 1, INK);
            stroke(top, 14, 8, 1, INK);
            stroke(top, 0, -16, 1, INK);
        }
    }
    assert_string_equal(find(WW_PICTURE_ARTWORK, NULL), "nothing");
}

static double nearness(int x, int y, double radius) {
    return 1 - fmin(hypot(x - north.x, y - north.y), hypot(x - south.x, y - south.y)) / radius;
}

static void hachures_and_shading_are_ranges(void **state) {
    (void)state;
    draw_country(NULL);
    for (int radius = 12; radius < 70; radius += 12) {
        for (int along = 0; along < 2 * WW_PI * radius; along += 4) {
            const double east = cos((double)along / radius);
            const double down = sin((double)along / radius);
            for (int i = 0; i < 2; i++) {
                const ww_point top = i ? north : south;
                stroke((ww_point){top.x + radius * east, top.y + radius * down}, 9 * east, 9 * down,
                       1, INK);
            }
        }
    }
    assert_mentions(find(WW_PICTURE_ARTWORK, NULL), "hachures");
    assert_two_ranges();
    draw_country(NULL);
    const ww_grid shape = {WIDE, TALL, .wraps = false};
    for (int i = 0; i < PIXELS; i++) {
        const double near = fmin(4 * nearness(i % WIDE, i / WIDE, 90), 1);
        const float slope =
            near > 0 ? ww_grid_noise(&shape, ww_cell_uv(&shape, i), 1, 0.025F, 1) : 0;
        put(i % WIDE, i / WIDE, slope > 0 ? 0xffffff : 0x706050, 0.6 * near * fabsf(slope));
    }
    assert_mentions(find(WW_PICTURE_ARTWORK, NULL), "light and shade");
    assert_two_ranges();
}

static void draw_tints(const uint32_t ramp[6]) {
    start(PAPER);
    for (int i = 0; i < PIXELS; i++) {
        const int band = (int)(6 * fmax(nearness(i % WIDE, i / WIDE, 230), 0));
        put(i % WIDE, i / WIDE, ramp[band < 5 ? band : 5], land[i]);
    }
    write_name(aside);
}

static void tints_rise_from_the_coast_unless_they_are_woods(void **state) {
    (void)state;
    static const uint32_t ramps[][6] = {
        {0x5a965a, 0xaac878, 0xebe196, 0xc8965a, 0x8c5f41, 0xf5f5f5},
        {0x303030, 0x505050, 0x707070, 0x909090, 0xb0b0b0, 0xd0d0d0},
        {0xf0e4c3, 0xd8c8a0, 0xc0a880, 0xa08860, 0x806040, 0x604020}};
    for (size_t i = 0; i < G_N_ELEMENTS(ramps); i++) {
        draw_tints(ramps[i]);
        assert_mentions(find(WW_PICTURE_ARTWORK, NULL), "tints");
        const double slope = height_at((ww_point){north.x + 100, north.y});
        assert_true(height_at(north) > 0.9 && slope < 0.7 && slope > 2 * height_at(aside));
    }
    draw_tints((uint32_t[]){0xe0d8a0, 0xc0c888, 0xa0b870, 0x80a858, 0x609840, 0x408828});
    assert_string_equal(find(WW_PICTURE_ARTWORK, NULL), "nothing");
}

static void strokes_on_an_outline_are_ranges_and_names_are_not(void **state) {
    (void)state;
    start(0x96be6e);
    write_name(aside);
    write_name((ww_point){750, 150});
    stroke((ww_point){COAST_X + 2, 0}, 0, TALL, 5, INK);
    assert_string_equal(find(WW_PICTURE_OUTLINE, NULL), "nothing");
    stroke((ww_point){north.x - 90, north.y - 30}, 180, 60, 3, 0xffffff);
    scatter(caret, south, 24);
    assert_mentions(find(WW_PICTURE_OUTLINE, NULL), "strokes");
    assert_two_ranges();
}

static void a_point_overrides_the_guess(void **state) {
    (void)state;
    draw_country(lit_peak);
    assert_mentions(find(WW_PICTURE_ARTWORK, "430,170"), "pointed at");
    assert_two_ranges();
    find(WW_PICTURE_ARTWORK, "400,470");
    assert_true(height_at((ww_point){aside.x + 70, aside.y}) > 0.4 && height_at(south) < 0.05);
    find(WW_PICTURE_ARTWORK, "400,470,430,170");
    assert_true(height_at(aside) > 0.4 && height_at(south) > 0.4);
    assert_refused(try_find(WW_PICTURE_ARTWORK, WIDE, TALL, "99,5"), &error, WW_BAD_OPTION,
                   "outside");
    assert_refused(try_find(WW_PICTURE_ARTWORK, WIDE, TALL, "110,5"), &error, WW_BAD_OPTION,
                   "water");
}

static void threads_change_nothing(void **state) {
    (void)state;
    draw_country(lit_peak);
    const int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    find(WW_PICTURE_ARTWORK, NULL);
    const size_t bytes = 4 * ww_painting_pixels(&marks.ranges);
    g_autofree void *first = g_memdup2(marks.ranges.rgba, bytes);
    omp_set_num_threads(3);
    find(WW_PICTURE_ARTWORK, NULL);
    omp_set_num_threads(threads);
    assert_memory_equal(first, marks.ranges.rgba, bytes);
}

static bool refuse(void *context, const char *step, double share_done) {
    (void)context, (void)step, (void)share_done;
    return false;
}

static void any_shape_is_read_and_reading_can_be_cancelled(void **state) {
    (void)state;
    static const int shapes[][2] = {{1, 1}, {1, 3000}, {3000, 1}, {2, 2}, {19, 19}, {3, 900}};
    for (int i = 0; i < PIXELS; i++) {
        put(i % WIDE, i / WIDE, (uint32_t)(ww_random(1, (uint32_t)i) * 0xffffff), 1);
    }
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(shapes); i++) {
        const int *shape = shapes[i / 2];
        memset(land, (int)(i % 2), sizeof land);
        assert_int_equal(try_find(WW_PICTURE_ARTWORK, shape[0], shape[1], NULL), WW_OK);
        assert_int_equal(try_find(WW_PICTURE_OUTLINE, shape[0], shape[1], NULL), WW_OK);
        assert_int_equal(try_find(WW_PICTURE_ARTWORK, shape[0], shape[1], "100,0"),
                         i % 2 ? WW_OK : WW_BAD_OPTION);
    }
    progress.watcher = refuse;
    assert_int_equal(try_find(WW_PICTURE_ARTWORK, 100, 100, NULL), WW_CANCELLED);
    progress.watcher = NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(peaks_are_ranges_and_woods_and_names_are_not),
        cmocka_unit_test(states_under_a_grid_of_hexes_have_no_ranges),
        cmocka_unit_test(hachures_and_shading_are_ranges),
        cmocka_unit_test(tints_rise_from_the_coast_unless_they_are_woods),
        cmocka_unit_test(strokes_on_an_outline_are_ranges_and_names_are_not),
        cmocka_unit_test(a_point_overrides_the_guess),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(any_shape_is_read_and_reading_can_be_cancelled),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
