// The shore: ragged where mountains or hard rock meet the sea, and smooth along plains.
#ifndef WW_TERRAIN_GENERATE_COAST_H
#define WW_TERRAIN_GENERATE_COAST_H

#include "terrain/generate/design.h"

// All at WW_PLAN_LEVEL.
typedef struct ww_land_plan {
    ww_plane inland;
    ww_plane crests;
    ww_plane roughness; // 0 to 1
} ww_land_plan;

// Of a few layouts, the first that has the shape asked for, or else the nearest to it.
ww_status ww_plan_land(const ww_design *design, ww_land_plan *plan, ww_arena *arena,
                       const ww_progress *progress, ww_error *error);

// The plan's plane of inland on a finer grid, with coves, inlets and skerries. Check
// `arena->failed`.
ww_plane ww_cut_coast(const ww_design *design, const ww_land_plan *plan, int level,
                      ww_arena *arena);

#endif
