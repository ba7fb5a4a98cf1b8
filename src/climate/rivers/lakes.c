// Lakes, salt flats and wetlands.
#include <string.h>

#include "climate/rivers/drainage.h"

// What becomes of each depression. A river cuts through a low rim; behind a higher one it fills a
// lake, which overflows or, if it evaporates all that comes in, ends the river in a lake or a salt
// flat.

static const int least_lake_cells = 8;

typedef struct filler {
    ww_drainage *grid;
    ww_heap heap;
    int *flooded;    // the cells of the lake in hand, in the order in which it covers them
    int *reached_by; // the number of the last lake to touch each cell
    int *drains_by;  // the place in the order, from 1, of the last pass found to drain each cell
    int lakes;
} filler;

typedef struct depression {
    int pass;    // the cell by which it would overflow
    int deepest; // of the cells that drain there
    bool is_users;
} depression;

// The depression behind the cell at `index` in the order.
static depression survey(const filler *with, int index) {
    const ww_drainage *grid = with->grid;
    const int pass = grid->order[index];
    depression found = {pass, pass, false};
    for (int i = index + 1; i < grid->land_cells; i++) {
        const int cell = grid->order[i];
        if (grid->height_m[cell] >= grid->height_m[pass]) {
            break;
        }
        found.is_users =
            found.is_users || (grid->marks[cell] & (WW_CELL_DRAWN | WW_CELL_GIVEN_LAKE));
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
static float incision_m(const ww_drainage *grid, const depression *basin, float flow_m3_per_s) {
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
        const ww_drain_point centre = ww_cell_centre(grid, cell);
        const ww_drain_point start = ww_cell_centre(grid, deepest);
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

// Turns the way from the deepest cell to the pass round, so that all of the depression drains
// inward.
static void close_off(ww_drainage *grid, const depression *basin) {
    int below = WW_NO_CELL;
    for (int cell = basin->deepest; cell != basin->pass;) {
        const int above = grid->receiver[cell];
        grid->receiver[cell] = below;
        below = cell;
        cell = above;
    }
}

// In a dry land, the floods of wet years leave salt well beyond the lake's usual shore.
static void spread_salt(filler *with, const depression *basin, float level_m,
                        float inflow_m3_per_s) {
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
static float settle(filler *with, const depression *basin, float inflow_m3_per_s) {
    ww_drainage *grid = with->grid;
    const float level_m = grid->height_m[basin->pass] - incision_m(grid, basin, inflow_m3_per_s);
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

// Works downstream, so that each depression knows its inflow, and an inner one is settled first.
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
            const depression basin = survey(&with, index);
            flow_m3_per_s[cell] -= settle(&with, &basin, flow_m3_per_s[cell]);
        }
        if (grid->receiver[cell] != WW_NO_CELL) {
            flow_m3_per_s[grid->receiver[cell]] +=
                ww_flow_after_losses(grid, cell, flow_m3_per_s[cell] + grid->runoff_m3_per_s[cell]);
        }
    }
    memset(flow_m3_per_s, 0, (size_t)grid->cells * sizeof *flow_m3_per_s);
}

// Wetlands: level ground that a river or a lake floods, most of all near the sea.

// The river or lake that a cell drains to.
typedef struct floodplain {
    float level_m;
    float reach_cells; // how much farther its floods could spread
} floodplain;

static floodplain floodplain_of(const ww_drainage *grid, int cell) {
    const float usual_reach_cells = 0.0026F * sqrtf((float)grid->cells);
    const float delta_below_m = 25;
    const float lake_size = 6;
    const float least_size = grid->marks[cell] & WW_CELL_ANY_LAKE ? lake_size : 0;
    const float size = ww_max(grid->flow_m3_per_s[cell] / grid->usual_m3_per_s, least_size);
    const float delta_gain = 1 + ww_smoothstep(delta_below_m, 0, grid->height_m[cell]);
    return (floodplain){grid->height_m[cell], usual_reach_cells * delta_gain * sqrtf(sqrtf(size))};
}

static bool is_wetland(const ww_drainage *grid, int cell, floodplain water) {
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
           fitness * water.reach_cells > patchy_cells * ww_cell_noise(grid, cell, patch_cells);
}

void ww_mark_wetlands(ww_drainage *grid) {
    floodplain *plains = WW_NEW(grid->arena, floodplain, grid->cells);
    for (int index = 0; plains && index < grid->land_cells; index++) {
        const int cell = grid->order[index];
        const int receiver = grid->receiver[cell];
        if (receiver != WW_NO_CELL) {
            plains[cell] = (floodplain){plains[receiver].level_m, plains[receiver].reach_cells - 1};
        }
        if (grid->marks[cell] & (WW_CELL_RIVER | WW_CELL_ANY_LAKE)) {
            const floodplain own = floodplain_of(grid, cell);
            plains[cell] =
                (floodplain){own.level_m, ww_max(own.reach_cells, plains[cell].reach_cells)};
        }
        grid->marks[cell] |= is_wetland(grid, cell, plains[cell]) ? WW_CELL_WETLAND : 0;
    }
}

// Lakes, salt flats and wetlands as fields that can be read at any place, with curving shores.

// A 3 by 3 blur. A lake's or a salt flat's cell keeps most of its own share, so that no arm of it
// is lost; a lone cell of wetland fades away.
static void add_cell(const ww_drainage *grid, ww_cover *cover, ww_cover_kind kind, int cell) {
    static const uint8_t weights[WW_COVER_KINDS][3] = {[WW_COVER_LAKE] = {111, 24, 12},
                                                       [WW_COVER_SALT] = {111, 24, 12},
                                                       [WW_COVER_WETLAND] = {47, 32, 20}};
    cover->has_lakes |= kind == WW_COVER_LAKE;
    cover->shares[kind][cell] += weights[kind][0];
    cover->near.classes[cell] |= (uint8_t)(1 << kind);
    for (int side = 0; side < WW_NEIGHBOURS; side++) {
        const int beside = ww_cell_beside(grid, cell, side);
        cover->shares[kind][beside] += weights[kind][1 + side % 2];
        cover->near.classes[beside] |= (uint8_t)(1 << kind);
    }
}

void ww_make_cover(const ww_drainage *grid, ww_cover *cover, ww_arena *arena) {
    static const uint16_t marks[WW_COVER_KINDS] = {WW_CELL_LAKE, WW_CELL_SALT, WW_CELL_WETLAND};
    uint8_t *planes = WW_NEW(arena, uint8_t, (1 + WW_COVER_KINDS) * grid->cells);
    *cover = (ww_cover){
        .near = {grid->columns, grid->rows, grid->terrain->bounds, grid->wraps, .classes = planes}};
    for (ww_cover_kind kind = 0; planes && kind < WW_COVER_KINDS; kind++) {
        cover->shares[kind] = planes + (size_t)(1 + kind) * (size_t)grid->cells;
        for (int index = 0; index < grid->land_cells; index++) {
            if (grid->marks[grid->order[index]] & marks[kind]) {
                add_cell(grid, cover, kind, grid->order[index]);
            }
        }
    }
}

typedef struct position {
    int column, row;
    float east, south; // of that cell's centre
} position;

static inline position position_of(const ww_cover *cover, double lat_deg, double lon_deg) {
    const ww_point at = ww_grid_point(&cover->near, (ww_lat_lon){lat_deg, lon_deg});
    const float x = ww_clamp((float)at.x, 0, (float)cover->near.width);
    const float y = ww_clamp((float)at.y, 0, (float)cover->near.height);
    const int column = ww_clamp_int((int)x, 0, cover->near.width - 1);
    const int row = ww_clamp_int((int)y, 0, cover->near.height - 1);
    return (position){column, row, x - (float)column - 0.5F, y - (float)row - 0.5F};
}

// A quadratic B-spline's weight for the cell that is `step` from the nearest.
static float spline_weight(float offset, int step) {
    return step == 0 ? 0.75F - offset * offset : 0.5F * ww_square(0.5F + (float)step * offset);
}

static float share_at(const ww_cover *cover, ww_cover_kind kind, position at) {
    float sum = 0;
    for (int east = -1; east <= 1; east++) {
        for (int south = -1; south <= 1; south++) {
            const size_t cell = ww_grid_index(&cover->near, at.column + east, at.row + south);
            sum += spline_weight(at.east, east) * spline_weight(at.south, south) *
                   (float)cover->shares[kind][cell];
        }
    }
    return sum / UINT8_MAX;
}

float ww_cover_share(const ww_cover *cover, ww_cover_kind kind, double lat_deg, double lon_deg) {
    if (!cover->near.classes) {
        return 0;
    }
    const position at = position_of(cover, lat_deg, lon_deg);
    return cover->near.classes[at.row * cover->near.width + at.column] >> kind & 1
               ? share_at(cover, kind, at)
               : 0;
}

ww_biome ww_covered_biome(const ww_cover *cover, double lat_deg, double lon_deg, ww_biome dry) {
    static const ww_biome biomes[] = {WW_BIOME_LAKE, WW_BIOME_SALT_FLAT, WW_BIOME_WETLAND};
    if (!cover->near.classes) {
        return dry;
    }
    const position at = position_of(cover, lat_deg, lon_deg);
    const int near = cover->near.classes[at.row * cover->near.width + at.column];
    for (ww_cover_kind kind = 0; near && kind < WW_COVER_KINDS; kind++) {
        if ((near >> kind & 1) && share_at(cover, kind, at) >= 0.5F) {
            return biomes[kind];
        }
    }
    return dry;
}
