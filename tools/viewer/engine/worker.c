// The worker's loop: what to do next, and when to give it up for something newer.
//
// Rough work is never given up for a newer edit or scene, so a long drag gets a steady flow of
// pictures. Full work starts when things have come to rest, and gives way at once. A route gives
// way to no scene, or it would never be found while the days play.
#include "viewer/engine/state.h"

enum {
    REST_US = 300 * 1000, // after the last preview, before the full model runs
    REPORT_EVERY_US = 100 * 1000,
};

static void tell_window(ww_desk *desk) {
    g_cond_broadcast(&desk->changed);
    g_mutex_unlock(&desk->lock);
    if (desk->wake) {
        desk->wake(desk->wake_context);
    }
}

static void pass_edition(ww_edition **to, ww_edition *edition) {
    if (edition) {
        ww_edition_hold(to, edition);
    }
}

void ww_worker_post(ww_worker *worker, ww_results *results) {
    ww_results *desk = &worker->desk->results;
    g_mutex_lock(&worker->desk->lock);
    desk->news |= results->news;
    ww_move_shown(&desk->shown, &results->shown, results->news);
    pass_edition(&desk->first, results->first);
    pass_edition(&desk->saved, results->saved);
    pass_edition(&desk->refused, results->refused);
    if (results->base) {
        ww_base_map_hold(&desk->base, results->base);
    }
    tell_window(worker->desk);
}

void ww_worker_post_error(ww_worker *worker, const ww_error *error, ww_edition *refused) {
    if (error->status != WW_CANCELLED) {
        ww_worker_post(worker,
                       &(ww_results){WW_NEWS_ERROR, .shown.error = *error, .refused = refused});
    }
}

// The window may still be sending editions of the map before.
static ww_edition *wanted_edition(const ww_worker *worker) {
    ww_edition *sent = worker->desk->requests.edition;
    ww_edition *own = worker->model->edition;
    return sent && sent->map_number == own->map_number ? sent : own;
}

static bool must_yield(const ww_worker *worker) {
    const ww_requests *requests = &worker->desk->requests;
    bool leaving = requests->quit;
    for (const GList *link = requests->jobs.head; link; link = link->next) {
        leaving = leaving || ((const ww_job *)link->data)->kind == WW_JOB_OPEN;
    }
    return (worker->yielding >= WW_YIELD_TO_OPEN && leaving) ||
           (worker->yielding >= WW_YIELD_TO_EDIT &&
            wanted_edition(worker) != worker->model->edition) ||
           (worker->yielding == WW_YIELD_TO_SCENE && requests->scene_is_new) ||
           (worker->yielding == WW_YIELD_TO_TRIP && requests->trip_is_new);
}

bool ww_worker_watch(void *context, const char *step, double share_done) {
    ww_worker *worker = context;
    if (g_get_monotonic_time() - worker->reported_at_us >= REPORT_EVERY_US) {
        ww_results results = {WW_NEWS_PROGRESS, .shown.share_done = share_done};
        g_strlcpy(results.shown.step, step, sizeof results.shown.step);
        worker->reported_at_us = g_get_monotonic_time();
        ww_worker_post(worker, &results);
    }
    g_mutex_lock(&worker->desk->lock);
    const bool yields = must_yield(worker);
    g_mutex_unlock(&worker->desk->lock);
    return !yields;
}

typedef enum task_kind {
    NOTHING,
    QUIT,
    JOB,
    ANSWER,
    COMPUTE,
    DRAW,
    SAIL,
} task_kind;

typedef struct task {
    task_kind kind;
    ww_quality quality;
    ww_job *job;
    ww_edition *edition;
    ww_surface_kind scene;
    ww_question hover, explain;
    ww_trip trip;
    gint64 due_at_us; // of NOTHING: when there will be something, or 0
} task;

static task answering(ww_worker *worker, ww_requests *requests) {
    task next = {ANSWER, .hover = requests->hover, .explain = requests->explain};
    next.hover.open |= worker->hover_stale && next.hover.has_place;
    next.explain.open |= worker->explanation_stale && next.explain.has_place;
    worker->hover_stale = worker->explanation_stale = false;
    requests->hover.open = requests->explain.open = false;
    return next;
}

static task drawing(const ww_worker *worker, ww_requests *requests) {
    const bool rough = worker->hurried || worker->model->quality == WW_QUALITY_ROUGH;
    requests->scene_is_new = false;
    return (task){DRAW, rough ? WW_QUALITY_ROUGH : WW_QUALITY_FULL, .scene = requests->scene};
}

static task computing(ww_edition *edition, ww_quality quality) {
    task next = {COMPUTE, .quality = quality};
    ww_edition_hold(&next.edition, edition);
    return next;
}

