#include "render/explain/figures.h"
#include "render/explain/plot.h"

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
    ww_rule_axis(cr, axis, plot);
    WW_EACH_MONTH(m) {
        const double y = ww_axis_y(axis, plot, ww_in_unit(unit, place->rain_mm[m]));
        cairo_rectangle(cr, month_x(plot, m) - bar_pt / 2, y, bar_pt, plot.top + plot.height - y);
    }
    ww_fill_rgb(cr, WW_RAIN_WASH, 1);
    ww_label_axis(cr, axis, plot, WW_RIGHT, WW_RAIN_INK, ww_label_of("Rain, %s", unit.symbol).text);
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
                               ww_axis_y(axis, plot, ww_in_unit(unit, place->temperature_c[m]))};
        cairo_line_to(cr, points[m].x, points[m].y);
    }
    ww_stroke_in(cr, WW_WARMTH_INK, 3);
    WW_EACH_MONTH(m) {
        ww_draw_dot(cr, points[m], 4.5, WW_WARMTH_INK);
    }
    ww_label_axis(cr, axis, plot, WW_LEFT, WW_WARMTH_INK,
                  ww_label_of("Temperature, %s", unit.symbol).text);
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
