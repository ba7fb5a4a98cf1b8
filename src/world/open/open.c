// Giving what has been read to the world: a new map, or the files that changed options name.
#include <string.h>

#include "world/open/reading.h"

// Only other margins of the same file leave a way to tell where the strokes belong.
static ww_status carry_strokes(ww_reading *in) {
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

// A path that there was no memory to keep is empty, which would pass for no file.
static ww_status check_paths(const ww_reading *in, ww_status so_far) {
    return in->world->texts.arena.failed ? ww_fail_memory(in->error) : so_far;
}

// What an earlier file brought goes with its option. What the caller gave from memory stays.
static ww_status give_to_world(ww_reading *in, bool keeps_strokes) {
    ww_world *world = in->world;
    const ww_options *earlier = &world->options_read;
    WW_TRY(check_paths(in, WW_OK));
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
static void recover(ww_reading *in) {
    ww_world *world = in->world;
    const char *path = in->project_path;
    const char *typed = in->project.files[WW_KEY_RECOVERS];
    const char *original = ww_kept_path_from(world, path, typed);
    const bool has_project =
        ww_is_project_name(typed) && ww_peek_project(world, original, &in->project) &&
        ww_open_file(world, original, WW_A_PROJECT, &(ww_file){0}, NULL) == WW_OK;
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

static ww_status read_anew(ww_reading *in, const char *path) {
    ww_world *world = in->world;
    WW_TRY(ww_settle_options(in, path));
    WW_TRY(ww_read_named_files(in));
    WW_TRY(ww_read_brushwork(in));
    WW_TRY(give_to_world(in, false));
    ww_forget_history(world);
    world->map_path = in->map_path;
    world->project_path = ww_is_bundle_name(path) ? ww_kept_path(world, path) : in->project_path;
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
static ww_status read_again(ww_reading *in, const char *map_path) {
    ww_world *world = in->world;
    in->options = world->options;
    in->map_path = map_path;
    in->project_path = world->project_path;
    WW_TRY(ww_inherit_from_planet(in));
    WW_TRY(ww_read_named_files(in));
    return give_to_world(in, true);
}

static ww_status with_reading(ww_status (*read)(ww_reading *, const char *), ww_world *world,
                              const char *path, ww_error *error) {
    const double start_s = ww_now_s();
    ww_arena own = {0};
    ww_reading *in = WW_NEW(&own, ww_reading, 1);
    if (!in) {
        return ww_fail_memory(error);
    }
    in->world = world;
    in->error = error;
    in->relocated = g_string_new(NULL);
    const int threads = ww_use_threads(world);
    world->texts.arena.failed = false;
    const ww_status status = check_paths(in, read(in, path));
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
