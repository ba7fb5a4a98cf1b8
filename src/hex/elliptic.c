// The elliptic equation:
//
//     -div (conductance grad x) + conductance decay x = source
//
// Every month has the same weights, so each row is factored once.
#include "hex/solver.h"

// Of the hexes in a span.
typedef struct weights {
    float side[WW_SIDES][WW_TILE_HEXES], diagonal[WW_TILE_HEXES];
} weights;

WW_VECTORISED static void weigh(const ww_level *level, int row, const ww_hex_span *span,
                                weights *of) {
    const ww_hex_problem *problem = &level->problem;
    const float *here = &problem->conductance[span->hex];
    const float decay = problem->uniform_decay;
    const float *there[WW_SIDES];
    float half_weight[WW_SIDES];
    for (int side = 0; side < WW_SIDES; side++) {
        const bool inside = span->around.inside[side];
        there[side] = inside ? &problem->conductance[span->around.index[side]] : here;
        half_weight[side] =
            (inside ? 1 : ww_edge_nearness(problem)) * level->metrics[row].laplacian[side] / 2;
    }
    WW_EACH_HEX(i, span) {
        float diagonal = here[i] * decay;
#pragma GCC unroll 6
        for (int side = 0; side < WW_SIDES; side++) {
            of->side[side][i] = half_weight[side] * (here[i] + there[side][i]);
            diagonal += of->side[side][i];
        }
        of->diagonal[i] = diagonal;
    }
}

// A ring's factors are those of an endless line that repeats it.
void ww_factor_elliptic(const ww_level *level, int row) {
    const int most_turns = level->grid.wraps ? 100 : 1;
    float per_next = 0;
    for (int turn = 0; turn < most_turns; turn++) {
        WW_EACH_SPAN(span, &level->grid, row) {
            weights of;
            weigh(level, row, &span, &of);
            for (int i = 0; i < span.count; i++) {
                const float west = of.side[WW_WEST][i];
                const float per_pivot = 1 / (of.diagonal[i] - west * per_next);
                ww_factors *factors = &level->factors[span.hex + i];
                if (turn > 0 && per_pivot == factors->per_pivot) {
                    return; // and all the rest would repeat too
                }
                per_next = of.side[WW_EAST][i] * per_pivot;
                *factors = (ww_factors){per_pivot, west * per_pivot, per_next};
            }
        }
    }
}

// A span's source, and its neighbours in the rows above and below.
typedef struct row_terms {
    const float *source, *north_west, *north_east, *south_west, *south_east;
} row_terms;

WW_INLINE row_terms row_terms_of(const ww_level *level, const ww_hex_span *span) {
    const ww_months *x = level->problem.x[0];
    return (row_terms){(const float *)&level->problem.source[0][span->hex],
                       ww_beside(x, span, WW_NORTH_WEST), ww_beside(x, span, WW_NORTH_EAST),
                       ww_beside(x, span, WW_SOUTH_WEST), ww_beside(x, span, WW_SOUTH_EAST)};
}

WW_INLINE float rhs_of(const row_terms *from, const weights *of, int hex, int month) {
    const int i = hex * WW_MONTHS + month;
    return (from->source[i] + WW_NEGLIGIBLE) +
           (of->side[WW_NORTH_WEST][hex] * from->north_west[i] +
            of->side[WW_NORTH_EAST][hex] * from->north_east[i]) +
           (of->side[WW_SOUTH_WEST][hex] * from->south_west[i] +
            of->side[WW_SOUTH_EAST][hex] * from->south_east[i]);
}

// Adds what an elimination that began from 0 has missed of the turns before it. Returns the value
// that the substitution starts from, which is that of the first hex.
WW_INLINE ww_months close_ring(const ww_factors *factors, int columns, ww_months *line) {
    const float lost = 1e-7F; // in rounding
    int reach = 0;
    float kept = 1;
    while (reach < columns && kept > lost) {
        kept *= factors[reach++].per_last;
    }
    const ww_months last = line[columns - 1];
    float share = 1 / (1 - kept);
    for (int i = 0; i < reach; i++) {
        share *= factors[i].per_last;
        WW_EACH_LANE(m) {
            line[i].in[m] += share * last.in[m];
        }
    }
    ww_months first = {0};
    kept = 1;
    for (int i = 0; i < columns && kept > lost; i++) {
        WW_EACH_LANE(m) {
            first.in[m] += kept * line[i].in[m];
        }
        kept *= factors[i].per_next;
    }
    WW_EACH_LANE(m) {
        first.in[m] /= 1 - kept;
    }
    return first;
}

WW_VECTORISED float ww_relax_elliptic(const ww_level *level, int row, ww_months *line) {
    const ww_hex_grid *grid = &level->grid;
    const ww_factors *factors = &level->factors[ww_hex_index(grid, 0, row)];
    ww_months carried = {0};
    WW_EACH_SPAN(span, grid, row) {
        weights of;
        weigh(level, row, &span, &of);
        const row_terms from = row_terms_of(level, &span);
        for (int i = 0; i < span.count; i++) {
            const ww_factors own = factors[span.column + i];
            WW_EACH_LANE(m) {
                line[span.column + i].in[m] = carried.in[m] =
                    own.per_pivot * rhs_of(&from, &of, i, m) + own.per_last * carried.in[m];
            }
        }
    }
    carried = grid->wraps ? close_ring(factors, grid->columns, line) : (ww_months){0};
    ww_months *x = &level->problem.x[0][ww_hex_index(grid, 0, row)];
    ww_months change = {0};
    for (int i = grid->columns - 1; i >= 0; i--) {
        const float per_next = factors[i].per_next;
        WW_EACH_LANE(m) {
            carried.in[m] = line[i].in[m] + per_next * carried.in[m];
            change.in[m] = ww_max(change.in[m], fabsf(carried.in[m] - x[i].in[m]));
            x[i].in[m] = carried.in[m];
        }
    }
    return ww_months_max(&change);
}

WW_VECTORISED void ww_elliptic_residuals(const ww_level *level, int row, ww_months *line) {
    const ww_months *x = level->problem.x[0];
    WW_EACH_SPAN(span, &level->grid, row) {
        weights of;
        weigh(level, row, &span, &of);
        const row_terms from = row_terms_of(level, &span);
        const float *west = ww_beside(x, &span, WW_WEST);
        const float *east = ww_beside(x, &span, WW_EAST);
        for (int i = 0; i < span.count; i++) {
            WW_EACH_LANE(m) {
                line[span.column + i].in[m] = rhs_of(&from, &of, i, m) +
                                              of.side[WW_WEST][i] * west[i * WW_MONTHS + m] +
                                              of.side[WW_EAST][i] * east[i * WW_MONTHS + m] -
                                              of.diagonal[i] * x[span.hex + i].in[m];
            }
        }
    }
}
