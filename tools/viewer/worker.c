// The worker's loop: what to do next, and when to give it up for something newer.
//
// Rough work is never given up for a newer edit or view, so a long drag gets a steady flow of
// pictures. Full work starts when things have come to rest, and gives way at once. A route gives
// way to no view, or it would never be found while the days play.
#include "viewer/worker.h"

enum {
    REST_US = 300 * 1000, // after the last preview, before the full model runs
    // Edits that never rest wait this long for the recovery copy, and as long as this many take.
    UNCOPIED_US = 5 * 1000 * 1000,
    UNCOPIED_COPIES = 10,
    REPORT_EVERY_US = 100 * 1000,
};

// What has to be done again, as bits.
enum {
    PICTURE = 1 << 0, // because the world has changed
    VIEW = 1 << 1,
    SHARPNESS = 1 << 2,
    READOUT = 1 << 3,
    CARD = 1 << 4,
    MEASURE = 1 << 5,
    ROUTE = 1 << 6,
    MARKS = 1 << 7,
    RECOVERY = 1 << 8,
    ALL_SHOWN = PICTURE | READOUT | CARD | MEASURE | ROUTE | MARKS,
};

// What may cut the work in hand short. Each includes the one before, but the last.
typedef enum yielding {
    NEVER,
    TO_OPEN, // or to quitting
    TO_ORDER,
    TO_VIEW,
    TO_TRIP, // and to an order
} yielding;

struct ui_worker {
    GThread *thread;
    void (*wake)(void);
    ui_shown polled; // the window's own

    GMutex lock; // guards the mailbox:
    GCond changed;
    GQueue orders;
    unsigned orders_sent, newly_stale;
    ui_wishes wishes;
    ui_shown posted;
    bool is_new, at_rest, quit, keeps_recovery;

    ui_work work; // the rest is the worker's own
    ui_wishes taken;
    unsigned stale;
    yielding yields;
    bool hurried;        // changes come faster than sharp pictures can follow
    bool refused;        // the world cannot be computed as it is
    const char *untried; // an option that has been edited since it was last computed
    gint64 reported_at_us, previewed_at_us, copy_due_at_us, copy_took_us;
};

bool ui_same_place(ww_lat_lon one, ww_lat_lon other) {
    return one.lat_deg == other.lat_deg && one.lon_deg == other.lon_deg;
}

bool ui_same_view(const ww_view *one, const ww_view *other) {
    return ui_same_place(one->centre, other->centre) && one->zoom == other->zoom &&
           one->width_px == other->width_px && one->height_px == other->height_px &&
           one->px_per_pt == other->px_per_pt && one->projection == other->projection &&
           one->layer == other->layer && one->style == other->style && one->month == other->month &&
           one->day == other->day && one->bare_wind == other->bare_wind &&
           one->as_overlay == other->as_overlay;
}

// With the lock held.
static void post(ui_worker *worker) {
    worker->work.shown.busy = !worker->at_rest;
    ui_copy_shown(&worker->posted, &worker->work.shown);
    worker->is_new = true;
    g_cond_broadcast(&worker->changed);
    if (worker->wake) {
        worker->wake();
    }
}

static bool watch(void *context, const char *step, double share_done) {
    ui_worker *worker = context;
    g_mutex_lock(&worker->lock);
    if (g_get_monotonic_time() - worker->reported_at_us >= REPORT_EVERY_US) {
        g_strlcpy(worker->work.shown.step, step, sizeof worker->work.shown.step);
        worker->work.shown.share_done = share_done;
        worker->reported_at_us = g_get_monotonic_time();
        post(worker);
    }
    bool leaving = worker->quit;
    for (const GList *link = worker->orders.head; link; link = link->next) {
        leaving = leaving || ((const ui_order *)link->data)->kind == UI_OPEN;
    }
    const bool yields = (worker->yields >= TO_OPEN && leaving) ||
                        (worker->yields >= TO_ORDER && worker->orders.head) ||
                        (worker->yields == TO_VIEW && worker->newly_stale & VIEW) ||
                        (worker->yields == TO_TRIP && worker->newly_stale & ROUTE);
    g_mutex_unlock(&worker->lock);
    return !yields;
}

