// The options that a map is opened with: the caller's, over its project's, over its planet's.
#include "world/open/reading.h"

const char *ww_kept_path(ww_world *world, const char *path) {
    const char *copy = ww_keep_text(&world->texts, path);
    return copy ? copy : ""; // see check_paths()
}

// Notepad adds .txt to a name unless told not to.
bool ww_is_project_name(const char *path) {
    return ww_extension_of(
               path, (const char *const[]){".ini", ".ini.txt", WW_BUNDLE_EXTENSION, NULL}) >= 0;
}

ww_claim ww_claim_to_project(ww_world *world, const char *path) {
    return ww_is_same_file(world, path, world->project_path) ||
                   ww_is_same_file(world, path, ww_files_of(world)->recovery_path)
               ? WW_OWN_PROJECT
               : WW_NAMED;
}

const char *ww_kept_path_from(ww_world *world, const char *project_path, const char *typed) {
    g_autofree char *path = typed[0] ? ww_path_from_project(world, project_path, typed) : NULL;
    return path ? ww_kept_path(world, path) : "";
}

// The path of a bundle becomes that of the project in it, from which its other paths start.
static ww_status peek_project(ww_world *world, const char **path, ww_project *project,
                              ww_error *error) {
    const bool is_bundle = ww_is_bundle_name(*path);
    ww_file file;
    ww_clear_project(project);
    WW_TRY(is_bundle ? ww_unpack_bundle(world, *path, path, error) : WW_OK);
    WW_TRY(ww_peek_file(world, *path, WW_A_PROJECT, &file, error));
    WW_TRY(ww_parse_project(&file, &world->texts, project, error));
    return ww_is_in_bundle(world, *path) ? ww_check_bundled(*path, project, error) : WW_OK;
}

bool ww_peek_project(ww_world *world, const char *path, ww_project *project) {
    const bool whole = peek_project(world, &path, project, NULL) == WW_OK;
    for (int key = 0; key <= WW_KEY_MAP; key++) {
        project->files[key] = ww_kept_path_from(world, path, project->files[key]);
    }
    WW_EACH_OPTION(option) {
        if (option->kind == WW_OPTION_PATH) {
            const char **named = ww_option_text(&project->options, option);
            *named = ww_kept_path_from(world, path, *named);
        }
    }
    return whole;
}

// Of a project, or else of the one beside a map, if that names this map. Leaves `*project_path`
// empty if there is none.
static ww_status load_project(const ww_reading *in, const char *path, ww_project *project,
                              const char **project_path, ww_notes *notes) {
    ww_world *world = in->world;
    g_autofree char *map_name = g_path_get_basename(path);
    g_autofree char *name = ww_path_beside(map_name, ".ini");
    const char *found = ww_is_project_name(path) ? path : ww_kept_path_from(world, path, name);
    *project_path = "";
    ww_clear_project(project);
    if (found != path && !ww_file_exists(world, found)) {
        return WW_OK;
    }
    ww_error cause;
    const char *within = found;
    const ww_status status = peek_project(world, &within, project, &cause);
    const char *named = project->files[WW_KEY_MAP];
    if (found != path && !ww_is_same_file(world, ww_kept_path_from(world, found, named), path)) {
        if (named[0] == '\0') {
            ww_warn(notes, "the project beside the map is not used: %s", cause.message);
        }
        ww_clear_project(project);
        return WW_OK;
    }
    if (status != WW_OK) {
        return ww_fail(in->error, status, "%s", cause.message);
    }
    if (found != path) {
        ww_remark(notes, "the settings in '%s' are used, as it names this map; flags override them",
                  found);
    }
    *project_path = ww_kept_path(world, within);
    return ww_open_file(world, found, WW_A_PROJECT, &(ww_file){0}, in->error);
}

// Turns a path as the project has it into one that opens.
static ww_status locate(ww_reading *in, int line, const char *wanted, const char **path) {
    const char *found = ww_kept_path_from(in->world, in->project_path, *path);
    ww_error cause;
    if (found[0] && ww_open_file(in->world, found, wanted, &(ww_file){0}, &cause) != WW_OK) {
        return ww_fail(in->error, WW_BAD_FILE, "'%s' line %d: %s", in->project_path, line,
                       cause.message);
    }
    if (ww_is_windows_root(*path) && !g_str_equal(*path, found)) {
        g_string_append_printf(in->relocated, "%s'%s' is taken to be '%s'",
                               in->relocated->len ? ", and " : "", *path, found);
    }
    *path = found;
    return WW_OK;
}

