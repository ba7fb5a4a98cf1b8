// A passage: its track with the days marked, the two ports, the great circle and the rhumb line.
#include <string.h>

#include "render/voyage/voyage_map.h"

static const double ROUTE_PT = 3.4;
static const double MARK_RADIUS_PT = 3.4;
static const double NUMBERED_RADIUS_PT = 5.6;

typedef enum line_kind {
    ROUTE,
    GREAT_CIRCLE,
    RHUMB_LINE,
} line_kind;

ww_words ww_duration_words(double days) {
    const ww_words number = ww_number_words(days, (days < 10) + (days < 1) + (days < 0.01));
    return ww_words_of("%s day%s", number.text, strcmp(number.text, "1") == 0 ? "" : "s");
}

// In hundredths of a day: the least round multiple of `unit` that is at least `least`, if any is.
static int round_step(double least, int unit) {
    static const int steps[] = {1, 2, 5, 10, 25, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 50000};
    size_t index = 0;
    while (index + 1 < sizeof steps / sizeof *steps &&
           (steps[index] < least || steps[index] % unit != 0)) {
        index++;
    }
    return steps[index];
}

ww_day_marks ww_plan_day_marks(double days, double length_pt) {
    const double between_marks_pt = 15;
    const double between_numbers_pt = 75;
    const int day = 100;
    const double per_pt = days * day / fmax(length_pt, 1);
    const double fewest_whole_days = 3;
    const int least = days >= fewest_whole_days ? day : days >= 1 ? day / 4 : 1;
    const int marked = round_step(between_marks_pt * per_pt, least);
    const int numbered = round_step(between_numbers_pt * per_pt, marked);
    return (ww_day_marks){(double)marked / day, numbered / marked};
}

static void stroke_line(cairo_t *cr, line_kind kind, ww_colour colour) {
    static const double dashes_pt[][2] = {[GREAT_CIRCLE] = {11, 8}, [RHUMB_LINE] = {0, 8}};
    static const double widths_pt[] = {[GREAT_CIRCLE] = 2, [RHUMB_LINE] = 3.1};
    cairo_save(cr);
    cairo_set_dash(cr, dashes_pt[kind], kind == ROUTE ? 0 : 2, 0);
    ww_stroke_rimmed(cr, colour, kind == ROUTE ? ROUTE_PT : widths_pt[kind]);
    cairo_restore(cr);
}

static void draw_line_key(cairo_t *cr, ww_box box, int kind, ww_colour colour) {
    const double middle_pt = box.top + box.height / 2;
    cairo_move_to(cr, box.left, middle_pt);
    cairo_rel_line_to(cr, box.width, 0);
    stroke_line(cr, kind, colour);
}

static void draw_mark_key(cairo_t *cr, ww_box box, int what, ww_colour colour) {
    draw_line_key(cr, box, what, colour);
    ww_draw_rimmed_dot(cr, ww_box_middle(box), MARK_RADIUS_PT, colour);
}

static void draw_arc(const ww_chart *chart, const ww_passage *passage, line_kind kind) {
    const ww_arc arc = ww_arc_of(kind == GREAT_CIRCLE ? ww_along_great_circle : ww_along_rhumb,
                                 passage->from, passage->to);
    ww_trace_line(chart->cr, chart->frame, arc.places, WW_ARC_PLACES);
    stroke_line(chart->cr, kind, ww_rgb(ww_inks_of(chart->cr).ink));
}

typedef struct route_survey {
    ww_chart *chart;
    double length_pt, taken_to_pt;
} route_survey;

static void survey_piece(void *context, ww_point from, ww_point to) {
    const double pitch_pt = 10;
    route_survey *route = context;
    const double piece_pt = ww_point_distance(from, to);
    while (route->taken_to_pt < route->length_pt + piece_pt) {
        const double share = (route->taken_to_pt - route->length_pt) / piece_pt;
        ww_chart_take(route->chart, ww_point_between(from, to, share), ROUTE_PT);
        route->taken_to_pt += pitch_pt;
    }
    route->length_pt += piece_pt;
}

// Returns the length that the track would have if the picture showed it all.
static double draw_route(ww_chart *chart, const ww_passage *passage, ww_colour ink) {
    route_survey route = {.chart = chart};
    double seen_days = 0;
    for (int leg = 1; leg < passage->waypoint_count; leg++) {
        const ww_waypoint *from = &passage->waypoints[leg - 1];
        const ww_lat_lon ends[] = {from->place, from[1].place};
        const double before_pt = route.length_pt;
        ww_trace_line(chart->cr, chart->frame, ends, 2);
        ww_follow_line(chart->frame, ends, 2, survey_piece, &route);
        seen_days += route.length_pt > before_pt ? from[1].days - from->days : 0;
    }
    stroke_line(chart->cr, ROUTE, ink);
    return seen_days > 0 ? route.length_pt * passage->days / seen_days : 0;
}

// The way that the ship heads on the picture, taken over `span_days` so as to pass over its tacks.
static ww_point heading_after(const ww_chart *chart, const ww_passage *passage, double days,
                              double span_days) {
    const ww_lat_lon here = ww_place_on_day(passage, days);
    const ww_lat_lon from = ww_place_on_day(passage, fmax(days - span_days / 2, 0));
    const ww_lat_lon to = ww_place_on_day(passage, days + span_days / 2);
    return ww_frame_vector(chart->frame, here,
                           (to.lon_deg - from.lon_deg) * cos(here.lat_deg * WW_RAD_PER_DEG),
                           to.lat_deg - from.lat_deg);
}

