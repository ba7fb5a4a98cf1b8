// What the steps of the hex stage share while it runs on one grid.
#ifndef WW_HEX_WORK_H
#define WW_HEX_WORK_H

#include "hex/solver.h"

// `outer` is that of a wider grid, or NULL. The buffers come from `arena`. Returns false when out
// of memory.
bool ww_measure_relief(ww_relief *relief, const ww_hex_grid *grid, const ww_terrain *terrain,
                       ww_hex_height height_by, const ww_relief *outer, const ww_constants *k,
                       ww_arena *arena);

// A nearly Gaussian blur whose standard deviation, with the hexes' own coarseness, is `scale_km`.
// `spare` has room for two values for each hex.
void ww_hex_blur(const ww_hex_grid *grid, const float *from, float scale_km, float *spare,
                 float *to);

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
    // From the wind to the rain, this holds the layer's departure from the prevailing wind.
    ww_hex_wind heading;
    ww_months *decay, *source[WW_MOST_UNKNOWNS], *x[WW_MOST_UNKNOWNS];
    int solved, to_solve; // problems, for reports of progress
    bool steady;          // cleared by one that does not settle
    bool cancelled;       // then the steps hurry to their end, with meaningless results
} ww_hex_work;

// Holds the problem's edge at the outer grid's values of these unknowns.
void ww_take_inflow(const ww_hex_work *work, ww_hex_problem *problem, ww_unknown first);

// In a nest, the solution is also added to what is kept of these unknowns.
void ww_solve_on_hexes(ww_hex_work *work, const ww_hex_problem *problem, ww_unknown first);

// Finds that departure and, unless this is a nest, the wind at 10 m. `spare` is a buffer. Returns
// false when out of memory.
bool ww_deflect(ww_hex_work *work, ww_months *spare, ww_hex_wind wind);

// One row of the wind at 10 m, from that departure and the share of the layer's wind felt there.
void ww_find_surface_wind(const ww_hex_work *work, const float *surface_share, int row,
                          ww_hex_wind wind);

// Without ww_deflect() the wind is undeflected. `rain_mm` or `shadow` may be NULL.
void ww_rain_passes(ww_hex_work *work, ww_months *rain_mm, ww_shadow *shadow);

#endif
