#include "plain.h"
#include "hex/solver.h"

#include <stdlib.h>

#include "climate/climate.h"
#include "world/core/world.h"

enum {
    MOST_PASSES = 100000
};

// An oracle must be nearer the truth than what it checks.
static const float strictness = 8;

// x = per_own * (source + the sum of weight * the neighbour's x). The index past the last hex
// stands for everything off the map.
typedef struct plain_hex {
    uint32_t neighbour[WW_SIDES];
    float weight[WW_SIDES];
    float per_own, decay_share;
} plain_hex;

// Air arrives from the two neighbours that the wind blows from between.
static void add_inflow(const ww_row_metric *metric, const float nearness[WW_SIDES], double east,
                       double north, plain_hex *hex) {
    static const ww_side anticlockwise[] = {WW_EAST, WW_NORTH_EAST, WW_NORTH_WEST,
                                            WW_WEST, WW_SOUTH_WEST, WW_SOUTH_EAST};
    static const double across[WW_SIDES] = {-1, 1, -0.5, 0.5, -0.5, 0.5};
    static const double up[WW_SIDES] = {0, 0, 1, 1, -1, -1};
    double blur_km = 0;
    for (int i = 0; i < WW_SIDES; i++) {
        const ww_side pair[2] = {anticlockwise[i], anticlockwise[(i + 1) % WW_SIDES]};
        const double x[2] = {across[pair[0]] / metric->per_dx, across[pair[1]] / metric->per_dx};
        const double y[2] = {up[pair[0]] / metric->per_dy, up[pair[1]] / metric->per_dy};
        const double area = x[0] * y[1] - x[1] * y[0];
        const double share[2] = {(north * x[1] - east * y[1]) / area,
                                 (east * y[0] - north * x[0]) / area};
        for (int j = 0; j < 2 && share[0] > 0 && share[1] >= 0; j++) {
            const double sideways = x[j] * north - y[j] * east;
            hex->weight[pair[j]] += (float)share[j];
            blur_km += share[j] * sideways * sideways / (2 * (east * east + north * north + 1e-6));
        }
    }
    for (int side = 0; side < WW_SIDES; side++) {
        hex->weight[side] += nearness[side] * ww_max(metric->diffusivity_km - (float)blur_km, 0) *
                             metric->laplacian[side];
    }
}

static plain_hex weigh_hex(const ww_hex_grid *grid, const ww_hex_problem *problem,
                           const ww_row_metric *metric, int column, int row, int month) {
    const size_t index = ww_hex_index(grid, column, row);
    const ww_neighbours around = ww_hex_neighbours(grid, column, row);
    plain_hex hex = {0};
    float decay = problem->uniform_decay + (problem->decay ? problem->decay[index].in[month] : 0);
    if (problem->east) {
        float nearness[WW_SIDES];
        for (int side = 0; side < WW_SIDES; side++) {
            nearness[side] = around.inside[side] ? 1 : problem->diffuses_over_edge ? 2 : 0;
        }
        add_inflow(metric, nearness, problem->east[index].in[month],
                   problem->north[index].in[month], &hex);
    } else {
        const float here = problem->conductance[index];
        decay *= here;
        for (int side = 0; side < WW_SIDES; side++) {
            hex.weight[side] =
                metric->laplacian[side] *
                (around.inside[side] ? (here + problem->conductance[around.index[side]]) / 2
                                     : 2 * here);
        }
    }
    float own = decay;
    for (int side = 0; side < WW_SIDES; side++) {
        hex.neighbour[side] =
            (uint32_t)(around.inside[side] ? around.index[side] : ww_hex_count(grid));
        own += hex.weight[side];
    }
    hex.per_own = 1 / own;
    // Leaving out the ties along the row spares it the slivers at the poles, which would
    // cost it minutes.
    hex.decay_share = decay / (own - hex.weight[WW_WEST] - hex.weight[WW_EAST]);
    return hex;
}

