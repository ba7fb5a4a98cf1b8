// Keeping unsaved edits where the next window will find them.
#include <glib/gstdio.h>
#include <unistd.h>

#include "system/system.h"
#include "viewer/worker.h"

static char *root_folder(void) {
    return g_build_filename(g_get_user_state_dir(), "windwright", "recovery", NULL);
}

static ui_recovery take(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "lock", NULL);
    const int lock = system_lock_file(path);
    return lock >= 0 ? (ui_recovery){g_strdup(folder), lock} : (ui_recovery){0};
}

char *ui_recovery_project(const ui_recovery *recovery) {
    return g_build_filename(recovery->folder, "edits.ini", NULL);
}

char *ui_recovery_name(const ui_recovery *recovery) {
    g_autofree char *path = g_build_filename(recovery->folder, "name", NULL);
    g_autofree char *name = NULL;
    return g_utf8_make_valid(g_file_get_contents(path, &name, NULL, NULL) ? name : "a map", -1);
}

// 0 if it holds no edits.
static time_t edited_at_s(const ui_recovery *recovery) {
    g_autofree char *project = ui_recovery_project(recovery);
    GStatBuf file;
    return g_stat(project, &file) == 0 ? file.st_mtime : 0;
}

ui_recovery ui_find_recovery(void) {
    g_autofree char *root = root_folder();
    g_autoptr(GDir) entries = g_dir_open(root, 0, NULL);
    ui_recovery newest = {0};
    time_t newest_s = 0;
    for (const char *entry = NULL; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *folder = g_build_filename(root, entry, NULL);
        // Without a name it is no copy, or one that its window has yet to lock.
        g_autofree char *name = g_build_filename(folder, "name", NULL);
        ui_recovery found = g_file_test(name, G_FILE_TEST_EXISTS) ? take(folder) : (ui_recovery){0};
        const time_t found_s = found.folder ? edited_at_s(&found) : 0;
        if (found_s > newest_s) {
            ui_release_recovery(&newest, false);
            newest = found;
            newest_s = found_s;
        } else {
            ui_release_recovery(&found, false);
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

static void remove_files(const char *folder, const char *prefix) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry = NULL; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        if (g_str_has_prefix(entry, prefix)) {
            (void)g_remove(path);
        }
    }
}

// The project goes first, so that half a copy is never offered.
void ui_empty_recovery(const ui_recovery *recovery) {
    if (recovery->folder) {
        remove_files(recovery->folder, "edits.ini");
        remove_files(recovery->folder, "edits-");
    }
}

void ui_release_recovery(ui_recovery *recovery, bool and_delete) {
    if (!recovery->folder) {
        return;
    }
    if (and_delete) {
        ui_empty_recovery(recovery);
    }
    const bool is_empty = edited_at_s(recovery) == 0;
    (void)close(recovery->lock); // Windows deletes no file that is open
    if (is_empty) {
        remove_files(recovery->folder, "");
        (void)g_rmdir(recovery->folder);
    }
    g_clear_pointer(&recovery->folder, g_free);
}
