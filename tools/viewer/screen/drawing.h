// The parts from which screen.c makes a frame. They read the state and never change it.
#ifndef WW_VIEWER_SCREEN_DRAWING_H
#define WW_VIEWER_SCREEN_DRAWING_H

#include "render/explain/explain.h"
#include "viewer/ui.h"

enum {
    WW_UI_SPACE = 0x05070d,  // round the map
    WW_UI_PLANET = 0x0f1624, // where the globe has no picture
    WW_UI_PANEL = 0x12161f,
    WW_UI_BUTTON = 0x1f2532,
    WW_UI_HOVER = 0x303a4d,
    WW_UI_INK = 0xe4e8ef,
    WW_UI_SOFT_INK = 0x9aa4b5,
    WW_UI_FAINT_INK = 0x566074,
    WW_UI_GOLD = 0xe9c46a,
    WW_UI_ALARM = 0xf08a6c,
    WW_UI_SELECTION = 0x2c5a8c,
};

// In points from the pane's corner. A floating one has round corners.
void ww_draw_pane(cairo_t *cr, const ww_ui *ui, const ww_pane *pane, bool floating);

// Lays the engine's pictures, which may be of an older view, under the frame. The surface is an
// image of the frame's size.
void ww_draw_backdrop(cairo_surface_t *backdrop, const ww_ui *ui, const ww_frame *frame);

// The wipe's line, the air's path and, if `brush`, its outline. In points from the map's corner.
void ww_draw_map_marks(cairo_t *cr, const ww_ui *ui, const ww_frame *frame, bool brush);

// The measured lines and the route, likewise. They have other inks on a dark map.
void ww_draw_measure(cairo_t *cr, const ww_ui *ui, const ww_frame *frame, bool on_dark);

#endif
