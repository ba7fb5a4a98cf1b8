// A map drawn by hand, in ink and watercolour on old paper.
#include "render/styles/parchment/parchment.h"
#include "render/styles/styles.h"

// Ornaments

enum {
    BEARINGS = 32,
    GILT = 0xc9a04e,
};

static ww_point toward(ww_point centre, double turns, double reach_pt) {
    return (ww_point){centre.x + reach_pt * sin(2 * WW_PI * turns),
                      centre.y - reach_pt * cos(2 * WW_PI * turns)};
}

static bool is_on_map(const ww_frame *frame, ww_point centre, double radius_pt) {
    for (int side = 0; side < 8; side++) {
        if (!ww_frame_has_place(frame, toward(centre, side / 8.0, radius_pt))) {
            return false;
        }
    }
    return true;
}

// A rose would mislead where the projection turns north aside.
static bool is_north_up(const ww_frame *frame, ww_point at) {
    return ww_frame_vector(frame, ww_frame_place(frame, at), 0, 1).y < -0.995;
}

// As much of `room_pt` round a point as is not claimed.
static double unclaimed_pt(const ww_frame *frame, const ww_grid *claimed, ww_point at,
                           double room_pt) {
    const double lettering_pt = 16; // stands beside a line
    const ww_point cell = {frame->width_pt / claimed->width, frame->height_pt / claimed->height};
    const double reach_pt = room_pt + lettering_pt;
    const int last_row = (int)fmin((at.y + reach_pt) / cell.y, claimed->height - 1);
    const int last_column = (int)fmin((at.x + reach_pt) / cell.x, claimed->width - 1);
    double nearest_pt2 = reach_pt * reach_pt;
    for (int row = (int)fmax((at.y - reach_pt) / cell.y, 0); row <= last_row; row++) {
        for (int column = (int)fmax((at.x - reach_pt) / cell.x, 0); column <= last_column;
             column++) {
            const ww_point off = {(column + 0.5) * cell.x - at.x, (row + 0.5) * cell.y - at.y};
            if (ww_grid_row(claimed, row)[column] > 0) {
                nearest_pt2 = fmin(nearest_pt2, off.x * off.x + off.y * off.y);
            }
        }
    }
    return sqrt(nearest_pt2) - lettering_pt;
}

ww_rose ww_find_room_for_rose(const ww_country *country, const ww_grid *claimed) {
    const double least_pt = 62;
    const double most_pt = 125;
    const double berth_pt = 22;
    const int stride = 8;
    const ww_frame *frame = &country->frame;
    const ww_grid *offshore_pt = &country->offshore_pt;
    ww_rose best = {0};
    double best_merit = -INFINITY;
    for (int row = 0; row < offshore_pt->height; row += stride) {
        for (int column = 0; column < offshore_pt->width; column += stride) {
            const ww_point at = ww_country_point(country, offshore_pt, column, row);
            const double edge_pt =
                fmin(fmin(at.x, frame->width_pt - at.x), fmin(at.y, frame->height_pt - at.y));
            const double room_pt = fmin(ww_grid_value(offshore_pt, column, row), edge_pt);
            const double appeal =
                0.1 * room_pt + 0.01 * at.y - 50 * ww_country_read(country, &country->sea_ice, at);
            double radius_pt = fmin(room_pt - berth_pt, most_pt);
            if (claimed && radius_pt >= least_pt && radius_pt + appeal > best_merit) {
                radius_pt = unclaimed_pt(frame, claimed, at, radius_pt + berth_pt) - berth_pt;
            }
            const double merit = radius_pt + appeal;
            if (radius_pt >= least_pt && merit > best_merit && is_on_map(frame, at, radius_pt) &&
                is_north_up(frame, at)) {
                best = (ww_rose){at, radius_pt};
                best_merit = merit;
            }
        }
    }
    return best;
}

static bool is_open_sea(const ww_country *country, ww_point at) {
    const double berth_pt = 20;
    return ww_frame_has_place(&country->frame, at) &&
           ww_country_read(country, &country->offshore_pt, at) > berth_pt;
}

static void draw_rhumbs(cairo_t *cr, const ww_country *country, ww_rose rose) {
    const double step_pt = 3;
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
        const double turns = (double)bearing / BEARINGS;
        const ww_point start = toward(rose.centre, turns, rose.radius_pt * (bearing ? 0.6 : 1));
        ww_point end = start;
        while (is_open_sea(country, end)) {
            end = toward(end, turns, step_pt);
        }
        ww_pen_flick(cr, start, end, bearing % 2 ? 0.8 : 1.3);
        ww_fill_rgb(cr, bearing % 2 ? WW_RUBRIC : WW_SEPIA, 0.33F);
    }
}

