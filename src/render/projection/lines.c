#include "render/projection/lines.h"

#include "base/maths.h"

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
        *(ww_lens_faces(&frame->lens, middle) ? &seen : &hidden) = middle;
    }
    return seen;
}

static void step_on_globe(const follower *with, ww_lat_lon from, ww_lat_lon to) {
    const bool from_seen = ww_lens_faces(&with->frame->lens, from);
    const bool to_seen = ww_lens_faces(&with->frame->lens, to);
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
    const bool globe = frame->lens.projection == WW_PROJECTION_ORTHOGRAPHIC;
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
