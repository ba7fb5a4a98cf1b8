#include "terrain/outline.h"

#include <float.h>

#include "base/units.h"
#include "terrain/sketch.h"

enum {
    SURVEYED_ROWS = 256, // enough to tell an outline, and costs a large heightmap next to nothing
    SOFT_EDGE_PX = 3,
};

static float sea_level_of(const ww_terrain_params *params) {
    return isnan(params->sea_level) ? 0 : (float)params->sea_level;
}

static bool is_above(float sample, float level) {
    return sample > level && sample <= FLT_MAX;
}

static bool is_near_sea(const ww_heightmap *map, int column, int row, float sea_level) {
    for (int y = row - SOFT_EDGE_PX; y <= row + SOFT_EDGE_PX; y++) {
        const float *line = map->samples + (size_t)ww_clamp_int(y, 0, map->height - 1) * map->width;
        for (int x = column - SOFT_EDGE_PX; x <= column + SOFT_EDGE_PX; x++) {
            if (!is_above(line[ww_clamp_int(x, 0, map->width - 1)], sea_level)) {
                return true;
            }
        }
    }
    return false;
}

// The one grey of all the land but its soft edge, or NaN if the map is not like that.
static float flat_land_grey(const ww_heightmap *map, float sea_level) {
    const int stride = 1 + (map->height - 1) / SURVEYED_ROWS;
    float grey = sea_level;
    int land = 0;
    int sea = 0;
    int at_grey = 0;
    for (int row = 0; row < map->height; row += stride) {
        for (int column = 0; column < map->width; column++) {
            const float sample = map->samples[(size_t)row * map->width + column];
            const bool is_land = is_above(sample, sea_level);
            land += is_land;
            sea += !is_land;
            if (is_land && sample >= grey) {
                at_grey = sample > grey ? 1 : at_grey + 1;
                grey = sample;
            }
        }
    }
    if (sea == 0 || 2 * at_grey <= land) {
        return NAN;
    }
    int strays_allowed = land / 1000;
    for (int row = 0; row < map->height && strays_allowed >= 0; row += stride) {
        for (int column = 0; column < map->width; column++) {
            const float sample = map->samples[(size_t)row * map->width + column];
            strays_allowed -=
                sample > sea_level && sample < grey && !is_near_sea(map, column, row, sea_level);
        }
    }
    return strays_allowed >= 0 ? grey : NAN;
}

bool ww_is_outline(const ww_terrain_inputs *inputs) {
    if (inputs->params->relief != WW_RELIEF_AUTO) {
        return inputs->params->relief == WW_RELIEF_RAISE;
    }
    return !inputs->map->in_metres &&
           !isnan(flat_land_grey(inputs->map, sea_level_of(inputs->params)));
}

// Returns the land's share. Unless told the sea level, it cuts a soft edge along its middle.
static double find_land(const ww_terrain_inputs *inputs, const ww_terrain *terrain) {
    const ww_heightmap *map = inputs->map;
    const bool choose = isnan(inputs->params->sea_level) && !map->in_metres;
    const float grey = choose ? flat_land_grey(map, 0) : NAN;
    const float level = isnan(grey) ? sea_level_of(inputs->params) : grey / 2;
    const size_t pixels = (size_t)map->width * map->height;
    size_t land = 0;
#pragma omp parallel for reduction(+ : land)
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        terrain->land[pixel] = is_above(map->samples[pixel], level);
        land += terrain->land[pixel];
    }
    return (double)land / (double)pixels;
}

// Leaves `ridges` without values if there is no sketch, or nothing on it.
static ww_status find_ridges(const ww_terrain_inputs *inputs, const ww_terrain *terrain,
                             ww_plane *ridges, ww_arena *arena, ww_notes *notes, ww_error *error) {
    const ww_painting *sketch = inputs->masks[WW_MASK_MOUNTAINS];
    if (!sketch) {
        return WW_OK;
    }
    *ridges = ww_read_sketch(sketch, terrain, arena);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    if (ww_plane_highest(ridges) <= 0) {
        ridges->values = NULL;
        ww_warn(notes, "the sketch given to {mountains} has no strokes on the land, so it "
                       "is not used; draw them in a colour that stands out");
    }
    return WW_OK;
}

