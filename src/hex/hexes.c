// The stage as a whole: its nested grids, and the order of its steps on each.
#include "hex/work.h"
#include "terrain/terrain.h"

// Nesting. A map's hexes lie within a wider and coarser grid, and that within another, until all
// the ground that can reach them is covered. The stage runs on each from the outermost in, and each
// takes from the last what blows in over its edge.

enum {
    MOST_NESTS = 6
};

static const double reach_km = 1200; // of wakes and shadows
static const double least_margin_km = 20;
static const double margin_per_width = 1.5;

static double hexes_in_nest(const ww_hex_grid *grid) {
    return ww_clamp_double((double)ww_hex_count(grid) / 16, 2500, 25000);
}

static ww_bounds widened(ww_bounds bounds, double margin_deg) {
    const double least_cos_lat = 0.1;
    const double span_deg = ww_lon_span_deg(bounds);
    const double lon_margin_deg =
        fmin(margin_deg / fmax(ww_cos_deg(ww_middle_lat_deg(bounds)), least_cos_lat),
             (360 - span_deg) / 2);
    return (ww_bounds){fmax(bounds.south_deg - margin_deg, -90),
                       fmin(bounds.north_deg + margin_deg, 90), bounds.west_deg - lon_margin_deg,
                       bounds.east_deg + lon_margin_deg};
}

// Returns how many grids there are round `grid`, the nearest first: none round a whole globe.
static int plan_nests(const ww_hex_grid *grid, ww_hex_grid nests[MOST_NESTS]) {
    const double km_per_deg = grid->radius_km * WW_RAD_PER_DEG;
    ww_bounds bounds = grid->bounds;
    int count = 0;
    for (double left_km = reach_km;
         left_km > reach_km / 2 && count < MOST_NESTS && !ww_bounds_are_globe(bounds);) {
        const double width_km =
            km_per_deg * fmax(ww_width_arc_deg(bounds), ww_lat_span_deg(bounds));
        const double margin_km = fmin(fmax(margin_per_width * width_km, least_margin_km), left_km);
        bounds = widened(bounds, margin_km / km_per_deg);
        left_km -= margin_km;
        const double ratio = ww_lat_span_deg(bounds) / ww_width_arc_deg(bounds);
        const int columns = (int)ceil(sqrt(hexes_in_nest(grid) * sqrt(3) / 2 / ratio));
        nests[count++] =
            ww_make_hex_grid(bounds, ww_bounds_wrap(bounds), ratio, columns, grid->radius_km);
    }
    return count;
}

// The ground under one of them. Returns false when the arena has failed.
static bool survey_nest(const ww_hex_grid *nest, const ww_terrains *terrains, ww_arena *arena,
                        ww_terrain *ground) {
    const int pixels_across_hex = 2;
    *ground = (ww_terrain){pixels_across_hex * nest->columns, pixels_across_hex * nest->rows,
                           .bounds = nest->bounds};
    ground->elevation_m = WW_NEW(arena, float, ww_terrain_pixels(ground));
    ground->land = WW_NEW(arena, uint8_t, ww_terrain_pixels(ground));
    if (arena->failed) {
        return false;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < ground->height; row++) {
        const double lat_deg = ww_lat_deg_of_row(nest->bounds, ground->height, row);
        for (int column = 0; column < ground->width; column++) {
            const ww_lat_lon place = {lat_deg,
                                      ww_lon_deg_of_column(nest->bounds, ground->width, column)};
            const ww_ground found = ww_terrains_at(terrains, nest->radius_km, place);
            const size_t pixel = (size_t)row * ground->width + column;
            ground->elevation_m[pixel] = found.elevation_m;
            ground->land[pixel] = found.land;
        }
    }
    return true;
}

enum {
    MOST_CYCLES = 200
};

static bool iterate(ww_hex_work *work, ww_hex_problem problem) {
    const ww_hex_inputs *inputs = work->inputs;
    problem.thorough |= work->kept != NULL; // a nest's errors add up inward
    ww_hex_solver_start(work->solver, &problem);
    bool settled = false;
    for (int cycle = 0; cycle < MOST_CYCLES && !settled && !work->cancelled; cycle++) {
        const double share_done =
            work->kept ? 0 : (work->solved + cycle / (cycle + 3.0)) / work->to_solve;
        work->cancelled = ww_report(inputs->progress, "wind and rain over the terrain", share_done,
                                    NULL) != WW_OK;
        settled = work->cancelled || ww_hex_solver_cycle(work->solver) || inputs->rough;
    }
    return settled;
}

void ww_take_inflow(const ww_hex_work *work, ww_hex_problem *problem, ww_unknown first) {
    if (work->outer) {
        problem->outer_grid = &work->outer->grid;
        for (int i = 0; i < problem->unknowns; i++) {
            problem->outer_x[i] = work->outer->of[first + i];
        }
        // A narrower spread would only print the outer grid's coarseness along the edge.
        problem->diffuses_over_edge = problem->diffusivity_km > ww_hex_dy_km(&work->outer->grid);
    }
}

