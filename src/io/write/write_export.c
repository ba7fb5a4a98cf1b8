#include "io/files/names.h"
#include "io/files/output_file.h"
#include "io/output_notes.h"
#include "io/write/write.h"

static const struct {
    const char *extension;
    ww_planner *plan;
    ww_encoder *encode;
    ww_product product;
} formats[] = {
    {".nc", ww_plan_netcdf, ww_encode_netcdf, WW_PRODUCT_NETCDF},
    {".tif", ww_plan_geotiff, ww_encode_geotiff, WW_PRODUCT_GEOTIFF},
    {".tiff", ww_plan_geotiff, ww_encode_geotiff, WW_PRODUCT_GEOTIFF},
    {".geojson", ww_plan_geojson, ww_encode_geojson, WW_PRODUCT_OUTLINES},
    {".csv", ww_plan_hex_table, ww_encode_hex_csv, WW_PRODUCT_HEX_TABLE},
    {".tmx", ww_plan_hex_table, NULL, WW_PRODUCT_TILED_MAP},
    {".ora", NULL, ww_encode_openraster, WW_PRODUCT_LAYER_STACK},
};

static ww_status add_files(ww_outputs *outputs, ww_encoder *encode, const char *path,
                           ww_error *error) {
    WW_TRY(ww_outputs_open(outputs, path, error));
    if (encode) {
        return encode(&outputs->file, outputs->scene, error);
    }
    g_autofree char *image_path = ww_path_beside(path, "-tiles.png");
    g_autofree char *image_name = g_path_get_basename(image_path);
    WW_TRY(ww_encode_tiled_map(&outputs->file, outputs->scene, image_name, error));
    WW_TRY(ww_outputs_open(outputs, image_path, error));
    return ww_encode_tileset(&outputs->file, outputs->scene, error);
}

static ww_status find_format(const char *path, int *format, ww_error *error) {
    const char *extensions[G_N_ELEMENTS(formats) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        extensions[i] = formats[i].extension;
    }
    return ww_find_extension(path, extensions, "an export", format, error);
}

ww_status ww_check_export_path(const char *path, ww_error *error) {
    int format = 0;
    return find_format(path, &format, error);
}

ww_status ww_write_export(ww_world *world, const char *path, ww_error *error) {
    int format = 0;
    WW_TRY(find_format(path, &format, error));
    WW_TRY(ww_check_output(world, path, error));
    ww_world_output_notes(world)->count = 0;
    ww_note_unused_by(world, formats[format].product);
    ww_stage needs = WW_STAGE_CLIMATE;
    WW_TRY(ww_world_compute_to(world, WW_STAGE_TERRAIN, error));
    if (formats[format].plan) {
        WW_TRY(formats[format].plan(ww_world_scene(world), path, &needs, error));
    }
    WW_TRY(ww_world_compute_to(world, needs, error));
    ww_outputs outputs = {.world = world, .scene = ww_world_scene(world)};
    return ww_outputs_finish(&outputs, add_files(&outputs, formats[format].encode, path, error),
                             error);
}
