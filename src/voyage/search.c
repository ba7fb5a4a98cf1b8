// The earliest day on which a ship can be in each node, by Dijkstra's method.
#include <limits.h>
#include <string.h>

#include "voyage/router.h"

// Pack ice so close that no ship of wood goes in.
static inline bool is_icebound(float ice) {
    return ice > 0.5F;
}

// Nodes that touch may have land between their centres, and the way round it is longer.
static const float detour_factor = 1.25F;

// Within this many cells of the port, legs run straight from it and so take any direction.
static const double direct_cells = 8;

bool ww_prepare_search(ww_search *search, const ww_router *router, ww_arena *arena) {
    const size_t nodes = (size_t)router->graph.node_count;
    *search = (ww_search){
        .router = router,
        .days = WW_NEW(arena, float, nodes),
        .came_from = WW_NEW(arena, int, nodes),
        .settled = WW_NEW(arena, uint8_t, nodes),
        .queue.keys = WW_NEW(arena, uint64_t,
                             nodes * (WW_DIRECTIONS + 1) + router->graph.first_links[nodes])};
    return !arena->failed;
}

bool ww_is_port_icebound(const ww_router *router, const ww_port *port, int month) {
    const ww_season season = ww_season_after(router, month, 0);
    return is_icebound(ww_conditions_of_cell(season, router->graph.nodes[port->node].cell).ice);
}

static void relax(ww_search *search, int node, int came_from, float days) {
    if (days < search->days[node]) {
        search->days[node] = days;
        search->came_from[node] = came_from;
        ww_heap_push(&search->queue, days, node);
    }
}

static void start_at_port(ww_search *search, const ww_port *port) {
    const ww_router *router = search->router;
    const ww_sea_graph *graph = &router->graph;
    const ww_season season = ww_season_after(router, search->month, 0);
    for (int node = 0; node < graph->node_count; node++) {
        const ww_point centre =
            ww_map_point_near(&graph->mask, graph->nodes[node].centre, port->point);
        search->days[node] = INFINITY;
        search->settled[node] = false;
        if (node == port->node ||
            (ww_cells_apart(graph, port->point, centre) < direct_cells &&
             !is_icebound(ww_conditions_of_cell(season, graph->nodes[node].cell).ice) &&
             ww_is_clear(&graph->mask, port->point, centre))) {
            relax(search, node, WW_NO_NODE,
                  (float)ww_arrival_days(router, search->month, 0, port->point, centre));
        }
    }
}

typedef struct departure {
    int node;
    ww_season season;
    ww_conditions sea;
} departure;

static void relax_edge(ww_search *search, const departure *from, int to, float stretch) {
    if (search->settled[to]) {
        return;
    }
    const ww_router *router = search->router;
    const ww_sea_node *nodes = router->graph.nodes;
    const ww_conditions there = ww_conditions_of_cell(from->season, nodes[to].cell);
    if (!is_icebound(there.ice)) {
        const ww_point start = nodes[from->node].centre;
        const ww_point end = ww_map_point_near(&router->graph.mask, nodes[to].centre, start);
        const ww_conditions sea = ww_conditions_between(&from->sea, &there, 0.5F);
        relax(search, to, from->node,
              search->days[from->node] + stretch * ww_step_days(router, &sea, start, end));
    }
}

static void expand_node(ww_search *search, int node) {
    const ww_router *router = search->router;
    const ww_sea_graph *graph = &router->graph;
    departure from = {node, .season = ww_season_after(router, search->month, search->days[node])};
    from.sea = ww_conditions_of_cell(from.season, graph->nodes[node].cell);
    const int *edges = router->edges[node].to;
    for (int direction = 0; direction < WW_DIRECTIONS && edges[direction] != WW_NO_NODE;
         direction++) {
        relax_edge(search, &from, edges[direction], 1);
    }
    for (int link = graph->first_links[node]; link < graph->first_links[node + 1]; link++) {
        relax_edge(search, &from, graph->links[link], detour_factor);
    }
}

void ww_run_search(ww_search *search, const ww_port *from, int month, int goal, double most_days) {
    search->month = month;
    search->queue.count = 0;
    start_at_port(search, from);
    const bool can_leave = !ww_is_port_icebound(search->router, from, month);
    while (can_leave && search->queue.count > 0) {
        const int node = ww_heap_pop(&search->queue);
        if (search->settled[node]) {
            continue;
        }
        search->settled[node] = true;
        if (node == goal || search->days[node] > most_days) {
            return;
        }
        expand_node(search, node);
    }
}

