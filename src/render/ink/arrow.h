// The one shape that wind is drawn with: a curved stroke that swells from its tail to a barbed
// head.
#ifndef WW_RENDER_INK_ARROW_H
#define WW_RENDER_INK_ARROW_H

#include <cairo.h>

#include "render/projection/point.h"

// Makes the outline the current path. `path` runs from tail to tip, in two or more even steps.
void ww_trace_arrow(cairo_t *cr, const ww_point *path, int count, double width_pt);

// The width of a ribbon at one of its points, where `normal` is to its right.
typedef double ww_ribbon_width(const void *context, int index, ww_point normal);

// Adds the outline of a line whose width varies: a river, a coast or a pen's stroke.
void ww_trace_ribbon(cairo_t *cr, const ww_point *points, int count, ww_ribbon_width *width_pt,
                     const void *context);

#endif
