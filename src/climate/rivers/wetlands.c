// Wetlands: level ground that a river or a lake floods, most of all near the sea.
#include "climate/rivers/drainage.h"

// The river or lake that a cell drains to.
typedef struct bank {
    float level_m;
    float reach_cells; // how much farther its floods could spread
} bank;

static bank bank_of_water(const ww_drainage *grid, int cell) {
    const float usual_reach_cells = 0.0026F * sqrtf((float)grid->cells);
    const float delta_below_m = 25;
    const float lake_size = 6;
    const float least_size = grid->marks[cell] & WW_CELL_ANY_LAKE ? lake_size : 0;
    const float size = ww_max(grid->flow_m3_per_s[cell] / grid->usual_m3_per_s, least_size);
    const float delta_gain = 1 + ww_smoothstep(delta_below_m, 0, grid->height_m[cell]);
    return (bank){grid->height_m[cell], usual_reach_cells * delta_gain * sqrtf(sqrtf(size))};
}

static bool is_wetland(const ww_drainage *grid, int cell, bank water) {
    const float flood_m = 15;
    const float steepest_m_per_km = 1.6F;
    const float patch_cells = 14;
    const float patchy_cells = 3;
    if (water.reach_cells <= 0 || grid->height_m[cell] > water.level_m + flood_m ||
        (grid->marks[cell] & (WW_CELL_ICE | WW_CELL_SALT | WW_CELL_ANY_LAKE))) {
        return false;
    }
    const float slope_m_per_km = ww_cell_relief_m(grid, cell) / sqrtf(ww_cell_km2(grid, cell));
    const float wetness = ww_min(grid->rain_mm[cell] / grid->open_water_loss_mm[cell], 1);
    const float fitness = wetness * (1 - slope_m_per_km / steepest_m_per_km);
    return fitness > 0 &&
           fitness * water.reach_cells > patchy_cells * ww_patchiness(grid, cell, patch_cells);
}

void ww_mark_wetlands(ww_drainage *grid) {
    bank *banks = WW_NEW(grid->arena, bank, grid->cells);
    for (int index = 0; banks && index < grid->land_cells; index++) {
        const int cell = grid->order[index];
        const int receiver = grid->receiver[cell];
        if (receiver != WW_NO_CELL) {
            banks[cell] = (bank){banks[receiver].level_m, banks[receiver].reach_cells - 1};
        }
        if (grid->marks[cell] & (WW_CELL_RIVER | WW_CELL_ANY_LAKE)) {
            const bank own = bank_of_water(grid, cell);
            banks[cell] = (bank){own.level_m, ww_max(own.reach_cells, banks[cell].reach_cells)};
        }
        grid->marks[cell] |= is_wetland(grid, cell, banks[cell]) ? WW_CELL_WETLAND : 0;
    }
}
