// Rivers carving lifted land. Where erosion balances uplift U, the stream-power law gives the slope
// S of a stream that drains an area A:
//
//     S = steepest U (1 + A / hillside_area) ^ -concavity
//
// Each round sends water downhill to find those areas, then builds the land up from the sea at
// those slopes, lowest place first. Such land has no pits, and the two sides of a ridge meet
// without a step.
#include "base/noise.h"
#include "terrain/relief/relief.h"

enum {
    WAYS = 8
};
static const int east_of[WAYS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int south_of[WAYS] = {0, 1, 0, -1, 1, 1, -1, -1};

static const float concavity = 0.44F;     // the power of the area; real rivers have 0.35 to 0.6
static const float hillside_area = 3e-6F; // in square sides: less than this makes no stream
static const float steepest = 85;         // per side, of a hillside where the uplift is 1
static const float table_slope = 340;     // per side, as a share of the height left to climb
static const float least_rise = 2e-6F;    // from one cell to the next; well above rounding
static const float jitter_cells = 0.42F;

typedef struct node {
    float height;
    float slope, climb; // per cell: its own, and the share of the way up to `table`
    float table;
    float east, south; // from the cell's centre; uneven spacing hides the grid's eight directions
    float area;
    bool land, settled;
} node;

typedef struct solver {
    const ww_erosion *job;
    const ww_grid *grid;
    int cells;
    node *nodes;
    float *rates, *aspect;   // for each cell, for each row
    int *shore, shore_count; // the outlets that touch land
    int *order, land_count;  // land, lowest first
    ww_heap heap;
} solver;

typedef struct links {
    int count;
    int cells[WAYS];
    int ways[WAYS];
    float aspect;
} links;

WW_INLINE links links_of(const solver *map, int cell) {
    const ww_grid *grid = map->grid;
    const int row = cell / grid->width;
    const int column = cell - row * grid->width;
    const bool inner = row > 0 && row < grid->height - 1 && column > 0 && column < grid->width - 1;
    links found;
    found.count = 0;
    found.aspect = map->aspect[row];
    for (int way = 0; way < WAYS; way++) {
        const int x = column + east_of[way];
        const int y = row + south_of[way];
        if (inner || (y >= 0 && y < grid->height && (grid->wraps || (x >= 0 && x < grid->width)))) {
            found.cells[found.count] = y * grid->width + (inner ? x : ww_grid_column(grid, x));
            found.ways[found.count++] = way;
        }
    }
    return found;
}

WW_INLINE float span_cells(const node *from, const node *to, const links *round, int link) {
    const int way = round->ways[link];
    return ww_length(((float)east_of[way] + to->east - from->east) * round->aspect,
                     (float)south_of[way] + to->south - from->south);
}

static void place_node(const solver *map, int cell) {
    const ww_erosion *job = map->job;
    node *here = &map->nodes[cell];
    here->land = job->land->values[cell] >= 0.5F;
    if (!here->land) {
        return;
    }
    const uint32_t seed = job->seed + (uint32_t)map->grid->width;
    const uint32_t draw = 4 * (uint32_t)cell;
    here->east = jitter_cells * (2 * ww_random(seed, draw) - 1);
    here->south = jitter_cells * (2 * ww_random(seed, draw + 1) - 1);
    const ww_uv at = ww_cell_uv(map->grid, cell);
    const float hardness = ww_mix(0.7F, 1.3F, ww_random(seed, draw + 2));
    const float rate = ww_sample_uv(&job->uplift->rate, at);
    const float bump = 0.5F * steepest / ww_grid_side(map->grid);
    map->rates[cell] = rate * hardness;
    here->table = ww_sample_uv(&job->uplift->table, at);
    here->height = job->coarser ? ww_sample_uv(job->coarser, at) +
                                      0.7F * bump * rate * ww_random(seed, draw + 3)
                                : here->table + rate * hardness;
}

// A map with no sea drains over its top and bottom edges.
static void find_shore(solver *map) {
    const int cells = map->cells;
    map->shore_count = 0;
    bool has_sea = false;
    for (int cell = 0; cell < cells && !has_sea; cell++) {
        has_sea = !map->nodes[cell].land;
    }
    for (int column = 0; column < map->grid->width && !has_sea; column++) {
        map->nodes[column] = map->nodes[cells - 1 - column] = (node){0};
    }
    for (int cell = 0; cell < cells; cell++) {
        if (map->nodes[cell].land) {
            continue;
        }
        const links round = links_of(map, cell);
        bool touches = false;
        for (int link = 0; link < round.count; link++) {
            touches |= map->nodes[round.cells[link]].land;
        }
        if (touches) {
            map->shore[map->shore_count++] = cell;
        }
    }
}

// Each node stands on the first of its neighbours to be settled, which is the lowest. With
// `inherited` it keeps the height that it came with, and the order alone leads out of any hollow.
static void build_from_sea(solver *map, bool inherited) {
    for (int cell = 0; cell < map->cells; cell++) {
        map->nodes[cell].settled = !map->nodes[cell].land;
    }
    for (int i = 0; i < map->shore_count; i++) {
        ww_heap_push(&map->heap, 0, map->shore[i]);
    }
    map->land_count = 0;
    while (map->heap.count > 0) {
        const int cell = ww_heap_pop(&map->heap);
        const node *low = &map->nodes[cell];
        if (low->land) {
            map->order[map->land_count++] = cell;
        }
        const links round = links_of(map, cell);
        for (int link = 0; link < round.count; link++) {
            node *next = &map->nodes[round.cells[link]];
            if (next->settled) {
                continue;
            }
            const float span = span_cells(low, next, &round, link);
            const float to_table = ww_max(next->table - low->height, 0);
            const float rise = span * next->slope + ww_min(span * next->climb, 1) * to_table;
            next->height = inherited ? next->height : low->height + ww_max(rise, least_rise);
            next->settled = true;
            ww_heap_push(&map->heap, next->height, round.cells[link]);
        }
    }
}

// Among the neighbours that were settled first.
static int steepest_way_down(const solver *map, int cell) {
    const node *here = &map->nodes[cell];
    const links round = links_of(map, cell);
    int best = cell;
    float best_slope = -INFINITY;
    for (int link = 0; link < round.count; link++) {
        const node *next = &map->nodes[round.cells[link]];
        const float fall = next->settled ? here->height - next->height : -INFINITY;
        const float slope = fall / span_cells(here, next, &round, link);
        best = slope > best_slope ? round.cells[link] : best;
        best_slope = ww_max(slope, best_slope);
    }
    return best;
}

static void gather_areas(const solver *map, float cell_area) {
    for (int i = 0; i < map->land_count; i++) {
        map->nodes[map->order[i]].area = cell_area;
    }
    for (int i = map->land_count - 1; i >= 0; i--) {
        const int cell = map->order[i];
        node *here = &map->nodes[cell];
        map->nodes[steepest_way_down(map, cell)].area += here->area;
        here->settled = false;
    }
}

static void grade_streams(const solver *map) {
    const float cell_sides = 1 / ww_grid_side(map->grid);
    gather_areas(map, ww_square(cell_sides));
    for (int cell = 0; cell < map->cells; cell++) {
        node *here = &map->nodes[cell];
        if (!here->land) {
            continue;
        }
        const float easing = ww_pow(1 + here->area / hillside_area, -concavity);
        here->slope = steepest * cell_sides * map->rates[cell] * easing;
        here->climb = table_slope * cell_sides * easing * sqrtf(sqrtf(easing));
    }
}

static ww_status carve(solver *map, const ww_progress *progress, double share_done,
                       ww_error *error) {
    const ww_grid *grid = map->grid;
    for (int row = 0; row < grid->height; row++) {
        map->aspect[row] = ww_grid_aspect(grid, ww_grid_uv(grid, 0, row).down);
    }
#pragma omp parallel for schedule(dynamic, 4096)
    for (int cell = 0; cell < map->cells; cell++) {
        place_node(map, cell);
    }
    find_shore(map);
    build_from_sea(map, true);
    for (int round = 0; round < map->job->rounds; round++) {
        WW_TRY(ww_report(progress, "relief", share_done, error));
        grade_streams(map);
        build_from_sea(map, false);
    }
    for (int cell = 0; cell < map->cells; cell++) {
        grid->values[cell] = map->nodes[cell].height;
    }
    return WW_OK;
}

// Check `arena->failed`.
static solver solver_for(const ww_grid *grid, ww_arena *arena) {
    const int cells = (int)ww_grid_cells(grid);
    return (solver){.grid = grid,
                    .cells = cells,
                    .nodes = WW_NEW(arena, node, cells),
                    .rates = WW_NEW(arena, float, cells),
                    .aspect = WW_NEW(arena, float, grid->height),
                    .shore = WW_NEW(arena, int, cells),
                    .order = WW_NEW(arena, int, cells),
                    .heap.keys = WW_NEW(arena, uint64_t, cells)};
}

ww_status ww_erode(const ww_erosion *job, const ww_grid *heights, const ww_progress *progress,
                   double share_done, ww_error *error) {
    ww_arena arena = {0};
    solver map = solver_for(heights, &arena);
    map.job = job;
    const ww_status status =
        arena.failed ? ww_fail_memory(error) : carve(&map, progress, share_done, error);
    ww_arena_free(&arena);
    return status;
}

// Dissection is the same law with streams in place of the sea. Every cell is near one, so nothing
// far away changes its height.

static const float stream_cells = 70; // that drain into the least of them

float ww_cell_random(const ww_dissection *job, int cell, uint32_t draw) {
    const uint32_t draws = 4;
    const int row = job->top + cell / job->ground.width;
    const int column = ww_wrap_int(job->left + cell % job->ground.width, job->whole_width);
    return ww_random(job->seed + (uint32_t)row, draws * (uint32_t)column + draw);
}

static void place_on_ground(const solver *map, const ww_dissection *job, int cell) {
    const float deepest_land_m = 500; // the heap takes nothing below 0
    const ww_grid *ground = &job->ground;
    const int row = cell / ground->width;
    const int column = cell % ground->width;
    node *here = &map->nodes[cell];
    here->height = ww_max(ground->values[cell] + deepest_land_m, 0);
    if (ground->classes[cell]) {
        here->land =
            row > 0 && row < ground->height - 1 && column > 0 && column < ground->width - 1;
        here->east = jitter_cells * (2 * ww_cell_random(job, cell, 0) - 1);
        here->south = jitter_cells * (2 * ww_cell_random(job, cell, 1) - 1);
    }
}

static void dissect(solver *map, const ww_dissection *job) {
    for (int row = 0; row < map->grid->height; row++) {
        map->aspect[row] = 1;
    }
#pragma omp parallel for schedule(dynamic, 4096)
    for (int cell = 0; cell < map->cells; cell++) {
        place_on_ground(map, job, cell);
    }
    find_shore(map);
    build_from_sea(map, true);
    gather_areas(map, 1);
    const float level = ww_pow(stream_cells, -concavity);
#pragma omp parallel for schedule(dynamic, 4096)
    for (int cell = 0; cell < map->cells; cell++) {
        node *here = &map->nodes[cell];
        here->land = job->ground.classes[cell] && here->area < stream_cells;
        here->slope = here->land ? ww_pow(ww_max(here->area, 1), -concavity) - level : 0;
        here->height = 0;
    }
    find_shore(map);
    build_from_sea(map, false);
    for (int cell = 0; cell < map->cells; cell++) {
        map->grid->values[cell] = map->nodes[cell].height;
    }
}

ww_status ww_dissect(const ww_dissection *job, const ww_grid *rise, ww_error *error) {
    ww_arena arena = {0};
    solver map = solver_for(rise, &arena);
    const bool failed = arena.failed;
    if (!failed) {
        dissect(&map, job);
    }
    ww_arena_free(&arena);
    return failed ? ww_fail_memory(error) : WW_OK;
}
