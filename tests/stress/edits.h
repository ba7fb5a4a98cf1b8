// Everything that a window can do to a world, at random.
#ifndef WW_TESTS_EDITS_H
#define WW_TESTS_EDITS_H

#include "jobs.h"

typedef ww_status edit(ww_world *world, GRand *random, ww_error *error);

static inline ww_status brush(ww_world *world, GRand *random, ww_error *error) {
    static const double radii_km[] = {0.01, 3, 80, 400, 30000};
    ww_dab dab = {g_rand_int_range(random, 0, WW_TOOLS), .radius_km = PICK(random, radii_km)};
    dab.strength = g_rand_int_range(random, 1, 5) / 4.0;
    dab.biome = g_rand_int_range(random, 0, WW_BIOME_COUNT);
    for (int i = g_rand_int_range(random, 1, 4); i > 0; i--) {
        dab.place = odd_place(world, random);
        WW_TRY(ww_world_brush(world, &dab, error));
    }
    return WW_OK;
}

static inline ww_status point_out(ww_world *world, GRand *random, ww_error *error) {
    static const char *const options[] = {"sea-at", "land-at", "mountains-like"};
    const char *option = PICK(random, options);
    return ww_world_point_out(world, option, odd_place(world, random), error);
}

static inline ww_status set_margins(ww_world *world, GRand *random, ww_error *error) {
    static const char *const margins[] = {NULL, "0,0,0,0", "1,0,0,1", "9,4,20,7"};
    return ww_world_edit(world, "margins", PICK(random, margins), error);
}

static inline ww_status move(ww_world *world, GRand *random, ww_error *error) {
    static const double widths_km[] = {0.5, 40, 900, 6000, 1e6};
    const double width_km = PICK(random, widths_km);
    return ww_world_place(world, (ww_placing){g_rand_double_range(random, -100, 100), width_km},
                          error);
}

static inline ww_status edit_name(ww_world *world, GRand *random, ww_error *error) {
    static const char *const texts[] = {"Ys", "name", "#1, \"the\"\nOld", "مرفأ <&>", "=1+1"};
    ww_name name = {PICK(random, texts), .place = {0}};
    name.kind = ww_name_kind_at(g_rand_int_range(random, 0, 14));
    name.place = odd_place(world, random);
    const int index = one_in(random, 3) ? 0 : -1;
    return ww_world_edit_name(world, index, index == 0 && one_in(random, 2) ? NULL : &name, error);
}

static inline ww_status undo_and_redo(ww_world *world, GRand *random, ww_error *error) {
    (void)error;
    for (int i = g_rand_int_range(random, 1, 5); i > 0; i--) {
        (void)(one_in(random, 3) ? ww_world_redo(world) : ww_world_undo(world));
    }
    return WW_OK;
}

static inline ww_status look(ww_world *world, GRand *random, ww_error *error) {
    static const int sizes[][2] = {{1, 1}, {150, 2}, {3, 90}, {120, 80}, {120, 80}};
    static const double zooms[] = {0.5, 1, 1, 7, 1000};
    const int *size = PICK(random, sizes);
    g_autofree uint32_t *argb = g_new(uint32_t, (size_t)size[0] * size[1]);
    const ww_pixels pixels = {argb, size[0], size[1], size[0]};
    WW_TRY(ww_world_step(world, error));
    ww_view view = ww_world_whole_view(world, size[0], size[1]);
    view.projection = g_rand_int_range(random, 0, WW_PROJECTION_ORTHOGRAPHIC + 1);
    view.layer = one_in(random, 3) ? WW_LAYER_BIOMES : g_rand_int_range(random, 0, WW_LAYER_CLOUDS);
    view.style = g_rand_int_range(random, 0, WW_STYLE_HEXCRAWL + 1);
    view.as_overlay = one_in(random, 3);
    view.centre = odd_place(world, random);
    ww_view_zoom(&view, PICK(random, zooms), 0, 0);
    WW_TRY(ww_world_draw(world, &view, &pixels, NULL, error));
    (void)ww_world_draw_legend(world, &pixels, 1, true);
    (void)ww_world_draw_placing(world, ww_world_state(world).placing, &pixels, 1);
    return ww_world_sketch(world, &view, g_rand_int_range(random, 0, WW_SKETCH_NAMES + 1), &pixels,
                           error);
}

static const struct {
    const char *name;
    edit *make;
} edits[] = {{"brush", brush},         {"brush", brush}, {"point", point_out},
             {"margins", set_margins}, {"move", move},   {"name", edit_name},
             {"undo", undo_and_redo},  {"look", look}};

#endif
