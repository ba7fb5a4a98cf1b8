// Reading a project's strokes.
#include "world/open/reading.h"

static ww_status read_plane(ww_reading *in, ww_brushed kind) {
    const char *path = in->project.files[kind];
    const ww_heightmap *map = &in->map.heightmap;
    ww_heightmap *plane = &in->strokes[kind];
    ww_file file;
    WW_TRY(ww_open_file(in->world, path, "the viewer's brushwork", &file, in->error));
    const ww_status status = ww_decode_plane(&file, &in->source, plane, &in->arena, in->error);
    if (status == WW_BAD_FILE) {
        return ww_fail(in->error, status,
                       "'%s' is damaged, or is not brushwork that the viewer saved; restore it, or "
                       "delete %s from the project",
                       path, ww_project_key_name((ww_project_key)kind));
    }
    if (status == WW_OK && (plane->width != map->width || plane->height != map->height)) {
        return ww_fail(in->error, WW_BAD_FILE,
                       "'%s' was brushed on a map of %d by %d pixels, but this one has %d by %d; "
                       "put that map back, or delete %s from the project",
                       path, plane->width, plane->height, map->width, map->height,
                       ww_project_key_name((ww_project_key)kind));
    }
    return status;
}

ww_status ww_read_strokes(ww_reading *in) {
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        WW_TRY(in->project.files[kind][0] ? read_plane(in, kind) : WW_OK);
    }
    return WW_OK;
}
