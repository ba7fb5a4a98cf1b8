// What a window asks of a world: pictures of a view, and a few lines on a place or a way.
#include <string.h>

#include "render/explain/explain.h"
#include "render/layers/layers.h"
#include "render/screen/screen.h"
#include "render/voyage/voyage_map.h"
#include "world/job.h"

// Its letters take a good part of a rough picture's time, and a brush seldom changes them.
typedef struct drawn_legend {
    cairo_surface_t *image; // NULL if there is none
    ww_legend of;
    double px_per_pt;
    bool dark_ink;
} drawn_legend;

// What was last drawn and told.
typedef struct ww_shown {
    ww_view_cache caches[2]; // for rough pictures and sharp ones
    int in_use;
    unsigned ground_serial, stale_serial, terrain_serial, climate_serial;
    ww_scene_params params; // that the weather was made by
    bool between_days;
    ww_view_picture pictures[2];
    drawn_legend legend;

    const char *track_path;
    ww_tracks tracks;
    ww_arena track_arena;

    bool explained, measured, sailed;
    ww_explanation about;
    ww_lat_lon from, to;
    ww_ship ship;
    ww_passage passage; // has no waypoints unless a route was found
    ww_error refusal;
    ww_arena passage_arena;
} ww_shown;

static ww_shown *shown_of(ww_world *world) {
    if (!world->shown) {
        world->shown = g_new0(ww_shown, 1);
    }
    return world->shown;
}

void ww_free_shown(ww_shown *shown) {
    if (shown) {
        ww_view_cache_clear(&shown->caches[0]);
        ww_view_cache_clear(&shown->caches[1]);
        cairo_surface_destroy(shown->legend.image);
        ww_arena_free(&shown->track_arena);
        ww_arena_free(&shown->passage_arena);
        g_free(shown);
    }
}

// A rough climate will do.
static ww_status compute_if_stale(ww_world *world, ww_error *error) {
    WW_TRY(ww_read_changed_files(world, error));
    return world->model.first_stale < WW_STAGE_OUTPUT ? ww_world_compute(world, error) : WW_OK;
}

ww_view ww_world_whole_view(const ww_world *world, int width_px, int height_px) {
    const ww_scene_params *params = &world->options.scene;
    const ww_view asked = {.width_px = width_px,
                           height_px,
                           1,
                           params->projection,
                           params->layer,
                           params->style,
                           ww_month_shown(params, params->layer),
                           ww_day_shown(params)};
    ww_view view = ww_view_of_model(asked, &world->model);
    ww_view_fit(&view);
    if (!isnan(params->centre_deg[0])) {
        view.centre = (ww_lat_lon){params->centre_deg[0], params->centre_deg[1]};
    }
    return view;
}

// NULL unless clouds have been drawn for the world as it is now.
static const ww_weather *weather_of(const ww_world *world) {
    const ww_shown *shown = world->shown;
    const ww_scene_params *now = &world->options.scene;
    const bool holds = shown && world->model.first_stale == WW_STAGE_OUTPUT &&
                       shown->climate_serial == world->climate_serial &&
                       shown->params.intensity == now->intensity &&
                       ww_year_days(&shown->params.calendar) == ww_year_days(&now->calendar);
    return holds ? shown->caches[shown->in_use].weather : NULL;
}

static void tell_of_changes(const ww_world *world, ww_view_cache *cache) {
    const ww_shown *shown = world->shown;
    const ww_pixel_box reshaped = world->strokes[WW_BRUSHED_LAND].undrawn;
    // What changes the terrain without a stroke is the carving.
    if (shown->ground_serial != world->ground_serial ||
        (shown->terrain_serial != world->terrain_serial && ww_pixel_box_is_empty(reshaped))) {
        ww_forget_levels(&cache->levels);
    }
    if (shown->stale_serial != world->stale_serial) {
        ww_forget_rough_picture(&cache->rough);
    }
    cache->levels.reshaped = ww_pixel_box_union(cache->levels.reshaped, reshaped);
    for (int kind = 0; kind < WW_BRUSHED_KINDS; kind++) {
        cache->rough.brushed =
            ww_pixel_box_union(cache->rough.brushed, world->strokes[kind].undrawn);
    }
}

