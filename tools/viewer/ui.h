// The window's state, and all that changes it. Nothing here draws: see screen.h.
#ifndef WW_VIEWER_UI_H
#define WW_VIEWER_UI_H

#include "viewer/engine/engine.h"
#include "viewer/layout/widgets.h"

enum {
    WW_TOOL_MOVE = WW_TOOLS, // in place of a brush
    WW_TOOL_MEASURE,         // likewise
    WW_LEAST_WIDTH_PT = 800,
    WW_LEAST_HEIGHT_PT = 460,
    WW_LEAST_BRUSH_PT = 6,
    WW_MOST_BRUSH_PT = 160,
};

typedef enum ww_tab {
    WW_TAB_LEGEND,
    WW_TAB_PLANET,
    WW_TAB_NOTES,
} ww_tab;

typedef enum ww_drag {
    WW_DRAG_NONE,
    WW_DRAG_CLICK, // on the map, and not yet far enough to move it
    WW_DRAG_MAP,
    WW_DRAG_WIPE,
    WW_DRAG_BRUSH,
    WW_DRAG_SLIDER,
    WW_DRAG_SCROLL,
} ww_drag;

typedef enum ww_dialog {
    WW_DIALOG_NONE,
    WW_DIALOG_KEYS,
    WW_DIALOG_OPEN,
    WW_DIALOG_SAVE,
    WW_DIALOG_EXPORT,
    WW_DIALOG_UNSAVED,
} ww_dialog;

// What waits for the user to save or give up the edits.
typedef enum ww_leaving {
    WW_STAYING,
    WW_LEAVING_TO_QUIT,
    WW_LEAVING_TO_OPEN,
} ww_leaving;

typedef struct ww_prompt {
    ww_dialog dialog;
    char folder[WW_TEXT_BYTES], name[512];
    bool selected;  // so typing replaces the name
    bool replacing; // the user has been told that the file exists
    ww_export_kind export_kind;
} ww_prompt;

typedef struct ww_measure {
    int ends; // that have been clicked; after the first, the other follows the pointer
    ww_lat_lon from, to;
    bool unseen; // the side panel has yet to scroll to what is new
} ww_measure;

typedef struct ww_ui {
    ww_engine *engine;
    const ww_shown *shown;
    double now_s;

    double width_pt, height_pt;
    double units_per_pt; // of the pointer's events
    ww_box map_box;
    ww_pane panes[WW_PANES];
    ww_tab tab;

    ww_view view;
    ww_bounds bounds; // of the map, when the view last followed them
    bool layer_chosen;
    bool wipe, particles;
    double wipe_share;
    double year_share;              // from the start of January
    char last_saved[WW_TEXT_BYTES]; // of this map; saving there again asks no question
    int years_past;                 // each year has its own weather
    double day_began_s;             // while the days play
    bool whole_year, playing;

    ww_surface_kind asked;
    bool awaiting_picture;
    double busy_since_s;
    unsigned picture_edition, explanation_edition;

    int tool;
    double brush_pt, strength;
    ww_measure measure;

    ww_point pointer, pressed_at;
    bool pointer_inside;
    ww_drag drag;
    int drag_button;
    ww_widget held; // the slider being dragged, with its box in the window
    bool card_open, card_on_left;

    ww_prompt prompt;
    ww_leaving leaving;
    char next_path[WW_TEXT_BYTES];
    ww_options lasting_flags;           // those that suit any map
    bool asks_default[WW_MOST_OPTIONS]; // by a flag, of the first map

    char message[1024];
    double message_until_s; // infinite for an error

    bool hidden, done;
} ww_ui;

// ---- ui.c ----

// Takes no ownership of the engine. Arguments are as for ww_run_viewer(). Resize it before use.
ww_ui *ww_ui_create(ww_engine *engine, const ww_world *flags, const char *map_path);
void ww_ui_destroy(ww_ui *ui);
void ww_ui_resize(ww_ui *ui, int width_px, int height_px, double px_per_pt);

// Moves time on, deals with the engine and lays the window out. Call it after events and wakes.
void ww_ui_update(ww_ui *ui, double now_s);

// Whether each frame differs from the last, and else how long until the window next changes by
// itself, which may be for ever.
bool ww_ui_is_moving(const ww_ui *ui);
double ww_ui_rest_s(const ww_ui *ui);

