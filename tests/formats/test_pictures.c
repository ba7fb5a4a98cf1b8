// Files written out byte by byte, which every build must read without GDAL.
#include "formats/reading.h"

static void assert_two_samples(const char *name, float first, float second) {
    const ww_heightmap map = read_with(name, "");
    assert_int_equal(map.width * map.height, 2);
    assert_samples((ww_heightmap){.width = 2, .height = 1, .samples = map.samples},
                   (float[]){first, second});
}

#define BYTES(text) text, sizeof text - 1

// Each is two pixels, of the greys 90 and 10 unless it says otherwise.
static const struct picture {
    const char *name, *bytes;
    size_t count;
    const char *words;
    float first, second;
    size_t spare_bytes; // at its end, that hold no pixel
} pictures[] = {
    {"a.gif", BYTES("GIF89a\2\0\1\0\x80\0\0ZZZ\n\n\n,\0\0\0\0\2\0\1\0\0\2\2\x44\x0a\0;"),
     "GIF, 8-bit palette", 90, 10, 1},
    {"clear.gif",
     BYTES("GIF89a\2\0\1\0\x80\0\0ZZZ\n\n\n!\xf9\4\1\0\0\1\0,\0\0\0\0\2\0\1\0\0\2\2\x44\x0a\0;"),
     "GIF, 8-bit palette", 90, NAN, 1},
    {"a.tga", BYTES("\0\0\3\0\0\0\0\0\0\0\0\0\1\0\2\0\x08\0\nZ"), "TGA, 8-bit grey", 90, 10, 0},
    {"RUNS.TGA", BYTES("\0\0\x0a\0\0\0\0\0\0\0\0\0\2\0\1\0\x18\0\x81ZZZ"), "TGA, 8-bit colour", 90,
     90, 0},
    {"a.psd",
     BYTES("8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\2\0\x08\0\3"
           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0Z\nZ\nZ\n"),
     "PSD, 8-bit colour", 90, 10, 0},
    {"deep.psd",
     BYTES("8BPS\0\1\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\2\0\x10\0\1"
           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\2\0\n"),
     "PSD, 16-bit grey", 258, 10, 0},
    {"a.pgm", BYTES("P5 2 1 65535\n\1\2\0\n"), "PGM, 16-bit grey", 258, 10, 0},
    {"a.ppm", BYTES("P6\n# by hand\n2 1 255\nZZZ\n\n\n"), "PGM, 8-bit colour", 90, 10, 0},
    {"os2.bmp", BYTES("BM\0\0\0\0\0\0\0\0\x20\0\0\0\x0c\0\0\0\2\0\1\0\1\0\1\0ZZZ\n\n\n\x40\0\0\0"),
     "BMP, 8-bit palette", 90, 10, 3},
    {"555.bmp",
     BYTES("BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\1\0\0\0\1\0\x10\0"
           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x63\x0c\xff\x7f"),
     "BMP, 8-bit colour", 25, 255, 0},
    {"runs.bmp",
     BYTES("BM\0\0\0\0\0\0\0\0\x3e\0\0\0\x28\0\0\0\2\0\0\0\1\0\0\0\1\0\4\0"
           "\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0ZZZ\0\n\n\n\0\2\1\0\1"),
     "BMP, 8-bit palette", 90, 10, 2},
};

static void small_formats_give_their_samples(void **state) {
    (void)state;
    for (const struct picture *one = pictures; one < pictures + G_N_ELEMENTS(pictures); one++) {
        ww_save_bytes(one->name, one->bytes, one->count);
        assert_two_samples(one->name, one->first, one->second);
        assert_string_equal(source.format, one->words);
    }
}

static void each_is_refused_wherever_it_is_cut(void **state) {
    (void)state;
    for (const struct picture *one = pictures; one < pictures + G_N_ELEMENTS(pictures); one++) {
        for (size_t count = 1; count < one->count - one->spare_bytes; count++) {
            ww_save_bytes(one->name, one->bytes, count);
            assert_unreadable(one->name, count > 18 ? "cut short" : "save");
        }
    }
}

// stb reads the start of a file ahead, and the rest straight into the picture.
static void a_longer_picture_is_refused_wherever_it_is_cut(void **state) {
    (void)state;
    static const char tga[18 + 2 * 128] = {[2] = 3, [12] = (char)128, [14] = 2, [16] = 8};
    for (size_t count = 19; count < sizeof tga; count++) {
        ww_save_bytes("a.tga", tga, count);
        assert_unreadable("a.tga", "cut short");
    }
    ww_save_bytes("a.tga", tga, sizeof tga);
    assert_int_equal(read_with("a.tga", "").width, 128);
}

static void a_vast_picture_is_refused_by_its_header(void **state) {
    (void)state;
    ww_save_bytes("a.gif", BYTES("GIF89a\x30\x75\x30\x75\0\0\0;"));
    assert_unreadable("a.gif", "30000 by 30000");
    ww_save_bytes("a.tga", BYTES("\0\0\x0b\0\0\0\0\0\0\0\0\0\x40\x9c\1\0\x08\0\xffZ"));
    assert_unreadable("a.tga", "40000 by 1");
    ww_save_bytes("a.pgm", BYTES("P5 99999999999 1 255 Z"));
    assert_unreadable("a.pgm", "past the limit");
    ww_save_bytes("a.png", BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x10\0\0\0\0\0\1\x08\0\0\0\0"
                                 "\xd9\xa4\x1d\x97"
                                 "\0\0\0\1IDAT"));
    assert_unreadable("a.png", "1048576 by 1");
}

static void a_psd_that_stb_would_misread_is_refused(void **state) {
    (void)state;
    ww_save_bytes("a.psd", BYTES("8BPS\0\1\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\x10\0\1"
                                 "\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\3\1\1\2"));
    assert_unreadable("a.psd", "without compression");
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

static void a_cmyk_jpeg_is_read_as_its_colours(void **state) {
    (void)state;
    const ww_heightmap map = saved_and_read(
        ww_new_raster(1, 1, 4, WW_RAW_UINT8, (float[]){200, 200, 200, 128}), "a.jpg");
    assert_within(map.samples[0], 100, 1);
}

static void strokes_are_a_plane_of_floats(void **state) {
    (void)state;
    const float values[] = {-0.25F, NAN, 3e4F, 0};
    ww_test_raster *raster = ww_new_raster(2, 2, 1, WW_RAW_FLOAT32, values);
    ww_georeference(raster, 3857, 0, 0, 1, 1);
    ww_save_raster(raster, "strokes.tif");
    ww_file file = ww_load_file("strokes.tif");
    ww_heightmap plane;
    assert_int_equal(ww_decode_plane(&file, &source, &plane, &(bool){0}, &arena, NULL), WW_OK);
    assert_counted_samples(plane, 4, values);
    ww_save_raster(ww_new_raster(2, 1, 2, WW_RAW_FLOAT32, values), "two.tif");
    file = ww_load_file("two.tif");
    assert_int_equal(ww_decode_plane(&file, &source, &plane, &(bool){0}, &arena, NULL),
                     WW_BAD_FILE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(small_formats_give_their_samples),
        ww_file_test(each_is_refused_wherever_it_is_cut),
        ww_file_test(a_longer_picture_is_refused_wherever_it_is_cut),
        ww_file_test(a_vast_picture_is_refused_by_its_header),
        ww_file_test(a_psd_that_stb_would_misread_is_refused),
        ww_file_test(a_bmp_with_the_newest_header_keeps_its_palette_and_alpha),
        ww_file_test(a_cmyk_jpeg_is_read_as_its_colours),
        ww_file_test(strokes_are_a_plane_of_floats),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
