// The regular grid on which a computed world is exported, sampled a strip of rows at a time so
// that memory stays small however wide the grid is.
#ifndef WW_IO_WRITE_EXPORT_GRID_H
#define WW_IO_WRITE_EXPORT_GRID_H

#include "io/write/export/fields.h"
#include "io/write/export/river_cells.h"

enum {
    WW_MOST_EXPORT_CELLS = 8192 * 4096,
    WW_MOST_PLAIN_EXPORT_CELLS = 16384 * 16384, // of a GeoTIFF without months
};

typedef struct ww_export_plan {
    ww_field_depth depth; // deeper fields are not sampled
    int most_cells;
    int usual_cells; // the most without --width, which is otherwise the input's; 0 for the solver's
} ww_export_plan;

typedef struct ww_export_strip {
    int top, rows;
    float *values[WW_EXPORT_FIELDS]; // by month, row and column; classes too
} ww_export_strip;

typedef struct ww_export_grid {
    const ww_scene *scene;
    ww_field_depth depth;
    int columns, rows;
    double *lat_deg, *lon_deg; // cell centres, from the north and the west
    ww_river_cells rivers;

    int strip_capacity;        // in rows
    ww_export_strip strips[2]; // one is written while the other is sampled

    ww_arena arena;
} ww_export_grid;

// Refuses too large a --width, and only then computes the world. The caller frees `arena` whether
// or not this succeeds.
ww_status ww_export_grid_init(ww_export_grid *grid, const ww_scene *scene, ww_export_plan plan,
                              ww_error *error);

// Returns false to stop.
typedef bool ww_strip_writer(void *file, const ww_export_grid *grid, const ww_export_strip *strip);

// Hands over each strip in turn, from the north, on the calling thread, and reports progress as
// `step`. Returns false if the watcher cancelled.
bool ww_export_grid_stream(ww_export_grid *grid, const char *step, ww_strip_writer *write,
                           void *file);

#endif
