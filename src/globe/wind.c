// The ITCZ, the monsoons and the pressure, and the wind that follows from them.
#include "base/noise.h"
#include "globe/state.h"

// The intertropical convergence zone at each longitude. It follows the sun a little over sea and
// far over large land, and leans toward the warmer sea.

static const float over_sea_deg = 5.2F; // at midsummer
static const float over_land_deg = 18.3F;
static const float lean_deg_per_k = 3.7F;
static const float heated_lat_deg = 21; // the middle of the land that can draw the zone out
static const float heated_width_deg = 9;
static const float whole_land = 0.8F; // share
static const float sea_lat_deg = 8;
static const float most_lean_deg = 3;
static const float smoothing_deg = 10;

typedef struct tropics_side {
    float land;
    ww_months sea_k;
} tropics_side;

static tropics_side survey_side(const ww_planet *planet, int side, int column) {
    tropics_side sum = {0};
    float land_weight = 0;
    float sea_weight = 0;
    for (int row = side * WW_GLOBE_ROWS / 2; row < (side + 1) * WW_GLOBE_ROWS / 2; row++) {
        const int cell = row * WW_GLOBE_COLUMNS + column;
        const float lat_deg = fabsf(ww_row_lat_deg(row));
        const float on_land = ww_gaussian(lat_deg - heated_lat_deg, heated_width_deg);
        const float on_sea = ww_gaussian(lat_deg - sea_lat_deg, sea_lat_deg);
        sum.land += on_land * planet->broad_land.at[cell];
        land_weight += on_land;
        sea_weight += on_sea;
        WW_EACH_MONTH(m) {
            sum.sea_k.in[m] +=
                on_sea * (1 - planet->surface.land.at[cell]) * ww_currents_k(planet, cell, m);
        }
    }
    sum.land /= land_weight;
    WW_EACH_MONTH(m) {
        sum.sea_k.in[m] /= sea_weight;
    }
    return sum;
}

static ww_months itcz_at_column(const ww_planet *planet, int column) {

    const tropics_side sides[2] = {survey_side(planet, 0, column), survey_side(planet, 1, column)};
    const float over_land[2] = {ww_smoothstep(0, whole_land, sides[0].land),
                                ww_smoothstep(0, whole_land, sides[1].land)};
    ww_months lat_deg;
    WW_EACH_MONTH(m) {
        const float season = planet->globe->season.in[m];
        const float land = ww_mix(over_land[1], over_land[0], ww_smoothstep(-0.5F, 0.5F, season));
        const float lean_deg = lean_deg_per_k * (sides[0].sea_k.in[m] - sides[1].sea_k.in[m]);
        lat_deg.in[m] = season * ww_mix(over_sea_deg, over_land_deg, land) +
                        (1 - land) * ww_soft_clamp(lean_deg, most_lean_deg);
    }
    return lat_deg;
}

void ww_update_itcz(ww_planet *planet) {
    ww_months rough_deg[WW_GLOBE_COLUMNS];
#pragma omp parallel for
    for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
        rough_deg[column] = itcz_at_column(planet, column);
    }
    const int reach = (int)(3 * smoothing_deg / WW_GLOBE_CELL_DEG);
#pragma omp parallel for
    for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
        ww_months sum = {0};
        float total = 0;
        for (int steps = -reach; steps <= reach; steps++) {
            const float weight = ww_gaussian((float)steps * WW_GLOBE_CELL_DEG, smoothing_deg);
            total += weight;
            WW_EACH_MONTH(m) {
                sum.in[m] += weight * rough_deg[ww_cell_east(column, steps)].in[m];
            }
        }
        WW_EACH_MONTH(m) {
            planet->globe->itcz_lat_deg[column].in[m] = sum.in[m] / total;
        }
    }
}

// Monsoons rise in summer over subtropical land, above all high land, that has sea between it and
// the equator. The heat of their own rain digs a far deeper low than hot ground alone would. After
// Rodwell and Hoskins (1996), that low trails off to the west, and the air there sinks.

