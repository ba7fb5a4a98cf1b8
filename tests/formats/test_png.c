#include <omp.h>
#include <png.h>

#include "base/noise.h"
#include "formats/formats.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(colours_come_out_straight),
        ww_file_test(a_picture_of_many_bands_reads_back_whatever_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
