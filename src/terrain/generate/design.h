// What every step of the world maker works from. Its planes of "inland" hold roughly the distance
// from the shore, in breadths of the land, and are negative at sea.
#ifndef WW_TERRAIN_GENERATE_DESIGN_H
#define WW_TERRAIN_GENERATE_DESIGN_H

#include "terrain/generate/generate.h"
#include "terrain/relief/path.h"

typedef struct ww_design {
    ww_land_request request;
    uint32_t seed;
    float land_share, ruggedness;
    double tallness;  // the map's height over its width
    ww_bounds bounds; // go all round only for a planet
} ww_design;

// Each use of chance has a seed of its own.
typedef enum ww_chance {
    WW_CHANCE_BODIES,
    WW_CHANCE_BLOCKS,
    WW_CHANCE_BENDS,
    WW_CHANCE_FOLDS,
    WW_CHANCE_CRINKLES,
    WW_CHANCE_LOBES,
    WW_CHANCE_FEATURES,
    WW_CHANCE_GIRTH,
    WW_CHANCE_ROCK,
    WW_CHANCE_BAYS,
    WW_CHANCE_COVES,
    WW_CHANCE_INLETS,
    WW_CHANCE_FRAME,
    WW_CHANCE_SHELF,
    WW_CHANCE_ABYSS,
    WW_CHANCE_CANYONS,
} ww_chance;

static inline uint32_t ww_design_seed(const ww_design *design, ww_chance use) {
    const uint32_t most_uses = 32; // so that a new use leaves every seed its land
    return design->seed * most_uses + use;
}

// The size of a continent, in sides.
float ww_design_breadth(const ww_design *design);

// Zeroes, on one of the relief maker's grids. Check `arena->failed`.
ww_plane ww_design_plane(const ww_design *design, int level, ww_arena *arena);

// `size` is in breadths.
float ww_design_noise(const ww_design *design, const ww_plane *grid, ww_spot place, ww_chance use,
                      float size, int octaves);

// How far a place is, in breadths, from where there must be sea: the borders, or a planet's poles.
float ww_design_room(const ww_design *design, ww_spot place);

// How far a place is from an arm's edge, and how far along that edge, as shares of the map.
float ww_from_edge(ww_edge edge, ww_spot place);
float ww_along_edge(ww_edge edge, ww_spot place);

static inline ww_spot ww_spot_of(const ww_plane *plane, int cell) {
    return (ww_spot){ww_plane_across(plane, cell), ww_plane_down(plane, cell)};
}

#endif
