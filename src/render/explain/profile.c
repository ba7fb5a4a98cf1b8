#include "render/explain/figures.h"
#include "render/explain/plot.h"

static const int STEPS = 5;
static const double SEA_BAND_PT = 12;
static const double LEAST_TOP_M = 1000;
static const double HEADROOM = 1.4; // keeps the ground under the line of water
static const uint32_t GROUND_RGB = 0xcdbf9f;
static const uint32_t GROUND_INK = 0x75664a;

typedef struct profile {
    const ww_air_path *path;
    ww_units units;
    ww_box plot;
    ww_plot_axis heights, water;
} profile;

// The air moves from left to right.
static double x_of(const profile *view, double upwind_km) {
    const double length_km = view->path->steps[view->path->count - 1].upwind_km;
    return view->plot.left + view->plot.width * (1 - upwind_km / length_km);
}

static double ground_y(const profile *view, float height_m) {
    const ww_unit unit = ww_unit_of(view->units, WW_HEIGHT);
    return ww_axis_y(view->heights, view->plot, ww_in_unit(unit, ww_max(height_m, 0)));
}

static void choose_axes(profile *view) {
    double highest_m = LEAST_TOP_M / HEADROOM;
    double most_mm = 0;
    for (int i = 0; i < view->path->count; i++) {
        highest_m = fmax(highest_m, view->path->steps[i].ground.elevation_m);
        most_mm = fmax(most_mm, view->path->steps[i].water_mm);
    }
    view->heights = ww_axis_over(
        0, ww_in_unit(ww_unit_of(view->units, WW_HEIGHT), HEADROOM * highest_m), STEPS);
    view->water = ww_axis_over(0, ww_in_unit(ww_unit_of(view->units, WW_RAIN), most_mm), STEPS);
}

static void trace_ground(cairo_t *cr, const profile *view) {
    for (int i = 0; i < view->path->count; i++) {
        const ww_air_step *step = &view->path->steps[i];
        cairo_line_to(cr, x_of(view, step->upwind_km), ground_y(view, step->ground.elevation_m));
    }
}

static void trace_water(cairo_t *cr, const profile *view) {
    const ww_unit unit = ww_unit_of(view->units, WW_RAIN);
    for (int i = 0; i < view->path->count; i++) {
        const ww_air_step *step = &view->path->steps[i];
        cairo_line_to(cr, x_of(view, step->upwind_km),
                      ww_axis_y(view->water, view->plot, ww_in_unit(unit, step->water_mm)));
    }
}

static void close_to(cairo_t *cr, const profile *view, double y) {
    cairo_line_to(cr, view->plot.left, y);
    cairo_line_to(cr, view->plot.left + view->plot.width, y);
    cairo_close_path(cr);
}

static void draw_ground(cairo_t *cr, const profile *view) {
    const double level = view->plot.top + view->plot.height;
    trace_ground(cr, view);
    close_to(cr, view, level + SEA_BAND_PT);
    ww_fill_rgb(cr, GROUND_RGB, 1);
    for (int i = 0; i + 1 < view->path->count; i++) {
        const ww_air_step *step = &view->path->steps[i];
        if (!step->ground.land) {
            const double left = x_of(view, step[1].upwind_km);
            cairo_rectangle(cr, left, level, x_of(view, step->upwind_km) - left, SEA_BAND_PT);
        }
    }
    ww_fill_rgb(cr, WW_RAIN_WASH, 1);
    trace_ground(cr, view);
    ww_stroke_in(cr, GROUND_INK, 1.2);
}

