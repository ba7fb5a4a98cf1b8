// The pressure layer: a tint under labelled isobars, the highs and lows, and the ITCZ.
#include "render/contours.h"
#include "render/layers.h"
#include "render/palette.h"
#include "render/taps.h"

static const double CELL_PT = 5;
static const double LABEL_RADIUS_PT = 21;

enum {
    MOST_MARKS = 512
};

// A round patch that some text has taken.
typedef struct mark {
    ww_point centre;
    double radius_pt;
    float isobar_hpa; // 0 for text that is not on an isobar
    double tilt_rad;
} mark;

typedef struct chart {
    ww_panel *panel;
    ww_lattice pressure_hpa;
    ww_unit unit;
    ww_scale scale;
    float isobar_hpa; // the one being traced
    int isobar_count;
    int mark_count;
    mark marks[MOST_MARKS];
} chart;

static bool sample_pressure(chart *map) {
    ww_panel *panel = map->panel;
    ww_lattice *pressure = &map->pressure_hpa;
    *pressure = ww_lattice_over(&panel->arena, &panel->frame, CELL_PT);
    ww_lattice scratch = ww_lattice_like(&panel->arena, pressure);
    if (panel->arena.failed) {
        return false;
    }
#pragma omp parallel for
    for (int row = 0; row < pressure->height; row++) {
        for (int column = 0; column < pressure->width; column++) {
            const ww_lat_lon place = ww_lattice_place(pressure, column, row);
            const ww_months hpa = ww_pressure_hpa_at(panel->world, place.lat_deg, place.lon_deg);
            ww_lattice_row(pressure, row)[column] = ww_panel_month_value(panel, &hpa);
        }
    }
    ww_lattice_blur(pressure, pressure, 1, &scratch);
    return true;
}

static void pressure_tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                          ww_tints *tints) {
    (void)panel;
    const chart *map = context;
    ww_run_taps taps;
    ww_find_run_taps(&taps, &map->pressure_hpa, &spots->run);
    ww_read_run(&map->pressure_hpa, &taps, tints->value);
    ww_scale_tints(&map->scale, tints);
    ww_set_off_land(spots, tints);
}

// Takes the patch if it is on the map, clear of other text, and far from labels of the same value.
static bool claim(chart *map, mark wanted) {
    const double repeat_pt = 620;
    if (map->mark_count == MOST_MARKS ||
        !ww_frame_holds(&map->panel->frame, wanted.centre, wanted.radius_pt + 2)) {
        return false;
    }
    for (int index = 0; index < map->mark_count; index++) {
        const mark *taken = &map->marks[index];
        const bool repeats = wanted.isobar_hpa > 0 && taken->isobar_hpa == wanted.isobar_hpa;
        const bool beside = fabs(taken->centre.y - wanted.centre.y) < repeat_pt / 4;
        const double least_pt =
            repeats && beside ? repeat_pt : taken->radius_pt + wanted.radius_pt + 14;
        if (hypot(taken->centre.x - wanted.centre.x, taken->centre.y - wanted.centre.y) <
            least_pt) {
            return false;
        }
    }
    map->marks[map->mark_count++] = wanted;
    return true;
}

// Whether the cell stands above (`sign` 1) or below (-1) all that lie within reach.
static bool is_extreme(const ww_lattice *pressure, int column, int row, float sign) {
    const int reach = 18;
    const float least_prominence_hpa = 0.4F;
    const float centre = ww_lattice_cell(pressure, column, row);
    float prominence_hpa = 0;
    for (int ring = 1; ring <= reach; ring++) {
        for (int along = -ring; along <= ring; along++) {
            const float others[4] = {ww_lattice_cell(pressure, column + along, row - ring),
                                     ww_lattice_cell(pressure, column + along, row + ring),
                                     ww_lattice_cell(pressure, column - ring, row + along),
                                     ww_lattice_cell(pressure, column + ring, row + along)};
            for (int side = 0; side < 4; side++) {
                if (sign * others[side] > sign * centre) {
                    return false;
                }
                prominence_hpa = ww_max(prominence_hpa, fabsf(others[side] - centre));
            }
        }
    }
    // An even belt round the planet has no centre to mark.
    const float along_belt_hpa = fabsf(ww_lattice_cell(pressure, column + reach, row) - centre) +
                                 fabsf(ww_lattice_cell(pressure, column - reach, row) - centre);
    return prominence_hpa >= least_prominence_hpa && along_belt_hpa >= least_prominence_hpa / 4;
}

