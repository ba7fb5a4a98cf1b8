// Rain on level ground: how readily the air rains, and the water that it holds.
#include "globe/state.h"

// How readily the air rains. Showers go with rising air, and their rate is the usual one times e to
// the sum of its causes. Fronts go with the storms beyond the Hadley cells.

// Held and Soden (2006): warmer air holds far more water than there is energy to evaporate, so
// the water cycle slows down as it grows. This leaves 1 to 2% more rain for each degree.
static inline float water_cycle_pace(const ww_planet *planet) {
    const float slowing_per_k = 0.043F;
    return expf(-slowing_per_k * (float)planet->params->warmth_k);
}

// The logarithm of the column's relative humidity over the usual one.
WW_INLINE float log_humidity(float moisture_mm, float saturation_mm) {
    const float usual_humidity = 0.7F;
    return ww_log(moisture_mm / (usual_humidity * saturation_mm));
}

static const float usual_convergence_per_day = 0.15F;
static const float most_shower_e_folds = 5;

// By how much a value passes a limit, with the corner rounded over `width`.
WW_INLINE float soft_excess(float value, float limit, float width) {
    return (value - limit + ww_length(value - limit, width)) / 2;
}

// Of the steering wind.
WW_VECTORISED static void find_convergence(ww_planet *planet, ww_field *per_day) {
    const float smoothing_km = 250;
    ww_divergence(&planet->sphere, &planet->globe->steering_u_m_per_s,
                  &planet->globe->steering_v_m_per_s, per_day);
    ww_smooth(&planet->sphere, per_day, smoothing_km);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            per_day->at[cell].in[m] = ww_soft_clamp(-WW_SECONDS_PER_DAY * per_day->at[cell].in[m],
                                                    2 * usual_convergence_per_day);
        }
    }
}

// Air that comes from somewhere cooler than its latitude ventilates a place, and holds its showers
// down (Chou, Neelin and Su 2001).
WW_VECTORISED static void find_warm_advection(ww_planet *planet, ww_field spare[3],
                                              ww_field *k_per_day) {
    const float most_k_per_day = 3;
    const ww_globe *globe = planet->globe;
    ww_field *anomaly_k = &spare[0];
    ww_field *east_k_per_m = &spare[1];
    ww_field *north_k_per_m = &spare[2];
    *anomaly_k = planet->air_c;
    ww_remove_zonal_mean(anomaly_k);
    ww_gradient(&planet->sphere, anomaly_k, east_k_per_m, north_k_per_m);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float k_per_s =
                globe->steering_u_m_per_s.at[cell].in[m] * east_k_per_m->at[cell].in[m] +
                globe->steering_v_m_per_s.at[cell].in[m] * north_k_per_m->at[cell].in[m];
            k_per_day->at[cell].in[m] =
                ww_soft_clamp(-WW_SECONDS_PER_DAY * k_per_s, most_k_per_day);
        }
    }
}

static ww_months tropical_mean_c(const ww_zonal_climate *zonal) {
    ww_months mean_c = {0};
    float total = 0;
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        total += zonal->tropics[row];
        WW_EACH_MONTH(m) {
            mean_c.in[m] = ww_mix(mean_c.in[m], zonal->air_c.at[row].in[m],
                                  zonal->tropics[row] / (total + WW_NEGLIGIBLE));
        }
    }
    return mean_c;
}

// A latitude's part in its showers, in e-folds for each unit of what a cell brings.
typedef struct zonal_ascent {
    ww_months everywhere, per_land, per_west_coast;
} zonal_ascent;

// The Hadley cells rise where the tropics are warmest, and sink where they are coolest. Land stores
// no heat, so all the sunlight that it takes lifts the air. Air also sinks on the east side of a
// subtropical high.
static zonal_ascent zonal_ascent_of(const ww_planet *planet, const ww_months *tropical_c, int row) {
    const float most_k = 6;
    const float sun_onset = 0.15F;
    const ww_constants *k = planet->k;
    const ww_zonal_climate *zonal = &planet->zonal;
    const float *sunlight_w = zonal->sunlight_w.at[row].in;
    zonal_ascent ring = {0};
    WW_EACH_MONTH(m) {
        const float summer = ww_poleward(row) * planet->globe->season.in[m];
        const float lagged_w = ww_mix(sunlight_w[m], sunlight_w[(m + WW_MONTHS - 1) % WW_MONTHS],
                                      k->shower_lag_months);
        ring.everywhere.in[m] =
            k->shower_hadley_per_k * zonal->tropics[row] *
            ww_soft_clamp(zonal->air_c.at[row].in[m] - tropical_c->in[m], most_k);
        ring.per_land.in[m] = k->shower_land_sun * soft_excess(lagged_w / WW_MEAN_SUNLIGHT_W,
                                                               k->lifting_sun, sun_onset) -
                              k->shower_land_loss;
        ring.per_west_coast.in[m] =
            -planet->sidedness * k->shower_east_subsidence *
            ww_gaussian(fabsf(zonal->earthlike_lat_deg[row]) - ww_high_lat_deg(k, summer),
                        k->high_width_deg);
    }
    return ring;
}

