// Undo and redo. A step keeps the other state of all that it touched, so both just swap the two.
#include <string.h>

#include "world/core/world.h"

enum {
    TILE_PX = 64,
    MOST_HISTORY_BYTES = 256 << 20,
};

typedef struct ww_step {
    ww_arena arena; // holds this struct too
    size_t bytes;
    unsigned serial;
    const ww_option *option; // NULL for a stroke
    ww_options options;
    bool touched[WW_MOST_OPTIONS];
    ww_brushed kind;
    bool made_plane;
    ww_pixel_box box;   // of the file, that the map covered
    ww_pixel_box reach; // of the stroke, on the map
    float **tiles;      // by rows; NULL where the stroke has not been
} ww_step;

static int tiles_along(int pixels) {
    return (pixels + TILE_PX - 1) / TILE_PX;
}

static void free_step(ww_step *step) {
    ww_arena arena = step->arena;
    ww_arena_free(&arena);
}

static void drop_undone(ww_history *history) {
    while (history->count > history->done) {
        free_step(history->steps[--history->count]);
    }
}

static unsigned present_serial(const ww_history *history) {
    return history->done > 0 ? history->steps[history->done - 1]->serial : history->first_serial;
}

void ww_world_end_edit(ww_world *world) {
    world->history.is_open = world->history.in_stroke = false;
}

void ww_mark_saved(ww_world *world, bool saved) {
    ww_world_end_edit(world);
    world->history.saved_serial = saved ? present_serial(&world->history) : ++world->history.serial;
}

bool ww_is_unsaved(const ww_world *world) {
    return present_serial(&world->history) != world->history.saved_serial;
}

void ww_forget_history(ww_world *world) {
    world->history.done = 0;
    drop_undone(&world->history);
    ww_mark_saved(world, true);
}

static size_t history_bytes(const ww_history *history) {
    size_t bytes = 0;
    for (int i = 0; i < history->count; i++) {
        bytes += history->steps[i]->bytes;
    }
    return bytes;
}

static ww_step *open_step(const ww_world *world) {
    return world->history.is_open ? world->history.steps[world->history.done - 1] : NULL;
}

// NULL when out of memory.
static ww_step *add_step(ww_world *world, size_t tiles) {
    ww_history *history = &world->history;
    ww_arena arena = {0};
    ww_step *step = WW_NEW(&arena, ww_step, 1);
    float **kept = WW_NEW(&arena, float *, tiles);
    if (!step || arena.failed) {
        ww_arena_free(&arena);
        return NULL;
    }
    *step = (ww_step){arena, tiles * sizeof *kept, ++history->serial, .options = world->options,
                      .tiles = kept};
    drop_undone(history);
    while (history->count == WW_MOST_STEPS || history_bytes(history) > MOST_HISTORY_BYTES) {
        history->first_serial = history->steps[0]->serial;
        free_step(history->steps[0]);
        memmove(history->steps, history->steps + 1, (size_t)--history->count * sizeof(ww_step *));
    }
    history->steps[history->count++] = step;
    history->done = history->count;
    history->is_open = true;
    return step;
}

static ww_status apply_edit(ww_world *world, ww_options *options, const char *name,
                            const char *value, const ww_option **edited, ww_error *error) {
    WW_TRY(ww_option_find(name, edited, error));
    if (value && (*edited)->kind >= WW_OPTION_TEXT &&
        !(value = ww_keep_text(&world->texts, value))) {
        return ww_fail_memory(error);
    }
    WW_TRY(ww_set_option(options, *edited, value, WW_FROM_EDIT, error));
    WW_EACH_OPTION(option) {
        if (ww_options_are_rivals(*edited, option) && !ww_option_is_default(*edited, options)) {
            (void)ww_set_option(options, option, NULL, WW_FROM_EDIT, NULL);
        }
    }
    return WW_OK;
}

ww_status ww_edit_options(ww_world *world, const char *const *settings, ww_error *error) {
    ww_options options = world->options;
    const ww_option *first = NULL;
    bool changes = false;
    for (const char *const *setting = settings; setting[0]; setting += 2) {
        const ww_option *edited = NULL;
        WW_TRY(apply_edit(world, &options, setting[0], setting[1], &edited, error));
        first = first ? first : edited;
        changes |= !ww_same_option(&options, &world->options, edited);
    }
    if (!changes) {
        return WW_OK;
    }
    ww_step *step = open_step(world);
    if ((!step || step->option != first) && !(step = add_step(world, 0))) {
        return ww_fail_memory(error);
    }
    step->option = first;
    world->history.in_stroke = false;
    WW_EACH_OPTION(option) {
        step->touched[ww_option_index(option)] |=
            !ww_same_option(&options, &world->options, option);
    }
    ww_change_options(world, &options);
    return WW_OK;
}

ww_status ww_world_edit(ww_world *world, const char *name, const char *value, ww_error *error) {
    return ww_edit_options(world, (const char *const[]){name ? name : "", value, NULL}, error);
}

