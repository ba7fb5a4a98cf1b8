#include "io/files/libraries.h"

#include <gdal_frmts.h>
#include <ogr_srs_api.h>

#include "base/maths.h"

static void *register_each(void *unused) {
    GDALRegister_PNG();
    GDALRegister_GTiff();
    GDALRegister_MEM();
    return unused;
}

void ww_register_drivers(void) {
    static GOnce registered = G_ONCE_INIT;
    g_once(&registered, register_each, NULL);
}

// A planet of Earth's size borrows Earth's degrees, which every GIS takes without a question.
void ww_place_dataset(GDALDatasetH dataset, ww_bounds bounds, double radius_km) {
    const double turn_deg = bounds.west_deg >= 180 ? -360 : bounds.east_deg <= -180 ? 360 : 0;
    const double across_deg = (bounds.east_deg - bounds.west_deg) / GDALGetRasterXSize(dataset);
    const double down_deg = (bounds.south_deg - bounds.north_deg) / GDALGetRasterYSize(dataset);
    GDALSetGeoTransform(dataset, (double[]){bounds.west_deg + turn_deg, across_deg, 0,
                                            bounds.north_deg, 0, down_deg});
    OGRSpatialReferenceH planet = OSRNewSpatialReference(NULL);
    if (radius_km == WW_EARTH_RADIUS_KM) {
        OSRSetWellKnownGeogCS(planet, "WGS84");
    } else {
        OSRSetGeogCS(planet, "Planet", "Planet", "Planet", radius_km * 1000, 0, NULL, 0, NULL, 0);
    }
    OSRSetAxisMappingStrategy(planet, OAMS_TRADITIONAL_GIS_ORDER);
    GDALSetSpatialRef(dataset, planet);
    OSRDestroySpatialReference(planet);
}
