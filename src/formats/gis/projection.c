// How a projected file's pixels lie on the planet, and the part of it that they cover.
#include <glib.h>
#include <string.h>

#include "base/maths.h"
#include "formats/gis/gis.h"

ww_bounds ww_extent_of(const double transform[6], int width, int height) {
    const double x_across = transform[1] * width;
    const double x_down = transform[2] * height;
    const double y_across = transform[4] * width;
    const double y_down = transform[5] * height;
    return (ww_bounds){transform[3] + fmin(y_across, 0) + fmin(y_down, 0),
                       transform[3] + fmax(y_across, 0) + fmax(y_down, 0),
                       transform[0] + fmin(x_across, 0) + fmin(x_down, 0),
                       transform[0] + fmax(x_across, 0) + fmax(x_down, 0)};
}

void ww_reverse_rows(double transform[6], int height) {
    for (double *axis = transform; axis < transform + 6; axis += 3) {
        axis[0] += axis[2] * height;
        axis[2] = 0 - axis[2];
    }
}

static void begin_grid(ww_source_grid *grid, const ww_heightmap *map) {
    memset(grid, 0, sizeof *grid);
    grid->width = grid->frame.right = map->width;
    grid->height = grid->frame.bottom = map->height;
}

static bool take_crs(ww_source_grid *grid, const ww_crs *crs) {
    memcpy(grid->projection, crs->wkt, sizeof grid->projection);
    memcpy(grid->projection_name, crs->name, sizeof grid->projection_name);
    return crs->wkt[0] != '\0';
}

// Finding a planet's outline in a picture, by the plain background round it.

enum {
    OUTLINE_POINTS = 91
};

// From the equator to a pole, as shares of half the map's width and height.
typedef struct world_outline {
    double x[OUTLINE_POINTS], y[OUTLINE_POINTS];
} world_outline;

typedef struct found_outline {
    ww_pixel_box frame; // the whole picture if no margin can be told from the map
    int rim_px;         // that is not to be trusted, inside the outline
    bool spills;        // much that is not background lies outside it
    bool hollow;        // most of its rim is a background that would be land
} found_outline;

// Smoothing mixes the background into the pixels along an outline, or a thin line is drawn there.
static int least_rim_px(int width) {
    const int width_per_rim_px = 2000;
    return 1 + width / width_per_rim_px;
}

typedef struct backdrop {
    const ww_heightmap *map;
    float background, tolerance;
} backdrop;

// Unlike ww_grid_range(), it passes over NaN.
static float range_of(const ww_heightmap *map) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        lowest = ww_min(map->samples[i], lowest);
        highest = ww_max(map->samples[i], highest);
    }
    return highest - lowest;
}

static bool is_background(const backdrop *seen, int column, int row) {
    const float sample = seen->map->samples[(size_t)row * seen->map->width + column];
    return isnan(seen->background) ? isnan(sample)
                                   : fabsf(sample - seen->background) <= seen->tolerance;
}

static ww_pixel_box box_of_content(const backdrop *seen) {
    ww_pixel_box box = {seen->map->width, seen->map->height, 0, 0};
    for (int row = 0; row < seen->map->height; row++) {
        for (int column = 0; column < seen->map->width; column++) {
            if (!is_background(seen, column, row)) {
                box.left = column < box.left ? column : box.left;
                box.right = column >= box.right ? column + 1 : box.right;
                box.top = row < box.top ? row : box.top;
                box.bottom = row + 1;
            }
        }
    }
    return box;
}

// The pixel at one of 4 * OUTLINE_POINTS points along the outline's sides, moved in by
// `inset_px`. False if that is outside the box.
static bool point_on_ring(const world_outline *outline, ww_pixel_box box, double inset_px,
                          int point, int pixel[2]) {
    const double half_width = (box.right - box.left) / 2.0;
    const double half_height = (box.bottom - box.top) / 2.0;
    const double x = outline->x[point / 4] * (half_width - inset_px) * (point & 1 ? 1 : -1);
    const double y = outline->y[point / 4] * (half_height - inset_px) * (point & 2 ? 1 : -1);
    pixel[0] = box.left + (int)(half_width + x);
    pixel[1] = box.top + (int)(half_height + y);
    return fabs(x) < half_width && fabs(y) < half_height;
}

// `inset` is a share of the box's height.
static double share_drawn(const backdrop *seen, const world_outline *outline, ww_pixel_box box,
                          double inset) {
    int points = 0;
    int drawn = 0;
    for (int i = 0; i < 4 * OUTLINE_POINTS; i++) {
        int pixel[2];
        if (point_on_ring(outline, box, inset * (box.bottom - box.top), i, pixel)) {
            points++;
            drawn += !is_background(seen, pixel[0], pixel[1]);
        }
    }
    return points > 0 ? (double)drawn / points : 0;
}

