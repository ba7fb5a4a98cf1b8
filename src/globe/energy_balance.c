// Temperature: first that of each latitude, and then that of each cell.
#include "globe/state.h"

// The seasons of each latitude: a zonal energy balance after North, Mengel and Short (1983), with a
// strip of land and a strip of sea under one ring of air, stepped through the years until it
// repeats. With S the sunlight, T a strip's temperature and Ta the air's:
//
//     capacity dT/dt = S (1 - albedo) - (A + B T) + exchange (Ta - T)
//     div (transport grad Ta) = the strips' mean of exchange (Ta - T)

#define SEA_FREEZES_C (-1.8F)

// Land, sea and ice take up sunlight alike in both. Ice and snow are monthly means over wide areas,
// so they set in by degrees.
WW_INLINE float ice_sheet_cover(const ww_constants *k, float warmest_month_c) {
    const float half_width_k = 5;
    return ww_smoothstep(half_width_k, -half_width_k, warmest_month_c - k->ice_sheet_c);
}

WW_INLINE float ice_cover(float water_c) {
    const float first_floes_k = 2;
    const float closed_k = -3;
    return ww_smoothstep(first_floes_k, closed_k, water_c - SEA_FREEZES_C);
}

// Snow that outlasts the summer builds an ice sheet, which is brighter than snow among trees.
WW_INLINE float snowy_land_albedo(const ww_constants *k, float bare, float ground_c,
                                  float warmest_month_c) {
    const float half_width_k = 8;
    const float ice_sheet = ice_sheet_cover(k, warmest_month_c);
    const float snow = ww_smoothstep(half_width_k, -half_width_k, ground_c - k->snow_onset_c);
    const float white = ww_mix(k->snow_albedo, k->ice_sheet_albedo, ice_sheet);
    return ww_mix(bare, ww_max(bare, white), ww_max(snow, ice_sheet));
}

// Ponds darken ice as it begins to melt.
WW_INLINE float ice_albedo(const ww_constants *k, float air_c) {
    const float ponded_albedo = 0.2F;
    const float dry_c = -10;
    const float ponded_c = 2;
    return ww_mix(k->sea_ice_albedo, ponded_albedo, ww_smoothstep(dry_c, ponded_c, air_c));
}

// The temperature at which ground that stores no heat gives off all that it gains.
WW_INLINE float balance_c(const ww_constants *k, float gain_at_0c_w, float exchange_w_per_k,
                          float air_c) {
    return (gain_at_0c_w + exchange_w_per_k * air_c) / (k->outgoing_w_per_k + exchange_w_per_k);
}

enum {
    STEPS = WW_MONTHS * WW_STEPS_PER_MONTH,
    YEARS = 36,
};

static const float earth_tilt_deg = 23.44F;
static const float ring_exchange_w_per_k = 40; // between a sea and its whole latitude's air
static const float sea_water_j_per_m3_k = 4.1e6F;

typedef struct zonal_state {
    float air_c[WW_GLOBE_ROWS], land_c[WW_GLOBE_ROWS], water_c[WW_GLOBE_ROWS];
    float height_m[WW_GLOBE_ROWS]; // of the land
    float to_south_w_per_k[WW_GLOBE_ROWS];
    float adrift[WW_GLOBE_ROWS];    // share of the ice
    float warmest_c[WW_GLOBE_ROWS]; // of the ground, in the last year or so
} zonal_state;

static ww_zonal_sun sun_at(double lat_rad, ww_sun_position position) {
    const double declination = position.declination_rad;
    const double sines = sin(lat_rad) * sin(declination);
    const double cosines = fmax(cos(lat_rad) * cos(declination), 1e-9);
    const double half_day_rad = acos(ww_clamp_double(-sines / cosines, -1, 1));
    const double share = (half_day_rad * sines + cosines * sin(half_day_rad)) / WW_PI;
    return (ww_zonal_sun){(float)(4 * WW_MEAN_SUNLIGHT_W * position.brightness * share),
                          (float)(1 - fmax(sines + cosines, 0))};
}

