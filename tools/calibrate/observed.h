// A planet's observed climate, read from a NetCDF file. docs/accuracy.md lists its variables.
#ifndef WW_CALIBRATE_OBSERVED_H
#define WW_CALIBRATE_OBSERVED_H

#include "base/arena.h"
#include "base/geodesy.h"
#include "base/maths.h"
#include "windwright.h"

// Rain is judged by ratios, but not those between two trifles.
#define TRIFLE_MM_A_YEAR 50.0F
#define TRIFLE_MM_A_MONTH 15.0F

static inline float log_ratio(float ours_mm, float seen_mm, float trifle_mm) {
    return logf((ours_mm + trifle_mm) / (seen_mm + trifle_mm));
}

// What the hexes do to the globe's climate at one point.
typedef struct hex_effect {
    ww_months warmth_k, rain_factor;
    float inland, height_m;
} hex_effect;

// One grid point of a variable. A yearly figure is in the first month.
typedef struct record {
    double lat_deg, lon_deg;
    ww_months value;
    hex_effect *noted;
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

// The .nc of the same name. The caller frees it.
char *path_beside(const char *heights_path);
bool has_variable(const char *path, const char *name);

// Neighbouring points say much the same, so rows and columns are skipped to keep to `most_points`.
ww_status read_series(const char *path, const char *name, size_t months, size_t most_points,
                      series *to, ww_arena *arena, ww_error *error);
ww_status read_observed(const char *path, observed *seen, ww_arena *arena, ww_error *error);

static inline ww_lat_lon place_of(const record *point) {
    return (ww_lat_lon){point->lat_deg, point->lon_deg};
}

static inline double area_of(const record *point) {
    return ww_cos_deg(point->lat_deg);
}

static inline bool is_known(const record *point) {
    return isfinite(ww_months_sum(&point->value));
}

#endif
