// The sea's temperature: its latitude's, changed by wind-driven gyres, by the drift toward the
// cold seas where water sinks, by upwelling, and by the air that blows off the land.
#include "globe/planet.h"
#include "globe/radiation.h"

// Stress over water density, for each (m/s)^2 of wind; gusts add to the mean wind's pull.
static const float stress_per_wind2 = 1.2F * 1.3e-3F / 1025;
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
// current along its western shore. Divided through by beta, the balance is a budget.
WW_VECTORISED static void solve_gyres(ww_planet *planet, vectors stress) {
    const ww_constants *k = planet->k;
    ww_budget *budget = planet->budget;
    ww_field *minus_east = &budget->u;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            minus_east->at[cell].in[m] = -stress.east->at[cell].in[m];
        }
    }
    ww_divergence(&planet->sphere, stress.north, minus_east, &budget->supply);
    const float beta_per_m_s = (float)(4 * WW_PI / (3600 * planet->options->day_hours) /
                                       (1000 * planet->options->radius_km));
    const float per_beta_depth = -1 / (beta_per_m_s * k->gyre_depth_m);
    WW_EACH_CELL(cell) {
        const float land = planet->surface.land.at[cell];
        const float shore_per_m = 1e-8F + 1e-4F * ww_square(ww_square(land));
        WW_EACH_LANE(m) {
            budget->u.at[cell].in[m] = -planet->sphere.cos_lat[ww_row_of(cell)];
            budget->v.at[cell].in[m] = 0;
            budget->mixing.at[cell].in[m] = 1000 * k->boundary_current_km;
            budget->loss.at[cell].in[m] = shore_per_m;
            budget->supply.at[cell].in[m] *= per_beta_depth * (1 - land);
        }
    }
    ww_budget_solve(budget, &planet->sphere, NULL, 2, &planet->gyre);
}

// Water sinks where it is coldest, and is replaced from whichever seas are open to that place.
WW_VECTORISED static void solve_overturning(ww_planet *planet) {
    const ww_constants *k = planet->k;
    ww_budget *budget = planet->budget;
    const float reach_m = 1000 * k->overturning_reach_km;
    WW_EACH_CELL(cell) {
        const float sea = ww_max(1 - planet->surface.land.at[cell], 0.01F);
        const float year_c = ww_months_mean(&planet->belts.sea_c.at[ww_row_of(cell)]);
        const float sinking = ww_smoothstep(k->sinking_onset_c + 4, k->sinking_onset_c - 4, year_c);
        budget->u.at[cell] = budget->v.at[cell] = (ww_months){0};
        budget->mixing.at[cell] = ww_all_year(ww_square(reach_m));
        budget->loss.at[cell] = ww_all_year(sea);
        budget->supply.at[cell] = ww_all_year(sea * sinking * k->overturning_m_per_s * reach_m);
    }
    ww_budget_solve(budget, &planet->sphere, &planet->sea_openings, 3, &planet->overturning);
}

// The potential means nothing on land, so its slope counts only across open edges.
WW_VECTORISED static void find_currents(ww_planet *planet, vectors current) {
    const ww_months *potential = planet->overturning.at;
    const ww_openings *open = &planet->sea_openings;
    ww_gradient(&planet->sphere, &planet->gyre, current.north, current.east);
    WW_EACH_CELL(cell) {
        const int west = ww_cell_east(cell, -1);
        const int east = ww_cell_east(cell, 1);
        const int north = ww_cell_north(cell);
        const int south = ww_cell_south(cell);
        const float per_dx = 0.5F / planet->sphere.dx_m[ww_row_of(cell)];
        const float per_dy = 0.5F / planet->sphere.dy_m;
        WW_EACH_LANE(m) {
            const float here = potential[cell].in[m];
            const float u = -current.east->at[cell].in[m] +
                            per_dx * (open->east.at[cell] * (potential[east].in[m] - here) +
                                      open->east.at[west] * (here - potential[west].in[m]));
            const float v = current.north->at[cell].in[m] +
                            per_dy * (open->south.at[north] * (potential[north].in[m] - here) +
                                      open->south.at[cell] * (here - potential[south].in[m]));
            current.east->at[cell].in[m] = ww_level_off(u, fastest_current_m_per_s);
            current.north->at[cell].in[m] = ww_level_off(v, fastest_current_m_per_s);
        }
    }
}

