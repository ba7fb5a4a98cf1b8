// Laying the strokes over the terrain and the paintings.
#include <string.h>

#include "base/text.h"
#include "world/core/world.h"

static const float lake_tolerance_m = 20; // a lake stays level under a stroke's faint edge

static ww_paint_kind paint_of(ww_brushed kind) {
    return kind == WW_BRUSHED_WARMTH ? WW_PAINT_WARMTH
           : kind == WW_BRUSHED_RAIN ? WW_PAINT_RAIN
                                     : WW_PAINT_BIOMES;
}

static ww_pixel_box all_of(const ww_world *world) {
    return (ww_pixel_box){0, 0, world->map.heightmap.width, world->map.heightmap.height};
}

// What has changed since it was last asked. The map may have shrunk meanwhile.
static ww_pixel_box take_changes(ww_world *world, ww_brushed kind, bool all) {
    const ww_pixel_box whole = all_of(world);
    const ww_pixel_box box = all ? whole : world->strokes[kind].changed;
    world->strokes[kind].changed = (ww_pixel_box){0};
    return box.right > whole.right || box.bottom > whole.bottom ? whole : box;
}

// The terrain under them stays, so this is not ww_make_stale().
static void mark_changed(ww_world *world, ww_brushed kind, ww_pixel_box box) {
    const ww_stage stage = kind == WW_BRUSHED_LAND ? WW_STAGE_TERRAIN : WW_STAGE_CLIMATE;
    ww_strokes *plane = &world->strokes[kind];
    plane->changed = ww_pixel_box_union(plane->changed, box);
    plane->undrawn = ww_pixel_box_union(plane->undrawn, box);
    world->stroke_serials[kind]++;
    world->model.first_stale = stage < world->model.first_stale ? stage : world->model.first_stale;
}

void ww_clear_strokes(ww_world *world, ww_brushed kind) {
    ww_strokes *plane = &world->strokes[kind];
    if (plane->values) {
        mark_changed(world, kind, all_of(world));
    }
    ww_arena_free(&plane->arena);
    *plane = (ww_strokes){.changed = plane->changed, .undrawn = plane->undrawn};
    if (kind != WW_BRUSHED_LAND) {
        world->model.paintings[paint_of(kind)] = world->paintings[paint_of(kind)];
    }
}

static void allocate_plane(ww_strokes *plane, ww_brushed kind, const ww_heightmap *map) {
    const size_t pixels = (size_t)map->width * (size_t)map->height;
    plane->values = WW_NEW(&plane->arena, float, pixels);
    if (kind == WW_BRUSHED_BIOMES) {
        plane->marks = WW_NEW(&plane->arena, uint8_t, pixels);
    } else if (kind != WW_BRUSHED_LAND) {
        plane->amounts = WW_NEW(&plane->arena, int16_t, pixels);
    }
}

float *ww_open_strokes(ww_world *world, ww_brushed kind, ww_pixel_box box) {
    ww_strokes *plane = &world->strokes[kind];
    if (!plane->values) {
        allocate_plane(plane, kind, &world->map.heightmap);
    }
    mark_changed(world, kind, box);
    if (plane->arena.failed) {
        ww_clear_strokes(world, kind);
    }
    return plane->values;
}

bool ww_has_strokes(const ww_world *world) {
    bool any = false;
    for (int kind = 0; kind < WW_BRUSHED_KINDS; kind++) {
        any = any || world->strokes[kind].values;
    }
    return any;
}

ww_pixel_box ww_box_of_map(const ww_source_grid *grid, const ww_heightmap *map) {
    if (grid->width == 0 || !ww_has_margins(grid)) {
        return (ww_pixel_box){0, 0, map->width, map->height};
    }
    const ww_pixel_box box = grid->frame;
    return grid->upside_down ? (ww_pixel_box){box.left, grid->height - box.bottom, box.right,
                                              grid->height - box.top}
                             : box;
}

