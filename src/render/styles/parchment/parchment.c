// A map drawn by hand, in ink and watercolour on old paper.
#include "render/styles/parchment/layout.h"
#include "render/styles/parchment/ornaments.h"
#include "render/styles/parchment/washes.h"
#include "render/styles/parchment/waters.h"
#include "render/styles/style.h"

static void draw_river_key(cairo_t *cr, ww_box box, int what, ww_colour colour) {
    enum {
        POINTS = 16
    };
    (void)what;
    ww_point course[POINTS];
    for (int index = 0; index < POINTS; index++) {
        const double along = (double)index / (POINTS - 1);
        course[index] = (ww_point){box.left + along * box.width,
                                   box.top + box.height * (0.5 + 0.15 * sin(3 * WW_PI * along))};
    }
    ww_pen_line(cr, course, POINTS, 2.4, 0.85);
    ww_use_colour(cr, colour);
    cairo_fill(cr);
}

static void fill_legend(ww_legend *legend, const ww_layout *layout) {
    bool shown[WW_MARK_KINDS] = {0};
    for (int index = 0; index < layout->count; index++) {
        shown[layout->marks[index].kind] = true;
    }
    for (int kind = 0; kind < WW_MARK_KINDS; kind++) {
        if (shown[kind]) {
            ww_legend_add_mark(legend, (ww_mark_kind)kind, ww_rgb(WW_VELLUM));
        }
    }
    if (layout->country->streams.count > 0) {
        ww_legend_add_drawn(legend, draw_river_key, 0, ww_rgb(WW_WATER_INK), "River");
    }
    if (layout->country->has_lakes) {
        ww_legend_add_key(legend, WW_SWATCH, ww_rgb(WW_SHALLOWS), NULL, "Lake");
    }
}

// Returns whether it shows ice.
static bool draw_backdrop(cairo_t *cr, const ww_washes *washes, const ww_grid *claimed) {
    const ww_rose rose = ww_find_room_for_rose(washes->country, claimed);
    ww_lay_washes(cr, washes);
    const bool icy = ww_ink_floes(cr, washes->country);
    ww_ink_waves(cr, washes->country, rose.centre, rose.radius_pt);
    if (rose.radius_pt > 0) {
        ww_draw_rose(cr, washes->country, rose);
    }
    return icy;
}

static void draw_marks(ww_panel *panel, const ww_layout *layout, const ww_washes *washes) {
    const int marks_per_report = 1024;
    for (int index = 0; index < layout->count; index++) {
        if (index % marks_per_report == 0 &&
            !ww_panel_report(panel, "drawing", 0.6 + 0.4 * index / layout->count)) {
            return;
        }
        ww_mark mark = layout->marks[index];
        mark.ground = ww_land_wash(washes, mark.foot);
        ww_draw_mark(panel->cr, &mark);
    }
}

static void draw_parchment(ww_panel *panel, ww_legend *legend) {
    ww_country country;
    ww_layout layout;
    ww_washes washes;
    if (!ww_survey_country(&country, panel) || !ww_lay_out(&layout, &panel->arena, &country) ||
        !ww_mix_washes(&washes, &panel->arena, &country)) {
        return;
    }
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_scale(cr, panel->frame.width_pt / country.frame.width_pt,
                panel->frame.height_pt / country.frame.height_pt);
    const bool icy = !ww_is_overlay(panel) && draw_backdrop(cr, &washes, panel->claimed);
    ww_ink_streams(cr, &country.streams);
    ww_ink_shores(cr, &panel->arena, &country);
    draw_marks(panel, &layout, &washes);
    cairo_restore(cr);
    fill_legend(legend, &layout);
    if (icy) {
        ww_legend_add_floes(legend);
    }
}

const ww_look ww_parchment_look = {.draw = draw_parchment,
                                   .paper = WW_VELLUM,
                                   .ink = WW_SEPIA,
                                   .soft_ink = WW_PALE_SEPIA,
                                   .draws_overlay = true,
                                   .draw_paper = ww_draw_aged_paper,
                                   .draw_border = ww_draw_ruled_border,
                                   .water_ink = WW_WATER_INK,
                                   .route_ink = WW_RUBRIC,
                                   .track_ink = WW_SEPIA,
                                   .wind_ink = WW_WATER_INK};
