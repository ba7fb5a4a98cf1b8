#include "base/bounds.h"

#include "base/maths.h"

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

static void append_angle(ww_label *words, double angle_deg, const char *hemispheres,
                         const char *after) {
    const double shown_deg = round(fabs(angle_deg) * 100) / 100;
    ww_append(words->text, sizeof words->text, "%g%.*s%s", shown_deg, shown_deg > 0,
              hemispheres + (angle_deg < 0), after);
}

ww_label ww_bounds_in_words(ww_bounds bounds) {
    ww_label words = {""};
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
