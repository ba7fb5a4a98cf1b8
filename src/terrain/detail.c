// Ridges and valleys for a view that is too coarse to hold its own. On ever finer grids, water runs
// down the ground so far, its streams are sunk, and the ground between them is raised by as much.
// The grids lie over the whole map, and only the view and a margin are worked out, so crops agree.
#include <string.h>

#include "terrain/relief/relief.h"
#include "terrain/steps.h"

enum {
    MARGIN_CELLS = 40,
    MARGIN_PX = 4,
    RELIEF_CELLS = 4, // how far a cell looks for lower ground
    MEAN_CELLS = 4,   // the radius of the blurs over which the mean height is kept
};

// A valley's depth is a share of the fall to the lowest ground nearby, so that its floor still
// leads downhill, and a share of its height, so that plateaus and plains have some too.
static const float relief_share = 0.36F;
static const float height_share = 0.06F;
static const float height_share_decay = 0.6F; // from each level to the next
// At the first level the map has some say, and the fine ones must not hide the large valleys.
static const float level_shares[] = {0.7F, 0.85F, 0.65F, 0.55F};
static const float steepest_depth_cells = 0.6F;
static const float highest_ridge = 1.5F; // in depths, above the mean

// Part of a grid over the whole map.
typedef struct window {
    int left, top, width, height;
    double per_px[2]; // cells, across and down
} window;

typedef struct level {
    window at;
    ww_grid lift_m; // above the map's own ground
} level;

typedef struct carver {
    const ww_detail *plan;
    const ww_terrain *map;
    ww_grid pixels; // the same
    ww_crop crop;
    float ceiling_m;
} carver;

static window window_of(const carver *work, int columns, int rows, int margin) {
    const ww_crop *crop = &work->crop;
    const double across = (double)columns / work->map->width;
    const double down = (double)rows / work->map->height;
    const int beyond = work->pixels.wraps ? columns + margin : 0;
    const int left = ww_clamp_int((int)floor(crop->left * across) - margin, -beyond, INT32_MAX);
    const int right =
        ww_clamp_int((int)ceil((crop->left + crop->width) * across) + margin, 0, columns + beyond);
    const int top = ww_clamp_int((int)floor(crop->top * down) - margin, 0, rows);
    const int bottom = ww_clamp_int((int)ceil((crop->top + crop->height) * down) + margin, 0, rows);
    return (window){left, top, right - left, bottom - top, {across, down}};
}

// In the map's pixels, and past its edge if it wraps.
static ww_point centre_px(const window *at, int column, int row) {
    return (ww_point){(at->left + column + 0.5) / at->per_px[0],
                      (at->top + row + 0.5) / at->per_px[1]};
}

static float sample_window(const window *at, const ww_grid *grid, ww_point px) {
    const ww_taps taps = ww_taps_at(
        grid, (ww_point){px.x * at->per_px[0] - at->left, px.y * at->per_px[1] - at->top});
    return ww_sample_cubic(grid, &taps);
}

static size_t pixel_under(const carver *work, ww_point px) {
    return ww_grid_index(&work->pixels, (int)floor(px.x), (int)px.y);
}

// The land with the sea at 0, or the sea's floor with the land at 0.
static float blend_m(const carver *work, ww_point px, bool of_land) {
    const double left = floor(px.x - 0.5);
    const double top = floor(px.y - 0.5);
    const float east = (float)(px.x - 0.5 - left);
    const float south = (float)(px.y - 0.5 - top);
    const ww_cubic across = of_land ? ww_catmull_rom(east) : ww_b_spline(east);
    const ww_cubic down = of_land ? ww_catmull_rom(south) : ww_b_spline(south);
    float sum_m = 0;
    float lowest_m = INFINITY;
    for (int i = 0; i < 16; i++) {
        const size_t pixel =
            ww_grid_index(&work->pixels, (int)left - 1 + i % 4, (int)top - 1 + i / 4);
        const float own_m = work->map->land[pixel] == of_land ? work->map->elevation_m[pixel] : 0;
        sum_m += across.of[i % 4] * down.of[i / 4] * own_m;
        lowest_m = ww_min(lowest_m, own_m);
    }
    return ww_max(sum_m, lowest_m);
}

// No valley drowns, none is sunk where the land already lies below the sea, and ridges level off at
// the map's own peak.
static float lifted_m(const carver *work, float own_m, float lift_m) {
    const float least_share = 0.25F;
    const float room_m = ww_max(work->ceiling_m - own_m, 0.01F);
    return ww_clamp(own_m + (lift_m > 0 ? ww_soft_clamp(lift_m, room_m) : lift_m),
                    ww_min(own_m, least_share * own_m), work->ceiling_m);
}

