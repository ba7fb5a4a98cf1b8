#include "render/sheet/sheet.h"

#include <glib.h>

// Cairo's SVG cannot replay a recording that has no bounds.
static const double TALLEST_PX = 32768;

void ww_sheet_open(ww_sheet *sheet, const ww_look *look, const ww_scene *scene, double width_pt,
                   double default_px_per_pt) {
    const ww_scene_params *params = &scene->params;
    const int width_px =
        params->width_px > 0 ? params->width_px : (int)round(width_pt * default_px_per_pt);
    cairo_surface_t *recording = cairo_recording_surface_create(
        CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){0, 0, width_px, TALLEST_PX});
    cairo_t *cr = cairo_create(recording);
    cairo_surface_destroy(recording);
    *sheet = (ww_sheet){cr,
                        width_px,
                        width_pt,
                        .px_per_pt = width_px / width_pt,
                        .title_x_pt = width_pt / 2,
                        .look = look,
                        .seed = (uint32_t)scene->model->planet.seed,
                        .keeps_vectors = sheet->keeps_vectors};
    ww_set_inks(cr, ww_look_inks(look));
    // Plain paper goes under the drawing as it is recorded, so that replaying it needs no blending.
    if (!look->draw_paper) {
        ww_dip(cr, look->paper, 1);
        cairo_paint(cr);
    }
    cairo_scale(cr, sheet->px_per_pt, sheet->px_per_pt);
}

double ww_sheet_add_titles(ww_sheet *sheet, const char *title, const char *subtitle) {
    g_free(sheet->title);
    sheet->title = g_strdup(title);
    const double margin_pt = 60;
    ww_type type = {WW_SERIF, 60, sheet->look->ink, WW_CENTRE,
                    .fit_pt = 2 * (sheet->title_x_pt - margin_pt)};
    ww_point top = {sheet->title_x_pt, 36};
    top.y += ww_draw_paragraph(sheet->cr, type, top, title);
    if (subtitle[0]) {
        type.face = WW_ITALIC;
        type.size_pt = 29;
        type.rgb = sheet->look->soft_ink;
        top.y += 4;
        top.y += ww_draw_paragraph(sheet->cr, type, top, subtitle);
    }
    return top.y + (sheet->look->draw_border ? 48 : 28);
}

ww_status ww_sheet_begin_panel(const ww_sheet *sheet, ww_panel *panel, ww_error *error) {
    panel->keeps_vectors = sheet->keeps_vectors;
    WW_TRY(ww_panel_begin(panel, error));
    ww_set_inks(panel->cr, ww_look_inks(sheet->look));
    return WW_OK;
}

void ww_sheet_move_to_panel(const ww_sheet *sheet, ww_point corner) {
    cairo_identity_matrix(sheet->cr);
    cairo_translate(sheet->cr, round(corner.x * sheet->px_per_pt),
                    round(corner.y * sheet->px_per_pt));
    cairo_scale(sheet->cr, sheet->px_per_pt, sheet->px_per_pt);
}

ww_status ww_sheet_add_panel(ww_sheet *sheet, ww_panel *panel, ww_point corner,
                             ww_graticule graticule, ww_error *error) {
    cairo_surface_t *pixels = NULL;
    WW_TRY(ww_panel_finish(panel, &pixels, error));
    cairo_t *cr = sheet->cr;
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_translate(cr, round(corner.x * sheet->px_per_pt), round(corner.y * sheet->px_per_pt));
    cairo_set_source_surface(cr, pixels, 0, 0);
    cairo_paint(cr);
    ww_sheet_move_to_panel(sheet, corner);
    if (sheet->look->draw_border && !panel->frame.lens.in_use) {
        sheet->look->draw_border(cr, (ww_box){0, 0, panel->frame.width_pt, panel->frame.height_pt});
    } else {
        graticule.spacing_pt = sheet->look->has_graticule ? graticule.spacing_pt : INFINITY;
        ww_draw_graticule(cr, &panel->frame, graticule);
    }
    cairo_restore(cr);
    cairo_surface_destroy(pixels);
    return WW_OK;
}

int ww_sheet_height_px(const ww_sheet *sheet) {
    return (int)fmin(ceil(sheet->height_pt * sheet->px_per_pt), INT32_MAX);
}

void ww_sheet_replay(const ww_sheet *sheet, cairo_t *cr) {
    if (sheet->look->draw_paper) {
        ww_dip(cr, sheet->look->paper, 1);
        cairo_paint(cr);
        cairo_save(cr);
        cairo_scale(cr, sheet->px_per_pt, sheet->px_per_pt);
        const ww_box whole = {0, 0, sheet->width_pt, ww_sheet_height_px(sheet) / sheet->px_per_pt};
        sheet->look->draw_paper(cr, whole, sheet->seed);
        cairo_restore(cr);
    }
    cairo_set_source_surface(cr, cairo_get_target(sheet->cr), 0, 0);
    cairo_paint(cr);
}

ww_status ww_sheet_print(const ww_sheet *sheet, cairo_surface_t **picture, ww_error *error) {
    if (cairo_status(sheet->cr) != CAIRO_STATUS_SUCCESS) {
        return ww_finish_canvas(cairo_reference(sheet->cr), picture, error);
    }

    cairo_t *cr = NULL;
    WW_TRY(ww_new_canvas(sheet->width_px, ww_sheet_height_px(sheet), 1, &cr, error));
    cairo_set_operator(cr, sheet->look->draw_paper ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_SOURCE);
    ww_sheet_replay(sheet, cr);
    return ww_finish_canvas(cr, picture, error);
}

void ww_sheet_free(ww_sheet *sheet) {
    cairo_destroy(sheet->cr);
    g_free(sheet->title);
    *sheet = (ww_sheet){0};
}
