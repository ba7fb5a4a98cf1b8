#include "io/files/names.h"
#include "io/output_notes.h"
#include "io/write/export/csv_file.h"
#include "io/write/export/fields.h"
#include "io/write/export/geojson_file.h"
#include "io/write/export/geotiff_file.h"
#include "io/write/export/netcdf_file.h"
#include "io/write/export/tmx_file.h"
#include "io/write/overlay/ora_file.h"
#include "io/write/write.h"

// Each refuses what is past its limits before it computes the world.
typedef ww_status exporter(ww_outputs *outputs, const ww_scene *scene, const char *path,
                           ww_error *error);

static ww_status add_ora(ww_outputs *outputs, const ww_scene *scene, const char *path,
                         ww_error *error) {
    (void)scene;
    return ww_outputs_add_ora(outputs, path, error);
}

static const struct {
    const char *extension;
    exporter *add;
    ww_product product;
} formats[] = {
    {".nc", ww_outputs_add_netcdf, WW_PRODUCT_NETCDF},
    {".tif", ww_outputs_add_geotiff, WW_PRODUCT_GEOTIFF},
    {".tiff", ww_outputs_add_geotiff, WW_PRODUCT_GEOTIFF},
    {".geojson", ww_outputs_add_geojson, WW_PRODUCT_OUTLINES},
    {".csv", ww_outputs_add_csv, WW_PRODUCT_HEX_TABLE},
    {".tmx", ww_outputs_add_tmx, WW_PRODUCT_TILED_MAP},
    {".ora", add_ora, WW_PRODUCT_LAYER_STACK},
};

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
    ww_export_field fields[2];
    const bool bare = formats[format].product == WW_PRODUCT_GEOTIFF &&
                      ww_chosen_fields(&ww_world_options(world)->scene, fields) == 1 &&
                      ww_facts_of(fields[0])->depth == WW_DEPTH_GROUND;
    WW_TRY(ww_world_compute_to(world, bare ? WW_STAGE_TERRAIN : WW_STAGE_CLIMATE, error));
    ww_outputs outputs = {.world = world, .scene = ww_world_scene(world)};
    return ww_outputs_finish(&outputs, formats[format].add(&outputs, outputs.scene, path, error),
                             error);
}
