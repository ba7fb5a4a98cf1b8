// Opening a map: its project, its planet's, and every file that they and the options name. All are
// read before any is given to the world, so an unreadable one leaves the world as it was.
#include <string.h>

#include "climate/paint/paint.h"
#include "world/files.h"

static const char a_project[] = "a project file";

typedef struct reading {
    ww_world *world;
    ww_error *error;
    ww_options options; // the caller's, with the project's and its planet's beneath them
    ww_project project;
    const char *map_path, *project_path, *planet_project_path; // the last two may be empty
    ww_notes project_notes, inheritance_notes;
    GString *relocated; // paths from a Windows drive, and what they are taken to be

    ww_source source, planet_source;
    ww_owned_heightmap map, planet; // the first has no samples if the world keeps its own
    ww_paint_layer paintings[WW_PAINT_KINDS];
    ww_painting masks[WW_MASK_KINDS];
    ww_heightmap strokes[WW_BRUSHED_KINDS];
    ww_file_wind wind;
    ww_class_colours colours;
    ww_arena arena;
} reading;

static const char *kept(ww_world *world, const char *text) {
    const char *copy = ww_keep_text(&world->texts, text);
    return copy ? copy : ""; // which no file is called
}

// ---- Projects ----

// Notepad adds .txt to a name unless told not to.
bool ww_is_project_name(const char *path) {
    return ww_extension_of(
               path, (const char *const[]){".ini", ".ini.txt", WW_BUNDLE_EXTENSION, NULL}) >= 0;
}

ww_claim ww_claim_to_project(ww_world *world, const char *path) {
    return ww_is_same_file(world, path, world->project_path) ||
                   ww_is_same_file(world, path, ww_files_of(world)->recovery_path)
               ? WW_OWN_PROJECT
               : WW_NAMED;
}

static const char *path_from(ww_world *world, const char *project_path, const char *typed) {
    g_autofree char *path = typed[0] ? ww_path_from_project(world, project_path, typed) : NULL;
    return path ? kept(world, path) : "";
}

// The path of a bundle becomes that of the project in it, from which its other paths start.
static ww_status peek_project(ww_world *world, const char **path, ww_project *project,
                              ww_error *error) {
    const bool is_bundle = ww_is_bundle_name(*path);
    ww_file file;
    ww_clear_project(project);
    WW_TRY(is_bundle ? ww_unpack_bundle(world, *path, path, error) : WW_OK);
    WW_TRY(ww_peek_file(world, *path, a_project, &file, error));
    WW_TRY(ww_parse_project(&file, &world->texts, project, error));
    return ww_is_in_bundle(world, *path) ? ww_check_bundled(*path, project, error) : WW_OK;
}

bool ww_peek_project(ww_world *world, const char *path, ww_project *project) {
    const bool whole = peek_project(world, &path, project, NULL) == WW_OK;
    for (int key = 0; key <= WW_KEY_MAP; key++) {
        project->files[key] = path_from(world, path, project->files[key]);
    }
    WW_EACH_OPTION(option) {
        if (option->kind == WW_OPTION_PATH) {
            const char **named = ww_option_text(&project->options, option);
            *named = path_from(world, path, *named);
        }
    }
    return whole;
}

// Of a project, or else of the one beside a map, if that names this map. Leaves `*project_path`
// empty if there is none.
static ww_status load_project(const reading *in, const char *path, ww_project *project,
                              const char **project_path, ww_notes *notes) {
    ww_world *world = in->world;
    g_autofree char *map_name = g_path_get_basename(path);
    g_autofree char *name = ww_path_beside(map_name, ".ini");
    const char *found = ww_is_project_name(path) ? path : path_from(world, path, name);
    *project_path = "";
    ww_clear_project(project);
    if (found != path && !ww_file_exists(world, found)) {
        return WW_OK;
    }
    ww_error cause;
    const char *within = found;
    const ww_status status = peek_project(world, &within, project, &cause);
    const char *named = project->files[WW_KEY_MAP];
    if (found != path && !ww_is_same_file(world, path_from(world, found, named), path)) {
        if (named[0] == '\0') {
            ww_warn(notes, "the project beside the map is not used: %s", cause.message);
        }
        ww_clear_project(project);
        return WW_OK;
    }
    if (status != WW_OK) {
        return ww_fail(in->error, status, "%s", cause.message);
    }
    if (found != path) {
        ww_remark(notes, "the settings in '%s' are used, as it names this map; flags override them",
                  found);
    }
    *project_path = kept(world, within);
    return ww_open_file(world, found, a_project, &(ww_file){0}, in->error);
}

