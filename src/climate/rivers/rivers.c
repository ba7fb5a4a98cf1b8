#include "climate/rivers/rivers.h"

#include "climate/model.h"
#include "climate/rivers/drainage.h"

// The water that each cell sheds, and what a river loses in crossing it.

static float potential_evaporation_mm(const ww_months *temperature_c) {
    float sum_mm = 0;
    WW_EACH_MONTH(m) {
        sum_mm += ww_potential_evaporation_mm(temperature_c->in[m]);
    }
    return sum_mm;
}

static void balance_cell(ww_drainage *grid, int cell, float km2, const ww_climate *climate) {
    const float humid_water_gain = 1.1F; // of open water over the potential
    const float arid_water_gain = 1.7F;
    const float rain_mm = ww_max(ww_months_sum(&climate->rain_mm), 0);
    const float potential_mm = potential_evaporation_mm(&climate->temperature_c);
    // Pike's (1964) form of the Budyko curve.
    const float evaporated_mm = rain_mm / ww_length(1, rain_mm / potential_mm);
    const float open_water_gain =
        ww_mix(arid_water_gain, humid_water_gain, evaporated_mm / potential_mm);
    grid->rain_mm[cell] = rain_mm;
    grid->runoff_m3_per_s[cell] = ww_m3_per_s_of(rain_mm - evaporated_mm, km2);
    grid->open_water_loss_mm[cell] = open_water_gain * potential_mm - evaporated_mm;
    grid->marks[cell] |= ww_months_max(&climate->temperature_c) <= 0 ? WW_CELL_ICE : 0;
}

static void balance_row(ww_drainage *grid, const ww_model *model, int row) {
    const ww_bounds bounds = grid->terrain->bounds;
    const double cell_deg = ww_lon_span_deg(bounds) / grid->columns;
    ww_parallel places;
    places.slants = false;
    ww_climate climates[WW_MOST_ALONG];
    int cells[WW_MOST_ALONG];
    places.lat_deg = ww_drain_place(grid, (ww_drain_point){0, (float)row + 0.5F}).lat_deg;
    for (int column = 0; column < grid->columns;) {
        for (places.count = 0; column < grid->columns && places.count < WW_MOST_ALONG; column++) {
            const int cell = row * grid->columns + column;
            cells[places.count] = cell;
            places.lon_deg[places.count] = bounds.west_deg + (column + 0.5) * cell_deg;
            places.ground[places.count] = (ww_ground){grid->height_m[cell], true};
            places.count += !(grid->marks[cell] & WW_CELL_SEA);
        }
        if (grid->terrain == &model->terrains.fine) {
            ww_months_along(model, WW_WIND_DEFLECTED, &places, climates);
        } else { // the hexes cover only the view
            ww_globe_months_along(model, &places, climates);
        }
        for (int i = 0; i < places.count; i++) {
            balance_cell(grid, cells[i], grid->row_km2[row], &climates[i]);
        }
    }
}

// The steps, in order.
static void find_runoff(ww_drainage *grid, const ww_model *model) {
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < grid->rows; row++) {
        balance_row(grid, model, row);
    }
}

// A river waters a strip of desert whose width, like its own, goes as the root of its flow.
float ww_flow_after_losses(const ww_drainage *grid, int cell, float flow_m3_per_s) {
    const float strip_km_at_1_m3_per_s = 0.16F;
    const float unmet_mm = grid->open_water_loss_mm[cell] - grid->rain_mm[cell];
    if (unmet_mm <= 0 || (grid->marks[cell] & WW_CELL_DRAWN)) {
        return flow_m3_per_s;
    }
    const float km2 = ww_cell_km2(grid, cell);
    const float strip_km2 = ww_min(strip_km_at_1_m3_per_s * sqrtf(flow_m3_per_s * km2), km2);
    return ww_max(flow_m3_per_s - ww_m3_per_s_of(unmet_mm, strip_km2), 0);
}

// The rivers that come into a crop from the rest of the map.

static ww_drain_point point_in_crop(const ww_drainage *grid, const ww_drainage *whole_map,
                                    int cell) {
    const ww_lat_lon place = ww_drain_place(whole_map, ww_cell_centre(whole_map, cell));
    return ww_drain_point_of(grid, place.lat_deg, place.lon_deg);
}

static bool is_within(const ww_drainage *grid, ww_drain_point at) {
    return at.x >= 0 && at.x < (float)grid->columns && at.y >= 0 && at.y < (float)grid->rows;
}

// Closes the edge round a place, or the water would leave at once. Returns its lowest cell there.
static int close_edge(ww_drainage *grid, ww_drain_point at, int reach_cells) {
    int lowest = WW_NO_CELL;
    for (int row = (int)at.y - 2 * reach_cells; row <= (int)at.y + 2 * reach_cells; row++) {
        for (int column = (int)at.x - 2 * reach_cells; column <= (int)at.x + 2 * reach_cells;
             column++) {
            const int cell = ww_cell_at(grid, column, row);
            if (cell == WW_NO_CELL ||
                (grid->marks[cell] & (WW_CELL_RIM | WW_CELL_SEA)) != WW_CELL_RIM) {
                continue;
            }
            grid->marks[cell] &= (uint16_t)~WW_CELL_EXIT;
            if (ww_length((float)column - at.x, (float)row - at.y) <= (float)reach_cells &&
                (lowest == WW_NO_CELL || grid->height_m[cell] < grid->height_m[lowest])) {
                lowest = cell;
            }
        }
    }
    return lowest;
}

