// The terrain as the wind and the clouds feel it. All is measured over fixed distances, so that
// neither terraces nor the size of the hexes steer the air.
#include <stdlib.h>
#include <string.h>

#include "hex/work.h"

// Smoothing over a distance on the ground, whatever the size of the hexes.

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
WW_INLINE float smoothed(float value, float previous, float decay) {
    return (value * (1 - decay) + WW_NEGLIGIBLE) + previous * decay;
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
            eastward = smoothed(line[i], eastward, decay);
            westward = smoothed(line[last - i], westward, decay);
        }
        const float counted = 1 - powf(decay, (float)run_up);
        eastward /= counted;
        westward /= counted;
    }
    for (int i = 0; i < count; i++) {
        forward[i] = eastward = smoothed(line[i], eastward, decay);
        backward[last - i] = westward = smoothed(line[last - i], westward, decay);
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

// Each hex takes the mean of the two that touch it in the row before.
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
                smoothed(line[west + 1 - odd], (before[west] + before[west + 1]) / 2, decay);
        }
        const int overhang = odd ? last : 0;
        const float beside = grid->wraps ? (before[0] + before[last]) / 2 : before[overhang];
        mean[overhang] = smoothed(line[overhang], beside, decay);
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

// Each hex's share of a terrain's pixels. The sea counts as level, whatever its floor.

// The stretch of pixels that a hex covers along one axis. It is at least a pixel long, so hexes
// finer than the pixels interpolate between them and none is left empty.
typedef struct span {
    double from, to;
    int first, last;
} span;

static span span_around(double centre, double length) {
    const double half = fmax(length, 1) / 2;
    return (span){centre - half, centre + half, (int)floor(centre - half),
                  (int)ceil(centre + half) - 1};
}

static float share_of(const span *cover, int pixel) {
    const double from = cover->from > pixel ? cover->from : pixel;
    const double to = cover->to < pixel + 1 ? cover->to : pixel + 1;
    return (float)((to - from) / (cover->to - cover->from));
}

static bool holds_centre(const span *cover, int pixel) {
    return pixel + 0.5 >= cover->from && pixel + 0.5 <= cover->to;
}

// Sums for each pixel of a line.
typedef struct line_sums {
    float *land, *height_m, *square_m2, *highest_m;
} line_sums;

// Folds the pixel rows under one row of hexes into a single line.
WW_VECTORISED static void sum_rows(const ww_hex_grid *grid, const ww_terrain *terrain, int row,
                                   line_sums line) {
    const double rows_per_hex = (double)terrain->height / grid->rows;
    const span cover = span_around((row + 0.5) * rows_per_hex, rows_per_hex);
    const int width = terrain->width;
    for (int y = cover.first; y <= cover.last; y++) {
        const float share = share_of(&cover, y);
        const float counts = holds_centre(&cover, y) ? 1 : 0;
        const size_t start = (size_t)ww_clamp_int(y, 0, terrain->height - 1) * width;
#pragma omp simd
        for (int x = 0; x < width; x++) {
            const float land = terrain->land[start + x];
            const float height_m = land * ww_max(terrain->elevation_m[start + x], 0);
            line.land[x] += share * land;
            line.height_m[x] += share * height_m;
            line.square_m2[x] += share * height_m * height_m;
            line.highest_m[x] = ww_max(line.highest_m[x], counts * height_m);
        }
    }
}

static void sum_columns(const ww_hex_grid *grid, int width, line_sums line, int row,
                        ww_hex_height height_by, ww_hex_heights hexes) {
    const double columns_per_hex = (double)width / grid->columns;
    for (int column = 0; column < grid->columns; column++) {
        const span cover = span_around(ww_hex_x(column, row) * columns_per_hex, columns_per_hex);
        float land = 0;
        float mean_m = 0;
        float square_m2 = 0;
        float highest_m = 0;
        for (int x = cover.first; x <= cover.last; x++) {
            const int pixel = ww_index_within(x, width, grid->wraps);
            const float share = share_of(&cover, x);
            land += share * line.land[pixel];
            mean_m += share * line.height_m[pixel];
            square_m2 += share * line.square_m2[pixel];
            highest_m = ww_max(highest_m, holds_centre(&cover, x) ? line.highest_m[pixel] : 0);
        }
        const size_t hex = ww_hex_index(grid, column, row);
        hexes.land[hex] = ww_min(land, 1);
        hexes.height_m[hex] = height_by == WW_HEX_HEIGHT_MAX ? ww_max(highest_m, mean_m) : mean_m;
        hexes.variance_m2[hex] = ww_max(square_m2 - mean_m * mean_m, 0);
    }
}

// Returns false when out of memory.
static bool gather_heights(const ww_hex_grid *grid, const ww_terrain *terrain,
                           ww_hex_height height_by, ww_hex_heights hexes) {
    bool whole = true;
#pragma omp parallel for schedule(dynamic, 8) reduction(&& : whole)
    for (int row = 0; row < grid->rows; row++) {
        const size_t width = terrain->width;
        float *room = calloc(4 * width, sizeof *room);
        if (!room) {
            whole = false;
            continue;
        }
        const line_sums line = {room, room + width, room + 2 * width, room + 3 * width};
        sum_rows(grid, terrain, row, line);
        sum_columns(grid, terrain->width, line, row, height_by, hexes);
        free(room);
    }
    return whole;
}

