// The climate as CF-1.8 NetCDF. The classic format holds no date or library version, so the same
// world gives the same bytes.
#ifndef WW_IO_WRITE_EXPORT_NETCDF_FILE_H
#define WW_IO_WRITE_EXPORT_NETCDF_FILE_H

#include "io/files/output_file.h"

// Computes what it needs of the world.
ww_status ww_outputs_add_netcdf(ww_outputs *outputs, const ww_scene *scene, const char *path,
                                ww_error *error);

#endif
