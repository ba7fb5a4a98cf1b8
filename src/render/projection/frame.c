// A map's frame: converting between its points and places, and choosing its size and window.
#include <limits.h>

#include "base/maths.h"
#include "render/projection/projection.h"

// Points and places

static double lon_deg_per_pt(const ww_frame *frame) {
    return ww_lon_span_deg(frame->bounds) / frame->width_pt;
}

static double lat_deg_per_pt(const ww_frame *frame) {
    return ww_lat_span_deg(frame->bounds) / frame->height_pt;
}

static ww_point plane_point(const ww_frame *frame, ww_point point_pt) {
    return ww_window_point(&frame->projection, point_pt.x / frame->width_pt,
                           point_pt.y / frame->height_pt);
}

ww_lat_lon ww_frame_place(const ww_frame *frame, ww_point point_pt) {
    if (frame->projection.in_use) {
        ww_lat_lon place;
        ww_unproject(&frame->projection, frame->bounds, plane_point(frame, point_pt), &place);
        return place;
    }
    return (ww_lat_lon){frame->bounds.north_deg - point_pt.y * lat_deg_per_pt(frame),
                        frame->bounds.west_deg + point_pt.x * lon_deg_per_pt(frame)};
}

ww_lat_lon ww_frame_middle(const ww_frame *frame) {
    return ww_frame_place(frame, (ww_point){frame->width_pt / 2, frame->height_pt / 2});
}

static bool box_holds(const ww_frame *frame, ww_point point_pt, double inset_pt) {
    return point_pt.x >= inset_pt && point_pt.x <= frame->width_pt - inset_pt &&
           point_pt.y >= inset_pt && point_pt.y <= frame->height_pt - inset_pt;
}

static bool projection_holds(const ww_frame *frame, ww_point point_pt) {
    return ww_projection_holds(&frame->projection, frame->bounds, plane_point(frame, point_pt));
}

bool ww_frame_has_place(const ww_frame *frame, ww_point point_pt) {
    return box_holds(frame, point_pt, 0) &&
           (!frame->projection.in_use || projection_holds(frame, point_pt));
}

bool ww_frame_holds(const ww_frame *frame, ww_point point_pt, double inset_pt) {
    const bool held = box_holds(frame, point_pt, inset_pt);
    if (!held || !frame->projection.in_use) {
        return held;
    }
    const bool centre_held = projection_holds(frame, point_pt);
    if (inset_pt == 0 || centre_held != (inset_pt > 0)) {
        return centre_held;
    }
    // An inset needs all four corners of a square on the map, and a margin outside only one.
    for (int corner = 0; corner < 4; corner++) {
        const ww_point at = {point_pt.x + (corner & 1 ? inset_pt : -inset_pt),
                             point_pt.y + (corner & 2 ? inset_pt : -inset_pt)};
        if (projection_holds(frame, at) != centre_held) {
            return !centre_held;
        }
    }
    return centre_held;
}

bool ww_frame_covers(const ww_frame *frame, ww_lat_lon place) {
    const ww_bounds *bounds = &frame->bounds;
    const double lon_deg = ww_bounds_nearest_lon_deg(*bounds, place.lon_deg);
    return place.lat_deg >= bounds->south_deg && place.lat_deg <= bounds->north_deg &&
           (ww_bounds_wrap(*bounds) ||
            (lon_deg >= bounds->west_deg && lon_deg <= bounds->east_deg));
}

ww_point ww_frame_plane_pt(const ww_frame *frame, ww_point on_plane) {
    const ww_point share = ww_window_share(&frame->projection, on_plane);
    return (ww_point){share.x * frame->width_pt, share.y * frame->height_pt};
}

// False if the place is off the map or behind the globe.
static bool project_to_frame(const ww_frame *frame, ww_lat_lon place, ww_point *point_pt) {
    const bool seen = ww_project_place(&frame->projection, place, point_pt);
    *point_pt = ww_frame_plane_pt(frame, *point_pt);
    return seen && ww_frame_covers(frame, place);
}

ww_point ww_frame_point_pt(const ww_frame *frame, ww_lat_lon place) {
    ww_point point;
    if (frame->projection.in_use) {
        ww_project_place(&frame->projection, place, &point);
        return ww_frame_plane_pt(frame, point);
    }
    return (ww_point){(place.lon_deg - frame->bounds.west_deg) / lon_deg_per_pt(frame),
                      (frame->bounds.north_deg - place.lat_deg) / lat_deg_per_pt(frame)};
}

