// Opening the files that the user names.
#ifndef WW_IO_FILES_INPUT_FILE_H
#define WW_IO_FILES_INPUT_FILE_H

#include <glib.h>

#include "base/text.h"
#include "formats/formats.h"

// Fails unless `path` is a plain file that holds something and may be read. `wanted` ends the
// message: "a heightmap".
ww_status ww_check_readable(const char *path, const char *wanted, ww_error *error);

// The UTF-8 of a small file that people type, without a byte order mark. Free it with g_free().
ww_status ww_read_text_file(const char *path, const char *wanted, char **text, ww_error *error);

// A file's bytes are fetched only as they are looked at, and last as long as the list.
GPtrArray *ww_new_input_list(void);
ww_status ww_open_input(GPtrArray *opened, const char *path, const char *wanted, ww_file *file,
                        ww_error *error);
ww_status ww_open_second_input(void *opened, const char *path, ww_file *file, ww_error *error);

#endif
