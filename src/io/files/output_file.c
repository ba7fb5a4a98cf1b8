#include "io/files/output_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/files/names.h"
#include "world/core/option_table.h"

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

static ww_status check_writable(const char *path, ww_error *error) {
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

static ww_status check_not_input(const char *path, const char *input_path, ww_error *error) {
    if (ww_is_same_file(path, input_path)) {
        return ww_fail(error, WW_BAD_FILE,
                       "writing '%s' would destroy the input '%s'; choose another name", path,
                       input_path);
    }
    return WW_OK;
}

static ww_status check_output(const ww_world *world, const char *path, bool may_replace_project,
                              ww_error *error) {
    WW_TRY(check_not_input(path, ww_world_source(world)->path, error));
    WW_TRY(check_not_input(path, ww_world_file_wind(world)->second_path, error));
    for (int i = 0; i < 2; i++) {
        WW_TRY(check_not_input(path, ww_world_source(world)->planet_paths[i], error));
    }
    if (!may_replace_project) {
        WW_TRY(check_not_input(path, ww_world_source(world)->project_path, error));
    }
    const char *options = (const char *)ww_world_options(world);
    for (int i = 0; ww_option_at(i); i++) {
        if (ww_option_at(i)->kind == WW_OPTION_PATH) {
            WW_TRY(check_not_input(
                path, *(const char *const *)(const void *)(options + ww_option_at(i)->offset),
                error));
        }
    }
    return check_writable(path, error);
}

ww_status ww_check_output(const ww_world *world, const char *path, ww_error *error) {
    return check_output(world, path, false, error);
}

static char *partial_path(const char *path) {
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

static ww_status outcome_of(const char *failure, const char *path, ww_error *error) {
    if (!failure) {
        return WW_OK;
    }
    return ww_fail(error, WW_BAD_FILE, "cannot write '%s': %s; make room or choose another place",
                   path, failure);
}

static ww_status close_last(ww_outputs *outputs, ww_error *error) {
    FILE *stream = g_steal_pointer(&outputs->file.stream);
    g_free((char *)g_steal_pointer(&outputs->file.path));
    return outcome_of(stream && fclose(stream) != 0 ? g_strerror(errno) : NULL, outputs->file.name,
                      error);
}

ww_status ww_outputs_open(ww_outputs *outputs, const char *path, ww_error *error) {
    WW_TRY(close_last(outputs, error));
    WW_TRY(check_output(outputs->world, path, outputs->may_replace_project, error));
    WW_TRY(ww_report(ww_world_progress(outputs->world), WW_WRITING_STEP, 0, error));
    outputs->paths = outputs->paths ? outputs->paths : g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(outputs->paths, g_strdup(path));
    char *partial = partial_path(path);
    outputs->file = (ww_output){outputs->paths->pdata[outputs->paths->len - 1],
                                fopen(partial, "w+bx"), partial, ww_world_progress(outputs->world)};
    return outcome_of(outputs->file.stream ? NULL : g_strerror(errno), path, error);
}

ww_status ww_outputs_add_text(ww_outputs *outputs, const char *path, const char *text,
                              ww_error *error) {
    WW_TRY(ww_outputs_open(outputs, path, error));
    return ww_encode_text(&outputs->file, text, error);
}

ww_status ww_outputs_finish(ww_outputs *outputs, ww_status so_far, ww_error *error) {
    g_autoptr(GPtrArray) paths = g_steal_pointer(&outputs->paths);
    const ww_status closed = close_last(outputs, so_far == WW_OK ? error : NULL);
    ww_status status = so_far == WW_OK ? closed : so_far;
    if (status == WW_OK) {
        status = ww_report(ww_world_progress(outputs->world), WW_WRITING_STEP, 1, error);
    }
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *partial = partial_path(path);
        if (status == WW_OK) {
            status = outcome_of(move_into_place(partial, path), path, error);
        }
        (void)unlink(partial);
    }
    return status;
}