// The two caches share one sea floor's noise, and one weather, which need not then reach the same
// day twice.
static ww_view_cache *cache_for(ww_world *world, const ww_view *view) {
    ww_shown *shown = shown_of(world);
    ww_view_cache *caches = shown->caches;
    if (!weather_of(world)) {
        ww_view_cache_forget_weather(&caches[shown->in_use]);
    }
    tell_of_changes(world, &caches[0]);
    tell_of_changes(world, &caches[1]);
    for (int kind = 0; kind < WW_BRUSHED_KINDS; kind++) {
        world->strokes[kind].undrawn = (ww_pixel_box){0};
    }
    if (caches[shown->in_use].px_per_pt != view->px_per_pt) {
        caches[!shown->in_use].weather = g_steal_pointer(&caches[shown->in_use].weather);
        caches[!shown->in_use].swells = caches[shown->in_use].swells;
        caches[shown->in_use].swells = (ww_swells){0};
        shown->in_use = !shown->in_use;
    }
    shown->ground_serial = world->ground_serial;
    shown->stale_serial = world->stale_serial;
    shown->terrain_serial = world->terrain_serial;
    shown->climate_serial = world->climate_serial;
    shown->params = world->options.scene;
    return &caches[shown->in_use];
}

// A file that cannot be read fails one drawing, and the next goes on without it.
static ww_status follow_track_file(ww_world *world, ww_error *error) {
    ww_shown *shown = shown_of(world);
    if (shown->track_path && g_str_equal(shown->track_path, world->options.track)) {
        return WW_OK;
    }
    shown->track_path = world->options.track;
    shown->tracks = (ww_tracks){0};
    ww_arena_free(&shown->track_arena);
    world->track_notes.count = 0;
    ww_scene scene = world->scene;
    scene.notes = &world->track_notes;
    ww_tracks tracks = {0};
    const ww_status status =
        ww_read_tracks(world, shown->track_path, &scene, &tracks, &shown->track_arena, error);
    shown->tracks = status == WW_OK ? tracks : shown->tracks;
    shown->track_path = status == WW_NO_MEMORY ? NULL : shown->track_path;
    return status;
}

static bool shows_rain(ww_layer layer) {
    return layer == WW_LAYER_BIOMES || layer == WW_LAYER_KOPPEN || layer == WW_LAYER_RAIN;
}

// The two share one scale of speeds, and the first gets the legend of both.
static ww_status draw_global_side(ww_world *world, ww_view_cache *cache, const ww_view *view,
                                  ww_view_picture pictures[2], ww_error *error) {
    if (!ww_layer_shows_wind(view->layer) && !shows_rain(view->layer)) {
        pictures[1].image = cairo_surface_reference(pictures[0].image);
        return WW_OK;
    }
    WW_TRY(shows_rain(view->layer) ? ww_world_compute_undeflected(world, error) : WW_OK);
    pictures[1].wind = WW_WIND_GLOBAL;
    pictures[1].top_m_per_s = pictures[0].legend.top_m_per_s;
    WW_TRY(ww_render_view(&world->scene, cache, view, &pictures[1], error));
    if (pictures[1].legend.top_m_per_s > pictures[1].top_m_per_s) {
        pictures[0].top_m_per_s = pictures[1].legend.top_m_per_s;
        g_clear_pointer(&pictures[0].image, cairo_surface_destroy);
        WW_TRY(ww_render_view(&world->scene, cache, view, &pictures[0], error));
    }
    ww_legend_merge(&pictures[0].legend, &pictures[1].legend);
    return WW_OK;
}

static void hand_over(const ww_shown *shown, const ww_view *view, cairo_surface_t *image,
                      const ww_pixels *pixels) {
    cairo_t *cr = ww_context_on(pixels, 1);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    cairo_scale(cr, view->px_per_pt, view->px_per_pt);
    ww_draw_view_marks(cr, view, (ww_view_marks){.tracks = &shown->tracks});
    cairo_destroy(cr);
}