static void label_distances(cairo_t *cr, const profile *view) {
    const ww_unit unit = ww_unit_of(view->units, WW_DISTANCE);
    const double length = ww_in_unit(unit, view->path->steps[view->path->count - 1].upwind_km);
    const double step = ww_axis_over(0, length, (int)fmax(view->plot.width / 150, 2)).step;
    const double y = view->plot.top + view->plot.height + SEA_BAND_PT;
    for (int i = 0; i * step <= length; i++) {
        const double x = x_of(view, ww_from_unit(unit, i * step));
        cairo_move_to(cr, x, y);
        cairo_rel_line_to(cr, 0, 6);
        ww_stroke_in(cr, WW_SOFT_INK, 1);
        const ww_label label =
            ww_label_of("%s%s", ww_unit_label(i * step, 1, unit).text, i == 1 ? " upwind" : "");
        ww_draw_text(cr, ww_small_type(WW_SOFT_INK, WW_CENTRE), (ww_point){x, y + 20},
                     i == 0 ? "here" : label.text);
    }
}

// A label that the line of water would run through goes above it.
static double clear_of_water(const profile *view, float upwind_km, double y) {
    const double clearance_pt = 18;
    const ww_air_step *step = view->path->steps;
    while (step->upwind_km < upwind_km) {
        step++;
    }
    const double line_y = ww_axis_y(view->water, view->plot,
                                    ww_in_unit(ww_unit_of(view->units, WW_RAIN), step->water_mm));
    return fabs(y - line_y) < clearance_pt ? line_y - clearance_pt : y;
}

static void label_ranges(cairo_t *cr, const profile *view) {
    const ww_journey *journey = &view->path->journey;
    ww_type type = ww_small_type(WW_INK, WW_CENTRE);
    type.halo_pt = 2.5;
    double taken_x[WW_MOST_CROSSINGS];
    for (int i = 0; i < journey->crossing_count; i++) {
        const ww_crossing *range = &journey->crossings[i];
        const ww_point crest = {x_of(view, range->upwind_km), ground_y(view, range->crest_m)};
        const ww_label label =
            ww_label_of("%s takes %s%%", ww_amount(view->units, WW_HEIGHT, range->crest_m).text,
                        ww_number_label(100 * range->water_share, 0).text);
        const double width_pt = ww_text_width_pt(type, label.text) + 12;
        taken_x[i] = fmin(fmax(crest.x, view->plot.left + width_pt / 2),
                          view->plot.left + view->plot.width - width_pt / 2);
        bool clear = true;
        for (int other = 0; other < i; other++) {
            clear = clear && fabs(taken_x[other] - taken_x[i]) > width_pt;
        }
        ww_draw_peak(cr, (ww_point){crest.x, crest.y - 12});
        if (clear) {
            ww_draw_text(
                cr, type,
                (ww_point){taken_x[i], clear_of_water(view, range->upwind_km, crest.y - 34)},
                label.text);
        }
    }
}

void ww_draw_air_profile(cairo_t *cr, ww_box box, const ww_scene *scene,
                         const ww_explanation *about) {
    profile view = {&about->path, scene->params.units,
                    .plot = {box.left + 56, box.top + 40, box.width - 106, box.height - 84}};
    choose_axes(&view);
    cairo_save(cr);
    cairo_new_path(cr);
    ww_rule_axis(cr, view.heights, view.plot);
    trace_water(cr, &view);
    close_to(cr, &view, view.plot.top + view.plot.height);
    ww_fill_rgb(cr, WW_RAIN_WASH, 0.22F);
    draw_ground(cr, &view);
    trace_water(cr, &view);
    ww_stroke_in(cr, WW_RAIN_INK, 3);
    label_ranges(cr, &view);
    label_distances(cr, &view);
    ww_label_axis(cr, view.heights, view.plot, WW_LEFT, GROUND_INK,
                  ww_label_of("Ground, %s", ww_unit_of(view.units, WW_HEIGHT).symbol).text);
    ww_label_axis(cr, view.water, view.plot, WW_RIGHT, WW_RAIN_INK,
                  ww_label_of("Water in the air, %s", ww_unit_of(view.units, WW_RAIN).symbol).text);
    ww_draw_dot(
        cr, (ww_point){x_of(&view, 0), ground_y(&view, about->path.steps[0].ground.elevation_m)}, 6,
        WW_ITCZ_INK);
    cairo_restore(cr);
}
