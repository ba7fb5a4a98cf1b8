#include "render/voyage/reach.h"

#include "render/panel/field.h"
#include "render/panel/paint.h"
#include "render/projection/lines.h"
#include "render/voyage/isochrones.h"
#include "render/voyage/passage.h"

enum {
    MOST_LABELS = 12 // of one level
};

typedef struct bands {
    ww_isochrones field;
    ww_grid days;      // over the picture
    ww_grid strengths; // likewise
    ww_scale scale;    // each stop has the colour of the band that starts there
    float opacity;
} bands;

// Each changes steadily in lightness, in a hue that no land has.
static void choose_colours(bands *sea, ww_style style) {
    static const ww_scale printed = {
        4, {{0, 0x6d4ba6}, {0.3F, 0x9a7cc8}, {0.65F, 0xc5b1e2}, {1, 0xe9def3}}};
    static const ww_scale washed = {3, {{0, 0x1f4468}, {0.5F, 0x5d8aa3}, {1, 0xa6c3c8}}};
    static const ww_scale glowing = {
        4, {{0, 0xd9f0c4}, {0.3F, 0x6cc4ae}, {0.65F, 0x2f8fa8}, {1, 0x27589a}}};
    const ww_scale *ramp = style == WW_STYLE_PARCHMENT   ? &washed
                           : style == WW_STYLE_SATELLITE ? &glowing
                                                         : &printed;
    const int count = sea->field.level_count;
    sea->opacity = style == WW_STYLE_PARCHMENT ? 0.62F : style == WW_STYLE_HEXCRAWL ? 0.7F : 0.86F;
    sea->scale.count = count + 1;
    for (int stop = 0; stop <= count; stop++) {
        sea->scale.stops[stop] = (ww_stop){
            stop > 0 ? sea->field.level_days[stop - 1] : 0,
            ww_pixel_of(ww_scale_colour(ramp, (float)stop / ww_max((float)count - 1, 1)))};
    }
}

// Read from the nearest cell, so that a cliff has no bands in it. The lines hide the cells' edges.
static void tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                 ww_tints *tints) {
    (void)panel;
    const bands *sea = context;
    const ww_run *run = &spots->run;
    const float *days =
        ww_grid_row(&sea->days, (int)((run->row + 0.5) / run->height_px * sea->days.height));
    float strengths[WW_RUN_PX];
    ww_grid_run(&sea->strengths, run, strengths);
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float here =
            days[(int)((ww_run_column(run, i) + 0.5) / run->width_px * sea->days.width)];
        int band = 0;
        while (band < sea->field.level_count && here >= sea->field.level_days[band]) {
            band++;
        }
        const bool reached = !spots->land && band < sea->field.level_count;
        ww_set_tint(tints, i,
                    ww_with_alpha(ww_rgb(sea->scale.stops[band].rgb),
                                  reached ? sea->opacity * ww_clamp(strengths[i], 0, 1) : 0));
    }
}

static float strength_at(const ww_panel *panel, const void *field, ww_lat_lon place) {
    (void)panel;
    return ww_reach_strength(field, place);
}

static void paint_bands(ww_panel *panel, const bands *sea) {
    ww_panel over;
    if (ww_panel_begin_over(panel, &over)) {
        ww_paint(&over, &(ww_brush){tint, .context = sea});
        ww_lay_picture(panel->cr, cairo_get_target(over.cr));
        ww_panel_end_over(panel, &over);
    }
}

static void add_line(void *cr, const ww_point *points_pt, int count) {
    ww_add_polyline(cr, points_pt, count);
}

typedef struct labeller {
    ww_chart *chart;
    ww_type type;
    ww_label words;
    double width_pt;
    ww_placer repeats; // wide discs round the labels of this level
} labeller;

