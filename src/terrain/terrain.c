#include "terrain/terrain.h"

#include <math.h>

#include "terrain/crop.h"
#include "terrain/outline.h"
#include "terrain/place.h"
#include "terrain/scale.h"
#include "terrain/sea_level.h"
#include "terrain/terraces.h"
#include "terrain/water_mask.h"

// Scaling an image rounds its sides, which counts for much in a small one.
bool ww_same_shape(int width, int height, int map_width, int map_height) {
    const double tolerance = 0.02;
    const double across = (double)width / map_width;
    const double down = (double)height / map_height;
    const double rounding = 0.5 / map_width + 0.5 / map_height;
    return fabs(across - down) <= tolerance * fmax(across, down) + rounding;
}

static ww_status allocate(ww_arena *arena, ww_terrain *terrain, int width, int height,
                          ww_error *error) {
    const size_t pixels = (size_t)width * (size_t)height;
    terrain->width = width;
    terrain->height = height;
    terrain->elevation_m = WW_NEW(arena, float, pixels);
    terrain->land = WW_NEW(arena, uint8_t, pixels);
    return arena->failed ? ww_fail_memory(error) : WW_OK;
}

static ww_status allocate_lakes(ww_arena *arena, ww_terrain *terrain, ww_error *error) {
    terrain->lake = WW_NEW(arena, uint8_t, ww_terrain_pixels(terrain));
    return terrain->lake ? WW_OK : ww_fail_memory(error);
}

static ww_status find_heights(const ww_terrain_inputs *inputs, double sea_level,
                              ww_terrain *terrain, ww_notes *notes, ww_error *error) {
    if (ww_is_outline(inputs)) {
        ww_terrain_params levelled = *inputs->params;
        levelled.sea_level = sea_level;
        ww_terrain_inputs outline = *inputs;
        outline.params = &levelled;
        return ww_raise_outline(&outline, terrain, notes, error);
    }
    WW_TRY(ww_scale_map(inputs, sea_level, terrain, notes, error));
    WW_TRY(ww_smooth_terraces(inputs, terrain, notes, error));
    return inputs->masks[WW_MASK_MOUNTAINS]
               ? ww_add_sketched_mountains(inputs, terrain, notes, error)
               : WW_OK;
}

// NaN if no option sets it.
static ww_status find_sea_level(const ww_terrain_inputs *inputs, ww_bounds bounds,
                                double *sea_level, ww_notes *notes, ww_error *error) {
    const double wanted = inputs->params->land_share;
    const double worth_a_warning = 0.02;
    *sea_level = inputs->params->sea_level;
    if (isnan(wanted)) {
        return WW_OK;
    }
    if (!isnan(*sea_level)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{land-share} and {sea-level} both set the sea level; give one of them");
    }
    ww_sea_level found = {0};
    WW_TRY(ww_level_for_land_share(inputs->map, bounds, wanted, &found, error));
    const bool misses = fabs(found.land_share - wanted) > worth_a_warning;
    (misses ? ww_warn : ww_remark)(
        notes, "{land-share} gives {sea-level} %g, which leaves %.1f%% of the area as land%s",
        found.sample, 100 * found.land_share,
        misses ? "; too much of the map is flat to come nearer" : "");
    *sea_level = found.sample;
    return WW_OK;
}

// An image whose sea lies at an unknown grey is scaled again, from the level that fits its mask.
static ww_status find_ground(const ww_terrain_inputs *inputs, ww_terrain *terrain,
                             double *found_level, ww_notes *notes, ww_error *error) {
    const ww_painting *mask = inputs->masks[WW_MASK_WATER];
    double sea_level = NAN;
    WW_TRY(find_sea_level(inputs, terrain->bounds, &sea_level, notes, error));
    *found_level = sea_level;
    const int earlier_notes = notes->count;
    WW_TRY(find_heights(inputs, sea_level, terrain, notes, error));
    if (!mask) {
        return WW_OK;
    }
    double raised_sea_share = 0;
    WW_TRY(ww_apply_water_mask(mask, terrain, &raised_sea_share, notes, error));
    if (raised_sea_share == 0 || !isnan(sea_level) || inputs->map->in_metres ||
        ww_is_outline(inputs)) {
        return WW_OK;
    }
    ww_sea_level found = {0};
    WW_TRY(
        ww_level_for_land_share(inputs->map, terrain->bounds, 1 - raised_sea_share, &found, error));
    *found_level = found.sample;
    notes->count = earlier_notes;
    ww_remark(notes, "the sea is at grey %g, to fit the {water-mask}; change that with {sea-level}",
              found.sample);
    WW_TRY(find_heights(inputs, found.sample, terrain, notes, error));
    return ww_apply_water_mask(mask, terrain, &raised_sea_share, notes, error);
}

