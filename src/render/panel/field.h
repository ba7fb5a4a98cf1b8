// Any smooth number on a panel: sampled once on a grid, then shown as a tint and as fine lines.
#ifndef WW_RENDER_PANEL_FIELD_H
#define WW_RENDER_PANEL_FIELD_H

#include "render/panel/panel.h"

// Called from many threads.
typedef float ww_field_reader(const ww_panel *panel, const void *context, ww_lat_lon place);

// Does nothing to a grid whose arena has failed.
void ww_fill_grid(ww_grid *values, const ww_panel *panel, ww_field_reader *read,
                  const void *context);

// At the height that the panel's landscape shows.
ww_climate ww_panel_climate_at(const ww_panel *panel, ww_lat_lon place);

typedef enum ww_tinted {
    WW_TINT_ALL,
    WW_TINT_LAND, // the sea is plain, or clear in an overlay
    WW_TINT_SEA,  // the other way round
} ww_tinted;

// Returns the range of the values that it has shown.
ww_span ww_paint_field(ww_panel *panel, const ww_grid *values, const ww_scale *scale,
                       ww_tinted where);

typedef struct ww_field_pen {
    float opacity;
    double width_pt;
    int fewest_points; // of a line, since small rings are only clutter
} ww_field_pen;

// A faint line at each of the scale's numbers within `shown`, so that a smooth tint can be read.
void ww_draw_field_lines(ww_panel *panel, const ww_grid *values, const ww_scale *scale,
                         ww_span shown, ww_field_pen pen);

#endif
