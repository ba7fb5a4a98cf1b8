// How far a ship gets: bands of days on the sea, between labelled isochrones.
#include <string.h>

#include "render/voyage/voyage_map.h"

// The field of days

enum {
    FADE_RADIUS_CELLS = 4
};

static void choose_levels(ww_isochrones *field, double most_days, double usual_step_days) {
    static const double steps_days[] = {0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1,
                                        2,    5,    10,   20,  30,   50,  100};
    const double least_last_share = 0.3; // of a step
    const double narrowest_band_cells = 2;
    const double most_bands =
        fmin(fmax(most_days / usual_step_days / narrowest_band_cells, 2), WW_MOST_BANDS);
    size_t index = 0;
    while (
        index + 1 < sizeof steps_days / sizeof *steps_days &&
        (most_days > steps_days[index] * most_bands || (most_days >= 4 && steps_days[index] < 1))) {
        index++;
    }
    const double step_days = fmax(steps_days[index], most_days / WW_MOST_BANDS);
    field->level_count = (int)fmax(ceil(most_days / step_days - least_last_share), 1);
    for (int level = 0; level < field->level_count; level++) {
        field->level_days[level] =
            (float)(level + 1 < field->level_count ? (level + 1) * step_days : most_days);
    }
}

// Whether two neighbours are too unlike to be on one sheet of water, as across an isthmus.
static bool is_cliff(const ww_isochrones *field, float one_days, float other_days) {
    return fabsf(one_days - other_days) > field->cliff_days;
}

// Carries on the slope of the known neighbours that are like the earliest of them. Infinite if
// none is known.
static float days_from_neighbours(const ww_isochrones *field, const ww_grid *known, int column,
                                  int row) {
    float around[9];
    float earliest = INFINITY;
    for (int index = 0; index < 9; index++) {
        around[index] = ww_grid_value(known, column + index % 3 - 1, row + index / 3 - 1);
        earliest = ww_min(earliest, around[index]);
    }
    float sum = 0;
    float count = 0;
    for (int index = 0; index < 9; index++) {
        if (isfinite(around[index]) && !is_cliff(field, earliest, around[index])) {
            const float beyond =
                ww_grid_value(known, column + 2 * (index % 3 - 1), row + 2 * (index / 3 - 1));
            const bool slopes = isfinite(beyond) && !is_cliff(field, around[index], beyond);
            sum += slopes ? 2 * around[index] - beyond : around[index];
            count++;
        }
    }
    return count > 0 ? sum / count : INFINITY;
}

static void spread_one_cell(ww_isochrones *field, ww_grid *known) {
    ww_grid_copy(known, &field->days);
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < known->height; row++) {
        float *days = ww_grid_row(&field->days, row);
        for (int column = 0; column < known->width; column++) {
            if (isinf(days[column])) {
                days[column] = days_from_neighbours(field, known, column, row);
            }
        }
    }
}

// From one cell to the next; infinite if no two are reached.
static float find_usual_step_days(const ww_grid *days) {
    double sum = 0;
    double count = 0;
    for (size_t cell = (size_t)days->width; cell < ww_grid_cells(days); cell++) {
        const float step = fabsf(days->values[cell] - days->values[cell - (size_t)days->width]);
        sum += isfinite(step) ? step : 0;
        count += isfinite(step);
    }
    return sum > 0 ? (float)(sum / count) : INFINITY;
}

// Only between two neighbours on the same water, so that an even slope stays as it is at a coast.
static void smooth_once(ww_isochrones *field, ww_grid *before, int across, int down) {
    ww_grid_copy(before, &field->days);
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = down; row < before->height - down; row++) {
        float *days = ww_grid_row(&field->days, row);
        for (int column = 0; column < before->width; column++) {
            if (isfinite(days[column])) {
                const float one = ww_grid_value(before, column - across, row - down);
                const float other = ww_grid_value(before, column + across, row + down);
                if (isfinite(one + other) && !is_cliff(field, one, other)) {
                    days[column] = (one + 2 * days[column] + other) / 4;
                }
            }
        }
    }
}

// Takes out the ripple that the search's cells leave, but never blurs far across a band.
static void smooth(ww_isochrones *field, ww_grid *scratch, float usual_step_days) {
    const float most_passes = 12;
    const float spread_cells = 0.1F * field->level_days[0] / usual_step_days;
    const int passes = (int)ww_min(2 * ww_square(spread_cells), most_passes);
    for (int pass = 0; pass < passes; pass++) {
        smooth_once(field, scratch, 1, 0);
        smooth_once(field, scratch, 0, 1);
    }
}

