// What the steps of the hex stage share while it runs on one grid: the solver, and the steps.
#ifndef WW_HEX_WORK_H
#define WW_HEX_WORK_H

#include "base/arena.h"
#include "hex/hexes.h"

// `pixel_ratio` is the picture's height over its width.
ww_hex_grid ww_make_hex_grid(ww_bounds bounds, bool wraps, double pixel_ratio, int columns,
                             double radius_km);

// The share by which a hex is wider half a row to the south, and narrower half a row to the north.
float ww_hex_flare(const ww_hex_grid *grid, int row);

typedef enum ww_side {
    WW_WEST,
    WW_EAST,
    WW_NORTH_WEST,
    WW_NORTH_EAST,
    WW_SOUTH_WEST,
    WW_SOUTH_EAST,
    WW_SIDES
} ww_side;

typedef struct ww_neighbours {
    size_t index[WW_SIDES]; // for a side that is off the map, the nearest hex on it
    bool inside[WW_SIDES];
} ww_neighbours;

WW_INLINE ww_neighbours ww_hex_neighbours(const ww_hex_grid *grid, int column, int row) {
    const int odd = row & 1;
    const int columns[WW_SIDES] = {column - 1,   column + 1,       column + odd - 1,
                                   column + odd, column + odd - 1, column + odd};
    const int rows[WW_SIDES] = {row, row, row - 1, row - 1, row + 1, row + 1};
    const bool interior =
        column > 0 && column + 1 < grid->columns && row > 0 && row + 1 < grid->rows;
    ww_neighbours around;
#pragma GCC unroll 6
    for (int side = 0; side < WW_SIDES; side++) {
        if (interior) {
            around.index[side] = ww_hex_index(grid, columns[side], rows[side]);
            around.inside[side] = true;
            continue;
        }
        const int near_column = ww_index_within(columns[side], grid->columns, grid->wraps);
        const int near_row = ww_clamp_int(rows[side], 0, grid->rows - 1);
        around.index[side] = ww_hex_index(grid, near_column, near_row);
        around.inside[side] =
            near_row == rows[side] && (grid->wraps || near_column == columns[side]);
    }
    return around;
}

// What a field gains toward each side is `sign` times its value at `index` less the hex's own.
// Beyond an edge it keeps the slope that it has on the opposite side.
typedef struct ww_differences {
    size_t index[WW_SIDES];
    float sign[WW_SIDES];
} ww_differences;

WW_INLINE ww_differences ww_hex_differences(const ww_hex_grid *grid, int column, int row) {
    const ww_side opposite[WW_SIDES] = {WW_EAST,       WW_WEST,       WW_SOUTH_EAST,
                                        WW_SOUTH_WEST, WW_NORTH_EAST, WW_NORTH_WEST};
    const ww_neighbours around = ww_hex_neighbours(grid, column, row);
    ww_differences across;
#pragma GCC unroll 6
    for (int side = 0; side < WW_SIDES; side++) {
        across.index[side] = around.index[around.inside[side] ? (ww_side)side : opposite[side]];
        across.sign[side] = around.inside[side] ? 1 : -1;
    }
    return across;
}

// The weights that give a slope per km from the six neighbours' values, by least squares.
typedef struct ww_slope_weights {
    float east[WW_SIDES], north[WW_SIDES];
} ww_slope_weights;

ww_slope_weights ww_hex_slope_weights(const ww_hex_grid *grid, int row);

// Rise over run.
typedef struct ww_slope {
    float east, north;
} ww_slope;

// `outer` is that of a wider grid, or NULL. The buffers come from `arena`. Returns false when out
// of memory.
bool ww_measure_relief(ww_relief *relief, const ww_hex_grid *grid, const ww_terrain *terrain,
                       ww_hex_height height_by, const ww_relief *outer, const ww_constants *k,
                       ww_arena *arena);

// Each is multiplied by `scale`, so 1000 gives any field's gradient per km.
void ww_find_slopes(const ww_hex_grid *grid, const float *height_m, float scale, ww_slope *slopes);

// A nearly Gaussian blur whose standard deviation, with the hexes' own coarseness, is `scale_km`.
// `spare` has room for two values for each hex.
void ww_hex_blur(const ww_hex_grid *grid, const float *from, float scale_km, float *spare,
                 float *to);

typedef struct ww_resampler {
    const ww_hex_grid *grid;
    ww_spline *lon_splines[2]; // for each column of the even and the odd rows
} ww_resampler;

// The caller checks whether the arena has failed.
ww_resampler ww_make_resampler(const ww_hex_grid *grid, ww_arena *arena);

// `to` is the whole grid's array in both.
void ww_resample_row(const ww_resampler *resampler, const ww_field *field, ww_field_kind kind,
                     int row, ww_months *to);
void ww_resample(const ww_resampler *resampler, const ww_field *field, ww_field_kind kind,
                 ww_months *to);

// Lays a wind that is finer than the globe's cells over `u` and `v`. `given` may be NULL.
void ww_resample_given_wind(const ww_hex_grid *grid, const ww_wind_grid *given, ww_months *u,
                            ww_months *v);

// What one row's hexes have in common.
typedef struct ww_row_metric {
    float per_dx, per_dy, area;
    float laplacian[WW_SIDES];
    float diffusivity_km;
} ww_row_metric;

ww_row_metric ww_measure_row(const ww_hex_grid *grid, int row, float diffusivity_km);

