#include "hex/solver.h"

#include <string.h>

enum {
    MOST_LEVELS = 10,
    FEWEST_ACROSS = 4,
    // Bands of rows are swept side by side. Their number depends on the grid alone, so the result
    // is the same on any number of threads.
    MOST_BAND_PAIRS = 4,
    ROWS_PER_BAND_PAIR = 64,
    COARSEST_SWEEPS = 2,
};

// One hex after forward elimination: x = alone + follows * the next hex's x.
typedef struct eliminated {
    ww_months follows, alone[WW_MOST_UNKNOWNS];
} eliminated;

typedef struct level {
    ww_hex_grid grid;
    ww_hex_problem problem;
    ww_months *residual[WW_MOST_UNKNOWNS];
    // Only coarser levels own what their problem points to.
    ww_months *east, *north, *loss, *supply[WW_MOST_UNKNOWNS];
    float *conductance;
} level;

struct ww_hex_solver {
    int level_count;
    level levels[MOST_LEVELS];
    eliminated *lines[MOST_BAND_PAIRS];
};

static void allocate_coarse(level *coarse, level *fine, ww_arena *arena) {
    const size_t count = ww_hex_count(&coarse->grid);
    coarse->east = WW_NEW(arena, ww_months, count);
    coarse->north = WW_NEW(arena, ww_months, count);
    coarse->loss = WW_NEW(arena, ww_months, count);
    coarse->conductance = WW_NEW(arena, float, count);
    for (int i = 0; i < WW_MOST_UNKNOWNS; i++) {
        coarse->supply[i] = WW_NEW(arena, ww_months, count);
        coarse->problem.x[i] = WW_NEW(arena, ww_months, count);
        fine->residual[i] = WW_NEW(arena, ww_months, ww_hex_count(&fine->grid));
    }
}

ww_hex_solver *ww_hex_solver_create(const ww_hex_grid *grid, ww_arena *arena) {
    ww_hex_solver *solver = WW_NEW(arena, ww_hex_solver, 1);
    if (!solver) {
        return NULL;
    }
    for (int pair = 0; pair < MOST_BAND_PAIRS; pair++) {
        solver->lines[pair] = WW_NEW(arena, eliminated, grid->columns);
    }
    level *last = &solver->levels[0];
    last->grid = *grid;
    solver->level_count = 1;
    while (solver->level_count < MOST_LEVELS && last->grid.rows >= 2 * FEWEST_ACROSS) {
        level *coarse = &solver->levels[solver->level_count++];
        coarse->grid = last->grid;
        coarse->grid.rows = (last->grid.rows + 1) / 2;
        coarse->grid.columns = ww_clamp_int((last->grid.columns + 1) / 2, 2, grid->columns);
        allocate_coarse(coarse, last, arena);
        last = coarse;
    }
    return arena->failed ? NULL : solver;
}

// The row is solved as a line that starts at `first_column`. On a ring, its two ends use each
// other's last values. Returns the largest change.
WW_VECTORISED static float relax_row(const level *at, int row, int first_column, eliminated *line) {
    const ww_hex_grid grid = at->grid;
    const ww_hex_problem problem = at->problem;
    const ww_row_metric metric = ww_measure_row(&grid, row, problem.spread_km);
    eliminated before = {0};
    ww_months after[WW_MOST_UNKNOWNS] = {0};
    for (int i = 0; i < problem.unknowns && grid.wraps; i++) {
        before.alone[i] =
            problem.x[i][ww_hex_index(&grid, ww_wrap_int(first_column - 1, grid.columns), row)];
        after[i] = problem.x[i][ww_hex_index(&grid, first_column, row)];
    }

    const eliminated *previous = &before;
    for (int step = 0, column = first_column; step < grid.columns; step++) {
        const size_t hex = ww_hex_index(&grid, column, row);
        const ww_neighbours around = ww_hex_neighbours(&grid, column, row);
        ww_stencil weight;
        ww_make_stencil(&problem, &metric, &around, hex, &weight);
        ww_months per_pivot;
        WW_EACH_LANE(m) {
            per_pivot.in[m] =
                1 / (weight.own.in[m] - weight.side[WW_WEST].in[m] * previous->follows.in[m]);
            line[step].follows.in[m] = weight.side[WW_EAST].in[m] * per_pivot.in[m];
        }
        for (int i = 0; i < problem.unknowns; i++) {
            const ww_months *north_west = ww_beside(problem.x[i], &around, WW_NORTH_WEST);
            const ww_months *north_east = ww_beside(problem.x[i], &around, WW_NORTH_EAST);
            const ww_months *south_west = ww_beside(problem.x[i], &around, WW_SOUTH_WEST);
            const ww_months *south_east = ww_beside(problem.x[i], &around, WW_SOUTH_EAST);
            const ww_months *supply = &problem.supply[i][hex];
            WW_EACH_LANE(m) {
                const float given = supply->in[m] +
                                    weight.side[WW_NORTH_WEST].in[m] * north_west->in[m] +
                                    weight.side[WW_NORTH_EAST].in[m] * north_east->in[m] +
                                    weight.side[WW_SOUTH_WEST].in[m] * south_west->in[m] +
                                    weight.side[WW_SOUTH_EAST].in[m] * south_east->in[m];
                line[step].alone[i].in[m] =
                    (given + WW_NEGLIGIBLE +
                     weight.side[WW_WEST].in[m] * previous->alone[i].in[m]) *
                    per_pivot.in[m];
            }
        }
        previous = &line[step];
        column = column + 1 < grid.columns ? column + 1 : 0;
    }

    ww_months change = {0};
    for (int step = grid.columns - 1, column = first_column; step >= 0; step--) {
        column = column > 0 ? column - 1 : grid.columns - 1;
        for (int i = 0; i < problem.unknowns; i++) {
            ww_months *x = &problem.x[i][ww_hex_index(&grid, column, row)];
            WW_EACH_LANE(m) {
                after[i].in[m] =
                    line[step].alone[i].in[m] + line[step].follows.in[m] * after[i].in[m];
                change.in[m] = ww_max(change.in[m], fabsf(after[i].in[m] - x->in[m]));
                x->in[m] = after[i].in[m];
            }
        }
    }
    return ww_months_max(&change);
}

