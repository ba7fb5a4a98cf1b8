// What the libraries that open files keep for the whole process.
#ifndef WW_IO_FILES_LIBRARIES_H
#define WW_IO_FILES_LIBRARIES_H

#include <gdal.h>
#include <glib.h>

#include "windwright.h"

// Lays a new raster over those bounds, by latitude and longitude.
void ww_place_dataset(GDALDatasetH dataset, ww_bounds bounds, double radius_km);

// Only those of GDAL's raster drivers that are used, as all of them would slow every start.
void ww_register_drivers(void);

#endif
