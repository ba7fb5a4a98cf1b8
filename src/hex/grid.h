// The hexes' neighbours and slopes, and the globe's fields at their centres.
#ifndef WW_HEX_GRID_H
#define WW_HEX_GRID_H

#include "base/arena.h"
#include "hex/hexes.h"

// `pixel_ratio` is the picture's height over its width.
ww_hex_grid ww_make_hex_grid(ww_bounds bounds, bool wraps, double pixel_ratio, int columns,
                             double radius_km);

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

enum {
    WW_TILE_HEXES = 32 // a stretch of one row whose working stays in the nearest cache
};

// Hexes side by side whose neighbours on each side also lie side by side, or all off the map. A
// loop over them, or over the months of them all, needs no test for an edge and so vectorises.
typedef struct ww_hex_span {
    size_t hex;
    int column, count;
    ww_neighbours around; // of the first
} ww_hex_span;

// The longest that starts at `column` and stops before `end`.
WW_INLINE ww_hex_span ww_hex_span_at(const ww_hex_grid *grid, int row, int column, int end) {
    if (column >= end) {
        return (ww_hex_span){0};
    }
    const int last = grid->columns - 1;
    const int room = column == 0 ? 1 : (end < last ? end : last) - column;
    return (ww_hex_span){ww_hex_index(grid, column, row), column,
                         ww_clamp_int(room, 1, WW_TILE_HEXES),
                         ww_hex_neighbours(grid, column, row)};
}

#define WW_EACH_SPAN_OF(span, grid, row, first, end)                                               \
    for (ww_hex_span span = ww_hex_span_at(grid, row, first, end); (span).count > 0;               \
         (span) = ww_hex_span_at(grid, row, (span).column + (span).count, end))
#define WW_EACH_SPAN(span, grid, row) WW_EACH_SPAN_OF(span, grid, row, 0, (grid)->columns)
#define WW_EACH_HEX(i, span) _Pragma("omp simd") for (int i = 0; i < (span)->count; i++)

// The weights that give a slope per km from what a field gains toward each side, by least squares.
typedef struct ww_slope_weights {
    float east[WW_SIDES], north[WW_SIDES];
} ww_slope_weights;

ww_slope_weights ww_hex_slope_weights(const ww_hex_grid *grid, int row);

// Those weights for a span, and the hexes to which they apply.
typedef struct ww_stencil {
    size_t index[WW_SIDES];
    ww_slope_weights weights;
} ww_stencil;

// Beyond an edge, a field keeps the slope that it has on the opposite side.
WW_INLINE ww_stencil ww_stencil_of(const ww_hex_span *span, const ww_slope_weights *weights) {
    const ww_side opposite[WW_SIDES] = {WW_EAST,       WW_WEST,       WW_SOUTH_EAST,
                                        WW_SOUTH_WEST, WW_NORTH_EAST, WW_NORTH_WEST};
    ww_stencil stencil;
#pragma GCC unroll 6
    for (int side = 0; side < WW_SIDES; side++) {
        const bool inside = span->around.inside[side];
        stencil.index[side] = span->around.index[inside ? (ww_side)side : opposite[side]];
        stencil.weights.east[side] = inside ? weights->east[side] : -weights->east[side];
        stencil.weights.north[side] = inside ? weights->north[side] : -weights->north[side];
    }
    return stencil;
}

// The gradient of a field that has `width` floats for each hex, over a span.
WW_INLINE void ww_find_gradient(const ww_hex_span *span, const ww_stencil *stencil,
                                const float *field, int width, float *east, float *north) {
    const ww_stencil at = *stencil;
    const float *here = &field[span->hex * width];
    const int count = span->count * width;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        float to_east = 0;
        float to_north = 0;
#pragma GCC unroll 6
        for (int side = 0; side < WW_SIDES; side++) {
            const float rise = field[at.index[side] * width + i] - here[i];
            to_east += at.weights.east[side] * rise;
            if (side >= WW_NORTH_WEST) {
                to_north += at.weights.north[side] * rise;
            }
        }
        east[i] = to_east;
        north[i] = to_north;
    }
}

// Rise over run, for each hex of a span.
typedef struct ww_slopes {
    float east[WW_TILE_HEXES], north[WW_TILE_HEXES];
} ww_slopes;

// Each is multiplied by `scale`, so 1000 gives any field's gradient per km.
void ww_find_slopes(const ww_hex_span *span, const ww_stencil *stencil, const float *height_m,
                    float scale, ww_slopes *slopes);

typedef struct ww_resampler {
    const ww_hex_grid *grid;
    ww_globe_arc arc;          // the globe's columns that it reads
    ww_spline *lon_splines[2]; // for each column of the even and the odd rows
} ww_resampler;

// The caller checks whether the arena has failed.
ww_resampler ww_make_resampler(const ww_hex_grid *grid, ww_arena *arena);

// Each of these gives one row, in the whole grid's array.
void ww_resample_row(const ww_resampler *resampler, const ww_field *field, ww_field_kind kind,
                     int row, ww_months *to);
void ww_resample_mean_row(const ww_resampler *resampler, const ww_field *field, int row,
                          float *year_mean);
// At 10 m, and as finely as it is known if it was given.
void ww_resample_wind_row(const ww_resampler *resampler, const ww_globe *globe, int row,
                          ww_hex_wind wind);

#endif
