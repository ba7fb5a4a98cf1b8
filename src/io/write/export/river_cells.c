#include "io/write/export/river_cells.h"

#include <string.h>

#include "climate/rivers/rivers.h"

static int row_of(const ww_river_cells *grid, ww_river_point point) {
    const ww_bounds bounds = grid->bounds;
    const double south =
        (bounds.north_deg - point.place.lat_deg) / (bounds.north_deg - bounds.south_deg);
    return ww_clamp_int((int)(south * grid->rows), 0, grid->rows - 1);
}

static void count_point(void *context, ww_river_point point) {
    ww_river_cells *grid = context;
    grid->row_starts[row_of(grid, point)]++;
}

// Each row fills backward from its end, which leaves its start behind.
static void list_point(void *context, ww_river_point point) {
    ww_river_cells *grid = context;
    const ww_bounds bounds = grid->bounds;
    const double east = (ww_bounds_nearest_lon_deg(bounds, point.place.lon_deg) - bounds.west_deg) /
                        (bounds.east_deg - bounds.west_deg);
    grid->cells[--grid->row_starts[row_of(grid, point)]] = (ww_river_cell){
        ww_clamp_int((int)(east * grid->columns), 0, grid->columns - 1), point.discharge_m3_per_s};
}

ww_river_cells ww_find_river_cells(const ww_scene *scene, int columns, int rows, ww_arena *arena) {
    const ww_bounds bounds = scene->model->terrains.view.bounds;
    const double step_deg = fmin((bounds.east_deg - bounds.west_deg) / columns,
                                 (bounds.north_deg - bounds.south_deg) / rows) /
                            2;
    ww_river_cells grid = {columns, rows, bounds, .row_starts = WW_NEW(arena, size_t, rows + 1)};
    if (!grid.row_starts) {
        return grid;
    }
    ww_walk_rivers(&scene->model->rivers, step_deg, count_point, &grid);
    for (int row = 1; row <= rows; row++) {
        grid.row_starts[row] += grid.row_starts[row - 1];
    }
    grid.cells = WW_NEW(arena, ww_river_cell, grid.row_starts[rows] + 1);
    if (grid.cells) {
        ww_walk_rivers(&scene->model->rivers, step_deg, list_point, &grid);
    }
    return grid;
}

void ww_fill_river_row(const ww_river_cells *rivers, int row, float *discharge_m3_per_s) {
    memset(discharge_m3_per_s, 0, (size_t)rivers->columns * sizeof *discharge_m3_per_s);
    for (size_t i = rivers->row_starts[row]; i < rivers->row_starts[row + 1]; i++) {
        const ww_river_cell cell = rivers->cells[i];
        discharge_m3_per_s[cell.column] =
            ww_max(discharge_m3_per_s[cell.column], cell.discharge_m3_per_s);
    }
}