// Where the ship crawls, marks that would touch the last one or a port are left out.
static void draw_day_marks(ww_chart *chart, const ww_passage *passage, ww_day_marks marks,
                           ww_colour ink) {
    const ww_type type = ww_chart_type(chart, WW_SERIF, 23, ww_theme_of(chart->style)->route_ink);
    const double berth_pt = WW_PORT_RADIUS_PT + NUMBERED_RADIUS_PT;
    ww_point ports[2];
    ww_find_on_picture(chart->frame, passage->from, &ports[0]);
    ww_find_on_picture(chart->frame, passage->to, &ports[1]);
    ww_point last = ports[0];
    for (int mark = 1; mark * marks.step_days < passage->days; mark++) {
        const double days = mark * marks.step_days;
        const bool numbered = mark % marks.numbered_every == 0;
        ww_point at;
        if (!ww_find_on_picture(chart->frame, ww_place_on_day(passage, days), &at) ||
            ww_point_distance(at, ports[0]) < berth_pt ||
            ww_point_distance(at, ports[1]) < berth_pt ||
            (!numbered && ww_point_distance(at, last) < NUMBERED_RADIUS_PT + MARK_RADIUS_PT)) {
            continue;
        }
        last = at;
        ww_draw_rimmed_dot(chart->cr, at, numbered ? NUMBERED_RADIUS_PT : MARK_RADIUS_PT, ink);
        if (numbered && ww_point_distance(at, ports[1]) >= 3 * berth_pt) {
            const ww_point ahead = heading_after(chart, passage, days, marks.step_days);
            const ww_words number = ww_number_words(days, 2);
            const double upward = ahead.x < 0 ? -1 : 1;
            ww_label_beside(chart, type, number.text, at,
                            (ww_point){upward * ahead.y, -upward * ahead.x},
                            NUMBERED_RADIUS_PT + 3);
        }
    }
}

static void draw_port(ww_chart *chart, const ww_passage *passage, bool is_start, ww_colour ink) {
    ww_point at;
    if (!ww_find_on_picture(chart->frame, is_start ? passage->from : passage->to, &at)) {
        return;
    }
    ww_draw_port(chart->cr, at, is_start, ink);
    ww_chart_take(chart, at, WW_PORT_RADIUS_PT);
    if (is_start || passage->waypoint_count == 0) {
        return;
    }
    const ww_type type = ww_chart_type(chart, WW_ITALIC, 28, ww_theme_of(chart->style)->route_ink);
    const ww_point ahead = heading_after(chart, passage, passage->days, passage->days / 4);
    const ww_words time = ww_duration_words(passage->days);
    const int most_gaps = 3;
    for (int gaps = 1; gaps <= most_gaps; gaps++) {
        if (ww_label_beside(chart, type, time.text, at, ahead, 1.5 * WW_PORT_RADIUS_PT * gaps)) {
            return;
        }
    }
}

static void add_line_key(ww_legend *legend, line_kind kind, ww_colour ink, double km,
                         const ww_scene_params *params) {
    static const char *const names[] = {"Sailed", "Great circle", "Rhumb line"};
    ww_legend_add_drawn(
        legend, draw_line_key, (int)kind, ink,
        ww_words_of("%s, %s", names[kind], ww_distance_words(params->units, km).text).text);
}

static ww_words mark_words(double step_days) {
    return step_days == 1 ? ww_words_of("A mark each day")
                          : ww_words_of("A mark every %s", ww_duration_words(step_days).text);
}

void ww_chart_passage(ww_chart *chart, const ww_passage *passage, const ww_scene_params *params,
                      ww_legend *legend) {
    const ww_colour ink = ww_rgb(ww_theme_of(chart->style)->route_ink);
    const bool sailed = passage->waypoint_count > 0;
    cairo_new_path(chart->cr);
    draw_arc(chart, passage, RHUMB_LINE);
    draw_arc(chart, passage, GREAT_CIRCLE);
    const ww_day_marks marks = ww_plan_day_marks(passage->days, draw_route(chart, passage, ink));
    draw_port(chart, passage, true, ink);
    draw_port(chart, passage, false, ink);
    if (sailed) {
        draw_day_marks(chart, passage, marks, ink);
    }
    if (!legend) {
        return;
    }
    const ww_colour plain_ink = ww_rgb(ww_inks_of(chart->cr).ink);
    if (sailed) {
        add_line_key(legend, ROUTE, ink, passage->route_km, params);
    }
    add_line_key(legend, GREAT_CIRCLE, plain_ink, passage->great_circle_km, params);
    add_line_key(legend, RHUMB_LINE, plain_ink, passage->rhumb_km, params);
    ww_legend_add_drawn(legend, ww_draw_port_key, true, ink, "Start");
    if (sailed && marks.step_days < passage->days) {
        ww_legend_add_drawn(legend, draw_mark_key, ROUTE, ink, mark_words(marks.step_days).text);
    }
}

void ww_draw_passage(cairo_t *cr, const ww_frame *frame, ww_style style,
                     const ww_passage *passage) {
    const ww_inks own_inks = ww_inks_of(cr);
    ww_arena arena = {0};
    ww_chart chart = ww_chart_on(cr, frame, style, &arena);
    cairo_save(cr);
    ww_set_inks(cr, ww_theme_inks(ww_theme_of(style)));
    ww_chart_passage(&chart, passage, NULL, NULL);
    ww_set_inks(cr, own_inks);
    cairo_restore(cr);
    ww_arena_free(&arena);
}
