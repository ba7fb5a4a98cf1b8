// A passage or a reach as the subject of a finished map.
#include "base/maths.h"
#include "render/layers/layers.h"
#include "render/voyage/voyage_map.h"

// The extent

// Columns or rows. On a map that wraps, columns may run on past its edges.
typedef struct stretch {
    int first, count;
} stretch;

ww_extent ww_extent_begin(const ww_terrain *view, ww_arena *arena) {
    return (ww_extent){view, WW_NEW(arena, bool, view->width), .top = view->height - 1};
}

static double column_deg(const ww_terrain *view) {
    return ww_lon_span_deg(view->bounds) / view->width;
}

static double row_deg(const ww_terrain *view) {
    return ww_lat_span_deg(view->bounds) / view->height;
}

void ww_extent_add(ww_extent *extent, ww_lat_lon place) {
    const ww_terrain *view = extent->view;
    const ww_lat_lon inside = ww_nearest_within(view->bounds, place);
    const int column = (int)((inside.lon_deg - view->bounds.west_deg) / column_deg(view));
    const int row = ww_clamp_int((int)((view->bounds.north_deg - inside.lat_deg) / row_deg(view)),
                                 0, view->height - 1);
    if (extent->columns) {
        extent->columns[ww_clamp_int(column, 0, view->width - 1)] = true;
    }
    extent->top = row < extent->top ? row : extent->top;
    extent->bottom = row > extent->bottom ? row : extent->bottom;
}

// All but the widest gap. A map that does not wrap has its gap at the edges.
static stretch columns_held(const ww_extent *extent) {
    const int width = extent->view->width;
    int first = -1;
    int last = 0;
    stretch across_edge = {0, width};
    for (int column = 0; column < width; column++) {
        if (extent->columns[column]) {
            if (first >= 0 && width - (column - last) + 1 < across_edge.count) {
                across_edge = (stretch){column, width - (column - last) + 1};
            }
            first = first < 0 ? column : first;
            last = column;
        }
    }
    const stretch within = {first < 0 ? 0 : first, last - first + 1};
    return ww_bounds_wrap(extent->view->bounds) && across_edge.count < within.count ? across_edge
                                                                                    : within;
}

static stretch widened(stretch held, double wanted, int most, bool wraps) {
    const int count = (int)fmin(ceil(wanted), most);
    const int first = held.first - (count - held.count) / 2;
    return (stretch){wraps ? first : ww_clamp_int(first, 0, most - count), count};
}

static ww_terrain copy_part(const ww_terrain *view, stretch columns, stretch rows,
                            ww_arena *arena) {
    const size_t count = (size_t)columns.count * (size_t)rows.count;
    const double west_deg = view->bounds.west_deg + columns.first * column_deg(view);
    const double north_deg = view->bounds.north_deg - rows.first * row_deg(view);
    const ww_terrain part = {columns.count,
                             rows.count,
                             {fmax(north_deg - rows.count * row_deg(view), view->bounds.south_deg),
                              north_deg, west_deg, west_deg + columns.count * column_deg(view)},
                             WW_NEW(arena, float, count),
                             WW_NEW(arena, uint8_t, count),
                             view->lake ? WW_NEW(arena, uint8_t, count) : NULL};
    for (int row = 0; row < rows.count && !arena->failed; row++) {
        for (int column = 0; column < columns.count; column++) {
            const size_t to = (size_t)row * (size_t)columns.count + (size_t)column;
            const size_t from = (size_t)(rows.first + row) * (size_t)view->width +
                                (size_t)ww_wrap_int(columns.first + column, view->width);
            part.elevation_m[to] = view->elevation_m[from];
            part.land[to] = view->land[from];
            if (view->lake && part.lake) {
                part.lake[to] = view->lake[from];
            }
        }
    }
    return part;
}

