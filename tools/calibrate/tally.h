// How far one set of constants is from the observations, as a long list of weighted differences.
#ifndef WW_CALIBRATE_TALLY_H
#define WW_CALIBRATE_TALLY_H

#include <math.h>
#include <stddef.h>

enum {
    MOST_LEFT_OUT = 8,
    MOST_REGIONS = 32,
    MOST_SIMULATIONS = 16,
    CLAIMS = 15 // about the made scenes
};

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
    TERM_WIND_STRENGTH,
    TERM_PRESSURE,
    TERM_SEA_TEMPERATURE,
    TERM_SEA_RAIN,
    TERM_SIMULATED_TEMPERATURE,
    TERM_SIMULATED_MONTHLY_RAIN,
    TERM_SIMULATED_YEARLY_RAIN,
    TERM_SIMULATED_CLASS,
    TERM_SIMULATED_GROUP,
    TERM_SIMULATED_WIND,
    TERM_REGION_PATTERN,
    TERM_REGION_MEAN,
    TERM_REGION_CONTRAST,
    TERM_FINE_WIND,
    TERM_FINE_WIND_STRENGTH,
    TERM_LAND_SPEED,
    TERM_SCENES,
    TERM_COUNT
} term;

// Sums over two fields, ours and the observed, that give their correlation.
typedef struct products {
    double ours, seen, both;
} products;

static inline void add_products(products *sums, double ours, double seen) {
    sums->ours += ours * ours;
    sums->seen += seen * seen;
    sums->both += ours * seen;
}

static inline void pool(products *sums, products part) {
    *sums = (products){sums->ours + part.ours, sums->seen + part.seen, sums->both + part.both};
}

static inline double correlation_of(products sums) {
    return sums.both / sqrt(sums.ours * sums.seen);
}

static inline double amplitude_of(products sums) {
    return sqrt(sums.ours / sums.seen);
}

// The ways in which a region's wind is judged.
enum {
    OWN_WIND,
    GIVEN_WIND,
    WINDS
};

enum {
    OVER_LAND,
    OVER_SEA,
    SURFACES
};

typedef struct region_score {
    products rain, wind[WINDS][SURFACES];
    double rain_ratio;
} region_score;

// Means over a simulated world's land, apart from the first.
typedef struct simulation_score {
    double warmth_miss_k; // of our global mean
    double same_class, same_group, temperature_k2;
    double log_rain[2], arid_tropics[2], ice[2]; // ours, then theirs
    products rain;
} simulation_score;

typedef struct misfit {
    // Given by the caller, with the `weights` of any earlier run. NULL only counts them.
    float *residuals;
    const double *total_weights;

    size_t count;
    double squares[TERM_COUNT], weights[TERM_COUNT];
    // The land, and the part of it with the observed class: where fitted, then in each box left
    // out.
    double area[1 + MOST_LEFT_OUT], right_area[1 + MOST_LEFT_OUT];
    region_score regions[MOST_REGIONS];
    simulation_score simulations[MOST_SIMULATIONS];
    double claims[CLAIMS];
} misfit;

void add_difference(misfit *result, term kind, double weight, double difference);

// The sum of the residuals' squares.
double cost_of(const misfit *result);

void print_terms(const misfit *result);

#endif
