#include "viewer/screen/screen.h"

#include <string.h>

#include "viewer/particles/particles.h"
#include "viewer/screen/drawing.h"

typedef struct drawn_pane {
    cairo_surface_t *image;
    ww_pane pane; // with its own copy of the widgets
} drawn_pane;

// All that the backdrop depends on.
typedef struct backdrop_key {
    double lat_deg, lon_deg, zoom, wipe_share;
    ww_projection projection;
    unsigned edition;
} backdrop_key;

struct ww_screen {
    cairo_surface_t *image, *backdrop;
    backdrop_key key;
    drawn_pane panes[WW_PANES];
    ww_particles *particles;
    ww_particle_ink ink;
    ww_surface_kind inked; // the scene for which that was chosen
    double drawn_at_s;
};

ww_screen *ww_screen_create(void) {
    ww_screen *screen = g_new0(ww_screen, 1);
    screen->particles = ww_particles_create(1);
    for (int i = 0; i < WW_PANES; i++) {
        screen->panes[i].pane.widgets = g_array_new(false, true, sizeof(ww_widget));
    }
    return screen;
}

void ww_screen_destroy(ww_screen *screen) {
    for (int i = 0; i < WW_PANES; i++) {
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

static int in_px(const ww_ui *ui, double length_pt) {
    return (int)round(length_pt * ui->view.px_per_pt);
}

static uint32_t *pixels_of(cairo_surface_t *image) {
    cairo_surface_flush(image);
    return (uint32_t *)cairo_image_surface_get_data(image);
}

static int stride_px_of(cairo_surface_t *image) {
    return cairo_image_surface_get_stride(image) / (int)sizeof(uint32_t);
}

static void refresh_backdrop(ww_screen *screen, const ww_ui *ui, const ww_frame *frame,
                             bool blank) {
    const ww_view *view = &ui->view;
    const backdrop_key *old = &screen->key;
    const backdrop_key key = {view->centre.lat_deg, view->centre.lon_deg,
                              view->zoom,           ui->wipe ? ui->wipe_share : 0,
                              view->projection,     ui->picture_edition};
    if (!blank && key.lat_deg == old->lat_deg && key.lon_deg == old->lon_deg &&
        key.zoom == old->zoom && key.wipe_share == old->wipe_share &&
        key.projection == old->projection && key.edition == old->edition) {
        return;
    }
    screen->key = key;
    ww_draw_backdrop(screen->backdrop, ui, frame);

    const ww_surface_kind *scene = &ui->shown->scene;
    cairo_surface_t *picture = ui->shown->picture.image;
    if (picture &&
        (screen->inked.view.width_px == 0 || scene->bare_wind != screen->inked.bare_wind ||
         scene->view.layer != screen->inked.view.layer ||
         scene->view.style != screen->inked.view.style)) {
        screen->inked = *scene;
        // White clouds make the picture pale, but the sea between them is nearly black.
        const bool from_orbit =
            scene->view.layer == WW_LAYER_CLOUDS && scene->view.style == WW_STYLE_SATELLITE;
        screen->ink = from_orbit ? WW_INK_FOR_DARK_MAPS
                                 : ww_particle_ink_for(pixels_of(picture),
                                                       cairo_image_surface_get_width(picture),
                                                       cairo_image_surface_get_height(picture),
                                                       stride_px_of(picture));
    }
}

static bool step_particles(ww_screen *screen, const ww_ui *ui, const ww_frame *frame) {
    const double month = 1 + fmod(ui->year_share * WW_MONTHS + WW_MONTHS - 0.5, WW_MONTHS);
    const double global_share = ui->view.layer == WW_LAYER_GLOBAL_WIND;
    // Over any other layer they must leave it to be read.
    const bool of_wind = ui->view.layer == WW_LAYER_WIND || ui->view.layer == WW_LAYER_GLOBAL_WIND;
    const int count = ww_particles_usual_count(frame) / (of_wind ? 1 : ww_ui_shows_day(ui) ? 4 : 2);
    const ww_particle_scene scene = {ww_ui_shows_day(ui) ? ui->shown->day_winds : ui->shown->winds,
                                     *frame, ui->whole_year ? WW_WHOLE_YEAR : month,
                                     (ui->wipe ? ui->wipe_share : global_share) * frame->width_px,
                                     count};
    const double seconds = ww_ui_is_moving(ui) ? ui->now_s - screen->drawn_at_s : 0;
    return ww_particles_step(screen->particles, &scene, seconds);
}

static void draw_map(ww_screen *screen, cairo_t *cr, ww_ui *ui, const ww_frame *frame) {
    const int left_px = in_px(ui, ui->map_box.left);
    const int top_px = in_px(ui, ui->map_box.top);
    const bool fits = left_px + frame->width_px <= cairo_image_surface_get_width(screen->image) &&
                      top_px + frame->height_px <= cairo_image_surface_get_height(screen->image);
    cairo_save(cr);
    cairo_translate(cr, left_px, top_px);
    cairo_rectangle(cr, 0, 0, frame->width_px, frame->height_px);
    cairo_clip(cr);
    if (fits && ui->particles && ui->shown->picture.image && step_particles(screen, ui, frame)) {
        const int stride_px = stride_px_of(screen->image);
        const ww_particle_canvas canvas = {pixels_of(screen->backdrop),
                                           pixels_of(screen->image) + top_px * stride_px + left_px,
                                           stride_px_of(screen->backdrop), stride_px};
        ww_particles_draw(screen->particles, screen->ink, &canvas);
        cairo_surface_mark_dirty(screen->image);
    } else {
        cairo_set_source_surface(cr, screen->backdrop, 0, 0);
        cairo_paint(cr);
    }
    cairo_scale(cr, frame->px_per_pt, frame->px_per_pt);
    ww_draw_measure(cr, ui, frame, screen->ink == WW_INK_FOR_DARK_MAPS);
    ww_draw_map_marks(cr, ui, frame,
                      ww_ui_holds_brush(ui) && ww_ui_points_at_map(ui) &&
                          !ww_ui_points_at_wipe(ui));
    cairo_restore(cr);
}

// Clips to the widgets that have changed, and says whether there are any.
static bool clip_to_changes(cairo_t *cr, const ww_pane *old, const ww_pane *pane,
                            double px_per_pt) {
    const double overhang_pt = WW_KNOB_PT + 1;
    if (old->widgets->len != pane->widgets->len || old->scroll_pt != pane->scroll_pt ||
        old->content_pt != pane->content_pt || old->alarming != pane->alarming) {
        return true;
    }
    bool changed = false;
    for (unsigned i = 0; i < pane->widgets->len; i++) {
        // Widgets start as zeroed bytes, so equal ones are equal throughout.
        const size_t at = i * sizeof(ww_widget);
        if (memcmp(old->widgets->data + at, pane->widgets->data + at, sizeof(ww_widget)) == 0) {
            continue;
        }
        changed = true;
        const ww_box boxes[] = {ww_widget_at(old, i)->box, ww_widget_at(pane, i)->box};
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

static void refresh_pane(drawn_pane *drawn, const ww_ui *ui, const ww_pane *pane, bool floating) {
    const double px_per_pt = ui->view.px_per_pt;
    const bool blank = fit_image(&drawn->image, floating ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
                                 in_px(ui, pane->box.width), in_px(ui, pane->box.height));
    cairo_t *cr = cairo_create(drawn->image);
    if (blank || clip_to_changes(cr, &drawn->pane, pane, px_per_pt)) {
        cairo_scale(cr, px_per_pt, px_per_pt);
        ww_draw_pane(cr, ui, pane, floating);
        GArray *copy = g_array_set_size(drawn->pane.widgets, 0);
        drawn->pane = *pane;
        drawn->pane.widgets = g_array_append_vals(copy, pane->widgets->data, pane->widgets->len);
    }
    cairo_destroy(cr);
}

static void draw_panes(ww_screen *screen, cairo_t *cr, const ww_ui *ui) {
    for (int i = 0; i < WW_PANES; i++) {
        const ww_pane *pane = &ui->panes[i];
        if (pane->box.width <= 0 || pane->box.height <= 0) {
            continue;
        }
        if (i == WW_PANE_DIALOG) {
            ww_set_colour(cr, ww_with_alpha(ww_rgb(WW_UI_SPACE), 0.6F));
            cairo_paint(cr);
        }
        refresh_pane(&screen->panes[i], ui, pane, i > WW_PANE_MONTHS);
        cairo_set_source_surface(cr, screen->panes[i].image, in_px(ui, pane->box.left),
                                 in_px(ui, pane->box.top));
        cairo_paint(cr);
    }
}

cairo_surface_t *ww_screen_draw(ww_screen *screen, ww_ui *ui) {
    fit_image(&screen->image, CAIRO_FORMAT_RGB24, in_px(ui, ui->width_pt),
              in_px(ui, ui->height_pt));
    const bool blank =
        fit_image(&screen->backdrop, CAIRO_FORMAT_RGB24, ui->view.width_px, ui->view.height_px);
    if (!screen->particles || !pixels_of(screen->image) || !pixels_of(screen->backdrop)) {
        return NULL;
    }
    cairo_t *cr = cairo_create(screen->image);
    ww_frame frame;
    if (ww_ui_frame(ui, &frame)) {
        refresh_backdrop(screen, ui, &frame, blank);
        draw_map(screen, cr, ui, &frame);
    } else {
        ww_set_colour(cr, ww_rgb(WW_UI_SPACE));
        cairo_paint(cr);
    }
    draw_panes(screen, cr, ui);
    cairo_destroy(cr);
    cairo_surface_flush(screen->image);
    screen->drawn_at_s = ui->now_s;
    return screen->image;
}