// Whether water that comes in there stays in for a while. A river that only grazes the crop, or
// weaves along its edge, would be counted again each time.
static bool stays_within(const ww_drainage *grid, const ww_drainage *whole_map, int cell) {
    const int least_cells = 4;
    for (int i = 0; i < least_cells && cell != WW_NO_CELL; i++, cell = whole_map->receiver[cell]) {
        if (!is_within(grid, point_in_crop(grid, whole_map, cell))) {
            return false;
        }
    }
    return true;
}

static void admit_inflow(ww_drainage *grid, const ww_drainage *whole_map) {
    const float cells_per_coarse =
        sqrtf(whole_map->row_km2[whole_map->rows / 2] / grid->row_km2[grid->rows / 2]);
    const int reach_cells = (int)ww_min(2 + 2 * cells_per_coarse, (float)grid->rows / 8 + 2);
    for (int index = 0; index < whole_map->land_cells; index++) {
        const int cell = whole_map->order[index];
        const int receiver = whole_map->receiver[cell];
        if (receiver == WW_NO_CELL || whole_map->flow_m3_per_s[cell] < 2 * grid->usual_m3_per_s ||
            whole_map->catchment_km2[cell] < 8 * ww_cell_km2(whole_map, cell) ||
            is_within(grid, point_in_crop(grid, whole_map, cell)) ||
            !stays_within(grid, whole_map, receiver)) {
            continue;
        }
        const int inlet = close_edge(grid, point_in_crop(grid, whole_map, receiver), reach_cells);
        if (inlet != WW_NO_CELL) {
            grid->marks[inlet] |= WW_CELL_INLET;
            grid->runoff_m3_per_s[inlet] += whole_map->flow_m3_per_s[cell];
            grid->catchment_km2[inlet] += whole_map->catchment_km2[cell];
        }
    }
}

enum {
    LAND_CELLS = 110000,
    ROUGH_LAND_CELLS = 10000, // for a preview
};

static ww_drainage laid_grid(const ww_model *model, const ww_terrain *terrain, bool with_runoff,
                             ww_arena *scratch) {
    ww_drainage grid = {terrain, (uint32_t)model->planet.seed, .arena = scratch};
    ww_drainage_init(&grid, model->previewed ? ROUGH_LAND_CELLS : LAND_CELLS,
                     model->planet.radius_km);
    if (with_runoff && !scratch->failed) {
        find_runoff(&grid, model);
    }
    return grid;
}

// For a step that keeps none of its own buffers, which are freed at once.
static void take_step(ww_drainage *grid, void (*step)(ww_drainage *)) {
    ww_arena *lasting = grid->arena;
    ww_arena own = {.failed = lasting->failed};
    grid->arena = &own;
    step(grid);
    lasting->failed = own.failed;
    grid->arena = lasting;
    ww_arena_free(&own);
}

static void drain(ww_drainage *grid, bool with_lakes) {
    ww_route_flow(grid);
    if (with_lakes) {
        take_step(grid, ww_fill_basins);
    }
    take_step(grid, ww_accumulate_flow);
}

// A crop takes its rivers' inflow from the whole map, and its cover too, unless it is so small that
// it would lie within a few of that map's patches. Returns the whole map's side over the view's.
static float survey_whole_map(ww_rivers *rivers, const ww_model *model, ww_drainage *grid,
                              bool drained) {
    const ww_span fading_zooms = {5, 12};
    if (model->terrains.view.land == model->terrains.map.land) {
        return 1;
    }
    ww_arena scratch = {0};
    ww_drainage whole = laid_grid(model, &model->terrains.map, drained, &scratch);
    if (!scratch.failed) {
        ww_survey_lie_of_land(&whole, !model->terrains.is_surveyed, &rivers->whole_lie,
                              &rivers->arena);
    }
    if (drained) {
        take_step(&whole, ww_flood_inland);
        drain(&whole, model->climate.rivers > 0);
    }
    if (drained && !scratch.failed && !rivers->arena.failed) {
        ww_find_damp(&whole, &rivers->whole_lie.damp);
        admit_inflow(grid, &whole);
    }
    grid->arena->failed |= scratch.failed || rivers->arena.failed;
    ww_arena_free(&scratch);
    const float zoom = whole.side_km / grid->side_km;
    rivers->whole_share = ww_smoothstep(fading_zooms.high, fading_zooms.low, zoom);
    return zoom;
}

// Its scratch is its own, and is freed at once.
static void survey_view(ww_rivers *rivers, const ww_model *model, ww_drainage grid, float zoom) {
    ww_arena scratch = {0};
    grid.arena = &scratch;
    ww_survey_lie_of_land(&grid, !model->terrains.is_surveyed, &rivers->lie, &rivers->arena);
    if (!scratch.failed && !rivers->arena.failed) {
        ww_find_moister(&grid, model, zoom, rivers);
    }
    rivers->arena.failed |= scratch.failed;
    ww_arena_free(&scratch);
}