static const float sea_reach_km = 600;
static const float trail_km = 3500;
static const float highest_heating_km = 6;
// Earth's greatest monsoon comes to about half of this.
static const float strongest = 1.2F;

static bool is_on_globe(int cell) {
    return cell >= 0 && cell < WW_GLOBE_CELLS;
}

static int step_toward_pole(int cell) {
    return ww_poleward(ww_row_of(cell)) > 0 ? -WW_GLOBE_COLUMNS : WW_GLOBE_COLUMNS;
}

static float sea_toward_equator(const ww_planet *planet, int cell) {
    const float decay = expf(-planet->sphere.dy_m / (1000 * sea_reach_km));
    float sea = 0;
    float weight = 1 - decay;
    for (int at = cell; is_on_globe(at) && weight > 1e-5F; at -= step_toward_pole(cell)) {
        sea += weight * (1 - planet->surface.land.at[at]);
        weight *= decay;
    }
    return ww_max(sea, 0);
}

// 1 for land that is 1 km high all the way.
static float heating_toward_pole(const ww_planet *planet, int cell) {
    const ww_constants *k = planet->k;
    const float decay = expf(-planet->sphere.dy_m / (1000 * k->monsoon_land_km));
    float heating = 0;
    float weight = 1 - decay;
    for (int at = cell; is_on_globe(at) && weight > 1e-5F; at += step_toward_pole(cell)) {
        const float height_km =
            ww_soft_clamp(ww_max(planet->surface.height_m.at[at], 0) / 1000, highest_heating_km);
        heating += weight * planet->surface.land.at[at] * ww_mix(1, height_km, k->monsoon_highland);
        weight *= decay;
    }
    return heating;
}

static void find_strength(ww_planet *planet) {
    const ww_constants *k = planet->k;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        const float heating = heating_toward_pole(planet, cell);
        const float strength =
            ww_gaussian(fabsf(planet->zonal.earthlike_lat_deg[row]) - k->monsoon_lat_deg,
                        k->monsoon_width_deg) *
            heating * sqrtf(heating * sea_toward_equator(planet, cell));
        WW_EACH_MONTH(m) {
            const float summer = ww_poleward(row) * planet->globe->season.in[m];
            planet->monsoon.at[cell].in[m] = strength * ww_max(summer, 0);
        }
    }
    ww_smooth(&planet->sphere, &planet->monsoon, k->monsoon_spread_km);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            planet->monsoon.at[cell].in[m] =
                ww_soft_clamp(planet->monsoon.at[cell].in[m], strongest);
        }
    }
}

WW_VECTORISED static void find_trails(ww_planet *planet) {
    ww_field *trail = &planet->monsoon_trail;
    ww_mean_along_rings(&planet->sphere, &planet->monsoon, 1, trail_km, trail);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            trail->at[cell].in[m] -= planet->monsoon.at[cell].in[m];
        }
    }
}

void ww_find_monsoons(ww_planet *planet) {
    find_strength(planet);
    find_trails(planet);
}

// Sea-level pressure: the belts, lows over what is hot or rainy, highs over what is cold, and
// noise.

static const float mean_pressure_hpa = 1011;
static const float deepest_heat_low_hpa = 40;
static const float smoothing_km = 250;
static const float polar_high_width_deg = 12;

