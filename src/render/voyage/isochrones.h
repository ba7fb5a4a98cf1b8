// A reach as a smooth field of days, and the lines along which that has round values.
#ifndef WW_RENDER_VOYAGE_ISOCHRONES_H
#define WW_RENDER_VOYAGE_ISOCHRONES_H

#include "render/landscape/landscape.h"
#include "render/projection/lines.h"
#include "render/voyage/extent.h"
#include "voyage/voyage.h"

enum {
    WW_MOST_BANDS = 10
};

typedef struct ww_isochrones {
    const ww_terrain *view;
    ww_grid days;         // runs on a little way under the land, so that the coast alone cuts it
    ww_grid near_barrier; // above 0 round the edge of ice, or of other water that is barred
    float unreached_days; // stands for all that lies beyond
    float cliff_days;     // a greater step between neighbours is not sailed
    int level_count;
    float level_days[WW_MOST_BANDS]; // round, but for the last, which is the reach's own
} ww_isochrones;

// False when the arena fails.
bool ww_isochrones_of(ww_isochrones *field, ww_arena *arena, const ww_terrain *view,
                      const ww_reach *reach);

void ww_extent_add_reach(ww_extent *extent, const ww_reach *reach);

// 1, or less toward barred water, whose edge would else show the cells of the search.
float ww_reach_strength(const ww_isochrones *field, ww_lat_lon place);

// The days over a picture, in cells of about this size.
ww_grid ww_sample_days(const ww_isochrones *field, ww_arena *arena, const ww_frame *frame,
                       double cell_pt);

// Visits the stretches of a level's lines that lie at sea: on the landscape's, if there is one.
// The contours are those of ww_sample_days().
void ww_trace_isochrone(const ww_isochrones *field, const ww_frame *frame, ww_contours *contours,
                        const ww_landscape *landscape, int level, ww_line_visitor *visit,
                        void *context);

// By the nearest cell of the reach, which lies over `view`.
bool ww_is_in_reach(const ww_reach *reach, ww_bounds view, ww_lat_lon place);

#endif
