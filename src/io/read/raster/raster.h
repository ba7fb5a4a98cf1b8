// The steps of reading a file through GDAL: opening it, its samples, and its place on the planet.
#ifndef WW_IO_READ_RASTER_RASTER_H
#define WW_IO_READ_RASTER_RASTER_H

#include <gdal.h>

#include "base/params.h"
#include "io/read/input.h"

typedef struct ww_raster {
    GDALDatasetH dataset;
    const char *path;      // for messages
    const ww_input *input; // NULL, like `map`, if the file is no heightmap
    ww_heightmap *map;
    float *samples;  // the map's, while they can still be changed
    ww_arena *arena; // for what outlives the raster
    ww_arena scratch;
    const ww_progress *progress;
    int forgotten_rows;
    bool in_gdal;     // its settings and its error handler are ours until the raster is closed
    const char *kind; // "JPEG", also once `dataset` is a copy in memory
} ww_raster;

// Opens `path`, which messages call a `noun`. Close the raster whether or not this succeeds; GDAL
// prints nothing until then.
ww_status ww_open_raster(ww_raster *raster, const char *noun, ww_error *error);
void ww_close_raster(ww_raster *raster);

// For readers that GDAL lacks. The first is what ww_open_raster() does before it opens a file; the
// second makes grey, RGB or RGBA bands in memory.
void ww_begin_raster(ww_raster *raster);
ww_status ww_open_blank_raster(ww_raster *raster, int width, int height, int bands,
                               GDALDataType type, ww_error *error);

// Whether the file begins like one that ww_open_raster() knows.
bool ww_is_raster_file(const char *path);

// That hold a sample, which may be fewer than its type has.
int ww_band_bits(GDALRasterBandH band);

// "PNG, 16-bit grey"
void ww_describe_raster(const ww_raster *raster, char *words, size_t words_bytes);

ww_status ww_check_pixel_limits(const char *path, double width, double height, ww_error *error);
ww_status ww_refuse_damaged(const ww_raster *raster, ww_error *error);
ww_status ww_refuse_too_large(const ww_raster *raster, ww_error *error);

// Call it while reading downward, or GDAL's cache grows into a second copy of the file.
void ww_forget_rows_above(ww_raster *raster, int row);

// Puts a corrected copy in place of a dataset that GDAL would misread. False if it is damaged.
bool ww_mend_interlaced_png(ww_raster *raster);

// The same for a picture that its EXIF tag says to show turned or mirrored.
bool ww_turn_upright(ww_raster *raster);

// One number for each pixel, without gamma; NaN where the file is transparent or has no data.
ww_status ww_read_samples(ww_raster *raster, ww_error *error);

// Whether the file's georeference calls for new samples in place of those that were read.
bool ww_needs_warp(const ww_raster *raster);

// Gives the map the file's own bounds, if it has any, and turns its samples to fit them.
ww_status ww_apply_georeference(ww_raster *raster, ww_error *error);

#endif
