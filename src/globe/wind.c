// Wind from the balance of pressure gradient, Coriolis force and drag:
//
//     f k x u + drag u = -grad p / density
//
// Drag keeps it finite on the equator, where the turn passes smoothly from right to left.
#include "globe/planet.h"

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
