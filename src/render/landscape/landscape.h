// The terrain made fit to draw at one size: a smooth coast, heights without terraces, and the light
// on the slopes. It is kept no finer than the picture or the terrain, whichever is coarser.
#ifndef WW_RENDER_LANDSCAPE_H
#define WW_RENDER_LANDSCAPE_H

#include "base/progress.h"
#include "render/projection/projection.h"

// The light of a sun in the north-west on the slopes of a surface.

typedef struct ww_lighting {
    float cells_per_pt;
    float side_shadow; // darkens slopes across the light, lest a range along it vanish
    float gain;        // if 0, it is chosen to suit the surface, and set
} ww_lighting;

// 0 on the level, and about 1 on a typical slope that faces the sun.
void ww_light_slopes(ww_grid *light, const ww_grid *surface_m, ww_lighting *lighting,
                     ww_grid scratch[2]);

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

// The same with only the shore, the lakes and the heights, which is all that ink needs.
ww_status ww_landscape_build_unlit(ww_landscape *landscape, ww_arena *arena,
                                   const ww_terrain *terrain, const ww_frame *frame);

// A landscape laid out again in a projection, so that coasts and light are found on the picture
// itself: lines keep one weight, and there is no seam or pinch.

// The noise in a guessed sea floor. No change of the land alters it, so a view keeps it.
// A zeroed one is empty.
typedef struct ww_swells {
    ww_grid values;
    ww_arena arena;
} ww_swells;

// The same for a frame without a projection. `kept` may be NULL.
ww_status ww_landscape_build_flat(ww_landscape *landscape, ww_arena *arena,
                                  const ww_terrain *terrain, const ww_frame *frame, ww_swells *kept,
                                  const ww_progress *progress, ww_error *error);

// The width of the flat landscape whose cells would be the frame's pixels. Its projection is in
// use.
double ww_matching_width(const ww_frame *frame, const ww_terrain *terrain);

// `flat` fills its bounds. The work follows the frame's size alone. False when the arena fails.
bool ww_landscape_project(ww_landscape *landscape, ww_arena *arena, const ww_landscape *flat,
                          const ww_frame *frame);

// The ground under a run of pixels: from a landscape for a map, or from the bare terrain.

// The land or the sea. Where a pixel has no share of it, its numbers are finite but mean nothing.
typedef struct ww_pixel_span {
    ww_run run;
    bool land;
    bool any; // if not, only `share` is set
    float share[WW_RUN_PX];
    float elevation_m[WW_RUN_PX]; // at sea, the floor
    float light[WW_RUN_PX];       // -1 in deep shadow, 0 on the level, 1 in full sun
    float land_nearby[WW_RUN_PX]; // at sea: about 0.5 at the coast, and 0 far from it
} ww_pixel_span;

// A pixel on the coast has a land side and a sea side. One outside the map has neither.
typedef struct ww_run_ground {
    float inland_px[WW_RUN_PX]; // from the coast, negative at sea; true only within a few pixels
    ww_pixel_span land, sea;
} ww_run_ground;

void ww_landscape_run(const ww_landscape *landscape, const ww_run *run, ww_run_ground *ground);

// Sets only the land's shares and heights.
void ww_landscape_land(const ww_landscape *landscape, const ww_run *run, ww_run_ground *ground);

// The share of each pixel that is lake, if the landscape has lakes.
void ww_landscape_lakes(const ww_landscape *landscape, const ww_run *run, float shares[WW_RUN_PX]);

// Flat, and without a coast.
void ww_terrain_run(const ww_terrain *terrain, const ww_frame *frame, const ww_run *run,
                    ww_run_ground *ground);

// As the picture shows it, but with no sea floor.
ww_ground ww_landscape_ground(const ww_landscape *landscape, ww_lat_lon place);

#endif
