#include "io/read/project_file.h"

#include <glib.h>
#include <string.h>

#include "base/calendar.h"
#include "base/text.h"
#include "io/files/input_file.h"
#include "io/files/names.h"
#include "io/output_notes.h"
#include "io/project/paths.h"
#include "io/project/project.h"

static const char wanted[] = "a project file";

// Notepad adds .txt to a name unless told not to.
static bool is_project(const char *path) {
    ww_text name = {path, strlen(path)};
    return ww_take_suffix(&name, ".ini") || ww_take_suffix(&name, ".ini.txt");
}

static ww_status load(const char *path, ww_project *project, ww_error *error) {
    g_autofree char *text = NULL;
    WW_TRY(ww_read_text_file(path, wanted, &text, error));
    return ww_parse_project(text, path, project, error);
}

// Gives `source` a project path only if the file beside the map names that map.
static ww_status load_beside(const char *map_path, ww_project *project, ww_source *source,
                             ww_error *error) {
    g_autofree char *map_name = g_path_get_basename(map_path);
    g_autofree char *name = ww_path_beside(map_name, ".ini");
    g_autofree char *path = ww_path_from_project(map_path, name);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return WW_OK;
    }
    ww_error cause;
    const ww_status status = load(path, project, &cause);
    g_autofree char *named = ww_path_from_project(path, project->map);
    if (project->map[0] == '\0') {
        ww_warn(&source->notes, "the project beside the map is not used: %s", cause.message);
    }
    if (!ww_is_same_file(named, map_path)) {
        return WW_OK;
    }
    if (status != WW_OK) {
        return ww_fail(error, status, "%s", cause.message);
    }
    g_strlcpy(source->project_path, path, sizeof source->project_path);
    ww_remark(&source->notes,
              "the settings in '%s' are used, as it names this map; flags override them", path);
    return WW_OK;
}

// Turns a path as the project has it into one that opens. One from a Windows drive is told of
// in `relocated`.
static ww_status locate(const char *project_path, int line, char path[WW_TEXT_BYTES],
                        GString *relocated, ww_error *error) {
    g_autofree char *found = ww_path_from_project(project_path, path);
    ww_error cause;
    if (ww_check_readable(found, "another file", &cause) != WW_OK) {
        return ww_fail(error, WW_BAD_FILE, "'%s' line %d: %s", project_path, line, cause.message);
    }
    if (ww_is_windows_root(path)) {
        g_string_append_printf(relocated, "%s'%s' is taken to be '%s'",
                               relocated->len ? ", and " : "", path, found);
    }
    g_strlcpy(path, found, WW_TEXT_BYTES);
    return WW_OK;
}

static bool is_outranked(const ww_world *world, const ww_option *option) {
    for (int i = 0; ww_option_at(i); i++) {
        if (ww_world_was_set(world, i) && ww_options_are_rivals(option, ww_option_at(i)) &&
            !ww_option_is_default(ww_option_at(i), ww_world_options(world))) {
            return true;
        }
    }
    return false;
}

static ww_status take_options(const ww_world *world, const ww_project *project,
                              const char *project_path, ww_options *options, GString *relocated,
                              ww_error *error) {
    *options = *ww_world_options(world);
    for (int i = 0; ww_option_at(i); i++) {
        const ww_option *option = ww_option_at(i);
        if (ww_world_was_set(world, i)) {
            continue;
        }
        char value[WW_TEXT_BYTES] = "";
        if (project_path[0] && project->lines[i] != 0 && !is_outranked(world, option)) {
            ww_option_format(option, &project->options, value);
        }
        if (value[0] && option->kind == WW_OPTION_PATH) {
            WW_TRY(locate(project_path, project->lines[i], value, relocated, error));
        }
        WW_TRY(ww_options_set(options, option->name, value[0] ? g_intern_string(value) : NULL, NULL,
                              error));
    }
    return WW_OK;
}

// Its two options may come from a flag and from the project, so neither can be checked alone.
static ww_status check_calendar(const ww_world *world, const ww_options *options,
                                const char *project_path, ww_error *error) {
    ww_error cause;
    if (ww_check_calendar(&options->scene.calendar, &cause) == WW_OK) {
        return WW_OK;
    }
    if (!project_path[0]) {
        return ww_fail(error, cause.status, "%s", cause.message);
    }
    const bool by_flag = ww_was_asked(world, "month-names") || ww_was_asked(world, "year-length");
    return ww_fail(error, by_flag ? WW_BAD_OPTION : WW_BAD_FILE, "with '%s', %s", project_path,
                   cause.message);
}

