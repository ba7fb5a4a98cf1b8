// How the particles move, and the strokes that they leave.
#include <string.h>

#include "viewer/particles/state.h"

static const float MOST_CROWDING = 3; // beyond which a particle ages no faster

// When the view moves, trails are traced back from their heads, so that they stay sharp. They are
// cut short if there are too many strokes to keep up with the pointer.
static const float RETRACED_S = 2.5F * WW_TRAIL_FADE_S;
static const float RETRACING_STEP_S = 0.15F;
static const float MOST_RETRACED_S = 10000; // of all the particles together

enum {
    BATCH = 256
};

// Light airs are fainter, so that the eye finds the strong winds first.
WW_INLINE float strength_of(const ww_particle *particle, float wind_m_per_s) {
    const float calm_strength = 0.7F;
    const float full_m_per_s = 7;
    return ww_clamp(ww_min(particle->age_s, particle->left_s) * (1 / WW_APPEARING_S), 0, 1) *
           ww_min(ww_mix(calm_strength, 1, wind_m_per_s * (1 / full_m_per_s)), 1);
}

// Moves particles on, or back, by the midpoint rule. A loop for each half of it lets the processor
// work on many at once.
WW_VECTORISED static void fly(const ww_picture_flow *flow, ww_particle *batch, int count,
                              float seconds, ww_trail_stroke *strokes) {
    for (int i = 0; i < count; i++) {
        strokes[i].to = ww_drifted(batch[i].at, ww_drift_at(flow, batch[i].at), seconds / 2);
    }
    for (int i = 0; i < count; i++) {
        const ww_drift drift = ww_drift_at(flow, strokes[i].to);
        const ww_particle before = batch[i];
        batch[i] = (ww_particle){ww_drifted(before.at, drift, seconds), before.age_s + seconds,
                                 before.left_s - seconds};
        strokes[i] =
            (ww_trail_stroke){before.at, batch[i].at, strength_of(&before, drift.wind_m_per_s),
                              strength_of(&batch[i], drift.wind_m_per_s), drift.wind_m_per_s};
    }
}

// What leaves one side of a whole planet's flat map comes in at the other.
static bool cross_cut(const ww_picture_flow *flow, ww_pixel_point *at) {
    const ww_frame *frame = &flow->frame;
    const ww_map_projection *projection = &frame->projection;
    if (projection->shows_globe || !ww_bounds_wrap(frame->bounds)) {
        return false;
    }
    const ww_point point =
        ww_window_point(projection, 1.0 * at->x / frame->width_px, 1.0 * at->y / frame->height_px);
    const double turn = 360 / ww_unproject_parallel(projection, point.y).lon_deg_per_unit;
    at->x -= (float)copysign(turn * frame->width_px / projection->window.width, point.x);
    return ww_flow_holds(flow, *at);
}

// Flies a batch and marks its strokes, whose ends have faded to those shares. Those that live on
// are written to `survivors`, which may overlap the batch, and their number is returned.
static int advance(ww_particles *particles, ww_particle *batch, int count, float seconds,
                   const float unfaded[2], ww_particle *survivors) {
    ww_trail_stroke strokes[BATCH];
    fly(&particles->flow, batch, count, seconds, strokes);
    int marked = 0;
    int alive = 0;
    for (int i = 0; i < count; i++) {
        ww_particle particle = batch[i];
        const bool held = ww_flow_holds(&particles->flow, particle.at);
        strokes[i].from_strength *= unfaded[0];
        strokes[i].to_strength *= unfaded[1];
        strokes[marked] = strokes[i];
        marked += held;
        if (particle.age_s > 0 && particle.left_s > 0 &&
            (held || cross_cut(&particles->flow, &particle.at))) {
            survivors[alive++] = particle;
        }
    }
    ww_trails_mark(&particles->trails, strokes, unfaded[0] > 0 ? marked : 0);
    return alive;
}

static int batch_size(const ww_particles *particles, int first) {
    return ww_clamp_int(particles->count - first, 0, BATCH);
}

void ww_particles_retrace(ww_particles *particles) {
    ww_trails_clear(&particles->trails);
    const float traced_s = ww_min(RETRACED_S, MOST_RETRACED_S / (float)(particles->count + 1));
    const int steps = (int)ww_max(roundf(traced_s / RETRACING_STEP_S), 1);
    const float step_s = ww_min(RETRACING_STEP_S, traced_s);
    const float kept = expf(-step_s / WW_TRAIL_FADE_S);
    for (int first = 0; first < particles->count; first += BATCH) {
        ww_particle batch[BATCH];
        int count = batch_size(particles, first);
        memcpy(batch, &particles->all[first], sizeof *batch * count);
        float unfaded = 1;
        for (int step = 1; step <= steps; step++) {
            const float ends[2] = {unfaded, step < steps ? unfaded * kept : 0};
            count = advance(particles, batch, count, -step_s, ends, batch);
            unfaded *= kept;
        }
    }
}

void ww_particles_move_on(ww_particles *particles, float seconds, bool marking) {
    ww_trails_fade(&particles->trails, seconds);
    const float ends[2] = {marking ? expf(-seconds / WW_TRAIL_FADE_S) : 0, marking ? 1 : 0};
    int alive = 0;
    for (int first = 0; first < particles->count; first += BATCH) {
        ww_particle *batch = &particles->all[first];
        const int count = batch_size(particles, first);
        for (int i = 0; i < count; i++) {
            const float crowding = ww_spread_tile_at(&particles->spread, batch[i].at)->crowding;
            batch[i].left_s -= seconds * (ww_square(ww_clamp(crowding, 1, MOST_CROWDING)) - 1);
        }
        alive += advance(particles, batch, count, seconds, ends, &particles->all[alive]);
    }
    particles->count = alive;
}
