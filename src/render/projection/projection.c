// The equirectangular, orthographic and Equal Earth projections, and their inverses.
#include "render/projection/projection.h"
#include "base/geodesy.h"
#include "base/maths.h"

// Equal Earth, by Šavrič, Patterson and Jenny (2018): the height is a polynomial of an angle whose
// sine is this share of the latitude's, and the width follows from keeping areas.
static const double SINE_SHARE = 0.86602540378443865;
static const double A1 = 1.340264, A2 = -0.081106, A3 = 0.000893, A4 = 0.003796;
static const double POLE_ANGLE_RAD = WW_PI / 3;

typedef struct height_curve {
    double height, slope, bend;
} height_curve;

static height_curve curve_at(double angle) {
    const double square = angle * angle;
    const double fourth = square * square;
    const double sixth = fourth * square;
    return (height_curve){angle * (A1 + A2 * square + sixth * (A3 + A4 * square)),
                          A1 + 3 * A2 * square + sixth * (7 * A3 + 9 * A4 * square),
                          angle * (6 * A2 + fourth * (42 * A3 + 72 * A4 * square))};
}

static double width_per_rad(double angle) {
    return cos(angle) / (SINE_SHARE * curve_at(angle).slope);
}

WW_INLINE double within(double value, double low, double high) {
    const double raised = value > low ? value : low;
    return raised < high ? raised : high;
}

WW_INLINE double near_lon_deg(double lon_deg, double middle_deg) {
    const double half_turn_deg = 180 + 1e-9; // either edge of a map stays on its own side
    const double off_deg = lon_deg - middle_deg;
    return fabs(off_deg) <= half_turn_deg ? lon_deg : lon_deg - 360 * round(off_deg / 360);
}

ww_map_projection ww_map_projection_of(ww_projection projection, ww_lat_lon centre, ww_bounds map) {
    const double middle_deg = (map.west_deg + map.east_deg) / 2;
    const double centre_deg = near_lon_deg(centre.lon_deg, middle_deg);
    return (ww_map_projection){.in_use = true,
                               .shows_globe = projection == WW_PROJECTION_ORTHOGRAPHIC,
                               .kind = projection,
                               .centre_lon_deg = centre_deg,
                               .centre_sine = sin(centre.lat_deg * WW_RAD_PER_DEG),
                               .centre_cosine = cos(centre.lat_deg * WW_RAD_PER_DEG),
                               .middle_lon_deg = ww_bounds_wrap(map) ? centre_deg : middle_deg};
}

double ww_projection_lon_deg(const ww_map_projection *projection, double lon_deg) {
    return near_lon_deg(lon_deg, projection->middle_lon_deg);
}

static double east_rad_of(const ww_map_projection *projection, ww_lat_lon place) {
    return (ww_projection_lon_deg(projection, place.lon_deg) - projection->centre_lon_deg) *
           WW_RAD_PER_DEG;
}

static bool project_globe(const ww_map_projection *projection, double lat_rad, double east_rad,
                          ww_point *point) {
    const double forward = cos(lat_rad) * cos(east_rad);
    const double nearness =
        projection->centre_sine * sin(lat_rad) + projection->centre_cosine * forward;
    *point = (ww_point){cos(lat_rad) * sin(east_rad), projection->centre_sine * forward -
                                                          projection->centre_cosine * sin(lat_rad)};
    if (nearness >= 0) {
        return true;
    }
    const double radius = hypot(point->x, point->y);
    const double beyond = 1 - nearness;
    *point = radius > 0 ? (ww_point){point->x * beyond / radius, point->y * beyond / radius}
                        : (ww_point){beyond, 0};
    return false;
}

bool ww_project_place(const ww_map_projection *projection, ww_lat_lon place, ww_point *point) {
    const double lat_rad = place.lat_deg * WW_RAD_PER_DEG;
    const double east_rad = east_rad_of(projection, place);
    if (projection->kind == WW_PROJECTION_ORTHOGRAPHIC) {
        return project_globe(projection, lat_rad, east_rad, point);
    }
    if (projection->kind == WW_PROJECTION_EQUAL_EARTH) {
        const double angle = asin(SINE_SHARE * sin(lat_rad));
        *point = (ww_point){east_rad * width_per_rad(angle), -curve_at(angle).height};
    } else {
        *point = (ww_point){east_rad, -lat_rad};
    }
    return true;
}

ww_parallel_row ww_unproject_parallel(const ww_map_projection *projection, double y) {
    if (projection->kind != WW_PROJECTION_EQUAL_EARTH) {
        return (ww_parallel_row){-y * (1 / WW_RAD_PER_DEG), 1 / WW_RAD_PER_DEG, true};
    }
    const int newton_steps = 4;
    const double top = curve_at(POLE_ANGLE_RAD).height;
    const double height = within(-y, -top, top);
    double angle = height * POLE_ANGLE_RAD / top;
    for (int step = 0; step < newton_steps; step++) {
        const height_curve curve = curve_at(angle);
        angle -= (curve.height - height) / curve.slope;
    }
    return (ww_parallel_row){asin(within(sin(angle) / SINE_SHARE, -1, 1)) / WW_RAD_PER_DEG,
                             1 / (width_per_rad(angle) * WW_RAD_PER_DEG), fabs(y) <= top + 1e-12};
}

// Moves the place onto the map, and says whether it was there already.
WW_INLINE bool keep_on_map(ww_bounds map, bool wraps, ww_lat_lon *place) {
    const double slack_deg = 1e-9;
    const double lat_deg = place->lat_deg;
    const double lon_deg =
        wraps ? near_lon_deg(place->lon_deg, (map.west_deg + map.east_deg) / 2) : place->lon_deg;
    *place = (ww_lat_lon){within(lat_deg, map.south_deg, map.north_deg),
                          within(lon_deg, map.west_deg, map.east_deg)};
    return fabs(place->lat_deg - lat_deg) <= slack_deg &&
           (wraps || fabs(place->lon_deg - lon_deg) <= slack_deg);
}

