#include "globe/wind_grid.h"

#include "base/geodesy.h"
#include "globe/spline.h"

static const float fading_deg = 3 * WW_GLOBE_CELL_DEG;

static double deg_along(const ww_wind_axis *axis, int place) {
    const int index = ww_index_within(place, axis->count, axis->wraps);
    const int turns = axis->wraps ? (place - index) / axis->count : 0;
    return axis->deg[index] + 360 * turns;
}

// The last point at or before the angle: -1 if there is none, unless the axis ends there.
static int place_before(const ww_wind_axis *axis, double deg) {
    int low = axis->wraps ? -1 : 0;
    int high = axis->wraps ? axis->count : axis->count - 1;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        *(axis->deg[middle] <= deg ? &low : &high) = middle;
    }
    return low;
}

// Hermite's cubic, with each point's slope taken from its two neighbours. Unlike the globe's
// B-spline it passes through the points. The outer half of an end cell carries its slope on.
static ww_spline spline_along(const ww_wind_axis *axis, double deg) {
    const int before = place_before(axis, deg);
    ww_spline spline;
    double at_deg[4];
    for (int i = 0; i < 4; i++) {
        spline.index[i] = ww_index_within(before - 1 + i, axis->count, axis->wraps);
        at_deg[i] = deg_along(axis, before - 1 + i);
    }
    const double step_deg = at_deg[2] - at_deg[1];
    const float along = (float)((deg - at_deg[1]) / step_deg);
    const float t = ww_clamp(along, 0, 1);
    const float second = t * t * (3 - 2 * t) + (along - t);
    const float leaving = t * ww_square(1 - t) * (float)(step_deg / (at_deg[2] - at_deg[0]));
    const float arriving = t * t * (t - 1) * (float)(step_deg / (at_deg[3] - at_deg[1]));
    spline.weight[0] = -leaving;
    spline.weight[1] = 1 - second - arriving;
    spline.weight[2] = second + leaving;
    spline.weight[3] = arriving;
    return spline;
}

WW_VECTORISED ww_wind_sample ww_wind_grid_at(const ww_wind_grid *grid, double lat_deg,
                                             double lon_deg) {
    const ww_lat_lon inside = ww_nearest_within(grid->bounds, (ww_lat_lon){lat_deg, lon_deg});
    const float beyond_deg =
        ww_length((float)(lat_deg - inside.lat_deg),
                  (float)(ww_bounds_nearest_lon_deg(grid->bounds, lon_deg) - inside.lon_deg));
    const float fade = ww_smoothstep(fading_deg, 0, beyond_deg);
    ww_wind_sample sum = {0};
    if (fade == 0) {
        return sum;
    }
    const ww_spline rows = spline_along(&grid->lat, inside.lat_deg);
    const ww_spline columns = spline_along(&grid->lon, inside.lon_deg);
    for (int i = 0; i < 4; i++) {
        const ww_wind_sample *row = &grid->points[(ptrdiff_t)rows.index[i] * grid->lon.count];
        for (int j = 0; j < 4; j++) {
            ww_add_wind_sample(&sum, &row[columns.index[j]],
                               fade * rows.weight[i] * columns.weight[j]);
        }
    }
    // Beside a gap the cubic overshoots.
    ww_wind_sample sample = {0};
    ww_add_wind_sample(&sample, &sum, sum.share > 0 ? 1 / ww_max(sum.share, 1) : 0);
    return sample;
}

void ww_lay_wind_grid(const ww_wind_grid *grid, double lat_deg, double lon_deg, ww_months *u,
                      ww_months *v) {
    if (grid && grid->points) {
        const ww_wind_sample given = ww_wind_grid_at(grid, lat_deg, lon_deg);
        ww_lay_wind_sample(&given, u, v);
    }
}

bool ww_wind_grid_meets(const ww_wind_grid *grid, ww_bounds bounds) {
    for (int point = 0; point < grid->lat.count * grid->lon.count; point++) {
        const ww_lat_lon place = {grid->lat.deg[point / grid->lon.count],
                                  grid->lon.deg[point % grid->lon.count]};
        if (grid->points[point].share > 0 && ww_bounds_hold(bounds, place)) {
            return true;
        }
    }
    // A small map may lie between the points.
    const ww_lat_lon middle = {ww_middle_lat_deg(bounds), ww_middle_lon_deg(bounds)};
    return ww_bounds_hold(grid->bounds, middle) &&
           ww_wind_grid_at(grid, middle.lat_deg, middle.lon_deg).share > 0;
}
