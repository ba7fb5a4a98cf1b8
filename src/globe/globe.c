// The stage as a whole: the survey of the ground, and the rounds of its steps.
#include <string.h>

#include "globe/state.h"
#include "terrain/terrain.h"

// Each cell is surveyed in patches, which are fine enough to show a range's crest.
enum {
    PATCHES_ACROSS = 5,
    PATCH_COLUMNS = WW_GLOBE_COLUMNS * PATCHES_ACROSS,
    PATCH_ROWS = WW_GLOBE_ROWS * PATCHES_ACROSS,
};

static const double patch_deg = 180.0 / PATCH_ROWS;

static float height_at(const ww_mean_ground *patches, int column, int row) {
    const int inside = ww_clamp_int(row, 0, PATCH_ROWS - 1);
    return patches[inside * PATCH_COLUMNS + ww_wrap_int(column, PATCH_COLUMNS)].height_m;
}

static void measure_ground(const ww_mean_ground *patches, int cell, ww_surface *surface) {
    const int left = ww_column_of(cell) * PATCHES_ACROSS;
    const int top = ww_row_of(cell) * PATCHES_ACROSS;
    const float share = 1.0F / (PATCHES_ACROSS * PATCHES_ACROSS);
    float height_m = 0;
    for (int row = top; row < top + PATCHES_ACROSS; row++) {
        for (int column = left; column < left + PATCHES_ACROSS; column++) {

            surface->land.at[cell] += share * patches[row * PATCH_COLUMNS + column].land;
            height_m += share * height_at(patches, column, row);
        }
    }
    surface->land.at[cell] = ww_min(surface->land.at[cell], 1);
    surface->height_m.at[cell] = height_m / ww_max(surface->land.at[cell], share);
}

static void measure_crests(const ww_mean_ground *patches, int cell, ww_surface *surface) {
    const int left = ww_column_of(cell) * PATCHES_ACROSS;
    const int top = ww_row_of(cell) * PATCHES_ACROSS;
    const int centre = PATCHES_ACROSS / 2;
    for (int lane = 0; lane < PATCHES_ACROSS; lane++) {
        float east_m = 0;
        float south_m = 0;
        for (int step = centre; step <= centre + PATCHES_ACROSS; step++) {
            east_m = ww_max(east_m, height_at(patches, left + step, top + lane));
            south_m = ww_max(south_m, height_at(patches, left + lane, top + step));
        }
        surface->east_crest_m.at[cell] += east_m / PATCHES_ACROSS;
        surface->south_crest_m.at[cell] += south_m / PATCHES_ACROSS;
    }
}

// With `mirrored`, east and west are swapped. Returns false when out of memory.
static bool survey_surface(const ww_terrains *terrains, double radius_km, bool mirrored,
                           ww_surface *surface) {
    ww_arena scratch = {0};
    ww_mean_ground *patches = WW_NEW(&scratch, ww_mean_ground, PATCH_COLUMNS * PATCH_ROWS);
    if (!patches) {
        ww_arena_free(&scratch);
        return false;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < PATCH_ROWS; row++) {
        for (int column = 0; column < PATCH_COLUMNS; column++) {
            const double lon_deg = (column + 0.5) * patch_deg - 180;
            const ww_lat_lon place = {90 - (row + 0.5) * patch_deg, mirrored ? -lon_deg : lon_deg};
            patches[row * PATCH_COLUMNS + column] =
                ww_mean_ground_at(terrains, radius_km, place, patch_deg);
        }
    }

    memset(surface, 0, sizeof *surface);
    WW_EACH_CELL(cell) {
        measure_ground(patches, cell, surface);
        measure_crests(patches, cell, surface);
    }
    ww_arena_free(&scratch);
    return true;
}

// What the steps need to know of the land's layout, worked out once.

static const float broad_km = 450;
static const float basin_km = 2200; // how far a coast's side of the ocean is felt

static const float whole_coast = 0.55F; // more land than this behind a coast adds little
static const float whole_wall_m = 1200;

