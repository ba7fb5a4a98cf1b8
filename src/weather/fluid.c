#include "weather/fluid.h"

static const float pull = 0.36F;     // toward the balanced wind, in a step
static const float land_drag = 0.1F; // share lost in a step
static const float confinement_cells = 0.45F;
static const float fastest_m_per_s = 70;
static const float sea_drag_per_s = 2.2e-5F, land_drag_per_s = 4e-5F; // at the ground

ww_fluid ww_new_fluid(const ww_setting *setting, ww_arena *arena) {
    const ww_air_grid *grid = &setting->grid;
    ww_fluid fluid = {setting, .projector = ww_new_projector(grid, arena)};
    fluid.balance.pressure_hpa = WW_NEW(arena, float, grid->cells);
    fluid.balance.stream = WW_NEW(arena, float, grid->cells);
    fluid.flow = ww_new_air_flow(grid, arena);
    fluid.inflow = ww_new_air_flow(grid, arena);
    fluid.winds = WW_NEW(arena, ww_air_values, grid->cells);
    fluid.u = WW_NEW(arena, float, grid->cells);
    fluid.v = WW_NEW(arena, float, grid->cells);
    for (int axis = 0; axis < 3; axis++) {
        fluid.back[axis] = WW_NEW(arena, float, grid->cells);
    }
    return fluid;
}

typedef struct level {
    float east, north;
} level;

typedef struct neighbours {
    int north, south, east, west;
} neighbours;

WW_INLINE neighbours neighbours_of(const ww_air_grid *grid, int row, int column) {
    return (neighbours){ww_air_cell(grid, row - 1, column), ww_air_cell(grid, row + 1, column),
                        ww_air_cell(grid, row, column + 1), ww_air_cell(grid, row, column - 1)};
}

WW_INLINE level balanced_wind(const ww_fluid *fluid, int row, neighbours round) {
    const ww_air_grid *grid = &fluid->setting->grid;
    const float *stream = fluid->balance.stream;
    const float per_span = 0.5F / grid->cell_rad;
    return (level){(stream[round.south] - stream[round.north]) * per_span,
                   (stream[round.east] - stream[round.west]) * (per_span / grid->cos_lat[row])};
}

// Gives small eddies back the spin that interpolation takes from them. It fades out toward the
// poles, where cells are too narrow to tell an eddy's middle by.
WW_INLINE level confinement(const ww_fluid *fluid, int row, int cell, neighbours round) {
    const ww_air_values *winds = fluid->winds;
    const ww_air_grid *grid = &fluid->setting->grid;
    const float cos_lat = grid->cos_lat[row];
    const float gentlest = 0.2F;
    const float east =
        (fabsf(winds[round.east].of[WW_VORTICITY]) - fabsf(winds[round.west].of[WW_VORTICITY])) /
        cos_lat;
    const float north =
        fabsf(winds[round.north].of[WW_VORTICITY]) - fabsf(winds[round.south].of[WW_VORTICITY]);
    const float push = confinement_cells * ww_smoothstep(0.1F, 0.4F, cos_lat) *
                       winds[cell].of[WW_VORTICITY] / (ww_length(east, north) + gentlest);
    return (level){push * north, -push * east};
}

// The seeded pressure holds the Coriolis force on the balanced wind, so only the rest is turned.
// The turn in a step is capped, or the longest waves would outrun it and grow.
WW_INLINE void apply_forces(const ww_fluid *fluid, int row, int column, level carried) {
    const float most_turn = 0.7F;
    const ww_setting *setting = fluid->setting;
    const int cell = row * setting->grid.columns + column;
    const float pole_turn = 2 * setting->spin_per_s * setting->rad_per_m_per_s * setting->radius_m;
    const float turn = ww_soft_clamp(pole_turn, most_turn) * setting->grid.sin_lat[row];
    const neighbours round = neighbours_of(&setting->grid, row, column);
    const level balanced = balanced_wind(fluid, row, round);
    const level confined = confinement(fluid, row, cell, round);
    const level rest = {(1 - pull) * (carried.east + confined.east - balanced.east),
                        (1 - pull) * (carried.north + confined.north - balanced.north)};
    const float u = balanced.east + rest.east + turn * rest.north;
    const float v = balanced.north + rest.north - turn * rest.east;
    const float kept = (1 - land_drag * setting->ground[cell].land) /
                       sqrtf(1 + (u * u + v * v) / ww_square(fastest_m_per_s));
    fluid->u[cell] = kept * u;
    fluid->v[cell] = kept * v;
}

// Semi-Lagrangian: each cell takes the wind from where its air was, found by the midpoint rule.
WW_VECTORISED static void advect_batch(const ww_fluid *fluid, int row, int first) {
    const ww_air_grid *grid = &fluid->setting->grid;
    const float reach = fluid->setting->rad_per_m_per_s;
    const int first_cell = row * grid->columns + first;
    ww_points points;
    ww_air_values there[WW_AIR_BATCH];
    points.count = WW_AIR_BATCH;
    WW_EACH_POINT(i, WW_AIR_BATCH) {
        ww_set_point(&points, i,
                     ww_moved(ww_cell_axes(grid, row, first + i).up,
                              ww_vector_in(&fluid->winds[first_cell + i], WW_WHOLE_WIND),
                              -reach / 2));
    }
    ww_read_air(grid, fluid->winds, &points, there);
    WW_EACH_POINT(i, WW_AIR_BATCH) {
        const ww_vector back = ww_scaled(ww_vector_in(&there[i], WW_WHOLE_WIND), -reach);
        fluid->back[0][first_cell + i] = back.x;
        fluid->back[1][first_cell + i] = back.y;
        fluid->back[2][first_cell + i] = back.z;
        ww_set_point(&points, i, ww_moved(ww_cell_axes(grid, row, first + i).up, back, 1));
    }
    ww_read_air(grid, fluid->winds, &points, there);
    WW_EACH_POINT(i, WW_AIR_BATCH) {
        const ww_axes axes = ww_cell_axes(grid, row, first + i);
        const ww_vector wind = ww_vector_in(&there[i], WW_STORM_WIND);
        apply_forces(fluid, row, first + i,
                     (level){ww_dot(wind, axes.east), ww_dot(wind, axes.north)});
    }
}

