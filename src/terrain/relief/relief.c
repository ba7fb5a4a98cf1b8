#include "terrain/relief/relief.h"

// Breaching: spreading a grid over pixels leaves small dams across its valleys, which are cut.

enum {
    MOST_VISITS = 1 << 22, // from one pit; a wider hollow than this is left as it is
    VISITED = 2,           // a mark in `land`, taken off again after each search
    ROWS_PER_REPORT = 256,
};

// The least share of its height that a cut loses at each pixel: a few steps of a float.
static const float least_fall = 4e-7F;

typedef struct visit {
    int pixel, from, steps;
} visit;

typedef struct breacher {
    ww_terrain *terrain;
    bool wraps;
    visit *visits;
    int count, room;
    ww_heap heap;
} breacher;

static bool is_on_edge(const breacher *work, int column, int row) {
    return row == 0 || row == work->terrain->height - 1 ||
           (!work->wraps && (column == 0 || column == work->terrain->width - 1));
}

static bool is_pit(const ww_terrain *terrain, int column, int row) {
    const int width = terrain->width;
    const float *own = terrain->elevation_m + (size_t)row * width;
    const int west = column > 0 ? column - 1 : width - 1;
    const int east = column < width - 1 ? column + 1 : 0;
    float lowest = ww_min(own[west], own[east]);
    for (int side = -width; side <= width; side += 2 * width) {
        lowest =
            ww_min(ww_min(lowest, own[side + column]), ww_min(own[side + west], own[side + east]));
    }
    return lowest >= own[column];
}

static void add_visit(breacher *work, visit next) {
    uint8_t *mark = &work->terrain->land[next.pixel];
    if (!(*mark & VISITED) && work->count < work->room) {
        *mark |= VISITED;
        ww_heap_push(&work->heap, work->terrain->elevation_m[next.pixel], work->count);
        work->visits[work->count++] = next;
    }
}

// An even fall from the pit to the outlet, which is itself lowered only if it is on the edge.
static void cut(const breacher *work, int outlet, float pit_m) {
    float *elevation_m = work->terrain->elevation_m;
    const visit end = work->visits[outlet];
    const float highest_end_m = pit_m * (1 - least_fall * (float)end.steps);
    const float end_m = ww_min(ww_max(elevation_m[end.pixel], 0.9F * pit_m), highest_end_m);
    for (int at = outlet; at > 0; at = work->visits[at].from) {
        const visit step = work->visits[at];
        const float bed_m = ww_mix(pit_m, end_m, (float)step.steps / (float)end.steps);
        elevation_m[step.pixel] = ww_min(elevation_m[step.pixel], bed_m);
    }
}

// Floods the hollow, lowest pixel first, until the water finds lower ground or leaves the map.
static void breach(breacher *work, int pit) {
    const int width = work->terrain->width;
    const float *elevation_m = work->terrain->elevation_m;
    work->count = work->heap.count = 0;
    add_visit(work, (visit){pit, 0, 0});
    while (work->heap.count > 0) {
        const int at = ww_heap_pop(&work->heap);
        const visit here = work->visits[at];
        const int row = here.pixel / width;
        const int column = here.pixel % width;
        if (elevation_m[here.pixel] < elevation_m[pit] * (1 - least_fall * (float)here.steps) ||
            is_on_edge(work, column, row)) {
            cut(work, at, elevation_m[pit]);
            break;
        }
        const int columns[3] = {column, column > 0 ? column - 1 : width - 1,
                                column < width - 1 ? column + 1 : 0};
        for (int y = row - 1; y <= row + 1; y++) {
            for (int i = 0; i < 3; i++) {
                add_visit(work, (visit){y * width + columns[i], at, here.steps + 1});
            }
        }
    }
    for (int i = 0; i < work->count; i++) {
        work->terrain->land[work->visits[i].pixel] &= 1;
    }
}

static ww_status breach_all(breacher *work, const ww_progress *progress, ww_error *error) {
    const ww_terrain *terrain = work->terrain;
    for (int row = 0; row < terrain->height; row++) {
        if (row % ROWS_PER_REPORT == 0) {
            WW_TRY(ww_report(progress, "valleys", (double)row / terrain->height, error));
        }
        for (int column = 0; column < terrain->width; column++) {
            const int pixel = row * terrain->width + column;
            if (terrain->land[pixel] && !is_on_edge(work, column, row) &&
                is_pit(terrain, column, row)) {
                breach(work, pixel);
            }
        }
    }
    return WW_OK;
}

