// The main thread's side of the engine.
#include <string.h>

#include "viewer/engine/state.h"
#include "viewer/particles/particles.h"

struct ww_engine {
    ww_desk desk;
    GThread *thread;
    ww_document *document;
    ww_shown shown;
};

void ww_job_free(ww_job *job) {
    ww_edition_hold(&job->edition, NULL);
    g_free(job->path);
    g_free(job);
}

static void move_picture(ww_view_picture *to, ww_view_picture *from) {
    cairo_surface_destroy(to->image);
    *to = *from;
    from->image = NULL;
}

void ww_move_shown(ww_shown *to, ww_shown *from, unsigned news) {
    if (news & WW_NEWS_MAP) {
        memcpy(to->name, from->name, sizeof to->name);
    }
    if (news & (WW_NEWS_MAP | WW_NEWS_SAVED)) {
        memcpy(to->save_path, from->save_path, sizeof to->save_path);
    }
    if (news & WW_NEWS_PICTURE) {
        to->scene = from->scene;
        to->rough = from->rough;
        move_picture(&to->picture, &from->picture);
        move_picture(&to->global, &from->global);
    }
    if (news & WW_NEWS_WINDS) {
        ww_wind_field_destroy((ww_wind_field *)to->winds);
        to->winds = g_steal_pointer(&from->winds);
    }
    if (news & WW_NEWS_DAY_WINDS) {
        ww_wind_field_destroy((ww_wind_field *)to->day_winds);
        to->day_winds = g_steal_pointer(&from->day_winds);
    }
    if (news & WW_NEWS_ROUTE) {
        ww_route_free((ww_route *)to->route);
        to->route = g_steal_pointer(&from->route);
    }
    if (news & WW_NEWS_HOVER) {
        g_free((void *)to->hover);
        to->hover = g_steal_pointer(&from->hover);
    }
    if (news & WW_NEWS_EXPLAIN) {
        g_free((void *)to->explanation);
        to->explanation = g_steal_pointer(&from->explanation);
    }
    if (news & WW_NEWS_PROGRESS) {
        memcpy(to->step, from->step, sizeof to->step);
        to->share_done = from->share_done;
    }
    if (news & WW_NEWS_NOTES) {
        g_strfreev((char **)to->notes);
        to->notes = g_steal_pointer(&from->notes);
    }
    if (news & WW_NEWS_ERROR) {
        to->error = from->error;
    }
    if (news & (WW_NEWS_SAVED | WW_NEWS_EXPORTED)) {
        memcpy(to->written, from->written, sizeof to->written);
    }
}

ww_engine *ww_engine_create(ww_waker *wake, void *context) {
    ww_engine *engine = g_new0(ww_engine, 1);
    g_mutex_init(&engine->desk.lock);
    g_cond_init(&engine->desk.changed);
    engine->desk.wake = wake;
    engine->desk.wake_context = context;
    engine->desk.at_rest = true;
    engine->shown.notes = g_new0(const char *, 1);
    engine->thread = g_thread_new("engine", ww_work, &engine->desk);
    return engine;
}

static ww_requests *begin_request(ww_engine *engine) {
    g_mutex_lock(&engine->desk.lock);
    return &engine->desk.requests;
}

static void end_request(ww_engine *engine, bool is_new, bool is_long) {
    if (is_new) {
        engine->desk.at_rest = false;
        g_cond_broadcast(&engine->desk.changed);
    }
    if (is_new && is_long && !engine->desk.results.shown.busy) {
        engine->desk.results.shown.busy = true;
        engine->desk.results.news |= WW_NEWS_PROGRESS;
    }
    g_mutex_unlock(&engine->desk.lock);
}

void ww_engine_destroy(ww_engine *engine) {
    if (!engine) {
        return;
    }
    begin_request(engine)->quit = true;
    end_request(engine, true, false);
    g_thread_join(engine->thread);
    (void)ww_engine_poll(engine);
    ww_move_shown(&engine->shown, &(ww_shown){0}, ~0U);
    ww_edition_hold(&engine->desk.requests.edition, NULL);
    ww_document_destroy(engine->document);
    g_cond_clear(&engine->desk.changed);
    g_mutex_clear(&engine->desk.lock);
    g_free(engine);
}

ww_document *ww_engine_document(ww_engine *engine) {
    return engine->document;
}

const ww_shown *ww_engine_shown(const ww_engine *engine) {
    return &engine->shown;
}

bool ww_engine_frame(const ww_engine *engine, const ww_view *view, ww_frame *frame) {
    if (engine->document) {
        *frame = ww_view_frame(&ww_document_base(engine->document)->view, view);
    }
    return engine->document != NULL;
}

static void send_edition(ww_engine *engine) {
    ww_edition *edition = engine->document ? ww_document_edition(engine->document) : NULL;
    ww_requests *requests = begin_request(engine);
    const bool is_new = edition != requests->edition;
    if (is_new) {
        ww_edition_hold(&requests->edition, edition);
    }
    end_request(engine, is_new, true);
}

static void choose_scene(ww_options *options, const ww_view *view) {
    options->scene.layer = view->layer;
    options->scene.style = ww_layer_has_style(view->layer) ? view->style : WW_STYLE_ATLAS;
    options->scene.day = view->day > 0 ? view->day : options->scene.day;
    options->scene.month = view->month;
    options->scene.projection = view->projection;
    if (view->projection != WW_PROJECTION_EQUIRECTANGULAR) {
        options->scene.centre_deg[0] = round(10 * view->centre.lat_deg) / 10;
        options->scene.centre_deg[1] = round(10 * remainder(view->centre.lon_deg, 360)) / 10;
    }
}

