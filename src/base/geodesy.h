// Places on a sphere, and the two lines between them that a navigator knows. Lengths are angles at
// the planet's centre: times its radius, they are distances.
#ifndef WW_BASE_GEODESY_H
#define WW_BASE_GEODESY_H

#include "windwright.h"

// Along a great circle. The longitude runs on past 180 degrees, so that a path has no jump.
ww_lat_lon ww_place_toward(ww_lat_lon from, double bearing_deg, double arc_rad);

// The shortest way, and the bearing on which it starts, clockwise from north.
double ww_great_circle_rad(ww_lat_lon from, ww_lat_lon to);
double ww_bearing_deg(ww_lat_lon from, ww_lat_lon to);

// The way that keeps one bearing, and goes the shorter way round.
double ww_rhumb_rad(ww_lat_lon from, ww_lat_lon to);

// The place a share of the way along each. Its longitude runs on from that of `from`.
ww_lat_lon ww_along_great_circle(ww_lat_lon from, ww_lat_lon to, double share);
ww_lat_lon ww_along_rhumb(ww_lat_lon from, ww_lat_lon to, double share);

// Where a wind blows from, clockwise from north, in 0..360.
float ww_wind_from_deg(float u, float v);

#endif
