// Lines over the planet and the edge of the map, as paths in any projection.
#include "base/geodesy.h"
#include "base/maths.h"
#include "render/projection/projection.h"

// Lines

typedef struct follower {
    const ww_frame *frame;
    ww_piece_visitor *visit;
    void *context;
} follower;

// What must be taken from the longitude to bring it to this side of the cut.
static double turns_deg(const ww_frame *frame, double lon_deg) {
    return 360 * round((lon_deg - ww_frame_middle_lon_deg(frame)) / 360);
}

bool ww_find_on_picture(const ww_frame *frame, ww_lat_lon place, ww_point *point) {
    place.lon_deg -= turns_deg(frame, place.lon_deg);
    *point = ww_frame_point_pt(frame, place);
    return ww_frame_shows(frame, place);
}

// Narrows `shares` of a piece to where one of its coordinates lies between 0 and `size_pt`.
static void keep_within(double from_pt, double to_pt, double size_pt, double shares[2]) {
    const double margin_pt = 20; // more than half the widest stroke
    const double run_pt = to_pt != from_pt ? to_pt - from_pt : 1e-12;
    const double one = (-margin_pt - from_pt) / run_pt;
    const double other = (size_pt + margin_pt - from_pt) / run_pt;
    shares[0] = fmax(shares[0], fmin(one, other));
    shares[1] = fmin(shares[1], fmax(one, other));
}

// Cairo's coordinates would overflow far outside a small map.
static void visit_piece(const follower *with, ww_lat_lon from, ww_lat_lon to) {
    const ww_point start = ww_frame_point_pt(with->frame, from);
    const ww_point end = ww_frame_point_pt(with->frame, to);
    double shares[2] = {0, 1};
    keep_within(start.x, end.x, with->frame->width_pt, shares);
    keep_within(start.y, end.y, with->frame->height_pt, shares);
    if (shares[0] < shares[1]) {
        with->visit(with->context, ww_point_between(start, end, shares[0]),
                    ww_point_between(start, end, shares[1]));
    }
}

static ww_lat_lon on_limb(const ww_frame *frame, ww_lat_lon seen, ww_lat_lon hidden) {
    const int halvings = 12;
    for (int step = 0; step < halvings; step++) {
        const ww_lat_lon middle = ww_place_between(seen, hidden, 0.5);
        *(ww_is_on_near_side(&frame->projection, middle) ? &seen : &hidden) = middle;
    }
    return seen;
}

static void step_on_globe(const follower *with, ww_lat_lon from, ww_lat_lon to) {
    const bool from_seen = ww_is_on_near_side(&with->frame->projection, from);
    const bool to_seen = ww_is_on_near_side(&with->frame->projection, to);
    if (from_seen || to_seen) {
        visit_piece(with, from_seen ? from : on_limb(with->frame, to, from),
                    to_seen ? to : on_limb(with->frame, from, to));
    }
}

static void step_on_flat_map(const follower *with, ww_lat_lon from, ww_lat_lon to) {
    const double from_turns_deg = turns_deg(with->frame, from.lon_deg);
    const double to_turns_deg = turns_deg(with->frame, to.lon_deg);
    const ww_lat_lon start = {from.lat_deg, from.lon_deg - from_turns_deg};
    const ww_lat_lon end = {to.lat_deg, to.lon_deg - to_turns_deg};
    if (from_turns_deg == to_turns_deg) {
        visit_piece(with, start, end);
        return;
    }
    const double middle_deg = ww_frame_middle_lon_deg(with->frame);
    const double half_turn_deg = copysign(180, to.lon_deg - from.lon_deg);
    const double share = (middle_deg + half_turn_deg - start.lon_deg) / (to.lon_deg - from.lon_deg);
    const double lat_deg = ww_place_between(from, to, share).lat_deg;
    visit_piece(with, start, (ww_lat_lon){lat_deg, middle_deg + half_turn_deg});
    visit_piece(with, (ww_lat_lon){lat_deg, middle_deg - half_turn_deg}, end);
}

