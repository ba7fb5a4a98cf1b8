// Reading a grid between its cells.
#include "grid/grid.h"

#include <string.h>

WW_INLINE float bilinear(const ww_grid *grid, float x, float y) {
    const float left = floorf(x - 0.5F);
    const float top = floorf(y - 0.5F);
    const float across = x - 0.5F - left;
    const int west = ww_grid_column(grid, (int)left);
    const int east = ww_grid_column(grid, (int)left + 1);
    const float *north = ww_grid_row(grid, ww_clamp_int((int)top, 0, grid->height - 1));
    const float *south = ww_grid_row(grid, ww_clamp_int((int)top + 1, 0, grid->height - 1));
    return ww_mix(ww_mix(north[west], north[east], across),
                  ww_mix(south[west], south[east], across), y - 0.5F - top);
}

WW_VECTORISED float ww_sample_bilinear(const ww_grid *grid, float x, float y) {
    return bilinear(grid, x, y);
}

WW_VECTORISED float ww_sample_uv(const ww_grid *grid, ww_uv at) {
    return bilinear(grid, at.across * (float)grid->width, at.down * (float)grid->height);
}

WW_INLINE ww_cubic catmull_rom_slope(float t) {
    return (ww_cubic){{0.5F * (t * (4 - 3 * t) - 1), 0.5F * t * (9 * t - 10),
                       0.5F * (t * (8 - 9 * t) + 1), 0.5F * t * (3 * t - 2)}};
}

WW_INLINE float weighted(ww_cubic by, float before, float from, float to, float after) {
    return (by.of[0] * before + by.of[1] * from) + (by.of[2] * to + by.of[3] * after);
}

// Returns the share of the way from the second row to the third.
WW_INLINE float find_rows(const ww_grid *grid, double y, int rows[4]) {
    const int row = (int)floor(y - 0.5);
    for (int tap = 0; tap < 4; tap++) {
        rows[tap] = ww_clamp_int(row + tap - 1, 0, grid->height - 1);
    }
    return (float)(y - 0.5 - row);
}

WW_VECTORISED ww_taps ww_taps_at(const ww_grid *grid, ww_point at) {
    const int column = (int)floor(at.x - 0.5);
    ww_taps taps;
    for (int tap = 0; tap < 4; tap++) {
        taps.columns[tap] = ww_grid_column(grid, column + tap - 1);
    }
    taps.across_share = (float)(at.x - 0.5 - column);
    taps.down_share = find_rows(grid, at.y, taps.rows);
    return taps;
}

float ww_sample_cubic(const ww_grid *grid, const ww_taps *taps) {
    const int *columns = taps->columns;
    const ww_cubic across = ww_catmull_rom(taps->across_share);
    float rows[4];
    for (int tap = 0; tap < 4; tap++) {
        const float *row = ww_grid_row(grid, taps->rows[tap]);
        rows[tap] =
            weighted(across, row[columns[0]], row[columns[1]], row[columns[2]], row[columns[3]]);
    }
    return weighted(ww_catmull_rom(taps->down_share), rows[0], rows[1], rows[2], rows[3]);
}

// 0, or the lowest of the four cells round a position.
static float lowest_allowed(const ww_grid *grid, const int rows[4], int west, int east) {
    const float *north = ww_grid_row(grid, rows[1]);
    const float *south = ww_grid_row(grid, rows[2]);
    return ww_min(ww_min(ww_min(north[west], north[east]), ww_min(south[west], south[east])), 0);
}

float ww_limit_undershoot(const ww_grid *grid, const ww_taps *taps, float sample) {
    return sample < 0 ? ww_max(sample,
                               lowest_allowed(grid, taps->rows, taps->columns[1], taps->columns[2]))
                      : sample;
}

WW_VECTORISED void ww_sample_cubics(const ww_grid *const *grids, int count, const ww_taps *taps,
                                    float *restrict values) {
    const int west = taps->columns[0];
    if (taps->columns[3] != west + 3) {
        for (int index = 0; index < count; index++) {
            values[index] = ww_sample_cubic(grids[index], taps);
        }
        return;
    }
    const ww_cubic across = ww_catmull_rom(taps->across_share);
    const ww_cubic down = ww_catmull_rom(taps->down_share);
    size_t starts[4];
    for (int tap = 0; tap < 4; tap++) {
        starts[tap] = (size_t)taps->rows[tap] * (size_t)grids[0]->width + (size_t)west;
    }
    for (int index = 0; index < count; index++) {
        const float *cells = grids[index]->values;
        float line[4];
#pragma omp simd
        for (size_t tap = 0; tap < 4; tap++) {
            line[tap] = weighted(down, cells[starts[0] + tap], cells[starts[1] + tap],
                                 cells[starts[2] + tap], cells[starts[3] + tap]);
        }
        values[index] = weighted(across, line[0], line[1], line[2], line[3]);
    }
}

WW_VECTORISED void ww_find_row_taps(ww_run_taps *taps, const ww_grid *grid, ww_point start,
                                    double cells_per_px, int count) {
    const double first_x = start.x - 0.5;
    const int first = (int)floor(first_x);
    const int last_pixel = count - 1;
    WW_EACH_PIXEL(i) {
        const float x = (float)(first_x - first) +
                        (float)(i < last_pixel ? i : last_pixel) * (float)cells_per_px;
        taps->offsets[i] = (int)x;
        taps->across_shares[i] = x - (float)(int)x;
    }
    taps->first_column = grid->wraps ? ww_wrap_int(first - 1, grid->width) : first - 1;
    taps->column_count = taps->offsets[WW_RUN_PX - 1] + 4;
    taps->down_share = find_rows(grid, start.y, taps->rows);
    taps->on_cells = cells_per_px == 1 && first_x == first && taps->down_share == 0 && first >= 1 &&
                     first + WW_RUN_PX < grid->width && count == WW_RUN_PX;
}

