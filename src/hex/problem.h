// The two steady balances that the hexes solve, and how each ties a hex to its six neighbours.
//
//     carried:  heading . grad x - spread * laplacian x + loss x = supply
//     seeping:  -div (conductance grad x) + conductance * loss x = supply
//
// Lengths are km. `x` is 0 on the map's edge, and any other value there enters through the supply.
#ifndef WW_HEX_PROBLEM_H
#define WW_HEX_PROBLEM_H

#include "hex/grid.h"

enum {
    WW_MOST_UNKNOWNS = 2,
    WW_TILE_HEXES = 24, // a stretch of one row whose equations stay in the nearest cache
};

typedef struct ww_hex_problem {
    const ww_months *east, *north; // the heading, at most 1 long; NULL in a seeping problem
    float spread_km;
    bool spreads_over_edge; // else only the heading carries anything over it
    const float *conductance;

    float even_loss;       // positive
    const ww_months *loss; // adds to it in a carried problem; may be NULL

    int unknowns; // they share all of the above
    ww_months *supply[WW_MOST_UNKNOWNS];
    ww_months *x[WW_MOST_UNKNOWNS];
    float tolerance; // roughly the largest error that may be left in them
} ww_hex_problem;

// What one row's hexes have in common.
typedef struct ww_row_metric {
    float per_dx, per_dy, area;
    float laplacian[WW_SIDES];
    float spread_km;
} ww_row_metric;

ww_row_metric ww_measure_row(const ww_hex_grid *grid, int row, float spread_km);

// Each hex's balance with the rows above and below it taken as they stand:
//     own * x = given + west * the western x + east * the eastern x
typedef struct ww_tile_equations {
    _Alignas(32) ww_months own[WW_TILE_HEXES];
    ww_months west[WW_TILE_HEXES], east[WW_TILE_HEXES];
    ww_months given[WW_MOST_UNKNOWNS][WW_TILE_HEXES];
} ww_tile_equations;

typedef struct ww_tile {
    int row, first_column, count;
} ww_tile;

void ww_write_equations(const ww_hex_grid *grid, const ww_hex_problem *problem,
                        const ww_row_metric *metric, ww_tile tile, ww_tile_equations *equations);

// What a hex's supply gains for each unit of x on one of its sides that is the map's edge.
ww_months ww_inflow_weight(const ww_hex_grid *grid, const ww_hex_problem *problem, int column,
                           int row, ww_side side);

#endif
