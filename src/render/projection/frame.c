#include "render/projection/frame.h"

#include "base/maths.h"

static double lon_deg_per_pt(const ww_frame *frame) {
    return ww_lon_span_deg(frame->bounds) / frame->width_pt;
}

static double lat_deg_per_pt(const ww_frame *frame) {
    return ww_lat_span_deg(frame->bounds) / frame->height_pt;
}

static ww_point plane_point(const ww_frame *frame, ww_point point_pt) {
    return ww_window_point(&frame->lens, point_pt.x / frame->width_pt,
                           point_pt.y / frame->height_pt);
}

ww_lat_lon ww_frame_place(const ww_frame *frame, ww_point point_pt) {
    if (frame->lens.in_use) {
        ww_lat_lon place;
        ww_lens_place(&frame->lens, frame->bounds, plane_point(frame, point_pt), &place);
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

static bool lens_holds(const ww_frame *frame, ww_point point_pt) {
    return ww_lens_holds(&frame->lens, frame->bounds, plane_point(frame, point_pt));
}

bool ww_frame_has_place(const ww_frame *frame, ww_point point_pt) {
    return box_holds(frame, point_pt, 0) && (!frame->lens.in_use || lens_holds(frame, point_pt));
}

bool ww_frame_holds(const ww_frame *frame, ww_point point_pt, double inset_pt) {
    const bool held = box_holds(frame, point_pt, inset_pt);
    if (!held || !frame->lens.in_use) {
        return held;
    }
    const bool centre_held = lens_holds(frame, point_pt);
    if (inset_pt == 0 || centre_held != (inset_pt > 0)) {
        return centre_held;
    }
    // An inset needs all four corners of a square on the map, and a margin outside only one.
    for (int corner = 0; corner < 4; corner++) {
        const ww_point at = {point_pt.x + (corner & 1 ? inset_pt : -inset_pt),
                             point_pt.y + (corner & 2 ? inset_pt : -inset_pt)};
        if (lens_holds(frame, at) != centre_held) {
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

ww_run ww_frame_run(const ww_frame *frame, int column, int row) {
    return (ww_run){column, row, frame->width_px, frame->height_px};
}

ww_run_places ww_frame_run_places(const ww_frame *frame, const ww_run *run) {
    ww_run_places places;
    const ww_lens *lens = &frame->lens;
    if (lens->in_use) {
        const ww_point first = ww_window_point(lens, (run->column + 0.5) / run->width_px,
                                               (run->row + 0.5) / run->height_px);
        ww_lens_places(lens, frame->bounds, first, lens->window.width / run->width_px, WW_RUN_PX,
                       places.of);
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

ww_grid ww_frame_grid(ww_arena *arena, const ww_frame *frame, double cell_pt) {
    return ww_grid_new(arena, (int)ceil(frame->width_pt / cell_pt),
                       (int)ceil(frame->height_pt / cell_pt),
                       frame->lens.in_use ? (ww_bounds){0} : frame->bounds);
}

ww_grid ww_fine_frame_grid(ww_arena *arena, const ww_frame *frame) {
    const double finest_pt = 2.5;
    const double finest_px = 1.5;
    return ww_frame_grid(arena, frame, fmax(finest_pt, finest_px / frame->px_per_pt));
}

ww_lat_lon ww_frame_cell_place(const ww_frame *frame, const ww_grid *grid, int column, int row) {
    if (!frame->lens.in_use) {
        return ww_grid_place(grid, column, row);
    }
    const ww_point point =
        ww_window_point(&frame->lens, (column + 0.5) / grid->width, (row + 0.5) / grid->height);
    ww_lat_lon place;
    ww_lens_place(&frame->lens, frame->bounds, point, &place);
    return place;
}

ww_taps ww_frame_taps(const ww_frame *frame, const ww_grid *grid, ww_lat_lon place) {
    if (!frame->lens.in_use) {
        return ww_taps_at(grid, ww_grid_point(grid, place));
    }
    ww_point point;
    ww_lens_project(&frame->lens, place, &point);
    const ww_point share = ww_window_share(&frame->lens, point);
    return ww_taps_at(grid, (ww_point){ww_clamp_double(share.x, -1, 2) * grid->width,
                                       ww_clamp_double(share.y, -1, 2) * grid->height});
}
