// The worker's answers about places: what is under the pointer, why, and the way between two.
#include "viewer/engine/state.h"

static const ww_hover *hover_at(const ww_workpiece *model, ww_lat_lon place) {
    ww_hover found = {.at = place, .day = model->weather_day};
    if (ww_world_sample(model->world, place.lat_deg, place.lon_deg, &found.place, NULL) != WW_OK) {
        return NULL;
    }
    if (found.day) {
        found.sky = ww_sky_at(ww_model_weather(model), place);
    }
    return g_memdup2(&found, sizeof found);
}

void ww_worker_answer(ww_worker *worker, const ww_question *hover, const ww_question *explain) {
    const ww_world *world = worker->model->world;
    ww_results results = {.news = (hover->open ? WW_NEWS_HOVER : 0) |
                                  (explain->open ? WW_NEWS_EXPLAIN : 0)};
    if (hover->open && hover->has_place) {
        results.shown.hover = hover_at(worker->model, hover->place);
    }
    ww_explanation about;
    if (explain->open && explain->has_place &&
        ww_explain(ww_world_model(world), ww_world_options(world)->scene.month,
                   explain->place.lat_deg, explain->place.lon_deg, &about, NULL) == WW_OK) {
        results.shown.explanation = g_memdup2(&about, sizeof about);
    }
    ww_worker_post(worker, &results);
}

void ww_route_free(ww_route *route) {
    if (route) {
        ww_arena_free(&route->arena);
        g_free(route);
    }
}

void ww_worker_sail(ww_worker *worker, const ww_trip *trip) {
    const ww_world *world = worker->model->world;
    ww_route *route = g_new0(ww_route, 1);
    route->trip = *trip;
    route->ship = ww_world_options(world)->scene.ship;
    worker->yielding = WW_YIELD_TO_TRIP;
    const ww_status status =
        ww_find_passage(ww_world_voyage(world), trip->from, trip->to, trip->month, &route->arena,
                        &route->passage, &route->refusal);
    route->found = status == WW_OK;
    worker->route_stale = status == WW_CANCELLED;
    if (status == WW_CANCELLED) {
        ww_route_free(route);
    } else {
        ww_worker_post(worker, &(ww_results){WW_NEWS_ROUTE, .shown.route = route});
    }
}
