// Points and boxes on a picture, or on the plane of a projection.
#ifndef WW_RENDER_PROJECTION_POINT_H
#define WW_RENDER_PROJECTION_POINT_H

#include "grid/grid.h"

typedef struct ww_box {
    double left, top, width, height;
} ww_box;

static inline ww_point ww_point_between(ww_point from, ww_point to, double share) {
    return (ww_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline double ww_point_distance(ww_point from, ww_point to) {
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

// The unit vector from one point toward another.
static inline ww_point ww_heading(ww_point from, ww_point to) {
    const double length = fmax(ww_point_distance(from, to), 1e-9);
    return (ww_point){(to.x - from.x) / length, (to.y - from.y) / length};
}

// The unit vector to the right of a line, at one of its points.
static inline ww_point ww_line_normal(const ww_point *points, int count, int index) {
    const ww_point ahead =
        ww_heading(points[index - (index > 0)], points[index + (index + 1 < count)]);
    return (ww_point){-ahead.y, ahead.x};
}

static inline ww_point ww_box_middle(ww_box box) {
    return (ww_point){box.left + box.width / 2, box.top + box.height / 2};
}

#endif
