// The worker's world: bringing it up to an edition, and drawing it.
#include "render/layers/layers.h"
#include "viewer/engine/state.h"
#include "viewer/particles/particles.h"

static const double preview_hexes = 50000;
static const double rough_pixels = 400000; // a picture with more is halved each way

static void clear_caches(ww_workpiece *model) {
    ww_view_cache_clear(&model->caches[0]);
    ww_view_cache_clear(&model->caches[1]);
}

static void forget_weather(ww_workpiece *model) {
    ww_view_cache_forget_weather(&model->caches[0]);
    ww_view_cache_forget_weather(&model->caches[1]);
    model->weather_day = 0;
}

const ww_weather *ww_model_weather(const ww_workpiece *model) {
    return model->caches[0].weather ? model->caches[0].weather : model->caches[1].weather;
}

// The two share one weather, which need not then reach the same day twice.
static ww_view_cache *cache_for(ww_workpiece *model, bool halved) {
    ww_view_cache *cache = &model->caches[!halved];
    if (!cache->weather) {
        cache->weather = g_steal_pointer(&model->caches[halved].weather);
    }
    return cache;
}

void ww_model_free(ww_workpiece *model) {
    if (model) {
        clear_caches(model);
        ww_world_destroy(model->world);
        ww_edition_hold(&model->edition, NULL);
        g_clear_pointer(&model->generated, g_bytes_unref);
        g_strfreev(model->notes);
        ww_arena_free(&model->track_arena);
        g_free(model);
    }
}

static void use_hexes(ww_workpiece *model, int columns) {
    g_autofree ww_options *options = g_memdup2(&model->edition->options, sizeof *options);
    options->hex.hexes = columns;
    ww_world_change_options(model->world, options);
}

// Fails as the full model would if there are too many.
static ww_status use_few_hexes(ww_workpiece *model, ww_error *error) {
    const ww_options *options = &model->edition->options;
    ww_hex_grid grid;
    WW_TRY(ww_plan_hex_grid(ww_world_view(model->world), &options->hex, options->planet.radius_km,
                            &grid, error));
    const double scale = sqrt(preview_hexes / (double)ww_hex_count(&grid));
    use_hexes(model, scale < 1 ? (int)ceil(grid.columns * scale) : options->hex.hexes);
    return WW_OK;
}

// Of the options that leave the climate alone, these shape the weather.
static bool same_days(const ww_options *one, const ww_options *other) {
    return one->scene.intensity == other->scene.intensity &&
           one->scene.calendar.year_days == other->scene.calendar.year_days &&
           g_str_equal(one->scene.calendar.month_names, other->scene.calendar.month_names);
}

// Strokes leave the globe as it was, but an option that reaches it is there to be seen.
static ww_status run(ww_workpiece *model, ww_edition *edition, ww_quality quality,
                     ww_error *error) {
    ww_world *world = model->world;
    g_autofree ww_options *options = g_memdup2(&edition->options, sizeof *options);
    const bool same_hexes = edition->options.hex.hexes == model->edition->options.hex.hexes;
    options->hex.hexes = same_hexes ? ww_world_options(world)->hex.hexes : options->hex.hexes;
    const bool keeps_days =
        model->quality == WW_QUALITY_FULL && same_days(ww_world_options(world), options);
    const ww_stage reached = ww_world_change_options(world, options);
    model->base_is_stale |= reached == WW_STAGE_TERRAIN;
    const ww_status brushed =
        ww_edition_brush_world(edition, model->half_brushed ? NULL : model->edition, world, error);
    model->half_brushed = brushed != WW_OK;
    ww_edition_hold(&model->edition, edition);
    if (!keeps_days || ww_world_first_stale(world) != WW_STAGE_OUTPUT) {
        forget_weather(model);
    }
    WW_TRY(brushed);
    if (ww_world_first_stale(world) == WW_STAGE_TERRAIN) {
        clear_caches(model);
    }
    if (quality == WW_QUALITY_FULL) {
        use_hexes(model, edition->options.hex.hexes);
        return ww_world_compute(world, error);
    }
    if (ww_world_first_stale(world) == WW_STAGE_OUTPUT) {
        return WW_OK;
    }
    WW_TRY(ww_world_compute_to(world, reached <= WW_STAGE_GLOBE ? WW_STAGE_GLOBE : WW_STAGE_TERRAIN,
                               error));
    WW_TRY(use_few_hexes(model, error));
    return ww_world_preview(world, error);
}

ww_status ww_model_compute(ww_workpiece *model, ww_edition *edition, ww_quality quality,
                           ww_error *error) {
    if (edition == model->edition && model->quality == WW_QUALITY_FULL) {
        return WW_OK;
    }
    const ww_status status = run(model, edition, quality, error);
    const bool full = !ww_world_is_preview(model->world) &&
                      ww_world_options(model->world)->hex.hexes == edition->options.hex.hexes;
    model->refused = status != WW_OK && status != WW_CANCELLED;
    model->quality = status != WW_OK ? WW_QUALITY_NONE : full ? WW_QUALITY_FULL : WW_QUALITY_ROUGH;
    return status;
}

static const char *const *notes_of(const ww_workpiece *model) {
    const ww_world *world = model->world;
    GPtrArray *notes = g_ptr_array_new();
    for (int i = 0; ww_world_note(world, i); i++) {
        g_ptr_array_add(notes, g_utf8_make_valid(ww_world_note(world, i), -1));
    }
    for (int i = 0; i < model->track_notes.count; i++) {
        g_ptr_array_add(notes, g_utf8_make_valid(model->track_notes.all[i].line, -1));
    }
    g_ptr_array_add(notes, NULL);
    return (const char *const *)g_ptr_array_free(notes, false);
}