// What is left to change is about the last change divided by the hex's share of decay.
static bool pass_over_grid(const plain_hex *hexes, size_t count, const float *source,
                           const float *from, float tolerance, float *to) {
    const float rounding = 1e-6F;
    bool steady = true;
    for (size_t i = 0; i < count; i++) {
        float sum = source[i] + WW_NEGLIGIBLE;
        for (int side = 0; side < WW_SIDES; side++) {
            sum += hexes[i].weight[side] * from[hexes[i].neighbour[side]];
        }
        to[i] = sum * hexes[i].per_own;
        steady &=
            fabsf(to[i] - from[i]) <= tolerance * hexes[i].decay_share + rounding * fabsf(to[i]);
    }
    return steady;
}

static bool solve_month(const plain_hex *hexes, size_t count, const ww_hex_problem *problem,
                        int unknown, int month) {
    float *buffers = calloc(3 * (count + 1), sizeof *buffers);
    if (!buffers) {
        return false;
    }
    float *source = buffers;
    float *x[2] = {buffers + count + 1, buffers + 2 * (count + 1)};
    for (size_t i = 0; i < count; i++) {
        source[i] = problem->source[unknown][i].in[month];
    }
    bool steady = false;
    int pass = 0;
    for (; pass < MOST_PASSES && !steady; pass++) {
        steady = pass_over_grid(hexes, count, source, x[pass & 1], problem->tolerance / strictness,
                                x[~pass & 1]);
    }
    for (size_t i = 0; i < count; i++) {
        problem->x[unknown][i].in[month] = x[pass & 1][i];
    }
    free(buffers);
    return steady;
}

bool solve_plainly(const ww_hex_grid *grid, const ww_hex_problem *problem) {
    plain_hex *hexes = calloc(ww_hex_count(grid), sizeof *hexes);
    bool steady = hexes != NULL;
    for (int month = 0; month < WW_MONTHS && steady; month++) {
        for (int row = 0; row < grid->rows; row++) {
            const ww_row_metric metric = ww_measure_row(grid, row, problem->diffusivity_km);
            for (int column = 0; column < grid->columns; column++) {
                hexes[ww_hex_index(grid, column, row)] =
                    weigh_hex(grid, problem, &metric, column, row, month);
            }
        }
        for (int unknown = 0; unknown < problem->unknowns && steady; unknown++) {
            steady = solve_month(hexes, ww_hex_count(grid), problem, unknown, month);
        }
    }
    free(hexes);
    return steady;
}

typedef struct squares {
    double size, difference;
} squares;

static void add_squares(squares *sum, double area, const ww_months *first,
                        const ww_months *second) {
    WW_EACH_MONTH(m) {
        sum->size += area * ww_square(first->in[m]);
        sum->difference += area * ww_square(first->in[m] - second->in[m]);
    }
}

field_differences compare_fields(const ww_world *world, const ww_world *other) {
    const ww_hex_grid *grid = &world->model.hexes.grid;
    squares wind = {0};
    squares rain = {0};
    for (size_t hex = 0; hex < ww_hex_count(grid); hex++) {
        const int row = (int)(hex / grid->columns);
        const double lat_deg = ww_hex_lat_deg(grid, row);
        const double lon_deg = ww_hex_lon_deg(grid, (int)(hex % grid->columns), row);
        const ww_ground ground = ww_terrain_at(&world->model.terrains.view, lat_deg, lon_deg);
        // The sea, where the terrain does nothing, would flatter the figures.
        if (!ground.land) {
            continue;
        }
        const double area = cos(lat_deg * WW_RAD_PER_DEG);
        const ww_wind winds[] = {ww_wind_at(&world->model, WW_WIND_DEFLECTED, lat_deg, lon_deg),
                                 ww_wind_at(&other->model, WW_WIND_DEFLECTED, lat_deg, lon_deg)};
        const ww_climate climates[] = {
            ww_climate_at(&world->model, WW_WIND_DEFLECTED, lat_deg, lon_deg, ground),
            ww_climate_at(&other->model, WW_WIND_DEFLECTED, lat_deg, lon_deg, ground)};
        add_squares(&wind, area, &winds[0].u_m_per_s, &winds[1].u_m_per_s);
        add_squares(&wind, area, &winds[0].v_m_per_s, &winds[1].v_m_per_s);
        add_squares(&rain, area, &climates[0].rain_mm, &climates[1].rain_mm);
    }
    return (field_differences){sqrt(wind.difference / wind.size),
                               sqrt(rain.difference / rain.size)};
}
