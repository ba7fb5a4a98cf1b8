#include "io/write/picture/sheet_file.h"

#include "io/files/names.h"
#include "io/files/output_file.h"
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
    static ww_sheet_encoder *const encoders[] = {ww_encode_sheet_png, ww_encode_sheet_svg,
                                                 ww_encode_sheet_pdf};
    WW_TRY(ww_outputs_open(outputs, path, error));
    return encoders[format](&outputs->file, sheet, outputs->scene->params.dpi, error);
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
