// A planet's observed climate, read from a NetCDF file. docs/accuracy.md lists its variables.
#ifndef WW_CALIBRATE_OBSERVED_H
#define WW_CALIBRATE_OBSERVED_H

#include "base/arena.h"
#include "base/maths.h"

// One grid point of a variable. A yearly figure is in the first month.
typedef struct record {
    double lat_deg, lon_deg;
    ww_months value;
} record;

// Points with a missing month are kept, with NaN, so that series on one grid stay in step.
typedef struct series {
    int count;
    record *records;
} series;

typedef struct observed {
    series temperature_c, rain_mm; // on land
    series u_m_per_s, v_m_per_s, pressure_hpa, sea_c, sea_rain_mm;
    series region_rain_mm; // yearly
} observed;

// `region_variable` may be NULL.
ww_status read_observed(const char *path, const char *region_variable, observed *seen,
                        ww_arena *arena, ww_error *error);

#endif
