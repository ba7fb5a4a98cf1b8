#include "base/geodesy.h"

#include "base/maths.h"

// A place as a unit vector, in the directions that hold at another place.
typedef struct local_vector {
    double east, north, up;
} local_vector;

static double east_rad(ww_lat_lon from, ww_lat_lon to) {
    return remainder(to.lon_deg - from.lon_deg, 360) * WW_RAD_PER_DEG;
}

static local_vector local_vector_to(ww_lat_lon from, ww_lat_lon to) {
    const double from_rad = from.lat_deg * WW_RAD_PER_DEG;
    const double to_rad = to.lat_deg * WW_RAD_PER_DEG;
    const double outward = cos(to_rad) * cos(east_rad(from, to));
    return (local_vector){cos(to_rad) * sin(east_rad(from, to)),
                          cos(from_rad) * sin(to_rad) - sin(from_rad) * outward,
                          sin(from_rad) * sin(to_rad) + cos(from_rad) * outward};
}

ww_lat_lon ww_place_toward(ww_lat_lon from, double bearing_deg, double arc_rad) {
    const double lat = from.lat_deg * WW_RAD_PER_DEG;
    const double bearing = bearing_deg * WW_RAD_PER_DEG;
    const double outward = cos(arc_rad) * cos(lat) - sin(arc_rad) * cos(bearing) * sin(lat);
    const double up = cos(arc_rad) * sin(lat) + sin(arc_rad) * cos(bearing) * cos(lat);
    const double east = sin(arc_rad) * sin(bearing);
    return (ww_lat_lon){atan2(up, hypot(outward, east)) / WW_RAD_PER_DEG,
                        from.lon_deg + atan2(east, outward) / WW_RAD_PER_DEG};
}

double ww_great_circle_rad(ww_lat_lon from, ww_lat_lon to) {
    const local_vector seen = local_vector_to(from, to);
    return atan2(hypot(seen.east, seen.north), seen.up);
}

double ww_bearing_deg(ww_lat_lon from, ww_lat_lon to) {
    const local_vector seen = local_vector_to(from, to);
    return fmod(360 + atan2(seen.east, seen.north) / WW_RAD_PER_DEG, 360);
}

// A rhumb line is straight on Mercator's projection. At a pole it is merely large.
static double mercator_northing(double lat_deg) {
    return asinh(tan(lat_deg * WW_RAD_PER_DEG));
}

static bool keeps_to_parallel(ww_lat_lon from, ww_lat_lon to) {
    return fabs(to.lat_deg - from.lat_deg) < 1e-6;
}

double ww_rhumb_rad(ww_lat_lon from, ww_lat_lon to) {
    const double north_rad = (to.lat_deg - from.lat_deg) * WW_RAD_PER_DEG;
    const double shrink =
        keeps_to_parallel(from, to)
            ? cos(from.lat_deg * WW_RAD_PER_DEG)
            : north_rad / (mercator_northing(to.lat_deg) - mercator_northing(from.lat_deg));
    const bool meets_pole = fmax(fabs(from.lat_deg), fabs(to.lat_deg)) >= 90;
    return hypot(north_rad, meets_pole ? 0 : shrink * east_rad(from, to));
}

ww_lat_lon ww_along_great_circle(ww_lat_lon from, ww_lat_lon to, double share) {
    return ww_place_toward(from, ww_bearing_deg(from, to), share * ww_great_circle_rad(from, to));
}

ww_lat_lon ww_along_rhumb(ww_lat_lon from, ww_lat_lon to, double share) {
    const double lat_deg = from.lat_deg + share * (to.lat_deg - from.lat_deg);
    const double start = mercator_northing(from.lat_deg);
    const double east_share =
        keeps_to_parallel(from, to)
            ? share
            : (mercator_northing(lat_deg) - start) / (mercator_northing(to.lat_deg) - start);
    return (ww_lat_lon){lat_deg, from.lon_deg + east_share * east_rad(from, to) / WW_RAD_PER_DEG};
}

float ww_wind_from_deg(float u, float v) {
    return fmodf(180 + atan2f(u, v) / (float)WW_RAD_PER_DEG, 360);
}

static const double rounding_deg = 1e-6;

bool ww_bounds_wrap(ww_bounds bounds) {
    return ww_lon_span_deg(bounds) >= 360 - rounding_deg;
}

bool ww_bounds_are_globe(ww_bounds bounds) {
    return ww_bounds_wrap(bounds) && bounds.north_deg - bounds.south_deg >= 180 - rounding_deg;
}

double ww_bounds_nearest_lon_deg(ww_bounds bounds, double lon_deg) {
    const double from_middle_deg = lon_deg - ww_middle_lon_deg(bounds);
    return fabs(from_middle_deg) <= 180 ? lon_deg : lon_deg - 360 * round(from_middle_deg / 360);
}

double ww_eastward_span_deg(double west_deg, double east_deg) {
    return east_deg > west_deg ? east_deg - west_deg : east_deg - west_deg + 360;
}

double ww_width_arc_deg(ww_bounds bounds) {
    return ww_lon_span_deg(bounds) * ww_cos_deg(ww_middle_lat_deg(bounds));
}

double ww_row_area(ww_bounds bounds, int rows, int row) {
    return ww_cos_deg(ww_lat_deg_of_row(bounds, rows, row));
}

static void append_angle(ww_words *words, double angle_deg, const char *hemispheres,
                         const char *after) {
    const double shown_deg = round(fabs(angle_deg) * 100) / 100;
    ww_append(words->text, sizeof words->text, "%g%.*s%s", shown_deg, shown_deg > 0,
              hemispheres + (angle_deg < 0), after);
}

ww_words ww_bounds_in_words(ww_bounds bounds) {
    ww_words words = {""};
    append_angle(&words, bounds.south_deg, "NS", " to ");
    append_angle(&words, bounds.north_deg, "NS", ww_bounds_wrap(bounds) ? ", all round" : ", ");
    if (!ww_bounds_wrap(bounds)) {
        append_angle(&words, remainder(bounds.west_deg, 360), "EW", " to ");
        append_angle(&words, remainder(bounds.east_deg, 360), "EW", "");
    }
    return words;
}

ww_lat_lon ww_nearest_within(ww_bounds bounds, ww_lat_lon place) {
    const double lon_deg = ww_bounds_nearest_lon_deg(bounds, place.lon_deg);
    return (ww_lat_lon){ww_clamp_double(place.lat_deg, bounds.south_deg, bounds.north_deg),
                        ww_clamp_double(lon_deg, bounds.west_deg, bounds.east_deg)};
}

bool ww_bounds_hold(ww_bounds bounds, ww_lat_lon place) {
    const ww_lat_lon inside = ww_nearest_within(bounds, place);
    return inside.lat_deg == place.lat_deg &&
           inside.lon_deg == ww_bounds_nearest_lon_deg(bounds, place.lon_deg);
}

ww_status ww_check_on_map(ww_bounds bounds, ww_lat_lon place, ww_error *error) {
    if (!ww_bounds_hold(bounds, place)) {
        return ww_fail(error, WW_BAD_OPTION, "%g,%g is off the map, which spans %s", place.lat_deg,
                       place.lon_deg, ww_bounds_in_words(bounds).text);
    }
    return WW_OK;
}
