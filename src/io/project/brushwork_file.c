#include "io/project/brushwork_file.h"

#include "formats/formats.h"
#include "io/files/input_file.h"
#include "io/files/names.h"
#include "io/project/paths.h"

ww_status ww_find_brushwork(const ww_world *world, ww_project *project, ww_error *error) {
    const char *path = ww_world_source(world)->project_path;
    g_autofree char *text = NULL;
    ww_project own = {0};
    if (path[0]) {
        WW_TRY(ww_read_text_file(path, "a project file", &text, error));
        WW_TRY(ww_parse_project(text, path, &own, error));
    }
    for (int kind = 0; kind < WW_BRUSHED_KINDS; kind++) {
        const char *typed = own.brushwork[kind];
        g_autofree char *found = typed[0] ? ww_path_from_project(path, typed) : g_strdup("");
        ww_error cause;
        if (typed[0] && ww_check_readable(found, "the viewer's brushwork", &cause) != WW_OK) {
            return ww_fail(error, WW_BAD_FILE, "'%s' line %d: %s", path, own.brushwork_lines[kind],
                           cause.message);
        }
        g_strlcpy(project->brushwork[kind], found, WW_TEXT_BYTES);
    }
    return WW_OK;
}

static ww_status read_plane(ww_world *world, ww_brushed kind, const char *path, ww_arena *arena,
                            ww_error *error) {
    const ww_heightmap *map = ww_world_heightmap(world);
    g_autoptr(GPtrArray) opened = ww_new_input_list();
    ww_file file;
    ww_heightmap plane;
    WW_TRY(ww_open_input(opened, path, "the viewer's brushwork", &file, error));
    if (ww_decode_plane(&file, &plane, arena, error) != WW_OK) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is damaged, or is not brushwork that the viewer saved; restore "
                       "it, or delete %s from the project",
                       path, ww_brushwork_key(kind));
    }
    if (plane.width != map->width || plane.height != map->height) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' was brushed on a map of %d by %d pixels, but this one has %d by %d; "
                       "put that map back, or delete %s from the project",
                       path, plane.width, plane.height, map->width, map->height,
                       ww_brushwork_key(kind));
    }
    return ww_world_brush(world, kind, (ww_pixel_box){0, 0, map->width, map->height}, plane.samples,
                          error);
}

ww_status ww_read_brushwork(ww_world *world, ww_error *error) {
    ww_project project = {0};
    WW_TRY(ww_find_brushwork(world, &project, error));
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        if (project.brushwork[kind][0]) {
            ww_arena arena = {0};
            const ww_status status =
                read_plane(world, kind, project.brushwork[kind], &arena, error);
            ww_arena_free(&arena);
            WW_TRY(status);
        }
    }
    return WW_OK;
}
