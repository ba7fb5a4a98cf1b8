// PNG, compressed on all threads, which libpng and cairo cannot do. Each band of rows is filtered
// and deflated by itself, and ends on a whole byte, so the bands join into one stream.
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "formats/encode/encode.h"

// Bands are cut by the picture's size alone, so any number of threads gives the same bytes.
enum {
    BAND_PIXELS = 1 << 16,
    BANDS_AT_ONCE = 16,
    MOST_PIXEL_BYTES = 4,
};

typedef enum colour_type {
    GREY = 0, // of 16 bits; the others have 8
    RGB = 2,
    RGBA = 6,
} colour_type;

typedef struct png_image {
    int width, height;
    colour_type type;
    // Gives a row's samples as PNG orders them. Called from many threads.
    void (*fill_row)(const struct png_image *image, int row, uint8_t *line);
    const void *pixels;
    double dpi;
    size_t stride;  // of cairo's pixels
    ww_biome biome; // of a mask
    ww_grey_scale scale;
} png_image;

typedef struct band {
    uint8_t *lines[2]; // this row's samples and the last's, each after a pixel of zeros
    uint8_t *filtered, *packed;
    size_t filtered_bytes, packed_bytes;
    uint32_t filtered_adler;
} band;

typedef struct png_writer {
    const png_image *image;
    cairo_write_func_t write;
    void *sink;
    bool stopped; // by the sink
    int band_rows;
    band bands[BANDS_AT_ONCE];
    uLong adler; // of all the filtered rows so far
} png_writer;

static size_t pixel_bytes(const png_image *image) {
    return image->type == GREY ? 2 : image->type == RGB ? 3 : 4;
}

static size_t packed_room(size_t bytes) {
    const size_t flush_bytes = 16;
    return deflateBound(NULL, (uLong)bytes) + flush_bytes;
}

static band new_band(ww_arena *arena, const png_image *image, int rows) {
    const size_t line_bytes = image->width * pixel_bytes(image);
    const size_t bytes = (1 + line_bytes) * (size_t)rows;
    return (band){.lines = {WW_NEW(arena, uint8_t, MOST_PIXEL_BYTES + line_bytes),
                            WW_NEW(arena, uint8_t, MOST_PIXEL_BYTES + line_bytes)},
                  .filtered = WW_NEW(arena, uint8_t, bytes),
                  .packed = WW_NEW(arena, uint8_t, packed_room(bytes))};
}

WW_INLINE uint16_t size_of(int difference) {
    return (uint16_t)abs((int16_t)difference);
}

// Paeth's filter guesses each byte by the neighbour that lies nearest to the plane through three.
WW_VECTORISED static void filter_line(const uint8_t *line, const uint8_t *above, size_t bytes,
                                      size_t pixel_bytes, uint8_t *restrict out) {
    const uint8_t *left = line - pixel_bytes;
    const uint8_t *corner = above - pixel_bytes;
    for (size_t i = 0; i < bytes; i++) {
        const uint16_t left_off = size_of(above[i] - corner[i]);
        const uint16_t above_off = size_of(left[i] - corner[i]);
        const uint16_t corner_off = size_of(left[i] + above[i] - 2 * corner[i]);
        const uint8_t upper = above_off <= corner_off ? above[i] : corner[i];
        out[i] = (uint8_t)(line[i] - (left_off <= MIN(above_off, corner_off) ? left[i] : upper));
    }
}

// Filtered rows hold small numbers and runs of zeros, but few other repeats.
static bool deflate_band(band *rows, bool ends_stream) {
    const int headless_window_bits = -15;
    const int memory_level = 8;
    z_stream stream = {.next_in = rows->filtered,
                       .avail_in = (uInt)rows->filtered_bytes,
                       .next_out = rows->packed,
                       .avail_out = (uInt)packed_room(rows->filtered_bytes)};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, headless_window_bits, memory_level,
                     Z_RLE) != Z_OK) {
        return false;
    }
    const int outcome = deflate(&stream, ends_stream ? Z_FINISH : Z_SYNC_FLUSH);
    rows->packed_bytes = stream.total_out;
    (void)deflateEnd(&stream);
    return outcome == (ends_stream ? Z_STREAM_END : Z_OK) && stream.avail_out > 0;
}