// A slower or smaller planet has wider Hadley cells. The square root is gentler than the law of
// Held and Hou (1980), as circulation models find.
static void scale_circulation(ww_planet *planet) {
    const ww_planet_params *params = planet->params;
    ww_zonal_climate *zonal = &planet->zonal;
    const float deep_tropics_deg = 8;
    const float hadley_edge_deg = 38;
    planet->globe->spin_speed = ww_spin_speed(params);
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        zonal->earthlike_lat_deg[row] =
            ww_poleward(row) * ww_earthlike_lat_deg(planet->globe->spin_speed, ww_row_lat_deg(row));
        zonal->tropics[row] =
            ww_smoothstep(hadley_edge_deg, deep_tropics_deg, fabsf(zonal->earthlike_lat_deg[row]));
        zonal->coriolis_per_s[row] =
            (float)(2 * ww_spin_rad_per_s(params)) * planet->sphere.sin_lat[row];
    }
    WW_EACH_MONTH(m) {
        const double lagged_rad =
            ww_sun_in_month(params, (float)m - planet->k->season_lag_months).declination_rad;
        const float most = 2.2F; // the belts cannot follow a steep sun all the way
        planet->globe->season.in[m] =
            ww_soft_clamp((float)(lagged_rad / WW_RAD_PER_DEG) / earth_tilt_deg, most) /
            ww_soft_clamp(1, most);
    }
}

// Ice drifts toward the equator and stays thin, unless land on its way hems it in.
static void find_ice_drift(const ww_planet *planet, zonal_state *state) {
    const float melting_lat_deg = 55;
    const float enclosed_sea = 0.25F; // share of a ring
    const float open_sea = 0.6F;
    for (int side = 0; side < 2; side++) {
        float narrowest = 1;
        for (int i = WW_GLOBE_ROWS / 2 - 1; i >= 0; i--) {
            const int row = side == 0 ? i : WW_GLOBE_ROWS - 1 - i;
            if (fabsf(ww_row_lat_deg(row)) > melting_lat_deg) {
                narrowest = ww_min(narrowest, 1 - planet->zonal.land[row]);
            }
            state->adrift[row] = ww_smoothstep(enclosed_sea, open_sea, narrowest);
        }
    }
}

static void start_zonal_state(ww_planet *planet, zonal_state *state) {
    const ww_constants *k = planet->k;
    ww_zonal_climate *zonal = &planet->zonal;
    // Weather carries heat farther, in degrees, on a planet that is small or turns slowly.
    const float reach_power = -0.6F;
    const float reach = powf(planet->globe->spin_speed, reach_power);
    const float start_c = 28; // on the equator
    const float per_rad2 = 1 / ww_square(WW_GLOBE_CELL_DEG * (float)WW_RAD_PER_DEG);
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        float land = 0;
        float height_m = 0;
        for (int cell = row * WW_GLOBE_COLUMNS; cell < (row + 1) * WW_GLOBE_COLUMNS; cell++) {
            land += planet->surface.land.at[cell];
            height_m += planet->surface.land.at[cell] * planet->surface.height_m.at[cell];
        }
        zonal->land[row] = land / WW_GLOBE_COLUMNS;

        state->height_m[row] = height_m / ww_max(land, 1);

        state->to_south_w_per_k[row] =
            k->transport_w_per_k * reach * planet->sphere.cos_south_edge[row] * per_rad2;
        // A warm start, since a frozen planet would stay frozen.
        state->warmest_c[row] = state->air_c[row] = state->land_c[row] = state->water_c[row] =
            start_c * planet->sphere.cos_lat[row];
        for (int step = 0; step < STEPS; step++) {
            const double month = (step - 1.0) / WW_STEPS_PER_MONTH;
            planet->sun[step][row] = sun_at(ww_row_lat_deg(row) * WW_RAD_PER_DEG,
                                            ww_sun_in_month(planet->params, month));
        }
    }
}

// A strip's next temperature is `constant_c + per_air_k * air_c`.
typedef struct response {
    float constant_c, per_air_k;
} response;

WW_INLINE response implicit_step(const ww_constants *k, float now_c, float inertia_w_per_k,
                                 float gain_at_0c_w, float exchange_w_per_k) {
    const float total_w_per_k = inertia_w_per_k + k->outgoing_w_per_k + exchange_w_per_k;
    return (response){(inertia_w_per_k * now_c + gain_at_0c_w) / total_w_per_k,
                      exchange_w_per_k / total_w_per_k};
}

// One latitude's equation for the air, which gains `source_w - diagonal_w_per_k * air_c`.
typedef struct row_balance {
    response land, water;
    float diagonal_w_per_k, source_w;
} row_balance;

