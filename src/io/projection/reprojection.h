// Points, and rows of them, between a projected raster's pixels and its projection's own degrees.
#ifndef WW_IO_PROJECTION_REPROJECTION_H
#define WW_IO_PROJECTION_REPROJECTION_H

#include <gdal.h>
#include <ogr_srs_api.h>

#include "base/arena.h"
#include "import/source.h"

typedef struct ww_reprojection {
    OGRCoordinateTransformationH forward, inverse;
    double to_plane[6], to_pixel[6];
} ww_reprojection;

// Lays a new raster over those bounds, by latitude and longitude.
void ww_place_dataset(GDALDatasetH dataset, ww_bounds bounds, double radius_km);

// False if the WKT does not fit.
bool ww_set_grid_projection(ww_source_grid *grid, OGRSpatialReferenceH system);

// Close it whether or not this succeeds; GDAL prints nothing until then.
bool ww_open_reprojection(ww_reprojection *between, const char *projection,
                          const double transform[6]);
void ww_close_reprojection(ww_reprojection *between);

// Both work in place, with longitude as x, and give NaN for what is off the planet.
void ww_degrees_to_pixels(const ww_reprojection *between, int count, double *x, double *y);
void ww_pixels_to_degrees(const ww_reprojection *between, int count, double *x, double *y);

typedef void ww_conversion(const ww_reprojection *between, int count, double *x, double *y);

typedef struct ww_point_row {
    ww_conversion *convert;
    int count;
    double first_x, step_x; // before converting
    double pixel_size;      // after it; points are right to a small part of this
    double *x, *y;
} ww_point_row;

void ww_allocate_point_row(ww_point_row *row, ww_arena *arena);

// Fills the row's x and y, interpolating wherever the projection is nearly straight.
void ww_convert_row(const ww_reprojection *between, const ww_point_row *row, double y);

#endif
