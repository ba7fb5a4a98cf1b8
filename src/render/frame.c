#include "render/frame.h"

#include <limits.h>

#include "base/maths.h"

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
    const double middle_deg =
        frame->lens.in_use ? frame->lens.middle_lon_deg : (bounds->west_deg + bounds->east_deg) / 2;
    const double span_deg = fmin(bounds->east_deg - bounds->west_deg, 360);
    return (ww_lat_lon){bounds->north_deg - (from[1] + share * (to[1] - from[1])) *
                                                (bounds->north_deg - bounds->south_deg),
                        middle_deg + (from[0] + share * (to[0] - from[0]) - 0.5) * span_deg};
}

// The box round the map's border on the plane. False if a globe hides any of that.
static bool find_extent(const ww_frame *frame, ww_box *extent) {
    ww_point least = {INFINITY, INFINITY};
    ww_point most = {-INFINITY, -INFINITY};
    bool seen = true;
    for (int step = 0; step < WW_BORDER_STEPS; step++) {
        ww_point point;
        seen = ww_lens_project(&frame->lens, ww_frame_border_place(frame, step), &point) && seen;
        least = (ww_point){fmin(least.x, point.x), fmin(least.y, point.y)};
        most = (ww_point){fmax(most.x, point.x), fmax(most.y, point.y)};
    }
    *extent = (ww_box){least.x, least.y, most.x - least.x, most.y - least.y};
    return seen && extent->width > 0 && extent->height > 0;
}

static ww_lens fitted_lens(ww_bounds bounds, const ww_options *options) {
    const double least_on_globe = 0.5; // in radii; a smaller map would be lost on a whole globe
    const ww_lat_lon centre = isnan(options->centre_deg[0])
                                  ? (ww_lat_lon){(bounds.south_deg + bounds.north_deg) / 2,
                                                 (bounds.west_deg + bounds.east_deg) / 2}
                                  : (ww_lat_lon){options->centre_deg[0], options->centre_deg[1]};
    ww_frame frame = {.bounds = bounds, .lens = ww_lens_of(options->projection, centre, bounds)};
    ww_box extent;
    const bool seen = find_extent(&frame, &extent);
    const bool small =
        seen && !ww_bounds_wrap(bounds) && fmax(extent.width, extent.height) < least_on_globe;
    frame.lens.shows_globe = frame.lens.shows_globe && !small;
    frame.lens.window = frame.lens.shows_globe ? (ww_box){-1, -1, 2, 2} : extent;
    return frame.lens;
}

double ww_projected_proportions(const ww_terrain *terrain, const ww_options *options) {
    if (options->projection == WW_PROJECTION_EQUIRECTANGULAR) {
        return (double)terrain->width / terrain->height;
    }
    const ww_box window = fitted_lens(terrain->bounds, options).window;
    return window.width / window.height;
}

double ww_projected_width(const ww_terrain *terrain, const ww_options *options, double box_width,
                          double box_height) {
    return options->projection == WW_PROJECTION_EQUIRECTANGULAR
               ? ww_fitted_width(terrain, box_width, box_height)
               : fmin(box_width, box_height * ww_projected_proportions(terrain, options));
}

ww_frame ww_projected_frame(const ww_terrain *terrain, const ww_options *options, double width_px,
                            double px_per_pt) {
    if (options->projection == WW_PROJECTION_EQUIRECTANGULAR) {
        return ww_frame_of(terrain, width_px, px_per_pt);
    }
    const ww_lens lens = fitted_lens(terrain->bounds, options);
    ww_frame frame =
        sized_frame(terrain->bounds, lens.window.width, lens.window.height, width_px, px_per_pt);
    frame.lens = lens;
    return frame;
}

static double lon_deg_per_pt(const ww_frame *frame) {
    return (frame->bounds.east_deg - frame->bounds.west_deg) / frame->width_pt;
}

static double lat_deg_per_pt(const ww_frame *frame) {
    return (frame->bounds.north_deg - frame->bounds.south_deg) / frame->height_pt;
}

static bool place_through_lens(const ww_frame *frame, ww_point point_pt, ww_lat_lon *place) {
    const ww_point point =
        ww_window_point(&frame->lens, point_pt.x / frame->width_pt, point_pt.y / frame->height_pt);
    return ww_lens_place(&frame->lens, frame->bounds, point, place);
}

