#include "climate/world.h"
#include "io/netcdf_file.h"
#include "io/output_file.h"
#include "io/write.h"

ww_status ww_check_export_path(const char *path, ww_error *error) {
    WW_TRY(ww_check_extension(path, ".nc", "data is exported as NetCDF", error));
    return ww_check_writable(path, error);
}

ww_status ww_write_export(ww_world *world, const char *path, ww_error *error) {
    WW_TRY(ww_check_export_path(path, error));
    WW_TRY(ww_check_not_named_input(path, ww_world_options(world), error));
    WW_TRY(ww_world_compute(world, error));
    return ww_write_netcdf(world, path, error);
}