// Turns a path as the project has it into one that opens.
static ww_status locate(reading *in, int line, const char *wanted, const char **path) {
    const char *found = path_from(in->world, in->project_path, *path);
    ww_error cause;
    if (found[0] && ww_open_file(in->world, found, wanted, &(ww_file){0}, &cause) != WW_OK) {
        return ww_fail(in->error, WW_BAD_FILE, "'%s' line %d: %s", in->project_path, line,
                       cause.message);
    }
    if (ww_is_windows_root(*path) && !g_str_equal(*path, found)) {
        g_string_append_printf(in->relocated, "%s'%s' is taken to be '%s'",
                               in->relocated->len ? ", and " : "", *path, found);
    }
    *path = found;
    return WW_OK;
}

static bool is_outranked(const ww_options *callers, const ww_option *option) {
    WW_EACH_OPTION(other) {
        if (ww_origin_of(callers, other) == WW_FROM_CALLER &&
            (other == option ||
             (ww_options_are_rivals(option, other) && !ww_option_is_default(other, callers)))) {
            return true;
        }
    }
    return false;
}

static ww_status take_project_options(reading *in) {
    const ww_options *callers = &in->world->options;
    ww_options *given = &in->project.options;
    in->options = ww_default_options();
    WW_EACH_OPTION(option) {
        const bool outranked = is_outranked(callers, option);
        if (!outranked && option->kind == WW_OPTION_PATH) {
            WW_TRY(locate(in, in->project.lines[ww_option_index(option)], "another file",
                          ww_option_text(given, option)));
        }
        if (!outranked || ww_origin_of(callers, option) == WW_FROM_CALLER) {
            ww_copy_option(&in->options, outranked ? callers : given, option);
        }
    }
    return WW_OK;
}

// The map's own project does not count as its planet's.
static ww_status inherit_from_planet(reading *in) {
    ww_project planet;
    ww_clear_project(&planet);
    in->planet_project_path = "";
    if (in->options.planet_file[0]) {
        WW_TRY(load_project(in, in->options.planet_file, &planet, &in->planet_project_path, NULL));
    }
    if (ww_is_same_file(in->world, in->planet_project_path, in->project_path)) {
        in->planet_project_path = "";
        ww_clear_project(&planet);
    }
    g_autoptr(GString) shared = g_string_new(NULL);
    WW_EACH_OPTION(option) {
        if (!option->of_planet || ww_origin_of(&in->options, option) > WW_FROM_PLANET) {
            continue;
        }
        const bool is_usual = ww_option_is_default(option, &planet.options);
        char value[WW_TEXT_BYTES];
        ww_option_format(option, &planet.options, value);
        WW_TRY(ww_set_option(&in->options, option, is_usual ? NULL : value, WW_FROM_PLANET,
                             in->error));
        if (!is_usual) {
            g_string_append_printf(shared, "%s --%s %s", shared->len ? "" : ", and gives the map",
                                   option->name, value);
        }
    }
    if (in->planet_project_path[0]) {
        ww_remark(&in->inheritance_notes, "the planet is as '%s' describes it%s",
                  in->planet_project_path, shared->str);
    }
    return WW_OK;
}

// Its two options may come from a flag and from the project, so neither can be checked alone.
static ww_status check_calendar(const reading *in) {
    const ww_options *options = &in->options;
    ww_error cause;
    if (ww_check_calendar(&options->scene.calendar, &cause) == WW_OK) {
        return WW_OK;
    }
    if (!in->project_path[0]) {
        return ww_fail(in->error, cause.status, "%s", cause.message);
    }
    const bool by_flag = ww_origin_of(options, ww_option_named("month-names")) == WW_FROM_CALLER ||
                         ww_origin_of(options, ww_option_named("year-length")) == WW_FROM_CALLER;
    return ww_fail(in->error, by_flag ? WW_BAD_OPTION : WW_BAD_FILE, "with '%s', %s",
                   in->project_path, cause.message);
}

