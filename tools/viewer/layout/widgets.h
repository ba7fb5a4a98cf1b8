// The window as plain data: panes that hold widgets. The layout makes them from the state, input
// finds what is under the pointer in them, and drawing shows them. All measures are in points.
#ifndef WW_VIEWER_LAYOUT_WIDGETS_H
#define WW_VIEWER_LAYOUT_WIDGETS_H

#include <glib.h>

#include "render/text/text.h"

// What a press or a key asks for. A widget's `value` says which layer, style, tool and so on.
typedef enum ww_action {
    WW_DO_NOTHING,
    WW_DO_PROJECTION,
    WW_DO_ZOOM, // 1 is in, -1 out, and 0 the whole map
    WW_DO_WIPE,
    WW_DO_PARTICLES,
    WW_DO_LAYER,
    WW_DO_STYLE,
    WW_DO_TOOL,
    WW_DO_TAB,
    WW_DO_PLAY,
    WW_DO_YEAR,
    WW_DO_STEP_MONTH,
    WW_DO_STEP_DAY,
    WW_DO_STEP_SIZE,
    WW_DO_CHOOSE, // for the widget's option
    WW_DO_UNDO,
    WW_DO_REDO,
    WW_DO_DIALOG,
    WW_DO_EXPORT_KIND,
    WW_DO_ACCEPT,
    WW_DO_DISCARD,
    WW_DO_CANCEL,
    WW_DO_CLOSE_CARD,
    WW_DO_CLOSE_MESSAGE,
    WW_DO_QUIT,
    WW_SLIDE_MONTH,
    WW_SLIDE_SIZE,
    WW_SLIDE_STRENGTH,
    WW_SLIDE_OPTION, // the value is the number's place within the widget's option
} ww_action;

typedef enum ww_widget_kind {
    WW_WIDGET_HEADING,
    WW_WIDGET_TITLE,
    WW_WIDGET_LINE,
    WW_WIDGET_FIGURE, // a line with a value at its end
    WW_WIDGET_PROSE,
    WW_WIDGET_BUTTON,
    WW_WIDGET_SLIDER,
    WW_WIDGET_MONTHS,
    WW_WIDGET_FIELD,
    WW_WIDGET_PROGRESS,
    WW_WIDGET_BAR,   // one of the legend's
    WW_WIDGET_KEYS,  // all the legend's
    WW_WIDGET_CHART, // of the explanation
} ww_widget_kind;

typedef struct ww_widget {
    ww_box box; // from its pane's corner
    double share;
    const char *tip;    // static, or NULL
    const char *option; // likewise
    ww_widget_kind kind;
    ww_action action;
    int value;
    unsigned edition; // of the legend or the explanation that it shows
    bool on, disabled, hovered, soft;
    char figure[52]; // a slider's or a line's value
    char text[1024];
} ww_widget;

// From the bottom up.
typedef enum ww_pane_name {
    WW_PANE_TOP,
    WW_PANE_SIDE,
    WW_PANE_MONTHS,
    WW_PANE_GLOBAL_SIDE,
    WW_PANE_DEFLECTED_SIDE,
    WW_PANE_DATE,
    WW_PANE_READOUT,
    WW_PANE_PROGRESS,
    WW_PANE_CARD,
    WW_PANE_DIALOG,
    WW_PANE_MESSAGE,
    WW_PANES
} ww_pane_name;

typedef struct ww_pane {
    ww_box box; // has no width while the pane is hidden
    double content_pt, scroll_pt;
    bool alarming;
    GArray *widgets;
} ww_pane;

enum {
    WW_MARGIN_PT = 12,
    WW_BUTTON_PT = 24,
    WW_GAP_PT = 3,
    WW_LINE_PT = 18,
    WW_SLIDER_PT = 36,
    WW_KNOB_PT = 7,
    WW_KEY_PT = 20,
};

static inline bool ww_box_holds(ww_box box, ww_point point) {
    return point.x >= box.left && point.x < box.left + box.width && point.y >= box.top &&
           point.y < box.top + box.height;
}

static inline ww_widget *ww_widget_at(const ww_pane *pane, unsigned index) {
    return index < pane->widgets->len ? &g_array_index(pane->widgets, ww_widget, index) : NULL;
}

// Its box in the window.
ww_box ww_widget_box(const ww_pane *pane, const ww_widget *widget);

// Where a slider's knob runs.
ww_box ww_slider_track(ww_widget_kind kind, ww_box box);

// Each widget that these return is good until the next is added to its pane.
ww_widget *ww_add_widget(ww_pane *pane, ww_widget_kind kind, ww_box box, const char *text);
ww_widget *ww_add_button(ww_pane *pane, ww_box box, const char *text, ww_action action, int value);

// Across the pane and under what it holds. Its width must be set.
ww_widget *ww_add_row(ww_pane *pane, ww_widget_kind kind, double height_pt, const char *text);
ww_widget *ww_add_prose(ww_pane *pane, const char *text);
double ww_prose_height_pt(const ww_pane *pane, const char *text);

// The box of button `index` in a grid of them under what the pane holds. Ask for each in turn.
ww_box ww_next_cell(ww_pane *pane, int index, int columns);

// Of a short label, guessed from its letters and seldom too little.
double ww_label_width_pt(const char *text);

#endif