// Ekman transport runs at right angles to the wind. Where it leaves a coast or the equator, deep
// water rises to replace it.
WW_VECTORISED static void find_upwelling(ww_planet *planet, vectors stress,
                                         ww_field *rise_m_per_s) {
    const float friction_per_s = 1.2e-5F;
    WW_EACH_CELL(cell) {
        const float coriolis_per_s = planet->belts.coriolis_per_s[ww_row_of(cell)];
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

// The budget's `u` and `v` already hold the currents.
WW_VECTORISED static void carry_heat(ww_planet *planet, const ww_field *rise_m_per_s) {
    const ww_constants *k = planet->k;
    const ww_zonal_field *sea_c = &planet->belts.sea_c;
    ww_budget *budget = planet->budget;
    const float fading_per_s = 1 / (WW_SECONDS_PER_DAY * k->sea_memory_days);
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        const float north_c =
            ww_months_mean(&sea_c->at[ww_clamp_int(row - 1, 0, WW_GLOBE_ROWS - 1)]);
        const float south_c =
            ww_months_mean(&sea_c->at[ww_clamp_int(row + 1, 0, WW_GLOBE_ROWS - 1)]);
        const float northward_k_per_m = (north_c - south_c) / (2 * planet->sphere.dy_m);
        const float subtropics = ww_smoothstep(50, 25, fabsf(planet->belts.lat_deg[row]));
        for (int cell = row * WW_GLOBE_COLUMNS; cell < (row + 1) * WW_GLOBE_COLUMNS; cell++) {
            // The trades pile warm water up in the west, so the cold lies shallow in the east.
            const float east_side = planet->west_coast.at[cell];
            const float shallow = k->upwelling_share * ww_smoothstep(-0.3F, 0.6F, east_side);
            const float tilt_k = k->thermocline_tilt_k * subtropics * east_side;
            WW_EACH_LANE(m) {
                const float renewal_per_s =
                    shallow * ww_max(rise_m_per_s->at[cell].in[m], 0) / k->mixed_layer_m;
                const float chill_k = ww_max(sea_c->at[row].in[m] - deep_water_c, 0);
                budget->mixing.at[cell].in[m] = k->sea_mixing_m2_per_s;
                budget->loss.at[cell].in[m] = fading_per_s + renewal_per_s;
                budget->supply.at[cell].in[m] = -budget->v.at[cell].in[m] * northward_k_per_m -
                                                renewal_per_s * chill_k - fading_per_s * tilt_k;
            }
        }
    }
    ww_budget_solve(budget, &planet->sphere, &planet->sea_openings, 2, &planet->current_k);
}

// Cells that are mostly land take the warmth of the open sea nearby, for the sake of their bays.
WW_VECTORISED static void spread_to_coasts(ww_planet *planet, ww_field *warmth_k,
                                           ww_field *weight) {
    const float coast_km = 200;
    WW_EACH_CELL(cell) {
        const float sea = ww_square(1 - planet->surface.land.at[cell]) + 0.01F;
        WW_EACH_LANE(m) {
            weight->at[cell].in[m] = sea;
            warmth_k->at[cell].in[m] = (sea - 0.01F) * planet->current_k.at[cell].in[m];
        }
    }
    ww_smooth(&planet->sphere, warmth_k, coast_km);
    ww_smooth(&planet->sphere, weight, coast_km);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            warmth_k->at[cell].in[m] /= weight->at[cell].in[m];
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
        const float share = ww_mix(planet->k->sea_follows_air, 1, planet->broad_land.at[cell]);
        WW_EACH_LANE(m) {
            planet->water_c.at[cell].in[m] += share * pull_k->at[cell].in[m];
        }
    }
}

void ww_update_ocean(ww_planet *planet) {
    const vectors stress = {&planet->spare[0], &planet->spare[1]};
    ww_field *rise_m_per_s = &planet->spare[2];
    find_stress(planet, stress);
    solve_gyres(planet, stress);
    solve_overturning(planet);
    find_upwelling(planet, stress, rise_m_per_s);
    find_currents(planet, (vectors){&planet->budget->u, &planet->budget->v});
    carry_heat(planet, rise_m_per_s);

    ww_field *warmth_k = &planet->spare[0];
    spread_to_coasts(planet, warmth_k, &planet->spare[1]);
    follow_air(planet, warmth_k, &planet->spare[1]);
}
