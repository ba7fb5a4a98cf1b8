#include "io/write/sheet_file.h"
#include "render/map.h"
#include "render/render.h"

ww_status ww_write_map(ww_world *world, const char *path, ww_error *error) {
    WW_TRY(ww_check_sheet_output(world, path, error));
    WW_TRY(ww_world_compute(world, error));
    return ww_write_sheet(world, ww_compose_map, NULL, path, error);
}

static ww_status compose_comparison(const ww_world *world, const void *context, ww_sheet *sheet,
                                    ww_error *error) {
    (void)context;
    cairo_surface_t *picture = NULL;
    WW_TRY(ww_render_comparison(world, &picture, error));
    *sheet = ww_sheet_begin(world, cairo_image_surface_get_width(picture), 1);
    sheet->height_pt = cairo_image_surface_get_height(picture);
    cairo_set_source_surface(sheet->cr, picture, 0, 0);
    cairo_paint(sheet->cr);
    cairo_surface_destroy(picture);
    return WW_OK;
}

ww_status ww_write_comparison(ww_world *world, const char *path, ww_error *error) {
    WW_TRY(ww_check_sheet_output(world, path, error));
    WW_TRY(ww_world_compute_undeflected(world, error));
    return ww_write_sheet(world, compose_comparison, NULL, path, error);
}
