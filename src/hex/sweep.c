// The two steady equations that the hexes solve, and how each ties a hex to its six neighbours.
//
//     advective:  heading . grad x - diffusivity laplacian x + decay x = source
//     elliptic:   -div (conductance grad x) + conductance decay x = source
//
// Lengths are km. `x` is 0 on the map's edge, and any other value there enters through the source.
#include <string.h>

#include "hex/work.h"

static const ww_months zeros[WW_TILE_HEXES];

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

// Hexes side by side whose neighbours on each side also lie side by side, or all off the map. The
// months of them all then make one flat run of floats.
typedef struct span {
    size_t hex;
    int count, place_in_tile;
    ww_neighbours around; // of the first
} span;

// What each unknown takes from the rows above and below.
typedef struct row_terms {
    const float *source, *north_west, *north_east, *south_west, *south_east;
    float *rhs;
} row_terms;

WW_INLINE const float *floats_of(const ww_months *months) {
    return (const float *)months;
}

WW_INLINE const float *beside(const ww_months *x, const span *hexes, ww_side side) {
    return floats_of(hexes->around.inside[side] ? &x[hexes->around.index[side]] : zeros);
}

WW_INLINE row_terms row_terms_of(const ww_hex_problem *problem, const span *hexes, int unknown,
                                 ww_tile_equations *equations) {
    const ww_months *x = problem->x[unknown];
    return (row_terms){floats_of(&problem->source[unknown][hexes->hex]),
                       beside(x, hexes, WW_NORTH_WEST),
                       beside(x, hexes, WW_NORTH_EAST),
                       beside(x, hexes, WW_SOUTH_WEST),
                       beside(x, hexes, WW_SOUTH_EAST),
                       (float *)&equations->rhs[unknown][hexes->place_in_tile]};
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

// The edge is only half as far as a neighbour.
WW_INLINE float edge_nearness(const ww_hex_problem *problem) {
    return problem->diffuses_over_edge || !problem->east ? 2 : 0;
}

WW_INLINE void write_advective(const ww_hex_problem *problem, const ww_row_metric *metric,
                               const span *hexes, int unknowns, ww_tile_equations *equations) {
    float mixing[WW_SIDES];
    float all_mixing = 0;
    for (int side = 0; side < WW_SIDES; side++) {
        mixing[side] =
            (hexes->around.inside[side] ? 1 : edge_nearness(problem)) * metric->laplacian[side];
        all_mixing += mixing[side];
    }
    const float *east = floats_of(&problem->east[hexes->hex]);
    const float *north = floats_of(&problem->north[hexes->hex]);
    const float *decay = floats_of(problem->decay ? &problem->decay[hexes->hex] : zeros);
    const row_terms first = row_terms_of(problem, hexes, 0, equations);
    const row_terms second = row_terms_of(problem, hexes, unknowns - 1, equations);
    float *diagonal = (float *)&equations->diagonal[hexes->place_in_tile];
    float *from_west = (float *)&equations->west[hexes->place_in_tile];
    float *from_east = (float *)&equations->east[hexes->place_in_tile];
    const float per_dx = metric->per_dx;
    const float per_2_dy = metric->per_dy / 2;
    const float uniform_decay = problem->uniform_decay;
    const float wanted_km = metric->diffusivity_km;
    const float half_area2 = ww_square(metric->area) / 2;
    const int count = hexes->count * WW_MONTHS;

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

WW_INLINE void write_elliptic(const ww_hex_problem *problem, const ww_row_metric *metric,
                              const span *hexes, ww_tile_equations *equations) {
    const float *here = &problem->conductance[hexes->hex];
    float weight[WW_SIDES][WW_TILE_HEXES];
    float diagonal[WW_TILE_HEXES];
    for (int i = 0; i < hexes->count; i++) {
        diagonal[i] = here[i] * problem->uniform_decay;
    }
    for (int side = 0; side < WW_SIDES; side++) {
        const bool inside = hexes->around.inside[side];
        const float *there = inside ? &problem->conductance[hexes->around.index[side]] : here;
        const float nearness = inside ? 1 : edge_nearness(problem);
        const float half_weight = metric->laplacian[side] / 2;
#pragma omp simd
        for (int i = 0; i < hexes->count; i++) {
            weight[side][i] = half_weight * (here[i] + there[i]);
            diagonal[i] += nearness * weight[side][i];
        }
    }
    const row_terms from = row_terms_of(problem, hexes, 0, equations);
    for (int i = 0; i < hexes->count; i++) {
        const int place = hexes->place_in_tile + i;
        WW_EACH_LANE(m) {
            equations->diagonal[place].in[m] = diagonal[i];
            equations->west[place].in[m] = weight[WW_WEST][i];
            equations->east[place].in[m] = weight[WW_EAST][i];
            sum_rhs(&from, i * WW_MONTHS + m, weight[WW_NORTH_WEST][i], weight[WW_NORTH_EAST][i],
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
        const span hexes = {
            .hex = ww_hex_index(grid, column, tile.row),
            .count = at_edge ? 1 : (end < last_column ? end : last_column) - column,
            .place_in_tile = column - tile.first_column,
            .around = ww_hex_neighbours(grid, column, tile.row),
        };
        if (!problem->east) {
            write_elliptic(problem, metric, &hexes, equations);
        } else if (problem->unknowns == 1) {
            write_advective(problem, metric, &hexes, 1, equations);
        } else {
            write_advective(problem, metric, &hexes, 2, equations);
        }
        column += hexes.count;
    }
}

ww_months ww_inflow_weight(const ww_hex_grid *grid, const ww_hex_problem *problem, int column,
                           int row, ww_side side) {
    const size_t hex = ww_hex_index(grid, column, row);
    const ww_row_metric metric = ww_measure_row(grid, row, problem->diffusivity_km);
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
        weight.in[m] =
            ww_max(from[side], 0) + mixing * diffusion_beyond_split(to, east * east + north * north,
                                                                    metric.diffusivity_km,
                                                                    ww_square(metric.area) / 2);
    }
    return weight;
}

// Sweeps over one grid. Each row is solved whole, given the rows beside it, but only along the
// tiles that a change nearby has activated: open sea and settled land cost nothing.

// One hex after forward elimination: x = constant + per_next * the next hex's x.
typedef struct ww_eliminated {
    ww_months per_next, constant[WW_MOST_UNKNOWNS];
} eliminated;

ww_sweeper ww_make_sweeper(const ww_hex_grid *grid, ww_arena *arena) {
    ww_sweeper sweeper = {.grid = *grid, .tiles_across = (grid->columns - 1) / WW_TILE_HEXES + 1};
    sweeper.activity = WW_NEW(arena, float, (size_t)grid->rows *sweeper.tiles_across);
    sweeper.metrics = WW_NEW(arena, ww_row_metric, grid->rows);
    for (int band = 0; band < WW_MOST_SWEEP_BANDS; band++) {
        sweeper.lines[band] = WW_NEW(arena, eliminated, grid->columns);
    }
    return sweeper;
}

// About how strongly a hex is tied to the rows beside it.
static float row_coupling(const ww_sweeper *sweeper) {
    const float dy_km = ww_hex_dy_km(&sweeper->grid);
    const ww_hex_problem *problem = &sweeper->problem;
    return problem->east ? (0.5F + 2 * problem->diffusivity_km / dy_km) / dy_km
                         : 2 / (dy_km * dy_km);
}

void ww_set_problem(ww_sweeper *sweeper, const ww_hex_problem *problem) {
    sweeper->problem = *problem;
    for (int row = 0; row < sweeper->grid.rows; row++) {
        sweeper->metrics[row] = ww_measure_row(&sweeper->grid, row, problem->diffusivity_km);
    }
    // What is ignored in each row adds up over all the rows that a change takes to fade.
    sweeper->least_activity = problem->tolerance * problem->uniform_decay /
                              (problem->uniform_decay + row_coupling(sweeper));
}

WW_VECTORISED static void start_row(const ww_sweeper *sweeper, int row, float per_coupling) {
    const ww_hex_problem *problem = &sweeper->problem;
    for (int t = 0; t < sweeper->tiles_across; t++) {
        const ww_tile tile = ww_tile_at(sweeper, row, t);
        const size_t hex = ww_hex_index(&sweeper->grid, tile.first_column, row);
        float source = 0;
        for (int i = 0; i < problem->unknowns; i++) {
            source = ww_max(source, ww_largest_size(&problem->source[i][hex], tile.count));
            memset(&problem->x[i][hex], 0, sizeof(ww_months) * tile.count);
        }
        *ww_tile_activity(sweeper, row, t) = source * per_coupling;
    }
}

void ww_start_from_zero(ww_sweeper *sweeper) {
    const float per_coupling = 1 / row_coupling(sweeper);
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < sweeper->grid.rows; row++) {
        start_row(sweeper, row, per_coupling);
    }
}

// The value beside a row's end is 0, unless the row is a ring.
WW_INLINE ww_months x_at(const ww_sweeper *sweeper, int unknown, int column, int row) {
    const ww_hex_grid *grid = &sweeper->grid;
    if (!grid->wraps && (column < 0 || column >= grid->columns)) {
        return (ww_months){0};
    }
    return sweeper->problem.x[unknown][ww_hex_index(grid, ww_wrap_int(column, grid->columns), row)];
}

WW_INLINE void activate(const ww_sweeper *sweeper, int row, int tile, float change) {
    const int across = sweeper->tiles_across;
    if (row >= 0 && row < sweeper->grid.rows &&
        (sweeper->grid.wraps || (tile >= 0 && tile < across))) {
        const int turned = tile < 0 ? across - 1 : (tile == across ? 0 : tile);
        *ww_tile_activity(sweeper, row, turned) += change;
    }
}

WW_INLINE void eliminate(const ww_tile_equations *equations, int count, int unknowns,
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
WW_VECTORISED static float solve_run(const ww_sweeper *sweeper, int row, int first, int end,
                                     eliminated *line) {
    const ww_hex_problem *problem = &sweeper->problem;
    const int across = sweeper->tiles_across;
    const ww_tile last = ww_tile_at(sweeper, row, (end - 1) % across);
    eliminated outside = {0};
    ww_months after[WW_MOST_UNKNOWNS] = {0};
    for (int i = 0; i < problem->unknowns; i++) {
        outside.constant[i] = x_at(sweeper, i, first % across * WW_TILE_HEXES - 1, row);
        after[i] = x_at(sweeper, i, last.first_column + last.count, row);
    }

    const eliminated *before = &outside;
    for (int t = first; t < end; t++) {
        const ww_tile tile = ww_tile_at(sweeper, row, t % across);
        ww_tile_equations equations;
        ww_write_equations(&sweeper->grid, problem, &sweeper->metrics[row], tile, &equations);
        if (problem->unknowns == 1) {
            eliminate(&equations, tile.count, 1, before, &line[tile.first_column]);
        } else {
            eliminate(&equations, tile.count, 2, before, &line[tile.first_column]);
        }
        before = &line[tile.first_column + tile.count - 1];
        *ww_tile_activity(sweeper, row, t % across) = 0;
    }

    float largest = 0;
    for (int t = end - 1; t >= first; t--) {
        const int number = t % across;
        const ww_tile tile = ww_tile_at(sweeper, row, number);
        changes moved = {0};
        for (int i = 0; i < problem->unknowns; i++) {
            substitute(&line[tile.first_column], tile.count, i, &after[i],
                       &problem->x[i][ww_hex_index(&sweeper->grid, tile.first_column, row)],
                       &moved);
        }
        for (int beside = row - 1; beside <= row + 1; beside += 2) {
            activate(sweeper, beside, number, moved.anywhere);
            // Odd rows overhang to the east, even ones to the west.
            activate(sweeper, beside, row & 1 ? number + 1 : number - 1,
                     row & 1 ? moved.east_end : moved.west_end);
        }
        activate(sweeper, row, number - 1, t == first ? moved.west_end : 0);
        activate(sweeper, row, number + 1, t == end - 1 ? moved.east_end : 0);
        largest = ww_max(largest, moved.anywhere);
    }
    return largest;
}

static bool is_active(const ww_sweeper *sweeper, int row, int tile) {
    return *ww_tile_activity(sweeper, row, tile % sweeper->tiles_across) > sweeper->least_activity;
}

static float relax_row(const ww_sweeper *sweeper, int row, int first_tile, eliminated *line) {
    const int end_tile = first_tile + sweeper->tiles_across;
    float largest = 0;
    for (int first = first_tile; first < end_tile;) {
        int end = first;
        while (end < end_tile && is_active(sweeper, row, end)) {
            end++;
        }
        if (end > first) {
            largest = ww_max(largest, solve_run(sweeper, row, first, end, line));
        }
        first = end > first ? end : first + 1;
    }
    return largest;
}

static float sweep_band(const ww_sweeper *sweeper, bool downward, int band, int bands) {
    const int rows = sweeper->grid.rows;
    // Moving a ring's cut with each sweep keeps it from leaving a seam.
    const int first_tile = sweeper->grid.wraps && !downward ? sweeper->tiles_across / 2 : 0;
    float largest = 0;
    for (int i = band * rows / bands; i < (band + 1) * rows / bands; i++) {
        const int row = downward ? i : rows - 1 - i;
        largest = ww_max(largest, relax_row(sweeper, row, first_tile, sweeper->lines[band]));
    }
    return largest;
}

// Whichever thread finishes the second even band beside an odd one sweeps that too, so a band of
// open sea holds no thread up. OpenMP's tasks would be simpler, but LLVM 14's runtime aborts on
// them once a thread that used them has ended.
float ww_sweep(const ww_sweeper *sweeper, bool downward) {
    const int rows = sweeper->grid.rows;
    const int bands = rows >= 128 ? WW_MOST_SWEEP_BANDS : (rows >= 16 ? 4 : 2);
    float changed[WW_MOST_SWEEP_BANDS] = {0};
    int done_beside[WW_MOST_SWEEP_BANDS] = {0};
    done_beside[bands - 1] = 1; // the edge
#pragma omp parallel for schedule(dynamic) if (ww_hex_count(&sweeper->grid) > 500)
    for (int even = 0; even < bands; even += 2) {
        changed[even] = sweep_band(sweeper, downward, even, bands);
        for (int odd = even > 0 ? even - 1 : 1; odd <= even + 1; odd += 2) {
            int done = 0;
#pragma omp atomic capture seq_cst
            done = ++done_beside[odd];
            if (done == 2) {
                changed[odd] = sweep_band(sweeper, downward, odd, bands);
            }
        }
    }
    float largest = 0;
    for (int band = 0; band < bands; band++) {
        largest = ww_max(largest, changed[band]);
    }
    return largest;
}

WW_INLINE void find_tile_residual(const ww_sweeper *sweeper, ww_tile tile,
                                  const ww_tile_equations *equations, int unknown,
                                  ww_months *residual) {
    const ww_months *x =
        &sweeper->problem.x[unknown][ww_hex_index(&sweeper->grid, tile.first_column, tile.row)];
    const ww_months before = x_at(sweeper, unknown, tile.first_column - 1, tile.row);
    const ww_months after = x_at(sweeper, unknown, tile.first_column + tile.count, tile.row);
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

WW_VECTORISED void ww_find_residuals(const ww_sweeper *sweeper, int row,
                                     ww_months *const residuals[]) {
    for (int t = 0; t < sweeper->tiles_across; t++) {
        const ww_tile tile = ww_tile_at(sweeper, row, t);
        ww_tile_equations equations;
        if (!is_active(sweeper, row, t)) {
            for (int i = 0; i < sweeper->problem.unknowns; i++) {
                memset(&residuals[i][tile.first_column], 0, sizeof(ww_months) * tile.count);
            }
            continue;
        }
        ww_write_equations(&sweeper->grid, &sweeper->problem, &sweeper->metrics[row], tile,
                           &equations);
        for (int i = 0; i < sweeper->problem.unknowns; i++) {
            find_tile_residual(sweeper, tile, &equations, i, &residuals[i][tile.first_column]);
        }
    }
}