void ww_draw_pressure_noise(ww_planet *planet) {
    const uint32_t seed = (uint32_t)planet->params->seed;
    const float amplitude_hpa = (float)planet->params->noise_hpa;
    if (amplitude_hpa == 0) {
        return;
    }
    const float features_per_radius = 1.3F;
    const float tropical_loss = 0.85F;
    const float fine_share = 0.25F;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        const float lon_rad = (float)(2 * WW_PI * (ww_column_of(cell) + 0.5) / WW_GLOBE_COLUMNS);
        const float ring = features_per_radius * planet->sphere.cos_lat[row];
        const float broad[3] = {ring * cosf(lon_rad), ring * sinf(lon_rad),
                                features_per_radius * planet->sphere.sin_lat[row]};
        const float fine[3] = {2 * broad[0], 2 * broad[1], 2 * broad[2]};
        // One pattern for each solstice. The tropics cannot hold strong differences in pressure.
        const float scale_hpa = amplitude_hpa * (1 - tropical_loss * planet->zonal.tropics[row]);
        float solstice_hpa[2];
        for (uint32_t i = 0; i < 2; i++) {
            solstice_hpa[i] = scale_hpa * ww_mix(ww_simplex(4 * seed + i, broad),
                                                 ww_simplex(4 * seed + 2 + i, fine), fine_share);
        }
        WW_EACH_MONTH(m) {
            planet->noise_hpa.at[cell].in[m] =
                ww_mix(solstice_hpa[0], solstice_hpa[1],
                       ww_smoothstep(-1, 1, planet->globe->season.in[m]));
        }
    }
}

// After Gill (1980): warm air, and the latent heat of tropical rain, lower the pressure p. The low
// spreads widely near the equator, and lies to one side of its source outside the tropics:
//
//     shift dp/dx - spread^2 laplacian p + p = -(a T + b rain), less its mean round the ring
WW_VECTORISED static void respond_to_heating(ww_planet *planet) {
    const float equatorial_deg = 8;
    const float extratropical_response_km = 150;
    const float heavy_rain_mm = 200; // in a month
    const ww_constants *k = planet->k;
    ww_transport *transport = planet->transport;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        const float tropics = planet->zonal.tropics[row];
        const float equator = ww_gaussian(planet->zonal.earthlike_lat_deg[row], equatorial_deg);
        const float hpa_per_k = ww_mix(k->thermal_hpa_per_k, k->tropical_hpa_per_k, tropics) *
                                (1 - k->equatorial_loss * equator);
        const float spread_m =
            1000 * ww_mix(extratropical_response_km, k->tropical_response_km, tropics);
        const float shift_m = 1000 * k->westerly_shift_km * (1 - tropics);
        WW_EACH_LANE(m) {
            const float rain =
                ww_soft_clamp(planet->globe->rain_mm.at[cell].in[m] / heavy_rain_mm, 2);
            transport->u.at[cell].in[m] = shift_m * planet->sphere.cos_lat[row];
            transport->v.at[cell].in[m] = 0;
            transport->diffusivity.at[cell].in[m] = ww_square(spread_m);
            transport->decay.at[cell].in[m] = 1;
            transport->source.at[cell].in[m] =
                -hpa_per_k * planet->air_c.at[cell].in[m] - k->rain_low_hpa * tropics * rain;
        }
    }
    ww_remove_zonal_mean(&transport->source);
    ww_transport_solve(transport, &planet->sphere, NULL, 1, &planet->heat_low_hpa);
}

// With no land to slow them, the westerlies of an unbroken ring of sea dig a far deeper low.
static float westerlies_sea_share(const ww_zonal_climate *zonal, int side) {
    const float westerlies_deg = 50;
    const float width_deg = 8;
    float land = 0;
    float total = 0;
    for (int row = side * WW_GLOBE_ROWS / 2; row < (side + 1) * WW_GLOBE_ROWS / 2; row++) {
        const float weight =
            ww_gaussian(fabsf(zonal->earthlike_lat_deg[row]) - westerlies_deg, width_deg);
        land += weight * zonal->land[row];
        total += weight;
    }
    return ww_square(1 - land / total) * (1 - land / total);
}

