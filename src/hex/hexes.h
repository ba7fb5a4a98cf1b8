// The hex stage: the globe's wind deflected by the map's terrain, and the rain of two passes. It
// also gives the hexes' geometry, and the parts of their rain that are needed place by place.
#ifndef WW_HEX_HEXES_H
#define WW_HEX_HEXES_H

#include <stddef.h>

#include "base/geodesy.h"
#include "base/maths.h"
#include "base/planet.h"
#include "globe/globe.h"
#include "terrain/terrain.h"

// An odd-r grid of pointy-topped hexes over a map: odd rows lie half a hex east. Hexes are regular
// on the picture, so on the ground they narrow toward the poles.
typedef struct ww_hex_grid {
    int columns, rows; // row 0 is the northernmost
    ww_bounds bounds;
    bool wraps;
    double radius_km;
} ww_hex_grid;

static inline size_t ww_hex_count(const ww_hex_grid *grid) {
    return (size_t)grid->columns * (size_t)grid->rows;
}

static inline size_t ww_hex_index(const ww_hex_grid *grid, int column, int row) {
    return (size_t)row * (size_t)grid->columns + (size_t)column;
}

// A hex's centre, in hex widths from the west edge. The two kinds of row straddle the middle, so
// that neither edge is favoured.
static inline double ww_hex_x(int column, int row) {
    return column + (row & 1 ? 0.75 : 0.25);
}

static inline double ww_hex_lat_deg(const ww_hex_grid *grid, int row) {
    return ww_lat_deg_of_row(grid->bounds, grid->rows, row);
}

static inline double ww_hex_lon_deg(const ww_hex_grid *grid, int column, int row) {
    return grid->bounds.west_deg +
           ww_lon_span_deg(grid->bounds) * ww_hex_x(column, row) / grid->columns;
}

// From one hex's centre to the next in its row, and from row to row.
float ww_hex_dx_km(const ww_hex_grid *grid, int row);
float ww_hex_dy_km(const ww_hex_grid *grid);

// Linear interpolation between two hexes in each of two rows.
typedef struct ww_hex_blend {
    size_t index[4];
    float weight[4];
} ww_hex_blend;

// `x` and `y` are in hex widths from the west edge and in rows from the north edge.
WW_INLINE ww_hex_blend ww_hex_blend_at(const ww_hex_grid *grid, float x, float y) {
    const float down = ww_clamp(y - 0.5F, 0, (float)grid->rows - 1);
    const int upper = (int)down;
    const int last = grid->columns - 1;
    ww_hex_blend blend;
    for (int i = 0; i < 4; i += 2) {
        const int row = ww_clamp_int(upper + i / 2, 0, grid->rows - 1);
        const float row_weight = i == 0 ? 1 - (down - (float)upper) : down - (float)upper;
        const float along = ww_clamp(x, 0, (float)grid->columns) - (float)ww_hex_x(0, row);
        const int west = (int)(along + 1) - 1;
        const int before_first = grid->wraps ? last : 0;
        blend.index[i] = ww_hex_index(grid, west < 0 ? before_first : west, row);
        blend.index[i + 1] = ww_hex_index(grid, west < last ? west + 1 : last - before_first, row);
        blend.weight[i + 1] = row_weight * (along - (float)west);
        blend.weight[i] = row_weight - blend.weight[i + 1];
    }
    return blend;
}

WW_INLINE ww_hex_blend ww_hex_blend_of_place(const ww_hex_grid *grid, double lat_deg,
                                             double lon_deg) {
    return ww_hex_blend_at(grid, (float)(ww_share_east(grid->bounds, lon_deg) * grid->columns),
                           (float)(ww_share_south(grid->bounds, lat_deg) * grid->rows));
}

WW_INLINE float ww_blend_value(const ww_hex_blend *blend, const float *values) {
    return blend->weight[0] * values[blend->index[0]] + blend->weight[1] * values[blend->index[1]] +
           blend->weight[2] * values[blend->index[2]] + blend->weight[3] * values[blend->index[3]];
}

WW_INLINE ww_months ww_blend_months(const ww_hex_blend *blend, const ww_months *values) {
    ww_months value;
    WW_EACH_LANE(m) {
        value.in[m] = blend->weight[0] * values[blend->index[0]].in[m] +
                      blend->weight[1] * values[blend->index[1]].in[m] +
                      blend->weight[2] * values[blend->index[2]].in[m] +
                      blend->weight[3] * values[blend->index[3]].in[m];
    }
    return value;
}

