// The advective equation, and how it ties a hex to its six neighbours:
//
//     heading . grad x - diffusivity laplacian x + decay x = source
//
// A row is solved only along the tiles that a change nearby has activated, so open sea and settled
// land cost nothing.
#include <string.h>

#include "hex/solver.h"

ww_row_metric ww_measure_row(const ww_hex_grid *grid, int row, float diffusivity_km) {
    const float dx = ww_hex_dx_km(grid, row);
    const float dy = ww_hex_dy_km(grid);
    const float slanting = 1 / (2 * dy * dy);
    const float level = ww_max(1 / (dx * dx) - slanting / 2, 0);
    const float flare = ww_hex_flare(grid, row);
    const float north = slanting * (1 - flare);
    const float south = slanting * (1 + flare);
    // Upwinding midway between two hexes diffuses this much. So must all others, or spokes show.
    const float numerical_diffusion_km = 0.145F * ww_max(dx, dy / 0.866F);
    return (ww_row_metric){
        .per_dx = 1 / dx,
        .per_dy = 1 / dy,
        .area = dx * dy,
        .laplacian = {level, level, north, north, south, south},
        .diffusivity_km = ww_max(diffusivity_km, numerical_diffusion_km),
    };
}

// Each hex's balance with the rows above and below it taken as they stand:
//     diagonal * x = rhs + west * the western x + east * the eastern x
typedef struct tile_equations {
    _Alignas(64) ww_months diagonal[WW_TILE_HEXES];
    ww_months west[WW_TILE_HEXES], east[WW_TILE_HEXES];
    ww_months rhs[WW_MOST_UNKNOWNS][WW_TILE_HEXES];
} tile_equations;

// What each unknown takes from the rows above and below.
typedef struct row_terms {
    const float *source, *north_west, *north_east, *south_west, *south_east;
    float *rhs;
} row_terms;

WW_INLINE row_terms row_terms_of(const ww_hex_problem *problem, const ww_hex_span *span,
                                 int unknown, ww_months *rhs) {
    const ww_months *x = problem->x[unknown];
    return (row_terms){(const float *)&problem->source[unknown][span->hex],
                       ww_beside(x, span, WW_NORTH_WEST),
                       ww_beside(x, span, WW_NORTH_EAST),
                       ww_beside(x, span, WW_SOUTH_WEST),
                       ww_beside(x, span, WW_SOUTH_EAST),
                       (float *)rhs};
}

