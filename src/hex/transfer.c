#include "hex/transfer.h"

typedef struct ww_column_taps {
    int west, east;
    float east_share;
} column_taps;

ww_transfer ww_make_transfer(const ww_hex_grid *from, const ww_hex_grid *to, ww_arena *arena) {
    ww_transfer transfer = {.from = *from, .to = *to};
    for (int kind = 0; kind < 4; kind++) {
        const int to_row = kind / 2;
        const int from_row = kind % 2;
        column_taps *taps = transfer.taps[to_row][from_row] =
            WW_NEW(arena, column_taps, to->columns);
        for (int column = 0; column < to->columns && taps; column++) {
            const double x = ww_hex_x(column, to_row) * from->columns / to->columns;
            const ww_hex_blend blend = ww_hex_blend_at(from, (float)x, (float)from_row + 0.5F);
            taps[column] = (column_taps){(int)(blend.index[0] % from->columns),
                                         (int)(blend.index[1] % from->columns), blend.weight[1]};
        }
    }
    return transfer;
}

// One of the source's rows, as one of the target's sees it.
typedef struct source_row {
    size_t first;
    const column_taps *taps;
} source_row;

WW_INLINE source_row source_for(const ww_transfer *transfer, int to_row, int from_row) {
    const int inside = ww_clamp_int(from_row, 0, transfer->from.rows - 1);
    return (source_row){ww_hex_index(&transfer->from, 0, inside),
                        transfer->taps[to_row & 1][inside & 1]};
}

// In the source's rows from its north edge.
WW_INLINE float centre_of(const ww_transfer *transfer, int to_row) {
    return ((float)to_row + 0.5F) * (float)transfer->from.rows / (float)transfer->to.rows;
}

// The two hexes of a source's row that a column lies between.
typedef struct pair {
    const ww_months *west, *east;
    float west_weight, east_weight;
} pair;

WW_INLINE pair pair_at(const ww_months *from, source_row row, int column, float weight) {
    const column_taps taps = row.taps[column];
    const float east_weight = weight * taps.east_share;
    return (pair){&from[row.first + taps.west], &from[row.first + taps.east], weight - east_weight,
                  east_weight};
}

WW_INLINE float value_of(const pair *hexes, int month) {
    return hexes->west_weight * hexes->west->in[month] +
           hexes->east_weight * hexes->east->in[month];
}

WW_VECTORISED void ww_coarsen(const ww_transfer *transfer, const ww_months *from, ww_months *to) {
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < transfer->to.rows; row++) {
        const float top = ww_max(centre_of(transfer, row) - 1, 0);
        const float past = top - floorf(top);
        const source_row upper = source_for(transfer, row, (int)top);
        const source_row middle = source_for(transfer, row, (int)top + 1);
        const source_row lower = source_for(transfer, row, (int)top + 2);
        ww_months *line = &to[ww_hex_index(&transfer->to, 0, row)];
        for (int column = 0; column < transfer->to.columns; column++) {
            const pair above = pair_at(from, upper, column, (1 - past) / 2);
            const pair level = pair_at(from, middle, column, 0.5F);
            const pair below = pair_at(from, lower, column, past / 2);
            WW_EACH_LANE(m) {
                line[column].in[m] =
                    value_of(&above, m) + value_of(&level, m) + value_of(&below, m);
            }
        }
    }
}

// A coarse hex that conducted less than the fine ones under it would overcorrect them, so it takes
// the mean of its corners.
void ww_coarsen_steady(const ww_transfer *transfer, const float *from, float *to) {
    const float reach = 0.7F; // in fine hexes
    const float widening = (float)transfer->from.columns / (float)transfer->to.columns;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < transfer->to.rows; row++) {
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
}

WW_VECTORISED float ww_add_refined(const ww_transfer *transfer, const ww_months *from, ww_tile tile,
                                   ww_months *to) {
    const float down = ww_max(centre_of(transfer, tile.row) - 0.5F, 0);
    const float past = down - floorf(down);
    const source_row upper = source_for(transfer, tile.row, (int)down);
    const source_row lower = source_for(transfer, tile.row, (int)down + 1);
    ww_months *row = &to[ww_hex_index(&transfer->to, 0, tile.row)];
    ww_months added[WW_TILE_HEXES];
    for (int column = tile.first_column; column < tile.first_column + tile.count; column++) {
        const pair above = pair_at(from, upper, column, 1 - past);
        const pair below = pair_at(from, lower, column, past);
        WW_EACH_LANE(m) {
            const float value = value_of(&above, m) + value_of(&below, m);
            row[column].in[m] += value;
            added[column - tile.first_column].in[m] = value;
        }
    }
    return ww_largest_size(added, tile.count);
}
