// What becomes of each hollow. A river cuts through a low rim; behind a higher one it fills a lake,
// which overflows or, if it evaporates all that comes in, ends the river in a lake or a salt flat.
#include <string.h>

#include "base/maths.h"
#include "climate/rivers/drainage.h"

static const int least_lake_cells = 8;

typedef struct filler {
    ww_drainage *grid;
    ww_heap heap;
    int *flooded;    // the cells of the lake in hand, in the order in which it covers them
    int *reached_by; // the number of the last lake to touch each cell
    int *drains_by;  // the place in the order, from 1, of the last pass found to drain each cell
    int lakes;
} filler;

typedef struct hollow {
    int pass;    // the cell by which it would overflow
    int deepest; // of the cells that drain there
    bool is_users;
} hollow;

// The hollow behind the cell at `index` in the order.
static hollow survey(const filler *with, int index) {
    const ww_drainage *grid = with->grid;
    const int pass = grid->order[index];
    hollow found = {pass, pass, false};
    for (int i = index + 1; i < grid->land_cells; i++) {
        const int cell = grid->order[i];
        if (grid->height_m[cell] >= grid->height_m[pass]) {
            break;
        }
        found.is_users = found.is_users || (grid->marks[cell] & (WW_CELL_OWN | WW_CELL_GIVEN_LAKE));
        const int receiver = grid->receiver[cell];
        if (receiver == pass ||
            (receiver != WW_NO_CELL && with->drains_by[receiver] == index + 1)) {
            with->drains_by[cell] = index + 1;
            found.deepest =
                grid->height_m[cell] < grid->height_m[found.deepest] ? cell : found.deepest;
        }
    }
    return found;
}

// A large river cuts deeper, though less in a dry land, where it seldom overflows. Rough ground
// hides gorges that are narrower than a cell.
static float cut_m(const ww_drainage *grid, const hollow *basin, float flow_m3_per_s) {
    const float least_m = 20;
    const float m_at_1_m3_per_s = 4.5F;
    const float least_vigour = 0.2F;
    const float per_relief = 1.2F * ww_max((float)grid->columns / (float)grid->terrain->width, 1);
    const float vigour = ww_clamp(
        grid->rain_mm[basin->deepest] / grid->open_water_loss_mm[basin->deepest], least_vigour, 1);
    return least_m + vigour * m_at_1_m3_per_s * sqrtf(flow_m3_per_s) +
           per_relief * ww_cell_relief_m(grid, basin->pass);
}

static float evaporation_m3_per_s(const ww_drainage *grid, int cell) {
    return grid->marks[cell] & WW_CELL_LAKE
               ? 0
               : ww_m3_per_s_of(grid->open_water_loss_mm[cell], ww_cell_km2(grid, cell));
}

typedef struct flood {
    int cells;
    float evaporated_m3_per_s;
} flood;

// Spreads from the deepest cell up to a level, or until it evaporates `most_m3_per_s`.
static flood spread(filler *with, int deepest, float level_m, float most_m3_per_s,
                    int least_cells) {
    const ww_drainage *grid = with->grid;
    flood water = {0};
    with->reached_by[deepest] = ++with->lakes;
    with->heap.count = 0;
    ww_heap_push(&with->heap, 0, deepest);
    while (with->heap.count > 0 &&
           (water.evaporated_m3_per_s < most_m3_per_s || water.cells < least_cells)) {
        const int cell = ww_heap_pop(&with->heap);
        with->flooded[water.cells++] = cell;
        water.evaporated_m3_per_s += evaporation_m3_per_s(grid, cell);
        const ww_drain_spot centre = ww_cell_centre(grid, cell);
        const ww_drain_spot start = ww_cell_centre(grid, deepest);
        const float roundness_m = 0.01F * ww_length(centre.x - start.x, centre.y - start.y);
        for (int side = 0; side < WW_NEIGHBOURS; side += 2) {
            const int beside = ww_cell_beside(grid, cell, side);
            if (with->reached_by[beside] != with->lakes && grid->height_m[beside] < level_m &&
                !(grid->marks[beside] & WW_CELL_SEA)) {
                with->reached_by[beside] = with->lakes;
                const float above_m = ww_max(grid->height_m[beside] - grid->height_m[deepest], 0);
                ww_heap_push(&with->heap, above_m + roundness_m, beside);
            }
        }
    }
    return water;
}