WW_INLINE void sum_rhs(const row_terms *from, int i, float north_west, float north_east,
                       float south_west, float south_east) {
    from->rhs[i] = (from->source[i] + WW_NEGLIGIBLE) +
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

// A split into a and b diffuses sideways as ab(a + b). Diffusion makes up the rest.
WW_INLINE float diffusion_beyond_split(split to, float length2, float wanted_km, float half_area2) {
    const float slanting = fabsf(to.north_east) + fabsf(to.north_west);
    const float product = fabsf(to.east) * slanting + fabsf(to.north_east * to.north_west);
    return ww_max(
        wanted_km - half_area2 * (fabsf(to.east) + slanting) * product / (length2 + 1e-6F), 0);
}

WW_INLINE void write_span(const ww_hex_problem *problem, const ww_row_metric *metric,
                          const ww_hex_span *span, int place, int unknowns,
                          tile_equations *equations) {
    float mixing[WW_SIDES];
    float all_mixing = 0;
    for (int side = 0; side < WW_SIDES; side++) {
        mixing[side] =
            (span->around.inside[side] ? 1 : ww_edge_nearness(problem)) * metric->laplacian[side];
        all_mixing += mixing[side];
    }
    const float *east = (const float *)&problem->east[span->hex];
    const float *north = (const float *)&problem->north[span->hex];
    const float *decay = (const float *)&problem->decay[span->hex];
    const row_terms first = row_terms_of(problem, span, 0, &equations->rhs[0][place]);
    const row_terms second = row_terms_of(problem, span, unknowns - 1, &equations->rhs[1][place]);
    float *diagonal = (float *)&equations->diagonal[place];
    float *from_west = (float *)&equations->west[place];
    float *from_east = (float *)&equations->east[place];
    const float per_dx = metric->per_dx;
    const float per_2_dy = metric->per_dy / 2;
    const float uniform_decay = problem->uniform_decay;
    const float wanted_km = metric->diffusivity_km;
    const float half_area2 = ww_square(metric->area) / 2;
    const int count = span->count * WW_MONTHS;

#pragma omp simd
    for (int i = 0; i < count; i++) {
        const split to = split_heading(east[i] * per_dx, north[i] * per_2_dy);
        const float steps = fabsf(to.east) + (fabsf(to.north_east) + fabsf(to.north_west));
        const float diffusivity_km = diffusion_beyond_split(
            to, ww_square(east[i]) + ww_square(north[i]), wanted_km, half_area2);
        const split ahead = {ww_max(to.east, 0), ww_max(to.north_east, 0),
                             ww_max(to.north_west, 0)};
        from_west[i] = diffusivity_km * mixing[WW_WEST] + ahead.east;
        from_east[i] = diffusivity_km * mixing[WW_EAST] + (ahead.east - to.east);
        const float south_west = diffusivity_km * mixing[WW_SOUTH_WEST] + ahead.north_east;
        const float north_east =
            diffusivity_km * mixing[WW_NORTH_EAST] + (ahead.north_east - to.north_east);
        const float south_east = diffusivity_km * mixing[WW_SOUTH_EAST] + ahead.north_west;
        const float north_west =
            diffusivity_km * mixing[WW_NORTH_WEST] + (ahead.north_west - to.north_west);
        diagonal[i] = diffusivity_km * all_mixing + (steps + decay[i] + uniform_decay);
        sum_rhs(&first, i, north_west, north_east, south_west, south_east);
        if (unknowns > 1) {
            sum_rhs(&second, i, north_west, north_east, south_west, south_east);
        }
    }
}

WW_VECTORISED static void write_equations(const ww_level *level, ww_tile tile,
                                          tile_equations *equations) {
    const ww_row_metric *metric = &level->metrics[tile.row];
    WW_EACH_SPAN_OF(span, &level->grid, tile.row, tile.first_column,
                    tile.first_column + tile.count) {
        const int place = span.column - tile.first_column;
        if (level->problem.unknowns == 1) {
            write_span(&level->problem, metric, &span, place, 1, equations);
        } else {
            write_span(&level->problem, metric, &span, place, 2, equations);
        }
    }
}

ww_months ww_inflow_weight(const ww_hex_problem *problem, const ww_row_metric *metric, size_t hex,
                           ww_side side) {
    const float mixing = ww_edge_nearness(problem) * metric->laplacian[side];
    if (!problem->east) {
        return ww_all_year(mixing * problem->conductance[hex]);
    }
    ww_months weight;
    WW_EACH_MONTH(m) {
        const float east = problem->east[hex].in[m];
        const float north = problem->north[hex].in[m];
        const split to = split_heading(east * metric->per_dx, north * metric->per_dy / 2);
        const float from[WW_SIDES] = {to.east,        -to.east,      -to.north_west,
                                      -to.north_east, to.north_east, to.north_west};
        weight.in[m] =
            ww_max(from[side], 0) + mixing * diffusion_beyond_split(to, east * east + north * north,
                                                                    metric->diffusivity_km,
                                                                    ww_square(metric->area) / 2);
    }
    return weight;
}

// One hex after forward elimination: x = constant + per_next * the next hex's x.
typedef struct eliminated {
    ww_months per_next, constant[WW_MOST_UNKNOWNS];
} eliminated;

WW_INLINE void activate(const ww_level *level, int row, int tile, float change) {
    const int across = level->tiles_across;
    if (row >= 0 && row < level->grid.rows && (level->grid.wraps || (tile >= 0 && tile < across))) {
        const int turned = tile < 0 ? across - 1 : (tile == across ? 0 : tile);
        *ww_tile_activity(level, row, turned) += change;
    }
}

WW_INLINE void eliminate(const tile_equations *equations, int count, int unknowns,
                         const eliminated *before, eliminated *line) {
    eliminated last = *before;
    for (int i = 0; i < count; i++) {
        WW_EACH_LANE(m) {
            const float west = equations->west[i].in[m];
            const float per_pivot = 1 / (equations->diagonal[i].in[m] - west * last.per_next.in[m]);
            line[i].per_next.in[m] = last.per_next.in[m] = equations->east[i].in[m] * per_pivot;
            line[i].constant[0].in[m] = last.constant[0].in[m] =
                (equations->rhs[0][i].in[m] + west * last.constant[0].in[m]) * per_pivot;
            if (unknowns > 1) {
                line[i].constant[1].in[m] = last.constant[1].in[m] =
                    (equations->rhs[1][i].in[m] + west * last.constant[1].in[m]) * per_pivot;
            }
        }
    }
}

// The largest change in a tile, and in the hexes at its ends, which its neighbours feel.
typedef struct changes {
    float anywhere, west_end, east_end;
} changes;

// `after` is the value east of the tile, and becomes that of its first hex.
WW_INLINE void substitute(const eliminated *line, int count, int unknown, ww_months *after,
                          ww_months *x, changes *largest) {
    ww_months change[WW_TILE_HEXES];
    const ww_months *east = after;
    for (int i = count - 1; i >= 0; east = &x[i--]) {
        WW_EACH_LANE(m) {
            const float value =
                line[i].constant[unknown].in[m] + line[i].per_next.in[m] * east->in[m];
            change[i].in[m] = value - x[i].in[m];
            x[i].in[m] = value;
        }
    }
    *after = x[0];
    largest->anywhere = ww_max(largest->anywhere, ww_largest_size(change, count));
    largest->west_end = ww_max(largest->west_end, ww_largest_size(change, 1));
    largest->east_end = ww_max(largest->east_end, ww_largest_size(&change[count - 1], 1));
}

// Solves a run of tiles as one line, with the hexes beyond its ends as they stand. On a ring the
// tiles' numbers may pass the last one. Returns the largest change.
WW_VECTORISED static float solve_run(const ww_level *level, int row, int first, int end,
                                     eliminated *line) {
    const ww_hex_problem *problem = &level->problem;
    const int across = level->tiles_across;
    const ww_tile last = ww_tile_at(level, row, (end - 1) % across);
    eliminated outside = {0};
    ww_months after[WW_MOST_UNKNOWNS] = {0};
    for (int i = 0; i < problem->unknowns; i++) {
        outside.constant[i] = ww_x_at(level, i, first % across * WW_TILE_HEXES - 1, row);
        after[i] = ww_x_at(level, i, last.first_column + last.count, row);
    }

    const eliminated *before = &outside;
    for (int t = first; t < end; t++) {
        const ww_tile tile = ww_tile_at(level, row, t % across);
        tile_equations equations;
        write_equations(level, tile, &equations);
        if (problem->unknowns == 1) {
            eliminate(&equations, tile.count, 1, before, &line[tile.first_column]);
        } else {
            eliminate(&equations, tile.count, 2, before, &line[tile.first_column]);
        }
        before = &line[tile.first_column + tile.count - 1];
        *ww_tile_activity(level, row, t % across) = 0;
    }

    float largest = 0;
    for (int t = end - 1; t >= first; t--) {
        const int number = t % across;
        const ww_tile tile = ww_tile_at(level, row, number);
        changes moved = {0};
        for (int i = 0; i < problem->unknowns; i++) {
            substitute(&line[tile.first_column], tile.count, i, &after[i],
                       &problem->x[i][ww_hex_index(&level->grid, tile.first_column, row)], &moved);
        }
        for (int beside = row - 1; beside <= row + 1; beside += 2) {
            activate(level, beside, number, moved.anywhere);
            // Odd rows overhang to the east, even ones to the west.
            activate(level, beside, row & 1 ? number + 1 : number - 1,
                     row & 1 ? moved.east_end : moved.west_end);
        }
        activate(level, row, number - 1, t == first ? moved.west_end : 0);
        activate(level, row, number + 1, t == end - 1 ? moved.east_end : 0);
        largest = ww_max(largest, moved.anywhere);
    }
    return largest;
}

static bool is_active(const ww_level *level, int row, int tile) {
    return *ww_tile_activity(level, row, tile % level->tiles_across) > level->least_activity;
}

float ww_relax_advective(const ww_level *level, int row, bool downward, ww_months *line) {
    // Moving a ring's cut with each sweep keeps it from leaving a seam.
    const int first_tile = level->grid.wraps && !downward ? level->tiles_across / 2 : 0;
    const int end_tile = first_tile + level->tiles_across;
    float largest = 0;
    for (int first = first_tile; first < end_tile;) {
        int end = first;
        while (end < end_tile && is_active(level, row, end)) {
            end++;
        }
        if (end > first) {
            largest = ww_max(largest, solve_run(level, row, first, end, (eliminated *)line));
        }
        first = end > first ? end : first + 1;
    }
    return largest;
}

WW_INLINE void find_tile_residual(const ww_level *level, ww_tile tile,
                                  const tile_equations *equations, int unknown,
                                  ww_months *residual) {
    const ww_months *x =
        &level->problem.x[unknown][ww_hex_index(&level->grid, tile.first_column, tile.row)];
    const ww_months before = ww_x_at(level, unknown, tile.first_column - 1, tile.row);
    const ww_months after = ww_x_at(level, unknown, tile.first_column + tile.count, tile.row);
    for (int i = 0; i < tile.count; i++) {
        const ww_months *west = i > 0 ? &x[i - 1] : &before;
        const ww_months *east = i + 1 < tile.count ? &x[i + 1] : &after;
        WW_EACH_LANE(m) {
            residual[i].in[m] =
                equations->rhs[unknown][i].in[m] + equations->west[i].in[m] * west->in[m] +
                equations->east[i].in[m] * east->in[m] - equations->diagonal[i].in[m] * x[i].in[m];
        }
    }
}

// Those of a tile that is not active count as 0.
WW_VECTORISED void ww_advective_residuals(const ww_level *level, int row, ww_months *line) {
    for (int t = 0; t < level->tiles_across; t++) {
        const ww_tile tile = ww_tile_at(level, row, t);
        const bool active = is_active(level, row, t);
        tile_equations equations;
        if (active) {
            write_equations(level, tile, &equations);
        }
        for (int i = 0; i < level->problem.unknowns; i++) {
            ww_months *residual = &line[(size_t)i * level->grid.columns + tile.first_column];
            if (active) {
                find_tile_residual(level, tile, &equations, i, residual);
            } else {
                memset(residual, 0, sizeof *residual * tile.count);
            }
        }
    }
}
