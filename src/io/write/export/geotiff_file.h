// One field, or the two of a wind, as a GeoTIFF that needs no file beside it.
#ifndef WW_IO_WRITE_EXPORT_GEOTIFF_FILE_H
#define WW_IO_WRITE_EXPORT_GEOTIFF_FILE_H

#include "io/files/output_file.h"

// Computes what it needs of the world.
ww_status ww_outputs_add_geotiff(ww_outputs *outputs, const ww_scene *scene, const char *path,
                                 ww_error *error);

#endif