static ww_status build_map(ww_terrains *terrains, const ww_terrain_inputs *inputs,
                           double *sea_level, ww_error *error) {
    const ww_heightmap *map = inputs->map;
    const ww_terrain_params *params = inputs->params;
    const bool has_planet = inputs->planet != NULL;
    WW_TRY(ww_place_map(map, has_planet, params, &terrains->map.bounds, &terrains->notes, error));
    if (has_planet && ww_bounds_are_globe(terrains->map.bounds)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{planet} surrounds a regional map, but this map is a globe; drop {planet}, "
                       "or place the map with {lat} and {lon}");
    }
    if (!terrains->map.land) {
        WW_TRY(allocate(&terrains->arena, &terrains->map, map->width, map->height, error));
    }
    if (inputs->masks[WW_MASK_WATER] && !terrains->map.lake) {
        WW_TRY(allocate_lakes(&terrains->arena, &terrains->map, error));
    }
    return find_ground(inputs, &terrains->map, sea_level, &terrains->notes, error);
}

static ww_status build_view(ww_terrains *terrains, const ww_terrain_params *params,
                            ww_error *error) {
    if (isnan(params->crop_deg[0])) {
        terrains->view = terrains->map;
        return WW_OK;
    }
    ww_crop crop = {0};
    WW_TRY(ww_find_crop(&terrains->map, params->crop_deg, &crop, &terrains->notes, error));
    WW_TRY(allocate(&terrains->arena, &terrains->view, crop.width, crop.height, error));
    if (terrains->map.lake) {
        WW_TRY(allocate_lakes(&terrains->arena, &terrains->view, error));
    }
    terrains->view.bounds = crop.bounds;
    ww_copy_crop(&terrains->map, &crop, &terrains->view);
    return WW_OK;
}

static ww_status build_planet(ww_terrains *terrains, const ww_heightmap *planet,
                              const ww_heightmap *map, const ww_terrain_params *params,
                              const ww_progress *progress, ww_error *error) {
    WW_TRY(ww_place_planet(planet, &terrains->planet.bounds, error));
    WW_TRY(allocate(&terrains->arena, &terrains->planet, planet->width, planet->height, error));
    return ww_scale_planet(planet, map, params, &terrains->planet, &terrains->notes, progress,
                           error);
}

// An edited map is written over the old one: fresh pages would cost more than filling them does.
static void clear_for(ww_terrains *terrains, const ww_terrain_inputs *inputs) {
    const ww_heightmap *map = inputs->map;
    const ww_terrain old = terrains->map;
    const bool holds_only_map = terrains->view.land == old.land && terrains->planet.width == 0;
    if (terrains->arena.newest && !terrains->arena.failed && holds_only_map &&
        old.width == map->width && old.height == map->height &&
        (!old.lake || inputs->masks[WW_MASK_WATER])) {
        const ww_arena kept = terrains->arena;
        *terrains = (ww_terrains){.map = old, .arena = kept};
        return;
    }
    ww_arena_free(&terrains->arena);
    *terrains = (ww_terrains){0};
}

ww_status ww_terrains_build(ww_terrains *terrains, const ww_terrain_inputs *inputs,
                            ww_error *error) {
    clear_for(terrains, inputs);
    ww_terrain_params levelled = *inputs->params; // the planet shares the level that the map finds
    WW_TRY(build_map(terrains, inputs, &levelled.sea_level, error));
    WW_TRY(build_view(terrains, inputs->params, error));
    return inputs->planet ? build_planet(terrains, inputs->planet, inputs->map, &levelled,
                                         inputs->progress, error)
                          : WW_OK;
}
