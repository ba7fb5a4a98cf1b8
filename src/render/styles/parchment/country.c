// Surveys what lies under each point of the picture, and chooses its rivers.
#include <stdlib.h>
#include <string.h>

#include "render/map/map.h"
#include "render/styles/parchment/parchment.h"

// Rivers

static int compare_flows(const void *first, const void *second) {
    const ww_stream *a = first;
    const ww_stream *b = second;
    if (a->most_m3_per_s != b->most_m3_per_s) {
        return a->most_m3_per_s < b->most_m3_per_s ? 1 : -1;
    }
    return (a->points > b->points) - (a->points < b->points);
}

typedef struct chooser {
    const ww_country *country;
    double room_pt;      // between rivers
    ww_grid near, inked; // 1 within that room of a chosen river, and on one
} chooser;

static bool is_set(const chooser *with, const ww_grid *grid, ww_point at) {
    return grid->values[ww_country_cell(with->country, grid, at)] > 0;
}

static void trim_head(const chooser *with, ww_stream *stream) {
    double trimmed_pt = 0;
    while (stream->count > 2 &&
           (trimmed_pt < 0.7 * with->room_pt || is_set(with, &with->near, stream->points[0]))) {
        trimmed_pt += ww_point_distance(stream->points[0], stream->points[1]);
        stream->points++;
        stream->widths_pt++;
        stream->count--;
    }
}

static bool is_worth_drawing(const chooser *with, const ww_stream *stream) {
    if (stream->end == WW_AT_RIVER &&
        !is_set(with, &with->inked, stream->points[stream->count - 1])) {
        return false;
    }
    double alone_pt = 0;
    for (int i = 1; i < stream->count; i++) {
        alone_pt += is_set(with, &with->near, stream->points[i])
                        ? 0
                        : ww_point_distance(stream->points[i - 1], stream->points[i]);
    }
    return stream->start != WW_AT_SPRING || alone_pt >= 1.1 * with->room_pt;
}

// The drawn shore is rounded, so it lies a little off the true one.
static void meet_shore(const ww_country *country, ww_stream *stream) {
    const int most_reach_pt = 10;
    while (stream->count > 2 &&
           ww_country_read(country, &country->shore, stream->points[stream->count - 2]) < 0) {
        stream->count--;
    }
    ww_point *mouth = &stream->points[stream->count - 1];
    const ww_point across = ww_line_normal(stream->points, stream->count, stream->count - 1);
    for (int reach_pt = 0; reach_pt < most_reach_pt; reach_pt++) {
        const ww_point at = {mouth[-1].x + reach_pt * across.y, mouth[-1].y - reach_pt * across.x};
        if (ww_country_read(country, &country->shore, at) < 0) {
            *mouth = at;
            return;
        }
    }
}

static bool choose(chooser *with, ww_stream *stream) {
    if (!stream->is_users && stream->start == WW_AT_SPRING) {
        trim_head(with, stream);
    }
    if (!stream->is_users && !is_worth_drawing(with, stream)) {
        return false;
    }
    for (int i = 0; i < stream->count; i++) {
        ww_claim_oval(with->country, &with->near, stream->points[i], with->room_pt, with->room_pt);
        ww_claim_oval(with->country, &with->inked, stream->points[i], 1, 1);
    }
    if (stream->start == WW_AT_SPRING) {
        ww_stream head = *stream;
        head.count--; // so that even a short one ends at its full width
        ww_taper_stream(&head, (ww_taper){.length_pt = 30, .tip = 0.25, .power = 1}, false);
    }
    if (stream->end == WW_AT_SEA) {
        meet_shore(with->country, stream);
    }
    return true;
}

// Needs the country's shore. Gives none if the arena fails.
static ww_streams choose_streams(const ww_country *country, const ww_scene *scene,
                                 ww_arena *arena) {
    const double usual_room_pt = 32;
    const ww_stream_style style = {1.25 * country->mark_scale, .widening = 1};
    ww_streams streams = ww_project_rivers(arena, &scene->model->rivers, &country->frame, style);
    chooser with = {
        country,
        usual_room_pt * country->mark_scale / sqrt(fmax(scene->model->climate.rivers, 0.25)),
        ww_grid_like(arena, &country->height_m), ww_grid_like(arena, &country->height_m)};
    if (arena->failed) {
        return (ww_streams){0};
    }
    qsort(streams.list, (size_t)streams.count, sizeof *streams.list, compare_flows);
    int kept = 0;
    for (int index = 0; index < streams.count; index++) {
        if (choose(&with, &streams.list[index])) {
            streams.list[kept++] = streams.list[index];
        }
    }
    streams.count = kept;
    return streams;
}

