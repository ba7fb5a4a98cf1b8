#include "hex/solver.h"

#include "hex/sweep.h"
#include <stdlib.h>
#define CARRY_REACH (getenv("CR") ? (float)atof(getenv("CR")) : 1.5F)
#define SEEP_REACH (getenv("SR") ? (float)atof(getenv("SR")) : 0.25F)

enum {
    MOST_LEVELS = 10,
    FEWEST_ROWS = 4,
    COARSEST_SWEEPS = 2,
};

// Coarse hex (c, r) covers columns 2c and 2c + 1 of rows 2r and 2r + 1, or nearly so when the finer
// grid's counts are odd. Only the coarser levels own what their problem points to.
typedef struct level {
    ww_sweeper sweeper;
    ww_months *east, *north, *loss, *supply[WW_MOST_UNKNOWNS], *x[WW_MOST_UNKNOWNS];
    float *conductance;
    ww_months *residual[WW_MOST_UNKNOWNS];
} level;

struct ww_hex_solver {
    int level_count, coarsest; // the second is the last that this problem uses
    level levels[MOST_LEVELS];
};

static void add_level(ww_hex_solver *solver, ww_arena *arena) {
    level *fine = &solver->levels[solver->level_count - 1];
    level *coarse = &solver->levels[solver->level_count++];
    ww_hex_grid grid = fine->sweeper.grid;
    grid.rows = (grid.rows + 1) / 2;
    grid.columns = grid.columns > 2 ? (grid.columns + 1) / 2 : 2;
    const size_t count = ww_hex_count(&grid);
    coarse->sweeper = ww_make_sweeper(&grid, arena);
    coarse->east = WW_NEW(arena, ww_months, count);
    coarse->north = WW_NEW(arena, ww_months, count);
    coarse->loss = WW_NEW(arena, ww_months, count);
    coarse->conductance = WW_NEW(arena, float, count);
    for (int i = 0; i < WW_MOST_UNKNOWNS; i++) {
        coarse->supply[i] = WW_NEW(arena, ww_months, count);
        coarse->x[i] = WW_NEW(arena, ww_months, count);
        fine->residual[i] = WW_NEW(arena, ww_months, ww_hex_count(&fine->sweeper.grid));
    }
}

ww_hex_solver *ww_hex_solver_create(const ww_hex_grid *grid, ww_arena *arena) {
    ww_hex_solver *solver = WW_NEW(arena, ww_hex_solver, 1);
    if (!solver) {
        return NULL;
    }
    solver->levels[solver->level_count++].sweeper = ww_make_sweeper(grid, arena);
    while (solver->level_count < MOST_LEVELS &&
           solver->levels[solver->level_count - 1].sweeper.grid.rows >= 2 * FEWEST_ROWS) {
        add_level(solver, arena);
    }
    return arena->failed ? NULL : solver;
}

// The other grid's values at a hex, or `shift` of that grid's rows to the south of it.
WW_INLINE ww_hex_blend blend_from(const ww_hex_grid *from, const ww_hex_grid *to, int column,
                                  int row, float shift) {
    return ww_hex_blend_at(
        from, (float)ww_hex_x(column, row) * ((float)from->columns / (float)to->columns),
        ((float)row + 0.5F) * ((float)from->rows / (float)to->rows) + shift);
}

// A coarse hex takes the mean of the two rows that it covers, so that no row is missed.
WW_VECTORISED static void coarsen_row(ww_hex_grid fine_grid, const ww_months *fine,
                                      ww_hex_grid grid, int row, ww_months *coarse) {
    for (int column = 0; column < grid.columns; column++) {
        const ww_hex_blend upper = blend_from(&fine_grid, &grid, column, row, -0.5F);
        const ww_hex_blend lower = blend_from(&fine_grid, &grid, column, row, 0.5F);
        const ww_months north = ww_blend_months(&upper, fine);
        const ww_months south = ww_blend_months(&lower, fine);
        WW_EACH_LANE(m) {
            coarse[ww_hex_index(&grid, column, row)].in[m] = (north.in[m] + south.in[m]) / 2;
        }
    }
}

static const ww_months *coarsen(const level *fine, const ww_months *from, const level *coarse,
                                ww_months *to) {
    if (!from) {
        return NULL;
    }
#pragma omp parallel for
    for (int row = 0; row < coarse->sweeper.grid.rows; row++) {
        coarsen_row(fine->sweeper.grid, from, coarse->sweeper.grid, row, to);
    }
    return to;
}

