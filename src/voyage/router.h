// What the voyage's files share: a graph of the water, the ship's speed over it, and the search.
#ifndef WW_VOYAGE_ROUTER_H
#define WW_VOYAGE_ROUTER_H

#include "base/maths.h"
#include "grid/grid.h"
#include "terrain/terrain.h"
#include "voyage/voyage.h"

// The view as pixels of land and of water. On one that wraps, a point may lie past either edge.
typedef struct ww_sea_mask {
    const ww_terrain *view;
    bool wraps;
    double pixel_lon_deg, pixel_lat_deg;
    double km_per_deg;
} ww_sea_mask;

ww_sea_mask ww_sea_mask_of(const ww_terrain *view, double radius_km);

ww_point ww_map_point_of(const ww_sea_mask *mask, ww_lat_lon place);
ww_lat_lon ww_place_of_point(const ww_sea_mask *mask, ww_point point);

// The index of the pixel that a point lies in, and the point in the middle of a pixel.
int ww_pixel_of_point(const ww_sea_mask *mask, ww_point point);
ww_point ww_middle_of_pixel(const ww_sea_mask *mask, int pixel);

// Whether a leg stays on the map, and keeps a little way off every pixel of land. Water that meets
// only at a corner is not joined.
bool ww_is_clear(const ww_sea_mask *mask, ww_point from, ww_point to);

// The same place as `point`, on the side of the date line that is nearer to `near`.
static inline ww_point ww_map_point_near(const ww_sea_mask *mask, ww_point point, ww_point near) {
    const double width = mask->view->width;
    if (mask->wraps && fabs(point.x - near.x) > width / 2) {
        point.x -= width * round((point.x - near.x) / width);
    }
    return point;
}

