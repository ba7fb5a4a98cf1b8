// The cells of an export's grid that rivers cross, listed by row, since most cells have none.
#ifndef WW_IO_WRITE_EXPORT_RIVER_CELLS_H
#define WW_IO_WRITE_EXPORT_RIVER_CELLS_H

#include "render/scene.h"

typedef struct ww_river_cell {
    int column;
    float discharge_m3_per_s;
} ww_river_cell;

typedef struct ww_river_cells {
    int columns, rows;
    ww_bounds bounds;
    size_t *row_starts;   // and then the end of the last row
    ww_river_cell *cells; // one may come many times
} ww_river_cells;

// Check `arena->failed`.
ww_river_cells ww_find_river_cells(const ww_scene *scene, int columns, int rows, ww_arena *arena);

// Sets each cell of the row to the discharge of its largest river, or 0.
void ww_fill_river_row(const ww_river_cells *rivers, int row, float *discharge_m3_per_s);

#endif
