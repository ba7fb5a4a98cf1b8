#include "render/landscape/light.h"

#include <limits.h>
#include <string.h>

enum {
    REACH = 2,   // of the differences, in cells
    SLICES = 64, // summed apart and then in order, so that threads change no bit
};

// Fourth-order differences keep ridges crisp.
WW_INLINE float slope_of(float far_behind, float behind, float ahead, float far_ahead) {
    return (8 * (ahead - behind) - (far_ahead - far_behind)) / 12;
}

// `rows` are the cell's own and those round it, and the four columns lie west and east of it.
WW_INLINE float sunward_slope(const float *const rows[5], int column, int far_west, int west,
                              int east, int far_east, float side_shadow) {
    const float along_diagonal = 0.70710678F;
    const float *own = rows[REACH];
    const float eastward = slope_of(own[far_west], own[west], own[east], own[far_east]);
    const float southward =
        slope_of(rows[0][column], rows[1][column], rows[3][column], rows[4][column]);
    return along_diagonal * (eastward + southward - side_shadow * fabsf(eastward - southward));
}

WW_VECTORISED static void add_light(float *restrict light, const ww_grid *surface, int row,
                                    float weight, float side_shadow) {
    const int width = surface->width;
    const float *rows[2 * REACH + 1];
    for (int step = -REACH; step <= REACH; step++) {
        rows[REACH + step] = ww_grid_row(surface, ww_clamp_int(row + step, 0, surface->height - 1));
    }
    for (int x = REACH; x < width - REACH; x++) {
        light[x] += weight * sunward_slope(rows, x, x - 2, x - 1, x + 1, x + 2, side_shadow);
    }
    const int east_edge = ww_clamp_int(width - REACH, REACH, INT_MAX);
    for (int x = 0; x < width; x = x + 1 == REACH ? east_edge : x + 1) {
        light[x] +=
            weight * sunward_slope(rows, x, ww_grid_column(surface, x - 2),
                                   ww_grid_column(surface, x - 1), ww_grid_column(surface, x + 1),
                                   ww_grid_column(surface, x + 2), side_shadow);
    }
}

// The root mean square over the cells that slope at all.
static float typical_slope(const ww_grid *slopes) {
    const float level_m = 0.01F;
    const size_t cells = ww_grid_cells(slopes);
    double slice_squares[SLICES];
    size_t sloping = 0;
#pragma omp parallel for reduction(+ : sloping)
    for (int slice = 0; slice < SLICES; slice++) {
        double squares = 0;
        for (size_t cell = cells * slice / SLICES; cell < cells * (slice + 1) / SLICES; cell++) {
            squares += ww_square(slopes->values[cell]);
            sloping += fabsf(slopes->values[cell]) > level_m;
        }
        slice_squares[slice] = squares;
    }
    double squares = 0;
    for (int slice = 0; slice < SLICES; slice++) {
        squares += slice_squares[slice];
    }
    return (float)sqrt(squares / fmax((double)sloping, 1));
}

// A planet and a valley need very different exaggeration, so slopes are measured against the map's
// own. The broad forms are lit along with the fine ones, or ranges would read as mere texture.
void ww_light_slopes(ww_grid *light, const ww_grid *surface_m, ww_lighting *lighting,
                     ww_grid scratch[2]) {
    const float cells_per_pt = lighting->cells_per_pt;
    const float side_shadow = lighting->side_shadow;
    const float broad_pt = 4;
    const float broad_weight = 0.6F;
    const float plain_m_per_pt = 9; // gentler land than this is not blown up into mountains
    const int radius = (int)ww_max(roundf(broad_pt * cells_per_pt), 1);
    ww_grid *broad_m = &scratch[1];
    ww_box_blur(broad_m, surface_m, radius, &scratch[0]);
    ww_box_blur(broad_m, broad_m, radius, &scratch[0]);
#pragma omp parallel for
    for (int row = 0; row < light->height; row++) {
        float *line = ww_grid_row(light, row);
        memset(line, 0, (size_t)light->width * sizeof *line);
        add_light(line, surface_m, row, 1, side_shadow);
        add_light(line, broad_m, row, broad_weight, side_shadow);
    }
    if (lighting->gain == 0) {
        lighting->gain = 1 / ww_max(typical_slope(light), plain_m_per_pt / cells_per_pt);
    }
    const float gain = lighting->gain;
#pragma omp parallel for simd
    for (size_t cell = 0; cell < ww_grid_cells(light); cell++) {
        light->values[cell] *= gain;
    }
}
