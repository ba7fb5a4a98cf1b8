// The landscapes that a view is drawn from, one for each scale. Under a rough climate, only the
// part that a brush has reshaped is built again.
#include "render/screen/screen.h"

static void forget_level(ww_levels *levels, int level) {
    ww_arena_free(&levels->arenas[level]);
    levels->all[level] = (ww_landscape){0};
}

void ww_forget_levels(ww_levels *levels) {
    for (int level = 0; level < WW_VIEW_LEVELS; level++) {
        forget_level(levels, level);
    }
    levels->reshaped = (ww_pixel_box){0};
    levels->is_patched = false;
}

// Each level has half the cells of the one before, so that one of them is always near the picture.
// The first is smoothed to be drawn large, and the second to be drawn at its own size.
static int level_for(const ww_terrain *terrain, const ww_frame *frame) {
    const double halvings = 2 * log2(terrain->width / ww_matching_width(frame, terrain));
    // Building one takes about 30 bytes a cell, more than a browser can spare for a huge map.
    const double most_cells = sizeof(void *) < 8 ? 1 << 22 : INFINITY;
    const double fewest = ceil(log2((double)ww_terrain_pixels(terrain) / most_cells));
    return halvings < -2 && fewest <= 0
               ? 0
               : 1 + (int)fmin(fmax(round(halvings), fmax(fewest, 0)), WW_VIEW_LEVELS - 2);
}

static ww_frame frame_of_level(const ww_terrain *terrain, int level, double px_per_pt) {
    const double large = 8;
    return level == 0 ? ww_frame_of(terrain, terrain->width * large, px_per_pt * large / 2)
                      : ww_frame_of(terrain, terrain->width * pow(2, (1 - level) / 2.0), px_per_pt);
}

// The pixels of `within` under a box of the map, and under `margin` cells of the level round it.
// False if there are none.
static bool find_part(const ww_terrain *within, const ww_terrain *map, ww_pixel_box box,
                      const ww_grid *level, double margin, ww_crop *part) {
    const ww_bounds under = ww_bounds_of_box(map, box);
    const double lat_deg = margin * ww_lat_span_deg(level->bounds) / level->height;
    const double lon_deg = fmin(margin * ww_lon_span_deg(level->bounds) / level->width,
                                (360 - ww_lon_span_deg(under)) / 2);
    const double crop_deg[] = {under.south_deg - lat_deg, under.north_deg + lat_deg,
                               under.west_deg - lon_deg, under.east_deg + lon_deg};
    return ww_find_crop(within, crop_deg, part, NULL, NULL) == WW_OK;
}

static void paste_field(const ww_grid *to, const ww_crop *cells, const ww_grid *from, float gain) {
    if (!to->values || !from->values) {
        return;
    }
    const ww_point first = ww_grid_point(from, ww_grid_place(to, cells->left, cells->top));
    const double across =
        ww_lon_span_deg(to->bounds) / to->width / (ww_lon_span_deg(from->bounds) / from->width);
    const double down =
        ww_lat_span_deg(to->bounds) / to->height / (ww_lat_span_deg(from->bounds) / from->height);
    for (int row = 0; row < cells->height; row++) {
        for (int column = 0; column < cells->width; column += WW_RUN_PX) {
            const int count = ww_clamp_int(cells->width - column, 0, WW_RUN_PX);
            ww_run_taps taps;
            float values[WW_RUN_PX];
            ww_find_row_taps(&taps, from,
                             (ww_point){first.x + column * across, first.y + row * down}, across,
                             count);
            ww_sample_run(from, &taps, values);
            for (int i = 0; i < count; i++) {
                to->values[ww_grid_index(to, cells->left + column + i, cells->top + row)] =
                    gain * values[i];
            }
        }
    }
}