static double share_of_land(const ww_heightmap *map, float sea_level, const world_outline *outline,
                            ww_pixel_box box, double inset_px) {
    int land = 0;
    for (int i = 0; i < 4 * OUTLINE_POINTS; i++) {
        int pixel[2];
        land += point_on_ring(outline, box, inset_px, i, pixel) &&
                map->samples[(size_t)pixel[1] * map->width + pixel[0]] > sea_level;
    }
    return land / (4.0 * OUTLINE_POINTS);
}

// A drawn border, or a JPEG's ripples, show as more land along the outline than further in.
static int measure_rim_px(const ww_heightmap *map, float sea_level, const world_outline *outline,
                          ww_pixel_box frame) {
    const double most_excess = 0.06;
    const int rows_per_rim_px = 20;
    const int least_px = least_rim_px(map->width);
    const int most_px =
        ww_clamp_int((frame.bottom - frame.top) / rows_per_rim_px, 0, 12 * least_px);
    const double inland = share_of_land(map, sea_level, outline, frame, most_px);
    for (int inset_px = most_px - 1; inset_px > least_px; inset_px--) {
        if (share_of_land(map, sea_level, outline, frame, inset_px) > inland + most_excess) {
            return inset_px + 2; // a ring moves in less far where the outline slants
        }
    }
    return least_px;
}

static found_outline find_world_outline(const ww_heightmap *map, float sea_level,
                                        const world_outline *outline) {
    const double inside = 0.015;
    const double outside = -0.02;
    const double nearly_all = 0.85;
    const double much = 0.25;
    // Shares of the range of greys. The wide one sees past a JPEG's ripples, if the map allows it.
    const float tolerances[] = {0.25F, 0.03F};
    const float range = range_of(map);
    ww_pixel_box frame = {0, 0, map->width, map->height};
    backdrop seen = {map, map->samples[0], 0};
    for (int i = 0; i < 2; i++) {
        seen.tolerance = tolerances[i] * range;
        const ww_pixel_box content = box_of_content(&seen);
        // If the sea has the background's colour, the content is only the land, and has no rim.
        if (content.right > 0 && share_drawn(&seen, outline, content, inside) > nearly_all &&
            share_drawn(&seen, outline, content, outside) < much) {
            frame = content;
            break;
        }
    }
    return (found_outline){frame, measure_rim_px(map, sea_level, outline, frame),
                           share_drawn(&seen, outline, frame, outside) > much,
                           seen.background > sea_level &&
                               share_drawn(&seen, outline, frame, inside) < much};
}

// A picture whose projection is named by the option `input-projection`.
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
    ww_crs crs;
    return ww_define_crs((ww_crs_definition){.proj = definition}, &crs) && take_crs(grid, &crs);
}

static bool trace_outline(const ww_source_grid *grid, world_outline *outline, extent *edges) {
    const int pole = OUTLINE_POINTS - 1;
    const double just_inside_deg = 1e-9;
    ww_reprojection *between =
        ww_open_reprojection(grid->projection, (const double[]){0, 1, 0, 0, 0, 1});
    if (!between) {
        return false;
    }
    for (int i = 0; i <= pole; i++) {
        outline->x[i] = grid->bounds.east_deg - just_inside_deg;
        outline->y[i] = 90.0 * i / pole;
    }
    ww_degrees_to_pixels(between, OUTLINE_POINTS, outline->x, outline->y);
    ww_close_reprojection(between);
    *edges = (extent){outline->x[0], -outline->y[pole], outline->y[pole]};
    for (int i = 0; i <= pole; i++) {
        outline->x[i] /= edges->half_width;
        outline->y[i] /= edges->top;
    }
    return true;
}

static found_outline find_outline(const ww_map_input *input, const ww_heightmap *map,
                                  const world_outline *outline) {
    const double sea_level = input->params->terrain.sea_level;
    return find_world_outline(map, isnan(sea_level) ? 0 : (float)sea_level, outline);
}

static void warn_of_misfit(const ww_map_input *input, found_outline found) {
    const ww_import_params *params = input->params;
    if (found.spills || found.hollow) {
        ww_warn(&input->source->notes,
                "the map does not fit the outline of the %s projection; check "
                "{input-projection}, and trim off any title or legend",
                projections[params->input_projection].name);
    }
}

static bool fit_outline(const ww_map_input *input, const ww_heightmap *map, ww_source_grid *grid,
                        extent *edges) {
    world_outline outline;
    if (!trace_outline(grid, &outline, edges)) {
        return false;
    }
    const found_outline found = find_outline(input, map, &outline);
    warn_of_misfit(input, found);
    grid->frame = found.frame;
    grid->rim_px = found.rim_px;
    return true;
}

