// Keeps labels apart. Each user proposes positions in its own way, and the placer remembers the
// room that has been taken.
#ifndef WW_RENDER_LABELS_PLACER_H
#define WW_RENDER_LABELS_PLACER_H

#include "render/ink/text.h"

// A box turned about its centre.
typedef struct ww_footprint {
    ww_point centre;
    ww_point along; // of length 1
    double half_width_pt, half_height_pt;
    double radius_pt; // two footprints that have one meet as discs
} ww_footprint;

static inline ww_footprint ww_square_footprint(ww_point centre, double half_side_pt) {
    return (ww_footprint){centre, {1, 0}, half_side_pt, .half_height_pt = half_side_pt};
}

bool ww_footprints_overlap(const ww_footprint *one, const ww_footprint *other);

// The unit vector along a direction of any length, or against it, on which text is upright.
ww_point ww_upright(ww_point direction);

// The centre of a level footprint that stands `gap_pt` from a point, toward the unit vector `out`.
ww_point ww_centre_beside(const ww_footprint *box, ww_point point, ww_point out, double gap_pt);

// Saves the context, and puts its origin and its x axis on the footprint's.
void ww_enter_footprint(cairo_t *cr, const ww_footprint *box);

// One that is full, zeroed or from a failed arena places nothing.
typedef struct ww_placer {
    ww_footprint *taken;
    int count, capacity;
} ww_placer;

ww_placer ww_placer_new(ww_arena *arena, int capacity);
bool ww_placer_is_clear(const ww_placer *placer, const ww_footprint *box);

// The first takes the room whatever is there, and the second only if it is clear.
bool ww_placer_take(ww_placer *placer, ww_footprint box);
bool ww_placer_try(ww_placer *placer, ww_footprint box);

#endif
