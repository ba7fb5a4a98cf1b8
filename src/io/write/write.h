// The checks that every writer makes first, for a caller that wants them before reading a map.
#ifndef WW_IO_WRITE_H
#define WW_IO_WRITE_H

#include "windwright.h"

typedef ww_status ww_output_check(const char *path, ww_error *error);

// Each fails if the extension names no format of its kind.
ww_status ww_check_picture_path(const char *path, ww_error *error);
ww_status ww_check_overlay_path(const char *path, ww_error *error);
ww_status ww_check_export_path(const char *path, ww_error *error);

#endif
