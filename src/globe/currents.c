// Wind-driven currents, and the warmth that they carry: gyres with their western boundary
// currents, and cold water that wells up along coasts and the equator.
#include "globe/planet.h"

// The drag coefficient, times the density of air over that of water. Gusts add to the wind's pull.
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
            const float pull =
                stress_per_wind2 * sqrtf(u * u + v * v + ww_square(storm_gust_m_per_s));
            stress.east->at[cell].in[m] = pull * u;
            stress.north->at[cell].in[m] = pull * v;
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
WW_VECTORISED static void solve_gyres(ww_planet *planet, vectors stress) {
    const ww_constants *k = planet->k;
    ww_transport *transport = planet->transport;
    ww_field *minus_east = &transport->u;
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
WW_VECTORISED static void find_upwelling(ww_planet *planet, vectors stress,
                                         ww_field *rise_m_per_s) {
    const float friction_per_s = 1.2e-5F;
    WW_EACH_CELL(cell) {
        const float coriolis_per_s = planet->zonal.coriolis_per_s[ww_row_of(cell)];
        const float scale = (1 - planet->surface.land.at[cell]) /
                            (ww_square(coriolis_per_s) + ww_square(friction_per_s));
        WW_EACH_LANE(m) {
            const float east = scale * stress.east->at[cell].in[m];
            const float north = scale * stress.north->at[cell].in[m];
            stress.east->at[cell].in[m] = friction_per_s * east + coriolis_per_s * north;
            stress.north->at[cell].in[m] = friction_per_s * north - coriolis_per_s * east;
        }
    }
    ww_divergence(&planet->sphere, stress.east, stress.north, rise_m_per_s);
}

// The currents carry their latitude's warmth, and forget it in time.
WW_VECTORISED static void carry_heat(ww_planet *planet, vectors gyres) {
    const ww_constants *k = planet->k;
    ww_transport *transport = planet->transport;
    transport->u = *gyres.east;
    transport->v = *gyres.north;
    WW_EACH_ROW(row) {
        const float northward_k_per_m = ww_sea_gradient_k_per_m(planet, row);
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
WW_VECTORISED static void chill_by_upwelling(ww_planet *planet, const ww_field *rise_m_per_s) {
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
    ww_field *rise_m_per_s = &planet->spare[2];
    find_stress(planet, stress);
    solve_gyres(planet, stress);
    find_upwelling(planet, stress, rise_m_per_s);
    const vectors gyres = stress; // which has served its turn
    find_currents(planet, gyres);
    add_drift(planet, gyres);
    carry_heat(planet, gyres);
    chill_by_upwelling(planet, rise_m_per_s);
}