// The ground so far, with classes of 1 where it is dry.
static void lay_ground(const carver *work, const level *coarser, const level *now,
                       const ww_grid *ground_m) {
    const ww_terrain *map = work->map;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < now->at.height; row++) {
        for (int column = 0; column < now->at.width; column++) {
            const size_t cell = (size_t)row * now->at.width + column;
            const ww_point px = centre_px(&now->at, column, row);
            const size_t pixel = pixel_under(work, px);
            if (!map->land[pixel] || (map->lake && map->lake[pixel])) {
                ground_m->values[cell] = map->land[pixel] ? map->elevation_m[pixel] : 0;
                continue;
            }
            const float lift_m =
                coarser->lift_m.values ? sample_window(&coarser->at, &coarser->lift_m, px) : 0;
            now->lift_m.values[cell] = lift_m;
            ground_m->values[cell] = lifted_m(work, blend_m(work, px, true), lift_m);
            ground_m->classes[cell] = 1;
        }
    }
}

// The least value in a square round each cell.
static void find_lowest(const ww_grid *to, const ww_grid *from, const ww_grid *scratch) {
    ww_grid_copy(scratch, from);
#pragma omp parallel for
    for (int row = 0; row < from->height; row++) {
        float *restrict line = ww_grid_row(scratch, row);
        for (int step = -RELIEF_CELLS; step <= RELIEF_CELLS; step++) {
            const float *restrict other =
                ww_grid_row(from, ww_clamp_int(row + step, 0, from->height - 1));
            for (int column = 0; column < from->width; column++) {
                line[column] = ww_min(line[column], other[column]);
            }
        }
        float *restrict lowest = ww_grid_row(to, row);
        memcpy(lowest, line, (size_t)from->width * sizeof *line);
        for (int step = 1; step <= RELIEF_CELLS; step++) {
            for (int column = step; column < from->width; column++) {
                lowest[column] = ww_min(lowest[column], line[column - step]);
            }
            for (int column = step; column < from->width; column++) {
                lowest[column - step] = ww_min(lowest[column - step], line[column]);
            }
        }
    }
}

static void blur(const ww_grid *to, const ww_grid *from, int radius, const ww_grid *scratch) {
    ww_box_blur(to, from, radius, scratch);
    ww_box_blur(to, to, radius, scratch);
}

typedef struct workbench {
    ww_dissection job;
    ww_grid ground_m, depth_m, rise, change_m, mean, scratch;
} workbench;

static void find_depths(const carver *work, int index, const window *at, const workbench *on) {
    const float strength =
        work->plan->strength *
        level_shares[ww_clamp_int(index, 0, sizeof level_shares / sizeof *level_shares - 1)];
    const float of_height = height_share * powf(height_share_decay, (float)index);
    const float most_m = steepest_depth_cells * work->plan->pixel_m / (float)at->per_px[1];
    find_lowest(&on->depth_m, &on->ground_m, &on->scratch);
    ww_box_blur(&on->depth_m, &on->depth_m, 2, &on->scratch);
    ww_box_blur(&on->mean, &on->ground_m, 1, &on->scratch);
#pragma omp parallel for
    for (size_t cell = 0; cell < ww_grid_cells(&on->depth_m); cell++) {
        const float height_m = on->mean.values[cell];
        const float depth_m = relief_share * ww_max(height_m - on->depth_m.values[cell], 0) +
                              of_height * ww_max(height_m, 0);
        on->depth_m.values[cell] =
            on->ground_m.classes[cell] ? strength * ww_soft_clamp(depth_m, most_m) : 0;
    }
}

// On a smooth slope, streams would never meet. The first round has only noise to bend them, and
// each later one has the valleys of the round before.
static ww_status cut_valleys(const workbench *on, int rounds, ww_error *error) {
    const float noise_depths = 1.3F;
    const float least_noise_m = 0.05F;
    const int cells = (int)ww_grid_cells(&on->ground_m);
    for (int round = 0; round < rounds; round++) {
#pragma omp parallel for
        for (int cell = 0; cell < cells; cell++) {
            const float noise_m = noise_depths * on->depth_m.values[cell] + least_noise_m;
            on->job.ground.values[cell] =
                on->ground_m.values[cell] +
                (round > 0 || !on->ground_m.classes[cell]
                     ? on->change_m.values[cell]
                     : noise_m * (ww_cell_random(&on->job, cell, 2) - 0.5F));
        }
        WW_TRY(ww_dissect(&on->job, &on->rise, error));
        blur(&on->mean, &on->rise, MEAN_CELLS, &on->scratch);
#pragma omp parallel for
        for (int cell = 0; cell < cells; cell++) {
            const float above = on->rise.values[cell] / ww_max(on->mean.values[cell], 0.1F) - 1;
            on->change_m.values[cell] = on->depth_m.values[cell] *
                                        (above > 0 ? ww_soft_clamp(above, highest_ridge) : above);
        }
    }
    return WW_OK;
}

