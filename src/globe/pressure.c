// Sea-level pressure: the belts, lows over what is hot or rainy, highs over what is cold, and
// noise.
#include "base/noise.h"
#include "globe/planet.h"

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
static float open_sea_of(const ww_zonal_climate *zonal, int side) {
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
    const float open_sea = open_sea_of(zonal, side);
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

WW_VECTORISED static void lay_trough(ww_planet *planet, float strength) {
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
    lay_trough(planet, strength);
    add_hemisphere(planet, 0, strength);
    add_hemisphere(planet, 1, strength);
    ww_smooth(&planet->sphere, pressure_hpa, smoothing_km);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            pressure_hpa->at[cell].in[m] += mean_pressure_hpa;
        }
    }
}
