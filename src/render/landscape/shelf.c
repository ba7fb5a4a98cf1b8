#include "render/landscape/shelf.h"

enum {
    MOST_CELLS = 480 // along the map's longer side
};

// Mountains stand over a narrow shelf, so they count for less.
static void weigh_land(ww_grid *weights, const ww_landscape *landscape) {
    const ww_grid *shore = &landscape->shore;
#pragma omp parallel for
    for (int row = 0; row < weights->height; row++) {
        const int y = (int)((row + 0.5) * shore->height / weights->height);
        for (int column = 0; column < weights->width; column++) {
            const int x = (int)((column + 0.5) * shore->width / weights->width);
            const float high = ww_smoothstep(200, 1500, ww_grid_value(&landscape->height_m, x, y));
            ww_grid_row(weights, row)[column] =
                (0.5F + 0.5F * ww_grid_value(shore, x, y)) * ww_mix(1, 0.3F, high);
        }
    }
}

static void spread(ww_grid *weights, double share_of_map, ww_grid *scratch) {
    const int radius = (int)fmax(round(share_of_map * fmax(weights->width, weights->height)), 1);
    for (int pass = 0; pass < 3; pass++) {
        ww_box_blur(weights, weights, radius, scratch);
    }
}

// Within about -1..1. A planet's is read on a sphere, so that it has no seam.
static float unevenness_at(const ww_grid *grid, int column, int row) {
    const float swells_per_map = 14;
    const float per_cell = swells_per_map / ww_max((float)grid->width, (float)grid->height);
    ww_fbm noise = {.octaves = 4,
                    .amplitude = 0.6F,
                    .gain = 0.52F,
                    .lacunarity = 2.2F,
                    .point = {(float)column * per_cell, (float)row * per_cell, 0}};
    if (grid->wraps) {
        ww_sphere_point(ww_grid_place(grid, column, row), swells_per_map / (float)(2 * WW_PI),
                        noise.point);
    }
    return ww_fbm_sum(&noise);
}

// `near` and `far` are the shares of land within a short reach and a long one.
static float depth_m_of(float near, float far, float unevenness) {
    const float shelf_m = 300;
    const float slope_m = 1300;
    const float deep_m = 1700;
    const float swell_m = 420;
    const float inshore = (sqrtf(ww_max(near, 0)) + 0.4F * far) * (1 + 0.85F * unevenness);
    const float offshore = ww_smoothstep(0.3F, 0.12F, inshore);
    return shelf_m * ww_smoothstep(0.9F, 0.28F, inshore) +
           offshore * (slope_m + swell_m * unevenness +
                       deep_m * ww_smoothstep(0.55F, 0, sqrtf(ww_max(far, 0))));
}

ww_grid ww_guess_depths_m(ww_arena *arena, const ww_landscape *landscape) {
    const double short_reach = 0.009; // of the map's longer side
    const double long_reach = 0.035;
    const ww_grid *shore = &landscape->shore;
    const double share = fmin(MOST_CELLS / fmax(shore->width, shore->height), 1);
    ww_grid depths_m = ww_grid_new(arena, (int)ceil(shore->width * share),
                                   (int)ceil(shore->height * share), shore->bounds);
    ww_grid far = ww_grid_like(arena, &depths_m);
    ww_grid scratch = ww_grid_like(arena, &depths_m);
    if (arena->failed) {
        return depths_m;
    }
    weigh_land(&depths_m, landscape);
    ww_grid_copy(&far, &depths_m);
    spread(&depths_m, short_reach, &scratch);
    spread(&far, long_reach, &scratch);
#pragma omp parallel for
    for (int row = 0; row < far.height; row++) {
        float *line = ww_grid_row(&depths_m, row);
        for (int column = 0; column < far.width; column++) {
            line[column] = depth_m_of(line[column], ww_grid_row(&far, row)[column],
                                      unevenness_at(&far, column, row));
        }
    }
    return depths_m;
}
