#include "io/write/picture/png_band.h"

#include <string.h>
#include <zlib.h>

#include "base/maths.h"

enum {
    FILTER_UP = 2,
    FLUSH_BYTES = 16, // more than the empty block that ends a piece on a whole byte
};

static size_t line_bytes(const ww_pixels *picture) {
    return (size_t)picture->width * (picture->with_alpha ? 4 : 3);
}

ww_png_band ww_png_band_new(ww_arena *arena, const ww_pixels *picture, int rows) {
    const size_t bytes = (1 + line_bytes(picture)) * (size_t)rows;
    const size_t capacity = compressBound(bytes) + FLUSH_BYTES;
    return (ww_png_band){.lines = {WW_NEW(arena, uint8_t, line_bytes(picture)),
                                   WW_NEW(arena, uint8_t, line_bytes(picture))},
                         .filtered = WW_NEW(arena, uint8_t, bytes),
                         .packed = WW_NEW(arena, uint8_t, capacity),
                         .packed_capacity = capacity};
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

WW_VECTORISED static void convert_row(const ww_pixels *picture, int row, uint8_t *line) {
    if (row < 0) {
        memset(line, 0, line_bytes(picture));
    } else if (picture->with_alpha) {
        to_rgba(picture->argb + row * picture->stride, picture->width, line);
    } else {
        to_rgb(picture->argb + row * picture->stride, picture->width, line);
    }
}

static void filter(ww_png_band *band, const ww_pixels *picture, int top, int rows) {
    const size_t bytes = line_bytes(picture);
    convert_row(picture, top - 1, band->lines[1]);
    for (int row = 0; row < rows; row++) {
        uint8_t *line = band->lines[row % 2];
        const uint8_t *above = band->lines[1 - row % 2];
        uint8_t *out = band->filtered + row * (1 + bytes);
        convert_row(picture, top + row, line);
        *out++ = FILTER_UP;
        for (size_t i = 0; i < bytes; i++) {
            out[i] = (uint8_t)(line[i] - above[i]);
        }
    }
    band->filtered_bytes = rows * (1 + bytes);
    band->filtered_adler = (uint32_t)adler32_z(1, band->filtered, band->filtered_bytes);
}

bool ww_png_band_pack(ww_png_band *band, const ww_pixels *picture, int top, int rows) {
    const int headless_window_bits = -MAX_WBITS;
    const int memory_level = 8; // zlib's default, for which compressBound() holds
    filter(band, picture, top, rows);
    z_stream stream = {.next_in = band->filtered,
                       .avail_in = (uInt)band->filtered_bytes,
                       .next_out = band->packed,
                       .avail_out = (uInt)band->packed_capacity};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, headless_window_bits, memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        return false;
    }
    const bool last = top + rows == picture->height;
    const int outcome = deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH);
    band->packed_bytes = stream.total_out;
    (void)deflateEnd(&stream);
    return outcome == (last ? Z_STREAM_END : Z_OK) && stream.avail_out > 0;
}
