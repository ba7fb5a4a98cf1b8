// The window. Its state is plain data, which input changes, the layout turns into panes that hold
// widgets, and the screen draws. Measures are in points. The world belongs to worker.h.
#ifndef WW_VIEWER_UI_H
#define WW_VIEWER_UI_H

#include <SDL.h>

#include "viewer/viewer.h"
#include "viewer/worker.h"

// East and south of the top left corner.
typedef struct ui_point {
    double x, y;
} ui_point;

typedef struct ui_box {
    double left, top, width, height;
} ui_box;

// ---- layout.c ----

// What a press or a key asks for. A widget's `value` says which layer, style, tool and so on.
typedef enum ui_action {
    UI_DO_NOTHING,
    UI_DO_PROJECTION,
    UI_DO_ZOOM, // 1 is in, -1 out, and 0 the whole map
    UI_DO_WIPE,
    UI_DO_PARTICLES,
    UI_DO_LAYER,
    UI_DO_STYLE,
    UI_DO_PICTURE,
    UI_DO_TOOL,
    UI_DO_BIOME,
    UI_DO_TAB,
    UI_DO_PLAY,
    UI_DO_YEAR,
    UI_DO_STEP_MONTH,
    UI_DO_STEP_DAY,
    UI_DO_STEP_SIZE,
    UI_DO_CHOOSE, // for the widget's control
    UI_DO_UNDO,
    UI_DO_REDO,
    UI_DO_DIALOG,
    UI_DO_EXPORT_KIND,
    UI_DO_ACCEPT,
    UI_DO_DISCARD,
    UI_DO_CANCEL,
    UI_DO_CLOSE_CARD,
    UI_DO_CLOSE_MESSAGE,
    UI_DO_QUIT,
    UI_DO_RECOVER, // with 0, discard what could be recovered
    UI_SLIDE_MONTH,
    UI_SLIDE_SIZE,
    UI_SLIDE_STRENGTH,
    UI_SLIDE_OPACITY,
    UI_SLIDE_OPTION,
} ui_action;

typedef enum ui_widget_kind {
    UI_WIDGET_HEADING,
    UI_WIDGET_TITLE,
    UI_WIDGET_LINE,
    UI_WIDGET_FIGURE, // a line with a value at its end
    UI_WIDGET_PROSE,
    UI_WIDGET_BUTTON,
    UI_WIDGET_SLIDER,
    UI_WIDGET_MONTHS,
    UI_WIDGET_FIELD,
    UI_WIDGET_PROGRESS,
    UI_WIDGET_IMAGE, // the value is a ui_image
} ui_widget_kind;

typedef struct ui_widget {
    ui_box box; // from its pane's corner
    double share;
    const char *tip; // static, or NULL
    int control;     // that it sets
    ui_widget_kind kind;
    ui_action action;
    int value;
    unsigned serial; // of its image
    bool on, disabled, hovered, soft;
    char figure[52]; // a slider's or a line's value
    char text[1024];
} ui_widget;

// From the bottom up.
typedef enum ui_pane_name {
    UI_PANE_TOP,
    UI_PANE_SIDE,
    UI_PANE_MONTHS,
    UI_PANE_GLOBAL_SIDE,
    UI_PANE_DEFLECTED_SIDE,
    UI_PANE_DATE,
    UI_PANE_READOUT,
    UI_PANE_PROGRESS,
    UI_PANE_CARD,
    UI_PANE_DIALOG,
    UI_PANE_MESSAGE,
    UI_PANES
} ui_pane_name;

typedef struct ui_pane {
    ui_box box; // has no width while the pane is hidden
    double content_pt, scroll_pt;
    bool alarming;
    GArray *widgets;
} ui_pane;

enum {
    UI_MARGIN_PT = 12,
    UI_BUTTON_PT = 24,
    UI_GAP_PT = 3,
    UI_LINE_PT = 18,
    UI_SLIDER_PT = 36,
    UI_KNOB_PT = 7,
    UI_KEY_PT = 20,
};

static inline bool ui_box_holds(ui_box box, ui_point point) {
    return point.x >= box.left && point.x < box.left + box.width && point.y >= box.top &&
           point.y < box.top + box.height;
}

static inline ui_widget *ui_widget_at(const ui_pane *pane, unsigned index) {
    return index < pane->widgets->len ? &g_array_index(pane->widgets, ui_widget, index) : NULL;
}

// Its box in the window.
ui_box ui_widget_box(const ui_pane *pane, const ui_widget *widget);

// Where a slider's knob runs.
ui_box ui_slider_track(ui_widget_kind kind, ui_box box);

// Each widget that these return is good until the next is added to its pane.
ui_widget *ui_add_widget(ui_pane *pane, ui_widget_kind kind, ui_box box, const char *text);
ui_widget *ui_add_button(ui_pane *pane, ui_box box, const char *text, ui_action action, int value);

