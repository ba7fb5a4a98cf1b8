// A project in one file: a ZIP of project.ini and of every file that it names, with no folders.
// Nothing is ever unpacked to a disk. The world holds the members, so a project that is then saved
// as .ini gets copies of them beside it.
#include <string.h>

#include "world/job.h"

// ---- Reading ----

bool ww_is_bundle_name(const char *path) {
    return ww_extension_of(path, (const char *const[]){WW_BUNDLE_EXTENSION, NULL}) >= 0;
}

ww_status ww_unpack_bundle(ww_world *world, const char *path, const char **project_path,
                           ww_error *error) {
    if (ww_is_in_bundle(world, path)) {
        return ww_fail(error, WW_BAD_FILE, "'%s' is a project within another; save it again", path);
    }
    ww_file file;
    g_autoptr(GArray) members = ww_new_members();
    WW_TRY(ww_peek_file(world, path, "a project file", &file, error));
    WW_TRY(ww_decode_zip(&file, members, error));
    const char *project = NULL;
    for (guint i = 0; i < members->len; i++) {
        const ww_member *member = &g_array_index(members, ww_member, i);
        g_autofree char *within = g_strconcat(path, "/", member->name, NULL);
        ww_hold_file(world, within, g_bytes_ref(member->bytes));
        if (g_str_equal(member->name, WW_BUNDLED_PROJECT) &&
            !(project = ww_keep_text(&world->texts, within))) {
            return ww_fail_memory(error);
        }
    }
    if (!project) {
        return ww_fail(error, WW_BAD_FILE, "'%s' holds no %s, so it is no project", path,
                       WW_BUNDLED_PROJECT);
    }
    *project_path = project;
    return WW_OK;
}

// Where the project keeps each of its paths, the map's first. Returns their count.
static int list_paths(const ww_project *project, const char **paths[WW_MOST_OPTIONS]) {
    int count = 0;
    for (int key = WW_KEY_MAP; key >= 0; key--) {
        paths[count++] = (const char **)&project->files[key];
    }
    WW_EACH_OPTION(option) {
        if (option->kind == WW_OPTION_PATH) {
            paths[count++] = ww_option_text(&project->options, option);
        }
    }
    return count;
}

ww_status ww_check_bundled(const char *project_path, const ww_project *project, ww_error *error) {
    const char **paths[WW_MOST_OPTIONS];
    const char *outside = project->files[WW_KEY_RECOVERS];
    for (int i = list_paths(project, paths); i-- > 0;) {
        outside = (*paths[i])[0] && !ww_is_member_name(*paths[i]) ? *paths[i] : outside;
    }
    return outside[0] ? ww_fail(error, WW_BAD_FILE,
                                "'%s' names '%.200s', which is outside it; save the project again",
                                project_path, outside)
                      : WW_OK;
}

// ---- Gathering a project's files ----

typedef struct packing {
    ww_job *job;
    GArray *members;
    const char *prefix; // of each member's name
    bool takes_all;     // and not only those that the world holds
    GHashTable *names;  // by path
} packing;

static bool is_taken(const packing *pack, const char *name) {
    bool taken = g_ascii_strcasecmp(name, WW_BUNDLED_PROJECT) == 0;
    for (guint i = 0; !taken && i < pack->members->len; i++) {
        taken = g_ascii_strcasecmp(g_array_index(pack->members, ww_member, i).name, name) == 0;
    }
    return taken;
}

// Takes the bytes. The name is as near to the path's own as it can be, and keeps its extension.
static ww_status add(const packing *pack, const char *path, GBytes *bytes, const char **name) {
    const long most_letters = 50; // of up to four bytes
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *plain = g_strdelimit(ww_printable_line(base), "\\:\"", '_');
    const char *own =
        g_utf8_offset_to_pointer(plain, MAX(g_utf8_strlen(plain, -1) - most_letters, 0));
    own += g_str_has_prefix(own, pack->prefix) ? strlen(pack->prefix) : 0;
    g_autofree char *tried = g_strconcat(pack->prefix, own, NULL);
    for (int number = 2; is_taken(pack, tried) || !tried[strspn(tried, ". ")]; number++) {
        g_free(tried);
        tried = g_strdup_printf("%s%d-%s", pack->prefix, number, own);
    }
    ww_add_member(pack->members, tried, bytes);
    *name = ww_keep_text(&pack->job->world->texts, tried);
    return *name ? WW_OK : ww_fail_memory(pack->job->error);
}