static void copy_part(float *whole, int whole_width, float *part, ww_pixel_box box, bool to_part) {
    const size_t width = (size_t)(box.right - box.left);
    for (int row = box.top; row < box.bottom; row++) {
        float *of_whole = whole + (size_t)row * whole_width + box.left;
        float *of_part = part + (row - box.top) * width;
        memcpy(to_part ? of_part : of_whole, to_part ? of_whole : of_part, width * sizeof *part);
    }
}

ww_status ww_reframe_strokes(ww_world *world, const ww_source_grid *grid, const ww_heightmap *map,
                             ww_error *error) {
    const int width = grid->width > 0 ? grid->width : map->width;
    const size_t pixels = (size_t)width * (size_t)(grid->width > 0 ? grid->height : map->height);
    ww_strokes fresh[WW_BRUSHED_KINDS] = {0};
    bool failed = false;
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        if (world->strokes[kind].values) {
            allocate_plane(&fresh[kind], kind, map);
            fresh[kind].uncut = WW_NEW(&fresh[kind].arena, float, pixels);
            failed |= fresh[kind].arena.failed;
        }
    }
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        ww_strokes *plane = &world->strokes[kind];
        if (failed || !fresh[kind].uncut) {
            ww_arena_free(&fresh[kind].arena);
            continue;
        }
        if (plane->uncut) {
            memcpy(fresh[kind].uncut, plane->uncut, pixels * sizeof *plane->uncut);
        }
        copy_part(fresh[kind].uncut, width, plane->values,
                  ww_box_of_map(&world->source.grid, &world->map.heightmap), false);
        copy_part(fresh[kind].uncut, width, fresh[kind].values, ww_box_of_map(grid, map), true);
        ww_clear_strokes(world, kind);
        *plane = fresh[kind];
    }
    return failed ? ww_fail_memory(error) : WW_OK;
}

void ww_forget_unbrushed(ww_world *world) {
    ww_arena_free(&world->unbrushed_arena);
    world->unbrushed = (ww_terrain){0};
    world->ground_serial++;
}

static void copy_pixels(ww_terrain *to, const ww_terrain *from, size_t start, size_t count) {
    memcpy(to->elevation_m + start, from->elevation_m + start, count * sizeof *to->elevation_m);
    memcpy(to->land + start, from->land + start, count);
    if (to->lake && from->lake) {
        memcpy(to->lake + start, from->lake + start, count);
    }
}

// False when out of memory.
static bool keep_unbrushed(ww_world *world, const ww_terrain *map) {
    const size_t pixels = (size_t)map->width * (size_t)map->height;
    ww_terrain *copy = &world->unbrushed;
    *copy = *map;
    copy->elevation_m = WW_NEW(&world->unbrushed_arena, float, pixels);
    copy->land = WW_NEW(&world->unbrushed_arena, uint8_t, pixels);
    copy->lake = map->lake ? WW_NEW(&world->unbrushed_arena, uint8_t, pixels) : NULL;
    if (world->unbrushed_arena.failed) {
        ww_forget_unbrushed(world);
        return false;
    }
    copy_pixels(copy, map, 0, pixels);
    return true;
}

static void lift_pixel(ww_terrain *map, size_t pixel, float lift_m) {
    if (map->lake && map->lake[pixel]) {
        if (fabsf(lift_m) < lake_tolerance_m) {
            return;
        }
        map->lake[pixel] = 0;
    }
    const bool dry_basin =
        map->land[pixel] && map->elevation_m[pixel] <= 0 && !ww_is_outright(lift_m);
    map->elevation_m[pixel] = ww_clamp(ww_brushed_height_m(map->elevation_m[pixel], lift_m),
                                       WW_DEEPEST_SEA_M, WW_HIGHEST_PEAK_M);
    map->land[pixel] = dry_basin || map->elevation_m[pixel] > 0;
}

