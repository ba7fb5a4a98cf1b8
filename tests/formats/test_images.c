#include <sys/stat.h>
#include <unistd.h>

#include "base/noise.h"
#include "formats/reading.h"

enum {
    MOST_PIXELS = 64 * 64,
    SEA_GREY = 10,
};

static const struct format {
    const char *name;
    int bands;
    GDALDataType type;
    const char *words;
    float tolerance;
} formats[] = {
    {"a.png", 1, GDT_UInt16, "PNG, 16-bit grey", 0},
    {"b.png", 3, GDT_Byte, "PNG, 8-bit colour", 0},
    {"a.tif", 1, GDT_Float32, "TIFF, 32-bit floats", 0},
    {"a.jpg", 1, GDT_Byte, "JPEG, 8-bit grey", 2},
    {"a.webp", 3, GDT_Byte, "WebP, 8-bit colour", 0},
    {"a.bmp", 3, GDT_Byte, "BMP, 8-bit colour", 0},
    {"a.pgm", 1, GDT_UInt16, "PGM, 16-bit grey", 0},
    {"a.asc", 1, GDT_Float32, "ESRI ASCII grid, 32-bit floats", 0},
    {"a.ter", 1, GDT_Float32, "Terragen, 16-bit integers", 0.1F},
    {"a.bt", 1, GDT_Float32, "BT, 32-bit floats", 0},
};

typedef struct terrain {
    int width, height;
    float greys[3 * MOST_PIXELS];
} terrain;

// No grey lies near SEA_GREY, so that a lossy format's coast can be exact too.
static terrain random_terrain(uint32_t seed) {
    terrain made = {24 + (int)(40 * ww_random(seed, 0)), 24 + (int)(40 * ww_random(seed, 1)), {0}};
    const int pixels = made.width * made.height;
    for (int i = 0; i < 3 * pixels; i++) {
        const int row = i % pixels / made.width;
        const float noise =
            ww_simplex(seed, (float[]){(float)(i % made.width) / 20, (float)row / 20, 0.5F});
        made.greys[i] = noise > 0 ? roundf(2 * SEA_GREY + 200 * noise) : 0;
    }
    return made;
}

static void save_as(const terrain *land, const struct format *format) {
    GDALDatasetH raster =
        ww_new_raster(land->width, land->height, format->bands, format->type, land->greys);
    if (format->type == GDT_Float32 && !g_str_has_suffix(format->name, ".tif")) {
        ww_georeference(raster, 0, 1000, 5000, 1, -1);
    }
    ww_save_raster(raster, format->name);
}

static void assert_same_ground(ww_heightmap map, const terrain *land, bool flipped,
                               float tolerance) {
    assert_int_equal(map.width, land->width);
    assert_int_equal(map.height, land->height);
    for (int i = 0; i < map.width * map.height; i++) {
        const int row = flipped ? map.height - 1 - i / map.width : i / map.width;
        const float grey = land->greys[row * map.width + i % map.width];
        assert_int_equal(map.samples[i] > SEA_GREY, grey > SEA_GREY);
        assert_within(map.samples[i], grey, grey > SEA_GREY ? tolerance : SEA_GREY);
    }
}

static void the_same_terrain_gives_the_same_coast_in_every_format(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 6; seed++) {
        const terrain land = random_terrain(seed);
        const bool flipped = seed % 2 == 0;
        for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
            save_as(&land, &formats[i]);
            const int files = ww_count_files();
            const ww_heightmap map = read_with(formats[i].name, flipped ? "flip=yes" : "");
            assert_string_equal(source.format, formats[i].words);
            assert_same_ground(map, &land, flipped, formats[i].tolerance);
            assert_int_equal(ww_count_files(), files);
        }
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "P2\r\n# by hand\r\n%d %d 255\r\n", land.width, land.height);
        for (int i = 0; i < land.width * land.height; i++) {
            g_string_append_printf(text, "%d ", (int)land.greys[i]);
        }
        ww_save_bytes("plain.pgm", text->str, text->len);
        assert_same_ground(read_with("plain.pgm", ""), &land, false, 0);
        ww_save_bytes("plain.pgm", text->str, text->len - 9);
        assert_unreadable("plain.pgm", "cut short");

        ww_save_bytes("a.r32", land.greys, sizeof(float) * land.width * land.height);
        g_string_printf(text, "raw-size=%d,%d%s", land.width, land.height,
                        flipped ? " flip=yes" : "");
        assert_same_ground(read_with("a.r32", text->str), &land, flipped, 0);
    }
}

static void every_format_is_refused_when_cut_short(void **state) {
    (void)state;
    const terrain land = random_terrain(7);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        save_as(&land, &formats[i]);
        struct stat whole;
        assert_int_equal(stat(formats[i].name, &whole), 0);
        for (off_t size = whole.st_size * 19 / 20; size > 300; size = size * 2 / 3) {
            assert_int_equal(truncate(formats[i].name, size), 0);
            assert_unreadable(formats[i].name, "cut short");
        }
    }
}

