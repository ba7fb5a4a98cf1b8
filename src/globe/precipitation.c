// How readily the air rains. Showers go with rising air, and their rate is the usual one times e to
// the sum of its causes. Fronts go with the storms beyond the Hadley cells.
#include "globe/planet.h"
#include "globe/radiation.h"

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
WW_VECTORISED static void find_warm_advection(ww_planet *planet, ww_field *k_per_day,
                                              ww_field *spare) {
    const float most_k_per_day = 3;
    const ww_globe *globe = planet->globe;
    ww_field *anomaly_k = &planet->spare[3];
    *anomaly_k = planet->air_c;
    ww_remove_zonal_mean(anomaly_k);
    ww_gradient(&planet->sphere, anomaly_k, k_per_day, spare);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float k_per_s =
                globe->steering_u_m_per_s.at[cell].in[m] * k_per_day->at[cell].in[m] +
                globe->steering_v_m_per_s.at[cell].in[m] * spare->at[cell].in[m];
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
typedef struct shower_ring {
    ww_months everywhere, per_land, per_west_coast;
} shower_ring;

// The Hadley cells rise where the tropics are warmest, and sink where they are coolest. Land stores
// no heat, so all the sunlight that it takes lifts the air. Air also sinks on the east side of a
// subtropical high.
static shower_ring shower_ring_of(const ww_planet *planet, const ww_months *tropical_c, int row) {
    const float most_k = 6;
    const float sun_onset = 0.15F;
    const ww_constants *k = planet->k;
    const ww_zonal_climate *zonal = &planet->zonal;
    const float *sunlight_w = zonal->sunlight_w.at[row].in;
    shower_ring ring = {0};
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
        const shower_ring ring = shower_ring_of(planet, &tropical_c, row);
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
    const float usual_per_day = ww_water_cycle_pace(planet) / k->shower_days;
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
WW_VECTORISED static void gather_water(ww_planet *planet, const ww_field *convergence_per_day) {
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
WW_INLINE float storm_share(const ww_planet *planet, int cell, int month) {
    const ww_constants *k = planet->k;
    const int row = ww_row_of(cell);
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
    const float pace = ww_water_cycle_pace(planet);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            planet->rates.fronts_per_day.at[cell].in[m] =
                storm_share(planet, cell, m) * storm_track_per_day(planet, pace, cell, m);
        }
    }
}

void ww_update_precipitation_rates(ww_planet *planet) {
    ww_field *convergence_per_day = &planet->spare[0];
    ww_field *warming_k_per_day = &planet->spare[1];
    find_convergence(planet, convergence_per_day);
    find_warm_advection(planet, warming_k_per_day, &planet->spare[2]);
    find_ascent(planet, convergence_per_day, warming_k_per_day);
    find_showers(planet);
    gather_water(planet, convergence_per_day);
    find_fronts(planet);
}

// Each term is the change in the rain if it alone were taken away.
WW_VECTORISED void ww_find_rain_terms(ww_planet *planet) {
    const ww_constants *k = planet->k;
    const ww_precipitation_rates *rates = &planet->rates;
    const float pace = ww_water_cycle_pace(planet);
    ww_rain_terms *terms = &planet->globe->terms;
    WW_EACH_CELL(cell) {
        const float tropics = planet->zonal.tropics[ww_row_of(cell)];
        const float per_current_k = shower_e_folds_per_current_k(planet, cell);
        WW_EACH_LANE(m) {
            const float humid = ww_log_humidity(planet->globe->moisture_mm.at[cell].in[m],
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
