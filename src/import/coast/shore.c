// From cells to pixels. Near the coast, a pixel goes with the side whose colour nearby it has, and
// a pixel that has neither follows the cells' outline, smoothed.
#include "import/coast/painting.h"

typedef struct shore {
    ww_grid landward;                   // from -1 at sea to 1 on land
    ww_grid colours[2][WW_COLOUR_AXES]; // of the sea and of the land nearby
} shore;

// A normalised convolution, in which cells on an edge count for little.
static void spread_colours(const ww_basins *basins, const ww_grid *land, int side,
                           const ww_grid *weights, const ww_grid colours[WW_COLOUR_AXES]) {
    const float variance_cells2 = 3;
    const size_t cells = ww_grid_cells(land);
    for (size_t cell = 0; cell < cells; cell++) {
        weights->values[cell] = land->classes[cell] == side && basins->inset.values[cell] > 0
                                    ? 1 / ww_square(1 + basins->edges.values[cell] / 10)
                                    : 1e-6F;
        for (int axis = 0; axis < WW_COLOUR_AXES; axis++) {
            colours[axis].values[cell] = weights->values[cell] * basins->ground[axis].values[cell];
        }
    }
    ww_gaussian_blur(weights, variance_cells2, 1);
    for (int axis = 0; axis < WW_COLOUR_AXES; axis++) {
        ww_gaussian_blur(&colours[axis], variance_cells2, 1);
        for (size_t cell = 0; cell < cells; cell++) {
            colours[axis].values[cell] /= weights->values[cell];
        }
    }
}

WW_INLINE float blend(const ww_grid *grid, const ww_corners *at) {
    return (float)(grid->values[at->cells[0]] * at->weights[0] +
                   grid->values[at->cells[1]] * at->weights[1] +
                   grid->values[at->cells[2]] * at->weights[2] +
                   grid->values[at->cells[3]] * at->weights[3]);
}

static bool is_land_at(const shore *near, ww_point at, const unsigned char *rgba) {
    const float colour_pull = 0.8F;
    const float grain_levels = 16;
    const ww_corners corners = ww_corners_at(&near->landward, at, 0);
    const float landward = blend(&near->landward, &corners);
    if (fabsf(landward) >= colour_pull) {
        return landward > 0;
    }
    float own[WW_COLOUR_AXES];
    ww_opponent_colour(rgba[0], rgba[1], rgba[2], own);
    float gaps2[2] = {0};
    for (int side = 0; side < 2; side++) {
        for (int axis = 0; axis < WW_COLOUR_AXES; axis++) {
            gaps2[side] += ww_square(own[axis] - blend(&near->colours[side][axis], &corners));
        }
    }
    return landward + colour_pull * (gaps2[0] - gaps2[1]) /
                          (gaps2[0] + gaps2[1] + ww_square(grain_levels)) >
           0;
}

static void draw_row(const ww_coast *coast, const shore *near, int y) {
    const ww_grid *cells = &near->landward;
    const ww_grid *full = &coast->land;
    const double cells_per_px = (double)cells->width / full->width;
    const double down = (y + 0.5) * cells->height / full->height;
    const float *landward = ww_grid_row(cells, (int)down);
    for (int x = 0; x < full->width; x++) {
        const size_t pixel = (size_t)y * full->width + x;
        const unsigned char *rgba = coast->picture->rgba + 4 * pixel;
        const ww_point at = {(x + 0.5) * cells_per_px, down};
        const float own = landward[(int)at.x];
        full->classes[pixel] = rgba[3] >= WW_HALF_OPAQUE &&
                               (fabsf(own) > 0.95F ? own > 0 : is_land_at(near, at, rgba));
    }
}

ww_status ww_draw_shore(const ww_segmentation *work, const ww_grid *land) {
    ww_coast *coast = work->coast;
    shore near = {.landward = ww_grid_like(&coast->arena, land)};
    for (int i = 0; i < 2 * WW_COLOUR_AXES; i++) {
        near.colours[i % 2][i / 2] = ww_grid_like(&coast->arena, land);
    }
    WW_TRY(ww_report_coast(coast, 0.8));
    for (int side = 0; side < 2; side++) {
        spread_colours(&work->basins, land, side, &near.landward, near.colours[side]);
    }
    for (size_t cell = 0; cell < ww_grid_cells(land); cell++) {
        near.landward.values[cell] = land->classes[cell] ? 1 : -1;
    }
    ww_gaussian_blur(&near.landward, 1.2F, 3);
#pragma omp parallel for schedule(dynamic, 16)
    for (int y = 0; y < coast->land.height; y++) {
        draw_row(coast, &near, y);
    }
    return WW_OK;
}