// Lowers land, though never to 0, until each pixel of it away from the map's edge has a lower one
// among its eight neighbours. Land must be above 0, and the sea at 0.
static ww_status breach_pits(ww_terrain *terrain, const ww_progress *progress, ww_error *error) {
    const int room = ww_clamp_int(terrain->width * terrain->height, 1, MOST_VISITS);
    ww_arena arena = {0};
    breacher work = {.terrain = terrain,
                     .wraps = ww_bounds_wrap(terrain->bounds),
                     .visits = WW_NEW(&arena, visit, room),
                     .room = room,
                     .heap.keys = WW_NEW(&arena, uint64_t, room)};
    const ww_status status =
        arena.failed ? ww_fail_memory(error) : breach_all(&work, progress, error);
    ww_arena_free(&arena);
    return status;
}

// A larger picture of an outline goes through the same levels and then on to finer ones, so it
// gains detail but keeps its valleys.
enum {
    COARSEST_CELLS = 1 << 12,
    LEVELS = 6,
    PIXELS_FOR_LAST_LEVEL = 1 << 23,
};
static const int rounds_at[LEVELS] = {8, 5, 3, 2, 1, 1};

// The default peak at a ruggedness of 0 and of 1.
static const float gentle_peak_m = 1000, rugged_peak_m = 7000;

float ww_relief_peak_m(const ww_terrain_params *params) {
    return isnan(params->peak_m) ? ww_mix(gentle_peak_m, rugged_peak_m, (float)params->ruggedness)
                                 : (float)params->peak_m;
}

ww_relief_params ww_relief_params_of(const ww_terrain_params *params) {
    return (ww_relief_params){.seed = (uint32_t)params->seed,
                              .ruggedness = (float)params->ruggedness,
                              .peak_m = ww_relief_peak_m(params)};
}

ww_grid ww_relief_grid(double tallness, ww_bounds bounds, int level) {
    const int fewest = 4;
    const double ideal_rows = sqrt(COARSEST_CELLS * tallness);
    const int rows = ww_clamp_int((int)lround(ideal_rows), fewest, COARSEST_CELLS / fewest);
    return (ww_grid){COARSEST_CELLS / rows << level, rows << level, bounds,
                     .wraps = ww_bounds_wrap(bounds)};
}

static int finest_level(const ww_terrain *terrain) {
    const double pixels = (double)terrain->width * terrain->height;
    const int last = pixels >= PIXELS_FOR_LAST_LEVEL ? LEVELS - 1 : LEVELS - 2;
    int level = WW_PLAN_LEVEL;
    while (level < last && (COARSEST_CELLS << 2 * level) < 0.75 * pixels) {
        level++;
    }
    return level;
}

void ww_land_shares(const ww_grid *shares, const ww_terrain *terrain) {
    ww_downsample(shares, &(ww_grid){terrain->width, terrain->height, .classes = terrain->land});
}

static void gather_levels(const ww_terrain *terrain, const ww_grid *fixed, ww_grid land[LEVELS],
                          ww_arena *arena) {
    const int finest = ww_clamp_int(finest_level(terrain), fixed ? WW_COAST_LEVEL : 0, LEVELS);
    ww_grid grid = fixed ? *fixed
                         : ww_relief_grid((double)terrain->height / terrain->width, terrain->bounds,
                                          WW_COAST_LEVEL);
    const int columns = grid.width >> WW_COAST_LEVEL;
    const int rows = grid.height >> WW_COAST_LEVEL;
    for (int level = finest; level >= 0; level--) {
        grid.width = columns << level;
        grid.height = rows << level;
        if (fixed && level == WW_COAST_LEVEL) {
            land[level] = *fixed;
            continue;
        }
        land[level] = ww_grid_like(arena, &grid);
        if (arena->failed) {
            return;
        }
        if (level == finest) {
            ww_land_shares(&land[level], terrain);
        } else {
            ww_downsample(&land[level], &land[level + 1]);
        }
    }
}

ww_grid ww_relief_plan(const ww_terrain *terrain, ww_arena *arena) {
    ww_grid land[LEVELS] = {0};
    gather_levels(terrain, NULL, land, arena);
    return land[WW_PLAN_LEVEL];
}

