#include "hex/relief.h"

#include <string.h>

#include "hex/blur.h"

static const float relief_km = 3.5F;
static const float slope_km = 14;
static const float range_km = 52;
static const float breeze_km = 150;
static const float surroundings_km = 220;

void ww_find_slopes(const ww_hex_grid *grid, const float *height_m, float scale, ww_slope *slopes) {
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        const ww_slope_weights weights = ww_hex_slope_weights(grid, row);
        for (int column = 0; column < grid->columns; column++) {
            const size_t hex = ww_hex_index(grid, column, row);
            const ww_differences across = ww_hex_differences(grid, column, row);
            ww_slope slope = {0};
            for (int side = 0; side < WW_SIDES; side++) {
                const float rise_m =
                    scale * across.sign[side] * (height_m[across.index[side]] - height_m[hex]);
                // Far out at sea a blur's tail is not worth its subnormal products.
                const float rise_km = fabsf(rise_m) > 1e-3F ? rise_m / 1000 : 0;
                slope.east += weights.east[side] * rise_km;
                slope.north += weights.north[side] * rise_km;
            }
            slopes[hex] = slope;
        }
    }
}

typedef struct averaging {
    const ww_relief *relief, *outer;
    float *spare;
} averaging;

// A mean that is broad enough for the outer grid is taken from it, since that sees past the edge.
static void find_mean(const averaging *work, ww_mean kind, const float *values, float scale_km) {
    const ww_hex_grid *grid = &work->relief->grid;
    float *mean = work->relief->mean[kind];
    const float outer_hex_km = work->outer ? ww_hex_dy_km(&work->outer->grid) : 0;
    if (!work->outer || scale_km < 2 * outer_hex_km) {
        ww_hex_blur(grid, values, scale_km, work->spare, mean);
        return;
    }
    float *faceted = work->spare + 2 * ww_hex_count(grid);
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        const double lat_deg = ww_hex_lat_deg(grid, row);
        for (int column = 0; column < grid->columns; column++) {
            const ww_hex_blend blend = ww_hex_blend_of_place(&work->outer->grid, lat_deg,
                                                             ww_hex_lon_deg(grid, column, row));
            faceted[ww_hex_index(grid, column, row)] =
                ww_blend_value(&blend, work->outer->mean[kind]);
        }
    }
    ww_hex_blur(grid, faceted, outer_hex_km / 2, work->spare, mean);
}

static float deviation_m(float mean_m, float mean_square_m2) {
    return sqrtf(ww_max(mean_square_m2 - mean_m * mean_m, 0));
}

bool ww_measure_relief(ww_relief *relief, const ww_hex_grid *grid, const ww_terrain *terrain,
                       ww_hex_height height_by, const ww_relief *outer, const ww_constants *k,
                       ww_arena *arena) {
    const size_t count = ww_hex_count(grid);
    *relief = (ww_relief){
        .grid = *grid,
        .own = {WW_NEW(arena, float, count), WW_NEW(arena, float, count),
                WW_NEW(arena, float, count)},
        .base_m = WW_NEW(arena, float, count),
        .roughness_m = WW_NEW(arena, float, count),
        .ruggedness_m = WW_NEW(arena, float, count),
    };
    for (int kind = 0; kind < WW_MEANS; kind++) {
        relief->mean[kind] = WW_NEW(arena, float, count);
    }
    ww_arena scratch = {0};
    const averaging work = {relief, outer, WW_NEW(&scratch, float, 3 * count)};
    float *square_m2 = WW_NEW(&scratch, float, count);
    const bool whole = !scratch.failed && !arena->failed &&
                       ww_gather_heights(grid, terrain, height_by, relief->own);
    if (whole) {
        // Between pixels, the variance would print their grid.
        const float hex_km = ww_hex_dy_km(grid);
        const float pixel_km = hex_km * (float)grid->rows / (float)terrain->height;
        relief->grain_km = ww_max(hex_km, pixel_km);
        memcpy(square_m2, relief->own.variance_m2, count * sizeof *square_m2);
        ww_hex_blur(grid, square_m2, pixel_km / 2, work.spare, relief->own.variance_m2);

        const float *height_m = relief->own.height_m;
        for (size_t hex = 0; hex < count; hex++) {
            square_m2[hex] = ww_square(height_m[hex]) + relief->own.variance_m2[hex];
        }
        find_mean(&work, WW_INLAND, relief->own.land, k->coast_reach_km);
        find_mean(&work, WW_BROAD_LAND, relief->own.land, breeze_km);
        find_mean(&work, WW_SLOPE_M, height_m, slope_km);
        find_mean(&work, WW_SLOPE_M2, square_m2, slope_km);
        find_mean(&work, WW_RELIEF_M, height_m, relief_km);
        find_mean(&work, WW_RELIEF_M2, square_m2, relief_km);
        find_mean(&work, WW_RANGE_M, height_m, range_km);
        find_mean(&work, WW_SURROUNDINGS_M, height_m, surroundings_km);
        find_mean(&work, WW_SURROUNDINGS_M2, square_m2, surroundings_km);
        float *const *mean = relief->mean;
        for (size_t hex = 0; hex < count; hex++) {
            relief->roughness_m[hex] = deviation_m(mean[WW_RELIEF_M][hex], mean[WW_RELIEF_M2][hex]);
            relief->ruggedness_m[hex] = deviation_m(mean[WW_SLOPE_M][hex], mean[WW_SLOPE_M2][hex]);
            relief->base_m[hex] =
                ww_max(mean[WW_SURROUNDINGS_M][hex] -
                           deviation_m(mean[WW_SURROUNDINGS_M][hex], mean[WW_SURROUNDINGS_M2][hex]),
                       0);
        }
    }
    ww_arena_free(&scratch);
    return whole;
}
