#include "climate/world.h"
#include "io/write/output_file.h"
#include "io/write/png_file.h"
#include "io/write/write.h"
#include "render/render.h"

typedef struct picture_kind {
    ww_status (*compute)(ww_world *world, ww_error *error);
    ww_status (*render)(const ww_world *world, cairo_surface_t **picture, ww_error *error);
} picture_kind;

ww_status ww_check_picture_path(const char *path, ww_error *error) {
    int format = 0;
    return ww_find_extension(path, (const char *const[]){".png", NULL}, "a picture", &format,
                             error);
}

static ww_status write_picture(ww_world *world, picture_kind kind, const char *path,
                               ww_error *error) {
    cairo_surface_t *picture = NULL;
    WW_TRY(ww_check_picture_path(path, error));
    WW_TRY(ww_check_output(world, path, error));
    WW_TRY(kind.compute(world, error));
    WW_TRY(kind.render(world, &picture, error));
    ww_outputs outputs = {.world = world};
    const ww_status status = ww_outputs_add_png(&outputs, path, picture, false, error);
    cairo_surface_destroy(picture);
    return ww_outputs_finish(&outputs, status, error);
}

ww_status ww_write_map(ww_world *world, const char *path, ww_error *error) {
    const picture_kind map = {ww_world_compute, ww_render_map};
    return write_picture(world, map, path, error);
}

ww_status ww_write_comparison(ww_world *world, const char *path, ww_error *error) {
    const picture_kind comparison = {ww_world_compute_undeflected, ww_render_comparison};
    return write_picture(world, comparison, path, error);
}
