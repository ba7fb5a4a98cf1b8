// Monsoons rise in summer over subtropical land, above all high land, that has sea between it and
// the equator. The heat of their own rain digs a far deeper low than hot ground alone would. After
// Rodwell and Hoskins (1996), that low trails off to the west, and the air there sinks.
#include "globe/planet.h"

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