// The user's mask, or else the rivers of a save if they are to be kept; or NULL.
static const ww_painting *choose_mask(const ww_model *model, ww_notes *notes) {
    const ww_painting *users = &model->masks[WW_MASK_RIVERS];
    const bool wants_saves = model->climate.keeps_save_rivers;
    if (wants_saves && users->rgba) {
        ww_warn(notes, "{azgaar-rivers} has no effect beside a {river-mask}");
    } else if (wants_saves && !model->save_rivers.rgba) {
        ww_warn(notes, "{azgaar-rivers} has no effect, as the map's file has no rivers to read");
    } else if (wants_saves && model->climate.rivers > 0) {
        ww_remark(notes, "the save's rivers are kept; {rivers} 0 leaves out all others");
    }
    return users->rgba                              ? users
           : wants_saves && model->save_rivers.rgba ? &model->save_rivers
                                                    : NULL;
}

static ww_status compute(ww_rivers *rivers, const ww_model *model, const ww_painting *mask,
                         ww_arena *scratch, ww_error *error) {
    const float abundance = (float)model->climate.rivers;
    const bool drained = abundance > 0 || mask;
    const ww_terrains *terrains = &model->terrains;
    WW_TRY(ww_report(&model->progress, "rivers", 0, error));
    ww_drainage grid = laid_grid(model, &terrains->fine, drained, scratch);
    if (mask && !scratch->failed) {
        ww_mark_drawn_rivers(&grid, mask, terrains->map.bounds,
                             mask == &model->save_rivers ? NULL : &rivers->notes);
    }
    const float zoom = scratch->failed ? 1 : survey_whole_map(rivers, model, &grid, drained);
    if (scratch->failed) {
        return ww_fail_memory(error);
    }
    if (!drained) {
        survey_view(rivers, model, grid, zoom);
        return rivers->arena.failed ? ww_fail_memory(error) : WW_OK;
    }
    // The flood cannot be shared out, but the survey can go on beside it.
    const ww_drainage laid = grid;
#pragma omp parallel sections
    {
        take_step(&grid, ww_flood_inland);
#pragma omp section
        survey_view(rivers, model, laid, zoom);
    }
    drain(&grid, abundance > 0);
    if (scratch->failed || rivers->arena.failed) {
        return ww_fail_memory(error);
    }
    WW_TRY(ww_report(&model->progress, "rivers", 0.7, error));
    ww_choose_rivers(&grid, abundance);
    if (abundance > 0) {
        take_step(&grid, ww_mark_wetlands);
        ww_make_cover(&grid, &rivers->cover, &rivers->arena);
    }
    ww_trace_courses(&grid, rivers);
    ww_find_damp(&grid, &rivers->lie.damp);
    rivers->usual_m3_per_s = grid.usual_m3_per_s;
    rivers->land_share = (float)grid.land_cells / (float)grid.cells;
    return scratch->failed || rivers->arena.failed ? ww_fail_memory(error) : WW_OK;
}

ww_status ww_rivers_compute(ww_rivers *rivers, const ww_model *model, ww_error *error) {
    ww_arena_free(&rivers->arena);
    *rivers = (ww_rivers){0};
    const ww_painting *mask = choose_mask(model, &rivers->notes);
    ww_arena scratch = {0};
    const ww_status status = compute(rivers, model, mask, &scratch, error);
    ww_arena_free(&scratch);
    return status;
}

// Flows are ordered as their bits are, so the answer is found a bit at a time, with no sorting.
float ww_flow_of_nth_river(const ww_rivers *rivers, int nth) {
    ww_float_bits found = {0};
    for (int bit = 30; bit >= 0; bit--) {
        const ww_float_bits trial = {.bits = found.bits | 1 << bit};
        int count = 0;
        for (int index = 0; index < rivers->course_count; index++) {
            const ww_course *course = &rivers->courses[index];
            count += course->points[course->count - 1].discharge_m3_per_s >= trial.value;
        }
        found = count >= nth ? trial : found;
    }
    return found.value;
}

void ww_walk_rivers(const ww_rivers *rivers, double step_deg, ww_river_visitor *visit,
                    void *context) {
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_course *course = &rivers->courses[index];
        for (int i = 0; i + 1 < course->count; i++) {
            const ww_river_point from = course->points[i];
            const double north_deg = course->points[i + 1].place.lat_deg - from.place.lat_deg;
            const double east_deg =
                remainder(course->points[i + 1].place.lon_deg - from.place.lon_deg, 360);
            const int steps = 1 + (int)(hypot(north_deg, east_deg) / step_deg);
            for (int step = 0; step < steps; step++) {
                visit(context, (ww_river_point){{from.place.lat_deg + north_deg * step / steps,
                                                 from.place.lon_deg + east_deg * step / steps},
                                                from.discharge_m3_per_s});
            }
        }
    }
}
