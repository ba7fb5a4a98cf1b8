// Colours and the scales that turn a quantity into one. Which colour means what is left to palette.
#ifndef WW_RENDER_PIXELS_COLOUR_H
#define WW_RENDER_PIXELS_COLOUR_H

#include <cairo.h>
#include <stdint.h>

#include "grid/grid.h"

// sRGB in 0..1, not premultiplied.
typedef struct ww_colour {
    float red, green, blue, alpha;
} ww_colour;

WW_INLINE ww_colour ww_rgb(uint32_t code) {
    return (ww_colour){(float)(code >> 16 & 255) / 255, (float)(code >> 8 & 255) / 255,
                       (float)(code & 255) / 255, 1};
}

WW_INLINE ww_colour ww_with_alpha(ww_colour colour, float alpha) {
    colour.alpha = alpha;
    return colour;
}

WW_INLINE ww_colour ww_blend(ww_colour from, ww_colour to, float share) {
    return (ww_colour){ww_mix(from.red, to.red, share), ww_mix(from.green, to.green, share),
                       ww_mix(from.blue, to.blue, share), ww_mix(from.alpha, to.alpha, share)};
}

// A pixel of CAIRO_FORMAT_ARGB32.
WW_INLINE uint32_t ww_pixel_of(ww_colour colour) {
    const float full = 255 * colour.alpha;
    return (uint32_t)(int)(full + 0.5F) << 24 | (uint32_t)(int)(colour.red * full + 0.5F) << 16 |
           (uint32_t)(int)(colour.green * full + 0.5F) << 8 |
           (uint32_t)(int)(colour.blue * full + 0.5F);
}

static inline void ww_use_colour(cairo_t *cr, ww_colour colour) {
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
}

static inline void ww_dip(cairo_t *cr, uint32_t rgb, float opacity) {
    ww_use_colour(cr, ww_with_alpha(ww_rgb(rgb), opacity));
}

// Each uses up the path.
void ww_fill_rgb(cairo_t *cr, uint32_t rgb, float opacity);
void ww_stroke_rgb(cairo_t *cr, uint32_t rgb, float opacity, double width_pt);

// The colours of a run.
typedef struct ww_tints {
    float red[WW_RUN_PX], green[WW_RUN_PX], blue[WW_RUN_PX], alpha[WW_RUN_PX];
    float value[WW_RUN_PX]; // what each stands for, if the legend needs their range
} ww_tints;

WW_INLINE ww_colour ww_tint_at(const ww_tints *tints, int i) {
    return (ww_colour){tints->red[i], tints->green[i], tints->blue[i], tints->alpha[i]};
}

WW_INLINE void ww_set_tint(ww_tints *tints, int i, ww_colour colour) {
    tints->red[i] = colour.red;
    tints->green[i] = colour.green;
    tints->blue[i] = colour.blue;
    tints->alpha[i] = colour.alpha;
}

WW_INLINE void ww_blend_tint(ww_tints *tints, int i, ww_colour to, float share) {
    ww_set_tint(tints, i, ww_blend(ww_tint_at(tints, i), to, share));
}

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

// The same for a run: sets the colours from the values.
void ww_scale_tints(const ww_scale *scale, ww_tints *tints);

// The fewest stops, and at least two, that span the range.
ww_scale ww_scale_within(const ww_scale *scale, ww_span range);

#endif
