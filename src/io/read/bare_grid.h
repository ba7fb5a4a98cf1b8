// Grids of bare numbers that GDAL does not read. Each becomes a raster in memory.
#ifndef WW_IO_READ_BARE_GRID_H
#define WW_IO_READ_BARE_GRID_H

#include "io/read/raster.h"

// By its name, or because the options describe one and it is in no other format.
bool ww_is_raw_file(const ww_input *input);
ww_status ww_open_raw_file(ww_raster *raster, ww_error *error);

// A PGM whose greys are written out as text.
bool ww_is_plain_pgm(const char *path);
ww_status ww_open_plain_pgm(ww_raster *raster, ww_error *error);

#endif
