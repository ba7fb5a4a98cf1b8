// The borders that a picture holds in its pixels, as smooth curves for an SVG or a PDF. Each
// function adds closed rings to the panel's path, in points, or else fails the panel's arena.
#ifndef WW_RENDER_CURVES_H
#define WW_RENDER_CURVES_H

#include "render/panel.h"

// Round where a landscape's `shore` or `lakes` is above 0. The rings close outside the picture.
void ww_trace_shores(ww_panel *panel, const ww_grid *sides);

// Round one class, given that of each pixel. It runs on under the higher classes and under class 0,
// so that filling them in order leaves no seam.
void ww_trace_class(ww_panel *panel, const uint8_t *of_pixel, int number);

#endif
