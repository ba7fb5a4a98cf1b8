// The terrain made fit to draw at one size: a smooth coast, heights without terraces, and the light
// on the slopes. It is kept no finer than the picture or the terrain, whichever is coarser.
#ifndef WW_RENDER_LANDSCAPE_H
#define WW_RENDER_LANDSCAPE_H

#include "render/lattice.h"

typedef struct ww_landscape {
    ww_lattice shore; // above 0 on land, below at sea
    ww_lattice height_m, depth_m;
    ww_lattice land_light, floor_light;
    ww_lattice land_nearby;
    bool has_floor;
    float px_per_cell;
} ww_landscape;

// The ground under one pixel.
typedef struct ww_spot {
    int column, row;
    ww_lat_lon place;
    ww_ground ground;  // at sea, the floor
    float light;       // -1 in deep shadow, 0 on the level, 1 in full sun
    float land_nearby; // at sea: about 0.5 at the coast, and 0 far from it
} ww_spot;

// A pixel on the coast has a land side and a sea side.
typedef struct ww_pixel_ground {
    float inland_px; // the distance from the coast, negative at sea; true only within a few pixels
    float land_share;
    ww_spot land, sea; // each is valid if it has a share
} ww_pixel_ground;

// Returns false when the arena fails.
bool ww_landscape_build(ww_landscape *landscape, ww_arena *arena, const ww_terrain *terrain,
                        const ww_frame *frame);

ww_pixel_ground ww_landscape_at(const ww_landscape *landscape, const ww_frame *frame, int column,
                                int row);

// As the picture shows it, but with no sea floor.
ww_ground ww_landscape_ground(const ww_landscape *landscape, ww_lat_lon place);

#endif