bool ww_frame_shows(const ww_frame *frame, ww_lat_lon place) {
    const double rounding_pt = 1e-6;
    ww_point point;
    return frame->projection.in_use
               ? project_to_frame(frame, place, &point) && box_holds(frame, point, -rounding_pt)
               : box_holds(frame, ww_frame_point_pt(frame, place), 0);
}

bool ww_frame_joins(const ww_frame *frame, ww_lat_lon from, ww_lat_lon to) {
    const ww_map_projection *projection = &frame->projection;
    if (!projection->in_use) {
        return ww_frame_shows(frame, from) && ww_frame_shows(frame, to) &&
               fabs(from.lon_deg - to.lon_deg) < 180;
    }
    ww_point start;
    ww_point end;
    if (!project_to_frame(frame, from, &start) || !project_to_frame(frame, to, &end)) {
        return false;
    }
    // A line may leave a window on the map, and must then still be drawn up to its edge.
    const double length_pt = fabs(end.x - start.x) + fabs(end.y - start.y);
    return box_holds(frame, start, -length_pt) &&
           (projection->kind == WW_PROJECTION_ORTHOGRAPHIC ||
            fabs(ww_projection_lon_deg(projection, from.lon_deg) -
                 ww_projection_lon_deg(projection, to.lon_deg)) < 180);
}

ww_run ww_frame_run(const ww_frame *frame, int column, int row) {
    return (ww_run){column, row, frame->width_px, frame->height_px};
}

ww_run_places ww_frame_run_places(const ww_frame *frame, const ww_run *run) {
    ww_run_places places;
    const ww_map_projection *projection = &frame->projection;
    if (projection->in_use) {
        const ww_point first = ww_window_point(projection, (run->column + 0.5) / run->width_px,
                                               (run->row + 0.5) / run->height_px);
        ww_unproject_row(projection, frame->bounds, first, projection->window.width / run->width_px,
                         WW_RUN_PX, places.of);
        for (int i = ww_run_length(run); i > 0 && i < WW_RUN_PX; i++) {
            places.of[i] = places.of[i - 1];
        }
        return places;
    }
    const ww_bounds *bounds = &frame->bounds;
    const double lat_deg =
        bounds->north_deg - (run->row + 0.5) / run->height_px * ww_lat_span_deg(*bounds);
    const double deg_per_px = ww_lon_span_deg(*bounds) / run->width_px;
    for (int i = 0; i < WW_RUN_PX; i++) {
        places.of[i] =
            (ww_lat_lon){lat_deg, bounds->west_deg + (ww_run_column(run, i) + 0.5) * deg_per_px};
    }
    return places;
}

// In points for each radian of ground.
static ww_jacobian jacobian_at(const ww_frame *frame, ww_lat_lon place) {
    const ww_jacobian plane = ww_projection_jacobian(&frame->projection, place);
    const ww_map_projection *projection = &frame->projection;
    const double across = projection->in_use ? frame->width_pt / projection->window.width
                                             : 1 / (lon_deg_per_pt(frame) * WW_RAD_PER_DEG);
    const double down = projection->in_use ? frame->height_pt / projection->window.height
                                           : 1 / (lat_deg_per_pt(frame) * WW_RAD_PER_DEG);
    return (ww_jacobian){{plane.east.x * across, plane.east.y * down},
                         {plane.north.x * across, plane.north.y * down}};
}

ww_point ww_frame_vector(const ww_frame *frame, ww_lat_lon place, double east, double north) {
    const ww_jacobian jacobian = jacobian_at(frame, place);
    const double x = east * jacobian.east.x + north * jacobian.north.x;
    const double y = east * jacobian.east.y + north * jacobian.north.y;
    const double length = sqrt(x * x + y * y);
    const double gain = length > 0 ? sqrt(east * east + north * north) / length : 0;
    return (ww_point){x * gain, y * gain};
}

double ww_frame_km_per_pt(const ww_frame *frame, ww_lat_lon place, double radius_km) {
    const ww_jacobian jacobian = jacobian_at(frame, place);
    const double area = jacobian.east.x * jacobian.north.y - jacobian.east.y * jacobian.north.x;
    return radius_km * hypot(jacobian.east.y, jacobian.north.y) / fabs(area);
}

