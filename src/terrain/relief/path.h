// Curves over a plane, and the mountain chains that are drawn along them. Lengths are in sides.
#ifndef WW_TERRAIN_RELIEF_PATH_H
#define WW_TERRAIN_RELIEF_PATH_H

#include "terrain/relief/plane.h"

enum {
    WW_PATH_MIDDLE = 40,
    WW_PATH_STEPS = 2 * WW_PATH_MIDDLE + 1,
};

typedef struct ww_spot {
    float across, down;
} ww_spot;

// Headings turn from east toward south.
ww_spot ww_spot_moved(const ww_plane *plane, ww_spot from, float heading_rad, float sides);

// Pushed up to about `reach` by a noise, which is as for ww_plane_noise().
ww_spot ww_spot_warped(const ww_plane *plane, ww_spot from, uint32_t seed, float size, int octaves,
                       float reach);

bool ww_spot_is_on_map(const ww_plane *plane, ww_spot place);
float ww_plane_under(const ww_plane *plane, ww_spot place);

// A main crest that tapers to its ends, and a lesser one that parts from it and joins it again.
// `phase`, from 0 to 1, says where they part.
void ww_draw_chain(const ww_plane *crests, const ww_spot path[WW_PATH_STEPS], float width,
                   float height, float phase);

// Marks the ground within about `room` of a path, so that others can keep clear of it.
void ww_claim_path(const ww_plane *taken, const ww_spot path[WW_PATH_STEPS], float room,
                   float weight);

#endif
