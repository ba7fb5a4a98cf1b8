// Running the stages of a world that its changes have made stale.

#ifdef _OPENMP
#include <omp.h>
#endif

#include "base/progress.h"
#include "climate/paint/paint.h"
#include "world/core/state.h"

void ww_make_stale(ww_world *world, ww_stage stage) {
    if (stage < world->model.first_stale) {
        world->model.first_stale = stage;
    }
    if (stage == WW_STAGE_TERRAIN) {
        world->has_terrain = false;
        world->output_notes.count = 0;
    }
}

void ww_use_threads(const ww_options *options) {
#ifdef _OPENMP
    if (options->threads != WW_NOT_GIVEN) {
        omp_set_num_threads(options->threads);
    }
#else
    (void)options;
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
    };
    for (int kind = 0; kind < WW_MASK_KINDS; kind++) {
        inputs.masks[kind] = world->masks[kind].image.rgba ? &world->masks[kind].image : NULL;
    }
    if (!world->has_terrain) {
        ww_forget_unbrushed(&world->brushwork);
        WW_TRY(ww_terrains_build(&world->model.terrains, &inputs, error));
        world->has_terrain = true;
    }
    return ww_apply_brushed_land(world, error);
}

ww_status ww_check_one_given_wind(const ww_options *options, ww_error *error) {
    if (!isnan(options->planet.wind[0]) && options->wind_file[0]) {
        return ww_fail(error, WW_BAD_OPTION, "--wind contradicts --wind-file; drop one");
    }
    return WW_OK;
}

static ww_status find_given_wind(const ww_world *world, const ww_wind_grid **given,
                                 ww_error *error) {
    const char *path = world->options.wind_file;
    const ww_wind_grid *grid = &world->file_wind.grid;
    const ww_bounds map = world->model.terrains.map.bounds;
    WW_TRY(ww_check_one_given_wind(&world->options, error));
    if (path[0] && !grid->points) {
        return ww_fail(error, WW_BAD_OPTION,
                       "'%s' has not been read; set --wind-file before reading the map", path);
    }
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
    world->has_globe = status == WW_OK || old;
    ww_arena_free(&scratch);
    return status;
}

static ww_hex_inputs hex_inputs_of(const ww_world *world) {
    return (ww_hex_inputs){&world->model.terrains,          &world->model.globe,
                           &world->options.planet,          &world->options.hex,
                           &world->model.constants,         &world->model.progress,
                           .rough = world->model.previewed, .oracle = world->oracle};
}

static ww_status run_stage(ww_world *world, ww_stage stage, ww_error *error) {
    const ww_hex_inputs hex_inputs = hex_inputs_of(world);
    switch (stage) {
    case WW_STAGE_TERRAIN:
        return build_terrains(world, error);
    case WW_STAGE_GLOBE:
        return compute_globe(world, error);
    case WW_STAGE_HEX:
        return ww_hexes_compute(&world->model.hexes, &hex_inputs, error);
    default:
        ww_apply_brushed_paint(world);
        ww_scale_rain_to_wetness(&world->model);
        if (!world->model.previewed) { // measuring the paint would take longer than the preview
            ww_note_paintings(ww_world_model(world), &world->paint_notes);
        }
        return ww_rivers_compute(&world->model.rivers, ww_world_model(world), error);
    }
}

static ww_status run_stale_stages(ww_world *world, ww_stage last, ww_error *error) {
    ww_use_threads(&world->options);
    WW_TRY(ww_check_painting_shapes(ww_world_model(world),
                                    error)); // before the slow stages, not after
    while (world->model.first_stale <= last && world->model.first_stale < WW_STAGE_OUTPUT) {
        const double start_s = ww_now_s();
        WW_TRY(run_stage(world, world->model.first_stale, error));
        world->stage_seconds[world->model.first_stale++] = ww_now_s() - start_s;
    }
    return WW_OK;
}

ww_status ww_world_compute_to(ww_world *world, ww_stage last, ww_error *error) {
    if (world->model.previewed && last >= WW_STAGE_GLOBE) {
        ww_make_stale(world, world->globe_is_old ? WW_STAGE_GLOBE : WW_STAGE_HEX);
        world->model.previewed = world->globe_is_old = false;
    }
    return run_stale_stages(world, last, error);
}

ww_status ww_world_preview(ww_world *world, ww_error *error) {
    WW_TRY(run_stale_stages(world, WW_STAGE_TERRAIN, error));
    if (world->model.first_stale <= WW_STAGE_HEX && world->has_globe) {
        world->globe_is_old |= world->model.first_stale == WW_STAGE_GLOBE;
        world->model.previewed = true;
        world->model.first_stale = WW_STAGE_HEX;
    }
    return run_stale_stages(world, WW_STAGE_CLIMATE, error);
}

ww_status ww_world_compute(ww_world *world, ww_error *error) {
    return ww_world_compute_to(world, WW_STAGE_CLIMATE, error);
}

ww_status ww_world_compute_undeflected(ww_world *world, ww_error *error) {
    WW_TRY(ww_world_compute(world, error));
    return ww_world_add_undeflected(world, error);
}

bool ww_world_is_preview(const ww_world *world) {
    return world->model.previewed;
}

ww_status ww_world_add_undeflected(ww_world *world, ww_error *error) {
    if (world->model.hexes.undeflected_rain_mm) {
        return WW_OK;
    }
    const ww_hex_inputs inputs = hex_inputs_of(world);
    return ww_hexes_compute_undeflected(&world->model.hexes, &inputs, error);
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
