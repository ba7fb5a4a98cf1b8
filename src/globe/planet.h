// The globe stage's working state, and its steps. Each step reads what the others last left here,
// so a few rounds of them settle the feedbacks. The planet always spins eastward here: one that
// spins the other way is mirrored on the way in and out.
#ifndef WW_GLOBE_PLANET_H
#define WW_GLOBE_PLANET_H

#include "base/planet.h"
#include "globe/globe.h"
#include "globe/surface.h"
#include "globe/transport.h"

// What depends on latitude and season alone.
typedef struct ww_zonal_climate {
    ww_zonal_field sunlight_w; // daily mean at the top of the air
    ww_zonal_field low_sun;    // 0 with the noon sun overhead, 1 with it on the horizon
    ww_zonal_field air_c, sea_c;
    ww_months contrast[2];     // the north's and the south's pole-to-tropics drop, about 1
    float land[WW_GLOBE_ROWS]; // share of the ring
    float earthlike_lat_deg[WW_GLOBE_ROWS]; // with the same winds at Earth's size and spin
    float tropics[WW_GLOBE_ROWS];           // 1 on the equator, fading out with the Hadley cells
    float coriolis_per_s[WW_GLOBE_ROWS];
    float outgoing_w; // to space at 0 degC
} ww_zonal_climate;

// How readily each cell's air rains, apart from its humidity.
typedef struct ww_precipitation_rates {
    ww_field showers_per_day,
        fronts_per_day; // the share of the column's water, at the usual humidity
    ww_field ascent;    // the e-folds that rising or sinking air gives the showers
    ww_field saturation_mm;
    ww_field convergence_per_day; // of the column's water
} ww_precipitation_rates;

typedef struct ww_given_cells ww_given_cells;

typedef struct ww_planet {
    const ww_constants *k;
    const ww_planet_params *params;
    ww_globe *globe;
    ww_sphere sphere;
    ww_surface surface;
    ww_zonal_climate zonal;
    bool landlocked; // the map has no sea
    // How far an ocean's highs and currents make its two sides differ: not at all when one wind is
    // laid over the whole planet.
    float sidedness;

    ww_steady_field broad_land; // share within some hundreds of km
    ww_steady_field nearby_sea; // the weight of the open sea that a coast takes its warmth from
    // Positive with land to the east and sea to the west, negative if it is the other way round.
    ww_steady_field west_coast;
    ww_steady_field wall_to_west; // from 0 to 1, by how far the ground rises that way
    ww_openings heat_openings, moisture_openings, sea_openings;

    ww_field air_c;   // the lowest kilometres, brought down to sea level
    ww_field water_c; // the sea's mixed layer; below freezing it stands for thicker ice
    // What the currents add to that.
    ww_field gyre_k, upwelling_k;
    ww_steady_field overturning_k;
    ww_field gyre;           // the currents' stream function
    ww_field heat_low_hpa;   // the pressure's response to heating
    ww_field evaporation_mm; // from land, in the month

    ww_precipitation_rates rates;
    ww_field noise_hpa;
    ww_field monsoon;       // its strength, from 0 to about 1
    ww_field monsoon_trail; // how much stronger it is to the east

    ww_given_cells *given; // NULL unless the globe has a given wind
    ww_transport *transport;
    ww_field spare[4]; // any step may use these, and none may rely on them
} ww_planet;

// +1 in the north, -1 in the south.
WW_INLINE float ww_poleward(int row) {
    return row < WW_GLOBE_ROWS / 2 ? 1.0F : -1.0F;
}

// Once, in this order.
void ww_describe_geography(ww_planet *planet);
void ww_find_nearby_sea(ww_planet *planet);
void ww_solve_energy_balance(ww_planet *planet);
void ww_find_monsoons(ww_planet *planet);
void ww_find_overturning(ww_planet *planet);
void ww_draw_pressure_noise(ww_planet *planet);
bool ww_survey_given_wind(ww_planet *planet, ww_arena *scratch); // false if out of memory

// In each round.
void ww_update_temperature(ww_planet *planet);
void ww_update_itcz(ww_planet *planet);
void ww_update_pressure(ww_planet *planet);
void ww_update_wind(ww_planet *planet);
void ww_update_currents(ww_planet *planet);
void ww_update_sea(ww_planet *planet);
void ww_update_precipitation_rates(ww_planet *planet);
void ww_update_moisture(ww_planet *planet);

// After the last round.
void ww_find_rain_terms(ww_planet *planet);
void ww_find_shadow(ww_planet *planet);
void ww_find_ring_warmth(ww_planet *planet);
void ww_find_given_itcz(ww_planet *planet); // moves it to where a grid's winds meet

// Once after each ww_update_wind(): puts the user's wind, if there is one, in place of that.
void ww_impose_wind(ww_planet *planet);

// As a sea's current does, wind to or from the equator crowds against its western wall.
WW_INLINE float ww_jet_gain(const ww_planet *planet, int cell) {
    const float jet_lat_deg = 28;
    return 1 + planet->k->boundary_jet * planet->wall_to_west.at[cell] *
                   ww_gaussian(planet->zonal.earthlike_lat_deg[ww_row_of(cell)], jet_lat_deg);
}

// The share of the lowest layer's wind that is felt at 10 m.
WW_INLINE float ww_surface_wind_factor(const ww_planet *planet, int cell) {
    const ww_constants *k = planet->k;
    return ww_mix(k->sea_wind_share, k->land_wind_share, planet->surface.land.at[cell]);
}

WW_INLINE float ww_currents_k(const ww_planet *planet, int cell, int month) {
    return planet->gyre_k.at[cell].in[month] + planet->upwelling_k.at[cell].in[month] +
           planet->overturning_k.at[cell];
}

// Per metre northward, over the year.
static inline float ww_sea_gradient_k_per_m(const ww_planet *planet, int row) {
    const ww_months *sea_c = planet->zonal.sea_c.at;
    return (ww_months_mean(&sea_c[ww_clamp_int(row - 1, 0, WW_GLOBE_ROWS - 1)]) -
            ww_months_mean(&sea_c[ww_clamp_int(row + 1, 0, WW_GLOBE_ROWS - 1)])) /
           (2 * planet->sphere.dy_m);
}

// Held and Soden (2006): warmer air holds far more water than there is energy to evaporate, so
// the water cycle slows down as it grows. This leaves 1 to 2% more rain for each degree.
static inline float ww_water_cycle_pace(const ww_planet *planet) {
    const float slowing_per_k = 0.043F;
    return expf(-slowing_per_k * (float)planet->params->warmth_k);
}

// The logarithm of the column's relative humidity over the usual one.
WW_INLINE float ww_log_humidity(float moisture_mm, float saturation_mm) {
    const float usual_humidity = 0.7F;
    return ww_log(moisture_mm / (usual_humidity * saturation_mm));
}

// The Earth-like latitude, without sign, of a subtropical high.
WW_INLINE float ww_high_lat_deg(const ww_constants *k, float summer) {
    return k->high_lat_deg + k->high_shift_deg * summer;
}

#endif
