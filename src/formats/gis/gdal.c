// Every call to GDAL. It is given only bytes in memory, one driver at a time, and prints nothing.
#include <cpl_conv.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include "formats/gis/library.h"
#include "formats/image/decoding.h"

// clang-format off
#define FUNCTIONS(X) \
    X(CPLPopErrorHandler) X(CPLPushErrorHandler) X(CPLQuietErrorHandler) \
    X(CPLSetThreadLocalConfigOption) X(GDALClose) X(GDALDatasetRasterIO) X(GDALFlushCache) \
    X(GDALDataTypeIsFloating) X(GDALDataTypeIsSigned) X(GDALGetDataTypeSizeBits) \
    X(GDALGetGeoTransform) X(GDALGetMetadataItem) X(GDALGetRasterBand) X(GDALGetRasterCount) \
    X(GDALGetRasterDataType) X(GDALGetRasterNoDataValue) X(GDALGetRasterOffset) \
    X(GDALGetRasterScale) X(GDALGetRasterXSize) X(GDALGetRasterYSize) X(GDALGetSpatialRef) \
    X(GDALInvGeoTransform) X(GDALOpenEx) X(OCTDestroyCoordinateTransformation) \
    X(OCTNewCoordinateTransformation) X(OCTTransform) X(OCTTransformBounds) X(OSRCloneGeogCS) \
    X(OSRDestroySpatialReference) X(OSRExportToWktEx) X(OSRGetLinearUnits) X(OSRGetName) \
    X(OSRGetNormProjParm) X(OSRImportFromEPSG) X(OSRImportFromESRI) \
    X(OSRImportFromProj4) X(OSRImportFromWkt) \
    X(OSRIsGeographic) X(OSRIsProjected) X(OSRNewSpatialReference) X(OSRSetAxisMappingStrategy) \
    X(OSRSetLinearUnitsAndUpdateParameters) X(OSRSetUTM) X(VSIFCloseL) X(VSIFileFromMemBuffer) \
    X(VSIFree) X(VSIUnlink)

static struct { FUNCTIONS(WW_FUNCTION_POINTER) } gdal;
static const char *const names[] = {FUNCTIONS(WW_FUNCTION_NAME) NULL};
// clang-format on

static ww_library library = {"GDAL", WW_GDAL_FILE, names, .table = &gdal};

const char *ww_load_gdal(void) {
    return ww_load_library(&library);
}

static void hush(void) {
    gdal.CPLPushErrorHandler(gdal.CPLQuietErrorHandler);
}

static void describe_crs(OGRSpatialReferenceH system, ww_crs *crs) {
    crs->kind = gdal.OSRIsProjected(system)    ? WW_CRS_PROJECTED
                : gdal.OSRIsGeographic(system) ? WW_CRS_GEOGRAPHIC
                                               : WW_CRS_LOCAL;
    crs->m_per_unit = gdal.OSRGetLinearUnits(system, NULL);
    crs->central_meridian_deg = gdal.OSRGetNormProjParm(
        system, SRS_PP_CENTRAL_MERIDIAN,
        gdal.OSRGetNormProjParm(system, SRS_PP_LONGITUDE_OF_CENTER, 0, NULL), NULL);
    const char *name = gdal.OSRGetName(system);
    g_strlcpy(crs->name, name ? name : "the file's own", sizeof crs->name);
    char *wkt = NULL;
    const char *const format[] = {"FORMAT=WKT2", "MULTILINE=NO", NULL};
    if (gdal.OSRExportToWktEx(system, &wkt, format) != OGRERR_NONE ||
        g_strlcpy(crs->wkt, wkt, sizeof crs->wkt) >= sizeof crs->wkt) {
        crs->wkt[0] = '\0';
    }
    gdal.VSIFree(wkt);
}

