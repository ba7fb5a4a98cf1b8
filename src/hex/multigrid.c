// Geometric multigrid for the equations of sweep.c. Each V-cycle sweeps down and up the map, and
// coarser grids correct what fine hexes would pass on only slowly.
#include "hex/work.h"

// Restriction or prolongation, between two grids over the same map.
typedef struct grid_transfer {
    ww_hex_grid from, to;
    // For each of the target's columns, by the parity of its row and then of the source's row.
    struct ww_column_taps *taps[2][2];
} grid_transfer;

typedef struct ww_column_taps {
    int west, east;
    float east_share;
} column_taps;

// The caller checks whether the arena has failed.
static grid_transfer make_transfer(const ww_hex_grid *from, const ww_hex_grid *to,
                                   ww_arena *arena) {
    grid_transfer transfer = {.from = *from, .to = *to};
    for (int kind = 0; kind < 4; kind++) {
        const int to_row = kind / 2;
        const int from_row = kind % 2;
        column_taps *taps = transfer.taps[to_row][from_row] =
            WW_NEW(arena, column_taps, to->columns);
        for (int column = 0; column < to->columns && taps; column++) {
            const double x = ww_hex_x(column, to_row) * from->columns / to->columns;
            const ww_hex_blend blend = ww_hex_blend_at(from, (float)x, (float)from_row + 0.5F);
            taps[column] = (column_taps){(int)(blend.index[0] % from->columns),
                                         (int)(blend.index[1] % from->columns), blend.weight[1]};
        }
    }
    return transfer;
}

// One of the source's rows, as one of the target's sees it.
typedef struct source_row {
    size_t first;
    const column_taps *taps;
} source_row;

WW_INLINE source_row source_for(const grid_transfer *transfer, int to_row, int from_row) {
    const int inside = ww_clamp_int(from_row, 0, transfer->from.rows - 1);
    return (source_row){ww_hex_index(&transfer->from, 0, inside),
                        transfer->taps[to_row & 1][inside & 1]};
}

// In the source's rows from its north edge.
WW_INLINE float centre_of(const grid_transfer *transfer, int to_row) {
    return ((float)to_row + 0.5F) * (float)transfer->from.rows / (float)transfer->to.rows;
}

// The two hexes of a source's row that a column lies between.
typedef struct pair {
    const ww_months *west, *east;
    float west_weight, east_weight;
} pair;

WW_INLINE pair pair_at(const ww_months *from, source_row row, int column, float weight) {
    const column_taps taps = row.taps[column];
    const float east_weight = weight * taps.east_share;
    return (pair){&from[row.first + taps.west], &from[row.first + taps.east], weight - east_weight,
                  east_weight};
}

WW_INLINE float value_of(const pair *hexes, int month) {
    return hexes->west_weight * hexes->west->in[month] +
           hexes->east_weight * hexes->east->in[month];
}

// To a grid half as fine. Each hex takes the mean of the two rows that it covers, so none is
// missed.
WW_VECTORISED static void restrict_months(const grid_transfer *transfer, const ww_months *from,
                                          ww_months *to) {
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < transfer->to.rows; row++) {
        const float top = ww_max(centre_of(transfer, row) - 1, 0);
        const float past = top - floorf(top);
        const source_row upper = source_for(transfer, row, (int)top);
        const source_row middle = source_for(transfer, row, (int)top + 1);
        const source_row lower = source_for(transfer, row, (int)top + 2);
        ww_months *line = &to[ww_hex_index(&transfer->to, 0, row)];
        for (int column = 0; column < transfer->to.columns; column++) {
            const pair above = pair_at(from, upper, column, (1 - past) / 2);
            const pair level = pair_at(from, middle, column, 0.5F);
            const pair below = pair_at(from, lower, column, past / 2);
            WW_EACH_LANE(m) {
                line[column].in[m] =
                    value_of(&above, m) + value_of(&level, m) + value_of(&below, m);
            }
        }
    }
}

// A coarse hex that conducted less than the fine ones under it would overcorrect them, so it takes
// the mean of its corners.
static void restrict_conductance(const grid_transfer *transfer, const float *from, float *to) {
    const float reach = 0.7F; // in fine hexes
    const float widening = (float)transfer->from.columns / (float)transfer->to.columns;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < transfer->to.rows; row++) {
        for (int column = 0; column < transfer->to.columns; column++) {
            float sum = 0;
            for (int corner = 0; corner < 4; corner++) {
                const ww_hex_blend blend = ww_hex_blend_at(
                    &transfer->from,
                    widening * (float)ww_hex_x(column, row) + (corner < 2 ? -reach : reach),
                    centre_of(transfer, row) + (corner % 2 ? -reach : reach));
                sum += ww_blend_value(&blend, from);
            }
            to[ww_hex_index(&transfer->to, column, row)] = sum / 4;
        }
    }
}

