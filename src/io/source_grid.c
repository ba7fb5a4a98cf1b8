#include "io/source_grid.h"

#include <math.h>

ww_status ww_unproject_painting(const ww_source_grid *grid, const ww_heightmap *map,
                                ww_painting *painting, ww_arena *arena, ww_error *error) {
    (void)grid, (void)map, (void)painting, (void)arena, (void)error;
    return WW_OK;
}

ww_status ww_plan_overlay_grid(const ww_world *world, ww_overlay_grid *grid, ww_error *error) {
    (void)error;
    const ww_terrain *view = ww_world_view(world);
    const int asked_px = ww_world_options(world)->width_px;
    const int width = asked_px > 0 ? asked_px : view->width;
    const int height = (int)fmax(round((double)width * view->height / view->width), 1);
    const ww_bounds at = view->bounds;
    *grid = (ww_overlay_grid){width,
                              width,
                              height,
                              {at.west_deg, (at.east_deg - at.west_deg) / width, 0, at.north_deg, 0,
                               (at.south_deg - at.north_deg) / height}};
    return WW_OK;
}

ww_status ww_project_overlay(const ww_world *world, const ww_overlay_grid *grid, bool flat_colours,
                             cairo_surface_t **picture, ww_error *error) {
    (void)world, (void)grid, (void)flat_colours, (void)picture, (void)error;
    return WW_OK;
}

bool ww_source_pixel_of(const ww_world *world, double lat_deg, double lon_deg, double pixel[2]) {
    const ww_terrain *map = ww_world_map(world);
    const ww_bounds at = map->bounds;
    pixel[0] = (ww_bounds_nearest_lon_deg(at, lon_deg) - at.west_deg) /
               (at.east_deg - at.west_deg) * map->width;
    pixel[1] = (at.north_deg - lat_deg) / (at.north_deg - at.south_deg) * map->height;
    return true;
}

bool ww_source_place_of(const ww_world *world, const double pixel[2], double *lat_deg,
                        double *lon_deg) {
    const ww_terrain *map = ww_world_map(world);
    const ww_bounds at = map->bounds;
    *lon_deg = at.west_deg + (at.east_deg - at.west_deg) * pixel[0] / map->width;
    *lat_deg = at.north_deg - (at.north_deg - at.south_deg) * pixel[1] / map->height;
    return true;
}
