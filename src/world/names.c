// The place names as a window edits them. Each edit writes a CSV file that only the world holds,
// and points the option `labels` at it, so undo, maps and projects need to know nothing more.
#include <string.h>

#include "world/job.h"

#define EDITED_FOLDER "names as edited "

// The names as they were last read, and what they then followed from.
typedef struct ww_gazetteer {
    const char *path; // NULL if they must be read
    ww_save_labels save_labels;
    unsigned terrain_serial, edit_count;
    ww_place_names names;
    ww_arena arena;
} ww_gazetteer;

void ww_free_gazetteer(ww_gazetteer *gazetteer) {
    if (gazetteer) {
        ww_arena_free(&gazetteer->arena);
        g_free(gazetteer);
    }
}

static ww_status read_names(ww_world *world, ww_place_names *names, ww_arena *arena,
                            ww_error *error) {
    const ww_save_labels asked = world->options.save_labels;
    ww_scene scene = world->scene;
    scene.notes = NULL;
    if (!world->options.labels[0]) {
        return ww_names_of_save(&scene, (int)asked == WW_NOT_GIVEN ? WW_LABELS_ALL : asked, names,
                                arena, error);
    }
    ww_file file;
    WW_TRY(ww_open_file(world, world->options.labels, "a CSV file of place names", &file, error));
    const ww_status status = ww_decode_labels(&file, &scene, names, arena, error);
    ww_close_files(world);
    return status;
}

ww_status ww_names_of_world(ww_world *world, const ww_place_names **names, ww_error *error) {
    WW_TRY(world->has_terrain ? WW_OK : ww_world_compute_to(world, WW_STAGE_TERRAIN, error));
    ww_gazetteer *known = world->gazetteer ? world->gazetteer : g_new0(ww_gazetteer, 1);
    world->gazetteer = known;
    *names = &known->names;
    if (!known->path || strcmp(known->path, world->options.labels) != 0 ||
        known->save_labels != world->options.save_labels ||
        known->terrain_serial != world->terrain_serial) {
        known->path = NULL;
        ww_arena_free(&known->arena);
        WW_TRY(read_names(world, &known->names, &known->arena, error));
        known->path = world->options.labels;
        known->save_labels = world->options.save_labels;
        known->terrain_serial = world->terrain_serial;
    }
    return WW_OK;
}

bool ww_world_name_at(ww_world *world, int index, ww_name *name) {
    const ww_place_names *names = NULL;
    if (ww_names_of_world(world, &names, NULL) != WW_OK || index < 0 || index >= names->count) {
        return false;
    }
    const ww_place_name *own = &names->all[index];
    *name = (ww_name){own->text, ww_name_kind_at((int)own->kind), own->place};
    return true;
}

static gboolean is_forgotten_edit(void *path, void *bytes, void *world) {
    (void)bytes;
    return g_str_has_prefix(path, EDITED_FOLDER) && !ww_may_name_file(world, path);
}

static ww_status hold_names(ww_world *world, const ww_place_name *names, int count,
                            const char **path, ww_error *error) {
    g_autofree char *text = ww_labels_text(&world->scene, names, count);
    const size_t bytes = strlen(text);
    if (count > WW_MOST_NAMES || bytes > WW_MOST_TEXT_FILE_BYTES) {
        return ww_fail(error, WW_BAD_OPTION,
                       "a map can have at most %d names, in a megabyte of text; keep fewer",
                       WW_MOST_NAMES);
    }
    const ww_words name =
        ww_words_of(EDITED_FOLDER "%u/edited-names.csv", ++world->gazetteer->edit_count);
    if (!(*path = ww_keep_text(&world->texts, name.text))) {
        return ww_fail_memory(error);
    }
    g_hash_table_foreach_remove(ww_files_of(world)->held, is_forgotten_edit, world);
    ww_hold_file(world, *path, g_bytes_new_take(g_steal_pointer(&text), bytes));
    return WW_OK;
}

// A file that cannot be read is no reason to leave the map where it is.
ww_status ww_pin_names(ww_world *world, const char **path, ww_error *error) {
    const ww_place_names *names = NULL;
    *path = NULL;
    if (!world->options.labels[0] || g_str_has_prefix(world->options.labels, EDITED_FOLDER) ||
        ww_names_of_world(world, &names, NULL) != WW_OK) {
        return WW_OK;
    }
    return hold_names(world, names->all, names->count + names->off_map_count, path, error);
}

static ww_status take_name(const ww_world *world, const ww_name *given, const char *text,
                           ww_place_name *name, ww_error *error) {
    const double inside_deg = 1e-3; // so that rounding cannot take it off the map
    const ww_bounds map = world->model.terrains.map.bounds;
    name->text = text;
    name->kind = ww_name_kind_of(given->kind ? given->kind : "");
    name->is_optional = false;
    if (ww_text_of(text).length == 0 || g_utf8_strlen(text, -1) > WW_MOST_NAME_LETTERS) {
        return ww_fail(error, WW_BAD_OPTION, "a name needs 1 to %d letters", WW_MOST_NAME_LETTERS);
    }
    if (name->kind == WW_NAME_KINDS) {
        return ww_fail(error, WW_BAD_OPTION, "'%.80s' is no kind of name", given->kind);
    }
    if (!isfinite(given->place.lat_deg + given->place.lon_deg) ||
        !ww_bounds_hold(map, given->place) ||
        !ww_source_pixel_of(&world->scene, given->place.lat_deg, given->place.lon_deg,
                            (double[2]){0})) {
        return ww_fail(error, WW_BAD_OPTION, "that place is off the map; choose one on it");
    }
    const double rim_deg = inside_deg * ww_lat_span_deg(map) / world->model.terrains.map.height;
    name->place = (ww_lat_lon){
        ww_clamp_double(given->place.lat_deg, map.south_deg + rim_deg, map.north_deg - rim_deg),
        ww_clamp_double(ww_bounds_nearest_lon_deg(map, given->place.lon_deg),
                        map.west_deg + rim_deg, map.east_deg - rim_deg)};
    return WW_OK;
}

ww_status ww_world_edit_name(ww_world *world, int index, const ww_name *name, ww_error *error) {
    const ww_place_names *names = NULL;
    WW_TRY(ww_names_of_world(world, &names, error));
    if (index >= names->count || index < (name ? -1 : 0)) {
        return ww_fail(error, WW_BAD_OPTION, "there is no name %d", index);
    }
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(ww_place_name));
    g_array_append_vals(all, names->all, names->count + names->off_map_count);
    g_autofree char *text = ww_printable_line(name && name->text ? name->text : "");
    if (index < 0) {
        index = names->count;
        g_array_insert_vals(all, index, &(ww_place_name){.size = 1}, 1);
    }
    if (name) {
        WW_TRY(take_name(world, name, text, &g_array_index(all, ww_place_name, index), error));
    } else {
        g_array_remove_index(all, index);
    }
    const char *path = NULL;
    WW_TRY(
        hold_names(world, (const ww_place_name *)(void *)all->data, (int)all->len, &path, error));
    return ww_world_edit(world, "labels", path, error);
}
