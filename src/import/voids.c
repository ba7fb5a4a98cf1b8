#include "import/voids.h"

// The ground comes down to the sea somewhere along a shore, but not round a void.
static const float shore_steps = 3; // within this many pixels, at the usual slope of its rim

static const double largest_void_share = 0.2; // of the map; no more ground than this is made up

// Cutting or reprojecting a grid can leave zeros along its edge that are not marked as no data.
static const double widest_strip_share = 0.05; // of the way across
static const float least_cliff_m = 200;        // no real shore is as high all along

enum {
    SMOOTHING_PASSES = 32,
    PIXELS_PER_REPORT = 1 << 20,
    GAPS_PER_REPORT = 1024,
};

typedef enum gap_class {
    KNOWN,
    GAP,
    VOID,   // a gap that is to be filled
    QUEUED, // and has its turn
} gap_class;

// Lines of pixels that run inward from one edge.
typedef struct edge {
    float *first;
    ptrdiff_t along, inward;
    int lines, most_depth;
} edge;

static int blank_depth(const edge *side, int line) {
    const float *start = side->first + line * side->along;
    int depth = 0;
    while (depth <= side->most_depth && !(fabsf(start[depth * side->inward]) > 0)) {
        depth++;
    }
    return depth;
}

// 0 if the edge has no strip. Lines that are blank for too far say nothing: they may run along the
// strip of another edge.
static int strip_depth(const edge *side) {
    int cliffs = 0;
    int deepest = 0;
    for (int line = 0; line < side->lines; line++) {
        const int depth = blank_depth(side, line);
        if (depth > 0 && depth <= side->most_depth) {
            if (side->first[line * side->along + depth * side->inward] < least_cliff_m) {
                return 0;
            }
            cliffs++;
            deepest = depth > deepest ? depth : deepest;
        }
    }
    return 2 * cliffs > side->lines ? deepest : 0;
}

// Returns how many zeros have become NaN.
static size_t clear_strips(const ww_grid *grid) {
    const int across = (int)(widest_strip_share * grid->width);
    const int down = (int)(widest_strip_share * grid->height);
    const edge sides[] = {
        {grid->values, grid->width, 1, grid->height, across},
        {grid->values + grid->width - 1, grid->width, -1, grid->height, across},
        {grid->values, 1, grid->width, grid->width, down},
        {ww_grid_row(grid, grid->height - 1), 1, -grid->width, grid->width, down}};
    size_t cleared = 0;
    for (const edge *side = sides; side < sides + 4; side++) {
        const int deepest = strip_depth(side);
        for (int line = 0; deepest > 0 && line < side->lines; line++) {
            const int depth = ww_clamp_int(blank_depth(side, line), 0, deepest);
            for (int step = 0; step < depth; step++) {
                float *sample = side->first + line * side->along + step * side->inward;
                cleared += *sample == 0;
                *sample = NAN;
            }
        }
    }
    return cleared;
}

static bool is_void(const ww_patches *gap, float sea_level) {
    const ww_grid *grid = &gap->grid;
    if (gap->count > largest_void_share * (double)ww_grid_cells(grid)) {
        return false;
    }
    float lowest = INFINITY;
    double steps = 0;
    double step_count = 0;
    for (int i = 0; i < gap->count; i++) {
        const ww_adjacent beside = ww_adjacent_to(grid, gap->cells[i]);
        for (ww_direction to = WW_TO_WEST; to <= WW_TO_SOUTH; to++) {
            const float rim = grid->values[beside.at[to]];
            if (!isnan(rim)) {
                const int inland = ww_adjacent_to(grid, beside.at[to]).at[to];
                const bool has_slope = inland != beside.at[to] && !isnan(grid->values[inland]);
                lowest = ww_min(lowest, rim);
                steps += has_slope ? fabsf(rim - grid->values[inland]) : 0;
                step_count += has_slope;
            }
        }
    }
    return step_count > 0 && lowest - sea_level > shore_steps * steps / step_count;
}

// NaN if none of the four has a value.
static float mean_beside(const ww_grid *grid, int cell) {
    const ww_adjacent beside = ww_adjacent_to(grid, cell);
    float sum = 0;
    int count = 0;
    for (ww_direction to = WW_TO_WEST; to <= WW_TO_SOUTH; to++) {
        const float value = grid->values[beside.at[to]];
        sum += isnan(value) ? 0 : value;
        count += !isnan(value);
    }
    return count > 0 ? sum / (float)count : NAN;
}

