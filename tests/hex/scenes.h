// Maps about 1,300 km across, with shapes and places given in km from their middle.
#ifndef WW_TESTS_HEX_SCENES_H
#define WW_TESTS_HEX_SCENES_H

#include <stdio.h>

#include "support/worlds.h"

#define KM_PER_DEG (WW_EARTH_RADIUS_KM * WW_RAD_PER_DEG)

typedef double shape_in_km(double east_km, double north_km);

static shape_in_km *scene_shape;
static double scene_lat_deg;

static inline double scene_landform(double lat_deg, double lon_deg) {
    return scene_shape(lon_deg * KM_PER_DEG * cos(lat_deg * WW_RAD_PER_DEG),
                       (lat_deg - scene_lat_deg) * KM_PER_DEG);
}

// Its pixels are square in degrees, as a globe's are.
static inline ww_world *scene(shape_in_km *shape, double lat_deg, const char *options) {
    scene_shape = shape;
    scene_lat_deg = lat_deg;
    const double half_deg = 6 / cos(lat_deg * WW_RAD_PER_DEG);
    return ww_made_world(scene_landform, (ww_bounds){lat_deg - 6, lat_deg + 6, -half_deg, half_deg},
                         (int)lround(40 * half_deg), 240, options);
}

static inline void blow_from(ww_world *world, double from_deg) {
    char option[32];
    (void)snprintf(option, sizeof option, "wind=%g,10", from_deg);
    ww_change(world, option);
}

// The place that lies so far downwind of the middle, and so far to the left of that line.
static inline ww_place downwind(const ww_world *world, double from_deg, double along_km,
                                double left_km) {
    const double east = -sin(from_deg * WW_RAD_PER_DEG);
    const double north = -cos(from_deg * WW_RAD_PER_DEG);
    const double lat_deg = scene_lat_deg + (along_km * north + left_km * east) / KM_PER_DEG;
    const double east_km = along_km * east - left_km * north;
    return ww_at(world, lat_deg, east_km / (KM_PER_DEG * cos(lat_deg * WW_RAD_PER_DEG)));
}

static inline double cone_m(double east_km, double north_km) {
    return 3000 * (1 - hypot(east_km, north_km) / 125);
}

// From north to south, 160 km wide.
static inline double ridge_m(double east_km, double north_km) {
    (void)north_km;
    return 1 + 2500 * fmax(1 - fabs(east_km) / 80, 0);
}

#endif
