#include "tally.h"

#include <math.h>
#include <stdio.h>

// Each term adds its mean square, divided by the square of the error that is tolerated in it.
static const struct {
    const char *name;
    double tolerated;
} terms[TERM_COUNT] = {
    [TERM_TEMPERATURE] = {"temperature", 1.5},
    [TERM_MONTHLY_RAIN] = {"monthly-rain", 0.55},
    [TERM_YEARLY_RAIN] = {"yearly-rain", 0.4},
    [TERM_TOTAL_RAIN] = {"total-rain", 0.25},
    [TERM_CLASS] = {"class", 0.17},
    [TERM_GROUP] = {"group", 0.27},
    [TERM_MEDITERRANEAN] = {"mediterranean", 0.13},
    [TERM_WIND] = {"wind", 0.6},
    [TERM_WIND_DIRECTION] = {"direction", 0.35},
    [TERM_WIND_STRENGTH] = {"strength", 0.3},
    [TERM_PRESSURE] = {"pressure", 8},
    [TERM_SEA_TEMPERATURE] = {"sea", 2.2},
    [TERM_SEA_RAIN] = {"sea-rain", 0.8},
    // All the simulated worlds together weigh less than the one that was observed.
    [TERM_SIMULATED_TEMPERATURE] = {"simulated-temperature", 3},
    [TERM_SIMULATED_MONTHLY_RAIN] = {"simulated-monthly-rain", 0.8},
    [TERM_SIMULATED_YEARLY_RAIN] = {"simulated-yearly-rain", 0.27},
    [TERM_SIMULATED_CLASS] = {"simulated-class", 0.42},
    [TERM_SIMULATED_GROUP] = {"simulated-group", 0.4},
    [TERM_SIMULATED_WIND] = {"simulated-wind", 2.5},
    [TERM_REGION_PATTERN] = {"region-pattern", 0.18},
    [TERM_REGION_MEAN] = {"region-mean", 0.13},
    [TERM_REGION_CONTRAST] = {"region-contrast", 0.25},
    [TERM_FINE_WIND] = {"fine-wind", 0.2},
    [TERM_FINE_WIND_STRENGTH] = {"fine-strength", 0.6},
    [TERM_LAND_SPEED] = {"land-speed", 0.3},
    [TERM_SCENES] = {"scenes", 0.06},
};

void add_difference(misfit *result, term kind, double weight, double difference) {
    result->squares[kind] += weight * difference * difference;
    result->weights[kind] += weight;
    if (result->residuals) {
        result->residuals[result->count] = (float)(sqrt(weight / result->total_weights[kind]) *
                                                   difference / terms[kind].tolerated);
    }
    result->count++;
}

static double error_of(const misfit *result, term kind) {
    return result->weights[kind] > 0 ? sqrt(result->squares[kind] / result->weights[kind]) : 0;
}

double cost_of(const misfit *result) {
    double cost = 0;
    for (term kind = 0; kind < TERM_COUNT; kind++) {
        cost += pow(error_of(result, kind) / terms[kind].tolerated, 2);
    }
    return cost;
}

void print_terms(const misfit *result) {
    for (term kind = 0; kind < TERM_COUNT; kind++) {
        if (result->weights[kind] > 0) {
            printf(" %s %.3f", terms[kind].name, error_of(result, kind));
        }
    }
    printf("\n");
}
