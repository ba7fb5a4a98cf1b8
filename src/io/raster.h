// The steps of reading an open GDAL dataset: its samples, and its place on the planet.
#ifndef WW_IO_RASTER_H
#define WW_IO_RASTER_H

#include <gdal.h>

#include "base/arena.h"
#include "base/error.h"

typedef struct ww_raster {
    GDALDatasetH dataset;
    const char *path; // for messages
    ww_heightmap *map;
    float *samples; // the map's, while they can still be changed
    ww_arena *arena;
} ww_raster;

// Puts a corrected copy in place of a dataset that GDAL would misread. False if it is damaged.
bool ww_mend_interlaced_png(ww_raster *raster);

// One number for each pixel, without gamma; NaN where the file is transparent or has no data.
ww_status ww_read_samples(ww_raster *raster, ww_error *error);

// Gives the map the file's own bounds, if it has any, and turns its samples to fit them.
ww_status ww_apply_georeference(ww_raster *raster, ww_error *error);

#endif
