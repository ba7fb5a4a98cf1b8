// Keeping unsaved edits where the next window will find them.
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "viewer/worker.h"

static char *root_folder(void) {
    return g_build_filename(g_get_user_state_dir(), "windwright", "recovery", NULL);
}

// The lock ends with its process, however that ends.
static ui_recovery take(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "lock", NULL);
    const int lock = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
        return (ui_recovery){g_strdup(folder), lock};
    }
    if (lock >= 0) {
        (void)close(lock);
    }
    return (ui_recovery){0};
}

char *ui_recovery_project(const ui_recovery *recovery) {
    return g_build_filename(recovery->folder, "edits.ini", NULL);
}

char *ui_recovery_name(const ui_recovery *recovery) {
    g_autofree char *path = g_build_filename(recovery->folder, "name", NULL);
    g_autofree char *name = NULL;
    return g_utf8_make_valid(g_file_get_contents(path, &name, NULL, NULL) ? name : "a map", -1);
}

ui_recovery ui_find_recovery(void) {
    g_autofree char *root = root_folder();
    g_autoptr(GDir) entries = g_dir_open(root, 0, NULL);
    ui_recovery newest = {0};
    time_t newest_s = 0;
    for (const char *entry = NULL; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *folder = g_build_filename(root, entry, NULL);
        g_autofree char *project = ui_recovery_project(&(ui_recovery){.folder = folder});
        GStatBuf file;
        const bool is_newer = g_stat(project, &file) == 0 && file.st_mtime >= newest_s;
        const ui_recovery found = is_newer ? take(folder) : (ui_recovery){0};
        if (found.folder) {
            ui_release_recovery(&newest, false);
            newest = found;
            newest_s = file.st_mtime;
        }
    }
    return newest;
}

ww_status ui_keep_recovery(ui_recovery *recovery, ww_world *world, const char *name,
                           ww_error *error) {
    g_autofree char *root = root_folder();
    g_autofree char *folder = g_build_filename(root, "XXXXXX", NULL);
    if (!recovery->folder && g_mkdir_with_parents(root, S_IRWXU) == 0 && g_mkdtemp(folder)) {
        *recovery = take(folder);
    }
    if (!recovery->folder) {
        g_snprintf(error->message, sizeof error->message,
                   "cannot keep a copy of your edits in '%s'; save them often", root);
        return error->status = WW_BAD_FILE;
    }
    g_autofree char *name_path = g_build_filename(recovery->folder, "name", NULL);
    g_autofree char *project = ui_recovery_project(recovery);
    (void)g_file_set_contents_full(name_path, name, -1, G_FILE_SET_CONTENTS_NONE, S_IRUSR | S_IWUSR,
                                   NULL);
    const char *const settings[] = {"recovery", "yes", NULL};
    return ww_world_make(world, &(ww_request){"save", project, .settings = settings}, NULL, error);
}

void ui_release_recovery(ui_recovery *recovery, bool and_delete) {
    if (!recovery->folder) {
        return;
    }
    g_autoptr(GDir) entries = and_delete ? g_dir_open(recovery->folder, 0, NULL) : NULL;
    for (const char *entry = NULL; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(recovery->folder, entry, NULL);
        (void)g_remove(path);
    }
    if (and_delete) {
        (void)g_rmdir(recovery->folder);
    }
    (void)close(recovery->lock);
    g_clear_pointer(&recovery->folder, g_free);
}
