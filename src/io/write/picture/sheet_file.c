#include "io/write/picture/sheet_file.h"

#include "io/files/names.h"
#include "io/write/picture/png_file.h"
#include "io/write/picture/vector_file.h"
#include "io/write/write.h"

typedef enum sheet_format {
    PNG,
    SVG,
    PDF,
} sheet_format;

static ww_status find_format(const char *path, int *format, ww_error *error) {
    return ww_find_extension(path, (const char *const[]){".png", ".svg", ".pdf", NULL}, "a picture",
                             format, error);
}

ww_status ww_check_picture_path(const char *path, ww_error *error) {
    int format = 0;
    return find_format(path, &format, error);
}

ww_status ww_check_sheet_output(const ww_scene *scene, const char *path, ww_error *error) {
    WW_TRY(ww_check_picture_path(path, error));
    return ww_check_output(ww_world_of_scene(scene), path, error);
}

static ww_status add_sheet(ww_outputs *outputs, const char *path, sheet_format format,
                           const ww_sheet *sheet, ww_error *error) {
    if (format != PNG) {
        WW_TRY(ww_check_picture_size(sheet->width_px, ww_sheet_height_px(sheet), error));
        return (format == SVG ? ww_outputs_add_sheet_svg : ww_outputs_add_sheet_pdf)(outputs, path,
                                                                                     sheet, error);
    }
    cairo_surface_t *picture = NULL;
    WW_TRY(ww_sheet_print(sheet, &picture, error));
    const ww_status status = ww_outputs_add_png(outputs, path, picture, false, error);
    cairo_surface_destroy(picture);
    return status;
}

ww_status ww_write_sheet(const ww_scene *scene, ww_composer *compose, const void *context,
                         const char *path, ww_error *error) {
    int format = 0;
    WW_TRY(find_format(path, &format, error));
    ww_sheet sheet = {.keeps_vectors = format != PNG};
    ww_outputs outputs = {.world = ww_world_of_scene(scene), .scene = scene};
    ww_status status = compose(scene, context, &sheet, error);
    if (status == WW_OK) {
        status = add_sheet(&outputs, path, format, &sheet, error);
    }
    ww_sheet_free(&sheet);
    return ww_outputs_finish(&outputs, status, error);
}
