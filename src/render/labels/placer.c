// The placer, and the pens and lettering of a chart.
#include "render/labels/labels.h"

static double reach_along(const ww_footprint *box, ww_point axis) {
    return box->half_width_pt * fabs(box->along.x * axis.x + box->along.y * axis.y) +
           box->half_height_pt * fabs(box->along.x * axis.y - box->along.y * axis.x);
}

// Two boxes are apart if their shadows are, along a side of either.
bool ww_footprints_overlap(const ww_footprint *one, const ww_footprint *other) {
    if (one->radius_pt > 0 && other->radius_pt > 0) {
        return ww_point_distance(one->centre, other->centre) < one->radius_pt + other->radius_pt;
    }
    const ww_point gap = {other->centre.x - one->centre.x, other->centre.y - one->centre.y};
    const ww_point axes[] = {
        {-one->along.y, one->along.x}, one->along, {-other->along.y, other->along.x}, other->along};
    for (int side = 0; side < 4; side++) {
        const ww_point axis = axes[side];
        if (fabs(gap.x * axis.x + gap.y * axis.y) >=
            reach_along(one, axis) + reach_along(other, axis)) {
            return false;
        }
    }
    return one->half_width_pt > 0 && other->half_width_pt > 0;
}

ww_point ww_upright(ww_point direction) {
    const double angle_rad = remainder(atan2(direction.y, direction.x), WW_PI);
    return (ww_point){cos(angle_rad), sin(angle_rad)};
}

ww_point ww_centre_beside(const ww_footprint *box, ww_point point, ww_point out, double gap_pt) {
    const double reach_pt = gap_pt + reach_along(box, out);
    return (ww_point){point.x + reach_pt * out.x, point.y + reach_pt * out.y};
}

void ww_enter_footprint(cairo_t *cr, const ww_footprint *box) {
    cairo_save(cr);
    cairo_translate(cr, box->centre.x, box->centre.y);
    cairo_rotate(cr, atan2(box->along.y, box->along.x));
}

ww_placer ww_placer_new(ww_arena *arena, int capacity) {
    ww_footprint *taken = WW_NEW(arena, ww_footprint, capacity + 1);
    return (ww_placer){taken, .capacity = taken ? capacity : 0};
}

bool ww_placer_is_clear(const ww_placer *placer, const ww_footprint *box) {
    for (int index = 0; index < placer->count; index++) {
        if (ww_footprints_overlap(box, &placer->taken[index])) {
            return false;
        }
    }
    return true;
}

bool ww_placer_take(ww_placer *placer, ww_footprint box) {
    if (placer->count == placer->capacity) {
        return false;
    }
    placer->taken[placer->count++] = box;
    return true;
}

bool ww_placer_try(ww_placer *placer, ww_footprint box) {
    return placer->count < placer->capacity && ww_placer_is_clear(placer, &box) &&
           ww_placer_take(placer, box);
}

// Charts

static const double RIM_PT = 1.3;

// Of paper, unless the colour would be lost in that.
static ww_colour rim_for(cairo_t *cr, ww_colour colour, float opacity) {
    const ww_inks inks = ww_inks_of(cr);
    const bool lost = ww_is_dark(ww_pixel_of(ww_with_alpha(colour, 1))) == ww_is_dark(inks.paper);
    return ww_with_alpha(ww_rgb(lost ? inks.ink : inks.paper), opacity * colour.alpha);
}

void ww_use_pen(cairo_t *cr, ww_colour colour, double width_pt, bool for_rim) {
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cr, width_pt + (for_rim ? 2 * RIM_PT : 0));
    ww_set_colour(cr, for_rim ? rim_for(cr, colour, 0.7F) : colour);
}

void ww_stroke_rimmed(cairo_t *cr, ww_colour colour, double width_pt) {
    ww_use_pen(cr, colour, width_pt, true);
    cairo_stroke_preserve(cr);
    ww_use_pen(cr, colour, width_pt, false);
    cairo_stroke(cr);
}

static void fill_disc(cairo_t *cr, ww_point at, double radius_pt, ww_colour colour) {
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, radius_pt, 0, 2 * WW_PI);
    ww_set_colour(cr, colour);
    cairo_fill(cr);
}

