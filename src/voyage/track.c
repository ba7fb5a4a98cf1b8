#include "voyage/track.h"

#include <limits.h>
#include <string.h>

void ww_add_turn(ww_ship_track *track, const ww_coast *coast, ww_fix turn) {
    if (track->count == track->room) {
        const int room = 2 * track->room + 64;
        ww_fix *turns = WW_NEW(track->arena, ww_fix, room);
        if (!turns) {
            return;
        }
        if (track->count > 0) {
            memcpy(turns, track->turns, track->count * sizeof *turns);
        }
        track->turns = turns;
        track->room = room;
    }
    track->turns[track->count] =
        track->count > 0 ? ww_fix_near(coast, turn, track->turns[track->count - 1]) : turn;
    track->count++;
}

// A flood over the pixels of two pools that touch, or of one.
typedef struct channel {
    const ww_waters *waters;
    int pools[2];
    int cell_pixels; // at most
    int *queue;      // with room for two cells
    int *came_from;  // for each of their pixels: the one that the flood came from, or -1
} channel;

// NULL for a pixel that lies in neither pool.
static int *came_from_of(const channel *way, int pixel) {
    const int pool = ww_pool_of(way->waters, pixel);
    if (pool != way->pools[0] && pool != way->pools[1]) {
        return NULL;
    }
    const int width = way->waters->coast.view->width;
    const ww_pixel_box box = ww_box_of_cell(way->waters, way->waters->pools[pool].cell);
    return &way->came_from[(pool != way->pools[0]) * way->cell_pixels +
                           (pixel / width - box.top) * (box.right - box.left) + pixel % width -
                           box.left];
}

static inline bool floods(void *way, int from, int to) {
    int *back = came_from_of(way, to);
    if (!back || *back >= 0) {
        return false;
    }
    *back = from;
    return true;
}

static void flood_from(channel *way, int start) {
    const ww_connectivity clockwise = {4, {WW_TO_EAST, WW_TO_SOUTH, WW_TO_WEST, WW_TO_NORTH}};
    const ww_coast *coast = &way->waters->coast;
    const ww_grid pixels = {coast->view->width, coast->view->height, .wraps = coast->wraps};
    memset(way->came_from, -1, 2 * (size_t)way->cell_pixels * sizeof *way->came_from);
    way->queue[0] = start;
    floods(way, start, start);
    ww_flood_fill(&(ww_flood){way->queue, 1}, &pixels, clockwise, INT_MAX, floods, way);
}

static void sail_to(ww_ship_track *track, channel *way, ww_fix to) {
    const ww_coast *coast = &way->waters->coast;
    const ww_fix from = track->turns[track->count - 1];
    if (!ww_is_clear(coast, from, ww_fix_near(coast, to, from))) {
        const int goal = ww_pixel_of_fix(coast, to);
        int pixel = ww_pixel_of_fix(coast, from);
        way->pools[0] = ww_pool_of(way->waters, pixel);
        way->pools[1] = ww_pool_of(way->waters, goal);
        flood_from(way, goal);
        ww_add_turn(track, coast, ww_middle_of_pixel(coast, pixel));
        for (const int *back = came_from_of(way, pixel); back && *back >= 0 && pixel != goal;
             back = came_from_of(way, pixel)) {
            pixel = *back;
            ww_add_turn(track, coast, ww_middle_of_pixel(coast, pixel));
        }
    }
    ww_add_turn(track, coast, to);
}

ww_ship_track ww_thread_track(const ww_search *search, const ww_port *from, const ww_port *to,
                              ww_arena *arena) {
    const ww_waters *waters = &search->pilot->waters;
    const ww_pixel_box largest = ww_box_of_cell(waters, 0);
    channel way = {.waters = waters, .cell_pixels = largest.right * largest.bottom};
    way.queue = WW_NEW(arena, int, 2 * way.cell_pixels);
    way.came_from = WW_NEW(arena, int, 2 * way.cell_pixels);
    int *pools = WW_NEW(arena, int, waters->pool_count);
    ww_ship_track track = {.arena = arena};
    ww_add_turn(&track, &waters->coast, from->fix);
    if (arena->failed || !track.turns) {
        return track;
    }
    int count = 0;
    for (int pool = to->pool; pool != WW_NO_POOL; pool = search->came_from[pool]) {
        pools[count++] = pool;
    }
    while (count > 0 && !arena->failed) {
        sail_to(&track, &way, waters->pools[pools[--count]].mark);
    }
    if (!arena->failed) {
        sail_to(&track, &way, to->fix);
    }
    return track;
}
