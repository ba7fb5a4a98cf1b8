// What the readers of winds share: messages, units, dates, and the sums that become monthly means.
// docs/show-the-wind.md lists the formats.
#ifndef WW_FORMATS_WIND_WIND_H
#define WW_FORMATS_WIND_WIND_H

#include "formats/formats.h"

typedef struct ww_wind_input {
    const ww_file *file;
    const ww_opener *opener; // may be NULL
    const ww_progress *progress;
    ww_file_wind *wind;
    ww_error *error;
} ww_wind_input;

#define WW_WIND_READING_STEP "reading the wind"

ww_status ww_parse_json_wind(const ww_wind_input *input, const char *bytes, size_t count);
ww_status ww_read_netcdf_wind(const ww_wind_input *input);

// Fails with the file's quoted name, followed by these words. They may quote the file's own text.
ww_status ww_refuse_wind(const ww_wind_input *input, const char *format, ...) WW_PRINTF(2);

// The same for a note.
void ww_note_wind(const ww_wind_input *input, const char *format, ...) WW_PRINTF(2);

// Reads "m s**-1", "knots" and the like, and notes what is converted. Empty `units` mean m/s.
ww_status ww_wind_unit(const ww_wind_input *input, const char *name, const char *units,
                       double *m_per_s);

typedef enum ww_cf_calendar {
    WW_CF_STANDARD, // Julian until October 1582, then Gregorian
    WW_CF_GREGORIAN,
    WW_CF_JULIAN,
    WW_CF_365_DAYS,
    WW_CF_366_DAYS,
    WW_CF_360_DAYS,
} ww_cf_calendar;

typedef struct ww_time_scale {
    ww_cf_calendar calendar;
    double start_day, days_per_unit;
} ww_time_scale;

// `units` reads "hours since 1900-01-01 00:00:00". An empty `calendar` is the standard one.
bool ww_parse_time_scale(const char *units, const char *calendar, ww_time_scale *scale);

// From 0 for January, or -1 if the time is not a number or lies millions of years off.
int ww_month_of_time(const ww_time_scale *scale, double time);

// Gathering a file's values, in whatever order they come, into monthly means on a tidy grid.

enum {
    WW_MOST_WIND_AXIS_POINTS = 100000,
    WW_MOST_KEPT_WIND_POINTS = 1100000, // the planet at 0.25 degrees; finer grids are averaged
    WW_FASTEST_WIND_M_PER_S = 200,      // anything faster stands for a missing value
};

// Latitudes or longitudes, in the file's order.
typedef struct ww_file_axis {
    int count;
    const double *deg;
} ww_file_axis;

typedef struct ww_wind_means {
    const ww_wind_input *input;
    int *row_of, *column_of; // in the grid, for each of the file's
    int columns;
    ww_wind_sample *sums;
    ww_months *counts;
} ww_wind_means;

ww_status ww_start_wind_means(ww_wind_means *means, const ww_wind_input *input, ww_file_axis lat,
                              ww_file_axis lon, ww_arena *scratch);

static inline bool ww_is_wind(double m_per_s) {
    return fabs(m_per_s) <= WW_FASTEST_WIND_M_PER_S;
}

// `row` and `column` are the file's, and `month` counts from 0. Skips what is missing.
static inline void ww_add_to_wind_means(const ww_wind_means *means, int month, size_t row,
                                        size_t column, double u_m_per_s, double v_m_per_s) {
    if (ww_is_wind(u_m_per_s) && ww_is_wind(v_m_per_s)) {
        const int point = means->row_of[row] * means->columns + means->column_of[column];
        means->sums[point].u_m_per_s.in[month] += (float)u_m_per_s;
        means->sums[point].v_m_per_s.in[month] += (float)v_m_per_s;
        means->counts[point].in[month]++;
    }
}

// Fills in the months that are missing, completes the input's grid, and notes what it covers.
ww_status ww_finish_wind_means(const ww_wind_means *means);

#endif
