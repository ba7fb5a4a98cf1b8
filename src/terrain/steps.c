#include "terrain/steps.h"

#include <string.h>

#include "base/maths.h"

enum {
    GLANCE_ACROSS = 64,
    MOST_PAINTED_STEPS = 24,
    EDGE_REACH_PX = 2,
    ECHO_ODDS = 20,
};

static const float same_step_share = 0.012F; // of the top step: a JPEG moves a flat by a few greys
static const float echo_share = 0.04F;       // and leaves rare flats further off
static const float near_step_share = 0.2F;   // of the way to the next step
static const float edge_rise_share = 0.7F;
static const double least_flat_share = 0.5;
static const double most_sloping_share = 0.003;

typedef struct census {
    ww_steps steps;
    size_t pixels[WW_MOST_STEPS];
} census;

static float height_at(const ww_terrain *terrain, int column, int row) {
    const size_t pixel = (size_t)ww_clamp_int(row, 0, terrain->height - 1) * terrain->width +
                         (size_t)ww_clamp_int(column, 0, terrain->width - 1);
    return terrain->land[pixel] ? terrain->elevation_m[pixel] : 0;
}

static float rise_round_m(const ww_terrain *terrain, int column, int row, int reach) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (int y = row - reach; y <= row + reach; y += reach) {
        for (int x = column - reach; x <= column + reach; x += reach) {
            lowest = ww_min(lowest, height_at(terrain, x, y));
            highest = ww_max(highest, height_at(terrain, x, y));
        }
    }
    return highest - lowest;
}

static int first_step_from(const ww_steps *steps, float height_m) {
    int step = 0;
    while (step < steps->count && steps->height_m[step] < height_m) {
        step++;
    }
    return step;
}

int ww_nearest_step(const ww_steps *steps, float height_m) {
    const int above = ww_clamp_int(first_step_from(steps, height_m), 1, steps->count - 1);
    return above - (height_m - steps->height_m[above - 1] < steps->height_m[above] - height_m);
}

static bool count_flat(census *seen, float height_m) {
    ww_steps *steps = &seen->steps;
    const int step = first_step_from(steps, height_m);
    if (step == steps->count || steps->height_m[step] != height_m) {
        if (steps->count == WW_MOST_STEPS) {
            return false;
        }
        const size_t later = (size_t)(steps->count++ - step);
        memmove(steps->height_m + step + 1, steps->height_m + step, later * sizeof(float));
        memmove(seen->pixels + step + 1, seen->pixels + step, later * sizeof(size_t));
        steps->height_m[step] = height_m;
        seen->pixels[step] = 0;
    }
    seen->pixels[step]++;
    return true;
}

// Keeps each height that is commoner than those very near it.
static ww_steps leading_steps(const census *seen) {
    const ww_steps *all = &seen->steps;
    ww_steps kept = {0};
    for (int step = 0; step < all->count; step++) {
        bool leads = true;
        for (int other = 0; other < all->count; other++) {
            const float apart =
                fabsf(all->height_m[other] - all->height_m[step]) / all->height_m[all->count - 1];
            const size_t odds = apart <= same_step_share ? 1 : ECHO_ODDS;
            leads =
                leads && (apart > echo_share || seen->pixels[other] <= odds * seen->pixels[step]);
        }
        if (leads) {
            kept.height_m[kept.count++] = all->height_m[step];
        }
    }
    return kept;
}

static bool list_steps(const ww_terrain *terrain, int stride, ww_steps *steps) {
    census seen = {0};
    for (int row = stride / 2; row < terrain->height; row += stride) {
        for (int column = stride / 2; column < terrain->width; column += stride) {
            const float height_m = height_at(terrain, column, row);
            if (height_m > 0 && rise_round_m(terrain, column, row, 1) == 0 &&
                !count_flat(&seen, height_m)) {
                return false;
            }
        }
    }
    *steps = leading_steps(&seen);
    return steps->count >= 2;
}

static float mean_round_m(const ww_terrain *terrain, int column, int row) {
    float sum_m = 0;
    for (int near = 0; near < 9; near++) {
        sum_m += height_at(terrain, column + near % 3 - 1, row + near / 3 - 1);
    }
    return sum_m / 9;
}

// Neither speckle, which averages out, nor a soft edge, which rises a step within a few pixels.
static bool slopes(const ww_terrain *terrain, const ww_steps *steps, int column, int row) {
    const float height_m = mean_round_m(terrain, column, row);
    const int above = ww_clamp_int(first_step_from(steps, height_m), 0, steps->count - 1);
    const float gap_m = steps->height_m[above] - (above > 0 ? steps->height_m[above - 1] : 0);
    const float miss_m = fabsf(height_m - steps->height_m[ww_nearest_step(steps, height_m)]);
    return miss_m > near_step_share * gap_m &&
           rise_round_m(terrain, column, row, EDGE_REACH_PX) < edge_rise_share * gap_m;
}

// With a stride, a small step may have been missed, and so look like a slope.
static bool is_stepped(const ww_terrain *terrain, int stride, const ww_steps *steps) {
    double land = 0;
    double flat = 0;
    double sloping = 0;
    for (int row = stride / 2; row < terrain->height; row += stride) {
        for (int column = stride / 2; column < terrain->width; column += stride) {
            const float height_m = height_at(terrain, column, row);
            if (height_m > 0) {
                const float miss_m =
                    fabsf(height_m - steps->height_m[ww_nearest_step(steps, height_m)]);
                const bool on_step = miss_m <= same_step_share * steps->height_m[steps->count - 1];
                land++;
                flat += on_step;
                sloping += !on_step && slopes(terrain, steps, column, row);
            }
        }
    }
    const double leeway = stride > 1 ? 10 : 1;
    return steps->count <= MOST_PAINTED_STEPS && flat >= least_flat_share * land &&
           sloping <= leeway * most_sloping_share * land;
}

bool ww_find_steps(const ww_terrain *terrain, bool forced, ww_steps *steps) {
    // A glance turns nearly every true heightmap away.
    const int stride = 1 + (int)(sqrt((double)terrain->width * terrain->height) / GLANCE_ACROSS);
    if (!forced && !(list_steps(terrain, stride, steps) && is_stepped(terrain, stride, steps))) {
        return false;
    }
    return list_steps(terrain, 1, steps) && (forced || is_stepped(terrain, 1, steps));
}
