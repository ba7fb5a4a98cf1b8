// The viewer's worker: a thread that alone touches the world, so that the window never waits.
//
// Make every call from the main thread; none blocks but ww_engine_destroy(). The loop is:
//
//     handle input: change ww_engine_document(), call ww_engine_open(), _hover(), _save() ...
//     ww_engine_show(engine, &scene); // does nothing if all is as it was
//     const unsigned news = ww_engine_poll(engine);
//     draw from ww_engine_shown(engine)
//
// A newer request cancels an older one. After a change of the document a rough preview comes first,
// and the full model follows once the changes rest.
#ifndef WW_VIEWER_ENGINE_ENGINE_H
#define WW_VIEWER_ENGINE_ENGINE_H

#include "climate/explain/explain.h"
#include "render/view.h"
#include "viewer/document/document.h"
#include "viewer/particles/particles.h"
#include "voyage/voyage.h"

typedef struct ww_engine ww_engine;

// Called on the worker's thread when there is something to poll. Push an event, and no more.
typedef void ww_waker(void *context);

// `wake` may be NULL. Destroying cancels the work in hand, but lets a save or an export finish.
ww_engine *ww_engine_create(ww_waker *wake, void *context);
void ww_engine_destroy(ww_engine *engine);

// ---- Requests ----

// Loads a map or a project; a NULL path generates a continent. `flags` may be NULL; those of its
// options that are not at their defaults are set first, as on the command line. A failure keeps the
// old map and its document.
void ww_engine_open(ww_engine *engine, const char *path, const ww_options *flags);

// NULL until a map has loaded. WW_NEWS_MAP replaces it, so do not keep the pointer.
ww_document *ww_engine_document(ww_engine *engine);

typedef struct ww_surface_kind {
    ww_view view;   // leave its `draw` NULL
    bool wipe;      // also draw the global wind's side
    bool bare_wind; // the wind layers are a dark tint of speed, with no streamlines, for particles
} ww_surface_kind;

// The window draws no other layer over a style.
static inline bool ww_layer_has_style(ww_layer layer) {
    return layer == WW_LAYER_BIOMES || layer == WW_LAYER_CLOUDS;
}

bool ww_same_place(ww_lat_lon one, ww_lat_lon other);
bool ww_same_scene(const ww_surface_kind *one, const ww_surface_kind *other);

// Asks for pictures of the scene, now and after every change of the document.
void ww_engine_show(ww_engine *engine, const ww_surface_kind *scene);

// Each is answered again whenever the world changes, until it is called with NULL.
void ww_engine_hover(ww_engine *engine, const ww_lat_lon *place);
void ww_engine_explain(ww_engine *engine, const ww_lat_lon *place);

typedef struct ww_trip {
    ww_lat_lon from, to;
    int month; // 1 to 12
} ww_trip;

// Likewise, but only once the full model has run. The ship is the document's.
void ww_engine_sail(ww_engine *engine, const ww_trip *trip);

// Writes the project `path` (.ini), and beside it the edited heightmap and the brushwork.
void ww_engine_save(ww_engine *engine, const char *path);

typedef enum ww_export_kind {
    WW_EXPORT_PICTURE, // as `windwright map`
    WW_EXPORT_OVERLAY, // as `windwright overlay`
} ww_export_kind;

// Of the whole map, in the layer, style, month, day and projection of the last scene shown. A save
// keeps these in the project too, so that the command line gives the same file from it.
void ww_engine_export(ww_engine *engine, ww_export_kind kind, const char *path);

// ---- Results ----

typedef enum ww_news {
    WW_NEWS_MAP = 1 << 0, // another map has loaded, with a new document
    WW_NEWS_PICTURE = 1 << 1,
    WW_NEWS_WINDS = 1 << 2,
    WW_NEWS_HOVER = 1 << 3,
    WW_NEWS_EXPLAIN = 1 << 4,
    WW_NEWS_PROGRESS = 1 << 5, // `busy`, `step` or `share_done`
    WW_NEWS_NOTES = 1 << 6,
    WW_NEWS_ERROR = 1 << 7,    // see `error`
    WW_NEWS_SAVED = 1 << 8,    // see `written`
    WW_NEWS_EXPORTED = 1 << 9, // likewise
    WW_NEWS_ROUTE = 1 << 10,
    WW_NEWS_DAY_WINDS = 1 << 11,
} ww_news;

typedef struct ww_hover {
    ww_lat_lon at;
    ww_place place;
    int day; // of the clouds that were last drawn, or 0 if there is no `sky`
    ww_sky sky;
} ww_hover;

typedef struct ww_route {
    ww_trip trip; // that it answers
    ww_ship ship;
    bool found;
    ww_passage passage; // if so
    ww_error refusal;   // if not
    ww_arena arena;
} ww_route;

// All of it belongs to the engine, and stays as it is until the next poll.
typedef struct ww_shown {
    char name[256];                // of the map, for the window's title; empty until one has loaded
    char save_path[WW_TEXT_BYTES]; // a project to offer: the last one saved, or one beside the map
    ww_bounds bounds;              // of the part being worked on

    // An image is NULL until it is drawn, also after WW_NEWS_MAP. It may be of an older scene, and
    // a preview may have fewer pixels than were asked for, so place it by its own frame.
    ww_surface_kind scene;   // that the pictures show
    ww_view_picture picture; // terrain-deflected
    ww_view_picture global;  // with the same frame and scale; only if `scene.wipe`
    bool rough;              // they show a preview

    const ww_wind_field *winds;        // for particles.h; NULL until the first run
    const ww_wind_field *day_winds;    // those of the clouds last drawn, or NULL
    const ww_route *route;             // the latest; may be NULL, or of an older trip
    const ww_hover *hover;             // NULL if there is none, or it is off the map
    const ww_explanation *explanation; // likewise
    const char *const *notes;          // ends with NULL; warnings begin "warning: "

    bool busy;     // some request is still unanswered, or the full model has yet to run
    char step[64]; // what the worker is doing; may be empty
    double share_done;

    ww_error error;              // the latest
    char written[WW_TEXT_BYTES]; // the latest file saved or exported
} ww_shown;

// Sends the document's changes, takes in what the worker has finished, and returns the ww_news bits
// of what is new.
unsigned ww_engine_poll(ww_engine *engine);

const ww_shown *ww_engine_shown(const ww_engine *engine);

// The frame that a picture of the view will have. False until a map has loaded.
bool ww_engine_frame(const ww_engine *engine, const ww_view *view, ww_frame *frame);

// For tests and the benchmark: polls until one of the `wanted` news comes, or the engine is no
// longer busy. Returns all the news on the way.
unsigned ww_engine_wait(ww_engine *engine, unsigned wanted);

#endif