// Adds the change less its local mean. The coarse levels need a few rounds to be rid of that.
static void keep_mean(const workbench *on, const ww_grid *lift_m, int rounds) {
    const size_t cells = ww_grid_cells(lift_m);
    for (int round = 0; round < rounds; round++) {
        blur(&on->mean, &on->change_m, MEAN_CELLS, &on->scratch);
#pragma omp parallel for
        for (size_t cell = 0; cell < cells; cell++) {
            on->change_m.values[cell] -= on->ground_m.classes[cell] ? on->mean.values[cell] : 0;
        }
    }
#pragma omp parallel for
    for (size_t cell = 0; cell < cells; cell++) {
        lift_m->values[cell] += on->change_m.values[cell];
    }
}

// `now` has its window and its zeroes.
static ww_status carve_level(const carver *work, int index, const level *coarser, const level *now,
                             ww_arena *arena, ww_error *error) {
    const uint32_t seeds_apart = 0x9E3779B9U; // each row takes a seed of its own
    const ww_grid *shape = &now->lift_m;
    workbench on = {{ww_grid_like(arena, shape), now->at.left, now->at.top,
                     work->plan->columns << index,
                     (work->plan->seed * 16 + (uint32_t)index) * seeds_apart},
                    ww_grid_like(arena, shape),
                    ww_grid_like(arena, shape),
                    ww_grid_like(arena, shape),
                    ww_grid_like(arena, shape),
                    ww_grid_like(arena, shape),
                    ww_grid_like(arena, shape)};
    on.ground_m.classes = on.job.ground.classes = WW_NEW(arena, uint8_t, ww_grid_cells(shape));
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    lay_ground(work, coarser, now, &on.ground_m);
    find_depths(work, index, &now->at, &on);
    WW_TRY(cut_valleys(&on, index == work->plan->levels - 1 ? 1 : 2, error));
    keep_mean(&on, &now->lift_m, index < 2 ? 4 : 1);
    return WW_OK;
}

// The curve that a picture would draw between the map's pixels. Check `arena->failed`.
static ww_grid round_shore(const carver *work, const window *at, ww_arena *arena) {
    ww_grid shore = ww_grid_new(arena, at->width, at->height, (ww_bounds){0});
    ww_grid scratch[2] = {ww_grid_like(arena, &shore), ww_grid_like(arena, &shore)};
    if (arena->failed) {
        return shore;
    }
    for (int cell = 0; cell < at->width * at->height; cell++) {
        const ww_point px = centre_px(at, cell % at->width, cell / at->width);
        shore.values[cell] = work->map->land[pixel_under(work, px)] ? 1 : -1;
    }
    ww_round_shore(&shore, 1, scratch);
    return shore;
}

// Coves and points, which leave the centre of each of the map's pixels on its own side.
static bool is_ashore(const carver *work, const window *at, const ww_grid *shore, ww_point px) {
    const float reach = 0.3F;
    const float cove_px = 2.5F;
    const float inland = sample_window(at, shore, px);
    if (fabsf(inland) > 2 * reach) {
        return inland > 0;
    }
    const float off_centre =
        ww_length((float)(px.x - floor(px.x) - 0.5), (float)(px.y - floor(px.y) - 0.5));
    const ww_uv place = {(float)(px.x / work->map->width), (float)(px.y / work->map->height)};
    ww_fbm noise = {work->plan->seed, 5, reach, .gain = 0.45F, .lacunarity = 2};
    ww_grid_space_point(&work->pixels, place, cove_px / ww_grid_side(&work->pixels), noise.point);
    return inland + ww_smoothstep(0.1F, 0.6F, off_centre) * ww_fbm_sum(&noise) > 0;
}

// Of the pixels round a place on a lake, one is the lake's.
static size_t lake_pixel_near(const carver *work, ww_point px) {
    size_t pixel = pixel_under(work, px);
    for (int i = 0; i < 9 && !work->map->lake[pixel]; i++) {
        pixel = ww_grid_index(&work->pixels, (int)floor(px.x) + i % 3 - 1, (int)px.y + i / 3 - 1);
    }
    return pixel;
}