static task choose_for_model(ww_worker *worker, ww_requests *requests) {
    const ww_workpiece *model = worker->model;
    const bool computed = model->quality != WW_QUALITY_NONE;
    const bool can_draw = computed && requests->has_scene;
    const bool unfinished = model->quality != WW_QUALITY_FULL && !model->refused;
    const gint64 rested_at_us = worker->previewed_at_us + REST_US;
    const bool edited = wanted_edition(worker) != model->edition;
    if (computed && (worker->hover_stale || worker->explanation_stale || requests->hover.open ||
                     requests->explain.open)) {
        return answering(worker, requests);
    }
    if (can_draw && worker->drawn == WW_QUALITY_NONE) {
        worker->hurried = worker->hurried || edited;
        return drawing(worker, requests);
    }
    if (edited) {
        return computing(wanted_edition(worker), WW_QUALITY_ROUGH);
    }
    if (unfinished && g_get_monotonic_time() >= rested_at_us) {
        return computing(model->edition, WW_QUALITY_FULL);
    }
    if (can_draw && requests->scene_is_new) {
        return drawing(worker, requests);
    }
    if (model->quality == WW_QUALITY_FULL && requests->has_trip &&
        (requests->trip_is_new || worker->route_stale)) {
        requests->trip_is_new = false;
        return (task){SAIL, .trip = requests->trip};
    }
    worker->hurried = false;
    if (can_draw && !unfinished && worker->drawn != WW_QUALITY_FULL) {
        return drawing(worker, requests);
    }
    return (task){NOTHING, .due_at_us = unfinished ? rested_at_us : 0};
}

static task choose(ww_worker *worker) {
    ww_requests *requests = &worker->desk->requests;
    if (requests->jobs.head) {
        return (task){JOB, .job = g_queue_pop_head(&requests->jobs)};
    }
    if (requests->quit) {
        return (task){.kind = QUIT};
    }
    return worker->model ? choose_for_model(worker, requests) : (task){.kind = NOTHING};
}

static void come_to_rest(ww_desk *desk) {
    ww_shown *shown = &desk->results.shown;
    desk->at_rest = true;
    if (shown->busy || shown->step[0]) {
        desk->results.news |= WW_NEWS_PROGRESS;
    }
    shown->busy = false;
    shown->step[0] = '\0';
    tell_window(desk);
    g_mutex_lock(&desk->lock);
}

static task wait_for_task(ww_worker *worker) {
    ww_desk *desk = worker->desk;
    g_mutex_lock(&desk->lock);
    task next = choose(worker);
    for (; next.kind == NOTHING; next = choose(worker)) {
        if (next.due_at_us) {
            g_cond_wait_until(&desk->changed, &desk->lock, next.due_at_us);
        } else if (!desk->at_rest) {
            come_to_rest(desk);
        } else {
            g_cond_wait(&desk->changed, &desk->lock);
        }
    }
    g_mutex_unlock(&desk->lock);
    return next;
}

static void compute(ww_worker *worker, ww_edition *edition, ww_quality quality) {
    ww_error error;
    worker->yielding = quality == WW_QUALITY_FULL ? WW_YIELD_TO_EDIT : WW_YIELD_TO_OPEN;
    worker->hurried = quality == WW_QUALITY_ROUGH;
    if (ww_model_compute(worker->model, edition, quality, &error) == WW_OK) {
        ww_worker_publish(worker, &(ww_results){0});
        worker->previewed_at_us = g_get_monotonic_time();
    } else {
        ww_worker_post_error(worker, &error, edition);
    }
}

static void draw(ww_worker *worker, const ww_surface_kind *scene, ww_quality quality) {
    ww_error error;
    worker->yielding = quality == WW_QUALITY_FULL ? WW_YIELD_TO_SCENE : WW_YIELD_TO_OPEN;
    const ww_status status = ww_worker_draw(worker, scene, quality, &error);
    if (status == WW_CANCELLED) {
        worker->hurried = true;
        worker->drawn = MIN(worker->drawn, WW_QUALITY_ROUGH);
    } else if (status != WW_OK) {
        worker->drawn = WW_QUALITY_FULL; // it would only fail again
        ww_worker_post_error(worker, &error, NULL);
    }
}

void *ww_work(void *desk) {
    ww_worker worker = {.desk = desk};
    for (task next = wait_for_task(&worker); next.kind != QUIT; next = wait_for_task(&worker)) {
        if (next.kind == JOB) {
            ww_worker_do_job(&worker, next.job);
            ww_job_free(next.job);
        } else if (next.kind == ANSWER) {
            ww_worker_answer(&worker, &next.hover, &next.explain);
        } else if (next.kind == COMPUTE) {
            compute(&worker, next.edition, next.quality);
            ww_edition_hold(&next.edition, NULL);
        } else if (next.kind == SAIL) {
            ww_worker_sail(&worker, &next.trip);
        } else {
            draw(&worker, &next.scene, next.quality);
        }
    }
    ww_model_free(worker.model);
    return NULL;
}
