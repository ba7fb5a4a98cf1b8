// Finds room for place names. Each in turn takes the best of a few positions that are still free.
#include "render/labels/place_names.h"

static const double CLEARANCE_PT = 2;
static const double EDGE_PT = 5;

// What makes a position worse than the first choice, which costs 0.
static const double COST_PER_STEP = 1;
static const double COST_OF_CROSSING_COAST = 5;
static const double COST_OF_HIDING_MARKER = 40;

typedef struct room {
    const ww_panel *panel;
    ww_placer *taken;
    ww_placer markers; // of every name that is shown, placed yet or not
} room;

// `across` and `down` run from -1 to 1 between the box's sides.
static ww_point point_in(const ww_footprint *box, double across, double down) {
    const double x = across * box->half_width_pt;
    const double y = down * box->half_height_pt;
    return (ww_point){box->centre.x + x * box->along.x - y * box->along.y,
                      box->centre.y + x * box->along.y + y * box->along.x};
}

static bool is_on_map(const ww_frame *frame, const ww_footprint *box) {
    for (int corner = 0; corner < 4; corner++) {
        const ww_point point = point_in(box, corner % 2 ? 1 : -1, corner / 2 ? 1 : -1);
        if (!ww_frame_holds(frame, point, EDGE_PT) || !ww_frame_has_place(frame, point)) {
            return false;
        }
    }
    return true;
}

// 0 if the box is all on land or all at sea, and 1 if it is half on each.
static double coast_crossed(const ww_panel *panel, const ww_footprint *box) {
    enum {
        SAMPLES = 8
    };
    int on_land = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const ww_point point =
            point_in(box, 2.0 * sample / (SAMPLES - 1) - 1, sample % 2 ? 0.5 : -0.5);
        on_land += ww_frame_has_place(&panel->frame, point) &&
                   ww_landscape_ground(panel->landscape, ww_frame_place(&panel->frame, point)).land;
    }
    return 1 - fabs(2.0 * on_land / SAMPLES - 1);
}

// Infinite if the box touches what is placed already. Markers that still wait only add to the cost.
static double crowding(const room *map, const ww_set_name *own, const ww_footprint *box) {
    if (!ww_placer_is_clear(map->taken, box)) {
        return INFINITY;
    }
    int hidden = -ww_footprints_overlap(box, &own->marker);
    for (int index = 0; index < map->markers.count; index++) {
        hidden += ww_footprints_overlap(box, &map->markers.taken[index]);
    }
    return hidden * COST_OF_HIDING_MARKER;
}

typedef struct search {
    const room *map;
    ww_set_name *own;
    double least_cost;
} search;

static void consider(search *best, const ww_footprint *box, double shrink, double cost) {
    if (cost >= best->least_cost || !is_on_map(&best->map->panel->frame, box)) {
        return;
    }
    cost += COST_OF_CROSSING_COAST * coast_crossed(best->map->panel, box);
    cost += cost < best->least_cost ? crowding(best->map, best->own, box) : 0;
    if (cost < best->least_cost) {
        best->least_cost = cost;
        best->own->text = *box;
        best->own->shrink = shrink;
    }
}

// Upper right is best, as Imhof (1975) has it.
static void try_beside_marker(search *best, ww_footprint box) {
    static const ww_point sides[] = {{1, -0.6}, {1, 0.6},   {1, 0},   {-1, -0.6},
                                     {-1, 0.6}, {-1, 0},    {0, -1},  {0, 1},
                                     {0.6, -1}, {-0.6, -1}, {0.6, 1}, {-0.6, 1}};
    const double gap_pt = best->own->marker.half_width_pt + 1;
    const ww_footprint orbit = {best->own->point, box.along, box.half_width_pt + gap_pt,
                                .half_height_pt = box.half_height_pt + gap_pt};
    for (size_t side = 0; side < sizeof sides / sizeof *sides; side++) {
        box.centre = point_in(&orbit, sides[side].x, sides[side].y);
        consider(best, &box, 1, COST_PER_STEP * (double)side / 2);
    }
}

// The name of an area may slide until its place is at its end, step aside, and shrink.
static void try_round_place(search *best, ww_footprint full) {
    const int most_steps = 4;
    const double shrink_per_step = 0.15;
    for (int smaller = 0; smaller < most_steps; smaller++) {
        const double shrink = 1 - shrink_per_step * smaller;
        const ww_footprint home = {best->own->point, full.along, full.half_width_pt * shrink,
                                   .half_height_pt = full.half_height_pt * shrink};
        for (int down = -most_steps; down <= most_steps; down++) {
            for (int across = -most_steps; across <= most_steps; across++) {
                ww_footprint box = home;
                box.centre = point_in(&home, 1.1 * across / most_steps, down);
                consider(best, &box, shrink,
                         COST_PER_STEP * (2 * hypot(across, down) + 4 * smaller));
            }
        }
    }
}

static void find_room(const room *map, const ww_place_name *name, ww_set_name *own) {
    if (!ww_placer_is_clear(map->taken, &own->marker)) {
        return;
    }
    const ww_point size_pt = ww_name_size_pt(name);
    const double angle_rad = -name->angle_deg * WW_RAD_PER_DEG;
    const ww_footprint box = {own->point,
                              {cos(angle_rad), sin(angle_rad)},
                              size_pt.x / 2 + CLEARANCE_PT,
                              .half_height_pt = size_pt.y / 2 + CLEARANCE_PT / 2};
    search best = {map, own, INFINITY};
    (own->marker.half_width_pt > 0 ? try_beside_marker : try_round_place)(&best, box);
    if (isfinite(best.least_cost)) {
        own->fate = WW_NAME_SET;
        ww_placer_take(map->taken, own->text);
        ww_placer_take(map->taken, own->marker);
    }
}

ww_set_name *ww_arrange_names(const ww_panel *panel, const ww_place_names *names, ww_arena *arena,
                              ww_placer *taken) {
    ww_set_name *placed = WW_NEW(arena, ww_set_name, names->count + 1);
    *taken = ww_placer_new(arena, 2 * names->count);
    room map = {panel, taken, ww_placer_new(arena, names->count)};
    if (arena->failed) {
        return NULL;
    }
    for (int index = 0; index < names->count; index++) {
        const ww_place_name *name = &names->all[index];
        if (ww_frame_shows(&panel->frame, name->place)) {
            const ww_point point = ww_frame_point_pt(&panel->frame, name->place);
            const double radius_pt = ww_marker_radius_pt(name);
            placed[index] = (ww_set_name){
                WW_NAME_CROWDED_OUT, point,
                .marker = ww_square_footprint(point, radius_pt > 0 ? radius_pt + 1 : 0)};
            ww_placer_take(&map.markers, placed[index].marker);
        }
    }
    for (ww_name_kind kind = WW_NAME_CAPITAL; kind < WW_NAME_KINDS; kind++) {
        for (int index = 0; index < names->count; index++) {
            if (names->all[index].kind == kind && placed[index].fate != WW_NAME_UNSEEN) {
                find_room(&map, &names->all[index], &placed[index]);
            }
        }
    }
    return placed;
}
