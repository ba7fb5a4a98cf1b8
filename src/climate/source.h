// What a world remembers of the files that it was read from. The model only keeps it.
#ifndef WW_CLIMATE_SOURCE_H
#define WW_CLIMATE_SOURCE_H

#include "base/error.h"
#include "base/options.h"

// The file's own pixels, where the map had to be redrawn by latitude and longitude.
typedef struct ww_source_grid {
    int width, height;   // 0 if the map's pixels are the file's
    double transform[6]; // from a pixel's corner to the projection's coordinates, in GDAL's order
    char projection[2 * WW_TEXT_BYTES]; // WKT
} ww_source_grid;

typedef struct ww_source {
    char path[WW_TEXT_BYTES];         // empty if the map came from memory
    char project_path[WW_TEXT_BYTES]; // empty if there is none
    char format[128];                 // "PNG, 16-bit grey"
    char name[256];                   // of the world, if the file gives one
    ww_source_grid grid;
    ww_notes notes; // on how the files were read
} ww_source;

#endif
