// What a file's georeference, or the lack of one, says about where its pixels lie.
#include <ogr_srs_api.h>
#include <string.h>

#include "base/units.h"
#include "io/projection/turn_over.h"
#include "io/read/place/own_projection.h"
#include "io/read/place/warp.h"
#include "io/read/place/world_projection.h"
#include "io/read/raster/raster.h"
#include "terrain/place.h"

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

static void turn_samples(ww_raster *raster, bool upside_down, bool mirrored) {
    ww_turn_over(raster->samples, raster->map->width, raster->map->height, upside_down, mirrored);
}

// The samples come with the option `flip` obeyed, which an overlay must undo as well.
static void turn_north_up(ww_raster *raster, bool south_first, bool mirrored) {
    const bool upside_down = south_first != raster->input->params->flip;
    turn_samples(raster, south_first, mirrored);
    raster->input->source->grid = (ww_source_grid){0};
    if (upside_down || mirrored) {
        raster->input->source->grid = (ww_source_grid){.width = raster->map->width,
                                                       .height = raster->map->height,
                                                       .upside_down = upside_down,
                                                       .mirrored = mirrored};
    }
}

static bool is_rotated(const geotransform *place) {
    return place->x_per_row != 0 || place->y_per_column != 0;
}

// Some tools write degrees and name no coordinate system. Others count pixels from zero.
static bool could_be_degrees(const geotransform *place, ww_bounds extent) {
    const bool counts_pixels =
        place->x_per_column == 1 && extent.west_deg == 0 && extent.south_deg == 0;
    return !counts_pixels && !is_rotated(place) && extent.south_deg >= -91 &&
           extent.north_deg <= 91 && extent.west_deg >= -361 && extent.east_deg <= 361 &&
           extent.east_deg - extent.west_deg <= 362;
}

// Cells of a metre, or Terragen's 30, are what programs write when nobody has set a size.
static void size_by_cells(ww_raster *raster, double cell_m) {
    const double terragen_default_m = 30;
    const double least_width_km = 10;
    ww_heightmap *map = raster->map;
    ww_import_params params = *raster->input->params;
    if (params.terrain.globe || !isnan(params.terrain.lat_deg[0]) ||
        !isnan(params.terrain.lon_deg[0]) || !isnan(params.terrain.width_km) ||
        strcmp(raster->input->noun, "planet") == 0) {
        return;
    }
    params.terrain.width_km = cell_m * map->width / 1000;
    const bool is_default = strcmp(raster->kind, "Terragen") == 0 && cell_m == terragen_default_m;
    map->placed = cell_m > 1 && !is_default && params.terrain.width_km >= least_width_km &&
                  isfinite(params.terrain.width_km) &&
                  ww_place_map(map, false, &params.terrain, &map->bounds, NULL, NULL) == WW_OK;
    if (map->placed) {
        const ww_unit unit = ww_unit_of(params.terrain.units, WW_HEIGHT);
        ww_remark(&raster->input->source->notes,
                  "the map names no place, so only its size is its own, from cells of %g %s; "
                  "{lat} S,N places it, and {width-km} resizes it",
                  ww_in_unit(unit, cell_m), unit.symbol);
    }
}

static void place_unwarped(ww_raster *raster, const geotransform *place) {
    ww_heightmap *map = raster->map;
    OGRSpatialReferenceH own = GDALGetSpatialRef(raster->dataset);
    turn_north_up(raster, place->y_per_row > 0, place->x_per_column < 0);
    map->bounds = extent_of(place, map);
    map->placed = own ? OSRIsGeographic(own) : could_be_degrees(place, map->bounds);
    if (!map->placed) {
        const double m_per_unit = own ? OSRGetLinearUnits(own, NULL) : 1;
        size_by_cells(raster, hypot(place->x_per_column, place->y_per_column) * m_per_unit);
    }
}

static bool has_own_projection(const ww_raster *raster) {
    transform_terms place;
    if (GDALGetGeoTransform(raster->dataset, place.terms) != CE_None) {
        return false;
    }
    OGRSpatialReferenceH own = GDALGetSpatialRef(raster->dataset);
    return own && (OSRIsProjected(own) || (OSRIsGeographic(own) && is_rotated(&place.named)));
}

bool ww_needs_warp(const ww_raster *raster) {
    return raster->input->params->input_projection != WW_INPUT_EQUIRECTANGULAR ||
           has_own_projection(raster);
}

ww_status ww_apply_georeference(ww_raster *raster, ww_error *error) {
    transform_terms place;
    const bool georeferenced = GDALGetGeoTransform(raster->dataset, place.terms) == CE_None;
    raster->map->in_metres |= georeferenced;
    if (ww_needs_warp(raster)) {
        // The grid speaks of the file's own order of rows.
        turn_samples(raster, raster->input->params->flip, false);
        WW_TRY(has_own_projection(raster) ? ww_find_own_grid(raster, error)
                                          : ww_find_world_grid(raster, error));
        return ww_warp(raster, error);
    }
    if (georeferenced) {
        place_unwarped(raster, &place.named);
    } else {
        turn_north_up(raster, false, false);
    }
    return WW_OK;
}
