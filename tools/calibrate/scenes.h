// What is known of simple shapes, such as the wake of an island. Observed regions are too few and
// too smooth to show all of it, so a fit also pays for any of these that it falls short of.
#ifndef WW_CALIBRATE_SCENES_H
#define WW_CALIBRATE_SCENES_H

#include "tally.h"
#include "windwright.h"

enum {
    SCENES = 10
};

// The world comes back with its globe computed.
ww_status open_scene(int scene, ww_world **world, ww_error *error);

// Of computed worlds. Wind and rain each count only once a region's have been compared.
void compare_scenes(ww_world *const worlds[SCENES], misfit *result);
void print_scenes(const misfit *result);

#endif
