// Files as another program writes them.
#ifndef WW_TESTS_FORMATS_GDAL_FILES_H
#define WW_TESTS_FORMATS_GDAL_FILES_H

#include <cpl_conv.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

#include "formats/reading.h"

// These three are as in support/files.h, for more formats.
static inline GDALDatasetH new_dataset(int width, int height, int bands, GDALDataType type,
                                       const float *samples) {
    GDALRegister_MEM();
    GDALDatasetH raster =
        GDALCreate(GDALGetDriverByName("MEM"), "", width, height, bands, type, NULL);
    assert_int_equal(GDALDatasetRasterIO(raster, GF_Write, 0, 0, width, height, (void *)samples,
                                         width, height, GDT_Float32, bands, NULL, 0, 0, 0),
                     CE_None);
    return raster;
}

static inline void place_dataset(GDALDatasetH raster, int epsg, double x, double y, double pixel_x,
                                 double pixel_y) {
    GDALSetGeoTransform(raster, (double[]){x, pixel_x, 0, y, 0, pixel_y});
    if (epsg != 0) {
        OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
        assert_int_equal(OSRImportFromEPSG(system, epsg), OGRERR_NONE);
        GDALSetSpatialRef(raster, system);
        OSRDestroySpatialReference(system);
    }
}

static const struct writer {
    const char *ending, *driver;
    void (*register_driver)(void);
    const char *options[3];
} writers[] = {
    {".png", "PNG", GDALRegister_PNG, {NULL}},
    {".jpg", "JPEG", GDALRegister_JPEG, {"QUALITY=100"}},
    {".webp", "WEBP", GDALRegister_WEBP, {"LOSSLESS=YES"}},
    {".bmp", "BMP", GDALRegister_BMP, {NULL}},
    {".pgm", "PNM", GDALRegister_PNM, {NULL}},
    {".asc", "AAIGrid", GDALRegister_AAIGrid, {NULL}},
    {".ter",
     "Terragen",
     GDALRegister_Terragen,
     {"MINUSERPIXELVALUE=-256", "MAXUSERPIXELVALUE=256"}},
    {"-premultiplied.tif", "GTiff", GDALRegister_GTiff, {"ALPHA=PREMULTIPLIED", "PHOTOMETRIC=RGB"}},
    {"", "GTiff", GDALRegister_GTiff, {NULL}},
};

static inline void save_dataset(GDALDatasetH raster, const char *name) {
    const struct writer *writer = writers;
    while (!g_str_has_suffix(name, writer->ending)) {
        writer++;
    }
    writer->register_driver();
    CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", "NO");
    GDALDatasetH file = GDALCreateCopy(GDALGetDriverByName(writer->driver), name, raster, false,
                                       (char **)writer->options, NULL, NULL);
    assert_non_null(file);
    GDALClose(file);
    CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", NULL);
    GDALClose(raster);
}

static inline ww_heightmap saved_by_gdal(GDALDatasetH raster, const char *name) {
    save_dataset(raster, name);
    return read_with(name, "");
}

#endif
