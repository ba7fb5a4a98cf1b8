// A world's inputs, and reading its results. stages.c computes them.
#include <string.h>

#include "base/params.h"
#include "base/version.h"
#include "climate/paint/paint.h"
#include "world/core/option_table.h"
#include "world/core/state.h"

const char *ww_version(void) {
    return WW_VERSION;
}

ww_world *ww_world_create(void) {
    ww_arena own = {0};
    ww_world *world = WW_NEW(&own, ww_world, 1);
    if (world) {
        world->own = own;
        world->model.first_stale = WW_STAGE_TERRAIN;
        world->options = ww_default_options();
        ww_pass_on_options(world);
        world->model.constants = ww_fitted_constants();
    }
    return world;
}

static void clear_brushwork(ww_world *world) {
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        ww_world_clear_brushwork(world, kind);
    }
}

void ww_world_destroy(ww_world *world) {
    if (world) {
        clear_brushwork(world);
        ww_forget_unbrushed(&world->brushwork);
        ww_arena_free(&world->map.arena);
        ww_arena_free(&world->planet.arena);
        ww_arena_free(&world->file_wind.arena);
        ww_arena_free(&world->model.terrains.arena);
        ww_arena_free(&world->model.hexes.arena);
        ww_arena_free(&world->model.rivers.arena);
        for (int kind = 0; kind < WW_PAINT_KINDS; kind++) {
            ww_arena_free(&world->given_paintings[kind].arena);
        }
        for (int kind = 0; kind < WW_MASK_KINDS; kind++) {
            ww_arena_free(&world->masks[kind].arena);
        }
        ww_arena own = world->own;
        ww_arena_free(&own);
    }
}

ww_status ww_world_set(ww_world *world, const char *name, const char *value, ww_error *error) {
    const ww_option *option = NULL;
    WW_TRY(ww_option_find(name ? name : "", &option, error));
    const bool is_text = value && option->kind >= WW_OPTION_TEXT;
    if (is_text && !(value = ww_world_keep_text(world, value))) {
        return ww_fail_memory(error);
    }
    WW_TRY(ww_options_set(&world->options, name, value, NULL, error));
    world->set_by_caller[option - ww_option_at(0)] = value != NULL;
    ww_pass_on_options(world);
    ww_make_stale(world, option->stage);
    return WW_OK;
}

bool ww_world_was_set(const ww_world *world, int option_index) {
    return world->set_by_caller[option_index];
}

void ww_world_adopt_options(ww_world *world, const ww_options *options) {
    world->options = *options;
    ww_pass_on_options(world);
    ww_make_stale(world, WW_STAGE_TERRAIN);
}

ww_stage ww_world_change_options(ww_world *world, const ww_options *options) {
    ww_stage reached = WW_STAGE_OUTPUT;
    for (int i = 0; ww_option_at(i); i++) {
        char old[WW_TEXT_BYTES];
        char given[WW_TEXT_BYTES];
        ww_option_format(ww_option_at(i), &world->options, old);
        ww_option_format(ww_option_at(i), options, given);
        if (strcmp(old, given) != 0 && ww_option_at(i)->stage < reached) {
            reached = ww_option_at(i)->stage;
        }
    }
    world->options = *options;
    ww_pass_on_options(world);
    ww_make_stale(world, reached);
    return reached;
}

ww_stage ww_world_first_stale(const ww_world *world) {
    return world->model.first_stale;
}

ww_notes *ww_world_output_notes(ww_world *world) {
    return &world->output_notes;
}

void ww_world_set_class_colours(ww_world *world, const ww_class_colours *colours) {
    world->model.colours = *colours;
}

const ww_class_colours *ww_world_class_colours(const ww_world *world) {
    return &world->model.colours;
}

void ww_world_set_constants(ww_world *world, const ww_constants *constants) {
    world->model.constants = *constants;
    ww_make_stale(world, WW_STAGE_GLOBE);
}

void ww_world_set_oracle(ww_world *world, ww_hex_oracle *oracle) {
    world->oracle = oracle;
    ww_make_stale(world, WW_STAGE_HEX);
}

static void keep(ww_world *world, ww_owned_heightmap *kept, ww_owned_heightmap given) {
    ww_arena_free(&kept->arena);
    *kept = given;
    ww_pass_on_options(world);
    ww_make_stale(world, WW_STAGE_TERRAIN);
}

