// Finding and naming jets and wakes.
#include <stdlib.h>

#include "climate/model.h"

// A ratio to a wind that is nearly calm means nothing.
static const float CALM_M_PER_S = 1.5F;

// As shares of the open wind. Friction alone slows a wind that has just come ashore, so a wake on
// land must be deeper.
static const float JET_RATIO = 1.2F;
static const float SEA_WAKE_RATIO = 0.7F;
static const float LAND_WAKE_RATIO = 0.55F;
static const float RECOVERY = 0.15F; // a wake ends where the ratio is this much above its limit

enum {
    STEPS_PER_REACH = 12
};

typedef struct search {
    const ww_model *model;
    int month;
    ww_grid cells;
    double reach_km; // within which the ground explains a wind
    float high_m;    // the rise that counts as high ground
} search;

typedef struct reading {
    ww_lat_lon place;
    float m_per_s, open_m_per_s;
    float toward_deg, open_toward_deg;
} reading;

static void read_wind(const search *in, ww_wind_kind kind, ww_lat_lon place, float *m_per_s,
                      float *toward_deg) {
    const ww_wind wind = ww_wind_at(in->model, kind, place.lat_deg, place.lon_deg);
    const bool year = in->month == WW_WHOLE_YEAR;
    const float u = year ? ww_months_mean(&wind.u_m_per_s) : wind.u_m_per_s.in[in->month - 1];
    const float v = year ? ww_months_mean(&wind.v_m_per_s) : wind.v_m_per_s.in[in->month - 1];
    *m_per_s = ww_length(u, v);
    *toward_deg = ww_wind_from_deg(u, v) + 180;
}

static reading read_winds(const search *in, ww_lat_lon place) {
    reading here = {.place = place};
    read_wind(in, WW_WIND_DEFLECTED, place, &here.m_per_s, &here.toward_deg);
    read_wind(in, WW_WIND_GLOBAL, place, &here.open_m_per_s, &here.open_toward_deg);
    return here;
}

static ww_lat_lon travel(const search *in, ww_lat_lon from, double bearing_deg, double reaches) {
    return ww_travel(in->model, from, bearing_deg, reaches * in->reach_km);
}

static float height_m_at(const search *in, ww_lat_lon place) {
    return ww_ground_anywhere(in->model, place).elevation_m;
}

static float highest_m_toward(const search *in, ww_lat_lon from, double bearing_deg,
                              double reaches) {
    float highest_m = height_m_at(in, from);
    for (int step = 1; step <= STEPS_PER_REACH; step++) {
        const ww_lat_lon place = travel(in, from, bearing_deg, reaches * step / STEPS_PER_REACH);
        highest_m = ww_max(highest_m, height_m_at(in, place));
    }
    return highest_m;
}

// `side` is -1 for the wind's left and 1 for its right. A jet peaks a little past what squeezes
// it, so this also looks back.
static float flank_m(const search *in, ww_lat_lon place, double toward_deg, int side) {
    return ww_max(highest_m_toward(in, place, toward_deg + side * 90, 1),
                  highest_m_toward(in, place, toward_deg + side * 125, 1));
}

static bool flank_runs_on(const search *in, const reading *here, int side, float above_m) {
    const ww_lat_lon ahead = travel(in, here->place, here->toward_deg, 1);
    const ww_lat_lon behind = travel(in, here->place, here->toward_deg + 180, 1);
    const double abeam_deg = here->toward_deg + side * 90.0;
    return highest_m_toward(in, ahead, abeam_deg, 1) > above_m &&
           highest_m_toward(in, behind, abeam_deg, 1) > above_m;
}

static float lowest_m_around(const search *in, ww_lat_lon place) {
    float lowest_m = height_m_at(in, place);
    for (int spoke = 0; spoke < 12; spoke++) {
        const ww_lat_lon near = travel(in, place, 30 * spoke, spoke % 2 ? 0.5 : 1);
        lowest_m = ww_min(lowest_m, height_m_at(in, near));
    }
    return lowest_m;
}

