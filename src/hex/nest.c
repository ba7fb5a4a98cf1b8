#include "hex/nest.h"

#include "terrain/anywhere.h"

static const double reach_km = 1200; // of wakes and shadows
static const double least_margin_km = 20;
static const double margin_per_width = 1.5;

static double hexes_in_nest(const ww_hex_grid *grid) {
    return ww_clamp_double((double)ww_hex_count(grid) / 16, 2500, 25000);
}

static ww_bounds widened(ww_bounds bounds, double margin_deg) {
    const double least_cos_lat = 0.1;
    const double span_deg = bounds.east_deg - bounds.west_deg;
    const double lon_margin_deg =
        fmin(margin_deg / fmax(ww_cos_deg(ww_middle_lat_deg(bounds)), least_cos_lat),
             (360 - span_deg) / 2);
    return (ww_bounds){fmax(bounds.south_deg - margin_deg, -90),
                       fmin(bounds.north_deg + margin_deg, 90), bounds.west_deg - lon_margin_deg,
                       bounds.east_deg + lon_margin_deg};
}

int ww_plan_nests(const ww_hex_grid *grid, ww_hex_grid nests[WW_MOST_NESTS]) {
    const double km_per_deg = grid->radius_km * WW_RAD_PER_DEG;
    ww_bounds bounds = grid->bounds;
    int count = 0;
    for (double left_km = reach_km;
         left_km > reach_km / 2 && count < WW_MOST_NESTS && !ww_bounds_are_globe(bounds);) {
        const double width_km =
            km_per_deg * fmax(ww_width_arc_deg(bounds), bounds.north_deg - bounds.south_deg);
        const double margin_km = fmin(fmax(margin_per_width * width_km, least_margin_km), left_km);
        bounds = widened(bounds, margin_km / km_per_deg);
        left_km -= margin_km;
        const double ratio = (bounds.north_deg - bounds.south_deg) / ww_width_arc_deg(bounds);
        const int columns = (int)ceil(sqrt(hexes_in_nest(grid) * sqrt(3) / 2 / ratio));
        nests[count++] =
            ww_make_hex_grid(bounds, ww_bounds_wrap(bounds), ratio, columns, grid->radius_km);
    }
    return count;
}

bool ww_survey_nest(const ww_hex_grid *nest, const ww_terrains *terrains, ww_arena *arena,
                    ww_terrain *ground) {
    const int pixels_across_hex = 2;
    *ground = (ww_terrain){pixels_across_hex * nest->columns, pixels_across_hex * nest->rows,
                           .bounds = nest->bounds};
    ground->elevation_m = WW_NEW(arena, float, ww_terrain_pixels(ground));
    ground->land = WW_NEW(arena, uint8_t, ww_terrain_pixels(ground));
    if (arena->failed) {
        return false;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < ground->height; row++) {
        const double lat_deg = ww_lat_deg_of_row(nest->bounds, ground->height, row);
        for (int column = 0; column < ground->width; column++) {
            const ww_lat_lon place = {lat_deg,
                                      ww_lon_deg_of_column(nest->bounds, ground->width, column)};
            const ww_ground found = ww_terrains_at(terrains, nest->radius_km, place);
            const size_t pixel = (size_t)row * ground->width + column;
            ground->elevation_m[pixel] = found.elevation_m;
            ground->land[pixel] = found.land;
        }
    }
    return true;
}
