// Decoding the map, its planet, and the paintings, masks and winds that the options name.
#include "climate/paint/paint.h"
#include "world/open/reading.h"

static ww_status open_second(void *world, const char *name, ww_file *file, ww_error *error) {
    GPtrArray *companions = ww_files_of(world)->companions;
    WW_TRY(ww_open_file(world, ww_kept_path(world, name), "another file", file, error));
    if (!g_ptr_array_find_with_equal_func(companions, name, g_str_equal, NULL)) {
        g_ptr_array_add(companions, g_strdup(name));
    }
    return WW_OK;
}

static ww_status read_heights(ww_reading *in, const char *path, ww_map_input input,
                              ww_owned_heightmap *map) {
    ww_file file;
    ww_file key;
    WW_TRY(ww_open_file(in->world, path, "a heightmap", &file, in->error));
    if (input.params->height_key[0]) {
        WW_TRY(ww_open_file(in->world, input.params->height_key, "a key of colours and heights",
                            &key, in->error));
        input.height_key = &key;
    }
    input.file = &file;
    input.opener = &(ww_opener){open_second, in->world};
    input.progress = &in->world->model.progress;
    return ww_decode_heightmap(&input, &map->heightmap, &map->arena, in->error);
}

ww_status ww_read_over_map(ww_world *world, const char *path, const ww_source *source,
                           const ww_heightmap *map, ww_painting *painting, ww_arena *arena,
                           ww_error *error) {
    ww_file file;
    if (path[0] == '\0') {
        return WW_OK;
    }
    WW_TRY(ww_open_file(world, path, "an image", &file, error));
    WW_TRY(ww_decode_painting(&file, painting, arena, &world->model.progress, error));
    return ww_unproject_painting(&source->grid, map, painting, arena, error);
}

// Its ground, in metres, with the coast at 0.
static ww_status keep_ground(const ww_terrain *ground, ww_owned_heightmap *planet,
                             ww_error *error) {
    const float shore_m = 0.001F;
    const size_t pixels = (size_t)ground->width * (size_t)ground->height;
    float *samples = WW_NEW(&planet->arena, float, pixels);
    if (!samples) {
        return ww_fail_memory(error);
    }
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        const float height_m = ground->elevation_m[pixel];
        samples[pixel] = ground->land[pixel] ? fmaxf(height_m, shore_m) : fminf(height_m, 0);
    }
    planet->heightmap = (ww_heightmap){ground->width,     ground->height, .samples = samples,
                                       .in_metres = true, .placed = true, .bounds = ground->bounds};
    return WW_OK;
}

// As if it were the map, so with its own sea level, peak, masks and strokes.
static ww_status read_planet_project(ww_reading *in, ww_world *planet) {
    const char *path = in->planet_project_path;
    planet->host = in->world->host;
    planet->model.progress = in->world->model.progress;
    ww_files *own = ww_files_of(in->world);
    g_hash_table_unref(ww_files_of(planet)->held);
    planet->files->held = g_hash_table_ref(own->held);
    WW_TRY(ww_world_set(planet, "planet", "", in->error)); // a planet stands on nothing
    WW_TRY(ww_read_map(planet, path, in->error));
    GCopyFunc copy = (GCopyFunc)(void (*)(void))g_strdup;
    g_ptr_array_extend(own->inputs, planet->files->inputs, copy, NULL);
    g_ptr_array_extend(own->companions, planet->files->companions, copy, NULL);
    const ww_terrain_params *its = &planet->options.terrain;
    if (!planet->map.heightmap.placed && isnan(its->lat_deg[0]) && isnan(its->lon_deg[0]) &&
        isnan(its->width_km)) {
        planet->map_is_file = false; // so that this only places what has been read
        WW_TRY(ww_world_set(planet, "globe", "yes", in->error));
    }
    WW_TRY(ww_world_compute_to(planet, WW_STAGE_TERRAIN, in->error));
    ww_note note;
    for (int i = 0; ww_world_note_at(planet, i, &note); i++) {
        ww_kept_note told = {.severity = WW_WARNING, .option = "planet"};
        ww_append(told.text, sizeof told.text, "%s (in '%s')", note.text, path);
        ww_append(told.line, sizeof told.line, "%s (in '%s')", ww_world_note(planet, i), path);
        ww_copy_note(note.severity == WW_WARNING ? &in->planet_source.notes : NULL, &told);
    }
    WW_TRY(keep_ground(&planet->model.terrains.map, &in->planet, in->error));
    // A whole planet that names no longitudes gets the same ones again.
    in->planet.heightmap.placed = planet->map.heightmap.placed || !isnan(its->lon_deg[0]) ||
                                  !ww_bounds_are_globe(in->planet.heightmap.bounds);
    return WW_OK;
}

