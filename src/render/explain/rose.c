#include "render/explain/figures.h"
#include "render/explain/plot.h"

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
                     ww_number_label(speed * winds->speeds.step, 2).text);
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