// Flanks are measured from the highest ground that the air has just crossed, so that neither a
// summit nor the slope below one passes for a jet. They must also be tall beside the climb to that
// floor, or every notch in a crest would be a gap and every shoulder a corner.
static bool name_jet(const search *in, const reading *here, ww_wind_feature_kind *kind) {
    const float floor_m = highest_m_toward(in, here->place, here->toward_deg + 180, 0.5);
    const float left_m = flank_m(in, here->place, here->toward_deg, -1) - floor_m;
    const float right_m = flank_m(in, here->place, here->toward_deg, 1) - floor_m;
    const float higher_m = ww_max(left_m, right_m);
    if (higher_m < in->high_m) {
        return false;
    }
    const float climb_m = floor_m - lowest_m_around(in, here->place);
    const float lower_m = ww_min(left_m, right_m);
    if (lower_m >= ww_max(in->high_m, higher_m / 4)) {
        *kind = WW_GAP_JET;
        return lower_m >= climb_m / 2;
    }
    const int side = left_m > right_m ? -1 : 1;
    *kind = flank_runs_on(in, here, side, floor_m + higher_m / 2) ? WW_BARRIER_JET : WW_CORNER_JET;
    return higher_m >= 2 * climb_m;
}

// Rough ground slows the wind by itself.
static bool is_level(const search *in, ww_lat_lon place) {
    const ww_ground own = ww_ground_anywhere(in->model, place);
    for (int bearing_deg = 0; own.land && bearing_deg < 360; bearing_deg += 60) {
        const float near_m = height_m_at(in, travel(in, place, bearing_deg, 0.15));
        if (fabsf(near_m - own.elevation_m) > in->high_m / 2) {
            return false;
        }
    }
    return true;
}

static bool is_slack(const search *in, const reading *here, float allowance) {
    const bool land = ww_ground_anywhere(in->model, here->place).land;
    const float ratio = (land ? LAND_WAKE_RATIO : SEA_WAKE_RATIO) + allowance;
    return here->open_m_per_s >= CALM_M_PER_S && here->m_per_s <= ratio * here->open_m_per_s &&
           is_level(in, here->place);
}

static bool rises_toward(const search *in, ww_lat_lon place, double bearing_deg, double reaches) {
    return highest_m_toward(in, place, bearing_deg, reaches) >= height_m_at(in, place) + in->high_m;
}

// Air also slows in front of high ground, but that is no wake.
static bool is_dammed(const search *in, const reading *here) {
    return rises_toward(in, here->place, here->open_toward_deg, 0.5);
}

static bool is_in_lee(const search *in, const reading *here) {
    return rises_toward(in, here->place, here->open_toward_deg + 180, 0.7) && !is_dammed(in, here);
}

static float lost_m_per_s(const reading *here) {
    return here->open_m_per_s - here->m_per_s;
}

// One step downwind, leaning to where the wind is slackest.
static reading follow_wake(const search *in, const reading *from) {
    static const double leans_deg[] = {0, -8, 8, -16, 16};
    reading best = {0};
    for (size_t lean = 0; lean < sizeof leans_deg / sizeof *leans_deg; lean++) {
        const reading next =
            read_winds(in, travel(in, from->place, from->open_toward_deg + leans_deg[lean],
                                  1.0 / STEPS_PER_REACH));
        if (lean == 0 || next.m_per_s * best.open_m_per_s < best.m_per_s * next.open_m_per_s) {
            best = next;
        }
    }
    return best;
}

static bool is_within_wake(const search *in, const reading *here) {
    return ww_bounds_hold(in->cells.bounds, here->place) && is_slack(in, here, RECOVERY) &&
           !is_dammed(in, here);
}

// Returns whether it is long enough to name.
static bool trace_wake(const search *in, reading here, ww_wind_feature *wake) {
    const int fewest_places = 5;
    while (wake->trail_count < WW_MOST_TRAIL_PLACES && is_within_wake(in, &here)) {
        wake->trail[wake->trail_count++] = here.place;
        here = follow_wake(in, &here);
    }
    wake->runs_on =
        wake->trail_count == WW_MOST_TRAIL_PLACES || !ww_bounds_hold(in->cells.bounds, here.place);
    wake->length_km = (float)((wake->trail_count - 1) * in->reach_km / STEPS_PER_REACH);
    return wake->trail_count >= fewest_places;
}

typedef struct candidate {
    float strength_m_per_s; // 0 where there is nothing to name
    ww_wind_feature_kind kind;
    int cell;
} candidate;

static ww_lat_lon place_of(const search *in, int cell) {
    return ww_grid_place(&in->cells, cell % in->cells.width, cell / in->cells.width);
}

// A jet that peaks at the map's edge is named a little way in, where it can be pointed at.
static bool is_at_edge(const search *in, int cell) {
    const int edge_cells = 3;
    const int column = cell % in->cells.width;
    const int row = cell / in->cells.width;
    return column < edge_cells || column >= in->cells.width - edge_cells || row < edge_cells ||
           row >= in->cells.height - edge_cells;
}

