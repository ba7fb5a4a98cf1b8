#include "hex/solver.h"

#include "hex/sweep.h"
#include "hex/transfer.h"

enum {
    MOST_LEVELS = 10,
    FEWEST_ROWS = 4,
    COARSEST_SWEEPS = 2,
    RUNAWAY_GROWTH = 100,
};

// Only the coarser levels own what their problem points to.
typedef struct level {
    ww_sweeper sweeper;
    ww_transfer from_finer, to_finer;
    ww_months *east, *north, *loss, *supply[WW_MOST_UNKNOWNS], *x[WW_MOST_UNKNOWNS];
    float *conductance;
    ww_months *residual[WW_MOST_UNKNOWNS];
} level;

struct ww_hex_solver {
    int level_count, coarsest; // the second is the last that this problem uses
    float first_change;        // of this problem; 0 before its first cycle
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
    coarse->from_finer = ww_make_transfer(&fine->sweeper.grid, &grid, arena);
    coarse->to_finer = ww_make_transfer(&grid, &fine->sweeper.grid, arena);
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

static const ww_months *coarsened(const level *coarse, const ww_months *from, ww_months *to) {
    if (from) {
        ww_coarsen(&coarse->from_finer, from, to);
    }
    return from ? to : NULL;
}

static void coarsen_problem(const level *fine, level *coarse) {
    ww_hex_problem problem = fine->sweeper.problem;
    for (int i = 0; i < WW_MOST_UNKNOWNS; i++) {
        problem.supply[i] = coarse->supply[i];
        problem.x[i] = coarse->x[i];
    }
    problem.east = coarsened(coarse, problem.east, coarse->east);
    problem.north = coarsened(coarse, problem.north, coarse->north);
    problem.loss = coarsened(coarse, problem.loss, coarse->loss);
    if (problem.conductance) {
        ww_coarsen_steady(&coarse->from_finer, problem.conductance, coarse->conductance);
        problem.conductance = coarse->conductance;
    }
    ww_pose(&coarse->sweeper, &problem);
}

// Sweeps alone settle a level whose rows lie farther apart than anything spreads in a calm, or
// seeps.
static bool needs_coarser(const ww_sweeper *sweeper) {
    const ww_hex_problem *problem = &sweeper->problem;
    const float reach_km =
        sqrtf((problem->east ? ww_max(problem->spread_km, 1e-3F) : 1) / problem->even_loss);
    return ww_hex_dy_km(&sweeper->grid) < (problem->east ? 1 : 0.6F) * reach_km;
}

void ww_hex_solver_start(ww_hex_solver *solver, const ww_hex_problem *problem) {
    level *levels = solver->levels;
    ww_pose(&levels[0].sweeper, problem);
    ww_start_from_zero(&levels[0].sweeper);
    solver->first_change = 0;
    for (solver->coarsest = 0; solver->coarsest + 1 < solver->level_count &&
                               needs_coarser(&levels[solver->coarsest].sweeper);
         solver->coarsest++) {
        coarsen_problem(&levels[solver->coarsest], &levels[solver->coarsest + 1]);
    }
}

static void restrict_residual(const level *fine, level *coarse) {
    const ww_hex_grid *grid = &fine->sweeper.grid;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < grid->rows; row++) {
        const size_t first = ww_hex_index(grid, 0, row);
        ww_months *const residuals[] = {&fine->residual[0][first], &fine->residual[1][first]};
        ww_find_residuals(&fine->sweeper, row, residuals);
    }
    for (int i = 0; i < fine->sweeper.problem.unknowns; i++) {
        ww_coarsen(&coarse->from_finer, fine->residual[i], coarse->supply[i]);
    }
    ww_start_from_zero(&coarse->sweeper);
}

// Returns the largest correction.
static float correct(const level *coarse, const ww_sweeper *fine) {
    float largest = 0;
#pragma omp parallel for schedule(dynamic, 8) reduction(max : largest)
    for (int row = 0; row < fine->grid.rows; row++) {
        for (int tile = 0; tile < fine->tiles_across; tile++) {
            float correction = 0;
            for (int i = 0; i < fine->problem.unknowns; i++) {
                correction = ww_max(correction, ww_add_refined(&coarse->to_finer, coarse->x[i],
                                                               ww_tile_at(fine, row, tile),
                                                               fine->problem.x[i]));
            }
            *ww_stirring_of(fine, row, tile) += correction;
            largest = ww_max(largest, correction);
        }
    }
    return largest;
}

// On hexes that are stretched a thousandfold, the coarser levels' corrections can grow without
// end. Sweeps alone are slow, but never do.
static void stop_runaway(ww_hex_solver *solver, float change) {
    if (solver->first_change == 0) {
        solver->first_change = change;
    }
    if (solver->coarsest > 0 && !(change <= RUNAWAY_GROWTH * solver->first_change)) {
        solver->coarsest = 0;
        ww_start_from_zero(&solver->levels[0].sweeper);
    }
}

// A V-cycle.
bool ww_hex_solver_improve(ww_hex_solver *solver) {
    level *levels = solver->levels;
    const int coarsest = solver->coarsest;
    for (int depth = 0; depth < coarsest; depth++) {
        ww_sweep(&levels[depth].sweeper, true);
        restrict_residual(&levels[depth], &levels[depth + 1]);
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
    stop_runaway(solver, change);
    const ww_sweeper *finest = &levels[0].sweeper;
    return change <= finest->problem.tolerance;
}
