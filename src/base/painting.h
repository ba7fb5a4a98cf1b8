// Images that the user lays over a map.
#ifndef WW_BASE_PAINTING_H
#define WW_BASE_PAINTING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum ww_paint_kind {
    WW_PAINT_WARMTH, // red is warmer, blue colder
    WW_PAINT_RAIN,   // blue and green are wetter; red, orange and yellow drier
    WW_PAINT_BIOMES, // in the colours of the biome overlay
    WW_PAINT_KINDS
} ww_paint_kind;

typedef enum ww_mask_kind {
    WW_MASK_WATER,     // the sea and lakes, whatever the heights say
    WW_MASK_MOUNTAINS, // a sketch of where ranges stand
    WW_MASK_RIVERS,    // the user's own
    WW_MASK_KINDS
} ww_mask_kind;

// An image laid over the whole map, of any size with the map's proportions.
// docs/change-the-climate.md says what its colours mean.
typedef struct ww_painting {
    int width, height;
    const unsigned char *rgba; // 4 bytes a pixel, not premultiplied, by rows from the top left
    const char *name;          // NULL, or what to call it in messages
} ww_painting;

enum {
    WW_HALF_OPAQUE = 128
};

static inline uint32_t ww_painted_rgb(const ww_painting *painting, size_t pixel) {
    const unsigned char *rgba = painting->rgba + 4 * pixel;
    return (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
}

static inline int ww_painted_alpha(const ww_painting *painting, size_t pixel) {
    return painting->rgba[4 * pixel + 3];
}

static inline size_t ww_painting_pixels(const ww_painting *painting) {
    return (size_t)painting->width * (size_t)painting->height;
}

// Whole pixels; the right and bottom edges lie just past them.
typedef struct ww_pixel_box {
    int left, top, right, bottom;
} ww_pixel_box;

static inline bool ww_pixel_box_is_empty(ww_pixel_box box) {
    return box.right <= box.left || box.bottom <= box.top;
}

// The least box that holds both.
static inline ww_pixel_box ww_pixel_box_union(ww_pixel_box one, ww_pixel_box other) {
    if (ww_pixel_box_is_empty(one) || ww_pixel_box_is_empty(other)) {
        return ww_pixel_box_is_empty(one) ? other : one;
    }
    return (ww_pixel_box){one.left < other.left ? one.left : other.left,
                          one.top < other.top ? one.top : other.top,
                          one.right > other.right ? one.right : other.right,
                          one.bottom > other.bottom ? one.bottom : other.bottom};
}

#endif