void ww_find_run_taps(ww_run_taps *taps, const ww_grid *grid, const ww_run *run) {
    const double cells_per_px = (double)grid->width / run->width_px;
    const ww_point first = {(run->column + 0.5) * cells_per_px,
                            (run->row + 0.5) * grid->height / run->height_px};
    ww_find_row_taps(taps, grid, first, cells_per_px, ww_run_length(run));
}

enum {
    VECTOR_CELLS = 8,
    LINE_CELLS = 3 * WW_RUN_PX // enough for a grid that is not much finer than the picture
};

// Blends the four rows into one, for `count` columns from `first`.
WW_INLINE void blend_rows(const ww_grid *grid, const ww_run_taps *taps, ww_cubic down, int first,
                          int count, float *line) {
    const float *rows[4];
    for (int tap = 0; tap < 4; tap++) {
        rows[tap] = ww_grid_row(grid, taps->rows[tap]);
    }
    const int padded = (count + VECTOR_CELLS - 1) & -VECTOR_CELLS;
    if (first >= 0 && first + padded <= grid->width) {
#pragma omp simd
        for (int i = 0; i < padded; i++) {
            line[i] = weighted(down, rows[0][first + i], rows[1][first + i], rows[2][first + i],
                               rows[3][first + i]);
        }
        return;
    }
    for (int i = 0; i < count; i++) {
        const int column = ww_grid_column(grid, first + i);
        line[i] =
            weighted(down, rows[0][column], rows[1][column], rows[2][column], rows[3][column]);
    }
}

// Gives each pixel its four columns, with their rows blended.
WW_INLINE void gather(const ww_grid *grid, const ww_run_taps *taps, ww_cubic down,
                      float near[WW_RUN_PX][4]) {
    float line[LINE_CELLS];
    if (taps->column_count > LINE_CELLS) {
        for (int i = 0; i < WW_RUN_PX; i++) {
            blend_rows(grid, taps, down, taps->first_column + taps->offsets[i], 4, line);
            memcpy(near[i], line, sizeof near[i]);
        }
        return;
    }
    blend_rows(grid, taps, down, taps->first_column, taps->column_count, line);
#pragma GCC unroll 8
    for (int i = 0; i < WW_RUN_PX; i++) {
        memcpy(near[i], line + taps->offsets[i], sizeof near[i]);
    }
}

WW_INLINE float along(ww_cubic across, const float near[4]) {
    return weighted(across, near[0], near[1], near[2], near[3]);
}

WW_VECTORISED void ww_sample_run(const ww_grid *grid, const ww_run_taps *taps,
                                 float values[restrict WW_RUN_PX]) {
    if (taps->on_cells) {
        memcpy(values, ww_grid_row(grid, taps->rows[1]) + taps->first_column + 1,
               WW_RUN_PX * sizeof *values);
        return;
    }
    float near[WW_RUN_PX][4];
    gather(grid, taps, ww_catmull_rom(taps->down_share), near);
    for (int i = 0; i < WW_RUN_PX; i++) {
        values[i] = along(ww_catmull_rom(taps->across_shares[i]), near[i]);
    }
}

WW_VECTORISED void ww_sample_run_limited(const ww_grid *grid, const ww_run_taps *taps,
                                         float values[restrict WW_RUN_PX]) {
    ww_sample_run(grid, taps, values);
    if (ww_run_range(values).low >= 0) {
        return;
    }
    for (int i = 0; i < WW_RUN_PX; i++) {
        if (values[i] < 0) {
            const int west = taps->first_column + taps->offsets[i] + 1;
            values[i] =
                ww_max(values[i], lowest_allowed(grid, taps->rows, ww_grid_column(grid, west),
                                                 ww_grid_column(grid, west + 1)));
        }
    }
}

WW_VECTORISED void ww_sample_run_slope(const ww_grid *grid, const ww_run_taps *taps,
                                       float slopes[restrict WW_RUN_PX]) {
    if (taps->on_cells) {
        const float *north = ww_grid_row(grid, taps->rows[0]) + taps->first_column;
        const float *own = ww_grid_row(grid, taps->rows[1]) + taps->first_column;
        const float *south = ww_grid_row(grid, taps->rows[2]) + taps->first_column;
        WW_EACH_PIXEL(i) {
            slopes[i] = 0.5F * ww_length(own[i + 2] - own[i], south[i + 1] - north[i + 1]);
        }
        return;
    }
    float near[WW_RUN_PX][4];
    float southward[WW_RUN_PX][4];
    gather(grid, taps, ww_catmull_rom(taps->down_share), near);
    gather(grid, taps, catmull_rom_slope(taps->down_share), southward);
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float share = taps->across_shares[i];
        slopes[i] = ww_length(along(catmull_rom_slope(share), near[i]),
                              along(ww_catmull_rom(share), southward[i]));
    }
}

void ww_grid_run(const ww_grid *grid, const ww_run *run, float values[WW_RUN_PX]) {
    ww_run_taps taps;
    ww_find_run_taps(&taps, grid, run);
    ww_sample_run(grid, &taps, values);
}
