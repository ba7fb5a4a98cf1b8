// The pressure layer: a tint under labelled isobars, the highs and lows, and the ITCZ.
#include "render/labels/labels.h"
#include "render/layers/layers.h"

// Highs and lows

float ww_panel_pressure_hpa_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    const ww_months hpa = ww_pressure_hpa_at(panel->scene->model, place.lat_deg, place.lon_deg);
    return ww_panel_month_value(panel, &hpa);
}

ww_grid ww_sample_pressure_hpa(ww_panel *panel) {
    const double cell_pt = 5;
    ww_grid pressure = ww_frame_grid(&panel->arena, &panel->frame, cell_pt);
    ww_grid scratch = ww_grid_like(&panel->arena, &pressure);
    if (!panel->arena.failed) {
        ww_fill_grid(&pressure, panel, ww_panel_pressure_hpa_at, NULL);
        ww_box_blur(&pressure, &pressure, 1, &scratch);
    }
    return pressure;
}

// Whether the cell stands above (`sign` 1) or below (-1) all that lie within reach.
static bool is_extreme(const ww_grid *pressure, int column, int row, float sign) {
    const int reach = 18;
    const float least_prominence_hpa = 0.4F;
    const float centre = ww_grid_value(pressure, column, row);
    float prominence_hpa = 0;
    for (int ring = 1; ring <= reach; ring++) {
        for (int along = -ring; along <= ring; along++) {
            const float others[4] = {ww_grid_value(pressure, column + along, row - ring),
                                     ww_grid_value(pressure, column + along, row + ring),
                                     ww_grid_value(pressure, column - ring, row + along),
                                     ww_grid_value(pressure, column + ring, row + along)};
            for (int side = 0; side < 4; side++) {
                if (sign * others[side] > sign * centre) {
                    return false;
                }
                prominence_hpa = ww_max(prominence_hpa, fabsf(others[side] - centre));
            }
        }
    }
    // A belt round the planet has no centre to mark where it runs on evenly to either side.
    const float along_belt_hpa =
        ww_min(fabsf(ww_grid_value(pressure, column + reach, row) - centre),
               fabsf(ww_grid_value(pressure, column - reach, row) - centre));
    return prominence_hpa >= least_prominence_hpa && along_belt_hpa >= least_prominence_hpa / 4;
}

void ww_find_centres(ww_centres *centres, const ww_frame *frame, const ww_grid *pressure_hpa,
                     double radius_pt) {
    *centres = (ww_centres){.radius_pt = radius_pt};
    ww_footprint discs[WW_MOST_CENTRES];
    ww_placer placer = {discs, 0, WW_MOST_CENTRES};
    for (int row = 0; row < pressure_hpa->height; row++) {
        for (int column = 0; column < pressure_hpa->width; column++) {
            const bool high = is_extreme(pressure_hpa, column, row, 1);
            if (high || is_extreme(pressure_hpa, column, row, -1)) {
                const ww_point at_pt = {(column + 0.5) * frame->width_pt / pressure_hpa->width,
                                        (row + 0.5) * frame->height_pt / pressure_hpa->height};
                if (ww_frame_holds(frame, at_pt, radius_pt) &&
                    ww_placer_try(&placer, (ww_footprint){at_pt, .radius_pt = 1.25 * radius_pt})) {
                    centres->all[centres->count++] =
                        (ww_centre){at_pt, ww_grid_value(pressure_hpa, column, row), high};
                }
            }
        }
    }
}

static void draw_kind(const ww_panel *panel, const ww_centres *centres, bool high, bool numbered,
                      ww_legend *legend) {
    const char *letter = high ? "H" : "L";
    const uint32_t rgb = high ? WW_HIGH_INK : WW_LOW_INK;
    const double radius_pt = centres->radius_pt;
    const double glow_pt = ww_is_overlay(panel) ? 0 : radius_pt / 3; // fades a coast behind
    const ww_type letter_type = {
        WW_SERIF,           (numbered ? 1.6 : 2.1) * radius_pt, rgb, WW_CENTRE, .halo_pt = 3,
        .glow_pt = glow_pt, .weight_pt = radius_pt / 35};
    const ww_type number_type = {WW_SANS,
                                 radius_pt / 2,
                                 rgb,
                                 WW_CENTRE,
                                 .halo_pt = 3,
                                 .glow_pt = glow_pt,
                                 .weight_pt = radius_pt / 80};
    const ww_unit unit = ww_panel_unit(panel, WW_PRESSURE);
    bool any = false;
    for (const ww_centre *centre = centres->all; centre < centres->all + centres->count; centre++) {
        if (centre->high != high) {
            continue;
        }
        const ww_point at = centre->at_pt;
        ww_draw_text(panel->cr, letter_type,
                     (ww_point){at.x, at.y - (numbered ? 0.3 * radius_pt : 0)}, letter);
        if (numbered) {
            ww_draw_text(
                panel->cr, number_type, (ww_point){at.x, at.y + 0.65 * radius_pt},
                ww_number_words(ww_in_unit(unit, centre->pressure_hpa), unit.decimals).text);
        }
        any = true;
    }
    if (any) {
        ww_legend_add_key(legend, WW_LETTER, ww_rgb(rgb), letter,
                          high ? "high pressure" : "low pressure");
    }
}

