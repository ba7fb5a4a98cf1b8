// How far one set of constants is from the observations, as a long list of weighted differences.
#ifndef WW_CALIBRATE_MISFIT_H
#define WW_CALIBRATE_MISFIT_H

#include <stdio.h>

#include "base/constants.h"
#include "observed.h"

enum {
    MOST_LEFT_OUT = 8
};

typedef struct yardstick {
    observed seen;
    ww_bounds left_out[MOST_LEFT_OUT]; // nothing observed in these is fitted
    int left_out_count;
} yardstick;

// One thread's worlds. `region` may be NULL.
typedef struct trial {
    ww_world *planet, *region;
} trial;

typedef enum term {
    TERM_TEMPERATURE,
    TERM_MONTHLY_RAIN,
    TERM_YEARLY_RAIN,
    TERM_TOTAL_RAIN,
    TERM_CLASS,
    TERM_GROUP,
    TERM_MEDITERRANEAN,
    TERM_WIND,
    TERM_WIND_DIRECTION,
    TERM_PRESSURE,
    TERM_SEA_TEMPERATURE,
    TERM_SEA_RAIN,
    TERM_REGION_RAIN,
    TERM_COUNT
} term;

typedef struct misfit {
    float *residuals; // given by the caller; NULL only counts them
    size_t count;
    double cost; // the sum of their squares
    double squares[TERM_COUNT], weights[TERM_COUNT];
    // The land, and the part of it with the observed class: where fitted, then in each box left
    // out.
    double area[1 + MOST_LEFT_OUT], right_area[1 + MOST_LEFT_OUT];
} misfit;

ww_status measure_misfit(const yardstick *against, const trial *worlds,
                         const ww_constants *constants, misfit *result, ww_error *error);
void print_misfit(const yardstick *against, const misfit *result);

#endif
