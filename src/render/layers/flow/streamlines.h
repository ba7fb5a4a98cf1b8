// Evenly spaced streamlines, after Jobard and Lefer (1997).
#ifndef WW_RENDER_LAYERS_FLOW_STREAMLINES_H
#define WW_RENDER_LAYERS_FLOW_STREAMLINES_H

#include "render/layers/centres.h"

enum {
    WW_FEWEST_STEPS = 9 // of a line; each is a sixth of the spacing
};

typedef struct ww_flow {
    ww_grid east_m_per_s, north_m_per_s;
    ww_frame frame; // which they fill; it may be zeroed if they have bounds
} ww_flow;

typedef struct ww_streamline {
    int first, count; // of the points, from upwind to downwind
    int seed;         // the point that it grew from
} ww_streamline;

typedef struct ww_streamlines {
    const ww_flow *flow;
    ww_frame frame;
    double spacing_pt;
    float calm_m_per_s;          // lines end where the wind is weaker
    const ww_terrain *at_sea_in; // if not NULL, lines keep off its land
    const ww_centres *centres;   // likewise off their letters

    int line_count, point_count;
    ww_streamline *lines;
    ww_point *points_pt;
} ww_streamlines;

// Fills in a set whose first six fields are given. If `like` is not NULL its seeds are used first,
// so that the two sets match wherever their flows do. Returns false when the arena fails.
bool ww_streamlines_trace(ww_streamlines *set, ww_arena *arena, const ww_streamlines *like);

// On the picture, and 0 off the map.
ww_point ww_flow_velocity(const ww_streamlines *set, ww_point point);

// Whether a mark may pass through the point.
bool ww_flow_has_room(const ww_streamlines *set, ww_point point);

// From 0 to 1, and always the same for one seed.
float ww_seed_scatter(ww_point seed);

#endif