void ww_draw_centres(const ww_panel *panel, const ww_centres *centres, bool numbered,
                     ww_legend *legend) {
    draw_kind(panel, centres, true, numbered, legend);
    draw_kind(panel, centres, false, numbered, legend);
}

// Isobars and the ITCZ

static const double LABEL_RADIUS_PT = 21;
static const double CLEARANCE_PT = 7;

enum {
    MOST_MARKS = 512
};

typedef struct chart {
    ww_panel *panel;
    ww_grid pressure_hpa;
    ww_unit unit;
    float isobar_hpa; // the one being traced
    int isobar_count;
    ww_placer marks; // they meet as discs, and their boxes are cut out of the lines
    int first_label; // among those, of the isobar being traced
} chart;

// Whether the isobar has a label already, nearby and at about the same height on the map.
static bool repeats(const chart *map, ww_point at) {
    const double repeat_pt = 620;
    for (int index = map->first_label; index < map->marks.count; index++) {
        const ww_point other = map->marks.taken[index].centre;
        if (fabs(other.y - at.y) < repeat_pt / 4 && ww_point_distance(at, other) < repeat_pt) {
            return true;
        }
    }
    return false;
}

static ww_words isobar_label(const chart *map, float hpa) {
    return ww_number_words(ww_in_unit(map->unit, hpa), map->unit.decimals + 1);
}

static void label_isobar(void *context, const ww_point *points, int count) {
    chart *map = context;
    cairo_t *cr = map->panel->cr;
    const int half = 5;
    const double most_sag_pt = 2;
    // Each level starts at its own place along the line, so that labels do not queue at one edge.
    const int lead = 2 * half + ww_wrap_int((int)(map->isobar_hpa * 13), count / 3 + 1) % 70;
    for (int index = lead; index + half < count; index++) {
        const ww_point from = points[index - half];
        const ww_point to = points[index + half];
        const ww_point at = points[index];
        if (ww_point_distance(at, ww_point_between(from, to, 0.5)) > most_sag_pt ||
            repeats(map, at) || !ww_frame_holds(&map->panel->frame, at, LABEL_RADIUS_PT + 2)) {
            continue;
        }
        const ww_footprint label = {at, ww_upright((ww_point){to.x - from.x, to.y - from.y}),
                                    LABEL_RADIUS_PT, 7.5, LABEL_RADIUS_PT + CLEARANCE_PT};
        if (!ww_placer_try(&map->marks, label)) {
            continue;
        }
        ww_enter_footprint(cr, &label);
        ww_draw_text(cr,
                     (ww_type){WW_SANS, 14, WW_INK, WW_CENTRE,
                               .halo_pt = ww_is_overlay(map->panel) ? 2 : 1.2},
                     (ww_point){0, 0}, isobar_label(map, map->isobar_hpa).text);
        cairo_restore(cr);
    }
}

// Cuts the text out of all that is drawn until the next cairo_restore().
static void clip_round_text(const chart *map) {
    cairo_t *cr = map->panel->cr;
    cairo_rectangle(cr, 0, 0, map->panel->frame.width_pt, map->panel->frame.height_pt);
    for (int index = 0; index < map->marks.count; index++) {
        const ww_footprint *box = &map->marks.taken[index];
        ww_enter_footprint(cr, box);
        // Wound against the frame, because cairo's SVG loses the rule of a clip.
        cairo_rectangle(cr, box->half_width_pt, -box->half_height_pt, -2 * box->half_width_pt,
                        2 * box->half_height_pt);
        cairo_restore(cr);
    }
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_clip(cr);
}

static void add_isobar(void *context, const ww_point *points, int count) {
    chart *map = context;
    ww_add_polyline(map->panel->cr, points, count);
    map->isobar_count++;
}

static float isobar_interval_hpa(const chart *map) {
    enum {
        INTERVALS = 9
    };
    static const float intervals[][INTERVALS] = {
        [WW_UNITS_METRIC] = {0.5F, 1, 2, 4, 8, 16, 32, 64, 128},
        [WW_UNITS_IMPERIAL] = {0.01F, 0.02F, 0.05F, 0.1F, 0.2F, 0.5F, 1, 2, 5}};
    const float most_isobars = 16;
    const ww_span range = ww_grid_range(&map->pressure_hpa);
    float interval_hpa = 0;
    for (int i = 0; i < INTERVALS && range.high - range.low >= most_isobars * interval_hpa; i++) {
        interval_hpa = (float)ww_from_unit(map->unit, intervals[ww_panel_units(map->panel)][i]);
    }
    return interval_hpa;
}

