// What a weather holds, and the steps that its files share.
#ifndef WW_WEATHER_STATE_H
#define WW_WEATHER_STATE_H

#include "base/arena.h"
#include "climate/model.h"
#include "weather/weather.h"

enum {
    WW_MOST_AIR_ROWS = 128,
    WW_AIR_VALUES = 8,
    WW_STEPS_PER_DAY = 4,
};

// Toward 0,0, toward 0,90 and toward the north pole. A place is one of length 1.
typedef struct ww_vector {
    float x, y, z;
} ww_vector;

WW_INLINE float ww_dot(ww_vector a, ww_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

WW_INLINE ww_vector ww_cross(ww_vector a, ww_vector b) {
    return (ww_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

WW_INLINE ww_vector ww_scaled(ww_vector a, float factor) {
    return (ww_vector){a.x * factor, a.y * factor, a.z * factor};
}

WW_INLINE ww_vector ww_moved(ww_vector from, ww_vector along, float factor) {
    return (ww_vector){from.x + along.x * factor, from.y + along.y * factor,
                       from.z + along.z * factor};
}

WW_INLINE ww_vector ww_unit_vector(ww_vector a) {
    return ww_scaled(a, 1 / sqrtf(ww_dot(a, a) + WW_NEGLIGIBLE));
}

// A place, and the level directions there.
typedef struct ww_axes {
    ww_vector up, east, north;
} ww_axes;

WW_INLINE ww_axes ww_axes_of(float sin_lat, float cos_lat, float sin_lon, float cos_lon) {
    return (ww_axes){{cos_lat * cos_lon, cos_lat * sin_lon, sin_lat},
                     {-sin_lon, cos_lon, 0},
                     {-sin_lat * cos_lon, -sin_lat * sin_lon, cos_lat}};
}

WW_INLINE ww_axes ww_axes_at(float lat_rad, float lon_rad) {
    return ww_axes_of(sinf(lat_rad), cosf(lat_rad), sinf(lon_rad), cosf(lon_rad));
}

WW_INLINE ww_vector ww_level_vector(ww_axes axes, float east, float north) {
    return ww_moved(ww_scaled(axes.east, east), axes.north, north);
}

// atan2 to 1e-5 in a form that vectorises (Abramowitz and Stegun 4.4.47).
WW_INLINE float ww_angle(float y, float x) {
    const float t = ww_min(fabsf(x), fabsf(y)) / (ww_max(fabsf(x), fabsf(y)) + WW_NEGLIGIBLE);
    const float s = t * t;
    const float octant =
        t * (0.999866F + s * (-0.3302995F + s * (0.180141F + s * (-0.085133F + s * 0.0208351F))));
    const float quadrant = fabsf(y) > fabsf(x) ? (float)WW_PI / 2 - octant : octant;
    return copysignf(x < 0 ? (float)WW_PI - quadrant : quadrant, y);
}

WW_INLINE ww_vector ww_point_at(const ww_points *points, int i) {
    return (ww_vector){points->x[i], points->y[i], points->z[i]};
}

WW_INLINE void ww_set_point(ww_points *points, int i, ww_vector point) {
    points->x[i] = point.x;
    points->y[i] = point.y;
    points->z[i] = point.z;
}

// Row 0 is the northernmost, and column 0 starts at 180 degrees west. Edge r is north of row r.
typedef struct ww_air_grid {
    int rows, columns, cells;
    float cell_rad;
    float sin_lat[WW_MOST_AIR_ROWS], cos_lat[WW_MOST_AIR_ROWS], cos_edge[WW_MOST_AIR_ROWS + 1];
    float sin_lon[2 * WW_MOST_AIR_ROWS], cos_lon[2 * WW_MOST_AIR_ROWS];
} ww_air_grid;

// `rows` is 32, 64 or 128.
ww_air_grid ww_make_air_grid(int rows);

WW_INLINE ww_axes ww_cell_axes(const ww_air_grid *grid, int row, int column) {
    return ww_axes_of(grid->sin_lat[row], grid->cos_lat[row], grid->sin_lon[column],
                      grid->cos_lon[column]);
}

// The column wraps round, and a row past a pole is the one on its far side.
WW_INLINE int ww_air_cell(const ww_air_grid *grid, int row, int column) {
    const int within = ww_clamp_int(row, 0, grid->rows - 1);
    return within * grid->columns +
           ((column + (within == row ? 0 : grid->rows)) & (grid->columns - 1));
}

int ww_air_cell_at(const ww_air_grid *grid, ww_vector place);

// What a cell holds, side by side so that all of it is interpolated at once.
typedef struct ww_air_values {
    float of[WW_AIR_VALUES];
} ww_air_values;

WW_INLINE ww_vector ww_vector_in(const ww_air_values *values, int first) {
    return (ww_vector){values->of[first], values->of[first + 1], values->of[first + 2]};
}

WW_INLINE void ww_put_vector(ww_air_values *values, int first, ww_vector vector) {
    values->of[first] = vector.x;
    values->of[first + 1] = vector.y;
    values->of[first + 2] = vector.z;
}

// Bilinear. The points need not be of length 1.
void ww_read_air(const ww_air_grid *grid, const ww_air_values *field, const ww_points *points,
                 ww_air_values *values);

// The values of a month's cell.
enum {
    WW_STEERING_U, // m/s, of the wind that carries storms and vapour
    WW_STEERING_V,
    WW_CONVERGENCE_PER_DAY, // of the wind at the ground
    WW_WET_DAYS,            // their share
    WW_SURFACE_C,
    WW_EASTWARD_K_PER_M,
    WW_NORTHWARD_K_PER_M,
    WW_COLD_CURRENT_K,
};

typedef struct ww_air_ground {
    float land;                    // share
    float east_slope, north_slope; // metres to the metre
} ww_air_ground;

// What the weather takes from the planet and its climate, on its own grid.
typedef struct ww_background {
    const ww_planet_params *params;
    ww_air_grid grid;
    float radius_m;
    float spin;            // +1, or -1 if it is retrograde
    float spin_per_s;      // radians, with that sign
    float storm_rad;       // from the middle of a usual low to its strongest wind
    float rad_per_m_per_s; // how far a wind goes in one step
    ww_air_ground *ground;
    ww_air_values *months[WW_MONTHS];
    int intensity, year_days;
} ww_background;

// Check the arena afterwards.
void ww_find_background(ww_background *background, const ww_model *model, int rows,
                        ww_arena *arena);

// The two months whose middles a day lies between.
typedef struct ww_month_blend {
    int earlier, later;
    float share; // of the later
} ww_month_blend;

ww_month_blend ww_month_blend_of(int year_days, double day);

WW_INLINE ww_air_values ww_climate_of_cell(const ww_background *background, ww_month_blend blend,
                                           int cell) {
    const ww_air_values *earlier = &background->months[blend.earlier][cell];
    const ww_air_values *later = &background->months[blend.later][cell];
    ww_air_values values;
    for (int k = 0; k < WW_AIR_VALUES; k++) {
        values.of[k] = ww_mix(earlier->of[k], later->of[k], blend.share);
    }
    return values;
}

#define WW_MOST_WET_DAYS 0.62F

// The share of days that are wet. Warm air brings the same rain in fewer, heavier falls.
WW_INLINE float ww_wet_day_share(float month_mm, float temperature_c) {
    const float rarest = 0.008F;
    const float usual_mm = ww_mix(62, 135, ww_smoothstep(5, 27, temperature_c));
    return ww_max(WW_MOST_WET_DAYS * (1 - ww_exp(-ww_pow(month_mm / usual_mm, 0.9F))), rarest);
}

typedef enum ww_storm_kind {
    WW_STORM_LOW, // with fronts
    WW_STORM_HIGH,
    WW_STORM_TROPICAL, // a cluster of showers, which a warm sea can make a cyclone
} ww_storm_kind;

typedef struct ww_storm {
    ww_storm_kind kind;
    int number; // no other has it, before or after
    ww_vector place;
    float radius_rad;
    float turn;     // +1 if a low there turns anticlockwise, seen from above; else -1
    float age;      // share of its life
    float strength; // about 1 at its height, and 0 at birth and death
    float cyclone;  // 0, up to 1 for a tropical one with an eye
    float variant;  // 0 to 1, to make each one's shape its own
} ww_storm;

enum {
    WW_LONGEST_LIFE_STEPS = 12 * WW_STEPS_PER_DAY
};

typedef struct ww_storm_life {
    bool known;
    int birth_step;
    ww_storm at[WW_LONGEST_LIFE_STEPS];
} ww_storm_life;

typedef struct ww_storms {
    int count;
    ww_storm *now;
    ww_storm_life *lives;
    double drift_rad_per_step[2]; // of the northern and the southern storm belt, eastward
} ww_storms;

// Check the arena afterwards.
ww_storms ww_new_storms(const ww_background *background, ww_arena *arena);

// Step 4 is the middle of day 1.
void ww_move_storms(ww_storms *storms, const ww_background *background, int step);

// The storms' pressure, and the stream function of the wind in balance with it.
typedef struct ww_balance {
    float *pressure_hpa;
    float *stream; // m/s times radians; the wind keeps its high values on the right
} ww_balance;

void ww_find_balance(ww_balance balance, const ww_background *background, const ww_storms *storms,
                     int step);

// A staggered flow: `u` through each cell's west side, and `v` through its north side. `v` has one
// more row, and is 0 at the poles.
typedef struct ww_air_flow {
    float *u, *v;
} ww_air_flow;

ww_air_flow ww_new_air_flow(const ww_air_grid *grid, ww_arena *arena);

// What leaves a cell, in the flow's unit for each cell's height.
WW_INLINE float ww_outflow(const ww_air_grid *grid, ww_air_flow flow, int row, int column) {
    const int cell = row * grid->columns + column;
    return (flow.u[ww_air_cell(grid, row, column + 1)] - flow.u[cell] +
            flow.v[cell] * grid->cos_edge[row] -
            flow.v[cell + grid->columns] * grid->cos_edge[row + 1]) /
           grid->cos_lat[row];
}

// All by columns, and so with a wave's rows side by side.
typedef struct ww_pressure_solver {
    double *real, *imaginary;
    double *pivots;              // the inverse of each, from eliminating the rows north to south
    double *cos_turn, *sin_turn; // of each column's share of a turn
} ww_pressure_solver;

// Check the arena afterwards.
ww_pressure_solver ww_new_pressure_solver(const ww_air_grid *grid, ww_arena *arena);

void ww_remove_divergence(const ww_air_grid *grid, const ww_pressure_solver *solver,
                          ww_air_flow flow);

// The values of a cell of `winds`, in m/s.
enum {
    WW_WHOLE_WIND = 0, // a vector
    WW_STORM_WIND = 3, // likewise
    WW_VORTICITY = 6,  // of the storms, for each cell's height
};

// The storms' part of the wind.
typedef struct ww_fluid {
    const ww_background *background;
    ww_pressure_solver pressure_solver;
    ww_balance balance;
    ww_air_flow flow;   // the storms' part
    ww_air_flow inflow; // across it, at the ground
    ww_air_values *winds;
    float *u, *v;   // in each cell's middle: the flow before it is projected, and then the inflow
    float *back[3]; // x, y and z from each cell to where its air was a step ago
} ww_fluid;

// Check the arena afterwards.
ww_fluid ww_new_fluid(const ww_background *background, ww_arena *arena);

// Forgets all that went before, and starts from the balanced wind. `climate` is the day's.
void ww_start_fluid(ww_fluid *fluid, const ww_air_values *climate);

// Set the balance first.
void ww_step_fluid(ww_fluid *fluid, const ww_air_values *climate);

enum {
    WW_HISTORY_DAYS = 3,
    WW_HISTORY_STEPS = WW_HISTORY_DAYS * WW_STEPS_PER_DAY
};

// What each of the last steps did to the air in each cell.
typedef struct ww_air_history {
    ww_air_values *steps[WW_HISTORY_STEPS];
} ww_air_history;

// Check the arena afterwards.
ww_air_history ww_new_air_history(const ww_air_grid *grid, ww_arena *arena);

// The step that the fluid has just made, in place of the oldest.
void ww_record_step(ww_air_history *history, const ww_fluid *fluid, const ww_air_values *climate,
                    int step);

// What fronts and cyclones add to a batch of places.
typedef struct ww_bands {
    float lift[WW_AIR_BATCH];      // about 1 along a front; negative where air sinks beside it
    float organised[WW_AIR_BATCH]; // 0 to 1: how far a band replaces the noise
    float eye[WW_AIR_BATCH];       // 0 to 1
    float pressure_hpa[WW_AIR_BATCH];
    ww_points wind;  // a cyclone's, in m/s
    ww_points twist; // to where it has brought the air from
} ww_bands;

// Fronts are drawn at `warped`, which is the places moved about a little.
void ww_find_bands(const ww_storms *storms, const ww_background *background,
                   const ww_points *places, const ww_points *warped, ww_bands *bands);

enum {
    WW_ZONAL_ROWS = 19, // from pole to pole
    WW_MOST_ZONAL_SAMPLES = 48 * WW_AIR_BATCH
};

typedef struct ww_zonal_sample {
    float row, rain_index, warmth_k;
} ww_zonal_sample;

// What is usual today at one latitude.
typedef struct ww_zonal_statistics {
    float rain_mean, rain_spread;
    float warmth_k;
} ww_zonal_statistics;

struct ww_weather {
    ww_arena arena; // holds this struct too
    const ww_model *model;
    ww_background background;
    ww_storms storms;
    ww_fluid fluid;
    ww_air_history history;
    ww_air_values *climate; // of the day that the fluid is in
    bool running;
    int first_day, day; // of the fluid's run
    ww_month_blend blend;
    float month_days;
    ww_air_values *surface;
    ww_zonal_sample samples[WW_MOST_ZONAL_SAMPLES];
    ww_zonal_statistics zonal[WW_ZONAL_ROWS];
};

// Sets the weather's surface, once the fluid has reached the day.
void ww_find_surface(ww_weather *weather);

// Sets the weather's zonal statistics, once it has its surface.
void ww_find_zonal_statistics(ww_weather *weather);

#endif
