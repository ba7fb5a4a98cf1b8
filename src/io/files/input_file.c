#include "io/files/input_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static ww_status measure(const char *path, const char *wanted, off_t *bytes, ww_error *error) {
    struct stat file;
    if (stat(path, &file) != 0 || access(path, R_OK) != 0) {
        return ww_fail(error, WW_BAD_FILE, "cannot read '%s': %s; check the %s", path,
                       g_strerror(errno), errno == EACCES ? "file's permissions" : "name");
    }
    if (!S_ISREG(file.st_mode) || file.st_size == 0) {
        return ww_fail(error, WW_BAD_FILE, "'%s' is %s; give %s", path,
                       S_ISREG(file.st_mode)   ? "empty"
                       : S_ISDIR(file.st_mode) ? "a folder"
                                               : "not a plain file",
                       wanted);
    }
    *bytes = file.st_size;
    return WW_OK;
}

ww_status ww_check_readable(const char *path, const char *wanted, ww_error *error) {
    off_t bytes = 0;
    return measure(path, wanted, &bytes, error);
}

ww_status ww_read_text_file(const char *path, const char *wanted, char **text, ww_error *error) {
    off_t file_bytes = 0;
    WW_TRY(measure(path, wanted, &file_bytes, error));
    if (file_bytes > WW_MOST_TEXT_FILE_BYTES) {
        return ww_fail(error, WW_BAD_FILE, "'%s' is past the limit of %d MB; give %s", path,
                       WW_MOST_TEXT_FILE_BYTES >> 20, wanted);
    }
    g_autofree char *content = NULL;
    g_autoptr(GError) failure = NULL;
    gsize bytes = 0;
    if (!g_file_get_contents(path, &content, &bytes, &failure)) {
        return ww_fail(error, WW_BAD_FILE, "cannot read '%s': %s", path, failure->message);
    }
    if (!g_utf8_validate_len(content, bytes, NULL)) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is not UTF-8 text; save it with the encoding UTF-8, or give %s", path,
                       wanted);
    }
    *text = g_strdup(ww_without_byte_order_mark((ww_text){content, bytes}).start);
    return WW_OK;
}

ww_status ww_open_input(GPtrArray *opened, const char *path, const char *wanted, ww_file *file,
                        ww_error *error) {
    WW_TRY(ww_check_readable(path, wanted, error));
    g_autoptr(GError) failure = NULL;
    GMappedFile *mapped = g_mapped_file_new(path, false, &failure);
    if (!mapped) {
        return ww_fail(error, WW_BAD_FILE, "cannot read '%s': %s", path, failure->message);
    }
    g_ptr_array_add(opened, mapped);
    *file = (ww_file){path, (const unsigned char *)g_mapped_file_get_contents(mapped),
                      g_mapped_file_get_length(mapped)};
    return WW_OK;
}

GPtrArray *ww_new_input_list(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_mapped_file_unref);
}

ww_status ww_open_second_input(void *opened, const char *path, ww_file *file, ww_error *error) {
    return ww_open_input(opened, path, "", file, error);
}

ww_status ww_map_file(const char *path, GBytes **bytes, ww_error *error) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &failure);
    if (!file) {
        return ww_fail(error, WW_BAD_FILE, "cannot read '%s': %s", path, failure->message);
    }
    *bytes = g_mapped_file_get_bytes(file);
    return WW_OK;
}
