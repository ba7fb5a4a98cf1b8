// Reading a terrain between and across its pixels. Land and sea are averaged apart, so that a deep
// sea floor never drags a coast down.
#include "terrain/terrain.h"

typedef struct blend {
    double weight[2], weighted_m[2]; // of sea, of land
} blend;

static void add_pixel(blend *sum, const ww_terrain *terrain, size_t pixel, double weight) {
    const bool land = terrain->land[pixel];
    sum->weight[land] += weight;
    sum->weighted_m[land] += weight * terrain->elevation_m[pixel];
}

static ww_ground ground_of(const blend *sum) {
    const bool land = sum->weight[1] >= sum->weight[0];
    return (ww_ground){(float)(sum->weighted_m[land] / sum->weight[land]), land};
}

WW_INLINE ww_ground interpolate(const ww_terrain *terrain, const ww_grid *grid, ww_point at) {
    const double rounding_px = 1e-6; // degrees do not hit a pixel's centre exactly
    const ww_corners corners = ww_corners_at(grid, at, rounding_px);
    blend sum = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        add_pixel(&sum, terrain, corners.cells[i], corners.weights[i]);
    }
    return ground_of(&sum);
}

ww_ground ww_terrain_at(const ww_terrain *terrain, double lat_deg, double lon_deg) {
    const ww_grid grid = ww_terrain_grid(terrain);
    return interpolate(terrain, &grid, ww_grid_point(&grid, (ww_lat_lon){lat_deg, lon_deg}));
}

// A quadratic B-spline. At its centre a pixel has 9/16 of the weight, and so decides alone.
static double spline_weight(double apart_px) {
    const double far = fabs(apart_px);
    return far < 0.5 ? 0.75 - far * far : (1.5 - far) * (1.5 - far) / 2;
}

static bool is_lake(const ww_terrain *terrain, ww_lat_lon place, ww_lake_kind least) {
    if (!terrain->lake) {
        return false;
    }
    const ww_grid grid = ww_terrain_grid(terrain);
    const ww_point at = ww_grid_point(&grid, place);
    const double x = ww_clamp_double(at.x, 0, terrain->width);
    const double y = ww_clamp_double(at.y, 0, terrain->height);
    double lake = 0;
    for (int row = (int)y - 1; row <= (int)y + 1; row++) {
        for (int column = (int)x - 1; column <= (int)x + 1; column++) {
            if (terrain->lake[ww_grid_index(&grid, column, row)] >= least) {
                lake += spline_weight(column + 0.5 - x) * spline_weight(row + 0.5 - y);
            }
        }
    }
    return lake >= 0.5;
}

bool ww_terrain_is_lake(const ww_terrain *terrain, double lat_deg, double lon_deg) {
    return is_lake(terrain, (ww_lat_lon){lat_deg, lon_deg}, WW_FRESH_LAKE);
}

bool ww_terrain_is_salt_lake(const ww_terrain *terrain, ww_lat_lon place) {
    return is_lake(terrain, place, WW_SALT_LAKE);
}

static double overlap(int pixel, double from, double to) {
    return (to < pixel + 1 ? to : pixel + 1) - (from > pixel ? from : pixel);
}

ww_ground ww_terrain_cell(const ww_terrain *terrain, int columns, int rows, int column, int row) {
    const double left = (double)column * terrain->width / columns;
    const double right = (column + 1.0) * terrain->width / columns;
    const double top = (double)row * terrain->height / rows;
    const double bottom = (row + 1.0) * terrain->height / rows;
    if (columns >= terrain->width && rows >= terrain->height) {
        const ww_grid grid = ww_terrain_grid(terrain);
        return interpolate(terrain, &grid, (ww_point){(left + right) / 2, (top + bottom) / 2});
    }
    blend sum = {0};
    for (int y = (int)top; y < bottom; y++) {
        for (int x = (int)left; x < right; x++) {
            add_pixel(&sum, terrain, (size_t)y * terrain->width + x,
                      overlap(x, left, right) * overlap(y, top, bottom));
        }
    }
    return ground_of(&sum);
}

enum {
    MOST_SAMPLES_ACROSS = 4,
    EDGE_SAMPLES = 9,
};

// Land goes on beyond the edge that cuts it, and the farther the larger the map is.
static const float least_taper_km = 3000;
static const float most_taper_km = 4500;
static const float height_taper_share = 0.4F;
static const double meridional_stretch = 1.5; // it ends sooner toward north and south

// Of longitude, on either side of the map.
static const double ocean_deg = 45;
static const double far_continent_deg = 45;

static size_t nearest_index(double share, int count) {
    return (size_t)ww_clamp((float)share * (float)count, 0, (float)count - 1);
}

static size_t nearest_column(const ww_terrain *terrain, double lon_deg) {
    const ww_bounds *bounds = &terrain->bounds;
    return nearest_index((lon_deg - bounds->west_deg) / ww_lon_span_deg(*bounds), terrain->width);
}

static size_t nearest_row_start(const ww_terrain *terrain, double lat_deg) {
    return terrain->width *
           nearest_index(ww_share_south(terrain->bounds, lat_deg), terrain->height);
}

static ww_mean_ground ground_of_pixel(const ww_terrain *terrain, size_t pixel) {
    const float land = terrain->land[pixel];
    return (ww_mean_ground){land, land * ww_max(terrain->elevation_m[pixel], 0)};
}

