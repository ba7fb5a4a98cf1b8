// Which part of the map is in view: fitting, panning and zooming.
#include "viewer/ui.h"

static const double LEAST_ZOOM = 0.5;
static const double LEAST_COSINE = 0.25; // near a pole, a drag must not spin the globe wildly

bool ww_ui_frame(const ww_ui *ui, ww_frame *frame) {
    return ww_engine_frame(ui->engine, &ui->view, frame);
}

ww_point ww_ui_on_map(const ww_ui *ui, ww_point point) {
    return (ww_point){point.x - ui->map_box.left, point.y - ui->map_box.top};
}

bool ww_ui_place_at(const ww_ui *ui, ww_point point, ww_lat_lon *place) {
    ww_frame frame;
    *place = ui->view.centre;
    if (!ww_ui_frame(ui, &frame)) {
        return false;
    }
    *place = ww_frame_place(&frame, ww_ui_on_map(ui, point));
    return ww_frame_has_place(&frame, ww_ui_on_map(ui, point));
}

static void centre_on(ww_ui *ui, double lat_deg, double lon_deg) {
    const ww_bounds map = ui->shown->bounds;
    ui->view.centre =
        (ww_lat_lon){CLAMP(lat_deg, map.south_deg, map.north_deg),
                     ww_bounds_wrap(map) ? ww_bounds_nearest_lon_deg(map, lon_deg)
                                         : CLAMP(lon_deg, map.west_deg, map.east_deg)};
}

// On the globe, a small map is brought near enough to see.
static double fitting_zoom(const ww_ui *ui) {
    const ww_bounds map = ui->shown->bounds;
    if (ui->view.projection != WW_PROJECTION_ORTHOGRAPHIC) {
        return 1;
    }
    const double cosine = cos((map.south_deg + map.north_deg) / 2 * WW_RAD_PER_DEG);
    const double span_deg =
        fmax(map.north_deg - map.south_deg, (map.east_deg - map.west_deg) * cosine);
    const double whole_globe = 0.94;
    const double least_span_deg = 80;
    return fmin(whole_globe * fmax(least_span_deg / span_deg, 1), WW_MOST_ZOOM);
}

void ww_ui_fit(ww_ui *ui) {
    const ww_bounds map = ui->shown->bounds;
    centre_on(ui, (map.south_deg + map.north_deg) / 2, (map.west_deg + map.east_deg) / 2);
    ui->view.zoom = fitting_zoom(ui);
    ui->bounds = map;
}

static double carry_over(double value, double old_low, double old_high, double low, double high) {
    const bool moved = low != old_low || high != old_high;
    return moved ? low + (value - old_low) / (old_high - old_low) * (high - low) : value;
}

static void carry_place(ww_lat_lon *place, ww_bounds old, ww_bounds map) {
    place->lat_deg =
        carry_over(place->lat_deg, old.south_deg, old.north_deg, map.south_deg, map.north_deg);
    place->lat_deg = CLAMP(place->lat_deg, -90, 90);
    place->lon_deg =
        carry_over(place->lon_deg, old.west_deg, old.east_deg, map.west_deg, map.east_deg);
}

void ww_ui_follow_bounds(ww_ui *ui) {
    carry_place(&ui->view.centre, ui->bounds, ui->shown->bounds);
    carry_place(&ui->measure.from, ui->bounds, ui->shown->bounds);
    carry_place(&ui->measure.to, ui->bounds, ui->shown->bounds);
    ui->bounds = ui->shown->bounds;
}

void ww_ui_project(ww_ui *ui, ww_projection projection) {
    const double closeness = ui->view.zoom / fitting_zoom(ui);
    ui->view.projection = projection;
    ui->view.zoom = fmin(closeness * fitting_zoom(ui), WW_MOST_ZOOM);
    if (closeness <= 1) {
        ww_ui_fit(ui);
    }
}

void ww_ui_pan(ww_ui *ui, ww_point by_pt) {
    ww_frame frame;
    if (!ww_ui_frame(ui, &frame)) {
        return;
    }
    const ww_lat_lon centre = ui->view.centre;
    const double east_deg =
        by_pt.x * frame.projection.window.width / frame.width_pt / WW_RAD_PER_DEG;
    const double south_deg =
        by_pt.y * frame.projection.window.height / frame.height_pt / WW_RAD_PER_DEG;
    const double cosine = ui->view.projection == WW_PROJECTION_ORTHOGRAPHIC
                              ? fmax(cos(centre.lat_deg * WW_RAD_PER_DEG), LEAST_COSINE)
                              : 1;
    centre_on(ui, centre.lat_deg + south_deg, centre.lon_deg - east_deg / cosine);
}

// Pans until the place is under the point. A flat map needs one try, and a globe a few.
static void bring_under(ww_ui *ui, ww_lat_lon place, ww_point point_pt) {
    const int most_tries = 12;
    ww_lat_lon best = ui->view.centre;
    double least_pt = INFINITY;
    ww_frame frame;
    for (int tries = 0; tries < most_tries && ww_ui_frame(ui, &frame); tries++) {
        const ww_point at = ww_frame_point_pt(&frame, place);
        const ww_point off = {point_pt.x - at.x, point_pt.y - at.y};
        if (hypot(off.x, off.y) < least_pt) {
            least_pt = hypot(off.x, off.y);
            best = ui->view.centre;
        }
        ww_ui_pan(ui, off);
    }
    ui->view.centre = best;
}

void ww_ui_zoom(ww_ui *ui, double factor, ww_point about) {
    ww_lat_lon place;
    const bool anchored = ww_ui_place_at(ui, about, &place);
    ui->view.zoom = CLAMP(ui->view.zoom * factor, LEAST_ZOOM, WW_MOST_ZOOM);
    if (anchored) {
        bring_under(ui, place, ww_ui_on_map(ui, about));
    }
}

double ww_ui_brush_km(const ww_ui *ui) {
    ww_frame frame;
    return ww_ui_frame(ui, &frame) ? ui->brush_pt * frame.projection.window.height /
                                         frame.height_pt * ww_ui_options(ui)->planet.radius_km
                                   : 0;
}
