// A cairo picture as a PNG file. libpng's fastest level takes a quarter of cairo's own time.
#ifndef WW_IO_PNG_FILE_H
#define WW_IO_PNG_FILE_H

#include <cairo.h>

#include "windwright.h"

// Takes an ARGB32 image surface. Without `with_alpha` the picture must be opaque.
ww_status ww_write_png(cairo_surface_t *picture, bool with_alpha, const char *path,
                       ww_error *error);

#endif
