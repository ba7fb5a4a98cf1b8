// Running the model with one set of constants, and holding it against a planet and its regions.
#ifndef WW_CALIBRATE_MISFIT_H
#define WW_CALIBRATE_MISFIT_H

#include "base/planet.h"
#include "region.h"
#include "scenes.h"
#include "simulation.h"

typedef struct yardstick {
    observed seen;
    region regions[MOST_REGIONS];
    int region_count;
    simulation simulations[MOST_SIMULATIONS];
    int simulation_count;
    ww_bounds left_out[MOST_LEFT_OUT]; // nothing observed in these is fitted
    int left_out_count;
} yardstick;

// One thread's worlds.
typedef struct trial {
    ww_world *planet;
    region_worlds regions[MOST_REGIONS];
    ww_world *scenes[SCENES]; // may all be NULL
    ww_world *simulated[MOST_SIMULATIONS];
    ww_constants last, last_of_parts; // with which the planets, and the regions, were last computed
} trial;

// 0 if the place is fitted, else 1 more than the index of the box that leaves it out.
int box_of(const yardstick *against, ww_lat_lon place);

// The globe alone gives only the first of the residuals: not those of the fine wind or the scenes.
ww_status measure_misfit(const yardstick *against, trial *worlds, const ww_constants *constants,
                         depth how, misfit *result, ww_error *error);
void print_misfit(const yardstick *against, const misfit *result);

#endif
