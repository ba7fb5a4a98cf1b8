// Files that only the reader of pictures, coasts and saves can make into a map.
#ifndef WW_TESTS_ODD_PICTURES_H
#define WW_TESTS_ODD_PICTURES_H

#include <cairo.h>

#include "odd_maps.h"
#include "support/files.h"

static inline void use_any_colour(cairo_t *pen, GRand *random) {
    static const uint32_t colours[] = {0x000000, 0xffffff, 0x3a6ea5, 0x9cc8e0,
                                       0x5c8a3c, 0xe8dcb8, 0x6b4a2b, 0x808080};
    const uint32_t rgb = one_in(random, 6) ? g_rand_int(random) : PICK(random, colours);
    cairo_set_source_rgb(pen, (rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0,
                         (rgb & 255) / 255.0);
}

// It may run off the picture, and its ink may have gaps.
static inline void draw_island(cairo_t *pen, GRand *random, int width, int height) {
    const int corners = 40;
    const double x = width * g_rand_double(random);
    const double y = height * g_rand_double(random);
    double reach = g_rand_double_range(random, 0.03, 0.5);
    for (int i = 0; i < corners; i++) {
        reach *= g_rand_double_range(random, 0.87, 1.15);
        cairo_line_to(pen, x + reach * width * cos(2 * WW_PI * i / corners),
                      y + reach * height * sin(2 * WW_PI * i / corners));
    }
    cairo_close_path(pen);
    if (!one_in(random, 3)) {
        cairo_fill_preserve(pen);
    }
    cairo_save(pen);
    cairo_set_source_rgb(pen, 0.1, 0.1, 0.1);
    cairo_set_dash(pen, (double[]){40, 3}, one_in(random, 4) ? 2 : 0, 0);
    cairo_set_line_width(pen, g_rand_int_range(random, 0, 4));
    cairo_stroke(pen);
    cairo_restore(pen);
}

static inline void draw_peaks(cairo_t *pen, GRand *random, int width, int height) {
    const double size_px = g_rand_double_range(random, 2, 9);
    double x = width * g_rand_double(random);
    double y = height * g_rand_double(random);
    for (int i = g_rand_int_range(random, 1, 80); i > 0; i--) {
        x += size_px * g_rand_double_range(random, -1.5, 2);
        y += size_px * g_rand_double_range(random, -2, 2);
        cairo_move_to(pen, x - size_px, y);
        cairo_rel_line_to(pen, size_px, -size_px);
        cairo_rel_line_to(pen, size_px, size_px);
    }
    cairo_stroke(pen);
}

static inline void draw_rulings(cairo_t *pen, GRand *random, int width, int height) {
    const int step_px = g_rand_int_range(random, 2, 60);
    for (int inset = step_px; inset < MAX(width, height); inset += step_px) {
        cairo_rectangle(pen, inset + 0.5, inset + 0.5, width - 2 * inset, height - 2 * inset);
        inset = one_in(random, 2) ? inset : MAX(width, height);
    }
    cairo_stroke(pen);
}

static inline void draw_odd_picture(cairo_t *pen, GRand *random, int width, int height) {
    static void (*const parts[])(cairo_t *, GRand *, int, int) = {draw_island, draw_island,
                                                                  draw_peaks, draw_rulings};
    cairo_set_antialias(pen, one_in(random, 3) ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_DEFAULT);
    use_any_colour(pen, random);
    cairo_paint_with_alpha(pen, one_in(random, 8) ? 0 : 1);
    for (int i = g_rand_int_range(random, 0, 10); i > 0; i--) {
        if (!one_in(random, 3)) {
            use_any_colour(pen, random);
        }
        PICK(random, parts)(pen, random, width, height);
    }
}

// Each gives the file's name, and sets the size of `map` to that of its pixels.
typedef const char *odd_file_maker(GRand *random, ww_heightmap *map);

static inline const char *save_odd_picture(GRand *random, ww_heightmap *map) {
    static const int sizes[][2] = {{1, 1},    {2, 300},  {300, 2},   {7, 5},     {33, 31},
                                   {900, 17}, {128, 64}, {160, 120}, {150, 210}, {320, 240}};
    const int *size = PICK(random, sizes);
    const int pixels = size[0] * size[1];
    cairo_surface_t *sheet = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size[0], size[1]);
    cairo_t *pen = cairo_create(sheet);
    draw_odd_picture(pen, random, size[0], size[1]);
    cairo_destroy(pen);
    const uint32_t *argb = (const void *)cairo_image_surface_get_data(sheet);
    const int grain = one_in(random, 2) ? 0 : g_rand_int_range(random, 1, 40);
    const int bands = one_in(random, 6) ? 1 : g_rand_int_range(random, 3, 5);
    float *levels = g_new(float, (size_t)bands *pixels);
    for (int i = 0; i < bands * pixels; i++) {
        const int level = (int)(argb[i % pixels] >> (48 - 8 * (i / pixels)) % 32 & 255);
        const int speck = i / pixels < 3 ? g_rand_int_range(random, -grain, grain + 1) : 0;
        levels[i] = (float)CLAMP(level + speck, 0, 255);
    }
    cairo_surface_destroy(sheet);
    const char *name = bands == 3 && one_in(random, 2) ? "picture.jpg" : "picture.png";
    ww_save_raster(ww_new_raster(size[0], size[1], bands, WW_RAW_UINT8, levels), name);
    g_free(levels);
    *map = (ww_heightmap){size[0], size[1], .samples = NULL};
    return name;
}

