#include "io/write/almanac_file.h"

#include "io/files/names.h"
#include "io/files/output_file.h"

static ww_status find_format(const char *path, int *format, ww_error *error) {
    return ww_find_extension(path, (const char *const[]){".csv", ".txt", NULL}, "an almanac",
                             format, error);
}

ww_status ww_check_almanac_path(const char *path, ww_error *error) {
    int format = 0;
    return find_format(path, &format, error);
}

ww_status ww_write_almanac(const ww_scene *scene, const ww_almanac *almanac, const char *path,
                           ww_error *error) {
    int format = 0;
    WW_TRY(find_format(path, &format, error));
    g_autofree char *text = ww_almanac_text(scene, almanac);
    ww_outputs outputs = {.world = ww_world_of_scene(scene), .scene = scene};
    ww_status status = ww_outputs_open(&outputs, path, error);
    if (status == WW_OK) {
        status = format == 0 ? ww_encode_almanac_csv(&outputs.file, scene, almanac, error)
                             : ww_encode_text(&outputs.file, text, error);
    }
    return ww_outputs_finish(&outputs, status, error);
}
