// The geometry of an odd-r grid of pointy-topped hexes over a map: odd rows lie half a hex east.
// Hexes are regular on the picture, so on the ground they narrow toward the poles.
#ifndef WW_HEX_GRID_H
#define WW_HEX_GRID_H

#include <stddef.h>

#include "windwright.h"

typedef struct ww_hex_grid {
    int columns, rows; // row 0 is the northernmost
    ww_bounds bounds;
    bool wraps;
    double radius_km;
} ww_hex_grid;

static inline size_t ww_hex_count(const ww_hex_grid *grid) {
    return (size_t)grid->columns * (size_t)grid->rows;
}

static inline size_t ww_hex_index(const ww_hex_grid *grid, int column, int row) {
    return (size_t)row * (size_t)grid->columns + (size_t)column;
}

// A hex's centre, in hex widths from the west edge. The two kinds of row straddle the middle, so
// that neither edge is favoured.
static inline double ww_hex_x(int column, int row) {
    return column + (row & 1 ? 0.75 : 0.25);
}

static inline double ww_hex_lat_deg(const ww_hex_grid *grid, int row) {
    const ww_bounds *bounds = &grid->bounds;
    return bounds->north_deg - (bounds->north_deg - bounds->south_deg) * (row + 0.5) / grid->rows;
}

static inline double ww_hex_lon_deg(const ww_hex_grid *grid, int column, int row) {
    const ww_bounds *bounds = &grid->bounds;
    return bounds->west_deg +
           (bounds->east_deg - bounds->west_deg) * ww_hex_x(column, row) / grid->columns;
}

#endif
