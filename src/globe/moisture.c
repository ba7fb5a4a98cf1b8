// The water in the air, and the rain that it gives on level ground. It evaporates from warm sea
// and wet land, rides the wind, is mixed by storms, and falls as showers, at fronts and on ranges.
#include "globe/planet.h"
#include "globe/radiation.h"

static const float usual_humidity = 0.7F;

static const float west_coast_limit = 0.12F; // storms end their crossing well before the shore
static const float usual_convergence_per_day = 0.15F;

// Each cell's readiness to rain, apart from its humidity. Rates are per day.
typedef struct readiness {
    ww_field *showers, *fronts, *convergence, *saturation_mm;
} readiness;

// Held and Soden (2006): warmer air holds far more water than there is energy to evaporate, so
// the water cycle slows down as it grows.
static float cycle_pace(const ww_planet *planet) {
    const float slowing_per_k = 0.035F;
    return expf(-slowing_per_k * (float)planet->options->warmth_k);
}

WW_VECTORISED static void find_convergence(ww_planet *planet, ww_field *per_day) {
    const float smoothing_km = 250;
    ww_divergence(&planet->sphere, &planet->globe->carrier_u_m_per_s,
                  &planet->globe->carrier_v_m_per_s, per_day);
    ww_smooth(&planet->sphere, per_day, smoothing_km);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            per_day->at[cell].in[m] = ww_level_off(-WW_SECONDS_PER_DAY * per_day->at[cell].in[m],
                                                   2 * usual_convergence_per_day);
        }
    }
}

// A latitude's part in its showers, in e-folds for each unit of what a cell brings.
typedef struct shower_belt {
    ww_months everywhere, per_land, per_west_coast, per_land_to_east;
} shower_belt;

// Air sinks in the winter's tropics, on the east side of the subtropical highs, and west of land
// that the summer heats.
static shower_belt shower_belt_of(const ww_planet *planet, int row) {
    const ww_constants *k = planet->k;
    const float lat_deg = fabsf(planet->belts.lat_deg[row]);
    const float winter_cell = ww_smoothstep(-2, 8, lat_deg) * ww_smoothstep(30, 12, lat_deg);
    const float monsoon = ww_bell(lat_deg - k->subsidence_lat_deg, k->subsidence_width_deg);
    const float *sunlight_w = planet->belts.sunlight_w.at[row].in;
    shower_belt belt;
    WW_EACH_MONTH(m) {
        const float summer = ww_poleward(row) * planet->globe->season.in[m];
        const float lagged_w = ww_mix(sunlight_w[m], sunlight_w[(m + WW_MONTHS - 1) % WW_MONTHS],
                                      k->shower_lag_months);
        belt.everywhere.in[m] = k->shower_winter_subsidence * ww_min(summer, 0) * winter_cell;
        belt.per_land.in[m] = k->shower_land_sun * (lagged_w / WW_MEAN_SUNLIGHT_W - 1);
        belt.per_west_coast.in[m] =
            -k->shower_east_subsidence *
            ww_bell(lat_deg - ww_high_lat_deg(k, summer), k->high_width_deg);
        belt.per_land_to_east.in[m] =
            -k->shower_monsoon_subsidence * monsoon * ww_max(1 + summer, 0) / 2;
    }
    return belt;
}

// Showers need converging air and warm, sunlit ground. A cold current makes the air stable.
WW_VECTORISED static void find_showers(const ww_planet *planet, const readiness *ready) {
    const ww_constants *k = planet->k;
    const ww_belts *belts = &planet->belts;
    const ww_globe *globe = planet->globe;
    const float usual_per_day = cycle_pace(planet) / k->shower_days;
    const float sided = ww_sidedness(planet);
    WW_EACH_ROW(row) {
        const shower_belt belt = shower_belt_of(planet, row);
        for (int cell = row * WW_GLOBE_COLUMNS; cell < (row + 1) * WW_GLOBE_COLUMNS; cell++) {
            const float land = planet->surface.land.at[cell];
            const float west_coast = sided * planet->west_coast.at[cell];
            const float land_to_east = sided * planet->land_to_east.at[cell];
            const float per_current_k =
                k->shower_current_per_k * (1 - planet->broad_land.at[cell]) * belts->tropics[row];
            const float per_convergence = k->shower_convergence / usual_convergence_per_day;

            WW_EACH_LANE(m) {
                const float current_k = planet->water_c.at[cell].in[m] - belts->sea_c.at[row].in[m];

                const float e_folds =
                    belt.everywhere.in[m] + west_coast * belt.per_west_coast.in[m] +
                    land_to_east * belt.per_land_to_east.in[m] + land * belt.per_land.in[m] +
                    per_convergence * ready->convergence->at[cell].in[m] +
                    per_current_k * current_k - globe->monsoon_sinking.at[cell].in[m];
                const float surface_c =
                    ww_mix(globe->sea_c.at[cell].in[m], globe->land_c.at[cell].in[m], land);
                ready->showers->at[cell].in[m] = usual_per_day * ww_exp(ww_level_off(e_folds, 5)) *
                                                 ww_smoothstep(-5, 20, surface_c);
                ready->saturation_mm->at[cell].in[m] = ww_saturation_mm(
                    ww_mix(belts->air_c.at[row].in[m], surface_c, k->column_follows_ground));
            }
        }
    }
}

