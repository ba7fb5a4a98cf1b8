// A save's lakes and rivers.
#include <string.h>

#include "formats/azgaar/save.h"

// The generator's own rule, for a lake whose height the file does not give.
static void fill_to_lowest_shores(ww_azgaar_world *world) {
    const float below_shore = 0.1F;
    for (int lake = 1; lake <= world->lake_count; lake++) {
        world->lakes[lake] = (ww_azgaar_lake){WW_AZGAAR_HIGHEST, WW_FRESH_LAKE};
    }
    for (int cell = 0; cell < world->columns * world->rows; cell++) {
        if (!world->cells[cell].lake) {
            continue;
        }
        ww_azgaar_lake *lake = &world->lakes[world->cells[cell].lake];
        ww_nearby nearby;
        ww_find_nearby(world, cell, 2, &nearby);
        for (int i = 0; i < nearby.count; i++) {
            const ww_azgaar_cell *shore = &world->cells[nearby.cells[i]];
            if (!shore->lake && ww_borders_on(&nearby, i)) {
                lake->level = ww_min(lake->level, (float)shore->level - below_shore);
            }
        }
    }
}

// Later versions let `group` be any name, and keep the kind in `subtype`.
static ww_lake_kind kind_of(ww_text feature) {
    const ww_text subtype = ww_skim_to(feature, "subtype");
    const ww_words name = ww_skim_name(subtype.length > 0 ? subtype : ww_skim_to(feature, "group"));
    const ww_text kind = ww_text_of(name.text);
    return ww_text_is(kind, "salt")           ? WW_SALT_LAKE
           : ww_text_is_any(kind, "dry|lava") ? WW_NO_LAKE
                                              : WW_FRESH_LAKE;
}

// The grid says which cells are lakes, but only the pack's features describe them.
void ww_read_save_lakes(const ww_save *save, ww_azgaar_world *world, ww_arena *arena) {
    world->lakes = WW_NEW(arena, ww_azgaar_lake, world->lake_count + 1);
    if (!world->lakes) {
        return;
    }
    fill_to_lowest_shores(world);
    for (ww_text rest = ww_skim_items(save->records[WW_RECORD_FEATURES]); rest.length > 0;) {
        const ww_text feature = ww_skim_item(&rest);
        const ww_pack_cell *first = ww_pack_cell_at(world, ww_skim_number_at(feature, "firstCell"));
        const int number = first ? world->cells[first->parent].lake : 0;
        if (number > 0 && ww_text_is(ww_skim_to(feature, "type"), "\"lake\"")) {
            const double level = ww_skim_number_at(feature, "height");
            ww_azgaar_lake *lake = &world->lakes[number];
            lake->level = level > 0 && level <= WW_AZGAAR_HIGHEST ? (float)level : lake->level;
            lake->kind = kind_of(feature);
        }
    }
}

// Rivers are drawn as a mask, as the user's own would be: white splines on a clear ground.

typedef struct pen {
    int width, height;
    unsigned char *rgba;
    ww_uv last[4];
    int count;       // of this river's points so far
    double ink_left; // in dots, so that no file takes longer than its mask is large
} pen;

// Draws between the two points before this one.
static void pass_through(pen *with, ww_uv next) {
    for (int i = 0; i < 4; i++) {
        with->last[i] = with->count == 0 || i == 3 ? next : with->last[i + 1];
    }
    with->count++;
    const ww_uv *last = with->last;
    const int dots = 1 + (int)(3 * ww_length((last[2].across - last[1].across) * (float)with->width,
                                             (last[2].down - last[1].down) * (float)with->height));
    with->ink_left -= dots;
    for (int dot = 0; dot <= dots && with->ink_left > 0; dot++) {
        const ww_cubic weights = ww_catmull_rom((float)dot / (float)dots);
        ww_uv at = {0, 0};
        for (int i = 0; i < 4; i++) {
            at.across += weights.of[i] * last[i].across;
            at.down += weights.of[i] * last[i].down;
        }
        const size_t column =
            ww_clamp_int((int)(at.across * (float)with->width), 0, with->width - 1);
        const size_t row = ww_clamp_int((int)(at.down * (float)with->height), 0, with->height - 1);
        memset(with->rgba + 4 * (row * with->width + column), UINT8_MAX, 4);
    }
}

static ww_uv nearest_edge(const pen *with, ww_uv from) {
    const ww_uv corner = {roundf(from.across), roundf(from.down)};
    return fabsf(corner.across - from.across) * (float)with->width <
                   fabsf(corner.down - from.down) * (float)with->height
               ? (ww_uv){corner.across, from.down}
               : (ww_uv){from.across, corner.down};
}

// A river that has been edited has its own points. The cell -1 stands for the map's edge.
static void draw_river(pen *with, const ww_azgaar_world *world, ww_text river) {
    with->count = 0;
    for (ww_text rest = ww_skim_items(ww_skim_to(river, "points")); rest.length > 0;) {
        const ww_point at = ww_in_spacings(world, ww_skim_point(ww_skim_item(&rest)));
        if (isfinite(at.x + at.y)) {
            pass_through(with, ww_azgaar_uv(world, at));
        }
    }
    const bool has_points = with->count > 0;
    for (ww_text rest = ww_skim_items(ww_skim_to(river, "cells"));
         !has_points && rest.length > 0;) {
        const double number = ww_skim_number(ww_skim_item(&rest));
        const ww_pack_cell *cell = ww_pack_cell_at(world, number);
        if (cell || (number == -1 && with->count > 0)) {
            pass_through(with,
                         cell ? ww_azgaar_uv(world, cell->at) : nearest_edge(with, with->last[3]));
        }
    }
    if (with->count > 0) {
        pass_through(with, with->last[3]);
    }
}

ww_painting ww_draw_save_rivers(const ww_save *save, const ww_azgaar_world *world,
                                ww_arena *arena) {
    const double px_per_spacing = 12;
    const double most_px = 1 << 22;
    const double dots_per_px = 16;
    ww_text rest = ww_skim_items(save->records[WW_RECORD_RIVERS]);
    if (ww_count_items(rest) == 0) {
        return (ww_painting){0};
    }
    const double scale =
        fmin(px_per_spacing / world->spacing_px, sqrt(most_px / world->width / world->height));
    pen with = {.width = (int)ceil(world->width * scale),
                .height = (int)ceil(world->height * scale)};
    with.rgba = ww_arena_alloc(arena, (size_t)with.width * (size_t)with.height, 4);
    with.ink_left = dots_per_px * with.width * with.height;
    bool drawn = false;
    while (with.rgba && rest.length > 0) {
        draw_river(&with, world, ww_skim_item(&rest));
        drawn = drawn || with.count > 0;
    }
    return drawn ? (ww_painting){with.width, with.height, with.rgba, NULL} : (ww_painting){0};
}
