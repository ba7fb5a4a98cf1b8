#include "weather/balance.h"

#include "weather/billows.h"

static const struct {
    float m_per_s, hpa;
} depths[] = {
    [WW_STORM_LOW] = {24, 24},
    [WW_STORM_HIGH] = {-14, -14},
    [WW_STORM_TROPICAL] = {9, 4},
};

enum {
    BLOCK_COLUMNS = 16
};

// A bell, but one that ends: (1 - x / 8) to the eighth stands for exp(-x).
WW_INLINE void add_storm(ww_balance row_of, const ww_air_grid *grid, int row,
                         const ww_storm *storm) {
    const float reach = 4;
    const float steepest = 0.637F; // its slope, at about one radius
    const float per_fall = 1 / (8 * ww_square(storm->radius_rad));
    const float x = grid->cos_lat[row] * storm->place.x;
    const float y = grid->cos_lat[row] * storm->place.y;
    const float z_fall = 1 - grid->sin_lat[row] * storm->place.z;
    if ((z_fall - ww_length(x, y)) * per_fall > 1) {
        return;
    }
    const float hpa = -storm->strength * depths[storm->kind].hpa;
    const float stream =
        -storm->turn * storm->strength * depths[storm->kind].m_per_s * storm->radius_rad / steepest;
    const float block_rad = 0.5F * BLOCK_COLUMNS * grid->cell_rad * grid->cos_lat[row];
    const float most_fall = ww_square(reach * storm->radius_rad + block_rad) / 2;
    for (int first = 0; first < grid->columns; first += BLOCK_COLUMNS) {
        const float *cos_lon = grid->cos_lon + first;
        const float *sin_lon = grid->sin_lon + first;
        if (z_fall - x * cos_lon[BLOCK_COLUMNS / 2] - y * sin_lon[BLOCK_COLUMNS / 2] > most_fall) {
            continue;
        }
        WW_EACH_POINT(i, BLOCK_COLUMNS) {
            const float root =
                ww_max(1 - (z_fall - x * cos_lon[i] - y * sin_lon[i]) * per_fall, 0.01F);
            const float bell = ww_square(ww_square(ww_square(root)));
            row_of.pressure_hpa[first + i] += hpa * bell;
            row_of.stream[first + i] += stream * bell;
        }
    }
}

// Small eddies everywhere, which change as the planet is carried round a wide circle in the noise.
WW_INLINE void stir(float *stream, const ww_setting *setting, int row, ww_vector offset) {
    const float width_rad = 1.7F * setting->storm_rad;
    const float m_per_s = setting->intensity > 0 ? 2.6F : 0;
    const ww_air_grid *grid = &setting->grid;
    for (int first = 0; first < grid->columns; first += WW_AIR_BATCH) {
        ww_points points;
        points.count = WW_AIR_BATCH;
        WW_EACH_POINT(i, WW_AIR_BATCH) {
            ww_set_point(&points, i,
                         ww_moved(ww_cell_axes(grid, row, first + i).up, offset, width_rad));
        }
        ww_billows((uint32_t)setting->params->seed, width_rad, &points, stream + first);
        WW_EACH_POINT(i, WW_AIR_BATCH) {
            stream[first + i] *= m_per_s * width_rad / 2;
        }
    }
}

WW_INLINE void remove_mean(float *values, const ww_air_grid *grid) {
    float sum = 0;
    for (int column = 0; column < grid->columns; column++) {
        sum += values[column];
    }
    const float mean = sum / (float)grid->columns;

    WW_EACH_POINT(column, grid->columns) {
        values[column] -= mean;
    }
}

WW_VECTORISED static void balance_row(ww_balance balance, const ww_setting *setting,
                                      const ww_storms *storms, int row, ww_vector offset) {
    const ww_air_grid *grid = &setting->grid;
    const int first = row * grid->columns;
    const ww_balance row_of = {balance.pressure_hpa + first, balance.stream + first};
    stir(row_of.stream, setting, row, offset);
    WW_EACH_POINT(column, grid->columns) {
        row_of.pressure_hpa[column] = 0;
    }
    for (int index = 0; index < storms->count; index++) {
        add_storm(row_of, grid, row, &storms->now[index]);
    }
    remove_mean(row_of.pressure_hpa, grid);
    remove_mean(row_of.stream, grid);
}

void ww_find_balance(ww_balance balance, const ww_setting *setting, const ww_storms *storms,
                     int step) {
    const double circle_widths = 200;
    const double widths_per_step = 0.07;
    const double angle = step * widths_per_step / circle_widths;
    const ww_vector offset = {(float)(circle_widths * cos(angle)), 0,
                              (float)(circle_widths * sin(angle))};
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < setting->grid.rows; row++) {
        balance_row(balance, setting, storms, row, offset);
    }
}
