// The slow overturning of the sea. Water sinks where it is coldest, and is replaced by warm water
// that drifts in from whichever seas are open to that place. The coasts alone decide which.
#include "globe/planet.h"

WW_VECTORISED static void solve_potential(ww_planet *planet, ww_field *potential) {
    const ww_constants *k = planet->k;
    ww_budget *budget = planet->budget;
    const float reach_m = 1000 * k->overturning_reach_km;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        const float sea = ww_max(1 - planet->surface.land.at[cell], 0.01F);
        const float year_c = ww_months_mean(&planet->belts.sea_c.at[row]);
        // Currents cross a latitude only along a shore, so an unbroken ring of sea shuts them out.
        const float walled = ww_smoothstep(0.02F, 0.2F, planet->belts.land[row]);
        const float sinking =
            walled * ww_smoothstep(k->sinking_onset_c + 4, k->sinking_onset_c - 4, year_c);
        potential->at[cell] = budget->u.at[cell] = budget->v.at[cell] = (ww_months){0};
        budget->mixing.at[cell] = ww_all_year(ww_square(reach_m));
        budget->loss.at[cell] = ww_all_year(sea);
        budget->supply.at[cell] = ww_all_year(sea * sinking * k->overturning_m_per_s * reach_m);
    }
    ww_budget_solve(budget, &planet->sphere, &planet->sea_openings, 5, potential);
}

// The potential means nothing on land, so its slope counts only across open edges.
WW_VECTORISED static void carry_heat(ww_planet *planet, const ww_field *potential,
                                     ww_field *warmth_k) {
    const ww_openings *open = &planet->sea_openings;
    ww_budget *budget = planet->budget;
    WW_EACH_CELL(cell) {
        const int west = ww_cell_east(cell, -1);
        const int north = ww_cell_north(cell);
        const float here = potential->at[cell].in[0];
        const float u = (open->east.at[cell] * (potential->at[ww_cell_east(cell, 1)].in[0] - here) +
                         open->east.at[west] * (here - potential->at[west].in[0])) /
                        (2 * planet->sphere.dx_m[ww_row_of(cell)]);
        const float v = (open->south.at[north] * (potential->at[north].in[0] - here) +
                         open->south.at[cell] * (here - potential->at[ww_cell_south(cell)].in[0])) /
                        (2 * planet->sphere.dy_m);
        warmth_k->at[cell] = (ww_months){0};
        budget->u.at[cell] = ww_all_year(u);
        budget->v.at[cell] = ww_all_year(v);
        budget->mixing.at[cell] = ww_all_year(planet->k->overturning_mixing_m2_per_s);
        budget->loss.at[cell] =
            ww_all_year(1 / (WW_SECONDS_PER_DAY * planet->k->overturning_memory_days));
        budget->supply.at[cell] =
            ww_all_year(-v * ww_sea_gradient_k_per_m(planet, ww_row_of(cell)));
    }
    ww_budget_solve(budget, &planet->sphere, open, 2, warmth_k);
}

void ww_find_overturning(ww_planet *planet) {
    const float warmest_k = 16;
    solve_potential(planet, &planet->spare[0]);
    carry_heat(planet, &planet->spare[0], &planet->spare[1]);
    WW_EACH_CELL(cell) {
        planet->overturning_k.at[cell] = ww_level_off(planet->spare[1].at[cell].in[0], warmest_k);
    }
}
