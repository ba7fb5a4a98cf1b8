#include "hex/problem.h"

static const ww_months zeros[WW_TILE_HEXES];

ww_row_metric ww_measure_row(const ww_hex_grid *grid, int row, float spread_km) {
    const float dx = ww_hex_dx_km(grid, row);
    const float dy = ww_hex_dy_km(grid);
    const float slanting = 1 / (2 * dy * dy);
    const float level = ww_max(1 / (dx * dx) - slanting / 2, 0);
    const float flare = ww_hex_flare(grid, row);
    const float north = slanting * (1 - flare);
    const float south = slanting * (1 + flare);
    // A split midway between two hexes blurs this much, so every direction must, or spokes show.
    const float split_blur_km = 0.145F * ww_max(dx, dy / 0.866F);
    return (ww_row_metric){
        .per_dx = 1 / dx,
        .per_dy = 1 / dy,
        .area = dx * dy,
        .laplacian = {level, level, north, north, south, south},
        .spread_km = ww_max(spread_km, split_blur_km),
    };
}

// Hexes side by side whose neighbours on each side also lie side by side, or all off the map. The
// months of them all then make one flat run of floats.
typedef struct stretch {
    size_t hex;
    int count, place_in_tile;
    ww_neighbours around; // of the first
} stretch;

// What each unknown takes from the rows above and below.
typedef struct sources {
    const float *supply, *north_west, *north_east, *south_west, *south_east;
    float *given;
} sources;

WW_INLINE const float *floats_of(const ww_months *months) {
    return (const float *)months;
}

WW_INLINE const float *beside(const ww_months *x, const stretch *hexes, ww_side side) {
    return floats_of(hexes->around.inside[side] ? &x[hexes->around.index[side]] : zeros);
}

WW_INLINE sources sources_of(const ww_hex_problem *problem, const stretch *hexes, int unknown,
                             ww_tile_equations *equations) {
    const ww_months *x = problem->x[unknown];
    return (sources){floats_of(&problem->supply[unknown][hexes->hex]),
                     beside(x, hexes, WW_NORTH_WEST),
                     beside(x, hexes, WW_NORTH_EAST),
                     beside(x, hexes, WW_SOUTH_WEST),
                     beside(x, hexes, WW_SOUTH_EAST),
                     (float *)&equations->given[unknown][hexes->place_in_tile]};
}

WW_INLINE void gather(const sources *from, int i, float north_west, float north_east,
                      float south_west, float south_east) {
    from->given[i] = (from->supply[i] + WW_NEGLIGIBLE) +
                     (north_west * from->north_west[i] + north_east * from->north_east[i]) +
                     (south_west * from->south_west[i] + south_east * from->south_east[i]);
}

// The heading as steps along the three hex axes. At most two are not 0: those that it points
// between. Splitting it so keeps its direction exactly.
typedef struct split {
    float east, north_east, north_west;
} split;

WW_INLINE split split_heading(float x, float half_y) {
    const float slanting_x = ww_clamp(x, -fabsf(half_y), fabsf(half_y));
    return (split){x - slanting_x, half_y + slanting_x, half_y - slanting_x};
}

// A split into a and b blurs sideways as ab(a + b). Spread makes up the rest.
WW_INLINE float spread_beyond_split(split to, float length2, float wanted_km, float half_area2) {
    const float slanting = fabsf(to.north_east) + fabsf(to.north_west);
    const float product = fabsf(to.east) * slanting + fabsf(to.north_east * to.north_west);
    return ww_max(
        wanted_km - half_area2 * (fabsf(to.east) + slanting) * product / (length2 + 1e-6F), 0);
}

// The edge is only half as far as a neighbour.
WW_INLINE float edge_nearness(const ww_hex_problem *problem) {
    return problem->spreads_over_edge || !problem->east ? 2 : 0;
}

