// Tells land that is painted in a few flat steps from land that slopes.
#ifndef WW_TERRAIN_STEPS_H
#define WW_TERRAIN_STEPS_H

#include "terrain/terrain.h"

enum {
    WW_MOST_STEPS = 96
};

typedef struct ww_steps {
    int count;
    float height_m[WW_MOST_STEPS]; // lowest first
} ww_steps;

// False if there are not two steps, or too many. Unless `forced`, also if any land slopes.
bool ww_find_steps(const ww_terrain *terrain, bool forced, ww_steps *steps);

int ww_nearest_step(const ww_steps *steps, float height_m);

#endif
