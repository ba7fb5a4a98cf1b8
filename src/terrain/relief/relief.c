#include "terrain/relief/relief.h"

#include "terrain/relief/erosion.h"
#include "terrain/relief/pits.h"
#include "terrain/relief/pixels.h"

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

ww_relief_recipe ww_relief_recipe_of(const ww_terrain_params *params) {
    const float ruggedness = (float)params->ruggedness;
    return (ww_relief_recipe){.seed = (uint32_t)params->seed,
                              .ruggedness = ruggedness,
                              .peak_m = isnan(params->peak_m)
                                            ? ww_mix(gentle_peak_m, rugged_peak_m, ruggedness)
                                            : (float)params->peak_m};
}

ww_plane ww_relief_grid(double tallness, ww_bounds bounds, int level) {
    const int fewest = 4;
    const double ideal_rows = sqrt(COARSEST_CELLS * tallness);
    const int rows = ww_clamp_int((int)lround(ideal_rows), fewest, COARSEST_CELLS / fewest);
    return (ww_plane){.columns = COARSEST_CELLS / rows << level,
                      .rows = rows << level,
                      .wraps = ww_bounds_wrap(bounds),
                      .south_deg = (float)bounds.south_deg,
                      .north_deg = (float)bounds.north_deg};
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

static void halve(const ww_plane *fine, const ww_plane *coarse) {
    for (int cell = 0; cell < ww_plane_cells(coarse); cell++) {
        const int column = 2 * (cell % coarse->columns);
        const float *north = ww_plane_row(fine, 2 * (cell / coarse->columns)) + column;
        const float *south = north + fine->columns;
        coarse->values[cell] = (north[0] + north[1] + south[0] + south[1]) / 4;
    }
}

static void gather_levels(const ww_terrain *terrain, const ww_plane *fixed, ww_plane land[LEVELS],
                          ww_arena *arena) {
    const int finest = ww_clamp_int(finest_level(terrain), fixed ? WW_COAST_LEVEL : 0, LEVELS);
    ww_plane grid = fixed ? *fixed
                          : ww_relief_grid((double)terrain->height / terrain->width,
                                           terrain->bounds, WW_COAST_LEVEL);
    const int columns = grid.columns >> WW_COAST_LEVEL;
    const int rows = grid.rows >> WW_COAST_LEVEL;
    for (int level = finest; level >= 0; level--) {
        grid.columns = columns << level;
        grid.rows = rows << level;
        if (fixed && level == WW_COAST_LEVEL) {
            land[level] = *fixed;
            continue;
        }
        land[level] = ww_plane_like(&grid, arena);
        if (arena->failed) {
            return;
        }
        if (level == finest) {
            ww_gather_land(terrain, &land[level]);
        } else {
            halve(&land[level + 1], &land[level]);
        }
    }
}

ww_plane ww_relief_plan(const ww_terrain *terrain, ww_arena *arena) {
    ww_plane land[LEVELS] = {0};
    gather_levels(terrain, NULL, land, arena);
    return land[WW_PLAN_LEVEL];
}

static void keep_only(const ww_plane *massif, const ww_plane *heights) {
#pragma omp parallel for
    for (int cell = 0; cell < ww_plane_cells(heights); cell++) {
        heights->values[cell] *=
            ww_plane_at(massif, ww_plane_across(heights, cell), ww_plane_down(heights, cell));
    }
}

static ww_status make(const ww_relief_recipe *recipe, ww_terrain *terrain, ww_arena *arena,
                      const ww_progress *progress, ww_error *error) {
    ww_plane land[LEVELS] = {0};
    gather_levels(terrain, recipe->land, land, arena);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    const ww_uplift uplift = ww_plan_uplift(recipe, &land[WW_PLAN_LEVEL], arena);
    const int finest = finest_level(terrain);
    ww_plane heights = {0};
    for (int level = 0; level <= finest; level++) {
        const ww_plane coarser = heights;
        heights = ww_plane_like(&land[level], arena);
        if (arena->failed) {
            return ww_fail_memory(error);
        }
        const ww_erosion job = {&uplift, &land[level], level > 0 ? &coarser : NULL, recipe->seed,
                                rounds_at[level]};
        WW_TRY(ww_erode(&job, &heights, progress, ldexp(1, 2 * (level - finest - 1)), error));
    }
    if (recipe->ridges_only) {
        keep_only(&uplift.massif, &heights);
        return ww_spread_heights(&heights, 0, recipe->peak_m, terrain, progress, error);
    }
    const float shore_m = ww_min(2, recipe->peak_m / 100);
    WW_TRY(ww_spread_heights(&heights, shore_m, recipe->peak_m, terrain, progress, error));
    return ww_breach_pits(terrain, progress, error);
}

ww_status ww_make_relief(const ww_relief_recipe *recipe, ww_terrain *terrain,
                         const ww_progress *progress, ww_error *error) {
    ww_arena arena = {0};
    const ww_status status = make(recipe, terrain, &arena, progress, error);
    ww_arena_free(&arena);
    return status;
}
