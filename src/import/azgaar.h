// A world of Azgaar's Fantasy Map Generator: a jittered grid of Voronoi cells over a canvas. It is
// drawn as heights (azgaar.c), and thinned to the cells that its other data count by
// (azgaar_pack.c).
#ifndef WW_IMPORT_AZGAAR_H
#define WW_IMPORT_AZGAAR_H

#include "terrain/terrain.h"

enum {
    WW_AZGAAR_LOWEST_LAND = 20,
    WW_AZGAAR_HIGHEST = 100,
};

typedef struct ww_azgaar_cell {
    ww_point at;     // in spacings from the top left; within the cell's own square
    int level;       // 0 to WW_AZGAAR_HIGHEST
    int coast_steps; // 1 and -1 on the two sides of a shore, and -2 for the next water
    int lake;        // its number from 1, or 0
} ww_azgaar_cell;

typedef struct ww_azgaar_lake {
    float level;       // of its surface
    ww_lake_kind kind; // WW_NO_LAKE for a dry bed
} ww_azgaar_lake;

// The pack leaves out the open sea, and has more cells along the shores.
typedef struct ww_pack_cell {
    ww_point at;
    int parent; // in the grid
} ww_pack_cell;

typedef struct ww_azgaar_world {
    int width, height; // of the canvas, in pixels
    int columns, rows;
    double spacing_px;
    ww_azgaar_cell *cells; // by rows from the top left
    ww_azgaar_lake *lakes; // by their numbers
    ww_pack_cell *pack;
    int lake_count, pack_count;
    double exponent;  // land is (level - 18) to this power, in metres
    bool upside_down; // the canvas's top is the map's south
    bool placed;
    ww_bounds bounds;
} ww_azgaar_world;

static inline bool ww_is_land_cell(const ww_azgaar_cell *cell) {
    return cell->level >= WW_AZGAAR_LOWEST_LAND;
}

static inline ww_point ww_in_spacings(const ww_azgaar_world *world, ww_point px) {
    return (ww_point){px.x / world->spacing_px, px.y / world->spacing_px};
}

// The nearest place on the map to a finite position in spacings.
static inline ww_uv ww_azgaar_uv(const ww_azgaar_world *world, ww_point at) {
    const double down = ww_clamp_double(at.y * world->spacing_px / world->height, 0, 1);
    return (ww_uv){(float)ww_clamp_double(at.x * world->spacing_px / world->width, 0, 1),
                   (float)(world->upside_down ? 1 - down : down)};
}

// Fills the canvas with metres, which are above 0 on land and lakes and nowhere else. `lakes` gets
// a ww_lake_kind for each pixel with the north at the top, and may be NULL if the world has none.
ww_status ww_draw_azgaar(const ww_azgaar_world *world, float *heights_m, uint8_t *lakes,
                         ww_arena *scratch, const ww_progress *progress, ww_error *error);

enum {
    WW_MOST_NEARBY = 96
};

// The points round one cell's own.
typedef struct ww_nearby {
    ww_point centre;
    double reach; // in spacings; no border of the cell is looked for further away
    int count;
    int cells[WW_MOST_NEARBY]; // or -1 for a point of the boundary
    ww_point points[WW_MOST_NEARBY];
} ww_nearby;

// Those of the cells up to `reach` squares away, which is at most 3.
void ww_find_nearby(const ww_azgaar_world *world, int cell, int reach, ww_nearby *nearby);

// Whether the cell shares a border with one of them, by its place in the list.
bool ww_borders_on(const ww_nearby *nearby, int index);

// A save does not hold the pack's points, so they are made again by the generator's rule.
// `boundary` is its ring of points outside the canvas. Leaves the world without a pack unless it
// comes to `count` cells, or if the arena fails.
void ww_rebuild_pack(ww_azgaar_world *world, const ww_point *boundary, int boundary_count,
                     int count, ww_arena *arena);

#endif
