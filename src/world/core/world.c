// A world's life, its options and inputs, and what it has to tell.
#include "world/core/world.h"

#include <stdio.h>
#include <string.h>

#include "base/params.h"
#include "base/version.h"
#include "climate/paint/paint.h"

const char *ww_version(void) {
    return WW_VERSION;
}

static void pass_on_options(ww_world *world) {
    world->model.planet = world->options.planet;
    world->model.hex = world->options.hex;
    world->model.climate = world->options.climate;
    world->scene =
        (ww_scene){&world->model, world->options.scene, &world->source, &world->product_notes};
}

ww_world *ww_world_create(void) {
    ww_arena own = {0};
    ww_world *world = WW_NEW(&own, ww_world, 1);
    if (world) {
        world->own = own;
        world->options = world->options_read = world->options_computed = ww_default_options();
        world->map_path = world->project_path = "";
        world->model.constants = ww_fitted_constants();
        world->model.first_stale = WW_STAGE_TERRAIN;
        pass_on_options(world);
    }
    return world;
}

static void end_edits(ww_world *world) {
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        ww_clear_strokes(world, kind);
    }
    ww_forget_history(world);
}

void ww_world_destroy(ww_world *world) {
    if (!world) {
        return;
    }
    ww_free_files_and_pictures(world);
    end_edits(world);
    ww_forget_unbrushed(world);
    ww_arena_free(&world->texts.arena);
    ww_arena_free(&world->map.arena);
    ww_arena_free(&world->planet.arena);
    ww_arena_free(&world->file_wind.arena);
    ww_arena_free(&world->model.terrains.arena);
    ww_arena_free(&world->model.hexes.arena);
    ww_arena_free(&world->model.rivers.arena);
    for (int kind = 0; kind < WW_PAINT_KINDS; kind++) {
        ww_arena_free(&world->paintings[kind].arena);
    }
    for (int kind = 0; kind < WW_MASK_KINDS; kind++) {
        ww_arena_free(&world->mask_arenas[kind]);
    }
    ww_arena own = world->own;
    ww_arena_free(&own);
}

void ww_world_watch(ww_world *world, ww_watcher *watcher, void *context) {
    world->model.progress = (ww_progress){watcher, context};
}

void ww_change_options(ww_world *world, const ww_options *options) {
    WW_EACH_OPTION(option) {
        if (!ww_same_option(&world->options, options, option)) {
            ww_make_stale(world, option->stage);
            world->has_globe &= option->stage > WW_STAGE_GLOBE;
        }
    }
    world->options = *options;
    pass_on_options(world);
}

ww_status ww_world_set(ww_world *world, const char *name, const char *value, ww_error *error) {
    const ww_option *option = NULL;
    WW_TRY(ww_option_find(name, &option, error));
    if (value && option->kind >= WW_OPTION_TEXT && !(value = ww_keep_text(&world->texts, value))) {
        return ww_fail_memory(error);
    }
    ww_options options = world->options;
    WW_TRY(ww_set_option(&options, option, value, WW_FROM_CALLER, error));
    // A rival from the project gives way, as it does to an option that is set before it is read.
    WW_EACH_OPTION(other) {
        if (ww_origin_of(&options, other) < WW_FROM_CALLER &&
            ww_options_are_rivals(option, other) && !ww_option_is_default(option, &options)) {
            (void)ww_set_option(&options, other, NULL, WW_FROM_DEFAULT, NULL);
        }
    }
    if (option->kind == WW_OPTION_PATH && (*ww_option_text(&world->options, option))[0]) {
        world->named_anew[ww_option_index(option)] = true;
        ww_make_stale(world, option->stage);
    }
    ww_change_options(world, &options);
    return WW_OK;
}

