// Where the particles are born, and how they stay evenly spread as the view moves.
#include "viewer/particles/shift.h"
#include "viewer/particles/state.h"

static const float SHORTEST_LIFE_S = 2, LONGEST_LIFE_S = 5;

static void take_count(ww_particles *particles, int wanted) {
    for (int i = 0; i < particles->count; i++) {
        ww_spread_tile_at(&particles->spread, particles->all[i].at)->held++;
    }
    ww_spread_weigh(&particles->spread, wanted);
}

void ww_particles_sort_by_tile(ww_particles *particles) {
    ww_spread *spread = &particles->spread;
    const int tiles = spread->columns * spread->rows;
    ww_particle *unsorted = &particles->all[particles->room];
    for (int i = 0; i < particles->count; i++) {
        unsorted[i] = particles->all[i];
        ww_spread_tile_at(spread, unsorted[i].at)->held++;
    }
    for (int i = 0, first = 0; i < tiles; i++) {
        spread->tiles[i].next_slot = first;
        first += spread->tiles[i].held;
        spread->tiles[i].held = 0;
    }
    for (int i = 0; i < particles->count; i++) {
        particles->all[ww_spread_tile_at(spread, unsorted[i].at)->next_slot++] = unsorted[i];
    }
}

void ww_particles_carry_over(ww_particles *particles, const ww_frame *from, int wanted) {
    const ww_frame *to = &particles->flow.frame;
    // After a leap outward, they would be a clump too small for the tiles to even out.
    if (particles->count == 0 ||
        to->projection.window.height > 2 * from->projection.window.height) {
        particles->count = 0;
        return;
    }
    ww_shift shift;
    ww_shift_between(&shift, from, to);
    int kept = 0;
    for (int i = 0; i < particles->count; i++) {
        ww_particle particle = particles->all[i];
        particle.at = ww_shifted(&shift, particle.at);
        particles->all[kept] = particle;
        kept += ww_flow_holds(&particles->flow, particle.at);
    }
    particles->count = kept;
    take_count(particles, wanted);
    const float tolerated = 1.3F; // or chance alone would make many flicker during a drag
    kept = 0;
    for (int i = 0; i < particles->count; i++) {
        const ww_particle particle = particles->all[i];
        particles->all[kept] = particle;
        const float crowding = ww_spread_tile_at(&particles->spread, particle.at)->crowding;
        kept += crowding < tolerated || crowding * ww_throw(&particles->dice) < 1;
    }
    particles->count = kept;
}

// One born just downwind of an edge enters there instead, at full strength, or that edge would be
// bare.
static void enter_at_edge(const ww_picture_flow *flow, ww_particle *born) {
    const int halvings = 6;
    const ww_drift drift = ww_drift_at(flow, born->at);
    if (ww_flow_holds(flow, ww_drifted(born->at, drift, -WW_APPEARING_S))) {
        return;
    }
    born->age_s = WW_APPEARING_S;
    for (int i = 0; i < halvings; i++) {
        const ww_pixel_point upwind =
            ww_drifted(born->at, drift, -WW_APPEARING_S / (float)(2 << i));
        born->at = ww_flow_holds(flow, upwind) ? upwind : born->at;
    }
}

void ww_particles_replenish(ww_particles *particles, int wanted, bool grown) {
    while (particles->count > wanted) {
        const int dropped = (int)((double)ww_throw(&particles->dice) * particles->count);
        particles->all[dropped] = particles->all[--particles->count];
    }
    take_count(particles, wanted);
    ww_rng *dice = &particles->dice;
    for (int missing = wanted - particles->count; missing > 0; missing--) {
        ww_particle *born = &particles->all[particles->count];
        const float life_s = ww_mix(SHORTEST_LIFE_S, LONGEST_LIFE_S, ww_throw(dice));
        born->age_s = grown ? life_s * ww_throw(dice) : 0;
        born->left_s = life_s - born->age_s;
        const bool placed = ww_spread_pick(&particles->spread, &particles->flow, dice, &born->at);
        if (placed && !grown) {
            enter_at_edge(&particles->flow, born);
        }
        particles->count += placed;
    }
}
