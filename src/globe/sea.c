// The sea's temperature: its latitude's, changed by the currents and by the land around it.
#include "globe/planet.h"

static const float coast_km = 200;

WW_INLINE float open_sea_of(const ww_planet *planet, int cell) {
    return ww_square(1 - planet->surface.land.at[cell]);
}

void ww_find_nearby_sea(ww_planet *planet) {
    ww_field *weight = &planet->spare[0];
    WW_EACH_CELL(cell) {
        weight->at[cell] = ww_all_year(open_sea_of(planet, cell) + 0.01F);
    }
    ww_smooth(&planet->sphere, weight, coast_km);
    WW_EACH_CELL(cell) {
        planet->nearby_sea.at[cell] = weight->at[cell].in[0];
    }
}

// Cells that are mostly land take the warmth of the open sea nearby, for the sake of their bays.
WW_VECTORISED static void spread_to_coasts(ww_planet *planet, ww_field *warmth_k) {
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            warmth_k->at[cell].in[m] = open_sea_of(planet, cell) * ww_currents_k(planet, cell, m);
        }
    }
    ww_smooth(&planet->sphere, warmth_k, coast_km);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            warmth_k->at[cell].in[m] /= planet->nearby_sea.at[cell];
        }
    }
}

// A sea hemmed in by land has the land's seasons, somewhat late.
WW_VECTORISED static void follow_air(ww_planet *planet, const ww_field *warmth_k,
                                     ww_field *pull_k) {
    const float lag_months = 1.5F;
    const ww_zonal_climate *zonal = &planet->zonal;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        WW_EACH_LANE(m) {
            pull_k->at[cell].in[m] = planet->air_c.at[cell].in[m] - zonal->sea_c.at[row].in[m];
            planet->water_c.at[cell].in[m] = zonal->sea_c.at[row].in[m] + warmth_k->at[cell].in[m];
        }
    }
    ww_lag(pull_k, lag_months);
    WW_EACH_CELL(cell) {
        const float share = planet->broad_land.at[cell];
        WW_EACH_LANE(m) {
            planet->water_c.at[cell].in[m] += share * pull_k->at[cell].in[m];
        }
    }
}

void ww_update_sea(ww_planet *planet) {
    ww_field *warmth_k = &planet->globe->current_k;
    spread_to_coasts(planet, warmth_k);
    if (planet->sidedness == 0) {
        ww_find_ring_warmth(planet);
        WW_EACH_CELL(cell) {
            warmth_k->at[cell] = planet->globe->ring_current_k.at[ww_row_of(cell)];
        }
    }
    follow_air(planet, warmth_k, &planet->spare[1]);
}

// Nearby rings count too, or each cape would leave a stripe round the planet.
void ww_find_ring_warmth(ww_planet *planet) {
    const float blur_rows = 2;
    ww_months sums_k[WW_GLOBE_ROWS] = {0};
    float seas[WW_GLOBE_ROWS] = {0};
    for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
        const float sea = open_sea_of(planet, cell) + 1e-4F;
        seas[ww_row_of(cell)] += sea;
        WW_EACH_LANE(m) {
            sums_k[ww_row_of(cell)].in[m] += sea * planet->globe->current_k.at[cell].in[m];
        }
    }
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        ww_months *mean_k = &planet->globe->ring_current_k.at[row];
        float sea = 0;
        for (int other = 0; other < WW_GLOBE_ROWS; other++) {
            const float weight = ww_gaussian((float)(other - row), blur_rows);
            sea += weight * seas[other];
            WW_EACH_LANE(m) {
                mean_k->in[m] += weight * sums_k[other].in[m];
            }
        }
        WW_EACH_LANE(m) {
            mean_k->in[m] /= sea;
        }
    }
}
