// Running the stages of a world that its changes have made stale.

#ifdef _OPENMP
#include <omp.h>
#endif

#include "base/progress.h"
#include "climate/paint/paint.h"
#include "world/core/world.h"

static const double preview_hexes = 25000;

void ww_make_stale(ww_world *world, ww_stage stage) {
    stage =
        stage == WW_STAGE_READ ? WW_STAGE_TERRAIN : stage; // files are compared by their options
    world->stale_serial++;
    if (stage < world->model.first_stale) {
        world->model.first_stale = stage;
    }
    if (stage == WW_STAGE_TERRAIN) {
        world->has_terrain = false;
        world->product_notes.count = 0;
    }
}

int ww_use_threads(const ww_world *world) {
#ifdef _OPENMP
    const int callers = omp_get_max_threads();
    omp_set_num_threads(world->options.threads != WW_NOT_GIVEN ? world->options.threads : callers);
    return callers;
#else
    (void)world;
    return 1;
#endif
}

void ww_restore_threads(int threads) {
#ifdef _OPENMP
    omp_set_num_threads(threads);
#else
    (void)threads;
#endif
}

static ww_status build_terrains(ww_world *world, ww_error *error) {
    if (!world->map.heightmap.samples) {
        return ww_fail(error, WW_BAD_OPTION, "the world has no map; read or set one first");
    }
    ww_terrain_inputs inputs = {
        .map = &world->map.heightmap,
        .planet = world->planet.heightmap.samples ? &world->planet.heightmap : NULL,
        .params = &world->options.terrain,
        .progress = &world->model.progress,
        .marks = world->source.marks,
    };
    for (int kind = 0; kind < WW_MASK_KINDS; kind++) {
        inputs.masks[kind] = world->model.masks[kind].rgba ? &world->model.masks[kind] : NULL;
    }
    if (!world->has_terrain) {
        ww_forget_unbrushed(world);
        WW_TRY(ww_terrains_build(&world->model.terrains, &inputs, error));
        world->has_terrain = true;
    }
    world->terrain_serial++;
    world->model.terrains.fine = world->model.terrains.view;
    return ww_apply_land_strokes(world, error);
}

ww_status ww_check_one_given_wind(const ww_options *options, ww_error *error) {
    if (!isnan(options->planet.wind[0]) && options->wind_file[0]) {
        return ww_fail(error, WW_BAD_OPTION, "--wind contradicts --wind-file; drop one");
    }
    return WW_OK;
}

static bool is_planet_without_longitudes(const ww_world *world) {
    const ww_terrains *terrains = &world->model.terrains;
    return terrains->planet.width > 0
               ? !world->planet.heightmap.placed
               : ww_bounds_wrap(terrains->map.bounds) && !world->map.heightmap.placed &&
                     isnan(world->options.terrain.lon_deg[0]);
}

static ww_status find_given_wind(const ww_world *world, const ww_wind_grid **given,
                                 ww_error *error) {
    const char *path = world->options.wind_file;
    const ww_file_wind *wind = &world->file_wind;
    const ww_wind_grid *grid = wind->from_left_edge.points && is_planet_without_longitudes(world)
                                   ? &wind->from_left_edge
                                   : &wind->grid;
    const ww_bounds map = world->model.terrains.map.bounds;
    WW_TRY(ww_check_one_given_wind(&world->options, error));
    if (path[0] && !ww_wind_grid_meets(grid, map)) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has no wind over the map: it spans %s, and the map %s; move the map "
                       "with --lat and --lon, or give another --wind-file",
                       path, ww_bounds_in_words(grid->bounds).text, ww_bounds_in_words(map).text);
    }
    *given = path[0] ? grid : NULL;
    return WW_OK;
}

// A run that is cancelled leaves the old globe, so that the next preview is still quick.
static ww_status compute_globe(ww_world *world, ww_error *error) {
    const ww_wind_grid *given_wind = NULL;
    WW_TRY(find_given_wind(world, &given_wind, error));
    ww_arena scratch = {0};
    ww_globe *old = world->has_globe ? WW_NEW(&scratch, ww_globe, 1) : NULL;
    if (scratch.failed) {
        return ww_fail_memory(error);
    }
    if (old) {
        *old = world->model.globe;
    }
    const ww_status status = ww_globe_compute(
        &world->model.globe, &world->model.terrains, given_wind, &world->options.planet,
        &world->model.constants, &world->model.progress, error);
    if (status != WW_OK && old) {
        world->model.globe = *old;
    }
    world->globe_is_old &= status != WW_OK;
    world->has_globe = status == WW_OK || old;
    ww_arena_free(&scratch);
    return status;
}

static ww_hex_inputs hex_inputs_of(const ww_world *world) {
    const ww_model *model = &world->model;
    return (ww_hex_inputs){&model->terrains,
                           &model->globe,
                           &model->planet,
                           &model->hex,
                           &model->constants,
                           &model->progress,
                           .rough = model->previewed,
                           .oracle = world->oracle};
}

// A preview fails as the full model would if there are too many hexes.
static ww_status compute_hexes(ww_world *world, ww_error *error) {
    ww_model *model = &world->model;
    ww_hex_inputs inputs = hex_inputs_of(world);
    ww_hex_params fewer = model->hex;
    if (model->previewed) {
        ww_hex_grid grid;
        WW_TRY(ww_plan_hex_grid(&model->terrains.view, &model->hex, model->planet.radius_km, &grid,
                                error));
        const double scale = sqrt(preview_hexes / (double)ww_hex_count(&grid));
        fewer.hexes = scale < 1 ? (int)ceil(grid.columns * scale) : fewer.hexes;
        inputs.params = &fewer;
    }
    WW_TRY(ww_hexes_compute(&model->hexes, &inputs, error));
    world->hex_notes.count = 0;
    if (!model->hexes.steady && !model->previewed) {
        ww_warn(&world->hex_notes,
                "the wind did not quite settle on this terrain; try a lower {turning}");
    }
    return WW_OK;
}

