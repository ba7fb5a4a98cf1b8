// Patches of biome or Köppen class as GeoJSON polygons, by RFC 7946.
#ifndef WW_IO_WRITE_EXPORT_GEOJSON_FILE_H
#define WW_IO_WRITE_EXPORT_GEOJSON_FILE_H

#include "io/files/output_file.h"

// Computes what it needs of the world.
ww_status ww_outputs_add_geojson(ww_outputs *outputs, const ww_scene *scene, const char *path,
                                 ww_error *error);

#endif