static void an_ascii_grid_is_placed_by_its_prj(void **state) {
    (void)state;
    GDALDatasetH raster = ww_new_raster(2, 2, 1, GDT_Float32, (float[]){1, 2, 3, 4});
    ww_georeference(raster, 32633, 500000, 5000000, 1000, -1000);
    const ww_heightmap map = saved_and_read(raster, "utm.asc");
    assert_true(map.placed && map.in_metres);
    assert_within(map.bounds.west_deg, 15, 0.01);
}

static void assert_two_samples(const char *name, float first, float second) {
    const ww_heightmap map = read_with(name, "");
    assert_int_equal(map.width * map.height, 2);
    assert_samples((ww_heightmap){.width = 2, .height = 1, .samples = map.samples},
                   (float[]){first, second});
}

static void a_bt_file_has_its_own_vertical_scale(void **state) {
    (void)state;
    ww_save_raster(ww_new_raster(2, 1, 1, GDT_Int16, (float[]){100, 300}), "feet.bt");
    g_autofree char *bytes = NULL;
    gsize count = 0;
    assert_true(g_file_get_contents("feet.bt", &bytes, &count, NULL));
    memcpy(bytes + 62, (uint8_t[]){0, 0, 0x80, 0x3e}, 4); // 0.25
    ww_save_bytes("feet.bt", bytes, count);
    assert_two_samples("feet.bt", 25, 75);
}

// The stored picture is 24 by 16, with a bright first block and a dimmer one beside it.
static void a_jpeg_is_turned_as_its_exif_tag_says(void **state) {
    (void)state;
    float greys[24 * 16] = {0};
    for (int i = 0; i < 24 * 8; i++) {
        greys[i] = i % 24 < 8 ? 200 : i % 24 < 16 ? 100 : 0;
    }
    // For each orientation: the shown width, then x and y of a pixel of each block.
    const int shown[8][5] = {{24, 0, 0, 12, 0},    {24, 23, 0, 12, 0}, {24, 23, 15, 12, 15},
                             {24, 0, 15, 12, 15},  {16, 0, 0, 0, 12},  {16, 15, 0, 15, 12},
                             {16, 15, 23, 15, 12}, {16, 0, 23, 0, 12}};
    for (int i = 0; i < 8; i++) {
        GDALDatasetH raster = ww_new_raster(24, 16, 1, GDT_Byte, greys);
        GDALSetMetadataItem(raster, "EXIF_Orientation", (char[]){(char)('1' + i), 0}, NULL);
        const ww_heightmap map = saved_and_read(raster, "photo.jpg");
        assert_int_equal(map.width, shown[i][0]);
        assert_within(map.samples[shown[i][2] * map.width + shown[i][1]], 200, 1);
        assert_within(map.samples[shown[i][4] * map.width + shown[i][3]], 100, 1);
    }
}

// A picture one pixel wide and two tall, whose last words are `tail`.
static void save_newer_bmp(uint32_t bits, uint32_t colours, const uint32_t *tail, size_t words) {
    uint32_t head[3 + 31 + 8] = {
        0, 0, 138 + 4 * colours, 124, 1,        2,      1 | bits << 16, bits == 32 ? 3 : 0, 8,
        0, 0, colours,           0,   0xff0000, 0xff00, 0xff,           0xff000000};
    memcpy(head + 3 + 31, tail, words * sizeof *tail);
    uint8_t bytes[2 + sizeof head] = {'B', 'M'};
    for (size_t i = 0; i < sizeof head; i++) {
        bytes[2 + i] = (uint8_t)(head[i / 4] >> i % 4 * 8);
    }
    ww_save_bytes("v5.bmp", bytes, 138 + 4 * words);
}

static void a_bmp_with_the_newest_header_keeps_its_palette_and_alpha(void **state) {
    (void)state;
    save_newer_bmp(8, 2, (uint32_t[]){0x0a0a0a, 0x5a5a5a, 0, 1}, 4);
    assert_two_samples("v5.bmp", 90, 10);
    save_newer_bmp(32, 0, (uint32_t[]){0xff5a5a5a, 0x000a0a0a}, 2);
    assert_two_samples("v5.bmp", NAN, 90);
    save_newer_bmp(32, 0, (uint32_t[]){0xff5a5a5a}, 1);
    assert_unreadable("v5.bmp", "cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(the_same_terrain_gives_the_same_coast_in_every_format),
        ww_file_test(every_format_is_refused_when_cut_short),
        ww_file_test(an_ascii_grid_is_placed_by_its_prj),
        ww_file_test(a_bt_file_has_its_own_vertical_scale),
        ww_file_test(a_jpeg_is_turned_as_its_exif_tag_says),
        ww_file_test(a_bmp_with_the_newest_header_keeps_its_palette_and_alpha),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
