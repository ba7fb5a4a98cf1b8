// The climate chart, the wind rose and the profile along the air's path.
#include "render/explain/explain.h"

// Axes and marks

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

// Where a value lies on an upright axis as tall as the box.
static double axis_y(ww_plot_axis axis, ww_box box, double value) {
    return box.top + box.height * (1 - (value - axis.low) / (axis.step * axis.steps));
}

// Figures beside the box's left or right edge, and their unit above them.
static void label_axis(cairo_t *cr, ww_plot_axis axis, ww_box box, ww_align side, uint32_t rgb,
                       const char *unit) {
    const double gap_pt = 10;
    const double x = side == WW_LEFT ? box.left - gap_pt : box.left + box.width + gap_pt;
    const ww_type type = ww_small_type(rgb, side == WW_LEFT ? WW_RIGHT : WW_LEFT);
    for (int i = 0; i <= axis.steps; i++) {
        const double value = axis.low + i * axis.step;
        ww_draw_text(cr, type, (ww_point){x, axis_y(axis, box, value)},
                     ww_number_words(value, 2).text);
    }
    const double edge = side == WW_LEFT ? box.left - 5 * gap_pt : box.left + box.width + 5 * gap_pt;
    ww_draw_text(cr, ww_small_type(rgb, side), (ww_point){edge, box.top - 28}, unit);
}

