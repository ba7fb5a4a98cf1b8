// Makes the window's frames from its state.
#include <math.h>
#include <string.h>

#include "viewer/ui.h"

typedef struct drawn_pane {
    cairo_surface_t *image;
    ui_pane pane; // with its own copy of the widgets
} drawn_pane;

struct ui_screen {
    cairo_surface_t *image, *backdrop;
    ww_view view; // with the next two, all that the backdrop depends on
    double wipe_share;
    unsigned picture_serial;
    drawn_pane panes[UI_PANES];
    ww_particles *particles;
    bool dark_ink;
    ww_view inked; // the view for which that was chosen
    double drawn_at_s;
};

ui_screen *ui_screen_create(void) {
    ui_screen *screen = g_new0(ui_screen, 1);
    screen->particles = ww_particles_create(1);
    for (int i = 0; i < UI_PANES; i++) {
        screen->panes[i].pane.widgets = g_array_new(false, true, sizeof(ui_widget));
    }
    return screen;
}

void ui_screen_destroy(ui_screen *screen) {
    for (int i = 0; i < UI_PANES; i++) {
        cairo_surface_destroy(screen->panes[i].image);
        g_array_unref(screen->panes[i].pane.widgets);
    }
    ww_particles_destroy(screen->particles);
    cairo_surface_destroy(screen->backdrop);
    cairo_surface_destroy(screen->image);
    g_free(screen);
}

// Whether it had to be made anew.
static bool fit_image(cairo_surface_t **image, cairo_format_t format, int width_px, int height_px) {
    if (*image && cairo_image_surface_get_width(*image) == width_px &&
        cairo_image_surface_get_height(*image) == height_px) {
        return false;
    }
    cairo_surface_destroy(*image);
    *image = cairo_image_surface_create(format, width_px, height_px);
    return true;
}

static int in_px(const ui_state *ui, double length_pt) {
    return (int)round(length_pt * ui->view.px_per_pt);
}

// Carries the path on to a place, unless that is out of sight or across the map's cut.
static void trace_to(cairo_t *cr, const ww_view *view, ww_lat_lon place) {
    ui_point from = {0};
    ui_point to = {0};
    const bool shown = ww_view_point(view, place, &to.x, &to.y);
    cairo_get_current_point(cr, &from.x, &from.y);
    if (!shown || fabs(to.x - from.x) > view->width_px / 2.0) {
        cairo_new_sub_path(cr);
    }
    if (shown) {
        cairo_line_to(cr, to.x, to.y);
    }
}

// Whether the ground is mostly pale. White clouds would say so, but the sea between them is nearly
// black from orbit.
static bool is_pale(const ww_view *view, const ww_pixels *map) {
    const int skip_px = 7;
    double above_middle = 0;
    for (ptrdiff_t row = 0; row < map->height; row += skip_px) {
        for (int column = 0; column < map->width; column += skip_px) {
            const uint32_t pixel = map->argb[row * map->stride + column];
            above_middle += 0.3 * (pixel >> 16 & 255) + 0.59 * (pixel >> 8 & 255) +
                            0.11 * (pixel & 255) - 0.5 * (pixel >> 24);
        }
    }
    return above_middle > 0 &&
           !(view->layer == WW_LAYER_CLOUDS && view->style == WW_STYLE_SATELLITE);
}

static void draw_bare_globe(cairo_t *cr, const ww_view *view) {
    const int gap_deg = 15;
    cairo_arc(cr, view->width_px / 2.0, view->height_px / 2.0,
              view->map.radius_km / ww_view_km_per_px(view), 0, 2 * G_PI);
    ui_fill_in(cr, UI_BARE_GLOBE);
    for (int line_deg = 0; line_deg < 360; line_deg += gap_deg) {
        cairo_new_sub_path(cr);
        for (int deg = -90; deg <= 90; deg += 3) {
            trace_to(cr, view, (ww_lat_lon){deg, line_deg});
        }
        cairo_new_sub_path(cr);
        for (int deg = 0; line_deg < 180 && deg <= 360; deg += 3) {
            trace_to(cr, view, (ww_lat_lon){line_deg - 90, deg});
        }
    }
    ui_stroke_in(cr, UI_BUTTON, view->px_per_pt);
}

static void lay_image(const ui_state *ui, ui_image image, const ww_pixels *pixels) {
    const ui_shown *shown = ui->shown;
    if (shown->images[image]) {
        const ww_pixels picture = ui_pixels_of(shown->images[image]);
        ww_lay_view(image == UI_MARKS_IMAGE ? &shown->marks_view : &shown->view, &picture,
                    &ui->view, pixels);
    }
}