static void visit_isobars(chart *map, ww_contours *contours, ww_line_visitor *visit) {
    const ww_span range = ww_grid_range(&map->pressure_hpa);
    const float interval_hpa = isobar_interval_hpa(map);
    const int last = (int)(range.high / interval_hpa);
    for (int step = (int)ceilf(range.low / interval_hpa); step <= last; step++) {
        map->isobar_hpa = (float)step * interval_hpa;
        map->first_label = map->marks.count;
        ww_trace_contours(contours, map->isobar_hpa, visit, map);
    }
}

static void draw_isobars(chart *map, ww_legend *legend) {
    ww_contours contours;
    if (!ww_contours_begin(&contours, &map->panel->arena, &map->pressure_hpa,
                           ww_frame_size_pt(&map->panel->frame))) {
        return;
    }
    cairo_t *cr = map->panel->cr;
    visit_isobars(map, &contours, label_isobar);
    cairo_save(cr);
    clip_round_text(map);
    visit_isobars(map, &contours, add_isobar);
    if (ww_is_overlay(map->panel)) {
        ww_stroke_rim(cr, 3.2);
    }
    ww_stroke_rgb(cr, WW_INK, 0.72F, 1.25);
    cairo_restore(cr);
    if (map->isobar_count > 0) {
        ww_legend_add_key(legend, WW_THIN_LINE, ww_rgb(WW_INK), NULL,
                          ww_words_of("isobars, every %s %s",
                                      isobar_label(map, isobar_interval_hpa(map)).text,
                                      map->unit.symbol)
                              .text);
    }
}

static ww_lat_lon itcz_place(const ww_panel *panel, double share) {
    const ww_bounds bounds = panel->scene->model->terrains.view.bounds;
    const double lon_deg = bounds.west_deg + share * ww_lon_span_deg(bounds);
    const ww_months lat_deg = ww_itcz_lat_deg_at(panel->scene->model, lon_deg);
    return (ww_lat_lon){ww_panel_month_value(panel, &lat_deg), lon_deg};
}

// Drawn after the highs and lows, which it breaks for, and before the labels, which avoid it.
static void draw_itcz(chart *map, ww_legend *legend) {
    const int steps_per_mark = 4;
    const int steps = steps_per_mark * MOST_MARKS / 3;
    const ww_frame *frame = &map->panel->frame;
    cairo_t *cr = map->panel->cr;
    cairo_save(cr);
    clip_round_text(map);
    ww_lat_lon before = itcz_place(map->panel, 0);
    bool shown = false;
    for (int step = 1; step <= steps; step++) {
        const ww_lat_lon place = itcz_place(map->panel, (double)step / steps);
        if (ww_frame_joins(frame, before, place)) {
            const ww_point point = ww_frame_point_pt(frame, place);
            cairo_line_to(cr, point.x, point.y);
            if (step % steps_per_mark == 0) {
                ww_placer_take(&map->marks,
                               (ww_footprint){point, {1, 0}, .radius_pt = CLEARANCE_PT});
            }
            shown = true;
        } else {
            cairo_new_sub_path(cr);
        }
        before = place;
    }
    ww_stroke_dashed(cr, ww_rgb(WW_ITCZ_INK));
    cairo_restore(cr);
    if (shown) {
        ww_legend_add_key(legend, WW_DASHED_LINE, ww_rgb(WW_ITCZ_INK), NULL,
                          "ITCZ, where the trade winds meet");
    }
}

static void mark_centres(chart *map, ww_legend *legend) {
    const double radius_pt = 28;
    ww_centres centres;
    ww_find_centres(&centres, &map->panel->frame, &map->pressure_hpa, radius_pt);
    ww_draw_centres(map->panel, &centres, true, legend);
    for (int index = 0; index < centres.count; index++) {
        ww_placer_take(&map->marks, (ww_footprint){centres.all[index].at_pt,
                                                   {1, 0},
                                                   LABEL_RADIUS_PT,
                                                   radius_pt,
                                                   radius_pt + CLEARANCE_PT});
    }
}

void ww_draw_pressure(ww_panel *panel, ww_legend *legend) {
    chart map = {.panel = panel,
                 .pressure_hpa = ww_sample_pressure_hpa(panel),
                 .unit = ww_panel_unit(panel, WW_PRESSURE),
                 .marks = ww_placer_new(&panel->arena, MOST_MARKS)};
    if (panel->arena.failed) {
        return;
    }
    if (!ww_is_overlay(panel)) {
        const ww_scale scale = ww_scale_in(ww_panel_units(panel), WW_SCALE_PRESSURE);
        ww_legend_add_bar(legend, (ww_caption){"Pressure at sea level", .unit = map.unit}, &scale,
                          ww_paint_field(panel, &map.pressure_hpa, &scale, WW_TINT_ALL));
    }
    if (ww_wind_is_given(panel->scene->model)) {
        legend->note =
            ww_words_of("This is the planet’s own pressure. The given wind does not follow it.");
    }
    if (!ww_panel_report(panel, "lines", 0)) {
        return;
    }
    mark_centres(&map, legend);
    draw_itcz(&map, legend);
    if (ww_panel_report(panel, "lines", 0.2)) {
        draw_isobars(&map, legend);
    }
}