// Adds the coarser grid's values to one tile of the finer. Returns the largest of them.
WW_VECTORISED static float prolong(const grid_transfer *transfer, const ww_months *from,
                                   ww_tile tile, ww_months *to) {
    const float down = ww_max(centre_of(transfer, tile.row) - 0.5F, 0);
    const float past = down - floorf(down);
    const source_row upper = source_for(transfer, tile.row, (int)down);
    const source_row lower = source_for(transfer, tile.row, (int)down + 1);
    ww_months *row = &to[ww_hex_index(&transfer->to, 0, tile.row)];
    ww_months added[WW_TILE_HEXES];
    for (int column = tile.first_column; column < tile.first_column + tile.count; column++) {
        const pair above = pair_at(from, upper, column, 1 - past);
        const pair below = pair_at(from, lower, column, past);
        WW_EACH_LANE(m) {
            const float value = value_of(&above, m) + value_of(&below, m);
            row[column].in[m] += value;
            added[column - tile.first_column].in[m] = value;
        }
    }
    return ww_largest_size(added, tile.count);
}

enum {
    MOST_LEVELS = 10,
    FEWEST_ROWS = 4,
    COARSEST_SWEEPS = 2,
    DIVERGED_GROWTH = 100,
};

// Only the coarser levels own what their problem points to.
typedef struct level {
    ww_sweeper sweeper;
    grid_transfer from_finer, to_finer;
    ww_months *east, *north, *decay, *source[WW_MOST_UNKNOWNS], *x[WW_MOST_UNKNOWNS];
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
    coarse->from_finer = make_transfer(&fine->sweeper.grid, &grid, arena);
    coarse->to_finer = make_transfer(&grid, &fine->sweeper.grid, arena);
    coarse->east = WW_NEW(arena, ww_months, count);
    coarse->north = WW_NEW(arena, ww_months, count);
    coarse->decay = WW_NEW(arena, ww_months, count);
    coarse->conductance = WW_NEW(arena, float, count);
    for (int i = 0; i < WW_MOST_UNKNOWNS; i++) {
        coarse->source[i] = WW_NEW(arena, ww_months, count);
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
        restrict_months(&coarse->from_finer, from, to);
    }
    return from ? to : NULL;
}

static void coarsen_problem(const level *fine, level *coarse) {
    ww_hex_problem problem = fine->sweeper.problem;
    for (int i = 0; i < WW_MOST_UNKNOWNS; i++) {
        problem.source[i] = coarse->source[i];
        problem.x[i] = coarse->x[i];
    }
    problem.east = coarsened(coarse, problem.east, coarse->east);
    problem.north = coarsened(coarse, problem.north, coarse->north);
    problem.decay = coarsened(coarse, problem.decay, coarse->decay);
    if (problem.conductance) {
        restrict_conductance(&coarse->from_finer, problem.conductance, coarse->conductance);
        problem.conductance = coarse->conductance;
    }
    ww_set_problem(&coarse->sweeper, &problem);
}

// Sweeps alone settle a level whose rows lie farther apart than the reach of diffusion.
static bool needs_coarser(const ww_sweeper *sweeper) {
    const ww_hex_problem *problem = &sweeper->problem;
    const float reach_km = sqrtf((problem->east ? ww_max(problem->diffusivity_km, 1e-3F) : 1) /
                                 problem->uniform_decay);
    return ww_hex_dy_km(&sweeper->grid) < (problem->east ? 1 : 0.6F) * reach_km;
}

void ww_hex_solver_start(ww_hex_solver *solver, const ww_hex_problem *problem) {
    level *levels = solver->levels;
    ww_set_problem(&levels[0].sweeper, problem);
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
        restrict_months(&coarse->from_finer, fine->residual[i], coarse->source[i]);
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
                correction =
                    ww_max(correction, prolong(&coarse->to_finer, coarse->x[i],
                                               ww_tile_at(fine, row, tile), fine->problem.x[i]));
            }
            *ww_tile_activity(fine, row, tile) += correction;
            largest = ww_max(largest, correction);
        }
    }
    return largest;
}

// On hexes that are stretched a thousandfold, the coarser levels' corrections can grow without
// end. Sweeps alone are slow, but never do.
static void stop_divergence(ww_hex_solver *solver, float change) {
    if (solver->first_change == 0) {
        solver->first_change = change;
    }
    if (solver->coarsest > 0 && !(change <= DIVERGED_GROWTH * solver->first_change)) {
        solver->coarsest = 0;
        ww_start_from_zero(&solver->levels[0].sweeper);
    }
}

// A V-cycle.
bool ww_hex_solver_cycle(ww_hex_solver *solver) {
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
    stop_divergence(solver, change);
    const ww_sweeper *finest = &levels[0].sweeper;
    return change <= finest->problem.tolerance;
}
