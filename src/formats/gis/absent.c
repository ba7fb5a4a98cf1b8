// For a build without GDAL and NetCDF. The first three say so, and the rest are never called.
#include <stdlib.h>

#include "formats/gis/gis.h"
#include "formats/wind/wind.h"

const char *ww_load_gdal(void) {
    return "a build of windwright with GDAL";
}

const char *ww_load_netcdf(void) {
    return "a build of windwright with libnetcdf";
}

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

ww_status ww_decode_with_gdal(ww_decoding *work, const char *driver, bool with_pixels) {
    abort();
}

bool ww_define_crs(ww_crs_definition definition, ww_crs *crs) {
    abort();
}

ww_reprojection *ww_open_reprojection(const char *wkt, const double transform[6]) {
    abort();
}

void ww_degrees_to_plane(const ww_reprojection *between, int count, double *x, double *y) {
    abort();
}

void ww_plane_to_degrees(const ww_reprojection *between, int count, double *x, double *y) {
    abort();
}

bool ww_box_to_degrees(const ww_reprojection *between, int points, ww_bounds box,
                       ww_bounds *bounds) {
    abort();
}

ww_status ww_read_netcdf_wind(const ww_wind_input *input) {
    abort();
}

void ww_close_reprojection(ww_reprojection *between) {
}
// NOLINTEND(misc-unused-parameters)
