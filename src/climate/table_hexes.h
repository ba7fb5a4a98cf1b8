// Hexes for the gaming table: a grid of a chosen size, apart from the solver's, and what each hex
// holds. They are regular on the ground at the view's middle latitude, whatever the shape of the
// pixels, and like the map itself narrow toward the poles.
#ifndef WW_CLIMATE_TABLE_HEXES_H
#define WW_CLIMATE_TABLE_HEXES_H

#include "climate/local_cover.h"
#include "climate/model.h"
#include "grid/grid.h"

enum {
    WW_MOST_TABLE_HEXES = 4000000
};

typedef enum ww_hex_top {
    WW_HEX_TOP_POINTED, // in straight rows, of which every second lies half a hex to the east
    WW_HEX_TOP_FLAT,    // in straight columns, of which every second lies half a hex to the south
} ww_hex_top;

typedef struct ww_table_params {
    double size_km; // NaN for a round one
    ww_hex_top top;
    ww_units units;
} ww_table_params;

// Centred on the view, with every hex's centre on it. Row 0 is the northernmost.
typedef struct ww_table_grid {
    int columns, rows;
    bool flat_topped;
    double size_km;             // flat to flat
    double column_deg, row_deg; // from one centre to the next
    ww_bounds bounds;           // of the view
    bool wraps;                 // then `column_deg` is stretched to fit a whole number round
    ww_units units;
    bool size_is_own; // none was asked for
} ww_table_grid;

// Refuses too many hexes. Needs only the terrain stage.
ww_status ww_plan_table_grid(const ww_model *model, ww_table_params asked, ww_table_grid *grid,
                             ww_error *error);

// Tells of the size, and where it is true.
void ww_note_table_grid(ww_notes *notes, const ww_model *model, const ww_table_grid *grid);

// From 0.
typedef struct ww_table_cell {
    int column, row;
} ww_table_cell;

ww_lat_lon ww_table_centre(const ww_table_grid *grid, ww_table_cell cell);

// Corners 0 to 5 run clockwise from the northern one or, with flat tops, anticlockwise from the
// western one. They may lie off the view.
ww_lat_lon ww_table_corner(const ww_table_grid *grid, ww_table_cell cell, int corner);

// The box round all the hexes, which reaches a little beyond the view.
ww_bounds ww_table_extent(const ww_table_grid *grid);

// From the north-west corner of that box, in columns to the east and rows to the south.
ww_point ww_table_point(const ww_table_grid *grid, ww_lat_lon place);

// The hex that holds a place or, in the ragged margin, the nearest.
ww_table_cell ww_table_cell_at(const ww_table_grid *grid, double lat_deg, double lon_deg);

typedef struct ww_table_number {
    char text[24];
} ww_table_number;

// Column then row, from 1: "0412". Both halves have as many digits as the grid needs.
ww_table_number ww_table_number_of(const ww_table_grid *grid, ww_table_cell cell);

// The reverse, of a text that is all digits. False if no hex has that number.
bool ww_table_cell_numbered(const ww_table_grid *grid, const char *digits, ww_table_cell *cell);

typedef enum ww_table_landform {
    WW_TABLE_FLAT,
    WW_TABLE_HILLS,
    WW_TABLE_MOUNTAINS,
    WW_TABLE_LANDFORMS
} ww_table_landform;

const char *ww_table_landform_name(ww_table_landform landform); // "hills"

// A hex is land if at least half of it is. All but `land_share` then describe its land alone, and
// else its sea alone.
typedef struct ww_table_hex {
    ww_table_cell cell;
    ww_lat_lon centre;
    float land_share;
    float height_m; // the median
    float relief_m; // from lowest to highest
    ww_table_landform landform;
    ww_climate climate;   // mean months, and the commonest classes by area
    ww_local_cover cover; // that prevails in that biome
    ww_wind wind;         // the mean
    float river_m3_per_s; // of the largest that crosses it; set only by ww_visit_table_hexes()
} ww_table_hex;

// Fills the `columns` hexes of one row, on all threads. Needs a computed world.
void ww_summarise_table_row(const ww_model *model, const ww_table_grid *grid, int row,
                            ww_table_hex *hexes);

// The place that stands for a hex: its centre, or else the nearest that has the hex's own biome and
// about its height. So a land hex's place is on land. Needs a computed world.
ww_lat_lon ww_table_typical_place(const ww_model *model, const ww_table_grid *grid,
                                  ww_table_cell cell);

typedef void ww_table_visitor(void *context, const ww_table_hex *hex);

// Hands over every hex on the calling thread, by rows from the north-west, and reports as `step`.
ww_status ww_visit_table_hexes(const ww_model *model, const ww_table_grid *grid, const char *step,
                               ww_table_visitor *visit, void *context, ww_error *error);

#endif
