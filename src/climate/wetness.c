// The option `wetness`: one factor on all rain, which brings the land's mean to a set figure.
#include "climate/sample.h"
#include "climate/state.h"

static const float land_mean_mm[] = {
    [WW_WETNESS_DRY] = 400,
    [WW_WETNESS_NORMAL] = 800,
    [WW_WETNESS_WET] = 1400,
};

// By area, over an even spread of the map's own pixels. 0 if none of them is land.
static double mean_land_rain_mm(const ww_world *world) {
    const int most_across = 400;
    const ww_terrain *view = &world->terrains.view;
    const ww_bounds bounds = view->bounds;
    const int row_step = 1 + view->height / most_across;
    const int column_step = 1 + view->width / most_across;
    double rain_mm = 0;
    double area = 0;
    for (int row = row_step / 2; row < view->height; row += row_step) {
        const double lat_deg =
            bounds.north_deg - (bounds.north_deg - bounds.south_deg) * (row + 0.5) / view->height;
        const double pixel_area = cos(lat_deg * WW_RAD_PER_DEG);
        for (int column = column_step / 2; column < view->width; column += column_step) {
            const size_t pixel = (size_t)row * view->width + column;
            if (view->land[pixel]) {
                const double lon_deg = bounds.west_deg + (bounds.east_deg - bounds.west_deg) *
                                                             (column + 0.5) / view->width;
                const ww_climate climate =
                    ww_climate_at(world, WW_WIND_DEFLECTED, lat_deg, lon_deg,
                                  (ww_ground){view->elevation_m[pixel], true});
                rain_mm += pixel_area * ww_months_sum(&climate.rain_mm);
                area += pixel_area;
            }
        }
    }
    return area > 0 ? rain_mm / area : 0;
}

void ww_scale_rain_to_wetness(ww_world *world) {
    world->rain_scale = 1;
    if (world->options.wetness != WW_WETNESS_NATURAL) {
        const double natural_mm = mean_land_rain_mm(world);
        const double least_mm = 1e-3;
        world->rain_scale =
            natural_mm > least_mm ? (float)(land_mean_mm[world->options.wetness] / natural_mm) : 1;
    }
}