ww_status ww_check_pixels(const ww_pixels *pixels, const ww_view *view, ww_error *error) {
    return pixels->argb && pixels->width == view->width_px && pixels->height == view->height_px &&
                   pixels->stride >= pixels->width
               ? WW_OK
               : ww_fail(error, WW_BAD_OPTION, "the pixels are missing, or not of the view's size");
}

static ww_status draw(ww_world *world, ww_view view, const ww_pixels *pixels,
                      const ww_pixels *undeflected, ww_error *error) {
    WW_TRY(ww_check_pixels(pixels, &view, error));
    WW_TRY(undeflected ? ww_check_pixels(undeflected, &view, error) : WW_OK);
    WW_TRY(compute_if_stale(world, error));
    WW_TRY(follow_track_file(world, error));
    ww_view_picture *pictures = world->shown->pictures;
    ww_view_cache *cache = cache_for(world, &view);
    view = ww_view_of_model(view, &world->model);
    pictures[0].wind =
        view.layer == WW_LAYER_GLOBAL_WIND && !undeflected ? WW_WIND_GLOBAL : WW_WIND_DEFLECTED;
    pictures[0].top_m_per_s = 0;
    view.layer = view.layer == WW_LAYER_GLOBAL_WIND ? WW_LAYER_WIND : view.layer;
    WW_TRY(ww_render_view(&world->scene, cache, &view, &pictures[0], error));
    if (undeflected) {
        WW_TRY(draw_global_side(world, cache, &view, pictures, error));
        hand_over(world->shown, &view, pictures[1].image, undeflected);
    }
    hand_over(world->shown, &view, pictures[0].image, pixels);
    return WW_OK;
}

ww_status ww_world_draw(ww_world *world, const ww_view *view, const ww_pixels *pixels,
                        const ww_pixels *undeflected, ww_error *error) {
    ww_shown *shown = shown_of(world);
    const int threads = ww_use_threads(world);
    const ww_status status = draw(world, *view, pixels, undeflected, error);
    ww_restore_threads(threads);
    g_clear_pointer(&shown->pictures[0].image, cairo_surface_destroy);
    g_clear_pointer(&shown->pictures[1].image, cairo_surface_destroy);
    shown->between_days =
        status != WW_OK && (shown->between_days || view->layer == WW_LAYER_CLOUDS);
    return status;
}

// Bytes that mean nothing can only cost a needless drawing.
static bool is_same_legend(const ww_legend *one, const ww_legend *other) {
    return memcmp((const char *)one, (const char *)other, sizeof *one) == 0;
}

static void redraw_legend(drawn_legend *drawn, int width_px) {
    const double width_pt = width_px / drawn->px_per_pt;
    cairo_t *cr = ww_context_on(&(ww_pixels){0}, drawn->px_per_pt);
    const double height_pt = ww_draw_screen_legend(cr, &drawn->of, width_pt, drawn->dark_ink);
    cairo_destroy(cr);
    cairo_surface_destroy(drawn->image);
    drawn->image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width_px,
                                              (int)ceil(height_pt * drawn->px_per_pt));
    cr = cairo_create(drawn->image);
    cairo_scale(cr, drawn->px_per_pt, drawn->px_per_pt);
    (void)ww_draw_screen_legend(cr, &drawn->of, width_pt, drawn->dark_ink);
    cairo_destroy(cr);
}

int ww_world_draw_legend(ww_world *world, const ww_pixels *pixels, double px_per_pt,
                         bool dark_ink) {
    ww_legend *legend = &shown_of(world)->pictures[0].legend;
    drawn_legend *drawn = &world->shown->legend;
    const ww_words note = legend->note;
    ww_plain_words(note.text, legend->note.text, sizeof note.text);
    if (!drawn->image || cairo_image_surface_get_width(drawn->image) != pixels->width ||
        drawn->px_per_pt != px_per_pt || drawn->dark_ink != dark_ink ||
        !is_same_legend(&drawn->of, legend)) {
        drawn->of = *legend;
        drawn->px_per_pt = px_per_pt;
        drawn->dark_ink = dark_ink;
        redraw_legend(drawn, pixels->width);
    }
    if (pixels->argb) {
        cairo_t *cr = ww_context_on(pixels, 1);
        ww_paint_picture(cr, drawn->image);
        cairo_destroy(cr);
    }
    return cairo_image_surface_get_height(drawn->image);
}

