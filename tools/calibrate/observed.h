// A planet's observed climate, read from a NetCDF file. docs/accuracy.md lists its variables.
#ifndef WW_CALIBRATE_OBSERVED_H
#define WW_CALIBRATE_OBSERVED_H

#include "base/arena.h"
#include "climate/sample.h"

// Rain is judged by ratios, but not those between two trifles.
#define TRIFLE_MM_A_YEAR 50.0F

// One grid point of a variable. A yearly figure is in the first month.
typedef struct record {
    double lat_deg, lon_deg;
    ww_months value;
} record;

// Points with a missing month are kept, with NaN, so that series on one grid stay in step.
typedef struct series {
    int count, rows, columns;
    record *records;
} series;

typedef struct observed {
    series temperature_c, rain_mm; // on land
    series u_m_per_s, v_m_per_s, pressure_hpa, sea_c, sea_rain_mm;
} observed;

bool has_variable(const char *path, const char *name);

// Neighbouring points say much the same, so rows and columns are skipped to keep to `most_points`.
ww_status read_series(const char *path, const char *name, size_t months, size_t most_points,
                      series *to, ww_arena *arena, ww_error *error);
ww_status read_observed(const char *path, observed *seen, ww_arena *arena, ww_error *error);

// The model's side: an empty world, one with its terrain built, and what it has at a point.
// `planet_path` may be NULL.
ww_status create_world(ww_world **world, ww_error *error);
ww_status open_world(const char *path, const char *planet_path, ww_world **world, ww_error *error);
ww_ground ground_of(const ww_world *world, const record *point);
ww_climate climate_of(const ww_world *world, const record *point);

static inline ww_lat_lon place_of(const record *point) {
    return (ww_lat_lon){point->lat_deg, point->lon_deg};
}

static inline bool is_known(const record *point) {
    return isfinite(ww_months_sum(&point->value));
}

#endif
