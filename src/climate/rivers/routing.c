// Which way each cell drains. A priority flood climbs inland from the sea and the map's edges,
// always from the lowest cell that it has reached, so it enters every depression by its lowest pass
// (Metz, Mitasova and Harmon 2011). In `order`, a depression's cells therefore follow that pass in
// one unbroken run.
#include "base/noise.h"
#include "climate/rivers/drainage.h"

static const float side_cells[2] = {1, 1.41421356F};

enum {
    QUEUED = -1 // in place of a turn
};

typedef struct search {
    ww_drainage *grid;
    ww_heap heap;
    float lowest_m;
} search;

static void enqueue(search *with, int cell, int from, float surface_m) {
    with->grid->turn[cell] = QUEUED;
    with->grid->receiver[cell] = from;
    with->grid->surface_m[cell] = surface_m;
    ww_heap_push(&with->heap, surface_m, cell);
}

static float ground_m(const search *with, int cell) {
    const float trench_m = 100;
    const ww_drainage *grid = with->grid;
    return grid->marks[cell] & WW_CELL_DRAWN ? 0 : grid->height_m[cell] - with->lowest_m + trench_m;
}

// A flat rises unevenly from its outlet, so that streams wander over it and gather.
static float surface_from(const search *with, int cell, int from, int side) {
    const float level_within_m = 0.01F;
    const float least_rise_m = 0.002F;
    const float most_rise_m = 0.02F;
    const float patch_cells = 9;
    const float own_m = ground_m(with, cell);
    if (own_m < ground_m(with, from) - level_within_m ||
        own_m > with->grid->surface_m[from] + level_within_m) {
        return own_m;
    }
    const float hindrance = ww_square(ww_cell_noise(with->grid, cell, patch_cells));
    return with->grid->surface_m[from] +
           side_cells[side % 2] * ww_mix(least_rise_m, most_rise_m, hindrance);
}

static int sea_beside(const ww_drainage *grid, int cell) {
    for (int turn = 0; turn < WW_NEIGHBOURS; turn++) {
        const int straight_first = 2 * turn % WW_NEIGHBOURS + 2 * turn / WW_NEIGHBOURS;
        const int beside = ww_cell_beside(grid, cell, straight_first);
        if (grid->marks[beside] & WW_CELL_SEA) {
            return beside;
        }
    }
    return WW_NO_CELL;
}

static void enqueue_outlets(search *with) {
    const ww_drainage *grid = with->grid;
    int lowest = WW_NO_CELL;
    with->lowest_m = INFINITY;
    for (int cell = 0; cell < grid->cells; cell++) {
        if (!(grid->marks[cell] & WW_CELL_SEA) && grid->height_m[cell] < with->lowest_m) {
            with->lowest_m = grid->height_m[cell];
            lowest = cell;
        }
    }
    for (int cell = 0; cell < grid->cells; cell++) {
        if (grid->marks[cell] & WW_CELL_SEA) {
            continue;
        }
        const int sea = sea_beside(grid, cell);
        if (sea != WW_NO_CELL || (grid->marks[cell] & WW_CELL_EXIT)) {
            enqueue(with, cell, sea, ground_m(with, cell));
        }
    }
    if (with->heap.count == 0 && lowest != WW_NO_CELL) { // a planet with no sea
        enqueue(with, lowest, WW_NO_CELL, ground_m(with, lowest));
    }
}

void ww_flood_inland(ww_drainage *grid) {
    search with = {grid, .heap = {WW_NEW(grid->arena, uint64_t, grid->land_cells + 1), 0}};
    if (grid->arena->failed) {
        return;
    }
    enqueue_outlets(&with);
    for (int done = 0; with.heap.count > 0; done++) {
        const int cell = ww_heap_pop(&with.heap);
        grid->order[done] = cell;
        grid->turn[cell] = done + 1;
        unsigned fresh = 0; // found without a branch, as no processor could foresee them
#pragma GCC unroll 8
        for (int side = 0; side < WW_NEIGHBOURS; side++) {
            const int beside = ww_cell_beside(grid, cell, side);
            fresh |= (unsigned)((grid->turn[beside] | (grid->marks[beside] & WW_CELL_SEA)) == 0)
                     << side;
        }
        for (; fresh; fresh &= fresh - 1) {
            const int side = __builtin_ctz(fresh);
            const int beside = ww_cell_beside(grid, cell, side);
            enqueue(&with, beside, cell, surface_from(&with, beside, cell, side));
        }
    }
}