static ww_status compute_climate(ww_world *world, ww_error *error) {
    ww_model *model = &world->model;
    if (ww_awaits_carving(&model->terrains) && !model->previewed) {
        WW_TRY(ww_carve_detail(&model->terrains, &model->progress, error));
        world->terrain_serial++;
    }
    world->climate_serial++;
    ww_apply_paint_strokes(world);
    ww_scale_rain_to_wetness(model);
    model->save_rivers = world->source.save.rivers;
    WW_TRY(ww_note_save_warmth(world, error));
    WW_TRY(ww_rivers_compute(&model->rivers, model, error));
    if (!model->previewed) { // measuring the paint would take longer than the preview
        ww_note_paintings(model, &world->paint_notes);
    }
    return WW_OK;
}

static ww_status run_stale_stages(ww_world *world, ww_stage last, ww_error *error) {
    static ww_status (*const stages[])(ww_world *,
                                       ww_error *) = {[WW_STAGE_TERRAIN] = build_terrains,
                                                      [WW_STAGE_GLOBE] = compute_globe,
                                                      [WW_STAGE_HEX] = compute_hexes,
                                                      [WW_STAGE_CLIMATE] = compute_climate};
    ww_model *model = &world->model;
    const int threads = ww_use_threads(world);
    ww_status status = ww_read_changed_files(world, error);
    if (status == WW_OK) {
        status = ww_check_painting_shapes(model, error); // before the slow stages, not after
    }
    while (status == WW_OK && model->first_stale <= last && model->first_stale < WW_STAGE_OUTPUT) {
        const double start_s = ww_now_s();
        status = stages[model->first_stale](world, error);
        if (status == WW_OK) {
            world->seconds[model->first_stale++] = ww_now_s() - start_s;
        }
    }
    if (status == WW_OK && model->first_stale == WW_STAGE_OUTPUT) {
        world->options_computed = world->options;
    }
    ww_restore_threads(threads);
    return status;
}

ww_status ww_world_compute_to(ww_world *world, ww_stage last, ww_error *error) {
    if (world->model.previewed && last >= WW_STAGE_GLOBE) {
        ww_make_stale(world, world->globe_is_old ? WW_STAGE_GLOBE : WW_STAGE_HEX);
        world->model.previewed = false;
    }
    return run_stale_stages(world, last, error);
}

ww_status ww_world_compute(ww_world *world, ww_error *error) {
    return ww_world_compute_to(world, WW_STAGE_CLIMATE, error);
}

ww_status ww_world_preview(ww_world *world, ww_error *error) {
    ww_model *model = &world->model;
    WW_TRY(run_stale_stages(world, WW_STAGE_TERRAIN, error));
    if (model->first_stale == WW_STAGE_GLOBE && world->has_globe) {
        world->globe_is_old = true;
        model->first_stale = WW_STAGE_HEX;
    }
    model->previewed |= model->first_stale <= WW_STAGE_HEX;
    return run_stale_stages(world, WW_STAGE_CLIMATE, error);
}

// An edit that has been computed is not to blame for what the caller has set since.
static bool has_untried_edit(const ww_world *world) {
    WW_EACH_OPTION(option) {
        if (ww_origin_of(&world->options, option) != WW_FROM_CALLER &&
            !ww_same_option(&world->options, &world->options_computed, option)) {
            return true;
        }
    }
    return false;
}

static ww_status retract_if_refused(ww_world *world, ww_status status) {
    if ((status == WW_BAD_OPTION || status == WW_BAD_FILE) && has_untried_edit(world)) {
        ww_retract_edit(world);
    }
    return status;
}

ww_status ww_world_step(ww_world *world, ww_error *error) {
    const bool stale = world->model.first_stale < WW_STAGE_OUTPUT;
    return retract_if_refused(world, (stale ? ww_world_preview : ww_world_compute)(world, error));
}

ww_status ww_world_compute_terrain(ww_world *world, ww_error *error) {
    return retract_if_refused(world, ww_world_compute_to(world, WW_STAGE_TERRAIN, error));
}

ww_status ww_world_compute_undeflected(ww_world *world, ww_error *error) {
    WW_TRY(world->model.first_stale < WW_STAGE_OUTPUT ? ww_world_compute(world, error) : WW_OK);
    if (world->model.hexes.undeflected_rain_mm) {
        return WW_OK;
    }
    const ww_hex_inputs inputs = hex_inputs_of(world);
    const int threads = ww_use_threads(world);
    const ww_status status = ww_hexes_compute_undeflected(&world->model.hexes, &inputs, error);
    ww_restore_threads(threads);
    return status;
}

void ww_world_set_constants(ww_world *world, const ww_constants *constants) {
    world->model.constants = *constants;
    ww_make_stale(world, WW_STAGE_GLOBE);
}

ww_status ww_world_borrow_globe(ww_world *world, const ww_world *planet,
                                const ww_constants *constants, ww_error *error) {
    WW_TRY(ww_world_compute_to(world, WW_STAGE_TERRAIN, error));
    world->model.constants = *constants;
    if (world != planet) {
        world->model.globe = planet->model.globe;
    }
    world->model.first_stale = WW_STAGE_HEX;
    return WW_OK;
}

void ww_world_set_oracle(ww_world *world, ww_hex_oracle *oracle) {
    world->oracle = oracle;
    ww_make_stale(world, WW_STAGE_HEX);
}
