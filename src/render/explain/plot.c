#include "render/explain/plot.h"

ww_plot_axis ww_axis_over(double low, double high, int steps) {
    static const double round_steps[] = {1, 2, 2.5, 5};
    const int per_decade = sizeof round_steps / sizeof *round_steps;
    const int finest_decade = -1;
    const int decades = 8;
    ww_plot_axis axis = {0};
    for (int i = 0; i < decades * per_decade; i++) {
        const int decade = finest_decade + i / per_decade;
        const double step = round_steps[i % per_decade] * pow(10, decade);
        axis = (ww_plot_axis){step * floor(low / step), step, steps};
        if (axis.low + steps * step >= high) {
            break;
        }
    }
    return axis;
}

double ww_axis_y(ww_plot_axis axis, ww_box box, double value) {
    return box.top + box.height * (1 - (value - axis.low) / (axis.step * axis.steps));
}

void ww_label_axis(cairo_t *cr, ww_plot_axis axis, ww_box box, ww_align side, uint32_t rgb,
                   const char *unit) {
    const double gap_pt = 10;
    const double x = side == WW_LEFT ? box.left - gap_pt : box.left + box.width + gap_pt;
    const ww_type type = ww_small_type(rgb, side == WW_LEFT ? WW_RIGHT : WW_LEFT);
    for (int i = 0; i <= axis.steps; i++) {
        const double value = axis.low + i * axis.step;
        ww_draw_text(cr, type, (ww_point){x, ww_axis_y(axis, box, value)},
                     ww_number_label(value, 2).text);
    }
    const double edge = side == WW_LEFT ? box.left - 5 * gap_pt : box.left + box.width + 5 * gap_pt;
    ww_draw_text(cr, ww_small_type(rgb, side), (ww_point){edge, box.top - 28}, unit);
}

void ww_rule_axis(cairo_t *cr, ww_plot_axis axis, ww_box box) {
    for (int i = 0; i <= axis.steps; i++) {
        cairo_move_to(cr, box.left, box.top + box.height * i / axis.steps);
        cairo_rel_line_to(cr, box.width, 0);
    }
    ww_stroke_in(cr, WW_RULE_INK, 1);
}

ww_type ww_small_type(uint32_t rgb, ww_align align) {
    return (ww_type){.face = WW_SANS, .size_pt = 16, .rgb = rgb, .align = align};
}

void ww_stroke_in(cairo_t *cr, uint32_t rgb, double width_pt) {
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    ww_stroke_rgb(cr, rgb, 1, width_pt);
}

void ww_draw_dot(cairo_t *cr, ww_point centre, double radius_pt, uint32_t rgb) {
    cairo_new_path(cr);
    cairo_arc(cr, centre.x, centre.y, radius_pt, 0, 2 * WW_PI);
    ww_stroke_rim(cr, 4);
    ww_fill_rgb(cr, rgb, 1);
}

void ww_draw_peak(cairo_t *cr, ww_point centre) {
    const double half_pt = 8;
    cairo_new_path(cr);
    cairo_move_to(cr, centre.x, centre.y - half_pt);
    cairo_line_to(cr, centre.x + half_pt, centre.y + 0.7 * half_pt);
    cairo_line_to(cr, centre.x - half_pt, centre.y + 0.7 * half_pt);
    cairo_close_path(cr);
    ww_stroke_rim(cr, 4);
    ww_fill_rgb(cr, WW_INK, 1);
}
