#include "io/png_file.h"

#include <errno.h>
#include <glib.h>
#include <png.h>
#include <stdint.h>
#include <stdio.h>

#include "io/output_file.h"

typedef struct png_content {
    const unsigned char *pixels;
    int width, height;
    size_t stride_bytes;
    bool with_alpha;
} png_content;

// cairo keeps colours multiplied by their alpha; PNG does not.
static void convert_row(const png_content *picture, int row, png_byte *out) {
    const uint32_t *argb = (const uint32_t *)(picture->pixels + row * picture->stride_bytes);
    for (int column = 0; column < picture->width; column++) {
        const uint32_t alpha = argb[column] >> 24;
        for (int shift = 16; shift >= 0; shift -= 8) {
            const uint32_t value = (argb[column] >> shift) & 255;
            *out++ =
                (png_byte)(alpha == 255 || alpha == 0 ? value : (value * 255 + alpha / 2) / alpha);
        }
        if (picture->with_alpha) {
            *out++ = (png_byte)alpha;
        }
    }
}

// libpng's own handler would print.
static void leave_quietly(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void write_rows(png_structp png, png_infop info, const png_content *picture,
                       png_byte *row_bytes) {
    png_set_IHDR(png, info, picture->width, picture->height, 8,
                 picture->with_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, 1);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_write_info(png, info);
    for (int row = 0; row < picture->height; row++) {
        convert_row(picture, row, row_bytes);
        png_write_row(png, row_bytes);
    }
    png_write_end(png, info);
}

static bool try_writing(png_structp png, png_infop info, FILE *file, const png_content *picture,
                        png_byte *row_bytes) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_init_io(png, file);
    write_rows(png, info, picture, row_bytes);
    return true;
}

static const char *write_file(const char *path, void *content) {
    const png_content *picture = content;
    FILE *file = fopen(path, "wbx");
    if (!file) {
        return g_strerror(errno);
    }
    png_byte *row_bytes = g_malloc_n(picture->width, 4);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, leave_quietly, NULL);
    png_infop info = png_create_info_struct(png);
    const bool written = info && try_writing(png, info, file, picture, row_bytes);
    const char *failure = written ? NULL : g_strerror(errno);
    png_destroy_write_struct(&png, &info);
    g_free(row_bytes);
    return fclose(file) != 0 && written ? g_strerror(errno) : failure;
}

ww_status ww_write_png(cairo_surface_t *picture, bool with_alpha, const char *path,
                       ww_error *error) {
    cairo_surface_flush(picture);
    png_content content = {cairo_image_surface_get_data(picture),
                           cairo_image_surface_get_width(picture),
                           cairo_image_surface_get_height(picture),
                           (size_t)cairo_image_surface_get_stride(picture), with_alpha};
    return ww_write_whole(path, write_file, &content, error);
}