void ww_follow_line(const ww_frame *frame, const ww_lat_lon *places, int count,
                    ww_piece_visitor *visit, void *context) {
    const double longest_step_deg = 1;
    const follower with = {frame, visit, context};
    const bool globe = frame->projection.kind == WW_PROJECTION_ORTHOGRAPHIC;
    for (int leg = 1; leg < count; leg++) {
        const ww_lat_lon from = places[leg - 1];
        const ww_lat_lon to = places[leg];
        const double steps =
            ceil(hypot(to.lat_deg - from.lat_deg, to.lon_deg - from.lon_deg) / longest_step_deg);
        for (int step = 0; step < steps; step++) {
            (globe ? step_on_globe
                   : step_on_flat_map)(&with, ww_place_between(from, to, step / steps),
                                       ww_place_between(from, to, (step + 1) / steps));
        }
    }
}

void ww_claim_piece(ww_grid *claimed, const ww_frame *frame, ww_point from, ww_point to) {
    const double cell_pt = frame->width_pt / claimed->width;
    const int steps = 1 + (int)(hypot(to.x - from.x, to.y - from.y) / cell_pt);
    for (int step = 0; step <= steps; step++) {
        const ww_point at = ww_point_between(from, to, (double)step / steps);
        const int column = (int)floor(at.x / cell_pt);
        const int row = (int)floor(at.y / frame->height_pt * claimed->height);
        if (column >= 0 && column < claimed->width && row >= 0 && row < claimed->height) {
            ww_grid_row(claimed, row)[column] = 1;
        }
    }
}

typedef struct claim {
    ww_grid *claimed;
    const ww_frame *frame;
} claim;

static void claim_piece(void *context, ww_point from, ww_point to) {
    const claim *on = context;
    ww_claim_piece(on->claimed, on->frame, from, to);
}

void ww_claim_line(ww_grid *claimed, const ww_frame *frame, const ww_lat_lon *places, int count) {
    ww_point at;
    if (count == 1 && ww_find_on_picture(frame, places[0], &at)) {
        ww_claim_piece(claimed, frame, at, at);
    }
    ww_follow_line(frame, places, count, claim_piece, &(claim){claimed, frame});
}

static void add_piece(void *cr, ww_point from, ww_point to) {
    const double rounding_pt = 0.1;
    ww_point last;
    cairo_get_current_point(cr, &last.x, &last.y);
    if (!cairo_has_current_point(cr) || ww_point_distance(from, last) > rounding_pt) {
        cairo_move_to(cr, from.x, from.y);
    }
    cairo_line_to(cr, to.x, to.y);
}

void ww_trace_line(cairo_t *cr, const ww_frame *frame, const ww_lat_lon *places, int count) {
    ww_follow_line(frame, places, count, add_piece, cr);
}

ww_arc ww_arc_of(ww_lat_lon (*along)(ww_lat_lon, ww_lat_lon, double), ww_lat_lon from,
                 ww_lat_lon to) {
    ww_arc arc = {{from}};
    for (int index = 1; index < WW_ARC_PLACES; index++) {
        const double last_deg = arc.places[index - 1].lon_deg;
        ww_lat_lon place = along(from, to, index / (WW_ARC_PLACES - 1.0));
        place.lon_deg = last_deg + remainder(place.lon_deg - last_deg, 360);
        arc.places[index] = place;
    }
    return arc;
}

void ww_add_polyline(cairo_t *cr, const ww_point *points_pt, int count) {
    cairo_new_sub_path(cr);
    for (int index = 0; index < count; index++) {
        cairo_line_to(cr, points_pt[index].x, points_pt[index].y);
    }
}

cairo_t *ww_begin_mask(const ww_grid *shares, const ww_frame *frame) {
    cairo_surface_t *mask =
        cairo_image_surface_create(CAIRO_FORMAT_A8, shares->width, shares->height);
    cairo_t *cr = cairo_create(mask);
    cairo_surface_destroy(mask);
    cairo_scale(cr, shares->width / frame->width_pt, shares->height / frame->height_pt);
    return cr;
}

