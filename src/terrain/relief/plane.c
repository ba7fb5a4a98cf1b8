#include "terrain/relief/plane.h"

#include <string.h>

#include "base/maths.h"
#include "base/noise.h"

ww_plane ww_plane_like(const ww_plane *like, ww_arena *arena) {
    ww_plane plane = *like;
    plane.values = WW_NEW(arena, float, ww_plane_cells(like));
    return plane;
}

WW_VECTORISED float ww_plane_at(const ww_plane *plane, float across, float down) {
    const float x = across * (float)plane->columns - 0.5F;
    const float y = down * (float)plane->rows - 0.5F;
    const float left = floorf(x);
    const float top = floorf(y);
    const int west = ww_plane_column(plane, (int)left);
    const int east = ww_plane_column(plane, (int)left + 1);
    const float *north = ww_plane_row(plane, (int)top);
    const float *south = ww_plane_row(plane, (int)top + 1);
    return ww_mix(ww_mix(north[west], north[east], x - left),
                  ww_mix(south[west], south[east], x - left), y - top);
}

float ww_plane_mean(const ww_plane *plane) {
    double sum = 0;
    for (int cell = 0; cell < ww_plane_cells(plane); cell++) {
        sum += plane->values[cell];
    }
    return (float)(sum / ww_plane_cells(plane));
}

float ww_plane_highest(const ww_plane *plane) {
    float highest = 0;
    for (int cell = 0; cell < ww_plane_cells(plane); cell++) {
        highest = ww_max(highest, plane->values[cell]);
    }
    return highest;
}

static float latitude_rad(const ww_plane *plane, float down) {
    return ww_mix(plane->north_deg, plane->south_deg, down) * (float)WW_RAD_PER_DEG;
}

float ww_plane_narrowing(const ww_plane *plane, float down) {
    const float narrowest = 0.5F; // thinner cells would comb the valleys along the grid
    return plane->wraps ? ww_max(cosf(latitude_rad(plane, down)), narrowest) : 1;
}

void ww_plane_point(const ww_plane *plane, float across, float down, float size, float point[3]) {
    const float per_cell = 1 / (size * ww_plane_cells_per_side(plane));
    const float width = (float)plane->columns * per_cell;
    if (plane->wraps) {
        const float turn = 2 * (float)WW_PI;
        const float lat_rad = latitude_rad(plane, down);
        point[0] = width / turn * cosf(lat_rad) * cosf(across * turn);
        point[1] = width / turn * cosf(lat_rad) * sinf(across * turn);
        point[2] = width / turn * sinf(lat_rad);
        return;
    }
    // A flat map is a tilted slice, so that the noise's own lattice does not show.
    const float y = down * (float)plane->rows * per_cell;
    point[0] = across * width;
    point[1] = 0.8F * y;
    point[2] = 0.6F * y;
}

float ww_plane_noise_at(const ww_plane *plane, float across, float down, uint32_t seed, float size,
                        int octaves) {
    const float persistence = 0.55F;
    float point[3];
    ww_plane_point(plane, across, down, size, point);
    float sum = 0;
    float weight = 1;
    float squares = 0;
    for (int octave = 0; octave < octaves; octave++) {
        sum += weight * ww_simplex(seed * 31 + (uint32_t)octave, point);
        squares += ww_square(weight);
        weight *= persistence;
        for (int axis = 0; axis < 3; axis++) {
            point[axis] *= 2;
        }
    }
    return sum / sqrtf(squares);
}

float ww_plane_noise(const ww_plane *plane, int cell, uint32_t seed, float size, int octaves) {
    return ww_plane_noise_at(plane, ww_plane_across(plane, cell), ww_plane_down(plane, cell), seed,
                             size, octaves);
}

// An exponential blur there and back. Round a globe, a first lap finds the value to start with.
static void blur_line(float *line, int count, bool wraps, float decay) {
    for (int way = 0; way < 2; way++) {
        float *first = way ? line + count - 1 : line;
        const int step = way ? -1 : 1;
        float carried = *first;
        for (int i = 0; wraps && i < count; i++) {
            carried = ww_mix(first[i * step], carried, decay) + WW_NEGLIGIBLE;
        }
        for (int i = 0; i < count; i++) {
            carried = ww_mix(first[i * step], carried, decay) + WW_NEGLIGIBLE;
            first[i * step] = carried;
        }
    }
}

static void blur_columns(const ww_plane *plane, float decay) {
    for (int way = 1; way >= -1; way -= 2) {
        for (int i = 1; i < plane->rows; i++) {
            float *line = ww_plane_row(plane, way > 0 ? i : plane->rows - 1 - i);
            const float *before = line - way * plane->columns;
#pragma omp simd
            for (int column = 0; column < plane->columns; column++) {
                line[column] = ww_mix(line[column], before[column], decay) + WW_NEGLIGIBLE;
            }
        }
    }
}

ww_plane ww_plane_blurred(const ww_plane *plane, float reach, ww_arena *arena) {
    const int passes = 3;
    const ww_plane soft = ww_plane_like(plane, arena);
    if (arena->failed) {
        return soft;
    }
    memcpy(soft.values, plane->values, (size_t)ww_plane_cells(plane) * sizeof(float));
    const float variance = ww_square(reach * ww_plane_cells_per_side(plane)) / (float)passes;
    for (int pass = 0; pass < passes; pass++) {
        for (int row = 0; row < soft.rows; row++) {
            const float narrowing =
                ww_plane_narrowing(plane, ww_plane_down(plane, row * soft.columns));
            blur_line(ww_plane_row(&soft, row), soft.columns, soft.wraps,
                      ww_blur_decay(variance / ww_square(narrowing)));
        }
        blur_columns(&soft, ww_blur_decay(variance));
    }
    return soft;
}
