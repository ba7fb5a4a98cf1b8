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
    g_autoptr(GPtrArray) opened = ww_new_input_list();
    ww_file file;
    ww_text typed;
    WW_TRY(ww_open_input(opened, path, wanted, &file, error));
    WW_TRY(ww_typed_text(&file, wanted, &typed, error));
    *text = g_strndup(typed.start, typed.length);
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
