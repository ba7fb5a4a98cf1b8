// The hexes' geometry, and the globe's fields at their centres.
#include "hex/grid.h"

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

WW_VECTORISED void ww_find_slopes(const ww_hex_span *span, const ww_stencil *stencil,
                                  const float *height_m, float scale, ww_slopes *slopes) {
    // Far out at sea a blur's tail is not worth its subnormal products.
    const float least = 1e-9F;
    const float per_m = scale / 1000;
    ww_find_gradient(span, stencil, height_m, 1, slopes->east, slopes->north);
    WW_EACH_HEX(i, span) {
        const float east = per_m * slopes->east[i];
        const float north = per_m * slopes->north[i];
        slopes->east[i] = fabsf(east) > least ? east : 0;
        slopes->north[i] = fabsf(north) > least ? north : 0;
    }
}

ww_resampler ww_make_resampler(const ww_hex_grid *grid, ww_arena *arena) {
    const int spline_columns = 4;
    const int spanned = (int)ceil(ww_lon_span_deg(grid->bounds) / WW_GLOBE_CELL_DEG);
    const ww_resampler resampler = {
        grid,
        {ww_lon_spline(grid->bounds.west_deg).index[0],
         ww_clamp_int(spanned + spline_columns, 0, WW_GLOBE_COLUMNS)},
        {WW_NEW(arena, ww_spline, grid->columns), WW_NEW(arena, ww_spline, grid->columns)}};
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
    ww_field_arc(field, kind, ww_hex_lat_deg(&grid, row), resampler->arc, ring);
    for (int column = 0; column < grid.columns; column++) {
        to[ww_hex_index(&grid, column, row)] =
            ww_ring_at(ring, &resampler->lon_splines[row & 1][column]);
    }
}

void ww_resample_mean_row(const ww_resampler *resampler, const ww_field *field, int row,
                          float *year_mean) {
    const ww_hex_grid grid = *resampler->grid;
    ww_months ring[WW_GLOBE_COLUMNS];
    float means[WW_GLOBE_COLUMNS];
    ww_field_arc(field, WW_SCALAR, ww_hex_lat_deg(&grid, row), resampler->arc, ring);
    for (int i = 0; i < resampler->arc.count; i++) {
        const int column = (resampler->arc.first_column + i) % WW_GLOBE_COLUMNS;
        means[column] = ww_months_mean(&ring[column]);
    }
    for (int column = 0; column < grid.columns; column++) {
        const ww_spline *spline = &resampler->lon_splines[row & 1][column];
        year_mean[ww_hex_index(&grid, column, row)] =
            (spline->weight[0] * means[spline->index[0]] +
             spline->weight[1] * means[spline->index[1]]) +
            (spline->weight[2] * means[spline->index[2]] +
             spline->weight[3] * means[spline->index[3]]);
    }
}

void ww_resample_wind_row(const ww_resampler *resampler, const ww_globe *globe, int row,
                          ww_hex_wind wind) {
    const ww_hex_grid *grid = resampler->grid;
    ww_resample_row(resampler, &globe->u_m_per_s, WW_COMPONENT, row, wind.u);
    ww_resample_row(resampler, &globe->v_m_per_s, WW_COMPONENT, row, wind.v);
    for (int column = 0; column < grid->columns && globe->given_wind; column++) {
        const size_t hex = ww_hex_index(grid, column, row);
        ww_lay_wind_grid(globe->given_wind, ww_hex_lat_deg(grid, row),
                         ww_hex_lon_deg(grid, column, row), &wind.u[hex], &wind.v[hex]);
    }
}
