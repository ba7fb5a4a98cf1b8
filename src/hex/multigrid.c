// Full multigrid (Brandt 1977). Each cycle solves for what is left on the coarsest grid, and works
// up from there with one V-cycle on each finer grid. The map's own hexes then need few sweeps.
#include <string.h>

#include "hex/solver.h"

enum {
    MOST_LEVELS = 10,
    FEWEST_ROWS = 4,
    COARSEST_SWEEPS = 4,
    DIVERGED_GROWTH = 100,
    // Bands of rows are worked side by side. Their number depends on the grid alone, so the result
    // is the same on any number of threads.
    MOST_BANDS = 16,
    FEWEST_SHARED_HEXES = 1000, // fewer take less time than threads do to meet
    COARSE_FIELDS = 3 + 2 * WW_MOST_UNKNOWNS,
};

// A mean of conductances is higher than what they let through, so its corrections fall short.
static const float coarse_gain = 1.3F;
static const float finest_gain = 1.2F;

// Only the coarser levels own what their problem points to.
typedef struct rung {
    ww_level level;
    ww_transfer sampled, summed, to_finer; // the first two are from the finer level
    ww_months *east, *north, *decay, *source[WW_MOST_UNKNOWNS], *x[WW_MOST_UNKNOWNS];
    float *conductance;
} rung;

struct ww_hex_solver {
    int rung_count, coarsest; // the second is the last that this problem uses
    int cycles;               // of this problem, so far
    float first_change;       // in them
    ww_months *lines[MOST_BANDS];
    rung rungs[MOST_LEVELS];
};

static ww_level make_level(const ww_hex_grid *grid, ww_arena *arena) {
    const int tiles_across = (grid->columns - 1) / WW_TILE_HEXES + 1;
    return (ww_level){.grid = *grid,
                      .metrics = WW_NEW(arena, ww_row_metric, grid->rows),
                      .factors = WW_NEW(arena, ww_factors, ww_hex_count(grid)),
                      .tiles_across = tiles_across,
                      .activity = WW_NEW(arena, float, (size_t)grid->rows *tiles_across)};
}

// Returns how many hexes it has.
static size_t add_rung(ww_hex_solver *solver, ww_arena *arena) {
    const ww_hex_grid *finer = &solver->rungs[solver->rung_count - 1].level.grid;
    ww_hex_grid grid = *finer;
    grid.rows = (grid.rows + 1) / 2;
    grid.columns = grid.columns > 2 ? (grid.columns + 1) / 2 : 2;
    solver->rungs[solver->rung_count++] = (rung){
        make_level(&grid, arena), ww_make_transfer(finer, &grid, false, arena),
        ww_make_transfer(finer, &grid, true, arena), ww_make_transfer(&grid, finer, false, arena),
        .conductance = WW_NEW(arena, float, ww_hex_count(&grid))};
    return ww_hex_count(&grid);
}

ww_hex_solver *ww_hex_solver_create(const ww_hex_grid *grid, ww_arena *arena) {
    ww_hex_solver *solver = WW_NEW(arena, ww_hex_solver, 1);
    if (!solver) {
        return NULL;
    }
    solver->rungs[solver->rung_count++].level = make_level(grid, arena);
    size_t coarse_hexes = 0;
    while (solver->rung_count < MOST_LEVELS &&
           solver->rungs[solver->rung_count - 1].level.grid.rows >= 2 * FEWEST_ROWS) {
        coarse_hexes += add_rung(solver, arena);
    }
    for (int band = 0; band < MOST_BANDS; band++) {
        solver->lines[band] = WW_NEW(arena, ww_months, WW_LINE_ROWS * grid->columns);
    }
    ww_months *room = WW_NEW(arena, ww_months, COARSE_FIELDS * coarse_hexes);
    if (arena->failed) {
        return NULL;
    }
    for (rung *own = &solver->rungs[1]; own < &solver->rungs[solver->rung_count]; own++) {
        ww_months **fields[COARSE_FIELDS] = {&own->east,      &own->north, &own->decay,
                                             &own->source[0], &own->x[0],  &own->source[1],
                                             &own->x[1]};
        for (int i = 0; i < COARSE_FIELDS; i++, room += ww_hex_count(&own->level.grid)) {
            *fields[i] = room;
        }
    }
    return solver;
}

static bool is_shared(const ww_level *level) {
    return ww_hex_count(&level->grid) >= FEWEST_SHARED_HEXES;
}

static int bands_of(const ww_level *level) {
    const int fewest_rows = 10; // for the wind to cross in one sweep
    int bands = level->grid.rows >= 16 ? 4 : 2;
    while (bands < MOST_BANDS && 2 * bands * fewest_rows <= level->grid.rows) {
        bands *= 2;
    }
    return bands;
}