// From the line's middle outward, wherever it runs nearly straight for the label's length.
static void label_line(void *context, const ww_point *points_pt, int count) {
    const double most_sag_pt = 4;
    const int stride = 8;
    const double repeat_pt = 520;
    labeller *level = context;
    const int half = (int)(level->width_pt * 0.75);
    for (int turn = 0; count / 2 + turn / 2 * stride + half < count; turn++) {
        const ww_point *at = &points_pt[count / 2 + (turn % 2 ? -1 : 1) * (turn / 2) * stride];
        const ww_point middle = ww_point_between(at[-half], at[half], 0.5);
        const ww_footprint berth = {*at, .radius_pt = repeat_pt / 2};
        if (ww_point_distance(*at, middle) < most_sag_pt && level->repeats.count < MOST_LABELS &&
            ww_placer_is_clear(&level->repeats, &berth) &&
            ww_letter_along(level->chart, level->type, level->words.text, *at,
                            (ww_point){at[half].x - at[-half].x, at[half].y - at[-half].y})) {
            ww_placer_take(&level->repeats, berth);
        }
    }
}

static void draw_lines(ww_chart *chart, const ww_panel *panel, const bands *sea,
                       ww_contours *contours) {
    const int last = sea->field.level_count - 1;
    const uint32_t ink = ww_inks_of(chart->cr).ink;
    cairo_set_line_join(chart->cr, CAIRO_LINE_JOIN_ROUND);
    for (int level = 0; level <= last; level++) {
        ww_trace_isochrone(&sea->field, &panel->frame, contours, panel->landscape, level, add_line,
                           chart->cr);
        ww_stroke_rgb(chart->cr, ink, level == last ? 0.95F : 0.7F, level == last ? 2.4 : 1.2);
    }
    for (int level = last; level >= 0; level--) {
        ww_footprint berths[MOST_LABELS];
        labeller with = {chart, ww_chart_type(chart, WW_ITALIC, 22, ink),
                         .repeats = {berths, 0, MOST_LABELS},
                         .words = ww_duration_label(sea->field.level_days[level])};
        with.type.glow_pt = 5; // hides the line between the words
        with.width_pt = ww_text_width_pt(with.type, with.words.text);
        ww_trace_isochrone(&sea->field, &panel->frame, contours, panel->landscape, level,
                           label_line, &with);
    }
}

// The bar has the colours that the bands take on over the paper.
static void add_bar(ww_legend *legend, const bands *sea, uint32_t paper) {
    ww_bar bar = {ww_label_of("Days under sail"), sea->scale, .banded = true};
    for (ww_stop *stop = bar.scale.stops; stop < bar.scale.stops + bar.scale.count; stop++) {
        stop->rgb = ww_pixel_of(ww_blend(ww_rgb(paper), ww_rgb(stop->rgb), sea->opacity));
    }
    legend->bars[legend->bar_count++] = bar;
}

void ww_chart_reach(ww_chart *chart, ww_panel *panel, const void *context, ww_legend *legend) {
    const ww_reach *reach = context;
    const double cell_pt = 1;
    bands sea;
    ww_contours contours;
    if (!ww_isochrones_of(&sea.field, &panel->arena, &panel->scene->model->terrains.view, reach)) {
        return;
    }
    sea.days = ww_sample_days(&sea.field, &panel->arena, &panel->frame, cell_pt);
    sea.strengths = ww_fine_frame_grid(&panel->arena, &panel->frame);
    ww_fill_grid(&sea.strengths, panel, strength_at, &sea.field);
    if (!ww_contours_begin(&contours, &panel->arena, &sea.days, ww_frame_size_pt(&panel->frame))) {
        return;
    }
    choose_colours(&sea, chart->style);
    paint_bands(panel, &sea);
    const ww_colour port_ink = ww_rgb(ww_inks_of(chart->cr).ink);
    ww_point port;
    const bool port_shown = ww_find_on_picture(chart->frame, reach->from, &port);
    ww_chart_take(chart, port, WW_PORT_RADIUS_PT);
    draw_lines(chart, panel, &sea, &contours);
    if (port_shown) {
        ww_draw_port(chart->cr, port, true, port_ink);
        ww_legend_add_drawn(legend, ww_draw_port_key, true, port_ink, "Start");
    }
    add_bar(legend, &sea, ww_inks_of(chart->cr).paper);
}