static bool is_outranked(const ww_options *callers, const ww_option *option) {
    WW_EACH_OPTION(other) {
        if (ww_origin_of(callers, other) == WW_FROM_CALLER &&
            (other == option ||
             (ww_options_are_rivals(option, other) && !ww_option_is_default(other, callers)))) {
            return true;
        }
    }
    return false;
}

static ww_status take_project_options(ww_reading *in) {
    const ww_options *callers = &in->world->options;
    ww_options *given = &in->project.options;
    in->options = ww_default_options();
    WW_EACH_OPTION(option) {
        const bool outranked = is_outranked(callers, option);
        if (!outranked && option->kind == WW_OPTION_PATH) {
            WW_TRY(locate(in, in->project.lines[ww_option_index(option)], "another file",
                          ww_option_text(given, option)));
        }
        if (!outranked || ww_origin_of(callers, option) == WW_FROM_CALLER) {
            ww_copy_option(&in->options, outranked ? callers : given, option);
        }
    }
    return WW_OK;
}

// The map's own project does not count as its planet's.
ww_status ww_inherit_from_planet(ww_reading *in) {
    ww_project planet;
    ww_clear_project(&planet);
    in->planet_project_path = "";
    if (in->options.planet_file[0]) {
        WW_TRY(load_project(in, in->options.planet_file, &planet, &in->planet_project_path, NULL));
    }
    if (ww_is_same_file(in->world, in->planet_project_path, in->project_path)) {
        in->planet_project_path = "";
        ww_clear_project(&planet);
    }
    g_autoptr(GString) shared = g_string_new(NULL);
    WW_EACH_OPTION(option) {
        if (!option->of_planet || ww_origin_of(&in->options, option) > WW_FROM_PLANET) {
            continue;
        }
        const bool is_usual = ww_option_is_default(option, &planet.options);
        char value[WW_TEXT_BYTES];
        ww_option_format(option, &planet.options, value);
        WW_TRY(ww_set_option(&in->options, option, is_usual ? NULL : value, WW_FROM_PLANET,
                             in->error));
        if (!is_usual) {
            g_string_append_printf(shared, "%s --%s %s", shared->len ? "" : ", and gives the map",
                                   option->name, value);
        }
    }
    if (in->planet_project_path[0]) {
        ww_remark(&in->inheritance_notes, "the planet is as '%s' describes it%s",
                  in->planet_project_path, shared->str);
    }
    return WW_OK;
}

// Its two options may come from a flag and from the project, so neither can be checked alone.
static ww_status check_calendar(const ww_reading *in) {
    const ww_options *options = &in->options;
    ww_error cause;
    if (ww_check_calendar(&options->scene.calendar, &cause) == WW_OK) {
        return WW_OK;
    }
    if (!in->project_path[0]) {
        return ww_fail(in->error, cause.status, "%s", cause.message);
    }
    const bool by_flag = ww_origin_of(options, ww_option_named("month-names")) == WW_FROM_CALLER ||
                         ww_origin_of(options, ww_option_named("year-length")) == WW_FROM_CALLER;
    return ww_fail(in->error, by_flag ? WW_BAD_OPTION : WW_BAD_FILE, "with '%s', %s",
                   in->project_path, cause.message);
}

ww_status ww_settle_options(ww_reading *in, const char *path) {
    ww_project *project = &in->project;
    WW_TRY(ww_is_project_name(path)
               ? WW_OK
               : ww_open_file(in->world, path, "a heightmap", &(ww_file){0}, in->error));
    WW_TRY(load_project(in, path, project, &in->project_path, &in->project_notes));
    in->map_path = ww_kept_path(in->world, path);
    if (ww_is_project_name(path)) {
        in->map_path = project->files[WW_KEY_MAP];
        WW_TRY(locate(in, project->file_lines[WW_KEY_MAP], "another file", &in->map_path));
    }
    WW_TRY(take_project_options(in));
    for (int key = WW_KEY_STROKES; key < WW_BRUSHED_KINDS; key++) {
        WW_TRY(
            locate(in, project->file_lines[key], "the viewer's brushwork", &project->files[key]));
    }
    WW_TRY(ww_inherit_from_planet(in));
    if (in->relocated->len > 0) {
        ww_remark(&in->project_notes, "%s; change that in '%s'", in->relocated->str,
                  in->project_path);
    }
    return check_calendar(in);
}