static bool takes_void(void *context, int from, int to) {
    (void)from;
    uint8_t *class = (uint8_t *)context + to;
    const bool waits = *class == VOID;
    *class = waits ? QUEUED : *class;
    return waits;
}

static ww_status report_on(const ww_patches *gap, const ww_progress *progress, ww_error *error) {
    return ww_report(progress, "filling voids", gap->cells[0] / (double)ww_grid_cells(&gap->grid),
                     error);
}

// Gauss-Seidel passes toward Laplace's equation, d2h/dx2 + d2h/dy2 = 0, from the rim inward. The
// first pass carries the rim's heights in, so that a few more are enough to smooth them.
static ww_status fill_void(const ww_patches *gap, ww_flood flood, const ww_progress *progress,
                           ww_error *error) {
    const ww_grid *grid = &gap->grid;
    for (int i = 0; i < gap->count; i++) {
        const int cell = gap->cells[i];
        grid->classes[cell] = isnan(mean_beside(grid, cell)) ? VOID : QUEUED;
        if (grid->classes[cell] == QUEUED) {
            flood.cells[flood.count++] = cell;
        }
    }
    ww_flood_fill(&flood, grid, WW_4_CONNECTED, gap->count, takes_void, grid->classes);
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        if (flood.count > PIXELS_PER_REPORT / SMOOTHING_PASSES) {
            WW_TRY(report_on(gap, progress, error));
        }
        for (int i = 0; i < flood.count; i++) {
            grid->values[flood.cells[i]] = mean_beside(grid, flood.cells[i]);
        }
    }
    return WW_OK;
}

// Land of one height is an outline, whose gaps are all water.
static bool has_gaps_in_relief(const ww_grid *grid) {
    bool has_gaps = false;
    bool has_relief = false;
    float known = NAN;
    for (size_t cell = 0; cell < ww_grid_cells(grid) && !(has_gaps && has_relief); cell++) {
        const float value = grid->values[cell];
        has_gaps |= isnan(value);
        has_relief |= fabsf(value - known) > 0;
        known = isnan(value) ? known : value;
    }
    return has_gaps && has_relief;
}

static ww_status fill_voids(const ww_import *import, ww_grid grid, ww_arena *scratch,
                            ww_error *error) {
    const double given_level = import->params->terrain.sea_level;
    const size_t zeros = isnan(given_level) ? clear_strips(&grid) : 0;
    if (zeros == 0 && !has_gaps_in_relief(&grid)) {
        return WW_OK;
    }
    const ww_flood room = {.cells = WW_NEW(scratch, int, ww_grid_cells(&grid))};
    grid.classes = WW_NEW(scratch, uint8_t, ww_grid_cells(&grid));
    ww_patches gap = ww_patches_of(scratch, &grid);
    if (scratch->failed) {
        return ww_refuse_too_large(import->name, error);
    }
    if (zeros > 0) {
        ww_remark(import->notes,
                  "%zu pixels of 0 m along the %s's edge lie under a cliff, and are taken to have "
                  "no data; {sea-level} 0 keeps them as sea",
                  zeros, import->noun);
    }
    for (size_t cell = 0; cell < ww_grid_cells(&grid); cell++) {
        grid.classes[cell] = (uint8_t)(isnan(grid.values[cell]) ? GAP : KNOWN);
    }
    size_t filled = 0;
    for (int count = 0; ww_next_patch(&gap); count++) {
        WW_TRY(count % GAPS_PER_REPORT == 0 ? report_on(&gap, import->progress, error) : WW_OK);
        if (is_void(&gap, isnan(given_level) ? 0 : (float)given_level)) {
            WW_TRY(fill_void(&gap, room, import->progress, error));
            filled += gap.count;
        }
    }
    if (filled > 0) {
        ww_remark(import->notes,
                  "pixels that have no data and no shore are filled from the ground round them: "
                  "%zu of %zu",
                  filled, ww_grid_cells(&grid));
    }
    return WW_OK;
}

ww_status ww_fill_voids(const ww_import *import, const ww_grid *samples, ww_error *error) {
    ww_arena scratch = {0};
    const ww_status status = fill_voids(import, *samples, &scratch, error);
    ww_arena_free(&scratch);
    return status;
}
