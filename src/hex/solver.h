// Brings a hex problem to its steady state. Each row is solved whole, in sweeps down and up the
// map, and coarser grids correct what fine hexes would pass on only slowly.
#ifndef WW_HEX_SOLVER_H
#define WW_HEX_SOLVER_H

#include "base/arena.h"
#include "hex/problem.h"

typedef struct ww_hex_solver ww_hex_solver;

// Returns NULL when the arena has failed.
ww_hex_solver *ww_hex_solver_create(const ww_hex_grid *grid, ww_arena *arena);

// Improves the problem's unknowns until a cycle changes none by more than `tolerance`. Returns
// whether that happened within `most_cycles`.
bool ww_hex_solve(ww_hex_solver *solver, const ww_hex_problem *problem, float tolerance,
                  int most_cycles);

#endif
