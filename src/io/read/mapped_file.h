// Large files, whose bytes are fetched only as they are looked at.
#ifndef WW_IO_READ_MAPPED_FILE_H
#define WW_IO_READ_MAPPED_FILE_H

#include <glib.h>

#include "base/error.h"

// The file must have passed ww_check_readable(). Free the bytes with g_bytes_unref().
static inline ww_status ww_map_file(const char *path, GBytes **bytes, ww_error *error) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &failure);
    if (!file) {
        return ww_fail(error, WW_BAD_FILE, "cannot read '%s': %s", path, failure->message);
    }
    *bytes = g_mapped_file_get_bytes(file);
    return WW_OK;
}

#endif
