// The paper that panels, titles and legends are laid on, from the top down. A sheet is a recording
// with a size, so the same drawing can become pixels or stay as lines.
//
// A new kind of picture needs only a ww_composer, for ww_write_sheet() to make a PNG, SVG or PDF
// of.
#ifndef WW_RENDER_SHEET_H
#define WW_RENDER_SHEET_H

#include "render/styles/styles.h"

// Parallels and meridians over a map, its border, and the degrees written outside it.

typedef struct ww_graticule {
    double spacing_pt; // lines lie at round degrees, at least this far apart
    bool west_labels, south_labels;
    bool double_border;
    bool left_out; // all of it, with a style's own border
} ww_graticule;

typedef struct ww_sheet {
    cairo_t *cr; // draws in points
    int width_px;
    double width_pt, px_per_pt;
    double title_x_pt; // where titles are centred: the sheet's middle, unless it is changed
    double height_pt;  // set once all is drawn
    const ww_theme *theme;
    uint32_t seed;
    bool keeps_vectors; // set before it is composed, if it is for SVG or PDF
    char *title;        // for the file's metadata; NULL until titles are added
} ww_sheet;

// Calls ww_sheet_open() on the sheet, draws on it, and sets its `height_pt`. The caller frees the
// sheet, also after a failure.
typedef ww_status ww_composer(const ww_scene *scene, const void *context, ww_sheet *sheet,
                              ww_error *error);

// The world's `width` option overrides the default scale.
void ww_sheet_open(ww_sheet *sheet, const ww_theme *theme, const ww_scene *scene, double width_pt,
                   double default_px_per_pt);

// Returns where the space under them starts. The subtitle may be empty.
double ww_sheet_add_titles(ww_sheet *sheet, const char *title, const char *subtitle);

// As ww_panel_begin(), but with the sheet's inks, and with vectors if it keeps them.
ww_status ww_sheet_begin_panel(const ww_sheet *sheet, ww_panel *panel, ww_error *error);

// Puts the origin where a panel with that corner lies.
void ww_sheet_move_to_panel(const ww_sheet *sheet, ww_point corner);

// Finishes the panel, and lays it on whole pixels near the corner.
ww_status ww_sheet_add_panel(ww_sheet *sheet, ww_panel *panel, ww_point corner,
                             ww_graticule graticule, ww_error *error);

int ww_sheet_height_px(const ww_sheet *sheet);

// Draws a composed sheet on any surface, in pixels.
void ww_sheet_replay(const ww_sheet *sheet, cairo_t *cr);

// Gives a new ARGB32 image surface, which the caller destroys.
ww_status ww_sheet_print(const ww_sheet *sheet, cairo_surface_t **picture, ww_error *error);

void ww_sheet_free(ww_sheet *sheet);

#endif
