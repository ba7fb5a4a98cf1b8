// The water that each cell sheds, and what a river loses in crossing it.
#include "base/planet.h"
#include "climate/model.h"
#include "climate/rivers/drainage.h"
#include "climate/sample.h"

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
    const double cell_deg = (bounds.east_deg - bounds.west_deg) / grid->columns;
    ww_parallel places;
    places.slants = false;
    ww_climate climates[WW_MOST_ALONG];
    int cells[WW_MOST_ALONG];
    places.lat_deg = ww_place_of_spot(grid, (ww_drain_spot){0, (float)row + 0.5F}).lat_deg;
    for (int column = 0; column < grid->columns;) {
        for (places.count = 0; column < grid->columns && places.count < WW_MOST_ALONG; column++) {
            const int cell = row * grid->columns + column;
            cells[places.count] = cell;
            places.lon_deg[places.count] = bounds.west_deg + (column + 0.5) * cell_deg;
            places.ground[places.count] = (ww_ground){grid->height_m[cell], true};
            places.count += !(grid->marks[cell] & WW_CELL_SEA);
        }
        if (grid->terrain == &model->terrains.view) {
            ww_months_along(model, WW_WIND_DEFLECTED, &places, climates);
        } else { // the hexes cover only the view
            ww_globe_months_along(model, &places, climates);
        }
        for (int i = 0; i < places.count; i++) {
            balance_cell(grid, cells[i], grid->row_km2[row], &climates[i]);
        }
    }
}

void ww_find_runoff(ww_drainage *grid, const ww_model *model) {
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < grid->rows; row++) {
        balance_row(grid, model, row);
    }
}

// A river waters a strip of desert whose width, like its own, goes as the root of its flow.
float ww_flow_across(const ww_drainage *grid, int cell, float flow_m3_per_s) {
    const float strip_km_at_1_m3_per_s = 0.16F;
    const float unmet_mm = grid->open_water_loss_mm[cell] - grid->rain_mm[cell];
    if (unmet_mm <= 0 || (grid->marks[cell] & WW_CELL_OWN)) {
        return flow_m3_per_s;
    }
    const float km2 = ww_cell_km2(grid, cell);
    const float strip_km2 = ww_min(strip_km_at_1_m3_per_s * sqrtf(flow_m3_per_s * km2), km2);
    return ww_max(flow_m3_per_s - ww_m3_per_s_of(unmet_mm, strip_km2), 0);
}