static void fill_and_rule(cairo_t *cr, uint32_t rgb, double rule_pt) {
    cairo_close_path(cr);
    ww_set_rgb(cr, rgb, 1);
    cairo_fill_preserve(cr);
    ww_stroke_rgb(cr, WW_SEPIA, 1, rule_pt);
}

static void draw_star(cairo_t *cr, ww_point centre, int rays, double first_turns, double reach_pt,
                      double waist_pt, uint32_t dark) {
    for (int ray = 0; ray < rays; ray++) {
        const double turns = first_turns + (double)ray / rays;
        for (int side = -1; side <= 1; side += 2) {
            const ww_point half[] = {centre, toward(centre, turns, reach_pt),
                                     toward(centre, turns + side * 0.5 / rays, waist_pt)};
            ww_add_polyline(cr, half, 3);
            fill_and_rule(cr, side > 0 ? dark : WW_VELLUM, 0.8);
        }
    }
}

static void draw_dial(cairo_t *cr, ww_point centre, double radius_pt) {
    const double inner_pt = 0.92 * radius_pt;
    for (int part = 0; part < BEARINGS; part++) {
        const double from = 2 * WW_PI * part / BEARINGS;
        const double to = 2 * WW_PI * (part + 1) / BEARINGS;
        cairo_arc(cr, centre.x, centre.y, radius_pt, from, to);
        cairo_arc_negative(cr, centre.x, centre.y, inner_pt, to, from);
        fill_and_rule(cr, part % 2 ? WW_PALE_SEPIA : WW_VELLUM, 0.7);
    }
    cairo_arc(cr, centre.x, centre.y, 1.06 * radius_pt, 0, 2 * WW_PI);
    cairo_new_sub_path(cr);
    cairo_arc(cr, centre.x, centre.y, 0.56 * radius_pt, 0, 2 * WW_PI);
    cairo_stroke(cr);
}

// With its rhumb lines, which stop short of the land.
static void draw_rose(cairo_t *cr, const ww_country *country, ww_rose rose) {
    const double size_pt = rose.radius_pt;
    draw_rhumbs(cr, country, rose);
    draw_dial(cr, rose.centre, 0.57 * size_pt);
    draw_star(cr, rose.centre, 8, 1.0 / 16, 0.48 * size_pt, 0.2 * size_pt, GILT);
    draw_star(cr, rose.centre, 4, 1.0 / 8, 0.64 * size_pt, 0.13 * size_pt, WW_RUBRIC);
    draw_star(cr, rose.centre, 4, 0, 0.8 * size_pt, 0.15 * size_pt, WW_SEPIA);
    cairo_arc(cr, rose.centre.x, rose.centre.y, 0.035 * size_pt, 0, 2 * WW_PI);
    fill_and_rule(cr, GILT, 0.8);
    ww_draw_text(cr, (ww_type){WW_SERIF, 0.23 * size_pt, WW_RUBRIC, .align = WW_CENTRE},
                 toward(rose.centre, 0, 0.91 * size_pt), "N");
}

static void rule_round(cairo_t *cr, ww_box map, double out_pt, double width_pt) {
    cairo_rectangle(cr, map.left - out_pt, map.top - out_pt, map.width + 2 * out_pt,
                    map.height + 2 * out_pt);
    cairo_set_line_width(cr, width_pt);
    cairo_stroke(cr);
}

// Two strands that twist round each other.
static void add_cord(cairo_t *cr, ww_point from, ww_point to) {
    const double twist_pt = 13;
    const double sway_pt = 7;
    const ww_point ends[] = {from, to};
    const ww_point normal = ww_line_normal(ends, 2, 0);
    const int twists = (int)ceil(ww_point_distance(from, to) / twist_pt);
    for (int twist = 0; twist < twists; twist++) {
        const ww_point start = ww_point_between(from, to, (double)twist / twists);
        const ww_point end = ww_point_between(from, to, (twist + 1.0) / twists);
        const ww_point middle = ww_point_between(start, end, 0.5);
        for (int side = -1; side <= 1; side += 2) {
            const ww_point bend = {middle.x + side * sway_pt * normal.x,
                                   middle.y + side * sway_pt * normal.y};
            ww_pen_arc(cr, start, bend, end, side > 0 ? 1.9 : 1);
        }
    }
}

