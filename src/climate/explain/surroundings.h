// The ground round a place, on the map and beyond its edge, and ways over the sphere.
#ifndef WW_CLIMATE_EXPLAIN_SURROUNDINGS_H
#define WW_CLIMATE_EXPLAIN_SURROUNDINGS_H

#include "climate/sample.h"

typedef struct ww_position {
    double lat_deg, lon_deg;
} ww_position;

// Along a great circle. The longitude runs on past 180 degrees, so that a path has no jump.
ww_position ww_travel(const ww_world *world, ww_position from, double bearing_deg, double km);

// Where a wind blows from, clockwise from north, in 0..360.
float ww_wind_from_deg(float u, float v);

bool ww_bounds_hold(ww_bounds bounds, ww_position place);

// Beyond the map lies its planet, or else land that the edge cuts goes on for a while. The sea
// has a height of 0.
ww_ground ww_ground_anywhere(const ww_world *world, ww_position place);

typedef struct ww_nearest_sea {
    bool found;
    float km;
    ww_position place;
} ww_nearest_sea;

// Only open water counts, not an inlet.
ww_nearest_sea ww_find_nearest_sea(const ww_world *world, ww_position place);

#endif
