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

typedef struct ww_export_grid {
    const ww_world *world;
    int columns, rows;
    double *lat_deg, *lon_deg; // cell centres, from the north and the west

    int strip_capacity; // in rows
    float *elevation_m;
    signed char *classes[WW_CLASS_FIELD_COUNT];
    float *monthly[WW_MONTHLY_FIELD_COUNT]; // by month, row and column

    ww_arena arena;
} ww_export_grid;

// The caller frees `arena` whether or not this succeeds.
ww_status ww_export_grid_init(ww_export_grid *grid, const ww_world *world, ww_error *error);

// Fills the strip from row `top`, and returns how many rows it holds.
int ww_export_grid_sample(ww_export_grid *grid, int top);

#endif
