// Adding the water up downstream, and choosing the streams that are worth showing.
#include "climate/rivers/drainage.h"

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
        flow_m3_per_s = ww_flow_across(grid, cell, ww_max(flow_m3_per_s - owed_m3_per_s[cell], 0));
    }
    if (grid->marks[cell] & WW_CELL_OWN) { // it runs even where no rain would feed it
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
void ww_gather_flow(ww_drainage *grid) {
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
    if (grid->marks[cell] & WW_CELL_OWN) {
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
    const int own = (grid->marks[cell] & WW_CELL_OWN) - (grid->marks[other] & WW_CELL_OWN);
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

void ww_choose_rivers(ww_drainage *grid, float abundance) {
    for (int index = grid->land_cells - 1; index >= 0; index--) {
        const int cell = grid->order[index];
        if (!is_river(grid, cell, abundance)) {
            continue;
        }
        grid->marks[cell] |= WW_CELL_RIVER;
        if (grid->main_donor[cell] == WW_NO_CELL &&
            !(grid->marks[cell] & (WW_CELL_OWN | WW_CELL_ANY_LAKE | WW_CELL_INLET))) {
            add_headwater(grid, cell, abundance);
        }
        const int receiver = grid->receiver[cell];
        if (drains_to_land(grid, cell) && !(grid->marks[receiver] & WW_CELL_INLET) &&
            outranks(grid, cell, grid->main_donor[receiver])) {
            grid->main_donor[receiver] = cell;
        }
    }
}
