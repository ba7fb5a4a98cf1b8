// Saving a world that has been edited by hand.
#ifndef WW_IO_WRITE_WRITE_EDITED_H
#define WW_IO_WRITE_WRITE_EDITED_H

#include <glib.h>

#include "world/core/world.h"

// Writes the project NAME.ini, which names the untouched map, and beside it NAME-brushed-land.tif,
// -warmth.tif and -rain.tif for the brushwork that there is, and NAME-heights.tif: the edited
// heightmap in metres, for other programs. All are written or none, and none over an input.
//
// `unsaved_map` is NULL, or the GeoTIFF of a map that has no file. It becomes NAME-original.tif.
ww_status ww_write_edited(ww_world *world, const char *path, GBytes *unsaved_map, ww_error *error);

#endif
