// Nesting. A map's hexes lie within a wider and coarser grid, and that within another, until all
// the ground that can reach them is covered. The stage runs on each from the outermost in, and each
// takes from the last what blows in over its edge.
#ifndef WW_HEX_NEST_H
#define WW_HEX_NEST_H

#include "hex/grid.h"
#include "terrain/terrain.h"

enum {
    WW_MOST_NESTS = 6
};

// Returns how many grids there are round `grid`, the nearest first: none round a whole globe.
int ww_plan_nests(const ww_hex_grid *grid, ww_hex_grid nests[WW_MOST_NESTS]);

// The ground under one of them. Returns false when the arena has failed.
bool ww_survey_nest(const ww_hex_grid *nest, const ww_terrains *terrains, ww_arena *arena,
                    ww_terrain *ground);

#endif