ww_origin ww_world_get(const ww_world *world, const char *name, char *value, size_t value_bytes) {
    const ww_option *option = NULL;
    char text[WW_TEXT_BYTES] = "";
    const bool known = ww_option_find(name, &option, NULL) == WW_OK;
    if (known) {
        ww_option_format(option, &world->options, text);
    }
    (void)snprintf(value, value_bytes, "%s", text);
    return known ? ww_origin_of(&world->options, option) : WW_FROM_DEFAULT;
}

static void keep(ww_world *world, ww_owned_heightmap *kept, ww_owned_heightmap given) {
    world->map_serial += kept == &world->map;
    ww_arena_free(&kept->arena);
    *kept = given;
    world->model.heightmap = world->map.heightmap;
    ww_make_stale(world, WW_STAGE_TERRAIN);
}

void ww_take_heightmap(ww_world *world, ww_owned_heightmap *kept, ww_owned_heightmap *given) {
    keep(world, kept, *given);
    *given = (ww_owned_heightmap){0};
    world->has_globe = false;
}

static void copy_samples(float *samples, const ww_heightmap *from) {
#pragma omp parallel for
    for (int row = 0; row < from->height; row++) {
        const size_t start = (size_t)row * (size_t)from->width;
        memcpy(samples + start, from->samples + start, (size_t)from->width * sizeof *samples);
    }
}

static void end_edits_of(ww_world *world, const ww_owned_heightmap *kept) {
    if (kept == &world->map) {
        end_edits(world);
    }
}

static ww_status keep_copy(ww_world *world, ww_owned_heightmap *kept, const ww_heightmap *given,
                           ww_error *error) {
    if (!given) {
        end_edits_of(world, kept);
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
        end_edits_of(world, kept);
        keep(world, kept, room);
    }
    float *samples = (float *)kept->heightmap.samples;
    const int threads = ww_use_threads(world);
    copy_samples(samples, given);
    ww_restore_threads(threads);
    kept->heightmap = *given;
    kept->heightmap.samples = samples;
    world->model.heightmap = world->map.heightmap;
    ww_make_stale(world, WW_STAGE_TERRAIN);
    return WW_OK;
}

ww_status ww_world_set_map(ww_world *world, const ww_heightmap *map, ww_error *error) {
    const ww_heightmap old = world->map.heightmap;
    WW_TRY(keep_copy(world, &world->map, map, error));
    world->map_is_file = false;
    world->map_serial++;
    world->source.marks.lakes = NULL;
    // An edit still lies over the file's pixels.
    if (!map || map->width != old.width || map->height != old.height) {
        memset(&world->source, 0, sizeof world->source);
        world->map_path = world->project_path = "";
        world->has_globe = false;
        world->project_notes.count = 0;
    }
    return WW_OK;
}

ww_status ww_world_set_planet(ww_world *world, const ww_heightmap *planet, ww_error *error) {
    return keep_copy(world, &world->planet, planet, error);
}

void ww_take_paint_layer(ww_world *world, ww_paint_kind kind, ww_paint_layer *given) {
    ww_arena_free(&world->paintings[kind].arena);
    world->model.paintings[kind] = world->paintings[kind] = *given;
    given->arena = (ww_arena){0};
    ww_make_stale(world, WW_STAGE_CLIMATE);
}

ww_status ww_world_set_mask(ww_world *world, ww_mask_kind kind, const ww_painting *mask,
                            ww_error *error) {
    assert(kind < WW_MASK_KINDS);
    ww_painting copy = {0};
    ww_arena arena = {0};
    if (mask) {
        if (mask->width < 1 || mask->height < 1 || !mask->rgba) {
            return ww_fail(error, WW_BAD_FILE, "the mask has no pixels; give it at least one");
        }
        const size_t bytes = 4 * ww_painting_pixels(mask);
        const char *name = mask->name ? mask->name : "the mask";
        unsigned char *rgba = WW_NEW(&arena, unsigned char, bytes + strlen(name) + 1);
        if (!rgba) {
            return ww_fail_memory(error);
        }
        copy = (ww_painting){mask->width, mask->height, memcpy(rgba, mask->rgba, bytes),
                             memcpy(rgba + bytes, name, strlen(name) + 1)};
    }
    ww_arena_free(&world->mask_arenas[kind]);
    world->model.masks[kind] = copy;
    world->mask_arenas[kind] = arena;
    ww_make_stale(world, kind == WW_MASK_RIVERS ? WW_STAGE_CLIMATE : WW_STAGE_TERRAIN);
    return WW_OK;
}

