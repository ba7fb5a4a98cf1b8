#include "viewer/particles.h"

#include <stdlib.h>
#include <string.h>

#include "viewer/particles_state.h"

static const double USUAL_PT2_EACH = 120;
static const float LONGEST_STEP_S = 0.1F;
static const float SHORTEST_LIFE_S = 2, LONGEST_LIFE_S = 5;
static const float APPEARING_S = 0.4F; // and as long to vanish
static const float MOST_CROWDING = 3;  // beyond which a particle ages no faster

// When the view moves, trails are traced back from their heads, so that they stay sharp. They are
// cut short if there are too many strokes to keep up with the pointer.
static const float RETRACED_S = 2.5F * WW_TRAIL_FADE_S;
static const float RETRACING_STEP_S = 0.15F;
static const int MOST_RETRACED_STROKES = 100000;

enum {
    BATCH = 256,
    STEPS_PER_SORT = 8
};

int ww_particles_usual_count(const ww_frame *frame) {
    const int probes = 32;
    int on_map = 0;
    for (int row = 0; row < probes; row++) {
        for (int column = 0; column < probes; column++) {
            on_map +=
                ww_frame_has_place(frame, (ww_point){frame->width_pt * (column + 0.5) / probes,
                                                     frame->height_pt * (row + 0.5) / probes});
        }
    }
    return (int)(frame->width_pt * frame->height_pt * on_map / (probes * probes) / USUAL_PT2_EACH);
}

ww_particles *ww_particles_create(uint32_t seed) {
    ww_particles *particles = calloc(1, sizeof *particles);
    if (particles) {
        particles->dice.seed = seed;
    }
    return particles;
}

void ww_particles_destroy(ww_particles *particles) {
    if (particles) {
        ww_arena_free(&particles->arena);
        free(particles->all);
        free(particles);
    }
}

static bool same_size(const ww_frame *a, const ww_frame *b) {
    return a->width_px == b->width_px && a->height_px == b->height_px &&
           a->px_per_pt == b->px_per_pt;
}

static bool same_view(const ww_frame *a, const ww_frame *b) {
    const ww_lens *p = &a->lens;
    const ww_lens *q = &b->lens;
    return same_size(a, b) && a->bounds.south_deg == b->bounds.south_deg &&
           a->bounds.north_deg == b->bounds.north_deg && a->bounds.west_deg == b->bounds.west_deg &&
           a->bounds.east_deg == b->bounds.east_deg && p->projection == q->projection &&
           p->centre_lon_deg == q->centre_lon_deg && p->centre_sine == q->centre_sine &&
           p->window.left == q->window.left && p->window.top == q->window.top &&
           p->window.width == q->window.width && p->window.height == q->window.height;
}

static bool make_room(ww_particles *particles, const ww_frame *frame, int count) {
    if (!same_size(&particles->flow.frame, frame) || particles->arena.failed) {
        ww_arena_free(&particles->arena);
        particles->flow = ww_picture_flow_for(&particles->arena, frame);
        particles->spread = ww_spread_for(&particles->arena, &particles->flow);
        particles->trails = ww_trails_for(&particles->arena, frame);
    }
    if (count > 0 && count > particles->room) {
        ww_particle *all = realloc(particles->all, 2 * sizeof *all * count);
        if (!all) {
            return false;
        }
        particles->all = all;
        particles->room = count;
    }
    return !particles->arena.failed;
}

static void take_count(ww_particles *particles, int wanted) {
    for (int i = 0; i < particles->count; i++) {
        ww_spread_tile_at(&particles->spread, particles->all[i].at)->held++;
    }
    ww_spread_weigh(&particles->spread, wanted);
}

