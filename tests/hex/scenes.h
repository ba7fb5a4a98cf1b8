// Maps with shapes and places given in km from their middle.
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
static inline ww_world *scene_across(shape_in_km *shape, double lat_deg, double km,
                                     const char *options) {
    scene_shape = shape;
    scene_lat_deg = lat_deg;
    const double half_deg = km / KM_PER_DEG / 2;
    const double stretch = 1 / cos(lat_deg * WW_RAD_PER_DEG);
    const ww_bounds bounds = {lat_deg - half_deg, lat_deg + half_deg, -stretch * half_deg,
                              stretch * half_deg};
    return ww_made_world(scene_landform, bounds, (int)lround(240 * stretch), 240, options);
}

static inline ww_world *scene(shape_in_km *shape, double lat_deg, const char *options) {
    return scene_across(shape, lat_deg, 12 * KM_PER_DEG, options);
}

// At two sizes of hex, in both hemispheres.
static inline void check_everywhere(shape_in_km *shape, double lat_deg, double km,
                                    const char *options, void (*check)(ww_world *)) {
    for (int hemisphere = -1; hemisphere <= 1; hemisphere += 2) {
        char coarse[128];
        (void)snprintf(coarse, sizeof coarse, "hexes=70%s%s", *options ? " " : "", options);
        ww_world *world = scene_across(shape, hemisphere * lat_deg, km, coarse);
        check(world);
        ww_change(world, options);
        ww_change(world, "hexes=150");
        check(world);
        ww_world_destroy(world);
    }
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

static inline double yearly_mm(const ww_world *world, double from_deg, double along_km,
                               double left_km) {
    const ww_place place = downwind(world, from_deg, along_km, left_km);
    double sum = 0;
    WW_EACH_MONTH(m) {
        sum += place.rain_mm[m];
    }
    return sum;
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
