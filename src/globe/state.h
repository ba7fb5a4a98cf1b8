// The globe stage's working state, and its steps. Each step reads what the others last left here,
// so a few rounds of them settle the feedbacks. The planet always spins eastward here: one that
// spins the other way is mirrored on the way in and out.
#ifndef WW_GLOBE_STATE_H
#define WW_GLOBE_STATE_H

#include "base/arena.h"
#include "globe/globe.h"

#define WW_EACH_ROW(row) _Pragma("omp parallel for") for (int row = 0; row < WW_GLOBE_ROWS; row++)

// A field that is the same all year.
typedef struct ww_steady_field {
    float at[WW_GLOBE_CELLS];
} ww_steady_field;

WW_INLINE float ww_row_lat_deg(int row) {
    return 90 - ((float)row + 0.5F) * WW_GLOBE_CELL_DEG;
}

// The cell `steps` to the east, for fewer steps than a whole turn either way.
WW_INLINE int ww_cell_east(int cell, int steps) {
    const int column = ww_column_of(cell);
    return cell - column + (column + steps + WW_GLOBE_COLUMNS) % WW_GLOBE_COLUMNS;
}

// Past a pole, these give the cell on its far side.
WW_INLINE int ww_cell_north(int cell) {
    return cell >= WW_GLOBE_COLUMNS ? cell - WW_GLOBE_COLUMNS
                                    : ww_cell_east(cell, WW_GLOBE_COLUMNS / 2);
}

WW_INLINE int ww_cell_south(int cell) {
    return cell < WW_GLOBE_CELLS - WW_GLOBE_COLUMNS ? cell + WW_GLOBE_COLUMNS
                                                    : ww_cell_east(cell, WW_GLOBE_COLUMNS / 2);
}

void ww_zonal_mean(const ww_field *field, ww_zonal_field *mean);

void ww_remove_zonal_mean(ww_field *field);

// The mean of what lies to the east (`step` 1) or the west (-1), in which each `scale_km` farther
// counts e times less. It may be taken in place.
void ww_mean_along_rings(const ww_sphere *sphere, const ww_field *field, int step, float scale_km,
                         ww_field *mean);

// The yearly cycle of a store that trails its input by about `lag_months`.
void ww_lag(ww_field *field, float lag_months);

// Swaps east and west, and multiplies by `sign`.
void ww_mirror(ww_field *field, float sign);

// The ground as the cells see it: how much is land, how high, and what stands in the air's way.
typedef struct ww_surface {
    ww_steady_field land;     // share of the cell
    ww_steady_field height_m; // mean over the cell's land
    // The highest ground, on average, on the way to the next cell's centre.
    ww_steady_field east_crest_m, south_crest_m;
} ww_surface;

// The share of each cell's east and south edge that lets anything through.
typedef struct ww_openings {
    ww_steady_field east, south;
} ww_openings;

// The equation of transport.c. Lengths are metres; any unit of time will do. `decay` is positive
// everywhere.
typedef struct ww_transport {
    ww_field u, v, diffusivity, decay, source;
    struct ww_transport_level *levels;
} ww_transport;

// Returns NULL when the arena has failed.
ww_transport *ww_transport_create(ww_arena *arena);

// Improves `x` by a fixed number of cycles, so that the result is a smooth function of the input.
// `openings` may be NULL.
void ww_transport_solve(ww_transport *transport, const ww_sphere *sphere,
                        const ww_openings *openings, int cycles, ww_field *x);

#define WW_MEAN_SUNLIGHT_W 340.25F

enum {
    WW_STEPS_PER_MONTH = 3 // of the zonal energy balance
};

typedef struct ww_zonal_sun {
    float sunlight_w, low_sun;
} ww_zonal_sun;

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
    // The share of the column's water, at the usual humidity.
    ww_field showers_per_day, fronts_per_day;
    ww_field ascent; // the e-folds that rising or sinking air gives the showers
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
    ww_zonal_sun sun[WW_MONTHS * WW_STEPS_PER_MONTH][WW_GLOBE_ROWS];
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
    ww_field spare[5]; // each step names those that it uses; nothing lasts from one to the next
} ww_planet;

// +1 in the north, -1 in the south.
WW_INLINE float ww_poleward(int row) {
    return row < WW_GLOBE_ROWS / 2 ? 1.0F : -1.0F;
}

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

// How much a cell's sea counts in a mean of the open sea.
WW_INLINE float ww_open_sea_weight(const ww_planet *planet, int cell) {
    return ww_square(1 - planet->surface.land.at[cell]);
}

#define WW_COAST_KM 200.0F // over which a coast takes the open sea's temperature

// The Earth-like latitude, without sign, of a subtropical high.
WW_INLINE float ww_high_lat_deg(const ww_constants *k, float summer) {
    return k->high_lat_deg + k->high_shift_deg * summer;
}

#endif