static bool mark_extremes(chart *map, float sign, const char *letter, uint32_t rgb) {
    const ww_lattice *pressure = &map->pressure_hpa;
    cairo_t *cr = map->panel->cr;
    const int before = map->mark_count;
    for (int row = 0; row < pressure->height; row++) {
        for (int column = 0; column < pressure->width; column++) {
            const ww_point at =
                ww_frame_point_pt(&map->panel->frame, ww_lattice_place(pressure, column, row));
            if (!is_extreme(pressure, column, row, sign) ||
                !claim(map, (mark){at, .radius_pt = 28})) {
                continue;
            }
            ww_draw_text(cr, (ww_type){WW_SERIF, 44, rgb, WW_CENTRE, .halo_pt = 2},
                         (ww_point){at.x, at.y - 8}, letter);
            ww_draw_text(
                cr, (ww_type){WW_SANS, 14, rgb, WW_CENTRE, .halo_pt = 2},
                (ww_point){at.x, at.y + 18},
                ww_number_label(ww_in_unit(map->unit, ww_lattice_cell(pressure, column, row)),
                                map->unit.decimals)
                    .text);
        }
    }
    return map->mark_count > before;
}

static ww_label isobar_label(const chart *map, float hpa) {
    return ww_number_label(ww_in_unit(map->unit, hpa), map->unit.decimals + 1);
}