WW_INLINE bool flat_place(const ww_map_projection *projection, ww_parallel_row row, double x,
                          ww_lat_lon *place) {
    *place = (ww_lat_lon){row.lat_deg, projection->centre_lon_deg + x * row.lon_deg_per_unit};
    return row.on_planet && fabs(place->lon_deg - projection->middle_lon_deg) <= 180 + 1e-9;
}

// Like atan2(), to a billionth of a degree, but a loop of it runs as vectors.
WW_INLINE double angle_deg_of(double y, double x) {
    const double eighth_slope = 0.41421356237309503;
    const int terms = 13;
    const bool steep = fabs(y) > fabs(x);
    const double rise = steep ? fabs(x) : fabs(y);
    const double run = (steep ? fabs(y) : fabs(x)) + 1e-300;
    const bool from_diagonal = rise > eighth_slope * run;
    const double slope = (from_diagonal ? rise - run : rise) / (from_diagonal ? rise + run : run);
    double series = 0;
#pragma GCC unroll 13
    for (int term = terms - 1; term >= 0; term--) {
        series = 1.0 / (2 * term + 1) - slope * slope * series;
    }
    const double gentle_deg = slope * series * (1 / WW_RAD_PER_DEG) + (from_diagonal ? 45 : 0);
    const double acute_deg = steep ? 90 - gentle_deg : gentle_deg;
    return copysign(x < 0 ? 180 - acute_deg : acute_deg, y);
}

// A point outside the limb has the place on the limb.
WW_INLINE ww_lat_lon globe_place(const ww_map_projection *projection, double x, double y) {
    const double square = x * x + y * y;
    const double nearness = sqrt(square < 1 ? 1 - square : 0);
    const double north = nearness * projection->centre_sine - y * projection->centre_cosine;
    const double forward = nearness * projection->centre_cosine + y * projection->centre_sine;
    const double lon_deg = projection->centre_lon_deg + angle_deg_of(x, forward);
    const double off_deg = lon_deg - projection->middle_lon_deg;
    return (ww_lat_lon){angle_deg_of(north, sqrt(x * x + forward * forward)),
                        lon_deg + (off_deg < -180 ? 360 : 0) - (off_deg > 180 ? 360 : 0)};
}

bool ww_unproject(const ww_map_projection *projection, ww_bounds map, ww_point point,
                  ww_lat_lon *place) {
    bool on_planet = point.x * point.x + point.y * point.y <= 1;
    if (projection->kind == WW_PROJECTION_ORTHOGRAPHIC) {
        *place = globe_place(projection, point.x, point.y);
    } else {
        on_planet =
            flat_place(projection, ww_unproject_parallel(projection, point.y), point.x, place);
    }
    return keep_on_map(map, ww_bounds_wrap(map), place) && on_planet;
}

bool ww_projection_holds(const ww_map_projection *projection, ww_bounds map, ww_point point) {
    if (projection->kind == WW_PROJECTION_ORTHOGRAPHIC) {
        const bool on_planet = point.x * point.x + point.y * point.y <= 1;
        if (!on_planet || ww_bounds_are_globe(map)) {
            return on_planet;
        }
    }
    ww_lat_lon place;
    return ww_unproject(projection, map, point, &place);
}

WW_VECTORISED void ww_unproject_row(const ww_map_projection *projection, ww_bounds map,
                                    ww_point first, double step, int count,
                                    ww_lat_lon *restrict places) {
    if (projection->kind == WW_PROJECTION_ORTHOGRAPHIC) {
        for (int i = 0; i < count; i++) {
            const ww_lat_lon place = globe_place(projection, first.x + i * step, first.y);
            places[i].lat_deg = place.lat_deg;
            places[i].lon_deg = place.lon_deg;
        }
    } else {
        const ww_parallel_row row = ww_unproject_parallel(projection, first.y);
        for (int i = 0; i < count; i++) {
            flat_place(projection, row, first.x + i * step, &places[i]);
        }
    }
    const bool wraps = ww_bounds_wrap(map);
    for (int i = 0; i < count; i++) {
        keep_on_map(map, wraps, &places[i]);
    }
}

ww_jacobian ww_projection_jacobian(const ww_map_projection *projection, ww_lat_lon place) {
    const double least_cosine = 1e-12; // a flat map draws a pole out into a line
    const double sine = sin(place.lat_deg * WW_RAD_PER_DEG);
    const double cosine = fmax(cos(place.lat_deg * WW_RAD_PER_DEG), least_cosine);
    const double east_rad = east_rad_of(projection, place);
    if (projection->kind == WW_PROJECTION_ORTHOGRAPHIC) {
        return (ww_jacobian){
            {cos(east_rad), -projection->centre_sine * sin(east_rad)},
            {-sine * sin(east_rad),
             -projection->centre_cosine * cosine - projection->centre_sine * sine * cos(east_rad)}};
    }
    if (projection->kind != WW_PROJECTION_EQUAL_EARTH) {
        return (ww_jacobian){{1 / cosine, 0}, {0, -1}};
    }
    const double angle = asin(SINE_SHARE * sine);
    const height_curve curve = curve_at(angle);
    const double angle_per_rad = SINE_SHARE * cosine / cos(angle);
    const double width = width_per_rad(angle);
    const double narrowing = width * (tan(angle) + curve.bend / curve.slope);
    return (ww_jacobian){{width / cosine, 0},
                         {-east_rad * narrowing * angle_per_rad, -curve.slope * angle_per_rad}};
}
