#include "globe/globe.h"

#include <string.h>

#include "globe/planet.h"

enum {
    ROUNDS = 4
};

// The first guess: each latitude's own climate, under still, half-clouded air.
static void start_from_zonal_climate(ww_planet *planet) {
    const float humidity = 0.6F;
    ww_globe *globe = planet->globe;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        planet->air_c.at[cell] = globe->land_c.at[cell] = planet->zonal.air_c.at[row];
        planet->water_c.at[cell] = planet->zonal.sea_c.at[row];
        planet->globe->rain_mm.at[cell] = ww_all_year(planet->k->cloudy_rain_mm);
        WW_EACH_MONTH(m) {
            globe->moisture_mm.at[cell].in[m] =
                humidity * ww_saturation_mm(planet->zonal.air_c.at[row].in[m]);
        }
    }
}

static ww_status run_rounds(ww_planet *planet, const ww_progress *progress, ww_error *error) {
    // One wind everywhere would give the seas no gyres, and one day's storms false ones.
    const bool seas_follow_given = planet->given && planet->globe->given_wind->drives_currents;
    ww_update_sea(planet);
    ww_update_temperature(planet);
    for (int round = 0; round < ROUNDS; round++) {
        WW_TRY(ww_report(progress, "global wind", (double)round / ROUNDS, error));
        ww_update_itcz(planet);
        ww_update_pressure(planet);
        ww_update_wind(planet);
        if (seas_follow_given) {
            ww_impose_wind(planet);
        }
        if (round + 1 < ROUNDS) {
            ww_update_currents(planet);
            ww_update_sea(planet);
        }
        if (!seas_follow_given) {
            ww_impose_wind(planet);
        }
        ww_update_temperature(planet);
        ww_update_precipitation_rates(planet);
        ww_update_moisture(planet);
    }
    ww_find_rain_terms(planet);
    ww_find_shadow(planet);
    ww_find_ring_warmth(planet);
    ww_find_given_itcz(planet);
    return WW_OK;
}

static void mirror_globe(ww_globe *globe) {
    ww_field *scalars[] = {&globe->pressure_hpa,
                           &globe->v_m_per_s,
                           &globe->steering_v_m_per_s,
                           &globe->land_c,
                           &globe->sea_c,
                           &globe->sea_ice,
                           &globe->moisture_mm,
                           &globe->rain_mm,
                           &globe->open_rain_mm,
                           &globe->surface_wind_share,
                           &globe->wind_land,
                           &globe->terms.subsidence,
                           &globe->terms.rain_belt,
                           &globe->terms.frontal_share,
                           &globe->terms.per_moisture,
                           &globe->terms.per_current_k,
                           &globe->current_v_m_per_s,
                           &globe->current_k,
                           &globe->shadow};
    for (size_t i = 0; i < sizeof scalars / sizeof(ww_field *); i++) {
        ww_mirror(scalars[i], 1);
    }
    ww_mirror(&globe->u_m_per_s, -1);
    ww_mirror(&globe->current_u_m_per_s, -1);
    ww_mirror(&globe->steering_u_m_per_s, -1);
    for (int west = 0, east = WW_GLOBE_COLUMNS - 1; west < east; west++, east--) {
        const ww_months kept = globe->itcz_lat_deg[west];
        globe->itcz_lat_deg[west] = globe->itcz_lat_deg[east];
        globe->itcz_lat_deg[east] = kept;
    }
}

ww_status ww_globe_compute(ww_globe *globe, const ww_terrains *terrains,
                           const ww_wind_grid *given_wind, const ww_planet_params *params,
                           const ww_constants *constants, const ww_progress *progress,
                           ww_error *error) {
    const bool mirrored = params->spin == WW_SPIN_RETROGRADE;
    ww_arena scratch = {0};
    ww_planet *planet = WW_NEW(&scratch, ww_planet, 1);
    ww_transport *transport = ww_transport_create(&scratch);
    if (scratch.failed ||
        !ww_survey_surface(terrains, params->radius_km, mirrored, &scratch, &planet->surface)) {
        ww_arena_free(&scratch);
        return ww_fail_memory(error);
    }
    memset(globe, 0, sizeof *globe);
    globe->given_wind = given_wind;
    globe->coast_friction = 1;
    planet->k = constants;
    planet->params = params;
    planet->globe = globe;
    planet->transport = transport;
    planet->landlocked = !memchr(terrains->map.land, 0, ww_terrain_pixels(&terrains->map));
    planet->sidedness = given_wind || isnan(params->wind[0]) ? 1 : 0;
    planet->sphere = ww_make_sphere(params->radius_km);

    ww_describe_geography(planet);
    ww_find_nearby_sea(planet);
    ww_solve_energy_balance(planet);
    ww_find_monsoons(planet);
    ww_find_overturning(planet);
    ww_draw_pressure_noise(planet);
    start_from_zonal_climate(planet);
    const ww_status status = ww_survey_given_wind(planet, &scratch)
                                 ? run_rounds(planet, progress, error)
                                 : ww_fail_memory(error);
    if (mirrored) {
        mirror_globe(globe);
    }
    ww_arena_free(&scratch);
    return status;
}