ww_grid ww_frame_grid(ww_arena *arena, const ww_frame *frame, double cell_pt) {
    return ww_grid_new(arena, (int)ceil(frame->width_pt / cell_pt),
                       (int)ceil(frame->height_pt / cell_pt),
                       frame->projection.in_use ? (ww_bounds){0} : frame->bounds);
}

ww_grid ww_fine_frame_grid(ww_arena *arena, const ww_frame *frame) {
    const double finest_pt = 2.5;
    const double finest_px = 1.5;
    return ww_frame_grid(arena, frame, fmax(finest_pt, finest_px / frame->px_per_pt));
}

ww_lat_lon ww_frame_cell_place(const ww_frame *frame, const ww_grid *grid, int column, int row) {
    if (!frame->projection.in_use) {
        return ww_grid_place(grid, column, row);
    }
    const ww_point point = ww_window_point(&frame->projection, (column + 0.5) / grid->width,
                                           (row + 0.5) / grid->height);
    ww_lat_lon place;
    ww_unproject(&frame->projection, frame->bounds, point, &place);
    return place;
}

ww_taps ww_frame_taps(const ww_frame *frame, const ww_grid *grid, ww_lat_lon place) {
    if (!frame->projection.in_use) {
        return ww_taps_at(grid, ww_grid_point(grid, place));
    }
    ww_point point;
    ww_project_place(&frame->projection, place, &point);
    const ww_point share = ww_window_share(&frame->projection, point);
    return ww_taps_at(grid, (ww_point){ww_clamp_double(share.x, -1, 2) * grid->width,
                                       ww_clamp_double(share.y, -1, 2) * grid->height});
}

// Choosing a frame

double ww_fitted_width(const ww_terrain *terrain, double box_width, double box_height) {
    return fmin(box_width, box_height * terrain->width / terrain->height);
}

static int whole_pixels(double pixels) {
    return (int)fmin(fmax(round(pixels), 1), INT_MAX);
}

static ww_frame sized_frame(ww_bounds bounds, double width, double height, double width_px,
                            double px_per_pt) {
    ww_frame frame = {.px_per_pt = px_per_pt, .bounds = bounds};
    frame.width_px = whole_pixels(width_px);
    // A sliver that is widened to one pixel is not made taller to match.
    const double drawn_px = width_px < 1 ? width_px : frame.width_px;
    frame.height_px = whole_pixels(drawn_px * height / width);
    frame.width_pt = frame.width_px / px_per_pt;
    frame.height_pt = frame.height_px / px_per_pt;
    return frame;
}

ww_frame ww_frame_of(const ww_terrain *terrain, double width_px, double px_per_pt) {
    return sized_frame(terrain->bounds, terrain->width, terrain->height, width_px, px_per_pt);
}

ww_lat_lon ww_frame_border_place(const ww_frame *frame, int step) {
    static const int corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    const int side_steps = WW_BORDER_STEPS / 4;
    const int along = ww_wrap_int(step, WW_BORDER_STEPS);
    const int *from = corners[along / side_steps];
    const int *to = corners[along / side_steps + 1];
    const double share = (double)(along % side_steps) / side_steps;
    const ww_bounds *bounds = &frame->bounds;
    const double middle_deg = ww_frame_middle_lon_deg(frame);
    const double span_deg = fmin(ww_lon_span_deg(*bounds), 360);
    return (ww_lat_lon){bounds->north_deg -
                            (from[1] + share * (to[1] - from[1])) * ww_lat_span_deg(*bounds),
                        middle_deg + (from[0] + share * (to[0] - from[0]) - 0.5) * span_deg};
}

// The box round the map's border on the plane. False if a globe hides any of that.
static bool find_extent(const ww_frame *frame, ww_box *extent) {
    ww_point least = {INFINITY, INFINITY};
    ww_point most = {-INFINITY, -INFINITY};
    bool seen = true;
    for (int step = 0; step < WW_BORDER_STEPS; step++) {
        ww_point point;
        seen = ww_project_place(&frame->projection, ww_frame_border_place(frame, step), &point) &&
               seen;
        least = (ww_point){fmin(least.x, point.x), fmin(least.y, point.y)};
        most = (ww_point){fmax(most.x, point.x), fmax(most.y, point.y)};
    }
    *extent = (ww_box){least.x, least.y, most.x - least.x, most.y - least.y};
    return seen && extent->width > 0 && extent->height > 0;
}

