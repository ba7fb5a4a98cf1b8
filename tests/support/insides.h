// A world's insides, for tests that hold it as cmocka's state, and requests in short.
#ifndef WW_TESTS_INSIDES_H
#define WW_TESTS_INSIDES_H

#include "world/core/world.h"

static inline const ww_model *ww_world_model(const ww_world *world) {
    return &world->model;
}

static inline const ww_scene *ww_world_scene(const ww_world *world) {
    return &world->scene;
}

static inline const ww_options *ww_world_options(const ww_world *world) {
    return &world->options;
}

static inline const ww_terrain *ww_world_map(const ww_world *world) {
    return &world->model.terrains.map;
}

static inline const ww_terrain *ww_world_view(const ww_world *world) {
    return &world->model.terrains.view;
}

#define ww_world_voyage(world) ((ww_voyage[]){ww_voyage_of(ww_world_scene(world))})

static inline ww_status ww_options_set(ww_options *options, const char *name, const char *value,
                                       ww_error *error) {
    const ww_option *option = NULL;
    WW_TRY(ww_option_find(name, &option, error));
    return ww_set_option(options, option, value, WW_FROM_CALLER, error);
}

// The names and values of its settings follow the error, or else NULL does.
#define ww_make(world, product, path, error, ...)                                                  \
    ww_world_make(                                                                                 \
        world, &(ww_request){product, path, .settings = (const char *const[]){__VA_ARGS__, NULL}}, \
        NULL, error)

// NULL takes it away.
static inline ww_status ww_world_set_painting(ww_world *world, ww_paint_kind kind,
                                              const ww_painting *painting, ww_error *error) {
    ww_paint_layer layer = {0};
    const ww_status status =
        painting ? ww_read_paint_layer(&layer, kind, painting, &world->model.colours, error)
                 : WW_OK;
    if (status == WW_OK) {
        ww_take_paint_layer(world, kind, &layer);
    }
    ww_arena_free(&layer.arena);
    return status;
}

#endif
