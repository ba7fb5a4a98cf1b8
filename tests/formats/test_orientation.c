// Every format that can say how its picture is turned is shown that way.
#include <tiffio.h>
#include <webp/encode.h>
#include <zlib.h>

#include "reading.h"

enum {
    WIDTH = 3,
    HEIGHT = 2,
    EXIF_BYTES = 26,
};

static const uint8_t stored[WIDTH * HEIGHT] = {1, 2, 3, 4, 5, 6};

// For each value of the tag, from 1. The last four are 2 wide.
static const char shown[][WIDTH * HEIGHT + 1] = {"123456", "321654", "654321", "456123",
                                                 "142536", "415263", "635241", "362514"};

static void assert_shown(const char *name, int orientation) {
    const ww_file file = ww_load_file(name);
    ww_painting painting;
    assert_int_equal(ww_decode_painting(&file, &painting, &arena, &(ww_progress){0}, NULL), WW_OK);
    assert_int_equal(painting.width, orientation > 4 ? HEIGHT : WIDTH);
    for (size_t i = 0; i < WIDTH * HEIGHT; i++) {
        assert_int_equal(painting.rgba[4 * i], shown[orientation - 1][i] - '0');
    }
    assert_int_equal(read_with(name, "").width, painting.width);
}

static void append_exif(GByteArray *bytes, int orientation) {
    const uint8_t exif[EXIF_BYTES] = {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1,
                                      1,   18,  0, 3,  0, 0, 0, 1, 0, (uint8_t)orientation};
    g_byte_array_append(bytes, exif, EXIF_BYTES);
}

static void append(GByteArray *bytes, const void *more, size_t count) {
    g_byte_array_append(bytes, more, (guint)count);
}

// Some programs put the chunk after the pixels.
static void save_png(int orientation, bool comes_last) {
    const size_t header_bytes = 33;
    const size_t end_bytes = 12;
    ww_save_raster(ww_new_raster(WIDTH, HEIGHT, 1, WW_RAW_UINT8, (float[]){1, 2, 3, 4, 5, 6}),
                   "plain.png");
    const ww_file plain = ww_load_file("plain.png");
    const size_t at = comes_last ? plain.count - end_bytes : header_bytes;
    g_autoptr(GByteArray) png = g_byte_array_new();
    append(png, plain.bytes, at);
    append(png, "\0\0\0\32eXIf", 8);
    append_exif(png, orientation);
    append(png, &(uint32_t){GUINT32_TO_BE(crc32(0, png->data + at + 4, 4 + EXIF_BYTES))}, 4);
    append(png, plain.bytes + at, plain.count - at);
    ww_save_bytes("turned.png", png->data, png->len);
}

static void save_webp(int orientation) {
    const size_t riff_bytes = 12;
    uint8_t rgb[3 * WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof rgb; i++) {
        rgb[i] = stored[i / 3];
    }
    uint8_t *plain = NULL;
    const size_t count = WebPEncodeLosslessRGB(rgb, WIDTH, HEIGHT, 3 * WIDTH, &plain);
    g_autoptr(GByteArray) webp = g_byte_array_new();
    append(webp, "RIFF\0\0\0\0WEBPVP8X\12\0\0\0\10\0\0\0\2\0\0\1\0\0", 30);
    append(webp, plain + riff_bytes, count - riff_bytes);
    append(webp, "EXIF\32\0\0\0", 8);
    append_exif(webp, orientation);
    webp->data[4] = (uint8_t)(webp->len - 8);
    ww_save_bytes("turned.webp", webp->data, webp->len);
    WebPFree(plain);
}

// libtiff itself converts CMYK, and would also turn it.
static void save_tiff(int orientation, bool is_cmyk) {
    TIFF *tiff = TIFFOpen("turned.tif", "w");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, is_cmyk ? 4 : 1);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 is_cmyk ? PHOTOMETRIC_SEPARATED : PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, orientation);
    for (int row = 0; row < HEIGHT; row++) {
        uint8_t line[4 * WIDTH] = {0};
        for (int column = 0; column < WIDTH; column++) {
            const uint8_t grey = stored[row * WIDTH + column];
            line[is_cmyk ? 4 * column + 3 : column] = is_cmyk ? UINT8_MAX - grey : grey;
        }
        assert_int_equal(TIFFWriteScanline(tiff, line, row, 0), 1);
    }
    TIFFClose(tiff);
}

static void all_eight_turns_hold_in_each_format(void **state) {
    (void)state;
    for (int orientation = 1; orientation <= 8; orientation++) {
        for (int variant = 0; variant < 2; variant++) {
            save_png(orientation, variant);
            assert_shown("turned.png", orientation);
            save_tiff(orientation, variant);
            assert_shown("turned.tif", orientation);
        }
        save_webp(orientation);
        assert_shown("turned.webp", orientation);
    }
    save_png(9, false);
    assert_shown("turned.png", 1);
}

static void a_georeference_overrules_the_tag(void **state) {
    (void)state;
    ww_test_raster *raster = ww_new_raster(WIDTH, HEIGHT, 1, WW_RAW_INT16, (float[6]){0, 900});
    ww_georeference(raster, 4326, 10, 50, 1, -1);
    ww_save_raster(raster, "placed.tif");
    TIFFSetWarningHandler(NULL);
    TIFF *tiff = TIFFOpen("placed.tif", "r+");
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_RIGHTTOP);
    TIFFRewriteDirectory(tiff);
    TIFFClose(tiff);
    assert_samples(read_with("placed.tif", ""), (float[6]){0, 900});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(all_eight_turns_hold_in_each_format),
        ww_file_test(a_georeference_overrules_the_tag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