// From a search's chain of nodes to the track that a ship would sail.

void ww_add_turn(ww_ship_track *track, const ww_sea_mask *mask, ww_point turn) {
    if (track->count == track->room) {
        const int room = 2 * track->room + 64;
        ww_point *turns = WW_NEW(track->arena, ww_point, room);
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
        track->count > 0 ? ww_map_point_near(mask, turn, track->turns[track->count - 1]) : turn;
    track->count++;
}

// A flood over the pixels of two nodes that touch, or of one.
typedef struct channel {
    const ww_sea_graph *graph;
    int nodes[2];
    int cell_pixels; // at most
    int *queue;      // with room for two cells
    int *came_from;  // for each of their pixels: the one that the flood came from, or -1
} channel;

// NULL for a pixel that lies in neither node.
static int *came_from_of(const channel *way, int pixel) {
    const int node = ww_node_of(way->graph, pixel);
    if (node != way->nodes[0] && node != way->nodes[1]) {
        return NULL;
    }
    const int width = way->graph->mask.view->width;
    const ww_pixel_box box = ww_box_of_cell(way->graph, way->graph->nodes[node].cell);
    return &way->came_from[(node != way->nodes[0]) * way->cell_pixels +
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
    const ww_sea_mask *mask = &way->graph->mask;
    const ww_grid pixels = {mask->view->width, mask->view->height, .wraps = mask->wraps};
    memset(way->came_from, -1, 2 * (size_t)way->cell_pixels * sizeof *way->came_from);
    way->queue[0] = start;
    floods(way, start, start);
    ww_flood_fill(&(ww_flood){way->queue, 1}, &pixels, clockwise, INT_MAX, floods, way);
}

static void sail_to(ww_ship_track *track, channel *way, ww_point to) {
    const ww_sea_mask *mask = &way->graph->mask;
    const ww_point from = track->turns[track->count - 1];
    if (!ww_is_clear(mask, from, ww_map_point_near(mask, to, from))) {
        const int goal = ww_pixel_of_point(mask, to);
        int pixel = ww_pixel_of_point(mask, from);
        way->nodes[0] = ww_node_of(way->graph, pixel);
        way->nodes[1] = ww_node_of(way->graph, goal);
        flood_from(way, goal);
        ww_add_turn(track, mask, ww_middle_of_pixel(mask, pixel));
        for (const int *back = came_from_of(way, pixel); back && *back >= 0 && pixel != goal;
             back = came_from_of(way, pixel)) {
            pixel = *back;
            ww_add_turn(track, mask, ww_middle_of_pixel(mask, pixel));
        }
    }
    ww_add_turn(track, mask, to);
}

ww_ship_track ww_trace_track(const ww_search *search, const ww_port *from, const ww_port *to,
                             ww_arena *arena) {
    const ww_sea_graph *graph = &search->router->graph;
    const ww_pixel_box largest = ww_box_of_cell(graph, 0);
    channel way = {.graph = graph, .cell_pixels = largest.right * largest.bottom};
    way.queue = WW_NEW(arena, int, 2 * way.cell_pixels);
    way.came_from = WW_NEW(arena, int, 2 * way.cell_pixels);
    int *nodes = WW_NEW(arena, int, graph->node_count);
    ww_ship_track track = {.arena = arena};
    ww_add_turn(&track, &graph->mask, from->point);
    if (arena->failed || !track.turns) {
        return track;
    }
    int count = 0;
    for (int node = to->node; node != WW_NO_NODE; node = search->came_from[node]) {
        nodes[count++] = node;
    }
    while (count > 0 && !arena->failed) {
        sail_to(&track, &way, graph->nodes[nodes[--count]].centre);
    }
    if (!arena->failed) {
        sail_to(&track, &way, to->point);
    }
    return track;
}

enum {
    SWEEPS = 6 // for each length of leg
};

typedef struct smoothing {
    ww_ship_track *track;
    const ww_router *router;
    int month;
} smoothing;

static double arrival(const smoothing *work, double days, ww_point from, ww_point to) {
    return ww_arrival_days(work->router, work->month, days, from, to);
}

// The days that two legs take. Against the wind many courses are nearly as quick, so each per cent
// of detour counts as a little lost time.
static double cost_by(const smoothing *work, double days, ww_point from, ww_point turn,
                      ww_point to) {
    const double detour_weight = 0.05;
    const double taken = arrival(work, arrival(work, days, from, turn), turn, to) - days;
    const ww_sea_mask *mask = &work->router->graph.mask;
    const ww_lat_lon start = ww_place_of_point(mask, from);
    const ww_lat_lon middle = ww_place_of_point(mask, turn);
    const ww_lat_lon end = ww_place_of_point(mask, to);
    const double sailed_rad = ww_great_circle_rad(start, middle) + ww_great_circle_rad(middle, end);
    const double detour = sailed_rad > 0 ? 1 - ww_great_circle_rad(start, end) / sailed_rad : 0;
    return taken * (1 + detour_weight * detour);
}

// Drops each turn that saves less than a share of its two legs' time. Returns whether any went.
static bool drop_turns(const smoothing *work, double least_saving) {
    ww_ship_track *track = work->track;
    ww_point *turns = track->turns;
    const int count = track->count;
    double days = 0;
    track->count = 1;
    for (int i = 1; i < count; i++) {
        const ww_point from = turns[track->count - 1];
        if (i + 1 < count && ww_is_clear(&work->router->graph.mask, from, turns[i + 1])) {
            const double bent = cost_by(work, days, from, turns[i], turns[i + 1]);
            i += arrival(work, days, from, turns[i + 1]) - days <= bent * (1 + least_saving);
        }
        days = arrival(work, days, from, turns[i]);
        turns[track->count++] = turns[i];
    }
    return track->count < count;
}

// Tries the turn a little to each side, and along each leg, which lets it slide up to a headland.
static void move_turn(const smoothing *work, double days, ww_point *turn, double stride) {
    const double least_saving = 2e-5;
    const ww_sea_mask *mask = &work->router->graph.mask;
    const ww_point from = turn[-1];
    const ww_point to = turn[1];
    const ww_point aside = {stride * (from.y - to.y), stride * (to.x - from.x)};
    const ww_point tries[] = {{turn->x + aside.x, turn->y + aside.y},
                              {turn->x - aside.x, turn->y - aside.y},
                              ww_map_point_between(*turn, from, fmin(4 * stride, 0.5)),
                              ww_map_point_between(*turn, to, fmin(4 * stride, 0.5))};
    double best = cost_by(work, days, from, *turn, to) * (1 - least_saving);
    for (size_t i = 0; i < sizeof tries / sizeof *tries; i++) {
        if (ww_is_clear(mask, from, tries[i]) && ww_is_clear(mask, tries[i], to)) {
            const double taken = cost_by(work, days, from, tries[i], to);
            if (taken < best) {
                best = taken;
                *turn = tries[i];
            }
        }
    }
}

static void move_turns(const smoothing *work, double stride) {
    ww_point *turns = work->track->turns;
    double days = 0;
    for (int i = 1; i + 1 < work->track->count; i++) {
        move_turn(work, days, &turns[i], stride);
        days = arrival(work, days, turns[i - 1], turns[i]);
    }
}

static void split_legs(const smoothing *work, double longest_cells) {
    const ww_sea_graph *graph = &work->router->graph;
    const ww_ship_track old = *work->track;
    ww_ship_track split = {.arena = old.arena};
    ww_add_turn(&split, &graph->mask, old.turns[0]);
    for (int i = 1; i < old.count; i++) {
        const double cells = ww_cells_apart(graph, old.turns[i - 1], old.turns[i]);
        const int parts = 1 + (int)(cells / longest_cells);
        for (int part = 1; part <= parts; part++) {
            ww_add_turn(&split, &graph->mask,
                        ww_map_point_between(old.turns[i - 1], old.turns[i], (double)part / parts));
        }
    }
    if (!old.arena->failed) {
        *work->track = split;
    }
}

// A long leg moves a long way in few sweeps, so the track is bent coarsely first.
void ww_smooth_track(ww_ship_track *track, const ww_router *router, int month) {
    static const double leg_cells[] = {24, 12, 6, 3};
    const double noise = 1e-3; // in the time of a leg, from the places at which it is sampled
    const smoothing work = {track, router, month};
    for (size_t level = 0; level < sizeof leg_cells / sizeof *leg_cells; level++) {
        while (level == 0 && drop_turns(&work, noise)) {
        }
        split_legs(&work, leg_cells[level]);
        double stride = 0.1;
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            move_turns(&work, stride);
            stride *= 0.55;
        }
    }
}
