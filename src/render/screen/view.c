// Which part of the map is in view: fitting, panning and zooming, and an old picture under a new
// view.
#include "render/screen/screen.h"

static const double LEAST_ZOOM = 0.5;
static const double LEAST_COSINE = 0.25; // near a pole, a drag must not spin the globe wildly

enum {
    CELL_PX = 8
};

// How much of the plane the whole map takes, and its proportions on a picture.
static ww_box whole_extent(const ww_terrain *terrain, ww_projection projection,
                           double *proportions) {
    const ww_bounds *bounds = &terrain->bounds;
    if (projection == WW_PROJECTION_ORTHOGRAPHIC) {
        *proportions = 1;
        return (ww_box){.width = 2, .height = 2};
    }
    const ww_scene_params params = {.projection = projection, .centre_deg = {NAN, NAN}};
    *proportions = ww_projected_proportions(terrain, &params);
    return projection == WW_PROJECTION_EQUAL_EARTH
               ? ww_projected_frame(terrain, &params, 1, 1).projection.window
               : (ww_box){.width = ww_lon_span_deg(*bounds) * WW_RAD_PER_DEG,
                          .height = ww_lat_span_deg(*bounds) * WW_RAD_PER_DEG};
}

ww_frame ww_view_frame(const ww_view *view) {
    const ww_terrain *terrain =
        &(ww_terrain){view->map.width, view->map.height, .bounds = view->map.bounds};
    ww_frame frame = {view->width_px,
                      view->height_px,
                      view->width_px / view->px_per_pt,
                      view->height_px / view->px_per_pt,
                      view->px_per_pt,
                      terrain->bounds,
                      ww_map_projection_of(view->projection, view->centre, terrain->bounds)};
    double proportions = 1;
    const ww_box whole = whole_extent(terrain, view->projection, &proportions);
    const double whole_width_px = view->zoom * fmin(view->width_px, view->height_px * proportions);
    const double width = whole.width * view->width_px / whole_width_px;
    const double height = whole.height * view->height_px * proportions / whole_width_px;
    ww_point middle;
    ww_project_place(&frame.projection, view->centre, &middle);
    frame.projection.window = (ww_box){middle.x - width / 2, middle.y - height / 2, width, height};
    return frame;
}

ww_frame ww_sheet_frame(const ww_view *view) {
    const double shrink = 0.7;
    ww_view shrunk = *view;
    shrunk.px_per_pt *= shrink;
    return ww_view_frame(&shrunk);
}

// A crop has no picture of the user's whose shape it must keep.
ww_view ww_view_of_model(ww_view view, const ww_model *model) {
    const ww_terrains *terrains = &model->terrains;
    const bool is_crop = terrains->view.land != terrains->map.land;
    const ww_terrain shape = is_crop ? ww_true_shape(&terrains->view) : terrains->view;
    view.map.bounds = shape.bounds;
    view.map.width = shape.width;
    view.map.height = shape.height;
    view.map.radius_km = model->planet.radius_km;
    return view;
}

bool ww_view_place(const ww_view *view, double x, double y, ww_lat_lon *place) {
    const ww_frame frame = ww_view_frame(view);
    const ww_point point_pt = {x / view->px_per_pt, y / view->px_per_pt};
    *place = ww_frame_place(&frame, point_pt);
    return ww_frame_has_place(&frame, point_pt);
}

bool ww_view_point(const ww_view *view, ww_lat_lon place, double *x, double *y) {
    const ww_frame frame = ww_view_frame(view);
    const ww_point point_pt = ww_frame_point_pt(&frame, place);
    *x = point_pt.x * view->px_per_pt;
    *y = point_pt.y * view->px_per_pt;
    return ww_is_on_near_side(&frame.projection, place);
}

double ww_view_km_per_px(const ww_view *view) {
    return ww_view_frame(view).projection.window.height / view->height_px * view->map.radius_km;
}

static void centre_on(ww_view *view, ww_lat_lon place) {
    view->centre = ww_nearest_within(view->map.bounds, place);
    // The far edge of a region must not come round to the near one.
    if (!ww_bounds_wrap(view->map.bounds)) {
        view->centre.lon_deg =
            ww_clamp_double(place.lon_deg, view->map.bounds.west_deg, view->map.bounds.east_deg);
    }
}

// On the globe, a small map is brought near enough to see.
void ww_view_fit(ww_view *view) {
    const double whole_globe = 0.94;
    const double least_span_deg = 80;
    const ww_bounds map = view->map.bounds;
    const double span_deg = fmax(ww_lat_span_deg(map), ww_width_arc_deg(map));
    centre_on(view, (ww_lat_lon){ww_middle_lat_deg(map), ww_middle_lon_deg(map)});
    view->zoom = view->projection == WW_PROJECTION_ORTHOGRAPHIC
                     ? fmin(whole_globe * fmax(least_span_deg / span_deg, 1), WW_MOST_ZOOM)
                     : 1;
}

void ww_view_pan(ww_view *view, double right_px, double down_px) {
    const ww_box window = ww_view_frame(view).projection.window;
    const ww_lat_lon centre = view->centre;
    const double east_deg = right_px * window.width / view->width_px / WW_RAD_PER_DEG;
    const double south_deg = down_px * window.height / view->height_px / WW_RAD_PER_DEG;
    const double cosine = view->projection == WW_PROJECTION_ORTHOGRAPHIC
                              ? fmax(ww_cos_deg(centre.lat_deg), LEAST_COSINE)
                              : 1;
    centre_on(view, (ww_lat_lon){centre.lat_deg + south_deg, centre.lon_deg - east_deg / cosine});
}

