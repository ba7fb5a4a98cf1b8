// What passages, reaches and the user's tracks are drawn with: inks for each style, and lettering
// that keeps clear of what is there already.
#ifndef WW_RENDER_LABELS_CHART_H
#define WW_RENDER_LABELS_CHART_H

#include "render/labels/place_names.h"

typedef struct ww_chart {
    cairo_t *cr; // draws in the frame's points, and has the style's inks
    const ww_frame *frame;
    ww_style style;
    ww_placer placer;
    ww_placer names; // the place names that will be set over it; may be zeroed
} ww_chart;

ww_chart ww_chart_on(cairo_t *cr, const ww_frame *frame, ww_style style, ww_arena *arena);

// A rim keeps a line or a dot clear on any ground. Lines that cross need all their rims stroked
// first.
void ww_use_pen(cairo_t *cr, ww_colour colour, double width_pt, bool for_rim);
void ww_stroke_rimmed(cairo_t *cr, ww_colour colour, double width_pt);
void ww_draw_rimmed_dot(cairo_t *cr, ww_point at, double radius_pt, ww_colour colour);

// Keeps later lettering off a square, while the chart has room to remember it.
void ww_chart_take(ww_chart *chart, ww_point centre, double radius_pt);

ww_type ww_chart_type(const ww_chart *chart, ww_face face, double size_pt, uint32_t rgb);

// Each sets the text if it finds room, and says whether it did. The first centres it on the point,
// upright along a direction of any length. The second sets it level, `gap_pt` from the point, as
// nearly as it can towards `side` or its opposite.
bool ww_letter_along(ww_chart *chart, ww_type type, const char *text, ww_point centre,
                     ww_point along);
bool ww_letter_beside(ww_chart *chart, ww_type type, const char *text, ww_point point,
                      ww_point side, double gap_pt);

// A ship's place: where it starts, or else where it arrives.
void ww_draw_port(cairo_t *cr, ww_point at, bool is_start, ww_colour colour);
ww_symbol_drawer ww_draw_port_key; // `what` is whether it is the start

#define WW_PORT_RADIUS_PT 9.0

#endif