static void keep_only(const ww_grid *massif, const ww_grid *heights) {
#pragma omp parallel for
    for (size_t cell = 0; cell < ww_grid_cells(heights); cell++) {
        heights->values[cell] *= ww_sample_uv(massif, ww_cell_uv(heights, cell));
    }
}

// Hard rock caps a plateau or a cone: gullies barely mark it, and only rivers cut canyons.
static void cap_tables(const ww_landforms *sketch, const ww_grid *heights) {
    const float hardness = 2.4F;
#pragma omp parallel for
    for (size_t cell = 0; cell < ww_grid_cells(heights); cell++) {
        const ww_uv at = ww_cell_uv(heights, cell);
        const float table = ww_sample_uv(&sketch->table, at);
        float height = heights->values[cell];
        if (height < table) {
            height = table * (1 - ww_pow(1 - height / table, hardness));
        }
        heights->values[cell] = height * (1 - ww_sample_uv(&sketch->craters, at));
    }
}

// Sets the sea to 0, and the land to `heights`, scaled so that it runs from `shore_m` to `peak_m`.
static ww_status set_heights(const ww_grid *heights, float shore_m, float peak_m,
                             const ww_terrain *terrain, const ww_progress *progress,
                             ww_error *error) {
    const ww_resampling job = {heights,
                               {ww_terrain_grid(terrain)},
                               WW_KERNEL_MITCHELL,
                               .progress = progress,
                               .step = "terrain"};
    WW_TRY(ww_grid_resample(&job, error));
    const size_t pixels = ww_terrain_pixels(terrain);
    const uint8_t *land = terrain->land;
    float *elevation_m = terrain->elevation_m;
    float highest = 0;
#pragma omp parallel for simd reduction(max : highest)
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        highest = ww_max(highest, (float)land[pixel] * elevation_m[pixel]);
    }
    const float scale = highest > 1e-9F ? (peak_m - shore_m) / highest : 0;
#pragma omp parallel for simd
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        elevation_m[pixel] = (float)land[pixel] * (shore_m + scale * ww_max(elevation_m[pixel], 0));
    }
    return WW_OK;
}

static ww_status make(const ww_relief_params *relief, ww_terrain *terrain, ww_arena *arena,
                      const ww_progress *progress, ww_error *error) {
    ww_grid land[LEVELS] = {0};
    gather_levels(terrain, relief->land, land, arena);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    const ww_uplift uplift = ww_plan_uplift(relief, &land[WW_PLAN_LEVEL], arena);
    const int finest = finest_level(terrain);
    ww_grid heights = {0};
    ww_grid plan_heights = {0};
    for (int level = 0; level <= finest; level++) {
        const ww_grid coarser = heights;
        heights = ww_grid_like(arena, &land[level]);
        if (arena->failed) {
            return ww_fail_memory(error);
        }
        const ww_erosion job = {&uplift, &land[level], level > 0 ? &coarser : NULL, relief->seed,
                                rounds_at[level]};
        WW_TRY(ww_erode(&job, &heights, progress, ldexp(1, 2 * (level - finest - 1)), error));
        plan_heights = level == WW_PLAN_LEVEL ? heights : plan_heights;
    }
    if (relief->sketch) {
        cap_tables(relief->sketch, &heights);
    }
    if (relief->ridges_only) {
        keep_only(&uplift.massif, &heights);
        return set_heights(&heights, 0, relief->peak_m, terrain, progress, error);
    }
    const float shore_m = ww_min(2, relief->peak_m / 100);
    WW_TRY(set_heights(&heights, shore_m, relief->peak_m, terrain, progress, error));
    if (relief->sketch) {
        ww_meet_given_heights(relief->sketch, terrain, NULL, arena);
    }
    WW_TRY(arena->failed ? ww_fail_memory(error) : breach_pits(terrain, progress, error));
    if (relief->basins > 0) {
        ww_scoop_basins(relief, &plan_heights, ww_land_breadth(&land[WW_PLAN_LEVEL]), terrain);
    }
    return WW_OK;
}

ww_status ww_make_relief(const ww_relief_params *relief, ww_terrain *terrain,
                         const ww_progress *progress, ww_error *error) {
    ww_arena arena = {0};
    const ww_status status = make(relief, terrain, &arena, progress, error);
    ww_arena_free(&arena);
    return status;
}
