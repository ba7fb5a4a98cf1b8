
#include <string.h>
#include <time.h>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "base/option_table.h"
#include "climate/paint.h"
#include "climate/state.h"

ww_world *ww_world_create(void) {
    ww_arena own = {0};
    ww_world *world = WW_NEW(&own, ww_world, 1);
    if (world) {
        world->own = own;
        world->options = ww_default_options();
        world->constants = ww_fitted_constants();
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
        ww_arena_free(&world->terrains.arena);
        ww_arena_free(&world->hexes.arena);
        ww_arena_free(&world->rivers.arena);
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

static void make_stale(ww_world *world, ww_stage stage) {
    if (stage < world->first_stale) {
        world->first_stale = stage;
    }
    if (stage == WW_STAGE_TERRAIN) {
        world->has_terrain = false;
        world->output_notes.count = 0;
    }
}

ww_status ww_world_set(ww_world *world, const char *name, const char *value, ww_error *error) {
    const ww_option *option = NULL;
    WW_TRY(ww_option_find(name, &option, error));
    WW_TRY(ww_options_set(&world->options, name, value, NULL, error));
    world->set_by_caller[option - ww_option_at(0)] = value != NULL;
    make_stale(world, option->stage);
    return WW_OK;
}

bool ww_world_was_set(const ww_world *world, int option_index) {
    return world->set_by_caller[option_index];
}

void ww_world_adopt_options(ww_world *world, const ww_options *options) {
    world->options = *options;
    make_stale(world, WW_STAGE_TERRAIN);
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
    make_stale(world, reached);
    return reached;
}

ww_stage ww_world_first_stale(const ww_world *world) {
    return world->first_stale;
}

ww_notes *ww_world_output_notes(ww_world *world) {
    return &world->output_notes;
}

void ww_world_set_class_colours(ww_world *world, const ww_class_colours *colours) {
    world->colours = *colours;
}

const ww_class_colours *ww_world_class_colours(const ww_world *world) {
    return &world->colours;
}

void ww_world_set_constants(ww_world *world, const ww_constants *constants) {
    world->constants = *constants;
    make_stale(world, WW_STAGE_GLOBE);
}

void ww_world_set_oracle(ww_world *world, ww_hex_oracle *oracle) {
    world->oracle = oracle;
    make_stale(world, WW_STAGE_HEX);
}

ww_status ww_world_borrow_globe(ww_world *world, const ww_world *planet, ww_error *error) {
    const ww_status status = ww_world_compute_to(world, WW_STAGE_TERRAIN, error);
    if (status == WW_OK) {
        world->constants = planet->constants;
        world->globe = planet->globe;
        world->first_stale = WW_STAGE_HEX;
    }
    return status;
}

static void use_threads(const ww_options *options) {
#ifdef _OPENMP
    if (options->threads != WW_NOT_GIVEN) {
        omp_set_num_threads(options->threads);
    }
#else
    (void)options;
#endif
}

static void keep(ww_world *world, ww_owned_heightmap *kept, ww_owned_heightmap given) {
    ww_arena_free(&kept->arena);
    *kept = given;
    make_stale(world, WW_STAGE_TERRAIN);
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
    use_threads(&world->options);
    copy_samples(samples, given);
    kept->heightmap = *given;
    kept->heightmap.samples = samples;
    make_stale(world, WW_STAGE_TERRAIN);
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
        painting ? ww_read_paint_layer(&layer, kind, painting, &world->colours, error) : WW_OK;
    if (status != WW_OK) {
        ww_arena_free(&layer.arena);
        return status;
    }
    ww_arena_free(&world->given_paintings[kind].arena);
    world->paintings[kind] = world->given_paintings[kind] = layer;
    make_stale(world, WW_STAGE_CLIMATE);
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
        const size_t bytes = 4 * (size_t)mask->width * (size_t)mask->height;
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
    make_stale(world, kind == WW_MASK_RIVERS ? WW_STAGE_CLIMATE : WW_STAGE_TERRAIN);
    return WW_OK;
}

static ww_status build_terrains(ww_world *world, ww_error *error) {
    if (!world->map.heightmap.samples) {
        return ww_fail(error, WW_BAD_OPTION, "the world has no map; read or set one first");
    }
    ww_terrain_inputs inputs = {
        .map = &world->map.heightmap,
        .planet = world->planet.heightmap.samples ? &world->planet.heightmap : NULL,
        .options = &world->options,
        .progress = &world->progress,
    };
    for (int kind = 0; kind < WW_MASK_KINDS; kind++) {
        inputs.masks[kind] = world->masks[kind].image.rgba ? &world->masks[kind].image : NULL;
    }
    if (!world->has_terrain) {
        ww_forget_unbrushed(&world->brushwork);
        WW_TRY(ww_terrains_build(&world->terrains, &inputs, error));
        world->has_terrain = true;
    }
    return ww_apply_brushed_land(world, error);
}

// A run that is cancelled leaves the old globe, so that the next preview is still quick.
static ww_status compute_globe(ww_world *world, ww_error *error) {
    ww_arena scratch = {0};
    ww_globe *old = world->has_globe ? WW_NEW(&scratch, ww_globe, 1) : NULL;
    if (scratch.failed) {
        return ww_fail_memory(error);
    }
    if (old) {
        *old = world->globe;
    }
    const ww_status status = ww_globe_compute(&world->globe, &world->terrains, &world->options,
                                              &world->constants, &world->progress, error);
    if (status != WW_OK && old) {
        world->globe = *old;
    }
    world->has_globe = status == WW_OK || old;
    ww_arena_free(&scratch);
    return status;
}

static ww_hex_inputs hex_inputs_of(const ww_world *world) {
    return (ww_hex_inputs){&world->terrains.view,  &world->globe,    &world->options,
                           &world->constants,      &world->progress, .rough = world->previewed,
                           .oracle = world->oracle};
}

static ww_status run_stage(ww_world *world, ww_stage stage, ww_error *error) {
    const ww_hex_inputs hex_inputs = hex_inputs_of(world);
    switch (stage) {
    case WW_STAGE_TERRAIN:
        return build_terrains(world, error);
    case WW_STAGE_GLOBE:
        return compute_globe(world, error);
    case WW_STAGE_HEX:
        return ww_hexes_compute(&world->hexes, &hex_inputs, error);
    default:
        ww_apply_brushed_paint(world);
        ww_scale_rain_to_wetness(world);
        if (!world->previewed) { // measuring the paint would take longer than the preview
            ww_note_paintings(world, &world->paint_notes);
        }
        return ww_rivers_compute(&world->rivers, world, error);
    }
}

static double now_s(void) {
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static ww_status run_stale_stages(ww_world *world, ww_stage last, ww_error *error) {
    use_threads(&world->options);
    WW_TRY(ww_check_painting_shapes(world, error)); // before the slow stages, not after
    while (world->first_stale <= last && world->first_stale < WW_STAGE_OUTPUT) {
        const double start_s = now_s();
        const ww_status status = run_stage(world, world->first_stale, error);
        if (status != WW_OK) {
            return status;
        }
        world->stage_seconds[world->first_stale++] = now_s() - start_s;
    }
    return WW_OK;
}

ww_status ww_world_compute_to(ww_world *world, ww_stage last, ww_error *error) {
    if (world->previewed && last >= WW_STAGE_GLOBE) {
        make_stale(world, world->globe_is_old ? WW_STAGE_GLOBE : WW_STAGE_HEX);
        world->previewed = world->globe_is_old = false;
    }
    return run_stale_stages(world, last, error);
}

ww_status ww_world_preview(ww_world *world, ww_error *error) {
    WW_TRY(run_stale_stages(world, WW_STAGE_TERRAIN, error));
    if (world->first_stale <= WW_STAGE_HEX && world->has_globe) {
        world->globe_is_old |= world->first_stale == WW_STAGE_GLOBE;
        world->previewed = true;
        world->first_stale = WW_STAGE_HEX;
    }
    return run_stale_stages(world, WW_STAGE_CLIMATE, error);
}

ww_status ww_world_compute(ww_world *world, ww_error *error) {
    return ww_world_compute_to(world, WW_STAGE_CLIMATE, error);
}

ww_status ww_world_compute_undeflected(ww_world *world, ww_error *error) {
    WW_TRY(ww_world_compute(world, error));
    return ww_world_add_undeflected(world, error);
}

bool ww_world_is_preview(const ww_world *world) {
    return world->previewed;
}

ww_status ww_world_add_undeflected(ww_world *world, ww_error *error) {
    if (world->hexes.undeflected_rain_mm) {
        return WW_OK;
    }
    const ww_hex_inputs inputs = hex_inputs_of(world);
    return ww_hexes_compute_undeflected(&world->hexes, &inputs, error);
}

const char *ww_world_note(const ww_world *world, int index) {
    static const ww_notes none;
    const bool computed = world->first_stale > WW_STAGE_CLIMATE;
    const ww_notes *lists[] = {&world->source.notes, &world->terrains.notes,
                               computed ? &world->paint_notes : &none,
                               computed ? &world->rivers.notes : &none, &world->output_notes};
    for (size_t i = 0; i < sizeof lists / sizeof(ww_notes *); index -= lists[i++]->count) {
        if (index >= 0 && index < lists[i]->count) {
            return lists[i]->lines[index];
        }
    }
    if (index == 0 && world->first_stale > WW_STAGE_HEX && !world->hexes.steady) {
        return "warning: the wind did not quite settle on this terrain; try a lower --turning";
    }
    return NULL;
}

const ww_options *ww_world_options(const ww_world *world) {
    return &world->options;
}

void ww_world_watch(ww_world *world, ww_watcher *watcher, void *context) {
    world->progress = (ww_progress){watcher, context};
}

const ww_progress *ww_world_progress(const ww_world *world) {
    return &world->progress;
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
    return &world->terrains.map;
}

const ww_terrain *ww_world_view(const ww_world *world) {
    return &world->terrains.view;
}

const ww_globe *ww_world_globe(const ww_world *world) {
    return &world->globe;
}

const ww_hex_grid *ww_world_hex_grid(const ww_world *world) {
    return &world->hexes.grid;
}

const float *ww_world_hex_heights_m(const ww_world *world) {
    return world->hexes.relief.height_m;
}

const float *ww_world_hex_land_shares(const ww_world *world) {
    return world->hexes.relief.land;
}
