// The hex stage: the globe's wind deflected by the map's terrain, and the rain of two passes.
#ifndef WW_HEX_HEXES_H
#define WW_HEX_HEXES_H

#include "globe/globe.h"
#include "hex/problem.h"
#include "hex/relief.h"

enum {
    WW_USUAL_HEXES = 200000,
    WW_MOST_HEXES = 4000000
};

typedef struct ww_hex_params {
    int hexes; // columns, or WW_NOT_GIVEN
    ww_hex_height hex_height;
    double turning;               // these four multiply the model's own strengths
    double slowing;               // uphill
    double speeding;              // downhill
    double spreading;             //
    double funnelling;            // the share of the mass-conserving correction that is applied
    double second_wind;           // share of the first wind's force; NaN draws it from the seed
    double second_wind_angle_deg; // NaN draws it from the seed
} ww_hex_params;

// Toward east and north.
typedef struct ww_hex_wind {
    ww_months *u, *v;
} ww_hex_wind;

// The share of the rain that is lost with the water that high ground has taken, in steps.
typedef struct ww_shadow {
    uint8_t in[WW_MONTHS];
} ww_shadow;

enum {
    WW_WHOLE_SHADOW = UINT8_MAX
};

typedef struct ww_hexes {
    ww_hex_grid grid;
    ww_relief relief;
    ww_hex_wind wind_m_per_s; // at 10 m
    ww_months *sea_level_c;
    float *mean_c;                  // of the year, at sea level
    float *inversion;               // the share of the time that one caps the moist air
    ww_months *rain_mm;             // at the height of the hex's surroundings
    ww_months *undeflected_rain_mm; // NULL until it is asked for
    ww_months *undeflected_room;    // its buffer, which a cancelled try leaves for the next
    ww_shadow *shadow;
    bool steady; // whether every step converged
    ww_arena arena;
} ww_hexes;

// Another way to solve the stage's problems, against which its own can be checked and timed.
// Returns whether the unknowns settled.
typedef bool ww_hex_oracle(const ww_hex_grid *grid, const ww_hex_problem *problem);

// Everything that the stage reads.
typedef struct ww_hex_inputs {
    const ww_terrains *terrains;
    const ww_globe *globe;
    const ww_planet_params *planet;
    const ww_hex_params *params;
    const ww_constants *constants;
    const ww_progress *progress;
    bool rough;            // one cycle for each problem, which is near enough for a preview
    ww_hex_oracle *oracle; // may be NULL
} ww_hex_inputs;

// Fails if the options ask for too many hexes.
ww_status ww_plan_hex_grid(const ww_terrain *terrain, const ww_hex_params *params, double radius_km,
                           ww_hex_grid *grid, ww_error *error);

// Frees what `hexes` held before.
ww_status ww_hexes_compute(ww_hexes *hexes, const ww_hex_inputs *inputs, ww_error *error);
ww_status ww_hexes_compute_undeflected(ww_hexes *hexes, const ww_hex_inputs *inputs,
                                       ww_error *error);

#endif