static bool takes(const packing *pack, const char *path) {
    return path[0] && (pack->takes_all || ww_held_file(pack->job->world, path));
}

// The path becomes the member's name.
static ww_status pack_file(const packing *pack, const char **path) {
    ww_world *world = pack->job->world;
    const char *name = g_hash_table_lookup(pack->names, *path);
    if (!name) {
        ww_file file;
        WW_TRY(ww_peek_file(world, *path, "another file", &file, pack->job->error));
        GBytes *held = ww_held_file(world, *path);
        GBytes *bytes = held ? g_bytes_ref(held) : ww_copy_of_file(&file);
        WW_TRY(bytes ? add(pack, *path, bytes, &name) : ww_fail_memory(pack->job->error));
        g_hash_table_insert(pack->names, (void *)*path, (void *)name);
    }
    *path = name;
    return WW_OK;
}

static ww_status format_members(const packing *pack, const ww_project *project, GBytes **bytes) {
    g_autoptr(GString) text = g_string_new(NULL);
    WW_TRY(ww_check_calendar(&project->options.scene.calendar, pack->job->error));
    WW_TRY(ww_format_project(project, text, pack->job->error));
    *bytes = g_string_free_to_bytes(g_steal_pointer(&text));
    return WW_OK;
}

// A planet's project has files of its own, but stands on no planet.
static ww_status pack_planet(const packing *pack, const char *planet_file) {
    ww_job *job = pack->job;
    const char *path = job->world->files->planet_project_path;
    ww_project *planet = WW_NEW(&job->arena, ww_project, 1);
    if (!planet) {
        return ww_fail_memory(job->error);
    }
    if (!ww_peek_project(job->world, path, planet)) {
        return ww_fail(job->error, WW_BAD_FILE, "the planet's project '%s' cannot be read any more",
                       path);
    }
    planet->options.planet_file = planet->files[WW_KEY_RECOVERS] = "";
    const char **paths[WW_MOST_OPTIONS];
    for (int i = 0, count = list_paths(planet, paths); i < count; i++) {
        WW_TRY((*paths[i])[0] ? pack_file(pack, paths[i]) : WW_OK);
    }
    GBytes *bytes = NULL;
    const char *name = NULL;
    WW_TRY(format_members(pack, planet, &bytes));
    WW_TRY(add(pack, "planet.ini", bytes, &name));
    g_hash_table_insert(pack->names, (void *)planet_file, (void *)name);
    return WW_OK;
}

static ww_status path_of_member(const packing *pack, const char **name) {
    g_autofree char *path = ww_path_from_project(pack->job->world, pack->job->request->path, *name);
    *name = ww_keep_text(&pack->job->world->texts, path);
    return *name ? WW_OK : ww_fail_memory(pack->job->error);
}

// The map and the files that are found by their names come first, so that they keep those.
static ww_status pack_files(packing pack, ww_project *project) {
    const ww_files *files = ww_files_of(pack.job->world);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    pack.names = names;
    const char *firsts[] = {project->files[WW_KEY_MAP], project->options.wind_file};
    for (guint i = 0; i < G_N_ELEMENTS(firsts) + files->companions->len; i++) {
        const char *path = i < G_N_ELEMENTS(firsts)
                               ? firsts[i]
                               : files->companions->pdata[i - G_N_ELEMENTS(firsts)];
        WW_TRY(takes(&pack, path) ? pack_file(&pack, &path) : WW_OK);
    }
    WW_TRY(project->options.planet_file[0] && takes(&pack, files->planet_project_path)
               ? pack_planet(&pack, project->options.planet_file)
               : WW_OK);
    const char **paths[WW_MOST_OPTIONS];
    for (int i = 0, count = list_paths(project, paths); i < count; i++) {
        if (takes(&pack, *paths[i])) {
            WW_TRY(pack_file(&pack, paths[i]));
            WW_TRY(pack.takes_all ? WW_OK : path_of_member(&pack, paths[i]));
        }
    }
    return WW_OK;
}

// ---- Beside an .ini file ----

