// The world maker: a seed becomes a continent or a planet. Its broad mass is laid out (mass.h),
// ranges, gulfs and islands reshape that (features.h), the shore is cut (coast.h), the relief maker
// raises the land, and the sea gets a floor (sea_floor.h).
#ifndef WW_TERRAIN_GENERATE_GENERATE_H
#define WW_TERRAIN_GENERATE_GENERATE_H

#include "terrain/terrain.h"

typedef enum ww_shape {
    WW_SHAPE_ISLAND,
    WW_SHAPE_ARM,
    WW_SHAPE_PLANET,
} ww_shape;

typedef enum ww_edge {
    WW_EDGE_NORTH,
    WW_EDGE_EAST,
    WW_EDGE_SOUTH,
    WW_EDGE_WEST,
} ww_edge;

// What the options do not say.
typedef struct ww_land_request {
    ww_shape shape;
    ww_edge edge;      // over which an arm comes in
    double borders[2]; // open sea at each side and at top and bottom, as shares of width and height
    int width_px, height_px; // or WW_NOT_GIVEN
} ww_land_request;

ww_land_request ww_default_land_request(void);

// Heeds the options seed, land-share, ruggedness, peak and width, and those that place a map. The
// terrain's pixels come from `arena`, and its sea has a floor.
ww_status ww_generate(const ww_land_request *request, const ww_terrain_params *params,
                      ww_terrain *terrain, ww_arena *arena, ww_notes *notes,
                      const ww_progress *progress, ww_error *error);

#endif