static ww_map_projection fitted_projection(ww_bounds bounds, const ww_scene_params *params) {
    const double least_on_globe = 0.5; // in radii; a smaller map would be lost on a whole globe
    const ww_lat_lon centre = isnan(params->centre_deg[0])
                                  ? (ww_lat_lon){(bounds.south_deg + bounds.north_deg) / 2,
                                                 (bounds.west_deg + bounds.east_deg) / 2}
                                  : (ww_lat_lon){params->centre_deg[0], params->centre_deg[1]};
    ww_frame frame = {.bounds = bounds,
                      .projection = ww_map_projection_of(params->projection, centre, bounds)};
    ww_box extent;
    const bool seen = find_extent(&frame, &extent);
    const bool small =
        seen && !ww_bounds_wrap(bounds) && fmax(extent.width, extent.height) < least_on_globe;
    frame.projection.shows_globe = frame.projection.shows_globe && !small;
    frame.projection.window = frame.projection.shows_globe ? (ww_box){-1, -1, 2, 2} : extent;
    return frame.projection;
}

ww_terrain ww_true_shape(const ww_terrain *terrain) {
    const double tolerance = 0.01;
    const double least_side = 4096; // so that whole pixels are fine enough
    const double wanted = ww_width_arc_deg(terrain->bounds) / ww_lat_span_deg(terrain->bounds);
    if (fabs(wanted * terrain->height / terrain->width - 1) < tolerance) {
        return (ww_terrain){terrain->width, terrain->height, .bounds = terrain->bounds};
    }
    const double proportions = ww_clamp_double(wanted, 1 / least_side, least_side);
    return (ww_terrain){(int)lround(least_side * fmax(proportions, 1)),
                        (int)lround(least_side / fmin(proportions, 1)), .bounds = terrain->bounds};
}

// Hexes are regular on the ground, where the pixels may not be square, as in a crop of a planet.
static ww_terrain flat_shape(const ww_terrain *terrain, const ww_scene_params *params) {
    return params->style == WW_STYLE_HEXCRAWL && !params->has_background ? ww_true_shape(terrain)
                                                                         : *terrain;
}

double ww_projected_proportions(const ww_terrain *terrain, const ww_scene_params *params) {
    if (params->projection == WW_PROJECTION_EQUIRECTANGULAR) {
        const ww_terrain shape = flat_shape(terrain, params);
        return (double)shape.width / shape.height;
    }
    const ww_box window = fitted_projection(terrain->bounds, params).window;
    return window.width / window.height;
}

double ww_projected_width(const ww_terrain *terrain, const ww_scene_params *params,
                          double box_width, double box_height) {
    const ww_terrain shape = flat_shape(terrain, params);
    return params->projection == WW_PROJECTION_EQUIRECTANGULAR
               ? ww_fitted_width(&shape, box_width, box_height)
               : fmin(box_width, box_height * ww_projected_proportions(terrain, params));
}

ww_frame ww_projected_frame(const ww_terrain *terrain, const ww_scene_params *params,
                            double width_px, double px_per_pt) {
    if (params->projection == WW_PROJECTION_EQUIRECTANGULAR) {
        const ww_terrain shape = flat_shape(terrain, params);
        return ww_frame_of(&shape, width_px, px_per_pt);
    }
    const ww_map_projection projection = fitted_projection(terrain->bounds, params);
    ww_frame frame = sized_frame(terrain->bounds, projection.window.width, projection.window.height,
                                 width_px, px_per_pt);
    frame.projection = projection;
    return frame;
}

ww_frame ww_frame_with_projection(ww_frame frame) {
    const ww_bounds map = frame.bounds;
    if (!frame.projection.in_use) {
        const double width_rad = ww_lon_span_deg(map) * WW_RAD_PER_DEG;
        frame.projection =
            ww_map_projection_of(WW_PROJECTION_EQUIRECTANGULAR, ww_frame_middle(&frame), map);
        frame.projection.window = (ww_box){-width_rad / 2, -map.north_deg * WW_RAD_PER_DEG,
                                           width_rad, ww_lat_span_deg(map) * WW_RAD_PER_DEG};
    }
    return frame;
}
