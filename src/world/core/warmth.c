// How a save's own temperatures compare with ours, and the `warmth` that would match them.
#include "base/units.h"
#include "climate/climate.h"
#include "world/core/world.h"

static const double worth_a_note_k = 2;
static const double near_enough_k = 0.4;

// The globe's own temperature is coarser than the model's, but changes with `warmth` as that does.
static float mean_c_at(const ww_model *model, const ww_globe *globe, ww_lat_lon place) {
    const ww_ground ground = ww_terrain_at(&model->terrains.view, place.lat_deg, place.lon_deg);
    if (!globe) {
        const ww_climate ours =
            ww_climate_at(model, WW_WIND_DEFLECTED, place.lat_deg, place.lon_deg, ground);
        return ww_months_mean(&ours.temperature_c);
    }
    ww_months months = ww_field_at(&globe->land_c, WW_SCALAR, place.lat_deg, place.lon_deg);
    WW_EACH_MONTH(m) {
        months.in[m] = ww_temperature_at_height_c(&model->constants, months.in[m],
                                                  ww_max(ground.elevation_m, 0));
    }
    return ww_months_mean(&months);
}

// The save's temperature less that of the globe, or of the model if there is none, as a mean by
// area over the land in view.
static double mean_excess_k(const ww_world *world, const ww_globe *globe) {
    const ww_model *model = &world->model;
    const ww_source_save *save = &world->source.save;
    double sum_k = 0;
    double area = 0;
    for (int i = 0; i < save->temperature_count; i++) {
        const ww_spot_temperature *spot = &save->temperatures[i];
        const ww_lat_lon place = ww_place_of_uv(model->terrains.map.bounds, spot->at);
        if (ww_bounds_hold(model->terrains.view.bounds, place)) {
            sum_k += ww_cos_deg(place.lat_deg) * (spot->mean_c - mean_c_at(model, globe, place));
            area += ww_cos_deg(place.lat_deg);
        }
    }
    return area > 0 ? sum_k / area : 0;
}

static double within_limits(double warmth_k) {
    return ww_clamp_double(warmth_k, -WW_MOST_WARMTH_K, WW_MOST_WARMTH_K);
}

// By the secant method on trial globes, since the tropics feel less of a change than the planet
// does, and the poles more. The result may lie past the option's limits.
static ww_status find_warmth(const ww_world *world, double excess_k, ww_globe *trial,
                             double *warmth_k, ww_error *error) {
    const int most_trials = 4;
    const double least_felt = 0.3;
    const double most_felt = 3;
    const ww_model *model = &world->model;
    const double bias_k = mean_excess_k(world, &model->globe) - excess_k;
    ww_planet_params params = model->planet;
    *warmth_k = params.warmth_k + excess_k;
    for (int i = 0; i < most_trials && fabs(excess_k) > near_enough_k &&
                    within_limits(*warmth_k) != params.warmth_k;
         i++) {
        const double step_k = within_limits(*warmth_k) - params.warmth_k;
        params.warmth_k = within_limits(*warmth_k);
        WW_TRY(ww_globe_compute(trial, &model->terrains, model->globe.given_wind, &params,
                                &model->constants, &model->progress, error));
        const double left_k = mean_excess_k(world, trial) - bias_k;
        const double felt = ww_clamp_double((excess_k - left_k) / step_k, least_felt, most_felt);
        *warmth_k = params.warmth_k + left_k / felt;
        excess_k = left_k;
    }
    return WW_OK;
}

ww_status ww_note_save_warmth(ww_world *world, ww_error *error) {
    const double excess_k = world->model.previewed ? 0 : mean_excess_k(world, NULL);
    world->warmth_notes.count = 0;
    if (fabs(excess_k) < worth_a_note_k) {
        return WW_OK;
    }
    ww_arena scratch = {0};
    ww_globe *trial = WW_NEW(&scratch, ww_globe, 1);
    double warmth_k = 0;
    const ww_status status =
        trial ? find_warmth(world, excess_k, trial, &warmth_k, error) : ww_fail_memory(error);
    ww_arena_free(&scratch);
    ww_remark(status == WW_OK ? &world->warmth_notes : NULL,
              "by the save's own temperatures the land is %s %s on average; {warmth} %g %s",
              ww_degrees_apart(world->options.scene.units, excess_k).text,
              excess_k > 0 ? "warmer" : "colder", round(2 * within_limits(warmth_k)) / 2 + 0.0,
              fabs(warmth_k) <= WW_MOST_WARMTH_K + near_enough_k ? "matches that"
                                                                 : "comes nearest to that");
    return status;
}