static void label_isobar(void *context, const ww_point *points, int count) {
    chart *map = context;
    cairo_t *cr = map->panel->cr;
    const int half = 5;
    // Each level starts at its own place along the line, so that labels do not queue at one edge.
    const int lead = 2 * half + ww_wrap_int((int)(map->isobar_hpa * 13), count / 3 + 1) % 70;
    for (int index = lead; index + half < count; index++) {
        const ww_point from = points[index - half];
        const ww_point to = points[index + half];
        const double sag_pt =
            hypot((from.x + to.x) / 2 - points[index].x, (from.y + to.y) / 2 - points[index].y);
        const double upright = to.x < from.x ? -1 : 1;
        const mark label = {points[index], LABEL_RADIUS_PT, map->isobar_hpa,
                            atan2(upright * (to.y - from.y), upright * (to.x - from.x))};
        if (sag_pt > 2 || !claim(map, label)) {
            continue;
        }
        cairo_save(cr);
        cairo_translate(cr, points[index].x, points[index].y);
        cairo_rotate(cr, label.tilt_rad);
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
    for (int index = 0; index < map->mark_count; index++) {
        const mark *taken = &map->marks[index];
        const double half_height_pt = taken->isobar_hpa > 0 ? 7.5 : taken->radius_pt;
        const double half_width_pt = fmin(taken->radius_pt, LABEL_RADIUS_PT);
        cairo_save(cr);
        cairo_translate(cr, taken->centre.x, taken->centre.y);
        cairo_rotate(cr, taken->tilt_rad);
        // Wound against the frame, because cairo's SVG loses the rule of a clip.
        cairo_rectangle(cr, half_width_pt, -half_height_pt, -2 * half_width_pt, 2 * half_height_pt);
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
    const ww_span range = ww_lattice_range(&map->pressure_hpa);
    float interval_hpa = 0;
    for (int i = 0; i < INTERVALS && range.high - range.low >= most_isobars * interval_hpa; i++) {
        interval_hpa = (float)ww_from_unit(map->unit, intervals[ww_panel_units(map->panel)][i]);
    }
    return interval_hpa;
}

static void visit_isobars(chart *map, ww_contours *contours, ww_contour_visitor *visit) {
    const ww_span range = ww_lattice_range(&map->pressure_hpa);
    const float interval_hpa = isobar_interval_hpa(map);
    const int last = (int)(range.high / interval_hpa);
    for (int step = (int)ceilf(range.low / interval_hpa); step <= last; step++) {
        map->isobar_hpa = (float)step * interval_hpa;
        ww_contours_trace(contours, map->isobar_hpa, visit, map);
    }
}

static void draw_isobars(chart *map, ww_legend *legend) {
    ww_contours contours;
    if (!ww_contours_begin(&contours, &map->panel->arena, &map->pressure_hpa, &map->panel->frame)) {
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
    ww_use_colour(cr, ww_with_alpha(ww_rgb(WW_INK), 0.72F));
    cairo_set_line_width(cr, 1.25);
    cairo_stroke(cr);
    cairo_restore(cr);
    if (map->isobar_count > 0) {
        ww_legend_add_key(legend, WW_THIN_LINE, ww_rgb(WW_INK), NULL,
                          ww_label_of("isobars, every %s %s",
                                      isobar_label(map, isobar_interval_hpa(map)).text,
                                      map->unit.symbol)
                              .text);
    }
}

// Drawn after the highs and lows, which it breaks for, and before the labels, which avoid it.
static void draw_itcz(chart *map, ww_legend *legend) {
    ww_panel *panel = map->panel;
    const int count = map->pressure_hpa.width + 1;
    ww_point *points = WW_NEW(&panel->arena, ww_point, count);
    if (!points) {
        return;
    }
    bool shown = false;
    for (int index = 0; index < count; index++) {
        const ww_point top = {panel->frame.width_pt * index / (count - 1), 0};
        ww_lat_lon place = ww_frame_place(&panel->frame, top);
        const ww_months lat_deg = ww_itcz_lat_deg_at(panel->world, place.lon_deg);
        place.lat_deg = ww_panel_month_value(panel, &lat_deg);
        points[index] = ww_frame_point_pt(&panel->frame, place);
        shown = shown || ww_frame_holds(&panel->frame, points[index], 0);
    }
    if (!shown) {
        return;
    }
    cairo_save(panel->cr);
    clip_round_text(map);
    ww_add_polyline(panel->cr, points, count);
    ww_stroke_dashed(panel->cr, ww_rgb(WW_ITCZ_INK));
    cairo_restore(panel->cr);
    for (int index = 0; index < count && map->mark_count < MOST_MARKS / 2; index += 4) {
        map->marks[map->mark_count++] = (mark){.centre = points[index]};
    }
    ww_legend_add_key(legend, WW_DASHED_LINE, ww_rgb(WW_ITCZ_INK), NULL,
                      "ITCZ, where the trade winds meet");
}

void ww_draw_pressure(ww_panel *panel, ww_legend *legend) {
    chart map = {.panel = panel,
                 .unit = ww_panel_unit(panel, WW_PRESSURE),
                 .scale = ww_scale_in(ww_panel_units(panel), WW_SCALE_PRESSURE)};
    if (!sample_pressure(&map)) {
        return;
    }
    if (!ww_is_overlay(panel)) {
        const ww_brush brush = {pressure_tint, &map, .land_shading = 0.4F, .coast_opacity = 0.6F};
        ww_legend_add_bar(legend, (ww_caption){"Pressure at sea level", .unit = map.unit},
                          &map.scale, ww_paint(panel, &brush).all);
    }
    if (!ww_panel_report(panel, "lines", 0)) {
        return;
    }
    if (mark_extremes(&map, 1, "H", WW_HIGH_INK)) {
        ww_legend_add_key(legend, WW_LETTER, ww_rgb(WW_HIGH_INK), "H", "high");
    }
    if (mark_extremes(&map, -1, "L", WW_LOW_INK)) {
        ww_legend_add_key(legend, WW_LETTER, ww_rgb(WW_LOW_INK), "L", "low");
    }
    draw_itcz(&map, legend);
    if (ww_panel_report(panel, "lines", 0.2)) {
        draw_isobars(&map, legend);
    }
}
