// The terrain made fit to draw at one size: a smooth coast, heights without terraces, and the light
// on the slopes. It is kept no finer than the picture or the terrain, whichever is coarser.
#ifndef WW_RENDER_LANDSCAPE_LANDSCAPE_H
#define WW_RENDER_LANDSCAPE_LANDSCAPE_H

#include "base/progress.h"
#include "render/landscape/light.h"

typedef struct ww_landscape {
    ww_frame frame; // which the grids fill
    ww_grid shore;  // above 0 on land, below at sea
    ww_grid lakes;  // above 0 on a lake; without values if the terrain has none
    ww_grid height_m, depth_m;
    ww_grid land_light, floor_light;
    ww_grid land_nearby;
    ww_grid guessed_depth_m; // only without a floor, and coarser than the others
    bool has_floor;
    float px_per_cell;
    float least_shore_slope; // for each cell, near a coast
    ww_lighting land_lighting, floor_lighting;
    const uint8_t *on_map; // above 0 for each pixel that the map touches; NULL if all are
    size_t on_map_stride;
} ww_landscape;

// Its grids fill the frame, in any projection. The caller frees `arena` whether or not this
// succeeds.
ww_status ww_landscape_build(ww_landscape *landscape, ww_arena *arena, const ww_terrain *terrain,
                             const ww_frame *frame, const ww_progress *progress, ww_error *error);

// Blurs the staircase of pixels away, by a share from 0 to 1. Every cell stays on its own side.
void ww_round_shore(ww_grid *shore, float blur_share, ww_grid scratch[2]);

#endif
