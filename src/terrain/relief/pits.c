#include "terrain/relief/pits.h"

#include "base/maths.h"

enum {
    MOST_VISITS = 1 << 22, // from one pit; a wider hollow than this is left as it is
    VISITED = 2,           // a mark in `land`, taken off again after each search
    ROWS_PER_REPORT = 256,
};

// The least share of its height that a cut loses at each pixel: a few steps of a float.
static const float least_fall = 4e-7F;

typedef struct visit {
    int pixel, from, steps;
} visit;

typedef struct search {
    ww_terrain *terrain;
    bool wraps;
    visit *visits;
    int count, room;
    ww_heap heap;
} search;

static bool is_on_edge(const search *hunt, int column, int row) {
    return row == 0 || row == hunt->terrain->height - 1 ||
           (!hunt->wraps && (column == 0 || column == hunt->terrain->width - 1));
}

static bool is_pit(const ww_terrain *terrain, int column, int row) {
    const int width = terrain->width;
    const float *own = terrain->elevation_m + (size_t)row * width;
    const int west = column > 0 ? column - 1 : width - 1;
    const int east = column < width - 1 ? column + 1 : 0;
    float lowest = ww_min(own[west], own[east]);
    for (int side = -width; side <= width; side += 2 * width) {
        lowest =
            ww_min(ww_min(lowest, own[side + column]), ww_min(own[side + west], own[side + east]));
    }
    return lowest >= own[column];
}

static void add_visit(search *hunt, visit next) {
    uint8_t *mark = &hunt->terrain->land[next.pixel];
    if (!(*mark & VISITED) && hunt->count < hunt->room) {
        *mark |= VISITED;
        ww_heap_push(&hunt->heap, hunt->terrain->elevation_m[next.pixel], hunt->count);
        hunt->visits[hunt->count++] = next;
    }
}

// An even fall from the pit to the outlet, which is itself lowered only if it is on the edge.
static void cut(const search *hunt, int outlet, float pit_m) {
    float *elevation_m = hunt->terrain->elevation_m;
    const visit end = hunt->visits[outlet];
    const float highest_end_m = pit_m * (1 - least_fall * (float)end.steps);
    const float end_m = ww_min(ww_max(elevation_m[end.pixel], 0.9F * pit_m), highest_end_m);
    for (int at = outlet; at > 0; at = hunt->visits[at].from) {
        const visit step = hunt->visits[at];
        const float bed_m = ww_mix(pit_m, end_m, (float)step.steps / (float)end.steps);
        elevation_m[step.pixel] = ww_min(elevation_m[step.pixel], bed_m);
    }
}

// Floods the hollow, lowest pixel first, until the water finds lower ground or leaves the map.
static void breach(search *hunt, int pit) {
    const int width = hunt->terrain->width;
    const float *elevation_m = hunt->terrain->elevation_m;
    hunt->count = hunt->heap.count = 0;
    add_visit(hunt, (visit){pit, 0, 0});
    while (hunt->heap.count > 0) {
        const int at = ww_heap_pop(&hunt->heap);
        const visit here = hunt->visits[at];
        const int row = here.pixel / width;
        const int column = here.pixel % width;
        if (elevation_m[here.pixel] < elevation_m[pit] * (1 - least_fall * (float)here.steps) ||
            is_on_edge(hunt, column, row)) {
            cut(hunt, at, elevation_m[pit]);
            break;
        }
        const int columns[3] = {column, column > 0 ? column - 1 : width - 1,
                                column < width - 1 ? column + 1 : 0};
        for (int y = row - 1; y <= row + 1; y++) {
            for (int i = 0; i < 3; i++) {
                add_visit(hunt, (visit){y * width + columns[i], at, here.steps + 1});
            }
        }
    }
    for (int i = 0; i < hunt->count; i++) {
        hunt->terrain->land[hunt->visits[i].pixel] &= 1;
    }
}

static ww_status breach_all(search *hunt, const ww_progress *progress, ww_error *error) {
    const ww_terrain *terrain = hunt->terrain;
    for (int row = 0; row < terrain->height; row++) {
        if (row % ROWS_PER_REPORT == 0) {
            WW_TRY(ww_report(progress, "valleys", (double)row / terrain->height, error));
        }
        for (int column = 0; column < terrain->width; column++) {
            const int pixel = row * terrain->width + column;
            if (terrain->land[pixel] && !is_on_edge(hunt, column, row) &&
                is_pit(terrain, column, row)) {
                breach(hunt, pixel);
            }
        }
    }
    return WW_OK;
}

ww_status ww_breach_pits(ww_terrain *terrain, const ww_progress *progress, ww_error *error) {
    const int room = ww_clamp_int(terrain->width * terrain->height, 1, MOST_VISITS);
    ww_arena arena = {0};
    search hunt = {.terrain = terrain,
                   .wraps = ww_bounds_wrap(terrain->bounds),
                   .visits = WW_NEW(&arena, visit, room),
                   .room = room,
                   .heap.keys = WW_NEW(&arena, uint64_t, room)};
    const ww_status status =
        arena.failed ? ww_fail_memory(error) : breach_all(&hunt, progress, error);
    ww_arena_free(&arena);
    return status;
}
