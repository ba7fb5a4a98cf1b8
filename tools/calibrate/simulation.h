// Another world, as a full climate model sees it.
#ifndef WW_CALIBRATE_SIMULATION_H
#define WW_CALIBRATE_SIMULATION_H

#include "probe.h"
#include "tally.h"

enum {
    BIAS_BANDS = 7 // of latitude, north and south together
};

// By how much a model's land exceeds the observed, in the months of the northern year.
typedef struct model_bias {
    ww_months warmth_k[BIAS_BANDS];
    float log_rain[BIAS_BANDS];
} model_bias;

typedef struct simulation {
    const char *heights_path;
    bool left_out;
    series temperature_c, rain_mm, land;
    series sparse_c;             // enough for the global mean
    series u_m_per_s, v_m_per_s; // may be empty
    model_bias bias;
    double warmth_k; // the option that gives us its global mean
} simulation;

// `text` reads HEIGHTS[,CONTROL.nc], and must outlive the simulation.
ww_status read_simulation(char *text, const observed *seen, simulation *theirs, ww_arena *arena,
                          ww_error *error);

ww_status give_warmth(const simulation *theirs, ww_world *world, ww_error *error);

// Returns true if the warmth was near enough, and else moves it nearer.
bool match_warmth(simulation *theirs, const simulation_score *score);

void compare_simulation(const simulation *theirs, const probe *model, simulation_score *score,
                        misfit *result);
void print_simulations(const simulation *all, int count, const misfit *result);

#endif