bool ww_define_crs(ww_crs_definition definition, ww_crs *crs) {
    hush();
    OGRSpatialReferenceH system = gdal.OSRNewSpatialReference(NULL);
    OGRErr fault = definition.wkt         ? gdal.OSRImportFromWkt(system, (char **)&definition.wkt)
                   : definition.proj      ? gdal.OSRImportFromProj4(system, definition.proj)
                   : definition.prj_lines ? gdal.OSRImportFromESRI(system, definition.prj_lines)
                                          : gdal.OSRImportFromEPSG(system, definition.epsg);
    if (!fault && definition.utm_zone != 0) {
        fault = gdal.OSRSetUTM(system, abs(definition.utm_zone), definition.utm_zone > 0) ||
                gdal.OSRSetLinearUnitsAndUpdateParameters(system, "unit", definition.m_per_unit);
    }
    if (!fault) {
        describe_crs(system, crs);
    }
    gdal.OSRDestroySpatialReference(system);
    gdal.CPLPopErrorHandler();
    return !fault;
}

ww_reprojection *ww_open_reprojection(const char *wkt, const double transform[6]) {
    hush();
    ww_reprojection *between = g_new0(ww_reprojection, 1);
    memcpy(between->to_plane, transform, sizeof between->to_plane);
    OGRSpatialReferenceH plane = gdal.OSRNewSpatialReference(wkt);
    OGRSpatialReferenceH degrees = plane ? gdal.OSRCloneGeogCS(plane) : NULL;
    if (degrees) {
        gdal.OSRSetAxisMappingStrategy(plane, OAMS_TRADITIONAL_GIS_ORDER);
        gdal.OSRSetAxisMappingStrategy(degrees, OAMS_TRADITIONAL_GIS_ORDER);
        between->forward = gdal.OCTNewCoordinateTransformation(degrees, plane);
        between->inverse = gdal.OCTNewCoordinateTransformation(plane, degrees);
    }
    gdal.OSRDestroySpatialReference(degrees);
    gdal.OSRDestroySpatialReference(plane);
    if (!between->forward || !between->inverse ||
        !gdal.GDALInvGeoTransform(between->to_plane, between->to_pixel)) {
        ww_close_reprojection(between);
        return NULL;
    }
    return between;
}

void ww_close_reprojection(ww_reprojection *between) {
    if (between) {
        gdal.OCTDestroyCoordinateTransformation(between->forward);
        gdal.OCTDestroyCoordinateTransformation(between->inverse);
        gdal.CPLPopErrorHandler();
        g_free(between);
    }
}

// GDAL takes whole turns off a web map's longitude one at a time, so a vast one never ends.
static bool is_within_reach(double x, double y) {
    const double farthest = 1e10; // in metres, 250 times round the Earth
    return fabs(x) < farthest && fabs(y) < farthest;
}

static void transform_points(void *transformation, int count, double *x, double *y) {
    for (int i = 0; i < count; i++) {
        if (!is_within_reach(x[i], y[i])) {
            x[i] = y[i] = HUGE_VAL;
        }
    }
    (void)gdal.OCTTransform(transformation, count, x, y, NULL);
}

void ww_degrees_to_plane(const ww_reprojection *between, int count, double *x, double *y) {
    transform_points(between->forward, count, x, y);
}

void ww_plane_to_degrees(const ww_reprojection *between, int count, double *x, double *y) {
    transform_points(between->inverse, count, x, y);
}

bool ww_box_to_degrees(const ww_reprojection *between, int points, ww_bounds box,
                       ww_bounds *bounds) {
    return is_within_reach(box.west_deg, box.south_deg) &&
           is_within_reach(box.east_deg, box.north_deg) &&
           gdal.OCTTransformBounds(between->inverse, box.west_deg, box.south_deg, box.east_deg,
                                   box.north_deg, &bounds->west_deg, &bounds->south_deg,
                                   &bounds->east_deg, &bounds->north_deg, points);
}

// All of GDAL's drivers would take far longer than the one that is wanted.
static bool register_driver(const char *driver) {
    static GMutex lock;
    void (*add)(void) = NULL;
    void *found = dlsym(library.handle, ww_words_of("GDALRegister_%s", driver).text);
    memcpy(&add, &found, sizeof add);
    if (add) {
        g_mutex_lock(&lock);
        add();
        g_mutex_unlock(&lock);
    }
    return add != NULL;
}

