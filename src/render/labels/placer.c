#include "render/labels/placer.h"

static double reach_along(const ww_footprint *box, ww_point axis) {
    return box->half_width_pt * fabs(box->along.x * axis.x + box->along.y * axis.y) +
           box->half_height_pt * fabs(box->along.x * axis.y - box->along.y * axis.x);
}

// Two boxes are apart if their shadows are, along a side of either.
bool ww_footprints_overlap(const ww_footprint *one, const ww_footprint *other) {
    if (one->radius_pt > 0 && other->radius_pt > 0) {
        return ww_point_distance(one->centre, other->centre) < one->radius_pt + other->radius_pt;
    }
    const ww_point gap = {other->centre.x - one->centre.x, other->centre.y - one->centre.y};
    const ww_point axes[] = {
        {-one->along.y, one->along.x}, one->along, {-other->along.y, other->along.x}, other->along};
    for (int side = 0; side < 4; side++) {
        const ww_point axis = axes[side];
        if (fabs(gap.x * axis.x + gap.y * axis.y) >=
            reach_along(one, axis) + reach_along(other, axis)) {
            return false;
        }
    }
    return one->half_width_pt > 0 && other->half_width_pt > 0;
}

ww_point ww_upright(ww_point direction) {
    const double angle_rad = remainder(atan2(direction.y, direction.x), WW_PI);
    return (ww_point){cos(angle_rad), sin(angle_rad)};
}

ww_point ww_centre_beside(const ww_footprint *box, ww_point point, ww_point out, double gap_pt) {
    const double reach_pt = gap_pt + reach_along(box, out);
    return (ww_point){point.x + reach_pt * out.x, point.y + reach_pt * out.y};
}

void ww_enter_footprint(cairo_t *cr, const ww_footprint *box) {
    cairo_save(cr);
    cairo_translate(cr, box->centre.x, box->centre.y);
    cairo_rotate(cr, atan2(box->along.y, box->along.x));
}

ww_placer ww_placer_new(ww_arena *arena, int capacity) {
    ww_footprint *taken = WW_NEW(arena, ww_footprint, capacity + 1);
    return (ww_placer){taken, .capacity = taken ? capacity : 0};
}

bool ww_placer_is_clear(const ww_placer *placer, const ww_footprint *box) {
    for (int index = 0; index < placer->count; index++) {
        if (ww_footprints_overlap(box, &placer->taken[index])) {
            return false;
        }
    }
    return true;
}

bool ww_placer_take(ww_placer *placer, ww_footprint box) {
    if (placer->count == placer->capacity) {
        return false;
    }
    placer->taken[placer->count++] = box;
    return true;
}

bool ww_placer_try(ww_placer *placer, ww_footprint box) {
    return placer->count < placer->capacity && ww_placer_is_clear(placer, &box) &&
           ww_placer_take(placer, box);
}