// Neighbours in memory then read the same winds, mark the same pixels and take the same branches.
static void sort_by_tile(ww_particles *particles) {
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

// Keeps each particle on its ground, and thins them where the new view has squeezed them together.
static void carry_over(ww_particles *particles, const ww_frame *from, int wanted) {
    const ww_frame *to = &particles->flow.frame;
    // After a leap outward, they would be a clump too small for the tiles to even out.
    const bool leapt = to->lens.window.height > 2 * from->lens.window.height;
    int kept = 0;
    for (int i = 0; i < particles->count && !leapt; i++) {
        ww_particle particle = particles->all[i];
        const ww_lat_lon place = ww_frame_place(
            from, (ww_point){particle.at.x / from->px_per_pt, particle.at.y / from->px_per_pt});
        const ww_point at_pt = ww_frame_point_pt(to, place);
        particle.at =
            (ww_pixel_point){(float)(at_pt.x * to->px_per_pt), (float)(at_pt.y * to->px_per_pt)};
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

WW_INLINE ww_pixel_point drifted(ww_pixel_point at, ww_drift drift, float seconds) {
    return (ww_pixel_point){at.x + drift.x_px_per_s * seconds, at.y + drift.y_px_per_s * seconds};
}

// One born just downwind of an edge enters there instead, at full strength, or that edge would be
// bare.
static void enter_at_edge(const ww_picture_flow *flow, ww_particle *born) {
    const int halvings = 6;
    const ww_drift drift = ww_drift_at(flow, born->at);
    if (ww_flow_holds(flow, drifted(born->at, drift, -APPEARING_S))) {
        return;
    }
    born->age_s = APPEARING_S;
    for (int i = 0; i < halvings; i++) {
        const ww_pixel_point upwind = drifted(born->at, drift, -APPEARING_S / (float)(2 << i));
        born->at = ww_flow_holds(flow, upwind) ? upwind : born->at;
    }
}

// `grown` ones start at any age, as if they had always been there.
static void replenish(ww_particles *particles, int wanted, bool grown) {
    while (particles->count > wanted) {
        const int dropped = (int)((double)ww_throw(&particles->dice) * particles->count);
        particles->all[dropped] = particles->all[--particles->count];
    }
    take_count(particles, wanted);
    ww_dice *dice = &particles->dice;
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

// Light airs are fainter, so that the eye finds the strong winds first.
WW_INLINE float strength_of(const ww_particle *particle, float wind_m_per_s) {
    const float calm_strength = 0.7F;
    const float full_m_per_s = 7;
    return ww_clamp(ww_min(particle->age_s, particle->left_s) * (1 / APPEARING_S), 0, 1) *
           ww_min(ww_mix(calm_strength, 1, wind_m_per_s * (1 / full_m_per_s)), 1);
}

// Moves particles on, or back, by the midpoint rule. A loop for each half of it lets the processor
// work on many at once.
WW_VECTORISED static void fly(const ww_picture_flow *flow, ww_particle *batch, int count,
                              float seconds, ww_trail_stroke *strokes) {
    for (int i = 0; i < count; i++) {
        strokes[i].to = drifted(batch[i].at, ww_drift_at(flow, batch[i].at), seconds / 2);
    }
    for (int i = 0; i < count; i++) {
        const ww_drift drift = ww_drift_at(flow, strokes[i].to);
        const ww_particle before = batch[i];
        batch[i] = (ww_particle){drifted(before.at, drift, seconds), before.age_s + seconds,
                                 before.left_s - seconds};
        strokes[i] =
            (ww_trail_stroke){before.at, batch[i].at, strength_of(&before, drift.wind_m_per_s),
                              strength_of(&batch[i], drift.wind_m_per_s), drift.wind_m_per_s};
    }
}

// What leaves one side of a whole planet's flat map comes in at the other.
static bool cross_cut(const ww_picture_flow *flow, ww_pixel_point *at) {
    const ww_frame *frame = &flow->frame;
    const ww_lens *lens = &frame->lens;
    if (lens->shows_globe || !ww_bounds_wrap(frame->bounds)) {
        return false;
    }
    const ww_point point =
        ww_window_point(lens, 1.0 * at->x / frame->width_px, 1.0 * at->y / frame->height_px);
    const double turn = 360 / ww_lens_parallel(lens, point.y).lon_deg_per_unit;
    at->x -= (float)copysign(turn * frame->width_px / lens->window.width, point.x);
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

static void retrace(ww_particles *particles) {
    ww_trails_clear(&particles->trails);
    const int steps = ww_clamp_int(MOST_RETRACED_STROKES / (particles->count + 1), 1,
                                   (int)lroundf(RETRACED_S / RETRACING_STEP_S));
    const float kept = expf(-RETRACING_STEP_S / WW_TRAIL_FADE_S);
    for (int first = 0; first < particles->count; first += BATCH) {
        ww_particle batch[BATCH];
        int count = batch_size(particles, first);
        memcpy(batch, &particles->all[first], sizeof *batch * count);
        float unfaded = 1;
        for (int step = 1; step <= steps; step++) {
            const float ends[2] = {unfaded, step < steps ? unfaded * kept : 0};
            count = advance(particles, batch, count, -RETRACING_STEP_S, ends, batch);
            unfaded *= kept;
        }
    }
}

static void move_on(ww_particles *particles, float seconds, bool marking) {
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

bool ww_particles_step(ww_particles *particles, const ww_particle_scene *scene, double seconds) {
    const ww_frame before = particles->flow.frame;
    const bool moved = !particles->shown || !same_view(&before, &scene->frame);
    const int wanted = scene->field && scene->count > 0 ? scene->count : 0;
    const bool has_room = make_room(particles, &scene->frame, wanted);
    particles->shown = has_room && wanted > 0;
    if (!particles->shown) {
        particles->count = 0;
        return has_room;
    }
    if (moved) {
        ww_picture_flow_set_frame(&particles->flow, &scene->frame);
        ww_spread_set_ground(&particles->spread, &particles->flow);
        carry_over(particles, &before, wanted);
        replenish(particles, wanted, true);
    }
    ww_picture_flow_set_wind(&particles->flow, scene);
    if (particles->steps++ % STEPS_PER_SORT == 0) {
        sort_by_tile(particles);
    }
    if (seconds > 0) {
        move_on(particles, ww_min((float)seconds, LONGEST_STEP_S), !moved);
    }
    replenish(particles, wanted, false);
    if (moved) {
        retrace(particles);
    }
    return true;
}

void ww_particles_draw(const ww_particles *particles, ww_particle_ink ink,
                       const ww_particle_canvas *canvas) {
    if (particles->shown) {
        ww_trails_draw(&particles->trails, ink, canvas);
        return;
    }
    const ww_frame *frame = &particles->flow.frame;
    for (ptrdiff_t row = 0; row < frame->height_px; row++) {
        memmove(&canvas->out[row * canvas->out_stride_px],
                &canvas->map[row * canvas->map_stride_px], sizeof *canvas->out * frame->width_px);
    }
}
