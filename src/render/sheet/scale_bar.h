// A bar of round length, and words on where the map has that scale.
#ifndef WW_RENDER_SHEET_SCALE_BAR_H
#define WW_RENDER_SHEET_SCALE_BAR_H

#include "base/units.h"
#include "render/ink/text.h"
#include "render/projection/frame.h"

typedef struct ww_scale_bar {
    double length; // in `unit`; 0 if the map is too narrow for a bar
    double length_pt;
    int parts;
    ww_unit unit;
    ww_lat_lon true_at;
    ww_label where;
    ww_face face; // of the numbers
} ww_scale_bar;

static const double WW_SCALE_BAR_HEIGHT_PT = 66;

ww_scale_bar ww_scale_bar_of(const ww_frame *frame, const ww_scene *scene, double most_pt);

// The anchor is at the top, and at the left end or the middle.
void ww_draw_scale_bar(cairo_t *cr, const ww_scale_bar *bar, ww_point anchor, ww_align align);

#endif
