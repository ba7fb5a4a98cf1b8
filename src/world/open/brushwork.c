// Reading a project's strokes.
//
// Those of the land are metres to add. Release 1.0 raised other ground from an outline or a sketch,
// so on ours its flattened range would be a pit. But it saved the finished heights beside the
// strokes, and the difference from those becomes part of them.
#include "terrain/steps.h"
#include "world/open/reading.h"

// As the project alone has it, so that a flag still changes it. Leaves the terrain without pixels
// unless its ground is raised.
static ww_status raise_ground(const ww_reading *in, ww_terrains *terrains) {
    ww_terrain_params params = in->project.options.terrain;
    params.radius_km = in->options.terrain.radius_km;
    params.crop_deg[0] = NAN;
    ww_terrain_inputs inputs = {.map = &in->map.heightmap,
                                .params = &params,
                                .progress = &in->world->model.progress,
                                .marks = in->source.marks};
    for (int kind = 0; kind < WW_MASK_KINDS; kind++) {
        inputs.masks[kind] = in->masks[kind].rgba ? &in->masks[kind] : NULL;
    }
    return inputs.masks[WW_MASK_MOUNTAINS] || ww_is_outline(&inputs)
               ? ww_terrains_build(terrains, &inputs, in->error)
               : WW_OK;
}

// Lakes keep their level, and what has been redrawn as sea or land since then stays so.
static void add_difference(float *lifts_m, const ww_terrain *ground, const float *saved_m) {
    for (size_t pixel = 0; pixel < ww_terrain_pixels(ground); pixel++) {
        const bool is_dry = ground->land[pixel] && !(ground->lake && ground->lake[pixel]);
        if (is_dry && saved_m[pixel] - lifts_m[pixel] > 0) {
            lifts_m[pixel] = saved_m[pixel] - ground->elevation_m[pixel];
        }
    }
}

static ww_status restore_old_ground(ww_reading *in, const ww_terrain *ground) {
    const char *strokes_path = in->project.files[WW_BRUSHED_LAND];
    const char *ending = g_strrstr(strokes_path, "-brushed-land");
    g_autofree char *path =
        ending ? g_strdup_printf("%.*s-heights.tif", (int)(ending - strokes_path), strokes_path)
               : ww_path_beside(in->project_path, "-heights.tif");
    ww_file file;
    ww_heightmap saved = {0};
    bool is_old = false;
    ww_status status = ww_peek_file(in->world, path, "", &file, NULL);
    if (status == WW_OK) {
        status = ww_decode_plane(&file, &in->source, &saved, &is_old, &in->arena, NULL);
    }
    if (status == WW_NO_MEMORY) {
        return ww_fail_memory(in->error);
    }
    if (status != WW_OK || !is_old || saved.width != ground->width ||
        saved.height != ground->height) {
        ww_warn(&in->project_notes,
                "release 1.0 made these strokes on other mountains, so they may not fit; put back "
                "the '%s' that it saved with them",
                path);
        return WW_OK;
    }
    add_difference((float *)in->strokes[WW_BRUSHED_LAND].samples, ground, saved.samples);
    ww_remark(&in->project_notes,
              "the ground is as release 1.0 saved it in '%s'; keep that file until you save the "
              "project again",
              path);
    return WW_OK;
}

// Options that no terrain can be built by are refused later, as in any project.
static ww_status fit_old_strokes(ww_reading *in) {
    ww_terrains *terrains = WW_NEW(&in->arena, ww_terrains, 1);
    if (!terrains) {
        return ww_fail_memory(in->error);
    }
    ww_status status = raise_ground(in, terrains);
    if (status == WW_OK && terrains->map.land) {
        status = restore_old_ground(in, &terrains->map);
    }
    ww_arena_free(&terrains->arena);
    return status == WW_BAD_OPTION ? WW_OK : status;
}

static ww_status read_plane(ww_reading *in, ww_brushed kind) {
    const char *path = in->project.files[kind];
    const ww_heightmap *map = &in->map.heightmap;
    ww_heightmap *plane = &in->strokes[kind];
    ww_file file;
    bool is_old = false;
    WW_TRY(ww_open_file(in->world, path, "the viewer's brushwork", &file, in->error));
    const ww_status status =
        ww_decode_plane(&file, &in->source, plane, &is_old, &in->arena, in->error);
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
    return status == WW_OK && is_old && kind == WW_BRUSHED_LAND ? fit_old_strokes(in) : status;
}

ww_status ww_read_brushwork(ww_reading *in) {
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        WW_TRY(in->project.files[kind][0] ? read_plane(in, kind) : WW_OK);
    }
    return WW_OK;
}