ww_terrain ww_extent_part(const ww_extent *extent, ww_arena *arena) {
    const double margin_share = 0.14; // of the longer side, all round
    const double fewest_columns = 48;
    const double narrowest = 1.3, widest = 2; // width over height
    const double most_share_worth_cutting = 0.6;
    const ww_terrain *view = extent->view;
    if (!extent->columns) {
        return *view;
    }
    const stretch across = columns_held(extent);
    const stretch down = {extent->top, extent->bottom - extent->top + 1};
    const double margins = 2 * margin_share * fmax(across.count, down.count);
    const double width = fmax(across.count + margins, fewest_columns);
    const double height = down.count + margins;
    const stretch columns =
        widened(across, fmax(width, narrowest * height), view->width, ww_bounds_wrap(view->bounds));
    const stretch rows = widened(down, fmax(height, width / widest), view->height, false);
    const bool parted = across.first + across.count > view->width;
    const double share = (double)columns.count / view->width * rows.count / view->height;
    return parted || share < most_share_worth_cutting ? copy_part(view, columns, rows, arena)
                                                      : *view;
}

// The subjects

static ww_words ship_and_month(const ww_scene *scene, int month) {
    return ww_words_of("By %s, sailing in %s", ww_ship_name(scene->params.ship),
                       ww_month_name(month));
}

static ww_colour wind_ink(void *rgb, ww_lat_lon place) {
    (void)place;
    return ww_rgb(*(const uint32_t *)rgb);
}

static bool has_own_marks(const ww_scene_params *params) {
    return (params->style == WW_STYLE_HEXCRAWL && !params->has_background) ||
           params->layer == WW_LAYER_RAIN_SHADOW || params->layer == WW_LAYER_CLOUDS ||
           ww_layer_kind_of(params->layer)->form == WW_FORM_LINES;
}

// Faint and far apart: enough to explain the shape of a track.
static void draw_sea_wind(ww_panel *panel, ww_legend *legend) {
    const double spacings = 1.7;
    const ww_scene_params *params = &panel->scene->params;
    ww_vector_field flow;
    if (has_own_marks(params) || !ww_sample_wind(&flow, &panel->arena, panel, WW_WIND_DEFLECTED)) {
        return;
    }
    uint32_t rgb = ww_theme_of(params->style)->wind_ink;
    const ww_flow_style pen = {
        .strong_m_per_s = 9, .opacity = 0.3F, .extra_width = -0.35F, wind_ink, &rgb};
    ww_streamlines lines = {&flow, panel->frame, spacings * ww_mark_spacing_pt(&panel->frame),
                            WW_CALM_M_PER_S, .at_sea_in = &panel->scene->model->terrains.view};
    ww_draw_flow_marks(panel, &lines, NULL, &panel->arena, &pen);
    if (lines.line_count > 0) {
        ww_legend_add_key(legend, WW_ARROW, ww_with_alpha(ww_rgb(WW_WIND_INK), 0.5F), NULL,
                          ww_words_of("The wind of %s", ww_month_name(panel->month)).text);
    }
}

static void draw_passage(ww_chart *chart, ww_panel *panel, const void *passage, ww_legend *legend) {
    ww_legend wind = {0};
    draw_sea_wind(panel, &wind);
    ww_chart_passage(chart, passage, &panel->scene->params, legend);
    ww_legend_merge(legend, &wind);
}

static void claim_passage(ww_grid *claimed, const ww_panel *panel, const void *context) {
    const ww_passage *passage = context;
    const ww_arc great = ww_arc_of(ww_along_great_circle, passage->from, passage->to);
    const ww_arc rhumb = ww_arc_of(ww_along_rhumb, passage->from, passage->to);
    ww_claim_line(claimed, &panel->frame, great.places, WW_ARC_PLACES);
    ww_claim_line(claimed, &panel->frame, rhumb.places, WW_ARC_PLACES);
    for (int index = 1; index < passage->waypoint_count; index++) {
        const ww_lat_lon leg[] = {passage->waypoints[index - 1].place,
                                  passage->waypoints[index].place};
        ww_claim_line(claimed, &panel->frame, leg, 2);
    }
}

