// Every file but the brushwork is read before any is given to the world, so an unreadable one
// leaves its map as it was.
#include <glib.h>

#include "formats/formats.h"
#include "io/files/input_file.h"
#include "io/project/brushwork_file.h"
#include "io/read/project_file.h"

typedef struct inputs {
    ww_options options; // the world's, with the project's beneath them
    ww_source source, planet_source;
    ww_owned_heightmap map, planet;
    ww_painting paintings[WW_PAINT_KINDS], masks[WW_MASK_KINDS];
    ww_file_wind wind;
    ww_class_colours colours;
    ww_arena paint_arena;
} inputs;

static ww_status read_over_map(const ww_world *world, const char *path, inputs *files,
                               ww_painting *painting, ww_error *error) {
    if (path[0] == '\0') {
        return WW_OK;
    }
    g_autoptr(GPtrArray) opened = ww_new_input_list();
    ww_file file;
    WW_TRY(ww_open_input(opened, path, "an image", &file, error));
    WW_TRY(
        ww_decode_painting(&file, painting, &files->paint_arena, ww_world_progress(world), error));
    return ww_unproject_painting(&files->source.grid, &files->map.heightmap, painting,
                                 &files->paint_arena, error);
}

static ww_status read_heights(const char *path, ww_map_input input, ww_owned_heightmap *map,
                              ww_error *error) {
    g_autoptr(GPtrArray) opened = ww_new_input_list();
    ww_file file;
    ww_file key;
    WW_TRY(ww_open_input(opened, path, "a heightmap", &file, error));
    if (input.params->height_key[0]) {
        WW_TRY(ww_open_input(opened, input.params->height_key, "a key of colours and heights", &key,
                             error));
        input.height_key = &key;
    }
    input.file = &file;
    input.opener = &(ww_opener){ww_open_second_input, opened};
    return ww_decode_heightmap(&input, &map->heightmap, &map->arena, error);
}

static ww_status read_files(const ww_world *world, inputs *files, ww_error *error) {
    const ww_options *options = &files->options;
    const ww_map_input map = {
        .noun = "map", &options->import, ww_world_progress(world), &files->source};
    WW_TRY(ww_check_one_given_wind(options, error));
    if (options->palette[0] != '\0') {
        g_autoptr(GPtrArray) list = ww_new_input_list();
        ww_file palette;
        WW_TRY(ww_open_input(list, options->palette, "a palette", &palette, error));
        WW_TRY(ww_decode_palette(&palette, &files->colours, error));
    }
    WW_TRY(read_heights(files->source.path, map, &files->map, error));
    for (int kind = 0; kind < WW_PAINT_KINDS; kind++) {
        WW_TRY(
            read_over_map(world, options->paintings[kind], files, &files->paintings[kind], error));
    }
    for (int kind = 0; kind < WW_MASK_KINDS; kind++) {
        WW_TRY(read_over_map(world, options->masks[kind], files, &files->masks[kind], error));
    }
    if (options->wind_file[0] != '\0') {
        g_autoptr(GPtrArray) opened = ww_new_input_list();
        ww_file file;
        WW_TRY(ww_open_input(opened, options->wind_file, "a NetCDF or JSON file of winds", &file,
                             error));
        WW_TRY(ww_decode_wind(&file, &(ww_opener){ww_open_second_input, opened}, &files->wind,
                              ww_world_progress(world), error));
    }
    return WW_OK;
}

static ww_status give_to_world(ww_world *world, inputs *files, ww_error *error) {
    // What an earlier project brought goes with it. What the caller gave from memory stays.
    const ww_options *earlier = ww_world_options(world);
    if (earlier->planet_file[0]) {
        WW_TRY(ww_world_set_planet(world, NULL, error));
    }
    ww_world_set_class_colours(world, &files->colours);
    for (ww_paint_kind kind = WW_PAINT_WARMTH; kind < WW_PAINT_KINDS; kind++) {
        const ww_painting *painting = files->paintings[kind].rgba ? &files->paintings[kind] : NULL;
        if (painting || earlier->paintings[kind][0]) {
            WW_TRY(ww_world_set_painting(world, kind, painting, error));
        }
    }
    for (ww_mask_kind kind = WW_MASK_WATER; kind < WW_MASK_KINDS; kind++) {
        const ww_painting *mask = files->masks[kind].rgba ? &files->masks[kind] : NULL;
        if (mask || earlier->masks[kind][0]) {
            WW_TRY(ww_world_set_mask(world, kind, mask, error));
        }
    }
    ww_world_adopt_options(world, &files->options);
    ww_world_take_wind(world, &files->wind);
    ww_world_take_maps(world, &files->map, &files->planet, &files->source);
    return ww_read_brushwork(world, error);
}