// Always taking the steepest of eight ways would comb a slope along the grid. On a plane, the best
// diagonal falls more than the best straight way by the tangent of the angle from that to the true
// downhill. Taking it with just that chance makes the mean course true. The roughness then gathers
// the streams of a smooth slope, but only ever chooses among ways that truly fall.
static int way_down(const ww_drainage *grid, int cell, const float falls_m[WW_NEIGHBOURS]) {
    const float least_share = 0.25F; // of the steepest slope
    float steepest_m = 0;
    for (int side = 0; side < WW_NEIGHBOURS; side++) {
        steepest_m = ww_max(steepest_m, falls_m[side] / side_cells[side % 2]);
    }
    const float rough_m = grid->marks[cell] & WW_CELL_DRAWN ? 0 : steepest_m;
    float best_m[2] = {-INFINITY, -INFINITY}; // straight, diagonal
    int lowest[2] = {WW_NO_CELL, WW_NO_CELL};
    for (int side = 0; side < WW_NEIGHBOURS; side++) {
        if (falls_m[side] > least_share * steepest_m * side_cells[side % 2]) {
            const int beside = ww_cell_beside(grid, cell, side);
            const float lure = grid->roughness[cell] - grid->roughness[beside];
            const float fall_m =
                falls_m[side] + rough_m * ww_soft_clamp(lure, 2 * side_cells[side % 2]);
            lowest[side % 2] = fall_m > best_m[side % 2] ? beside : lowest[side % 2];
            best_m[side % 2] = ww_max(best_m[side % 2], fall_m);
        }
    }
    return lowest[best_m[1] > best_m[0] * (1 + ww_random(grid->seed, (uint32_t)cell))];
}

static void route_cell(ww_drainage *grid, int cell) {
    float falls_m[WW_NEIGHBOURS];
    bool falls_straight = false;
#pragma GCC unroll 8
    for (int side = 0; side < WW_NEIGHBOURS; side++) {
        const int beside = ww_cell_beside(grid, cell, side);
        // Water leaves by an edge, and does not run along it.
        const int open = (grid->turn[beside] > 0) & (grid->turn[beside] < grid->turn[cell]) &
                         !(grid->marks[beside] & grid->marks[cell] & WW_CELL_EXIT);
        falls_m[side] = (float)open * (grid->surface_m[cell] - grid->surface_m[beside]);
        falls_straight |= side % 2 == 0 && falls_m[side] > 0;
    }
    const int first = grid->receiver[cell];
    const int chosen = way_down(grid, cell, falls_m);
    const bool leaves =
        (grid->marks[cell] & WW_CELL_EXIT) && first == WW_NO_CELL && !falls_straight;
    if (chosen != WW_NO_CELL && !leaves &&
        (first == WW_NO_CELL || !(grid->marks[first] & WW_CELL_SEA))) {
        grid->receiver[cell] = chosen;
    }
}

void ww_route_flow(ww_drainage *grid) {
    if (grid->arena->failed) {
        return;
    }
#pragma omp parallel for schedule(dynamic, 4096)
    for (int cell = 0; cell < grid->cells; cell++) {
        if (grid->turn[cell] > 0) {
            route_cell(grid, cell);
        }
    }
}

// Adding the water up downstream, and choosing the streams that are worth showing.

static bool drains_to_land(const ww_drainage *grid, int cell) {
    const int receiver = grid->receiver[cell];
    return receiver != WW_NO_CELL && !(grid->marks[receiver] & WW_CELL_SEA);
}

