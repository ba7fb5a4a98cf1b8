#include "voyage/lanes.h"

#include <stdlib.h>

enum {
    REACH_CELLS = 4,       // along a cell's longer side
    MOST_NARROW_CELLS = 24 // along its shorter side
};

typedef struct step {
    int columns, rows;
} step;

// The shortest step that keeps near enough to a bearing, or else the one that keeps nearest.
static step step_toward(double bearing_rad, double width_per_height, step most) {
    const double near_enough = cos(0.4 * 2 * WW_PI / WW_LANES);
    const double east = sin(bearing_rad);
    const double north = cos(bearing_rad);
    const double cells = fmax(fabs(east) / width_per_height, fabs(north));
    step best = {0};
    double best_cos = -1;
    for (int length = 1; length <= MOST_NARROW_CELLS && best_cos < near_enough; length++) {
        const step next = {(int)lround(length * east / width_per_height / cells),
                           (int)lround(length * north / cells)};
        if (length > 1 && (abs(next.columns) > most.columns || abs(next.rows) > most.rows)) {
            break;
        }
        const double across = next.columns * width_per_height;
        const double next_cos = (across * east + next.rows * north) / hypot(across, next.rows);
        if (next_cos > best_cos + 1e-9) {
            best = next;
            best_cos = next_cos;
        }
    }
    return best;
}

// Cells narrow toward the poles, so each row has steps of its own. Returns how many.
static int find_steps(const ww_waters *waters, int row, step steps[WW_LANES]) {
    const ww_bounds bounds = waters->coast.view->bounds;
    const double height_deg = ww_lat_span_deg(bounds) / waters->rows;
    const double width_per_height =
        ww_lon_span_deg(bounds) / waters->columns / height_deg *
        cos((bounds.north_deg - (row + 0.5) * height_deg) * WW_RAD_PER_DEG);
    const step most = {(int)ceil(REACH_CELLS / fmin(width_per_height, 1)),
                       (int)ceil(REACH_CELLS * fmax(width_per_height, 1))};
    int count = 0;
    for (int lane = 0; lane < WW_LANES; lane++) {
        const step next = step_toward(2 * WW_PI * lane / WW_LANES, width_per_height, most);
        if (count == 0 || next.columns != steps[count - 1].columns ||
            next.rows != steps[count - 1].rows) {
            steps[count++] = next;
        }
    }
    return count;
}

static int pool_at(const ww_waters *waters, int column, int row) {
    const bool beyond = column < 0 || column >= waters->columns;
    if (row < 0 || row >= waters->rows || (beyond && !waters->coast.wraps)) {
        return WW_NO_POOL;
    }
    return waters->largest_pools[row * waters->columns +
                                 (beyond ? ww_wrap_int(column, waters->columns) : column)];
}

// For each corner of the grid, how many cells north-west of it hold any land.
static void count_shores(const ww_waters *waters, int *shores) {
    const int stride = waters->columns + 1;
    for (int row = 0; row < waters->rows; row++) {
        int in_row = 0;
        for (int column = 0; column < waters->columns; column++) {
            in_row += !ww_is_open_cell(waters, row * waters->columns + column);
            shores[(row + 1) * stride + column + 1] = shores[row * stride + column + 1] + in_row;
        }
    }
}

// Whether all the cells round a step are water, which spares a look at their pixels.
static bool is_offshore(const ww_waters *waters, const int *shores, int column, int row, step by) {
    const int left = by.columns < 0 ? column + by.columns : column;
    const int right = left + abs(by.columns) + 1;
    const int *top = &shores[(by.rows > 0 ? row - by.rows : row) * (waters->columns + 1)];
    const int *bottom = top + (abs(by.rows) + 1) * (waters->columns + 1);
    return left >= 0 && right <= waters->columns &&
           bottom[right] - bottom[left] == top[right] - top[left];
}

static void find_lanes_of_row(const ww_waters *waters, const int *shores, int row,
                              ww_lanes *lanes) {
    step steps[WW_LANES];
    const int step_count = find_steps(waters, row, steps);
    const int *first_pools = &waters->first_pools[row * waters->columns];
    for (int pool = first_pools[0]; pool < first_pools[waters->columns]; pool++) {
        const ww_fix from = waters->pools[pool].mark;
        const int column = waters->pools[pool].cell % waters->columns;
        int count = 0;
        for (int i = 0; i < step_count; i++) {
            const int to = pool_at(waters, column + steps[i].columns, row - steps[i].rows);
            if (to != WW_NO_POOL &&
                (is_offshore(waters, shores, column, row, steps[i]) ||
                 ww_is_clear(&waters->coast, from,
                             ww_fix_near(&waters->coast, waters->pools[to].mark, from)))) {
                lanes[pool].to[count++] = to;
            }
        }
        if (count < WW_LANES) {
            lanes[pool].to[count] = WW_NO_POOL;
        }
    }
}

const ww_lanes *ww_find_lanes(const ww_waters *waters, ww_arena *arena) {
    ww_lanes *lanes = WW_NEW(arena, ww_lanes, waters->pool_count + 1);
    int *shores = WW_NEW(arena, int, (waters->columns + 1) * (waters->rows + 1));
    if (arena->failed) {
        return NULL;
    }
    count_shores(waters, shores);
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < waters->rows; row++) {
        find_lanes_of_row(waters, shores, row, lanes);
    }
    return lanes;
}
