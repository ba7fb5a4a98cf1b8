// The sea: its currents, its overturning and its temperature.
#include "globe/state.h"

// Wind-driven currents, and the warmth that they carry: gyres with their western boundary
// currents, and cold water that wells up along coasts and the equator.

// Per metre northward, over the year.
static inline float sea_gradient_k_per_m(const ww_planet *planet, int row) {
    const ww_months *sea_c = planet->zonal.sea_c.at;
    return (ww_months_mean(&sea_c[ww_clamp_int(row - 1, 0, WW_GLOBE_ROWS - 1)]) -
            ww_months_mean(&sea_c[ww_clamp_int(row + 1, 0, WW_GLOBE_ROWS - 1)])) /
           (2 * planet->sphere.dy_m);
}

// The drag coefficient, times the density of air over that of water. Gusts add to the wind's
// stress.
static const float stress_per_wind2 = 1.52e-6F;
static const float storm_gust_m_per_s = 6;
static const float fastest_current_m_per_s = 1;
static const float deep_water_c = 6;

typedef struct vectors {
    ww_field *east, *north;
} vectors;

WW_VECTORISED static void find_stress(const ww_planet *planet, vectors stress) {
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float u = planet->globe->u_m_per_s.at[cell].in[m];
            const float v = planet->globe->v_m_per_s.at[cell].in[m];
            const float stress_per_wind =
                stress_per_wind2 * sqrtf(u * u + v * v + ww_square(storm_gust_m_per_s));
            stress.east->at[cell].in[m] = stress_per_wind * u;
            stress.north->at[cell].in[m] = stress_per_wind * v;
        }
    }
    // Currents answer to the wind of many months.
    const float memory_months = 6;
    ww_lag(stress.east, memory_months);
    ww_lag(stress.north, memory_months);
}

// Stommel (1948): the wind's curl drives a slow flow across each basin, which returns in a narrow
// current along its western shore. Divided through by beta, its stream function s obeys
//
//     -ds/dx - width laplacian s = -curl stress / (beta depth),   s = 0 on land
WW_VECTORISED static void solve_gyres(ww_planet *planet, vectors stress, ww_field *minus_east) {
    const ww_constants *k = planet->k;
    ww_transport *transport = planet->transport;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            minus_east->at[cell].in[m] = -stress.east->at[cell].in[m];
        }
    }
    ww_divergence(&planet->sphere, stress.north, minus_east, &transport->source);
    const float beta_per_m_s =
        (float)(2 * ww_spin_rad_per_s(planet->params) / (1000 * planet->params->radius_km));
    const float at_sea_per_m = 1e-8F;
    const float on_land_per_m = 1e-4F;
    const float per_beta_depth = -1 / (beta_per_m_s * k->gyre_depth_m);
    WW_EACH_CELL(cell) {
        const float land = planet->surface.land.at[cell];
        const float shore_per_m = at_sea_per_m + on_land_per_m * ww_square(ww_square(land));
        WW_EACH_LANE(m) {
            transport->u.at[cell].in[m] = -planet->sphere.cos_lat[ww_row_of(cell)];
            transport->v.at[cell].in[m] = 0;
            transport->diffusivity.at[cell].in[m] = 1000 * k->boundary_current_km;
            transport->decay.at[cell].in[m] = shore_per_m;
            transport->source.at[cell].in[m] *= per_beta_depth * (1 - land);
        }
    }
    ww_transport_solve(transport, &planet->sphere, NULL, 1, &planet->gyre);
}

WW_VECTORISED static void find_currents(ww_planet *planet, vectors current) {
    ww_gradient(&planet->sphere, &planet->gyre, current.north, current.east);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            current.east->at[cell].in[m] =
                -ww_soft_clamp(current.east->at[cell].in[m], fastest_current_m_per_s);
            current.north->at[cell].in[m] =
                ww_soft_clamp(current.north->at[cell].in[m], fastest_current_m_per_s);
        }
    }
}