void ww_finish_mask(cairo_t *cr, ww_grid *shares, ww_arena *arena) {
    cairo_surface_t *mask = cairo_get_target(cr);
    arena->failed = arena->failed || cairo_status(cr) != CAIRO_STATUS_SUCCESS;
    cairo_surface_flush(mask);
    for (int row = 0; !arena->failed && row < shares->height; row++) {
        const unsigned char *ink = cairo_image_surface_get_data(mask) +
                                   (size_t)row * (size_t)cairo_image_surface_get_stride(mask);
        for (int column = 0; column < shares->width; column++) {
            ww_grid_row(shares, row)[column] = (float)ink[column] / 255;
        }
    }
    cairo_destroy(cr);
}

// The outline

static const uint32_t PLAIN_GLOBE = 0xe6e4da;

static double globe_radius_pt(const ww_frame *frame) {
    return frame->width_pt / frame->projection.window.width;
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
    if (!frame->projection.in_use) {
        cairo_rectangle(cr, -out_pt, -out_pt, frame->width_pt + 2 * out_pt,
                        frame->height_pt + 2 * out_pt);
    } else if (frame->projection.shows_globe) {
        trace_limb(cr, frame, out_pt);
    } else {
        trace_border(cr, frame, out_pt);
    }
}

// A centre so near the frame's own that it sees the limb alike, but with no edge of the map close
// to the place opposite, where a border would have no direction.
static ww_lat_lon clear_centre(const ww_frame *frame) {
    const double clear_deg = 0.01;
    const ww_map_projection *projection = &frame->projection;
    double lat_deg = atan2(projection->centre_sine, projection->centre_cosine) / WW_RAD_PER_DEG;
    const double step_deg = -copysign(2 * clear_deg, lat_deg);
    while (fabs(lat_deg + frame->bounds.south_deg) < clear_deg ||
           fabs(lat_deg + frame->bounds.north_deg) < clear_deg) {
        lat_deg += step_deg;
    }
    return (ww_lat_lon){lat_deg, projection->centre_lon_deg + clear_deg / WW_PI};
}

// The hidden parts of the border follow the limb.
static void trace_border_on_globe(cairo_t *cr, const ww_frame *frame) {
    const ww_point middle = ww_frame_plane_pt(frame, (ww_point){0, 0});
    const ww_lat_lon centre = clear_centre(frame);
    const ww_map_projection clear =
        ww_map_projection_of(WW_PROJECTION_ORTHOGRAPHIC, centre, frame->bounds);
    double last_rad = 0;
    bool was_seen = true;
    cairo_new_sub_path(cr);
    for (int step = 0; step <= WW_BORDER_STEPS; step++) {
        const ww_lat_lon place = ww_frame_border_place(frame, step);
        ww_point point;
        ww_project_place(&clear, place, &point);
        const double angle_rad = atan2(point.y, point.x);
        const double turn_rad = was_seen ? 0 : remainder(angle_rad - last_rad, 2 * WW_PI);
        was_seen = ww_project_place(&frame->projection, place, &point);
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
    if (frame->projection.shows_globe && !ww_bounds_are_globe(frame->bounds)) {
        trace_border_on_globe(cr, frame);
    } else {
        ww_trace_outline(cr, frame, 0);
    }
}

bool ww_frame_is_full(const ww_frame *frame) {
    const bool convex = frame->projection.kind == WW_PROJECTION_EQUIRECTANGULAR ||
                        ww_bounds_are_globe(frame->bounds);
    bool full = convex;
    for (int corner = 0; corner < 4; corner++) {
        full = full && ww_frame_has_place(frame, (ww_point){corner & 1 ? frame->width_pt : 0,
                                                            corner & 2 ? frame->height_pt : 0});
    }
    return full || !frame->projection.in_use;
}

void ww_draw_plain_globe(cairo_t *cr, const ww_frame *frame) {
    if (frame->projection.shows_globe && !ww_bounds_are_globe(frame->bounds)) {
        trace_limb(cr, frame, 0);
        ww_fill_rgb(cr, PLAIN_GLOBE, 1);
    }
}

void ww_shade_limb(cairo_t *cr, const ww_frame *frame) {
    if (!frame->projection.shows_globe) {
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