static void set_problem(ww_level *level, const ww_hex_problem *problem) {
    level->problem = *problem;
    for (int row = 0; row < level->grid.rows; row++) {
        level->metrics[row] = ww_measure_row(&level->grid, row, problem->diffusivity_km);
    }
    const float dy_km = ww_hex_dy_km(&level->grid);
    level->coupling = (0.5F + 2 * problem->diffusivity_km / dy_km) / dy_km;
    // What is ignored in each row adds up over all the rows that a change takes to fade. The
    // uniform decay alone would overstate those.
    const float decay = (problem->thorough ? 1.0F : 10.0F) * problem->uniform_decay;
    level->least_activity = problem->tolerance * decay / (decay + level->coupling);
}

// Upwinding diffuses more on larger hexes. With that much less diffusion of its own, a coarser
// grid gives nearly the finer one's answer.
static void match_diffusion(const ww_level *fine, const ww_level *coarse) {
    const float dy_km = ww_hex_dy_km(&fine->grid);
    const float added_km = 0.1F * dy_km;
    for (int row = 0; row < coarse->grid.rows; row++) {
        coarse->metrics[row].diffusivity_km =
            ww_max(fine->metrics[2 * (size_t)row].diffusivity_km - added_km, added_km);
    }
}

static void coarsen_problem(ww_hex_solver *solver, int depth) {
    const ww_hex_problem *fine = &solver->rungs[depth].level.problem;
    rung *coarse = &solver->rungs[depth + 1];
    ww_hex_problem problem = *fine;
    for (int i = 0; i < WW_MOST_UNKNOWNS; i++) {
        problem.source[i] = coarse->source[i];
        problem.x[i] = coarse->x[i];
    }
    if (fine->east) {
        problem.east = coarse->east;
        problem.north = coarse->north;
        problem.decay = coarse->decay;
    }
    problem.conductance = coarse->conductance;
    set_problem(&coarse->level, &problem);
    match_diffusion(&solver->rungs[depth].level, &coarse->level);
    const ww_transfer *transfer = fine->east ? &coarse->sampled : &coarse->summed;
#pragma omp parallel for schedule(dynamic, 4) if (is_shared(&coarse->level))
    for (int row = 0; row < coarse->level.grid.rows; row++) {
        if (fine->east && !fine->repeats) {
            ww_restrict_months(transfer, fine->east, row, coarse->east);
            ww_restrict_months(transfer, fine->north, row, coarse->north);
            ww_restrict_months(transfer, fine->decay, row, coarse->decay);
        } else if (!fine->repeats) {
            ww_restrict_conductance(transfer, fine->conductance, row, coarse->conductance);
        }
        for (int i = 0; i < fine->unknowns; i++) {
            ww_restrict_months(transfer, fine->source[i], row, coarse->source[i]);
        }
    }
}

// Sweeps alone settle a level whose rows lie too far apart for diffusion to matter much. The
// coarser levels are cheap and get few sweeps, so they go on further.
static bool needs_coarser(const ww_level *level, int depth) {
    const float most_peclet = depth == 0 ? 8.0F : 24.0F;
    const ww_hex_problem *problem = &level->problem;
    const float least_diffusivity_km = 0.25F;
    return ww_hex_dy_km(&level->grid) <
           (problem->east ? most_peclet * ww_max(problem->diffusivity_km, least_diffusivity_km)
                          : 0.6F / sqrtf(problem->uniform_decay));
}

void ww_hex_solver_start(ww_hex_solver *solver, const ww_hex_problem *problem) {
    rung *rungs = solver->rungs;
    set_problem(&rungs[0].level, problem);
    solver->cycles = 0;
    for (solver->coarsest = 0; solver->coarsest + 1 < solver->rung_count &&
                               needs_coarser(&rungs[solver->coarsest].level, solver->coarsest);
         solver->coarsest++) {
        coarsen_problem(solver, solver->coarsest);
    }
    // Each grid takes its own inflow, since a sheet of it along the edge would restrict badly.
    for (int depth = 0; depth <= solver->coarsest; depth++) {
        ww_add_inflow(&rungs[depth].level.grid, &rungs[depth].level.problem);
    }
    for (int depth = 0; depth <= solver->coarsest && !problem->east && !problem->repeats; depth++) {
        const ww_level *level = &rungs[depth].level;
#pragma omp parallel for schedule(dynamic, 8) if (is_shared(level))
        for (int row = 0; row < level->grid.rows; row++) {
            ww_factor_elliptic(level, row);
        }
    }
}