// The wind also drags the top of the sea along, somewhat to its right in the north (Ekman 1905).
// That carries little heat, but a ship feels it, and it runs on where no shore makes a gyre.
WW_VECTORISED static void add_drift(const ww_planet *planet, vectors gyres) {
    const float drift_share = 0.01F;
    const float aside_share = 0.004F;
    const float equatorial_deg = 8;
    ww_globe *globe = planet->globe;
    WW_EACH_CELL(cell) {
        const float rightward =
            aside_share * ww_soft_clamp(ww_row_lat_deg(ww_row_of(cell)) / equatorial_deg, 1);
        WW_EACH_LANE(m) {
            const float u = globe->u_m_per_s.at[cell].in[m];
            const float v = globe->v_m_per_s.at[cell].in[m];
            globe->current_u_m_per_s.at[cell].in[m] =
                gyres.east->at[cell].in[m] + drift_share * u + rightward * v;
            globe->current_v_m_per_s.at[cell].in[m] =
                gyres.north->at[cell].in[m] + drift_share * v - rightward * u;
        }
    }
}

// Ekman transport runs at right angles to the wind. Where it leaves a coast or the equator, deep
// water rises to replace it.
WW_VECTORISED static void find_upwelling(ww_planet *planet, vectors stress, vectors ekman,
                                         ww_field *rise_m_per_s) {
    const float friction_per_s = 1.2e-5F;
    WW_EACH_CELL(cell) {
        const float coriolis_per_s = planet->zonal.coriolis_per_s[ww_row_of(cell)];
        const float scale = (1 - planet->surface.land.at[cell]) /
                            (ww_square(coriolis_per_s) + ww_square(friction_per_s));
        WW_EACH_LANE(m) {
            const float east = scale * stress.east->at[cell].in[m];
            const float north = scale * stress.north->at[cell].in[m];
            ekman.east->at[cell].in[m] = friction_per_s * east + coriolis_per_s * north;
            ekman.north->at[cell].in[m] = friction_per_s * north - coriolis_per_s * east;
        }
    }
    ww_divergence(&planet->sphere, ekman.east, ekman.north, rise_m_per_s);
}

// The currents carry their latitude's temperature T, and the anomaly a that this makes decays:
//
//     u . grad a - diffusivity laplacian a + a / memory = -v dT/dy
WW_VECTORISED static void advect_gyre_heat(ww_planet *planet, vectors gyres) {
    const ww_constants *k = planet->k;
    ww_transport *transport = planet->transport;
    transport->u = *gyres.east;
    transport->v = *gyres.north;
    WW_EACH_ROW(row) {
        const float northward_k_per_m = sea_gradient_k_per_m(planet, row);
        for (int cell = row * WW_GLOBE_COLUMNS; cell < (row + 1) * WW_GLOBE_COLUMNS; cell++) {
            WW_EACH_LANE(m) {
                transport->diffusivity.at[cell].in[m] = k->current_mixing_m2_per_s;
                transport->decay.at[cell].in[m] = 1 / (WW_SECONDS_PER_DAY * k->current_memory_days);
                transport->source.at[cell].in[m] = -transport->v.at[cell].in[m] * northward_k_per_m;
            }
        }
    }
    ww_transport_solve(transport, &planet->sphere, &planet->sea_openings, 1, &planet->gyre_k);
}

// The trades pile warm water up in the west, so it is in the east that rising water is cold.
WW_VECTORISED static void cool_by_upwelling(ww_planet *planet, const ww_field *rise_m_per_s) {
    const float offshore_km = 250;
    const float most_share = 0.7F;
    const float equatorial_share = 0.2F;
    const float shallow_lat_deg = 4;
    const float deep_lat_deg = 24;
    const float western_sea = -0.2F; // on the scale of `west_coast`
    const float eastern_sea = 0.4F;
    WW_EACH_CELL(cell) {
        // Near the equator most of what rises is shallow, and no colder than what it replaces.
        const float deep =
            ww_mix(equatorial_share, 1,
                   ww_smoothstep(shallow_lat_deg, deep_lat_deg,
                                 fabsf(planet->zonal.earthlike_lat_deg[ww_row_of(cell)])));
        const float share_s_per_m =
            deep * planet->k->upwelling_days_per_m * WW_SECONDS_PER_DAY *
            ww_smoothstep(western_sea, eastern_sea, planet->west_coast.at[cell]);
        WW_EACH_LANE(m) {
            const float chill_k =
                ww_max(planet->zonal.sea_c.at[ww_row_of(cell)].in[m] - deep_water_c, 0);
            planet->upwelling_k.at[cell].in[m] =
                -chill_k *
                ww_soft_clamp(share_s_per_m * ww_max(rise_m_per_s->at[cell].in[m], 0), most_share);
        }
    }
    ww_smooth(&planet->sphere, &planet->upwelling_k, offshore_km);
}