static const ww_kept_note *note_at(const ww_world *world, int index) {
    const ww_model *model = &world->model;
    const bool computed = model->first_stale > WW_STAGE_CLIMATE;
    const ww_notes *lists[] = {&world->project_notes,
                               &world->inheritance_notes,
                               &world->source.notes,
                               &world->planet_notes,
                               world->has_terrain ? &model->terrains.notes : NULL,
                               world->options.wind_file[0] ? &world->file_wind.notes : NULL,
                               computed ? &world->paint_notes : NULL,
                               computed ? &world->warmth_notes : NULL,
                               computed ? &model->rivers.notes : NULL,
                               &world->track_notes,
                               &world->product_notes,
                               model->first_stale > WW_STAGE_HEX ? &world->hex_notes : NULL};
    for (size_t i = 0; index >= 0 && i < sizeof lists / sizeof(ww_notes *); i++) {
        if (lists[i] && index < lists[i]->count) {
            return &lists[i]->all[index];
        }
        index -= lists[i] ? lists[i]->count : 0;
    }
    return NULL;
}

const char *ww_world_note(const ww_world *world, int index) {
    const ww_kept_note *kept = note_at(world, index);
    return kept ? kept->line : NULL;
}

bool ww_world_note_at(const ww_world *world, int index, ww_note *note) {
    const ww_kept_note *kept = note_at(world, index);
    if (kept) {
        *note = (ww_note){kept->severity, kept->option, kept->text};
    }
    return kept != NULL;
}

static ww_map_kind kind_of_map(const ww_world *world) {
    const ww_source *source = &world->source;
    return !world->map_is_file               ? WW_MAP_NO_FILE
           : source->save.kind != WW_NO_SAVE ? WW_MAP_AZGAAR
           : source->marks.is_artwork        ? WW_MAP_ARTWORK
           : source->marks.is_coast_only     ? WW_MAP_OUTLINE
                                             : WW_MAP_HEIGHTS;
}

ww_state ww_world_state(const ww_world *world) {
    const ww_bounds bounds = world->model.terrains.map.bounds;
    const double km_per_deg = world->options.planet.radius_km * WW_RAD_PER_DEG;
    const bool computed = world->model.first_stale == WW_STAGE_OUTPUT;
    ww_state state = {
        .computed = computed,
        .finished = computed && !world->model.previewed,
        .can_undo = world->history.done > 0,
        .can_redo = world->history.done < world->history.count,
        .unsaved = ww_is_unsaved(world),
        .year_days = ww_year_days(&world->options.scene.calendar),
        .map = world->map_path,
        .project = world->project_path,
        .kind = kind_of_map(world),
        .has_picture =
            world->options.background[0] || (world->map_is_file && world->source.is_picture),
        .whole_planet = ww_bounds_are_globe(bounds),
        .placing = {ww_middle_lat_deg(bounds), ww_width_arc_deg(bounds) * km_per_deg}};
    memcpy(state.seconds, world->seconds, sizeof state.seconds);
    return state;
}

bool ww_world_biome_at(const ww_world *world, int index, ww_swatch *biome) {
    if (index < 0 || index >= WW_BIOME_COUNT) {
        return false;
    }
    *biome = (ww_swatch){ww_biome_name((ww_biome)index),
                         ww_chosen_biome_rgb(&world->model.colours, (ww_biome)index)};
    return true;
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