// From the middles of the cells to their sides.
WW_VECTORISED static void stagger(const ww_fluid *fluid, ww_air_flow flow) {
    const ww_air_grid *grid = &fluid->setting->grid;
    for (int first = 0; first < grid->cells; first += grid->columns) {
        const float *u = fluid->u + first;
        flow.u[first] = (u[0] + u[grid->columns - 1]) / 2;
        WW_EACH_POINT(column, grid->columns - 1) {
            flow.u[first + column + 1] = (u[column] + u[column + 1]) / 2;
        }
    }
    WW_EACH_POINT(cell, grid->cells - grid->columns) {
        flow.v[cell + grid->columns] = (fluid->v[cell] + fluid->v[cell + grid->columns]) / 2;
    }
}

// A cell at a pole has only one side to take its northward wind from.
WW_INLINE level wind_in_cell(const ww_fluid *fluid, int row, int column) {
    const ww_air_grid *grid = &fluid->setting->grid;
    const int cell = row * grid->columns + column;
    const float v_share = row == 0 || row == grid->rows - 1 ? 1 : 0.5F;
    return (level){(fluid->flow.u[cell] + fluid->flow.u[ww_air_cell(grid, row, column + 1)]) / 2,
                   (fluid->flow.v[cell] + fluid->flow.v[cell + grid->columns]) * v_share};
}

// Friction turns the wind at the ground toward low pressure (Ekman). That inflow is left in `u`
// and `v`.
WW_VECTORISED static void gather_row(const ww_fluid *fluid, const ww_air_values *climate, int row) {
    const float inflow_aloft = 0.35F;
    const ww_setting *setting = fluid->setting;
    const ww_air_grid *grid = &setting->grid;
    const float coriolis_per_s = 2 * setting->spin_per_s * grid->sin_lat[row];
    WW_EACH_POINT(column, grid->columns) {
        const int cell = row * grid->columns + column;
        const level storm = wind_in_cell(fluid, row, column);
        const float drag_per_s =
            ww_mix(sea_drag_per_s, land_drag_per_s, setting->ground[cell].land);
        const float leftward =
            drag_per_s * coriolis_per_s / (ww_square(drag_per_s) + ww_square(coriolis_per_s));
        const level inflow = {-leftward * storm.north, leftward * storm.east};
        const ww_axes axes = ww_cell_axes(grid, row, column);
        fluid->u[cell] = inflow.east;
        fluid->v[cell] = inflow.north;
        ww_put_vector(&fluid->winds[cell], WW_STORM_WIND,
                      ww_level_vector(axes, storm.east, storm.north));
        ww_put_vector(&fluid->winds[cell], WW_WHOLE_WIND,
                      ww_level_vector(
                          axes,
                          climate[cell].of[WW_BELT_U] + storm.east + inflow_aloft * inflow.east,
                          climate[cell].of[WW_BELT_V] + storm.north + inflow_aloft * inflow.north));
    }
}

WW_VECTORISED static void find_vorticity(const ww_fluid *fluid, int row) {
    const ww_air_grid *grid = &fluid->setting->grid;
    ww_air_values *winds = fluid->winds;
    for (int column = 0; column < grid->columns; column++) {
        const neighbours round = neighbours_of(grid, row, column);
        const ww_axes axes = ww_cell_axes(grid, row, column);
        const ww_vector eastward = ww_moved(ww_vector_in(&winds[round.east], WW_STORM_WIND),
                                            ww_vector_in(&winds[round.west], WW_STORM_WIND), -1);
        const ww_vector northward = ww_moved(ww_vector_in(&winds[round.north], WW_STORM_WIND),
                                             ww_vector_in(&winds[round.south], WW_STORM_WIND), -1);
        winds[row * grid->columns + column].of[WW_VORTICITY] =
            ww_dot(eastward, axes.north) * (0.5F / grid->cos_lat[row]) -
            ww_dot(northward, axes.east) / 2;
    }
}

static void project_and_gather(ww_fluid *fluid, const ww_air_values *climate) {
    const ww_air_grid *grid = &fluid->setting->grid;
    stagger(fluid, fluid->flow);
    ww_project_flow(grid, &fluid->projector, fluid->flow);
#pragma omp parallel
    {
#pragma omp for
        for (int row = 0; row < grid->rows; row++) {
            gather_row(fluid, climate, row);
        }
#pragma omp for
        for (int row = 0; row < grid->rows; row++) {
            find_vorticity(fluid, row);
        }
    }
    stagger(fluid, fluid->inflow);
}

void ww_start_fluid(ww_fluid *fluid, const ww_air_values *climate) {
    const ww_air_grid *grid = &fluid->setting->grid;
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const level wind = balanced_wind(fluid, row, neighbours_of(grid, row, column));
            fluid->u[row * grid->columns + column] = wind.east;
            fluid->v[row * grid->columns + column] = wind.north;
        }
    }
    project_and_gather(fluid, climate);
}

void ww_step_fluid(ww_fluid *fluid, const ww_air_values *climate) {
    const ww_air_grid *grid = &fluid->setting->grid;
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        for (int first = 0; first < grid->columns; first += WW_AIR_BATCH) {
            advect_batch(fluid, row, first);
        }
    }
    project_and_gather(fluid, climate);
}
