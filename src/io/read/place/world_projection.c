#include "io/read/place/world_projection.h"

#include <glib.h>

#include "base/geodesy.h"
#include "base/maths.h"
#include "io/projection/reprojection.h"
#include "io/projection/turn_over.h"
#include "io/read/place/world_outline.h"

static const struct {
    const char *name, *definition;
} projections[] = {
    [WW_INPUT_MERCATOR] = {"Mercator", "+proj=merc"},
    [WW_INPUT_ROBINSON] = {"Robinson", "+proj=robin"},
    [WW_INPUT_EQUAL_EARTH] = {"Equal Earth", "+proj=eqearth"},
    [WW_INPUT_WINKEL_TRIPEL] = {"Winkel Tripel", "+proj=wintri +lat_1=50.4598"},
};

static const double mercator_limit_deg = 89;
static const double nearly_polar_deg = 75; // from here a Mercator's edges are drawn on to the poles
static const double most_stretch = 1.03;   // that passes without a warning

// The map's edges in the projection's metres, in which it is centred from west to east.
typedef struct extent {
    double half_width, bottom, top;
} extent;

static double radius_m(const ww_import_params *params) {
    return params->terrain.radius_km * 1000;
}

static ww_bounds asked_bounds(const ww_import_params *params) {
    ww_bounds bounds = {-90, 90, -180, 180};
    if (!isnan(params->terrain.lat_deg[0])) {
        bounds.south_deg = params->terrain.lat_deg[0];
        bounds.north_deg = params->terrain.lat_deg[1];
    }
    if (!isnan(params->terrain.lon_deg[0])) {
        bounds.west_deg = params->terrain.lon_deg[0];
        bounds.east_deg = bounds.west_deg + ww_eastward_span_deg(params->terrain.lon_deg[0],
                                                                 params->terrain.lon_deg[1]);
    }
    return bounds;
}

static ww_status check_options(const ww_import_params *params, ww_bounds asked, ww_error *error) {
    const char *name = projections[params->input_projection].name;
    if (params->input_projection != WW_INPUT_MERCATOR) {
        return ww_bounds_are_globe(asked) && isnan(params->terrain.width_km)
                   ? WW_OK
                   : ww_fail(error, WW_BAD_OPTION,
                             "a map in the %s projection is a whole planet; drop {lat}, {lon} and "
                             "{width-km}, and use {crop} for a part",
                             name);
    }
    if (!isnan(params->terrain.width_km)) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "a Mercator map has no one scale; give {lat} or {lon} in place of {width-km}");
    }
    if (!isnan(params->terrain.lat_deg[0]) &&
        fmax(fabs(asked.south_deg), fabs(asked.north_deg)) > mercator_limit_deg) {
        return ww_fail(error, WW_BAD_OPTION,
                       "a Mercator map cannot reach a pole; keep {lat} within %g degrees, or leave "
                       "it out",
                       mercator_limit_deg);
    }
    return WW_OK;
}

