#include "render/sheet/scale_bar.h"

#include "render/ink/palette.h"

// A parallel near the middle of the map, with no more decimals than it needs.
static double round_latitude_deg(ww_bounds map) {
    const double middle_deg = (map.south_deg + map.north_deg) / 2;
    const double step_deg = fmin(pow(10, floor(log10(ww_lat_span_deg(map) / 4))), 1);
    return round(middle_deg / step_deg) * step_deg;
}

ww_scale_bar ww_scale_bar_of(const ww_frame *frame, const ww_scene *scene, double most_pt) {
    ww_scale_bar bar = {.unit = ww_unit_of(scene->params.units, WW_DISTANCE),
                        .true_at = ww_frame_middle(frame),
                        .where = ww_label_of("True at the centre"),
                        .face = scene->params.style == WW_STYLE_PARCHMENT ? WW_SERIF : WW_SANS};
    if (scene->params.projection != WW_PROJECTION_ORTHOGRAPHIC) {
        bar.true_at.lat_deg = round_latitude_deg(frame->bounds);
        bar.where = ww_label_of("True along %s", ww_parallel_label(bar.true_at.lat_deg).text);
    }
    const double per_pt = ww_in_unit(
        bar.unit, ww_frame_km_per_pt(frame, bar.true_at, scene->model->planet.radius_km));
    const double most = per_pt * fmin(most_pt, frame->width_pt);
    if (!isfinite(most) || most <= 0 || frame->width_pt < most_pt / 2) {
        return bar;
    }
    const double power = pow(10, floor(log10(most)));
    const int digit = (int)fmax(fmin(most / power, 5), 1);
    bar.length = digit * power;
    bar.length_pt = bar.length / per_pt;
    bar.parts = digit < 3 ? 4 : digit;
    return bar;
}

// In parts, from one number to the next. If they would touch, only the ends have them.
static int numbering_step(const ww_scale_bar *bar, double number_pt) {
    const double gap_pt = 6;
    const int step = bar->parts == 4 ? 2 : 1;
    return step * bar->length_pt / bar->parts < number_pt + gap_pt ? bar->parts : step;
}

static void draw_numbers(cairo_t *cr, const ww_scale_bar *bar, ww_point left) {
    ww_type type = {bar->face, bar->face == WW_SANS ? 16 : 21, ww_inks_of(cr).ink,
                    .align = WW_CENTRE};
    const ww_label whole = ww_number_label(bar->length, 4);
    const double whole_pt = ww_text_width_pt(type, whole.text);
    const int step = numbering_step(bar, whole_pt);
    for (int part = 0; part <= bar->parts; part += step) {
        const double share = (double)part / bar->parts;
        ww_draw_text(cr, type, (ww_point){left.x + share * bar->length_pt, left.y},
                     ww_number_label(share * bar->length, 4).text);
    }
    type.align = WW_LEFT;
    const double end_pt = left.x + bar->length_pt + whole_pt / 2;
    ww_draw_text(cr, type, (ww_point){end_pt + 5, left.y}, bar->unit.symbol);
}

void ww_draw_scale_bar(cairo_t *cr, const ww_scale_bar *bar, ww_point anchor, ww_align align) {
    if (bar->length == 0) {
        return;
    }
    const double thickness_pt = 7;
    const ww_inks inks = ww_inks_of(cr);
    const double left_pt = anchor.x - bar->length_pt * (int)align / 2;
    const double top_pt = anchor.y + 24;
    const double part_pt = bar->length_pt / bar->parts;
    ww_dip(cr, inks.ink, 1);
    for (int part = 0; part < bar->parts; part += 2) {
        cairo_rectangle(cr, left_pt + part * part_pt, top_pt, part_pt, thickness_pt);
    }
    cairo_fill(cr);
    cairo_rectangle(cr, left_pt, top_pt, bar->length_pt, thickness_pt);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    draw_numbers(cr, bar, (ww_point){left_pt, anchor.y + 10});
    ww_draw_text(cr, (ww_type){WW_ITALIC, 21, inks.soft_ink, .align = align},
                 (ww_point){anchor.x, top_pt + 28}, bar->where.text);
}