// Hot ground lifts the base of the clouds out of reach.
WW_INLINE float inhibition(const ww_constants *k, float land_c) {
    const float hot_c = 29;
    const float onset_k = 3;
    return k->shower_heat_per_k * soft_excess(land_c, hot_c, onset_k);
}

// A sea that is colder than its latitude's makes the air stable.
WW_INLINE float shower_e_folds_per_current_k(const ww_planet *planet, int cell) {
    return planet->k->shower_current_per_k * (1 - planet->broad_land.at[cell]) *
           planet->zonal.tropics[ww_row_of(cell)];
}

// West of a monsoon, in e-folds of showers.
WW_INLINE float monsoon_sinking(const ww_planet *planet, int cell, int month) {
    return planet->sidedness * planet->k->monsoon_sinking *
           ww_max(planet->monsoon_trail.at[cell].in[month], 0);
}

WW_INLINE float rain_belt_over_land(const ww_planet *planet, int cell, int month) {
    const ww_constants *k = planet->k;
    const float belt_deg =
        k->rain_belt_share * planet->globe->itcz_lat_deg[ww_column_of(cell)].in[month];
    return planet->broad_land.at[cell] *
           ww_gaussian(ww_row_lat_deg(ww_row_of(cell)) - belt_deg, k->rain_belt_width_deg);
}

// Air that flows toward the equator is heated from below, and grows showery. The ring's mean flow
// is the Hadley cell's, which has been counted.
WW_VECTORISED static void find_ascent(ww_planet *planet, const ww_field *convergence_per_day,
                                      const ww_field *warming_k_per_day) {
    const float brisk_m_per_s = 3;
    const float equatorial_sine = 0.25F;
    const ww_constants *k = planet->k;
    const ww_globe *globe = planet->globe;
    const float per_convergence = k->shower_convergence / usual_convergence_per_day;
    const ww_months tropical_c = tropical_mean_c(&planet->zonal);
    ww_zonal_field mean_v;
    ww_zonal_mean(&globe->steering_v_m_per_s, &mean_v);
    WW_EACH_ROW(row) {
        const zonal_ascent ring = zonal_ascent_of(planet, &tropical_c, row);
        const float sine = planet->sphere.sin_lat[row];
        const float per_northward = -k->shower_equatorward * planet->sphere.cos_lat[row] * 2 *
                                    equatorial_sine * sine /
                                    (ww_square(sine) + ww_square(equatorial_sine));
        for (int cell = row * WW_GLOBE_COLUMNS; cell < (row + 1) * WW_GLOBE_COLUMNS; cell++) {
            const float land = planet->surface.land.at[cell];
            WW_EACH_LANE(m) {
                const float northward =
                    (globe->steering_v_m_per_s.at[cell].in[m] - mean_v.at[row].in[m]) /
                    brisk_m_per_s;
                planet->rates.ascent.at[cell].in[m] =
                    ring.everywhere.in[m] +
                    land * (ring.per_land.in[m] - inhibition(k, globe->land_c.at[cell].in[m])) +
                    planet->west_coast.at[cell] * ring.per_west_coast.in[m] +
                    per_convergence * convergence_per_day->at[cell].in[m] +
                    k->shower_warming_days_per_k * warming_k_per_day->at[cell].in[m] +
                    per_northward * ww_soft_clamp(northward, 2) - monsoon_sinking(planet, cell, m);
            }
        }
    }
}

