#include "hex/blur.h"

#include <string.h>

enum {
    PASSES = 3
};

static float decay_for(float scale_km, float step_km) {
    // In steps squared: of a hex's own breadth, of a slope across it, and of blending between
    // hexes.
    const float own_variance = 1.0F / 12 + 1.0F / 4 + 1.0F / 6;
    return ww_blur_decay(ww_max(ww_square(scale_km / step_km) - own_variance, 0) / PASSES);
}

// Adding the floor keeps a long tail over the sea from becoming subnormal.
WW_INLINE float remember(float value, float memory, float decay) {
    return (value * (1 - decay) + WW_NEGLIGIBLE) + memory * decay;
}

// Both ways at once, so that neither waits on its own last step.
static void running_means(const float *line, int count, float decay, bool ring, float *forward,
                          float *backward) {
    const int last = count - 1;
    float eastward = ring ? 0 : line[0];
    float westward = ring ? 0 : line[last];
    if (ring) {
        const float e_folds = 12;
        const int run_up = (int)ww_min(1 - e_folds / logf(decay), (float)count);
        for (int i = count - run_up; i < count; i++) {
            eastward = remember(line[i], eastward, decay);
            westward = remember(line[last - i], westward, decay);
        }
        const float counted = 1 - powf(decay, (float)run_up);
        eastward /= counted;
        westward /= counted;
    }
    for (int i = 0; i < count; i++) {
        forward[i] = eastward = remember(line[i], eastward, decay);
        backward[last - i] = westward = remember(line[last - i], westward, decay);
    }
}

WW_INLINE void join(const float *forward, const float *backward, float decay, int count,
                    float *values) {
    const float to_unit_weight = 1 / (1 + decay);
#pragma omp simd
    for (int i = 0; i < count; i++) {
        values[i] = (forward[i] + backward[i] - (1 - decay) * values[i]) * to_unit_weight;
    }
}

static void blur_along_rows(const ww_hex_grid *grid, float scale_km, float *forward,
                            float *backward, float *values) {
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        const float decay = decay_for(scale_km, ww_hex_dx_km(grid, row));
        if (decay == 0) {
            continue;
        }
        const size_t first = ww_hex_index(grid, 0, row);
        running_means(&values[first], grid->columns, decay, grid->wraps, &forward[first],
                      &backward[first]);
        join(&forward[first], &backward[first], decay, grid->columns, &values[first]);
    }
}

// Each hex remembers the mean of the two that touch it in the row before.
static void running_mean_of_rows(const ww_hex_grid *grid, const float *values, int step,
                                 float decay, float *means) {
    const int start = step > 0 ? 0 : grid->rows - 1;
    const int last = grid->columns - 1;
    memcpy(&means[ww_hex_index(grid, 0, start)], &values[ww_hex_index(grid, 0, start)],
           sizeof(float) * grid->columns);
    for (int row = start + step; row >= 0 && row < grid->rows; row += step) {
        const float *line = &values[ww_hex_index(grid, 0, row)];
        const float *before = &means[ww_hex_index(grid, 0, row - step)];
        float *mean = &means[ww_hex_index(grid, 0, row)];
        const int odd = row & 1;
#pragma omp simd
        for (int west = 0; west < last; west++) {
            mean[west + 1 - odd] =
                remember(line[west + 1 - odd], (before[west] + before[west + 1]) / 2, decay);
        }
        const int overhang = odd ? last : 0;
        const float beside = grid->wraps ? (before[0] + before[last]) / 2 : before[overhang];
        mean[overhang] = remember(line[overhang], beside, decay);
    }
}

static void blur_across_rows(const ww_hex_grid *grid, float scale_km, float *forward,
                             float *backward, float *values) {
    const float decay = decay_for(scale_km, ww_hex_dy_km(grid));
    if (decay == 0) {
        return;
    }
#pragma omp parallel for
    for (int step = -1; step <= 1; step += 2) {
        running_mean_of_rows(grid, values, step, decay, step > 0 ? forward : backward);
    }
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        const size_t first = ww_hex_index(grid, 0, row);
        join(&forward[first], &backward[first], decay, grid->columns, &values[first]);
    }
}

void ww_hex_blur(const ww_hex_grid *grid, const float *from, float scale_km, float *spare,
                 float *to) {
    const size_t count = ww_hex_count(grid);
    memcpy(to, from, sizeof(float) * count);
    for (int pass = 0; pass < PASSES; pass++) {
        blur_along_rows(grid, scale_km, spare, spare + count, to);
        blur_across_rows(grid, scale_km, spare, spare + count, to);
    }
}
