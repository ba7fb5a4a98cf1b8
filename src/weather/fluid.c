// The storms' part u of the wind, stepped as a fluid on the sphere (Stam 1999; Fedkiw, Stam and
// Jensen 2001). With W the whole wind, and b the wind in balance with the seeded highs and lows:
//
//     du/dt + W . grad u = -grad p - f k x (u - b) - nudging (u - b) - drag u + confinement
//     div u = 0
//
// The month's wind, and the inflow that friction gives a low, are added to u afterwards, and their
// convergence lifts the air.
#include "weather/state.h"

// The pressure solve, laplacian p = div u, is exact: a Fourier transform round the planet leaves
// one tridiagonal system in latitude for each wave.

ww_air_flow ww_new_air_flow(const ww_air_grid *grid, ww_arena *arena) {
    float *u = WW_NEW(arena, float, grid->cells);
    return (ww_air_flow){u, WW_NEW(arena, float, grid->cells + grid->columns)};
}

static int reversed_bits(int index, int count) {
    int reversed = 0;
    for (int bit = 1; bit < count; bit *= 2) {
        reversed = 2 * reversed + ((index & bit) != 0);
    }
    return reversed;
}

ww_pressure_solver ww_new_pressure_solver(const ww_air_grid *grid, ww_arena *arena) {
    ww_pressure_solver solver;
    solver.real = WW_NEW(arena, double, grid->cells);
    solver.imaginary = WW_NEW(arena, double, grid->cells);
    solver.pivots = WW_NEW(arena, double, grid->cells);
    solver.cos_turn = WW_NEW(arena, double, grid->columns);
    solver.sin_turn = WW_NEW(arena, double, grid->columns);
    for (int column = 0; !arena->failed && column < grid->columns; column++) {
        solver.cos_turn[column] = cos(2 * WW_PI * column / grid->columns);
        solver.sin_turn[column] = sin(2 * WW_PI * column / grid->columns);
        const int wave = reversed_bits(column, grid->columns);
        const double eigenvalue = 2 - 2 * cos(2 * WW_PI * wave / grid->columns);
        double pivot = 0;
        for (int row = 0; row < grid->rows; row++) {
            const double north = grid->cos_edge[row];
            const double diagonal =
                -north - grid->cos_edge[row + 1] - eigenvalue / grid->cos_lat[row];
            // The mean pressure is free, so the last row of wave 0 is held at 0.
            pivot = wave == 0 && row == grid->rows - 1 ? 0 : 1 / (diagonal - north * north * pivot);
            solver.pivots[column * grid->rows + row] = pivot;
        }
    }
    return solver;
}

// One stage of a fast Fourier transform of every row at once, or its inverse but for a factor of 2.
WW_VECTORISED static void butterflies(const ww_air_grid *grid, const ww_pressure_solver *solver,
                                      int half, bool inverse) {
    for (int pair = 0; pair < grid->columns / 2; pair++) {
        const int turn = pair % half * (grid->columns / 2 / half);
        const double cosine = solver->cos_turn[turn];
        const double sine = solver->sin_turn[turn];
        const int first = (2 * pair - pair % half) * grid->rows;
        const int apart = half * grid->rows;
        double *real = solver->real + first;
        double *imaginary = solver->imaginary + first;
        if (inverse) {
            WW_EACH_POINT(row, grid->rows) {
                const double x = real[row + apart] * cosine - imaginary[row + apart] * sine;
                const double y = imaginary[row + apart] * cosine + real[row + apart] * sine;
                real[row + apart] = real[row] - x;
                imaginary[row + apart] = imaginary[row] - y;
                real[row] += x;
                imaginary[row] += y;
            }
        } else {
            WW_EACH_POINT(row, grid->rows) {
                const double x = real[row] - real[row + apart];
                const double y = imaginary[row] - imaginary[row + apart];
                real[row] += real[row + apart];
                imaginary[row] += imaginary[row + apart];
                real[row + apart] = x * cosine + y * sine;
                imaginary[row + apart] = y * cosine - x * sine;
            }
        }
    }
}

static void solve_wave(const ww_air_grid *grid, const ww_pressure_solver *solver, int first) {
    const double *pivots = solver->pivots + first;
    double *real = solver->real + first;
    double *imaginary = solver->imaginary + first;
    double x = 0;
    double y = 0;
    for (int row = 0; row < grid->rows; row++) {
        x = real[row] = (real[row] - grid->cos_edge[row] * x) * pivots[row];
        y = imaginary[row] = (imaginary[row] - grid->cos_edge[row] * y) * pivots[row];
    }
    for (int row = grid->rows - 2; row >= 0; row--) {
        x = real[row] -= grid->cos_edge[row + 1] * pivots[row] * x;
        y = imaginary[row] -= grid->cos_edge[row + 1] * pivots[row] * y;
    }
}

