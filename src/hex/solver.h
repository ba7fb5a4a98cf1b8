// Brings a hex problem to its steady state, by sweeps down and up the map. Coarser grids correct
// what fine hexes would pass on only slowly.
#ifndef WW_HEX_SOLVER_H
#define WW_HEX_SOLVER_H

#include "base/arena.h"
#include "hex/problem.h"

typedef struct ww_hex_solver ww_hex_solver;

// Returns NULL when the arena has failed.
ww_hex_solver *ww_hex_solver_create(const ww_hex_grid *grid, ww_arena *arena);

void ww_hex_solver_start(ww_hex_solver *solver, const ww_hex_problem *problem);

// One cycle. Returns whether the unknowns have settled.
bool ww_hex_solver_improve(ww_hex_solver *solver);

#endif
