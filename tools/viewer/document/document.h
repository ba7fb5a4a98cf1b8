// What the user has changed on the open map: options, brush strokes, and their history. It lives on
// the main thread, and every call is quick. The engine makes one for each map that it loads (see
// engine.h), and notices its changes by itself.
#ifndef WW_VIEWER_DOCUMENT_DOCUMENT_H
#define WW_VIEWER_DOCUMENT_DOCUMENT_H

#include "render/projection/projection.h"
#include "world/core/option_table.h"

typedef struct ww_document ww_document;

// ---- Options ----

// The map's options with the user's changes. Read one by name with ww_option_format().
const ww_options *ww_document_options(const ww_document *document);

// As ww_world_set(). Rival options give way: "lat" clears "globe". Changes to one option make one
// step of the history until ww_document_end_step(), so a slider may call this as it is dragged.
// If the model then refuses the value, the engine undoes the step and reports the message.
ww_status ww_document_set(ww_document *document, const char *name, const char *value,
                          ww_error *error);

typedef struct ww_slider_range {
    double value, low, high;
    const char *unit; // static; may be empty
} ww_slider_range;

// For an option of one or more numbers; `part` counts them from 0, so ("lat", 1) is the northern
// edge. For the sea level and the latitudes, the value and the range are those of this map.
ww_slider_range ww_document_slider(const ww_document *document, const char *name, int part);

// Sets that number, kept within its range, and leaves the option's others as they are in effect.
ww_status ww_document_slide(ww_document *document, const char *name, int part, double value,
                            ww_error *error);

// ---- Brushes ----

typedef enum ww_tool {
    WW_TOOL_RAISE,
    WW_TOOL_LOWER,
    WW_TOOL_FLATTEN,
    WW_TOOL_SMOOTH,
    WW_TOOL_WARMER,
    WW_TOOL_COLDER,
    WW_TOOL_WETTER,
    WW_TOOL_DRIER,
    WW_TOOLS
} ww_tool;

typedef struct ww_dab {
    ww_tool tool;
    ww_lat_lon place;
    double radius_km;
    double strength; // from 0 to 1; one pass at 0.5 raises a range of about 2,500 m
} ww_dab;

// Begins a stroke, or carries it on from the last place by the shortest way. Call it on a press and
// on each move. Places off the map do no harm.
void ww_document_brush(ww_document *document, const ww_dab *dab);

// Ends the stroke or the slider's drag: call it when the button is let go.
void ww_document_end_step(ww_document *document);

// ---- History ----

// A step is one stroke or one change of an option. The oldest are forgotten to bound the memory.
bool ww_document_can_undo(const ww_document *document);
bool ww_document_can_redo(const ww_document *document);
bool ww_document_undo(ww_document *document); // false if there is nothing to undo
bool ww_document_redo(ww_document *document);

// Whether it differs from what was last opened or saved.
bool ww_document_is_unsaved(const ww_document *document);

#endif
