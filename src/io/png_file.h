// A cairo picture as a PNG file. It is compressed on all threads, which libpng and cairo cannot do.
#ifndef WW_IO_PNG_FILE_H
#define WW_IO_PNG_FILE_H

#include <cairo.h>

#include "base/progress.h"

// Takes an ARGB32 image surface. Without `with_alpha` the picture must be opaque.
ww_status ww_write_png(cairo_surface_t *picture, bool with_alpha, const char *path,
                       const ww_progress *progress, ww_error *error);

#endif