static void smooth_steady(ww_planet *planet, const ww_steady_field *from, float scale_km,
                          ww_steady_field *to) {
    ww_field *field = &planet->spare[0];
    WW_EACH_CELL(cell) {
        field->at[cell] = ww_all_year(from->at[cell]);
    }
    ww_smooth(&planet->sphere, field, scale_km);
    WW_EACH_CELL(cell) {
        to->at[cell] = field->at[cell].in[0];
    }
}

static void find_west_coasts(ww_planet *planet) {
    ww_field *to_east = &planet->spare[0];
    ww_field *to_west = &planet->spare[1];
    WW_EACH_CELL(cell) {
        to_east->at[cell] = ww_all_year(planet->surface.land.at[cell]);
    }
    ww_mean_along_rings(&planet->sphere, to_east, -1, basin_km, to_west);
    ww_mean_along_rings(&planet->sphere, to_east, 1, basin_km, to_east);
    WW_EACH_CELL(cell) {
        planet->west_coast.at[cell] =
            ww_soft_clamp(to_east->at[cell].in[0] - to_west->at[cell].in[0], whole_coast);
    }
    smooth_steady(planet, &planet->west_coast, broad_km, &planet->west_coast);
}

static float ground_m(const ww_surface *surface, int cell) {
    return surface->land.at[cell] * surface->height_m.at[cell];
}

static void find_walls(ww_planet *planet) {
    const ww_surface *surface = &planet->surface;
    WW_EACH_CELL(cell) {
        const float decay = expf(-planet->sphere.dx_m[ww_row_of(cell)] / (1000 * basin_km));
        float weight = 1 - decay;
        float rise_m = 0;
        for (int steps = 1; steps < WW_GLOBE_COLUMNS / 4; steps++) {
            const int west = ww_cell_east(cell, -steps);
            rise_m += weight * ww_max(ground_m(surface, west) - ground_m(surface, cell), 0);
            weight *= decay;
        }
        planet->wall_to_west.at[cell] = ww_soft_clamp(rise_m / whole_wall_m, 1);
    }
}

static void open_over_crests(const ww_surface *surface, float barrier_km, ww_openings *openings) {
    WW_EACH_CELL(cell) {
        openings->east.at[cell] = ww_exp(-surface->east_crest_m.at[cell] / (1000 * barrier_km));
        openings->south.at[cell] = ww_exp(-surface->south_crest_m.at[cell] / (1000 * barrier_km));
    }
}

static void open_between_seas(const ww_surface *surface, ww_openings *openings) {
    const float *land = surface->land.at;
    WW_EACH_CELL(cell) {
        openings->east.at[cell] = ww_square(1 - ww_max(land[cell], land[ww_cell_east(cell, 1)]));
        openings->south.at[cell] = ww_square(1 - ww_max(land[cell], land[ww_cell_south(cell)]));
    }
}

// Once, in this order.
static void describe_geography(ww_planet *planet) {
    smooth_steady(planet, &planet->surface.land, broad_km, &planet->broad_land);
    find_west_coasts(planet);
    find_walls(planet);
    WW_EACH_CELL(cell) {
        planet->nearby_sea.at[cell] = ww_open_sea_weight(planet, cell) + 0.01F;
    }
    smooth_steady(planet, &planet->nearby_sea, WW_COAST_KM, &planet->nearby_sea);
    open_over_crests(&planet->surface, planet->k->heat_barrier_km, &planet->heat_openings);
    open_over_crests(&planet->surface, planet->k->moisture_barrier_km, &planet->moisture_openings);
    open_between_seas(&planet->surface, &planet->sea_openings);
}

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
    const bool surveyed =
        planet && survey_surface(terrains, params->radius_km, mirrored, &planet->surface);
    ww_transport *transport = surveyed ? ww_transport_create(&scratch) : NULL;
    if (!transport) {
        ww_arena_free(&scratch);
        return ww_fail_memory(error);
    }
    ww_prefer_large_pages(globe, sizeof *globe);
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

    describe_geography(planet);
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
