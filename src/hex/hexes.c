#include "hex/hexes.h"

#include <string.h>

#include "hex/nest.h"
#include "hex/rain.h"
#include "hex/work.h"

ww_status ww_plan_hex_grid(const ww_terrain *terrain, const ww_hex_params *params, double radius_km,
                           ww_hex_grid *grid, ww_error *error) {
    const double pixel_ratio = (double)terrain->height / terrain->width;
    const double columns_for_one_hex = sqrt(sqrt(3) / 2 / pixel_ratio);
    const int fewest_columns = 2;
    const int usual_columns = ww_clamp_int((int)lround(columns_for_one_hex * sqrt(WW_USUAL_HEXES)),
                                           fewest_columns, WW_USUAL_HEXES / 2);
    const int columns = params->hexes == WW_NOT_GIVEN ? usual_columns : params->hexes;
    *grid = ww_make_hex_grid(terrain->bounds, ww_bounds_wrap(terrain->bounds), pixel_ratio, columns,
                             radius_km);
    if (ww_hex_count(grid) > WW_MOST_HEXES) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "{hexes} %d makes %zu hexes on this map, over the limit of %d; use %d or fewer",
            columns, ww_hex_count(grid), WW_MOST_HEXES,
            (int)(columns_for_one_hex * sqrt(WW_MOST_HEXES)) - 1);
    }
    return WW_OK;
}

static ww_hex_wind new_wind(ww_arena *arena, size_t count) {
    return (ww_hex_wind){WW_NEW(arena, ww_months, count), WW_NEW(arena, ww_months, count)};
}

// One grid's part in the stage. A nest needs neither its wind at 10 m nor its rain.
typedef struct run {
    const ww_hexes *hexes;
    const ww_nest_solution *outer;
    ww_nest_solution *kept;
    bool deflected;
    ww_months *rain_mm;
    bool *steady;
} run;

static ww_status solve(const run *job, const ww_hex_inputs *inputs, ww_error *error) {
    const ww_hexes *hexes = job->hexes;
    const ww_hex_grid *grid = &hexes->grid;
    const size_t count = ww_hex_count(grid);
    ww_arena scratch = {0};
    ww_hex_work work = {
        .grid = grid,
        .relief = &hexes->relief,
        .mean_c = hexes->mean_c,
        .inputs = inputs,
        .outer = job->outer,
        .kept = job->kept,
        .solver = ww_hex_solver_create(grid, &scratch),
        .resampler = ww_make_resampler(grid, &scratch),
        .heading = new_wind(&scratch, count),
        .loss = WW_NEW(&scratch, ww_months, count),
        .supply = {WW_NEW(&scratch, ww_months, count), WW_NEW(&scratch, ww_months, count)},
        .x = {WW_NEW(&scratch, ww_months, count), WW_NEW(&scratch, ww_months, count)},
        .spare = WW_NEW(&scratch, ww_months, count),
        .to_solve = job->deflected ? 8 : 4, // two for each round of the wind and each pass
        .steady = true,
    };
    const ww_hex_wind departure = new_wind(&scratch, count);
    bool whole = !scratch.failed;
    if (job->deflected) {
        whole = whole && ww_deflect(&work, departure, hexes->wind_m_per_s) &&
                (job->kept || ww_add_local_winds(&work, work.spare, hexes->wind_m_per_s));
    }
    whole = whole &&
            ww_rain_passes(&work, departure, job->rain_mm, job->deflected ? hexes->shadow : NULL);
    *job->steady &= work.steady;
    ww_arena_free(&scratch);
    if (!whole) {
        return ww_fail_memory(error);
    }
    return work.cancelled ? ww_fail(error, WW_CANCELLED, "cancelled") : WW_OK;
}

// A plateau warms the air over it, and a peak cannot. So height costs more here than on the globe,
// and the height of the surroundings gives that back. `land_c` is a buffer.
static void find_temperature(const ww_hexes *hexes, const ww_hex_inputs *inputs,
                             const ww_resampler *resampler, ww_months *land_c) {
    const ww_globe *globe = inputs->globe;
    ww_months *sea_level_c = hexes->sea_level_c;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < hexes->grid.rows; row++) {
        ww_resample_row(resampler, &globe->sea_c, WW_SCALAR, row, sea_level_c);
        ww_resample_row(resampler, &globe->land_c, WW_SCALAR, row, land_c);
        const size_t first = ww_hex_index(&hexes->grid, 0, row);
        for (size_t hex = first; hex < first + hexes->grid.columns; hex++) {
            const float inland = ww_square(hexes->relief.mean[WW_INLAND][hex]);
            const float plateau_k = inputs->constants->peak_lapse_k_per_km *
                                    hexes->relief.mean[WW_SURROUNDINGS_M][hex] / 1000;
            WW_EACH_LANE(m) {
                sea_level_c[hex].in[m] =
                    ww_mix(sea_level_c[hex].in[m], land_c[hex].in[m] + plateau_k, inland);
            }
            hexes->mean_c[hex] = ww_months_mean(&sea_level_c[hex]);
        }
    }
}

