// An almanac as a table to read, as rows for a program, and as a file of either.
#ifndef WW_IO_WRITE_ALMANAC_FILE_H
#define WW_IO_WRITE_ALMANAC_FILE_H

#include "formats/formats.h"

// Fails unless the extension is .csv or .txt.
ww_status ww_check_almanac_path(const char *path, ww_error *error);

ww_status ww_write_almanac(const ww_scene *scene, const ww_almanac *almanac, const char *path,
                           ww_error *error);

#endif
