#include "render/view.h"

#include "base/calendar.h"
#include "render/landscape/landscape.h"
#include "render/layers/layers.h"
#include "render/map/map.h"
#include "render/styles/styles.h"

void ww_view_cache_forget_weather(ww_view_cache *cache) {
    ww_weather_destroy(cache->weather);
    cache->weather = NULL;
}

void ww_view_cache_clear(ww_view_cache *cache) {
    ww_view_cache_forget_weather(cache);
    for (int level = 0; level < WW_VIEW_LEVELS; level++) {
        ww_arena_free(&cache->arenas[level]);
    }
    *cache = (ww_view_cache){0};
}

// How much of the plane the whole map takes, and its proportions on a picture.
static ww_box whole_extent(const ww_terrain *terrain, ww_projection projection,
                           double *proportions) {
    const ww_bounds *bounds = &terrain->bounds;
    if (projection == WW_PROJECTION_ORTHOGRAPHIC) {
        *proportions = 1;
        return (ww_box){.width = 2, .height = 2};
    }
    const ww_scene_params params = {.projection = projection, .centre_deg = {NAN, NAN}};
    *proportions = ww_projected_proportions(terrain, &params);
    return projection == WW_PROJECTION_EQUAL_EARTH
               ? ww_projected_frame(terrain, &params, 1, 1).projection.window
               : (ww_box){.width = ww_lon_span_deg(*bounds) * WW_RAD_PER_DEG,
                          .height = ww_lat_span_deg(*bounds) * WW_RAD_PER_DEG};
}

ww_frame ww_view_frame(const ww_terrain *terrain, const ww_view *view) {
    ww_frame frame = {view->width_px,
                      view->height_px,
                      view->width_px / view->px_per_pt,
                      view->height_px / view->px_per_pt,
                      view->px_per_pt,
                      terrain->bounds,
                      ww_map_projection_of(view->projection, view->centre, terrain->bounds)};
    double proportions = 1;
    const ww_box whole = whole_extent(terrain, view->projection, &proportions);
    const double whole_width_px = view->zoom * fmin(view->width_px, view->height_px * proportions);
    const double width = whole.width * view->width_px / whole_width_px;
    const double height = whole.height * view->height_px * proportions / whole_width_px;
    ww_point middle;
    ww_project_place(&frame.projection, view->centre, &middle);
    frame.projection.window = (ww_box){middle.x - width / 2, middle.y - height / 2, width, height};
    return frame;
}

// Each level has half the cells of the one before, so that one of them is always near the picture.
static ww_status find_level(const ww_scene *scene, ww_view_cache *cache, const ww_frame *frame,
                            const ww_landscape **flat, ww_error *error) {
    const ww_terrain *terrain = &scene->model->terrains.view;
    if (cache->px_per_pt != frame->px_per_pt) {
        ww_view_cache_clear(cache);
        cache->px_per_pt = frame->px_per_pt;
    }
    const double halvings = 2 * log2(terrain->width / ww_matching_width(frame, terrain));
    // The first level is smoothed to be drawn large, and the second to be drawn at its own size.
    const int level =
        halvings < -2 ? 0 : 1 + (int)fmin(fmax(round(halvings), 0), WW_VIEW_LEVELS - 2);
    *flat = &cache->levels[level];
    if (cache->levels[level].shore.values) {
        return WW_OK;
    }
    const double large = 8;
    const ww_frame whole =
        level == 0
            ? ww_frame_of(terrain, terrain->width * large, frame->px_per_pt * large / 2)
            : ww_frame_of(terrain, terrain->width * pow(2, (1 - level) / 2.0), frame->px_per_pt);
    const ww_status status = ww_landscape_build(&cache->levels[level], &cache->arenas[level],
                                                terrain, &whole, &scene->model->progress, error);
    if (status != WW_OK) {
        ww_arena_free(&cache->arenas[level]);
        cache->levels[level] = (ww_landscape){0};
    }
    return status;
}

static ww_status check_view(const ww_view *view, ww_error *error) {
    const bool sound =
        view->width_px > 0 && view->height_px > 0 && view->px_per_pt >= 0.1 &&
        view->px_per_pt <= 100 && view->zoom >= 1.0 / WW_MOST_ZOOM && view->zoom <= WW_MOST_ZOOM &&
        fabs(view->centre.lat_deg) <= 90 && isfinite(view->centre.lon_deg) &&
        ww_layer_kind_of(view->layer) &&
        (view->month == WW_WHOLE_YEAR || (view->month >= 1 && view->month <= WW_MONTHS));
    return sound
               ? ww_check_picture_size(view->width_px, view->height_px, error)
               : ww_fail(error, WW_BAD_OPTION,
                         "a view needs a size, a place, a layer, a month and a zoom of at most %d",
                         WW_MOST_ZOOM);
}

static void draw_day(ww_panel *panel, ww_view_cache *cache, const ww_view *view,
                     ww_legend *legend) {
    const int day = view->day > 0 ? view->day : ww_day_shown(&panel->scene->params);
    if (ww_panel_reach_day(panel, &cache->weather, day)) {
        panel->weather = cache->weather;
        ww_draw_day(panel, view->style, NULL, day, legend);
    }
}

static ww_status draw_view(ww_panel *panel, ww_view_cache *cache, const ww_view *view,
                           ww_view_picture *picture, ww_error *error) {
    const ww_theme *theme = ww_theme_of(view->style);
    WW_TRY(ww_panel_begin(panel, error));
    ww_set_inks(panel->cr, ww_theme_inks(theme));
    if (view->draw) {
        view->draw(panel, &picture->legend);
    } else if (view->layer == WW_LAYER_CLOUDS) {
        draw_day(panel, cache, view, &picture->legend);
    } else if (view->layer == WW_LAYER_BIOMES) {
        theme->draw(panel, &picture->legend);
    } else {
        ww_layer_kind_of(view->layer)->draw(panel, &picture->legend);
    }
    return ww_panel_finish(panel, &picture->image, error);
}

ww_status ww_render_view(const ww_scene *scene, ww_view_cache *cache, const ww_view *view,
                         ww_view_picture *picture, ww_error *error) {
    WW_TRY(check_view(view, error));
    *picture = (ww_view_picture){.frame = ww_view_frame(&scene->model->terrains.view, view),
                                 .legend.top_m_per_s = view->top_m_per_s};
    const ww_landscape *flat = NULL;
    WW_TRY(find_level(scene, cache, &picture->frame, &flat, error));
    ww_arena arena = {0};
    ww_landscape landscape;
    ww_panel panel = {scene, picture->frame, &landscape, .month = view->month, .wind = view->wind};
    const ww_status status = ww_landscape_project(&landscape, &arena, flat, &panel.frame)
                                 ? draw_view(&panel, cache, view, picture, error)
                                 : ww_fail_memory(error);
    ww_arena_free(&arena);
    return status;
}
