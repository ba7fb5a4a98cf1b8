// An image that may be a painting rather than a plain heightmap, and the ways of reading one.
#ifndef WW_IMPORT_PICTURE_H
#define WW_IMPORT_PICTURE_H

#include "climate/paint/paint.h"
#include "import/import.h"

typedef struct ww_picture {
    int width, height;
    float *samples; // NaN where it is transparent
    float white;    // as a sample
    bool lossy;
    uint32_t *colours; // 0xAARRGGBB, or NULL until a reading needs them

    // Every so-manyth pixel's colour, from which a reading is chosen.
    uint32_t *thumbnail;
    int stride, thumbnail_width, thumbnail_height;
} ww_picture;

enum {
    WW_RGB_BITS = 0xffffff,
    WW_ALPHA_SHIFT = 24,
};

static inline size_t ww_picture_pixels(const ww_picture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

// Past an edge, the nearest pixel.
static inline size_t ww_picture_pixel(const ww_picture *picture, int column, int row) {
    return (size_t)ww_clamp_int(row, 0, picture->height - 1) * (size_t)picture->width +
           (size_t)ww_clamp_int(column, 0, picture->width - 1);
}

static inline float ww_brightness_of(const ww_picture *picture, uint32_t rgb) {
    const ww_rgb_levels colour = ww_levels_of(rgb & WW_RGB_BITS);
    return (float)(colour.red + colour.green + colour.blue) / 3 * (picture->white / UINT8_MAX);
}

// Fills the picture's samples from one channel, its thumbnail, and its colours if it has room for
// them.
ww_status ww_read_picture(const ww_decoded_image *image, ww_channel channel, ww_picture *picture,
                          ww_arena *scratch, const ww_progress *progress, ww_error *error);

// Each of these changes the samples. All but the last need `colours`, and fail only for memory.

// Samples become metres.
bool ww_apply_height_key(ww_picture *picture, const ww_height_key *key, ww_arena *scratch,
                         ww_notes *notes);

// 0 for sea and white for land, cut halfway between the two colours.
void ww_cut_outline(ww_picture *picture, uint32_t sea_rgb, uint32_t land_rgb);

// The colour becomes 0 and all else stays above it. `sea_sample` is what the colour had.
bool ww_sink_colour(ww_picture *picture, uint32_t sea_rgb, float sea_sample, ww_arena *scratch);

// Makes the faint specks in a lossy picture's black sea 0, and counts them.
bool ww_clear_speckle(ww_picture *picture, ww_arena *scratch, size_t *cleared);

#endif
