// The globe's latitude-longitude grid, and arithmetic on monthly fields over it.
#ifndef WW_GLOBE_FIELD_H
#define WW_GLOBE_FIELD_H

#include <stddef.h>

#include "base/maths.h"

// Row 0 is the northernmost, and column 0 starts at 180 degrees west.
enum {
    WW_GLOBE_COLUMNS = 144,
    WW_GLOBE_ROWS = 72,
    WW_GLOBE_CELLS = WW_GLOBE_COLUMNS * WW_GLOBE_ROWS,
};

#define WW_GLOBE_CELL_DEG (180.0F / WW_GLOBE_ROWS)

// Both run in parallel, so no turn may read what another writes.
#define WW_EACH_CELL(cell)                                                                         \
    _Pragma("omp parallel for") for (int cell = 0; cell < WW_GLOBE_CELLS; cell++)
#define WW_EACH_ROW(row) _Pragma("omp parallel for") for (int row = 0; row < WW_GLOBE_ROWS; row++)

typedef struct ww_field {
    ww_months at[WW_GLOBE_CELLS];
} ww_field;

// A field that is the same all year.
typedef struct ww_steady_field {
    float at[WW_GLOBE_CELLS];
} ww_steady_field;

// A field that is the same all round each latitude.
typedef struct ww_zonal_field {
    ww_months at[WW_GLOBE_ROWS];
} ww_zonal_field;

// The cells' sizes on one planet.
typedef struct ww_sphere {
    float dy_m, dx_m[WW_GLOBE_ROWS];
    float sin_lat[WW_GLOBE_ROWS], cos_lat[WW_GLOBE_ROWS];
    float cos_south_edge[WW_GLOBE_ROWS];
} ww_sphere;

ww_sphere ww_make_sphere(double radius_km);

WW_INLINE float ww_row_lat_deg(int row) {
    return 90 - ((float)row + 0.5F) * WW_GLOBE_CELL_DEG;
}

WW_INLINE int ww_row_of(int cell) {
    return cell / WW_GLOBE_COLUMNS;
}

WW_INLINE int ww_column_of(int cell) {
    return cell % WW_GLOBE_COLUMNS;
}

// The cell `steps` to the east, for fewer steps than a whole turn either way.
WW_INLINE int ww_cell_east(int cell, int steps) {
    const int column = ww_column_of(cell);
    return cell - column + (column + steps + WW_GLOBE_COLUMNS) % WW_GLOBE_COLUMNS;
}

// Past a pole, these give the cell on its far side.
WW_INLINE int ww_cell_north(int cell) {
    return cell >= WW_GLOBE_COLUMNS ? cell - WW_GLOBE_COLUMNS
                                    : ww_cell_east(cell, WW_GLOBE_COLUMNS / 2);
}

WW_INLINE int ww_cell_south(int cell) {
    return cell < WW_GLOBE_CELLS - WW_GLOBE_COLUMNS ? cell + WW_GLOBE_COLUMNS
                                                    : ww_cell_east(cell, WW_GLOBE_COLUMNS / 2);
}

void ww_zonal_mean(const ww_field *field, ww_zonal_field *mean);
ww_months ww_zonal_at(const ww_zonal_field *field, double lat_deg);
void ww_remove_zonal_mean(ww_field *field);

// A nearly Gaussian blur in place; `scale_km` is its standard deviation.
void ww_smooth(const ww_sphere *sphere, ww_field *field, float scale_km);

// The mean of what lies to the east (`step` 1) or the west (-1), in which each `scale_km` farther
// counts e times less. It may be taken in place.
void ww_mean_along_rings(const ww_sphere *sphere, const ww_field *field, int step, float scale_km,
                         ww_field *mean);

// Per metre, toward east and north.
void ww_gradient(const ww_sphere *sphere, const ww_field *field, ww_field *east, ww_field *north);
void ww_divergence(const ww_sphere *sphere, const ww_field *east, const ww_field *north,
                   ww_field *divergence);

// The yearly cycle of a store that trails its input by about `lag_months`.
void ww_lag(ww_field *field, float lag_months);

// Swaps east and west, and multiplies by `sign`.
void ww_mirror(ww_field *field, float sign);

#endif
