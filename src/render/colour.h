// Colours and the scales that turn a quantity into one. Which colour means what is left to palette.
#ifndef WW_RENDER_COLOUR_H
#define WW_RENDER_COLOUR_H

#include <cairo.h>
#include <stdint.h>

#include "base/maths.h"

// sRGB in 0..1, not premultiplied.
typedef struct ww_colour {
    float red, green, blue, alpha;
} ww_colour;

static inline ww_colour ww_rgb(uint32_t code) {
    return (ww_colour){(float)(code >> 16 & 255) / 255, (float)(code >> 8 & 255) / 255,
                       (float)(code & 255) / 255, 1};
}

static inline ww_colour ww_with_alpha(ww_colour colour, float alpha) {
    colour.alpha = alpha;
    return colour;
}

static inline ww_colour ww_blend(ww_colour from, ww_colour to, float share) {
    return (ww_colour){ww_mix(from.red, to.red, share), ww_mix(from.green, to.green, share),
                       ww_mix(from.blue, to.blue, share), ww_mix(from.alpha, to.alpha, share)};
}

// A pixel of CAIRO_FORMAT_ARGB32.
static inline uint32_t ww_pixel_of(ww_colour colour) {
    const float full = 255 * colour.alpha;
    return (uint32_t)(full + 0.5F) << 24 | (uint32_t)(colour.red * full + 0.5F) << 16 |
           (uint32_t)(colour.green * full + 0.5F) << 8 | (uint32_t)(colour.blue * full + 0.5F);
}

static inline void ww_use_colour(cairo_t *cr, ww_colour colour) {
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
}

typedef struct ww_span {
    float low, high;
} ww_span;

enum {
    WW_MAX_STOPS = 16
};

typedef struct ww_stop {
    float value;
    uint32_t rgb;
} ww_stop;

// Values rise. A legend spaces the stops evenly, so uneven values give a non-linear scale.
typedef struct ww_scale {
    int count;
    ww_stop stops[WW_MAX_STOPS];
} ww_scale;

// Beyond either end, that end's colour.
ww_colour ww_scale_colour(const ww_scale *scale, float value);

// The fewest stops, and at least two, that span the range.
ww_scale ww_scale_within(const ww_scale *scale, ww_span range);

#endif
