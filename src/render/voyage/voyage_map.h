// Passages and reaches on a picture, or as the subject of a finished map.
#ifndef WW_RENDER_VOYAGE_VOYAGE_MAP_H
#define WW_RENDER_VOYAGE_VOYAGE_MAP_H

#include "render/map/map.h"

// The part of a map that a voyage needs, so that a short one is not lost on a whole planet.

typedef struct ww_extent {
    const ww_terrain *view;
    bool *columns;   // of the view, that hold a place; NULL if the arena failed
    int top, bottom; // the first and last of such rows
} ww_extent;

ww_extent ww_extent_begin(const ww_terrain *view, ww_arena *arena);
void ww_extent_add(ww_extent *extent, ww_lat_lon place);

// The pixels round the places, copied to the arena, which may fail. It is the view itself if that
// is not much larger and its edge does not part them.
ww_terrain ww_extent_part(const ww_extent *extent, ww_arena *arena);

// A reach as a smooth field of days, and the lines along which that has round values.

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

// A passage on any picture: its track with the days marked, the two ports, the great circle and the
// rhumb line.

// The context draws in the frame's points, and is left as it was. The style picks the inks: those
// of WW_STYLE_SATELLITE suit any dark ground. A passage without waypoints needs only `from` and
// `to`, and shows only the ports and the two lines.
void ww_draw_passage(cairo_t *cr, const ww_frame *frame, ww_style style, const ww_passage *passage);

// The same among other lettering. The legend gets the three distances, in the options' units; both
// may be NULL.
void ww_chart_passage(ww_chart *chart, const ww_passage *passage, const ww_scene_params *params,
                      ww_legend *legend);

// "23 days", "4.5 days" or "0.25 days". Hours would differ from planet to planet.
ww_words ww_duration_words(double days);

typedef struct ww_day_marks {
    double step_days;
    int numbered_every; // marks
} ww_day_marks;

// Round steps that leave room to read them on a track of this length.
ww_day_marks ww_plan_day_marks(double days, double length_pt);

// How far a ship gets. The chart draws on the panel, which has a landscape. The context is a
// ww_reach.
void ww_chart_reach(ww_chart *chart, ww_panel *panel, const void *context, ww_legend *legend);

// A passage or a reach as the subject of a finished map.

// Each points to the voyage and into the arena, which may fail.
ww_map_subject ww_passage_subject(const ww_scene *scene, const ww_passage *passage,
                                  ww_arena *arena);
ww_map_subject ww_reach_subject(const ww_scene *scene, const ww_reach *reach, ww_arena *arena);

#endif