static void coarsen_problem(const level *fine, level *coarse) {
    const ww_hex_grid *grid = &coarse->sweeper.grid;
    ww_hex_problem problem = fine->sweeper.problem;
    for (int i = 0; i < WW_MOST_UNKNOWNS; i++) {
        problem.supply[i] = coarse->supply[i];
        problem.x[i] = coarse->x[i];
    }
    problem.east = coarsen(fine, problem.east, coarse, coarse->east);
    problem.north = coarsen(fine, problem.north, coarse, coarse->north);
    problem.loss = coarsen(fine, problem.loss, coarse, coarse->loss);
    if (problem.conductance) {
#pragma omp parallel for
        for (int row = 0; row < grid->rows; row++) {
            for (int column = 0; column < grid->columns; column++) {
                const ww_hex_blend blend = blend_from(&fine->sweeper.grid, grid, column, row, 0);
                coarse->conductance[ww_hex_index(grid, column, row)] =
                    ww_blend_value(&blend, problem.conductance);
            }
        }
        problem.conductance = coarse->conductance;
    }
    ww_pose(&coarse->sweeper, &problem);
}

// Sweeps alone settle a level whose rows lie farther apart than anything spreads or seeps.
static bool needs_coarser(const ww_sweeper *sweeper) {
    const ww_hex_problem *problem = &sweeper->problem;
    const float reach_km =
        problem->east ? CARRY_REACH * problem->spread_km : SEEP_REACH / sqrtf(problem->even_loss);
    return ww_hex_dy_km(&sweeper->grid) < reach_km;
}

void ww_hex_solver_start(ww_hex_solver *solver, const ww_hex_problem *problem) {
    level *levels = solver->levels;
    ww_pose(&levels[0].sweeper, problem);
    ww_start_from_zero(&levels[0].sweeper);
    for (solver->coarsest = 0; solver->coarsest + 1 < solver->level_count &&
                               needs_coarser(&levels[solver->coarsest].sweeper);
         solver->coarsest++) {
        coarsen_problem(&levels[solver->coarsest], &levels[solver->coarsest + 1]);
    }
}

static void hand_down_residual(const level *fine, level *coarse) {
    const ww_hex_grid *grid = &fine->sweeper.grid;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < grid->rows; row++) {
        const size_t first = ww_hex_index(grid, 0, row);
        ww_months *const residuals[] = {&fine->residual[0][first], &fine->residual[1][first]};
        ww_find_residuals(&fine->sweeper, row, residuals);
    }
    for (int i = 0; i < fine->sweeper.problem.unknowns; i++) {
        coarsen(fine, fine->residual[i], coarse, coarse->supply[i]);
    }
    ww_start_from_zero(&coarse->sweeper);
}

// Returns the largest correction.
WW_VECTORISED static float correct_tile(const level *coarse, const ww_sweeper *fine, ww_tile tile) {
    const ww_hex_grid coarse_grid = coarse->sweeper.grid;
    const ww_hex_grid grid = fine->grid;
    ww_months largest = {0};
    for (int column = tile.first_column; column < tile.first_column + tile.count; column++) {
        const ww_hex_blend blend = blend_from(&coarse_grid, &grid, column, tile.row, 0);
        for (int i = 0; i < fine->problem.unknowns; i++) {
            const ww_months correction = ww_blend_months(&blend, coarse->x[i]);
            ww_months *x = &fine->problem.x[i][ww_hex_index(&grid, column, tile.row)];
            WW_EACH_LANE(m) {
                x->in[m] += correction.in[m];
                largest.in[m] = ww_max(largest.in[m], fabsf(correction.in[m]));
            }
        }
    }
    return ww_months_max(&largest);
}

static float correct(const level *coarse, const ww_sweeper *fine) {
    float largest = 0;
#pragma omp parallel for reduction(max : largest)
    for (int row = 0; row < fine->grid.rows; row++) {
        for (int tile = 0; tile < fine->tiles_across; tile++) {
            const float correction = correct_tile(coarse, fine, ww_tile_at(fine, row, tile));
            *ww_stirring_of(fine, row, tile) += correction;
            largest = ww_max(largest, correction);
        }
    }
    return largest;
}

// A V-cycle.
bool ww_hex_solver_improve(ww_hex_solver *solver) {
    level *levels = solver->levels;
    const int coarsest = solver->coarsest;
    for (int depth = 0; depth < coarsest; depth++) {
        ww_sweep(&levels[depth].sweeper, true);
        hand_down_residual(&levels[depth], &levels[depth + 1]);
    }
    float change = 0;
    for (int i = 0; i < (coarsest > 0 ? COARSEST_SWEEPS : 1); i++) {
        change = ww_sweep(&levels[coarsest].sweeper, true);
        change = ww_max(change, ww_sweep(&levels[coarsest].sweeper, false));
    }
    for (int depth = coarsest - 1; depth >= 0; depth--) {
        change = correct(&levels[depth + 1], &levels[depth].sweeper);
        change = ww_max(change, ww_sweep(&levels[depth].sweeper, false));
    }
    const ww_sweeper *finest = &levels[0].sweeper;
    return change <= (coarsest > 0 ? finest->problem.tolerance : finest->least_stirring);
}