bool ww_ui_shows_progress(const ww_ui *ui);
bool ww_ui_holds_brush(const ww_ui *ui);
const ww_options *ww_ui_options(const ww_ui *ui);
bool ww_ui_is_unsaved(const ww_ui *ui);
void ww_ui_complain(ww_ui *ui, const char *message);

// ---- seasons.c ----

bool ww_ui_shows_day(const ww_ui *ui);
int ww_ui_day(const ww_ui *ui);
int ww_ui_month(const ww_ui *ui);        // 1 to 12, or WW_WHOLE_YEAR
int ww_ui_single_month(const ww_ui *ui); // where the slider rests, even under the whole year

void ww_ui_go_to_day(ww_ui *ui, int day);
void ww_ui_stop_at(ww_ui *ui, double year_share);
void ww_ui_act_on_time(ww_ui *ui, ww_action action, int value);
void ww_ui_play_on(ww_ui *ui, double now_s);

// ---- measure.c ----

void ww_ui_mark_end(ww_ui *ui); // under the pointer; a third starts anew
void ww_ui_follow_measure(ww_ui *ui, const ww_lat_lon *pointed_at); // which may be NULL

// Between the two ends, or NULL. It is of the old month, ship and land until the next is found.
const ww_route *ww_ui_route(const ww_ui *ui);

// ---- camera.c ----

// False until a map has loaded. Points here are the window's.
bool ww_ui_frame(const ww_ui *ui, ww_frame *frame);
bool ww_ui_place_at(const ww_ui *ui, ww_point point, ww_lat_lon *place); // the nearest, if false
ww_point ww_ui_on_map(const ww_ui *ui, ww_point point);

void ww_ui_fit(ww_ui *ui);
void ww_ui_follow_bounds(ww_ui *ui); // keeps the same part in view when the map is moved
void ww_ui_project(ww_ui *ui, ww_projection projection);
void ww_ui_pan(ww_ui *ui, ww_point by_pt);
void ww_ui_zoom(ww_ui *ui, double factor, ww_point about);
double ww_ui_brush_km(const ww_ui *ui); // the radius

// ---- actions.c ----

void ww_ui_act(ww_ui *ui, ww_action action, int value);
void ww_ui_press(ww_ui *ui, const ww_widget *button);
void ww_ui_slide(ww_ui *ui, const ww_widget *slider, double share);

// ---- prompts.c ----

void ww_ui_open_dialog(ww_ui *ui, ww_dialog dialog);
void ww_ui_accept(ww_ui *ui);
void ww_ui_cancel(ww_ui *ui);
bool ww_ui_is_typing(const ww_ui *ui);
void ww_ui_type(ww_ui *ui, const char *text);
void ww_ui_erase(ww_ui *ui);

// Quits if `path` is NULL, and else opens it. The first asks about unsaved edits, and the second
// goes ahead with what the first began.
void ww_ui_ask_to_leave(ww_ui *ui, const char *path);
void ww_ui_leave(ww_ui *ui);

// ---- layout.c and the files that it calls ----

void ww_ui_lay_out(ww_ui *ui);
void ww_lay_out_side(ww_ui *ui, ww_pane *pane);
void ww_lay_out_controls(const ww_ui *ui, ww_pane *pane);
void ww_add_choice(const ww_ui *ui, ww_pane *pane, const char *option_name, const char *label);
void ww_lay_out_measure(ww_ui *ui, ww_pane *pane);
void ww_lay_out_dialog(const ww_ui *ui, ww_pane *pane);
void ww_lay_out_readout(const ww_ui *ui, ww_pane *pane, const char *tip);
void ww_lay_out_card(const ww_ui *ui, ww_pane *pane);
ww_label ww_day_words(const ww_ui *ui, int day); // "Day 43, 12 Thaw"

// The pane that takes the pointer, or NULL for the map, and the widget under it, or NULL.
ww_pane *ww_ui_pane_hit(ww_ui *ui);
ww_widget *ww_ui_widget_hit(ww_ui *ui);

bool ww_ui_points_at_map(ww_ui *ui);
bool ww_ui_points_at_wipe(ww_ui *ui);

#endif
