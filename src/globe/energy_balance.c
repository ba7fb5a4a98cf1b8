// The seasons of each latitude: an energy balance after North, Mengel and Short (1983), with a
// strip of land and a strip of sea under one ring of air, stepped through the years until it
// repeats. With S the sunlight, T a strip's temperature and Ta the air's:
//
//     capacity dT/dt = S (1 - albedo) - (A + B T) + exchange (Ta - T)
//     div (transport grad Ta) = the strips' mean of exchange (Ta - T)
#include "globe/planet.h"
#include "globe/radiation.h"

enum {
    STEPS_PER_MONTH = 3,
    STEPS = WW_MONTHS * STEPS_PER_MONTH,
    YEARS = 36,
};

static const float earth_tilt_deg = 23.44F;
static const float ring_exchange_w_per_k = 40; // between a sea and its whole latitude's air
static const float sea_water_j_per_m3_k = 4.1e6F;

typedef struct sun {
    float sunlight_w, low_sun;
} sun;

typedef struct strips {
    float air_c[WW_GLOBE_ROWS], land_c[WW_GLOBE_ROWS], water_c[WW_GLOBE_ROWS];
    float height_m[WW_GLOBE_ROWS]; // of the land
    float to_south_w_per_k[WW_GLOBE_ROWS];
    float adrift[WW_GLOBE_ROWS];    // share of the ice
    float warmest_c[WW_GLOBE_ROWS]; // of the ground, in the last year or so
    sun suns[STEPS][WW_GLOBE_ROWS];
} strips;

static sun sun_at(double lat_rad, ww_sun_position position) {
    const double declination = position.declination_rad;
    const double sines = sin(lat_rad) * sin(declination);
    const double cosines = fmax(cos(lat_rad) * cos(declination), 1e-9);
    const double half_day_rad = acos(ww_clamp_double(-sines / cosines, -1, 1));
    const double share = (half_day_rad * sines + cosines * sin(half_day_rad)) / WW_PI;
    return (sun){(float)(4 * WW_MEAN_SUNLIGHT_W * position.brightness * share),
                 (float)(1 - fmax(sines + cosines, 0))};
}

// A slower or smaller planet has wider Hadley cells. The square root is gentler than the law of
// Held and Hou (1980), as circulation models find.
static void place_belts(ww_planet *planet) {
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
static void find_ice_drift(const ww_planet *planet, strips *state) {
    const float melting_lat_deg = 55;
    const float hemming_sea = 0.25F; // share of a ring
    const float open_sea = 0.6F;
    for (int side = 0; side < 2; side++) {
        float narrowest = 1;
        for (int i = WW_GLOBE_ROWS / 2 - 1; i >= 0; i--) {
            const int row = side == 0 ? i : WW_GLOBE_ROWS - 1 - i;
            if (fabsf(ww_row_lat_deg(row)) > melting_lat_deg) {
                narrowest = ww_min(narrowest, 1 - planet->zonal.land[row]);
            }
            state->adrift[row] = ww_smoothstep(hemming_sea, open_sea, narrowest);
        }
    }
}

static void prepare_strips(ww_planet *planet, strips *state) {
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
            const double month = (step - 1.0) / STEPS_PER_MONTH;
            state->suns[step][row] = sun_at(ww_row_lat_deg(row) * WW_RAD_PER_DEG,
                                            ww_sun_in_month(planet->params, month));
        }
    }
}

// A strip's next temperature is `alone_c + follows * air_c`.
typedef struct response {
    float alone_c, follows;
} response;

static response respond(const ww_constants *k, float now_c, float inertia_w_per_k,
                        float gain_at_0c_w, float exchange_w_per_k) {
    const float total_w_per_k = inertia_w_per_k + k->outgoing_w_per_k + exchange_w_per_k;
    return (response){(inertia_w_per_k * now_c + gain_at_0c_w) / total_w_per_k,
                      exchange_w_per_k / total_w_per_k};
}

typedef struct ring {
    response land, water;
    float diagonal_w_per_k, source_w; // the air gains `source_w - diagonal_w_per_k * air_c`
} ring;

// Cold seas are stirred deeper, until thin ice and its meltwater put a lid on them.
static float sea_inertia_w_per_k(const ww_constants *k, float water_c, float adrift) {
    const float first_ice_c = 0.5F;
    const float thin_ice = adrift * ww_smoothstep(first_ice_c, WW_SEA_FREEZES_C, water_c);
    const float step_s = WW_SECONDS_PER_DAY * WW_DAYS_PER_MONTH / STEPS_PER_MONTH;
    const float warm_c = 20;
    const float depth_m =
        ww_mix(k->mixed_layer_m, k->cold_mixed_layer_m, ww_smoothstep(warm_c, 0, water_c));
    return sea_water_j_per_m3_k * ww_mix(depth_m, k->iced_mixed_layer_m, thin_ice) / step_s;
}