static bool define_projection(const ww_import_params *params, ww_source_grid *grid) {
    char middle[G_ASCII_DTOSTR_BUF_SIZE];
    char radius[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr(middle, sizeof middle,
                   remainder((grid->bounds.west_deg + grid->bounds.east_deg) / 2, 360));
    g_ascii_dtostr(radius, sizeof radius, radius_m(params));
    g_autofree char *definition = g_strconcat(projections[params->input_projection].definition,
                                              " +lon_0=", middle, " +R=", radius, NULL);
    OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
    const bool defined = OSRImportFromProj4(system, definition) == OGRERR_NONE &&
                         ww_set_grid_projection(grid, system);
    OSRDestroySpatialReference(system);
    return defined;
}

static bool trace_outline(const ww_source_grid *grid, ww_world_outline *outline, extent *edges) {
    const int pole = WW_OUTLINE_POINTS - 1;
    const double just_inside_deg = 1e-9;
    ww_reprojection between;
    const bool opened =
        ww_open_reprojection(&between, grid->projection, (const double[]){0, 1, 0, 0, 0, 1});
    for (int i = 0; i <= pole; i++) {
        outline->x[i] = grid->bounds.east_deg - just_inside_deg;
        outline->y[i] = 90.0 * i / pole;
    }
    if (opened) {
        ww_degrees_to_pixels(&between, WW_OUTLINE_POINTS, outline->x, outline->y);
    }
    ww_close_reprojection(&between);
    *edges = (extent){outline->x[0], -outline->y[pole], outline->y[pole]};
    for (int i = 0; i <= pole; i++) {
        outline->x[i] /= edges->half_width;
        outline->y[i] /= edges->top;
    }
    return opened;
}

static ww_found_outline find_outline(const ww_raster *raster, const ww_world_outline *outline) {
    const double sea_level = raster->input->params->terrain.sea_level;
    return ww_find_world_outline(raster->map, isnan(sea_level) ? 0 : (float)sea_level, outline);
}

static void warn_of_misfit(const ww_raster *raster, ww_found_outline found) {
    const ww_import_params *params = raster->input->params;
    if (found.spills || found.hollow) {
        ww_warn(&raster->input->source->notes,
                "the map does not fit the outline of the %s projection; check "
                "{input-projection}, and trim off any title or legend",
                projections[params->input_projection].name);
    }
}

static bool fit_outline(const ww_raster *raster, ww_source_grid *grid, extent *edges) {
    ww_world_outline outline;
    if (!trace_outline(grid, &outline, edges)) {
        return false;
    }
    const ww_found_outline found = find_outline(raster, &outline);
    warn_of_misfit(raster, found);
    grid->frame = found.frame;
    grid->rim_px = found.rim_px;
    return true;
}

// Only a margin on all four sides is one: plain rows alone may be a polar sea or an ice cap.
static void find_mercator_frame(const ww_raster *raster, ww_source_grid *grid) {
    ww_world_outline square;
    for (int i = 0; i < WW_OUTLINE_POINTS; i++) {
        const double along = 2.0 * i / (WW_OUTLINE_POINTS - 1);
        square.x[i] = fmin(2 - along, 1);
        square.y[i] = fmin(along, 1);
    }
    const ww_found_outline found = find_outline(raster, &square);
    const ww_pixel_box box = found.frame;
    if (box.left > 0 && box.top > 0 && box.right < grid->width && box.bottom < grid->height) {
        grid->frame = box;
        grid->rim_px = found.rim_px;
    }
}

static double tallness_of(ww_pixel_box frame) {
    return (double)(frame.bottom - frame.top) / (frame.right - frame.left);
}

// What the options leave open follows from the shape, as a Mercator's pixels are square.
static extent fit_mercator(const ww_import_params *params, ww_source_grid *grid) {
    ww_bounds *bounds = &grid->bounds;
    const double tallness = tallness_of(grid->frame);
    double half_width_rad = (bounds->east_deg - bounds->west_deg) / 2 * WW_RAD_PER_DEG;
    double top_rad = half_width_rad * tallness;
    double bottom_rad = -top_rad;
    if (isnan(params->terrain.lat_deg[0])) {
        const double edge_deg = atan(sinh(top_rad)) / WW_RAD_PER_DEG;
        bounds->north_deg = ww_bounds_wrap(*bounds) && edge_deg >= nearly_polar_deg ? 90 : edge_deg;
        bounds->south_deg = -bounds->north_deg;
    } else {
        top_rad = asinh(tan(bounds->north_deg * WW_RAD_PER_DEG));
        bottom_rad = asinh(tan(bounds->south_deg * WW_RAD_PER_DEG));
        const double square_rad = (top_rad - bottom_rad) / 2 / tallness;
        if (isnan(params->terrain.lon_deg[0]) && square_rad * most_stretch < WW_PI) {
            half_width_rad = square_rad;
            bounds->east_deg = half_width_rad / WW_RAD_PER_DEG;
            bounds->west_deg = -bounds->east_deg;
        }
    }
    const double scale_m = radius_m(params);
    return (extent){half_width_rad * scale_m, bottom_rad * scale_m, top_rad * scale_m};
}

static void lay_over_frame(const ww_import_params *params, extent edges, ww_source_grid *grid) {
    const ww_pixel_box frame = grid->frame;
    double *transform = grid->transform;
    transform[1] = 2 * edges.half_width / (frame.right - frame.left);
    transform[0] = -edges.half_width - frame.left * transform[1];
    transform[5] = (edges.bottom - edges.top) / (frame.bottom - frame.top);
    transform[3] = edges.top - frame.top * transform[5];
    if (params->flip) {
        ww_reverse_rows(transform, frame.top + frame.bottom);
    }
}

static void note_fit(const ww_import_params *params, const ww_source_grid *grid, ww_notes *notes) {
    const char *name = projections[params->input_projection].name;
    const int width = grid->frame.right - grid->frame.left;
    const int height = grid->frame.bottom - grid->frame.top;
    const double stretch = fabs(grid->transform[5] / grid->transform[1]);
    if (width < grid->width - 2 * grid->rim_px || height < grid->height - 2 * grid->rim_px) {
        ww_remark(notes,
                  "the map fills %d by %d pixels, from %d,%d; the margin round it is ignored",
                  width, height, grid->frame.left, grid->frame.top);
    }
    if (fmax(stretch, 1 / stretch) > most_stretch) {
        ww_warn(
            notes,
            "the map is %d by %d pixels, where the %s projection would make it %d by "
            "%.0f, so it is taken to be stretched; trim any margin, or check {input-projection}%s",
            width, height, name, width, height * stretch,
            params->input_projection == WW_INPUT_MERCATOR ? ", --lat and --lon" : "");
    }
}

ww_status ww_find_world_grid(ww_raster *raster, ww_error *error) {
    const ww_import_params *params = raster->input->params;
    const ww_heightmap *map = raster->map;
    ww_source_grid *grid = &raster->input->source->grid;
    *grid = (ww_source_grid){.width = map->width,
                             .height = map->height,
                             .bounds = asked_bounds(params),
                             .frame = {0, 0, map->width, map->height}};
    WW_TRY(check_options(params, grid->bounds, error));
    extent edges = {0};
    bool defined = define_projection(params, grid);
    if (params->input_projection == WW_INPUT_MERCATOR) {
        find_mercator_frame(raster, grid);
        edges = fit_mercator(params, grid);
    } else {
        defined = defined && fit_outline(raster, grid, &edges);
    }
    if (!defined) {
        return ww_fail(
            error, WW_BAD_FILE,
            "'%s' cannot be redrawn, as PROJ does not know the %s projection; reinstall it",
            raster->path, projections[params->input_projection].name);
    }
    lay_over_frame(params, edges, grid);
    note_fit(params, grid, &raster->input->source->notes);
    return WW_OK;
}
