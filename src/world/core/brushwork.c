#include "world/core/brushwork.h"

#include <string.h>

#include "base/text.h"
#include "terrain/terrain.h"
#include "world/core/state.h"

static const float lake_tolerance_m = 20; // a lake stays level under a stroke's faint edge

static ww_paint_kind paint_of(ww_brushed kind) {
    return kind == WW_BRUSHED_WARMTH ? WW_PAINT_WARMTH : WW_PAINT_RAIN;
}

static void mark_changed(ww_world *world, ww_brushed kind) {
    const ww_stage stage = kind == WW_BRUSHED_LAND ? WW_STAGE_TERRAIN : WW_STAGE_CLIMATE;
    world->brushwork.planes[kind].changed = true;
    world->model.first_stale = stage < world->model.first_stale ? stage : world->model.first_stale;
}

void ww_world_clear_brushwork(ww_world *world, ww_brushed kind) {
    ww_brushed_plane *plane = &world->brushwork.planes[kind];
    if (plane->values) {
        mark_changed(world, kind);
    }
    ww_arena_free(&plane->arena);
    *plane = (ww_brushed_plane){0};
    if (kind != WW_BRUSHED_LAND) {
        world->model.paintings[paint_of(kind)] = world->given_paintings[paint_of(kind)];
    }
}

ww_status ww_world_brush(ww_world *world, ww_brushed kind, ww_pixel_box box, const float *values,
                         ww_error *error) {
    const ww_heightmap *map = &world->map.heightmap;
    ww_brushed_plane *plane = &world->brushwork.planes[kind];
    if (!map->samples) {
        return ww_fail(error, WW_BAD_OPTION, "the world has no map to brush; read one first");
    }
    if (!plane->values) {
        const size_t pixels = (size_t)map->width * (size_t)map->height;
        plane->values = WW_NEW(&plane->arena, float, pixels);
        plane->amounts = kind == WW_BRUSHED_LAND ? NULL : WW_NEW(&plane->arena, int16_t, pixels);
    }
    if (plane->arena.failed) {
        ww_world_clear_brushwork(world, kind);
        return ww_fail_memory(error);
    }
    for (int row = ww_clamp_int(box.top, 0, map->height); row < box.bottom && row < map->height;
         row++) {
        const size_t start = (size_t)(row - box.top) * (size_t)(box.right - box.left);
        for (int column = ww_clamp_int(box.left, 0, map->width);
             column < box.right && column < map->width; column++) {
            const float value = values ? values[start + (size_t)(column - box.left)] : 0;
            plane->values[(size_t)row * map->width + column] = isfinite(value) ? value : 0;
        }
    }
    mark_changed(world, kind);
    return WW_OK;
}

const float *ww_world_brushwork(const ww_world *world, ww_brushed kind) {
    return world->brushwork.planes[kind].values;
}

const ww_terrain *ww_world_unbrushed(const ww_world *world) {
    return world->brushwork.unbrushed.land ? &world->brushwork.unbrushed
                                           : &world->model.terrains.map;
}

void ww_forget_unbrushed(ww_brushwork *brushwork) {
    ww_arena_free(&brushwork->arena);

    brushwork->unbrushed = (ww_terrain){0};
}

static void copy_pixels(ww_terrain *to, const ww_terrain *from, size_t start, size_t count) {
    memcpy(to->elevation_m + start, from->elevation_m + start, count * sizeof *to->elevation_m);
    memcpy(to->land + start, from->land + start, count);
    if (to->lake && from->lake) {
        memcpy(to->lake + start, from->lake + start, count);
    }
}

// False when out of memory.
static bool keep_unbrushed(ww_brushwork *brushwork, const ww_terrain *map) {
    const size_t pixels = (size_t)map->width * (size_t)map->height;
    ww_terrain *copy = &brushwork->unbrushed;
    *copy = *map;
    copy->elevation_m = WW_NEW(&brushwork->arena, float, pixels);
    copy->land = WW_NEW(&brushwork->arena, uint8_t, pixels);
    copy->lake = map->lake ? WW_NEW(&brushwork->arena, uint8_t, pixels) : NULL;
    if (brushwork->arena.failed) {
        ww_forget_unbrushed(brushwork);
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
    const bool dry_basin = map->land[pixel] && map->elevation_m[pixel] <= 0;
    map->elevation_m[pixel] =
        ww_clamp(map->elevation_m[pixel] + lift_m, WW_DEEPEST_SEA_M, WW_HIGHEST_PEAK_M);
    map->land[pixel] = dry_basin || map->elevation_m[pixel] > 0;
}

ww_status ww_apply_brushed_land(ww_world *world, ww_error *error) {
    ww_brushwork *brushwork = &world->brushwork;
    ww_terrain *map = &world->model.terrains.map;
    const float *lifts_m = brushwork->planes[WW_BRUSHED_LAND].values;
    if (!brushwork->unbrushed.land) {
        if (!lifts_m) {
            return WW_OK;
        }
        if (!keep_unbrushed(brushwork, map)) {
            return ww_fail_memory(error);
        }
    }
#pragma omp parallel for
    for (int row = 0; row < map->height; row++) {
        const size_t start = (size_t)row * (size_t)map->width;
        copy_pixels(map, &brushwork->unbrushed, start, (size_t)map->width);
        for (size_t pixel = start; lifts_m && pixel < start + (size_t)map->width; pixel++) {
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

static void sum_paint(ww_brushed_plane *plane, const ww_paint_layer *under, const ww_terrain *map) {
    const ww_bounds at = map->bounds;
#pragma omp parallel for
    for (int row = 0; row < map->height; row++) {
        const double lat_deg = ww_lat_deg_of_row(at, map->height, row);
        for (int column = 0; column < map->width; column++) {
            const double lon_deg = ww_lon_deg_of_column(at, map->width, column);
            const size_t pixel = (size_t)row * map->width + column;
            const float painted = under->amounts ? ww_amount_at(under, at, lat_deg, lon_deg) : 0;
            plane->amounts[pixel] =
                (int16_t)(WW_FULL_AMOUNT * ww_clamp(painted + plane->values[pixel], -1, 1));
        }
    }
}

void ww_apply_brushed_paint(ww_world *world) {
    const ww_terrain *map = &world->model.terrains.map;
    for (ww_brushed kind = WW_BRUSHED_WARMTH; kind <= WW_BRUSHED_RAIN; kind++) {
        ww_brushed_plane *plane = &world->brushwork.planes[kind];
        ww_paint_layer *layer = &world->model.paintings[paint_of(kind)];
        if (plane->values && (plane->changed || layer->amounts != plane->amounts)) {
            sum_paint(plane, &world->given_paintings[paint_of(kind)], map);
            plane->changed = false;
            *layer = (ww_paint_layer){map->width, map->height, .amounts = plane->amounts};
            ww_append(layer->title, sizeof layer->title, "the brushed %s",
                      kind == WW_BRUSHED_WARMTH ? "warmth" : "rain");
        }
    }
}
