// How near the two hottest loops come to what one core can do.
#include <omp.h>

#include "base/noise.h"
#include "base/progress.h"
#include "hex/work.h"
#include "jobs.h"

enum {
    COLUMNS = 589,
    ROWS = 340,
    REPEATS = 10,
    // Counted in hex/sweep.c, for one month of one hex with two unknowns. Absolute values,
    // minima, maxima and the division count as one each.
    EQUATION_OPERATIONS = 67,
    // A sweep reads the heading's two parts and two sources, and reads and writes two unknowns.
    SWEEP_ARRAYS = 8,
};

// The model uses no fused multiply-add, so neither does its limit.
WW_VECTORISED static float multiply_and_add(int rounds) {
    enum {
        LANES = 48
    };
    float products[LANES];
    float sums[LANES];
    for (int i = 0; i < LANES; i++) {
        products[i] = sums[i] = (float)(i + 1);
    }
    for (int round = 0; round < rounds; round++) {
#pragma GCC unroll 48
        for (int i = 0; i < LANES; i++) {
            products[i] *= 1.0000001F;
            sums[i] += 0.5F;
        }
    }
    float total = 0;
    for (int i = 0; i < LANES; i++) {
        total += products[i] + sums[i];
    }
    return total;
}

static double peak_operations_per_s(void) {
    const int rounds = 20000000;
    const double start_s = ww_now_s();
    volatile float kept = multiply_and_add(rounds);
    (void)kept;
    return 96.0 * rounds / (ww_now_s() - start_s);
}

// The same traffic as a sweep's, with next to no arithmetic.
WW_VECTORISED static void stream(const ww_hex_problem *problem) {
    for (int hex = 0; hex < COLUMNS * ROWS; hex++) {
        WW_EACH_LANE(m) {
            problem->x[0][hex].in[m] += problem->east[hex].in[m] * problem->source[0][hex].in[m];
            problem->x[1][hex].in[m] += problem->north[hex].in[m] * problem->source[1][hex].in[m];
        }
    }
}

static ww_months *random_field(ww_arena *arena, uint32_t seed) {
    ww_months *field = WW_NEW(arena, ww_months, COLUMNS * ROWS);
    need(field ? WW_OK : WW_NO_MEMORY, &(ww_error){.message = "out of memory"});
    for (uint32_t i = 0; i < COLUMNS * ROWS * WW_MONTHS; i++) {
        field[i / WW_MONTHS].in[i % WW_MONTHS] = ww_random(seed, i) - 0.5F;
    }
    return field;
}

void time_hot_loops(const void *settings, double reported[MOST_FIGURES]) {
    (void)settings;
    omp_set_num_threads(1);
    ww_arena arena = {0};
    const ww_hex_grid grid = {COLUMNS, ROWS, {-90, 90, -180, 180}, true, WW_EARTH_RADIUS_KM};
    ww_sweeper sweeper = ww_make_sweeper(&grid, &arena);
    const ww_hex_problem problem = {
        .east = random_field(&arena, 1),
        .north = random_field(&arena, 2),
        .uniform_decay = 1.0F / 300,
        .unknowns = 2,
        .source = {random_field(&arena, 3), random_field(&arena, 4)},
        .x = {random_field(&arena, 5), random_field(&arena, 6)},
        .tolerance = -1, // so that no tile is skipped
    };
    ww_set_problem(&sweeper, &problem);
    reported[0] = peak_operations_per_s();

    const int tiles = 200000;
    ww_tile_equations equations;
    double start_s = ww_now_s();
    for (int i = 0; i < tiles; i++) {
        ww_write_equations(&grid, &problem, &sweeper.metrics[9], ww_tile_at(&sweeper, 9, 1),
                           &equations);
    }
    reported[1] =
        1.0 * tiles * WW_TILE_HEXES * WW_MONTHS * EQUATION_OPERATIONS / (ww_now_s() - start_s);

    const double bytes = 1.0 * REPEATS * COLUMNS * ROWS * SWEEP_ARRAYS * sizeof(ww_months);
    start_s = ww_now_s();
    for (int i = 0; i < REPEATS; i++) {
        stream(&problem);
    }
    reported[2] = bytes / (ww_now_s() - start_s);
    start_s = ww_now_s();
    for (int i = 0; i < REPEATS; i++) {
        ww_sweep(&sweeper, i & 1);
    }
    reported[3] = bytes / (ww_now_s() - start_s);
}
