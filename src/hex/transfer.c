// Values carried from grid to grid: to and from one that is half as fine, a row at a time, and in
// over the edge from a wider one.
#include <string.h>

#include "hex/solver.h"

// The hexes of a source's row that one of the target's takes, from the west.
typedef struct ww_column_taps {
    int column[3];
    float weight[3];
} column_taps;

// The mean over a stretch that is centred on `x` and one or two hexes long. Over one it is a
// linear interpolation. Over a coarse hex's width it misses nothing and counts nothing twice.
static column_taps taps_over(const ww_hex_grid *grid, int row, double x, double length) {
    const double from = x - (ww_hex_x(0, row) - 0.5) - length / 2;
    const int first = (int)floor(from);
    column_taps taps;
    for (int i = 0; i < 3; i++) {
        const double overlap = fmin(from + length, first + i + 1) - fmax(from, first + i);
        taps.column[i] = ww_index_within(first + i, grid->columns, grid->wraps);
        taps.weight[i] = (float)(fmax(overlap, 0) / length);
    }
    return taps;
}

ww_transfer ww_make_transfer(const ww_hex_grid *from, const ww_hex_grid *to, bool summed,
                             ww_arena *arena) {
    const double widening = (double)from->columns / to->columns;
    ww_transfer transfer = {.from = *from, .to = *to};
    for (int kind = 0; kind < 4; kind++) {
        const int to_row = kind / 2;
        const int from_row = kind % 2;
        column_taps *taps = transfer.taps[to_row][from_row] =
            WW_NEW(arena, column_taps, to->columns);
        for (int column = 0; column < to->columns && taps; column++) {
            taps[column] = taps_over(from, from_row, widening * ww_hex_x(column, to_row),
                                     summed ? widening : 1);
        }
    }
    return transfer;
}

// In the source's rows from its north edge.
static float centre_of(const ww_transfer *transfer, int to_row) {
    return ((float)to_row + 0.5F) * (float)transfer->from.rows / (float)transfer->to.rows;
}

WW_INLINE float two_taps(const ww_months *row, const column_taps *taps, int month) {
    return taps->weight[0] * row[taps->column[0]].in[month] +
           taps->weight[1] * row[taps->column[1]].in[month];
}

ww_row_taps ww_rows_under(const ww_transfer *transfer, int to_row) {
    const int rows = transfer->from.rows;
    const float top = ww_clamp(centre_of(transfer, to_row) - 1, 0, (float)rows - 2);
    const float past = top - floorf(top);
    return (ww_row_taps){(int)top, past > 0 ? 3 : 2, {(1 - past) / 2, 0.5F, past / 2}};
}

WW_VECTORISED void ww_add_row(const ww_transfer *transfer, int from_row, const ww_months *from,
                              float weight, int to_row, ww_months *to) {
    const column_taps *taps = transfer->taps[to_row & 1][from_row & 1];
    const int columns = transfer->to.columns;
    for (int column = 0; column < columns; column++) {
        const column_taps at = taps[column];
        WW_EACH_LANE(m) {
            to[column].in[m] +=
                weight * (two_taps(from, &at, m) + at.weight[2] * from[at.column[2]].in[m]);
        }
    }
}

void ww_restrict_months(const ww_transfer *transfer, const ww_months *from, int row,
                        ww_months *to) {
    const ww_row_taps under = ww_rows_under(transfer, row);
    ww_months *line = &to[ww_hex_index(&transfer->to, 0, row)];
    memset(line, 0, sizeof *line * transfer->to.columns);
    for (int i = 0; i < under.count; i++) {
        const int from_row = under.first + i;
        ww_add_row(transfer, from_row, &from[ww_hex_index(&transfer->from, 0, from_row)],
                   under.weight[i], row, line);
    }
}

