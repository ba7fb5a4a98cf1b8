// Opening a PNG or TIFF, with the checks that every kind of input needs.
#include <errno.h>
#include <gdal_frmts.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/read/raster.h"
#include "io/read/text_file.h"

static const char *const drivers[] = {"PNG", "GTiff", NULL};

// Registering all of GDAL's drivers would slow every start.
static void *register_drivers(void *unused) {
    GDALRegister_PNG();
    GDALRegister_GTiff();
    GDALRegister_MEM(); // for copies only: no file is opened with it
    return unused;
}

// The leading dot keeps GDAL from taking a name for one of its virtual paths, and the list of
// siblings keeps it from reading any file but this one.
static GDALDatasetH open_plain_file(const char *path) {
    static GOnce registered = G_ONCE_INIT;
    g_once(&registered, register_drivers, NULL);
    g_autofree char *plain = g_strconcat(g_path_is_absolute(path) ? "/." : "./", path, NULL);
    g_autofree char *name = g_path_get_basename(path);
    const char *const siblings[] = {name, NULL};
    return GDALOpenEx(plain, GDAL_OF_RASTER | GDAL_OF_READONLY, drivers, NULL, siblings);
}

static ww_status check_opened(ww_raster *raster, const char *noun, ww_error *error) {
    if (!raster->dataset || GDALGetRasterCount(raster->dataset) == 0) {
        return ww_fail(error, WW_BAD_FILE, "'%s' is %s; save the %s as a PNG or TIFF", raster->path,
                       CPLGetLastErrorType() >= CE_Failure ? "damaged or cut short"
                                                           : "in no format that can be read",
                       noun);
    }
    const int width = GDALGetRasterXSize(raster->dataset);
    const int height = GDALGetRasterYSize(raster->dataset);
    if (width > WW_MAX_INPUT_SIDE || height > WW_MAX_INPUT_SIDE ||
        width * height > WW_MAX_INPUT_PIXELS) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is %d by %d pixels, past the limit of %d a side and %d million in "
                       "all; scale it down",
                       raster->path, width, height, WW_MAX_INPUT_SIDE,
                       WW_MAX_INPUT_PIXELS / 1000000);
    }
    return ww_mend_interlaced_png(raster) ? WW_OK : ww_refuse_damaged(raster, error);
}

ww_status ww_refuse_damaged(const ww_raster *raster, ww_error *error) {
    return ww_fail(error, WW_BAD_FILE, "'%s' is damaged or cut short; save or download it again",
                   raster->path);
}

ww_status ww_refuse_too_large(const ww_raster *raster, ww_error *error) {
    return ww_fail(error, WW_NO_MEMORY, "'%s' does not fit in memory; scale it down", raster->path);
}

ww_status ww_open_raster(ww_raster *raster, const char *noun, ww_error *error) {
    CPLPushErrorHandler(CPLQuietErrorHandler);
    CPLErrorReset();
    WW_TRY(ww_check_readable(raster->path, "an image", error));
    raster->dataset = open_plain_file(raster->path);
    return check_opened(raster, noun, error);
}

void ww_forget_rows_above(ww_raster *raster, int row) {
    GDALRasterBandH first = GDALGetRasterBand(raster->dataset, 1);
    int block_width = 0;
    int block_rows = 0;
    GDALGetBlockSize(first, &block_width, &block_rows);
    // Blocks that are only partly read go too, so this waits until one has just ended.
    if (row / block_rows == raster->forgotten_rows / block_rows) {
        return;
    }
    raster->forgotten_rows = row;
    for (int band = 1; band <= GDALGetRasterCount(raster->dataset); band++) {
        (void)GDALFlushRasterCache(GDALGetRasterBand(raster->dataset, band));
    }
    (void)GDALFlushRasterCache(GDALGetMaskBand(first));
}

void ww_close_raster(ww_raster *raster) {
    ww_arena_free(&raster->scratch);
    if (raster->dataset) {
        GDALClose(raster->dataset);
    }
    CPLPopErrorHandler();
}