// Leaves `source` without a project path if the planet has none. The map's own does not count.
static ww_status load_planet(const char *planet_path, const char *own_project_path,
                             ww_project *project, ww_source *source, ww_error *error) {
    if (is_project(planet_path)) {
        WW_TRY(load(planet_path, project, error));
        g_strlcpy(source->project_path, planet_path, sizeof source->project_path);
    } else if (planet_path[0]) {
        WW_TRY(load_beside(planet_path, project, source, error));
    }
    if (ww_is_same_file(source->project_path, own_project_path)) {
        source->project_path[0] = '\0';
    }
    return WW_OK;
}

static bool is_planet_wide(const ww_option *option) {
    static const char *const names[] = {"seed",   "tilt",  "spin",         "day-length", "radius",
                                        "warmth", "noise", "eccentricity", "perihelion", NULL};
    return g_strv_contains(names, option->name);
}

static ww_status inherit_from_planet(const ww_world *world, const ww_project *own,
                                     ww_options *options, ww_source *source, ww_error *error) {
    ww_project planet = {0};
    ww_source found = {0};
    WW_TRY(load_planet(options->planet_file, source->project_path, &planet, &found, error));
    if (!found.project_path[0]) {
        return WW_OK;
    }
    g_strlcpy(source->planet_paths[1], found.project_path, WW_TEXT_BYTES);
    g_autoptr(GString) shared = g_string_new(NULL);
    for (int i = 0; ww_option_at(i); i++) {
        const ww_option *option = ww_option_at(i);
        const bool given = ww_world_was_set(world, i) || (source->project_path[0] && own->lines[i]);
        if (is_planet_wide(option) && !given && !ww_option_is_default(option, &planet.options)) {
            char value[WW_TEXT_BYTES];
            ww_option_format(option, &planet.options, value);
            WW_TRY(ww_options_set(options, option->name, value, NULL, error));
            g_string_append_printf(shared, "%s --%s %s", shared->len ? "" : ", and gives the map",
                                   option->name, value);
        }
    }
    ww_remark(&source->notes, "the planet is as '%s' describes it%s", found.project_path,
              shared->str);
    return WW_OK;
}

ww_status ww_leave_to_planet(const ww_source *source, ww_project *project, ww_error *error) {
    ww_project planet = {0};
    if (!source->planet_paths[1][0]) {
        return WW_OK;
    }
    WW_TRY(load(source->planet_paths[1], &planet, error));
    for (int i = 0; ww_option_at(i); i++) {
        const ww_option *option = ww_option_at(i);
        char own[WW_TEXT_BYTES];
        char planets[WW_TEXT_BYTES];
        if (!is_planet_wide(option) || project->lines[i]) {
            continue;
        }
        ww_option_format(option, &project->options, own);
        ww_option_format(option, &planet.options, planets);
        project->lines[i] = strcmp(own, planets) != 0;
        WW_TRY(ww_options_set(&project->options, option->name, project->lines[i] ? own : NULL, NULL,
                              error));
    }
    return WW_OK;
}

ww_status ww_apply_project(const ww_world *world, const char *path, ww_options *options,
                           ww_source *source, ww_error *error) {
    ww_project project = {0};
    g_autoptr(GString) relocated = g_string_new(NULL);
    if (is_project(path)) {
        WW_TRY(load(path, &project, error));
        WW_TRY(locate(path, project.map_line, project.map, relocated, error));
        g_strlcpy(source->project_path, path, sizeof source->project_path);
        g_strlcpy(source->path, project.map, sizeof source->path);
    } else {
        WW_TRY(ww_check_readable(path, "a heightmap", error));
        WW_TRY(load_beside(path, &project, source, error));
        g_strlcpy(source->path, path, sizeof source->path);
    }
    WW_TRY(take_options(world, &project, source->project_path, options, relocated, error));
    WW_TRY(inherit_from_planet(world, &project, options, source, error));
    WW_TRY(check_calendar(world, options, source->project_path, error));
    if (relocated->len > 0) {
        ww_remark(&source->notes, "%s; change that in '%s'", relocated->str, source->project_path);
    }
    return WW_OK;
}