static ww_status settle_options(reading *in, const char *path) {
    ww_project *project = &in->project;
    WW_TRY(ww_is_project_name(path)
               ? WW_OK
               : ww_open_file(in->world, path, "a heightmap", &(ww_file){0}, in->error));
    WW_TRY(load_project(in, path, project, &in->project_path, &in->project_notes));
    in->map_path = kept(in->world, path);
    if (ww_is_project_name(path)) {
        in->map_path = project->files[WW_KEY_MAP];
        WW_TRY(locate(in, project->file_lines[WW_KEY_MAP], "another file", &in->map_path));
    }
    WW_TRY(take_project_options(in));
    for (int key = WW_KEY_STROKES; key < WW_BRUSHED_KINDS; key++) {
        WW_TRY(
            locate(in, project->file_lines[key], "the viewer's brushwork", &project->files[key]));
    }
    WW_TRY(inherit_from_planet(in));
    if (in->relocated->len > 0) {
        ww_remark(&in->project_notes, "%s; change that in '%s'", in->relocated->str,
                  in->project_path);
    }
    return check_calendar(in);
}

// ---- The files ----

static ww_status open_second(void *world, const char *name, ww_file *file, ww_error *error) {
    GPtrArray *companions = ww_files_of(world)->companions;
    WW_TRY(ww_open_file(world, kept(world, name), "another file", file, error));
    if (!g_ptr_array_find_with_equal_func(companions, name, g_str_equal, NULL)) {
        g_ptr_array_add(companions, g_strdup(name));
    }
    return WW_OK;
}