static float sweep(const ww_hex_solver *solver, const level *at, bool downward) {
    const int rows = at->grid.rows;
    const int pairs =
        ww_clamp_int(rows / (2 * ROWS_PER_BAND_PAIR) * 2, rows >= 16 ? 2 : 1, MOST_BAND_PAIRS);
    // Moving a ring's cut with each sweep keeps it from leaving a seam.
    const int first_column = at->grid.wraps && !downward ? at->grid.columns / 2 : 0;
    float change = 0;
    for (int half = 0; half < 2; half++) {
#pragma omp parallel for reduction(max : change) if (ww_hex_count(&at->grid) > 2000)
        for (int pair = 0; pair < pairs; pair++) {
            const int band = 2 * pair + half;
            for (int i = band * rows / (2 * pairs); i < (band + 1) * rows / (2 * pairs); i++) {
                const int row = downward ? i : rows - 1 - i;
                change = ww_max(change, relax_row(at, row, first_column, solver->lines[pair]));
            }
        }
    }
    return change;
}

WW_VECTORISED static void find_row_residual(const level *at, int row) {
    const ww_hex_grid grid = at->grid;
    const ww_hex_problem problem = at->problem;
    const ww_row_metric metric = ww_measure_row(&grid, row, problem.spread_km);
    for (int column = 0; column < grid.columns; column++) {
        const size_t hex = ww_hex_index(&grid, column, row);
        const ww_neighbours around = ww_hex_neighbours(&grid, column, row);
        ww_stencil weight;
        ww_make_stencil(&problem, &metric, &around, hex, &weight);
        for (int i = 0; i < problem.unknowns; i++) {
            ww_months sum;
            WW_EACH_LANE(m) {
                sum.in[m] =
                    problem.supply[i][hex].in[m] - weight.own.in[m] * problem.x[i][hex].in[m];
            }
#pragma GCC unroll 6
            for (int side = 0; side < WW_SIDES; side++) {
                const ww_months *beside = ww_beside(problem.x[i], &around, side);
                WW_EACH_LANE(m) {
                    sum.in[m] += weight.side[side].in[m] * beside->in[m];
                }
            }
            at->residual[i][hex] = sum;
        }
    }
}

// The other grid's values at a hex, or `shift` of that grid's rows to the south of it.
WW_INLINE ww_hex_blend blend_from(const ww_hex_grid *from, const ww_hex_grid *to, int column,
                                  int row, float shift) {
    return ww_hex_blend_at(
        from, (float)ww_hex_x(column, row) * ((float)from->columns / (float)to->columns),
        ((float)row + 0.5F) * ((float)from->rows / (float)to->rows) + shift);
}

// A coarse hex takes the mean of the two rows that it covers, so that no row is missed.
WW_VECTORISED static void coarsen_row(const ww_hex_grid *fine_grid, const ww_months *fine,
                                      const ww_hex_grid *grid, int row, ww_months *coarse) {
    for (int column = 0; column < grid->columns; column++) {
        const ww_hex_blend upper = blend_from(fine_grid, grid, column, row, -0.5F);
        const ww_hex_blend lower = blend_from(fine_grid, grid, column, row, 0.5F);
        const ww_months north = ww_blend_months(&upper, fine);
        const ww_months south = ww_blend_months(&lower, fine);
        WW_EACH_LANE(m) {
            coarse[ww_hex_index(grid, column, row)].in[m] = (north.in[m] + south.in[m]) / 2;
        }
    }
}

