// Small files that people type: project files, keys and palettes.
#ifndef WW_IO_READ_TEXT_FILE_H
#define WW_IO_READ_TEXT_FILE_H

#include "base/error.h"

enum {
    WW_MAX_TEXT_FILE_BYTES = 1 << 20
};

// Fails unless `path` is a plain file that holds something and may be read. `wanted` ends the
// message: "a heightmap".
ww_status ww_check_readable(const char *path, const char *wanted, ww_error *error);

// The file's UTF-8 without a byte order mark. Free it with g_free().
ww_status ww_read_text_file(const char *path, const char *wanted, char **text, ww_error *error);

#endif