typedef ww_status reader(ww_world *world, const char *path, inputs *files, ww_error *error);

static ww_status read_with(reader *read_into, ww_world *world, const char *path, ww_error *error) {
    g_autofree inputs *files = g_new0(inputs, 1);
    const ww_status status = read_into(world, path, files, error);
    ww_arena_free(&files->map.arena);
    ww_arena_free(&files->planet.arena);
    ww_arena_free(&files->wind.arena);
    ww_arena_free(&files->paint_arena);
    return status;
}

static ww_status read_alone(ww_world *world, const char *path, inputs *files, ww_error *error) {
    WW_TRY(ww_apply_project(world, path, &files->options, &files->source, error));
    WW_TRY(read_files(world, files, error));
    return give_to_world(world, files, error);
}

// Its ground, in metres, with the coast at 0.
static ww_status keep_ground(const ww_terrain *ground, ww_owned_heightmap *kept, ww_error *error) {
    const float shore_m = 0.001F;
    const size_t pixels = (size_t)ground->width * (size_t)ground->height;
    float *samples = WW_NEW(&kept->arena, float, pixels);
    if (!samples) {
        return ww_fail_memory(error);
    }
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        const float height_m = ground->elevation_m[pixel];
        samples[pixel] = ground->land[pixel] ? fmaxf(height_m, shore_m) : fminf(height_m, 0);
    }
    kept->heightmap = (ww_heightmap){ground->width,     ground->height, .samples = samples,
                                     .in_metres = true, .placed = true, .bounds = ground->bounds};
    return WW_OK;
}

// As if it were the map, so with its own sea level, peak, masks and strokes.
static ww_status read_planet_project(ww_world *planet, inputs *files, ww_error *error) {
    const char *path = files->source.planet_paths[1];
    WW_TRY(ww_world_set(planet, "planet", "", error)); // a planet stands on nothing
    WW_TRY(read_with(read_alone, planet, path, error));
    const ww_options *its = ww_world_options(planet);
    if (!ww_world_heightmap(planet)->placed && isnan(its->terrain.lat_deg[0]) &&
        isnan(its->terrain.lon_deg[0]) && isnan(its->terrain.width_km)) {
        WW_TRY(ww_world_set(planet, "globe", "yes", error));
    }
    WW_TRY(ww_world_compute_to(planet, WW_STAGE_TERRAIN, error));
    g_strlcpy(files->source.planet_paths[0], ww_world_source(planet)->path, WW_TEXT_BYTES);
    for (int i = 0; ww_world_note(planet, i); i++) {
        if (g_str_has_prefix(ww_world_note(planet, i), "warning: ")) {
            ww_remark(&files->source.notes, "%s (in '%s')", ww_world_note(planet, i), path);
        }
    }
    return keep_ground(ww_world_map(planet), &files->planet, error);
}

// The options that say how to read a file speak of the map, so the planet is read without them.
static ww_status read_planet(const ww_world *world, inputs *files, ww_error *error) {
    const char *path = files->options.planet_file;
    if (path[0] == '\0') {
        return WW_OK;
    }
    if (files->source.planet_paths[1][0]) {
        ww_world *own = ww_world_create();
        if (!own) {
            return ww_fail_memory(error);
        }
        ww_world_watch(own, ww_world_progress(world)->watcher, ww_world_progress(world)->context);
        const ww_status status = read_planet_project(own, files, error);
        ww_world_destroy(own);
        return status;
    }
    const ww_options plain = ww_default_options();
    const ww_map_input planet = {
        .noun = "planet", &plain.import, ww_world_progress(world), &files->planet_source};
    WW_TRY(read_heights(path, planet, &files->planet, error));
    for (int i = 0; i < files->planet_source.notes.count; i++) {
        ww_remark(&files->source.notes, "%s", files->planet_source.notes.all[i].line);
    }
    return WW_OK;
}

static ww_status read_on_planet(ww_world *world, const char *path, inputs *files, ww_error *error) {
    WW_TRY(ww_apply_project(world, path, &files->options, &files->source, error));
    WW_TRY(read_files(world, files, error));
    WW_TRY(read_planet(world, files, error));
    return give_to_world(world, files, error);
}

ww_status ww_read_map(ww_world *world, const char *path, ww_error *error) {
    if (!path) {
        return ww_fail(error, WW_BAD_OPTION, "no map is named; give the path of one");
    }
    return read_with(read_on_planet, world, path, error);
}
