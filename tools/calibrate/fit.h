// Least squares within bounds, by the method of Levenberg and Marquardt.
#ifndef WW_CALIBRATE_FIT_H
#define WW_CALIBRATE_FIT_H

#include "misfit.h"
#include "table.h"

enum {
    MOST_TRIALS = 16
};

typedef struct fit {
    yardstick *against;
    trial trials[MOST_TRIALS]; // one for each thread
    int trial_count;

    bool through_hexes; // else the slopes of the globe's constants hold the hexes' effect fixed
    bool held[CONSTANT_COUNT]; // these keep their values
    shares values, before;     // the second are those of the last step
    misfit current;
    double total_weights[TERM_COUNT];
    double damping;
    float *slopes; // of every residual, for each constant in turn
    double (*curvature)[CONSTANT_COUNT];
} fit;

// The caller has filled in everything up to `values`.
ww_status start_fit(fit *state, ww_arena *arena, ww_error *error);

// Leaves the values as they were if it finds none better.
ww_status improve_fit(fit *state, ww_error *error);

#endif