static bool borders_on_reach(const ww_grid *days, int column, int row, double most_days) {
    return ww_min(
               ww_min(ww_grid_value(days, column - 1, row), ww_grid_value(days, column + 1, row)),
               ww_min(ww_grid_value(days, column, row - 1),
                      ww_grid_value(days, column, row + 1))) <= most_days;
}

// Leaves only the land infinite.
static void mark_unreached_sea(ww_isochrones *field, ww_grid *scratch, const ww_reach *reach) {
    ww_grid_copy(scratch, &field->days);
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < reach->rows; row++) {
        float *days = ww_grid_row(&field->days, row);
        for (int column = 0; column < reach->columns; column++) {
            if (isinf(days[column]) &&
                !ww_terrain_cell(field->view, reach->columns, reach->rows, column, row).land) {
                days[column] = field->unreached_days;
                ww_grid_row(&field->near_barrier, row)[column] = borders_on_reach(
                    scratch, column, row, reach->most_days - field->cliff_days / 2);
            }
        }
    }
    for (int pass = 0; pass < 2; pass++) {
        ww_box_blur(&field->near_barrier, &field->near_barrier, FADE_RADIUS_CELLS, scratch);
    }
}

// 1, or less toward barred water, whose edge would else show the cells of the search.
static float reach_strength(const ww_isochrones *field, ww_lat_lon place) {
    const float on_edge = 1.0F / (2 * FADE_RADIUS_CELLS + 1);
    const ww_taps taps = ww_taps_at(&field->days, ww_grid_point(&field->days, place));
    return ww_smoothstep(0.9F * on_edge, 0.2F * on_edge,
                         ww_sample_cubic(&field->near_barrier, &taps));
}

bool ww_isochrones_of(ww_isochrones *field, ww_arena *arena, const ww_terrain *view,
                      const ww_reach *reach) {
    const int cells_inland = 4;
    const float steps_in_cliff = 12;
    *field = (ww_isochrones){view,
                             .days = ww_grid_new(arena, reach->columns, reach->rows, view->bounds)};
    field->near_barrier = ww_grid_like(arena, &field->days);
    ww_grid known = ww_grid_like(arena, &field->days);
    if (arena->failed) {
        return false;
    }
    memcpy(field->days.values, reach->days, ww_grid_cells(&known) * sizeof *reach->days);
    const float usual_step_days = find_usual_step_days(&field->days);
    choose_levels(field, reach->most_days, usual_step_days);
    field->cliff_days = steps_in_cliff * usual_step_days;
    smooth(field, &known, usual_step_days);
    field->unreached_days = (float)(2 * reach->most_days);
    mark_unreached_sea(field, &known, reach);
    for (int pass = 0; pass < cells_inland; pass++) {
        spread_one_cell(field, &known);
    }
    for (size_t cell = 0; cell < ww_grid_cells(&known); cell++) {
        field->days.values[cell] = ww_min(field->days.values[cell], field->unreached_days);
    }
    return true;
}

bool ww_is_in_reach(const ww_reach *reach, ww_bounds view, ww_lat_lon place) {
    const ww_grid grid = {reach->columns, reach->rows, .bounds = view};
    const ww_point at = ww_grid_point(&grid, place);
    return reach->days[ww_grid_index(&grid, (int)at.x, (int)at.y)] <= reach->most_days;
}

void ww_extent_add_reach(ww_extent *extent, const ww_reach *reach) {
    const ww_grid grid = {reach->columns, reach->rows, .bounds = extent->view->bounds};
    ww_extent_add(extent, reach->from);
    for (int row = 0; row < reach->rows; row++) {
        for (int column = 0; column < reach->columns; column++) {
            if (reach->days[ww_grid_index(&grid, column, row)] <= reach->most_days) {
                ww_extent_add(extent, ww_grid_place(&grid, column, row));
            }
        }
    }
}

// A B-spline rounds the grid's corners off. Cells across a cliff from the nearest are left out.
static float days_at(const ww_isochrones *field, ww_lat_lon place) {
    const ww_grid *days = &field->days;
    const ww_taps taps = ww_taps_at(days, ww_grid_point(days, place));
    const float nearest = ww_grid_row(
        days,
        taps.rows[1 + (taps.down_share > 0.5F)])[taps.columns[1 + (taps.across_share > 0.5F)]];
    const ww_cubic across = ww_b_spline(taps.across_share);
    const ww_cubic down = ww_b_spline(taps.down_share);
    float sum = 0;
    float weights = 0;
    for (int tap = 0; tap < 16; tap++) {
        const float value = ww_grid_row(days, taps.rows[tap / 4])[taps.columns[tap % 4]];
        const float weight =
            is_cliff(field, nearest, value) ? 0 : down.of[tap / 4] * across.of[tap % 4];
        sum += weight * value;
        weights += weight;
    }
    return sum / weights;
}

