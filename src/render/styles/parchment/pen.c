#include "render/styles/parchment/pen.h"

static float smooth_noise(uint32_t seed, float x, float y) {
    const uint32_t row_stride = 40503;
    const float west = floorf(x);
    const float north = floorf(y);
    const uint32_t corner = (uint32_t)(int)west + row_stride * (uint32_t)(int)north;
    const float east_share = ww_smoothstep(0, 1, x - west);
    const float above = ww_mix(ww_random(seed, corner), ww_random(seed, corner + 1), east_share);
    const float below = ww_mix(ww_random(seed, corner + row_stride),
                               ww_random(seed, corner + row_stride + 1), east_share);
    return 2 * ww_mix(above, below, ww_smoothstep(0, 1, y - north)) - 1;
}

float ww_mottle(uint32_t seed, ww_point at, double size_pt, int octaves) {
    float x = (float)(at.x / size_pt);
    float y = (float)(at.y / size_pt);
    float sum = 0;
    float weight = 0.8F;
    for (int octave = 0; octave < octaves; octave++) {
        // Each octave is turned, which hides the grid.
        const float turned_x = 0.8F * x + 0.6F * y;
        const float turned_y = 0.8F * y - 0.6F * x;
        sum += weight * smooth_noise(seed + 101 * (uint32_t)octave, turned_x, turned_y);
        x = 2.3F * turned_x;
        y = 2.3F * turned_y;
        weight *= 0.55F;
    }
    return sum;
}

typedef struct pen_stroke {
    int count;
    double width_pt, fullest;
} pen_stroke;

static double stroke_width_pt(const void *context, int index, ww_point normal) {
    (void)normal;
    const double tip = 0.12;
    const pen_stroke *stroke = context;
    const double along = (double)index / (stroke->count - 1);
    const double fullest = stroke->fullest;
    const double pressure = along < fullest ? along / fullest : (1 - along) / (1 - fullest);
    return stroke->width_pt * fmax(sqrt(pressure), tip);
}

void ww_pen_line(cairo_t *cr, const ww_point *points, int count, double width_pt, double fullest) {
    ww_trace_ribbon(cr, points, count, stroke_width_pt, &(pen_stroke){count, width_pt, fullest});
}

void ww_pen_flick(cairo_t *cr, ww_point from, ww_point to, double width_pt) {
    const ww_point normal = ww_line_normal((ww_point[]){from, to}, 2, 0);
    cairo_move_to(cr, from.x + width_pt / 2 * normal.x, from.y + width_pt / 2 * normal.y);
    cairo_line_to(cr, to.x, to.y);
    cairo_line_to(cr, from.x - width_pt / 2 * normal.x, from.y - width_pt / 2 * normal.y);
}

void ww_bend_to(cairo_t *cr, ww_point bend, ww_point to) {
    ww_point from;
    cairo_get_current_point(cr, &from.x, &from.y);
    const ww_point first = ww_point_between(from, bend, 2.0 / 3);
    const ww_point second = ww_point_between(to, bend, 2.0 / 3);
    cairo_curve_to(cr, first.x, first.y, second.x, second.y, to.x, to.y);
}

void ww_pen_arc(cairo_t *cr, ww_point from, ww_point bend, ww_point to, double width_pt) {
    const ww_point normal = ww_line_normal((ww_point[]){from, to}, 2, 0);
    cairo_move_to(cr, from.x, from.y);
    ww_bend_to(cr, (ww_point){bend.x + width_pt * normal.x, bend.y + width_pt * normal.y}, to);
    ww_bend_to(cr, (ww_point){bend.x - width_pt * normal.x, bend.y - width_pt * normal.y}, from);
}
