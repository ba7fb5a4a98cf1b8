// What a ww_particles holds. Only the particles' own files and the tests look inside.
#ifndef WW_VIEWER_PARTICLES_STATE_H
#define WW_VIEWER_PARTICLES_STATE_H

#include "viewer/particles/spread.h"
#include "viewer/particles/trails.h"

// A particle takes this long to appear, and as long to vanish.
#define WW_APPEARING_S 0.4F

typedef struct ww_particle {
    ww_pixel_point at;
    float age_s, left_s;
} ww_particle;

struct ww_particles {
    ww_rng dice;
    ww_particle *all; // each is on the picture and the map; as much room again follows, for sorting
    int count, room;
    unsigned steps;
    bool shown;

    ww_arena arena; // holds what follows the picture's size:
    ww_picture_flow flow;
    ww_spread spread;
    ww_trails trails;
};

WW_INLINE ww_pixel_point ww_drifted(ww_pixel_point at, ww_drift drift, float seconds) {
    return (ww_pixel_point){at.x + drift.x_px_per_s * seconds, at.y + drift.y_px_per_s * seconds};
}

// ---- crowd.c ----

// Neighbours in memory then read the same winds, mark the same pixels and take the same branches.
void ww_particles_sort_by_tile(ww_particles *particles);

// Keeps each particle on its ground, and thins them where the new view has squeezed them together.
void ww_particles_carry_over(ww_particles *particles, const ww_frame *from, int wanted);

// `grown` ones start at any age, as if they had always been there.
void ww_particles_replenish(ww_particles *particles, int wanted, bool grown);

// ---- flight.c ----

void ww_particles_move_on(ww_particles *particles, float seconds, bool marking);

// Draws the trails anew, back from their heads.
void ww_particles_retrace(ww_particles *particles);

#endif