ww_lat_lon ww_frame_place(const ww_frame *frame, ww_point point_pt) {
    ww_lat_lon place;
    if (frame->lens.in_use) {
        place_through_lens(frame, point_pt, &place);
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

bool ww_frame_has_place(const ww_frame *frame, ww_point point_pt) {
    ww_lat_lon place;
    return box_holds(frame, point_pt, 0) &&
           (!frame->lens.in_use || place_through_lens(frame, point_pt, &place));
}

bool ww_frame_holds(const ww_frame *frame, ww_point point_pt, double inset_pt) {
    const bool held = box_holds(frame, point_pt, inset_pt);
    if (!held || !frame->lens.in_use) {
        return held;
    }
    ww_lat_lon place;
    const bool centre_held = place_through_lens(frame, point_pt, &place);
    if (inset_pt == 0 || centre_held != (inset_pt > 0)) {
        return centre_held;
    }
    // An inset needs all four corners of a square on the map, and a margin outside only one.
    for (int corner = 0; corner < 4; corner++) {
        const ww_point at = {point_pt.x + (corner & 1 ? inset_pt : -inset_pt),
                             point_pt.y + (corner & 2 ? inset_pt : -inset_pt)};
        if (place_through_lens(frame, at, &place) != centre_held) {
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
    const ww_point share = ww_window_share(&frame->lens, on_plane);
    return (ww_point){share.x * frame->width_pt, share.y * frame->height_pt};
}

// False if the place is off the map or behind the globe.
static bool point_through_lens(const ww_frame *frame, ww_lat_lon place, ww_point *point_pt) {
    const bool seen = ww_lens_project(&frame->lens, place, point_pt);
    *point_pt = ww_frame_plane_pt(frame, *point_pt);
    return seen && ww_frame_covers(frame, place);
}

ww_point ww_frame_point_pt(const ww_frame *frame, ww_lat_lon place) {
    ww_point point;
    if (frame->lens.in_use) {
        ww_lens_project(&frame->lens, place, &point);
        return ww_frame_plane_pt(frame, point);
    }
    return (ww_point){(place.lon_deg - frame->bounds.west_deg) / lon_deg_per_pt(frame),
                      (frame->bounds.north_deg - place.lat_deg) / lat_deg_per_pt(frame)};
}

bool ww_frame_shows(const ww_frame *frame, ww_lat_lon place) {
    const double rounding_pt = 1e-6;
    ww_point point;
    return frame->lens.in_use
               ? point_through_lens(frame, place, &point) && box_holds(frame, point, -rounding_pt)
               : box_holds(frame, ww_frame_point_pt(frame, place), 0);
}

bool ww_frame_joins(const ww_frame *frame, ww_lat_lon from, ww_lat_lon to) {
    const ww_lens *lens = &frame->lens;
    if (!lens->in_use) {
        return ww_frame_shows(frame, from) && ww_frame_shows(frame, to) &&
               fabs(from.lon_deg - to.lon_deg) < 180;
    }
    ww_point start;
    ww_point end;
    if (!point_through_lens(frame, from, &start) || !point_through_lens(frame, to, &end)) {
        return false;
    }
    // A line may leave a window on the map, and must then still be drawn up to its edge.
    const double length_pt = fabs(end.x - start.x) + fabs(end.y - start.y);
    return box_holds(frame, start, -length_pt) &&
           (lens->projection == WW_PROJECTION_ORTHOGRAPHIC ||
            fabs(ww_lens_lon_deg(lens, from.lon_deg) - ww_lens_lon_deg(lens, to.lon_deg)) < 180);
}

ww_lat_lon ww_frame_pixel_place(const ww_frame *frame, int column, int row) {
    const ww_point centre = {(column + 0.5) / frame->px_per_pt, (row + 0.5) / frame->px_per_pt};
    return ww_frame_place(frame, centre);
}

ww_run ww_frame_run(const ww_frame *frame, int column, int row) {
    return (ww_run){column, row, frame->width_px, frame->height_px};
}

ww_run_places ww_frame_run_places(const ww_frame *frame, const ww_run *run) {
    ww_run_places places;
    const ww_lens *lens = &frame->lens;
    if (lens->in_use) {
        const ww_point first = ww_window_point(lens, (run->column + 0.5) / frame->width_px,
                                               (run->row + 0.5) / frame->height_px);
        ww_lens_places(lens, frame->bounds, first, lens->window.width / frame->width_px, WW_RUN_PX,
                       places.of);
        for (int i = ww_run_length(run); i > 0 && i < WW_RUN_PX; i++) {
            places.of[i] = places.of[i - 1];
        }
        return places;
    }
    const double lat_deg = ww_frame_pixel_place(frame, run->column, run->row).lat_deg;
    const double deg_per_pt = lon_deg_per_pt(frame);
    for (int i = 0; i < WW_RUN_PX; i++) {
        const double x_pt = (ww_run_column(run, i) + 0.5) / frame->px_per_pt;
        places.of[i] = (ww_lat_lon){lat_deg, frame->bounds.west_deg + x_pt * deg_per_pt};
    }
    return places;
}

// In points for each radian of ground.
static ww_stretch stretch_at(const ww_frame *frame, ww_lat_lon place) {
    const ww_stretch plane = ww_lens_stretch(&frame->lens, place);
    const ww_lens *lens = &frame->lens;
    const double across = lens->in_use ? frame->width_pt / lens->window.width
                                       : 1 / (lon_deg_per_pt(frame) * WW_RAD_PER_DEG);
    const double down = lens->in_use ? frame->height_pt / lens->window.height
                                     : 1 / (lat_deg_per_pt(frame) * WW_RAD_PER_DEG);
    return (ww_stretch){{plane.east.x * across, plane.east.y * down},
                        {plane.north.x * across, plane.north.y * down}};
}

ww_point ww_frame_vector(const ww_frame *frame, ww_lat_lon place, double east, double north) {
    const ww_stretch stretch = stretch_at(frame, place);
    const double x = east * stretch.east.x + north * stretch.north.x;
    const double y = east * stretch.east.y + north * stretch.north.y;
    const double length = sqrt(x * x + y * y);
    const double gain = length > 0 ? sqrt(east * east + north * north) / length : 0;
    return (ww_point){x * gain, y * gain};
}

double ww_frame_km_per_pt(const ww_frame *frame, ww_lat_lon place, double radius_km) {
    const ww_stretch stretch = stretch_at(frame, place);
    const double area = stretch.east.x * stretch.north.y - stretch.east.y * stretch.north.x;
    return radius_km * hypot(stretch.east.y, stretch.north.y) / fabs(area);
}
