// The weather's latitude-longitude grid, and reading it anywhere. Places and winds are vectors in
// space, so that the poles and the date line are like anywhere else.
#ifndef WW_WEATHER_AIR_GRID_H
#define WW_WEATHER_AIR_GRID_H

#include "base/arena.h"
#include "base/maths.h"

enum {
    WW_MOST_AIR_ROWS = 128,
    WW_AIR_BATCH = 64,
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

// Places are worked on in batches, so that each step is a loop over vectors.
typedef struct ww_points {
    int count;
    float x[WW_AIR_BATCH], y[WW_AIR_BATCH], z[WW_AIR_BATCH];
} ww_points;

#define WW_EACH_POINT(i, count) _Pragma("omp simd") for (int i = 0; i < (count); i++)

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

#endif