// A lake's evaporation is owed by the water that leaves it, wherever in the lake that came in.
static void pass_on(ww_drainage *grid, int cell, float *owed_m3_per_s) {
    const float km2 = ww_cell_km2(grid, cell);
    float flow_m3_per_s = grid->flow_m3_per_s[cell] + grid->runoff_m3_per_s[cell];
    const bool in_lake = grid->marks[cell] & WW_CELL_ANY_LAKE;
    if (in_lake) {
        owed_m3_per_s[cell] += ww_m3_per_s_of(grid->open_water_loss_mm[cell], km2);
    } else {
        flow_m3_per_s =
            ww_flow_after_losses(grid, cell, ww_max(flow_m3_per_s - owed_m3_per_s[cell], 0));
    }
    if (grid->marks[cell] & WW_CELL_DRAWN) { // it runs even where no rain would feed it
        flow_m3_per_s = ww_max(flow_m3_per_s, grid->usual_m3_per_s);
    }
    grid->flow_m3_per_s[cell] = flow_m3_per_s;
    grid->catchment_km2[cell] += km2;
    if (drains_to_land(grid, cell)) {
        const int receiver = grid->receiver[cell];
        grid->flow_m3_per_s[receiver] += flow_m3_per_s;
        grid->catchment_km2[receiver] += grid->catchment_km2[cell];
        owed_m3_per_s[receiver] += in_lake ? owed_m3_per_s[cell] : 0;
    }
}

// Closed basins have turned some cells round, so the order is made anew.
void ww_accumulate_flow(ww_drainage *grid) {
    const uint8_t done = UINT8_MAX;
    uint8_t *waiting = WW_NEW(grid->arena, uint8_t, grid->cells);
    float *owed_m3_per_s = WW_NEW(grid->arena, float, grid->cells);
    if (grid->arena->failed) {
        return;
    }
    for (int cell = 0; cell < grid->cells; cell++) {
        if (drains_to_land(grid, cell)) {
            waiting[grid->receiver[cell]]++;
        }
    }
    int left = grid->land_cells;
    for (int start = 0; start < grid->cells; start++) {
        for (int cell = start; waiting[cell] == 0 && !(grid->marks[cell] & WW_CELL_SEA);) {
            pass_on(grid, cell, owed_m3_per_s);
            grid->order[--left] = cell;
            waiting[cell] = done;
            if (drains_to_land(grid, cell)) {
                cell = grid->receiver[cell];
                waiting[cell]--;
            }
        }
    }
}

// Both the flow and the catchment count. By flow alone a wet land would be solid with rivers, and a
// dry one would lack even its greatest.
static bool is_river(const ww_drainage *grid, int cell, float abundance) {
    const float least_source = 0.2F;
    const float least_flow = 0.05F;
    const float flow = abundance * grid->flow_m3_per_s[cell] / grid->usual_m3_per_s;
    const float catchment = abundance * grid->catchment_km2[cell] / grid->usual_km2;
    const int donor = grid->main_donor[cell];
    if (grid->marks[cell] & WW_CELL_DRAWN) {
        return true;
    }
    if (donor != WW_NO_CELL) {
        return abundance == 0 || flow >= least_flow || (grid->marks[cell] & WW_CELL_SALT);
    }
    const bool in_lake = grid->marks[cell] & WW_CELL_ANY_LAKE;
    return flow >= least_source && (in_lake || flow * catchment >= 1);
}

static bool outranks(const ww_drainage *grid, int cell, int other) {
    if (other == WW_NO_CELL) {
        return true;
    }
    const int own = (grid->marks[cell] & WW_CELL_DRAWN) - (grid->marks[other] & WW_CELL_DRAWN);
    return own != 0 ? own > 0 : grid->flow_m3_per_s[cell] > grid->flow_m3_per_s[other];
}

