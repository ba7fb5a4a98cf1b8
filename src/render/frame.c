#include "render/frame.h"

#include <limits.h>

#include "base/maths.h"

double ww_fitted_width(const ww_terrain *terrain, double box_width, double box_height) {
    return fmin(box_width, box_height * terrain->width / terrain->height);
}

static int whole_pixels(double pixels) {
    return (int)fmin(fmax(round(pixels), 1), INT_MAX);
}

ww_frame ww_frame_of(const ww_terrain *terrain, double width_px, double px_per_pt) {
    ww_frame frame = {.px_per_pt = px_per_pt, .bounds = terrain->bounds};
    frame.width_px = whole_pixels(width_px);
    // A sliver that is widened to one pixel is not made taller to match.
    const double drawn_px = width_px < 1 ? width_px : frame.width_px;
    frame.height_px = whole_pixels(drawn_px * terrain->height / terrain->width);
    frame.width_pt = frame.width_px / px_per_pt;
    frame.height_pt = frame.height_px / px_per_pt;
    return frame;
}

static double lon_deg_per_pt(const ww_frame *frame) {
    return (frame->bounds.east_deg - frame->bounds.west_deg) / frame->width_pt;
}

static double lat_deg_per_pt(const ww_frame *frame) {
    return (frame->bounds.north_deg - frame->bounds.south_deg) / frame->height_pt;
}

ww_lat_lon ww_frame_place(const ww_frame *frame, ww_point point_pt) {
    return (ww_lat_lon){frame->bounds.north_deg - point_pt.y * lat_deg_per_pt(frame),
                        frame->bounds.west_deg + point_pt.x * lon_deg_per_pt(frame)};
}

bool ww_frame_has_place(const ww_frame *frame, ww_point point_pt) {
    return ww_frame_holds(frame, point_pt, 0);
}

bool ww_frame_shows(const ww_frame *frame, ww_lat_lon place) {
    return ww_frame_holds(frame, ww_frame_point_pt(frame, place), 0);
}

bool ww_frame_joins(const ww_frame *frame, ww_lat_lon from, ww_lat_lon to) {
    return ww_frame_shows(frame, from) && ww_frame_shows(frame, to) &&
           fabs(from.lon_deg - to.lon_deg) < 180;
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
    places.lat_deg = ww_frame_pixel_place(frame, run->column, run->row).lat_deg;
    for (int i = 0; i < WW_RUN_PX; i++) {
        places.lon_deg[i] = ww_frame_pixel_place(frame, ww_run_column(run, i), run->row).lon_deg;
    }
    return places;
}

ww_point ww_frame_point_pt(const ww_frame *frame, ww_lat_lon place) {
    return (ww_point){(place.lon_deg - frame->bounds.west_deg) / lon_deg_per_pt(frame),
                      (frame->bounds.north_deg - place.lat_deg) / lat_deg_per_pt(frame)};
}

ww_point ww_frame_vector(const ww_frame *frame, ww_lat_lon place, double east, double north) {
    // Both parts are multiplied by cos(latitude), so that nothing divides by zero at a pole.
    const double x = east / lon_deg_per_pt(frame);
    const double y = -north * cos(place.lat_deg * WW_RAD_PER_DEG) / lat_deg_per_pt(frame);
    const double length = sqrt(x * x + y * y);
    const double gain = length > 0 ? sqrt(east * east + north * north) / length : 0;
    return (ww_point){x * gain, y * gain};
}

bool ww_frame_holds(const ww_frame *frame, ww_point point_pt, double inset_pt) {
    return point_pt.x >= inset_pt && point_pt.x <= frame->width_pt - inset_pt &&
           point_pt.y >= inset_pt && point_pt.y <= frame->height_pt - inset_pt;
}