static void obey(ui_worker *worker, ui_order *order) {
    worker->yields = order->kind == UI_OPEN ? TO_OPEN : NEVER;
    const bool done = ui_obey(&worker->work, order) == WW_OK;
    worker->work.shown.orders_done++;
    if (done) {
        if (!(worker->stale & RECOVERY)) {
            worker->copy_due_at_us =
                g_get_monotonic_time() + UNCOPIED_US + UNCOPIED_COPIES * worker->copy_took_us;
        }
        // Even an edit that leaves the climate alone, such as the units, shows. A dab shows once it
        // is computed, and one that changed nothing must not hold up the next for a picture.
        const bool shows = order->kind != UI_END_EDIT && order->kind != UI_BRUSH;
        worker->stale |= RECOVERY | (shows ? ALL_SHOWN : 0);
        worker->untried = order->kind == UI_EDIT || order->kind == UI_SLIDE ? order->name : NULL;
        worker->refused = false;
        worker->previewed_at_us = g_get_monotonic_time();
    }
    ui_release_recovery(&order->recovery, false);
    g_strfreev(order->settings);
    g_free(order->path);
    g_free(order);
}

static void compute(ui_worker *worker) {
    const bool rough = !worker->work.shown.state.computed;
    const bool had_undo = worker->untried != NULL;
    worker->yields = rough ? TO_OPEN : TO_ORDER;
    worker->hurried = rough;
    const ww_status status = ui_compute(&worker->work);
    worker->untried = NULL;
    worker->refused = status != WW_OK && status != WW_CANCELLED && !had_undo;
    worker->previewed_at_us = g_get_monotonic_time();
    worker->stale |= ALL_SHOWN;
}

static void draw(ui_worker *worker) {
    const bool rough = worker->hurried || !worker->work.shown.state.finished;
    worker->yields = rough ? TO_OPEN : TO_VIEW;
    worker->stale &= ~(unsigned)(PICTURE | VIEW | SHARPNESS);
    const ww_status status = ui_draw(&worker->work, &worker->taken, rough);
    if (status == WW_CANCELLED) {
        worker->hurried = true;
        worker->stale |= VIEW;
    } else if (status == WW_OK) {
        worker->stale |= (worker->work.shown.rough ? SHARPNESS : 0) |
                         (worker->taken.view.layer == WW_LAYER_CLOUDS ? READOUT : 0);
    }
}

static void answer(ui_worker *worker) {
    ui_work *work = &worker->work;
    const unsigned stale = worker->stale;
    worker->yields = NEVER;
    worker->stale &= ~(unsigned)(READOUT | CARD | MEASURE | MARKS);
    if (stale & READOUT) {
        ui_tell_of_place(work, &worker->taken);
    }
    if (stale & CARD) {
        ui_tell_card(work, &worker->taken);
    }
    if (stale & MEASURE) {
        (void)ui_measure(work, &worker->taken, false);
    }
    if (stale & (CARD | MEASURE | MARKS)) {
        ui_draw_marks(work, &worker->taken);
    }
}

static void sail(ui_worker *worker) {
    worker->yields = TO_TRIP;
    if (worker->taken.ends < 2 || ui_measure(&worker->work, &worker->taken, true) != WW_CANCELLED) {
        worker->stale = (worker->stale & ~(unsigned)ROUTE) | (worker->taken.ends == 2 ? MARKS : 0);
    }
}

// An option that may yet be refused is not copied.
static bool copy_is_due(const ui_worker *worker) {
    return worker->stale & RECOVERY && !worker->untried &&
           g_get_monotonic_time() >= worker->copy_due_at_us;
}