// It then pans until the place is under the point again. A flat map needs one try, and a globe a
// few.
void ww_view_zoom(ww_view *view, double factor, double about_x, double about_y) {
    const int most_tries = 12;
    ww_lat_lon place;
    const bool anchored = ww_view_place(view, about_x, about_y, &place);
    view->zoom = ww_clamp_double(view->zoom * factor, LEAST_ZOOM, WW_MOST_ZOOM);
    ww_view tried = *view;
    double least_px = INFINITY;
    for (int tries = 0; anchored && tries < most_tries; tries++) {
        ww_point at;
        (void)ww_view_point(&tried, place, &at.x, &at.y);
        if (hypot(about_x - at.x, about_y - at.y) < least_px) {
            least_px = hypot(about_x - at.x, about_y - at.y);
            view->centre = tried.centre;
        }
        ww_view_pan(&tried, about_x - at.x, about_y - at.y);
    }
}

cairo_t *ww_context_on(const ww_pixels *pixels, double px_per_pt) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (void *)pixels->argb, CAIRO_FORMAT_ARGB32, pixels->width, pixels->height,
        pixels->stride * (int)sizeof *pixels->argb);
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(cr, px_per_pt, px_per_pt);
    return cr;
}

// ---- Stretching. Places are found on a coarse mesh, and exactly only where the map has an edge
// ----

typedef struct stretch {
    const ww_frame *from, *to;
    const ww_pixels *old, *pixels;
} stretch;

// In the old picture's pixels. `x` is NaN where it has no such place.
static ww_point old_point(const stretch *job, double x_px, double y_px) {
    const ww_frame *to = job->to;
    const ww_point on_plane =
        ww_window_point(&to->projection, x_px / to->width_px, y_px / to->height_px);
    ww_lat_lon place;
    ww_point point;
    if (!ww_unproject(&to->projection, to->bounds, on_plane, &place) ||
        !ww_project_place(&job->from->projection, place, &point)) {
        return (ww_point){NAN, NAN};
    }
    point = ww_window_share(&job->from->projection, point);
    return (ww_point){point.x * job->from->width_px, point.y * job->from->height_px};
}

static void lay_pixel(const stretch *job, int column, int row, ww_point old) {
    if (old.x >= 0 && old.x < job->old->width && old.y >= 0 && old.y < job->old->height) {
        const uint32_t over = job->old->argb[(ptrdiff_t)old.y * job->old->stride + (int)old.x];
        uint32_t *pixel = &job->pixels->argb[(ptrdiff_t)row * job->pixels->stride + column];
        const uint32_t pair = 0x00ff00ff; // two channels at a time fit in one product
        const uint32_t through = UINT8_MAX - (over >> 24) + (over == 0);
        *pixel = over + ((*pixel & pair) * through >> 8 & pair) +
                 ((*pixel >> 8 & pair) * through & ~pair);
    }
}

// `corners` are the top and bottom of its left side, then of its right.
static void stretch_cell(const stretch *job, int left, int top, const ww_point corners[4]) {
    int known = 0;
    double spread_px = 0;
    for (int i = 0; i < 4; i++) {
        known += !isnan(corners[i].x);
        spread_px = fmax(spread_px, fabs(corners[i].x - corners[0].x));
    }
    const bool smooth = known == 4 && spread_px < job->from->width_px / 8.0;
    for (int row = top; known > 0 && row < top + CELL_PX && row < job->pixels->height; row++) {
        const double down = (row - top + 0.5) / CELL_PX;
        const ww_point start = ww_point_between(corners[0], corners[1], down);
        const ww_point end = ww_point_between(corners[2], corners[3], down);
        for (int column = left; column < left + CELL_PX && column < job->pixels->width; column++) {
            lay_pixel(job, column, row,
                      smooth ? ww_point_between(start, end, (column - left + 0.5) / CELL_PX)
                             : old_point(job, column + 0.5, row + 0.5));
        }
    }
}

static void stretch_picture(const stretch *job) {
    for (int top = 0; top < job->pixels->height; top += CELL_PX) {
        ww_point corners[4] = {old_point(job, 0, top), old_point(job, 0, top + CELL_PX)};
        for (int left = 0; left < job->pixels->width; left += CELL_PX) {
            corners[2] = old_point(job, left + CELL_PX, top);
            corners[3] = old_point(job, left + CELL_PX, top + CELL_PX);
            stretch_cell(job, left, top, corners);
            corners[0] = corners[2];
            corners[1] = corners[3];
        }
    }
}

// A preview of the same view has fewer pixels, whose rounding shifts its window a little.
static bool same_view(const ww_map_projection *one, const ww_map_projection *other) {
    const double slack = 0.005 * one->window.width;
    return one->kind == other->kind && one->centre_lon_deg == other->centre_lon_deg &&
           one->centre_sine == other->centre_sine &&
           fabs(one->window.width - other->window.width) < slack &&
           fabs(one->window.height - other->window.height) < slack;
}

void ww_lay_view(const ww_view *from, const ww_pixels *picture, const ww_view *to,
                 const ww_pixels *pixels) {
    const ww_frame old = ww_view_frame(from);
    const ww_frame frame = ww_view_frame(to);
    if (!same_view(&old.projection, &frame.projection)) {
        stretch_picture(&(stretch){&old, &frame, picture, pixels});
        return;
    }
    cairo_t *source = ww_context_on(picture, 1);
    cairo_t *cr = ww_context_on(pixels, 1);
    cairo_scale(cr, (double)to->width_px / from->width_px, (double)to->height_px / from->height_px);
    cairo_set_source_surface(cr, cairo_get_target(source), 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_destroy(source);
}