static bool names_file(const ww_options *options, const char *path) {
    WW_EACH_OPTION(option) {
        if (option->kind == WW_OPTION_PATH && strcmp(*ww_option_text(options, option), path) == 0) {
            return true;
        }
    }
    return false;
}

bool ww_may_name_file(const ww_world *world, const char *path) {
    bool named = names_file(&world->options, path);
    for (int i = world->history.count - 1; !named && i >= 0; i--) {
        named = names_file(&world->history.steps[i]->options, path);
    }
    return named;
}

static float **tile_at(const ww_world *world, const ww_step *step, int column, int row) {
    return &step->tiles[row / TILE_PX * tiles_along(world->map.heightmap.width) + column / TILE_PX];
}

float ww_value_before(const ww_world *world, int column, int row) {
    const ww_step *step = open_step(world);
    const float *tile = step ? *tile_at(world, step, column, row) : NULL;
    const float *values = world->strokes[world->history.stroke_kind].values;
    if (tile) {
        return tile[row % TILE_PX * TILE_PX + column % TILE_PX];
    }
    return values ? values[(size_t)row * world->map.heightmap.width + column] : 0;
}

static void exchange_tile(const ww_heightmap *map, float *values, float *tile, int left, int top,
                          bool both_ways) {
    for (int row = top; row < top + TILE_PX && row < map->height; row++) {
        for (int column = left; column < left + TILE_PX && column < map->width; column++) {
            float *kept = &tile[(row - top) * TILE_PX + column - left];
            float *shown = &values[(size_t)row * map->width + column];
            const float other = *kept;
            *kept = *shown;
            *shown = both_ways ? other : *shown;
        }
    }
}

// The step begins only here, so a stroke that changes nothing is none.
float *ww_pixel_to_change(ww_world *world, int column, int row) {
    const ww_heightmap *map = &world->map.heightmap;
    const ww_brushed kind = world->history.stroke_kind;
    ww_step *step = open_step(world);
    if (!step &&
        (step = add_step(world, (size_t)tiles_along(map->width) * tiles_along(map->height)))) {
        step->kind = kind;
        step->box = ww_box_of_map(&world->source.grid, map);
        step->made_plane = !world->strokes[kind].values;
    }
    const ww_pixel_box pixel = {column, row, column + 1, row + 1};
    float *values = step ? ww_open_strokes(world, kind, pixel) : NULL;
    if (!values) {
        return NULL;
    }
    step->reach = ww_pixel_box_union(step->reach, pixel);
    float **tile = tile_at(world, step, column, row);
    if (!*tile && (*tile = WW_NEW(&step->arena, float, TILE_PX *TILE_PX))) {
        step->bytes += sizeof(float) * TILE_PX * TILE_PX;
        exchange_tile(map, values, *tile, column - column % TILE_PX, row - row % TILE_PX, false);
    }
    return *tile ? &values[(size_t)row * map->width + column] : NULL;
}

// An undone edit of the margins takes effect only when the file is read again. If the caller has
// changed them since, the steps no longer fit.
static bool fits_map(ww_world *world, const ww_step *step) {
    if (ww_read_changed_files(world, NULL) != WW_OK) {
        return false;
    }
    const ww_pixel_box box = ww_box_of_map(&world->source.grid, &world->map.heightmap);
    if (memcmp(&box, &step->box, sizeof box) == 0) {
        return true;
    }
    ww_forget_history(world);
    ww_mark_saved(world, false);
    return false;
}

// False when out of memory, or if the map cannot be had as it was.
static bool swap(ww_world *world, ww_step *step) {
    const ww_heightmap *map = &world->map.heightmap;
    if (step->option) {
        ww_options options = world->options;
        WW_EACH_OPTION(option) {
            if (step->touched[ww_option_index(option)]) {
                ww_copy_option(&options, &step->options, option);
            }
        }
        step->options = world->options;
        ww_change_options(world, &options);
        return true;
    }
    float *values = fits_map(world, step) ? ww_open_strokes(world, step->kind, step->reach) : NULL;
    for (int top = 0; values && top < map->height; top += TILE_PX) {
        for (int left = 0; left < map->width; left += TILE_PX) {
            float *tile = *tile_at(world, step, left, top);
            if (tile) {
                exchange_tile(map, values, tile, left, top, true);
            }
        }
    }
    return values != NULL;
}

bool ww_world_undo(ww_world *world) {
    ww_history *history = &world->history;
    ww_world_end_edit(world);
    if (history->done == 0 || !swap(world, history->steps[history->done - 1])) {
        return false;
    }
    const ww_step *step = history->steps[--history->done];
    if (step->made_plane) {
        ww_clear_strokes(world, step->kind);
    }
    return true;
}

bool ww_world_redo(ww_world *world) {
    ww_history *history = &world->history;
    ww_world_end_edit(world);
    const bool redone =
        history->done < history->count && swap(world, history->steps[history->done]);
    history->done += redone;
    return redone;
}

void ww_retract_edit(ww_world *world) {
    ww_history *history = &world->history;
    if (history->done > 0 && history->steps[history->done - 1]->option && ww_world_undo(world)) {
        drop_undone(history);
    }
}
