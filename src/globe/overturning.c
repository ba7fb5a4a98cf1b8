// The slow overturning of the sea. Water sinks where it is coldest, and is replaced by warm water
// that drifts in from whichever seas are open to that place. The coasts alone decide which.
// The drift is the gradient of a potential p:
//
//     -reach^2 laplacian p + p = speed reach sinking
#include "globe/planet.h"

WW_VECTORISED static void solve_potential(ww_planet *planet, ww_field *potential) {
    const ww_constants *k = planet->k;
    ww_transport *transport = planet->transport;
    const float onset_width_k = 4;
    const float open_ring_land = 0.02F; // share
    const float walled_ring_land = 0.2F;
    const float reach_m = 8e6F;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        const float sea = ww_max(1 - planet->surface.land.at[cell], 0.01F);
        const float year_c = ww_months_mean(&planet->zonal.sea_c.at[row]);
        // Currents cross a latitude only along a shore, so an unbroken ring of sea shuts them out.
        const float walled =
            ww_smoothstep(open_ring_land, walled_ring_land, planet->zonal.land[row]);
        const float sinking =
            walled * ww_smoothstep(onset_width_k, -onset_width_k, year_c - k->sinking_onset_c);
        potential->at[cell] = transport->u.at[cell] = transport->v.at[cell] = (ww_months){0};
        transport->diffusivity.at[cell] = ww_all_year(ww_square(reach_m));
        transport->decay.at[cell] = ww_all_year(sea);
        transport->source.at[cell] = ww_all_year(sea * sinking * k->overturning_m_per_s * reach_m);
    }
    ww_transport_solve(transport, &planet->sphere, &planet->sea_openings, 5, potential);
}

// The potential means nothing on land, so its slope counts only across open edges.
WW_VECTORISED static void carry_heat(ww_planet *planet, const ww_field *potential,
                                     ww_field *warmth_k) {
    const ww_openings *open = &planet->sea_openings;
    ww_transport *transport = planet->transport;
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
        transport->u.at[cell] = ww_all_year(u);
        transport->v.at[cell] = ww_all_year(v);
        transport->diffusivity.at[cell] = ww_all_year(planet->k->overturning_mixing_m2_per_s);
        transport->decay.at[cell] =
            ww_all_year(1 / (WW_SECONDS_PER_DAY * planet->k->overturning_memory_days));
        transport->source.at[cell] =
            ww_all_year(-v * ww_sea_gradient_k_per_m(planet, ww_row_of(cell)));
    }
    ww_transport_solve(transport, &planet->sphere, open, 2, warmth_k);
}

void ww_find_overturning(ww_planet *planet) {
    const float warmest_k = 16;
    solve_potential(planet, &planet->spare[0]);
    carry_heat(planet, &planet->spare[0], &planet->spare[1]);
    WW_EACH_CELL(cell) {
        planet->overturning_k.at[cell] = ww_soft_clamp(planet->spare[1].at[cell].in[0], warmest_k);
    }
}