ww_grid ww_sample_days(const ww_isochrones *field, ww_arena *arena, const ww_frame *frame,
                       double cell_pt) {
    const ww_grid days = ww_frame_grid(arena, frame, cell_pt);
    if (days.values) {
#pragma omp parallel for schedule(dynamic, 8)
        for (int row = 0; row < days.height; row++) {
            for (int column = 0; column < days.width; column++) {
                ww_grid_row(&days, row)[column] =
                    days_at(field, ww_frame_cell_place(frame, &days, column, row));
            }
        }
    }
    return days;
}

typedef struct sea_clipper {
    const ww_isochrones *field;
    const ww_frame *frame;
    const ww_contours *contours;
    const ww_landscape *landscape;
    ww_line_visitor *visit;
    void *context;
} sea_clipper;

// All the levels crowd along a cliff, and mean nothing there.
static bool is_at_sea(const sea_clipper *with, ww_point point) {
    const ww_frame *frame = with->frame;
    const ww_grid *days = with->contours->grid;
    const int column = (int)floor(point.x / frame->width_pt * days->width - 0.5);
    const int row = (int)floor(point.y / frame->height_pt * days->height - 0.5);
    const float corner_days = ww_grid_value(days, column, row);
    for (int corner = 1; corner < 4; corner++) {
        if (is_cliff(with->field, corner_days,
                     ww_grid_value(days, column + corner % 2, row + corner / 2))) {
            return false;
        }
    }
    const ww_lat_lon place = ww_frame_place(frame, point);
    return ww_frame_has_place(frame, point) && reach_strength(with->field, place) > 0.5F &&
           !(with->landscape ? ww_landscape_ground(with->landscape, place)
                             : ww_terrain_at(with->field->view, place.lat_deg, place.lon_deg))
                .land;
}

static void clip_line(void *context, const ww_point *points_pt, int count) {
    const sea_clipper *with = context;
    int first = 0;
    for (int end = 0; end <= count; end++) {
        if (end == count || !is_at_sea(with, points_pt[end])) {
            if (end - first > 1) {
                with->visit(with->context, points_pt + first, end - first);
            }
            first = end + 1;
        }
    }
}

void ww_trace_isochrone(const ww_isochrones *field, const ww_frame *frame, ww_contours *contours,
                        const ww_landscape *landscape, int level, ww_line_visitor *visit,
                        void *context) {
    sea_clipper with = {field, frame, contours, landscape, visit, context};
    ww_trace_contours(contours, field->level_days[level], clip_line, &with);
}

// Bands and lines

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
static void tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                 ww_tints *tints) {
    (void)panel;
    const bands *sea = context;
    const ww_run *run = &span->run;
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
        const bool reached = !span->land && band < sea->field.level_count;
        ww_set_tint(tints, i,
                    ww_with_alpha(ww_rgb(sea->scale.stops[band].rgb),
                                  reached ? sea->opacity * ww_clamp(strengths[i], 0, 1) : 0));
    }
}

static float strength_at(const ww_panel *panel, const void *field, ww_lat_lon place) {
    (void)panel;
    return reach_strength(field, place);
}

static void paint_bands(ww_panel *panel, const bands *sea) {
    ww_panel over;
    if (ww_panel_begin_over(panel, &over)) {
        ww_paint(&over, &(ww_shader){tint, .context = sea});
        ww_paint_picture(panel->cr, cairo_get_target(over.cr));
        ww_panel_end_over(panel, &over);
    }
}

static void add_line(void *cr, const ww_point *points_pt, int count) {
    ww_add_polyline(cr, points_pt, count);
}

typedef struct labeller {
    ww_chart *chart;
    ww_type type;
    ww_words words;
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
            ww_label_along(level->chart, level->type, level->words.text, *at,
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
                         .words = ww_duration_words(sea->field.level_days[level])};
        with.type.glow_pt = 5; // hides the line between the words
        with.width_pt = ww_text_width_pt(with.type, with.words.text);
        ww_trace_isochrone(&sea->field, &panel->frame, contours, panel->landscape, level,
                           label_line, &with);
    }
}

// The bar has the colours that the bands take on over the paper.
static void add_bar(ww_legend *legend, const bands *sea, uint32_t paper) {
    ww_bar bar = {ww_words_of("Days under sail"), sea->scale, .banded = true};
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