static void enlarge(const carver *work, const level *last, const window *of_shore,
                    const ww_grid *shore, const ww_terrain *fine) {
    const int zoom = work->plan->zoom;
    const window at = {work->crop.left * zoom, work->crop.top * zoom, .per_px = {zoom, zoom}};
    const ww_grid grid = ww_terrain_grid(fine);
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < fine->height; row++) {
        for (int column = 0; column < fine->width; column++) {
            const size_t cell = (size_t)row * fine->width + column;
            const ww_point px = centre_px(&at, column, row);
            const bool land = is_ashore(work, of_shore, shore, px);
            fine->land[cell] = land;
            const float own_m = blend_m(work, px, land);
            fine->elevation_m[cell] =
                land ? lifted_m(work, own_m, sample_window(&last->at, &last->lift_m, px)) : own_m;
            if (!fine->lake) {
                continue;
            }
            const ww_lat_lon place = ww_grid_place(&grid, column, row);
            fine->lake[cell] = WW_NO_LAKE;
            if (land && ww_terrain_is_lake(work->map, place.lat_deg, place.lon_deg)) {
                const size_t pixel = lake_pixel_near(work, px);
                fine->lake[cell] = work->map->lake[pixel];
                fine->elevation_m[cell] = work->map->elevation_m[pixel];
            }
        }
    }
}

static void lift_view(const carver *work, const level *last, const ww_terrain *view,
                      float *heights_m) {
    const window at = {work->crop.left, work->crop.top, .per_px = {1, 1}};
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < view->height; row++) {
        for (int column = 0; column < view->width; column++) {
            const size_t pixel = (size_t)row * view->width + column;
            const float own_m = view->elevation_m[pixel];
            heights_m[pixel] =
                view->land[pixel] && !(view->lake && view->lake[pixel])
                    ? lifted_m(work, own_m,
                               sample_window(&last->at, &last->lift_m, centre_px(&at, column, row)))
                    : own_m;
        }
    }
}

static ww_status carve(const carver *work, const ww_terrains *terrains, ww_arena *arena,
                       const ww_progress *progress, ww_error *error) {
    const ww_detail *plan = work->plan;
    level last = {0};
    for (int index = 0; index < plan->levels; index++) {
        WW_TRY(ww_report(progress, "valleys", ldexp(1, 2 * (index - plan->levels)), error));
        const level coarser = last;
        last.at = window_of(work, plan->columns << index, plan->rows << index, MARGIN_CELLS);
        last.lift_m = ww_grid_new(arena, last.at.width, last.at.height, (ww_bounds){0});
        ww_arena scratch = {0};
        const ww_status status = arena->failed
                                     ? ww_fail_memory(error)
                                     : carve_level(work, index, &coarser, &last, &scratch, error);
        ww_arena_free(&scratch);
        WW_TRY(status);
    }
    if (plan->zoom == 1) {
        lift_view(work, &last, &terrains->view, terrains->carved.elevation_m);
        return WW_OK;
    }
    const window of_shore = window_of(work, work->map->width, work->map->height, MARGIN_PX);
    const ww_grid shore = round_shore(work, &of_shore, arena);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    enlarge(work, &last, &of_shore, &shore, &terrains->carved);
    return WW_OK;
}

// At the view's own size it shares the view's coast and lakes. False when out of memory.
static bool allocate_carved(ww_terrains *terrains) {
    ww_terrain carved = terrains->view;
    carved.width *= terrains->detail.zoom;
    carved.height *= terrains->detail.zoom;
    const size_t pixels = ww_terrain_pixels(&carved);
    carved.elevation_m = WW_NEW(&terrains->arena, float, pixels);
    if (terrains->detail.zoom > 1) {
        carved.land = WW_NEW(&terrains->arena, uint8_t, pixels);
        carved.lake = carved.lake ? WW_NEW(&terrains->arena, uint8_t, pixels) : NULL;
    }
    const bool whole = carved.elevation_m && carved.land && (carved.lake || !terrains->view.lake);
    terrains->carved = whole ? carved : (ww_terrain){0};
    terrains->arena.failed = false; // what it held before is sound, and this may be tried again
    return whole;
}

ww_status ww_carve_detail(ww_terrains *terrains, const ww_progress *progress, ww_error *error) {
    const ww_terrain *map = &terrains->map;
    const ww_terrain *view = &terrains->view;
    const double east =
        (view->bounds.west_deg - map->bounds.west_deg) / ww_lon_span_deg(map->bounds);
    const double south = ww_share_south(map->bounds, view->bounds.north_deg);
    const ww_grid pixels = ww_terrain_grid(map);
    const ww_crop crop = {ww_wrap_int((int)lround(east * map->width), map->width),
                          (int)lround(south * map->height), view->width, view->height,
                          view->bounds};
    const carver work = {&terrains->detail, map, pixels, crop, ww_grid_range(&pixels).high};
    if (!terrains->carved.elevation_m && !allocate_carved(terrains)) {
        return ww_fail_memory(error);
    }
    ww_arena arena = {0};
    const ww_status status = carve(&work, terrains, &arena, progress, error);
    ww_arena_free(&arena);
    terrains->fine = status == WW_OK ? terrains->carved : terrains->view;
    return status;
}