// Deep showers break the trades' inversion. `level_mm` is a buffer.
static void find_inversion(const ww_hexes *hexes, const ww_globe *globe,
                           const ww_resampler *resampler, ww_months *level_mm) {
    const float half_broken_mm = 150; // in a month
    ww_resample(resampler, &globe->rain_mm, WW_SCALAR, level_mm);
#pragma omp parallel for
    for (size_t hex = 0; hex < ww_hex_count(&hexes->grid); hex++) {
        const float showers = ww_months_mean(&level_mm[hex]) / half_broken_mm;
        hexes->inversion[hex] =
            ww_trades_share(hexes->mean_c[hex]) / (1 + ww_square(ww_square(showers)));
    }
}

typedef struct nest {
    ww_hexes hexes;
    ww_nest_solution solution;
} nest;

// Finds all that does not depend on the wind. Returns false when out of memory.
static bool lay_out(ww_hexes *hexes, const ww_terrain *terrain, const nest *outer,
                    const ww_hex_inputs *inputs, ww_arena *arena) {
    const size_t count = ww_hex_count(&hexes->grid);
    const ww_resampler resampler = ww_make_resampler(&hexes->grid, arena);
    hexes->wind_m_per_s = new_wind(arena, count);
    hexes->sea_level_c = WW_NEW(arena, ww_months, count);
    hexes->mean_c = WW_NEW(arena, float, count);
    hexes->inversion = WW_NEW(arena, float, count);
    if (!ww_measure_relief(&hexes->relief, &hexes->grid, terrain, inputs->params->hex_height,
                           outer ? &outer->hexes.relief : NULL, inputs->constants, arena)) {
        return false;
    }
    find_temperature(hexes, inputs, &resampler, hexes->wind_m_per_s.u);
    find_inversion(hexes, inputs->globe, &resampler, hexes->wind_m_per_s.u);
    return true;
}

// `innermost` stays NULL round a whole globe.
static ww_status solve_nests(ww_hexes *hexes, const ww_hex_inputs *inputs, bool deflected,
                             ww_arena *arena, const nest **innermost, ww_error *error) {
    ww_hex_grid grids[WW_MOST_NESTS];
    for (int i = ww_plan_nests(&hexes->grid, grids) - 1; i >= 0; i--) {
        const nest *outer = *innermost;
        nest *next = WW_NEW(arena, nest, 1);
        ww_terrain ground;
        if (!next || !ww_survey_nest(&grids[i], inputs->terrains, arena, &ground)) {
            return ww_fail_memory(error);
        }
        next->hexes.grid = next->solution.grid = grids[i];
        for (int unknown = 0; unknown < WW_UNKNOWNS; unknown++) {
            next->solution.of[unknown] = WW_NEW(arena, ww_months, ww_hex_count(&grids[i]));
        }
        if (!lay_out(&next->hexes, &ground, outer, inputs, arena)) {
            return ww_fail_memory(error);
        }
        const run job = {&next->hexes, outer ? &outer->solution : NULL, &next->solution, deflected,
                         .steady = &hexes->steady};
        WW_TRY(solve(&job, inputs, error));
        *innermost = next;
    }
    return WW_OK;
}

static ww_status solve_map(ww_hexes *hexes, const ww_hex_inputs *inputs, bool deflected,
                           ww_months *rain_mm, ww_arena *nests, ww_error *error) {
    const nest *outer = NULL;
    WW_TRY(solve_nests(hexes, inputs, deflected, nests, &outer, error));
    if (deflected && !lay_out(hexes, &inputs->terrains->view, outer, inputs, &hexes->arena)) {
        return ww_fail_memory(error);
    }
    const run job = {hexes,         outer ? &outer->solution : NULL, NULL, deflected, rain_mm,
                     &hexes->steady};
    return solve(&job, inputs, error);
}

ww_status ww_hexes_compute(ww_hexes *hexes, const ww_hex_inputs *inputs, ww_error *error) {
    ww_arena_free(&hexes->arena);
    *hexes = (ww_hexes){.steady = true};
    WW_TRY(ww_plan_hex_grid(&inputs->terrains->view, inputs->params, inputs->planet->radius_km,
                            &hexes->grid, error));
    hexes->rain_mm = WW_NEW(&hexes->arena, ww_months, ww_hex_count(&hexes->grid));
    hexes->shadow = WW_NEW(&hexes->arena, ww_shadow, ww_hex_count(&hexes->grid));
    ww_arena nests = {0};
    const ww_status status = solve_map(hexes, inputs, true, hexes->rain_mm, &nests, error);
    ww_arena_free(&nests);
    return status;
}

ww_status ww_hexes_compute_undeflected(ww_hexes *hexes, const ww_hex_inputs *inputs,
                                       ww_error *error) {
    const size_t count = ww_hex_count(&hexes->grid);
    if (!hexes->undeflected_room) {
        hexes->undeflected_room = WW_NEW(&hexes->arena, ww_months, count);
    }
    if (!hexes->undeflected_room) {
        return ww_fail_memory(error);
    }
    memset(hexes->undeflected_room, 0, count * sizeof(ww_months));
    ww_arena nests = {0};
    const ww_status status =
        solve_map(hexes, inputs, false, hexes->undeflected_room, &nests, error);
    hexes->undeflected_rain_mm = status == WW_OK ? hexes->undeflected_room : NULL;
    ww_arena_free(&nests);
    return status;
}