static void copy_samples(float *samples, const ww_heightmap *from) {
#pragma omp parallel for
    for (int row = 0; row < from->height; row++) {
        const size_t start = (size_t)row * (size_t)from->width;
        memcpy(samples + start, from->samples + start, (size_t)from->width * sizeof *samples);
    }
}

static ww_status keep_copy(ww_world *world, ww_owned_heightmap *kept, const ww_heightmap *given,
                           ww_error *error) {
    if (!given) {
        keep(world, kept, (ww_owned_heightmap){0});
        return WW_OK;
    }
    if (given->width < 1 || given->height < 1 || !given->samples) {
        return ww_fail(error, WW_BAD_FILE, "the heightmap has no samples; give it at least one");
    }
    if (given->width > WW_MOST_INPUT_SIDE || given->height > WW_MOST_INPUT_SIDE ||
        given->width * given->height > WW_MOST_INPUT_PIXELS) {
        return ww_fail(error, WW_BAD_FILE,
                       "the heightmap is %d by %d samples, past the limit of %d a side and %d "
                       "million in all; scale it down",
                       given->width, given->height, WW_MOST_INPUT_SIDE,
                       WW_MOST_INPUT_PIXELS / 1000000);
    }
    // An edited map is written over the old one.
    if (given->width != kept->heightmap.width || given->height != kept->heightmap.height) {
        ww_owned_heightmap room = {0};
        room.heightmap.samples =
            WW_NEW(&room.arena, float, (size_t)given->width *(size_t)given->height);
        if (!room.heightmap.samples) {
            return ww_fail_memory(error);
        }
        keep(world, kept, room);
    }
    float *samples = (float *)kept->heightmap.samples;
    ww_use_threads(&world->options);
    copy_samples(samples, given);
    kept->heightmap = *given;
    kept->heightmap.samples = samples;
    ww_pass_on_options(world);
    ww_make_stale(world, WW_STAGE_TERRAIN);
    return WW_OK;
}

void ww_world_take_maps(ww_world *world, ww_owned_heightmap *map, ww_owned_heightmap *planet,
                        const ww_source *source) {
    world->source = *source;
    clear_brushwork(world);
    keep(world, &world->map, *map);
    if (planet->heightmap.samples) {
        keep(world, &world->planet, *planet);
    }
    *map = *planet = (ww_owned_heightmap){0};
}

void ww_world_take_wind(ww_world *world, ww_file_wind *wind) {
    ww_arena_free(&world->file_wind.arena);
    world->file_wind = *wind;
    *wind = (ww_file_wind){0};
    ww_make_stale(world, WW_STAGE_GLOBE);
}

const ww_file_wind *ww_world_file_wind(const ww_world *world) {
    return &world->file_wind;
}

ww_status ww_world_set_map(ww_world *world, const ww_heightmap *map, ww_error *error) {
    const ww_heightmap old = world->map.heightmap;
    WW_TRY(keep_copy(world, &world->map, map, error));
    // An edit still lies over the file's pixels.
    if (!map || map->width != old.width || map->height != old.height) {
        world->source = (ww_source){0};
        clear_brushwork(world);
    }
    return WW_OK;
}

ww_status ww_world_set_planet(ww_world *world, const ww_heightmap *planet, ww_error *error) {
    return keep_copy(world, &world->planet, planet, error);
}

ww_status ww_world_set_painting(ww_world *world, ww_paint_kind kind, const ww_painting *painting,
                                ww_error *error) {
    assert(kind < WW_PAINT_KINDS);
    ww_paint_layer layer = {0};
    const ww_status status =
        painting ? ww_read_paint_layer(&layer, kind, painting, &world->model.colours, error)
                 : WW_OK;
    if (status != WW_OK) {
        ww_arena_free(&layer.arena);
        return status;
    }
    ww_arena_free(&world->given_paintings[kind].arena);
    world->model.paintings[kind] = world->given_paintings[kind] = layer;
    ww_make_stale(world, WW_STAGE_CLIMATE);
    return WW_OK;
}