static ww_status raise_ground(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_arena *arena,
                              ww_notes *notes, ww_error *error) {
    const double land_share = find_land(inputs, terrain);
    if (land_share <= 0 || land_share >= 1) {
        ww_warn(notes, "the map is all %s, so it has no coast; set one with {sea-level}",
                land_share > 0 ? "land" : "sea");
    }
    ww_plane ridges = {0};
    WW_TRY(find_ridges(inputs, terrain, &ridges, arena, notes, error));
    ww_relief_recipe recipe = ww_relief_recipe_of(inputs->params);
    recipe.ridges = ridges.values ? &ridges : NULL;
    recipe.by_hand = recipe.ridges;
    const ww_unit unit = ww_unit_of(inputs->params->units, WW_HEIGHT);
    ww_remark(notes,
              "the map is taken as an outline with %.0f%% land, and given %s up to %.0f %s high; "
              "change them with {mountains}, {seed}, {ruggedness} or {peak}, or use {relief} keep",
              100 * land_share, recipe.ridges ? "the sketch's ranges" : "invented ranges",
              ww_in_unit(unit, recipe.peak_m), unit.symbol);
    return ww_make_relief(&recipe, terrain, inputs->progress, error);
}

ww_status ww_raise_outline(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_notes *notes,
                           ww_error *error) {
    ww_arena arena = {0};
    const ww_status status = raise_ground(inputs, terrain, &arena, notes, error);
    ww_arena_free(&arena);
    return status;
}

// The ranges are scaled down where they would pass `ceiling_m`, so other ground stays as it is.
static float pile_on(const ww_terrain *terrain, const float *ranges_m, float ceiling_m) {
    const size_t pixels = ww_terrain_pixels(terrain);
    float tallest_m = 0;
#pragma omp parallel for reduction(max : tallest_m)
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        if (terrain->land[pixel] && !(terrain->lake && terrain->lake[pixel])) {
            const float room = ww_clamp(1 - terrain->elevation_m[pixel] / ceiling_m, 0, 1);
            terrain->elevation_m[pixel] += room * ranges_m[pixel];
            tallest_m = ww_max(tallest_m, room * ranges_m[pixel]);
        }
    }
    return tallest_m;
}

static ww_status add_ranges(const ww_terrain_inputs *inputs, const ww_terrain *terrain,
                            ww_arena *arena, ww_notes *notes, ww_error *error) {
    ww_plane ridges = {0};
    WW_TRY(find_ridges(inputs, terrain, &ridges, arena, notes, error));
    if (!ridges.values) {
        return WW_OK;
    }
    ww_terrain ranges = *terrain;
    ranges.elevation_m = WW_NEW(arena, float, ww_terrain_pixels(terrain));
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    ww_relief_recipe recipe = ww_relief_recipe_of(inputs->params);
    recipe.ridges = &ridges;
    recipe.ridges_only = true;
    WW_TRY(ww_make_relief(&recipe, &ranges, inputs->progress, error));
    const float tallest_m = pile_on(terrain, ranges.elevation_m, recipe.peak_m);
    const ww_unit unit = ww_unit_of(inputs->params->units, WW_HEIGHT);
    ww_remark(notes,
              "the sketch's ranges add up to %.0f %s to the map's own heights; change that "
              "with --%s",
              ww_in_unit(unit, tallest_m), unit.symbol,
              isnan(inputs->params->peak_m) ? "ruggedness" : "peak");
    return WW_OK;
}

ww_status ww_add_sketched_mountains(const ww_terrain_inputs *inputs, ww_terrain *terrain,
                                    ww_notes *notes, ww_error *error) {
    ww_arena arena = {0};
    const ww_status status = add_ranges(inputs, terrain, &arena, notes, error);
    ww_arena_free(&arena);
    return status;
}