// Cold seas are stirred deeper, until thin ice and its meltwater put a lid on them.
WW_INLINE float sea_inertia_w_per_k(const ww_constants *k, float water_c, float adrift) {
    const float first_ice_c = 0.5F;
    const float thin_ice = adrift * ww_smoothstep(first_ice_c, SEA_FREEZES_C, water_c);
    const float step_s = WW_SECONDS_PER_DAY * WW_DAYS_PER_MONTH / WW_STEPS_PER_MONTH;
    const float warm_c = 20;
    const float depth_m =
        ww_mix(k->mixed_layer_m, k->cold_mixed_layer_m, ww_smoothstep(warm_c, 0, water_c));
    return sea_water_j_per_m3_k * ww_mix(depth_m, k->iced_mixed_layer_m, thin_ice) / step_s;
}

WW_INLINE row_balance balance_row(const ww_planet *planet, const ww_constants *k,
                                  const zonal_state *state, int step, int row) {
    const ww_zonal_sun light = planet->sun[step][row];
    const float outgoing_w = planet->zonal.outgoing_w;

    const float ground_c = ww_temperature_at_height_c(k, state->land_c[row], state->height_m[row]);
    const float land_w = light.sunlight_w * (1 - snowy_land_albedo(k, k->land_albedo, ground_c,
                                                                   state->warmest_c[row])) -
                         outgoing_w;
    const float land_inertia = 2 * k->outgoing_w_per_k * k->land_lag_months * WW_STEPS_PER_MONTH;
    const response land =
        implicit_step(k, state->land_c[row], land_inertia, land_w, k->land_exchange_w_per_k);

    const float ice = ice_cover(state->water_c[row]);
    const float sea_albedo =
        ww_mix(k->sea_albedo, ww_max(ice_albedo(k, state->air_c[row]), k->sea_albedo), ice);
    const float sea_w = light.sunlight_w * (1 - sea_albedo) - outgoing_w;
    // Under ice the top differs from the water, which keeps its heat and spends more on melting.
    const float covered = k->ice_insulation * ice;
    const float top_total_w_per_k = k->outgoing_w_per_k + ring_exchange_w_per_k;
    const float frozen =
        balance_c(k, sea_w, ring_exchange_w_per_k, state->air_c[row]) > 0 ? 0.0F : 1.0F;
    const response ice_top = {frozen * sea_w / top_total_w_per_k,
                              frozen * ring_exchange_w_per_k / top_total_w_per_k};

    const float export_w =
        k->ice_export_w_per_k * state->adrift[row] * ww_max(SEA_FREEZES_C - state->water_c[row], 0);
    const float water_inertia = sea_inertia_w_per_k(k, state->water_c[row], state->adrift[row]);
    const float water_total = water_inertia + (1 - covered) * top_total_w_per_k;
    const response water = {
        (water_inertia * state->water_c[row] + sea_w + export_w -
         covered * top_total_w_per_k * ice_top.constant_c) /
            water_total,
        (ring_exchange_w_per_k - covered * top_total_w_per_k * ice_top.per_air_k) / water_total};

    const float area = planet->sphere.cos_lat[row];
    const float on_land = area * planet->zonal.land[row] * k->land_exchange_w_per_k;
    const float on_sea = area * (1 - planet->zonal.land[row]) * ring_exchange_w_per_k;
    return (row_balance){
        .land = land,
        .water = water,
        .diagonal_w_per_k = on_land * (1 - land.per_air_k) +
                            on_sea * (1 - ww_mix(water.per_air_k, ice_top.per_air_k, covered)),
        .source_w = on_land * land.constant_c +
                    on_sea * ww_mix(water.constant_c, ice_top.constant_c, covered),
    };
}

// Solves diagonal * x = source + what flows in from the rows on either side.
static void solve_tridiagonal(const float *diagonal_w_per_k, const float *source_w,
                              const float *to_south_w_per_k, float *x_c) {
    float upper[WW_GLOBE_ROWS];
    float diagonal = 0;
    float source = 0;
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        diagonal += diagonal_w_per_k[row];
        source += source_w[row];
        const float per_total = 1 / (diagonal + to_south_w_per_k[row]);
        upper[row] = to_south_w_per_k[row] * per_total;
        x_c[row] = source * per_total;
        diagonal *= upper[row];
        source *= upper[row];
    }
    for (int row = WW_GLOBE_ROWS - 2; row >= 0; row--) {
        x_c[row] += upper[row] * x_c[row + 1];
    }
}

