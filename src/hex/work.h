// What the steps of the hex stage share while it runs on one grid, and the steps themselves.
#ifndef WW_HEX_WORK_H
#define WW_HEX_WORK_H

#include "hex/hexes.h"
#include "hex/resample.h"
#include "hex/solver.h"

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
    // Any step may use these, and none may rely on them.
    ww_hex_wind heading;
    ww_months *loss, *supply[WW_MOST_UNKNOWNS], *x[WW_MOST_UNKNOWNS], *spare;
    int solved, to_solve; // problems, for reports of progress
    bool steady;          // cleared by one that does not settle
    bool cancelled;       // then the steps hurry to their end, with meaningless results
} ww_hex_work;

// Adds to the supply what the outer grid's values of these unknowns bring in over the edge.
void ww_take_inflow(const ww_hex_work *work, ww_hex_problem *problem, ww_unknown first);

// In a nest, the solution is also added to what is kept of these unknowns.
void ww_settle(ww_hex_work *work, const ww_hex_problem *problem, ww_unknown first);

// The steps return false when out of memory.

// Adds the layer's departure from the prevailing wind to `departure`, and finds the wind at 10 m.
// It leaves the prevailing speed at 10 m in `spare`.
bool ww_deflect(ww_hex_work *work, ww_hex_wind departure, ww_hex_wind wind);
bool ww_add_local_winds(const ww_hex_work *work, const ww_months *open_m_per_s, ww_hex_wind wind);

// `wind` comes as the departure, or as 0 for the undeflected wind, and is used up. The passes add
// to `rain_mm` and `shadow`, either of which may be NULL.
bool ww_rain_passes(ww_hex_work *work, ww_hex_wind wind, ww_months *rain_mm, ww_shadow *shadow);

#endif