static ww_status read_heights(reading *in, const char *path, ww_map_input input,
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

static ww_status read_strokes(reading *in, ww_brushed kind) {
    const char *path = in->project.files[kind];
    const ww_heightmap *map = &in->map.heightmap;
    ww_heightmap *plane = &in->strokes[kind];
    ww_file file;
    WW_TRY(ww_open_file(in->world, path, "the viewer's brushwork", &file, in->error));
    const ww_status status = ww_decode_plane(&file, &in->source, plane, &in->arena, in->error);
    if (status == WW_BAD_FILE) {
        return ww_fail(in->error, status,
                       "'%s' is damaged, or is not brushwork that the viewer saved; restore it, or "
                       "delete %s from the project",
                       path, ww_project_key_name((ww_project_key)kind));
    }
    if (status == WW_OK && (plane->width != map->width || plane->height != map->height)) {
        return ww_fail(in->error, WW_BAD_FILE,
                       "'%s' was brushed on a map of %d by %d pixels, but this one has %d by %d; "
                       "put that map back, or delete %s from the project",
                       path, plane->width, plane->height, map->width, map->height,
                       ww_project_key_name((ww_project_key)kind));
    }
    return status;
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
static ww_status read_planet_project(reading *in, ww_world *planet) {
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
static ww_status read_planet(reading *in) {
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

// Without a `map_path`, the world keeps its map.
static ww_status read_files(reading *in) {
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

// Only other margins of the same file leave a way to tell where the strokes belong.
static ww_status carry_strokes(reading *in) {
    ww_world *world = in->world;
    const ww_heightmap *maps[] = {&world->map.heightmap, &in->map.heightmap};
    const ww_source_grid *grids[] = {&world->source.grid, &in->source.grid};
    ww_pixel_box boxes[2];
    ww_pixel_box files[2];
    for (int i = 0; i < 2; i++) {
        boxes[i] = files[i] = ww_box_of_map(grids[i], maps[i]);
        if (ww_has_margins(grids[i])) {
            files[i] = (ww_pixel_box){0, 0, grids[i]->width, grids[i]->height};
        }
    }
    if (!ww_has_strokes(world) || memcmp(&boxes[0], &boxes[1], sizeof *boxes) == 0) {
        return WW_OK;
    }
    if (grids[0]->projection[0] || grids[1]->projection[0] ||
        memcmp(&files[0], &files[1], sizeof *files) != 0) {
        return ww_fail(in->error, WW_BAD_OPTION,
                       "read so, '%s' has another size than its strokes; undo them first",
                       in->map_path);
    }
    return ww_reframe_strokes(world, grids[1], maps[1], in->error);
}

// What an earlier file brought goes with its option. What the caller gave from memory stays.
static ww_status give_to_world(reading *in, bool keeps_strokes) {
    ww_world *world = in->world;
    const ww_options *earlier = &world->options_read;
    world->model.colours = in->colours;
    for (ww_paint_kind kind = WW_PAINT_WARMTH; kind < WW_PAINT_KINDS; kind++) {
        if (in->options.paintings[kind][0] || earlier->paintings[kind][0]) {
            ww_take_paint_layer(world, kind, &in->paintings[kind]);
        }
    }
    for (ww_mask_kind kind = WW_MASK_WATER; kind < WW_MASK_KINDS; kind++) {
        const ww_painting *mask = in->masks[kind].rgba ? &in->masks[kind] : NULL;
        WW_TRY(mask || earlier->masks[kind][0] ? ww_world_set_mask(world, kind, mask, in->error)
                                               : WW_OK);
    }
    WW_TRY(keeps_strokes && in->map_path ? carry_strokes(in) : WW_OK);
    if (in->options.planet_file[0] || earlier->planet_file[0]) {
        ww_take_heightmap(world, &world->planet, &in->planet);
    }
    if (in->options.wind_file[0] || earlier->wind_file[0]) {
        ww_arena_free(&world->file_wind.arena);
        world->file_wind = in->wind;
        in->wind.arena = (ww_arena){0};
        world->has_globe = false;
        ww_make_stale(world, WW_STAGE_GLOBE);
    }
    if (in->map_path) {
        ww_take_heightmap(world, &world->map, &in->map);
        world->source = in->source;
        world->map_is_file = true;
    }
    ww_change_options(world, &in->options);
    world->options_read = in->options;
    memset(world->named_anew, 0, sizeof world->named_anew);
    world->files->planet_project_path = in->planet_project_path;
    world->inheritance_notes = in->inheritance_notes;
    world->planet_notes = in->planet_source.notes;
    return WW_OK;
}

// What was written beside a recovery copy goes when that does.
static void hold_if_beside(ww_world *world, const char *copy_path, const char *path) {
    g_autofree char *start = ww_path_beside(copy_path, "-");
    ww_file file;
    GBytes *bytes =
        g_str_has_prefix(path, start) && ww_peek_file(world, path, "", &file, NULL) == WW_OK
            ? ww_copy_of_file(&file)
            : NULL;
    if (bytes) {
        ww_hold_file(world, path, bytes);
    }
}

// The world then stands where the window that wrote the copy did.
static void recover(reading *in) {
    ww_world *world = in->world;
    const char *path = in->project_path;
    const char *typed = in->project.files[WW_KEY_RECOVERS];
    const char *original = path_from(world, path, typed);
    const bool has_project = ww_is_project_name(typed) &&
                             ww_peek_project(world, original, &in->project) &&
                             ww_open_file(world, original, a_project, &(ww_file){0}, NULL) == WW_OK;
    world->project_path = has_project ? original : "";
    for (int kind = 0; kind < WW_BRUSHED_KINDS; kind++) {
        world->files->stroke_paths[kind] = has_project ? in->project.files[kind] : "";
    }
    if (g_str_equal(typed, WW_RECOVERS_NEW_LAND)) {
        world->map_path = "";
        world->map_is_file = false;
    }
    for (guint i = 0; i < world->files->inputs->len; i++) {
        hold_if_beside(world, path, world->files->inputs->pdata[i]);
    }
    world->files->recovery_path = path;
    ww_mark_saved(world, false);
}

static ww_status read_anew(reading *in, const char *path) {
    ww_world *world = in->world;
    WW_TRY(settle_options(in, path));
    WW_TRY(read_files(in));
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        WW_TRY(in->project.files[kind][0] ? read_strokes(in, kind) : WW_OK);
    }
    WW_TRY(give_to_world(in, false));
    ww_forget_history(world);
    world->map_path = in->map_path;
    world->project_path = ww_is_bundle_name(path) ? kept(world, path) : in->project_path;
    world->project_notes = in->project_notes;
    world->files->recovery_path = "";
    world->files->opening_serial++;
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        world->files->stroke_paths[kind] = in->project.files[kind];
        ww_clear_strokes(world, kind);
    }
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        const ww_heightmap *plane = &in->strokes[kind];
        float *values =
            plane->samples
                ? ww_open_strokes(world, kind, (ww_pixel_box){0, 0, plane->width, plane->height})
                : NULL;
        WW_TRY(plane->samples && !values ? ww_fail_memory(in->error) : WW_OK);
        for (size_t pixel = 0; values && pixel < (size_t)plane->width * (size_t)plane->height;
             pixel++) {
            values[pixel] = isfinite(plane->samples[pixel]) ? plane->samples[pixel] : 0;
        }
    }
    if (in->project.files[WW_KEY_RECOVERS][0]) {
        recover(in);
    }
    return WW_OK;
}

// The strokes and the history stay.
static ww_status read_again(reading *in, const char *map_path) {
    ww_world *world = in->world;
    in->options = world->options;
    in->map_path = map_path;
    in->project_path = world->project_path;
    WW_TRY(inherit_from_planet(in));
    WW_TRY(read_files(in));
    return give_to_world(in, true);
}

static ww_status with_reading(ww_status (*read)(reading *, const char *), ww_world *world,
                              const char *path, ww_error *error) {
    const double start_s = ww_now_s();
    ww_arena own = {0};
    reading *in = WW_NEW(&own, reading, 1);
    if (!in) {
        return ww_fail_memory(error);
    }
    in->world = world;
    in->error = error;
    in->relocated = g_string_new(NULL);
    const int threads = ww_use_threads(world);
    const ww_status status = read(in, path);
    ww_restore_threads(threads);
    ww_close_files(world);
    g_string_free(in->relocated, true);
    ww_arena_free(&in->map.arena);
    ww_arena_free(&in->planet.arena);
    ww_arena_free(&in->wind.arena);
    for (int kind = 0; kind < WW_PAINT_KINDS; kind++) {
        ww_arena_free(&in->paintings[kind].arena);
    }
    ww_arena_free(&in->arena);
    ww_arena_free(&own);
    world->seconds[WW_STAGE_READ] = ww_now_s() - start_s;
    return status;
}

ww_status ww_read_map(ww_world *world, const char *path, ww_error *error) {
    if (!path) {
        return ww_fail(error, WW_BAD_OPTION, "no map is named; give the path of one");
    }
    ww_files *files = ww_files_of(world);
    g_autoptr(GPtrArray) earlier = files->inputs;
    g_autoptr(GPtrArray) companions = files->companions;
    g_autoptr(GHashTable) held = files->held;
    files->inputs = g_ptr_array_new_with_free_func(g_free);
    files->companions = g_ptr_array_new_with_free_func(g_free);
    files->held = ww_held_file(world, path) ? g_hash_table_ref(held) : ww_new_file_table();
    const ww_status status = with_reading(read_anew, world, path, error);
    if (status != WW_OK) {
        g_ptr_array_extend_and_steal(files->inputs, g_steal_pointer(&earlier));
        g_ptr_array_extend_and_steal(files->companions, g_steal_pointer(&companions));
        g_hash_table_unref(files->held);
        files->held = g_steal_pointer(&held);
    }
    return status;
}

// Some options of the terrain steer the reader too. It guesses at a picture's sea and a grid's
// place only while they are not given, and redraws a projected map by their values. A map whose
// file has gone stays as it was read.
static bool changes_the_reading(const ww_world *world, const ww_option *option) {
    static const char *const names[] = {"globe",  "lat",       "lon",        "width-km",
                                        "radius", "sea-level", "land-share", NULL};
    if (!world->map_is_file || !g_strv_contains(names, option->name)) {
        return false;
    }
    const bool of_shore =
        g_str_equal(option->name, "sea-level") || g_str_equal(option->name, "land-share");
    const bool is_plain_picture = world->source.is_picture && !world->map.heightmap.placed &&
                                  !world->map.heightmap.in_metres &&
                                  !world->options.terrain.from_projection;
    if (is_plain_picture && !of_shore && !g_str_equal(option->name, "globe")) {
        return false;
    }
    const bool by_value = world->options.terrain.from_projection ||
                          (of_shore && world->source.grid.projection[0]) ||
                          (g_str_equal(option->name, "radius") && world->map.heightmap.placed);
    return (by_value || ww_option_is_default(option, &world->options) !=
                            ww_option_is_default(option, &world->options_read)) &&
           ww_file_exists(world, world->map_path);
}

ww_status ww_read_changed_files(ww_world *world, ww_error *error) {
    bool changed = false;
    bool of_map = false;
    WW_EACH_OPTION(option) {
        const bool is_new = world->named_anew[ww_option_index(option)] ||
                            !ww_same_option(&world->options, &world->options_read, option);
        if (!is_new || !world->map.heightmap.samples) {
            continue;
        }
        const bool for_reading = option->stage == WW_STAGE_READ;
        if (for_reading && !world->map_is_file && !ww_option_is_default(option, &world->options)) {
            return ww_fail(
                error, WW_BAD_OPTION,
                "--%s says how to read a file, but this map's samples come from none; drop it",
                option->name);
        }
        of_map |= for_reading ? world->map_is_file : changes_the_reading(world, option);
        changed |= of_map || for_reading || option == ww_option_named("palette") ||
                   (option->kind == WW_OPTION_PATH && option->stage != WW_STAGE_OUTPUT);
    }
    return changed ? with_reading(read_again, world, of_map ? world->map_path : NULL, error)
                   : WW_OK;
}