static void read_place(ww_decoding *work, GDALDatasetH dataset) {
    work->image.is_placed = gdal.GDALGetGeoTransform(dataset, work->transform) == CE_None;
    OGRSpatialReferenceH system = gdal.GDALGetSpatialRef(dataset);
    work->crs.kind = WW_CRS_NONE;
    if (system) {
        describe_crs(system, &work->crs);
    }
}

static ww_status read_pixels(ww_decoding *work, GDALDatasetH dataset) {
    const int rows_at_once = 64; // GDAL's cache would otherwise grow into a second copy
    ww_decoded_image *image = &work->image;
    GDALRasterBandH band = gdal.GDALGetRasterBand(dataset, 1);
    const GDALDataType own = gdal.GDALGetRasterDataType(band);
    WW_TRY(ww_allocate_image(work, gdal.GDALGetRasterXSize(dataset),
                             gdal.GDALGetRasterYSize(dataset),
                             MIN(gdal.GDALGetRasterCount(dataset), 4),
                             own == GDT_UInt16 ? WW_RAW_UINT16 : WW_RAW_FLOAT32));
    const char *bits = gdal.GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    work->bits = bits ? (int)strtol(bits, NULL, 10) : gdal.GDALGetDataTypeSizeBits(own);
    work->has_floats = gdal.GDALDataTypeIsFloating(own);
    image->full = work->has_floats ? 1 : ldexpf(1, work->bits - gdal.GDALDataTypeIsSigned(own)) - 1;
    image->scale = gdal.GDALGetRasterScale(band, NULL);
    image->offset = gdal.GDALGetRasterOffset(band, NULL);
    image->no_data[0] = (float)gdal.GDALGetRasterNoDataValue(band, &image->no_data_channels);
    const int size = (int)ww_sample_bytes(image->type);
    for (int top = 0; top < image->height; top += rows_at_once) {
        const int rows = MIN(rows_at_once, image->height - top);
        WW_TRY(ww_report_decoded(work, top, image->height));
        if (gdal.GDALDatasetRasterIO(dataset, GF_Read, 0, top, image->width, rows,
                                     ww_image_row(image, top), image->width, rows,
                                     own == GDT_UInt16 ? own : GDT_Float32, image->channels, NULL,
                                     size * image->channels, 0, size) != CE_None) {
            return ww_refuse_damaged(work);
        }
        (void)gdal.GDALFlushCache(dataset);
    }
    return WW_OK;
}

ww_status ww_decode_with_gdal(ww_decoding *work, const char *driver, bool with_pixels) {
    static const char strict_jpeg[] = "GDAL_ERROR_ON_LIBJPEG_WARNING"; // or a cut-off one is grey
    if (!register_driver(driver)) {
        return ww_fail(
            work->error, WW_BAD_FILE,
            "'%s' needs GDAL's %s driver, which is not installed; save it as a PNG or TIFF",
            work->file->name, driver);
    }
    const ww_words name = ww_words_of("/vsimem/windwright-%p.map", (void *)work);
    hush();
    gdal.CPLSetThreadLocalConfigOption(strict_jpeg, "YES");
    (void)gdal.VSIFCloseL(
        gdal.VSIFileFromMemBuffer(name.text, (GByte *)work->file->bytes, work->file->count, false));
    GDALDatasetH dataset =
        gdal.GDALOpenEx(name.text, GDAL_OF_RASTER, (const char *const[]){driver, NULL}, NULL,
                        (const char *const[]){strrchr(name.text, '/') + 1, NULL});
    ww_status status =
        dataset && gdal.GDALGetRasterCount(dataset) > 0 ? WW_OK : ww_refuse_damaged(work);
    if (status == WW_OK && with_pixels) {
        status = read_pixels(work, dataset);
    }
    if (dataset) {
        read_place(work, dataset);
        (void)gdal.GDALClose(dataset);
    }
    (void)gdal.VSIUnlink(name.text);
    gdal.CPLSetThreadLocalConfigOption(strict_jpeg, NULL);
    gdal.CPLPopErrorHandler();
    return status;
}
