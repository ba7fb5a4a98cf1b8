// The globe stage: the whole planet's climate for twelve months, on a coarse grid. It sets what is
// large, and leaves single mountains and coasts to the hexes.
#ifndef WW_GLOBE_GLOBE_H
#define WW_GLOBE_GLOBE_H

#include <stddef.h>

#include "base/maths.h"
#include "base/planet.h"
#include "base/progress.h"
#include "terrain/terrain.h"

// The latitude-longitude grid. Row 0 is the northernmost, and column 0 starts at 180 degrees west.
enum {
    WW_GLOBE_COLUMNS = 144,
    WW_GLOBE_ROWS = 72,
    WW_GLOBE_CELLS = WW_GLOBE_COLUMNS * WW_GLOBE_ROWS,
};

#define WW_GLOBE_CELL_DEG (180.0F / WW_GLOBE_ROWS)

// Both run in parallel, so no turn may read what another writes.
#define WW_EACH_CELL(cell)                                                                         \
    _Pragma("omp parallel for") for (int cell = 0; cell < WW_GLOBE_CELLS; cell++)

typedef struct ww_field {
    ww_months at[WW_GLOBE_CELLS];
} ww_field;

// A field that is the same all round each latitude.
typedef struct ww_zonal_field {
    ww_months at[WW_GLOBE_ROWS];
} ww_zonal_field;

// The cells' sizes on one planet.
typedef struct ww_sphere {
    float dy_m, dx_m[WW_GLOBE_ROWS];
    float sin_lat[WW_GLOBE_ROWS], cos_lat[WW_GLOBE_ROWS];
    float cos_south_edge[WW_GLOBE_ROWS];
} ww_sphere;

ww_sphere ww_make_sphere(double radius_km);

WW_INLINE int ww_row_of(int cell) {
    return cell / WW_GLOBE_COLUMNS;
}

WW_INLINE int ww_column_of(int cell) {
    return cell % WW_GLOBE_COLUMNS;
}

ww_months ww_zonal_at(const ww_zonal_field *field, double lat_deg);

// A nearly Gaussian blur in place; `scale_km` is its standard deviation.
void ww_smooth(const ww_sphere *sphere, ww_field *field, float scale_km);

// Per metre, toward east and north.
void ww_gradient(const ww_sphere *sphere, const ww_field *field, ww_field *east, ww_field *north);
void ww_divergence(const ww_sphere *sphere, const ww_field *east, const ww_field *north,
                   ww_field *divergence);

// The globe is read between its cells by cubic B-splines. They are smooth across cells, the date
// line and the poles, and never overshoot, so rain stays positive.
typedef struct ww_spline {
    int index[4];
    float weight[4];
} ww_spline;

// A vector's components change sign beyond a pole.
typedef enum ww_field_kind {
    WW_SCALAR,
    WW_COMPONENT,
} ww_field_kind;

ww_spline ww_lon_spline(double lon_deg);

// `ring` has a value for each of the globe's columns.
WW_INLINE ww_months ww_ring_at(const ww_months *ring, const ww_spline *spline) {
    ww_months value;
    WW_EACH_LANE(m) {
        value.in[m] = spline->weight[0] * ring[spline->index[0]].in[m] +
                      spline->weight[1] * ring[spline->index[1]].in[m] +
                      spline->weight[2] * ring[spline->index[2]].in[m] +
                      spline->weight[3] * ring[spline->index[3]].in[m];
    }
    return value;
}

// Some of a ring's columns, going east. They may pass the last one.
typedef struct ww_globe_arc {
    int first_column, count;
} ww_globe_arc;

// Fills only those.
void ww_field_arc(const ww_field *field, ww_field_kind kind, double lat_deg, ww_globe_arc arc,
                  ww_months ring[WW_GLOBE_COLUMNS]);
void ww_field_ring(const ww_field *field, ww_field_kind kind, double lat_deg,
                   ww_months ring[WW_GLOBE_COLUMNS]);
ww_months ww_field_at(const ww_field *field, ww_field_kind kind, double lat_deg, double lon_deg);

typedef struct ww_wind_axis {
    int count;         // at least 2
    const double *deg; // rising, by steps that may be uneven
    bool wraps;        // the first point follows the last, a turn later
} ww_wind_axis;

typedef struct ww_wind_sample {
    ww_months u_m_per_s, v_m_per_s; // toward east and north, multiplied by the share
    float share;                    // how far the wind is known here, from 0 to 1
} ww_wind_sample;

// Twelve months of wind that the user has supplied, on a grid of its own.
typedef struct ww_wind_grid {
    ww_wind_axis lat, lon;
    ww_bounds bounds;             // the outer edges of its cells
    const ww_wind_sample *points; // by rows from the south-west; NULL if there is no grid
    bool drives_currents;         // it holds the whole planet and its seasons, as gyres need
} ww_wind_grid;