static void rule_axis(cairo_t *cr, ww_plot_axis axis, ww_box box) {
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

// The climate chart

static const int STEPS = 5;
// No axis is finer than these, so that a desert's bars stay short and an even year's line flat.
static const double LEAST_TOP_MM = 100;
static const double LEAST_SPAN_K = 20;

static double month_x(ww_box plot, int month) {
    return plot.left + plot.width * (month + 0.5) / WW_MONTHS;
}

static void draw_rain(cairo_t *cr, ww_box plot, const ww_place *place, ww_unit unit) {
    double most_mm = LEAST_TOP_MM;
    WW_EACH_MONTH(m) {
        most_mm = fmax(most_mm, place->rain_mm[m]);
    }
    const ww_plot_axis axis = ww_axis_over(0, ww_in_unit(unit, most_mm), STEPS);
    const double bar_pt = 0.7 * plot.width / WW_MONTHS;
    rule_axis(cr, axis, plot);
    WW_EACH_MONTH(m) {
        const double y = axis_y(axis, plot, ww_in_unit(unit, place->rain_mm[m]));
        cairo_rectangle(cr, month_x(plot, m) - bar_pt / 2, y, bar_pt, plot.top + plot.height - y);
    }
    ww_fill_rgb(cr, WW_RAIN_WASH, 1);
    label_axis(cr, axis, plot, WW_RIGHT, WW_RAIN_INK, ww_words_of("Rain, %s", unit.symbol).text);
}

static void draw_temperature(cairo_t *cr, ww_box plot, const ww_place *place, ww_unit unit) {
    double low_c = INFINITY;
    double high_c = -INFINITY;
    WW_EACH_MONTH(m) {
        low_c = fmin(low_c, place->temperature_c[m]);
        high_c = fmax(high_c, place->temperature_c[m]);
    }
    const ww_plot_axis axis = ww_axis_over(ww_in_unit(unit, fmin(low_c, high_c - LEAST_SPAN_K)),
                                           ww_in_unit(unit, high_c), STEPS);
    ww_point points[WW_MONTHS];
    WW_EACH_MONTH(m) {
        points[m] = (ww_point){month_x(plot, m),
                               axis_y(axis, plot, ww_in_unit(unit, place->temperature_c[m]))};
        cairo_line_to(cr, points[m].x, points[m].y);
    }
    ww_stroke_in(cr, WW_WARMTH_INK, 3);
    WW_EACH_MONTH(m) {
        ww_draw_dot(cr, points[m], 4.5, WW_WARMTH_INK);
    }
    label_axis(cr, axis, plot, WW_LEFT, WW_WARMTH_INK,
               ww_words_of("Temperature, %s", unit.symbol).text);
}

void ww_draw_climate_chart(cairo_t *cr, ww_box box, const ww_place *place, ww_units units) {
    const ww_box plot = {box.left + 50, box.top + 40, box.width - 100, box.height - 72};
    cairo_save(cr);
    cairo_new_path(cr);
    draw_rain(cr, plot, place, ww_unit_of(units, WW_RAIN));
    draw_temperature(cr, plot, place, ww_unit_of(units, WW_TEMPERATURE));
    ww_type type = ww_small_type(WW_SOFT_INK, WW_CENTRE);
    type.fit_pt = 0.9 * plot.width / WW_MONTHS;
    WW_EACH_MONTH(m) {
        ww_draw_text(cr, type, (ww_point){month_x(plot, m), plot.top + plot.height + 20},
                     ww_months_words(1U << m, true).text);
    }
    cairo_restore(cr);
}

// The wind rose

enum {
    SPEED_CLASSES = 4
};

static const uint32_t speed_rgb[SPEED_CLASSES] = {0xb2cddb, 0x759fbe, 0x3f6b99, WW_WIND_INK};
static const double HUB_PT = 10;
static const double KEY_PT = 44;

typedef struct rose {
    unsigned months[WW_COMPASS_POINTS];
    int counts[WW_COMPASS_POINTS][SPEED_CLASSES];
    int longest;         // petal, in months
    ww_plot_axis speeds; // the classes' bounds
    ww_point centre;
    double radius_pt;
} rose;

static rose count_months(const ww_place *place, ww_unit unit) {
    const double least_top_m_per_s = 1;
    double fastest_m_per_s = least_top_m_per_s;
    WW_EACH_MONTH(m) {
        fastest_m_per_s =
            fmax(fastest_m_per_s, ww_length(place->u_m_per_s[m], place->v_m_per_s[m]));
    }
    rose winds = {.speeds = ww_axis_over(0, ww_in_unit(unit, fastest_m_per_s), SPEED_CLASSES)};
    int totals[WW_COMPASS_POINTS] = {0};
    WW_EACH_MONTH(m) {
        const float u = place->u_m_per_s[m];
        const float v = place->v_m_per_s[m];
        const int point = ww_compass_point(ww_wind_from_deg(u, v));
        const int speed = (int)(ww_in_unit(unit, ww_length(u, v)) / winds.speeds.step);
        winds.months[point] |= 1U << m;
        winds.counts[point][ww_clamp_int(speed, 0, SPEED_CLASSES - 1)]++;
        totals[point]++;
        winds.longest = totals[point] > winds.longest ? totals[point] : winds.longest;
    }
    return winds;
}

static double angle_of(int point) {
    return 2 * WW_PI * point / WW_COMPASS_POINTS - WW_PI / 2;
}

static double ring_pt(const rose *winds, int months) {
    return HUB_PT + (winds->radius_pt - HUB_PT) * months / winds->longest;
}

static ww_point toward(const rose *winds, int point, double radius_pt) {
    return (ww_point){winds->centre.x + radius_pt * cos(angle_of(point)),
                      winds->centre.y + radius_pt * sin(angle_of(point))};
}

static void draw_web(cairo_t *cr, const rose *winds) {
    for (int months = 0; months <= winds->longest; months++) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, winds->centre.x, winds->centre.y, ring_pt(winds, months), 0, 2 * WW_PI);
    }
    for (int point = 0; point < WW_COMPASS_POINTS; point++) {
        const ww_point hub = toward(winds, point, HUB_PT);
        const ww_point rim = toward(winds, point, winds->radius_pt + 6);
        cairo_move_to(cr, hub.x, hub.y);
        cairo_line_to(cr, rim.x, rim.y);
    }
    ww_stroke_in(cr, WW_RULE_INK, 1);
}

static void draw_petal(cairo_t *cr, const rose *winds, int point) {
    const double half_angle = 0.8 * WW_PI / WW_COMPASS_POINTS;
    const double from = angle_of(point) - half_angle;
    const double to = angle_of(point) + half_angle;
    int months = 0;
    for (int speed = 0; speed < SPEED_CLASSES; speed++) {
        if (winds->counts[point][speed] > 0) {
            cairo_new_path(cr);
            cairo_arc(cr, winds->centre.x, winds->centre.y, ring_pt(winds, months), from, to);
            months += winds->counts[point][speed];
            cairo_arc_negative(cr, winds->centre.x, winds->centre.y, ring_pt(winds, months), to,
                               from);
            ww_fill_rgb(cr, speed_rgb[speed], 1);
        }
    }
}