// The options that say how to read a file speak of the map, so the planet is read without them.
static ww_status read_planet(ww_reading *in) {
    if (!in->planet_project_path[0]) {
        const ww_options plain = ww_default_options();
        return read_heights(
            in, in->options.planet_file,
            (ww_map_input){.noun = "planet", &plain.import, .source = &in->planet_source},
            &in->planet);
    }
    ww_world *planet = ww_world_create();
    const ww_status status = planet ? read_planet_project(in, planet) : ww_fail_memory(in->error);
    ww_world_destroy(planet);
    return status;
}

// Its six numbers are a pixel's width, two of rotation, its height, and the first one's centre. It
// names no coordinate system, so only the user can say that they are degrees.
static bool read_world_file(const ww_reading *in, const char *path, ww_bounds *bounds) {
    ww_file file;
    ww_text text;
    if (ww_peek_file(in->world, path, "", &file, NULL) != WW_OK ||
        ww_typed_text(&file, "", &text, NULL) != WW_OK) {
        return false;
    }
    g_autofree char *copy = g_strndup(text.start, text.length);
    double terms[6];
    char *next = copy;
    for (int i = 0; i < 6; i++) {
        terms[i] = g_ascii_strtod(next, &next);
    }
    const ww_source_grid *grid = &in->source.grid;
    const ww_heightmap *map = &in->map.heightmap;
    const ww_pixel_box box = ww_box_of_map(grid, map);
    const double west_deg = terms[4] + (box.left - 0.5) * terms[0];
    const double north_deg = terms[5] + (box.top - 0.5) * terms[3];
    *bounds = (ww_bounds){north_deg + map->height * terms[3], north_deg, west_deg,
                          west_deg + map->width * terms[0]};
    return terms[0] > 0 && terms[1] == 0 && terms[2] == 0 && terms[3] < 0 &&
           bounds->south_deg > -91 && north_deg < 91 && west_deg >= -360 && bounds->east_deg <= 360;
}

static void warn_of_world_file(ww_reading *in) {
    static const char *const endings[] = {".pgw", ".tfw", ".jgw", ".wld"};
    const ww_terrain_params *params = &in->options.terrain;
    if (in->map.heightmap.placed || params->globe || !isnan(params->lat_deg[0])) {
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *path = ww_path_beside(in->map_path, endings[i]);
        ww_bounds at;
        if (read_world_file(in, path, &at)) {
            ww_warn(&in->source.notes,
                    "'%s' is not used; if it is in degrees, give {lat} %g,%g and {lon} %g,%g", path,
                    fmax(at.south_deg, -90), fmin(at.north_deg, 90), at.west_deg, at.east_deg);
            return;
        }
    }
}

ww_status ww_read_named_files(ww_reading *in) {
    ww_world *world = in->world;
    const ww_options *options = &in->options;
    ww_file file;
    WW_TRY(ww_check_one_given_wind(options, in->error));
    if (options->palette[0]) {
        WW_TRY(ww_open_file(world, options->palette, "a palette", &file, in->error));
        WW_TRY(ww_decode_palette(&file, &in->colours, in->error));
    } else if (!world->options_read.palette[0]) {
        in->colours = world->model.colours;
    }
    if (in->map_path) {
        WW_TRY(read_heights(in, in->map_path,
                            (ww_map_input){.noun = "map", &options->import, .source = &in->source},
                            &in->map));
        warn_of_world_file(in);
    }
    const ww_source *source = in->map_path ? &in->source : &world->source;
    const ww_heightmap *map = in->map_path ? &in->map.heightmap : &world->map.heightmap;
    for (ww_paint_kind kind = WW_PAINT_WARMTH; kind < WW_PAINT_KINDS; kind++) {
        ww_painting picture = {0};
        WW_TRY(ww_read_over_map(world, options->paintings[kind], source, map, &picture, &in->arena,
                                in->error));
        WW_TRY(picture.rgba ? ww_read_paint_layer(&in->paintings[kind], kind, &picture,
                                                  &in->colours, in->error)
                            : WW_OK);
    }
    for (int kind = 0; kind < WW_MASK_KINDS; kind++) {
        WW_TRY(ww_read_over_map(world, options->masks[kind], source, map, &in->masks[kind],
                                &in->arena, in->error));
    }
    if (options->wind_file[0]) {
        WW_TRY(ww_open_file(world, options->wind_file, "a NetCDF or JSON file of winds", &file,
                            in->error));
        WW_TRY(ww_decode_wind(&file, &(ww_opener){open_second, world}, &in->wind,
                              &world->model.progress, in->error));
    }
    return options->planet_file[0] ? read_planet(in) : WW_OK;
}
