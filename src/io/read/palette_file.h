// The user's own colours for biomes and Köppen classes.
#ifndef WW_IO_READ_PALETTE_FILE_H
#define WW_IO_READ_PALETTE_FILE_H

#include "base/error.h"
#include "climate/classes.h"

ww_status ww_read_palette(const char *path, ww_class_colours *colours, ww_error *error);

// The same for a file's text, which must be UTF-8. `path` is only for messages.
ww_status ww_parse_palette(const char *text, const char *path, ww_class_colours *colours,
                           ww_error *error);

#endif
