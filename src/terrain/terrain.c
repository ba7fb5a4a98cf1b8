#include "terrain/terrain.h"

#include <math.h>

#include "terrain/crop.h"
#include "terrain/outline.h"
#include "terrain/place.h"
#include "terrain/scale.h"

static ww_status allocate(ww_arena *arena, ww_terrain *terrain, int width, int height,
                          ww_error *error) {
    const size_t pixels = (size_t)width * (size_t)height;
    terrain->width = width;
    terrain->height = height;
    terrain->elevation_m = WW_NEW(arena, float, pixels);
    terrain->land = WW_NEW(arena, uint8_t, pixels);
    return arena->failed ? ww_fail_memory(error) : WW_OK;
}

static ww_status find_heights(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_notes *notes,
                              ww_error *error) {
    if (ww_is_outline(inputs)) {
        return ww_raise_outline(inputs, terrain, notes, error);
    }
    WW_TRY(ww_scale_map(inputs->map, inputs->options, terrain, notes, inputs->progress, error));
    return inputs->masks[WW_MASK_MOUNTAINS]
               ? ww_add_sketched_mountains(inputs, terrain, notes, error)
               : WW_OK;
}

static ww_status build_map(ww_terrains *terrains, const ww_terrain_inputs *inputs,
                           ww_error *error) {
    const ww_heightmap *map = inputs->map;
    const ww_options *options = inputs->options;
    const bool has_planet = inputs->planet != NULL;
    WW_TRY(ww_place_map(map, has_planet, options, &terrains->map.bounds, &terrains->notes, error));
    if (has_planet && ww_bounds_are_globe(terrains->map.bounds)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "--planet surrounds a regional map, but this map is a globe; drop --planet, "
                       "or place the map with --lat and --lon");
    }
    if (!terrains->map.land) {
        WW_TRY(allocate(&terrains->arena, &terrains->map, map->width, map->height, error));
    }
    return find_heights(inputs, &terrains->map, &terrains->notes, error);
}

static ww_status build_view(ww_terrains *terrains, const ww_options *options, ww_error *error) {
    if (isnan(options->crop_deg[0])) {
        terrains->view = terrains->map;
        return WW_OK;
    }
    ww_crop crop = {0};
    WW_TRY(ww_find_crop(&terrains->map, options->crop_deg, &crop, &terrains->notes, error));
    WW_TRY(allocate(&terrains->arena, &terrains->view, crop.width, crop.height, error));
    terrains->view.bounds = crop.bounds;
    ww_copy_crop(&terrains->map, &crop, &terrains->view);
    return WW_OK;
}

static ww_status build_planet(ww_terrains *terrains, const ww_heightmap *planet,
                              const ww_heightmap *map, const ww_options *options,
                              const ww_progress *progress, ww_error *error) {
    WW_TRY(ww_place_planet(planet, &terrains->planet.bounds, error));
    WW_TRY(allocate(&terrains->arena, &terrains->planet, planet->width, planet->height, error));
    return ww_scale_planet(planet, map, options, &terrains->planet, &terrains->notes, progress,
                           error);
}

// An edited map is written over the old one: fresh pages would cost more than filling them does.
static void clear_for(ww_terrains *terrains, const ww_heightmap *map) {
    const ww_terrain old = terrains->map;
    const bool holds_only_map = terrains->view.land == old.land && terrains->planet.width == 0;
    if (terrains->arena.newest && !terrains->arena.failed && holds_only_map &&
        old.width == map->width && old.height == map->height) {
        const ww_arena kept = terrains->arena;
        *terrains = (ww_terrains){.map = old, .arena = kept};
        return;
    }
    ww_arena_free(&terrains->arena);
    *terrains = (ww_terrains){0};
}

ww_status ww_terrains_build(ww_terrains *terrains, const ww_terrain_inputs *inputs,
                            ww_error *error) {
    clear_for(terrains, inputs->map);
    WW_TRY(build_map(terrains, inputs, error));
    WW_TRY(build_view(terrains, inputs->options, error));
    return inputs->planet ? build_planet(terrains, inputs->planet, inputs->map, inputs->options,
                                         inputs->progress, error)
                          : WW_OK;
}