// One implicit step. The air stores no heat.
WW_VECTORISED static void advance(const ww_planet *planet, zonal_state *restrict state, int step) {
    const float relaxation_k = 0.2F;
    const ww_constants k = *planet->k;
    response land[WW_GLOBE_ROWS];
    response water[WW_GLOBE_ROWS];
    float diagonal_w_per_k[WW_GLOBE_ROWS];
    float source_w[WW_GLOBE_ROWS];
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        const row_balance balance = balance_row(planet, &k, state, step, row);
        land[row].constant_c = balance.land.constant_c;
        land[row].per_air_k = balance.land.per_air_k;
        water[row].constant_c = balance.water.constant_c;
        water[row].per_air_k = balance.water.per_air_k;
        diagonal_w_per_k[row] = balance.diagonal_w_per_k;
        source_w[row] = balance.source_w;
    }
    solve_tridiagonal(diagonal_w_per_k, source_w, state->to_south_w_per_k, state->air_c);
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        state->land_c[row] = land[row].constant_c + land[row].per_air_k * state->air_c[row];
        state->warmest_c[row] =
            ww_max(state->warmest_c[row] - relaxation_k,
                   ww_temperature_at_height_c(&k, state->land_c[row], state->height_m[row]));
        state->water_c[row] = water[row].constant_c + water[row].per_air_k * state->air_c[row];
    }
}

// The drop in temperature across the westerlies drives their storms and sets the belts' strength.
static void measure_contrast(ww_zonal_climate *zonal) {
    const float usual_drop_k = 25;
    const float westerlies_deg = 45;
    const float width_deg = 16;
    const float least = 0.1F;
    const float most = 2.5F;
    for (int side = 0; side < 2; side++) {
        WW_EACH_MONTH(m) {
            float drop_k = 0;
            for (int row = side * WW_GLOBE_ROWS / 2; row < (side + 1) * WW_GLOBE_ROWS / 2 - 1;
                 row++) {
                const float lat_deg =
                    (zonal->earthlike_lat_deg[row] + zonal->earthlike_lat_deg[row + 1]) / 2;
                drop_k += ww_poleward(row) *
                          (zonal->air_c.at[row + 1].in[m] - zonal->air_c.at[row].in[m]) *
                          ww_gaussian(fabsf(lat_deg) - westerlies_deg, width_deg);
            }
            zonal->contrast[side].in[m] = ww_clamp(drop_k / usual_drop_k, least, most);
        }
    }
}

// Returns the planet's mean temperature over the year.
static float run_year(const ww_planet *planet, zonal_state *state) {
    float sum_c = 0;
    float area = 0;
    for (int step = 0; step < STEPS; step++) {
        advance(planet, state, step);
        for (int row = 0; row < WW_GLOBE_ROWS; row++) {
            sum_c += planet->sphere.cos_lat[row] * state->air_c[row];
            area += planet->sphere.cos_lat[row];
        }
    }
    return sum_c / area;
}

// Warmth acts as a greenhouse gas does. Its forcing is adjusted year by year, by a
// proportional-integral rule, until the planet's mean has moved by the amount asked for, so that
// spreading ice cannot run away with it.
static void spin_up(ww_planet *planet, zonal_state *state) {
    const float gain_w_per_k = 3 * planet->k->outgoing_w_per_k;
    const float integral_share = 0.2F;
    float mean_c = 0;
    planet->zonal.outgoing_w = planet->k->outgoing_w;
    for (int year = 0; year < YEARS; year++) {
        mean_c = run_year(planet, state);
    }
    const float wanted_c = mean_c + (float)planet->params->warmth_k;
    float integral_w = planet->k->outgoing_w;
    for (int year = 0; year < YEARS && planet->params->warmth_k != 0; year++) {
        const float forcing_w = gain_w_per_k * (wanted_c - mean_c);
        integral_w -= integral_share * forcing_w;
        planet->zonal.outgoing_w = integral_w - forcing_w;
        mean_c = run_year(planet, state);
    }
}

void ww_solve_energy_balance(ww_planet *planet) {
    ww_zonal_climate *zonal = &planet->zonal;
    zonal_state state;
    scale_circulation(planet);
    start_zonal_state(planet, &state);
    find_ice_drift(planet, &state);
    spin_up(planet, &state);
    for (int step = 0; step < STEPS; step++) {
        advance(planet, &state, step);
        const int m = step / WW_STEPS_PER_MONTH;
        for (int row = 0; row < WW_GLOBE_ROWS; row++) {
            zonal->sunlight_w.at[row].in[m] +=
                planet->sun[step][row].sunlight_w / WW_STEPS_PER_MONTH;
            zonal->low_sun.at[row].in[m] += planet->sun[step][row].low_sun / WW_STEPS_PER_MONTH;
            zonal->air_c.at[row].in[m] += state.air_c[row] / WW_STEPS_PER_MONTH;
            zonal->sea_c.at[row].in[m] += state.water_c[row] / WW_STEPS_PER_MONTH;
        }
    }
    measure_contrast(zonal);
}