static float sweep_band(const ww_hex_solver *solver, const ww_level *level, bool downward,
                        int band) {
    const int rows = level->grid.rows;
    const int bands = bands_of(level);
    float largest = 0;
    for (int i = band * rows / bands; i < (band + 1) * rows / bands; i++) {
        const int row = downward ? i : rows - 1 - i;
        largest =
            ww_max(largest, level->problem.east
                                ? ww_relax_advective(level, row, downward, solver->lines[band])
                                : ww_relax_elliptic(level, row, solver->lines[band]));
    }
    return largest;
}

// The even bands, and then the odd ones between them. Returns the largest change.
static float sweep(const ww_hex_solver *solver, int depth, bool downward) {
    const ww_level *level = &solver->rungs[depth].level;
    float largest = 0;
#pragma omp parallel reduction(max : largest) if (is_shared(level))
    for (int first = 0; first < 2; first++) {
#pragma omp for schedule(dynamic)
        for (int band = first; band < bands_of(level); band += 2) {
            largest = ww_max(largest, sweep_band(solver, level, downward, band));
        }
    }
    return largest;
}

// Sets a row's unknowns to 0, which leaves its tiles as active as their source is strong.
WW_VECTORISED static void start_row(const ww_level *level, int row) {
    const ww_hex_problem *problem = &level->problem;
    const size_t first = ww_hex_index(&level->grid, 0, row);
    for (int i = 0; i < problem->unknowns; i++) {
        memset(&problem->x[i][first], 0, sizeof(ww_months) * level->grid.columns);
    }
    for (int t = 0; t < level->tiles_across && problem->east; t++) {
        const ww_tile tile = ww_tile_at(level, row, t);
        float source = 0;
        for (int i = 0; i < problem->unknowns; i++) {
            source = ww_max(source, ww_largest_size(&problem->source[i][first + tile.first_column],
                                                    tile.count));
        }
        *ww_tile_activity(level, row, t) = source / level->coupling;
    }
}

static void start_level(const ww_level *level) {
#pragma omp parallel for schedule(dynamic, 8) if (is_shared(level))
    for (int row = 0; row < level->grid.rows; row++) {
        start_row(level, row);
    }
}

// Where the edge holds x, a correction falls to nothing over the last hex.
static float edge_share(const ww_level *level) {
    return ww_edge_nearness(&level->problem) > 0 ? 0.5F : 1;
}

static float share_of_row(const ww_level *level, int row, float at_edge) {
    return row == 0 || row == level->grid.rows - 1 ? at_edge : 1;
}

static void taper_ends(const ww_level *level, float at_edge, ww_months *line) {
    for (int m = 0; m < WW_MONTHS && !level->grid.wraps; m++) {
        line[0].in[m] *= at_edge;
        line[level->grid.columns - 1].in[m] *= at_edge;
    }
}

static void find_residuals(const ww_level *level, int row, ww_months *line) {
    (level->problem.east ? ww_advective_residuals : ww_elliptic_residuals)(level, row, line);
    for (int i = 0; i < level->problem.unknowns; i++) {
        taper_ends(level, edge_share(level), &line[(size_t)i * level->grid.columns]);
    }
}

// Makes a level's residuals the source of the next.
static void restrict_residuals(const ww_hex_solver *solver, int depth) {
    const ww_level *fine = &solver->rungs[depth].level;
    const rung *coarse = &solver->rungs[depth + 1];
    const ww_hex_grid *grid = &coarse->level.grid;
    const int bands = bands_of(fine);
#pragma omp parallel for schedule(dynamic) if (is_shared(fine))
    for (int band = 0; band < bands; band++) {
        ww_months *line = solver->lines[band];
        int row_in_line = -1;
        for (int row = band * grid->rows / bands; row < (band + 1) * grid->rows / bands; row++) {
            const size_t first = ww_hex_index(grid, 0, row);
            const ww_row_taps under = ww_rows_under(&coarse->summed, row);
            for (int i = 0; i < fine->problem.unknowns; i++) {
                memset(&coarse->source[i][first], 0, sizeof *line * grid->columns);
            }
            for (int tap = 0; tap < under.count; tap++) {
                if (row_in_line != under.first + tap) {
                    row_in_line = under.first + tap;
                    find_residuals(fine, row_in_line, line);
                }
                for (int i = 0; i < fine->problem.unknowns; i++) {
                    ww_add_row(&coarse->summed, row_in_line, &line[(size_t)i * fine->grid.columns],
                               under.weight[tap] *
                                   share_of_row(fine, row_in_line, edge_share(fine)),
                               row, &coarse->source[i][first]);
                }
            }
        }
    }
}

// Returns the largest correction.
WW_VECTORISED static float add_correction(const ww_level *level, int row, int unknown,
                                          const ww_months *line) {
    float largest = 0;
    for (int t = 0; t < level->tiles_across; t++) {
        const ww_tile tile = ww_tile_at(level, row, t);
        const float *added = (const float *)&line[tile.first_column];
        float *x =
            (float *)&level->problem.x[unknown][ww_hex_index(&level->grid, tile.first_column, row)];
#pragma omp simd
        for (int i = 0; i < tile.count * WW_MONTHS; i++) {
            x[i] += added[i];
        }
        const float size = ww_largest_size(&line[tile.first_column], tile.count);
        *ww_tile_activity(level, row, t) += size;
        largest = ww_max(largest, size);
    }
    return largest;
}