static ring balance_ring(const ww_planet *planet, const strips *state, int step, int row) {
    const ww_constants *k = planet->k;
    const sun light = state->suns[step][row];
    const float outgoing_w = planet->zonal.outgoing_w;

    const float ground_c = ww_temperature_at_height_c(k, state->land_c[row], state->height_m[row]);
    const float land_w = light.sunlight_w * (1 - ww_land_albedo(k, k->land_albedo, ground_c,
                                                                state->warmest_c[row])) -
                         outgoing_w;
    const float land_inertia = 2 * k->outgoing_w_per_k * k->land_lag_months * STEPS_PER_MONTH;
    const response land =
        respond(k, state->land_c[row], land_inertia, land_w, k->land_exchange_w_per_k);

    const float ice = ww_ice_cover(state->water_c[row]);
    const float sea_albedo =
        ww_mix(k->sea_albedo, ww_max(ww_sea_ice_albedo(k, state->air_c[row]), k->sea_albedo), ice);
    const float sea_w = light.sunlight_w * (1 - sea_albedo) - outgoing_w;
    // Under ice the top differs from the water, which keeps its heat and spends more on melting.
    const float covered = k->ice_insulation * ice;
    const float top_total_w_per_k = k->outgoing_w_per_k + ring_exchange_w_per_k;
    const bool melting = ww_balance_c(k, sea_w, ring_exchange_w_per_k, state->air_c[row]) > 0;
    const response ice_top =
        melting ? (response){0} : respond(k, 0, 0, sea_w, ring_exchange_w_per_k);

    const float export_w = k->ice_export_w_per_k * state->adrift[row] *
                           ww_max(WW_SEA_FREEZES_C - state->water_c[row], 0);
    const float water_inertia = sea_inertia_w_per_k(k, state->water_c[row], state->adrift[row]);
    const float water_total = water_inertia + (1 - covered) * top_total_w_per_k;
    const response water = {
        (water_inertia * state->water_c[row] + sea_w + export_w -
         covered * top_total_w_per_k * ice_top.alone_c) /
            water_total,
        (ring_exchange_w_per_k - covered * top_total_w_per_k * ice_top.follows) / water_total};

    const float area = planet->sphere.cos_lat[row];
    const float on_land = area * planet->zonal.land[row] * k->land_exchange_w_per_k;
    const float on_sea = area * (1 - planet->zonal.land[row]) * ring_exchange_w_per_k;
    return (ring){
        .land = land,
        .water = water,
        .diagonal_w_per_k = on_land * (1 - land.follows) +
                            on_sea * (1 - ww_mix(water.follows, ice_top.follows, covered)),
        .source_w =
            on_land * land.alone_c + on_sea * ww_mix(water.alone_c, ice_top.alone_c, covered),
    };
}

// Solves diagonal * x = source + what flows in from the rows on either side.
static void solve_tridiagonal(const float *diagonal_w_per_k, const float *source_w,
                              const float *to_south_w_per_k, float *x_c) {
    float passed_back[WW_GLOBE_ROWS];
    float diagonal = 0;
    float source = 0;
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        diagonal += diagonal_w_per_k[row];
        source += source_w[row];
        const float per_total = 1 / (diagonal + to_south_w_per_k[row]);
        passed_back[row] = to_south_w_per_k[row] * per_total;
        x_c[row] = source * per_total;
        diagonal *= passed_back[row];
        source *= passed_back[row];
    }
    for (int row = WW_GLOBE_ROWS - 2; row >= 0; row--) {
        x_c[row] += passed_back[row] * x_c[row + 1];
    }
}

// One implicit step. The air stores no heat.
static void advance(const ww_planet *planet, strips *state, int step) {
    const float forgetting_k = 0.2F;
    ring rings[WW_GLOBE_ROWS];
    float diagonal_w_per_k[WW_GLOBE_ROWS];
    float source_w[WW_GLOBE_ROWS];
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        rings[row] = balance_ring(planet, state, step, row);
        diagonal_w_per_k[row] = rings[row].diagonal_w_per_k;
        source_w[row] = rings[row].source_w;
    }
    solve_tridiagonal(diagonal_w_per_k, source_w, state->to_south_w_per_k, state->air_c);
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        const ring *balance = &rings[row];
        state->land_c[row] = balance->land.alone_c + balance->land.follows * state->air_c[row];
        state->warmest_c[row] =
            ww_max(state->warmest_c[row] - forgetting_k,
                   ww_temperature_at_height_c(planet->k, state->land_c[row], state->height_m[row]));
        state->water_c[row] = balance->water.alone_c + balance->water.follows * state->air_c[row];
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
static float run_year(const ww_planet *planet, strips *state) {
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

// Warmth acts as a greenhouse gas does. It is dosed year by year until the planet's mean has moved
// by the amount asked for, so that spreading ice cannot run away with it.
static void settle(ww_planet *planet, strips *state) {
    const float dose_w_per_k = 3 * planet->k->outgoing_w_per_k;
    const float lasting_share = 0.2F;
    float mean_c = 0;
    planet->zonal.outgoing_w = planet->k->outgoing_w;
    for (int year = 0; year < YEARS; year++) {
        mean_c = run_year(planet, state);
    }
    const float wanted_c = mean_c + (float)planet->params->warmth_k;
    float lasting_w = planet->k->outgoing_w;
    for (int year = 0; year < YEARS && planet->params->warmth_k != 0; year++) {
        const float dose_w = dose_w_per_k * (wanted_c - mean_c);
        lasting_w -= lasting_share * dose_w;
        planet->zonal.outgoing_w = lasting_w - dose_w;
        mean_c = run_year(planet, state);
    }
}

void ww_solve_energy_balance(ww_planet *planet) {
    ww_zonal_climate *zonal = &planet->zonal;
    strips state;
    place_belts(planet);
    prepare_strips(planet, &state);
    find_ice_drift(planet, &state);
    settle(planet, &state);
    for (int step = 0; step < STEPS; step++) {
        advance(planet, &state, step);
        const int m = step / STEPS_PER_MONTH;
        for (int row = 0; row < WW_GLOBE_ROWS; row++) {
            zonal->sunlight_w.at[row].in[m] += state.suns[step][row].sunlight_w / STEPS_PER_MONTH;
            zonal->low_sun.at[row].in[m] += state.suns[step][row].low_sun / STEPS_PER_MONTH;
            zonal->air_c.at[row].in[m] += state.air_c[row] / STEPS_PER_MONTH;
            zonal->sea_c.at[row].in[m] += state.water_c[row] / STEPS_PER_MONTH;
        }
    }
    measure_contrast(zonal);
}
