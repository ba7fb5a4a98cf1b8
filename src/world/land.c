// Writing what a world is made from: projects with their strokes, and new land.
#include <string.h>

#include "world/job.h"

// ---- Projects ----

static ww_status make_relative(ww_job *job, const char *project_path, const char **file) {
    g_autofree char *relative =
        (*file)[0] ? ww_path_for_project(job->world, project_path, *file) : g_strdup("");
    if (strlen(relative) >= WW_TEXT_BYTES) {
        return ww_fail(job->error, WW_BAD_FILE,
                       "'%s' is too far from its files; write it beside them", project_path);
    }
    *file = ww_keep_text(&job->world->texts, relative);
    return *file ? WW_OK : ww_fail_memory(job->error);
}

// The project's paths start from the current folder. If it is the one in use, it keeps its
// comments.
static ww_status format_at(ww_job *job, ww_project project, const char *path, GString *text) {
    WW_TRY(ww_check_calendar(&project.options.scene.calendar, job->error));
    for (int key = 0; key < WW_PROJECT_KEYS; key++) {
        if (key != WW_KEY_RECOVERS || ww_is_project_name(project.files[key])) {
            WW_TRY(make_relative(job, path, &project.files[key]));
        }
    }
    WW_EACH_OPTION(option) {
        WW_TRY(option->kind == WW_OPTION_PATH
                   ? make_relative(job, path, ww_option_text(&project.options, option))
                   : WW_OK);
    }
    WW_TRY(ww_format_project(&project, text, job->error));
    ww_file file;
    ww_text old;
    if (ww_is_same_file(job->world, path, job->world->project_path) &&
        ww_peek_file(job->world, path, "", &file, NULL) == WW_OK &&
        ww_typed_text(&file, "", &old, NULL) == WW_OK) {
        ww_amend_project(old, text);
    }
    return WW_OK;
}

static ww_project project_of(const ww_job *job, const char *map_path) {
    ww_project project;
    ww_clear_project(&project);
    project.options = job->options;
    project.files[WW_KEY_MAP] = map_path;
    return project;
}

// A map that has no file is kept as a plane, as the strokes are.
static ww_status list_planes(ww_job *job, ww_project *project, ww_plane planes[WW_KEY_MAP + 1]) {
    const ww_world *world = job->world;
    const ww_heightmap *samples = &world->map.heightmap;
    const ww_terrain *map = &world->model.terrains.map;
    if (world->planet.heightmap.samples && !job->options.planet_file[0]) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "cannot save a planet that has no file; name one with {planet}");
    }
    for (int key = 0; key <= WW_KEY_MAP; key++) {
        planes[key] = (ww_plane){{map->width, map->height, .bounds = map->bounds},
                                 key < WW_KEY_MAP ? world->strokes[key].values : NULL};
    }
    if (world->map_is_file) {
        return WW_OK;
    }
    if (!samples->in_metres) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "cannot save a map that has no file, unless its samples are metres");
    }
    planes[WW_KEY_MAP].grid.bounds = samples->placed ? samples->bounds : map->bounds;
    planes[WW_KEY_MAP].values = samples->samples;
    project->files[WW_KEY_MAP] = "";
    WW_EACH_OPTION(option) { // how an earlier file was read says nothing of this one
        if (option->stage == WW_STAGE_READ) {
            WW_TRY(ww_set_option(&project->options, option, NULL, WW_FROM_DEFAULT, job->error));
        }
    }
    return WW_OK;
}

ww_status ww_make_project(ww_job *job) {
    ww_world *world = job->world;
    const char *path = job->request->path;
    ww_project project = project_of(job, world->map_path);
    if (ww_is_bundle_name(path)) {
        ww_plane planes[WW_KEY_MAP + 1] = {0};
        WW_TRY(job->outputs.force || !ww_file_exists(world, path)
                   ? list_planes(job, &project, planes)
                   : ww_refuse_existing(path, job->error));
        return ww_add_bundle(job, &project, planes);
    }
    if (world->map_path[0] == '\0') {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "cannot write '%s': a project names a map's file; read the map from one",
                       path);
    }
    for (int kind = 0; kind < WW_BRUSHED_KINDS; kind++) {
        project.files[kind] = world->strokes[kind].values ? world->files->stroke_paths[kind] : "";
    }
    g_autoptr(GString) text = g_string_new(NULL);
    WW_TRY(ww_add_held_files(job, &project));
    WW_TRY(format_at(job, project, path, text));
    ww_file old;
    if (!job->outputs.force && ww_peek_file(world, path, "", &old, NULL) == WW_OK &&
        (old.count != text->len || memcmp(old.bytes, text->str, old.count) != 0)) {
        return ww_fail(job->error, WW_FILE_EXISTS,
                       "'%s' exists, and may hold your own edits; edit it, choose another name, or "
                       "replace it with --force",
                       path);
    }
    return ww_add_text_output(&job->outputs, path, ww_claim_to_project(world, path), text->str,
                              job->error);
}

