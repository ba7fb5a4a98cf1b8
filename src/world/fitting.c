// Edits that fit a map to what its author meant: pointing at its sea, its land and its mountains,
// and placing it on the planet.
#include <string.h>

#include "render/screen/screen.h"
#include "world/job.h"

// ---- Pointing ----

// The option's points as a user would type them, less any near this pixel. Returns their count.
static int list_other_points(const ww_world *world, const char *name, const double pixel[2],
                             GString *list) {
    const ww_heightmap *map = &world->map.heightmap;
    const double near_px = 1 + 0.004 * MAX(map->width, map->height);
    const double *points =
        (const void *)((const char *)&world->options + ww_option_named(name)->offset);
    int count = 0;
    for (int i = 0; i < 2 * WW_MOST_SEA_POINTS && !isnan(points[i]); i += 2) {
        if (hypot(points[i] - pixel[0], points[i + 1] - pixel[1]) > near_px) {
            g_string_append_printf(list, "%s%d,%d", count++ ? "," : "", (int)points[i],
                                   (int)points[i + 1]);
        }
    }
    return count;
}

// A click takes the place of an earlier one on the same spot, even one that said the opposite.
ww_status ww_world_point_out(ww_world *world, const char *option, ww_lat_lon place,
                             ww_error *error) {
    static const char *const options[] = {"sea-at", "land-at", "mountains-like", NULL};
    if (!option || !g_strv_contains(options, option)) {
        return ww_fail(error, WW_BAD_OPTION, "only sea-at, land-at and mountains-like take points");
    }
    WW_TRY(world->has_terrain ? WW_OK : ww_world_compute_to(world, WW_STAGE_TERRAIN, error));
    if (!world->map_is_file || !world->source.is_picture) {
        return ww_fail(error, WW_BAD_OPTION,
                       "this map was not read from a picture; paint its sea and land instead");
    }
    const ww_terrain *map = &world->model.terrains.map;
    const ww_source_grid *grid = &world->source.grid;
    double pixel[2];
    if (!isfinite(place.lat_deg + place.lon_deg) || !ww_bounds_hold(map->bounds, place) ||
        !ww_source_pixel_of(&world->scene, place.lat_deg, place.lon_deg, pixel)) {
        return ww_fail(error, WW_BAD_OPTION, "that place is off the map; choose one on it");
    }
    const char *rival = g_str_equal(option, "sea-at") ? "land-at" : "sea-at";
    g_autoptr(GString) own = g_string_new(NULL);
    g_autoptr(GString) rivals = g_string_new(NULL);
    if (list_other_points(world, option, pixel, own) == WW_MOST_SEA_POINTS) {
        return ww_fail(error, WW_BAD_OPTION,
                       "a picture can have %d such points; undo some, or paint the rest",
                       WW_MOST_SEA_POINTS);
    }
    (void)list_other_points(world, rival, pixel, rivals);
    g_string_append_printf(own, "%s%d,%d", own->len ? "," : "",
                           CLAMP((int)pixel[0], 0, MAX(grid->width, map->width) - 1),
                           CLAMP((int)pixel[1], 0, MAX(grid->height, map->height) - 1));
    ww_world_end_edit(world);
    const ww_status status = ww_edit_options(
        world,
        (const char *const[]){option, own->str, rival, rivals->len ? rivals->str : NULL, NULL},
        error);
    ww_world_end_edit(world);
    return status;
}

// ---- Placing ----

// The map keeps its middle longitude. It reaches at most once round the planet, and to a pole.
static ww_bounds fit_to_planet(const ww_world *world, ww_placing *placing) {
    const double least_km = 1;
    const ww_heightmap *map = &world->map.heightmap;
    const double tallness = map->samples ? (double)map->height / map->width : 1;
    const double km_per_deg = world->options.planet.radius_km * WW_RAD_PER_DEG;
    const double arc_deg =
        fmin(fmax(placing->width_km, least_km) / km_per_deg, fmin(360, 180 / tallness));
    const double half_deg = arc_deg * tallness / 2;
    const double limit_deg = fmax(fmin(90 - half_deg, acos(arc_deg / 360) / WW_RAD_PER_DEG), 0);
    const double lat_deg = fmin(fmax(placing->middle_lat_deg, -limit_deg), limit_deg);
    const double lon_deg = remainder(ww_middle_lon_deg(world->model.terrains.map.bounds), 360);
    const double half_lon_deg = fmin(arc_deg / ww_cos_deg(lat_deg), 360) / 2;
    *placing = (ww_placing){lat_deg, arc_deg * km_per_deg};
    return (ww_bounds){fmax(lat_deg - half_deg, -90), fmin(lat_deg + half_deg, 90),
                       lon_deg - half_lon_deg, lon_deg + half_lon_deg};
}

// In millionths, which no locale spells another way; rounded inward, so that it still fits.
static ww_words span_words(double from_deg, double to_deg) {
    return ww_words_of("%.0fe-6,%.0fe-6", ceil(1e6 * from_deg), floor(1e6 * to_deg));
}

ww_status ww_world_place(ww_world *world, ww_placing placing, ww_error *error) {
    if (!isfinite(placing.middle_lat_deg) || !(placing.width_km > 0)) {
        return ww_fail(error, WW_BAD_OPTION, "a map needs a latitude, and a width above 0");
    }
    WW_TRY(world->model.terrains.map.land ? WW_OK
                                          : ww_world_compute_to(world, WW_STAGE_TERRAIN, error));
    const char *names = NULL;
    WW_TRY(ww_pin_names(world, &names, error));
    const ww_bounds bounds = fit_to_planet(world, &placing);
    const ww_words lat = span_words(bounds.south_deg, bounds.north_deg);
    const ww_words lon = span_words(bounds.west_deg, bounds.east_deg);
    return ww_edit_options(world,
                           (const char *const[]){"lat", lat.text, "lon", lon.text,
                                                 names ? "labels" : NULL, names, NULL},
                           error);
}

ww_placing ww_world_draw_placing(ww_world *world, ww_placing placing, const ww_pixels *pixels,
                                 double px_per_pt) {
    const ww_bounds bounds = fit_to_planet(world, &placing);
    if (pixels->argb && pixels->width > 0 && pixels->height > 0 && px_per_pt > 0) {
        ww_draw_small_globe(&world->model.terrains.map, bounds, pixels, px_per_pt);
    }
    return placing;
}
