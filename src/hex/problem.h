// The two steady balances that the hexes solve, and how each ties a hex to its six neighbours.
//
//     carried:  heading . grad x - spread * laplacian x + loss x = supply
//     seeping:  -div (conductance grad x) + conductance * loss x = supply
//
// Lengths are km. `x` is a departure from what the globe gives, so it is 0 beyond the map's edge.
#ifndef WW_HEX_PROBLEM_H
#define WW_HEX_PROBLEM_H

#include "hex/grid.h"

enum {
    WW_MOST_UNKNOWNS = 2
};

typedef struct ww_hex_problem {
    const ww_months *east, *north; // the heading, at most 1 long; NULL in a seeping problem
    float spread_km;
    const float *conductance;

    const ww_months *loss; // may be NULL
    float even_loss;       // adds to it everywhere

    int unknowns; // they share all of the above
    const ww_months *supply[WW_MOST_UNKNOWNS];
    ww_months *x[WW_MOST_UNKNOWNS];
} ww_hex_problem;

// What one row's hexes have in common.
typedef struct ww_row_metric {
    float per_dx, per_dy, area;
    float laplacian[WW_SIDES];
    float spread_km;
} ww_row_metric;

static inline ww_row_metric ww_measure_row(const ww_hex_grid *grid, int row, float spread_km) {
    const float dx = ww_hex_dx_km(grid, row);
    const float dy = ww_hex_dy_km(grid);
    const float slanting = 1 / (2 * dy * dy);
    const float level = ww_max(1 / (dx * dx) - slanting / 2, 0);
    const float flare = ww_hex_flare(grid, row);
    const float north = slanting * (1 - flare);
    const float south = slanting * (1 + flare);
    // A split midway between two hexes blurs this much, so every direction must, or spokes show.
    const float split_blur_km = 0.145F * ww_max(dx, dy / 0.866F);
    return (ww_row_metric){
        .per_dx = 1 / dx,
        .per_dy = 1 / dy,
        .area = dx * dy,
        .laplacian = {level, level, north, north, south, south},
        .spread_km = ww_max(spread_km, split_blur_km),
    };
}

// A hex's balance: own * x = supply + the sum of side * the neighbour's x.
typedef struct ww_stencil {
    ww_months side[WW_SIDES], own;
} ww_stencil;

// The heading is split between the two hex axes that it points between, which keeps its direction
// exactly. Spread then makes up whatever sideways blur the split has not already given.
WW_INLINE void ww_carried_stencil(const ww_hex_problem *problem, const ww_row_metric *metric,
                                  const ww_neighbours *around, size_t hex, ww_stencil *stencil) {
    float mixing[WW_SIDES];
    for (int side = 0; side < WW_SIDES; side++) {
        mixing[side] = around->inside[side] ? metric->laplacian[side] : 0;
    }
    const float all_mixing = mixing[0] + mixing[1] + mixing[2] + mixing[3] + mixing[4] + mixing[5];
    static const ww_months no_loss;
    const ww_months *loss = problem->loss ? &problem->loss[hex] : &no_loss;
    const ww_months *east = &problem->east[hex];
    const ww_months *north = &problem->north[hex];
    const float half_area2 = ww_square(metric->area) / 2;
    const float even_loss = problem->even_loss;
    WW_EACH_LANE(m) {
        const float x = east->in[m] * metric->per_dx;
        const float half_y = north->in[m] * metric->per_dy / 2;
        const float slanting_x = ww_clamp(x, -fabsf(half_y), fabsf(half_y));
        const float to_east = x - slanting_x;
        const float to_north_east = half_y + slanting_x;
        const float to_north_west = half_y - slanting_x;

        const float blur = fabsf(to_east) * ww_square(2 * half_y) +
                           fabsf(to_north_east) * ww_square(x - half_y) +
                           fabsf(to_north_west) * ww_square(x + half_y);
        const float length2 = ww_square(east->in[m]) + ww_square(north->in[m]) + 1e-6F;
        const float spread_km = ww_max(metric->spread_km - half_area2 * blur / length2, 0);

        stencil->side[WW_WEST].in[m] = spread_km * mixing[WW_WEST] + ww_max(to_east, 0);
        stencil->side[WW_EAST].in[m] = spread_km * mixing[WW_EAST] - ww_min(to_east, 0);
        stencil->side[WW_SOUTH_WEST].in[m] =
            spread_km * mixing[WW_SOUTH_WEST] + ww_max(to_north_east, 0);
        stencil->side[WW_NORTH_EAST].in[m] =
            spread_km * mixing[WW_NORTH_EAST] - ww_min(to_north_east, 0);
        stencil->side[WW_SOUTH_EAST].in[m] =
            spread_km * mixing[WW_SOUTH_EAST] + ww_max(to_north_west, 0);
        stencil->side[WW_NORTH_WEST].in[m] =
            spread_km * mixing[WW_NORTH_WEST] - ww_min(to_north_west, 0);
        stencil->own.in[m] = spread_km * all_mixing + fabsf(to_east) + fabsf(to_north_east) +
                             fabsf(to_north_west) + loss->in[m] + even_loss;
    }
}

WW_INLINE void ww_seeping_stencil(const ww_hex_problem *problem, const ww_row_metric *metric,
                                  const ww_neighbours *around, size_t hex, ww_stencil *stencil) {
    const float here = problem->conductance[hex];
    float own = here * problem->even_loss;
#pragma GCC unroll 6
    for (int side = 0; side < WW_SIDES; side++) {
        const float weight =
            metric->laplacian[side] * (here + problem->conductance[around->index[side]]) / 2;
        // The edge, where x is 0, is only half as far as a neighbour.
        own += around->inside[side] ? weight : 2 * weight;
        WW_EACH_LANE(m) {
            stencil->side[side].in[m] = weight;
        }
    }
    WW_EACH_LANE(m) {
        stencil->own.in[m] = own;
    }
}

WW_INLINE void ww_make_stencil(const ww_hex_problem *problem, const ww_row_metric *metric,
                               const ww_neighbours *around, size_t hex, ww_stencil *stencil) {
    if (problem->east) {
        ww_carried_stencil(problem, metric, around, hex, stencil);
    } else {
        ww_seeping_stencil(problem, metric, around, hex, stencil);
    }
}

WW_INLINE const ww_months *ww_beside(const ww_months *x, const ww_neighbours *around,
                                     ww_side side) {
    static const ww_months beyond_edge;
    return around->inside[side] ? &x[around->index[side]] : &beyond_edge;
}

#endif
