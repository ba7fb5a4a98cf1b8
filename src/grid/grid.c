// Making and measuring grids, and the noise that is laid over them.
#include "grid/grid.h"

#include <string.h>

#include "base/noise.h"

ww_grid ww_grid_new(ww_arena *arena, int width, int height, ww_bounds bounds) {
    return ww_grid_like(arena, &(ww_grid){width, height, bounds, .wraps = ww_bounds_wrap(bounds)});
}

ww_grid ww_grid_like(ww_arena *arena, const ww_grid *shape) {
    return (ww_grid){shape->width, shape->height, shape->bounds, shape->wraps,
                     .values = WW_NEW(arena, float, ww_grid_cells(shape))};
}

void ww_grid_copy(const ww_grid *to, const ww_grid *from) {
#pragma omp parallel for
    for (int row = 0; row < from->height; row++) {
        memcpy(ww_grid_row(to, row), ww_grid_row(from, row), (size_t)from->width * sizeof(float));
    }
}

ww_span ww_grid_range(const ww_grid *grid) {
    ww_span range = {INFINITY, -INFINITY};
    for (size_t cell = 0; cell < ww_grid_cells(grid); cell++) {
        range.low = ww_min(range.low, grid->values[cell]);
        range.high = ww_max(range.high, grid->values[cell]);
    }
    return range;
}

float ww_grid_mean(const ww_grid *grid) {
    double sum = 0;
    for (size_t cell = 0; cell < ww_grid_cells(grid); cell++) {
        sum += grid->values[cell];
    }
    return (float)(sum / (double)ww_grid_cells(grid));
}

static float latitude_rad(const ww_grid *grid, float down) {
    return ww_mix((float)grid->bounds.north_deg, (float)grid->bounds.south_deg, down) *
           (float)WW_RAD_PER_DEG;
}

float ww_grid_aspect(const ww_grid *grid, float down) {
    const float narrowest = 0.5F; // thinner cells would comb features along the grid
    return grid->wraps ? ww_max(cosf(latitude_rad(grid, down)), narrowest) : 1;
}

float ww_fbm_next(ww_fbm *noise) {
    const float term = noise->amplitude * ww_simplex(noise->seed++, noise->point);
    noise->octaves--;
    noise->amplitude *= noise->gain;
    for (int axis = 0; axis < 3; axis++) {
        noise->point[axis] *= noise->lacunarity;
    }
    return term;
}

float ww_fbm_sum(ww_fbm *noise) {
    float sum = 0;
    while (noise->octaves > 0) {
        sum += ww_fbm_next(noise);
    }
    return sum;
}

static void on_sphere(float lat_rad, float lon_rad, float radius, float point[3]) {
    point[0] = radius * cosf(lat_rad) * cosf(lon_rad);
    point[1] = radius * cosf(lat_rad) * sinf(lon_rad);
    point[2] = radius * sinf(lat_rad);
}

void ww_sphere_point(ww_lat_lon place, float radius, float point[3]) {
    on_sphere((float)(place.lat_deg * WW_RAD_PER_DEG), (float)(place.lon_deg * WW_RAD_PER_DEG),
              radius, point);
}

void ww_grid_space_point(const ww_grid *grid, ww_uv at, float unit_sides, float point[3]) {
    const float per_cell = 1 / (unit_sides * ww_grid_side(grid));
    const float width = (float)grid->width * per_cell;
    if (grid->wraps) {
        const float turn = 2 * (float)WW_PI;
        on_sphere(latitude_rad(grid, at.down), at.across * turn, width / turn, point);
        return;
    }
    // A flat map is a tilted slice, so that the noise's own lattice does not show.
    const float y = at.down * (float)grid->height * per_cell;
    point[0] = at.across * width;
    point[1] = 0.8F * y;
    point[2] = 0.6F * y;
}

static ww_fbm grid_fbm(uint32_t seed, int octaves) {
    return (ww_fbm){seed * 31, octaves, .amplitude = 1, .gain = 0.55F, .lacunarity = 2};
}

float ww_grid_noise(const ww_grid *grid, ww_uv at, uint32_t seed, float size_sides, int octaves) {
    ww_fbm noise = grid_fbm(seed, octaves);
    ww_grid_space_point(grid, at, size_sides, noise.point);
    float sum = 0;
    float squares = 0;
    while (noise.octaves > 0) {
        squares += ww_square(noise.amplitude);
        sum += ww_fbm_next(&noise);
    }
    return sum / sqrtf(squares);
}

static void fill_run(const ww_grid *grid, const ww_run *run, ww_fbm noise, float size_sides,
                     float gain) {
    float x[WW_RUN_PX], y[WW_RUN_PX], z[WW_RUN_PX], terms[WW_RUN_PX], sums[WW_RUN_PX] = {0};
    const int count = ww_run_length(run);
    for (int i = 0; i < count; i++) {
        ww_grid_space_point(grid, ww_grid_uv(grid, run->column + i, run->row), size_sides,
                            noise.point);
        x[i] = noise.point[0];
        y[i] = noise.point[1];
        z[i] = noise.point[2];
    }
    float squares = 0;
    for (int octave = 0; octave < noise.octaves; octave++) {
        ww_simplex_many(noise.seed++, count, x, y, z, terms);
        for (int i = 0; i < count; i++) {
            sums[i] += noise.amplitude * terms[i];
            x[i] *= noise.lacunarity;
            y[i] *= noise.lacunarity;
            z[i] *= noise.lacunarity;
        }
        squares += ww_square(noise.amplitude);
        noise.amplitude *= noise.gain;
    }
    for (int i = 0; i < count; i++) {
        ww_grid_row(grid, run->row)[run->column + i] = gain * (sums[i] / sqrtf(squares));
    }
}

void ww_fill_with_noise(const ww_grid *grid, uint32_t seed, float size_sides, int octaves,
                        float gain) {
#pragma omp parallel for
    for (int row = 0; row < grid->height; row++) {
        for (int column = 0; column < grid->width; column += WW_RUN_PX) {
            fill_run(grid, &(ww_run){column, row, grid->width, grid->height},
                     grid_fbm(seed, octaves), size_sides, gain);
        }
    }
}