// For opening, `options` are the flags.
static void send_job(ww_engine *engine, ww_job_kind kind, const char *path,
                     const ww_options *options) {
    ww_job *job = g_new0(ww_job, 1);
    job->kind = kind;
    job->path = g_strdup(path);
    job->options = options ? *options : ww_default_options();
    send_edition(engine);
    ww_requests *requests = begin_request(engine);
    if (kind != WW_JOB_OPEN && requests->edition) {
        ww_edition_hold(&job->edition, requests->edition);
        job->options = job->edition->options;
        if (requests->has_scene) {
            choose_scene(&job->options, &requests->scene.view);
        }
    }
    g_queue_push_tail(&requests->jobs, job);
    end_request(engine, true, true);
}

void ww_engine_open(ww_engine *engine, const char *path, const ww_options *flags) {
    send_job(engine, WW_JOB_OPEN, path, flags);
}

void ww_engine_save(ww_engine *engine, const char *path) {
    send_job(engine, WW_JOB_SAVE, path, NULL);
}

void ww_engine_export(ww_engine *engine, ww_export_kind kind, const char *path) {
    send_job(engine, kind == WW_EXPORT_PICTURE ? WW_JOB_PICTURE : WW_JOB_OVERLAY, path, NULL);
}

bool ww_same_place(ww_lat_lon one, ww_lat_lon other) {
    return one.lat_deg == other.lat_deg && one.lon_deg == other.lon_deg;
}

bool ww_same_scene(const ww_surface_kind *one, const ww_surface_kind *other) {
    const ww_view *a = &one->view;
    const ww_view *b = &other->view;
    return one->wipe == other->wipe && one->bare_wind == other->bare_wind &&
           ww_same_place(a->centre, b->centre) && a->zoom == b->zoom &&
           a->width_px == b->width_px && a->height_px == b->height_px &&
           a->px_per_pt == b->px_per_pt && a->projection == b->projection && a->layer == b->layer &&
           a->style == b->style && a->month == b->month && a->day == b->day;
}

void ww_engine_show(ww_engine *engine, const ww_surface_kind *scene) {
    ww_requests *requests = begin_request(engine);
    const bool is_new = !requests->has_scene || !ww_same_scene(scene, &requests->scene);
    if (is_new) {
        requests->scene = *scene;
        requests->has_scene = requests->scene_is_new = true;
    }
    end_request(engine, is_new, true);
}

static void ask(ww_engine *engine, ww_question *question, const ww_lat_lon *place) {
    begin_request(engine);
    const bool is_new = place ? !question->has_place || !ww_same_place(*place, question->place)
                              : question->has_place;
    if (is_new) {
        *question = (ww_question){true, place != NULL, place ? *place : (ww_lat_lon){0}};
    }
    end_request(engine, is_new, false);
}

void ww_engine_hover(ww_engine *engine, const ww_lat_lon *place) {
    ask(engine, &engine->desk.requests.hover, place);
}

void ww_engine_explain(ww_engine *engine, const ww_lat_lon *place) {
    ask(engine, &engine->desk.requests.explain, place);
}

void ww_engine_sail(ww_engine *engine, const ww_trip *trip) {
    ww_requests *requests = begin_request(engine);
    const ww_trip *old = &requests->trip;
    const bool is_new = trip ? !requests->has_trip || trip->month != old->month ||
                                   !ww_same_place(trip->from, old->from) ||
                                   !ww_same_place(trip->to, old->to)
                             : requests->has_trip;
    requests->trip_is_new |= is_new;
    requests->has_trip = trip != NULL;
    requests->trip = trip ? *trip : *old;
    end_request(engine, is_new, trip != NULL);
}

static void update_document(ww_engine *engine, ww_results *results) {
    if (results->first) {
        ww_document_destroy(engine->document);
        engine->document = ww_document_create(results->first, results->base);
    }
    if (results->base) {
        ww_document_set_base(engine->document, results->base);
        engine->shown.bounds = results->base->view.bounds;
    }
    if (results->saved) {
        ww_document_mark_saved(engine->document, results->saved);
    }
    if (results->refused) {
        ww_document_retract(engine->document, results->refused);
    }
    ww_edition_hold(&results->first, NULL);
    ww_edition_hold(&results->saved, NULL);
    ww_edition_hold(&results->refused, NULL);
    ww_base_map_hold(&results->base, NULL);
}

static unsigned take_results(ww_engine *engine) {
    ww_results *results = &engine->desk.results;
    g_mutex_lock(&engine->desk.lock);
    const unsigned news = results->news;
    results->news = 0;
    ww_move_shown(&engine->shown, &results->shown, news);
    engine->shown.busy = results->shown.busy;
    update_document(engine, results);
    g_mutex_unlock(&engine->desk.lock);
    return news;
}

unsigned ww_engine_poll(ww_engine *engine) {
    send_edition(engine);
    const unsigned news = take_results(engine);
    send_edition(engine); // the results may have changed the document
    return news;
}

unsigned ww_engine_wait(ww_engine *engine, unsigned wanted) {
    ww_desk *desk = &engine->desk;
    unsigned news = ww_engine_poll(engine);
    while (!(news & wanted)) {
        g_mutex_lock(&desk->lock);
        while (!desk->at_rest && !desk->results.news) {
            g_cond_wait(&desk->changed, &desk->lock);
        }
        const bool done = !desk->results.news;
        g_mutex_unlock(&desk->lock);
        if (done) {
            break;
        }
        news |= ww_engine_poll(engine);
    }
    return news;
}
