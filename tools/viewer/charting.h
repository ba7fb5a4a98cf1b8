// Passages and tracks are measured for a large sheet, so the window draws them smaller.
#ifndef WW_VIEWER_CHARTING_H
#define WW_VIEWER_CHARTING_H

#include <cairo.h>

#include "render/projection/projection.h"

// Scales a context that draws in the frame's points, and returns the frame that it then draws in.
static inline ww_frame ww_shrink_chart(cairo_t *cr, ww_frame frame) {
    const double scale = 0.7;
    cairo_scale(cr, scale, scale);
    frame.width_pt /= scale;
    frame.height_pt /= scale;
    frame.px_per_pt *= scale;
    return frame;
}

#endif
