#include "terrain/terrain.h"

#include <math.h>

#include "terrain/steps.h"

typedef struct span {
    int first, count; // no pixels if the span misses the map
    bool cut_short;
} span;

// The whole pixels nearest to `from`..`to`, and at least one.
static span whole_pixels(double from, double to, int size, bool wraps) {
    const double low = wraps ? from : fmax(from, 0);
    const double high = wraps ? to : fmin(to, size);
    if (high <= low) {
        return (span){0};
    }
    const int first = (int)round(low);
    const int count = ww_clamp_int((int)round(high) - first, 0, size);
    const bool cut_short = low - from > 1 || to - high > 1;
    return count > 0 ? (span){first, count, cut_short}
                     : (span){(int)floor((low + high) / 2), 1, cut_short};
}

ww_status ww_find_crop(const ww_terrain *map, const double crop_deg[4], ww_crop *crop,
                       ww_notes *notes, ww_error *error) {
    const ww_bounds all = map->bounds;
    const bool wraps = ww_bounds_wrap(all);
    const double pixel_lon_deg = ww_lon_span_deg(all) / map->width;
    const double pixel_lat_deg = ww_lat_span_deg(all) / map->height;
    const double half_deg = ww_eastward_span_deg(crop_deg[2], crop_deg[3]) / 2;
    const double middle_deg = crop_deg[2] + half_deg;
    const double offset_deg =
        (wraps ? middle_deg : ww_bounds_nearest_lon_deg(all, middle_deg)) - all.west_deg;

    const span columns = whole_pixels((offset_deg - half_deg) / pixel_lon_deg,
                                      (offset_deg + half_deg) / pixel_lon_deg, map->width, wraps);
    const span rows =
        whole_pixels((all.north_deg - crop_deg[1]) / pixel_lat_deg,
                     (all.north_deg - crop_deg[0]) / pixel_lat_deg, map->height, false);
    if (columns.count == 0 || rows.count == 0) {
        return ww_fail(error, WW_BAD_OPTION, "{crop} misses the map; give S,N,W,E within %s",
                       ww_bounds_in_words(all).text);
    }
    const double north_deg = all.north_deg - rows.first * pixel_lat_deg;
    const double west_deg = all.west_deg + columns.first * pixel_lon_deg;
    *crop = (ww_crop){columns.first,
                      rows.first,
                      columns.count,
                      rows.count,
                      {fmax(north_deg - rows.count * pixel_lat_deg, all.south_deg), north_deg,
                       west_deg, west_deg + columns.count * pixel_lon_deg}};
    if (columns.cut_short || rows.cut_short) {
        ww_remark(notes, "{crop} reaches past the map's edge, and is cut to %s",
                  ww_bounds_in_words(crop->bounds).text);
    }
    return WW_OK;
}

void ww_copy_crop(const ww_terrain *map, const ww_crop *crop, ww_terrain *view) {
#pragma omp parallel for
    for (int row = 0; row < crop->height; row++) {
        for (int column = 0; column < crop->width; column++) {
            const size_t from = (size_t)(crop->top + row) * map->width +
                                ww_wrap_int(crop->left + column, map->width);
            const size_t to = (size_t)row * crop->width + column;
            view->elevation_m[to] = map->elevation_m[from];
            view->land[to] = map->land[from];
            if (map->lake) {
                view->lake[to] = map->lake[from];
            }
        }
    }
}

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

static bool has_lakes(const ww_terrain_inputs *inputs) {
    return inputs->masks[WW_MASK_WATER] || inputs->marks.lakes;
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
        const float found = inputs->marks.sea_level;
        *sea_level = isnan(*sea_level) && found > 0 ? found : *sea_level;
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
    double sea_level = NAN;
    WW_TRY(find_sea_level(inputs, terrain->bounds, &sea_level, notes, error));
    *found_level = sea_level;
    const int earlier_notes = notes->count;
    WW_TRY(find_heights(inputs, sea_level, terrain, notes, error));
    if (!has_lakes(inputs)) {
        return WW_OK;
    }
    double raised_sea_share = 0;
    WW_TRY(ww_lay_water(inputs, terrain, &raised_sea_share, notes, error));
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
    return ww_lay_water(inputs, terrain, &raised_sea_share, notes, error);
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
    if (has_lakes(inputs) && !terrains->map.lake) {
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
    const bool holds_only_map = terrains->view.land == old.land && terrains->planet.width == 0 &&
                                !terrains->carved.elevation_m;
    if (terrains->arena.newest && !terrains->arena.failed && holds_only_map &&
        old.width == map->width && old.height == map->height && (!old.lake || has_lakes(inputs))) {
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
    terrains->sea_level = levelled.sea_level;
    terrains->is_surveyed = inputs->marks.is_surveyed;
    if (!isnan(inputs->params->stroke_heights[0]) && !inputs->masks[WW_MASK_MOUNTAINS]) {
        ww_warn(&terrains->notes, "{stroke-height} has no effect without a sketch for {mountains}");
    }
    WW_TRY(build_view(terrains, inputs->params, error));
    terrains->fine = terrains->view;
    terrains->detail = ww_plan_detail(inputs, terrains);
    if (terrains->detail.levels > 0 && !terrains->detail.was_asked) {
        ww_remark(&terrains->notes, "pictures and rivers get ridges and valleys finer than the "
                                    "map's own; {detail} 0 leaves them out");
    }
    return inputs->planet ? build_planet(terrains, inputs->planet, inputs->map, &levelled,
                                         inputs->progress, error)
                          : WW_OK;
}