void ww_solve_on_hexes(ww_hex_work *work, const ww_hex_problem *problem, ww_unknown first) {
    ww_hex_oracle *oracle = work->inputs->oracle;
    if (oracle) {
        ww_add_inflow(work->grid, problem);
    }
    work->steady &= oracle ? oracle(work->grid, problem) : iterate(work, *problem);
    work->solved++;
    for (int i = 0; i < problem->unknowns && work->kept; i++) {
        ww_months *sum = work->kept->of[first + i];
        for (size_t hex = 0; hex < ww_hex_count(work->grid); hex++) {
            WW_EACH_LANE(m) {
                sum[hex].in[m] += problem->x[i][hex].in[m];
            }
        }
    }
}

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
    ww_months *room = WW_NEW(&scratch, ww_months, 7 * count); // as one, for large pages' sake
    if (!room) {
        return ww_fail_memory(error);
    }
    ww_hex_work work = {
        .grid = grid,
        .relief = &hexes->relief,
        .mean_c = hexes->mean_c,
        .inputs = inputs,
        .outer = job->outer,
        .kept = job->kept,
        .solver = ww_hex_solver_create(grid, &scratch),
        .resampler = ww_make_resampler(grid, &scratch),
        .heading = {room, room + count},
        .decay = room + 2 * count,
        .source = {room + 3 * count, room + 4 * count},
        .x = {room + 5 * count, room + 6 * count},
        .to_solve = job->deflected ? 8 : 4, // two for each round of the wind and each pass
        .steady = true,
    };
    // Until the rain falls, its buffer is spare.
    const bool whole = !scratch.failed &&
                       (!job->deflected || ww_deflect(&work, hexes->rain_mm, hexes->wind_m_per_s));
    if (whole) {
        ww_rain_passes(&work, job->rain_mm, job->deflected ? hexes->shadow : NULL);
    }
    *job->steady &= work.steady;
    ww_arena_free(&scratch);
    if (!whole) {
        return ww_fail_memory(error);
    }
    return work.cancelled ? ww_fail(error, WW_CANCELLED, "cancelled") : WW_OK;
}

// The air over a hex, at sea level. A plateau warms the air over it, and a peak cannot. So height
// costs more here than on the globe, and the height of the surroundings gives that back.
typedef struct warmth {
    float inland, plateau_k;
} warmth;

WW_INLINE warmth warmth_at(const ww_hexes *hexes, const ww_constants *k, size_t hex) {
    float *const *mean = hexes->relief.mean;
    return (warmth){ww_square(mean[WW_INLAND][hex]),
                    0.001F * k->peak_lapse_k_per_km * mean[WW_SURROUNDINGS_M][hex]};
}

WW_INLINE float sea_level_c(warmth here, float sea_c, float land_c) {
    return ww_mix(sea_c, land_c + here.plateau_k, here.inland);
}

static void find_year_of_row(const ww_hexes *hexes, const ww_hex_inputs *inputs,
                             const ww_resampler *resampler, int row) {
    const float half_broken_mm = 150; // deep showers of this much a month break the inversion
    const size_t first = ww_hex_index(&hexes->grid, 0, row);
    const size_t end = first + hexes->grid.columns;
    float *buffer = hexes->inversion;
    ww_resample_mean_row(resampler, &inputs->globe->sea_c, row, hexes->mean_c);
    ww_resample_mean_row(resampler, &inputs->globe->land_c, row, buffer);
    for (size_t hex = first; hex < end; hex++) {
        hexes->mean_c[hex] =
            sea_level_c(warmth_at(hexes, inputs->constants, hex), hexes->mean_c[hex], buffer[hex]);
    }
    ww_resample_mean_row(resampler, &inputs->globe->rain_mm, row, buffer);
    for (size_t hex = first; hex < end; hex++) {
        hexes->inversion[hex] = ww_trades_share(hexes->mean_c[hex]) /
                                (1 + ww_square(ww_square(buffer[hex] / half_broken_mm)));
    }
}

WW_VECTORISED static void find_temperature_of_row(const ww_hexes *hexes,
                                                  const ww_hex_inputs *inputs,
                                                  const ww_resampler *resampler, int row) {
    ww_months land_ring[WW_GLOBE_COLUMNS];
    ww_field_arc(&inputs->globe->land_c, WW_SCALAR, ww_hex_lat_deg(&hexes->grid, row),
                 resampler->arc, land_ring);
    ww_resample_row(resampler, &inputs->globe->sea_c, WW_SCALAR, row, hexes->sea_level_c);
    for (int column = 0; column < hexes->grid.columns; column++) {
        const size_t hex = ww_hex_index(&hexes->grid, column, row);
        const warmth here = warmth_at(hexes, inputs->constants, hex);
        const ww_months land_c = ww_ring_at(land_ring, &resampler->lon_splines[row & 1][column]);
        ww_months *air_c = &hexes->sea_level_c[hex];
        WW_EACH_LANE(m) {
            air_c->in[m] = sea_level_c(here, air_c->in[m], land_c.in[m]);
        }
    }
}

