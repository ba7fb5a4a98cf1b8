// Shrinks a painting to cells, finds its edges, and cuts it along them by a watershed.
#include "import/coast/painting.h"

static const float most_side_cells = 600;

static void blend_rows(const void *source, ww_row_weights rows,
                       float *const lines[WW_MOST_CHANNELS]) {
    const ww_painting *picture = source;
    for (int i = 0; i < rows.count; i++) {
        const unsigned char *rgba = picture->rgba + 4 * (size_t)(rows.first + i) * picture->width;
        const float weight = rows.of[i] / UINT8_MAX;
#pragma omp simd
        for (int x = 0; x < picture->width; x++) {
            const float opacity = weight * rgba[4 * x + 3];
            lines[0][x] += opacity * rgba[4 * x];
            lines[1][x] += opacity * rgba[4 * x + 1];
            lines[2][x] += opacity * rgba[4 * x + 2];
            lines[3][x] += opacity;
        }
    }
}

static ww_status shrink(ww_coast *coast, ww_basins *basins) {
    const ww_grid *full = &coast->land;
    // A pen's width goes with the whole sheet, however much of that the frame takes.
    const ww_grid sheet = {.width = full->width + 2 * coast->artwork->left_px,
                           .height = full->height + 2 * coast->artwork->top_px};
    const float scale =
        ww_min(1, most_side_cells / ww_min(ww_grid_side(&sheet), 2 * ww_grid_side(full)));
    const ww_grid shape = {.width = (int)ceilf((float)full->width * scale),
                           .height = (int)ceilf((float)full->height * scale)};
    ww_resampling job = {full, .kernel = WW_KERNEL_TENT, .blend = blend_rows,
                         .source = coast->picture};
    for (int axis = 0; axis < 3; axis++) {
        job.to[axis] = basins->rgb[axis] = ww_grid_like(&coast->arena, &shape);
        basins->ground[axis] = ww_grid_like(&coast->arena, &shape);
    }
    job.to[3] = basins->inset = ww_grid_like(&coast->arena, &shape);
    basins->edges = ww_grid_like(&coast->arena, &shape);
    WW_TRY(ww_report_coast(coast, 0.05));
    WW_TRY(ww_grid_resample(&job, coast->error));
    const int cells = (int)ww_grid_cells(&shape);
    int clear = 0;
    for (int cell = 0; cell < cells; cell++) {
        const float opacity = basins->inset.values[cell];
        for (int axis = 0; axis < 3; axis++) {
            basins->rgb[axis].values[cell] /= ww_max(opacity, WW_NEGLIGIBLE);
        }
        const int x = cell % shape.width;
        const int y = cell / shape.width;
        const bool on_edge = x == 0 || y == 0 || x == shape.width - 1 || y == shape.height - 1;
        basins->inset.values[cell] = opacity < 0.5F ? 0 : on_edge ? 1 : (float)cells;
        clear += opacity < 0.5F;
    }
    basins->clear_share = (float)clear / (float)cells;
    ww_distance_transform(&basins->inset, 1, WW_CHAMFER_3X3);
    return WW_OK;
}

WW_INLINE float median_of_3(float a, float b, float c) {
    return ww_max(ww_min(a, b), ww_min(ww_max(a, b), c));
}

// Of five cells in a line.
static void median_filter(const ww_grid *to, const ww_grid *from, int east, int south) {
#pragma omp parallel for
    for (int y = 0; y < from->height; y++) {
        for (int x = 0; x < from->width; x++) {
            const float a = ww_grid_value(from, x - 2 * east, y - 2 * south);
            const float b = ww_grid_value(from, x - east, y - south);
            const float c = ww_grid_value(from, x + east, y + south);
            const float d = ww_grid_value(from, x + 2 * east, y + 2 * south);
            ww_grid_row(to, y)[x] =
                median_of_3(ww_grid_row(from, y)[x], ww_max(ww_min(a, b), ww_min(c, d)),
                            ww_min(ww_max(a, b), ww_max(c, d)));
        }
    }
}

static float lightness_at(const ww_basins *basins, int cell, float colour[WW_COLOUR_AXES]) {
    ww_opponent_colour(basins->rgb[0].values[cell], basins->rgb[1].values[cell],
                       basins->rgb[2].values[cell], colour);
    return colour[WW_LIGHTNESS];
}

static void find_ground(const ww_basins *basins, const ww_grid *scratch) {
    for (int cell = 0; cell < (int)ww_grid_cells(scratch); cell++) {
        float colour[WW_COLOUR_AXES];
        lightness_at(basins, cell, colour);
        for (int axis = 0; axis < WW_COLOUR_AXES; axis++) {
            basins->ground[axis].values[cell] = colour[axis];
        }
    }
    for (int axis = 0; axis < WW_COLOUR_AXES; axis++) {
        median_filter(scratch, &basins->ground[axis], 1, 0);
        median_filter(&basins->ground[axis], scratch, 0, 1);
    }
}

// How much darker each cell is than its ground.
static void find_ink(const ww_basins *basins, const ww_grid *ink) {
    for (int cell = 0; cell < (int)ww_grid_cells(ink); cell++) {
        float colour[WW_COLOUR_AXES];
        const float darker =
            basins->ground[WW_LIGHTNESS].values[cell] - lightness_at(basins, cell, colour);
        ink->values[cell] = ww_max(darker, -0.3F * darker);
    }
}