void ww_world_draw_chart(ww_world *world, const ww_pixels *pixels, double px_per_pt) {
    const double scale = 0.64 * px_per_pt; // it is measured for a large sheet
    if (shown_of(world)->explained) {
        cairo_t *cr = ww_context_on(pixels, scale);
        ww_draw_climate_chart(cr, (ww_box){0, 0, pixels->width / scale, pixels->height / scale},
                              &world->shown->about.place, world->options.scene.units);
        cairo_destroy(cr);
    }
}

void ww_world_draw_marks(ww_world *world, const ww_view *view, const ww_pixels *pixels) {
    const ww_shown *shown = shown_of(world);
    // The lines are those that were measured, though the ship may start from the nearest water.
    ww_passage passage = shown->passage;
    passage.from = shown->from;
    passage.to = shown->to;
    cairo_t *cr = ww_context_on(pixels, view->px_per_pt);
    ww_draw_view_marks(cr, view,
                       (ww_view_marks){NULL, shown->measured ? &passage : NULL,
                                       shown->explained ? &shown->about.path : NULL});
    cairo_destroy(cr);
}

// A drawing that fails may leave the weather between days.
static const ww_weather *weather_drawn(const ww_world *world) {
    return weather_of(world) && !world->shown->between_days ? weather_of(world) : NULL;
}

ww_winds *ww_winds_create(const ww_world *world, int day) {
    const ww_weather *weather = day > 0 ? weather_drawn(world) : NULL;
    if (world->model.first_stale < WW_STAGE_OUTPUT || (day > 0 && !weather)) {
        return NULL;
    }
    const int threads = ww_use_threads(world);
    ww_winds *winds = ww_copy_winds(&world->model, weather);
    ww_restore_threads(threads);
    return winds;
}

bool ww_world_flow(const ww_world *world, const ww_view *view, double month, const ww_flow *flow) {
    if (world->model.first_stale < WW_STAGE_OUTPUT || ww_check_view(view, NULL) != WW_OK) {
        return false;
    }
    const ww_view fitted = ww_view_of_model(*view, &world->model);
    const ww_frame frame = ww_view_frame(&fitted);
    const int threads = ww_use_threads(world);
    ww_fill_flow(&world->model, view->layer == WW_LAYER_CLOUDS ? weather_drawn(world) : NULL,
                 &frame, month, flow);
    ww_restore_threads(threads);
    return true;
}

// ---- Lines for a window ----

static double in_month(const float *values, int month) {
    double sum = 0;
    WW_EACH_MONTH(m) {
        sum += values[m];
    }
    return month == WW_WHOLE_YEAR ? sum / WW_MONTHS : values[month - 1];
}

static ww_words wind_words(const char *name, double east, double north, ww_units units) {
    const double calm_m_per_s = 0.05;
    if (hypot(east, north) < calm_m_per_s) {
        return ww_words_of("No prevailing %s", name);
    }
    const ww_unit unit = ww_unit_of(units, WW_SPEED);
    const float from_deg = ww_wind_from_deg((float)east, (float)north);
    return ww_words_of("%s %s %s from the %s", name,
                       ww_figure(ww_in_unit(unit, hypot(east, north)), 1).text, unit.symbol,
                       ww_compass_name(ww_compass_point(from_deg)));
}

static ww_words air_words(ww_units units, double temperature_c, double pressure_hpa) {
    const ww_unit pressure = ww_unit_of(units, WW_PRESSURE);
    return ww_words_of("%s, %s %s", ww_amount(units, WW_TEMPERATURE, temperature_c).text,
                       ww_figure(ww_in_unit(pressure, pressure_hpa), pressure.decimals).text,
                       pressure.symbol);
}