WW_VECTORISED static void find_showers(ww_planet *planet) {
    const float no_showers_c = -5;
    const float whole_showers_c = 15;
    const ww_constants *k = planet->k;
    const ww_zonal_climate *zonal = &planet->zonal;
    const ww_globe *globe = planet->globe;
    ww_precipitation_rates *rates = &planet->rates;
    const float usual_per_day = water_cycle_pace(planet) / k->shower_days;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        const float land = planet->surface.land.at[cell];
        const float per_current_k = shower_e_folds_per_current_k(planet, cell);
        WW_EACH_LANE(m) {
            const float current_k = planet->water_c.at[cell].in[m] - zonal->sea_c.at[row].in[m];
            const float e_folds = rates->ascent.at[cell].in[m] + per_current_k * current_k;
            const float surface_c =
                ww_mix(globe->sea_c.at[cell].in[m], globe->land_c.at[cell].in[m], land);
            rates->showers_per_day.at[cell].in[m] =
                usual_per_day * ww_smoothstep(no_showers_c, whole_showers_c, surface_c) *
                ww_exp(ww_soft_clamp(e_folds, most_shower_e_folds));
            rates->saturation_mm.at[cell].in[m] = ww_saturation_mm(
                ww_mix(zonal->air_c.at[row].in[m], surface_c, k->column_follows_ground));
        }
    }
}

// The wind gathers water. So does the air that rises over the land of the rain belt, however far
// that lies from the sea (Neelin and Held 1987). Sinking air spreads it out.
WW_VECTORISED static void find_moisture_convergence(ww_planet *planet,
                                                    const ww_field *convergence_per_day) {
    const float most_drying_e_folds = 4;
    const ww_constants *k = planet->k;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            planet->rates.convergence_per_day.at[cell].in[m] =
                k->convergence_feed * convergence_per_day->at[cell].in[m] +
                k->rain_belt_feed_per_day * rain_belt_over_land(planet, cell, m) -
                k->monsoon_drying_per_day *
                    ww_soft_clamp(monsoon_sinking(planet, cell, m), most_drying_e_folds);
        }
    }
}

// How many of the storms reach a row, whose track moves with the season.
WW_INLINE float storm_share(const ww_planet *planet, int row, int month) {
    const ww_constants *k = planet->k;
    const float beyond_deg =
        fabsf(planet->zonal.earthlike_lat_deg[row]) - k->storm_lat_deg -
        k->storm_shift_deg * ww_poleward(row) * planet->globe->season.in[month];
    return ww_gaussian(ww_min(beyond_deg, 0), k->storm_width_deg);
}

// Storms avoid highs.
WW_INLINE float storm_track_per_day(const ww_planet *planet, float pace, int cell, int month) {
    const float most_e_folds = 3;
    const float e_folds = -planet->k->front_low_per_hpa * planet->heat_low_hpa.at[cell].in[month];
    return ww_exp(ww_soft_clamp(e_folds, most_e_folds)) * pace / planet->k->front_days;
}

WW_VECTORISED static void find_fronts(ww_planet *planet) {
    const float pace = water_cycle_pace(planet);
    WW_EACH_ROW(row) {
        ww_months share;
        WW_EACH_LANE(m) {
            share.in[m] = storm_share(planet, row, m);
        }
        for (int cell = row * WW_GLOBE_COLUMNS; cell < (row + 1) * WW_GLOBE_COLUMNS; cell++) {
            WW_EACH_LANE(m) {
                planet->rates.fronts_per_day.at[cell].in[m] =
                    share.in[m] * storm_track_per_day(planet, pace, cell, m);
            }
        }
    }
}

void ww_update_precipitation_rates(ww_planet *planet) {
    ww_field *convergence_per_day = &planet->spare[0];
    ww_field *warming_k_per_day = &planet->spare[1];
    find_convergence(planet, convergence_per_day);
    find_warm_advection(planet, &planet->spare[2], warming_k_per_day);
    find_ascent(planet, convergence_per_day, warming_k_per_day);
    find_showers(planet);
    find_moisture_convergence(planet, convergence_per_day);
    find_fronts(planet);
}