// Across the pane and under what it holds. Its width must be set.
ui_widget *ui_add_row(ui_pane *pane, ui_widget_kind kind, double height_pt, const char *text);
ui_widget *ui_add_prose(ui_pane *pane, const char *text);

// The box of button `index` in a grid of them under what the pane holds. Ask for each in turn.
ui_box ui_next_cell(ui_pane *pane, int index, int columns);

enum {
    UI_TOOL_MOVE = WW_TOOLS, // in place of a brush
    UI_TOOL_MEASURE,         // likewise
    UI_LEAST_WIDTH_PT = 800,
    UI_LEAST_HEIGHT_PT = 460,
    UI_LEAST_BRUSH_PT = 6,
    UI_MOST_BRUSH_PT = 160,
};

typedef enum ui_tab {
    UI_TAB_LEGEND,
    UI_TAB_PLANET,
    UI_TAB_NOTES,
} ui_tab;

typedef enum ui_drag {
    UI_DRAG_NONE,
    UI_DRAG_CLICK, // on the map, and not yet far enough to move it
    UI_DRAG_MAP,
    UI_DRAG_WIPE,
    UI_DRAG_BRUSH,
    UI_DRAG_SLIDER,
    UI_DRAG_SCROLL,
} ui_drag;

typedef enum ui_dialog {
    UI_DIALOG_NONE,
    UI_DIALOG_KEYS,
    UI_DIALOG_OPEN,
    UI_DIALOG_SAVE,
    UI_DIALOG_EXPORT,
    UI_DIALOG_UNSAVED,
    UI_DIALOG_RECOVER,
} ui_dialog;

// What waits for the user to save or give up the edits.
typedef enum ui_leaving {
    UI_STAYING,
    UI_LEAVING_TO_QUIT,
    UI_LEAVING_TO_OPEN,
} ui_leaving;

typedef struct ui_prompt {
    ui_dialog dialog;
    char folder[UI_PATH_BYTES], name[512];
    bool selected;  // so typing replaces the name
    bool replacing; // the user has been told that the file exists
    bool overlay;   // is exported, and not a picture with a legend
    bool forcing;   // they have been told of another file in the way
    unsigned order; // that is writing it, or 0
    char refusal[1024];
} ui_prompt;

typedef struct ui_way {
    int ends; // that have been clicked; after the first, the other follows the pointer
    ww_lat_lon from, to;
    bool unseen; // the side panel has yet to scroll to what is new
} ui_way;

typedef struct ui_state {
    ui_worker *worker;
    const ui_shown *shown;
    unsigned map_serial, picture_serial, error_serial, written_serial; // that have been dealt with
    unsigned last_edit;                                                // the number of its order
    double now_s;

    double width_pt, height_pt;
    double units_per_pt; // of the pointer's events
    ui_box map_box;
    ui_pane panes[UI_PANES];
    ui_tab tab;

    ww_view view;

    bool layer_chosen;
    bool wipe, particles;
    double wipe_share;
    double year_share;              // from the start of January
    char last_saved[UI_PATH_BYTES]; // of this map; saving there again asks no question
    int years_past;                 // each year has its own weather
    double day_began_s;             // while the days play
    bool whole_year, playing;

    ui_wishes wishes;
    bool awaiting_picture;
    double busy_since_s;

    int tool, biome;
    double brush_pt, strength;
    ui_way measure;

    ui_point pointer, pressed_at, dabbed_at;
    bool pointer_inside;
    ui_drag drag;
    int drag_button;
    ui_widget held; // the slider being dragged, with its box in the window
    bool card_on_left;

    ui_prompt prompt;
    ui_leaving leaving;
    char next_path[UI_PATH_BYTES];
    char **lasting_flags; // those that suit any map
    ui_recovery recovery; // that is on offer

    char message[1024];
    double message_until_s; // infinite for an error

    bool hidden, done;
} ui_state;

// ---- ui.c ----

// Takes no ownership of the worker. Arguments are as for ui_run(). Resize it before use.
ui_state *ui_create(ui_worker *worker, const ww_world *flags, const char *map_path);
void ui_destroy(ui_state *ui);
void ui_resize(ui_state *ui, int width_px, int height_px, double px_per_pt);

// Moves time on, deals with the worker and lays the window out. Call it after events and wakes.
void ui_update(ui_state *ui, double now_s);

// Whether each frame differs from the last, and else how long until the window next changes by
// itself, which may be for ever.
bool ui_is_moving(const ui_state *ui);
double ui_rest_s(const ui_state *ui);

bool ui_has_map(const ui_state *ui);
bool ui_shows_progress(const ui_state *ui);
bool ui_holds_brush(const ui_state *ui);
bool ui_is_unsaved(const ui_state *ui);
const ww_option *ui_option(const char *name);