static void keep_recovery(ui_worker *worker) {
    const gint64 began_at_us = g_get_monotonic_time();
    worker->yields = copy_is_due(worker) ? NEVER : TO_ORDER;
    if (ui_update_recovery(&worker->work) != WW_CANCELLED) {
        worker->stale &= ~(unsigned)RECOVERY;
        worker->copy_took_us = g_get_monotonic_time() - began_at_us;
    }
}

typedef void task(ui_worker *worker);

// An edited option is tried before any other order, so that a refusal undoes the right step.
static bool may_obey(const ui_worker *worker) {
    const ui_order *next = worker->orders.head ? worker->orders.head->data : NULL;
    const bool waits = worker->untried && !worker->work.shown.state.computed && next &&
                       next->name != worker->untried;
    return next && (worker->quit || !waits);
}

// NULL to obey the next order, if that may be, and else to wait.
static task *choose(ui_worker *worker) {
    const ww_state *state = &worker->work.shown.state;
    const bool can_show = state->computed && worker->taken.view.width_px > 0;
    const bool rested = g_get_monotonic_time() >= worker->previewed_at_us + REST_US;
    if (!worker->work.world || worker->quit) {
        return NULL;
    }
    if (copy_is_due(worker)) {
        return keep_recovery;
    }
    if (can_show && worker->stale & (READOUT | CARD | MEASURE | MARKS)) {
        return answer;
    }
    if (can_show && worker->stale & PICTURE) {
        worker->hurried |= worker->orders.head != NULL;
        return draw;
    }
    if (may_obey(worker)) {
        return NULL;
    }
    if (!state->computed && !worker->refused) {
        return compute;
    }
    if (rested && worker->stale & RECOVERY) {
        return keep_recovery;
    }
    if (rested && !state->finished && !worker->refused) {
        return compute;
    }
    if (can_show && worker->stale & VIEW) {
        return draw;
    }
    if (can_show && state->finished && worker->stale & ROUTE) {
        return sail;
    }
    worker->hurried = false;
    return can_show && state->finished && worker->stale & SHARPNESS ? draw : NULL;
}

// With the lock held.
static void rest(ui_worker *worker) {
    const bool unfinished = !worker->work.shown.state.finished && !worker->refused;
    if (worker->work.world && (unfinished || worker->stale & RECOVERY)) {
        g_cond_wait_until(&worker->changed, &worker->lock, worker->previewed_at_us + REST_US);
    } else if (!worker->at_rest) {
        worker->at_rest = true;
        worker->work.shown.step[0] = '\0';
        post(worker);
    } else {
        g_cond_wait(&worker->changed, &worker->lock);
    }
}

static void *work(void *context) {
    ui_worker *worker = context;
    g_mutex_lock(&worker->lock);
    while (!worker->quit || worker->orders.head) {
        const ui_wishes *wishes = &worker->wishes;
        worker->work.shown.sailed &= wishes->ends == 2 &&
                                     ui_same_place(wishes->from, worker->taken.from) &&
                                     ui_same_place(wishes->to, worker->taken.to);
        worker->taken = *wishes;
        worker->stale |= worker->newly_stale;
        worker->newly_stale = 0;
        task *next = choose(worker);
        ui_order *order = !next && may_obey(worker) ? g_queue_pop_head(&worker->orders) : NULL;
        if (!next && !order) {
            rest(worker);
            continue;
        }
        g_mutex_unlock(&worker->lock);
        if (order) {
            obey(worker, order);
        } else {
            next(worker);
        }
        g_mutex_lock(&worker->lock);
        post(worker);
    }
    g_mutex_unlock(&worker->lock);
    if (worker->keeps_recovery && worker->work.world) {
        worker->yields = NEVER;
        (void)ui_update_recovery(&worker->work);
    }
    ui_release_recovery(&worker->work.recovery, !worker->keeps_recovery);
    ww_world_destroy(worker->work.world);
    return NULL;
}

