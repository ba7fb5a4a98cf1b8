// The solver of the hexes' two steady equations, which advection.c and elliptic.c set out. Lengths
// are km.
#ifndef WW_HEX_SOLVER_H
#define WW_HEX_SOLVER_H

#include "hex/grid.h"

typedef struct ww_hex_solver ww_hex_solver;

// Returns NULL when the arena has failed.
ww_hex_solver *ww_hex_solver_create(const ww_hex_grid *grid, ww_arena *arena);

void ww_hex_solver_start(ww_hex_solver *solver, const ww_hex_problem *problem);

// One cycle. Returns whether the unknowns have settled.
bool ww_hex_solver_cycle(ww_hex_solver *solver);

// Adds to the source what the values beyond the edge bring in, after which x counts as 0 there.
// The solver does so by itself.
void ww_add_inflow(const ww_hex_grid *grid, const ww_hex_problem *problem);

// The rest is what the solver's own files share.

// What one row's hexes have in common.
typedef struct ww_row_metric {
    float per_dx, per_dy, area;
    float laplacian[WW_SIDES];
    float diffusivity_km;
} ww_row_metric;

ww_row_metric ww_measure_row(const ww_hex_grid *grid, int row, float diffusivity_km);

// The edge is only half as far as a neighbour.
WW_INLINE float ww_edge_nearness(const ww_hex_problem *problem) {
    return problem->diffuses_over_edge || !problem->east ? 2 : 0;
}

// A span's neighbours on one side, as a flat run. Off the map they are 0.
WW_INLINE const float *ww_beside(const ww_months *x, const ww_hex_span *span, ww_side side) {
    static const ww_months zeros[WW_TILE_HEXES];
    return (const float *)(span->around.inside[side] ? &x[span->around.index[side]] : zeros);
}

// The LU factors of a row of the elliptic equation.
typedef struct ww_factors {
    float per_pivot, per_last, per_next;
} ww_factors;

// A problem on one of the multigrid's grids.
typedef struct ww_level {
    ww_hex_grid grid;
    ww_hex_problem problem;
    ww_row_metric *metrics;
    ww_factors *factors;

    int tiles_across;
    float *activity;      // how far each tile's neighbours have moved since it was last solved
    float least_activity; // that is worth solving it again for
    float coupling;       // about how strongly a hex is tied to the rows beside it
} ww_level;

// The value beside a row's end is 0, unless the row is a ring.
WW_INLINE ww_months ww_x_at(const ww_level *level, int unknown, int column, int row) {
    const ww_hex_grid *grid = &level->grid;
    if (!grid->wraps && (column < 0 || column >= grid->columns)) {
        return (ww_months){0};
    }
    const int inside = ww_index_within(column, grid->columns, true);
    return level->problem.x[unknown][ww_hex_index(grid, inside, row)];
}

typedef struct ww_tile {
    int row, first_column, count;
} ww_tile;

static inline ww_tile ww_tile_at(const ww_level *level, int row, int tile) {
    const int first = tile * WW_TILE_HEXES;
    return (ww_tile){row, first, ww_clamp_int(level->grid.columns - first, 1, WW_TILE_HEXES)};
}

static inline float *ww_tile_activity(const ww_level *level, int row, int tile) {
    return &level->activity[(size_t)row * level->tiles_across + tile];
}

enum {
    WW_LINE_ROWS = 1 + WW_MOST_UNKNOWNS // the room in a `line`, which is scratch
};

// Each solves a row whole, with the rows beside it as they stand, and returns the largest change.
float ww_relax_advective(const ww_level *level, int row, bool downward, ww_months *line);
float ww_relax_elliptic(const ww_level *level, int row, ww_months *line);

// Each leaves in `line` a row of residuals for each unknown.
void ww_advective_residuals(const ww_level *level, int row, ww_months *line);
void ww_elliptic_residuals(const ww_level *level, int row, ww_months *line);

// What a hex's source gains for each unit of x on one of its sides that is the map's edge.
ww_months ww_inflow_weight(const ww_hex_problem *problem, const ww_row_metric *metric, size_t hex,
                           ww_side side);

void ww_factor_elliptic(const ww_level *level, int row);

// Restriction or prolongation, between two grids over the same map.
typedef struct ww_transfer {
    ww_hex_grid from, to;
    // For each of the target's columns, by the parity of its row and then of the source's row.
    struct ww_column_taps *taps[2][2];
} ww_transfer;

// One that is `summed` keeps a row's total, where another interpolates and stays sharper. The
// caller checks whether the arena has failed.
ww_transfer ww_make_transfer(const ww_hex_grid *from, const ww_hex_grid *to, bool summed,
                             ww_arena *arena);

// The rows of the source that one of the target's takes, and their shares in it.
typedef struct ww_row_taps {
    int first, count;
    float weight[3];
} ww_row_taps;

// To a grid half as fine, each hex takes the mean of the two rows that it covers.
ww_row_taps ww_rows_under(const ww_transfer *transfer, int to_row);

// Adds `weight` times one of the source's rows to one of the target's.
void ww_add_row(const ww_transfer *transfer, int from_row, const ww_months *from, float weight,
                int to_row, ww_months *to);

// These two give one row of `to`, which is the whole grid's array.
void ww_restrict_months(const ww_transfer *transfer, const ww_months *from, int row, ww_months *to);
void ww_restrict_conductance(const ww_transfer *transfer, const float *from, int row, float *to);

// Leaves in `line` the coarser grid's values along one row of the finer, times `weight`.
void ww_prolong_row(const ww_transfer *transfer, const ww_months *from, float weight, int row,
                    ww_months *line);

#endif
