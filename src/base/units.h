// Quantities as people read them. The model, NetCDF and GeoTIFF are always metric.
#ifndef WW_BASE_UNITS_H
#define WW_BASE_UNITS_H

#include "base/params.h"

#define WW_KM_PER_MILE 1.609344
#define WW_M_PER_FOOT 0.3048

typedef enum ww_quantity {
    WW_HEIGHT,      // from m
    WW_DISTANCE,    // from km
    WW_TEMPERATURE, // from degC
    WW_RAIN,        // from mm
    WW_SPEED,       // from m/s
    WW_PRESSURE,    // from hPa
    WW_DISCHARGE,   // from m3/s
} ww_quantity;

typedef struct ww_unit {
    const char *symbol; // "°F"
    const char *key;    // "f", to end the name of a column
    double per_metric, at_metric_zero;
    int decimals; // that are worth showing
} ww_unit;

ww_unit ww_unit_of(ww_units units, ww_quantity quantity);

static inline double ww_in_unit(ww_unit unit, double metric) {
    return metric * unit.per_metric + unit.at_metric_zero;
}

static inline double ww_from_unit(ww_unit unit, double value) {
    return (value - unit.at_metric_zero) / unit.per_metric;
}

#endif
