// Making a new world and writing it: a 16-bit PNG with a project file beside it, or a GeoTIFF.
#ifndef WW_IO_WRITE_WRITE_GENERATED_H
#define WW_IO_WRITE_WRITE_GENERATED_H

#include "terrain/terrain.h"

ww_status ww_check_generated_path(const char *path, ww_error *error);

// The world gives its options and its watcher, and gets the notes. Without `force`, a project file
// is replaced only if it is as an earlier call left it.
ww_status ww_write_generated(ww_world *world, const ww_land_request *request, const char *path,
                             bool force, ww_error *error);

#endif
