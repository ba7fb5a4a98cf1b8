// Between north-up pixels and those of a file that is stored upside down or mirrored.
#ifndef WW_IO_TURN_OVER_H
#define WW_IO_TURN_OVER_H

#include "climate/source.h"

// Turns pixels of four bytes in place. Doing it again turns them back.
void ww_turn_over(const ww_source_grid *grid, void *pixels, int width, int height);

// Makes a geotransform count its rows from the other side, or its columns.
void ww_reverse_rows(double transform[6], int height);
void ww_reverse_columns(double transform[6], int width);

#endif