static void claim_reach(ww_grid *claimed, const ww_panel *panel, const void *context) {
    const ww_reach *reach = context;
    const ww_bounds view = panel->scene->model->terrains.view.bounds;
    for (int row = 0; row < claimed->height; row++) {
        for (int column = 0; column < claimed->width; column++) {
            if (ww_is_in_reach(reach, view,
                               ww_frame_cell_place(&panel->frame, claimed, column, row))) {
                ww_grid_row(claimed, row)[column] = 1;
            }
        }
    }
}

// A `crop` or a `centre` is the user's own framing. A globe stays whole unless the voyage would be
// lost on it.
static void frame_subject(ww_map_subject *subject, const ww_scene *scene, const ww_extent *extent,
                          ww_lat_lon middle, ww_arena *arena) {
    const ww_scene_params *params = &scene->params;
    const bool flat = params->projection == WW_PROJECTION_EQUIRECTANGULAR;
    subject->part = *extent->view;
    subject->centre = (ww_lat_lon){params->centre_deg[0], params->centre_deg[1]};
    if (!flat && !isnan(subject->centre.lat_deg)) {
        return;
    }
    if ((scene->model->terrains.view.land == scene->model->terrains.map.land)) {
        subject->part = ww_extent_part(extent, arena);
    }
    if (ww_projected_frame(&subject->part, params, 1, 1).projection.shows_globe) {
        subject->part = *extent->view;
        subject->centre = middle;
    }
}

// The centre of nearly the smallest circle round the track, by ever shorter steps toward its
// farthest place.
static ww_lat_lon middle_of(const ww_passage *passage) {
    const int steps = 60;
    ww_lat_lon middle = passage->from;
    for (int step = 0; step < steps; step++) {
        ww_lat_lon farthest = passage->to;
        double farthest_rad = ww_great_circle_rad(middle, farthest);
        for (int index = 0; index < passage->waypoint_count; index++) {
            const double away_rad = ww_great_circle_rad(middle, passage->waypoints[index].place);
            farthest = away_rad > farthest_rad ? passage->waypoints[index].place : farthest;
            farthest_rad = fmax(farthest_rad, away_rad);
        }
        middle = ww_along_great_circle(middle, farthest, 1.0 / (step + 2));
    }
    return middle;
}

ww_map_subject ww_passage_subject(const ww_scene *scene, const ww_passage *passage,
                                  ww_arena *arena) {
    ww_map_subject subject = {
        .title = ww_words_of("A passage of %s", ww_duration_words(passage->days).text),
        .subtitle = ship_and_month(scene, passage->month),
        .month = passage->month,
        .draw = draw_passage,
        .claim = claim_passage,
        .context = passage};
    ww_extent extent = ww_extent_begin(&scene->model->terrains.view, arena);
    const ww_arc great = ww_arc_of(ww_along_great_circle, passage->from, passage->to);
    const ww_arc rhumb = ww_arc_of(ww_along_rhumb, passage->from, passage->to);
    for (int index = 0; index < WW_ARC_PLACES; index++) {
        ww_extent_add(&extent, great.places[index]);
        ww_extent_add(&extent, rhumb.places[index]);
    }
    for (int index = 0; index < passage->waypoint_count; index++) {
        ww_extent_add(&extent, passage->waypoints[index].place);
    }
    frame_subject(&subject, scene, &extent, middle_of(passage), arena);
    return subject;
}

ww_map_subject ww_reach_subject(const ww_scene *scene, const ww_reach *reach, ww_arena *arena) {
    ww_map_subject subject = {
        .title = ww_words_of("Within %s", ww_duration_words(reach->most_days).text),
        .subtitle = ship_and_month(scene, reach->month),
        .month = reach->month,
        .draw = ww_chart_reach,
        .claim = claim_reach,
        .context = reach};
    ww_extent extent = ww_extent_begin(&scene->model->terrains.view, arena);
    ww_extent_add_reach(&extent, reach);
    frame_subject(&subject, scene, &extent, reach->from, arena);
    return subject;
}