// Only the names that the same project had before may be replaced unasked. Undo may want them back.
static ww_status add_beside(ww_job *job, const char *path, GBytes *bytes, const char *old_names) {
    ww_world *world = job->world;
    const bool is_own = ww_claim_to_project(world, job->request->path) == WW_OWN_PROJECT;
    const bool is_replaced = ww_is_same_file(world, path, old_names);
    ww_file old;
    if (ww_peek_stored_file(world, path, "", &old, NULL) == WW_OK) {
        if (old.count == g_bytes_get_size(bytes) &&
            memcmp(old.bytes, g_bytes_get_data(bytes, NULL), old.count) == 0) {
            return WW_OK;
        }
        WW_TRY(is_replaced || job->outputs.force ? WW_OK : ww_refuse_existing(path, job->error));
        if (is_own && is_replaced && ww_may_name_file(world, path) && !ww_held_file(world, path)) {
            GBytes *copy = ww_copy_of_file(&old);
            WW_TRY(copy ? WW_OK : ww_fail_memory(job->error));
            ww_hold_file(world, path, copy);
        }
    }
    const bool may_be_input = (is_own && is_replaced) || ww_held_file(world, path);
    WW_TRY(
        ww_begin_output(&job->outputs, path, may_be_input ? WW_OWN_PROJECT : WW_NAMED, job->error));
    // A failure shows when the file is closed.
    (void)fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes),
                 job->outputs.current.stream);
    return WW_OK;
}

ww_status ww_add_held_files(ww_job *job, ww_project *project) {
    g_autofree char *base = g_path_get_basename(job->request->path);
    g_autofree char *prefix = ww_path_beside(base, "-");
    g_autoptr(GArray) members = ww_new_members();
    const packing pack = {job, members, .prefix = prefix};
    WW_TRY(pack_files(pack, project));
    ww_project old;
    (void)ww_peek_project(job->world, job->request->path, &old);
    for (guint i = 0; i < members->len; i++) {
        const ww_member *member = &g_array_index(members, ww_member, i);
        const char *path = member->name;
        WW_TRY(path_of_member(&pack, &path));
        WW_TRY(add_beside(job, path, member->bytes, old.options.labels));
    }
    return WW_OK;
}

// ---- In one file ----

// A page saves after every edit, so a plane is encoded again only if it has changed.
static ww_status pack_plane(const packing *pack, ww_project_key key, const ww_plane *plane,
                            const char **name) {
    ww_job *job = pack->job;
    ww_world *world = job->world;
    struct ww_kept_plane *kept = &world->files->planes[key];
    const unsigned serial = key == WW_KEY_MAP ? world->map_serial : world->stroke_serials[key];
    if (!kept->bytes || kept->serial != serial) {
        g_clear_pointer(&kept->bytes, g_bytes_unref);
        WW_TRY(ww_begin_output(&job->outputs, job->request->path,
                               ww_claim_to_project(world, job->request->path), job->error));
        WW_TRY(ww_encode_plane(&job->outputs.current, &plane->grid, plane->values,
                               job->options.planet.radius_km, job->error));
        WW_TRY(ww_take_output(&job->outputs, &kept->bytes, job->error));
        kept->serial = serial;
    }
    return add(pack, ww_plane_name(key).text, g_bytes_ref(kept->bytes), name);
}

ww_status ww_add_bundle(ww_job *job, ww_project *project, const ww_plane *planes) {
    const char *path = job->request->path;
    g_autoptr(GArray) members = ww_new_members();
    const packing pack = {job, members, "", .takes_all = true};
    WW_TRY(pack_files(pack, project));
    for (ww_project_key key = WW_KEY_STROKES; key <= WW_KEY_MAP; key++) {
        WW_TRY(planes[key].values ? pack_plane(&pack, key, &planes[key], &project->files[key])
                                  : WW_OK);
    }
    GBytes *text = NULL;
    WW_TRY(format_members(&pack, project, &text));
    ww_add_member(members, WW_BUNDLED_PROJECT, text);
    guint64 bytes = 0;
    for (guint i = 0; i < members->len; i++) {
        bytes += g_bytes_get_size(g_array_index(members, ww_member, i).bytes);
    }
    if (bytes > WW_MOST_ZIP_BYTES || members->len > WW_MOST_MEMBERS) {
        return ww_fail(job->error, WW_BAD_FILE,
                       "'%s' would pass the limit of %d MB in %d files; save the project as .ini",
                       path, WW_MOST_ZIP_BYTES >> 20, WW_MOST_MEMBERS);
    }
    WW_TRY(ww_begin_output(&job->outputs, path, ww_claim_to_project(job->world, path), job->error));
    return ww_encode_zip(&job->outputs.current, members, job->error);
}