// Strokes are the user's work, so their file is replaced only along with the project that names it.
// A map that was read is never replaced, but for the one in a recovery copy.
static ww_status add_own_plane(ww_job *job, ww_project_key key, const ww_plane *plane,
                               const char *replaced, const char **path) {
    g_autofree char *beside =
        ww_path_beside(job->request->path, ww_words_of("-%s", ww_plane_name(key).text).text);
    WW_TRY((*path = ww_keep_text(&job->world->texts, beside)) ? WW_OK : ww_fail_memory(job->error));
    const bool is_replaced = ww_is_same_file(job->world, *path, replaced);
    const bool is_own =
        is_replaced && ww_claim_to_project(job->world, job->request->path) == WW_OWN_PROJECT &&
        (key != WW_KEY_MAP ||
         ww_is_same_file(job->world, job->request->path, job->world->files->recovery_path));
    WW_TRY(ww_begin_output(&job->outputs, *path, is_own ? WW_OWN_PROJECT : WW_NAMED, job->error));
    if (!is_replaced && !job->outputs.force && ww_file_exists(job->world, *path)) {
        return ww_refuse_existing(*path, job->error);
    }
    return ww_encode_plane(&job->outputs.current, &plane->grid, plane->values,
                           job->options.planet.radius_km, job->error);
}

static ww_status add_ini(ww_job *job, ww_project *project, const ww_plane *planes,
                         bool is_recovery) {
    ww_world *world = job->world;
    const char *path = job->request->path;
    job->outputs.force |= is_recovery;
    WW_TRY(ww_add_held_files(job, project));
    ww_project *old = WW_NEW(&job->arena, ww_project, 1);
    if (!old) {
        return ww_fail_memory(job->error);
    }
    (void)ww_peek_project(world, path, old);
    for (int key = WW_KEY_MAP; key >= 0; key--) {
        WW_TRY(planes[key].values ? add_own_plane(job, (ww_project_key)key, &planes[key],
                                                  old->files[key], &project->files[key])
                                  : WW_OK);
    }
    if (is_recovery) {
        project->files[WW_KEY_RECOVERS] = !world->map_is_file      ? WW_RECOVERS_NEW_LAND
                                          : world->project_path[0] ? world->project_path
                                                                   : WW_RECOVERS_MAP;
    } else {
        const ww_terrain *map = &world->model.terrains.map;
        g_autofree char *heights = ww_path_beside(path, "-heights.tif");
        WW_TRY(ww_begin_output(&job->outputs, heights, WW_UNNAMED, job->error));
        WW_TRY(ww_encode_plane(&job->outputs.current, map, map->elevation_m,
                               job->options.planet.radius_km, job->error));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    WW_TRY(format_at(job, *project, path, text));
    return ww_add_text_output(&job->outputs, path, ww_claim_to_project(world, path), text->str,
                              job->error);
}

ww_status ww_make_saved_project(ww_job *job) {
    ww_world *world = job->world;
    const char *path = job->request->path;
    const bool is_recovery = ww_argument_is_on(job, "recovery");
    ww_project project = project_of(job, world->map_path);
    WW_EACH_OPTION(option) { // a window's plain view is no setting
        if (ww_argument(job, option->name) && ww_option_is_default(option, &project.options)) {
            project.options.origins[ww_option_index(option)] = WW_FROM_DEFAULT;
        }
    }
    ww_plane planes[WW_KEY_MAP + 1] = {0};
    WW_TRY(list_planes(job, &project, planes));
    WW_TRY(ww_is_bundle_name(path) ? ww_add_bundle(job, &project, planes)
                                   : add_ini(job, &project, planes, is_recovery));
    WW_TRY(ww_finish_outputs(&job->outputs, WW_OK, job->error));
    if (!is_recovery) {
        ww_mark_saved(world, true);
    }
    if (!ww_is_bundle_name(path) && ww_is_same_file(world, path, world->project_path)) {
        memcpy((void *)world->files->stroke_paths, (const void *)project.files,
               sizeof world->files->stroke_paths);
    }
    return WW_OK;
}

// ---- New land ----

static const double widest_border = 0.35;
static const int tallest_px = 32767;

static ww_status read_choice(const ww_job *job, const char *name, const char *const *choices,
                             int *choice) {
    const char *value = ww_argument(job, name);
    char known[64] = "";
    for (int i = 0; value && choices[i]; i++) {
        if (ww_text_of(value).length > 0 && ww_text_begins(ww_text_of(value), choices[i])) {
            *choice = i;
            return WW_OK;
        }
        ww_append(known, sizeof known, "%s%s",
                  i == 0           ? ""
                  : choices[i + 1] ? ", "
                                   : " or ",
                  choices[i]);
    }
    return value ? ww_fail(job->error, WW_BAD_OPTION, "--%s cannot be '%s'; give %s", name, value,
                           known)
                 : WW_OK;
}

static bool parse_border(const char *value, double *share) {
    ww_text text = ww_text_of(value);
    const double whole = ww_take_suffix(&text, "%") ? 100 : 1;
    const bool is_number = ww_parse_number(ww_trim(text), share);
    *share /= whole;
    return is_number && *share >= 0 && *share <= widest_border;
}

static ww_status read_borders(const ww_job *job, const char *value, double borders[2]) {
    g_auto(GStrv) parts = g_strsplit(value, ",", 2);
    if (!parts[0] || !parse_border(parts[0], &borders[0]) ||
        !parse_border(parts[parts[1] ? 1 : 0], &borders[1])) {
        return ww_fail(
            job->error, WW_BAD_OPTION,
            "--border cannot be '%s'; give one or two shares from 0%% to %g%%, such as 15%%,5%%",
            value, 100 * widest_border);
    }
    return WW_OK;
}

static ww_status read_land(const ww_job *job, ww_land_request *land) {
    const char *border = ww_argument(job, "border");
    const bool has_edge = ww_argument(job, "edge");
    *land = ww_default_land_request();
    int shape = has_edge ? WW_SHAPE_ARM : (int)land->shape;
    int edge = (int)land->edge;
    WW_TRY(read_choice(job, "shape", ww_shape_names, &shape));
    WW_TRY(read_choice(job, "edge", ww_edge_names, &edge));
    land->shape = (ww_shape)shape;
    land->edge = (ww_edge)edge;
    if (has_edge && land->shape != WW_SHAPE_ARM) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "only an arm comes over an edge; drop --edge, or use --shape arm");
    }
    if (border && land->shape == WW_SHAPE_PLANET) {
        return ww_fail(job->error, WW_BAD_OPTION, "a planet has no borders; drop --border");
    }
    WW_TRY(border ? read_borders(job, border, land->borders) : WW_OK);
    land->width_px = job->options.scene.width_px;
    return ww_count_argument(job, "height", tallest_px, &land->height_px);
}

