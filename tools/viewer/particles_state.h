// What a ww_particles holds. Only particles.c and the tests look inside.
#ifndef WW_VIEWER_PARTICLES_STATE_H
#define WW_VIEWER_PARTICLES_STATE_H

#include "viewer/particles_spread.h"
#include "viewer/particles_trails.h"

typedef struct ww_particle {
    ww_pixel_point at;
    float age_s, left_s;
} ww_particle;

struct ww_particles {
    ww_dice dice;
    ww_particle *all; // each is on the picture and the map; as much room again follows, for sorting
    int count, room;
    unsigned steps;
    bool shown;

    ww_arena arena; // holds what follows the picture's size:
    ww_picture_flow flow;
    ww_spread spread;
    ww_trails trails;
};

#endif
