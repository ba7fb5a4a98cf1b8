// An almanac as a table to read, as rows for a program, and as a file of either.
#ifndef WW_IO_WRITE_ALMANAC_FILE_H
#define WW_IO_WRITE_ALMANAC_FILE_H

#include <jansson.h>

#include "render/scene.h"
#include "weather/almanac.h"

// Free it with g_free().
char *ww_almanac_text(const ww_scene *scene, const ww_almanac *almanac);

// An array with an object for each day, whose keys are the columns of the CSV file.
json_t *ww_almanac_rows(const ww_scene *scene, const ww_almanac *almanac, ww_units units);

// Fails unless the extension is .csv or .txt.
ww_status ww_check_almanac_path(const char *path, ww_error *error);

ww_status ww_write_almanac(const ww_scene *scene, const ww_almanac *almanac, const char *path,
                           ww_error *error);

#endif
