#include "render/ink/arrow.h"

#include <math.h>

static void line_to_offset(cairo_t *cr, ww_point origin, ww_point forward, double ahead,
                           double aside) {
    cairo_line_to(cr, origin.x + forward.x * ahead - forward.y * aside,
                  origin.y + forward.y * ahead + forward.x * aside);
}

static void line_to_flank(cairo_t *cr, const ww_point *path, int index, int neck, double aside) {
    const double tail_share = 0.06;
    const ww_point forward = ww_heading(path[index > 0 ? index - 1 : 0], path[index + 1]);
    const double along = index / fmax(neck, 1);
    const double swell = tail_share + (1 - tail_share) * along * (1.5 - 0.5 * along);
    line_to_offset(cr, path[index], forward, 0, aside * swell);
}

void ww_trace_arrow(cairo_t *cr, const ww_point *path, int count, double width_pt) {
    const double head_pt = 3.8 + 2.6 * width_pt;
    const double barb_pt = 0.38 * head_pt;
    const double sweep_pt = 0.25 * head_pt;
    const ww_point tip = path[count - 1];
    int neck = count - 2;
    while (neck > 0 && ww_point_distance(path[neck], tip) < head_pt - sweep_pt) {
        neck--;
    }
    const ww_point forward = ww_heading(path[neck], tip);

    cairo_new_path(cr);
    for (int index = 0; index <= neck; index++) {
        line_to_flank(cr, path, index, neck, width_pt / 2);
    }
    line_to_offset(cr, tip, forward, sweep_pt - head_pt, width_pt / 2);
    line_to_offset(cr, tip, forward, -head_pt, barb_pt);
    cairo_line_to(cr, tip.x, tip.y);
    line_to_offset(cr, tip, forward, -head_pt, -barb_pt);
    line_to_offset(cr, tip, forward, sweep_pt - head_pt, -width_pt / 2);
    for (int index = neck; index >= 0; index--) {
        line_to_flank(cr, path, index, neck, -width_pt / 2);
    }
    cairo_close_path(cr);
}

void ww_trace_ribbon(cairo_t *cr, const ww_point *points, int count, ww_ribbon_width *width_pt,
                     const void *context) {
    cairo_new_sub_path(cr);
    for (int step = 0; step < 2 * count; step++) {
        const int index = step < count ? step : 2 * count - 1 - step;
        const ww_point normal = ww_line_normal(points, count, index);
        const double reach_pt = (step < count ? 0.5 : -0.5) * width_pt(context, index, normal);
        cairo_line_to(cr, points[index].x + reach_pt * normal.x,
                      points[index].y + reach_pt * normal.y);
    }
}
