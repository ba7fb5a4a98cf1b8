#include "render/sheet.h"

#include "render/palette.h"
#include "render/text.h"

ww_sheet ww_sheet_begin(const ww_world *world, double width_pt, double default_px_per_pt) {
    const int asked_px = ww_world_options(world)->width_px;
    ww_sheet sheet = {.width_px =
                          asked_px > 0 ? asked_px : (int)round(width_pt * default_px_per_pt),
                      .width_pt = width_pt};
    sheet.px_per_pt = sheet.width_px / width_pt;
    cairo_surface_t *recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);
    sheet.cr = cairo_create(recording);
    cairo_surface_destroy(recording);
    // Paper goes under the drawing as it is recorded, so that replaying it needs no blending.
    ww_use_colour(sheet.cr, ww_rgb(WW_PAPER));
    cairo_paint(sheet.cr);
    cairo_scale(sheet.cr, sheet.px_per_pt, sheet.px_per_pt);
    return sheet;
}

double ww_sheet_add_titles(ww_sheet *sheet, const char *title, const char *subtitle) {
    const double margin_pt = 60;
    ww_type type = {WW_SERIF, 60, WW_INK, WW_CENTRE, .fit_pt = sheet->width_pt - 2 * margin_pt};
    ww_point top = {sheet->width_pt / 2, 36};
    top.y += ww_draw_paragraph(sheet->cr, type, top, title);
    if (subtitle[0]) {
        type.face = WW_ITALIC;
        type.size_pt = 29;
        type.rgb = WW_SOFT_INK;
        top.y += 4;
        top.y += ww_draw_paragraph(sheet->cr, type, top, subtitle);
    }
    return top.y + 28;
}

ww_status ww_sheet_add_panel(ww_sheet *sheet, ww_panel *panel, ww_point corner,
                             ww_graticule graticule, ww_error *error) {
    cairo_surface_t *pixels = NULL;
    const ww_status status = ww_panel_finish(panel, &pixels, error);
    if (status != WW_OK) {
        return status;
    }
    cairo_t *cr = sheet->cr;
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_translate(cr, round(corner.x * sheet->px_per_pt), round(corner.y * sheet->px_per_pt));
    cairo_set_source_surface(cr, pixels, 0, 0);
    cairo_rectangle(cr, 0, 0, panel->frame.width_px, panel->frame.height_px);
    cairo_fill(cr);
    cairo_scale(cr, sheet->px_per_pt, sheet->px_per_pt);
    ww_draw_graticule(cr, &panel->frame, graticule);
    cairo_restore(cr);
    cairo_surface_destroy(pixels);
    return WW_OK;
}

ww_status ww_sheet_print(const ww_sheet *sheet, double height_pt, cairo_surface_t **picture,
                         ww_error *error) {
    if (cairo_status(sheet->cr) != CAIRO_STATUS_SUCCESS) {
        return ww_finish_canvas(cairo_reference(sheet->cr), picture, error);
    }
    cairo_t *cr = NULL;
    const ww_status status =
        ww_new_canvas(sheet->width_px, (int)ceil(height_pt * sheet->px_per_pt), 1, &cr, error);
    if (status != WW_OK) {
        return status;
    }
    cairo_set_source_surface(cr, cairo_get_target(sheet->cr), 0, 0);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_paint(cr);
    return ww_finish_canvas(cr, picture, error);
}

void ww_sheet_free(ww_sheet *sheet) {
    cairo_destroy(sheet->cr);
    sheet->cr = NULL;
}