// A coarse hex that conducted less than the fine ones under it would overcorrect them, so it takes
// the mean of its corners.
void ww_restrict_conductance(const ww_transfer *transfer, const float *from, int row, float *to) {
    const float reach = 0.7F; // in fine hexes
    const float widening = (float)transfer->from.columns / (float)transfer->to.columns;
    for (int column = 0; column < transfer->to.columns; column++) {
        float sum = 0;
        for (int corner = 0; corner < 4; corner++) {
            const ww_hex_blend blend = ww_hex_blend_at(
                &transfer->from,
                widening * (float)ww_hex_x(column, row) + (corner < 2 ? -reach : reach),
                centre_of(transfer, row) + (corner % 2 ? -reach : reach));
            sum += ww_blend_value(&blend, from);
        }
        to[ww_hex_index(&transfer->to, column, row)] = sum / 4;
    }
}

WW_VECTORISED void ww_prolong_row(const ww_transfer *transfer, const ww_months *from, float weight,
                                  int row, ww_months *line) {
    const int last = transfer->from.rows - 1;
    const float down = ww_clamp(centre_of(transfer, row) - 0.5F, 0, (float)last);
    const int upper = (int)down;
    const int lower = upper < last ? upper + 1 : last;
    const float lower_weight = weight * (down - (float)upper);
    const column_taps *upper_taps = transfer->taps[row & 1][upper & 1];
    const column_taps *lower_taps = transfer->taps[row & 1][lower & 1];
    const ww_months *upper_row = &from[ww_hex_index(&transfer->from, 0, upper)];
    const ww_months *lower_row = &from[ww_hex_index(&transfer->from, 0, lower)];
    const int columns = transfer->to.columns;
    for (int column = 0; column < columns; column++) {
        const column_taps above = upper_taps[column];
        const column_taps below = lower_taps[column];
        WW_EACH_LANE(m) {
            line[column].in[m] = (weight - lower_weight) * two_taps(upper_row, &above, m) +
                                 lower_weight * two_taps(lower_row, &below, m);
        }
    }
}

static void add_inflow_at(const ww_hex_grid *grid, const ww_hex_problem *problem,
                          const ww_row_metric *metric, int column, int row, ww_side side) {
    // To the middle of each side, in hex widths and in rows.
    static const double east[WW_SIDES] = {-0.5, 0.5, -0.25, 0.25, -0.25, 0.25};
    static const double north[WW_SIDES] = {0, 0, 0.5, 0.5, -0.5, -0.5};
    const size_t hex = ww_hex_index(grid, column, row);
    const ww_bounds bounds = grid->bounds;
    const ww_hex_blend blend = ww_hex_blend_of_place(
        problem->outer_grid,
        ww_hex_lat_deg(grid, row) + north[side] * ww_lat_span_deg(bounds) / grid->rows,
        ww_hex_lon_deg(grid, column, row) + east[side] * ww_lon_span_deg(bounds) / grid->columns);
    const ww_months weight = ww_inflow_weight(problem, metric, hex, side);
    for (int i = 0; i < problem->unknowns; i++) {
        const ww_months beyond = ww_blend_months(&blend, problem->outer_x[i]);
        WW_EACH_LANE(m) {
            problem->source[i][hex].in[m] += weight.in[m] * beyond.in[m];
        }
    }
}

void ww_add_inflow(const ww_hex_grid *grid, const ww_hex_problem *problem) {
    for (int row = 0; row < grid->rows && problem->outer_grid; row++) {
        const ww_row_metric metric = ww_measure_row(grid, row, problem->diffusivity_km);
        const int step = row == 0 || row == grid->rows - 1 ? 1 : grid->columns - 1;
        for (int column = 0; column < grid->columns; column += step) {
            const ww_neighbours around = ww_hex_neighbours(grid, column, row);
            for (ww_side side = 0; side < WW_SIDES; side++) {
                if (!around.inside[side]) {
                    add_inflow_at(grid, problem, &metric, column, row, side);
                }
            }
        }
    }
}
