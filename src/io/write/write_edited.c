#include "io/write/write_edited.h"

#include <errno.h>

#include "io/files/names.h"
#include "io/files/output_file.h"
#include "io/project/brushwork_file.h"
#include "io/write/write_project.h"

// Only an earlier save under the same name may be replaced.
static ww_status add_beside(ww_outputs *outputs, const char *project_path, const char *path,
                            ww_error *error) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(project_path, G_FILE_TEST_EXISTS)) {
        return ww_fail(error, WW_BAD_FILE, "saving '%s' would destroy '%s'; choose another name",
                       project_path, path);
    }
    return ww_outputs_open(outputs, path, error);
}

static ww_status add_plane(ww_outputs *outputs, const char *project_path, const char *path,
                           const float *values, ww_error *error) {
    const ww_world *world = outputs->world;
    WW_TRY(add_beside(outputs, project_path, path, error));
    return ww_encode_plane(&outputs->file, ww_world_map(world), values,
                           ww_world_options(world)->planet.radius_km, error);
}

static ww_status add_files(ww_outputs *outputs, const char *path, GBytes *unsaved_map,
                           ww_error *error) {
    const ww_world *world = outputs->world;
    g_autofree ww_project *project = g_new0(ww_project, 1);
    g_autofree char *original = ww_path_beside(path, "-original.tif");
    project->options = *ww_world_options(world);
    g_strlcpy(project->map, unsaved_map ? original : ww_world_source(world)->path, WW_TEXT_BYTES);
    if (unsaved_map) {
        WW_TRY(add_beside(outputs, path, original, error));
        const size_t count = g_bytes_get_size(unsaved_map);
        if (fwrite(g_bytes_get_data(unsaved_map, NULL), 1, count, outputs->file.stream) != count) {
            return ww_fail_writing(&outputs->file, g_strerror(errno), error);
        }
    }
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        if (ww_world_brushwork(world, kind)) {
            g_autofree char *ending = g_strdup_printf("-%s.tif", ww_brushwork_key(kind));
            g_autofree char *file = ww_path_beside(path, ending);
            g_strlcpy(project->brushwork[kind], file, WW_TEXT_BYTES);
            WW_TRY(add_plane(outputs, path, file, ww_world_brushwork(world, kind), error));
        }
    }
    g_autofree char *heights = ww_path_beside(path, "-heights.tif");
    WW_TRY(add_plane(outputs, path, heights, ww_world_map(world)->elevation_m, error));
    g_autofree char *text = NULL;
    WW_TRY(ww_project_text_for(world, project, path, &text, error));
    return ww_outputs_add_text(outputs, path, text, error);
}

ww_status ww_write_edited(ww_world *world, const char *path, GBytes *unsaved_map, ww_error *error) {
    WW_TRY(ww_check_project_path(path, error));
    WW_TRY(ww_world_compute(world, error));
    ww_outputs outputs = {
        .world = world, .scene = ww_world_scene(world), .may_replace_project = true};
    return ww_outputs_finish(&outputs, add_files(&outputs, path, unsaved_map, error), error);
}