// A broad river shows water between two inked banks.
void ww_ink_streams(cairo_t *cr, const ww_streams *streams, ww_span band_pt) {
    const double bank_pt = 0.9;
    for (int pass = 0; pass < 2; pass++) {
        ww_set_rgb(cr, pass == 0 ? WW_WATER_INK : WW_SHALLOWS, 1);
        for (int index = 0; index < streams->count; index++) {
            ww_fill_stream(cr, &streams->list[index], 1, pass * bank_pt, band_pt);
        }
    }
}

// The survey

static const double CELL_PT = 1.5;
static const float FAR_PT = 1e4F;

ww_point ww_country_point(const ww_country *country, const ww_grid *grid, int column, int row) {
    return (ww_point){(column + 0.5) * country->frame.width_pt / grid->width,
                      (row + 0.5) * country->frame.height_pt / grid->height};
}

size_t ww_country_cell(const ww_country *country, const ww_grid *grid, ww_point at) {
    const int column = (int)(at.x / country->frame.width_pt * grid->width);
    const int row = (int)(at.y / country->frame.height_pt * grid->height);
    return ww_grid_index(grid, column, row);
}

float ww_country_read(const ww_country *country, const ww_grid *grid, ww_point at) {
    return ww_sample_bilinear(grid, (float)(at.x / country->frame.width_pt * grid->width),
                              (float)(at.y / country->frame.height_pt * grid->height));
}

static void fill_oval(const ww_country *country, const ww_grid *grid, ww_point centre,
                      ww_point radii_pt, float value) {
    const int rows = (int)ceil(radii_pt.y) * (grid->height / country->height_m.height);
    for (int row = 0; row <= rows; row++) {
        const double down = 2.0 * row / rows - 1;
        const double reach_pt = radii_pt.x * sqrt(1 - down * down);
        const double y = centre.y + down * radii_pt.y;
        const size_t last = ww_country_cell(country, grid, (ww_point){centre.x + reach_pt, y});
        for (size_t cell = ww_country_cell(country, grid, (ww_point){centre.x - reach_pt, y});
             cell <= last; cell++) {
            grid->values[cell] = value;
        }
    }
}

void ww_claim_oval(const ww_country *country, ww_grid *grid, ww_point centre, double across_pt,
                   double down_pt) {
    fill_oval(country, grid, centre, (ww_point){across_pt, down_pt}, 1);
}

static ww_point whole_map_pt(const ww_panel *panel) {
    const ww_terrain *view = &panel->scene->model->terrains.view;
    const ww_scene_params params =
        ww_is_overlay(panel) ? WW_PLAIN_SCENE_PARAMS : panel->scene->params;
    const double width_pt = ww_plan_map(view, &params).map_pt;
    return (ww_point){width_pt, width_pt / ww_projected_proportions(view, &params)};
}

static bool is_whole_map(const ww_panel *panel) {
    const ww_point size = whole_map_pt(panel);
    const double slack_pt = (1 + size.y / size.x) / panel->frame.px_per_pt;
    return fabs(panel->frame.width_pt - size.x) < slack_pt &&
           fabs(panel->frame.height_pt - size.y) < slack_pt;
}

// Rounding to pixels moves a frame's size a little, which would shuffle every symbol.
static ww_frame unrounded_frame(const ww_panel *panel) {
    ww_frame frame = panel->frame;
    if (is_whole_map(panel)) {
        const ww_point size = whole_map_pt(panel);
        frame.width_pt = size.x;
        frame.height_pt = size.y;
    }
    frame.px_per_pt = 1 / CELL_PT;
    frame.width_px = 2 * (int)ceil(frame.width_pt / CELL_PT / 2);
    frame.height_px = 2 * (int)ceil(frame.height_pt / CELL_PT / 2);
    return frame;
}

