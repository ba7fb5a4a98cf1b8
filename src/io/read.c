#include "climate/world.h"
#include "io/heightmap_file.h"

// Both files are read before either is given to the world, so a bad one leaves it as it was.
static ww_status read_into(ww_world *world, const char *path, ww_arena *arena, ww_error *error) {
    const char *planet_path = ww_world_options(world)->planet;
    ww_heightmap map = {0};
    WW_TRY(ww_read_heightmap(path, &map, arena, error));
    if (planet_path[0] != '\0') {
        ww_heightmap planet = {0};
        WW_TRY(ww_read_heightmap(planet_path, &planet, arena, error));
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
