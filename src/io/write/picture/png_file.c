#include "io/write/picture/png_file.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <zlib.h>

#include "base/maths.h"

#include "io/write/picture/png_band.h"

// Bands are cut by the picture's size alone, so any number of threads gives the same bytes.
enum {
    BAND_PIXELS = 1 << 17,
    BANDS_AT_ONCE = 16,
};

typedef struct png_writer {
    ww_pixels picture;
    const ww_progress *progress;
    int band_rows;
    double dpi;
    ww_png_band bands[BANDS_AT_ONCE];
    FILE *file;
    uLong adler;         // of all the filtered rows so far
    const char *failure; // the first
} png_writer;

static void put(png_writer *png, const void *bytes, size_t count) {
    if (!png->failure && fwrite(bytes, 1, count, png->file) != count) {
        png->failure = g_strerror(errno);
    }
}

static void put_chunk(png_writer *png, const char type[4], const void *bytes, size_t count) {
    const uint32_t length = GUINT32_TO_BE((uint32_t)count);
    const uint32_t crc = (uint32_t)crc32_z(crc32_z(0, (const Bytef *)type, 4), bytes, count);
    put(png, &length, sizeof length);
    put(png, type, 4);
    put(png, bytes, count);
    put(png, &(uint32_t){GUINT32_TO_BE(crc)}, sizeof crc);
}

static void put_printed_size(png_writer *png) {
    enum {
        METRE = 1,
        CHUNK_BYTES = 9
    };
    const double inches_per_m = 1 / 0.0254;
    const uint32_t px_per_m = GUINT32_TO_BE((uint32_t)lround(png->dpi * inches_per_m));
    const struct {
        uint32_t across, down;
        uint8_t unit;
    } density = {px_per_m, px_per_m, METRE};
    put_chunk(png, "pHYs", &density, CHUNK_BYTES);
}

static void put_header(png_writer *png) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const uint8_t zlib_header[] = {0x78,
                                          0x01}; // deflate, a 32 KiB window, the fastest level
    enum {
        RGB = 2,
        RGBA = 6,
        HEADER_BYTES = 13
    };
    const struct {
        uint32_t width, height;
        uint8_t bits, colour_type, compression, filtering, interlacing;
    } header = {GUINT32_TO_BE(png->picture.width), GUINT32_TO_BE(png->picture.height), .bits = 8,
                .colour_type = png->picture.with_alpha ? RGBA : RGB};
    put(png, signature, sizeof signature);
    put_chunk(png, "IHDR", &header, HEADER_BYTES);
    if (png->dpi > 0) {
        put_printed_size(png);
    }
    put_chunk(png, "IDAT", zlib_header, sizeof zlib_header);
}

static void put_bands(png_writer *png, int top) {
    const int height = png->picture.height;
    const int count = ww_clamp_int((height - top - 1) / png->band_rows + 1, 1, BANDS_AT_ONCE);
    bool packed = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : packed)
    for (int index = 0; index < count; index++) {
        const int first = top + index * png->band_rows;
        const int rows = ww_clamp_int(height - first, 1, png->band_rows);
        packed = ww_png_band_pack(&png->bands[index], &png->picture, first, rows) && packed;
    }
    if (!packed) {
        png->failure = g_strerror(ENOMEM);
        return;
    }
    for (const ww_png_band *band = png->bands; band < png->bands + count; band++) {
        put_chunk(png, "IDAT", band->packed, band->packed_bytes);
        png->adler =
            adler32_combine(png->adler, band->filtered_adler, (z_off_t)band->filtered_bytes);
    }
}

static void put_picture(png_writer *png) {
    put_header(png);
    const int height = png->picture.height;
    for (int top = 0; top < height && !png->failure; top += BANDS_AT_ONCE * png->band_rows) {
        if (ww_report(png->progress, "writing", (double)top / height, NULL) == WW_OK) {
            put_bands(png, top);
        } else {
            png->failure = ww_write_cancelled;
        }
    }
    const uint32_t adler = GUINT32_TO_BE((uint32_t)png->adler);
    put_chunk(png, "IDAT", &adler, sizeof adler);
    put_chunk(png, "IEND", "", 0);
}

static const char *put_png(FILE *file, cairo_surface_t *picture, bool with_alpha, double dpi,
                           const ww_progress *progress) {
    cairo_surface_flush(picture);
    const ww_pixels pixels = {
        (const void *)cairo_image_surface_get_data(picture), cairo_image_surface_get_width(picture),
        cairo_image_surface_get_height(picture),
        (size_t)cairo_image_surface_get_stride(picture) / sizeof(uint32_t), with_alpha};
    png_writer png = {
        pixels, progress,     ww_clamp_int(BAND_PIXELS / pixels.width, 1, pixels.height),
        dpi,    .file = file, .adler = 1};
    ww_arena arena = {0};
    for (int index = 0; index < BANDS_AT_ONCE && index * png.band_rows < pixels.height; index++) {
        png.bands[index] = ww_png_band_new(&arena, &pixels, png.band_rows);
    }
    if (arena.failed) {
        png.failure = g_strerror(ENOMEM);
    } else {
        put_picture(&png);
    }
    ww_arena_free(&arena);
    return !png.failure && fflush(file) != 0 ? g_strerror(errno) : png.failure;
}

const char *ww_put_png(FILE *file, cairo_surface_t *picture, bool with_alpha,
                       const ww_progress *progress) {
    return put_png(file, picture, with_alpha, 0, progress);
}

typedef struct png_content {
    cairo_surface_t *picture;
    bool with_alpha;
    double dpi;
    const ww_progress *progress;
} png_content;

static const char *write_file(FILE *file, void *content) {
    const png_content *png = content;
    return put_png(file, png->picture, png->with_alpha, png->dpi, png->progress);
}

ww_status ww_outputs_add_png(ww_outputs *outputs, const char *path, cairo_surface_t *picture,
                             bool with_alpha, ww_error *error) {
    png_content png = {picture, with_alpha, outputs->scene->params.dpi,
                       &outputs->scene->model->progress};
    return ww_outputs_add_stream(outputs, path, write_file, &png, error);
}
