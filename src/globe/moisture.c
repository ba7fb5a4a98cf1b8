// The water W in the air's column, and the rain P that it gives on level ground:
//
//     u . grad W - div (diffusivity grad W) = evaporation + convergence W - P
//     P = W (showers h^a + fronts)
//
// h is the column's relative humidity. Crests hold back both the wind and the mixing.
#include "base/planet.h"
#include "globe/planet.h"

static const float least_moisture_mm = 0.01F;

// Air that is past saturation rains, whatever else is going on.
static const float overflow_per_day = 0.0006F; // at the usual humidity
static const float overflow_power = 9;
static const float most_overflow_e_folds = 8;

// Finds the rain of this moisture, and the equation linearised about it (Newton's method).
WW_VECTORISED static void find_rain(ww_planet *planet, const ww_field *column_mm,
                                    ww_field *rain_mm) {
    const ww_constants *k = planet->k;
    const ww_precipitation_rates *rates = &planet->rates;
    ww_transport *transport = planet->transport;
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float moisture_mm = ww_max(column_mm->at[cell].in[m], least_moisture_mm);
            const float humid = ww_log_humidity(moisture_mm, rates->saturation_mm.at[cell].in[m]);
            const float showers =
                rates->showers_per_day.at[cell].in[m] * ww_exp(k->shower_humidity_power * humid);
            const float fronts = rates->fronts_per_day.at[cell].in[m];
            const float overflow =
                overflow_per_day * ww_exp(ww_min(overflow_power * humid, most_overflow_e_folds));
            const float level = showers + fronts + overflow;
            const float steepening = k->shower_humidity_power * showers + overflow_power * overflow;
            rain_mm->at[cell].in[m] = WW_DAYS_PER_MONTH * moisture_mm * level;
            transport->decay.at[cell].in[m] = level + steepening;
            transport->source.at[cell].in[m] = steepening * moisture_mm;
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
    const float open_sea_per_day = ww_water_cycle_pace(planet) / k->evaporation_days;
    ww_transport *transport = planet->transport;
    WW_EACH_CELL(cell) {
        const float land = planet->surface.land.at[cell];
        const float km2_per_s = ww_mix(k->storm_mixing_km2_per_s, k->tropical_mixing_km2_per_s,
                                       planet->zonal.tropics[ww_row_of(cell)]);
        WW_EACH_LANE(m) {
            const float sea_per_day =
                open_sea_per_day * (1 - land) * (1 - sealed_by_ice * globe->sea_ice.at[cell].in[m]);
            const float sea_mm = k->sea_humidity * ww_saturation_mm(planet->water_c.at[cell].in[m]);
            const float gathered = planet->rates.convergence_per_day.at[cell].in[m];
            transport->u.at[cell].in[m] =
                WW_SECONDS_PER_DAY * globe->steering_u_m_per_s.at[cell].in[m];
            transport->v.at[cell].in[m] =
                WW_SECONDS_PER_DAY * globe->steering_v_m_per_s.at[cell].in[m];
            transport->diffusivity.at[cell].in[m] = 1e6F * WW_SECONDS_PER_DAY * km2_per_s;
            transport->decay.at[cell].in[m] +=
                sea_per_day + ww_max(-gathered, 0) + least_decay_per_day;
            transport->source.at[cell].in[m] +=
                sea_per_day * sea_mm + ww_max(gathered, 0) * globe->moisture_mm.at[cell].in[m] +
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
WW_VECTORISED static void let_evaporation_follow(ww_planet *planet) {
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
    ww_field *barred_mm = &planet->spare[0];
    ww_field *open_mm = &planet->spare[1];
    find_rain(planet, &globe->moisture_mm, &globe->rain_mm);
    let_evaporation_follow(planet);
    add_sources(planet);
    *barred_mm = *open_mm = globe->moisture_mm;
    ww_transport_solve(planet->transport, &planet->sphere, &planet->moisture_openings, 1,
                       barred_mm);
    ww_transport_solve(planet->transport, &planet->sphere, NULL, 1, open_mm);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            const float left =
                barred_mm->at[cell].in[m] / ww_max(open_mm->at[cell].in[m], least_moisture_mm);
            const float moisture_mm = globe->moisture_mm.at[cell].in[m];
            open_mm->at[cell].in[m] =
                ww_min(moisture_mm / ww_clamp(left, least_left, 1),
                       ww_max(moisture_mm, planet->rates.saturation_mm.at[cell].in[m]));
            globe->shadow.at[cell].in[m] = ww_clamp(1 - left, 0, 1);
        }
    }
    find_rain(planet, open_mm, &globe->open_rain_mm);
}
