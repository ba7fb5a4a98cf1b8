#include <omp.h>
#include <png.h>
#include <zlib.h>

#include "base/noise.h"
#include "formats/encode/encode.h"
#include "support/checks.h"
#include "support/files.h"

static ww_status write_png(cairo_surface_t *picture, bool with_alpha, const char *name,
                           ww_error *error) {
    const ww_output out = {name, fopen(name, "w+b"), name, &(ww_progress){0}};
    const ww_status status = ww_encode_png(&out, picture, with_alpha, 0, error);
    assert_int_equal(fclose(out.stream), 0);
    return status;
}

static ww_status write_pixels(const char *name, bool with_alpha, ww_error *error) {
    uint32_t argb[] = {0xff102030, 0x80800040, 0};
    cairo_surface_t *picture = cairo_image_surface_create_for_data(
        (unsigned char *)argb, CAIRO_FORMAT_ARGB32, with_alpha ? 3 : 1, 1, sizeof argb);
    const ww_status status = write_png(picture, with_alpha, name, error);
    cairo_surface_destroy(picture);
    return status;
}

static void assert_png_holds(const char *name, png_uint_32 format, const png_byte *expected,
                             size_t size) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    png_byte found[16];
    assert_true(png_image_begin_read_from_file(&image, name));
    assert_int_equal(image.format, format);
    assert_int_equal(PNG_IMAGE_SIZE(image), size);
    assert_true(png_image_finish_read(&image, NULL, found, 0, NULL));
    assert_memory_equal(found, expected, size);
}

static void colours_come_out_straight(void **state) {
    (void)state;
    assert_int_equal(write_pixels("clear.png", true, NULL), WW_OK);
    assert_png_holds("clear.png", PNG_FORMAT_RGBA,
                     (png_byte[]){16, 32, 48, 255, 255, 0, 128, 128, 0, 0, 0, 0}, 12);
    assert_int_equal(write_pixels("opaque.png", false, NULL), WW_OK);
    assert_png_holds("opaque.png", PNG_FORMAT_RGB, (png_byte[]){16, 32, 48}, 3);
}

// Noise does not compress, so every band needs all of its room.
static void a_picture_of_many_bands_reads_back_whatever_the_threads(void **state) {
    (void)state;
    enum {
        WIDTH = 1501,
        HEIGHT = 1499
    };
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    uint32_t *argb = (void *)cairo_image_surface_get_data(picture);
    for (uint32_t pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        argb[pixel] = 0xff000000 | (uint32_t)(ww_random(1, pixel) * (1 << 24));
    }
    omp_set_num_threads(1);
    assert_int_equal(write_png(picture, false, "one.png", NULL), WW_OK);
    omp_set_num_threads(3);
    assert_int_equal(write_png(picture, false, "three.png", NULL), WW_OK);
    assert_true(ww_same_bytes("one.png", "three.png"));
    cairo_surface_t *read = cairo_image_surface_create_from_png("three.png");
    assert_int_equal(cairo_surface_status(read), CAIRO_STATUS_SUCCESS);
    assert_memory_equal(cairo_image_surface_get_data(read), argb, sizeof *argb * WIDTH * HEIGHT);
    cairo_surface_destroy(read);
    cairo_surface_destroy(picture);
}

static size_t assert_inflates(const uint8_t *bytes, size_t count) {
    g_autofree uint8_t *packed = g_malloc(ww_deflate_room(count));
    g_autofree uint8_t *found = g_malloc(count + 1);
    const size_t packed_count = ww_deflate_rows(bytes, count, true, packed);
    z_stream stream = {.next_in = packed,
                       .avail_in = (uInt)packed_count,
                       .next_out = found,
                       .avail_out = (uInt)count + 1};
    assert_int_equal(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
    assert_int_equal(stream.total_in, packed_count);
    assert_int_equal(stream.total_out, count);
    assert_memory_equal(found, bytes, count);
    assert_int_equal(inflateEnd(&stream), Z_OK);
    return packed_count;
}

static void runs_of_every_length_inflate_at_any_place(void **state) {
    (void)state;
    for (size_t zeros = 0; zeros < 540; zeros++) {
        const size_t before = zeros % 7;
        const size_t count = before + zeros + zeros % 3;
        g_autofree uint8_t *bytes = g_malloc(count + 1);
        memset(bytes, 9, count + 1);
        memset(bytes + before, 0, zeros);
        assert_inflates(bytes, count);
    }
}

// Each value is half as common as the last, which would give the rarest codes of 20 bits.
static void skewed_bytes_pack_near_their_entropy(void **state) {
    (void)state;
    const uint32_t count = 1 << 20;
    g_autofree uint8_t *bytes = g_malloc0(count);
    assert_true(assert_inflates(bytes, count) < count / 500);
    for (uint32_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(1 + g_bit_nth_lsf(i + 1, -1));
    }
    assert_within(8.0 * (double)assert_inflates(bytes, count) / count, 2, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_of_every_length_inflate_at_any_place),
        cmocka_unit_test(skewed_bytes_pack_near_their_entropy),
        ww_file_test(colours_come_out_straight),
        ww_file_test(a_picture_of_many_bands_reads_back_whatever_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
