#include "io/read/place/own_projection.h"

#include <math.h>

#include "base/geodesy.h"
#include "io/projection/reprojection.h"
#include "io/projection/turn_over.h"
#include "io/read/place/world_outline.h"

enum {
    LATTICE = 101 // points along each side of the file
};

// The box in the projection's coordinates, and whether each corner is a place on the planet.
static bool find_corners(const ww_reprojection *between, ww_source_grid *grid, ww_bounds *box) {
    double x[] = {0, grid->width, 0, grid->width};
    double y[] = {0, 0, grid->height, grid->height};
    *box = (ww_bounds){INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        double across = 0;
        double down = 0;
        GDALApplyGeoTransform(grid->transform, x[i], y[i], &across, &down);
        *box = (ww_bounds){fmin(box->south_deg, down), fmax(box->north_deg, down),
                           fmin(box->west_deg, across), fmax(box->east_deg, across)};
    }
    ww_pixels_to_degrees(between, 4, x, y);
    return !isnan(x[0] + x[1] + x[2] + x[3]);
}

// For a file that shows the planet's outline. Points of a lattice never quite reach that, so bounds
// that come near a pole, or near to going all round, are taken there.
static ww_bounds bounds_by_lattice(const ww_reprojection *between, const ww_source_grid *grid) {
    const double nearly_polar_deg = 80;
    const double nearly_round_deg = 350;
    OGRSpatialReferenceH own = OSRNewSpatialReference(grid->projection);
    const double middle_deg =
        OSRGetNormProjParm(own, SRS_PP_CENTRAL_MERIDIAN,
                           OSRGetNormProjParm(own, SRS_PP_LONGITUDE_OF_CENTER, 0, NULL), NULL);
    OSRDestroySpatialReference(own);
    const ww_bounds planet = {-90, 90, middle_deg - 180, middle_deg + 180};
    ww_bounds found = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (int i = 0; i < LATTICE * LATTICE; i++) {
        const int row = i / LATTICE;
        double lon_deg = (double)(i % LATTICE) * grid->width / (LATTICE - 1);
        double lat_deg = (double)row * grid->height / (LATTICE - 1);
        ww_pixels_to_degrees(between, 1, &lon_deg, &lat_deg);
        lon_deg = ww_bounds_nearest_lon_deg(planet, lon_deg);
        found = (ww_bounds){fmin(found.south_deg, lat_deg), fmax(found.north_deg, lat_deg),
                            fmin(found.west_deg, lon_deg), fmax(found.east_deg, lon_deg)};
    }
    const bool all_round = found.east_deg - found.west_deg > nearly_round_deg;
    return (ww_bounds){found.south_deg < -nearly_polar_deg ? -90 : found.south_deg,
                       found.north_deg > nearly_polar_deg ? 90 : found.north_deg,
                       all_round ? planet.west_deg : found.west_deg,
                       all_round ? planet.east_deg : found.east_deg};
}

// Whether the outline is the two sides of one meridian, as on most world maps but not a polar one.
static bool is_cut_along_meridian(const ww_reprojection *between, const ww_source_grid *grid) {
    const double just_inside_deg = 1e-6;
    double x[] = {grid->bounds.west_deg + just_inside_deg, grid->bounds.east_deg - just_inside_deg};
    double y[] = {0, 0};
    ww_degrees_to_pixels(between, 2, x, y);
    return ww_bounds_wrap(grid->bounds) && fabs(x[1] - x[0]) > grid->width / 2.0;
}

// A file may have room above and below the poles.
static void frame_between_poles(const ww_reprojection *between, ww_source_grid *grid) {
    const double middle_deg = (grid->bounds.west_deg + grid->bounds.east_deg) / 2;
    double x[] = {middle_deg, middle_deg};
    double y[] = {-90, 90};
    ww_degrees_to_pixels(between, 2, x, y);
    const double top = fmax(fmin(y[0], y[1]), 0);
    const double bottom = fmin(fmax(y[0], y[1]), grid->height);
    if (bottom - top > 2) {
        grid->frame.top = (int)round(top);
        grid->frame.bottom = (int)round(bottom);
    }
}

static bool find_bounds(const ww_reprojection *between, ww_source_grid *grid) {
    ww_bounds *bounds = &grid->bounds;
    ww_bounds box;
    if (find_corners(between, grid, &box)) {
        if (!OCTTransformBounds(between->inverse, box.west_deg, box.south_deg, box.east_deg,
                                box.north_deg, &bounds->west_deg, &bounds->south_deg,
                                &bounds->east_deg, &bounds->north_deg, LATTICE)) {
            return false;
        }
        bounds->east_deg =
            bounds->west_deg + ww_eastward_span_deg(bounds->west_deg, bounds->east_deg);
    } else {
        *bounds = bounds_by_lattice(between, grid);
        if (is_cut_along_meridian(between, grid)) {
            grid->rim_px = ww_rim_px(grid->width);
            frame_between_poles(between, grid);
        }
    }
    const double area =
        (bounds->north_deg - bounds->south_deg) * (bounds->east_deg - bounds->west_deg);
    return bounds->north_deg > bounds->south_deg && area > 0 && isfinite(area);
}

ww_status ww_find_own_grid(ww_raster *raster, ww_error *error) {
    const ww_heightmap *map = raster->map;
    ww_source_grid *grid = &raster->input->source->grid;
    *grid = (ww_source_grid){
        .width = map->width, .height = map->height, .frame = {0, 0, map->width, map->height}};
    (void)GDALGetGeoTransform(raster->dataset, grid->transform);
    if (raster->input->params->flip) {
        ww_reverse_rows(grid->transform, grid->height);
    }
    bool found = ww_set_grid_projection(grid, GDALGetSpatialRef(raster->dataset));
    if (found) {
        ww_reprojection between;
        found = ww_open_reprojection(&between, grid->projection, grid->transform) &&
                find_bounds(&between, grid);
        ww_close_reprojection(&between);
    }
    if (!found) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has a projection that cannot be undone; save it in latitude and "
                       "longitude (EPSG:4326)",
                       raster->path);
    }
    const bool is_named = raster->input->params->input_projection != WW_INPUT_EQUIRECTANGULAR;
    ww_remark(&raster->input->source->notes,
              "the %s is redrawn from its own projection by latitude and longitude%s",
              raster->input->noun, is_named ? ", so --input-projection is not used" : "");
    return WW_OK;
}