// Fronts follow the storm track, which moves with the season and avoids highs.
WW_VECTORISED static void find_fronts(const ww_planet *planet, const readiness *ready) {
    const float pace = cycle_pace(planet);
    const float sided = ww_sidedness(planet);
    const ww_constants *k = planet->k;
    const ww_belts *belts = &planet->belts;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        const float sign = ww_poleward(row);
        const float lat_deg = fabsf(belts->lat_deg[row]);

        WW_EACH_LANE(m) {
            const float beyond_deg =
                lat_deg - k->storm_lat_deg -
                k->storm_tilt_deg * ww_min(sided * planet->west_coast.at[cell], west_coast_limit) -
                k->storm_shift_deg * sign * planet->globe->season.in[m];
            const float track = ww_bell(ww_min(beyond_deg, 0), k->storm_width_deg) *
                                ww_bell(ww_max(beyond_deg, 0), k->storm_polar_width_deg);
            const float e_folds = -k->front_inland_loss * planet->broad_land.at[cell] -
                                  k->front_low_per_hpa * planet->heat_low_hpa.at[cell].in[m];
            ready->fronts->at[cell].in[m] =
                track * ww_exp(ww_level_off(e_folds, 3)) * pace / k->front_days;
        }
    }
}

// Finds the rain of this moisture, and the budget linearised about it (Newton's method).
WW_VECTORISED static void find_rain(ww_planet *planet, const readiness *ready,
                                    const ww_field *column_mm, ww_field *rain_mm) {
    const ww_constants *k = planet->k;
    ww_budget *budget = planet->budget;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float moisture_mm = ww_max(column_mm->at[cell].in[m], 0.01F);
            const float humid =
                ww_log(moisture_mm / (usual_humidity * ready->saturation_mm->at[cell].in[m]));
            const float showers =
                ready->showers->at[cell].in[m] * ww_exp(k->shower_humidity_power * humid);
            const float fronts =
                ready->fronts->at[cell].in[m] * ww_exp(k->front_humidity_power * humid);
            // Air that is past saturation rains, whatever else is going on.
            const float overflow = 0.002F * ww_exp(ww_min(7 * humid, 8));
            const float level = showers + fronts + overflow;
            const float steepening = k->shower_humidity_power * showers +
                                     k->front_humidity_power * fronts + 7 * overflow;

            rain_mm->at[cell].in[m] = WW_DAYS_PER_MONTH * moisture_mm * level;
            budget->loss.at[cell].in[m] = level + steepening;
            budget->supply.at[cell].in[m] = steepening * moisture_mm;
        }
    }
}

// Budyko's curve: the ground gives back nearly all of a light rain, and of a heavy one only what
// the warmth can lift.
WW_VECTORISED static void find_evaporation(ww_planet *planet) {
    const ww_constants *k = planet->k;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float ground_c = ww_temperature_at_height_c(
                k, planet->globe->land_c.at[cell].in[m], planet->surface.height_m.at[cell]);
            const float sun =
                planet->belts.sunlight_w.at[ww_row_of(cell)].in[m] / WW_MEAN_SUNLIGHT_W;
            const float thirst_mm = 1 + 110 * sun * ww_smoothstep(-12, 28, ground_c);
            planet->evaporation_mm.at[cell].in[m] =
                ww_level_off(planet->globe->rain_mm.at[cell].in[m], thirst_mm);
        }
    }
}

