#include "io/output_file.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/option_table.h"

const char ww_write_cancelled[] = "cancelled";

// Follows links, so that writing through one replaces the file and keeps the link.
static char *final_path(const char *path) {
    char *resolved = realpath(path, NULL);
    char *copy = g_strdup(resolved ? resolved : path);
    free(resolved);
    return copy;
}

static char *final_folder(const char *path) {
    g_autofree char *file = final_path(path);
    g_autofree char *folder = g_path_get_dirname(file);
    return final_path(folder);
}

ww_status ww_check_extension(const char *path, const char *extension, const char *reason,
                             ww_error *error) {
    g_autofree char *lower_case = g_ascii_strdown(path, -1);
    if (!g_str_has_suffix(lower_case, extension)) {
        return ww_fail(error, WW_BAD_OPTION, "cannot write '%s': %s; end the name with %s", path,
                       reason, extension);
    }
    return WW_OK;
}

ww_status ww_check_writable(const char *path, ww_error *error) {
    g_autofree char *folder = final_folder(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        return ww_fail(error, WW_BAD_FILE,
                       "cannot write '%s': there is no folder '%s'; create it first", path, folder);
    }
    const bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (exists && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return ww_fail(error, WW_BAD_FILE,
                       "cannot write '%s': it is not a plain file; choose another name", path);
    }
    if (access(folder, W_OK) != 0 || (exists && access(path, W_OK) != 0)) {
        return ww_fail(error, WW_BAD_FILE, "cannot write '%s': %s; choose another place", path,
                       g_strerror(errno));
    }
    return WW_OK;
}

ww_status ww_check_not_input(const char *path, const char *input_path, ww_error *error) {
    struct stat output;
    struct stat input;
    if (stat(path, &output) == 0 && stat(input_path, &input) == 0 &&
        output.st_dev == input.st_dev && output.st_ino == input.st_ino) {
        return ww_fail(error, WW_BAD_OPTION,
                       "writing '%s' would destroy the input '%s'; choose another name", path,
                       input_path);
    }
    return WW_OK;
}

ww_status ww_check_not_named_input(const char *path, const ww_options *options, ww_error *error) {
    for (int i = 0; ww_option_at(i); i++) {
        if (ww_option_at(i)->kind == WW_OPTION_PATH) {
            WW_TRY(
                ww_check_not_input(path, (const char *)options + ww_option_at(i)->offset, error));
        }
    }
    return WW_OK;
}

char *ww_partial_path(const char *path) {
    g_autofree char *folder = final_folder(path);
    g_autofree char *name =
        g_strdup_printf(".windwright-%ld-%08x.part", (long)getpid(), g_str_hash(path));
    return g_build_filename(folder, name, NULL);
}

// A file that is replaced keeps its permissions.
static const char *move_into_place(const char *partial, const char *path) {
    g_autofree char *target = final_path(path);
    struct stat old;
    if (stat(target, &old) == 0) {
        (void)chmod(partial, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return rename(partial, target) == 0 ? NULL : g_strerror(errno);
}

ww_status ww_write_whole(const char *path, ww_file_writer *write, void *content, ww_error *error) {
    g_autofree char *partial = ww_partial_path(path);
    const char *failure = write(partial, content);
    failure = failure ? failure : move_into_place(partial, path);
    if (!failure) {
        return WW_OK;
    }
    (void)unlink(partial);
    if (failure == ww_write_cancelled) {
        return ww_fail(error, WW_CANCELLED, "%s", failure);
    }
    return ww_fail(error, WW_BAD_FILE, "cannot write '%s': %s; make room or choose another place",
                   path, failure);
}