void ww_remove_divergence(const ww_air_grid *grid, const ww_pressure_solver *solver,
                          ww_air_flow flow) {
    const int rows = grid->rows;
    const int columns = grid->columns;
    double *pressure = solver->real;
    for (int column = 0; column < columns; column++) {
        for (int row = 0; row < rows; row++) {
            pressure[column * rows + row] =
                ww_outflow(grid, flow, row, column) * grid->cos_lat[row] / (float)columns;
            solver->imaginary[column * rows + row] = 0;
        }
    }
    // The waves come out in the order of their numbers' reversed bits, and go back in so.
    for (int half = columns / 2; half >= 1; half /= 2) {
        butterflies(grid, solver, half, false);
    }
    for (int column = 0; column < columns; column++) {
        solve_wave(grid, solver, column * rows);
    }
    for (int half = 1; half < columns; half *= 2) {
        butterflies(grid, solver, half, true);
    }
    for (int column = 0; column < columns; column++) {
        const double *here = &pressure[(size_t)column * rows];
        const double *west = &pressure[(size_t)ww_wrap_int(column - 1, columns) * rows];
        for (int row = 0; row < rows; row++) {
            flow.u[row * columns + column] -= (float)(here[row] - west[row]) / grid->cos_lat[row];
            flow.v[row * columns + column] -= row > 0 ? (float)(here[row - 1] - here[row]) : 0;
        }
    }
}

static const float nudging = 0.36F;  // toward the balanced wind, in a step
static const float land_drag = 0.1F; // share lost in a step
static const float confinement_cells = 0.45F;
static const float fastest_m_per_s = 70;
static const float sea_drag_per_s = 2.2e-5F, land_drag_per_s = 4e-5F; // at the ground

ww_fluid ww_new_fluid(const ww_background *background, ww_arena *arena) {
    const ww_air_grid *grid = &background->grid;
    ww_fluid fluid = {background, .pressure_solver = ww_new_pressure_solver(grid, arena)};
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

typedef struct horizontal {
    float east, north;
} horizontal;

typedef struct neighbours {
    int north, south, east, west;
} neighbours;

WW_INLINE neighbours neighbours_of(const ww_air_grid *grid, int row, int column) {
    return (neighbours){ww_air_cell(grid, row - 1, column), ww_air_cell(grid, row + 1, column),
                        ww_air_cell(grid, row, column + 1), ww_air_cell(grid, row, column - 1)};
}

WW_INLINE horizontal balanced_wind(const ww_fluid *fluid, int row, neighbours round) {
    const ww_air_grid *grid = &fluid->background->grid;
    const float *stream = fluid->balance.stream;
    const float per_span = 0.5F / grid->cell_rad;
    return (horizontal){(stream[round.south] - stream[round.north]) * per_span,
                        (stream[round.east] - stream[round.west]) *
                            (per_span / grid->cos_lat[row])};
}

// Gives small eddies back the spin that interpolation takes from them. It fades out toward the
// poles, where cells are too narrow to tell an eddy's middle by.
WW_INLINE horizontal confinement(const ww_fluid *fluid, int row, int cell, neighbours round) {
    const ww_air_values *winds = fluid->winds;
    const ww_air_grid *grid = &fluid->background->grid;
    const float cos_lat = grid->cos_lat[row];
    const float gentlest = 0.2F;
    const float east =
        (fabsf(winds[round.east].of[WW_VORTICITY]) - fabsf(winds[round.west].of[WW_VORTICITY])) /
        cos_lat;
    const float north =
        fabsf(winds[round.north].of[WW_VORTICITY]) - fabsf(winds[round.south].of[WW_VORTICITY]);
    const float push = confinement_cells * ww_smoothstep(0.1F, 0.4F, cos_lat) *
                       winds[cell].of[WW_VORTICITY] / (ww_length(east, north) + gentlest);
    return (horizontal){push * north, -push * east};
}

// The seeded pressure holds the Coriolis force on the balanced wind, so only the rest is turned.
// The turn in a step is capped, or the longest waves would outrun it and grow.
WW_INLINE void apply_forces(const ww_fluid *fluid, int row, int column, horizontal advected) {
    const float most_turn = 0.7F;
    const ww_background *background = fluid->background;
    const int cell = row * background->grid.columns + column;
    const float pole_turn =
        2 * background->spin_per_s * background->rad_per_m_per_s * background->radius_m;
    const float turn = ww_soft_clamp(pole_turn, most_turn) * background->grid.sin_lat[row];
    const neighbours round = neighbours_of(&background->grid, row, column);
    const horizontal balanced = balanced_wind(fluid, row, round);
    const horizontal confined = confinement(fluid, row, cell, round);
    const horizontal ageostrophic = {
        (1 - nudging) * (advected.east + confined.east - balanced.east),
        (1 - nudging) * (advected.north + confined.north - balanced.north)};
    const float u = balanced.east + ageostrophic.east + turn * ageostrophic.north;
    const float v = balanced.north + ageostrophic.north - turn * ageostrophic.east;
    const float kept = (1 - land_drag * background->ground[cell].land) /
                       sqrtf(1 + (u * u + v * v) / ww_square(fastest_m_per_s));
    fluid->u[cell] = kept * u;
    fluid->v[cell] = kept * v;
}

// Semi-Lagrangian: each cell takes the wind from where its air was, found by the midpoint rule.
WW_VECTORISED static void advect_batch(const ww_fluid *fluid, int row, int first) {
    const ww_air_grid *grid = &fluid->background->grid;
    const float reach = fluid->background->rad_per_m_per_s;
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
                     (horizontal){ww_dot(wind, axes.east), ww_dot(wind, axes.north)});
    }
}