// A long thin one, since a map from polygons is always 2,048 pixels along its longer side.
static inline const char *save_odd_coasts(GRand *random, ww_heightmap *map) {
    const int west_deg = g_rand_int_range(random, -180, 180);
    const int south_deg = g_rand_int_range(random, -90, 88);
    g_autoptr(GString) text = g_string_new(
        "{\"type\":\"Feature\",\"properties\":{\"type\":\"sea\"},\"geometry\":{\"type\":"
        "\"Polygon\",\"coordinates\":[[");
    for (int i = 0; i < 30; i++) {
        g_string_append_printf(text, "%s[%d,%de-1]", i > 0 ? "," : "",
                               west_deg + g_rand_int_range(random, 0, 120),
                               10 * south_deg + g_rand_int_range(random, 0, 20));
    }
    g_string_append(text, "]]}}");
    ww_save_bytes("coasts.geojson", text->str, text->len);
    *map = (ww_heightmap){2048, 40, .samples = NULL};
    return "coasts.geojson";
}

// One of the fuzzer's seeds, with some of its digits changed.
static inline const char *save_odd_save(GRand *random, ww_heightmap *map) {
    g_autofree char *text = NULL;
    gsize count = 0;
    assert_true(g_file_get_contents(one_in(random, 2) ? WW_TESTS_FOLDER "/fuzz/azgaar/whole-old.map"
                                                      : WW_TESTS_FOLDER
                                        "/fuzz/azgaar/whole-new.map",
                                    &text, &count, NULL));
    for (int i = g_rand_int_range(random, 0, 6); i > 0; i--) {
        char *digit = strpbrk(text + g_rand_int_range(random, 0, (int)count), "123456789");
        if (digit) {
            *digit = (char)g_rand_int_range(random, '1', '9' + 1);
        }
    }
    ww_save_bytes("save.map", text, count);
    *map = (ww_heightmap){48, 40, .samples = NULL};
    return "save.map";
}

static inline const char *save_odd_file(GRand *random, ww_heightmap *map) {
    odd_file_maker *save = one_in(random, 6)    ? save_odd_save
                           : one_in(random, 12) ? save_odd_coasts
                                                : save_odd_picture;
    return save(random, map);
}

#endif
