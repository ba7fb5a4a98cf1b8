// What the steps of the world maker share. The broad mass of the land is laid out (mass.c); ranges,
// gulfs and islands reshape it (features.c); the shore is cut (coast.c); the relief maker raises
// the land, and the sea gets a floor (generate.c). Grids of "inland" hold roughly the distance from
// the shore, in breadths of the land, and are negative at sea.
#ifndef WW_TERRAIN_GENERATE_DESIGN_H
#define WW_TERRAIN_GENERATE_DESIGN_H

#include "terrain/relief/relief.h"

typedef struct ww_design {
    ww_land_request request;
    uint32_t seed;
    float land_share, ruggedness;
    double tallness;  // the map's height over its width
    ww_bounds bounds; // go all round only for a planet
} ww_design;

// Each use of randomness has a seed of its own.
typedef enum ww_seed_use {
    WW_SEED_BODIES,
    WW_SEED_BLOCKS,
    WW_SEED_BENDS,
    WW_SEED_FOLDS,
    WW_SEED_CRINKLES,
    WW_SEED_LOBES,
    WW_SEED_FEATURES,
    WW_SEED_WIDTH,
    WW_SEED_ROCK,
    WW_SEED_BAYS,
    WW_SEED_COVES,
    WW_SEED_INLETS,
    WW_SEED_FRAME,
    WW_SEED_SHELF,
    WW_SEED_ABYSS,
    WW_SEED_CANYONS,
} ww_seed_use;

static inline uint32_t ww_design_seed(const ww_design *design, ww_seed_use use) {
    const uint32_t most_uses = 32; // so that a new use leaves every seed its land
    return design->seed * most_uses + use;
}

// The size of a continent, in sides.
float ww_design_breadth(const ww_design *design);

// Zeroes, on one of the relief maker's grids. Check `arena->failed`.
ww_grid ww_design_grid(const ww_design *design, int level, ww_arena *arena);

// `size` is in breadths.
float ww_design_noise(const ww_design *design, const ww_grid *grid, ww_uv place, ww_seed_use use,
                      float size, int octaves);

// How far a place is, in breadths, from where there must be sea: the borders, or a planet's poles.
float ww_design_room(const ww_design *design, ww_uv place);

// How far a place is from an edge, as a share of the map.
float ww_from_edge(ww_edge edge, ww_uv place);

// Measuring and tidying grids whose land is above 0. After each call, check `arena->failed`.

// Raises or lowers the whole grid until that share of its area is land.
void ww_set_land_share(const ww_grid *grid, float land_share, ww_arena *arena);

// Turns each enclosed water of less than `least_share` of the map into land.
void ww_fill_ponds(const ww_grid *grid, float least_share, ww_arena *arena);

typedef struct ww_landmasses {
    float largest_share; // of all the land
    int continents;      // each with a twentieth of the land or more
} ww_landmasses;

ww_landmasses ww_count_landmasses(const ww_grid *grid, ww_arena *arena);

// The distance from the shore in units of `unit` sides, negative at sea.
ww_grid ww_shore_distance(const ww_grid *grid, float unit, ww_arena *arena);

// A grid of inland at WW_PLAN_LEVEL. Check `arena->failed`.
ww_grid ww_lay_out_mass(const ww_design *design, ww_arena *arena);

// Reshapes `inland`, and returns the ranges' crests, from 0 to 1. Check `arena->failed`.
ww_grid ww_add_features(const ww_design *design, const ww_grid *inland, ww_arena *arena);

// All at WW_PLAN_LEVEL.
typedef struct ww_land_plan {
    ww_grid inland;
    ww_grid crests;
    ww_grid roughness; // 0 to 1
} ww_land_plan;

// Of a few layouts, the first that has the shape asked for, or else the nearest to it.
ww_status ww_plan_land(const ww_design *design, ww_land_plan *plan, ww_arena *arena,
                       const ww_progress *progress, ww_error *error);

// The plan's `inland` on a finer grid, with coves, inlets and skerries. Check
// `arena->failed`.
ww_grid ww_cut_coast(const ww_design *design, const ww_land_plan *plan, int level, ww_arena *arena);

#endif