// The part is lit as the whole is. The guessed sea floor is too broad for it, and stays.
static void paste(const ww_landscape *whole, const ww_crop *cells, const ww_landscape *part) {
    paste_field(&whole->shore, cells, &part->shore, 1);
    paste_field(&whole->lakes, cells, &part->lakes, 1);
    paste_field(&whole->height_m, cells, &part->height_m, 1);
    paste_field(&whole->land_nearby, cells, &part->land_nearby, 1);
    paste_field(&whole->land_light, cells, &part->land_light,
                whole->land_lighting.gain / part->land_lighting.gain);
    if (part->has_floor) {
        paste_field(&whole->depth_m, cells, &part->depth_m, 1);
        paste_field(&whole->floor_light, cells, &part->floor_light,
                    whole->floor_lighting.gain / part->floor_lighting.gain);
    }
}

// False if the level must be built anew.
static bool patch_level(const ww_model *model, const ww_landscape *level, ww_pixel_box reshaped) {
    const double most_share = 0.4; // of the terrain
    const ww_terrain *terrain = &model->terrains.fine;
    const ww_terrain *map = &model->terrains.map;
    const ww_grid *shore = &level->shore;
    const ww_terrain cells = {shore->width, shore->height, .bounds = shore->bounds};
    const double reach = 4 + WW_LANDSCAPE_REACH_PT * level->land_lighting.cells_per_pt;
    ww_crop pasted;
    ww_crop read;
    if (!find_part(&cells, map, reshaped, shore, reach, &pasted)) {
        return true; // it lies outside the crop
    }
    if (!find_part(terrain, map, reshaped, shore, 2 * reach, &read) ||
        (double)read.width * read.height > most_share * (double)ww_terrain_pixels(terrain)) {
        return false;
    }
    ww_arena arena = {0};
    ww_terrain ground = {read.width, read.height, .bounds = read.bounds};
    ground.elevation_m = WW_NEW(&arena, float, ww_terrain_pixels(&ground));
    ground.land = WW_NEW(&arena, uint8_t, ww_terrain_pixels(&ground));
    ground.lake = terrain->lake ? WW_NEW(&arena, uint8_t, ww_terrain_pixels(&ground)) : NULL;
    const ww_frame frame =
        ww_frame_of(&ground, (double)level->frame.width_px * ground.width / terrain->width,
                    level->frame.px_per_pt);
    ww_landscape part;
    bool built = !arena.failed;
    if (built) {
        ww_copy_crop(terrain, &read, &ground);
        built = ww_landscape_build_flat(&part, &arena, &ground, &frame, NULL, &(ww_progress){0},
                                        NULL) == WW_OK;
    }
    if (built) {
        paste(level, &pasted, &part);
    }
    ww_arena_free(&arena);
    return built;
}

static void follow_brush(const ww_model *model, ww_levels *levels, int wanted) {
    const bool is_reshaped = !ww_pixel_box_is_empty(levels->reshaped);
    if (levels->terrain_width != model->terrains.fine.width ||
        (!model->previewed && (is_reshaped || levels->is_patched))) {
        ww_forget_levels(levels);
        levels->terrain_width = model->terrains.fine.width;
        return;
    }
    for (int level = 0; is_reshaped && level < WW_VIEW_LEVELS; level++) {
        if (level != wanted || !levels->all[level].shore.values ||
            !patch_level(model, &levels->all[level], levels->reshaped)) {
            forget_level(levels, level);
        }
    }
    levels->is_patched |= is_reshaped;
    levels->reshaped = (ww_pixel_box){0};
}

ww_status ww_find_level(const ww_model *model, ww_levels *levels, ww_swells *swells,
                        const ww_frame *frame, const ww_landscape **flat, ww_error *error) {
    const ww_terrain *terrain = &model->terrains.fine;
    const int level = level_for(terrain, frame);
    follow_brush(model, levels, level);
    *flat = &levels->all[level];
    if (levels->all[level].shore.values) {
        return WW_OK;
    }
    const ww_frame whole = frame_of_level(terrain, level, frame->px_per_pt);
    const ww_status status =
        ww_landscape_build_flat(&levels->all[level], &levels->arenas[level], terrain, &whole,
                                swells, &model->progress, error);
    if (status != WW_OK) {
        forget_level(levels, level);
    }
    return status;
}