// One hemisphere's subtropical high, subpolar low and polar high, which reach a little way across
// the equator and so join the other's smoothly. The fall in temperature toward the pole drives
// them.
WW_VECTORISED static void add_hemisphere(ww_planet *planet, int side, float strength) {
    const ww_constants *k = planet->k;
    const ww_zonal_climate *zonal = &planet->zonal;
    const float sign = side == 0 ? 1.0F : -1.0F;
    const float open_sea = westerlies_sea_share(zonal, side);
    const float low_hpa = k->low_hpa + k->low_open_sea_hpa * open_sea;
    const float low_lat_deg = k->low_lat_deg + k->open_sea_shift_deg * open_sea;
    WW_EACH_ROW(row) {
        const float lat_deg = sign * zonal->earthlike_lat_deg[row];
        ww_months high_hpa;
        ww_months trough_hpa;

        WW_EACH_LANE(m) {
            const float summer = sign * planet->globe->season.in[m];
            const float contrast = zonal->contrast[side].in[m];
            const float high = ww_gaussian(lat_deg - ww_high_lat_deg(k, summer), k->high_width_deg);
            const float low = ww_gaussian(lat_deg - low_lat_deg, k->low_width_deg);
            trough_hpa.in[m] = low_hpa * sqrtf(contrast) * low;
            high_hpa.in[m] = k->high_hpa * ww_mix(1, contrast, k->high_contrast_gain) * high +
                             k->polar_high_hpa * ww_gaussian(lat_deg - 90, polar_high_width_deg);
        }
        for (int cell = row * WW_GLOBE_COLUMNS; cell < (row + 1) * WW_GLOBE_COLUMNS; cell++) {
            const float unfilled = 1 - k->low_land_loss * planet->broad_land.at[cell];
            WW_EACH_LANE(m) {
                planet->globe->pressure_hpa.at[cell].in[m] +=
                    strength * (high_hpa.in[m] - unfilled * trough_hpa.in[m]);
            }
        }
    }
}

WW_VECTORISED static void set_lows(ww_planet *planet, float strength) {
    const ww_constants *k = planet->k;
    ww_globe *globe = planet->globe;
    const float width_deg = k->trough_width_deg / sqrtf(sqrtf(planet->globe->spin_speed));
    WW_EACH_CELL(cell) {
        const float lat_deg = ww_row_lat_deg(ww_row_of(cell));
        const ww_months *itcz_deg = &globe->itcz_lat_deg[ww_column_of(cell)];
        WW_EACH_LANE(m) {
            const float monsoon_hpa = k->monsoon_low_hpa * planet->monsoon.at[cell].in[m] +
                                      k->monsoon_trail_hpa * planet->monsoon_trail.at[cell].in[m];
            globe->pressure_hpa.at[cell].in[m] =
                planet->noise_hpa.at[cell].in[m] +
                strength *
                    (ww_soft_clamp(planet->heat_low_hpa.at[cell].in[m], deepest_heat_low_hpa) -
                     monsoon_hpa -
                     k->trough_hpa * ww_gaussian(lat_deg - itcz_deg->in[m], width_deg));
        }
    }
}

void ww_update_pressure(ww_planet *planet) {
    // It is the Coriolis force that holds differences in pressure up.
    const float strength = powf(planet->globe->spin_speed, 0.5F);
    ww_field *pressure_hpa = &planet->globe->pressure_hpa;
    respond_to_heating(planet);
    set_lows(planet, strength);
    add_hemisphere(planet, 0, strength);
    add_hemisphere(planet, 1, strength);
    ww_smooth(&planet->sphere, pressure_hpa, smoothing_km);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            pressure_hpa->at[cell].in[m] += mean_pressure_hpa;
        }
    }
}

// Wind from the balance of pressure gradient, Coriolis force and drag:
//
//     f k x u + drag u = -grad p / density
//
// Drag keeps it finite on the equator, where the turn passes smoothly from right to left.

static const float air_kg_per_m3 = 1.2F;
static const float gravity_per_k = 9.81F / 275; // m/s2 of buoyancy
static const float fastest_m_per_s = 30;

