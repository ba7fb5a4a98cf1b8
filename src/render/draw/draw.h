// Drawing with cairo: points, colours and their scales, surfaces, arrows and ribbons.
// It knows nothing of maps.
#ifndef WW_RENDER_DRAW_H
#define WW_RENDER_DRAW_H

#include <cairo.h>
#include <stdint.h>

#include "base/error.h"
#include "base/units.h"
#include "climate/table_hexes.h"
#include "grid/grid.h"

typedef struct ww_box {
    double left, top, width, height;
} ww_box;

static inline ww_point ww_point_between(ww_point from, ww_point to, double share) {
    return (ww_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline double ww_point_distance(ww_point from, ww_point to) {
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

// The unit vector from one point toward another.
static inline ww_point ww_heading(ww_point from, ww_point to) {
    const double length = fmax(ww_point_distance(from, to), 1e-9);
    return (ww_point){(to.x - from.x) / length, (to.y - from.y) / length};
}

// The unit vector to the right of a line, at one of its points.
static inline ww_point ww_line_normal(const ww_point *points, int count, int index) {
    const ww_point ahead =
        ww_heading(points[index - (index > 0)], points[index + (index + 1 < count)]);
    return (ww_point){-ahead.y, ahead.x};
}

static inline ww_point ww_box_middle(ww_box box) {
    return (ww_point){box.left + box.width / 2, box.top + box.height / 2};
}

// Colours and the scales that turn a quantity into one.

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

static inline void ww_set_colour(cairo_t *cr, ww_colour colour) {
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
}

static inline void ww_set_rgb(cairo_t *cr, uint32_t rgb, float opacity) {
    ww_set_colour(cr, ww_with_alpha(ww_rgb(rgb), opacity));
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

// Cairo's surfaces of pixels: making them within its limits, and turning its failures into ours.

// Refuses a size that cairo cannot hold.
ww_status ww_check_picture_size(double width_px, double height_px, ww_error *error);

// A transparent surface, and a context that owns it and draws in points.
ww_status ww_new_canvas(int width_px, int height_px, double px_per_pt, cairo_t **cr,
                        ww_error *error);

// Destroys the context, and gives its surface unless something failed while it drew.
ww_status ww_finish_canvas(cairo_t *cr, cairo_surface_t **picture, ww_error *error);

// A transparent ARGB32 image, which is in an error state if there was no memory.
cairo_surface_t *ww_new_image(int width_px, int height_px);

// Paints it pixel on pixel, whatever the context's scale.
void ww_paint_picture(cairo_t *cr, cairo_surface_t *picture);

// Must draw all that reaches the band between two heights, and may draw more.
typedef void ww_band_painter(cairo_t *cr, ww_span band_pt, const void *context);

// Draws an image in bands of rows, on many threads, and any other surface whole. A band's context
// has only the transformation, which must not turn it, and the line join.
void ww_draw_in_bands(cairo_t *cr, ww_band_painter *paint, const void *context);

typedef struct ww_line_part {
    int first, count;
} ww_line_part;

// Moves on, from a zeroed part, to the next that comes within reach of a band. False after the
// last.
bool ww_next_part_in_band(const ww_point *points, int count, ww_span band_pt, double reach_pt,
                          ww_line_part *part);

#define WW_WHOLE_BAND ((ww_span){-INFINITY, INFINITY})

// Every colour of the atlas look. Each scale changes steadily in lightness (on either side of its
// middle, if it has two sides) and never sets red against green, so it reads without colour vision.

enum {
    WW_PAPER = 0xfaf7ef,
    WW_INK = 0x2b2a2e,
    WW_SOFT_INK = 0x66625e,
    WW_COAST_INK = 0x27404f,
    WW_WIND_INK = 0x14233f,
    WW_HIGH_INK = 0x9a4a12,
    WW_LOW_INK = 0x1d4f91,
    WW_ITCZ_INK = 0xb0245c,
    WW_JET_INK = 0x8f1038,
    WW_WAKE_INK = 0x1d4f91,
    WW_ROUTE_INK = 0xb81d24,
    WW_TRACK_INK = 0x5b2182,
    WW_SHADOW = 0x4a4c68,
    WW_DEEP_SHADOW = 0x0a0c24,
    WW_SHORE_SHADOW = 0x2f5a86,
    WW_SUNLIGHT = 0xfffbea,
    WW_PLAIN_LAND = 0xfbfaf6,
    WW_KOPPEN_VEIL = 0xdcd5c4,
    WW_PLAIN_SEA = 0xdde8ec,
    WW_PACK_ICE = 0xedf3f8,
    WW_WINTER_ICE = 0xd6e6ef,
};

// `light` runs from -1 in deep shadow to 1 in full sun. Shadows are cool and sunlight warm, as in a
// printed atlas. A shadow multiplies, to keep the hue.
WW_INLINE ww_colour ww_shade(ww_colour colour, float light) {
    const float sun_share = 0.5F;
    const ww_colour lit = ww_blend(colour, ww_rgb(WW_SUNLIGHT), ww_max(light, 0) * sun_share);
    const ww_colour filter = ww_blend(ww_rgb(0xffffff), ww_rgb(WW_SHADOW), ww_max(-light, 0));
    return (ww_colour){lit.red * filter.red, lit.green * filter.green, lit.blue * filter.blue,
                       colour.alpha};
}

// The paper and inks of whatever a context draws on: the atlas's, until others are set.
typedef struct ww_inks {
    uint32_t paper, ink, soft_ink;
} ww_inks;

static inline bool ww_is_dark(uint32_t rgb) {
    return ww_rgb(rgb).green < 0.5F;
}

void ww_set_inks(cairo_t *cr, ww_inks inks);
ww_inks ww_inks_of(cairo_t *cr);

// Edges the current path with paper, to keep it clear on any background. The path remains.
void ww_stroke_rim(cairo_t *cr, double width_pt);

extern const ww_scale ww_height_scale_m;
extern const ww_scale ww_depth_scale_m;
extern const ww_scale ww_temperature_scale_c;
extern const ww_scale ww_yearly_rain_scale_mm;
extern const ww_scale ww_pressure_scale_hpa;

typedef enum ww_scale_kind {
    WW_SCALE_HEIGHT,
    WW_SCALE_DEPTH,
    WW_SCALE_TEMPERATURE,
    WW_SCALE_YEARLY_RAIN,
    WW_SCALE_MONTHLY_RAIN,
    WW_SCALE_PRESSURE,
} ww_scale_kind;

// The values of every scale are metric, but lie at numbers that are round in `units`.
ww_scale ww_scale_in(ww_units units, ww_scale_kind kind);

// Both reach at least `top_m_per_s`. The second has stronger colours, to tell two
// winds apart.
ww_scale ww_speed_scale_m_per_s(ww_units units, float top_m_per_s);
ww_scale ww_bold_speed_scale_m_per_s(ww_units units, float top_m_per_s);

// Colour scales for differences: pale at none, and darker either way, in hues that the colour-blind
// tell apart.

typedef enum ww_difference {
    WW_SEA_WARMTH,
    WW_TEMPERATURE_CHANGE,
    WW_RAIN_CHANGE,
    WW_PRESSURE_CHANGE,
    WW_SPEED_CHANGE,
    WW_SHADOW_CHANGE,
} ww_difference;

typedef struct ww_diverging {
    ww_scale scale; // metric, at numbers that are round in the unit
    ww_unit unit;   // of a difference, so 0 is 0 in any
} ww_diverging;

ww_diverging ww_diverging_in(ww_units units, ww_difference kind);

// For the share by which rain grows or shrinks: half and double lie equally far from the middle.
ww_scale ww_rain_gain_scale(void);

// For a share from 0 to 1.
extern const ww_unit ww_percent;

// Makes an arrow the current path: a curved stroke that swells from its tail to a barbed head.
// `path` runs from tail to tip, in two or more even steps.
void ww_trace_arrow(cairo_t *cr, const ww_point *path, int count, double width_pt);

// The width of a ribbon at one of its points, where `normal` is to its right.
typedef double ww_ribbon_width(const void *context, int index, ww_point normal);

// Adds the outline of a line whose width varies: a river, a coast or a pen's stroke.
void ww_trace_ribbon(cairo_t *cr, const ww_point *points, int count, ww_ribbon_width *width_pt,
                     const void *context);

#endif
