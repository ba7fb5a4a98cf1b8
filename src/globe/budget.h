// The one equation behind heat, moisture, pressure and currents: the steady budget of something
// that is carried, mixed, lost and supplied,
//
//     u . grad x - div (mixing grad x) + loss x = supply
//
// solved on the globe for twelve months at once, by multigrid with whole rings as its smoother.
#ifndef WW_GLOBE_BUDGET_H
#define WW_GLOBE_BUDGET_H

#include "base/arena.h"
#include "globe/field.h"

// The share of each cell's east and south edge that lets anything through.
typedef struct ww_openings {
    ww_steady_field east, south;
} ww_openings;

// Lengths are metres; any unit of time will do. `loss` is positive everywhere.
typedef struct ww_budget {
    ww_field u, v, mixing, loss, supply;
    struct ww_budget_level *levels;
} ww_budget;

// Returns NULL when the arena has failed.
ww_budget *ww_budget_create(ww_arena *arena);

// Improves `x` by a fixed number of cycles, so that the result is a smooth function of the input.
// `openings` may be NULL.
void ww_budget_solve(ww_budget *budget, const ww_sphere *sphere, const ww_openings *openings,
                     int cycles, ww_field *x);

#endif
