#include "render/explain/locality.h"

#include "render/ink/palette.h"

static const uint32_t SEA_RGB = 0xb4d2e2;
static const uint32_t UNMAPPED_LAND_RGB = 0xebe5d5;
static const float COAST_OPACITY = 0.8F;
static const float HALF_SHADE_OVER_1_KM_M = 350;

typedef struct painter {
    const ww_scene *scene;
    const ww_locality *locality;
    double pt_per_px;
    int width, height;
    int slope_px; // how far to each side the heights that give a slope are taken
    float half_shade_m;
    ww_ground *grounds; // of each pixel
} painter;

ww_point ww_locality_point(const ww_locality *locality, ww_lat_lon place) {
    const ww_box box = locality->box;
    return (ww_point){box.left + box.width / 2 +
                          (place.lon_deg - locality->middle.lon_deg) / locality->lon_deg_per_pt,
                      box.top + box.height / 2 -
                          (place.lat_deg - locality->middle.lat_deg) / locality->lat_deg_per_pt};
}

static ww_lat_lon place_of(const painter *paint, int column, int row) {
    const ww_locality *locality = paint->locality;
    const double east_pt = (column + 0.5) * paint->pt_per_px - locality->box.width / 2;
    const double south_pt = (row + 0.5) * paint->pt_per_px - locality->box.height / 2;
    return (ww_lat_lon){locality->middle.lat_deg - south_pt * locality->lat_deg_per_pt,
                        locality->middle.lon_deg + east_pt * locality->lon_deg_per_pt};
}

static ww_ground ground_at(const painter *paint, int column, int row) {
    return paint->grounds[ww_clamp_int(row, 0, paint->height - 1) * paint->width +
                          ww_clamp_int(column, 0, paint->width - 1)];
}

// From the north-west.
static float light_at(const painter *paint, int column, int row) {
    const int reach = paint->slope_px;
    const float rise_m = ground_at(paint, column + reach, row + reach).elevation_m -
                         ground_at(paint, column - reach, row - reach).elevation_m;
    return 0.8F * rise_m / (fabsf(rise_m) + paint->half_shade_m);
}

ww_colour ww_locality_colour(const ww_scene *scene, ww_biome biome) {
    const float paling = 0.15F; // lets the path stand out
    const uint32_t rgb = ww_chosen_biome_rgb(&scene->model->colours, biome);
    return biome == WW_BIOME_SEA ? ww_rgb(SEA_RGB)
                                 : ww_blend(ww_rgb(rgb), ww_rgb(WW_PAPER), paling);
}

ww_colour ww_unmapped_colour(bool land) {
    return ww_rgb(land ? UNMAPPED_LAND_RGB : WW_PLAIN_SEA);
}

// Adds what it shows to `biomes`, in which the sea's bit stands for all that is beyond the map.
static ww_colour colour_at(const painter *paint, int column, int row, uint32_t *biomes) {
    const ww_scene *scene = paint->scene;
    const ww_lat_lon place = place_of(paint, column, row);
    const ww_ground ground = ground_at(paint, column, row);
    if (fabs(place.lat_deg) > 90) {
        return ww_rgb(WW_PAPER);
    }
    const ww_bounds view = scene->model->terrains.view.bounds;
    if (!ww_bounds_hold(view, place)) {
        *biomes |= 1U << WW_BIOME_SEA;
        return ww_shade(ww_unmapped_colour(ground.land),
                        ground.land ? light_at(paint, column, row) / 2 : 0);
    }
    if (!ground.land) {
        return ww_locality_colour(scene, WW_BIOME_SEA);
    }
    const ww_biome biome = ww_climate_at(scene->model, WW_WIND_DEFLECTED, place.lat_deg,
                                         ww_bounds_nearest_lon_deg(view, place.lon_deg), ground)
                               .biome;
    *biomes |= 1U << biome;
    return ww_shade(ww_locality_colour(scene, biome), light_at(paint, column, row));
}

// 1 where the coast runs through the middle of the pixel.
static float coast_at(const painter *paint, int column, int row) {
    static const float weights[] = {0.25F, 0.5F, 0.25F};
    float land = 0;
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            land +=
                weights[i] * weights[j] * (float)ground_at(paint, column + i - 1, row + j - 1).land;
        }
    }
    return 1 - fabsf(2 * land - 1);
}

static ww_shown_ground paint_pixels(const painter *paint, unsigned char *bytes, size_t stride) {
    uint32_t biomes = 0;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < paint->height; row++) {
        for (int column = 0; column < paint->width; column++) {
            paint->grounds[row * paint->width + column] =
                ww_ground_anywhere(paint->scene->model, place_of(paint, column, row));
        }
    }
#pragma omp parallel for schedule(dynamic, 8) reduction(| : biomes)
    for (int row = 0; row < paint->height; row++) {
        uint32_t *pixels = (uint32_t *)(bytes + stride * (size_t)row);
        for (int column = 0; column < paint->width; column++) {
            pixels[column] =
                ww_pixel_of(ww_blend(colour_at(paint, column, row, &biomes), ww_rgb(WW_COAST_INK),
                                     COAST_OPACITY * coast_at(paint, column, row)));
        }
    }
    return (ww_shown_ground){biomes & ~(1U << WW_BIOME_SEA), biomes >> WW_BIOME_SEA & 1};
}

// Slopes over long distances are gentle, so they are steepened more.
static void set_light(painter *paint) {
    const ww_terrain *map = &paint->scene->model->terrains.map;
    const double source_deg = ww_lat_span_deg(map->bounds) / map->height;
    const double px_deg = paint->locality->lat_deg_per_pt * paint->pt_per_px;
    paint->slope_px = (int)ceil(fmin(0.6 * source_deg / px_deg, paint->width));
    const double slope_km =
        paint->slope_px * px_deg * WW_RAD_PER_DEG * paint->scene->model->planet.radius_km;
    paint->half_shade_m = HALF_SHADE_OVER_1_KM_M * sqrtf((float)slope_km);
}

cairo_surface_t *ww_paint_locality(const ww_scene *scene, const ww_locality *locality,
                                   double px_per_pt, ww_shown_ground *shown) {
    painter paint = {scene, locality, 1 / px_per_pt, (int)ceil(locality->box.width * px_per_pt),
                     .height = (int)ceil(locality->box.height * px_per_pt)};
    set_light(&paint);
    ww_arena arena = {0};
    paint.grounds = WW_NEW(&arena, ww_ground, paint.width * paint.height);
    // No surface can have a negative width, so that passes the failure on.
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, arena.failed ? -1 : paint.width, paint.height);
    unsigned char *bytes = cairo_image_surface_get_data(surface);
    if (bytes && paint.grounds) {
        *shown = paint_pixels(&paint, bytes, (size_t)cairo_image_surface_get_stride(surface));
        cairo_surface_mark_dirty(surface);
    }
    ww_arena_free(&arena);
    return surface;
}
