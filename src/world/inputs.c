// Finding and opening files, on the file system or through the front end's host.
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "world/files.h"
#include "world/system/system.h"

static const void *read_nothing(void *context, const char *name, size_t *count) {
    (void)context;
    (void)name;
    *count = 0;
    return NULL;
}

// Any host shuts the file system out, even one that only reads or only writes.
void ww_world_set_host(ww_world *world, const ww_host *host) {
    world->host =
        host ? (ww_host){host->read ? host->read : read_nothing, host->write, host->context}
             : (ww_host){0};
}

GHashTable *ww_new_file_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

ww_files *ww_files_of(ww_world *world) {
    if (!world->files) {
        world->files = g_new(ww_files, 1);
        *world->files = (ww_files){
            .inputs = g_ptr_array_new_with_free_func(g_free),
            .mappings = g_ptr_array_new_with_free_func((GDestroyNotify)g_mapped_file_unref),
            .held = ww_new_file_table(),
            .companions = g_ptr_array_new_with_free_func(g_free),
            .stroke_paths = {"", "", "", ""},
            .recovery_path = "",
            .report = g_string_new(NULL),
            .planet_project_path = ""};
    }
    return world->files;
}

void ww_hold_file(ww_world *world, const char *path, GBytes *bytes) {
    g_hash_table_insert(ww_files_of(world)->held, g_strdup(path), bytes);
}

GBytes *ww_held_file(const ww_world *world, const char *path) {
    return world->files ? g_hash_table_lookup(world->files->held, path) : NULL;
}

bool ww_is_in_bundle(const ww_world *world, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *project = g_strconcat(folder, "/" WW_BUNDLED_PROJECT, NULL);
    return ww_is_bundle_name(folder) && ww_held_file(world, project);
}

static ww_status refuse_unreadable(const char *path, int cause, ww_error *error) {
    return ww_fail(error, WW_BAD_FILE, "cannot read '%s': %s; check the %s", path,
                   g_strerror(cause), cause == EACCES ? "file's permissions" : "name");
}

static ww_status map_file(ww_world *world, const char *wanted, ww_file *file, ww_error *error) {
    GStatBuf facts;
    if (g_stat(file->name, &facts) != 0) {
        return refuse_unreadable(file->name, errno, error);
    }
    if (!S_ISREG(facts.st_mode)) {
        return ww_fail(error, WW_BAD_FILE, "'%s' is %s; give %s", file->name,
                       S_ISDIR(facts.st_mode) ? "a folder" : "not a plain file", wanted);
    }
    g_autoptr(GError) failure = NULL;
    GMappedFile *mapping = g_mapped_file_new(file->name, false, &failure);
    if (!mapping) {
        return failure->code == G_FILE_ERROR_ACCES
                   ? refuse_unreadable(file->name, EACCES, error)
                   : ww_fail(error, WW_BAD_FILE, "cannot read '%s': %s", file->name,
                             failure->message);
    }
    g_ptr_array_add(ww_files_of(world)->mappings, mapping);
    file->bytes = (const unsigned char *)g_mapped_file_get_contents(mapping);
    file->count = g_mapped_file_get_length(mapping);
    return WW_OK;
}

static ww_status peek(ww_world *world, const char *path, GBytes *held, const char *wanted,
                      ww_file *file, ww_error *error) {
    *file = (ww_file){.name = ww_keep_text(&world->texts, path)};
    if (!file->name) {
        return ww_fail_memory(error);
    }
    if (held) {
        file->bytes = g_bytes_get_data(held, NULL);
        file->count = g_bytes_get_size(held);
    } else if (ww_is_in_bundle(world, path)) {
        return ww_fail(error, WW_BAD_FILE, "there is no '%s'; save the project again", path);
    } else if (!world->host.read) {
        WW_TRY(map_file(world, wanted, file, error));
    } else if (!(file->bytes = world->host.read(world->host.context, path, &file->count))) {
        return refuse_unreadable(path, ENOENT, error);
    }
    return file->count > 0 ? WW_OK
                           : ww_fail(error, WW_BAD_FILE, "'%s' is empty; give %s", path, wanted);
}

ww_status ww_peek_file(ww_world *world, const char *path, const char *wanted, ww_file *file,
                       ww_error *error) {
    return peek(world, path, ww_held_file(world, path), wanted, file, error);
}

ww_status ww_peek_stored_file(ww_world *world, const char *path, const char *wanted, ww_file *file,
                              ww_error *error) {
    return peek(world, path, NULL, wanted, file, error);
}

GBytes *ww_copy_of_file(const ww_file *file) {
    void *copy = g_try_malloc(file->count);
    return copy ? g_bytes_new_take(memcpy(copy, file->bytes, file->count), file->count) : NULL;
}

ww_status ww_open_file(ww_world *world, const char *path, const char *wanted, ww_file *file,
                       ww_error *error) {
    GPtrArray *inputs = ww_files_of(world)->inputs;
    WW_TRY(ww_peek_file(world, path, wanted, file, error));
    if (!g_ptr_array_find_with_equal_func(inputs, path, g_str_equal, NULL)) {
        g_ptr_array_add(inputs, g_strdup(path));
    }
    return WW_OK;
}

void ww_close_files(ww_world *world) {
    g_ptr_array_set_size(ww_files_of(world)->mappings, 0);
}

