// How a save's own temperatures compare with ours, and the `warmth` that would match them.
#include "base/units.h"
#include "climate/climate.h"
#include "world/core/world.h"

static const double worth_a_note_k = 2;

// The save's less ours, as a mean by area over the land in view. `shares` gets the share of that
// land in each row of the globe.
static double mean_excess_k(const ww_model *model, const ww_source_save *save,
                            double shares[WW_GLOBE_ROWS]) {
    const ww_terrain *view = &model->terrains.view;
    double sum_k = 0;
    double area = 0;
    for (int i = 0; i < save->temperature_count; i++) {
        const ww_spot_temperature *spot = &save->temperatures[i];
        const ww_lat_lon place = ww_place_of_uv(model->terrains.map.bounds, spot->at);
        if (!ww_bounds_hold(view->bounds, place)) {
            continue;
        }
        const ww_climate ours =
            ww_climate_at(model, WW_WIND_DEFLECTED, place.lat_deg, place.lon_deg,
                          ww_terrain_at(view, place.lat_deg, place.lon_deg));
        const double weight = ww_cos_deg(place.lat_deg);
        const int row = (int)((90 - place.lat_deg) / WW_GLOBE_CELL_DEG);
        sum_k += weight * (spot->mean_c - ww_months_mean(&ours.temperature_c));
        shares[ww_clamp_int(row, 0, WW_GLOBE_ROWS - 1)] += weight;
        area += weight;
    }
    for (int row = 0; area > 0 && row < WW_GLOBE_ROWS; row++) {
        shares[row] /= area;
    }
    return area > 0 ? sum_k / area : 0;
}

ww_status ww_note_save_warmth(ww_world *world, ww_error *error) {
    const ww_model *model = &world->model;
    double shares[WW_GLOBE_ROWS] = {0};
    const double excess_k =
        model->previewed ? 0 : mean_excess_k(model, &world->source.save, shares);
    world->warmth_notes.count = 0;
    if (fabs(excess_k) < worth_a_note_k) {
        return WW_OK;
    }
    double warmth_k = 0;
    WW_TRY(ww_warmth_for_change(&model->terrains, &model->planet, &model->constants, shares,
                                excess_k, &warmth_k, error));
    const double allowed_k = ww_clamp_double(warmth_k, -WW_MOST_WARMTH_K, WW_MOST_WARMTH_K);
    ww_remark(&world->warmth_notes,
              "by the save's own temperatures the land is %s %s on average; {warmth} %g %s",
              ww_degrees_apart(world->options.scene.units, excess_k).text,
              excess_k > 0 ? "warmer" : "colder", round(2 * allowed_k) / 2 + 0.0,
              fabs(warmth_k - allowed_k) < 1 ? "matches that" : "comes nearest to that");
    return WW_OK;
}
