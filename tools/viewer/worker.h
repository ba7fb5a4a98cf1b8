// The thread that alone touches the world, so that the window never waits. The window sends orders,
// which are obeyed in turn, and wishes, of which only the latest count. It polls for what to show.
#ifndef WW_VIEWER_WORKER_H
#define WW_VIEWER_WORKER_H

#include <cairo.h>
#include <glib.h>

#include "windwright.h"

// ---- recovery.c: a copy of unsaved edits, in a folder that is locked while its window runs ----

typedef struct ui_recovery {
    char *folder; // NULL if there is none
    int lock;
} ui_recovery;

// Takes the newest that a window has left behind, and deletes those that hold no edits.
ui_recovery ui_find_recovery(void);
char *ui_recovery_project(const ui_recovery *recovery); // free both with g_free()
char *ui_recovery_name(const ui_recovery *recovery);
// Writes the world's edits, and makes the folder if need be.
ww_status ui_keep_recovery(ui_recovery *recovery, ww_world *world, const char *name,
                           ww_error *error);
// Deletes the copy but keeps its folder, through which a restored world names its own files.
void ui_empty_recovery(const ui_recovery *recovery);
// An empty one is deleted in any case.
void ui_release_recovery(ui_recovery *recovery, bool and_delete);

// ---- worker.c ----

typedef enum ui_order_kind {
    UI_OPEN,  // a NULL path generates a continent; a failure keeps the old map
    UI_WRITE, // the product `name`
    UI_EDIT,  // the option `name`
    UI_SLIDE,
    UI_BRUSH,
    UI_END_EDIT,
    UI_UNDO,
    UI_REDO,
} ui_order_kind;

typedef struct ui_order {
    ui_order_kind kind;
    const char *name, *value; // both static
    char *path;
    char **settings; // names and values in turn: the options to open with, or a request's
    int part;
    double number;
    ww_dab dab;
    ui_recovery recovery; // to open in place of `path`
    unsigned map_serial;  // an order for a map that has been replaced is dropped
} ui_order;

typedef struct ui_wishes {
    ww_view view;
    bool wipe;      // also draw the global wind's side
    double opacity; // of the layer, if the view is an overlay on the user's picture
    double legend_pt;
    bool hovering, hovers_global, explaining;
    ww_lat_lon hovered, explained;
    int hovered_month;
    int ends, sailing_month; // of the measured way
    ww_lat_lon from, to;
} ui_wishes;

typedef struct ui_control {
    const char *option, *label;
    int part; // of an option that has several numbers
} ui_control;

enum {
    UI_CONTROLS = 14,
    UI_SHIP_CONTROL = UI_CONTROLS - 1,
    UI_CHART_WIDTH_PT = 304,
    UI_CHART_HEIGHT_PT = 162,
    UI_PATH_BYTES = 4096,
    UI_MOST_BIOMES = 32,
};
extern const ui_control ui_controls[UI_CONTROLS];

typedef enum ui_image {
    UI_MAP_IMAGE,
    UI_GLOBAL_IMAGE, // of the same view, under a wipe
    UI_MARKS_IMAGE,
    UI_LEGEND_IMAGE,
    UI_CHART_IMAGE,
    UI_IMAGES
} ui_image;

// Lines, as the library's products for windows give them.
typedef enum ui_text {
    UI_READOUT_TEXT,
    UI_CARD_TEXT,
    UI_MEASURE_TEXT,
    UI_DATE_TEXT,
    UI_NOTES_TEXT, // a warning begins with !, and any other note with a space
    UI_TEXTS
} ui_text;

// Images, texts and winds are counted references that never change, and any may be NULL.
typedef struct ui_shown {
    unsigned map_serial; // 0 until a map has loaded
    unsigned image_serials[UI_IMAGES], error_serial, written_serial, orders_done;
    char name[256];                // of the map, for the window's title
    char save_path[UI_PATH_BYTES]; // a project to offer: the last one saved, or one beside the map
    ww_state state;                // without its strings
    ww_view whole;
    ww_swatch biomes[UI_MOST_BIOMES]; // from the sea on
    int biome_count;
    bool gives_month, gives_day, gives_centre, gives_picture, imperial; // the map's options
    double opacity;                                                     // likewise
    ww_slider sliders[UI_CONTROLS];                                     // a choice is its index

    cairo_surface_t *images[UI_IMAGES];
    ww_view view, marks_view; // that they show, which may be older or have fewer pixels than wished
    bool rough;
    char *texts[UI_TEXTS];
    ww_lat_lon hovered; // that the readout tells of
    ww_place place;     // there
    bool sailed;        // the measure tells of a route
    ww_winds **winds, **day_winds;

    bool busy; // something is unanswered, or the full model has yet to run
    char step[64];
    double share_done;
    ww_error error;
    char written[UI_PATH_BYTES];
    bool was_saved; // and not exported
} ui_shown;

typedef struct ui_worker ui_worker;

// `wake` may be NULL. It is called on the worker's thread when there is something to poll.
ui_worker *ui_worker_create(void (*wake)(void));
// Cancels the work in hand, but finishes every edit and file that was ordered.
void ui_worker_destroy(ui_worker *worker, bool keeps_recovery);

// Takes over the order's path, settings and recovery. Returns its number, counted from 1. A slide
// takes the place and the number of one that is still waiting.
unsigned ui_send(ui_worker *worker, ui_order order);
void ui_wish(ui_worker *worker, const ui_wishes *wishes);
// What it gives stays as it is until the next call.
const ui_shown *ui_poll(ui_worker *worker);
// For tests and the benchmark: sleeps until there is something new to poll, unless it is at rest.
void ui_wait(ui_worker *worker);

bool ui_same_place(ww_lat_lon one, ww_lat_lon other);
bool ui_same_view(const ww_view *one, const ww_view *other);
ww_pixels ui_pixels_of(cairo_surface_t *image);
bool ui_is_bundle(const char *path);    // a project in one file
char *ui_place_words(ww_lat_lon place); // as an option takes it; free it with g_free()

// ---- tasks.c: what the worker does to its world, with no thought of threads ----

typedef struct ui_work {
    ww_world *world; // NULL until a map has loaded
    ww_watcher *watcher;
    void *context;
    ui_shown shown;
    ui_recovery recovery;
} ui_work;

void ui_copy_shown(ui_shown *to, const ui_shown *from);

// Each puts its results in `shown`, where a failure other than a cancellation also goes.
ww_status ui_obey(ui_work *work, ui_order *order);
ww_status ui_compute(ui_work *work);
ww_status ui_draw(ui_work *work, const ui_wishes *wishes, bool rough);
void ui_tell_of_place(ui_work *work, const ui_wishes *wishes);
void ui_tell_card(ui_work *work, const ui_wishes *wishes);
ww_status ui_measure(ui_work *work, const ui_wishes *wishes, bool sails);
void ui_draw_marks(ui_work *work, const ui_wishes *wishes);
ww_status ui_update_recovery(ui_work *work);

#endif