// Adds the next level's answer, times `gain`, to this one's, or to 0 if that has not started.
// Returns the largest correction.
static float correct(const ww_hex_solver *solver, int depth, bool started, float gain) {
    const ww_level *fine = &solver->rungs[depth].level;
    const rung *coarse = &solver->rungs[depth + 1];
    const int rows = fine->grid.rows;
    const int bands = bands_of(fine);
    const float at_edge = started || solver->cycles > 0 ? edge_share(fine) : 1;
    float largest = 0;
#pragma omp parallel for schedule(dynamic) reduction(max : largest) if (is_shared(fine))
    for (int band = 0; band < bands; band++) {
        ww_months *line = solver->lines[band];
        for (int row = band * rows / bands; row < (band + 1) * rows / bands; row++) {
            if (!started) {
                start_row(fine, row);
            }
            for (int i = 0; i < fine->problem.unknowns; i++) {
                ww_prolong_row(&coarse->to_finer, coarse->x[i],
                               gain * share_of_row(fine, row, at_edge), row, line);
                taper_ends(fine, at_edge, line);
                largest = ww_max(largest, add_correction(fine, row, i, line));
            }
        }
    }
    return largest;
}

static void v_cycle(const ww_hex_solver *solver, int top) {
    const float gain = solver->rungs[0].level.problem.east ? 1 : coarse_gain;
    for (int depth = top; depth < solver->coarsest; depth++) {
        sweep(solver, depth, true);
        restrict_residuals(solver, depth);
        start_level(&solver->rungs[depth + 1].level);
    }
    for (int i = 0; i < COARSEST_SWEEPS; i++) {
        sweep(solver, solver->coarsest, i % 2 == 0);
    }
    for (int depth = solver->coarsest - 1; depth >= top; depth--) {
        correct(solver, depth, true, gain);
        sweep(solver, depth, false);
    }
}

static void restrict_sources(const rung *fine, const rung *coarse) {
#pragma omp parallel for schedule(dynamic, 4) if (is_shared(&coarse->level))
    for (int row = 0; row < coarse->level.grid.rows; row++) {
        for (int i = 0; i < fine->level.problem.unknowns; i++) {
            ww_restrict_months(&coarse->summed, fine->source[i], row, coarse->source[i]);
        }
    }
}

// Returns the largest correction.
static float correct_from_coarser(const ww_hex_solver *solver) {
    if (solver->cycles > 0) {
        restrict_residuals(solver, 0);
        for (int depth = 1; depth < solver->coarsest; depth++) {
            restrict_sources(&solver->rungs[depth], &solver->rungs[depth + 1]);
        }
    }
    start_level(&solver->rungs[solver->coarsest].level);
    for (int depth = solver->coarsest; depth > 1; depth--) {
        v_cycle(solver, depth);
        correct(solver, depth - 1, false, 1);
    }
    v_cycle(solver, 1);
    return correct(solver, 0, solver->cycles > 0,
                   solver->cycles > 0 && !solver->rungs[0].level.problem.east ? finest_gain : 1);
}

bool ww_hex_solver_cycle(ww_hex_solver *solver) {
    const ww_level *finest = &solver->rungs[0].level;
    const bool advective = finest->problem.east != NULL;
    if (solver->coarsest == 0) {
        if (solver->cycles++ == 0) {
            start_level(finest);
        }
        const float change = sweep(solver, 0, true);
        return ww_max(change, sweep(solver, 0, false)) <= finest->problem.tolerance;
    }
    const float correction = correct_from_coarser(solver);
    // The wind may blow either way, but the elliptic equation has no direction.
    float polish = sweep(solver, 0, advective || solver->cycles % 2 == 0);
    const float change = ww_max(correction, polish);
    polish = advective ? sweep(solver, 0, false) : polish;
    if (solver->cycles++ == 0) {
        solver->first_change = change;
    }
    // On hexes that are stretched a thousandfold, the coarser levels' corrections can grow without
    // end. Sweeps alone are slow, but never do.
    if (!(change <= DIVERGED_GROWTH * solver->first_change)) {
        solver->coarsest = solver->cycles = 0;
        return false;
    }
    const float share_left = advective ? 0.15F : 0.3F; // of a cycle's change, as measured
    return share_left * change <= finest->problem.tolerance ||
           (advective && !finest->problem.thorough &&
            polish <= 2 * share_left * solver->first_change);
}