WW_INLINE void write_carried(const ww_hex_problem *problem, const ww_row_metric *metric,
                             const stretch *hexes, int unknowns, ww_tile_equations *equations) {
    float mixing[WW_SIDES];
    float all_mixing = 0;
    for (int side = 0; side < WW_SIDES; side++) {
        mixing[side] =
            (hexes->around.inside[side] ? 1 : edge_nearness(problem)) * metric->laplacian[side];
        all_mixing += mixing[side];
    }
    const float *east = floats_of(&problem->east[hexes->hex]);
    const float *north = floats_of(&problem->north[hexes->hex]);
    const float *loss = floats_of(problem->loss ? &problem->loss[hexes->hex] : zeros);
    const sources first = sources_of(problem, hexes, 0, equations);
    const sources second = sources_of(problem, hexes, unknowns - 1, equations);
    float *own = (float *)&equations->own[hexes->place_in_tile];
    float *from_west = (float *)&equations->west[hexes->place_in_tile];
    float *from_east = (float *)&equations->east[hexes->place_in_tile];
    const float per_dx = metric->per_dx;
    const float per_2_dy = metric->per_dy / 2;
    const float even_loss = problem->even_loss;
    const float wanted_km = metric->spread_km;
    const float half_area2 = ww_square(metric->area) / 2;
    const int count = hexes->count * WW_MONTHS;

#pragma omp simd
    for (int i = 0; i < count; i++) {
        const split to = split_heading(east[i] * per_dx, north[i] * per_2_dy);
        const float steps = fabsf(to.east) + (fabsf(to.north_east) + fabsf(to.north_west));
        const float spread_km = spread_beyond_split(to, ww_square(east[i]) + ww_square(north[i]),
                                                    wanted_km, half_area2);
        const split ahead = {ww_max(to.east, 0), ww_max(to.north_east, 0),
                             ww_max(to.north_west, 0)};
        from_west[i] = spread_km * mixing[WW_WEST] + ahead.east;
        from_east[i] = spread_km * mixing[WW_EAST] + (ahead.east - to.east);
        const float south_west = spread_km * mixing[WW_SOUTH_WEST] + ahead.north_east;
        const float north_east =
            spread_km * mixing[WW_NORTH_EAST] + (ahead.north_east - to.north_east);
        const float south_east = spread_km * mixing[WW_SOUTH_EAST] + ahead.north_west;
        const float north_west =
            spread_km * mixing[WW_NORTH_WEST] + (ahead.north_west - to.north_west);
        own[i] = spread_km * all_mixing + (steps + loss[i] + even_loss);
        gather(&first, i, north_west, north_east, south_west, south_east);
        if (unknowns > 1) {
            gather(&second, i, north_west, north_east, south_west, south_east);
        }
    }
}

WW_INLINE void write_seeping(const ww_hex_problem *problem, const ww_row_metric *metric,
                             const stretch *hexes, ww_tile_equations *equations) {
    const float *here = &problem->conductance[hexes->hex];
    float weight[WW_SIDES][WW_TILE_HEXES];
    float own[WW_TILE_HEXES];
    for (int i = 0; i < hexes->count; i++) {
        own[i] = here[i] * problem->even_loss;
    }
    for (int side = 0; side < WW_SIDES; side++) {
        const bool inside = hexes->around.inside[side];
        const float *there = inside ? &problem->conductance[hexes->around.index[side]] : here;
        const float nearness = inside ? 1 : edge_nearness(problem);
        const float half_weight = metric->laplacian[side] / 2;
#pragma omp simd
        for (int i = 0; i < hexes->count; i++) {
            weight[side][i] = half_weight * (here[i] + there[i]);
            own[i] += nearness * weight[side][i];
        }
    }
    const sources from = sources_of(problem, hexes, 0, equations);
    for (int i = 0; i < hexes->count; i++) {
        const int place = hexes->place_in_tile + i;
        WW_EACH_LANE(m) {
            equations->own[place].in[m] = own[i];
            equations->west[place].in[m] = weight[WW_WEST][i];
            equations->east[place].in[m] = weight[WW_EAST][i];
            gather(&from, i * WW_MONTHS + m, weight[WW_NORTH_WEST][i], weight[WW_NORTH_EAST][i],
                   weight[WW_SOUTH_WEST][i], weight[WW_SOUTH_EAST][i]);
        }
    }
}

WW_VECTORISED void ww_write_equations(const ww_hex_grid *grid, const ww_hex_problem *problem,
                                      const ww_row_metric *metric, ww_tile tile,
                                      ww_tile_equations *equations) {
    const int last_column = grid->columns - 1;
    const int end = tile.first_column + tile.count;
    for (int column = tile.first_column; column < end;) {
        const bool at_edge = column == 0 || column == last_column;
        const stretch hexes = {
            .hex = ww_hex_index(grid, column, tile.row),
            .count = at_edge ? 1 : (end < last_column ? end : last_column) - column,
            .place_in_tile = column - tile.first_column,
            .around = ww_hex_neighbours(grid, column, tile.row),
        };
        if (!problem->east) {
            write_seeping(problem, metric, &hexes, equations);
        } else if (problem->unknowns == 1) {
            write_carried(problem, metric, &hexes, 1, equations);
        } else {
            write_carried(problem, metric, &hexes, 2, equations);
        }
        column += hexes.count;
    }
}

ww_months ww_inflow_weight(const ww_hex_grid *grid, const ww_hex_problem *problem, int column,
                           int row, ww_side side) {
    const size_t hex = ww_hex_index(grid, column, row);
    const ww_row_metric metric = ww_measure_row(grid, row, problem->spread_km);
    const float mixing = edge_nearness(problem) * metric.laplacian[side];
    if (!problem->east) {
        return ww_all_year(mixing * problem->conductance[hex]);
    }
    ww_months weight;
    WW_EACH_MONTH(m) {
        const float east = problem->east[hex].in[m];
        const float north = problem->north[hex].in[m];
        const split to = split_heading(east * metric.per_dx, north * metric.per_dy / 2);
        const float from[WW_SIDES] = {to.east,        -to.east,      -to.north_west,
                                      -to.north_east, to.north_east, to.north_west};
        weight.in[m] = ww_max(from[side], 0) +
                       mixing * spread_beyond_split(to, east * east + north * north,
                                                    metric.spread_km, ww_square(metric.area) / 2);
    }
    return weight;
}