bool ww_file_exists(const ww_world *world, const char *path) {
    size_t count = 0;
    if (ww_held_file(world, path) || ww_is_in_bundle(world, path)) {
        return ww_held_file(world, path) != NULL;
    }
    return world->host.read ? world->host.read(world->host.context, path, &count) != NULL
                            : g_file_test(path, G_FILE_TEST_EXISTS);
}

bool ww_is_same_file(const ww_world *world, const char *path, const char *other_path) {
    if (ww_held_file(world, path) && g_str_equal(path, other_path)) {
        return true;
    }
    if (world->host.read) {
        g_autofree char *one = g_canonicalize_filename(path, "/");
        g_autofree char *other = g_canonicalize_filename(other_path, "/");
        return g_str_equal(one, other) && ww_file_exists(world, other_path);
    }
    return ww_is_one_file(path, other_path);
}

int ww_extension_of(const char *path, const char *const *extensions) {
    for (int i = 0; extensions[i]; i++) {
        if (ww_take_suffix(&(ww_text){path, strlen(path)}, extensions[i])) {
            return i;
        }
    }
    return -1;
}

char *ww_path_beside(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    const size_t length =
        dot && !strpbrk(dot, "/" G_DIR_SEPARATOR_S) ? (size_t)(dot - path) : strlen(path);
    return g_strdup_printf("%.*s%s", (int)length, path, ending);
}

// ---- Paths as a project holds them: relative to it, and perhaps typed on Windows ----

// With the slash that every system takes, and by which a bundle's members are held.
static char *inside(const char *folder, const char *name) {
    return strcmp(folder, ".") == 0 ? g_strdup(name) : g_build_path("/", folder, name, NULL);
}

// A Mac writes an accent apart from its letter, and other systems write the two as one.
static char *without_case(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
}

// The folder's entry of that name, or else its only one that differs just in case, or else NULL.
static char *find_entry(const char *folder, const char *name) {
    g_autofree char *exact = inside(folder, name);
    if (g_file_test(exact, G_FILE_TEST_EXISTS)) {
        return g_steal_pointer(&exact);
    }
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autofree char *wanted = without_case(name);
    const char *entry = NULL;
    g_autofree char *found = NULL;
    while (entries && (entry = g_dir_read_name(entries))) {
        g_autofree char *candidate = without_case(entry);
        if (strcmp(candidate, wanted) == 0) {
            if (found) {
                return NULL;
            }
            found = inside(folder, entry);
        }
    }
    return g_steal_pointer(&found);
}

static char *follow(const char *folder, char **names) {
    char *path = g_strdup(folder);
    for (; path && *names; names++) {
        if (**names) {
            g_autofree char *parent = path;
            path = find_entry(parent, *names);
        }
    }
    return path;
}

bool ww_is_windows_root(const char *typed) {
    return typed[0] == '\\' ||
           (g_ascii_isalpha(typed[0]) && typed[1] == ':' && (typed[2] == '\\' || typed[2] == '/'));
}

char *ww_path_from_project(const ww_world *world, const char *project_path, const char *typed) {
    g_autofree char *folder = g_path_get_dirname(typed[0] == '/' ? "/" : project_path);
    g_autofree char *literal = g_path_is_absolute(typed) ? g_strdup(typed) : inside(folder, typed);
    if (world->host.read && g_str_has_prefix(typed, "../")) { // a host knows names, not folders
        return g_path_is_absolute(literal) ? g_canonicalize_filename(literal, NULL)
                                           : ww_path_for_project(world, ".", literal);
    }
    if (world->host.read || ww_is_in_bundle(world, project_path) ||
        ww_file_exists(world, literal) || typed[0] == '\0') {
        return g_steal_pointer(&literal);
    }
    g_auto(GStrv) names = g_strsplit_set(typed, "/\\", 0);
    char **first = names;
    char *found = follow(folder, first);
    while (!found && first[1] && ww_is_windows_root(typed)) {
        found = follow(folder, ++first);
    }
    g_autofree char *expected = g_strjoinv("/", first);
    return found ? found : inside(folder, expected);
}

// Links are followed, as .. leads out of the real folder.
static char *real_folder(const ww_world *world, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = world->host.read ? g_strdup(folder) : ww_real_path(folder);
    return g_canonicalize_filename(real, NULL);
}

char *ww_path_for_project(const ww_world *world, const char *project_path, const char *path) {
    g_autofree char *start = real_folder(world, project_path);
    g_autofree char *end = real_folder(world, path);
    g_autofree char *name = g_path_get_basename(path);
    if (g_ascii_strncasecmp(start, end, g_path_skip_root(end) - end) != 0) { // on another drive
        return g_build_filename(end, name, NULL);
    }
    g_auto(GStrv) from = g_strsplit(g_path_skip_root(start), G_DIR_SEPARATOR_S, 0);
    g_auto(GStrv) to = g_strsplit(g_path_skip_root(end), G_DIR_SEPARATOR_S, 0);
    int shared = 0;
    while (from[shared] && g_strcmp0(from[shared], to[shared]) == 0) {
        shared++;
    }
    GString *way = g_string_new(NULL);
    for (int i = shared; from[i]; i++) {
        g_string_append(way, "../");
    }
    for (int i = shared; to[i]; i++) {
        g_string_append_printf(way, "%s/", to[i]);
    }
    return g_string_free(g_string_append(way, name), false);
}
