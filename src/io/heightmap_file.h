// One raster file becomes a heightmap. What its samples mean is left to the terrain stage.
#ifndef WW_IO_HEIGHTMAP_FILE_H
#define WW_IO_HEIGHTMAP_FILE_H

#include "base/arena.h"
#include "base/progress.h"

// The samples belong to `arena`, which the caller frees whether or not this succeeds.
ww_status ww_read_heightmap(const char *path, ww_heightmap *map, ww_arena *arena,
                            const ww_progress *progress, ww_error *error);

#endif
