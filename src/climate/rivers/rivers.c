#include "climate/model.h"
#include "climate/rivers/drainage.h"

enum {
    LAND_CELLS = 110000,
    ROUGH_LAND_CELLS = 10000, // for a preview
    CROP_SURROUND_CELLS = 60000,
};

static ww_drainage watered_grid(const ww_model *model, const ww_terrain *terrain, int land_cells,
                                ww_arena *scratch) {
    ww_drainage grid = {terrain, (uint32_t)model->planet.seed, .arena = scratch};
    ww_lay_drainage(&grid, model->previewed ? ROUGH_LAND_CELLS : land_cells,
                    model->planet.radius_km);
    if (!scratch->failed) {
        ww_find_runoff(&grid, model);
    }
    return grid;
}

static void drain(ww_drainage *grid, bool with_lakes) {
    ww_route_water(grid);
    if (with_lakes) {
        ww_fill_basins(grid);
    }
    ww_gather_flow(grid);
}

static void admit_inflow(ww_drainage *grid, const ww_model *model) {
    ww_drainage whole_map =
        watered_grid(model, &model->terrains.map, CROP_SURROUND_CELLS, grid->arena);
    drain(&whole_map, true);
    if (!grid->arena->failed) {
        ww_admit_inflow(grid, &whole_map);
    }
}

static ww_status compute(ww_rivers *rivers, const ww_model *model, ww_arena *scratch,
                         ww_error *error) {
    const float abundance = (float)model->climate.rivers;
    const ww_terrains *terrains = &model->terrains;
    const ww_painting *mask = &model->masks[WW_MASK_RIVERS];
    WW_TRY(ww_report(&model->progress, "rivers", 0, error));
    ww_drainage grid = watered_grid(model, &terrains->view, LAND_CELLS, scratch);
    if (mask->rgba && !scratch->failed) {
        ww_mark_own_rivers(&grid, mask, terrains->map.bounds, &rivers->notes);
    }
    if (terrains->view.land != terrains->map.land && !model->previewed) {
        admit_inflow(&grid, model);
    }
    drain(&grid, abundance > 0);
    if (scratch->failed) {
        return ww_fail_memory(error);
    }
    WW_TRY(ww_report(&model->progress, "rivers", 0.7, error));
    ww_choose_rivers(&grid, abundance);
    if (abundance > 0) {
        ww_mark_wetlands(&grid);
        ww_make_cover(&grid, &rivers->cover, &rivers->arena);
    }
    ww_trace_courses(&grid, rivers);
    rivers->usual_m3_per_s = grid.usual_m3_per_s;
    return scratch->failed || rivers->arena.failed ? ww_fail_memory(error) : WW_OK;
}

ww_status ww_rivers_compute(ww_rivers *rivers, const ww_model *model, ww_error *error) {
    ww_arena_free(&rivers->arena);
    *rivers = (ww_rivers){0};
    if (model->climate.rivers == 0 && !model->masks[WW_MASK_RIVERS].rgba) {
        return WW_OK;
    }
    ww_arena scratch = {0};
    const ww_status status = compute(rivers, model, &scratch, error);
    ww_arena_free(&scratch);
    return status;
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