// Whatever else shapes the terrain says how to read a file, and would spoil the new one.
static ww_status refuse_reading_options(const ww_job *job) {
    static const char *const passed_on[] = {"crop", "planet", "radius", NULL};
    WW_EACH_OPTION(option) {
        if (option->stage <= WW_STAGE_TERRAIN && !ww_option_is_default(option, &job->options) &&
            !ww_result_heeds(WW_NEW_LAND, option) && !g_strv_contains(passed_on, option->name)) {
            return ww_fail(job->error, WW_BAD_OPTION,
                           "--%s is for reading a map, and generate reads none; drop it",
                           option->name);
        }
    }
    return WW_OK;
}

static void warn_of_lost_settings(ww_job *job) {
    static const char *const made_use_of[] = {"threads", "units", NULL};
    WW_EACH_OPTION(option) {
        if (!ww_option_is_default(option, &job->options) && !ww_result_heeds(WW_NEW_LAND, option) &&
            !g_strv_contains(made_use_of, option->name)) {
            ww_warn(job->scene.notes,
                    "'%s' cannot hold --%s; give it to the commands that read the file",
                    job->request->path, option->name);
        }
    }
}

// The options that made the land are spent: read again, --land-share would move the shore.
static ww_options options_for_reading(const ww_options *given, ww_bounds bounds) {
    ww_options options = *given;
    options.terrain.peak_m = ww_relief_peak_m(&given->terrain);
    options.terrain.land_share = options.terrain.width_km = NAN;
    options.scene.width_px = options.threads = WW_NOT_GIVEN;
    options.terrain.sea_level = 0;
    options.terrain.globe = ww_bounds_wrap(bounds) && isnan(given->terrain.lat_deg[0]) &&
                            isnan(given->terrain.lon_deg[0]) && isnan(given->terrain.width_km);
    if (!options.terrain.globe) {
        options.terrain.lat_deg[0] = bounds.south_deg;
        options.terrain.lat_deg[1] = bounds.north_deg;
    }
    if (!options.terrain.globe && isnan(given->terrain.lon_deg[0])) {
        options.terrain.lon_deg[0] = bounds.west_deg;
        options.terrain.lon_deg[1] = bounds.east_deg;
    }
    options.terrain.relief = WW_RELIEF_KEEP;
    options.terrain.terraces = WW_TERRACES_KEEP;
    WW_EACH_OPTION(option) {
        options.origins[ww_option_index(option)] =
            ww_option_is_default(option, &options) ? WW_FROM_DEFAULT : WW_FROM_PROJECT;
    }
    return options;
}

