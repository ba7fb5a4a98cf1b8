#include <gdal_alg.h>
#include <ogr_srs_api.h>

#include "base/maths.h"
#include "io/read/raster.h"

// GDAL's affine map from a pixel's corner to the file's coordinates.
typedef struct geotransform {
    double x, x_per_column, x_per_row, y, y_per_column, y_per_row;
} geotransform;

typedef union transform_terms {
    geotransform named;
    double terms[6];
} transform_terms;

static ww_bounds extent_of(const geotransform *place, const ww_heightmap *map) {
    const double x_across = place->x_per_column * map->width;
    const double x_down = place->x_per_row * map->height;
    const double y_across = place->y_per_column * map->width;
    const double y_down = place->y_per_row * map->height;
    return (ww_bounds){place->y + fmin(y_across, 0) + fmin(y_down, 0),
                       place->y + fmax(y_across, 0) + fmax(y_down, 0),
                       place->x + fmin(x_across, 0) + fmin(x_down, 0),
                       place->x + fmax(x_across, 0) + fmax(x_down, 0)};
}

static void swap(float *a, float *b) {
    const float held = *a;
    *a = *b;
    *b = held;
}

static void turn_north_up(ww_raster *raster, const geotransform *place) {
    const size_t width = raster->map->width;
    const size_t height = raster->map->height;
    float *samples = raster->samples;
    for (size_t row = 0; place->y_per_row > 0 && row < height / 2; row++) {
        for (size_t column = 0; column < width; column++) {
            swap(&samples[row * width + column], &samples[(height - 1 - row) * width + column]);
        }
    }
    for (size_t row = 0; place->x_per_column < 0 && row < height; row++) {
        for (size_t column = 0; column < width / 2; column++) {
            swap(&samples[row * width + column], &samples[row * width + width - 1 - column]);
        }
    }
}

// Past the file's edge its last pixels go on: empty corners would be taken for a coast.
static float sample_between_pixels(const ww_heightmap *map, double x, double y) {
    const double across = fmin(fmax(x - 0.5, 0), map->width - 1);
    const double down = fmin(fmax(y - 0.5, 0), map->height - 1);
    const size_t left = (size_t)across;
    const size_t right = (size_t)ceil(across);
    const float *upper = map->samples + (size_t)down * map->width;
    const float *lower = map->samples + (size_t)ceil(down) * map->width;
    const float east = (float)(across - floor(across));
    const float south = (float)(down - floor(down));
    const float blended = ww_mix(ww_mix(upper[left], upper[right], east),
                                 ww_mix(lower[left], lower[right], east), south);
    const float nearest = (south < 0.5f ? upper : lower)[east < 0.5f ? left : right];
    // Blending across a shore would push the land out into a sea that is stored as 0.
    return isfinite(blended) && blended > 0 && nearest > 0 ? blended : nearest;
}

static ww_status resample(ww_raster *raster, void *to_source, ww_error *error) {
    ww_heightmap *map = raster->map;
    float *warped = WW_NEW(raster->arena, float, (size_t)map->width *(size_t)map->height);
    double *x = WW_NEW(&raster->scratch, double, map->width);
    double *y = WW_NEW(&raster->scratch, double, map->width);
    double *z = WW_NEW(&raster->scratch, double, map->width);
    int *found = WW_NEW(&raster->scratch, int, map->width);
    if (raster->arena->failed || raster->scratch.failed) {
        return ww_fail_memory(error);
    }
    const double tolerance_px = 0.05;
    void *quick = GDALCreateApproxTransformer(GDALGenImgProjTransform, to_source, tolerance_px);
    ww_status status = WW_OK;
    for (int row = 0; row < map->height && status == WW_OK; row++) {
        status = ww_report(raster->progress, "reprojecting", (double)row / map->height, error);
        for (int column = 0; column < map->width; column++) {
            x[column] = column + 0.5;
            y[column] = row + 0.5;
            z[column] = 0;
            found[column] = false;
        }
        GDALApproxTransform(quick, true, map->width, x, y, z, found);
        for (int column = 0; column < map->width; column++) {
            warped[(size_t)row * map->width + column] =
                found[column] ? sample_between_pixels(map, x[column], y[column]) : NAN;
        }
    }
    GDALDestroyApproxTransformer(quick);
    map->samples = raster->samples = warped;
    return status;
}