static const float relief_km = 3.5F;
static const float slope_km = 14;
static const float range_km = 52;
static const float breeze_km = 150;
static const float surroundings_km = 220;

typedef struct averaging {
    const ww_relief *relief, *outer;
    float *spare;
} averaging;

// A mean that is broad enough for the outer grid is taken from it, since that sees past the edge.
static void find_mean(const averaging *work, ww_mean kind, const float *values, float scale_km) {
    const ww_hex_grid *grid = &work->relief->grid;
    float *mean = work->relief->mean[kind];
    const float outer_hex_km = work->outer ? ww_hex_dy_km(&work->outer->grid) : 0;
    if (!work->outer || scale_km < 2 * outer_hex_km) {
        ww_hex_blur(grid, values, scale_km, work->spare, mean);
        return;
    }
    float *faceted = work->spare + 2 * ww_hex_count(grid);
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        const double lat_deg = ww_hex_lat_deg(grid, row);
        for (int column = 0; column < grid->columns; column++) {
            const ww_hex_blend blend = ww_hex_blend_of_place(&work->outer->grid, lat_deg,
                                                             ww_hex_lon_deg(grid, column, row));
            faceted[ww_hex_index(grid, column, row)] =
                ww_blend_value(&blend, work->outer->mean[kind]);
        }
    }
    ww_hex_blur(grid, faceted, outer_hex_km / 2, work->spare, mean);
}

static float deviation_m(float mean_m, float mean_square_m2) {
    return sqrtf(ww_max(mean_square_m2 - mean_m * mean_m, 0));
}

bool ww_measure_relief(ww_relief *relief, const ww_hex_grid *grid, const ww_terrain *terrain,
                       ww_hex_height height_by, const ww_relief *outer, const ww_constants *k,
                       ww_arena *arena) {
    const size_t count = ww_hex_count(grid);
    *relief = (ww_relief){.grid = *grid};
    float **const fields[] = {&relief->own.land, &relief->own.height_m, &relief->own.variance_m2,
                              &relief->base_m,   &relief->roughness_m,  &relief->ruggedness_m};
    const size_t field_count = sizeof fields / sizeof *fields;
    float *room = WW_NEW(arena, float, (WW_MEANS + field_count) * count);
    for (size_t i = 0; i < WW_MEANS + field_count && room; i++) {
        *(i < WW_MEANS ? &relief->mean[i] : fields[i - WW_MEANS]) = room + i * count;
    }
    ww_arena scratch = {0};
    const averaging work = {relief, outer, WW_NEW(&scratch, float, 3 * count)};
    float *square_m2 = WW_NEW(&scratch, float, count);
    const bool whole =
        !scratch.failed && !arena->failed && gather_heights(grid, terrain, height_by, relief->own);
    if (whole) {
        // Between pixels, the variance would print their grid.
        const float hex_km = ww_hex_dy_km(grid);
        const float pixel_km = hex_km * (float)grid->rows / (float)terrain->height;
        relief->grain_km = ww_max(hex_km, pixel_km);
        memcpy(square_m2, relief->own.variance_m2, count * sizeof *square_m2);
        ww_hex_blur(grid, square_m2, pixel_km / 2, work.spare, relief->own.variance_m2);

        const float *height_m = relief->own.height_m;
        for (size_t hex = 0; hex < count; hex++) {
            square_m2[hex] = ww_square(height_m[hex]) + relief->own.variance_m2[hex];
        }
        find_mean(&work, WW_INLAND, relief->own.land, k->coast_reach_km);
        find_mean(&work, WW_BROAD_LAND, relief->own.land, breeze_km);
        find_mean(&work, WW_SLOPE_M, height_m, slope_km);
        find_mean(&work, WW_SLOPE_M2, square_m2, slope_km);
        find_mean(&work, WW_RELIEF_M, height_m, relief_km);
        find_mean(&work, WW_RELIEF_M2, square_m2, relief_km);
        find_mean(&work, WW_RANGE_M, height_m, range_km);
        find_mean(&work, WW_SURROUNDINGS_M, height_m, surroundings_km);
        find_mean(&work, WW_SURROUNDINGS_M2, square_m2, surroundings_km);
        float *const *mean = relief->mean;
        for (size_t hex = 0; hex < count; hex++) {
            relief->roughness_m[hex] = deviation_m(mean[WW_RELIEF_M][hex], mean[WW_RELIEF_M2][hex]);
            relief->ruggedness_m[hex] = deviation_m(mean[WW_SLOPE_M][hex], mean[WW_SLOPE_M2][hex]);
            relief->base_m[hex] =
                ww_max(mean[WW_SURROUNDINGS_M][hex] -
                           deviation_m(mean[WW_SURROUNDINGS_M][hex], mean[WW_SURROUNDINGS_M2][hex]),
                       0);
        }
    }
    ww_arena_free(&scratch);
    return whole;
}
