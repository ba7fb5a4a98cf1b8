// Keeps particles even by area of ground. The picture is cut into tiles, each due its share of
// them; new ones are born where a tile is short, and those in a crowded tile age sooner.
#ifndef WW_VIEWER_PARTICLES_SPREAD_H
#define WW_VIEWER_PARTICLES_SPREAD_H

#include "viewer/particles/flow.h"

typedef struct ww_rng {
    uint32_t seed, thrown;
} ww_rng;

// Even in [0, 1).
float ww_throw(ww_rng *dice);

typedef struct ww_spread_tile {
    float share;    // of the ground in view
    float crowding; // what it held over what it was due, at the last count
    int held;
    int next_slot; // while particles are being sorted
} ww_spread_tile;

typedef struct ww_spread {
    int columns, rows, tile_px;
    float tiles_per_px;
    ww_spread_tile *tiles;
    float *shortfalls; // summed from the first tile to each
} ww_spread;

// The caller checks whether the arena has failed.
ww_spread ww_spread_for(ww_arena *arena, const ww_picture_flow *flow);

// Call it when the flow's frame has changed.
void ww_spread_set_ground(ww_spread *spread, const ww_picture_flow *flow);

// Of a point on the picture.
WW_INLINE ww_spread_tile *ww_spread_tile_at(const ww_spread *spread, ww_pixel_point at) {
    return &spread->tiles[(int)(at.y * spread->tiles_per_px) * spread->columns +
                          (int)(at.x * spread->tiles_per_px)];
}

// Weighs what each tile holds against its share of `count`, and empties it for the next count.
void ww_spread_weigh(ww_spread *spread, int count);

// Finds where a new particle should be. It may fail, and always does with no map in view.
bool ww_spread_pick(const ww_spread *spread, const ww_picture_flow *flow, ww_rng *dice,
                    ww_pixel_point *at);

#endif
