// The hexes' geometry, and the globe's fields at their centres.
#include "hex/work.h"

// Nearer the poles than this, hexes are taken to be no narrower.
static const double least_cos_lat = 0.05;

ww_hex_grid ww_make_hex_grid(ww_bounds bounds, bool wraps, double pixel_ratio, int columns,
                             double radius_km) {
    const double rows = round(columns * pixel_ratio * 2 / sqrt(3));
    return (ww_hex_grid){
        .columns = columns,
        .rows = (int)ww_clamp_double(rows, 2, INT32_MAX),
        .bounds = bounds,
        .wraps = wraps,
        .radius_km = radius_km,
    };
}

float ww_hex_dx_km(const ww_hex_grid *grid, int row) {
    const double cos_lat = fmax(ww_cos_deg(ww_hex_lat_deg(grid, row)), least_cos_lat);
    const double span_rad = ww_lon_span_deg(grid->bounds) * WW_RAD_PER_DEG;
    return (float)(span_rad * grid->radius_km * cos_lat / grid->columns);
}

float ww_hex_dy_km(const ww_hex_grid *grid) {
    const double span_rad = ww_lat_span_deg(grid->bounds) * WW_RAD_PER_DEG;
    return (float)(span_rad * grid->radius_km / grid->rows);
}

float ww_hex_flare(const ww_hex_grid *grid, int row) {
    const double half_row_rad = ww_hex_dy_km(grid) / (2 * grid->radius_km);
    return ww_clamp((float)(tan(ww_hex_lat_deg(grid, row) * WW_RAD_PER_DEG) * half_row_rad), -0.5F,
                    0.5F);
}

ww_slope_weights ww_hex_slope_weights(const ww_hex_grid *grid, int row) {
    const float x = 1 / (6 * ww_hex_dx_km(grid, row));
    const float y = 1 / (4 * ww_hex_dy_km(grid));
    return (ww_slope_weights){.east = {-2 * x, 2 * x, -x, x, -x, x}, .north = {0, 0, y, y, -y, -y}};
}

ww_resampler ww_make_resampler(const ww_hex_grid *grid, ww_arena *arena) {
    const ww_resampler resampler = {
        grid, {WW_NEW(arena, ww_spline, grid->columns), WW_NEW(arena, ww_spline, grid->columns)}};
    for (int row = 0; row < 2 && !arena->failed; row++) {
        for (int column = 0; column < grid->columns; column++) {
            resampler.lon_splines[row][column] = ww_lon_spline(ww_hex_lon_deg(grid, column, row));
        }
    }
    return resampler;
}

WW_VECTORISED void ww_resample_row(const ww_resampler *resampler, const ww_field *field,
                                   ww_field_kind kind, int row, ww_months *to) {
    const ww_hex_grid grid = *resampler->grid;
    ww_months ring[WW_GLOBE_COLUMNS];
    ww_field_ring(field, kind, ww_hex_lat_deg(&grid, row), ring);
    for (int column = 0; column < grid.columns; column++) {
        to[ww_hex_index(&grid, column, row)] =
            ww_ring_at(ring, &resampler->lon_splines[row & 1][column]);
    }
}

void ww_resample(const ww_resampler *resampler, const ww_field *field, ww_field_kind kind,
                 ww_months *to) {
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < resampler->grid->rows; row++) {
        ww_resample_row(resampler, field, kind, row, to);
    }
}

void ww_resample_given_wind(const ww_hex_grid *grid, const ww_wind_grid *given, ww_months *u,
                            ww_months *v) {
    if (!given) {
        return;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const size_t hex = ww_hex_index(grid, column, row);
            ww_lay_wind_grid(given, ww_hex_lat_deg(grid, row), ww_hex_lon_deg(grid, column, row),
                             &u[hex], &v[hex]);
        }
    }
}
