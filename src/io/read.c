#include "climate/world.h"
#include "io/heightmap_file.h"
#include "io/painting_file.h"

static ww_status read_paintings(const ww_options *options, ww_painting paintings[WW_PAINT_KINDS],
                                ww_arena *arena, ww_error *error) {
    for (int kind = 0; kind < WW_PAINT_KINDS; kind++) {
        if (options->paintings[kind][0] != '\0') {
            WW_TRY(ww_read_painting(options->paintings[kind], &paintings[kind], arena, error));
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

// Every file is read before any is given to the world, so an unreadable one leaves it as it was.
static ww_status read_into(ww_world *world, const char *path, ww_arena *arena, ww_error *error) {
    const char *planet_path = ww_world_options(world)->planet;
    ww_heightmap map = {0};
    ww_heightmap planet = {0};
    ww_painting paintings[WW_PAINT_KINDS] = {0};
    WW_TRY(ww_read_heightmap(path, &map, arena, error));
    if (planet_path[0] != '\0') {
        WW_TRY(ww_read_heightmap(planet_path, &planet, arena, error));
    }
    WW_TRY(read_paintings(ww_world_options(world), paintings, arena, error));
    WW_TRY(set_paintings(world, paintings, error));
    if (planet.samples) {
        WW_TRY(ww_world_set_planet(world, &planet, error));
    }
    return ww_world_set_map(world, &map, error);
}

ww_status ww_read_map(ww_world *world, const char *path, ww_error *error) {
    ww_arena arena = {0};
    const ww_status status = read_into(world, path, &arena, error);
    ww_arena_free(&arena);
    return status;
}
