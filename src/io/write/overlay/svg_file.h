// An overlay as SVG with Inkscape's layers, measured in the input's pixels.
#ifndef WW_IO_WRITE_OVERLAY_SVG_FILE_H
#define WW_IO_WRITE_OVERLAY_SVG_FILE_H

#include "formats/formats.h"
#include "io/files/output_file.h"

// Of the layer that the options name. The outputs' world must be computed.
ww_status ww_outputs_add_svg(ww_outputs *outputs, const char *path, const ww_overlay_grid *grid,
                             ww_error *error);

#endif