// Until a sharp picture of the view arrives, the last one is stretched to it.
static void refresh_backdrop(ui_screen *screen, const ui_state *ui, bool blank) {
    const ui_shown *shown = ui->shown;
    const double wipe_share = ui->wipe && shown->images[UI_GLOBAL_IMAGE] ? ui->wipe_share : 0;
    if (!blank && ui_same_view(&screen->view, &ui->view) && screen->wipe_share == wipe_share &&
        screen->picture_serial == ui->picture_serial) {
        return;
    }
    screen->view = ui->view;
    screen->wipe_share = wipe_share;
    screen->picture_serial = ui->picture_serial;
    cairo_t *cr = cairo_create(screen->backdrop);
    ui_use_colour(cr, UI_SPACE, 1);
    cairo_paint(cr);
    if (ui->view.projection == WW_PROJECTION_ORTHOGRAPHIC) {
        draw_bare_globe(cr, &ui->view);
    }
    cairo_destroy(cr);
    const ww_pixels whole = ui_pixels_of(screen->backdrop);
    const ww_pixels left = {whole.argb, (int)round(wipe_share * whole.width), whole.height,
                            whole.stride};
    lay_image(ui, UI_MAP_IMAGE, &whole);
    lay_image(ui, UI_GLOBAL_IMAGE, &left);
    cairo_surface_mark_dirty(screen->backdrop);

    const ww_view *drawn = &shown->view;
    const ww_view *inked = &screen->inked;
    if (shown->images[UI_MAP_IMAGE] &&
        (inked->width_px == 0 || drawn->bare_wind != inked->bare_wind ||
         drawn->layer != inked->layer || drawn->style != inked->style)) {
        const ww_pixels map = ui_pixels_of(shown->images[UI_MAP_IMAGE]);
        screen->dark_ink = is_pale(drawn, &map);
        screen->inked = *drawn;
    }
}

static bool draw_particles(ui_screen *screen, const ui_state *ui, const ww_pixels *pixels) {
    ww_winds **winds = ui_shows_day(ui) ? ui->shown->day_winds : ui->shown->winds;
    const double month = 1 + fmod(ui->year_share * WW_MONTHS + WW_MONTHS - 0.5, WW_MONTHS);
    const bool global = ui->view.layer == WW_LAYER_GLOBAL_WIND;
    // Over any other layer they must leave it to be read.
    const double density = global || ui->view.layer == WW_LAYER_WIND ? 1
                           : ui_shows_day(ui)                        ? 0.25
                                                                     : 0.5;
    const ww_flight flight = {winds ? *winds : NULL,
                              ui->whole_year ? WW_WHOLE_YEAR : month,
                              (ui->wipe ? ui->wipe_share : global) * pixels->width,
                              density,
                              ui_is_moving(ui) ? ui->now_s - screen->drawn_at_s : 0,
                              screen->dark_ink};
    const ww_pixels map = ui_pixels_of(screen->backdrop);
    return ww_particles_draw(screen->particles, &ui->view, &flight, &map, pixels);
}

// With a dark rim, to show on any layer.
static void stroke_clearly(cairo_t *cr, double width_pt) {
    ui_use_colour(cr, UI_SPACE, 0.7);
    cairo_set_line_width(cr, width_pt + 2.2);
    cairo_stroke_preserve(cr);
    ui_stroke_in(cr, UI_INK, width_pt);
}

// A circle on the ground, which a flat map draws wider toward the poles.
static void trace_brush(cairo_t *cr, const ui_state *ui, ww_lat_lon centre) {
    const int sides = 64;
    const double degree = G_PI / 180;
    const double arc = ui_brush_km(ui) / ui->view.map.radius_km;
    const double lat = centre.lat_deg * degree;
    for (int i = 0; i <= sides; i++) {
        const double north = sin(arc) * cos(2 * G_PI * i / sides);
        const double east = sin(arc) * sin(2 * G_PI * i / sides);
        const double outward = cos(arc) * cos(lat) - north * sin(lat);
        const double up = cos(arc) * sin(lat) + north * cos(lat);
        trace_to(cr, &ui->view,
                 (ww_lat_lon){atan2(up, hypot(outward, east)) / degree,
                              centre.lon_deg + atan2(east, outward) / degree});
    }
}

static void draw_wipe(cairo_t *cr, ui_point handle) {
    cairo_move_to(cr, handle.x, 0);
    cairo_line_to(cr, handle.x, 2 * handle.y);
    stroke_clearly(cr, 2);
    cairo_arc(cr, handle.x, handle.y, 14, 0, 2 * G_PI);
    ui_use_colour(cr, UI_PANEL, 1);
    cairo_fill_preserve(cr);
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, handle.x + 3.5 * side, handle.y - 4);
        cairo_line_to(cr, handle.x + 8 * side, handle.y);
        cairo_line_to(cr, handle.x + 3.5 * side, handle.y + 4);
    }
    ui_stroke_in(cr, UI_INK, 1.8);
}

