#include "terrain/generate/sea_floor.h"

#include "base/maths.h"
#include "terrain/generate/shore.h"
#include "terrain/relief/pixels.h"

static const float shallowest_m = 2, shelf_edge_m = 150, deep_m = 4300, hills_m = 900;

// In breadths of the land.
static const float narrowest_shelf = 0.008F, broadest_shelf = 0.085F, slope_width = 0.045F;

static float depth_m(const ww_design *design, const ww_plane *inland, const ww_plane *skirts,
                     int cell) {
    const ww_spot place = ww_spot_of(inland, cell);
    const float offshore = ww_max(-inland->values[cell], 0);
    const float calm =
        ww_smoothstep(-0.6F, 0.9F,
                      ww_design_noise(design, inland, place, WW_CHANCE_SHELF, 0.45F, 4) -
                          3 * skirts->values[cell]);
    const float shelf = ww_mix(narrowest_shelf, broadest_shelf, calm);
    const float canyons =
        1 + 0.35F * ww_design_noise(design, inland, place, WW_CHANCE_CANYONS, 0.07F, 2);
    const float descent = 1 - ww_exp(-ww_max(offshore - shelf, 0) / (slope_width * canyons));
    const float hills = ww_design_noise(design, inland, place, WW_CHANCE_ABYSS, 0.4F, 4);
    return shallowest_m + shelf_edge_m * ww_min(offshore / shelf, 1) +
           ww_square(descent) * (deep_m + hills_m * hills);
}

// From any land at all, so that a skerry stands on a bank. The blur hides the grid's directions.
static ww_plane distance_inland(const ww_plane *grid, const ww_terrain *terrain, float breadth,
                                ww_arena *arena) {
    const float least_land = 0.02F;
    const ww_plane land = ww_plane_like(grid, arena);
    if (arena->failed) {
        return land;
    }
    ww_gather_land(terrain, &land);
    for (int cell = 0; cell < ww_plane_cells(&land); cell++) {
        land.values[cell] -= least_land;
    }
    const ww_plane distance = ww_shore_distance(&land, breadth, arena);
    return ww_plane_blurred(&distance, 0.012F * breadth, arena);
}

void ww_sink_sea_floor(const ww_design *design, const ww_land_plan *plan, const ww_terrain *terrain,
                       ww_arena *arena) {
    const float breadth = ww_design_breadth(design);
    const ww_plane inland = distance_inland(&plan->inland, terrain, breadth, arena);
    const ww_plane skirts = ww_plane_blurred(&plan->crests, 0.08F * breadth, arena);
    const ww_plane depths_m = ww_plane_like(&inland, arena);
    if (arena->failed) {
        return;
    }
#pragma omp parallel for schedule(dynamic, 1024)
    for (int cell = 0; cell < ww_plane_cells(&inland); cell++) {
        depths_m.values[cell] =
            inland.values[cell] > 0 ? shallowest_m : depth_m(design, &inland, &skirts, cell);
    }
#pragma omp parallel for
    for (int row = 0; row < terrain->height; row++) {
        const float down = ((float)row + 0.5F) / (float)terrain->height;
        for (int column = 0; column < terrain->width; column++) {
            const size_t pixel = (size_t)row * terrain->width + column;
            if (!terrain->land[pixel]) {
                terrain->elevation_m[pixel] =
                    -ww_plane_at(&depths_m, ((float)column + 0.5F) / (float)terrain->width, down);
            }
        }
    }
}
