#include "render/layers/flow/coastwise.h"

// What would cross a shore raises a potential, whose slope carries it off along the sea. A leak
// keeps that change near the coast.
static const float LEAK = 0.004F;
static const float OVER_RELAXATION = 1.8F;
enum {
    SWEEPS = 60,
    SIDES = 4
};

// Toward east, north, west and south, in columns and rows.
static const int STEPS[SIDES][2] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};

typedef struct basin {
    ww_flow *flow;
    ww_grid sea; // 1 or 0
    ww_grid potential, blocked;
} basin;

// A cell's width over its height, on the ground.
static float aspect_of(const ww_grid *grid, int row) {
    const ww_bounds *bounds = &grid->bounds;
    const double across_deg = ww_lon_span_deg(*bounds) / grid->width *
                              cos(ww_grid_place(grid, 0, row).lat_deg * WW_RAD_PER_DEG);
    const double down_deg = ww_lat_span_deg(*bounds) / grid->height;
    return ww_clamp((float)(across_deg / down_deg), 0.05F, 20);
}

static float beside(const ww_grid *grid, int column, int row, int side) {
    return ww_grid_value(grid, column + STEPS[side][0], row + STEPS[side][1]);
}

static void find_blocked(const basin *water, int row) {
    const float aspect = aspect_of(&water->sea, row);
    for (int column = 0; column < water->sea.width; column++) {
        const float east = ww_grid_row(&water->flow->east_m_per_s, row)[column];
        const float north = aspect * ww_grid_row(&water->flow->north_m_per_s, row)[column];
        const float outward[SIDES] = {east, north, -east, -north};
        for (int side = 0; side < SIDES; side++) {
            ww_grid_row(&water->blocked, row)[column] +=
                outward[side] * (1 - beside(&water->sea, column, row, side));
        }
    }
}

static void relax_row(const basin *water, int row) {
    const float aspect = aspect_of(&water->sea, row);
    const float conductance[2] = {1 / aspect, aspect};
    float *potential = ww_grid_row(&water->potential, row);
    for (int column = 0; column < water->sea.width; column++) {
        if (ww_grid_row(&water->sea, row)[column] == 0) {
            continue;
        }
        float given = ww_grid_row(&water->blocked, row)[column];
        float own = LEAK;
        for (int side = 0; side < SIDES; side++) {
            const float open = conductance[side % 2] * beside(&water->sea, column, row, side);
            given += open * beside(&water->potential, column, row, side);
            own += open;
        }
        const float next = ww_mix(potential[column], given / own, OVER_RELAXATION);
        potential[column] = fabsf(next) < WW_NEGLIGIBLE ? 0 : next;
    }
}

// A cell's current is the mean of those through its sides, and none goes through a shore.
static void correct_row(const basin *water, int row) {
    const float aspect = aspect_of(&water->sea, row);
    for (int column = 0; column < water->sea.width; column++) {
        float *parts[2] = {&ww_grid_row(&water->flow->east_m_per_s, row)[column],
                           &ww_grid_row(&water->flow->north_m_per_s, row)[column]};
        const float here = ww_grid_row(&water->potential, row)[column];
        float sums[2] = {0};
        for (int side = 0; side < SIDES; side++) {
            const float fall =
                (here - beside(&water->potential, column, row, side)) / (side % 2 ? 1 : aspect);
            sums[side % 2] += beside(&water->sea, column, row, side) *
                              (*parts[side % 2] + (side < 2 ? fall : -fall));
        }
        for (int axis = 0; axis < 2; axis++) {
            *parts[axis] = ww_grid_row(&water->sea, row)[column] * sums[axis] / 2;
        }
    }
}

bool ww_turn_along_coasts(ww_flow *flow, ww_arena *arena, const ww_terrain *terrain) {
    const ww_grid *shape = &flow->east_m_per_s;
    basin water = {flow, ww_grid_like(arena, shape), ww_grid_like(arena, shape),
                   ww_grid_like(arena, shape)};
    if (arena->failed) {
        return false;
    }
    const int rows = shape->height;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < shape->width; column++) {
            ww_grid_row(&water.sea, row)[column] =
                ww_terrain_cell(terrain, shape->width, rows, column, row).land ? 0 : 1;
        }
    }
    for (int row = 0; row < rows; row++) {
        find_blocked(&water, row);
    }
    for (int step = 0; step < SWEEPS * rows; step++) {
        relax_row(&water, step % rows);
    }
    for (int row = 0; row < rows; row++) {
        correct_row(&water, row);
    }
    // Rounds off the corners of the cells.
    ww_box_blur(&flow->east_m_per_s, &flow->east_m_per_s, 1, &water.blocked);
    ww_box_blur(&flow->north_m_per_s, &flow->north_m_per_s, 1, &water.blocked);
    return true;
}