ww_status ww_apply_land_strokes(ww_world *world, ww_error *error) {
    ww_terrain *map = &world->model.terrains.map;
    const float *lifts_m = world->strokes[WW_BRUSHED_LAND].values;
    const bool is_new = !world->unbrushed.land;
    const ww_pixel_box box = take_changes(world, WW_BRUSHED_LAND, is_new);
    if (is_new) {
        if (!lifts_m) {
            return WW_OK;
        }
        if (!keep_unbrushed(world, map)) {
            return ww_fail_memory(error);
        }
    }
#pragma omp parallel for
    for (int row = box.top; row < box.bottom; row++) {
        const size_t start = (size_t)row * (size_t)map->width + (size_t)box.left;
        const size_t count = (size_t)(box.right - box.left);
        copy_pixels(map, &world->unbrushed, start, count);
        for (size_t pixel = start; lifts_m && pixel < start + count; pixel++) {
            if (lifts_m[pixel] != 0) {
                lift_pixel(map, pixel, lifts_m[pixel]);
            }
        }
    }
    if (world->model.terrains.view.land != map->land) {
        ww_crop crop = {0};
        WW_TRY(ww_find_crop(map, world->options.terrain.crop_deg, &crop, NULL, error));
        ww_copy_crop(map, &crop, &world->model.terrains.view);
    }
    return WW_OK;
}

static void sum_paint(ww_strokes *plane, const ww_paint_layer *under, const ww_terrain *map,
                      ww_pixel_box box) {
    const ww_bounds at = map->bounds;
#pragma omp parallel for
    for (int row = box.top; row < box.bottom; row++) {
        const double lat_deg = ww_lat_deg_of_row(at, map->height, row);
        for (int column = box.left; column < box.right; column++) {
            const double lon_deg = ww_lon_deg_of_column(at, map->width, column);
            const size_t pixel = (size_t)row * map->width + column;
            const float painted = under->amounts ? ww_amount_at(under, at, lat_deg, lon_deg) : 0;
            plane->amounts[pixel] =
                (int16_t)(WW_FULL_AMOUNT * ww_clamp(painted + plane->values[pixel], -1, 1));
        }
    }
}

// A saved plane may hold any number.
static void lay_biomes(ww_strokes *plane, const ww_paint_layer *under, const ww_terrain *map,
                       ww_pixel_box box) {
    const ww_bounds at = map->bounds;
#pragma omp parallel for
    for (int row = box.top; row < box.bottom; row++) {
        const double lat_deg = ww_lat_deg_of_row(at, map->height, row);
        for (int column = box.left; column < box.right; column++) {
            const size_t pixel = (size_t)row * map->width + column;
            const float biome = plane->values[pixel];
            plane->marks[pixel] =
                (uint8_t)(biome >= 1 && biome < WW_BIOME_COUNT ? (int)biome
                          : under->marks                       ? ww_mark_at(under, at, lat_deg,
                                                                            ww_lon_deg_of_column(at, map->width, column))
                                                               : WW_MARK_BLANK);
        }
    }
}

void ww_apply_paint_strokes(ww_world *world) {
    static const char *const subjects[WW_PAINT_KINDS] = {"warmth", "rain", "biome"};
    const ww_terrain *map = &world->model.terrains.map;
    for (ww_brushed kind = WW_BRUSHED_WARMTH; kind < WW_BRUSHED_KINDS; kind++) {
        ww_strokes *plane = &world->strokes[kind];
        const ww_paint_layer *under = &world->paintings[paint_of(kind)];
        ww_paint_layer *layer = &world->model.paintings[paint_of(kind)];
        const bool is_new = layer->amounts != plane->amounts || layer->marks != plane->marks;
        const ww_pixel_box box = take_changes(world, kind, is_new);
        if (plane->values) {
            (plane->marks ? lay_biomes : sum_paint)(plane, under, map, box);
            *layer = (ww_paint_layer){map->width, map->height, .amounts = plane->amounts,
                                      .marks = plane->marks, .is_only_brushed = under->width == 0};
            ww_append(layer->title, sizeof layer->title, "the brushed %s",
                      subjects[paint_of(kind)]);
        }
    }
}
