// Quantities as people read them. The model, NetCDF and GeoTIFF are always metric.
#ifndef WW_BASE_UNITS_H
#define WW_BASE_UNITS_H

#include "base/geodesy.h"
#include "base/params.h"
#include "base/text.h"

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

// Figures, directions and months as a sentence has them, the same in every locale.

// "−1,250.5"
ww_words ww_figure(double value, int decimals);

// "2,400 m": rounded to what the model can claim.
ww_words ww_amount(ww_units units, ww_quantity quantity, double metric);

// "4 °C": a difference of temperatures, without its sign.
ww_words ww_degrees_apart(ww_units units, double kelvin);

// "45.25°N 10°W"
ww_words ww_position_words(ww_lat_lon position);

enum {
    WW_COMPASS_POINTS = 8,
    WW_EVERY_MONTH = (1 << WW_MONTHS) - 1
};

int ww_compass_point(float bearing_deg);    // 0 is north, and 2 east
const char *ww_compass_name(int point);     // "north-west"
const char *ww_compass_initials(int point); // "NW"

// The months whose bits are set: "from May to July and in October", or briefly "May–Jul, Oct".
ww_words ww_months_words(unsigned months, bool brief);

#endif