// Each term is the change in the rain if it alone were taken away.
WW_VECTORISED void ww_find_rain_terms(ww_planet *planet) {
    const ww_constants *k = planet->k;
    const ww_precipitation_rates *rates = &planet->rates;
    const float pace = water_cycle_pace(planet);
    ww_rain_terms *terms = &planet->globe->terms;
    WW_EACH_CELL(cell) {
        const float tropics = planet->zonal.tropics[ww_row_of(cell)];
        const float per_current_k = shower_e_folds_per_current_k(planet, cell);
        WW_EACH_LANE(m) {
            const float humid = log_humidity(planet->globe->moisture_mm.at[cell].in[m],
                                             rates->saturation_mm.at[cell].in[m]);

            const float showers =
                rates->showers_per_day.at[cell].in[m] * ww_exp(k->shower_humidity_power * humid);
            const float fronts = rates->fronts_per_day.at[cell].in[m] + WW_NEGLIGIBLE;
            const float per_total = 1 / (showers + fronts);
            const float ascent = ww_soft_clamp(rates->ascent.at[cell].in[m], most_shower_e_folds);
            const float all_fronts =
                ww_mix(fronts, storm_track_per_day(planet, pace, cell, m), 1 - tropics);
            const float per_moisture = 1 + per_total * showers * k->shower_humidity_power;
            terms->subsidence.at[cell].in[m] =
                ww_log(per_total * (showers * ww_exp(ww_max(-ascent, 0)) + all_fronts));
            terms->rain_belt.at[cell].in[m] =
                tropics * (-ww_log(per_total * (showers * ww_exp(-ww_max(ascent, 0)) + fronts)) +
                           rain_belt_over_land(planet, cell, m));
            terms->frontal_share.at[cell].in[m] = per_total * fronts;
            terms->per_moisture.at[cell].in[m] = per_moisture;
            terms->per_current_k.at[cell].in[m] =
                WW_CAPACITY_PER_K * per_moisture + per_total * showers * per_current_k;
        }
    }
}

// The water W in the air's column, and the rain P that it gives on level ground:
//
//     u . grad W - div (diffusivity grad W) = evaporation + convergence W - P
//     P = W (showers h^a + fronts)
//
// h is the column's relative humidity. Crests hold back both the wind and the mixing.

static const float least_moisture_mm = 0.01F;

// Air that is past saturation rains, whatever else is going on.
static const float saturated_per_day = 0.0006F; // at the usual humidity
static const float saturated_power = 9;
static const float most_saturated_e_folds = 8;

// Finds the rain of this moisture, and the equation linearised about it (Newton's method).
WW_VECTORISED static void find_rain(ww_planet *planet, const ww_field *column_mm,
                                    ww_field *rain_mm) {
    const ww_constants *k = planet->k;
    const ww_precipitation_rates *rates = &planet->rates;
    ww_transport *transport = planet->transport;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float moisture_mm = ww_max(column_mm->at[cell].in[m], least_moisture_mm);
            const float humid = log_humidity(moisture_mm, rates->saturation_mm.at[cell].in[m]);
            const float showers =
                rates->showers_per_day.at[cell].in[m] * ww_exp(k->shower_humidity_power * humid);
            const float fronts = rates->fronts_per_day.at[cell].in[m];
            const float saturated =
                saturated_per_day * ww_exp(ww_min(saturated_power * humid, most_saturated_e_folds));
            const float rate = showers + fronts + saturated;
            const float slope = k->shower_humidity_power * showers + saturated_power * saturated;
            rain_mm->at[cell].in[m] = WW_DAYS_PER_MONTH * moisture_mm * rate;
            transport->decay.at[cell].in[m] = rate + slope;
            transport->source.at[cell].in[m] = slope * moisture_mm;
        }
    }
}

// Budyko's curve: the ground gives back nearly all of a light rain, and of a heavy one only what
// the warmth can lift.
WW_VECTORISED static void find_evaporation(ww_planet *planet) {
    const ww_globe *globe = planet->globe;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float ground_c = ww_temperature_at_height_c(
                planet->k, globe->land_c.at[cell].in[m], planet->surface.height_m.at[cell]);
            planet->evaporation_mm.at[cell].in[m] =
                ww_soft_clamp(globe->rain_mm.at[cell].in[m], ww_potential_evaporation_mm(ground_c));
        }
    }
}

