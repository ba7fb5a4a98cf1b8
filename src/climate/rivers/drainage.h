// The grid on which water is routed, and the steps that fill it in. Only this folder looks inside.
#ifndef WW_CLIMATE_RIVERS_DRAINAGE_H
#define WW_CLIMATE_RIVERS_DRAINAGE_H

#include "climate/rivers/rivers.h"

enum {
    WW_NEIGHBOURS = 8,
    WW_NO_CELL = -1
};

// The bits of `marks`.
enum {
    WW_CELL_SEA = 1 << 0,  // some of it is
    WW_CELL_RIM = 1 << 1,  // in the first or last row or column
    WW_CELL_EXIT = 1 << 2, // water may leave the map here, or end in a salt lake
    WW_CELL_ICE = 1 << 3,
    WW_CELL_GIVEN_LAKE = 1 << 4, // by the water mask or the map's file
    WW_CELL_LAKE = 1 << 5,
    WW_CELL_SALT = 1 << 6,
    WW_CELL_WETLAND = 1 << 7,
    WW_CELL_DRAWN = 1 << 8,  // on one of the user's rivers
    WW_CELL_RIVER = 1 << 9,  // carries a river that is shown
    WW_CELL_INLET = 1 << 10, // a river comes in from beyond the crop
    WW_CELL_ANY_LAKE = WW_CELL_GIVEN_LAKE | WW_CELL_LAKE,
};

// In cells, east and south of the grid's corner.
typedef struct ww_drain_point {
    float x, y;
} ww_drain_point;

typedef struct ww_drainage {
    const ww_terrain *terrain;
    uint32_t seed;
    int columns, rows, cells, land_cells;
    bool wraps;
    float *row_km2;       // the area of one cell of each row
    float side_km;        // of a square as large as the grid
    float usual_m3_per_s; // as in ww_rivers
    float usual_km2;      // the catchment of such a river

    uint16_t *marks;
    float *height_m;
    float *roughness; // unseen relief, in multiples of the ground's fall across a cell
    float *runoff_m3_per_s;
    float *open_water_loss_mm; // what open water would lose in a year, beyond what the land does
    float *rain_mm;

    float *surface_m; // above the lowest land; flats are given a slight fall, drawn rivers a trench
    int *turn;        // from 1, in which the flood came to each; 0 at sea
    int *receiver;    // the cell that each drains to, or WW_NO_CELL
    int *order;       // the land's cells, each after its receiver
    float *flow_m3_per_s;
    float *catchment_km2;
    int *main_donor; // the river cell that brings each the most water, or WW_NO_CELL

    ww_arena *arena; // each step checks `failed`, and just returns
} ww_drainage;

// Clockwise from the east, so that the odd ones are diagonal.
static const int ww_side_columns[WW_NEIGHBOURS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int ww_side_rows[WW_NEIGHBOURS] = {0, 1, 1, 1, 0, -1, -1, -1};

// WW_NO_CELL off the grid.
static inline int ww_cell_at(const ww_drainage *grid, int column, int row) {
    const bool within = column >= 0 && column < grid->columns;
    if (row < 0 || row >= grid->rows || !(within || grid->wraps)) {
        return WW_NO_CELL;
    }
    return row * grid->columns + (within ? column : ww_wrap_int(column, grid->columns));
}

// The cell itself where it has no such neighbour.
static inline int ww_cell_beside(const ww_drainage *grid, int cell, int side) {
    if (!(grid->marks[cell] & WW_CELL_RIM)) {
        return cell + ww_side_rows[side] * grid->columns + ww_side_columns[side];
    }
    const int beside = ww_cell_at(grid, cell % grid->columns + ww_side_columns[side],
                                  cell / grid->columns + ww_side_rows[side]);
    return beside == WW_NO_CELL ? cell : beside;
}

static inline ww_drain_point ww_cell_centre(const ww_drainage *grid, int cell) {
    const int row = cell / grid->columns;
    return (ww_drain_point){(float)(cell - row * grid->columns) + 0.5F, (float)row + 0.5F};
}

static inline float ww_cell_km2(const ww_drainage *grid, int cell) {
    return grid->row_km2[cell / grid->columns];
}

static inline float ww_m3_per_s_of(float yearly_mm, float km2) {
    const float seconds_per_year = 3.156e7F;
    return yearly_mm * km2 * (1000 / seconds_per_year);
}

// 1 for a region. 0 for a planet like Earth, whose cells each hold many valleys, which cancel.
static inline float ww_shows_valleys(float side_km) {
    return ww_smoothstep(20000, 14000, side_km);
}

void ww_drainage_init(ww_drainage *grid, int most_land_cells, double radius_km);
ww_lat_lon ww_drain_place(const ww_drainage *grid, ww_drain_point point);
ww_drain_point ww_drain_point_of(const ww_drainage *grid, double lat_deg, double lon_deg);
ww_drain_point ww_sea_point(const ww_drainage *grid, int sea_cell);
float ww_cell_relief_m(const ww_drainage *grid, int cell); // the mean step to its neighbours
float ww_cell_noise(const ww_drainage *grid, int cell, float patch_cells); // smooth, from 0 to 1

// The steps, in order.
void ww_mark_drawn_rivers(ww_drainage *grid, const ww_painting *mask, ww_bounds mask_bounds,
                          ww_notes *notes);
void ww_flood_inland(ww_drainage *grid); // changes no mark
void ww_route_flow(ww_drainage *grid);
void ww_fill_basins(ww_drainage *grid);
void ww_accumulate_flow(ww_drainage *grid);
void ww_choose_rivers(ww_drainage *grid, float abundance);
void ww_mark_wetlands(ww_drainage *grid);
void ww_make_cover(const ww_drainage *grid, ww_cover *cover, ww_arena *arena);
void ww_trace_courses(const ww_drainage *grid, ww_rivers *rivers);

// The first needs only the laid grid, and the second the flow.
void ww_survey_lie_of_land(const ww_drainage *grid, bool invented, ww_lie_of_land *lie,
                           ww_arena *arena);
void ww_find_damp(const ww_drainage *grid, const ww_grid *damp);

// Needs the lie of the land. `zoom` is the whole map's side over the view's.
void ww_find_moister(const ww_drainage *grid, const ww_model *model, float zoom, ww_rivers *rivers);

// What is left of a flow when it has crossed a cell.
float ww_flow_after_losses(const ww_drainage *grid, int cell, float flow_m3_per_s);

#endif