static void print_weather(ww_job *job, const ww_weather *weather, ww_lat_lon at) {
    const double least_mm = 1; // less is told by its name alone
    const ww_units units = job->scene.params.units;
    const ww_unit rain = ww_unit_of(units, WW_RAIN);
    const ww_sky sky = ww_sky_at(weather, at);
    ww_print(job, "Day %d: %s\n%s, %s", ww_weather_day(weather),
             air_words(units, sky.temperature_c, sky.pressure_hpa).text, ww_cloud_words(&sky),
             ww_fall_words(&sky));
    if (sky.rain_mm >= least_mm) {
        ww_print(job, " (%s %s)",
                 ww_figure(ww_in_unit(rain, sky.rain_mm), units == WW_UNITS_METRIC ? 0 : 2).text,
                 rain.symbol);
    }
    ww_print(job, "\n%s\n", wind_words("wind", sky.u_m_per_s, sky.v_m_per_s, units).text);
}

static void print_climate(ww_job *job, const ww_place *place) {
    const ww_units units = job->scene.params.units;
    const int month = MAX(job->scene.params.month, WW_WHOLE_YEAR);
    const bool global = job->scene.params.layer == WW_LAYER_GLOBAL_WIND;
    const double east = in_month(global ? place->u_global_m_per_s : place->u_m_per_s, month);
    const double north = in_month(global ? place->v_global_m_per_s : place->v_m_per_s, month);
    ww_print(job, "%s: %s\nRain ",
             month == WW_WHOLE_YEAR ? "Mean of the year" : ww_month_name(month),
             air_words(units, in_month(place->temperature_c, month),
                       in_month(place->pressure_hpa, month))
                 .text);
    if (month != WW_WHOLE_YEAR) {
        ww_print(job, "%s, of ", ww_amount(units, WW_RAIN, in_month(place->rain_mm, month)).text);
    }
    ww_print(job, "%s a year\n%s\n",
             ww_amount(units, WW_RAIN, WW_MONTHS * in_month(place->rain_mm, WW_WHOLE_YEAR)).text,
             wind_words(global ? "global wind" : "wind", east, north, units).text);
}

static ww_status read_place(ww_job *job, const char *name, ww_lat_lon *place) {
    const char *typed = ww_argument(job, name);
    WW_TRY(ww_parse_place(name, typed ? typed : "", place, job->error));
    WW_TRY(compute_if_stale(job->world, job->error));
    place->lon_deg =
        ww_bounds_nearest_lon_deg(job->scene.model->terrains.view.bounds, place->lon_deg);
    return WW_OK;
}

ww_status ww_tell_place(ww_job *job) {
    ww_lat_lon at;
    ww_place place;
    WW_TRY(read_place(job, "at", &at));
    WW_TRY(ww_world_sample(job->world, at.lat_deg, at.lon_deg, &place, job->error));
    const ww_words land =
        ww_words_of("%s (%s), %s", place.biome, place.koppen,
                    ww_amount(job->scene.params.units, WW_HEIGHT, place.elevation_m).text);
    ww_table_grid hexes;
    if (job->scene.params.style == WW_STYLE_HEXCRAWL &&
        ww_plan_scene_hexes(&job->scene, &hexes, NULL) == WW_OK) {
        ww_print(job, "Hex %s, ",
                 ww_table_number_of(&hexes, ww_table_cell_at(&hexes, at.lat_deg, at.lon_deg)).text);
    }
    ww_print(job, "%s\n%s\n", ww_position_words(at).text, place.land ? land.text : "Sea");
    if (job->scene.params.layer == WW_LAYER_CLOUDS && weather_drawn(job->world)) {
        print_weather(job, weather_drawn(job->world), at);
    } else {
        print_climate(job, &place);
    }
    return WW_OK;
}