static void draw_ruled_border(cairo_t *cr, ww_box map) {
    const double band_pt = 14;
    const double half_pt = band_pt / 2;
    const double east = map.left + map.width + half_pt;
    const double south = map.top + map.height + half_pt;
    const ww_point corners[] = {{map.left - half_pt, map.top - half_pt},
                                {east, map.top - half_pt},
                                {east, south},
                                {map.left - half_pt, south}};
    cairo_save(cr);
    ww_set_rgb(cr, GILT, 0.45F);
    rule_round(cr, map, half_pt, band_pt);
    ww_set_rgb(cr, WW_SEPIA, 1);
    rule_round(cr, map, 0, 1.5);
    rule_round(cr, map, band_pt, 1);
    rule_round(cr, map, band_pt + 4, 2.8);
    for (int side = 0; side < 4; side++) {
        add_cord(cr, corners[side], corners[(side + 1) % 4]);
    }
    cairo_fill(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (int side = 0; side < 4; side++) {
        const ww_point at = corners[side];
        cairo_rectangle(cr, at.x - band_pt, at.y - band_pt, 2 * band_pt, 2 * band_pt);
        fill_and_rule(cr, WW_VELLUM, 2);
        draw_star(cr, at, 4, 1.0 / 8, band_pt, 4, WW_RUBRIC);
        draw_star(cr, at, 4, 0, band_pt - 2, 4, WW_SEPIA);
    }
    cairo_restore(cr);
}

// The style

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
    ww_set_colour(cr, colour);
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
        draw_rose(cr, washes->country, rose);
    }
    return icy;
}

typedef struct inking {
    const ww_layout *layout;
    const ww_washes *washes;
    const ww_shoreline *shores;
} inking;

static void ink_band(cairo_t *cr, ww_span band_pt, const void *context) {
    const double pen_pt = 3;
    const inking *job = context;
    ww_ink_streams(cr, &job->layout->country->streams, band_pt);
    ww_ink_shorelines(cr, job->shores, band_pt);
    for (int index = 0; index < job->layout->count; index++) {
        ww_mark mark = job->layout->marks[index];
        if (ww_on_mark(&mark, 0, 1 + WW_MARK_SKIRT).y < band_pt.high + pen_pt &&
            ww_on_mark(&mark, 0, -WW_MARK_SKIRT).y > band_pt.low - pen_pt) {
            mark.ground = ww_land_wash(job->washes, mark.foot);
            ww_draw_mark(cr, &mark);
        }
    }
}

static void ink_country(ww_panel *panel, const inking *job, ww_legend *legend) {
    const ww_frame *surveyed = &job->layout->country->frame;
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_scale(cr, panel->frame.width_pt / surveyed->width_pt,
                panel->frame.height_pt / surveyed->height_pt);
    const bool icy = !ww_is_overlay(panel) && draw_backdrop(cr, job->washes, panel->claimed);
    if (ww_panel_report(panel, "drawing", 0.6)) {
        ww_draw_in_bands(cr, ink_band, job);
    }
    cairo_restore(cr);
    fill_legend(legend, job->layout);
    if (icy) {
        ww_legend_add_floes(legend);
    }
}

static void draw_parchment(ww_panel *panel, ww_legend *legend) {
    ww_country country;
    if (!ww_survey_country(&country, panel)) {
        return;
    }
    country.lettered = panel->lettered;
    country.mark_scale *= panel->scene->params.symbol_size;
    ww_layout layout;
    ww_washes washes;
    inking job = {&layout, .washes = &washes};
    ww_arena shores = {0};
#pragma omp parallel sections
    {
        (void)ww_lay_out(&layout, &panel->arena, &country);
#pragma omp section
        job.shores = ww_trace_shorelines(&shores, &country);
    }
    panel->arena.failed |= shores.failed;
    if (ww_mix_washes(&washes, &panel->arena, &country)) {
        ink_country(panel, &job, legend);
    }
    ww_arena_free(&shores);
}

const ww_theme ww_parchment_theme = {.draw = draw_parchment,
                                     .paper = WW_VELLUM,
                                     .ink = WW_SEPIA,
                                     .soft_ink = WW_PALE_SEPIA,
                                     .surveys_itself = true,
                                     .draws_overlay = true,
                                     .draw_paper = ww_draw_aged_paper,
                                     .draw_border = draw_ruled_border,
                                     .water_ink = WW_WATER_INK,
                                     .route_ink = WW_RUBRIC,
                                     .track_ink = WW_SEPIA,
                                     .wind_ink = WW_WATER_INK};