typedef enum ww_hex_height {
    WW_HEX_HEIGHT_MEAN,
    WW_HEX_HEIGHT_MAX,
} ww_hex_height;

typedef struct ww_hex_heights {
    float *land;        // share of the hex
    float *height_m;    // mean or maximum
    float *variance_m2; // of the heights within it
} ww_hex_heights;

// Means of the ground round each hex, over different distances.
typedef enum ww_mean {
    WW_INLAND,          // the share of land within the sea's reach
    WW_BROAD_LAND,      // and within that of a sea breeze
    WW_RELIEF_M,        // the height of single ridges
    WW_RELIEF_M2,       // its square
    WW_SLOPE_M,         // of slopes that are long enough to turn the wind
    WW_SLOPE_M2,        // its square
    WW_RANGE_M,         // of whole ranges
    WW_SURROUNDINGS_M,  // of the country round them
    WW_SURROUNDINGS_M2, // its square
    WW_MEANS
} ww_mean;

typedef struct ww_relief {
    ww_hex_grid grid;
    float grain_km; // of a hex or a pixel, whichever is larger
    ww_hex_heights own;
    float *mean[WW_MEANS];
    float *base_m;       // the low ground of the surroundings
    float *roughness_m;  // the spread of heights within a ridge's breadth
    float *ruggedness_m; // and within a long slope's
} ww_relief;

enum {
    WW_MOST_UNKNOWNS = 2
};

// One of the two equations that advection.c and elliptic.c set out. Lengths are km.
typedef struct ww_hex_problem {
    const ww_months *east, *north; // the heading, at most 1 long; NULL in an elliptic problem
    float diffusivity_km;
    bool diffuses_over_edge; // else only the heading carries anything over it
    const float *conductance;

    float uniform_decay;    // positive
    const ww_months *decay; // adds to it in an advective problem

    bool repeats; // its heading, conductance and decay are those of the last problem of its kind

    int unknowns; // they share all of the above
    ww_months *source[WW_MOST_UNKNOWNS];
    ww_months *x[WW_MOST_UNKNOWNS];
    const ww_hex_grid *outer_grid; // or NULL, and x is 0 on the edge
    const ww_months *outer_x[WW_MOST_UNKNOWNS];
    float tolerance; // roughly the largest error that may be left in them
    // Else an advective problem ends after one cycle, which leaves less than the hexes' own error.
    bool thorough;
} ww_hex_problem;

#define WW_SHADOW_POWER 6.0F   // the exponent of the air's water in its rain
#define WW_STEERING_SHARE 0.8F // of the lowest layer's turning, felt by the air above

// The share of the rain that goes with this share of the water: that to WW_SHADOW_POWER.
WW_INLINE float ww_rain_left(float water_left) {
    return ww_square(water_left * water_left * water_left);
}

// The share of the globe's rain that level land keeps, by the share of land round it.
WW_INLINE float ww_inland_rain_share(float inland) {
    const float inland_e_folds = 0.2F;
    return ww_exp(-inland_e_folds * ww_square(inland));
}

// What a place's own height does to its hex's rain. Ground above its surroundings gets more, unless
// the air is cold and holds its water low. Above the trades' inversion it gets much less.
WW_INLINE float ww_height_rain_factor(const ww_constants *k, float mean_c, float inversion,
                                      float surroundings_m, float height_m) {
    const float most_relief_km = 1.5F;
    const float inversion_km = 2.4F;
    const float inversion_rise = 0.7F; // the share of the surroundings' height by which it rises
    const float drying_per_km = 2.6F;
    const float inversion_km2 = 0.1F; // the square of its thickness
    const float cold_c = -1;
    const float mild_c = 11;
    const float mild = ww_smoothstep(cold_c, mild_c, mean_c);
    const float relief_km = ww_soft_clamp((height_m - surroundings_m) / 1000, most_relief_km);
    const float over_km = (height_m - inversion_rise * surroundings_m) / 1000 - inversion_km;
    const float above_km = (over_km + sqrtf(over_km * over_km + inversion_km2)) / 2;
    const float most_drying = 2.5F; // e-folds: storms break through now and then
    const float drying = ww_soft_clamp(drying_per_km * above_km, most_drying);
    return ww_exp(mild * k->relief_rain_per_km * relief_km - inversion * drying);
}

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
