// The geometry of an odd-r grid of pointy-topped hexes over a map: odd rows lie half a hex east.
// Hexes are regular on the picture, so on the ground they narrow toward the poles.
#ifndef WW_HEX_GRID_H
#define WW_HEX_GRID_H

#include <stddef.h>

#include "base/geodesy.h"
#include "base/maths.h"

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
    return ww_lat_deg_of_row(grid->bounds, grid->rows, row);
}

static inline double ww_hex_lon_deg(const ww_hex_grid *grid, int column, int row) {
    const ww_bounds *bounds = &grid->bounds;
    return bounds->west_deg +
           (bounds->east_deg - bounds->west_deg) * ww_hex_x(column, row) / grid->columns;
}

// `pixel_ratio` is the picture's height over its width.
ww_hex_grid ww_make_hex_grid(ww_bounds bounds, bool wraps, double pixel_ratio, int columns,
                             double radius_km);

// From one hex's centre to the next in its row, and from row to row.
float ww_hex_dx_km(const ww_hex_grid *grid, int row);
float ww_hex_dy_km(const ww_hex_grid *grid);

// The share by which a hex is wider half a row to the south, and narrower half a row to the north.
float ww_hex_flare(const ww_hex_grid *grid, int row);

typedef enum ww_side {
    WW_WEST,
    WW_EAST,
    WW_NORTH_WEST,
    WW_NORTH_EAST,
    WW_SOUTH_WEST,
    WW_SOUTH_EAST,
    WW_SIDES
} ww_side;

typedef struct ww_neighbours {
    size_t index[WW_SIDES]; // for a side that is off the map, the nearest hex on it
    bool inside[WW_SIDES];
} ww_neighbours;

WW_INLINE ww_neighbours ww_hex_neighbours(const ww_hex_grid *grid, int column, int row) {
    const int odd = row & 1;
    const int columns[WW_SIDES] = {column - 1,   column + 1,       column + odd - 1,
                                   column + odd, column + odd - 1, column + odd};
    const int rows[WW_SIDES] = {row, row, row - 1, row - 1, row + 1, row + 1};
    const bool interior =
        column > 0 && column + 1 < grid->columns && row > 0 && row + 1 < grid->rows;
    ww_neighbours around;
#pragma GCC unroll 6
    for (int side = 0; side < WW_SIDES; side++) {
        if (interior) {
            around.index[side] = ww_hex_index(grid, columns[side], rows[side]);
            around.inside[side] = true;
            continue;
        }
        const int near_column = ww_index_within(columns[side], grid->columns, grid->wraps);
        const int near_row = ww_clamp_int(rows[side], 0, grid->rows - 1);
        around.index[side] = ww_hex_index(grid, near_column, near_row);
        around.inside[side] =
            near_row == rows[side] && (grid->wraps || near_column == columns[side]);
    }
    return around;
}

// What a field gains toward each side is `sign` times its value at `index` less the hex's own.
// Beyond an edge it keeps the slope that it has on the opposite side.
typedef struct ww_differences {
    size_t index[WW_SIDES];
    float sign[WW_SIDES];
} ww_differences;

WW_INLINE ww_differences ww_hex_differences(const ww_hex_grid *grid, int column, int row) {
    const ww_side opposite[WW_SIDES] = {WW_EAST,       WW_WEST,       WW_SOUTH_EAST,
                                        WW_SOUTH_WEST, WW_NORTH_EAST, WW_NORTH_WEST};
    const ww_neighbours around = ww_hex_neighbours(grid, column, row);
    ww_differences across;
#pragma GCC unroll 6
    for (int side = 0; side < WW_SIDES; side++) {
        across.index[side] = around.index[around.inside[side] ? (ww_side)side : opposite[side]];
        across.sign[side] = around.inside[side] ? 1 : -1;
    }
    return across;
}

// The weights that give a slope per km from the six neighbours' values, by least squares.
typedef struct ww_slope_weights {
    float east[WW_SIDES], north[WW_SIDES];
} ww_slope_weights;

ww_slope_weights ww_hex_slope_weights(const ww_hex_grid *grid, int row);

// Linear interpolation between two hexes in each of two rows.
typedef struct ww_hex_blend {
    size_t index[4];
    float weight[4];
} ww_hex_blend;

// `x` and `y` are in hex widths from the west edge and in rows from the north edge.
WW_INLINE ww_hex_blend ww_hex_blend_at(const ww_hex_grid *grid, float x, float y) {
    const float down = ww_clamp(y - 0.5F, 0, (float)grid->rows - 1);
    const int upper = (int)down;
    const int last = grid->columns - 1;
    ww_hex_blend blend;
    for (int i = 0; i < 4; i += 2) {
        const int row = ww_clamp_int(upper + i / 2, 0, grid->rows - 1);
        const float row_weight = i == 0 ? 1 - (down - (float)upper) : down - (float)upper;
        const float along = ww_clamp(x, 0, (float)grid->columns) - (float)ww_hex_x(0, row);
        const int west = (int)(along + 1) - 1;
        const int before_first = grid->wraps ? last : 0;
        blend.index[i] = ww_hex_index(grid, west < 0 ? before_first : west, row);
        blend.index[i + 1] = ww_hex_index(grid, west < last ? west + 1 : last - before_first, row);
        blend.weight[i + 1] = row_weight * (along - (float)west);
        blend.weight[i] = row_weight - blend.weight[i + 1];
    }
    return blend;
}

WW_INLINE ww_hex_blend ww_hex_blend_of_place(const ww_hex_grid *grid, double lat_deg,
                                             double lon_deg) {
    return ww_hex_blend_at(grid, (float)(ww_share_east(grid->bounds, lon_deg) * grid->columns),
                           (float)(ww_share_south(grid->bounds, lat_deg) * grid->rows));
}

WW_INLINE float ww_blend_value(const ww_hex_blend *blend, const float *values) {
    return blend->weight[0] * values[blend->index[0]] + blend->weight[1] * values[blend->index[1]] +
           blend->weight[2] * values[blend->index[2]] + blend->weight[3] * values[blend->index[3]];
}

WW_INLINE ww_months ww_blend_months(const ww_hex_blend *blend, const ww_months *values) {
    ww_months value;
    WW_EACH_LANE(m) {
        value.in[m] = blend->weight[0] * values[blend->index[0]].in[m] +
                      blend->weight[1] * values[blend->index[1]].in[m] +
                      blend->weight[2] * values[blend->index[2]].in[m] +
                      blend->weight[3] * values[blend->index[3]].in[m];
    }
    return value;
}

#endif