static bool pack(band *rows, const png_image *image, int top, int count) {
    const uint8_t paeth_filter = 4;
    const size_t bytes = image->width * pixel_bytes(image);
    uint8_t *const lines[2] = {rows->lines[0] + MOST_PIXEL_BYTES,
                               rows->lines[1] + MOST_PIXEL_BYTES};
    if (top > 0) {
        image->fill_row(image, top - 1, lines[1]);
    }
    for (int row = 0; row < count; row++) {
        uint8_t *out = rows->filtered + row * (1 + bytes);
        image->fill_row(image, top + row, lines[row % 2]);
        out[0] = paeth_filter;
        filter_line(lines[row % 2], lines[1 - row % 2], bytes, pixel_bytes(image), out + 1);
    }
    rows->filtered_bytes = count * (1 + bytes);
    rows->filtered_adler = (uint32_t)adler32_z(1, rows->filtered, rows->filtered_bytes);
    return deflate_band(rows, top + count == image->height);
}

static void put(png_writer *png, const void *bytes, size_t count) {
    png->stopped =
        png->stopped || png->write(png->sink, bytes, (unsigned)count) != CAIRO_STATUS_SUCCESS;
}

static void put_chunk(png_writer *png, const char type[4], const void *bytes, size_t count) {
    const uint32_t crc = (uint32_t)crc32_z(crc32_z(0, (const Bytef *)type, 4), bytes, count);
    put(png, &(uint32_t){GUINT32_TO_BE((uint32_t)count)}, 4);
    put(png, type, 4);
    put(png, bytes, count);
    put(png, &(uint32_t){GUINT32_TO_BE(crc)}, 4);
}

static void put_header(png_writer *png) {
    const png_image *image = png->image;
    const struct {
        uint32_t width, height;
        uint8_t bits, colour_type, compression, filtering, interlacing;
    } header = {GUINT32_TO_BE(image->width), GUINT32_TO_BE(image->height),
                .bits = image->type == GREY ? 16 : 8, .colour_type = (uint8_t)image->type};
    put(png, "\x89PNG\r\n\x1a\n", 8);
    put_chunk(png, "IHDR", &header, 13);
    if (image->dpi > 0) {
        const double inches_per_m = 1 / 0.0254;
        const uint32_t px_per_m = GUINT32_TO_BE((uint32_t)lround(image->dpi * inches_per_m));
        const struct {
            uint32_t across, down;
            uint8_t in_metres;
        } density = {px_per_m, px_per_m, true};
        put_chunk(png, "pHYs", &density, 9);
    }
    put_chunk(png, "IDAT", "\x78\x01", 2); // zlib's header: a 32 KiB window, the fastest level
}

// Returns false when out of memory.
static bool put_bands(png_writer *png, int top) {
    const int height = png->image->height;
    const int count = ww_clamp_int((height - top - 1) / png->band_rows + 1, 1, BANDS_AT_ONCE);
    bool packed = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : packed)
    for (int index = 0; index < count; index++) {
        const int first = top + index * png->band_rows;
        packed = pack(&png->bands[index], png->image, first,
                      ww_clamp_int(height - first, 1, png->band_rows)) &&
                 packed;
    }
    for (const band *rows = png->bands; rows < png->bands + count; rows++) {
        put_chunk(png, "IDAT", rows->packed, rows->packed_bytes);
        png->adler =
            adler32_combine(png->adler, rows->filtered_adler, (z_off_t)rows->filtered_bytes);
    }
    return packed;
}

static ww_status put_image(png_writer *png, const ww_progress *progress, ww_error *error) {
    const int height = png->image->height;
    put_header(png);
    for (int top = 0; top < height && !png->stopped; top += BANDS_AT_ONCE * png->band_rows) {
        WW_TRY(ww_report(progress, WW_WRITING_STEP, (double)top / height, error));
        if (!put_bands(png, top)) {
            return ww_fail_memory(error);
        }
    }
    put_chunk(png, "IDAT", &(uint32_t){GUINT32_TO_BE((uint32_t)png->adler)}, 4);
    put_chunk(png, "IEND", "", 0);
    return WW_OK;
}

// The caller finds out from the sink whether that failed.
static ww_status write_png(const png_image *image, cairo_write_func_t write, void *sink,
                           const ww_progress *progress, ww_error *error) {
    png_writer png = {image, write, sink, .adler = 1,
                      .band_rows = ww_clamp_int(BAND_PIXELS / image->width, 1, image->height)};
    ww_arena arena = {0};
    for (int index = 0; index < BANDS_AT_ONCE && index * png.band_rows < image->height; index++) {
        png.bands[index] = new_band(&arena, image, png.band_rows);
    }
    const ww_status status =
        arena.failed ? ww_fail_memory(error) : put_image(&png, progress, error);
    ww_arena_free(&arena);
    return status;
}

static ww_status encode(const ww_output *out, const png_image *image, ww_error *error) {
    WW_TRY(write_png(image, ww_write_bytes, out->stream, out->progress, error));
    return ww_flush_output(out, error);
}