// The new project is of no use without the files that it names, so they count as inputs. So does
// the map of its planet's project.
static ww_status open_named_files(ww_job *job) {
    WW_EACH_OPTION(option) {
        const char *path =
            option->kind == WW_OPTION_PATH ? *ww_option_text(&job->options, option) : "";
        WW_TRY(path[0] ? ww_open_file(job->world, path, "another file", &(ww_file){0}, job->error)
                       : WW_OK);
    }
    ww_project planet;
    return ww_is_project_name(job->options.planet_file) &&
                   ww_peek_project(job->world, job->options.planet_file, &planet)
               ? ww_open_file(job->world, planet.files[WW_KEY_MAP], "a heightmap", &(ww_file){0},
                              job->error)
               : WW_OK;
}

static ww_status add_png(ww_job *job, const ww_terrain *terrain, const char *project_path) {
    ww_project project = project_of(job, job->request->path);
    project.options = options_for_reading(&job->options, terrain->bounds);
    g_autoptr(GString) text = g_string_new(NULL);
    WW_TRY(format_at(job, project, project_path, text));
    WW_TRY(ww_add_text_output(&job->outputs, project_path, WW_UNNAMED, text->str, job->error));
    WW_TRY(ww_begin_output(&job->outputs, job->request->path, WW_UNNAMED, job->error));
    return ww_encode_grey_png(&job->outputs.current, terrain, (float)project.options.terrain.peak_m,
                              job->error);
}

static ww_status take_as_map(ww_job *job, const ww_terrain *terrain) {
    static const char *const spent[] = {"width", "land-share", "peak", "ruggedness", NULL};
    WW_TRY(ww_world_set_map(job->world, NULL, job->error));
    WW_TRY(ww_world_set_map(job->world,
                            &(ww_heightmap){terrain->width, terrain->height, terrain->elevation_m,
                                            true, true, terrain->bounds},
                            job->error));
    const ww_options unspent = job->world->options;
    for (int i = 0; spent[i]; i++) {
        WW_TRY(ww_world_set(job->world, spent[i], NULL, job->error));
    }
    const ww_status status = ww_world_compute_to(job->world, WW_STAGE_TERRAIN, job->error);
    if (status != WW_OK) { // so that the same request makes the same land
        ww_change_options(job->world, &unspent);
    }
    return status;
}

// Of the file as any other command will read it.
static ww_status report_on(ww_job *job, ww_world *written) {
    const char *report = NULL;
    written->host = job->world->host;
    WW_TRY(ww_read_map(written, job->request->path, job->error));
    written->track_notes = *job->scene.notes; // which its report then lists
    WW_TRY(ww_world_make(written, &(ww_request){"info", .json = true}, &report, job->error));
    ww_print(job, "%s", report);
    return WW_OK;
}

ww_status ww_make_land(ww_job *job) {
    const char *path = job->request->path;
    g_autofree char *project_path = job->format == 0 ? ww_path_beside(path, ".ini") : NULL;
    ww_land_request land;
    WW_TRY(read_land(job, &land));
    WW_TRY(refuse_reading_options(job));
    if (project_path) {
        WW_TRY(open_named_files(job));
        WW_TRY(ww_check_output(&job->outputs, project_path, WW_UNNAMED, job->error));
    } else if (path) {
        warn_of_lost_settings(job);
    }
    ww_terrain terrain;
    WW_TRY(ww_generate(&land, &job->options.terrain, &terrain, &job->arena, job->scene.notes,
                       &job->scene.model->progress, job->error));
    if (!path) {
        return take_as_map(job, &terrain);
    }
    if (project_path) {
        WW_TRY(add_png(job, &terrain, project_path));
    } else {
        WW_TRY(ww_begin_output(&job->outputs, path, WW_UNNAMED, job->error));
        WW_TRY(ww_encode_elevation(&job->outputs.current, &terrain, job->options.planet.radius_km,
                                   job->options.scene.title, job->error));
    }
    if (!job->request->json) {
        return WW_OK;
    }
    WW_TRY(ww_finish_outputs(&job->outputs, WW_OK, job->error));
    ww_world *written = ww_world_create();
    const ww_status status = written ? report_on(job, written) : ww_fail_memory(job->error);
    ww_world_destroy(written);
    return status;
}
