#include "render/panel/field.h"

#include "render/ink/palette.h"
#include "render/panel/paint.h"
#include "render/projection/lines.h"

void ww_fill_grid(ww_grid *values, const ww_panel *panel, ww_field_reader *read,
                  const void *context) {
    if (!values->values) {
        return;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < values->height; row++) {
        for (int column = 0; column < values->width; column++) {
            ww_grid_row(values, row)[column] =
                read(panel, context, ww_frame_cell_place(&panel->frame, values, column, row));
        }
    }
}

ww_climate ww_panel_climate_at(const ww_panel *panel, ww_lat_lon place) {
    return ww_climate_at(panel->scene->model, panel->wind, place.lat_deg, place.lon_deg,
                         ww_landscape_ground(panel->landscape, place));
}

typedef struct field_brush {
    const ww_grid *values;
    const ww_scale *scale;
    ww_tinted where;
} field_brush;

static void field_tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                       ww_tints *tints) {
    const uint32_t bare_land_rgb = 0xc8c9b4;
    const field_brush *brush = context;
    if (brush->where != (spots->land ? WW_TINT_SEA : WW_TINT_LAND)) {
        ww_grid_run(brush->values, &spots->run, tints->value);
        ww_scale_tints(brush->scale, tints);
    } else if (!ww_is_overlay(panel)) {
        const ww_colour plain = ww_rgb(spots->land ? bare_land_rgb : WW_PLAIN_SEA);
        WW_EACH_PIXEL(i) {
            ww_set_tint(tints, i, plain);
        }
    }
    // A shadow would falsify the colour of a narrow current.
    if (!ww_is_overlay(panel) && brush->where != WW_TINT_SEA) {
        ww_set_off_land(spots, tints);
    }
}

ww_span ww_paint_field(ww_panel *panel, const ww_grid *values, const ww_scale *scale,
                       ww_tinted where) {
    const field_brush context = {values, scale, where};
    const ww_brush brush = {field_tint, &context,
                            .land_shading = panel->bold_relief ? 0.75F : 0.45F,
                            .coast_opacity = 0.85F};
    const ww_painted seen = ww_paint(panel, &brush);
    const ww_span spans[] = {
        [WW_TINT_ALL] = seen.all, [WW_TINT_LAND] = seen.land, [WW_TINT_SEA] = seen.sea};
    return spans[where];
}

typedef struct liner {
    cairo_t *cr;
    int fewest_points;
} liner;

static void stroke_long_line(void *context, const ww_point *points_pt, int count) {
    const liner *with = context;
    if (count >= with->fewest_points) {
        ww_add_polyline(with->cr, points_pt, count);
        cairo_stroke(with->cr);
    }
}

void ww_draw_field_lines(ww_panel *panel, const ww_grid *values, const ww_scale *scale,
                         ww_span shown, ww_field_pen pen) {
    ww_contours contours;
    if (!ww_contours_begin(&contours, &panel->arena, values, ww_frame_size_pt(&panel->frame))) {
        return;
    }
    ww_dip(panel->cr, WW_INK, pen.opacity);
    cairo_set_line_width(panel->cr, pen.width_pt);
    cairo_set_line_join(panel->cr, CAIRO_LINE_JOIN_BEVEL);
    for (int index = 0; index < scale->count; index++) {
        const float level = scale->stops[index].value;
        if (level > shown.low && level < shown.high &&
            ww_panel_report(panel, "lines", (double)index / scale->count)) {
            ww_trace_contours(&contours, level, stroke_long_line,
                              &(liner){panel->cr, pen.fewest_points});
        }
    }
}