static void label_point(cairo_t *cr, const rose *winds, int point, ww_box box) {
    const double line_pt = 19;
    const int south = WW_COMPASS_POINTS / 2;
    const ww_align align = point % south == 0 ? WW_CENTRE : (point < south ? WW_LEFT : WW_RIGHT);
    ww_point at = toward(winds, point, winds->radius_pt + 20);
    ww_draw_text(cr, ww_small_type(WW_INK, align), at, ww_compass_initials(point));
    if (winds->months[point]) {
        ww_type type = ww_small_type(WW_SOFT_INK, align);
        type.size_pt = 14;
        type.fit_pt = box.width / 2 - fabs(at.x - winds->centre.x);
        at.y += at.y < winds->centre.y - 1 ? -line_pt : line_pt;
        ww_draw_text(cr, type, at, ww_months_words(winds->months[point], true).text);
    }
}

static void draw_key(cairo_t *cr, const rose *winds, ww_box box, ww_unit unit) {
    const double swatch_pt = fmin(56, box.width / (SPEED_CLASSES + 2));
    const double left = winds->centre.x - swatch_pt * SPEED_CLASSES / 2;
    const double top = box.top + box.height - 32;
    for (int speed = 0; speed <= SPEED_CLASSES; speed++) {
        const double x = left + speed * swatch_pt;
        if (speed < SPEED_CLASSES) {
            cairo_rectangle(cr, x, top, swatch_pt, 9);
            ww_fill_rgb(cr, speed_rgb[speed], 1);
        }
        ww_draw_text(cr, ww_small_type(WW_SOFT_INK, WW_CENTRE), (ww_point){x, top + 22},
                     ww_number_words(speed * winds->speeds.step, 2).text);
    }
    ww_draw_text(cr, ww_small_type(WW_SOFT_INK, WW_LEFT),
                 (ww_point){left + SPEED_CLASSES * swatch_pt + 20, top + 22}, unit.symbol);
}

void ww_draw_wind_rose(cairo_t *cr, ww_box box, const ww_place *place, ww_units units) {
    const double labels_pt = 50;
    const ww_unit unit = ww_unit_of(units, WW_SPEED);
    rose winds = count_months(place, unit);
    winds.centre = (ww_point){box.left + box.width / 2, box.top + (box.height - KEY_PT) / 2};
    winds.radius_pt = fmax(
        fmin(box.width / 2 - 2 * labels_pt, (box.height - KEY_PT) / 2 - labels_pt), 2 * HUB_PT);
    cairo_save(cr);
    cairo_new_path(cr);
    draw_web(cr, &winds);
    for (int point = 0; point < WW_COMPASS_POINTS; point++) {
        draw_petal(cr, &winds, point);
        label_point(cr, &winds, point, box);
    }
    draw_key(cr, &winds, box, unit);
    cairo_restore(cr);
}

// The profile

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
    return axis_y(view->heights, view->plot, ww_in_unit(unit, ww_max(height_m, 0)));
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
                      axis_y(view->water, view->plot, ww_in_unit(unit, step->water_mm)));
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
        const ww_words label =
            ww_words_of("%s%s", ww_unit_words(i * step, 1, unit).text, i == 1 ? " upwind" : "");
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
    const double line_y = axis_y(view->water, view->plot,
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
        const ww_words label =
            ww_words_of("%s takes %s%%", ww_amount(view->units, WW_HEIGHT, range->crest_m).text,
                        ww_number_words(100 * range->water_share, 0).text);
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
    rule_axis(cr, view.heights, view.plot);
    trace_water(cr, &view);
    close_to(cr, &view, view.plot.top + view.plot.height);
    ww_fill_rgb(cr, WW_RAIN_WASH, 0.22F);
    draw_ground(cr, &view);
    trace_water(cr, &view);
    ww_stroke_in(cr, WW_RAIN_INK, 3);
    label_ranges(cr, &view);
    label_distances(cr, &view);
    label_axis(cr, view.heights, view.plot, WW_LEFT, GROUND_INK,
               ww_words_of("Ground, %s", ww_unit_of(view.units, WW_HEIGHT).symbol).text);
    label_axis(cr, view.water, view.plot, WW_RIGHT, WW_RAIN_INK,
               ww_words_of("Water in the air, %s", ww_unit_of(view.units, WW_RAIN).symbol).text);
    ww_draw_dot(
        cr, (ww_point){x_of(&view, 0), ground_y(&view, about->path.steps[0].ground.elevation_m)}, 6,
        WW_ITCZ_INK);
    cairo_restore(cr);
}
