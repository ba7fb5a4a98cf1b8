#include "render/explain/locality.h"

#include "render/palette.h"

static const uint32_t SEA_RGB = 0xb4d2e2;
static const uint32_t UNMAPPED_LAND_RGB = 0xebe5d5;
static const float COAST_OPACITY = 0.55F;

typedef struct painter {
    const ww_world *world;
    const ww_locality *locality;
    double pt_per_px;
    double slope_deg, slope_m; // how far apart the heights that give a slope are taken
} painter;

ww_point ww_locality_point(const ww_locality *locality, ww_position place) {
    const ww_box box = locality->box;
    return (ww_point){box.left + box.width / 2 +
                          (place.lon_deg - locality->middle.lon_deg) / locality->lon_deg_per_pt,
                      box.top + box.height / 2 -
                          (place.lat_deg - locality->middle.lat_deg) / locality->lat_deg_per_pt};
}

static ww_position place_of(const painter *paint, double column, double row) {
    const ww_locality *locality = paint->locality;
    const double east_pt = column * paint->pt_per_px - locality->box.width / 2;
    const double south_pt = row * paint->pt_per_px - locality->box.height / 2;
    return (ww_position){locality->middle.lat_deg - south_pt * locality->lat_deg_per_pt,
                         locality->middle.lon_deg + east_pt * locality->lon_deg_per_pt};
}

// From the north-west. Slopes over long distances are gentle, so they are steepened more.
static float light_at(const painter *paint, ww_position place) {
    const double lon_deg =
        paint->slope_deg * paint->locality->lon_deg_per_pt / paint->locality->lat_deg_per_pt;
    const ww_position sunward = {place.lat_deg + paint->slope_deg, place.lon_deg - lon_deg};
    const ww_position away = {place.lat_deg - paint->slope_deg, place.lon_deg + lon_deg};
    const float rise_m = ww_ground_anywhere(paint->world, away).elevation_m -
                         ww_ground_anywhere(paint->world, sunward).elevation_m;
    const float half_shade_m = 11 * sqrtf((float)paint->slope_m);
    return 0.8F * rise_m / (fabsf(rise_m) + half_shade_m);
}

static ww_colour colour_at(const painter *paint, ww_position place) {
    const ww_world *world = paint->world;
    const ww_ground ground = ww_ground_anywhere(world, place);
    const ww_bounds view = ww_world_view(world)->bounds;
    const bool mapped = ww_bounds_hold(view, place);
    if (!ground.land) {
        return ww_rgb(mapped ? SEA_RGB : WW_PLAIN_SEA);
    }
    if (!mapped) {
        return ww_shade(ww_rgb(UNMAPPED_LAND_RGB), light_at(paint, place) / 2);
    }
    const ww_biome biome = ww_climate_at(world, WW_WIND_DEFLECTED, place.lat_deg,
                                         ww_bounds_nearest_lon_deg(view, place.lon_deg), ground)
                               .biome;
    const ww_colour colour = ww_rgb(ww_chosen_biome_rgb(ww_world_class_colours(world), biome));
    return ww_shade(ww_blend(colour, ww_rgb(WW_PAPER), 0.15F), light_at(paint, place));
}

// 1 where the coast runs through the middle of the pixel.
static float coast_at(const painter *paint, int column, int row) {
    static const ww_point round_it[] = {{0.2, -0.4}, {1.4, 0.2}, {0.8, 1.4}, {-0.4, 0.8}};
    float land = 0;
    for (int i = 0; i < 4; i++) {
        const ww_position place = place_of(paint, column + round_it[i].x, row + round_it[i].y);
        land += (float)ww_ground_anywhere(paint->world, place).land / 4;
    }
    return 1 - fabsf(2 * land - 1);
}

cairo_surface_t *ww_paint_locality(const ww_world *world, const ww_locality *locality,
                                   double px_per_pt) {
    const ww_terrain *map = ww_world_map(world);
    const double pixel_deg = (map->bounds.north_deg - map->bounds.south_deg) / map->height;
    const double slope_deg = fmax(0.6 * pixel_deg, locality->lat_deg_per_pt);
    const painter paint = {world, locality, 1 / px_per_pt, slope_deg,
                           slope_deg * WW_RAD_PER_DEG * 1000 * ww_world_options(world)->radius_km};
    const int width = (int)ceil(locality->box.width * px_per_pt);
    const int height = (int)ceil(locality->box.height * px_per_pt);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    unsigned char *bytes = cairo_image_surface_get_data(surface);
    if (!bytes) {
        return surface;
    }
    const size_t stride = (size_t)cairo_image_surface_get_stride(surface);
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < height; row++) {
        uint32_t *pixels = (uint32_t *)(bytes + stride * (size_t)row);
        for (int column = 0; column < width; column++) {
            const ww_position place = place_of(&paint, column + 0.5, row + 0.5);
            const ww_colour colour = ww_blend(colour_at(&paint, place), ww_rgb(WW_COAST_INK),
                                              COAST_OPACITY * coast_at(&paint, column, row));
            pixels[column] = ww_pixel_of(fabs(place.lat_deg) > 90 ? ww_rgb(WW_PAPER) : colour);
        }
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}
