// The air near the ground, at temperature T: carried by the wind, mixed by weather, held back by
// ranges, and drawn toward the land and sea below it and the latitude's air above it.
//
//     capacity (u . grad T - div (diffusivity grad T)) = sum of exchange (its temperature - T)
#include "globe/planet.h"
#include "globe/radiation.h"

// A strong sun wears ice away even in freezing air.
static float sublimation_k(const ww_planet *planet, int row) {
    const float most_k = 8;
    const float weak_sun = 0.65F; // of the planet's mean
    return most_k *
           ww_smoothstep(weak_sun, 1,
                         ww_months_mean(&planet->zonal.sunlight_w.at[row]) / WW_MEAN_SUNLIGHT_W);
}

// What the land would gain at 0 degC: sunlight past clouds and snow, less what it radiates through
// the vapour above it.
WW_VECTORISED static void find_land_gain(const ww_planet *planet, ww_field *gain_w) {
    const float most_e_folds = 1.5F;
    const ww_constants *k = planet->k;
    const ww_globe *globe = planet->globe;
    ww_zonal_field usual_mm;
    ww_zonal_mean(&globe->moisture_mm, &usual_mm);
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        ww_months ground_c;
        WW_EACH_LANE(m) {
            ground_c.in[m] = ww_temperature_at_height_c(k, globe->land_c.at[cell].in[m],
                                                        planet->surface.height_m.at[cell]);
        }
        const float warmest_c = ww_months_max(&ground_c) + sublimation_k(planet, row);
        WW_EACH_LANE(m) {
            const float rain_mm = globe->rain_mm.at[cell].in[m];
            const float extra_cloud = rain_mm / (rain_mm + k->cloudy_rain_mm) - 0.5F;
            const float moister = ww_soft_clamp(
                ww_log(globe->moisture_mm.at[cell].in[m] / usual_mm.at[row].in[m]), most_e_folds);
            const float albedo = ww_land_albedo(k, k->land_albedo + k->cloud_shade * extra_cloud,
                                                ground_c.in[m], warmest_c);
            gain_w->at[cell].in[m] = planet->zonal.sunlight_w.at[row].in[m] * (1 - albedo) -
                                     planet->zonal.outgoing_w + k->vapour_blanket_w * moister;
        }
    }
    ww_lag(gain_w, k->land_lag_months);
}

WW_INLINE float ice_gain_w(const ww_planet *planet, int row, int m) {
    const ww_zonal_climate *zonal = &planet->zonal;
    return zonal->sunlight_w.at[row].in[m] *
               (1 - ww_sea_ice_albedo(planet->k, zonal->air_c.at[row].in[m])) -
           zonal->outgoing_w;
}

// Under a low sun the air is stable, and stirs little.
WW_INLINE float land_exchange_w_per_k(const ww_planet *planet, int row, int m) {
    return planet->k->land_exchange_w_per_k *
           (1 - planet->k->stable_exchange_loss * planet->zonal.low_sun.at[row].in[m]);
}

WW_VECTORISED static void pose_heat_transport(ww_planet *planet, const ww_field *land_gain_w) {
    const ww_constants *k = planet->k;
    const ww_zonal_climate *zonal = &planet->zonal;
    ww_transport *transport = planet->transport;
    const float melting_c = 1;
    const float frozen_c = -3;
    const float least_exchange_w_per_k = 0.1F;
    const float heat_j_per_k = 1e6F * k->air_heat_mj_per_k;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        const float land = planet->surface.land.at[cell];
        const float on_sea = (1 - land) * k->sea_exchange_w_per_k;
        WW_EACH_LANE(m) {
            const float exchange = land_exchange_w_per_k(planet, row, m);
            const float aloft = least_exchange_w_per_k +
                                k->tropical_exchange_w_per_k * zonal->tropics[row] +
                                k->convective_exchange_w_per_k * zonal->sunlight_w.at[row].in[m] /
                                    WW_MEAN_SUNLIGHT_W;
            const float on_land = land * exchange / (exchange + k->outgoing_w_per_k);

            const float water_c = planet->water_c.at[cell].in[m];
            const float ice_w = ice_gain_w(planet, row, m);
            const float air_c = planet->air_c.at[cell].in[m];
            const float covered = k->ice_insulation * ww_ice_cover(water_c);
            const float frozen = ww_smoothstep(
                melting_c, frozen_c, ww_balance_c(k, ice_w, k->sea_exchange_w_per_k, air_c));
            const float top_follows =
                covered * frozen * ww_balance_c(k, 0, k->sea_exchange_w_per_k, 1);
            const float top_alone_c = ww_sea_top_c(k, water_c, ice_w, air_c) - top_follows * air_c;

            transport->u.at[cell].in[m] =
                heat_j_per_k * planet->globe->steering_u_m_per_s.at[cell].in[m];
            transport->v.at[cell].in[m] =
                heat_j_per_k * planet->globe->steering_v_m_per_s.at[cell].in[m];
            transport->diffusivity.at[cell].in[m] = heat_j_per_k * 1e6F * k->heat_mixing_km2_per_s;
            transport->decay.at[cell].in[m] =
                on_land * k->outgoing_w_per_k + on_sea * (1 - top_follows) + aloft;
            transport->source.at[cell].in[m] = on_land * land_gain_w->at[cell].in[m] +
                                               on_sea * top_alone_c +
                                               aloft * zonal->air_c.at[row].in[m];
        }
    }
}

WW_VECTORISED static void find_surface_temperatures(ww_planet *planet,
                                                    const ww_field *land_gain_w) {
    const ww_constants *k = planet->k;
    ww_globe *globe = planet->globe;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        WW_EACH_LANE(m) {
            const float air_c = planet->air_c.at[cell].in[m];
            const float water_c = planet->water_c.at[cell].in[m];
            const float exchange = land_exchange_w_per_k(planet, row, m);
            const float top_c = ww_sea_top_c(k, water_c, ice_gain_w(planet, row, m), air_c);
            globe->land_c.at[cell].in[m] =
                ww_balance_c(k, land_gain_w->at[cell].in[m], exchange, air_c);
            globe->sea_c.at[cell].in[m] = (top_c + air_c) / 2;
            globe->sea_ice.at[cell].in[m] = ww_ice_cover(water_c);
        }
    }
}

void ww_update_temperature(ww_planet *planet) {
    ww_field *land_gain_w = &planet->spare[0];
    find_land_gain(planet, land_gain_w);
    pose_heat_transport(planet, land_gain_w);
    ww_transport_solve(planet->transport, &planet->sphere, &planet->heat_openings, 2,
                       &planet->air_c);
    find_surface_temperatures(planet, land_gain_w);
}
