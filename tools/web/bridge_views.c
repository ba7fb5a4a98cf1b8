// One view of a world: aiming it, finding places in it, and drawing it into the caller's pixels.
#include <math.h>

#include "bridge.h"

// With a zoom of NaN it shows the whole map.
EMSCRIPTEN_KEEPALIVE void bridge_aim(bridge *self, int width_px, int height_px, double px_per_pt,
                                     ww_projection projection, double lat_deg, double lon_deg,
                                     double zoom) {
    ww_view *view = &self->view;
    *view = ww_world_whole_view(self->world, width_px, height_px);
    view->px_per_pt = px_per_pt;
    view->projection = projection;
    ww_view_fit(view);
    if (!isnan(zoom)) {
        view->centre = (ww_lat_lon){lat_deg, lon_deg};
        view->zoom = zoom;
    }
}

EMSCRIPTEN_KEEPALIVE int bridge_planet_radius_px(const bridge *self) {
    return (int)(self->view.map.radius_km / ww_view_km_per_px(&self->view));
}

// Zooms about the middle, and then pans.
EMSCRIPTEN_KEEPALIVE const char *bridge_move(bridge *self, double factor, double right_px,
                                             double down_px) {
    ww_view *view = &self->view;
    ww_view_zoom(view, factor, view->width_px / 2.0, view->height_px / 2.0);
    ww_view_pan(view, right_px, down_px);
    return bridge_reply(json_pack("{sf sf sf}", "lat", view->centre.lat_deg, "lon",
                                  view->centre.lon_deg, "zoom", view->zoom));
}

EMSCRIPTEN_KEEPALIVE const char *bridge_locate(const bridge *self, double x, double y) {
    ww_lat_lon place;
    const bool on_map = ww_view_place(&self->view, x, y, &place);
    return bridge_reply(json_pack("{sb s{sf sf}}", "onMap", on_map, "place", "lat", place.lat_deg,
                                  "lon", remainder(place.lon_deg, 360)));
}

EMSCRIPTEN_KEEPALIVE const char *bridge_point(const bridge *self, double lat_deg, double lon_deg) {
    double x = 0;
    double y = 0;
    const bool in_sight = ww_view_point(&self->view, (ww_lat_lon){lat_deg, lon_deg}, &x, &y);
    return bridge_reply(in_sight ? json_pack("{sf sf}", "x", x, "y", y) : json_null());
}

EMSCRIPTEN_KEEPALIVE int bridge_name_under(const bridge *self, double x, double y) {
    return ww_world_name_under(self->world, x, y);
}

EMSCRIPTEN_KEEPALIVE void bridge_look(bridge *self, ww_layer layer, ww_style style, int month,
                                      int day, bool bare_wind, bool as_overlay) {
    ww_view *view = &self->view;
    view->layer = layer;
    view->style = style;
    view->month = month;
    view->day = day;
    view->bare_wind = bare_wind;
    view->as_overlay = as_overlay;
}

static ww_pixels pixels_of(uint32_t *argb, int width, int height) {
    return (ww_pixels){argb, width, height, .stride = width};
}

static ww_pixels view_pixels(const bridge *self, uint32_t *argb) {
    return pixels_of(argb, self->view.width_px, self->view.height_px);
}

EMSCRIPTEN_KEEPALIVE ww_status bridge_draw(bridge *self, uint32_t *argb, uint32_t *undeflected) {
    const ww_pixels sides[] = {view_pixels(self, argb), view_pixels(self, undeflected)};
    return ww_world_draw(self->world, &self->view, &sides[0], undeflected ? &sides[1] : NULL,
                         &self->error);
}

EMSCRIPTEN_KEEPALIVE ww_status bridge_sketch(bridge *self, uint32_t *argb, ww_sketch sketch) {
    const ww_pixels pixels = view_pixels(self, argb);
    return ww_world_sketch(self->world, &self->view, sketch, &pixels, &self->error);
}

EMSCRIPTEN_KEEPALIVE void bridge_draw_marks(bridge *self, uint32_t *argb) {
    const ww_pixels pixels = view_pixels(self, argb);
    ww_world_draw_marks(self->world, &self->view, &pixels);
}

EMSCRIPTEN_KEEPALIVE int bridge_draw_legend(bridge *self, uint32_t *argb, int width, int height,
                                            double px_per_pt) {
    const ww_pixels pixels = pixels_of(argb, width, height);
    return ww_world_draw_legend(self->world, &pixels, px_per_pt, true);
}

EMSCRIPTEN_KEEPALIVE void bridge_draw_chart(bridge *self, uint32_t *argb, int width, int height,
                                            double px_per_pt) {
    const ww_pixels pixels = pixels_of(argb, width, height);
    ww_world_draw_chart(self->world, &pixels, px_per_pt);
}

EMSCRIPTEN_KEEPALIVE const char *bridge_draw_placing(bridge *self, uint32_t *argb, int side,
                                                     double px_per_pt, double middle_lat_deg,
                                                     double width_km) {
    const ww_pixels pixels = pixels_of(argb, side, side);
    const ww_placing fitted = ww_world_draw_placing(
        self->world, (ww_placing){middle_lat_deg, width_km}, &pixels, px_per_pt);
    return bridge_reply(
        json_pack("{sf sf}", "middleLatDeg", fitted.middle_lat_deg, "widthKm", fitted.width_km));
}

EMSCRIPTEN_KEEPALIVE bool bridge_flow(const bridge *self, float *deflected, float *global,
                                      int columns, int rows, double month) {
    return ww_world_flow(self->world, &self->view, month,
                         &(ww_flow){deflected, global, columns, rows});
}

// A canvas takes the bytes R, G, B and A, not premultiplied.
EMSCRIPTEN_KEEPALIVE void bridge_to_canvas_order(uint32_t *argb, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t alpha = argb[i] >> 24;
        uint32_t rgb[] = {argb[i] >> 16 & UINT8_MAX, argb[i] >> 8 & UINT8_MAX, argb[i] & UINT8_MAX};
        for (int c = 0; c < 3 && alpha > 0 && alpha < UINT8_MAX; c++) {
            rgb[c] = MIN((rgb[c] * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX);
        }
        argb[i] = alpha << 24 | rgb[2] << 16 | rgb[1] << 8 | rgb[0];
    }
}
