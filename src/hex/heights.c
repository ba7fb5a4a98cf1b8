#include "hex/heights.h"

#include <stdlib.h>

// The stretch of pixels that a hex covers along one axis. It is at least a pixel long, so hexes
// finer than the pixels interpolate between them and none is left empty.
typedef struct span {
    double from, to;
    int first, last;
} span;

static span span_around(double centre, double length) {
    const double half = fmax(length, 1) / 2;
    return (span){centre - half, centre + half, (int)floor(centre - half),
                  (int)ceil(centre + half) - 1};
}

static float share_of(const span *cover, int pixel) {
    const double from = cover->from > pixel ? cover->from : pixel;
    const double to = cover->to < pixel + 1 ? cover->to : pixel + 1;
    return (float)((to - from) / (cover->to - cover->from));
}

static bool holds_centre(const span *cover, int pixel) {
    return pixel + 0.5 >= cover->from && pixel + 0.5 <= cover->to;
}

// Sums for each pixel of a line.
typedef struct tallies {
    float *land, *height_m, *square_m2, *highest_m;
} tallies;

// Folds the pixel rows under one row of hexes into a single line.
WW_VECTORISED static void fold_rows(const ww_hex_grid *grid, const ww_terrain *terrain, int row,
                                    tallies line) {
    const double rows_per_hex = (double)terrain->height / grid->rows;
    const span cover = span_around((row + 0.5) * rows_per_hex, rows_per_hex);
    const int width = terrain->width;
    for (int y = cover.first; y <= cover.last; y++) {
        const float share = share_of(&cover, y);
        const float counts = holds_centre(&cover, y) ? 1 : 0;
        const size_t start = (size_t)ww_clamp_int(y, 0, terrain->height - 1) * width;
#pragma omp simd
        for (int x = 0; x < width; x++) {
            const float land = terrain->land[start + x];
            const float height_m = land * ww_max(terrain->elevation_m[start + x], 0);
            line.land[x] += share * land;
            line.height_m[x] += share * height_m;
            line.square_m2[x] += share * height_m * height_m;
            line.highest_m[x] = ww_max(line.highest_m[x], counts * height_m);
        }
    }
}

static void fold_columns(const ww_hex_grid *grid, int width, tallies line, int row,
                         ww_hex_height height_by, ww_hex_heights hexes) {
    const double columns_per_hex = (double)width / grid->columns;
    for (int column = 0; column < grid->columns; column++) {
        const span cover = span_around(ww_hex_x(column, row) * columns_per_hex, columns_per_hex);
        float land = 0;
        float mean_m = 0;
        float square_m2 = 0;
        float highest_m = 0;
        for (int x = cover.first; x <= cover.last; x++) {
            const int pixel = ww_index_within(x, width, grid->wraps);
            const float share = share_of(&cover, x);
            land += share * line.land[pixel];
            mean_m += share * line.height_m[pixel];
            square_m2 += share * line.square_m2[pixel];
            highest_m = ww_max(highest_m, holds_centre(&cover, x) ? line.highest_m[pixel] : 0);
        }
        const size_t hex = ww_hex_index(grid, column, row);
        hexes.land[hex] = ww_min(land, 1);
        hexes.height_m[hex] = height_by == WW_HEX_HEIGHT_MAX ? ww_max(highest_m, mean_m) : mean_m;
        hexes.variance_m2[hex] = ww_max(square_m2 - mean_m * mean_m, 0);
    }
}

bool ww_gather_heights(const ww_hex_grid *grid, const ww_terrain *terrain, ww_hex_height height_by,
                       ww_hex_heights hexes) {
    bool whole = true;
#pragma omp parallel for schedule(dynamic, 8) reduction(&& : whole)
    for (int row = 0; row < grid->rows; row++) {
        const size_t width = terrain->width;
        float *room = calloc(4 * width, sizeof *room);
        if (!room) {
            whole = false;
            continue;
        }
        const tallies line = {room, room + width, room + 2 * width, room + 3 * width};
        fold_rows(grid, terrain, row, line);
        fold_columns(grid, terrain->width, line, row, height_by, hexes);
        free(room);
    }
    return whole;
}
