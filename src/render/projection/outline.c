#include "render/projection/outline.h"

#include "base/geodesy.h"
#include "render/ink/palette.h"

static const uint32_t PLAIN_GLOBE = 0xe6e4da;

static double globe_radius_pt(const ww_frame *frame) {
    return frame->width_pt / frame->lens.window.width;
}

static void trace_limb(cairo_t *cr, const ww_frame *frame, double out_pt) {
    const ww_point centre = ww_frame_plane_pt(frame, (ww_point){0, 0});
    cairo_new_sub_path(cr);
    cairo_arc(cr, centre.x, centre.y, globe_radius_pt(frame) + out_pt, 0, 2 * WW_PI);
    cairo_close_path(cr);
}

static ww_point border_pt(const ww_frame *frame, int step) {
    return ww_frame_point_pt(frame, ww_frame_border_place(frame, step));
}

// The unit vector at a right angle to a clockwise border, or zero where it does not move.
static ww_point outward(ww_point from, ww_point to) {
    const double length = ww_point_distance(from, to);
    return length > 1e-9 ? (ww_point){(to.y - from.y) / length, (from.x - to.x) / length}
                         : (ww_point){0, 0};
}

static void trace_border(cairo_t *cr, const ww_frame *frame, double out_pt) {
    const double sharpest = 0.4; // keeps the mitre of a pointed corner short
    cairo_new_sub_path(cr);
    for (int step = 0; step < WW_BORDER_STEPS; step++) {
        const ww_point at = border_pt(frame, step);
        const ww_point before = outward(border_pt(frame, step - 1), at);
        const ww_point after = outward(at, border_pt(frame, step + 1));
        const double reach = out_pt / fmax(1 + before.x * after.x + before.y * after.y, sharpest);
        cairo_line_to(cr, at.x + reach * (before.x + after.x), at.y + reach * (before.y + after.y));
    }
    cairo_close_path(cr);
}

void ww_trace_outline(cairo_t *cr, const ww_frame *frame, double out_pt) {
    if (!frame->lens.in_use) {
        cairo_rectangle(cr, -out_pt, -out_pt, frame->width_pt + 2 * out_pt,
                        frame->height_pt + 2 * out_pt);
    } else if (frame->lens.shows_globe) {
        trace_limb(cr, frame, out_pt);
    } else {
        trace_border(cr, frame, out_pt);
    }
}

// A centre so near the frame's own that it sees the limb alike, but with no edge of the map close
// to the place opposite, where a border would have no direction.
static ww_lat_lon clear_centre(const ww_frame *frame) {
    const double clear_deg = 0.01;
    const ww_lens *lens = &frame->lens;
    double lat_deg = atan2(lens->centre_sine, lens->centre_cosine) / WW_RAD_PER_DEG;
    const double step_deg = -copysign(2 * clear_deg, lat_deg);
    while (fabs(lat_deg + frame->bounds.south_deg) < clear_deg ||
           fabs(lat_deg + frame->bounds.north_deg) < clear_deg) {
        lat_deg += step_deg;
    }
    return (ww_lat_lon){lat_deg, lens->centre_lon_deg + clear_deg / WW_PI};
}

// The hidden parts of the border follow the limb.
static void trace_border_on_globe(cairo_t *cr, const ww_frame *frame) {
    const ww_point middle = ww_frame_plane_pt(frame, (ww_point){0, 0});
    const ww_lat_lon centre = clear_centre(frame);
    const ww_lens clear = ww_lens_of(WW_PROJECTION_ORTHOGRAPHIC, centre, frame->bounds);
    double last_rad = 0;
    bool was_seen = true;
    cairo_new_sub_path(cr);
    for (int step = 0; step <= WW_BORDER_STEPS; step++) {
        const ww_lat_lon place = ww_frame_border_place(frame, step);
        ww_point point;
        ww_lens_project(&clear, place, &point);
        const double angle_rad = atan2(point.y, point.x);
        const double turn_rad = was_seen ? 0 : remainder(angle_rad - last_rad, 2 * WW_PI);
        was_seen = ww_lens_project(&frame->lens, place, &point);
        if (was_seen) {
            point = ww_frame_plane_pt(frame, point);
            cairo_line_to(cr, point.x, point.y);
        } else {
            (turn_rad >= 0 ? cairo_arc : cairo_arc_negative)(
                cr, middle.x, middle.y, globe_radius_pt(frame), angle_rad - turn_rad, angle_rad);
        }
        last_rad = angle_rad;
    }
    cairo_close_path(cr);
    // A border that encloses the place opposite the centre winds round all that it leaves out.
    if (ww_frame_covers(frame, (ww_lat_lon){-centre.lat_deg, centre.lon_deg + 180})) {
        trace_limb(cr, frame, 0);
    }
}

void ww_trace_map_area(cairo_t *cr, const ww_frame *frame) {
    if (frame->lens.shows_globe && !ww_bounds_are_globe(frame->bounds)) {
        trace_border_on_globe(cr, frame);
    } else {
        ww_trace_outline(cr, frame, 0);
    }
}

bool ww_frame_is_full(const ww_frame *frame) {
    const bool convex = frame->lens.projection == WW_PROJECTION_EQUIRECTANGULAR ||
                        ww_bounds_are_globe(frame->bounds);
    bool full = convex;
    for (int corner = 0; corner < 4; corner++) {
        full = full && ww_frame_has_place(frame, (ww_point){corner & 1 ? frame->width_pt : 0,
                                                            corner & 2 ? frame->height_pt : 0});
    }
    return full || !frame->lens.in_use;
}

void ww_draw_plain_globe(cairo_t *cr, const ww_frame *frame) {
    if (frame->lens.shows_globe && !ww_bounds_are_globe(frame->bounds)) {
        trace_limb(cr, frame, 0);
        ww_fill_rgb(cr, PLAIN_GLOBE, 1);
    }
}

void ww_shade_limb(cairo_t *cr, const ww_frame *frame) {
    if (!frame->lens.shows_globe) {
        return;
    }
    const double clear_radius = 0.72;
    const double darkest = 0.3;
    const int stops = 12;
    const ww_colour shade = ww_rgb(WW_WIND_INK);
    const ww_point centre = ww_frame_plane_pt(frame, (ww_point){0, 0});
    const double radius_pt = globe_radius_pt(frame);
    const double clear_nearness = sqrt(1 - clear_radius * clear_radius);
    cairo_pattern_t *shading =
        cairo_pattern_create_radial(centre.x, centre.y, 0, centre.x, centre.y, radius_pt);
    for (int stop = 0; stop <= stops; stop++) {
        const double turned = (double)stop / stops;
        const double nearness = clear_nearness * (1 - turned);
        cairo_pattern_add_color_stop_rgba(shading, sqrt(1 - nearness * nearness), shade.red,
                                          shade.green, shade.blue, darkest * pow(turned, 1.6));
    }
    cairo_save(cr);
    trace_limb(cr, frame, 0);
    cairo_new_sub_path(cr);
    cairo_arc_negative(cr, centre.x, centre.y, clear_radius * radius_pt, 2 * WW_PI, 0);
    cairo_set_source(cr, shading);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_pattern_destroy(shading);
}
