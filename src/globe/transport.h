// The one equation behind heat, moisture, pressure and currents: steady advection and diffusion,
//
//     u . grad x - div (diffusivity grad x) + decay x = source
//
// solved on the globe for twelve months at once, by multigrid with whole rings as its smoother.
#ifndef WW_GLOBE_TRANSPORT_H
#define WW_GLOBE_TRANSPORT_H

#include "base/arena.h"
#include "globe/field.h"

// The share of each cell's east and south edge that lets anything through.
typedef struct ww_openings {
    ww_steady_field east, south;
} ww_openings;

// Lengths are metres; any unit of time will do. `decay` is positive everywhere.
typedef struct ww_transport {
    ww_field u, v, diffusivity, decay, source;
    struct ww_transport_level *levels;
} ww_transport;

// Returns NULL when the arena has failed.
ww_transport *ww_transport_create(ww_arena *arena);

// Improves `x` by a fixed number of cycles, so that the result is a smooth function of the input.
// `openings` may be NULL.
void ww_transport_solve(ww_transport *transport, const ww_sphere *sphere,
                        const ww_openings *openings, int cycles, ww_field *x);

#endif
