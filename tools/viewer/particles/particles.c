#include "viewer/particles/particles.h"

#include <stdlib.h>
#include <string.h>

#include "viewer/particles/state.h"

static const double USUAL_PT2_EACH = 120;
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
        ww_particles_carry_over(particles, &before, wanted);
        ww_particles_replenish(particles, wanted, true);
    }
    ww_picture_flow_set_wind(&particles->flow, scene);
    if (particles->steps++ % STEPS_PER_SORT == 0) {
        ww_particles_sort_by_tile(particles);
    }
    if (seconds > 0) {
        ww_particles_move_on(particles, ww_min((float)seconds, LONGEST_STEP_S), !moved);
    }
    ww_particles_replenish(particles, wanted, false);
    if (moved) {
        ww_particles_retrace(particles);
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
