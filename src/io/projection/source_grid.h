// Between a file's own projection and the latitudes and longitudes on which the model works.
#ifndef WW_IO_PROJECTION_SOURCE_GRID_H
#define WW_IO_PROJECTION_SOURCE_GRID_H

#include <cairo.h>

#include "io/projection/reprojection.h"
#include "render/scene.h"

// Where an overlay's pixels lie.
typedef struct ww_overlay_grid {
    int drawn_width_px; // at which to draw it by latitude and longitude
    int width_px, height_px;
    double transform[6]; // as in ww_source_grid; in degrees if the source has no projection
} ww_overlay_grid;

// Follows the options `width` and `crop`; a crop of a projected file is the box of its pixels round
// that part. Needs the terrain stage.
ww_status ww_plan_overlay_grid(const ww_scene *scene, ww_overlay_grid *grid, ww_error *error);

// Replaces a picture of the view by one on that grid, if they differ. Blends no colours if
// `flat_colours` is set. On failure the picture stays the caller's.
ww_status ww_project_overlay(const ww_scene *scene, const ww_overlay_grid *grid, bool flat_colours,
                             cairo_surface_t **picture, ww_error *error);

// Between a place and the pixels of the whole input file, counted from its top left corner, so
// that the first pixel's centre is (0.5, 0.5). False if there is no such place or pixel.
bool ww_source_pixel_of(const ww_scene *scene, double lat_deg, double lon_deg, double pixel[2]);
bool ww_source_place_of(const ww_scene *scene, const double pixel[2], double *lat_deg,
                        double *lon_deg);

// The same for many points, on one thread: opening a projection takes far longer than using it.
typedef struct ww_source_locator {
    ww_bounds placed, own;
    bool projected, ready;
    ww_reprojection between;
} ww_source_locator;

ww_source_locator ww_open_source_locator(const ww_scene *scene);
void ww_close_source_locator(ww_source_locator *locator);
bool ww_locate_place(const ww_source_locator *locator, double lat_deg, double lon_deg,
                     double pixel[2]);
bool ww_locate_pixel(const ww_source_locator *locator, const double pixel[2], double *lat_deg,
                     double *lon_deg);

#endif