static void coarsen(const level *fine, const ww_months *from, const level *coarse, ww_months *to) {
#pragma omp parallel for
    for (int row = 0; row < coarse->grid.rows; row++) {
        coarsen_row(&fine->grid, from, &coarse->grid, row, to);
    }
}

// Returns the largest correction.
WW_VECTORISED static float correct_row(const level *coarse, const level *fine, int row) {
    const ww_hex_grid coarse_grid = coarse->grid;
    const ww_hex_grid grid = fine->grid;
    ww_months largest = {0};
    for (int column = 0; column < grid.columns; column++) {
        const ww_hex_blend blend = blend_from(&coarse_grid, &grid, column, row, 0);
        for (int i = 0; i < fine->problem.unknowns; i++) {
            const ww_months correction = ww_blend_months(&blend, coarse->problem.x[i]);
            ww_months *x = &fine->problem.x[i][ww_hex_index(&grid, column, row)];
            WW_EACH_LANE(m) {
                x->in[m] += correction.in[m];
                largest.in[m] = ww_max(largest.in[m], fabsf(correction.in[m]));
            }
        }
    }
    return ww_months_max(&largest);
}

static float correct(const level *coarse, const level *fine) {
    float largest = 0;
#pragma omp parallel for reduction(max : largest)
    for (int row = 0; row < fine->grid.rows; row++) {
        largest = ww_max(largest, correct_row(coarse, fine, row));
    }
    return largest;
}

static void coarsen_problem(const level *fine, level *coarse) {
    const ww_hex_problem *given = &fine->problem;
    ww_hex_problem problem = *given;
    for (int i = 0; i < WW_MOST_UNKNOWNS; i++) {
        problem.supply[i] = coarse->supply[i];
        problem.x[i] = coarse->problem.x[i];
    }
    if (given->east) {
        coarsen(fine, given->east, coarse, coarse->east);
        coarsen(fine, given->north, coarse, coarse->north);
        problem.east = coarse->east;
        problem.north = coarse->north;
    } else {
        for (int row = 0; row < coarse->grid.rows; row++) {
            for (int column = 0; column < coarse->grid.columns; column++) {
                const ww_hex_blend blend = blend_from(&fine->grid, &coarse->grid, column, row, 0);
                coarse->conductance[ww_hex_index(&coarse->grid, column, row)] =
                    ww_blend_value(&blend, given->conductance);
            }
        }
        problem.conductance = coarse->conductance;
    }
    if (given->loss) {
        coarsen(fine, given->loss, coarse, coarse->loss);
        problem.loss = coarse->loss;
    }
    coarse->problem = problem;
}

// Sweeps alone settle a level whose rows lie farther apart than anything spreads or seeps.
static bool needs_coarser(const level *at) {
    const ww_hex_problem *problem = &at->problem;
    const float reach_km =
        problem->east ? 3 * problem->spread_km : 0.7F / sqrtf(problem->even_loss);
    return ww_hex_dy_km(&at->grid) < reach_km;
}

static void hand_down_residual(const level *fine, const level *coarse) {
#pragma omp parallel for
    for (int row = 0; row < fine->grid.rows; row++) {
        find_row_residual(fine, row);
    }
    for (int i = 0; i < fine->problem.unknowns; i++) {
        coarsen(fine, fine->residual[i], coarse, coarse->supply[i]);
        memset(coarse->problem.x[i], 0, sizeof(ww_months) * ww_hex_count(&coarse->grid));
    }
}

// A V-cycle. Returns the largest change after its first sweep.
static float cycle(const ww_hex_solver *solver, int coarsest) {
    const level *levels = solver->levels;
    for (int depth = 0; depth < coarsest; depth++) {
        sweep(solver, &levels[depth], true);
        hand_down_residual(&levels[depth], &levels[depth + 1]);
    }
    float change = 0;
    for (int i = 0; i < (coarsest > 0 ? COARSEST_SWEEPS : 1); i++) {
        change = sweep(solver, &levels[coarsest], true);
        change = ww_max(change, sweep(solver, &levels[coarsest], false));
    }
    for (int depth = coarsest - 1; depth >= 0; depth--) {
        change = correct(&levels[depth + 1], &levels[depth]);
        change = ww_max(change, sweep(solver, &levels[depth], false));
    }
    return change;
}

bool ww_hex_solve(ww_hex_solver *solver, const ww_hex_problem *problem, float tolerance,
                  int most_cycles) {
    solver->levels[0].problem = *problem;
    int coarsest = 0;
    while (coarsest + 1 < solver->level_count && needs_coarser(&solver->levels[coarsest])) {
        coarsen_problem(&solver->levels[coarsest], &solver->levels[coarsest + 1]);
        coarsest++;
    }
    for (int i = 0; i < most_cycles; i++) {
        if (cycle(solver, coarsest) <= tolerance) {
            return true;
        }
    }
    return false;
}