WW_VECTORISED static void balance_forces(ww_planet *planet, const ww_field *east_hpa_per_m,
                                         const ww_field *north_hpa_per_m) {
    const ww_constants *k = planet->k;
    ww_globe *globe = planet->globe;
    const float to_acceleration = -100 / air_kg_per_m3;
    WW_EACH_CELL(cell) {
        const float coriolis_per_s = planet->zonal.coriolis_per_s[ww_row_of(cell)];
        const float u_drag_per_s = k->drag_per_day / WW_SECONDS_PER_DAY;
        // Tropical north-south flow is shallow, so more of it rubs against the air above.
        const float v_drag_per_s =
            u_drag_per_s * ww_mix(1, k->meridional_drag, planet->zonal.tropics[ww_row_of(cell)]);
        const float scale =
            to_acceleration / (u_drag_per_s * v_drag_per_s + ww_square(coriolis_per_s));
        const float factor = ww_surface_wind_factor(planet, cell);
        const float jet = ww_jet_gain(planet, cell);
        globe->surface_wind_share.at[cell] = ww_all_year(factor);
        globe->wind_land.at[cell] = ww_all_year(planet->surface.land.at[cell]);
        WW_EACH_LANE(m) {
            const float east = scale * east_hpa_per_m->at[cell].in[m];
            const float north = scale * north_hpa_per_m->at[cell].in[m];
            const float u = v_drag_per_s * east + coriolis_per_s * north;
            const float v = u_drag_per_s * north - coriolis_per_s * east;
            const float limit = 1 / sqrtf(1 + (u * u + v * v) / ww_square(fastest_m_per_s));
            globe->steering_u_m_per_s.at[cell].in[m] = limit * u;
            globe->steering_v_m_per_s.at[cell].in[m] = limit * v;
            globe->u_m_per_s.at[cell].in[m] = factor * limit * u;
            globe->v_m_per_s.at[cell].in[m] = jet * factor * limit * v;
        }
    }
}

// The thermal wind: above the ground, the westerlies strengthen with the poleward fall in
// temperature.
WW_VECTORISED static void add_shear(ww_planet *planet) {
    const ww_zonal_climate *zonal = &planet->zonal;
    ww_globe *globe = planet->globe;
    const float tropical_coriolis_per_s = 4e-5F;
    WW_EACH_ROW(row) {
        const ww_months *north_c = &zonal->air_c.at[ww_clamp_int(row - 1, 0, WW_GLOBE_ROWS - 1)];
        const ww_months *south_c = &zonal->air_c.at[ww_clamp_int(row + 1, 0, WW_GLOBE_ROWS - 1)];
        const float coriolis_per_s = zonal->coriolis_per_s[row];
        const float m_per_s_per_k =
            gravity_per_k * 1000 * planet->k->steering_height_km / (2 * planet->sphere.dy_m) *
            coriolis_per_s / (ww_square(coriolis_per_s) + ww_square(tropical_coriolis_per_s));
        ww_months *shear_m_per_s = &globe->shear_m_per_s.at[row];
        WW_EACH_LANE(m) {
            shear_m_per_s->in[m] = ww_soft_clamp(m_per_s_per_k * (south_c->in[m] - north_c->in[m]),
                                                 fastest_m_per_s / 2);
        }
        for (int cell = row * WW_GLOBE_COLUMNS; cell < (row + 1) * WW_GLOBE_COLUMNS; cell++) {
            WW_EACH_LANE(m) {
                globe->steering_u_m_per_s.at[cell].in[m] += shear_m_per_s->in[m];
            }
        }
    }
}

void ww_update_wind(ww_planet *planet) {
    ww_gradient(&planet->sphere, &planet->globe->pressure_hpa, &planet->spare[0],
                &planet->spare[1]);
    balance_forces(planet, &planet->spare[0], &planet->spare[1]);
    add_shear(planet);
}