void ww_draw_rimmed_dot(cairo_t *cr, ww_point at, double radius_pt, ww_colour colour) {
    fill_disc(cr, at, radius_pt + RIM_PT, rim_for(cr, colour, 0.85F));
    fill_disc(cr, at, radius_pt, colour);
}

void ww_draw_port(cairo_t *cr, ww_point at, bool is_start, ww_colour colour) {
    ww_draw_rimmed_dot(cr, at, WW_PORT_RADIUS_PT, colour);
    fill_disc(cr, at, 0.7 * WW_PORT_RADIUS_PT, ww_rgb(ww_inks_of(cr).paper));
    if (!is_start) {
        fill_disc(cr, at, 0.45 * WW_PORT_RADIUS_PT, colour);
    }
}

void ww_draw_port_key(cairo_t *cr, ww_box box, int what, ww_colour colour) {
    ww_draw_port(cr, ww_box_middle(box), what, colour);
}

ww_chart ww_chart_on(cairo_t *cr, const ww_frame *frame, ww_style style, ww_arena *arena) {
    const int most_footprints = 1536;
    return (ww_chart){style, cr, frame, .placer = ww_placer_new(arena, most_footprints)};
}

// Half of the placer is kept for lettering.
void ww_chart_take(ww_chart *chart, ww_point centre, double radius_pt) {
    if (chart->placer.count < chart->placer.capacity / 2) {
        ww_placer_take(&chart->placer, ww_square_footprint(centre, radius_pt));
    }
}

static bool end_is_on_map(const ww_frame *frame, const ww_footprint *box, int end) {
    const double edge_pt = 3;
    const double reach_pt = end * fmax(box->half_width_pt - box->half_height_pt, 0);
    const ww_point at = {box->centre.x + reach_pt * box->along.x,
                         box->centre.y + reach_pt * box->along.y};
    return ww_frame_holds(frame, at, box->half_height_pt + edge_pt);
}

ww_type ww_chart_type(const ww_chart *chart, ww_face face, double size_pt, uint32_t rgb) {
    const bool among_drawings = ww_theme_of(chart->style)->draw_paper;
    return (ww_type){face,
                     size_pt,
                     rgb,
                     WW_CENTRE,
                     .halo_pt = 2.2,
                     .weight_pt = 0.4,
                     .glow_pt = among_drawings ? 7 : 0};
}

static ww_footprint footprint_of(ww_type type, const char *text) {
    const double clearance_pt = 2;
    return (ww_footprint){.along = {1, 0},
                          .half_width_pt = ww_text_width_pt(type, text) / 2 + clearance_pt,
                          .half_height_pt = ww_text_reach_pt(type, text) + clearance_pt / 2};
}

static bool letter(ww_chart *chart, ww_type type, const char *text, ww_footprint box) {
    if (!end_is_on_map(chart->frame, &box, -1) || !end_is_on_map(chart->frame, &box, 1) ||
        !ww_placer_is_clear(&chart->names, &box) || !ww_placer_try(&chart->placer, box)) {
        return false;
    }
    ww_enter_footprint(chart->cr, &box);
    ww_draw_text(chart->cr, type, (ww_point){0, 0}, text);
    cairo_restore(chart->cr);
    return true;
}

bool ww_label_along(ww_chart *chart, ww_type type, const char *text, ww_point centre,
                    ww_point along) {
    ww_footprint box = footprint_of(type, text);
    box.centre = centre;
    box.along = ww_upright(along);
    return letter(chart, type, text, box);
}

bool ww_label_beside(ww_chart *chart, ww_type type, const char *text, ww_point point, ww_point side,
                     double gap_pt) {
    static const double turns_deg[] = {0, 180, 30, -30, 150, -150, 60, -60, 120, -120, 90, -90};
    ww_footprint box = footprint_of(type, text);
    for (size_t turn = 0; turn < sizeof turns_deg / sizeof *turns_deg; turn++) {
        const double angle_rad = atan2(side.y, side.x) + turns_deg[turn] * WW_RAD_PER_DEG;
        box.centre =
            ww_centre_beside(&box, point, (ww_point){cos(angle_rad), sin(angle_rad)}, gap_pt);
        if (letter(chart, type, text, box)) {
            return true;
        }
    }
    return false;
}