ww_status ww_world_set_mask(ww_world *world, ww_mask_kind kind, const ww_painting *mask,
                            ww_error *error) {
    assert(kind < WW_MASK_KINDS);
    ww_kept_mask copy = {0};
    if (mask) {
        if (mask->width < 1 || mask->height < 1 || !mask->rgba) {
            return ww_fail(error, WW_BAD_FILE, "the mask has no pixels; give it at least one");
        }
        const size_t bytes = 4 * ww_painting_pixels(mask);
        const char *name = mask->name ? mask->name : "the mask";
        unsigned char *rgba = WW_NEW(&copy.arena, unsigned char, bytes + strlen(name) + 1);
        if (!rgba) {
            return ww_fail_memory(error);
        }
        copy.image = (ww_painting){mask->width, mask->height, memcpy(rgba, mask->rgba, bytes),
                                   memcpy(rgba + bytes, name, strlen(name) + 1)};
    }
    ww_arena_free(&world->masks[kind].arena);
    world->masks[kind] = copy;
    ww_pass_on_options(world);
    ww_make_stale(world, kind == WW_MASK_RIVERS ? WW_STAGE_CLIMATE : WW_STAGE_TERRAIN);
    return WW_OK;
}

const char *ww_world_note(const ww_world *world, int index) {
    static const ww_notes none;
    const bool computed = world->model.first_stale > WW_STAGE_CLIMATE;
    const ww_notes *lists[] = {&world->source.notes,
                               &world->model.terrains.notes,
                               world->options.wind_file[0] ? &world->file_wind.notes : &none,
                               computed ? &world->paint_notes : &none,
                               computed ? &world->model.rivers.notes : &none,
                               &world->output_notes};
    for (size_t i = 0; index >= 0 && i < sizeof lists / sizeof(ww_notes *);
         index -= lists[i++]->count) {
        if (index < lists[i]->count) {
            return lists[i]->all[index].line;
        }
    }
    if (index == 0 && world->model.first_stale > WW_STAGE_HEX && !world->model.hexes.steady) {
        return "warning: the wind did not quite settle on this terrain; try a lower --turning";
    }
    return NULL;
}

const ww_options *ww_world_options(const ww_world *world) {
    return &world->options;
}

void ww_world_watch(ww_world *world, ww_watcher *watcher, void *context) {
    world->model.progress = (ww_progress){watcher, context};
}

const ww_progress *ww_world_progress(const ww_world *world) {
    return &world->model.progress;
}

double ww_world_stage_seconds(const ww_world *world, ww_stage stage) {
    return stage < WW_STAGE_OUTPUT ? world->stage_seconds[stage] : 0;
}

const ww_source *ww_world_source(const ww_world *world) {
    return &world->source;
}

const ww_heightmap *ww_world_heightmap(const ww_world *world) {
    return &world->map.heightmap;
}

const ww_terrain *ww_world_map(const ww_world *world) {
    return &world->model.terrains.map;
}

const ww_terrain *ww_world_view(const ww_world *world) {
    return &world->model.terrains.view;
}

const ww_globe *ww_world_globe(const ww_world *world) {
    return &world->model.globe;
}

const ww_hex_grid *ww_world_hex_grid(const ww_world *world) {
    return &world->model.hexes.grid;
}

const float *ww_world_hex_heights_m(const ww_world *world) {
    return world->model.hexes.relief.own.height_m;
}

const float *ww_world_hex_land_shares(const ww_world *world) {
    return world->model.hexes.relief.own.land;
}

void ww_pass_on_options(ww_world *world) {
    ww_share_options(&world->options);
    ww_model *model = &world->model;
    model->planet = world->options.planet;
    model->hex = world->options.hex;
    model->climate = world->options.climate;
    model->heightmap = world->map.heightmap;
    for (int kind = 0; kind < WW_MASK_KINDS; kind++) {
        model->masks[kind] = world->masks[kind].image;
    }
    world->scene = (ww_scene){model, world->options.scene, &world->source, &world->output_notes};
}

const char *ww_world_keep_text(ww_world *world, const char *text) {
    char *copy = WW_NEW(&world->own, char, strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

const ww_model *ww_world_model(const ww_world *world) {
    return &world->model;
}

const ww_scene *ww_world_scene(const ww_world *world) {
    return &world->scene;
}

const ww_world *ww_world_of_scene(const ww_scene *scene) {
    return (const void *)((const char *)scene - offsetof(ww_world, scene));
}

const ww_rivers *ww_world_rivers(const ww_world *world) {
    return &world->model.rivers;
}

ww_status ww_world_bounds(const ww_world *world, ww_bounds *bounds, ww_error *error) {
    if (world->model.first_stale < WW_STAGE_OUTPUT) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the world has changed; compute it before sampling it");
    }
    *bounds = world->model.terrains.view.bounds;
    return WW_OK;
}

ww_status ww_world_sample(const ww_world *world, double lat_deg, double lon_deg, ww_place *place,
                          ww_error *error) {
    return ww_model_sample(&world->model, lat_deg, lon_deg, place, error);
}
