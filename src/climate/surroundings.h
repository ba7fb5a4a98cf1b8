// The ground round a place, on the map and beyond its edge.
#ifndef WW_CLIMATE_SURROUNDINGS_H
#define WW_CLIMATE_SURROUNDINGS_H

#include "base/geodesy.h"
#include "climate/sample.h"

// As ww_place_toward(), on the world's planet.
ww_lat_lon ww_travel(const ww_model *model, ww_lat_lon from, double bearing_deg, double km);

// Beyond the map lies its planet, or else land that the edge cuts goes on for a while. The sea
// has a height of 0.
ww_ground ww_ground_anywhere(const ww_model *model, ww_lat_lon place);

typedef struct ww_nearest_sea {
    bool found;
    float km;
    ww_lat_lon place;
} ww_nearest_sea;

// Only open water counts, not an inlet.
ww_nearest_sea ww_find_nearest_sea(const ww_model *model, ww_lat_lon place);

#endif