// The mean of an even spread of points over a square of the given side.
static ww_mean_ground mean_around(const ww_terrain *terrain, double lat_deg, double lon_deg,
                                  double side_deg) {
    const double pixel_deg = ww_lat_span_deg(terrain->bounds) / terrain->height;
    const int across = (int)ww_clamp((float)(side_deg / pixel_deg) + 0.5F, 1, MOST_SAMPLES_ACROSS);
    const float share = 1.0F / (float)(across * across);
    size_t columns[MOST_SAMPLES_ACROSS];
    size_t row_starts[MOST_SAMPLES_ACROSS];
    for (int i = 0; i < across; i++) {
        const double offset_deg = side_deg * ((i + 0.5) / across - 0.5);
        columns[i] = nearest_column(terrain, lon_deg + offset_deg);
        row_starts[i] = nearest_row_start(terrain, lat_deg + offset_deg);
    }
    ww_mean_ground mean = {0};
    for (int j = 0; j < across; j++) {
        for (int i = 0; i < across; i++) {
            const ww_mean_ground point = ground_of_pixel(terrain, row_starts[j] + columns[i]);
            mean.land += share * point.land;
            mean.height_m += share * point.height_m;
        }
    }
    return mean;
}

// Land goes on from the map's edge, seen ever more broadly, so a narrow cape ends sooner than a
// continent does.
static ww_mean_ground beyond_edge(const ww_terrain *map, double radius_km, ww_lat_lon place,
                                  bool sinks) {
    const ww_bounds bounds = map->bounds;
    const double lat_deg = place.lat_deg;
    const double lon_deg = ww_bounds_nearest_lon_deg(bounds, place.lon_deg);
    const double north_of_deg =
        lat_deg - ww_clamp_double(lat_deg, bounds.south_deg, bounds.north_deg);
    const double east_of_deg = lon_deg - ww_clamp_double(lon_deg, bounds.west_deg, bounds.east_deg);
    const double cos_lat = ww_cos_deg(lat_deg);
    const double away_deg =
        sqrt(pow(meridional_stretch * north_of_deg, 2) + pow(east_of_deg * cos_lat, 2));
    const float away_km = (float)(away_deg * WW_RAD_PER_DEG * radius_km);
    const double size_deg = (ww_lat_span_deg(bounds) + ww_width_arc_deg(bounds)) / 2;
    const float land_taper_km =
        ww_min(least_taper_km + (float)(size_deg * WW_RAD_PER_DEG * radius_km), most_taper_km);
    if (away_km >= land_taper_km) {
        return (ww_mean_ground){0};
    }
    const float px_per_lon_deg = (float)(map->width / ww_lon_span_deg(bounds));
    const float px_per_lat_deg = (float)(map->height / ww_lat_span_deg(bounds));
    const float x = px_per_lon_deg * (float)(lon_deg - bounds.west_deg);
    const float y = px_per_lat_deg * (float)(bounds.north_deg - lat_deg);
    const float across_px = px_per_lon_deg * (float)(north_of_deg / cos_lat);
    const float up_px = px_per_lat_deg * (float)(east_of_deg * cos_lat);
    ww_mean_ground edge = {0};
#pragma GCC unroll 9
    for (int i = 0; i < EDGE_SAMPLES; i++) {
        const float along = (float)i / (EDGE_SAMPLES - 1) - 0.5F;
        const int column = (int)ww_clamp(x + along * across_px, 0, (float)map->width - 1);
        const int row = (int)ww_clamp(y - along * up_px, 0, (float)map->height - 1);
        const ww_mean_ground point = ground_of_pixel(map, (size_t)row * map->width + column);
        edge.land += point.land;
        edge.height_m += point.height_m;
    }
    const float land = ww_smoothstep(
        0.1F, 0.6F, edge.land / EDGE_SAMPLES * ww_smoothstep(land_taper_km, 0, away_km));
    const float kept = sinks ? ww_smoothstep(height_taper_share * land_taper_km, 0, away_km) : 1;
    return (ww_mean_ground){land, land * edge.height_m / EDGE_SAMPLES * kept};
}

// Low continents from pole to pole give the seas their basins, in which warm water flows poleward,
// and each latitude the seasons of a planet with Earth's share of land.
static bool is_far_continent(ww_bounds map, double lon_deg) {
    const double near_deg = ww_bounds_nearest_lon_deg(map, lon_deg);
    const double inland_deg =
        fabs(near_deg - ww_clamp_double(near_deg, map.west_deg, map.east_deg)) - ocean_deg;
    return inland_deg > 0 && inland_deg < far_continent_deg;
}

// NULL where nothing is known.
static const ww_terrain *terrain_under(const ww_terrains *terrains, ww_lat_lon place) {
    if (ww_bounds_hold(terrains->map.bounds, place)) {
        return &terrains->map;
    }
    return terrains->planet.width > 0 ? &terrains->planet : NULL;
}

ww_mean_ground ww_mean_ground_at(const ww_terrains *terrains, double radius_km, ww_lat_lon place,
                                 double side_deg) {
    const ww_terrain *known = terrain_under(terrains, place);
    if (known) {
        return mean_around(known, place.lat_deg,
                           ww_bounds_nearest_lon_deg(known->bounds, place.lon_deg), side_deg);
    }
    ww_mean_ground guess = beyond_edge(&terrains->map, radius_km, place, true);
    guess.land = is_far_continent(terrains->map.bounds, place.lon_deg) ? 1 : guess.land;
    return guess;
}

ww_ground ww_terrains_at(const ww_terrains *terrains, double radius_km, ww_lat_lon place) {
    const ww_terrain *known = terrain_under(terrains, place);
    if (!known) {
        const ww_mean_ground guess = beyond_edge(&terrains->map, radius_km, place, false);
        return guess.land > 0.5F ? (ww_ground){guess.height_m, true} : (ww_ground){0};
    }
    const ww_lat_lon inside = ww_nearest_within(known->bounds, place);
    const ww_ground ground = ww_terrain_at(known, inside.lat_deg, inside.lon_deg);
    return ground.land ? ground : (ww_ground){0};
}
