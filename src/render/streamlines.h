// Evenly spaced streamlines, after Jobard and Lefer (1997), drawn as runs of tapered arrows.
#ifndef WW_RENDER_STREAMLINES_H
#define WW_RENDER_STREAMLINES_H

#include "render/lattice.h"

typedef struct ww_flow {
    ww_lattice east_m_per_s, north_m_per_s;
} ww_flow;

typedef struct ww_streamline {
    int first, count; // of the points, from upwind to downwind
    int seed;         // the point that it grew from
} ww_streamline;

typedef struct ww_streamlines {
    const ww_flow *flow;
    ww_frame frame;
    double spacing_pt;
    float calm_m_per_s; // lines end where the wind is weaker

    int line_count, point_count;
    ww_streamline *lines;
    ww_point *points_pt;
} ww_streamlines;

// Fills in a set whose first four fields are given. If `like` is not NULL its seeds are used first,
// so that the two sets match wherever their flows do. Returns false when the arena fails.
bool ww_streamlines_trace(ww_streamlines *set, ww_arena *arena, const ww_streamlines *like);

// Arrows are boldest from `strong_m_per_s` up. A rim of paper keeps them clear on any background.
void ww_draw_streamline(cairo_t *cr, const ww_streamlines *set, int index, float strong_m_per_s,
                        bool rimmed);

#endif