bool ui_shows_day(const ui_state *ui);
int ui_day(const ui_state *ui);
int ui_month(const ui_state *ui); // 1 to 12, or WW_WHOLE_YEAR

// Points here are the window's. The place is the nearest, if there is none.
ui_point ui_on_map(const ui_state *ui, ui_point point);
bool ui_place_at(const ui_state *ui, ui_point point, ww_lat_lon *place);
void ui_pan(ui_state *ui, ui_point by_pt);
void ui_zoom(ui_state *ui, double factor, ui_point about);
double ui_brush_km(const ui_state *ui); // the radius

// The window draws no other layer over a style.
static inline bool ui_layer_has_style(ww_layer layer) {
    return layer == WW_LAYER_BIOMES || layer == WW_LAYER_CLOUDS;
}

void ui_edit(ui_state *ui, ui_order order);
void ui_act(ui_state *ui, ui_action action, int value);
void ui_press(ui_state *ui, const ui_widget *button);
void ui_slide(ui_state *ui, ui_widget *slider, double share);

// ---- input.c ----

// Frees the name of a dropped file.
void ui_handle(ui_state *ui, const SDL_Event *event);

// ---- dialogs.c ----

void ui_open_dialog(ui_state *ui, ui_dialog dialog);
void ui_accept(ui_state *ui);
void ui_cancel(ui_state *ui);
void ui_recover(ui_state *ui, bool wanted);
bool ui_is_typing(const ui_state *ui);
void ui_type(ui_state *ui, const char *text);
void ui_erase(ui_state *ui);
// Quits if `path` is NULL, and else opens it. The first asks about unsaved edits, and the second
// goes ahead with what the first began.
void ui_ask_to_leave(ui_state *ui, const char *path);
void ui_leave(ui_state *ui);
void ui_lay_out_dialog(const ui_state *ui, ui_pane *pane);

// ---- layout.c and side_panel.c ----

void ui_lay_out(ui_state *ui);
void ui_lay_out_side(ui_state *ui, ui_pane *pane);
ui_widget *ui_add_image(const ui_state *ui, ui_pane *pane, ui_image image);
char **ui_lines_of(const ui_state *ui, ui_text text); // free them with g_strfreev()

// The pane that takes the pointer, or NULL for the map, and the widget under it, or NULL.
ui_pane *ui_pane_hit(ui_state *ui);
ui_widget *ui_widget_hit(ui_state *ui);
bool ui_points_at_map(ui_state *ui);
bool ui_points_at_wipe(ui_state *ui);

// ---- screen.c and widgets.c: they read the state and never change it ----

enum {
    UI_PAPER = 0xfaf7ef,
    UI_SPACE = 0x05070d,      // round the map
    UI_BARE_GLOBE = 0x0f1624, // where the globe has no picture
    UI_PANEL = 0x12161f,
    UI_BUTTON = 0x1f2532,
    UI_HOVER = 0x303a4d,
    UI_INK = 0xe4e8ef,
    UI_SOFT_INK = 0x9aa4b5,
    UI_FAINT_INK = 0x566074,
    UI_GOLD = 0xe9c46a,
    UI_ALARM = 0xf08a6c,
    UI_SELECTION = 0x2c5a8c,
};

// In points from the pane's corner. A floating one has round corners.
void ui_draw_pane(cairo_t *cr, const ui_state *ui, const ui_pane *pane, bool floating);

void ui_use_colour(cairo_t *cr, uint32_t rgb, double alpha);
void ui_fill_in(cairo_t *cr, uint32_t rgb);
void ui_stroke_in(cairo_t *cr, uint32_t rgb, double width);

// The map and each pane are kept as pixels, and drawn again only when they change, so a frame costs
// little more than its particles.
typedef struct ui_screen ui_screen;

ui_screen *ui_screen_create(void);
void ui_screen_destroy(ui_screen *screen);

// An RGB24 image of the window's size, which the screen keeps. NULL when out of memory.
cairo_surface_t *ui_screen_draw(ui_screen *screen, ui_state *ui);

// ---- window.c: the window on the desktop and its loop, a pass at a time ----

typedef struct ui_window {
    SDL_Window *handle;
    SDL_Cursor *cursors[SDL_NUM_SYSTEM_CURSORS];
    double units_per_pt;
    ui_worker *worker;
    ui_state *ui;
    ui_screen *screen;
    double next_frame_s;
} ui_window;

// Arguments are as for ui_run(). Close it even if this fails.
ww_status ui_window_open(ui_window *window, const ww_world *flags, const char *map_path,
                         ww_error *error);
void ui_window_close(ui_window *window);

// Sleeps until something happens, but no longer than `most_s`, and handles all that has.
void ui_window_listen(ui_window *window, double most_s);

ww_status ui_window_show(ui_window *window, ww_error *error);

#endif
