// Every colour of the atlas look. Each scale changes steadily in lightness (on either side of its
// middle, if it has two sides) and never sets red against green, so it reads without colour vision.
#ifndef WW_RENDER_INK_PALETTE_H
#define WW_RENDER_INK_PALETTE_H

#include "render/pixels/colour.h"
#include "render/scene.h"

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

#endif
