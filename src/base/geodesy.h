// Places on a sphere, the lines between them, and the bounds of maps. Lengths are angles at the
// planet's centre: times its radius, they are distances.
#ifndef WW_BASE_GEODESY_H
#define WW_BASE_GEODESY_H

#include "base/text.h"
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

// The part of a planet that a map covers, and grids of cells that exactly fill it.

// Whether the bounds go all the way round, so that the east edge meets the west.
bool ww_bounds_wrap(ww_bounds bounds);
bool ww_bounds_are_globe(ww_bounds bounds);

// The longitude, moved by whole turns to lie as near as it can to the middle of the bounds.
double ww_bounds_nearest_lon_deg(ww_bounds bounds, double lon_deg);
ww_lat_lon ww_nearest_within(ww_bounds bounds, ww_lat_lon place);
bool ww_bounds_hold(ww_bounds bounds, ww_lat_lon place);
// Fails for a place that they do not hold.
ww_status ww_check_on_map(ww_bounds bounds, ww_lat_lon place, ww_error *error);

// The degrees from `west_deg` eastward to `east_deg`, across the date line if need be.
double ww_eastward_span_deg(double west_deg, double east_deg);

// The width at the middle latitude, in degrees of a great circle.
double ww_width_arc_deg(ww_bounds bounds);

// "34N to 67N, 25W to 45E"
ww_words ww_bounds_in_words(ww_bounds bounds);

static inline double ww_lat_span_deg(ww_bounds bounds) {
    return bounds.north_deg - bounds.south_deg;
}

static inline double ww_lon_span_deg(ww_bounds bounds) {
    return bounds.east_deg - bounds.west_deg;
}

static inline double ww_middle_lat_deg(ww_bounds bounds) {
    return (bounds.south_deg + bounds.north_deg) / 2;
}

static inline double ww_middle_lon_deg(ww_bounds bounds) {
    return (bounds.west_deg + bounds.east_deg) / 2;
}

// How far a place is from the west edge and from the north one, as shares of the width and height.
static inline double ww_share_east(ww_bounds bounds, double lon_deg) {
    const bool within = lon_deg >= bounds.west_deg && lon_deg <= bounds.east_deg;
    const double near_deg = within ? lon_deg : ww_bounds_nearest_lon_deg(bounds, lon_deg);
    return (near_deg - bounds.west_deg) / ww_lon_span_deg(bounds);
}

static inline double ww_share_south(ww_bounds bounds, double lat_deg) {
    return (bounds.north_deg - lat_deg) / ww_lat_span_deg(bounds);
}

// The middle of a row or a column of cells, counted from the north-west corner.
static inline double ww_lat_deg_of_row(ww_bounds bounds, int rows, int row) {
    return bounds.north_deg - ww_lat_span_deg(bounds) * (row + 0.5) / rows;
}

static inline double ww_lon_deg_of_column(ww_bounds bounds, int columns, int column) {
    return bounds.west_deg + ww_lon_span_deg(bounds) * (column + 0.5) / columns;
}

// The area of a cell in this row, if one on the equator has 1.
double ww_row_area(ww_bounds bounds, int rows, int row);

#endif