static candidate judge(const search *in, int cell) {
    const reading here = read_winds(in, place_of(in, cell));
    candidate found = {.kind = WW_WAKE, .cell = cell};
    if (here.open_m_per_s < CALM_M_PER_S || is_at_edge(in, cell)) {
        return found;
    }
    if (here.m_per_s >= JET_RATIO * here.open_m_per_s) {
        found.strength_m_per_s = name_jet(in, &here, &found.kind) ? -lost_m_per_s(&here) : 0;
    } else if (here.m_per_s < here.open_m_per_s * SEA_WAKE_RATIO && is_slack(in, &here, 0) &&
               is_in_lee(in, &here)) {
        // A wake that lasts outranks a pocket of calm.
        const reading later = read_winds(in, travel(in, here.place, here.open_toward_deg, 0.4));
        found.strength_m_per_s = (lost_m_per_s(&here) + ww_max(lost_m_per_s(&later), 0)) / 2;
    }
    return found;
}

static int strongest_first(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    const int order = ww_compare_floats(&b->strength_m_per_s, &a->strength_m_per_s);
    return order ? order : a->cell - b->cell;
}

static bool is_apart(const search *in, const ww_wind_features *list, ww_lat_lon place) {
    const double reach_rad = in->reach_km / in->model->planet.radius_km;
    bool apart = true;
    for (const ww_wind_feature *other = list->of; apart && other < list->of + list->count;
         other++) {
        apart = ww_great_circle_rad(other->place, place) > 1.5 * reach_rad;
        for (int step = 0; apart && step < other->trail_count; step++) {
            apart = ww_great_circle_rad(other->trail[step], place) > reach_rad;
        }
    }
    return apart;
}

static void offer(const search *in, const candidate *found, ww_wind_features *list) {
    const ww_lat_lon place = place_of(in, found->cell);
    if (list->count == WW_MOST_WIND_FEATURES || !is_apart(in, list, place)) {
        return;
    }
    const reading here = read_winds(in, place);
    ww_wind_feature feature = {found->kind, place, here.m_per_s, .open_m_per_s = here.open_m_per_s};
    if (found->kind != WW_WAKE || trace_wake(in, here, &feature)) {
        list->of[list->count++] = feature;
    }
}

// A hill counts on a map of hills, but not beside a range.
static float high_ground_m(const ww_terrain *view) {
    const ww_grid heights_m = ww_terrain_grid(view);
    return ww_clamp(ww_grid_range(&heights_m).high / 6, 150, 500);
}

// The reach and the cells go by the map's size, and owe nothing to its pixels or hexes.
static search plan_search(const ww_model *model, int month) {
    const double cells_across = 240;
    const double reaches_across = 8;
    const double longest_reach_km = 700;
    const ww_terrain *view = &model->terrains.view;
    const ww_bounds bounds = view->bounds;
    const double width_deg = ww_width_arc_deg(bounds);
    const double height_deg = ww_lat_span_deg(bounds);
    const double across_deg = sqrt(width_deg * height_deg);
    const double across_km = model->planet.radius_km * WW_RAD_PER_DEG * across_deg;
    return (search){model,
                    month,
                    {(int)ceil(cells_across * width_deg / across_deg),
                     (int)ceil(cells_across * height_deg / across_deg), .bounds = bounds},
                    .reach_km = fmin(across_km / reaches_across, longest_reach_km),
                    .high_m = high_ground_m(view)};
}

ww_status ww_find_jets_and_wakes(const ww_model *model, int month, ww_wind_features *jets,
                                 ww_wind_features *wakes, ww_error *error) {
    const search in = plan_search(model, month);
    const int cells = (int)ww_grid_cells(&in.cells);
    ww_arena arena = {0};
    candidate *found = WW_NEW(&arena, candidate, cells);
    if (!found) {
        return ww_fail_memory(error);
    }
#pragma omp parallel for schedule(dynamic, 256)
    for (int cell = 0; cell < cells; cell++) {
        found[cell] = judge(&in, cell);
    }
    qsort(found, (size_t)cells, sizeof *found, strongest_first);
    jets->count = wakes->count = 0;
    for (int rank = 0; rank < cells && found[rank].strength_m_per_s > 0; rank++) {
        offer(&in, &found[rank], found[rank].kind == WW_WAKE ? wakes : jets);
    }
    ww_arena_free(&arena);
    return WW_OK;
}
