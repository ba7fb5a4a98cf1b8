// What the window draws over the map: the wipe's line, the air's path and the brush's outline.
#include "viewer/screen/drawing.h"

// With a dark rim, to show on any layer.
static void stroke_clearly(cairo_t *cr, uint32_t rgb, double width_pt) {
    ww_set_colour(cr, ww_with_alpha(ww_rgb(WW_UI_SPACE), 0.7F));
    cairo_set_line_width(cr, width_pt + 2.2);
    cairo_stroke_preserve(cr);
    ww_stroke_in(cr, rgb, width_pt);
}

static void trace_step(cairo_t *cr, const ww_frame *frame, ww_lat_lon from, ww_lat_lon to) {
    if (!ww_frame_joins(frame, from, to)) {
        cairo_new_sub_path(cr);
        return;
    }
    const ww_point start = ww_frame_point_pt(frame, from);
    const ww_point end = ww_frame_point_pt(frame, to);
    if (!cairo_has_current_point(cr)) {
        cairo_move_to(cr, start.x, start.y);
    }
    cairo_line_to(cr, end.x, end.y);
}

static void trace_chevron(cairo_t *cr, ww_point tip, double heading_rad, double size_pt) {
    const double spread_rad = 0.7;
    cairo_move_to(cr, tip.x - size_pt * cos(heading_rad - spread_rad),
                  tip.y - size_pt * sin(heading_rad - spread_rad));
    cairo_line_to(cr, tip.x, tip.y);
    cairo_line_to(cr, tip.x - size_pt * cos(heading_rad + spread_rad),
                  tip.y - size_pt * sin(heading_rad + spread_rad));
}

static void draw_air_path(cairo_t *cr, const ww_frame *frame, const ww_air_path *path) {
    const double arrow_gap_pt = 70;
    for (int i = 1; i < path->count; i++) {
        trace_step(cr, frame, path->steps[i - 1].place, path->steps[i].place);
    }
    double since_arrow_pt = arrow_gap_pt / 2;
    for (int i = 1; i < path->count; i++) {
        if (ww_frame_joins(frame, path->steps[i - 1].place, path->steps[i].place)) {
            const ww_point to = ww_frame_point_pt(frame, path->steps[i - 1].place);
            const ww_point from = ww_frame_point_pt(frame, path->steps[i].place);
            since_arrow_pt += hypot(to.x - from.x, to.y - from.y);
            if (since_arrow_pt >= arrow_gap_pt) {
                trace_chevron(cr, from, atan2(to.y - from.y, to.x - from.x), 8);
                since_arrow_pt = 0;
            }
        }
    }
    if (ww_frame_shows(frame, path->steps[0].place)) {
        const ww_point place = ww_frame_point_pt(frame, path->steps[0].place);
        cairo_new_sub_path(cr);
        cairo_arc(cr, place.x, place.y, 6, 0, 2 * WW_PI);
    }
    stroke_clearly(cr, WW_UI_GOLD, 2.4);
}

// A circle on the ground, which a flat map draws wider toward the poles.
static void draw_brush(cairo_t *cr, const ww_ui *ui, const ww_frame *frame) {
    const int sides = 64;
    const double arc_rad = ww_ui_brush_km(ui) / ww_ui_options(ui)->planet.radius_km;
    ww_lat_lon centre;
    if (!ww_ui_place_at(ui, ui->pointer, &centre)) {
        return;
    }
    for (int i = 0; i < sides; i++) {
        trace_step(cr, frame, ww_place_toward(centre, 360.0 * i / sides, arc_rad),
                   ww_place_toward(centre, 360.0 * (i + 1) / sides, arc_rad));
    }
    stroke_clearly(cr, WW_UI_INK, 1.4);
}

static void draw_wipe(cairo_t *cr, ww_point handle) {
    cairo_move_to(cr, handle.x, 0);
    cairo_line_to(cr, handle.x, 2 * handle.y);
    stroke_clearly(cr, WW_UI_INK, 2);
    cairo_arc(cr, handle.x, handle.y, 14, 0, 2 * WW_PI);
    ww_set_colour(cr, ww_rgb(WW_UI_PANEL));
    cairo_fill_preserve(cr);
    trace_chevron(cr, (ww_point){handle.x + 8, handle.y}, 0, 6);
    trace_chevron(cr, (ww_point){handle.x - 8, handle.y}, WW_PI, 6);
    ww_stroke_in(cr, WW_UI_INK, 1.8);
}

void ww_draw_map_marks(cairo_t *cr, const ww_ui *ui, const ww_frame *frame, bool brush) {
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (ui->card_open && ui->shown->explanation) {
        draw_air_path(cr, frame, &ui->shown->explanation->path);
    }
    if (ui->wipe) {
        draw_wipe(cr, (ww_point){round(ui->wipe_share * frame->width_px) / frame->px_per_pt,
                                 frame->height_pt / 2});
    }
    if (brush) {
        draw_brush(cr, ui, frame);
    }
}