void ww_update_currents(ww_planet *planet) {
    const vectors stress = {&planet->spare[0], &planet->spare[1]};
    const vectors flow = {&planet->spare[2], &planet->spare[3]};
    ww_field *rise_m_per_s = &planet->spare[4];
    find_stress(planet, stress);
    solve_gyres(planet, stress, &planet->spare[2]);
    find_currents(planet, flow);
    add_drift(planet, flow);
    advect_gyre_heat(planet, flow);
    find_upwelling(planet, stress, flow, rise_m_per_s);
    cool_by_upwelling(planet, rise_m_per_s);
}

// The slow overturning of the sea. Water sinks where it is coldest, and is replaced by warm water
// that drifts in from whichever seas are open to that place. The coasts alone decide which.
// The drift is the gradient of a potential p:
//
//     -reach^2 laplacian p + p = speed reach sinking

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
WW_VECTORISED static void advect_overturning_heat(ww_planet *planet, const ww_field *potential,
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
            ww_all_year(-v * sea_gradient_k_per_m(planet, ww_row_of(cell)));
    }
    ww_transport_solve(transport, &planet->sphere, open, 2, warmth_k);
}

void ww_find_overturning(ww_planet *planet) {
    const float warmest_k = 16;
    solve_potential(planet, &planet->spare[0]);
    advect_overturning_heat(planet, &planet->spare[0], &planet->spare[1]);
    WW_EACH_CELL(cell) {
        planet->overturning_k.at[cell] = ww_soft_clamp(planet->spare[1].at[cell].in[0], warmest_k);
    }
}

// The sea's temperature: its latitude's, changed by the currents and by the land around it.

// Cells that are mostly land take the warmth of the open sea nearby, for the sake of their bays.
WW_VECTORISED static void spread_to_coasts(ww_planet *planet, ww_field *warmth_k) {
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            warmth_k->at[cell].in[m] =
                ww_open_sea_weight(planet, cell) * ww_currents_k(planet, cell, m);
        }
    }
    ww_smooth(&planet->sphere, warmth_k, WW_COAST_KM);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            warmth_k->at[cell].in[m] /= planet->nearby_sea.at[cell];
        }
    }
}

// A sea hemmed in by land has the land's seasons, somewhat late.
WW_VECTORISED static void follow_air(ww_planet *planet, const ww_field *warmth_k,
                                     ww_field *air_excess_k) {
    const float lag_months = 1.5F;
    const ww_zonal_climate *zonal = &planet->zonal;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        WW_EACH_LANE(m) {
            air_excess_k->at[cell].in[m] =
                planet->air_c.at[cell].in[m] - zonal->sea_c.at[row].in[m];
            planet->water_c.at[cell].in[m] = zonal->sea_c.at[row].in[m] + warmth_k->at[cell].in[m];
        }
    }
    ww_lag(air_excess_k, lag_months);
    WW_EACH_CELL(cell) {
        const float share = planet->broad_land.at[cell];
        WW_EACH_LANE(m) {
            planet->water_c.at[cell].in[m] += share * air_excess_k->at[cell].in[m];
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
        const float sea = ww_open_sea_weight(planet, cell) + 1e-4F;
        seas[ww_row_of(cell)] += sea;
        WW_EACH_LANE(m) {
            sums_k[ww_row_of(cell)].in[m] += sea * planet->globe->current_k.at[cell].in[m];
        }
    }
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        ww_months *mean_k = &planet->globe->ring_current_k.at[row];
        *mean_k = (ww_months){0};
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
