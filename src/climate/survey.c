#include "climate/survey.h"

#include "climate/world.h"

double ww_land_mean(const ww_world *world, ww_land_measure *measure, int most_across) {
    const ww_terrain *view = ww_world_view(world);
    const ww_bounds bounds = view->bounds;
    const int row_step = 1 + view->height / most_across;
    const int column_step = 1 + view->width / most_across;
    double sum = 0;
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
                const ww_ground ground = {view->elevation_m[pixel], true};
                sum += pixel_area * measure(world, lat_deg, lon_deg, ground);
                area += pixel_area;
            }
        }
    }
    return area > 0 ? sum / area : 0;
}