// Follows a river up from where it becomes worth showing to its spring.
static void add_headwater(ww_drainage *grid, int cell, float abundance) {
    const float least_flow = 0.3F;
    const float least_km2 = least_flow * grid->usual_km2 / abundance;
    const float least_m3_per_s =
        least_flow * ww_min(grid->flow_m3_per_s[cell], grid->usual_m3_per_s);
    for (;;) {
        int largest = WW_NO_CELL;
        for (int side = 0; side < WW_NEIGHBOURS; side++) {
            const int beside = ww_cell_beside(grid, cell, side);
            if (grid->receiver[beside] == cell && outranks(grid, beside, largest)) {
                largest = beside;
            }
        }
        if (largest == WW_NO_CELL || grid->flow_m3_per_s[largest] < least_m3_per_s ||
            grid->catchment_km2[largest] < least_flow * least_km2) {
            return;
        }
        grid->main_donor[cell] = largest;
        grid->marks[largest] |= WW_CELL_RIVER;
        cell = largest;
    }
}

static void mark_rivers(ww_drainage *grid, float abundance) {
    for (int index = 0; index < grid->land_cells; index++) {
        grid->marks[grid->order[index]] &= (uint16_t)~WW_CELL_RIVER;
        grid->main_donor[grid->order[index]] = WW_NO_CELL;
    }
    for (int index = grid->land_cells - 1; index >= 0; index--) {
        const int cell = grid->order[index];
        if (!is_river(grid, cell, abundance)) {
            continue;
        }
        grid->marks[cell] |= WW_CELL_RIVER;
        if (grid->main_donor[cell] == WW_NO_CELL &&
            !(grid->marks[cell] & (WW_CELL_DRAWN | WW_CELL_ANY_LAKE | WW_CELL_INLET))) {
            add_headwater(grid, cell, abundance);
        }
        const int receiver = grid->receiver[cell];
        if (drains_to_land(grid, cell) && !(grid->marks[receiver] & WW_CELL_INLET) &&
            outranks(grid, cell, grid->main_donor[receiver])) {
            grid->main_donor[receiver] = cell;
        }
    }
}

// The share of the open land that the marked rivers would hide on a map.
static float inked_share(const ww_drainage *grid) {
    const float usual_breadth_sides = 1.0F / 1600;
    float breadths = 0;
    int open_cells = 1;
    for (int index = 0; index < grid->land_cells; index++) {
        const int cell = grid->order[index];
        if (!(grid->marks[cell] & (WW_CELL_ICE | WW_CELL_ANY_LAKE))) {
            open_cells++;
            breadths += grid->marks[cell] & WW_CELL_RIVER
                            ? ww_river_breadth(grid->flow_m3_per_s[cell], grid->usual_m3_per_s)
                            : 0;
        }
    }
    return breadths * usual_breadth_sides * sqrtf((float)grid->cells) / (float)open_cells;
}

// As a cartographer would, a map of a wet land leaves out rivers that one of a dry land shows. The
// bar is lowered only so far, or a desert would be drawn with rivers that hardly flow.
void ww_choose_rivers(ww_drainage *grid, float abundance) {
    const ww_span wanted = {0.028F, 0.042F};
    const float slack = 1.08F;
    const int most_tries = 4;
    const float least_m3_per_s = grid->usual_m3_per_s / 6;
    mark_rivers(grid, abundance > 0 ? 1 : 0);
    for (int tries = 0; abundance > 0 && tries < most_tries; tries++) {
        const float share = inked_share(grid);
        const float excess = share / ww_clamp(share, wanted.low, wanted.high);
        if (excess < slack && excess * slack > 1) {
            break;
        }
        // Ink goes about as the inverse root of the bar.
        const float gain = ww_max(ww_pow(excess, 1.6F), least_m3_per_s / grid->usual_m3_per_s);
        grid->usual_m3_per_s *= gain;
        grid->usual_km2 *= gain;
        mark_rivers(grid, 1);
    }
    if (abundance > 0 && abundance != 1) {
        mark_rivers(grid, abundance);
    }
}