static bool find_bounds(OGRSpatialReferenceH own, OGRSpatialReferenceH degrees, ww_bounds extent,
                        ww_bounds *bounds) {
    const int points_per_edge = 101;
    OGRCoordinateTransformationH to_degrees = OCTNewCoordinateTransformation(own, degrees);
    const bool found =
        to_degrees &&
        OCTTransformBounds(to_degrees, extent.west_deg, extent.south_deg, extent.east_deg,
                           extent.north_deg, &bounds->west_deg, &bounds->south_deg,
                           &bounds->east_deg, &bounds->north_deg, points_per_edge);
    OCTDestroyCoordinateTransformation(to_degrees);
    bounds->east_deg += bounds->east_deg <= bounds->west_deg ? 360 : 0;
    return found && bounds->north_deg > bounds->south_deg && isfinite(bounds->east_deg);
}

// Redraws the map by latitude and longitude on its own planet, with as many pixels as it had.
static ww_status warp(ww_raster *raster, OGRSpatialReferenceH own, const transform_terms *place,
                      ww_error *error) {
    ww_heightmap *map = raster->map;
    OGRSpatialReferenceH degrees = OSRCloneGeogCS(own);
    void *to_source = NULL;
    if (degrees) {
        OSRSetAxisMappingStrategy(degrees, OAMS_TRADITIONAL_GIS_ORDER);
    }
    if (degrees && find_bounds(own, degrees, extent_of(&place->named, map), &map->bounds)) {
        const ww_bounds bounds = map->bounds;
        const transform_terms target = {
            .named = {.x = bounds.west_deg,
                      .x_per_column = (bounds.east_deg - bounds.west_deg) / map->width,
                      .y = bounds.north_deg,
                      .y_per_row = (bounds.south_deg - bounds.north_deg) / map->height}};
        to_source =
            GDALCreateGenImgProjTransformer4(own, place->terms, degrees, target.terms, NULL);
    }
    OSRDestroySpatialReference(degrees);
    if (!to_source) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has a projection that cannot be undone; save it in latitude and "
                       "longitude (EPSG:4326)",
                       raster->path);
    }
    const ww_status status = resample(raster, to_source, error);
    GDALDestroyGenImgProjTransformer(to_source);
    map->placed = true;
    ww_note(&raster->input->source->notes,
            "the %s is redrawn from its own projection by latitude and longitude",
            raster->input->noun);
    return status;
}

// Some tools write degrees and name no coordinate system.
static bool could_be_degrees(ww_bounds extent) {
    return extent.south_deg >= -91 && extent.north_deg <= 91 && extent.west_deg >= -361 &&
           extent.east_deg <= 361 && extent.east_deg - extent.west_deg <= 362;
}

static bool is_rotated(const geotransform *place) {
    return place->x_per_row != 0 || place->y_per_column != 0;
}

bool ww_needs_warp(const ww_raster *raster) {
    transform_terms place;
    if (GDALGetGeoTransform(raster->dataset, place.terms) != CE_None) {
        return false;
    }
    OGRSpatialReferenceH own = GDALGetSpatialRef(raster->dataset);
    return own && (OSRIsProjected(own) || (OSRIsGeographic(own) && is_rotated(&place.named)));
}

ww_status ww_apply_georeference(ww_raster *raster, ww_error *error) {
    transform_terms place;
    if (GDALGetGeoTransform(raster->dataset, place.terms) != CE_None) {
        return WW_OK;
    }
    ww_heightmap *map = raster->map;
    map->in_metres = true;
    OGRSpatialReferenceH own = GDALGetSpatialRef(raster->dataset);
    if (ww_needs_warp(raster)) {
        return warp(raster, own, &place, error);
    }
    turn_north_up(raster, &place.named);
    map->bounds = extent_of(&place.named, map);
    map->placed =
        own ? OSRIsGeographic(own) : !is_rotated(&place.named) && could_be_degrees(map->bounds);
    return WW_OK;
}