static void draw_map(ui_screen *screen, cairo_t *cr, ui_state *ui) {
    const ww_view *view = &ui->view;
    const int left_px = in_px(ui, ui->map_box.left);
    const int top_px = in_px(ui, ui->map_box.top);
    const ww_pixels window = ui_pixels_of(screen->image);
    if (left_px + view->width_px > window.width || top_px + view->height_px > window.height) {
        return;
    }
    const ww_pixels pixels = {window.argb + top_px * window.stride + left_px, view->width_px,
                              view->height_px, window.stride};
    cairo_save(cr);
    cairo_translate(cr, left_px, top_px);
    cairo_rectangle(cr, 0, 0, view->width_px, view->height_px);
    cairo_clip(cr);
    if (!ui->particles || !ui->shown->images[UI_MAP_IMAGE] ||
        !draw_particles(screen, ui, &pixels)) {
        cairo_set_source_surface(cr, screen->backdrop, 0, 0);
        cairo_paint(cr);
        cairo_surface_flush(screen->image);
    }
    lay_image(ui, UI_MARKS_IMAGE, &pixels);
    cairo_surface_mark_dirty(screen->image);
    if (ui_holds_brush(ui) && ui->wishes.hovering && !ui_points_at_wipe(ui)) {
        trace_brush(cr, ui, ui->wishes.hovered);
    }
    cairo_scale(cr, view->px_per_pt, view->px_per_pt);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    stroke_clearly(cr, 1.4);
    if (ui->wipe) {
        draw_wipe(cr, (ui_point){round(ui->wipe_share * view->width_px) / view->px_per_pt,
                                 ui->map_box.height / 2});
    }
    cairo_restore(cr);
}

// Clips to the widgets that have changed, and says whether there are any.
static bool clip_to_changes(cairo_t *cr, const ui_pane *old, const ui_pane *pane,
                            double px_per_pt) {
    const double overhang_pt = UI_KNOB_PT + 1;
    if (old->widgets->len != pane->widgets->len || old->scroll_pt != pane->scroll_pt ||
        old->content_pt != pane->content_pt || old->alarming != pane->alarming) {
        return true;
    }
    bool changed = false;
    for (unsigned i = 0; i < pane->widgets->len; i++) {
        // Widgets start as zeroed bytes, so equal ones are equal throughout.
        const size_t at = i * sizeof(ui_widget);
        if (memcmp(old->widgets->data + at, pane->widgets->data + at, sizeof(ui_widget)) == 0) {
            continue;
        }
        changed = true;
        const ui_box boxes[] = {ui_widget_at(old, i)->box, ui_widget_at(pane, i)->box};
        for (int k = 0; k < 2; k++) {
            cairo_rectangle(cr, 0,
                            floor((boxes[k].top - pane->scroll_pt - overhang_pt) * px_per_pt),
                            ceil(pane->box.width * px_per_pt),
                            ceil((boxes[k].height + 2 * overhang_pt) * px_per_pt));
        }
    }
    cairo_clip(cr);
    return changed;
}

static void refresh_pane(drawn_pane *drawn, const ui_state *ui, const ui_pane *pane,
                         bool floating) {
    const double px_per_pt = ui->view.px_per_pt;
    const bool blank = fit_image(&drawn->image, floating ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
                                 in_px(ui, pane->box.width), in_px(ui, pane->box.height));
    cairo_t *cr = cairo_create(drawn->image);
    if (blank || clip_to_changes(cr, &drawn->pane, pane, px_per_pt)) {
        cairo_scale(cr, px_per_pt, px_per_pt);
        ui_draw_pane(cr, ui, pane, floating);
        GArray *copy = g_array_set_size(drawn->pane.widgets, 0);
        drawn->pane = *pane;
        drawn->pane.widgets = g_array_append_vals(copy, pane->widgets->data, pane->widgets->len);
    }
    cairo_destroy(cr);
}

static void draw_panes(ui_screen *screen, cairo_t *cr, const ui_state *ui) {
    for (int i = 0; i < UI_PANES; i++) {
        const ui_pane *pane = &ui->panes[i];
        if (pane->box.width <= 0 || pane->box.height <= 0) {
            continue;
        }
        if (i == UI_PANE_DIALOG) {
            ui_use_colour(cr, UI_SPACE, 0.6);
            cairo_paint(cr);
        }
        refresh_pane(&screen->panes[i], ui, pane, i > UI_PANE_MONTHS);
        cairo_set_source_surface(cr, screen->panes[i].image, in_px(ui, pane->box.left),
                                 in_px(ui, pane->box.top));
        cairo_paint(cr);
    }
}

cairo_surface_t *ui_screen_draw(ui_screen *screen, ui_state *ui) {
    fit_image(&screen->image, CAIRO_FORMAT_RGB24, in_px(ui, ui->width_pt),
              in_px(ui, ui->height_pt));
    const bool blank =
        fit_image(&screen->backdrop, CAIRO_FORMAT_RGB24, ui->view.width_px, ui->view.height_px);
    if (!screen->particles || !ui_pixels_of(screen->image).argb ||
        !ui_pixels_of(screen->backdrop).argb) {
        return NULL;
    }
    cairo_t *cr = cairo_create(screen->image);
    if (ui_has_map(ui)) {
        refresh_backdrop(screen, ui, blank);
        draw_map(screen, cr, ui);
    } else {
        ui_use_colour(cr, UI_SPACE, 1);
        cairo_paint(cr);
    }
    draw_panes(screen, cr, ui);
    cairo_destroy(cr);
    cairo_surface_flush(screen->image);
    screen->drawn_at_s = ui->now_s;
    return screen->image;
}
