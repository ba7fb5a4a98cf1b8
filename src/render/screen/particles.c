// The particles' lives.
#include <stdlib.h>
#include <string.h>

#include "render/screen/particles.h"

// Where each point of one view lies in the next. A mesh answers without trigonometry, except in the
// cells where it would be out: at the map's edge, its cut and the globe's limb.
enum {
    SHIFT_CELLS = 32 // each way
};

typedef struct view_shift {
    const ww_frame *from, *to;
    ww_pixel_point corners[SHIFT_CELLS + 1][SHIFT_CELLS + 1];
    bool smooth[SHIFT_CELLS][SHIFT_CELLS];
} view_shift;

static const float MOST_ERROR_PX = 0.2F;

static ww_point in_pt(const ww_frame *frame, ww_pixel_point at) {
    return (ww_point){at.x / frame->px_per_pt, at.y / frame->px_per_pt};
}

static ww_pixel_point exactly(const view_shift *shift, ww_point from_pt) {
    const ww_point to_pt = ww_frame_point_pt(shift->to, ww_frame_place(shift->from, from_pt));
    return (ww_pixel_point){(float)(to_pt.x * shift->to->px_per_pt),
                            (float)(to_pt.y * shift->to->px_per_pt)};
}

// NaN off the map.
static ww_pixel_point at_mesh(const view_shift *shift, double column, double row) {
    const ww_point from_pt = {shift->from->width_pt * column / SHIFT_CELLS,
                              shift->from->height_pt * row / SHIFT_CELLS};
    return ww_frame_has_place(shift->from, from_pt) ? exactly(shift, from_pt)
                                                    : (ww_pixel_point){NAN, NAN};
}

static ww_pixel_point between(ww_pixel_point from, ww_pixel_point to, float share) {
    return (ww_pixel_point){ww_mix(from.x, to.x, share), ww_mix(from.y, to.y, share)};
}

static ww_pixel_point in_cell(const view_shift *shift, int column, int row, float east,
                              float south) {
    const ww_pixel_point *upper = &shift->corners[row][column];
    const ww_pixel_point *lower = &shift->corners[row + 1][column];
    return between(between(upper[0], upper[1], east), between(lower[0], lower[1], east), south);
}

// Halfway across the cell, and that far down it.
static bool is_true(const view_shift *shift, int column, int row, float south) {
    const ww_pixel_point exact = at_mesh(shift, column + 0.5, (double)row + south);
    const ww_pixel_point guess = in_cell(shift, column, row, 0.5F, south);
    return ww_length(guess.x - exact.x, guess.y - exact.y) < MOST_ERROR_PX;
}

static void shift_between(view_shift *shift, const ww_frame *from, const ww_frame *to) {
    shift->from = from;
    shift->to = to;
    for (int row = 0; row <= SHIFT_CELLS; row++) {
        for (int column = 0; column <= SHIFT_CELLS; column++) {
            shift->corners[row][column] = at_mesh(shift, column, row);
        }
    }
    for (int row = 0; row < SHIFT_CELLS; row++) {
        for (int column = 0; column < SHIFT_CELLS; column++) {
            // At the middle alone, bends across and down could cancel.
            shift->smooth[row][column] =
                is_true(shift, column, row, 0.5F) && is_true(shift, column, row, 0);
        }
    }
}

static ww_pixel_point shifted(const view_shift *shift, ww_pixel_point at) {
    const float across = at.x * SHIFT_CELLS / (float)shift->from->width_px;
    const float down = at.y * SHIFT_CELLS / (float)shift->from->height_px;
    const int column = ww_clamp_int((int)across, 0, SHIFT_CELLS - 1);
    const int row = ww_clamp_int((int)down, 0, SHIFT_CELLS - 1);
    return shift->smooth[row][column]
               ? in_cell(shift, column, row, across - (float)column, down - (float)row)
               : exactly(shift, in_pt(shift->from, at));
}

// ---- Where they are born, and how they stay evenly spread as the view moves ----

static const float SHORTEST_LIFE_S = 2, LONGEST_LIFE_S = 5;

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
    if (particles->count == 0 ||
        to->projection.window.height > 2 * from->projection.window.height) {
        particles->count = 0;
        return;
    }
    view_shift shift;
    shift_between(&shift, from, to);
    int kept = 0;
    for (int i = 0; i < particles->count; i++) {
        ww_particle particle = particles->all[i];
        particle.at = shifted(&shift, particle.at);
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
        kept += crowding < tolerated || crowding * ww_next_draw(&particles->draws) < 1;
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

// `grown` ones start at any age, as if they had always been there.
static void replenish(ww_particles *particles, int wanted, bool grown) {
    while (particles->count > wanted) {
        const int dropped = (int)((double)ww_next_draw(&particles->draws) * particles->count);
        particles->all[dropped] = particles->all[--particles->count];
    }
    take_count(particles, wanted);
    ww_rng *draws = &particles->draws;
    for (int missing = wanted - particles->count; missing > 0; missing--) {
        ww_particle *born = &particles->all[particles->count];
        const float life_s = ww_mix(SHORTEST_LIFE_S, LONGEST_LIFE_S, ww_next_draw(draws));
        born->age_s = grown ? life_s * ww_next_draw(draws) : 0;
        born->left_s = life_s - born->age_s;
        const bool placed = ww_spread_pick(&particles->spread, &particles->flow, draws, &born->at);
        if (placed && !grown) {
            enter_at_edge(&particles->flow, born);
        }
        particles->count += placed;
    }
}

// ---- How they move, and the strokes that they leave ----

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

// Draws the trails anew, back from their heads.
static void retrace(ww_particles *particles) {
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

static const double USUAL_PT2_EACH = 120;
static const double MOST_DENSITY = 100;
static const float LONGEST_STEP_S = 0.1F;
enum {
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
        particles->draws.seed = seed;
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
    const ww_map_projection *p = &a->projection;
    const ww_map_projection *q = &b->projection;
    return same_size(a, b) && a->bounds.south_deg == b->bounds.south_deg &&
           a->bounds.north_deg == b->bounds.north_deg && a->bounds.west_deg == b->bounds.west_deg &&
           a->bounds.east_deg == b->bounds.east_deg && p->kind == q->kind &&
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

bool ww_particles_draw(ww_particles *particles, const ww_view *view, const ww_flight *flight,
                       const ww_pixels *map, const ww_pixels *pixels) {
    const ww_frame frame = ww_view_frame(view);
    const ww_particle_scene scene = {flight->winds, frame, flight->month, flight->wipe_px,
                                     (int)(ww_particles_usual_count(&frame) *
                                           ww_clamp_double(flight->density, 0, MOST_DENSITY))};
    const bool fits = map->width >= view->width_px && map->height >= view->height_px &&
                      pixels->width >= view->width_px && pixels->height >= view->height_px;
    if (!fits || !ww_particles_step(particles, &scene, flight->seconds)) {
        return false;
    }
    if (particles->shown) {
        ww_trails_draw(&particles->trails,
                       flight->dark_ink ? WW_INK_FOR_PALE_MAPS : WW_INK_FOR_DARK_MAPS, map, pixels);
    }
    for (ptrdiff_t row = 0; !particles->shown && row < view->height_px; row++) {
        memmove(&pixels->argb[row * pixels->stride], &map->argb[row * map->stride],
                sizeof *map->argb * view->width_px);
    }
    return true;
}
