// Decoded pixels become land and heights. Which file format they came in is left to src/formats,
// and what a height means to the terrain stage.
#ifndef WW_IMPORT_IMPORT_H
#define WW_IMPORT_IMPORT_H

#include "import/params.h"
#include "import/source.h"

typedef struct ww_palette_entry {
    uint8_t red, green, blue, alpha;
} ww_palette_entry;

// A picture, or a grid of measurements, with the samples that its file holds.
typedef struct ww_decoded_image {
    int width, height;
    int channels; // 1 to 4
    ww_raw_type type;
    void *pixels; // by rows from the top left, with each pixel's channels together
    float full;   // a channel at full strength

    bool is_rgb;               // else the first channel is the value
    bool has_alpha;            // as its last channel
    ww_palette_entry *palette; // for every value of the first channel; or NULL
    double scale, offset;      // from the first channel to the value

    // The first of these that it has takes the place of alpha.
    uint8_t *mask;        // each pixel's opacity
    int no_data_channels; // a pixel is clear if this many of its channels match
    float no_data[3];

    bool lossy;
    bool is_placed; // by a georeference, so that it holds measurements
    ww_arena arena;
} ww_decoded_image;

static inline size_t ww_image_pixels(const ww_decoded_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static inline size_t ww_sample_bytes(ww_raw_type type) {
    return type == WW_RAW_UINT8 ? 1 : type == WW_RAW_FLOAT32 ? 4 : 2;
}

void ww_read_image_row(const ww_decoded_image *image, int channel, int row, float *samples);

enum {
    WW_MOST_KEY_COLOURS = 255
};

// The height of each colour of a banded map.
typedef struct ww_height_key {
    int count;
    uint32_t rgb[WW_MOST_KEY_COLOURS];
    float height_m[WW_MOST_KEY_COLOURS]; // the sea is at or below 0
} ww_height_key;

typedef struct ww_import {
    const char *name; // of the file, for messages
    const char *noun; // "map" or "planet", for notes
    const ww_import_params *params;
    const ww_height_key *key; // may be NULL
    const ww_progress *progress;
    ww_notes *notes;
} ww_import;

typedef struct ww_imported {
    ww_pixel_box frame; // of the map, among the image's pixels
    ww_heightmap map;   // not placed; NaN where the image is clear
    ww_map_marks marks;
} ww_imported;

// What it gives belongs to `arena`. Frees the image's own as soon as it can.
ww_status ww_import_heights(const ww_import *import, ww_decoded_image *image, ww_imported *result,
                            ww_arena *arena, ww_error *error);

// Fills in all but the painting's name. Its pixels belong to `arena`.
ww_status ww_import_painting(const ww_decoded_image *image, ww_painting *painting, ww_arena *arena,
                             const ww_progress *progress, ww_error *error);

static inline ww_status ww_refuse_too_large(const char *name, ww_error *error) {
    return ww_fail(error, WW_NO_MEMORY, "'%s' does not fit in memory; scale it down", name);
}

#endif