ww_status ww_tell_card(ww_job *job) {
    ww_shown *shown = shown_of(job->world);
    const ww_explanation *about = &shown->about;
    const ww_units units = job->scene.params.units;
    ww_lat_lon at;
    shown->explained = false;
    if (!ww_argument(job, "at")) {
        return WW_OK;
    }
    WW_TRY(read_place(job, "at", &at));
    WW_TRY(ww_explain(job->scene.model, job->scene.params.month, at.lat_deg, at.lon_deg,
                      &shown->about, job->error));
    shown->explained = true;
    ww_print(job, "%s\n%s\nThe gold line is the air’s path in %s.\n",
             ww_explanation_title(about).text, ww_explanation_subtitle(about, units).text,
             ww_month_name(about->month + 1));
    for (int i = 0; i < about->cause_count; i++) {
        ww_print(job, "%s\n%s\n", ww_cause_title(about->causes[i].kind),
                 ww_cause_words(about, &about->causes[i], units).text);
    }
    return WW_OK;
}

// The old route stays if the search is cancelled.
static ww_status sail(ww_job *job, ww_shown *shown) {
    const ww_voyage voyage = ww_voyage_of(&job->scene);
    ww_arena arena = {0};
    ww_passage passage;
    ww_error refusal = {0};
    const ww_status status =
        ww_find_passage(&voyage, shown->from, shown->to,
                        MAX(job->scene.params.month, WW_WHOLE_YEAR), &arena, &passage, &refusal);
    if (status == WW_CANCELLED) {
        ww_arena_free(&arena);
        return ww_fail(job->error, status, "%s", refusal.message);
    }
    ww_arena_free(&shown->passage_arena);
    shown->passage_arena = arena;
    shown->passage = status == WW_OK ? passage : (ww_passage){0};
    shown->refusal = refusal;
    shown->ship = voyage.ship;
    shown->sailed = true;
    return WW_OK;
}

static void print_refusal(ww_job *job, const ww_error *refusal) {
    char words[sizeof refusal->message];
    ww_plain_words(refusal->message, words, sizeof words);
    words[0] = g_ascii_toupper(words[0]);
    ww_print(job, "No sailing route\t\n%s.\n", words);
}

ww_status ww_tell_measure(ww_job *job) {
    ww_shown *shown = shown_of(job->world);
    const ww_units units = job->scene.params.units;
    const double radius_km = job->options.planet.radius_km;
    ww_lat_lon from;
    ww_lat_lon to;
    if (!ww_argument(job, "from")) {
        shown->measured = false;
        return WW_OK;
    }
    WW_TRY(read_place(job, "from", &from));
    WW_TRY(read_place(job, "to", &to));
    if (!shown->measured ||
        ww_great_circle_rad(from, shown->from) + ww_great_circle_rad(to, shown->to) > 1e-12) {
        shown->passage = (ww_passage){0};
        shown->sailed = false;
    }
    shown->measured = true;
    shown->from = from;
    shown->to = to;
    WW_TRY(ww_argument_is_on(job, "sail") ? sail(job, shown) : WW_OK);
    ww_print(job, "Great circle (dashed)\t%s\nRhumb line (dotted)\t%s\n",
             ww_distance_words(units, ww_great_circle_rad(from, to) * radius_km).text,
             ww_distance_words(units, ww_rhumb_rad(from, to) * radius_km).text);
    if (shown->sailed && shown->refusal.status != WW_OK) {
        print_refusal(job, &shown->refusal);
    } else if (shown->sailed) {
        ww_print(job, "Sailing route\t%s\nBy %s in %s\t%s\n",
                 ww_distance_words(units, shown->passage.route_km).text, ww_ship_name(shown->ship),
                 ww_month_name(shown->passage.month), ww_duration_words(shown->passage.days).text);
    }
    return WW_OK;
}

ww_status ww_tell_date(ww_job *job) {
    const int day = ww_day_shown(&job->scene.params);
    ww_calendar calendar;
    WW_TRY(ww_read_calendar(&job->scene.params.calendar, &calendar, job->error));
    ww_print(job, "Day %d, %s", day, ww_date_words(&calendar, day).text);
    return WW_OK;
}
