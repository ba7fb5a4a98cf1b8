// The regular grid on which a computed world is exported, sampled a strip of rows at a time so
// that memory stays small however wide the grid is.
#ifndef WW_IO_EXPORT_GRID_H
#define WW_IO_EXPORT_GRID_H

#include "climate/world.h"

enum {
    WW_MAX_EXPORT_CELLS = 8192 * 4096
};

typedef enum ww_monthly_field {
    WW_FIELD_U_GLOBAL,
    WW_FIELD_V_GLOBAL,
    WW_FIELD_U,
    WW_FIELD_V,
    WW_FIELD_PRESSURE,
    WW_FIELD_TEMPERATURE,
    WW_FIELD_RAIN,
    WW_MONTHLY_FIELD_COUNT
} ww_monthly_field;

typedef enum ww_class_field {
    WW_FIELD_LAND,
    WW_FIELD_KOPPEN,
    WW_FIELD_BIOME,
    WW_CLASS_FIELD_COUNT
} ww_class_field;

typedef struct ww_export_strip {
    int top, rows;
    float *elevation_m;
    signed char *classes[WW_CLASS_FIELD_COUNT];
    float *monthly[WW_MONTHLY_FIELD_COUNT]; // by month, row and column
} ww_export_strip;

typedef struct ww_export_grid {
    const ww_world *world;
    int columns, rows;
    double *lat_deg, *lon_deg; // cell centres, from the north and the west

    int strip_capacity;        // in rows
    ww_export_strip strips[2]; // one is written while the other is sampled

    ww_arena arena;
} ww_export_grid;

// The caller frees `arena` whether or not this succeeds.
ww_status ww_export_grid_init(ww_export_grid *grid, const ww_world *world, ww_error *error);

// Returns false to stop.
typedef bool ww_strip_writer(void *file, const ww_export_grid *grid, const ww_export_strip *strip);

// Hands over each strip in turn, from the north, on the calling thread.
void ww_export_grid_stream(ww_export_grid *grid, ww_strip_writer *write, void *file);

#endif
