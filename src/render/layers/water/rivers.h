// Rivers and lakes on a panel, for any layer or style.
#ifndef WW_RENDER_LAYERS_WATER_RIVERS_H
#define WW_RENDER_LAYERS_WATER_RIVERS_H

#include "climate/rivers/rivers.h"
#include "render/panel/panel.h"
#include "render/sheet/legend.h"

// A stretch of a river that is in view, as a ribbon on the picture.
typedef struct ww_stream {
    ww_point *points; // downstream, and at least two
    double *widths_pt;
    int count;
    ww_river_end start, end;
    float most_m3_per_s;
    bool is_users;
} ww_stream;

typedef struct ww_streams {
    ww_stream *list;
    int count;
} ww_streams;

typedef struct ww_stream_style {
    double weight;        // 1 gives the atlas's widths
    double widening;      // the share of a tributary's width that is gained at each point
    double least_step_px; // closer points are left out
} ww_stream_style;

// Gives none if the arena fails.
ww_streams ww_project_rivers(ww_arena *arena, const ww_rivers *rivers, const ww_frame *frame,
                             ww_stream_style style);

// A width is scaled by tip + (1 - tip) * (distance from the end / length) ^ power.
typedef struct ww_taper {
    double length_pt, tip, power;
} ww_taper;

void ww_taper_stream(const ww_stream *stream, ww_taper taper, bool at_end);

// In the present source, less `inset_pt` along each bank.
void ww_fill_stream(cairo_t *cr, const ww_stream *stream, double inset_pt);

// Draws the rivers on `cr`, which is measured like the panel, in its present source. A `weight` of
// 1 gives the atlas's widths. Returns whether any is in view.
bool ww_ink_rivers(cairo_t *cr, ww_panel *panel, double weight);

double ww_river_width_pt(const ww_rivers *rivers, double discharge_m3_per_s);

// Adds the lakes' shores to the path of `cr`, to be filled even-odd. Those of the water mask come
// only if asked for. Returns whether any is in view.
bool ww_trace_lakes(cairo_t *cr, ww_panel *panel, bool with_given);

// Lays lakes and rivers over a painted panel in the atlas's colours, and adds their keys.
void ww_add_waters(ww_panel *panel, ww_legend *legend, bool with_lake_key);

#endif