WW_VECTORISED static void add_sources(ww_planet *planet) {

    const float sealed_by_ice = 0.9F;
    const float least_decay_per_day = 1e-3F;
    const ww_constants *k = planet->k;
    const ww_globe *globe = planet->globe;
    const float open_sea_per_day = water_cycle_pace(planet) / k->evaporation_days;
    ww_transport *transport = planet->transport;
    WW_EACH_CELL(cell) {
        const float land = planet->surface.land.at[cell];
        const float km2_per_s = ww_mix(k->storm_mixing_km2_per_s, k->tropical_mixing_km2_per_s,
                                       planet->zonal.tropics[ww_row_of(cell)]);
        WW_EACH_LANE(m) {
            const float sea_per_day =
                open_sea_per_day * (1 - land) * (1 - sealed_by_ice * globe->sea_ice.at[cell].in[m]);
            const float sea_mm = k->sea_humidity * ww_saturation_mm(planet->water_c.at[cell].in[m]);
            const float convergence = planet->rates.convergence_per_day.at[cell].in[m];
            transport->u.at[cell].in[m] =
                WW_SECONDS_PER_DAY * globe->steering_u_m_per_s.at[cell].in[m];
            transport->v.at[cell].in[m] =
                WW_SECONDS_PER_DAY * globe->steering_v_m_per_s.at[cell].in[m];
            transport->diffusivity.at[cell].in[m] = 1e6F * WW_SECONDS_PER_DAY * km2_per_s;
            transport->decay.at[cell].in[m] +=
                sea_per_day + ww_max(-convergence, 0) + least_decay_per_day;
            transport->source.at[cell].in[m] +=
                sea_per_day * sea_mm + ww_max(convergence, 0) * globe->moisture_mm.at[cell].in[m] +
                land * planet->evaporation_mm.at[cell].in[m] / WW_DAYS_PER_MONTH;
        }
    }
}

// Newton's method creeps down from far above, and the last round may have been much warmer.
WW_VECTORISED static void limit_to_saturation(ww_planet *planet) {
    const float most_humidity = 1.3F;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            float *moisture_mm = &planet->globe->moisture_mm.at[cell].in[m];
            *moisture_mm = ww_clamp(*moisture_mm, least_moisture_mm,
                                    most_humidity * planet->rates.saturation_mm.at[cell].in[m]);
        }
    }
}

void ww_update_moisture(ww_planet *planet) {
    const int newton_steps = 2;
    ww_globe *globe = planet->globe;
    for (int step = 0;; step++) {
        limit_to_saturation(planet);
        find_rain(planet, &globe->moisture_mm, &globe->rain_mm);
        find_evaporation(planet);
        if (step == newton_steps) {
            return;
        }
        add_sources(planet);
        ww_transport_solve(planet->transport, &planet->sphere, &planet->moisture_openings, 1,
                           &globe->moisture_mm);
    }
}

// Land gives back much of any change in its rain, so a loss of water is felt far downwind. The cube
// is the slope of the curve in find_evaporation().
WW_VECTORISED static void linearise_evaporation(ww_planet *planet) {
    ww_transport *transport = planet->transport;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float share = planet->evaporation_mm.at[cell].in[m] /
                                ww_max(planet->globe->rain_mm.at[cell].in[m], WW_NEGLIGIBLE);
            const float returned_per_day = planet->surface.land.at[cell] * share * share * share *
                                           transport->decay.at[cell].in[m];
            transport->decay.at[cell].in[m] -= returned_per_day;
            transport->source.at[cell].in[m] -=
                returned_per_day * planet->globe->moisture_mm.at[cell].in[m];
        }
    }
}

// Takes one more step twice, with the ranges and without them.
void ww_find_shadow(ww_planet *planet) {
    const float least_left = 0.01F;
    ww_globe *globe = planet->globe;
    ww_field *blocked_mm = &planet->spare[0];
    ww_field *open_mm = &planet->spare[1];
    find_rain(planet, &globe->moisture_mm, &globe->rain_mm);
    linearise_evaporation(planet);
    add_sources(planet);
    *blocked_mm = *open_mm = globe->moisture_mm;
    ww_transport_solve(planet->transport, &planet->sphere, &planet->moisture_openings, 1,
                       blocked_mm);
    ww_transport_solve(planet->transport, &planet->sphere, NULL, 1, open_mm);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float left =
                blocked_mm->at[cell].in[m] / ww_max(open_mm->at[cell].in[m], least_moisture_mm);
            const float moisture_mm = globe->moisture_mm.at[cell].in[m];
            open_mm->at[cell].in[m] =
                ww_min(moisture_mm / ww_clamp(left, least_left, 1),
                       ww_max(moisture_mm, planet->rates.saturation_mm.at[cell].in[m]));
            globe->shadow.at[cell].in[m] = ww_clamp(1 - left, 0, 1);
        }
    }
    find_rain(planet, open_mm, &globe->open_rain_mm);
}
