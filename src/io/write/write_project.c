#include "io/write/write_project.h"

#include "io/files/input_file.h"
#include "io/files/names.h"
#include "io/files/output_file.h"
#include "io/project/brushwork_file.h"
#include "io/project/paths.h"
#include "io/read/project_file.h"

ww_status ww_check_project_path(const char *path, ww_error *error) {
    int format = 0;
    return ww_find_extension(path, (const char *const[]){".ini", NULL}, "a project", &format,
                             error);
}

static ww_status make_relative(char file[WW_TEXT_BYTES], const char *project_path,
                               ww_error *error) {
    g_autofree char *relative = file[0] ? ww_path_for_project(project_path, file) : g_strdup("");
    if (g_strlcpy(file, relative, WW_TEXT_BYTES) >= WW_TEXT_BYTES) {
        return ww_fail(error, WW_BAD_FILE, "'%s' is too far from its files; write it beside them",
                       project_path);
    }
    return WW_OK;
}

ww_status ww_project_text_at(ww_project *project, const char *path, char **text, ww_error *error) {
    WW_TRY(make_relative(project->map, path, error));
    for (int kind = 0; kind < WW_BRUSHED_KINDS; kind++) {
        WW_TRY(make_relative(project->brushwork[kind], path, error));
    }
    for (int i = 0; ww_option_at(i); i++) {
        if (ww_option_at(i)->kind == WW_OPTION_PATH) {
            const char **file = (void *)((char *)&project->options + ww_option_at(i)->offset);
            char relative[WW_TEXT_BYTES];
            g_strlcpy(relative, *file, sizeof relative);
            WW_TRY(make_relative(relative, path, error));
            *file = g_intern_string(relative);
        }
    }
    return ww_format_project(project, text, error);
}

ww_status ww_project_text_for(const ww_world *world, ww_project *project, const char *path,
                              char **text, ww_error *error) {
    g_autofree char *fresh = NULL;
    g_autofree char *old = NULL;
    WW_TRY(ww_leave_to_planet(ww_world_source(world), project, error));
    WW_TRY(ww_project_text_at(project, path, &fresh, error));
    const bool in_use = ww_is_same_file(path, ww_world_source(world)->project_path) &&
                        ww_read_text_file(path, "a project file", &old, NULL) == WW_OK;
    *text = in_use ? ww_amend_project(old, fresh) : g_steal_pointer(&fresh);
    return WW_OK;
}

static ww_status text_of_world(const ww_world *world, const char *path, char **text,
                               ww_error *error) {
    WW_TRY(ww_check_project_path(path, error));
    if (ww_world_source(world)->path[0] == '\0') {
        return ww_fail(error, WW_BAD_OPTION,
                       "cannot write '%s': a project names a map's file; read the map from one",
                       path);
    }
    ww_project project = {0};
    project.options = *ww_world_options(world);
    if (ww_world_brushwork(world, WW_BRUSHED_LAND) ||
        ww_world_brushwork(world, WW_BRUSHED_WARMTH) ||
        ww_world_brushwork(world, WW_BRUSHED_RAIN)) {
        WW_TRY(ww_find_brushwork(world, &project, error));
    }
    g_strlcpy(project.map, ww_world_source(world)->path, sizeof project.map);
    for (int i = 0; ww_option_at(i); i++) {
        project.lines[i] = ww_world_was_set(world, i);
    }
    return ww_project_text_for(world, &project, path, text, error);
}

static ww_status write_text(const ww_world *world, const char *path, const char *text,
                            ww_error *error) {
    ww_outputs outputs = {
        .world = world, .scene = ww_world_scene(world), .may_replace_project = true};
    return ww_outputs_finish(&outputs, ww_outputs_add_text(&outputs, path, text, error), error);
}

ww_status ww_replace_project(ww_world *world, const char *path, ww_error *error) {
    g_autofree char *text = NULL;
    WW_TRY(text_of_world(world, path, &text, error));
    return write_text(world, path, text, error);
}

ww_status ww_write_project(ww_world *world, const char *path, ww_error *error) {
    g_autofree char *text = NULL;
    g_autofree char *old = NULL;
    gsize old_bytes = 0;
    WW_TRY(text_of_world(world, path, &text, error));
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        (!g_file_get_contents(path, &old, &old_bytes, NULL) ||
         (old_bytes > 0 && g_strcmp0(old, text) != 0))) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' exists, and may hold your own edits; edit it, choose another name, or "
                       "replace it with --force",
                       path);
    }
    return write_text(world, path, text, error);
}