// From the middles of the cells to their sides.
WW_VECTORISED static void stagger(const ww_fluid *fluid, ww_air_flow flow) {
    const ww_air_grid *grid = &fluid->background->grid;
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
WW_INLINE horizontal wind_in_cell(const ww_fluid *fluid, int row, int column) {
    const ww_air_grid *grid = &fluid->background->grid;
    const int cell = row * grid->columns + column;
    const float v_share = row == 0 || row == grid->rows - 1 ? 1 : 0.5F;
    return (horizontal){(fluid->flow.u[cell] + fluid->flow.u[ww_air_cell(grid, row, column + 1)]) /
                            2,
                        (fluid->flow.v[cell] + fluid->flow.v[cell + grid->columns]) * v_share};
}

// Friction turns the wind at the ground toward low pressure (Ekman). That inflow is left in `u`
// and `v`.
WW_VECTORISED static void find_winds_of_row(const ww_fluid *fluid, const ww_air_values *climate,
                                            int row) {
    const float inflow_aloft = 0.35F;
    const ww_background *background = fluid->background;
    const ww_air_grid *grid = &background->grid;
    const float coriolis_per_s = 2 * background->spin_per_s * grid->sin_lat[row];
    WW_EACH_POINT(column, grid->columns) {
        const int cell = row * grid->columns + column;
        const horizontal storm = wind_in_cell(fluid, row, column);
        const float drag_per_s =
            ww_mix(sea_drag_per_s, land_drag_per_s, background->ground[cell].land);
        const float leftward =
            drag_per_s * coriolis_per_s / (ww_square(drag_per_s) + ww_square(coriolis_per_s));
        const horizontal inflow = {-leftward * storm.north, leftward * storm.east};
        const ww_axes axes = ww_cell_axes(grid, row, column);
        fluid->u[cell] = inflow.east;
        fluid->v[cell] = inflow.north;
        ww_put_vector(&fluid->winds[cell], WW_STORM_WIND,
                      ww_level_vector(axes, storm.east, storm.north));
        ww_put_vector(
            &fluid->winds[cell], WW_WHOLE_WIND,
            ww_level_vector(
                axes, climate[cell].of[WW_STEERING_U] + storm.east + inflow_aloft * inflow.east,
                climate[cell].of[WW_STEERING_V] + storm.north + inflow_aloft * inflow.north));
    }
}

WW_VECTORISED static void find_vorticity(const ww_fluid *fluid, int row) {
    const ww_air_grid *grid = &fluid->background->grid;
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

static void finish_step(ww_fluid *fluid, const ww_air_values *climate) {
    const ww_air_grid *grid = &fluid->background->grid;
    stagger(fluid, fluid->flow);
    ww_remove_divergence(grid, &fluid->pressure_solver, fluid->flow);
#pragma omp parallel
    {
#pragma omp for
        for (int row = 0; row < grid->rows; row++) {
            find_winds_of_row(fluid, climate, row);
        }
#pragma omp for
        for (int row = 0; row < grid->rows; row++) {
            find_vorticity(fluid, row);
        }
    }
    stagger(fluid, fluid->inflow);
}

void ww_start_fluid(ww_fluid *fluid, const ww_air_values *climate) {
    const ww_air_grid *grid = &fluid->background->grid;
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const horizontal wind = balanced_wind(fluid, row, neighbours_of(grid, row, column));
            fluid->u[row * grid->columns + column] = wind.east;
            fluid->v[row * grid->columns + column] = wind.north;
        }
    }
    finish_step(fluid, climate);
}

void ww_step_fluid(ww_fluid *fluid, const ww_air_values *climate) {
    const ww_air_grid *grid = &fluid->background->grid;
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        for (int first = 0; first < grid->columns; first += WW_AIR_BATCH) {
            advect_batch(fluid, row, first);
        }
    }
    finish_step(fluid, climate);
}
