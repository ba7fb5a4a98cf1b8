// The layout of a finished map: how wide its panels are, and where its legend goes.
#ifndef WW_RENDER_MAP_PLAN_H
#define WW_RENDER_MAP_PLAN_H

#include "render/scene.h"
#include "terrain/terrain.h"

enum {
    WW_SEASONS = 4
};

#define WW_MAP_MARGIN_PT 80.0
#define WW_SIDE_LEGEND_PT 380.0
#define WW_LEGEND_GAP_PT 56.0
#define WW_MAP_GUTTER_PT 44.0

typedef struct ww_map_plan {
    int panels, columns;
    double map_pt, sheet_pt; // widths
    bool legend_beside;
    double legend_zoom;
} ww_map_plan;

ww_map_plan ww_plan_map(const ww_terrain *view, const ww_scene_params *params);

// Whether the map is a sheet of four seasons: the options ask for one, and its layer has months.
bool ww_shows_seasons(const ww_scene_params *params);

// Of the map's own area. An overlay takes it, so that its lines are like the finished map's.
double ww_map_width_pt(const ww_terrain *view);

#endif
