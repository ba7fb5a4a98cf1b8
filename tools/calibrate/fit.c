#include "fit.h"

#include <omp.h>
#include <string.h>

#include "base/error.h"
#include "base/maths.h"

enum {
    N = CONSTANT_COUNT,
    DAMPINGS = 6,
    STRETCHES = 4
};

static const double nudge = 0.012;
// A constant that the observations hardly feel stays near the middle of its range.
static const double pull_to_middle = 0.008;

static ww_status measure(fit *state, const shares *values, depth how, misfit *result,
                         ww_error *error) {
    const ww_constants constants = constants_of(values);
    return measure_misfit(state->against, &state->trials[omp_get_thread_num()], &constants, how,
                          result, error);
}

// Each simulated world is run as warm as it was, which the last step's values may have changed.
static ww_status take_stock(fit *state, ww_error *error) {
    const int most_tries = 5;
    bool matched = false;
    for (int i = 0; i < most_tries && !matched; i++) {
        WW_TRY(measure(state, &state->values, NOTING_HEXES, &state->current, error));
        matched = true;
        for (int s = 0; s < state->against->simulation_count && i + 1 < most_tries; s++) {
            matched &=
                match_warmth(&state->against->simulations[s], &state->current.simulations[s]);
        }
    }
    return WW_OK;
}

static double total_cost(const misfit *result, const shares *values) {
    double cost = cost_of(result);
    for (int i = 0; i < N; i++) {
        cost += pull_to_middle * (values->of[i] - 0.5) * (values->of[i] - 0.5);
    }
    return isfinite(cost) ? cost : INFINITY;
}

ww_status start_fit(fit *state, ww_arena *arena, ww_error *error) {
    WW_TRY(take_stock(state, error));
    state->damping = 3;
    state->before = state->values;
    memcpy(state->total_weights, state->current.weights, sizeof state->total_weights);
    state->current.total_weights = state->total_weights;
    state->current.residuals = WW_NEW(arena, float, state->current.count);
    state->slopes = WW_NEW(arena, float, state->current.count *N);
    state->curvature = ww_arena_alloc(arena, N, sizeof *state->curvature);
    return arena->failed ? ww_fail_memory(error) : take_stock(state, error);
}

static bool find_slopes(fit *state) {
    const size_t count = state->current.count;
    bool whole = true;
#pragma omp parallel for schedule(dynamic) num_threads(state->trial_count) reduction(&& : whole)
    for (int i = 0; i < N; i++) {
        if (state->held[i]) {
            continue;
        }
        shares nudged = state->values;
        const double step = nudged.of[i] < 0.5 ? nudge : -nudge;
        nudged.of[i] += step;
        misfit result = {&state->slopes[i * count], .total_weights = state->total_weights};
        const depth how =
            i < FIRST_HEX_CONSTANT && !state->through_hexes ? GLOBE_ALONE : WHOLE_MODEL;
        whole = measure(state, &nudged, how, &result, NULL) == WW_OK && whole;
        for (size_t r = 0; r < result.count; r++) {
            result.residuals[r] = (result.residuals[r] - state->current.residuals[r]) / (float)step;
        }
    }
    return whole;
}

WW_VECTORISED static double dot(const float *a, const float *b, size_t count) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static shares find_gradient_and_curvature(fit *state) {
    const size_t count = state->current.count;
    const size_t block = 1024; // of residuals, whose slopes stay in the cache
    shares gradient = {0};
    memset(state->curvature, 0, N * sizeof *state->curvature);
    for (size_t first = 0; first < count; first += block) {
        const size_t length = count - first < block ? count - first : block;
        for (int i = 0; i < N; i++) {
            const float *slopes = &state->slopes[i * count + first];
            for (int j = 0; j <= i && !state->held[i]; j++) {
                state->curvature[i][j] += dot(slopes, &state->slopes[j * count + first], length);
                state->curvature[j][i] = state->curvature[i][j];
            }
            gradient.of[i] += dot(slopes, &state->current.residuals[first], length);
        }
    }
    for (int i = 0; i < N; i++) {
        gradient.of[i] += pull_to_middle * (state->values.of[i] - 0.5);
        state->curvature[i][i] += pull_to_middle;
    }
    return gradient;
}

// The least point of the damped quadratic model within the ranges, one constant at a time.
static shares propose(const fit *state, const shares *gradient, double damping) {
    const int sweeps = 5000;
    shares next = state->values;
    for (int sweep = 0; sweep < sweeps; sweep++) {
        for (int i = 0; i < N; i++) {
            if (state->held[i]) {
                continue;
            }
            double slope = gradient->of[i] + damping * (next.of[i] - state->values.of[i]);
            for (int j = 0; j < N; j++) {
                slope += state->curvature[i][j] * (next.of[j] - state->values.of[j]);
            }
            next.of[i] = fmin(fmax(next.of[i] - slope / (state->curvature[i][i] + damping), 0), 1);
        }
    }
    return next;
}

// Moves to the best of the proposals, if it is better. Returns its index, or -1.
static int take_best(fit *state, const shares *proposals, int count, double *least_cost) {
    double costs[DAMPINGS];
#pragma omp parallel for num_threads(state->trial_count)
    for (int i = 0; i < count; i++) {
        misfit result = {0};
        costs[i] = measure(state, &proposals[i], WHOLE_MODEL, &result, NULL) == WW_OK
                       ? total_cost(&result, &proposals[i])
                       : INFINITY;
    }
    int best = -1;
    for (int i = 0; i < count; i++) {
        if (costs[i] < *least_cost) {
            *least_cost = costs[i];
            state->values = proposals[best = i];
        }
    }
    return best;
}

// Most of the misfit is beyond any constant's reach, and then the quadratic model's steps fall
// short. So the fit also looks farther along the line from where it stood two steps ago.
static void go_on_from(fit *state, const shares *start, double *least_cost) {
    shares proposals[STRETCHES];
    for (int i = 0; i < STRETCHES; i++) {
        for (int j = 0; j < N; j++) {
            const double way = state->values.of[j] - start->of[j];
            proposals[i].of[j] = ww_clamp_double(state->values.of[j] + pow(2, i - 2) * way, 0, 1);
        }
    }
    take_best(state, proposals, STRETCHES, least_cost);
}

ww_status improve_fit(fit *state, ww_error *error) {
    if (!find_slopes(state)) {
        return ww_fail_memory(error);
    }
    const shares start = state->values;
    const shares gradient = find_gradient_and_curvature(state);
    shares proposals[DAMPINGS];
    double dampings[DAMPINGS];
    for (int i = 0; i < DAMPINGS; i++) {
        dampings[i] = state->damping * pow(3, i - 3);
        proposals[i] = propose(state, &gradient, dampings[i]);
    }
    double least_cost = total_cost(&state->current, &state->values);
    const int best = take_best(state, proposals, DAMPINGS, &least_cost);
    state->damping = best < 0 ? 3 * dampings[DAMPINGS - 1] : fmax(dampings[best], 0.02);
    if (best >= 0) {
        go_on_from(state, &state->before, &least_cost);
    }
    state->before = start;
    return take_stock(state, error);
}
