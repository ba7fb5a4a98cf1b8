// The table of constants, and the fit that moves them.
#include <glib.h>
#include <omp.h>
#include <string.h>

#include "base/error.h"
#include "calibrate.h"

static const struct {
    const char *name;
    size_t offset;
    double least, most;
} table[CONSTANT_COUNT] = {
#define CONSTANT(name, value, low, high, unit) {#name, offsetof(ww_constants, name), low, high},
#include "base/constants.def"
#undef CONSTANT
};

// A range that spans several times over is searched by ratios.
static bool by_ratios(int i) {
    return table[i].least > 0 && table[i].most > 3 * table[i].least;
}

static double value_of(int i, double share) {
    return by_ratios(i) ? table[i].least * pow(table[i].most / table[i].least, share)
                        : table[i].least + (table[i].most - table[i].least) * share;
}

static float value_in(const ww_constants *constants, int i) {
    float value = 0;
    memcpy(&value, (const char *)constants + table[i].offset, sizeof value);
    return value;
}

bool same_constants(const ww_constants *one, const ww_constants *other, int first, int end) {
    int i = first;
    while (i < end && value_in(one, i) == value_in(other, i)) {
        i++;
    }
    return i == end;
}

int index_of_constant(const char *name) {
    int i = CONSTANT_COUNT - 1;
    while (i >= 0 && strcmp(table[i].name, name) != 0) {
        i--;
    }
    return i;
}

shares shares_of(const ww_constants *constants) {
    shares values;
    for (int i = 0; i < CONSTANT_COUNT; i++) {
        const float value = value_in(constants, i);
        const double share = by_ratios(i)
                                 ? log(value / table[i].least) / log(table[i].most / table[i].least)
                                 : (value - table[i].least) / (table[i].most - table[i].least);
        values.of[i] = fmin(fmax(share, 0), 1);
    }
    return values;
}

static ww_constants constants_of(const shares *values) {
    ww_constants constants;
    for (int i = 0; i < CONSTANT_COUNT; i++) {
        const float value = (float)value_of(i, values->of[i]);
        memcpy((char *)&constants + table[i].offset, &value, sizeof value);
    }
    return constants;
}

static bool replace_value(GString *text, const char *name, double value) {
    char start[128];
    char digits[32];
    g_snprintf(start, sizeof start, "CONSTANT(%s, ", name);
    g_snprintf(digits, sizeof digits, "%.5g", value);
    const char *line = strstr(text->str, start);
    if (line) {
        const char *old = line + strlen(start);
        const gssize position = old - text->str;
        g_string_erase(text, position, (gssize)strcspn(old, ","));
        g_string_insert(text, position, digits);
    }
    return line != NULL;
}

ww_status rewrite_table(const char *path, const shares *values, ww_error *error) {
    g_autofree char *contents = NULL;
    g_autoptr(GError) failure = NULL;
    if (!g_file_get_contents(path, &contents, NULL, &failure)) {
        return ww_fail(error, WW_BAD_FILE, "%s", failure->message);
    }
    g_autoptr(GString) text = g_string_new(contents);
    for (int i = 0; i < CONSTANT_COUNT; i++) {
        if (!replace_value(text, table[i].name, value_of(i, values->of[i]))) {
            return ww_fail(error, WW_BAD_FILE,
                           "%s has no constant %s; give a copy of constants.def", path,
                           table[i].name);
        }
    }
    if (!g_file_set_contents(path, text->str, (gssize)text->len, &failure)) {
        return ww_fail(error, WW_BAD_FILE, "%s", failure->message);
    }
    return WW_OK;
}

// Least squares within bounds, by the method of Levenberg and Marquardt.

enum {
    N = CONSTANT_COUNT,
    DAMPINGS = 6,
    STRETCHES = 4
};

static const double difference_step = 0.012;
// A constant that the observations hardly feel stays near the middle of its range.
static const double prior_weight = 0.008;

static ww_status measure(fit *state, const shares *values, depth how, misfit *result,
                         ww_error *error) {
    const ww_constants constants = constants_of(values);
    return measure_misfit(state->against, &state->trials[omp_get_thread_num()], &constants, how,
                          result, error);
}

// Each simulated world is run as warm as it was, which the last step's values may have changed.
static ww_status measure_current(fit *state, ww_error *error) {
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
        cost += prior_weight * (values->of[i] - 0.5) * (values->of[i] - 0.5);
    }
    return isfinite(cost) ? cost : INFINITY;
}

ww_status start_fit(fit *state, ww_arena *arena, ww_error *error) {
    WW_TRY(measure_current(state, error));
    state->damping = 3;
    state->before = state->values;
    memcpy(state->total_weights, state->current.weights, sizeof state->total_weights);
    state->current.total_weights = state->total_weights;
    state->current.residuals = WW_NEW(arena, float, state->current.count);
    state->slopes = WW_NEW(arena, float, state->current.count *N);
    state->curvature = ww_arena_alloc(arena, N, sizeof *state->curvature);
    return arena->failed ? ww_fail_memory(error) : measure_current(state, error);
}

static bool find_jacobian(fit *state) {
    const size_t count = state->current.count;
    bool whole = true;
#pragma omp parallel for schedule(dynamic) num_threads(state->trial_count) reduction(&& : whole)
    for (int i = 0; i < N; i++) {
        if (state->held[i]) {
            continue;
        }
        shares nudged = state->values;
        const double step = nudged.of[i] < 0.5 ? difference_step : -difference_step;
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
        gradient.of[i] += prior_weight * (state->values.of[i] - 0.5);
        state->curvature[i][i] += prior_weight;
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
    if (!find_jacobian(state)) {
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
    return measure_current(state, error);
}
