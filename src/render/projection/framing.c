// Choosing a frame: its size, its lens, and the window that just holds the map.
#include <limits.h>

#include "base/maths.h"
#include "render/projection/frame.h"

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
        seen = ww_lens_project(&frame->lens, ww_frame_border_place(frame, step), &point) && seen;
        least = (ww_point){fmin(least.x, point.x), fmin(least.y, point.y)};
        most = (ww_point){fmax(most.x, point.x), fmax(most.y, point.y)};
    }
    *extent = (ww_box){least.x, least.y, most.x - least.x, most.y - least.y};
    return seen && extent->width > 0 && extent->height > 0;
}

static ww_lens fitted_lens(ww_bounds bounds, const ww_scene_params *params) {
    const double least_on_globe = 0.5; // in radii; a smaller map would be lost on a whole globe
    const ww_lat_lon centre = isnan(params->centre_deg[0])
                                  ? (ww_lat_lon){(bounds.south_deg + bounds.north_deg) / 2,
                                                 (bounds.west_deg + bounds.east_deg) / 2}
                                  : (ww_lat_lon){params->centre_deg[0], params->centre_deg[1]};
    ww_frame frame = {.bounds = bounds, .lens = ww_lens_of(params->projection, centre, bounds)};
    ww_box extent;
    const bool seen = find_extent(&frame, &extent);
    const bool small =
        seen && !ww_bounds_wrap(bounds) && fmax(extent.width, extent.height) < least_on_globe;
    frame.lens.shows_globe = frame.lens.shows_globe && !small;
    frame.lens.window = frame.lens.shows_globe ? (ww_box){-1, -1, 2, 2} : extent;
    return frame.lens;
}

double ww_projected_proportions(const ww_terrain *terrain, const ww_scene_params *params) {
    if (params->projection == WW_PROJECTION_EQUIRECTANGULAR) {
        return (double)terrain->width / terrain->height;
    }
    const ww_box window = fitted_lens(terrain->bounds, params).window;
    return window.width / window.height;
}

double ww_projected_width(const ww_terrain *terrain, const ww_scene_params *params,
                          double box_width, double box_height) {
    return params->projection == WW_PROJECTION_EQUIRECTANGULAR
               ? ww_fitted_width(terrain, box_width, box_height)
               : fmin(box_width, box_height * ww_projected_proportions(terrain, params));
}

ww_frame ww_projected_frame(const ww_terrain *terrain, const ww_scene_params *params,
                            double width_px, double px_per_pt) {
    if (params->projection == WW_PROJECTION_EQUIRECTANGULAR) {
        return ww_frame_of(terrain, width_px, px_per_pt);
    }
    const ww_lens lens = fitted_lens(terrain->bounds, params);
    ww_frame frame =
        sized_frame(terrain->bounds, lens.window.width, lens.window.height, width_px, px_per_pt);
    frame.lens = lens;
    return frame;
}

ww_frame ww_frame_with_lens(ww_frame frame) {
    const ww_bounds map = frame.bounds;
    if (!frame.lens.in_use) {
        const double width_rad = ww_lon_span_deg(map) * WW_RAD_PER_DEG;
        frame.lens = ww_lens_of(WW_PROJECTION_EQUIRECTANGULAR, ww_frame_middle(&frame), map);
        frame.lens.window = (ww_box){-width_rad / 2, -map.north_deg * WW_RAD_PER_DEG, width_rad,
                                     ww_lat_span_deg(map) * WW_RAD_PER_DEG};
    }
    return frame;
}