void ww_worker_publish(ww_worker *worker, ww_results *results) {
    ww_workpiece *model = worker->model;
    if (model->base_is_stale) {
        results->base = ww_base_map_of(model->world, &model->edition->options);
        model->base_is_stale = !results->base;
    }
    results->news |= WW_NEWS_WINDS;
    results->shown.winds = ww_wind_field_create(model->world);
    // A preview's own warnings would only flicker.
    const char *const *notes =
        model->quality == WW_QUALITY_FULL || results->first ? notes_of(model) : NULL;
    if (notes && !(model->notes && g_strv_equal(notes, (const char *const *)model->notes))) {
        g_strfreev(model->notes);
        model->notes = g_strdupv((char **)notes);
        results->news |= WW_NEWS_NOTES;
        results->shown.notes = g_steal_pointer(&notes);
    }
    g_strfreev((char **)notes);
    worker->drawn = WW_QUALITY_NONE;
    worker->hover_stale = worker->explanation_stale = worker->route_stale = true;
    ww_worker_post(worker, results);
    ww_base_map_hold(&results->base, NULL);
}

static bool shows_wind(ww_layer layer) {
    return layer == WW_LAYER_WIND || layer == WW_LAYER_GLOBAL_WIND || layer == WW_LAYER_WIND_SPEED;
}

static bool shows_rain(ww_layer layer) {
    return layer == WW_LAYER_BIOMES || layer == WW_LAYER_KOPPEN || layer == WW_LAYER_RAIN;
}

static ww_view view_of(const ww_surface_kind *scene, bool halved) {
    ww_view view = scene->view;
    if (view.layer == WW_LAYER_GLOBAL_WIND) {
        view.layer = WW_LAYER_WIND;
        view.wind = scene->wipe ? WW_WIND_DEFLECTED : WW_WIND_GLOBAL;
    }
    view.draw = scene->bare_wind && shows_wind(view.layer) ? ww_draw_night_wind : NULL;
    if (halved) {
        view.width_px = (view.width_px + 1) / 2;
        view.height_px = (view.height_px + 1) / 2;
        view.px_per_pt /= 2;
    }
    return view;
}

static ww_status draw_global_side(ww_world *world, ww_view_cache *cache, ww_view view,
                                  ww_shown *shown, ww_error *error) {
    if (!shows_wind(view.layer) && !shows_rain(view.layer)) {
        shown->global = shown->picture;
        cairo_surface_reference(shown->global.image);
        return WW_OK;
    }
    WW_TRY(shows_rain(view.layer) ? ww_world_add_undeflected(world, error) : WW_OK);
    view.wind = WW_WIND_GLOBAL;
    view.top_m_per_s = shown->picture.legend.top_m_per_s;
    WW_TRY(ww_render_view(ww_world_scene(world), cache, &view, &shown->global, error));
    if (shown->global.legend.top_m_per_s > view.top_m_per_s) {
        view.wind = WW_WIND_DEFLECTED;
        view.top_m_per_s = shown->global.legend.top_m_per_s;
        g_clear_pointer(&shown->picture.image, cairo_surface_destroy);
        WW_TRY(ww_render_view(ww_world_scene(world), cache, &view, &shown->picture, error));
    }
    ww_legend_merge(&shown->picture.legend, &shown->global.legend);
    return WW_OK;
}

static void add_tracks(const ww_workpiece *model, const ww_view *view, const ww_shown *shown) {
    const ww_style style = view->draw                        ? WW_STYLE_SATELLITE
                           : ww_layer_has_style(view->layer) ? view->style
                                                             : WW_STYLE_ATLAS;
    ww_model_draw_tracks(model, style, &shown->picture);
    if (shown->global.image != shown->picture.image) {
        ww_model_draw_tracks(model, style, &shown->global);
    }
}

// A drawing that fails may leave the weather between days.
static void follow_day(ww_worker *worker, int day, bool drawn, ww_results *results) {
    ww_workpiece *model = worker->model;
    if (day == 0 || day == model->weather_day) {
        return;
    }
    model->weather_day = drawn ? day : 0;
    if (drawn) {
        worker->hover_stale = true;
        results->news |= WW_NEWS_DAY_WINDS;
        results->shown.day_winds = ww_wind_field_of_day(model->world, ww_model_weather(model));
    }
}

ww_status ww_worker_draw(ww_worker *worker, const ww_surface_kind *scene, ww_quality quality,
                         ww_error *error) {
    ww_workpiece *model = worker->model;
    const bool halved = quality == WW_QUALITY_ROUGH &&
                        (double)scene->view.width_px * scene->view.height_px > rough_pixels;
    const ww_view view = view_of(scene, halved);
    ww_view_cache *cache = cache_for(model, halved);
    ww_results results = {WW_NEWS_PICTURE, .shown.scene = *scene,
                          .shown.rough = halved || model->quality == WW_QUALITY_ROUGH};
    ww_status status =
        ww_render_view(ww_world_scene(model->world), cache, &view, &results.shown.picture, error);
    if (status == WW_OK && scene->wipe) {
        status = draw_global_side(model->world, cache, view, &results.shown, error);
    }
    follow_day(worker, view.layer == WW_LAYER_CLOUDS ? view.day : 0, status == WW_OK, &results);
    if (status == WW_OK) {
        add_tracks(model, &view, &results.shown);
        worker->drawn = halved ? WW_QUALITY_ROUGH : WW_QUALITY_FULL;
        ww_worker_post(worker, &results);
    }
    cairo_surface_destroy(results.shown.picture.image);
    cairo_surface_destroy(results.shown.global.image);
    return status;
}