ui_worker *ui_worker_create(void (*wake)(void)) {
    ui_worker *worker = g_new0(ui_worker, 1);
    g_mutex_init(&worker->lock);
    g_cond_init(&worker->changed);
    worker->wake = wake;
    worker->at_rest = true;
    worker->work.watcher = watch;
    worker->work.context = worker;
    worker->thread = g_thread_new("worker", work, worker);
    return worker;
}

// Unlocks the mailbox.
static void rouse(ui_worker *worker) {
    worker->at_rest = false;
    worker->posted.busy = worker->is_new = true;
    g_cond_broadcast(&worker->changed);
    g_mutex_unlock(&worker->lock);
}

void ui_worker_destroy(ui_worker *worker, bool keeps_recovery) {
    static const ui_shown nothing;
    g_mutex_lock(&worker->lock);
    worker->quit = true;
    worker->keeps_recovery = keeps_recovery;
    rouse(worker);
    g_thread_join(worker->thread);
    ui_copy_shown(&worker->work.shown, &nothing);
    ui_copy_shown(&worker->posted, &nothing);
    ui_copy_shown(&worker->polled, &nothing);
    g_cond_clear(&worker->changed);
    g_mutex_clear(&worker->lock);
    g_free(worker);
}

unsigned ui_send(ui_worker *worker, ui_order order) {
    order.map_serial = worker->polled.map_serial;
    g_mutex_lock(&worker->lock);
    ui_order *last = g_queue_peek_tail(&worker->orders);
    if (last && last->kind == UI_SLIDE && order.kind == UI_SLIDE && last->name == order.name &&
        last->part == order.part) {
        *last = order;
    } else {
        g_queue_push_tail(&worker->orders, g_memdup2(&order, sizeof order));
        worker->orders_sent++;
    }
    const unsigned number = worker->orders_sent;
    rouse(worker);
    return number;
}

static unsigned differences(const ui_wishes *old, const ui_wishes *now) {
    const bool same_view = ui_same_view(&old->view, &now->view) && old->wipe == now->wipe &&
                           old->opacity == now->opacity;
    const bool same_hover =
        old->hovering == now->hovering && ui_same_place(old->hovered, now->hovered) &&
        old->hovers_global == now->hovers_global && old->hovered_month == now->hovered_month &&
        old->view.layer == now->view.layer;
    const bool same_card = old->explaining == now->explaining &&
                           ui_same_place(old->explained, now->explained) &&
                           old->view.px_per_pt == now->view.px_per_pt;
    const bool same_way = old->ends == now->ends && ui_same_place(old->from, now->from) &&
                          ui_same_place(old->to, now->to);
    const bool same_month = now->ends < 2 || old->sailing_month == now->sailing_month;
    return (same_view ? 0 : VIEW | MARKS) | (same_hover ? 0 : READOUT) | (same_card ? 0 : CARD) |
           (same_way ? 0 : MEASURE | ROUTE) | (same_month ? 0 : ROUTE);
}

void ui_wish(ui_worker *worker, const ui_wishes *wishes) {
    g_mutex_lock(&worker->lock);
    const unsigned stale = differences(&worker->wishes, wishes);
    worker->wishes = *wishes;
    worker->newly_stale |= stale;
    if (stale) {
        rouse(worker);
    } else {
        g_mutex_unlock(&worker->lock);
    }
}

const ui_shown *ui_poll(ui_worker *worker) {
    g_mutex_lock(&worker->lock);
    if (worker->is_new) {
        ui_copy_shown(&worker->polled, &worker->posted);
    }
    worker->is_new = false;
    g_mutex_unlock(&worker->lock);
    return &worker->polled;
}

void ui_wait(ui_worker *worker) {
    g_mutex_lock(&worker->lock);
    while (!worker->is_new && !worker->at_rest) {
        g_cond_wait(&worker->changed, &worker->lock);
    }
    g_mutex_unlock(&worker->lock);
}