WW_INLINE void to_rgb(const uint32_t *argb, size_t width, uint8_t *restrict rgb) {
    for (size_t column = 0; column < width; column++) {
        rgb[3 * column] = (uint8_t)(argb[column] >> 16);
        rgb[3 * column + 1] = (uint8_t)(argb[column] >> 8);
        rgb[3 * column + 2] = (uint8_t)argb[column];
    }
}

// cairo keeps colours multiplied by their alpha; PNG does not. Floats divide in vectors, and are
// exact for numbers this small.
WW_INLINE uint8_t straightened(uint32_t value, uint32_t alpha) {
    const int scaled = (int)((value & 255) * 255 + alpha / 2);
    return (uint8_t)(int)((float)scaled / ww_max((float)(int)alpha, 1));
}

WW_INLINE void to_rgba(const uint32_t *argb, size_t width, uint8_t *restrict rgba) {
    for (size_t column = 0; column < width; column++) {
        const uint32_t alpha = argb[column] >> 24;
        rgba[4 * column] = straightened(argb[column] >> 16, alpha);
        rgba[4 * column + 1] = straightened(argb[column] >> 8, alpha);
        rgba[4 * column + 2] = straightened(argb[column], alpha);
        rgba[4 * column + 3] = (uint8_t)alpha;
    }
}

WW_VECTORISED static void fill_colours(const png_image *image, int row, uint8_t *line) {
    const uint32_t *argb = (const uint32_t *)image->pixels + row * image->stride;
    if (image->type == RGBA) {
        to_rgba(argb, image->width, line);
    } else {
        to_rgb(argb, image->width, line);
    }
}

static ww_status image_of(cairo_surface_t *picture, colour_type type, png_image *image,
                          ww_error *error) {
    cairo_surface_flush(picture);
    *image = (png_image){cairo_image_surface_get_width(picture),
                         cairo_image_surface_get_height(picture),
                         type,
                         fill_colours,
                         cairo_image_surface_get_data(picture),
                         .stride = cairo_image_surface_get_stride(picture) / sizeof(uint32_t)};
    return cairo_surface_status(picture) == CAIRO_STATUS_SUCCESS ? WW_OK : ww_fail_memory(error);
}

ww_status ww_encode_png(const ww_output *out, cairo_surface_t *picture, bool with_alpha, double dpi,
                        ww_error *error) {
    png_image image;
    WW_TRY(image_of(picture, with_alpha ? RGBA : RGB, &image, error));
    image.dpi = dpi;
    return encode(out, &image, error);
}

ww_status ww_append_png(GString *bytes, cairo_surface_t *picture, const ww_progress *progress,
                        ww_error *error) {
    png_image image;
    WW_TRY(image_of(picture, RGBA, &image, error));
    return write_png(&image, ww_append_bytes, bytes, progress, error);
}

static void fill_mask(const png_image *image, int row, uint8_t *line) {
    const uint8_t *biomes = (const uint8_t *)image->pixels + (size_t)row * image->width;
    for (size_t column = 0; column < (size_t)image->width; column++) {
        memset(line + 3 * column, biomes[column] == image->biome ? UINT8_MAX : 0, 3);
    }
}

ww_status ww_encode_biome_mask(const ww_output *out, const ww_class_map *biomes, ww_biome biome,
                               double dpi, ww_error *error) {
    const png_image image = {biomes->width, biomes->height, RGB, fill_mask, biomes->numbers,
                             dpi,           .biome = biome};
    return encode(out, &image, error);
}

static void fill_greys(const png_image *image, int row, uint8_t *line) {
    const ww_terrain *terrain = image->pixels;
    for (size_t column = 0; column < (size_t)terrain->width; column++) {
        const size_t pixel = (size_t)row * terrain->width + column;
        const uint16_t grey = ww_grey_of(terrain, pixel, image->scale);
        line[2 * column] = (uint8_t)(grey >> 8);
        line[2 * column + 1] = (uint8_t)grey;
    }
}

ww_status ww_encode_scaled_png(const ww_output *out, const ww_terrain *terrain, ww_grey_scale scale,
                               ww_error *error) {
    const png_image image = {terrain->width, terrain->height, GREY,
                             fill_greys,     terrain,         .scale = scale};
    return encode(out, &image, error);
}

ww_status ww_encode_grey_png(const ww_output *out, const ww_terrain *terrain, float peak_m,
                             ww_error *error) {
    return ww_encode_scaled_png(out, terrain, (ww_grey_scale){peak_m, 0}, error);
}
