// An image that may be a painting rather than a plain heightmap, and the ways of reading one.
#ifndef WW_IMPORT_PICTURE_H
#define WW_IMPORT_PICTURE_H

#include "import/import.h"
#include "import/tally.h"

typedef struct ww_picture {
    int width, height;
    float *samples; // NaN where it is transparent
    float white;    // as a sample
    bool lossy;
    uint32_t *colours; // 0xAARRGGBB, or NULL until a reading needs them
} ww_picture;

enum {
    WW_ALPHA_SHIFT = 24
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

// Fills the picture's samples from one channel, and its colours if it has room for them.
ww_status ww_read_picture(const ww_decoded_image *image, ww_channel channel, ww_picture *picture,
                          ww_arena *scratch, const ww_progress *progress, ww_error *error);

// One pixel, from 0 to 255 in each channel, however many bits it has.
typedef struct ww_shade {
    float red, green, blue, opacity;
} ww_shade;

ww_shade ww_image_shade(const ww_decoded_image *image, int column, int row);

static inline uint32_t ww_shade_rgb(ww_shade shade) {
    return (uint32_t)(shade.red + 0.5F) << 16 | (uint32_t)(shade.green + 0.5F) << 8 |
           (uint32_t)(shade.blue + 0.5F);
}

// In the channel that differs most. All transparent pixels are alike.
static inline float ww_shade_difference(ww_shade one, ww_shade other) {
    const float colour = ww_max(fabsf(one.red - other.red), ww_max(fabsf(one.green - other.green),
                                                                   fabsf(one.blue - other.blue)));
    return ww_max(fabsf(one.opacity - other.opacity),
                  colour * ww_min(one.opacity, other.opacity) / UINT8_MAX);
}

// Keeps only these pixels.
void ww_crop_image(ww_decoded_image *image, ww_pixel_box box);

// The whole picture, if it has no frame. This and the next fail only for memory.
bool ww_find_frame(const ww_decoded_image *image, ww_pixel_box *frame);

typedef struct ww_survey {
    ww_picture_kind kind, rival; // the second is about as likely, or else the same
    // Should it be a heightmap:
    ww_channel channel;
    int sea_rgb; // of a flat sea that is not black, or WW_NOT_GIVEN
    bool dark_is_high, is_coloured;
} ww_survey;

bool ww_survey_picture(const ww_decoded_image *image, const ww_import_params *params,
                       ww_survey *survey);

// The highest sample of a sea floor, or 0. Sharpens a shore that scaling has blurred.
float ww_find_sea_level(ww_picture *picture, const char *noun, ww_notes *notes);

// Each of these changes the samples. All but the last need `colours`, and fail only for memory.

// Samples become metres.
bool ww_apply_height_key(ww_picture *picture, const ww_height_key *key, ww_arena *scratch,
                         ww_notes *notes);

// The colour becomes 0 and all else stays above it. `sea_sample` is what the colour had.
bool ww_sink_colour(ww_picture *picture, uint32_t sea_rgb, float sea_sample, ww_arena *scratch);

// Makes the faint specks in a lossy picture's black sea 0, and counts them.
bool ww_clear_speckle(ww_picture *picture, ww_arena *scratch, size_t *cleared);
// A frame rings through the blocks that it shares with the map. This clears that off a black sea.
void ww_clear_frame_ringing(ww_picture *picture);

#endif