static void mark_flooded(const filler *with, int count, uint16_t mark) {
    for (int i = 0; i < count; i++) {
        uint16_t *marks = &with->grid->marks[with->flooded[i]];
        *marks |= *marks & WW_CELL_ICE ? 0 : mark;
    }
}

// Turns the way from the deepest cell to the pass round, so that all of the hollow drains inward.
static void close_off(ww_drainage *grid, const hollow *basin) {
    int below = WW_NO_CELL;
    for (int cell = basin->deepest; cell != basin->pass;) {
        const int above = grid->receiver[cell];
        grid->receiver[cell] = below;
        below = cell;
        cell = above;
    }
}

// In a dry land, the floods of wet years leave salt well beyond the lake's usual shore.
static void spread_salt(filler *with, const hollow *basin, float level_m, float inflow_m3_per_s) {
    const float wet_year_gain = 3;
    const ww_drainage *grid = with->grid;
    if (grid->open_water_loss_mm[basin->deepest] > 2 * grid->rain_mm[basin->deepest]) {
        const int least_cells = 2 * least_lake_cells;
        const flood salt =
            spread(with, basin->deepest, level_m, wet_year_gain * inflow_m3_per_s, least_cells);
        mark_flooded(with, salt.cells, WW_CELL_SALT);
    }
}

// Returns how much of the inflow does not reach the pass.
static float settle(filler *with, const hollow *basin, float inflow_m3_per_s) {
    ww_drainage *grid = with->grid;
    const float level_m = grid->height_m[basin->pass] - cut_m(grid, basin, inflow_m3_per_s);
    if (basin->is_users || level_m <= grid->height_m[basin->deepest] ||
        spread(with, basin->deepest, level_m, 0, least_lake_cells).cells < least_lake_cells) {
        return 0;
    }
    flood lake = spread(with, basin->deepest, level_m, inflow_m3_per_s, 0);
    const bool overflows = lake.evaporated_m3_per_s < inflow_m3_per_s;
    if (!overflows) {
        close_off(grid, basin);
        spread_salt(with, basin, level_m, inflow_m3_per_s);
        lake = spread(with, basin->deepest, level_m, inflow_m3_per_s, 0);
    }
    // Land lies below sea level only where the user's water mask says that it is dry.
    const bool shown = lake.cells >= least_lake_cells && grid->height_m[basin->deepest] >= 0;
    mark_flooded(with, shown ? lake.cells : 0, WW_CELL_LAKE);
    return overflows ? lake.evaporated_m3_per_s : inflow_m3_per_s;
}

static bool is_pass(const ww_drainage *grid, int index) {
    const int cell = grid->order[index];
    const int receiver = grid->receiver[cell];
    return index + least_lake_cells < grid->land_cells &&
           grid->height_m[grid->order[index + 1]] < grid->height_m[cell] &&
           grid->receiver[grid->order[index + 1]] == cell &&
           (receiver == WW_NO_CELL || grid->height_m[receiver] <= grid->height_m[cell]);
}

// Works downstream, so that each hollow knows its inflow, and an inner one is settled first.
void ww_fill_basins(ww_drainage *grid) {
    filler with = {grid,
                   {WW_NEW(grid->arena, uint64_t, grid->land_cells + 1), 0},
                   WW_NEW(grid->arena, int, grid->land_cells),
                   WW_NEW(grid->arena, int, grid->cells),
                   .drains_by = WW_NEW(grid->arena, int, grid->cells)};
    if (grid->arena->failed) {
        return;
    }
    float *flow_m3_per_s = grid->flow_m3_per_s;
    for (int index = grid->land_cells - 1; index >= 0; index--) {
        const int cell = grid->order[index];
        if (is_pass(grid, index)) {
            const hollow basin = survey(&with, index);
            flow_m3_per_s[cell] -= settle(&with, &basin, flow_m3_per_s[cell]);
        }
        if (grid->receiver[cell] != WW_NO_CELL) {
            flow_m3_per_s[grid->receiver[cell]] +=
                ww_flow_across(grid, cell, flow_m3_per_s[cell] + grid->runoff_m3_per_s[cell]);
        }
    }
    memset(flow_m3_per_s, 0, (size_t)grid->cells * sizeof *flow_m3_per_s);
}
