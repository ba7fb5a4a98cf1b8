// The relief maker: a coast, and perhaps a sketch of ridges, become eroded heights. Ranges are
// laid out (ranges.h), the land is lifted round them (uplift.h), rivers carve it on ever finer
// grids (erosion.h), and the result is spread over the pixels and drained (pixels.h, pits.h).
#ifndef WW_TERRAIN_RELIEF_RELIEF_H
#define WW_TERRAIN_RELIEF_RELIEF_H

#include "terrain/relief/plane.h"

// Each level of grid has twice the columns and rows of the one before.
enum {
    WW_PLAN_LEVEL = 2,  // on which ranges are laid out
    WW_COAST_LEVEL = 4, // about a million cells
};

typedef struct ww_relief_recipe {
    uint32_t seed;
    float ruggedness; // 0 to 1
    float peak_m;
    const ww_plane *ridges; // 0 to 1, on the grid of ww_relief_plan(); NULL invents ranges
    bool ridges_only;       // heights fade to 0 away from the ridges, and are left undrained
    bool by_hand;           // the user drew the ridges, and wants no others
    // NULL, or the coast at WW_COAST_LEVEL, which keeps the valleys apart from the number of
    // pixels.
    const ww_plane *land;
} ww_relief_recipe;

ww_relief_recipe ww_relief_recipe_of(const ww_terrain_params *params);

// A grid without values, for a map whose height over its width is `tallness`.
ww_plane ww_relief_grid(double tallness, ww_bounds bounds, int level);

// The share of land in each cell of the grid on which ranges are laid out. The grid depends on the
// map's proportions but not on its size. Check `arena->failed`.
ww_plane ww_relief_plan(const ww_terrain *terrain, ww_arena *arena);

// Reads the terrain's `land` and `bounds`, and sets all of `elevation_m`. Land is above 0, the sea
// is at 0, and from each pixel of land a path leads down to the sea or off the map.
ww_status ww_make_relief(const ww_relief_recipe *recipe, ww_terrain *terrain,
                         const ww_progress *progress, ww_error *error);

#endif
