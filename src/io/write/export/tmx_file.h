// The hexes of the gaming table as a map for Tiled, with its tileset's image beside it.
#ifndef WW_IO_WRITE_EXPORT_TMX_FILE_H
#define WW_IO_WRITE_EXPORT_TMX_FILE_H

#include "io/files/output_file.h"

// Computes what it needs of the world.
ww_status ww_outputs_add_tmx(ww_outputs *outputs, const ww_scene *scene, const char *path,
                             ww_error *error);

#endif