// A small heightmap has a coarser landscape, which is read along splines to keep the coast round.
static void survey_shore(const ww_grid *shore, const ww_landscape *landscape) {
#pragma omp parallel for
    for (int row = 0; row < shore->height; row++) {
        for (int column = 0; column < shore->width; column += WW_RUN_PX) {
            const ww_run run = {column, row, shore->width, shore->height};
            float sides[WW_RUN_PX];
            ww_grid_run(&landscape->shore, &run, sides);
            memcpy(ww_grid_row(shore, row) + column, sides, ww_run_length(&run) * sizeof *sides);
        }
    }
}

static void survey_run(ww_country *country, const ww_panel *panel, const ww_landscape *landscape,
                       const ww_run *run) {
    const ww_model *model = panel->scene->model;
    ww_run_ground ground;
    ww_landscape_land(landscape, run, &ground);
    if (!ground.land.any) {
        return;
    }
    WW_EACH_PIXEL(i) {
        ground.land.share[i] = ground.inland_px[i] > 0 ? 1 : 0;
    }
    ww_parallel places;
    int pixels[WW_RUN_PX];
    ww_climate climates[WW_RUN_PX];
    ww_list_places(&country->frame, &ground.land, &places, pixels);
    ww_climates_along(model, panel->wind, &places, climates);
    for (int i = 0; i < places.count && pixels[i] < ww_run_length(run); i++) {
        const size_t cell = ww_grid_index(&country->height_m, run->column + pixels[i], run->row);
        country->height_m.values[cell] = places.ground[i].elevation_m;
        country->warmth_c.values[cell] = ww_months_mean(&climates[i].temperature_c);
        country->biomes[cell] = (uint8_t)climates[i].biome;
        country->covers[cell] = (uint8_t)ww_local_cover_at(model, ww_lat_deg_along(&places, i),
                                                           places.lon_deg[i], &climates[i]);
    }
}

static void survey_climate(ww_country *country, const ww_panel *panel, ww_landscape landscape) {
    const ww_grid *shape = &country->height_m;
    landscape.on_map = NULL; // which goes by the frame's pixels
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < shape->height; row++) {
        for (int column = 0; column < shape->width; column += WW_RUN_PX) {
            survey_run(country, panel, &landscape,
                       &(ww_run){column, row, shape->width, shape->height});
        }
    }
}

static void survey_ice(ww_country *country, const ww_scene *scene, ww_arena *arena) {
    ww_grid *ice = &country->sea_ice;
    ww_grid scratch = ww_grid_like(arena, ice);
    if (arena->failed) {
        return;
    }
#pragma omp parallel for
    for (int row = 0; row < ice->height; row++) {
        for (int column = 0; column < ice->width; column++) {
            const ww_lat_lon place =
                ww_frame_place(&country->frame, ww_country_point(country, ice, column, row));
            const ww_months frozen = ww_sea_ice_at(scene->model, place.lat_deg, place.lon_deg);
            ww_grid_row(ice, row)[column] = ww_months_mean(&frozen);
        }
    }
    ww_box_blur(ice, ice, 3, &scratch);
}

// A whole map has a landscape of its own, as the panel's changes with the pixels. A window on the
// map borrows the panel's, which is ready made.
static bool survey_ground(ww_country *country, ww_panel *panel) {
    ww_landscape own;
    const ww_landscape *landscape = panel->landscape;
    if (!landscape || !landscape->shore.values || is_whole_map(panel)) {
        landscape = &own;
        if (ww_landscape_build_unlit(&own, &panel->arena, &panel->scene->model->terrains.fine,
                                     &country->frame) != WW_OK) {
            panel->arena.failed = true;
            return false;
        }
    }
    if (ww_panel_report(panel, "surveying", 0.1)) {
        survey_shore(&country->shore, landscape);
        survey_ice(country, panel->scene, &panel->arena);
        survey_climate(country, panel, *landscape);
    }
    return !panel->arena.failed && ww_panel_report(panel, "surveying", 0.3);
}

static void sink_lakes(ww_country *country, ww_panel *panel, ww_grid *lakes) {
    ww_panel surveyed = {panel->scene, country->frame, .arena = panel->arena, .wind = panel->wind};
    cairo_t *cr = ww_begin_mask(lakes, &country->frame);
    const bool any = ww_trace_lakes(cr, &surveyed, true);
    panel->arena = surveyed.arena;
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_fill(cr);
    ww_finish_mask(cr, lakes, &panel->arena);
    for (size_t cell = 0; any && cell < ww_grid_cells(lakes); cell++) {
        const float dryness = 1 - 2 * lakes->values[cell];
        country->has_lakes = country->has_lakes || (dryness < 0 && country->shore.values[cell] > 0);
        country->shore.values[cell] = ww_min(country->shore.values[cell], dryness);
    }
}