WW_VECTORISED static void add_sources(ww_planet *planet, const readiness *ready) {
    const float pace = cycle_pace(planet);
    const ww_constants *k = planet->k;
    ww_budget *budget = planet->budget;
    WW_EACH_CELL(cell) {
        const float land = planet->surface.land.at[cell];
        WW_EACH_LANE(m) {
            const float open_sea = (1 - land) * (1 - 0.9F * planet->globe->sea_ice.at[cell].in[m]);
            const float sea_per_day = open_sea * pace / k->evaporation_days;
            const float sea_mm = k->sea_humidity * ww_saturation_mm(planet->water_c.at[cell].in[m]);
            const float gathered = k->convergence_feed * ready->convergence->at[cell].in[m];
            budget->u.at[cell].in[m] =
                WW_SECONDS_PER_DAY * planet->globe->carrier_u_m_per_s.at[cell].in[m];
            budget->v.at[cell].in[m] =
                WW_SECONDS_PER_DAY * planet->globe->carrier_v_m_per_s.at[cell].in[m];
            budget->mixing.at[cell].in[m] =
                1e6F * WW_SECONDS_PER_DAY * k->moisture_mixing_km2_per_s;
            budget->loss.at[cell].in[m] += sea_per_day + ww_max(-gathered, 0) + 1e-3F;
            budget->supply.at[cell].in[m] +=
                sea_per_day * sea_mm +
                ww_max(gathered, 0) * planet->globe->moisture_mm.at[cell].in[m] +
                land * planet->evaporation_mm.at[cell].in[m] / WW_DAYS_PER_MONTH;
        }
    }
}

// Newton's method creeps down from far above, and the last round may have been much warmer.
WW_VECTORISED static void limit_to_saturation(ww_planet *planet, const readiness *ready) {
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            float *moisture_mm = &planet->globe->moisture_mm.at[cell].in[m];
            *moisture_mm =
                ww_clamp(*moisture_mm, 0.01F, 1.3F * ready->saturation_mm->at[cell].in[m]);
        }
    }
}

static readiness readiness_of(ww_planet *planet) {
    ww_field *spare = planet->spare;
    return (readiness){&spare[0], &spare[1], &spare[2], &spare[3]};
}

// Land gives back much of any change in its rain, so a loss of water is felt far downwind. The cube
// is the slope of the curve in find_evaporation().
WW_VECTORISED static void let_evaporation_follow(ww_planet *planet) {
    ww_budget *budget = planet->budget;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float share = planet->evaporation_mm.at[cell].in[m] /
                                ww_max(planet->globe->rain_mm.at[cell].in[m], 1e-3F);
            const float returned_per_day =
                planet->surface.land.at[cell] * share * share * share * budget->loss.at[cell].in[m];
            budget->loss.at[cell].in[m] -= returned_per_day;
            budget->supply.at[cell].in[m] -=
                returned_per_day * planet->globe->moisture_mm.at[cell].in[m];
        }
    }
}

// Takes one more step of the budget twice, with the ranges and without them.
void ww_find_shadow(ww_planet *planet) {
    const readiness ready = readiness_of(planet);
    let_evaporation_follow(planet);
    add_sources(planet, &ready);
    ww_field *barred_mm = &planet->globe->shadow;
    ww_field *open_mm = ready.convergence; // which has served its turn
    *barred_mm = *open_mm = planet->globe->moisture_mm;
    ww_budget_solve(planet->budget, &planet->sphere, &planet->moisture_openings, 1, barred_mm);
    ww_budget_solve(planet->budget, &planet->sphere, NULL, 1, open_mm);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float left = barred_mm->at[cell].in[m] / ww_max(open_mm->at[cell].in[m], 0.01F);
            const float moisture_mm = planet->globe->moisture_mm.at[cell].in[m];
            open_mm->at[cell].in[m] =
                ww_min(moisture_mm / ww_clamp(left, 0.01F, 1),
                       ww_max(moisture_mm, ready.saturation_mm->at[cell].in[m]));
            planet->globe->shadow.at[cell].in[m] = ww_clamp(1 - left, 0, 1);
        }
    }
    find_rain(planet, &ready, open_mm, &planet->globe->open_rain_mm);
}

void ww_update_moisture(ww_planet *planet) {
    const int newton_steps = 2;
    const readiness ready = readiness_of(planet);
    find_convergence(planet, ready.convergence);
    find_showers(planet, &ready);
    find_fronts(planet, &ready);
    for (int step = 0;; step++) {
        limit_to_saturation(planet, &ready);
        find_rain(planet, &ready, &planet->globe->moisture_mm, &planet->globe->rain_mm);
        find_evaporation(planet);
        if (step == newton_steps) {
            return;
        }
        add_sources(planet, &ready);
        ww_budget_solve(planet->budget, &planet->sphere, &planet->moisture_openings, 1,
                        &planet->globe->moisture_mm);
    }
}
