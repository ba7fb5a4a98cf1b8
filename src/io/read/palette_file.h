// The user's own colours for biomes and Köppen classes.
#ifndef WW_IO_READ_PALETTE_FILE_H
#define WW_IO_READ_PALETTE_FILE_H

#include "base/error.h"
#include "climate/class_colours.h"

ww_status ww_read_palette(const char *path, ww_class_colours *colours, ww_error *error);

#endif