static void wet_rivers(ww_country *country) {
    for (int index = 0; index < country->streams.count; index++) {
        const ww_stream *stream = &country->streams.list[index];
        for (int i = 1; i < stream->count; i++) {
            const ww_point *ends = &stream->points[i - 1];
            const double reach_pt = stream->widths_pt[i] / 2;
            const int steps = 1 + (int)(ww_point_distance(ends[0], ends[1]) / CELL_PT);
            for (int step = 0; step <= steps; step++) {
                fill_oval(country, &country->inland_pt,
                          ww_point_between(ends[0], ends[1], (double)step / steps),
                          (ww_point){reach_pt, reach_pt}, 0);
            }
        }
    }
}

static double mark_scale_for(const ww_grid *inland_pt) {
    const float broad_pt = 110;
    double sum_pt = 0;
    double cells = 1;
    for (size_t cell = 0; cell < ww_grid_cells(inland_pt); cell++) {
        sum_pt += ww_min(inland_pt->values[cell], 2 * broad_pt);
        cells += inland_pt->values[cell] > 0;
    }
    return fmin(0.54 + sum_pt / cells / broad_pt, 1.05);
}

static void measure_distances(ww_country *country, ww_panel *panel, ww_grid *scratch) {
#pragma omp parallel for
    for (size_t cell = 0; cell < ww_grid_cells(&country->shore); cell++) {
        const bool dry = country->shore.values[cell] > 0;
        country->offshore_pt.values[cell] = dry ? 0 : FAR_PT;
        country->inland_pt.values[cell] = dry ? FAR_PT : 0;
    }
#pragma omp parallel sections
    {
        ww_distance_transform(&country->inland_pt, (float)CELL_PT, WW_CHAMFER_7X7);
#pragma omp section
        ww_distance_transform(&country->offshore_pt, (float)CELL_PT, WW_CHAMFER_7X7);
    }
    country->mark_scale = mark_scale_for(&country->inland_pt);
    country->streams = choose_streams(country, panel->scene, &panel->arena);
    wet_rivers(country);
    ww_distance_transform(&country->inland_pt, (float)CELL_PT, WW_CHAMFER_7X7);
    ww_box_blur(&country->offshore_pt, &country->offshore_pt, 1, scratch);
}

static void find_woods(ww_country *country, ww_grid *scratch) {
    ww_grid *woods = &country->woods;
    for (size_t cell = 0; cell < ww_grid_cells(woods); cell++) {
        woods->values[cell] = ww_wooded_share((ww_local_cover)country->covers[cell]);
    }
    ww_box_blur(woods, woods, 1, scratch);
}

bool ww_survey_country(ww_country *country, ww_panel *panel) {
    ww_arena *arena = &panel->arena;
    const ww_frame frame = unrounded_frame(panel);
    const ww_bounds nowhere = {0}; // the grids lie on the picture, and never wrap
    ww_grid fine = ww_grid_new(arena, frame.width_px, frame.height_px, nowhere);
    ww_grid coarse = ww_grid_new(arena, fine.width / 2, fine.height / 2, nowhere);
    *country = (ww_country){
        .frame = frame,
        .seed = (uint32_t)panel->scene->model->planet.seed,
        .shore = ww_grid_like(arena, &fine),
        .offshore_pt = ww_grid_like(arena, &fine),
        .inland_pt = ww_grid_like(arena, &fine),
        .height_m = ww_grid_like(arena, &coarse),
        .warmth_c = ww_grid_like(arena, &coarse),
        .sea_ice = ww_grid_new(arena, fine.width / 8 + 1, fine.height / 8 + 1, nowhere),
        .woods = ww_grid_like(arena, &coarse),
        .covers = WW_NEW(arena, uint8_t, ww_grid_cells(&coarse)),
        .biomes = WW_NEW(arena, uint8_t, ww_grid_cells(&coarse))};
    if (arena->failed || !survey_ground(country, panel)) {
        return false;
    }
    sink_lakes(country, panel, &fine);
    measure_distances(country, panel, &fine);
    find_woods(country, &coarse);
    return !arena->failed;
}