typedef void row_step(const ww_hexes *hexes, const ww_hex_inputs *inputs,
                      const ww_resampler *resampler, int row);

// Returns false when the arena has failed.
static bool each_row(const ww_hexes *hexes, const ww_hex_inputs *inputs, row_step *step,
                     ww_arena *arena) {
    const ww_resampler resampler = ww_make_resampler(&hexes->grid, arena);
    if (arena->failed) {
        return false;
    }
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < hexes->grid.rows; row++) {
        step(hexes, inputs, &resampler, row);
    }
    return true;
}

typedef struct nest {
    ww_hexes hexes;
    ww_nest_solution solution;
} nest;

// Finds what the wind and the rain need to know first. Returns false when out of memory.
static bool prepare_grid(ww_hexes *hexes, const ww_terrain *terrain, const nest *outer,
                         const ww_hex_inputs *inputs, ww_arena *arena) {
    const size_t count = ww_hex_count(&hexes->grid);
    ww_months *room = WW_NEW(arena, ww_months, 3 * count);
    hexes->mean_c = WW_NEW(arena, float, count);
    hexes->inversion = WW_NEW(arena, float, count);
    if (!ww_measure_relief(&hexes->relief, &hexes->grid, terrain, inputs->params->hex_height,
                           outer ? &outer->hexes.relief : NULL, inputs->constants, arena)) {
        return false;
    }
    hexes->wind_m_per_s = (ww_hex_wind){room, room + count};
    hexes->rain_mm = room + 2 * count;
    return each_row(hexes, inputs, find_year_of_row, arena);
}

// `innermost` stays NULL round a whole globe.
static ww_status solve_nests(ww_hexes *hexes, const ww_hex_inputs *inputs, bool deflected,
                             ww_arena *arena, const nest **innermost, ww_error *error) {
    ww_hex_grid grids[MOST_NESTS];
    for (int i = plan_nests(&hexes->grid, grids) - 1; i >= 0; i--) {
        const nest *outer = *innermost;
        nest *next = WW_NEW(arena, nest, 1);
        ww_terrain ground;
        if (!next || !survey_nest(&grids[i], inputs->terrains, arena, &ground)) {
            return ww_fail_memory(error);
        }
        next->hexes.grid = next->solution.grid = grids[i];
        for (int unknown = 0; unknown < WW_UNKNOWNS; unknown++) {
            next->solution.of[unknown] = WW_NEW(arena, ww_months, ww_hex_count(&grids[i]));
        }
        if (!prepare_grid(&next->hexes, &ground, outer, inputs, arena)) {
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
                           ww_arena *nests, ww_error *error) {
    const nest *outer = NULL;
    WW_TRY(solve_nests(hexes, inputs, deflected, nests, &outer, error));
    if (deflected && !prepare_grid(hexes, &inputs->terrains->view, outer, inputs, &hexes->arena)) {
        return ww_fail_memory(error);
    }
    const run job = {hexes,
                     outer ? &outer->solution : NULL,
                     NULL,
                     deflected,
                     deflected ? hexes->rain_mm : hexes->undeflected_room,
                     &hexes->steady};
    return solve(&job, inputs, error);
}

ww_status ww_hexes_compute(ww_hexes *hexes, const ww_hex_inputs *inputs, ww_error *error) {
    ww_arena_free(&hexes->arena);
    *hexes = (ww_hexes){.steady = true};
    WW_TRY(ww_plan_hex_grid(&inputs->terrains->view, inputs->params, inputs->planet->radius_km,
                            &hexes->grid, error));
    const size_t count = ww_hex_count(&hexes->grid);
    hexes->shadow = WW_NEW(&hexes->arena, ww_shadow, count);
    ww_arena nests = {0};
    const ww_status status = solve_map(hexes, inputs, true, &nests, error);
    ww_arena_free(&nests);
    WW_TRY(status);
    // Last, when the solver has given its memory back.
    hexes->sea_level_c = WW_NEW(&hexes->arena, ww_months, count);
    return each_row(hexes, inputs, find_temperature_of_row, &hexes->arena) ? WW_OK
                                                                           : ww_fail_memory(error);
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
    ww_arena nests = {0};
    const ww_status status = solve_map(hexes, inputs, false, &nests, error);
    hexes->undeflected_rain_mm = status == WW_OK ? hexes->undeflected_room : NULL;
    ww_arena_free(&nests);
    return status;
}