// A smooth curve through the points. Beyond the bounds, the edge's wind fades out.
ww_wind_sample ww_wind_grid_at(const ww_wind_grid *grid, double lat_deg, double lon_deg);

// Puts the grid's wind in place of `u` and `v`, as far as it is known. `grid` may be NULL.
void ww_lay_wind_grid(const ww_wind_grid *grid, double lat_deg, double lon_deg, ww_months *u,
                      ww_months *v);

// Whether it has a wind for any part of the bounds.
bool ww_wind_grid_meets(const ww_wind_grid *grid, ww_bounds bounds);

static inline double ww_mean_step_deg(const ww_wind_axis *axis) {
    return (axis->deg[axis->count - 1] - axis->deg[0]) / (axis->count - 1);
}

static inline void ww_add_wind_sample(ww_wind_sample *restrict sum, const ww_wind_sample *part,
                                      float weight) {
    WW_EACH_LANE(m) {
        sum->u_m_per_s.in[m] += weight * part->u_m_per_s.in[m];
        sum->v_m_per_s.in[m] += weight * part->v_m_per_s.in[m];
    }
    sum->share += weight * part->share;
}

// What the model's own terms do to a month's rain, at a given moisture.
typedef struct ww_rain_terms {
    ww_field subsidence;    // e-folds lost to sinking air, which also keeps the storms away
    ww_field rain_belt;     // e-folds gained from rising air in the tropics
    ww_field frontal_share; // of the rain
    ww_field per_moisture;  // e-folds for each of the air's water
    ww_field per_current_k; // e-folds for each degree of the sea that the air has crossed
} ww_rain_terms;

typedef struct ww_globe {
    ww_months itcz_lat_deg[WW_GLOBE_COLUMNS];
    ww_field pressure_hpa;          // at sea level
    ww_field u_m_per_s, v_m_per_s;  // at 10 m
    const ww_wind_grid *given_wind; // NULL, or the finer wind of which those hold the cells' means
    ww_field surface_wind_share;    // of the boundary layer's wind
    ww_field wind_land;             // the share of land whose friction that wind has felt
    float coast_friction;           // how fully it slows over land: 1 unless it was given
    // The wind of the lowest kilometres, which carries heat and moisture.
    ww_field steering_u_m_per_s, steering_v_m_per_s;
    ww_zonal_field shear_m_per_s; // by which that is more westerly than the lowest layer's
    // The air just over each cell's land, brought down to sea level, and just over its sea.
    ww_field land_c, sea_c;
    ww_field sea_ice;      // share of the sea
    ww_field moisture_mm;  // water in a column that reaches down to sea level
    ww_field rain_mm;      // in the month, on level ground
    ww_field open_rain_mm; // the same, if no range held moisture back

    float spin_speed; // the equator's speed, as a multiple of Earth's
    ww_months season; // +1 at northern midsummer on a planet with Earth's tilt

    // Kept only to be shown and explained.
    ww_field current_u_m_per_s, current_v_m_per_s; // at the surface: gyres and the wind's drift
    ww_field current_k;                            // what currents and upwelling add to the sea
    ww_zonal_field ring_current_k;                 // its mean over each latitude's sea
    ww_rain_terms terms;
    ww_field shadow; // the share of the air's water that ranges have held back
} ww_globe;

// `given_wind` may be NULL, and must otherwise outlive the globe.
ww_status ww_globe_compute(ww_globe *globe, const ww_terrains *terrains,
                           const ww_wind_grid *given_wind, const ww_planet_params *params,
                           const ww_constants *constants, const ww_progress *progress,
                           ww_error *error);

// The latitude, without sign, that has the same winds at Earth's size and spin.
WW_INLINE float ww_earthlike_lat_deg(float spin_speed, float lat_deg) {
    const float share = fabsf(lat_deg) / 90;
    return 90 * share / ww_mix(1 / sqrtf(spin_speed), 1, share);
}

#define WW_CAPACITY_PER_K 0.065F // e-folds

// The column's capacity, by Clausius and Clapeyron: 71 mm over a sea of 28 degC.
WW_INLINE float ww_saturation_mm(float temperature_c) {
    const float at_freezing_mm = 11.5F;
    return at_freezing_mm * ww_exp(WW_CAPACITY_PER_K * temperature_c);
}

// The temperature of broad land at a height, from that at sea level. Deep cold pools low down,
// which weakens the lapse rate.
WW_INLINE float ww_temperature_at_height_c(const ww_constants *k, float sea_level_c,
                                           float height_m) {
    const float most_inversion = 0.9F; // the share of the lapse rate that is lost
    const float no_inversion_c = 15;
    const float whole_inversion_c = -30;
    const float inversion =
        most_inversion * ww_smoothstep(no_inversion_c, whole_inversion_c, sea_level_c);
    return sea_level_c - k->lapse_k_per_km * (1 - inversion) * height_m / 1000;
}

#endif