// An edge is a change in the ground's colour, or a line.
static void find_edges(const ww_basins *basins, const ww_grid *ink) {
#pragma omp parallel for
    for (int cell = 0; cell < (int)ww_grid_cells(ink); cell++) {
        const ww_adjacent beside = ww_adjacent_to(ink, cell);
        float step2 = 0;
        for (int axis = 0; axis < WW_COLOUR_AXES; axis++) {
            const float *ground = basins->ground[axis].values;
            step2 += ww_square(ground[beside.at[WW_TO_EAST]] - ground[beside.at[WW_TO_WEST]]) +
                     ww_square(ground[beside.at[WW_TO_SOUTH]] - ground[beside.at[WW_TO_NORTH]]);
        }
        basins->edges.values[cell] = sqrtf(step2) + 1.8F * ink->values[cell];
    }
}

// Each cell drains to its lowest neighbour. Ties go to the first, so that a flat is not cut up.
static int label_basins(const ww_basins *basins, const ww_grid *relief, int *drains) {
    const int cells = (int)ww_grid_cells(relief);
    const float *height = relief->values;
    const float *inset = basins->inset.values;
    for (int cell = 0; cell < cells; cell++) {
        const ww_adjacent beside = ww_adjacent_to(relief, cell);
        int lowest = cell;
        for (int i = 0; i < 8; i++) {
            const int other = beside.at[i];
            if ((inset[other] > 0) == (inset[cell] > 0) &&
                (height[other] < height[lowest] ||
                 (height[other] == height[lowest] && other < lowest))) {
                lowest = other;
            }
        }
        drains[cell] = lowest;
    }
    int count = 0;
    for (int cell = 0; cell < cells; cell++) {
        basins->of_cell[cell] = drains[cell] == cell ? count++ : -1;
    }
    for (int cell = 0; cell < cells; cell++) {
        int known = cell;
        while (basins->of_cell[known] < 0) {
            known = drains[known];
        }
        for (int on_way = cell; on_way != known; on_way = drains[on_way]) {
            basins->of_cell[on_way] = basins->of_cell[known];
        }
    }
    return count;
}

// Cells on an edge have a mixed colour, so they count for little.
static void measure_basins(ww_basins *basins, const ww_grid *clutter, const int *drains,
                           float *weights) {
    const float rim_cells = 1 + ww_grid_side(clutter) / 20;
    for (int cell = 0; cell < (int)ww_grid_cells(clutter); cell++) {
        ww_basin *own = &basins->all[basins->of_cell[cell]];
        own->cell = drains[cell] == cell ? cell : own->cell;
        if (basins->inset.values[cell] > 0) {
            const float weight = 1 / (4 + basins->edges.values[cell]);
            weights[basins->of_cell[cell]] += weight;
            for (int axis = 0; axis < WW_COLOUR_AXES; axis++) {
                own->colour[axis] += weight * basins->ground[axis].values[cell];
            }
            own->clutter += weight * clutter->values[cell];
            own->rim += (float)(basins->inset.values[cell] <= rim_cells);
            own->area++;
            basins->area++;
        }
    }
    for (int i = 0; i < basins->count; i++) {
        const float weight = ww_max(weights[i], WW_NEGLIGIBLE);
        for (int axis = 0; axis < WW_COLOUR_AXES; axis++) {
            basins->all[i].colour[axis] /= weight;
        }
        basins->all[i].clutter /= weight;
    }
}

static void find_borders(ww_basins *basins, int *slots) {
    const float *edges = basins->edges.values;
    int count = 0;
    for (int cell = 0; cell < (int)ww_grid_cells(&basins->edges); cell++) {
        const ww_adjacent beside = ww_adjacent_to(&basins->edges, cell);
        for (int way = WW_TO_EAST; way <= WW_TO_SOUTH; way += WW_TO_SOUTH - WW_TO_EAST) {
            const int other = beside.at[way];
            const int own = basins->of_cell[cell];
            const int next = basins->of_cell[other];
            if (own != next && basins->all[own].area > 0 && basins->all[next].area > 0) {
                basins->borders[count++] =
                    (ww_border){{own, next}, 1, ww_max(edges[cell], edges[other])};
            }
        }
    }
    basins->border_count = ww_join_borders(basins->borders, count, slots);
}

ww_status ww_find_basins(ww_coast *coast, ww_basins *basins) {
    ww_arena *arena = &coast->arena;
    WW_TRY(shrink(coast, basins));
    const size_t cells = ww_grid_cells(&basins->edges);
    const ww_grid scratch = ww_grid_like(arena, &basins->edges);
    int *numbers = WW_NEW(arena, int, 4 * cells);
    basins->of_cell = WW_NEW(arena, int, cells);
    basins->borders = WW_NEW(arena, ww_border, 2 * cells);
    WW_TRY(ww_report_coast(coast, 0.2));
    find_ground(basins, &scratch);
    find_ink(basins, &scratch);
    ww_rub_out_rulings(arena, &scratch);
    find_edges(basins, &scratch);
    ww_grid_copy(&scratch, &basins->edges);
    ww_gaussian_blur(&scratch, 0.8F, 2);
    basins->count = label_basins(basins, &scratch, numbers);
    basins->all = WW_NEW(arena, ww_basin, basins->count);
    float *weights = WW_NEW(arena, float, basins->count);
    WW_TRY(ww_report_coast(coast, 0.3));
    ww_gaussian_blur(&scratch, 16, 2);
    measure_basins(basins, &scratch, numbers, weights);
    find_borders(basins, numbers);
    return WW_OK;
}