// Each hex's balance with the rows above and below it taken as they stand:
//     diagonal * x = rhs + west * the western x + east * the eastern x
typedef struct ww_tile_equations {
    _Alignas(32) ww_months diagonal[WW_TILE_HEXES];
    ww_months west[WW_TILE_HEXES], east[WW_TILE_HEXES];
    ww_months rhs[WW_MOST_UNKNOWNS][WW_TILE_HEXES];
} ww_tile_equations;

typedef struct ww_tile {
    int row, first_column, count;
} ww_tile;

void ww_write_equations(const ww_hex_grid *grid, const ww_hex_problem *problem,
                        const ww_row_metric *metric, ww_tile tile, ww_tile_equations *equations);

// What a hex's source gains for each unit of x on one of its sides that is the map's edge.
ww_months ww_inflow_weight(const ww_hex_grid *grid, const ww_hex_problem *problem, int column,
                           int row, ww_side side);

enum {
    // Bands of rows are swept side by side. Their number depends on the grid alone, so the result
    // is the same on any number of threads.
    WW_MOST_SWEEP_BANDS = 8
};

// Line relaxation on one grid.
typedef struct ww_sweeper {
    ww_hex_grid grid;
    ww_hex_problem problem;

    int tiles_across;
    float *activity;      // how far each tile's neighbours have moved since it was last solved
    float least_activity; // that is worth solving it again for
    ww_row_metric *metrics;
    struct ww_eliminated *lines[WW_MOST_SWEEP_BANDS];
} ww_sweeper;

// The caller checks whether the arena has failed.
ww_sweeper ww_make_sweeper(const ww_hex_grid *grid, ww_arena *arena);

// Set a problem, and then start, or start again, from unknowns of 0.
void ww_set_problem(ww_sweeper *sweeper, const ww_hex_problem *problem);
void ww_start_from_zero(ww_sweeper *sweeper);

// Returns the largest change, which is 0 if no tile was active.
float ww_sweep(const ww_sweeper *sweeper, bool downward);

// The residuals of a tile that is not active count as 0.
void ww_find_residuals(const ww_sweeper *sweeper, int row, ww_months *const residuals[]);

static inline ww_tile ww_tile_at(const ww_sweeper *sweeper, int row, int tile) {
    const int first = tile * WW_TILE_HEXES;
    return (ww_tile){row, first, ww_clamp_int(sweeper->grid.columns - first, 1, WW_TILE_HEXES)};
}

static inline float *ww_tile_activity(const ww_sweeper *sweeper, int row, int tile) {
    return &sweeper->activity[(size_t)row * sweeper->tiles_across + tile];
}

typedef struct ww_hex_solver ww_hex_solver;

// Returns NULL when the arena has failed.
ww_hex_solver *ww_hex_solver_create(const ww_hex_grid *grid, ww_arena *arena);

void ww_hex_solver_start(ww_hex_solver *solver, const ww_hex_problem *problem);

// One cycle. Returns whether the unknowns have settled.
bool ww_hex_solver_cycle(ww_hex_solver *solver);

// How far the air is that of the trades, moist below an inversion and dry above it. `mean_c` is the
// year's mean at sea level.
WW_INLINE float ww_trades_share(float mean_c) {
    const float trades_c = 21.8F;
    const float transition_k = 4;
    return ww_smoothstep(-transition_k, transition_k, mean_c - trades_c);
}

#define WW_KM_PER_HOUR 3.6F // at 1 m/s

// The unknowns that a nest hands to the grid within it.
typedef enum ww_unknown {
    WW_IMPULSE_EAST,
    WW_IMPULSE_NORTH,
    WW_POTENTIAL,
    WW_FIRST_DRYNESS,
    WW_FIRST_LIFT,
    WW_SECOND_DRYNESS,
    WW_SECOND_LIFT,
    WW_UNKNOWNS
} ww_unknown;

typedef struct ww_nest_solution {
    ww_hex_grid grid;
    ww_months *of[WW_UNKNOWNS];
} ww_nest_solution;

typedef struct ww_hex_work {
    const ww_hex_grid *grid;
    const ww_relief *relief;
    const float *mean_c;
    const ww_hex_inputs *inputs;
    const ww_nest_solution *outer; // NULL for the outermost grid
    ww_nest_solution *kept;        // NULL for the map's own

    ww_hex_solver *solver;
    ww_resampler resampler;
    // Scratch: nothing in these lasts from the wind to the rain.
    ww_hex_wind heading;
    ww_months *decay, *source[WW_MOST_UNKNOWNS], *x[WW_MOST_UNKNOWNS], *spare;
    int solved, to_solve; // problems, for reports of progress
    bool steady;          // cleared by one that does not settle
    bool cancelled;       // then the steps hurry to their end, with meaningless results
} ww_hex_work;

// Adds to the source what the outer grid's values of these unknowns bring in over the edge.
void ww_add_inflow(const ww_hex_work *work, ww_hex_problem *problem, ww_unknown first);

// In a nest, the solution is also added to what is kept of these unknowns.
void ww_solve_on_hexes(ww_hex_work *work, const ww_hex_problem *problem, ww_unknown first);

// The steps return false when out of memory.

// Adds the layer's departure from the prevailing wind to `departure`, and finds the wind at 10 m.
bool ww_deflect(ww_hex_work *work, ww_hex_wind departure, ww_hex_wind wind);

// `wind` comes as the departure, or as 0 for the undeflected wind, and is used up. The passes add
// to `rain_mm` and `shadow`, either of which may be NULL.
bool ww_rain_passes(ww_hex_work *work, ww_hex_wind wind, ww_months *rain_mm, ww_shadow *shadow);

#endif