static inline ww_point ww_map_point_between(ww_point from, ww_point to, double share) {
    return (ww_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

enum {
    WW_NO_NODE = -1
};

typedef struct ww_sea_node {
    ww_point centre; // the middle of its most central pixel
    int cell, sea;
    int pixel_count;
} ww_sea_node;

// All the nodes that can be reached from each other.
typedef struct ww_sea {
    int pixel_count;
    bool meets_edge; // of a map that is not the whole planet
} ww_sea;

// The view's water, as waters.c divides it.
typedef struct ww_sea_graph {
    ww_sea_mask mask;
    int columns, rows;
    int node_count;
    ww_sea_node *nodes;
    int *first_nodes;   // of each cell, and one more at the end
    int *largest_nodes; // of each cell, or WW_NO_NODE
    uint16_t *pieces;   // of each pixel of water: which of its cell's nodes it lies in
    int *first_links;   // of each node, and one more at the end
    int *links;         // the nodes that it touches
    ww_sea *seas;
} ww_sea_graph;

// Returns false when out of memory.
bool ww_build_sea_graph(ww_sea_graph *graph, ww_sea_mask mask, int most_cells, ww_arena *arena);

ww_pixel_box ww_box_of_cell(const ww_sea_graph *graph, int cell);

// WW_NO_NODE on land.
int ww_node_of(const ww_sea_graph *graph, int pixel);

// The pixel one step east, south, west or north (0 to 3), or -1 off the map.
int ww_pixel_beside(const ww_sea_mask *mask, int pixel, int side);

enum {
    WW_DIRECTIONS = 32
};

typedef struct ww_sea_edges {
    int to[WW_DIRECTIONS]; // nodes, up to the first WW_NO_NODE
} ww_sea_edges;

// One for each node. Returns NULL when out of memory.
const ww_sea_edges *ww_find_sea_edges(const ww_sea_graph *graph, ww_arena *arena);

#define WW_M_PER_S_PER_KNOT 0.514444F

enum {
    WW_SHIP_ANGLES = 48, // all round, from dead downwind
    WW_MEAN_WINDS = 25,
    WW_SPREADS = 8
};

// Velocity made good (VMG): the best speed toward each angle, whatever the ship then makes
// sideways. These are the sides of the convex hull of its polar, so tacking is part of them.
typedef struct ww_vmg {
    float m_per_s[WW_SHIP_ANGLES];
} ww_vmg;

typedef struct ww_polars {
    float cos[WW_SHIP_ANGLES], sin[WW_SHIP_ANGLES];
    ww_vmg in[WW_MEAN_WINDS][WW_SPREADS];
} ww_polars;

void ww_find_polars(ww_ship ship, ww_polars *polars);

// Vectors point east and north.
typedef struct ww_conditions {
    float wind_m_per_s[2];
    float spread_m_per_s; // the standard deviation of each part of the wind
    float current_m_per_s[2];
    float ice; // the share of the sea
} ww_conditions;

// The time to sail a straight course over the ground. It is always finite.
float ww_sailing_seconds(const ww_polars *polars, const ww_conditions *sea, float east_m,
                         float north_m);

// All that a search needs to know of a world, in any month: its waters, the wind, current and ice
// of each cell, and what the ship makes of them.
typedef struct ww_router {
    ww_sea_graph graph;
    const ww_sea_edges *edges;
    ww_polars *polars;
    ww_conditions *conditions; // of each month, then each cell
    float *pixel_widths_m;     // at the top of each row of pixels, and one more at the end
    float pixel_height_m;
    float days_per_s, months_per_day; // the planet's own days
} ww_router;

// Accepts 1 to 12 and WW_WHOLE_YEAR.
ww_status ww_check_sailing_month(int month, ww_error *error);

// Only the graph, which is enough to find ports. The router lies in the arena.
ww_status ww_start_router(const ww_voyage *voyage, ww_arena *arena, ww_router *router,
                          ww_error *error);

// The edges, the conditions and the polars.
ww_status ww_finish_router(const ww_voyage *voyage, ww_arena *arena, ww_router *router,
                           ww_error *error);

// Two months and the share of the second: a time so many days after the middle of a month (1 to
// 12).
typedef struct ww_season {
    const ww_conditions *earlier, *later;
    float share;
} ww_season;

ww_season ww_season_after(const ww_router *router, int month, double days);

static inline ww_conditions ww_conditions_between(const ww_conditions *from,
                                                  const ww_conditions *to, float share) {
    return (ww_conditions){{ww_mix(from->wind_m_per_s[0], to->wind_m_per_s[0], share),
                            ww_mix(from->wind_m_per_s[1], to->wind_m_per_s[1], share)},
                           ww_mix(from->spread_m_per_s, to->spread_m_per_s, share),
                           {ww_mix(from->current_m_per_s[0], to->current_m_per_s[0], share),
                            ww_mix(from->current_m_per_s[1], to->current_m_per_s[1], share)},
                           ww_mix(from->ice, to->ice, share)};
}

static inline ww_conditions ww_conditions_of_cell(ww_season season, int cell) {
    return ww_conditions_between(&season.earlier[cell], &season.later[cell], season.share);
}

// The days that a short leg takes in conditions that hold all along it.
float ww_step_days(const ww_router *router, const ww_conditions *sea, ww_point from, ww_point to);

// The day on which a leg of any length ends, if it starts on `days`.
double ww_arrival_days(const ww_router *router, int month, double days, ww_point from, ww_point to);

// A leg's length in cells, counted along the axis on which it passes more of them.
double ww_cells_apart(const ww_sea_graph *graph, ww_point from, ww_point to);

typedef struct ww_port {
    ww_lat_lon asked;
    ww_point point;
    int node;
} ww_port;

// Each fails with WW_BAD_OPTION for a place that is off the map or inland. Two ports come back on
// one sea, or fail in the same way.
ww_status ww_find_port(const ww_voyage *voyage, const ww_sea_graph *graph, ww_lat_lon place,
                       ww_port *port, ww_error *error);
ww_status ww_find_ports(const ww_voyage *voyage, const ww_sea_graph *graph, ww_lat_lon from,
                        ww_lat_lon to, ww_port ports[2], ww_error *error);

// Where the ship lies, with a longitude that is near the one asked for.
ww_lat_lon ww_anchorage_of(const ww_sea_mask *mask, const ww_port *port);

typedef struct ww_search {
    const ww_router *router;
    int month;
    float *days;      // of each node
    int *came_from;   // a node, or WW_NO_NODE if the ship came straight from the port
    uint8_t *settled; // whether it was reached
    ww_heap queue;
} ww_search;

// Makes room, which any number of searches can then use in turn. False when out of memory.
bool ww_prepare_search(ww_search *search, const ww_router *router, ww_arena *arena);

// Stops at the node `goal`, which may be WW_NO_NODE, or after `most_days`. From an icebound port
// it reaches nothing.
void ww_run_search(ww_search *search, const ww_port *from, int month, int goal, double most_days);

bool ww_is_port_icebound(const ww_router *router, const ww_port *port, int month);

// Every leg from one turn to the next is clear of land.
typedef struct ww_ship_track {
    ww_point *turns;
    int count, room;
    ww_arena *arena; // check its `failed`
} ww_ship_track;

// Puts the turn on the side of the date line that is nearer to the last one.
void ww_add_turn(ww_ship_track *track, const ww_sea_mask *mask, ww_point turn);

// Follows a search that has reached `to`, pixel by pixel where land lies between two nodes'
// centres.
ww_ship_track ww_trace_track(const ww_search *search, const ww_port *from, const ww_port *to,
                             ww_arena *arena);

// Drops and moves turns for as long as that saves time, which leaves no trace of the grid.
void ww_smooth_track(ww_ship_track *track, const ww_router *router, int month);

#endif