// Only a margin on all four sides is one: plain rows alone may be a polar sea or an ice cap.
static void find_mercator_frame(const ww_map_input *input, const ww_heightmap *map,
                                ww_source_grid *grid) {
    world_outline square;
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        const double along = 2.0 * i / (OUTLINE_POINTS - 1);
        square.x[i] = fmin(2 - along, 1);
        square.y[i] = fmin(along, 1);
    }
    const found_outline found = find_outline(input, map, &square);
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

ww_status ww_find_world_grid(const ww_map_input *input, const ww_heightmap *map, ww_error *error) {
    const ww_import_params *params = input->params;

    ww_source_grid *grid = &input->source->grid;
    begin_grid(grid, map);
    grid->bounds = asked_bounds(params);
    WW_TRY(check_options(params, grid->bounds, error));
    extent edges = {0};
    bool defined = define_projection(params, grid);
    if (params->input_projection == WW_INPUT_MERCATOR) {
        find_mercator_frame(input, map, grid);
        edges = fit_mercator(params, grid);
    } else {
        defined = defined && fit_outline(input, map, grid, &edges);
    }
    if (!defined) {
        return ww_fail(
            error, WW_BAD_FILE,
            "'%s' cannot be redrawn, as PROJ does not know the %s projection; reinstall it",
            input->file->name, projections[params->input_projection].name);
    }
    lay_over_frame(params, edges, grid);
    note_fit(params, grid, &input->source->notes);
    return WW_OK;
}

// A file that names its own projection.
enum {
    LATTICE = 101 // points along each side of the file
};

static bool has_corners_on_planet(const ww_reprojection *between, const ww_source_grid *grid) {
    double x[] = {0, grid->width, 0, grid->width};
    double y[] = {0, 0, grid->height, grid->height};
    ww_pixels_to_degrees(between, 4, x, y);
    return !isnan(x[0] + x[1] + x[2] + x[3]);
}

// For a file that shows the planet's outline. Points of a lattice never quite reach that, so bounds
// that come near a pole, or near to going all round, are taken there.
static ww_bounds bounds_by_lattice(const ww_reprojection *between, const ww_source_grid *grid,
                                   double middle_deg) {
    const double near_pole_deg = 80;
    const double nearly_round_deg = 350;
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
    return (ww_bounds){found.south_deg < -near_pole_deg ? -90 : found.south_deg,
                       found.north_deg > near_pole_deg ? 90 : found.north_deg,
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

static bool find_bounds(const ww_reprojection *between, ww_source_grid *grid, double middle_deg) {
    ww_bounds *bounds = &grid->bounds;
    if (has_corners_on_planet(between, grid)) {
        const ww_bounds box = ww_extent_of(grid->transform, grid->width, grid->height);
        if (!ww_box_to_degrees(between, LATTICE, box, bounds)) {
            return false;
        }
        bounds->east_deg =
            bounds->west_deg + ww_eastward_span_deg(bounds->west_deg, bounds->east_deg);
    } else {
        *bounds = bounds_by_lattice(between, grid, middle_deg);
        if (is_cut_along_meridian(between, grid)) {
            grid->rim_px = least_rim_px(grid->width);
            frame_between_poles(between, grid);
        }
    }
    const double area =
        (bounds->north_deg - bounds->south_deg) * (bounds->east_deg - bounds->west_deg);
    return bounds->north_deg > bounds->south_deg && area > 0 && isfinite(area);
}

ww_status ww_find_own_grid(const ww_map_input *input, const ww_heightmap *map, const ww_crs *crs,
                           const double transform[6], ww_error *error) {
    ww_source_grid *grid = &input->source->grid;
    begin_grid(grid, map);
    memcpy(grid->transform, transform, sizeof grid->transform);
    if (input->params->flip) {
        ww_reverse_rows(grid->transform, grid->height);
    }
    ww_reprojection *between =
        take_crs(grid, crs) ? ww_open_reprojection(grid->projection, grid->transform) : NULL;
    const bool found = between && find_bounds(between, grid, crs->central_meridian_deg);
    ww_close_reprojection(between);
    if (!found) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has a projection that cannot be undone; save it in latitude and "
                       "longitude (EPSG:4326)",
                       input->file->name);
    }
    const bool is_named = input->params->input_projection != WW_INPUT_EQUIRECTANGULAR;
    ww_remark(&input->source->notes,
              is_named ? "the %s is redrawn from its own projection by latitude and longitude, so "
                         "{input-projection} is not used"
                       : "the %s is redrawn from its own projection by latitude and longitude",
              input->noun);
    return WW_OK;
}
