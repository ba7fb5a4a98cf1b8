// The inks and axes that an explanation's figures share.
#ifndef WW_RENDER_EXPLAIN_PLOT_H
#define WW_RENDER_EXPLAIN_PLOT_H

#include "base/units.h"
#include "render/ink/palette.h"
#include "render/ink/text.h"

enum {
    WW_RAIN_INK = 0x2c6aa6,
    WW_RAIN_WASH = 0x8fb8d8,
    WW_WARMTH_INK = 0xb8501e,
    WW_RULE_INK = 0xdfdacd,
};

// `steps` round steps from `low`, in the reader's units.
typedef struct ww_plot_axis {
    double low, step;
    int steps;
} ww_plot_axis;

// The finest such axis that spans the values.
ww_plot_axis ww_axis_over(double low, double high, int steps);

// Where a value lies on an upright axis as tall as the box.
double ww_axis_y(ww_plot_axis axis, ww_box box, double value);

// Figures beside the box's left or right edge, and their unit above them.
void ww_label_axis(cairo_t *cr, ww_plot_axis axis, ww_box box, ww_align side, uint32_t rgb,
                   const char *unit);
void ww_rule_axis(cairo_t *cr, ww_plot_axis axis, ww_box box);

ww_type ww_small_type(uint32_t rgb, ww_align align);
void ww_stroke_in(cairo_t *cr, uint32_t rgb, double width_pt);

void ww_draw_dot(cairo_t *cr, ww_point centre, double radius_pt, uint32_t rgb);

// The mark of a range's crest.
void ww_draw_peak(cairo_t *cr, ww_point centre);

#endif
