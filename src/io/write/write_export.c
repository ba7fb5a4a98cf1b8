#include "io/write/netcdf_file.h"
#include "io/write/write.h"

static const char *const extensions[] = {".nc", NULL};

ww_status ww_check_export_path(const char *path, ww_error *error) {
    int format = 0;
    return ww_find_extension(path, extensions, "an export", &format, error);
}

ww_status ww_write_export(ww_world *world, const char *path, ww_error *error) {
    WW_TRY(ww_check_export_path(path, error));
    WW_TRY(ww_check_output(world, path, error));
    WW_TRY(ww_world_compute(world, error));
    ww_outputs outputs = {.world = world};
    return ww_outputs_finish(&outputs, ww_outputs_add_netcdf(&outputs, path, error), error);
}
