#include "climate/world.h"
#include "io/heightmap_file.h"
#include "io/painting_file.h"

static ww_status read_paintings(const ww_world *world, ww_painting paintings[WW_PAINT_KINDS],
                                ww_arena *arena, ww_error *error) {
    const ww_options *options = ww_world_options(world);
    for (int kind = 0; kind < WW_PAINT_KINDS; kind++) {
        if (options->paintings[kind][0] != '\0') {
            WW_TRY(ww_read_painting(options->paintings[kind], &paintings[kind], arena,
                                    ww_world_progress(world), error));
        }
    }
    return WW_OK;
}

static ww_status set_paintings(ww_world *world, const ww_painting paintings[WW_PAINT_KINDS],
                               ww_error *error) {
    for (ww_paint_kind kind = WW_PAINT_WARMTH; kind < WW_PAINT_KINDS; kind++) {
        if (paintings[kind].rgba) {
            WW_TRY(ww_world_set_painting(world, kind, &paintings[kind], error));
        }
    }
    return WW_OK;
}

typedef struct inputs {
    ww_owned_heightmap map, planet;
    ww_painting paintings[WW_PAINT_KINDS];
    ww_arena paint_arena;
} inputs;

// Every file is read before any is given to the world, so an unreadable one leaves it as it was.
static ww_status read_into(ww_world *world, const char *path, inputs *files, ww_error *error) {
    const ww_options *options = ww_world_options(world);
    const ww_progress *progress = ww_world_progress(world);
    WW_TRY(ww_read_heightmap(path, &files->map.heightmap, &files->map.arena, progress, error));
    if (options->planet[0] != '\0') {
        WW_TRY(ww_read_heightmap(options->planet, &files->planet.heightmap, &files->planet.arena,
                                 progress, error));
    }
    WW_TRY(read_paintings(world, files->paintings, &files->paint_arena, error));
    WW_TRY(set_paintings(world, files->paintings, error));
    ww_world_take_maps(world, &files->map, &files->planet);
    return WW_OK;
}

ww_status ww_read_map(ww_world *world, const char *path, ww_error *error) {
    inputs files = {0};
    const ww_status status = read_into(world, path, &files, error);
    ww_arena_free(&files.map.arena);
    ww_arena_free(&files.planet.arena);
    ww_arena_free(&files.paint_arena);
    return status;
}
