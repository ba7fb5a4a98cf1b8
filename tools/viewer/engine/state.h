// The inside of the engine: the desk that its two threads share, and what each keeps to itself.
#ifndef WW_VIEWER_ENGINE_STATE_H
#define WW_VIEWER_ENGINE_STATE_H

#include "render/labels/labels.h"
#include "viewer/document/edition.h"
#include "viewer/engine/engine.h"

// Jobs are done in the order in which they were given.
typedef enum ww_job_kind {
    WW_JOB_OPEN,
    WW_JOB_SAVE,
    WW_JOB_PICTURE,
    WW_JOB_OVERLAY,
} ww_job_kind;

typedef struct ww_job {
    ww_job_kind kind;
    char *path;
    ww_options options;  // the flags to open with, or all the options to write with
    ww_edition *edition; // to write
} ww_job;

void ww_job_free(ww_job *job);

typedef struct ww_question {
    bool open; // the worker has yet to see it
    bool has_place;
    ww_lat_lon place;
} ww_question;

// Of each but the jobs, only the latest counts.
typedef struct ww_requests {
    GQueue jobs;
    ww_edition *edition;
    bool has_scene, scene_is_new;
    ww_surface_kind scene;
    ww_question hover, explain;
    bool has_trip, trip_is_new;
    ww_trip trip;
    bool quit;
} ww_requests;

// Each part is valid, and owned, if its bit of `news` is set.
typedef struct ww_results {
    unsigned news;
    ww_shown shown;
    ww_edition *first, *saved, *refused; // these four are valid if they are not NULL
    ww_base_map *base;
} ww_results;

typedef struct ww_desk {
    GMutex lock;
    GCond changed;
    ww_requests requests;
    ww_results results;
    bool at_rest; // the worker has dealt with every request
    ww_waker *wake;
    void *wake_context;
} ww_desk;

// Moves the parts that `news` names, and frees what they replace.
void ww_move_shown(ww_shown *to, ww_shown *from, unsigned news);

typedef enum ww_quality {
    WW_QUALITY_NONE,
    WW_QUALITY_ROUGH,
    WW_QUALITY_FULL,
} ww_quality;

// What may cut the work in hand short.
typedef enum ww_yielding {
    WW_YIELD_NEVER,
    WW_YIELD_TO_OPEN, // or to quitting, as all that follow do
    WW_YIELD_TO_EDIT,
    WW_YIELD_TO_SCENE, // or to an edit, as the next does
    WW_YIELD_TO_TRIP,
} ww_yielding;

// A world, and how far it has followed the document.
typedef struct ww_workpiece {
    ww_world *world;
    GBytes *generated;   // the file of a continent that the viewer made
    ww_edition *edition; // that the world holds
    bool half_brushed;   // it holds only a part of it, for want of memory
    bool refused;        // it cannot be computed
    bool base_is_stale;
    char **notes; // as last posted
    ww_quality quality;
    ww_view_cache caches[2]; // for rough pictures and full ones
    int weather_day;         // that one of them holds, or 0
    ww_tracks tracks;
    ww_arena track_arena;
    ww_notes track_notes;
} ww_workpiece;

typedef struct ww_worker {
    ww_desk *desk;
    ww_workpiece *model; // NULL until a map has loaded
    int map_count;
    ww_yielding yielding;
    ww_quality drawn; // of the latest picture of the world as it is now
    bool hurried;     // the scene is changing faster than full pictures can follow
    bool hover_stale, explanation_stale, route_stale;
    gint64 reported_at_us;
    gint64 previewed_at_us; // when the latest edit was first computed
} ww_worker;

// The thread's body. Its argument is the desk.
void *ww_work(void *desk);

ww_watcher ww_worker_watch;

// Hands over the results' parts, and wakes the window.
void ww_worker_post(ww_worker *worker, ww_results *results);

// Tells of any failure but a cancellation. `refused` may be NULL.
void ww_worker_post_error(ww_worker *worker, const ww_error *error, ww_edition *refused);

void ww_model_free(ww_workpiece *model); // accepts NULL

const ww_weather *ww_model_weather(const ww_workpiece *model); // on `weather_day`

// A failure leaves it with none. The style picks their inks.
ww_status ww_model_read_tracks(ww_workpiece *model, ww_error *error);
void ww_model_draw_tracks(const ww_workpiece *model, ww_style style,
                          const ww_view_picture *picture);

// Brings the world to the edition. The quality reached is at least the one asked for.
ww_status ww_model_compute(ww_workpiece *model, ww_edition *edition, ww_quality quality,
                           ww_error *error);

// Posts what follows from a world that has just been computed, with the results given.
void ww_worker_publish(ww_worker *worker, ww_results *results);

ww_status ww_worker_draw(ww_worker *worker, const ww_surface_kind *scene, ww_quality quality,
                         ww_error *error);
void ww_worker_do_job(ww_worker *worker, const ww_job *job);
void ww_worker_answer(ww_worker *worker, const ww_question *hover, const ww_question *explain);
void ww_worker_sail(ww_worker *worker, const ww_trip *trip);
void ww_route_free(ww_route *route); // accepts NULL

#endif
