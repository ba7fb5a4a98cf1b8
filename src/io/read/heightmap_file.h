// An image, a grid or a save file becomes a heightmap. What its samples mean is left to the terrain
// stage.
#ifndef WW_IO_HEIGHTMAP_FILE_H
#define WW_IO_HEIGHTMAP_FILE_H

#include "io/read/input.h"

// The samples belong to `arena`, which the caller frees whether or not this succeeds.
ww_status ww_read_heightmap(const ww_input *input, ww_heightmap *map, ww_arena *arena,
                            ww_error *error);

#endif
