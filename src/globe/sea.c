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
    const ww_belts *belts = &planet->belts;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        WW_EACH_LANE(m) {
            pull_k->at[cell].in[m] = planet->air_c.at[cell].in[m] - belts->sea_c.at[row].in[m];
            planet->water_c.at[cell].in[m] = belts->sea_c.at[row].in[m] + warmth_k->at[cell].in[m];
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
    follow_air(planet, warmth_k, &planet->spare[1]);
}