// The air near the ground, at temperature T: carried by the wind, mixed by weather, held back by
// ranges, and drawn toward the land and sea below it and the latitude's air above it.
//
//     capacity (u . grad T - div (diffusivity grad T)) = sum of exchange (its temperature - T)

// The top of the sea: open water, or ice that cuts the air off from it and cannot pass 0 degC.
WW_INLINE float sea_top_c(const ww_constants *k, float water_c, float gain_at_0c_w, float air_c) {
    const float ice_c = ww_min(balance_c(k, gain_at_0c_w, k->sea_exchange_w_per_k, air_c), 0);
    return ww_mix(water_c, ice_c, k->ice_insulation * ice_cover(water_c));
}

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
    float worn_k[WW_GLOBE_ROWS];
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        worn_k[row] = sublimation_k(planet, row);
    }
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        ww_months ground_c;
        WW_EACH_LANE(m) {
            ground_c.in[m] = ww_temperature_at_height_c(k, globe->land_c.at[cell].in[m],
                                                        planet->surface.height_m.at[cell]);
        }
        const float warmest_c = ww_months_max(&ground_c) + worn_k[row];
        WW_EACH_LANE(m) {
            const float rain_mm = globe->rain_mm.at[cell].in[m];
            const float extra_cloud = rain_mm / (rain_mm + k->cloudy_rain_mm) - 0.5F;
            const float moister = ww_soft_clamp(
                ww_log(globe->moisture_mm.at[cell].in[m] / usual_mm.at[row].in[m]), most_e_folds);
            const float albedo = snowy_land_albedo(k, k->land_albedo + k->cloud_shade * extra_cloud,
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
               (1 - ice_albedo(planet->k, zonal->air_c.at[row].in[m])) -
           zonal->outgoing_w;
}

// Under a low sun the air is stable, and stirs little.
WW_INLINE float land_exchange_w_per_k(const ww_planet *planet, int row, int m) {
    return planet->k->land_exchange_w_per_k *
           (1 - planet->k->stable_exchange_loss * planet->zonal.low_sun.at[row].in[m]);
}

WW_VECTORISED static void set_heat_equation(ww_planet *planet, const ww_field *land_gain_w) {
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
            const float covered = k->ice_insulation * ice_cover(water_c);
            const float frozen = ww_smoothstep(melting_c, frozen_c,
                                               balance_c(k, ice_w, k->sea_exchange_w_per_k, air_c));
            const float top_per_air_k =
                covered * frozen * balance_c(k, 0, k->sea_exchange_w_per_k, 1);
            const float top_constant_c =
                sea_top_c(k, water_c, ice_w, air_c) - top_per_air_k * air_c;

            transport->u.at[cell].in[m] =
                heat_j_per_k * planet->globe->steering_u_m_per_s.at[cell].in[m];
            transport->v.at[cell].in[m] =
                heat_j_per_k * planet->globe->steering_v_m_per_s.at[cell].in[m];
            transport->diffusivity.at[cell].in[m] = heat_j_per_k * 1e6F * k->heat_mixing_km2_per_s;
            transport->decay.at[cell].in[m] =
                on_land * k->outgoing_w_per_k + on_sea * (1 - top_per_air_k) + aloft;
            transport->source.at[cell].in[m] = on_land * land_gain_w->at[cell].in[m] +
                                               on_sea * top_constant_c +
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
            const float top_c = sea_top_c(k, water_c, ice_gain_w(planet, row, m), air_c);
            globe->land_c.at[cell].in[m] =
                balance_c(k, land_gain_w->at[cell].in[m], exchange, air_c);
            globe->sea_c.at[cell].in[m] = (top_c + air_c) / 2;
            globe->sea_ice.at[cell].in[m] = ice_cover(water_c);
        }
    }
}

void ww_update_temperature(ww_planet *planet) {
    ww_field *land_gain_w = &planet->spare[0];
    find_land_gain(planet, land_gain_w);
    set_heat_equation(planet, land_gain_w);
    ww_transport_solve(planet->transport, &planet->sphere, &planet->heat_openings, 2,
                       &planet->air_c);
    find_surface_temperatures(planet, land_gain_w);
}
