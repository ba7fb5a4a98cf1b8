#include "io/write/write_voyage.h"

#include "io/files/names.h"
#include "io/files/output_file.h"
#include "io/output_notes.h"
#include "io/write/write_picture.h"
#include "render/voyage/voyage_map.h"

static ww_status find_format(const char *path, bool *is_geojson, ww_error *error) {
    static const char *const extensions[] = {".png", ".svg", ".pdf", ".geojson", NULL};
    const int picture_formats = 3;
    int index = 0;
    WW_TRY(ww_find_extension(path, extensions, "a voyage", &index, error));
    *is_geojson = index >= picture_formats;
    return WW_OK;
}

ww_status ww_check_voyage_path(const char *path, ww_error *error) {
    bool is_geojson = false;
    return find_format(path, &is_geojson, error);
}

// The voyage is a passage or a reach, and the other is NULL.
static ww_status write_geojson(ww_world *world, const ww_passage *passage, const ww_reach *reach,
                               const char *path, ww_error *error) {
    WW_TRY(ww_check_output(world, path, error));
    ww_note_unused_by(world, WW_PRODUCT_VOYAGE_LINES);
    ww_outputs outputs = {.world = world, .scene = ww_world_scene(world)};
    ww_status status = ww_outputs_open(&outputs, path, error);
    if (status == WW_OK) {
        status = passage ? ww_encode_passage(&outputs.file, outputs.scene, passage, error)
                         : ww_encode_reach(&outputs.file, outputs.scene, reach, error);
    }
    return ww_outputs_finish(&outputs, status, error);
}

static ww_status write_voyage(ww_world *world, const ww_passage *passage, const ww_reach *reach,
                              const char *path, ww_error *error) {
    bool is_geojson = false;
    WW_TRY(find_format(path, &is_geojson, error));
    // The subject points into the terrain, which must not be made anew after that.
    WW_TRY(ww_world_compute(world, error));
    if (is_geojson) {
        return write_geojson(world, passage, reach, path, error);
    }
    ww_arena arena = {0};
    const ww_map_subject subject = passage
                                       ? ww_passage_subject(ww_world_scene(world), passage, &arena)
                                       : ww_reach_subject(ww_world_scene(world), reach, &arena);
    const ww_status status =
        arena.failed ? ww_fail_memory(error) : ww_write_map_of(world, &subject, path, error);
    ww_arena_free(&arena);
    return status;
}

ww_status ww_write_passage(ww_world *world, const ww_passage *passage, const char *path,
                           ww_error *error) {
    return write_voyage(world, passage, NULL, path, error);
}

ww_status ww_write_reach(ww_world *world, const ww_reach *reach, const char *path,
                         ww_error *error) {
    return write_voyage(world, NULL, reach, path, error);
}
