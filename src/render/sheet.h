// The paper that panels, titles and legends are laid on, from the top down. Drawing is recorded,
// and becomes pixels only when the sheet's height is known.
#ifndef WW_RENDER_SHEET_H
#define WW_RENDER_SHEET_H

#include "render/graticule.h"
#include "render/panel.h"

typedef struct ww_sheet {
    cairo_t *cr; // draws in points
    int width_px;
    double width_pt, px_per_pt;
} ww_sheet;

// The world's `width` option overrides the default scale.
ww_sheet ww_sheet_begin(const ww_world *world, double width_pt, double default_px_per_pt);

// Returns where the space under them starts. The subtitle may be empty.
double ww_sheet_add_titles(ww_sheet *sheet, const char *title, const char *subtitle);

// Finishes the panel, and lays it on whole pixels near the corner.
ww_status ww_sheet_add_panel(ww_sheet *sheet, ww_panel *panel, ww_point corner,
                             ww_graticule graticule, ww_error *error);

ww_status ww_sheet_print(const ww_sheet *sheet, double height_pt, cairo_surface_t **picture,
                         ww_error *error);
void ww_sheet_free(ww_sheet *sheet);

#endif
