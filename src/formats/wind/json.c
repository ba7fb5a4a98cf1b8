// The JSON that grib2json writes: a list of records, each with a GRIB header and a flat array.
#include <glib.h>
#include <jansson.h>
#include <string.h>

#include "formats/wind/wind.h"

enum {
    MOST_MEGABYTES = 64,
    MOST_RECORDS = 4096,
};

// GRIB2's code tables 4.1, 4.2 and 4.5, and its flag table 3.4.
enum {
    MOMENTUM = 2,
    U_WIND = 2,
    V_WIND = 3,
    AT_GROUND = 1,
    AT_PRESSURE = 100,
    ABOVE_GROUND = 103,
    SCANS_WEST = 128,
    SCANS_NORTH = 64,
    SCANS_BY_COLUMNS = 32,
    SCANS_TO_AND_FRO = 16,
};

typedef struct record {
    const json_t *header, *data;
    int parameter; // U_WIND, V_WIND or 0
    double height; // only for ranking the levels
    const char *issued;
    double hours_ahead;
} record;

typedef struct layout {
    int columns, rows, scan_mode;
    double first_lat_deg, first_lon_deg, lat_step_deg, lon_step_deg;
} layout;

static double number_in(const json_t *header, const char *key, double otherwise) {
    const json_t *value = json_object_get(header, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

static const char *text_in(const json_t *header, const char *key, const char *otherwise) {
    const char *text = json_string_value(json_object_get(header, key));
    return text ? text : otherwise;
}

static double height_rank(const json_t *header) {
    const double above_all = 1e6; // any height in metres, and any pressure in pascals
    const double type = number_in(header, "surface1Type", AT_GROUND);
    const double value = number_in(header, "surface1Value", 0);
    if (type == ABOVE_GROUND || type == AT_GROUND) {
        return value;
    }
    return type == AT_PRESSURE ? 2 * above_all - value : 3 * above_all + type - value;
}

static record record_of(const json_t *entry) {
    const json_t *header = json_object_get(entry, "header");
    const double number = number_in(header, "parameterNumber", 0);
    const bool is_wind = number_in(header, "parameterCategory", MOMENTUM) == MOMENTUM &&
                         (number == U_WIND || number == V_WIND);
    return (record){header,
                    json_object_get(entry, "data"),
                    is_wind ? (int)number : 0,
                    height_rank(header),
                    text_in(header, "refTime", ""),
                    number_in(header, "forecastTime", 0)};
}

static ww_status read_layout(const ww_wind_input *input, const record *from, layout *grid) {
    const json_t *header = from->header;
    const double columns = number_in(header, "nx", 0);
    const double rows = number_in(header, "ny", 0);
    const double scan_mode = number_in(header, "scanMode", 0);
    const double first_lat_deg = number_in(header, "la1", NAN);
    const double first_lon_deg = number_in(header, "lo1", NAN);
    const double lat_step_deg = fabs(number_in(header, "dy", NAN));
    const double lon_step_deg = fabs(number_in(header, "dx", NAN));
    if (number_in(header, "gridDefinitionTemplate", 0) != 0) {
        return ww_refuse_wind(input,
                              "is not on an even grid of latitudes and longitudes; put it on one");
    }
    if (isnan(first_lat_deg + first_lon_deg + lat_step_deg + lon_step_deg) ||
        fmin(columns, rows) < 1 || fmax(columns, rows) > WW_MOST_WIND_AXIS_POINTS ||
        scan_mode < 0 || scan_mode > UINT8_MAX) {
        return ww_refuse_wind(input,
                              "has a header without a usable grid; it needs lo1, la1, dx and dy, "
                              "and an nx and ny of at most %d",
                              WW_MOST_WIND_AXIS_POINTS);
    }
    // Files that are written by hand often give the last latitude and no true scan mode.
    const double last_lat_deg = number_in(header, "la2", first_lat_deg);
    const bool northward =
        last_lat_deg == first_lat_deg ? (int)scan_mode & SCANS_NORTH : last_lat_deg > first_lat_deg;
    *grid = (layout){(int)columns,
                     (int)rows,
                     (int)scan_mode,
                     first_lat_deg,
                     first_lon_deg,
                     northward ? lat_step_deg : -lat_step_deg,
                     (int)scan_mode & SCANS_WEST ? -lon_step_deg : lon_step_deg};
    if (json_array_size(from->data) != (size_t)grid->columns * grid->rows) {
        return ww_refuse_wind(input, "has %zu values for a grid of %d by %d; make it again",
                              json_array_size(from->data), grid->columns, grid->rows);
    }
    return WW_OK;
}

static ww_status check_layout(const ww_wind_input *input, const record *from, const layout *grid) {
    layout own = {0};
    WW_TRY(read_layout(input, from, &own));
    if (own.columns != grid->columns || own.rows != grid->rows ||
        own.scan_mode != grid->scan_mode || own.first_lat_deg != grid->first_lat_deg ||
        own.first_lon_deg != grid->first_lon_deg || own.lat_step_deg != grid->lat_step_deg ||
        own.lon_step_deg != grid->lon_step_deg) {
        return ww_refuse_wind(input, "has winds on different grids; put them all on one");
    }
    return WW_OK;
}

static ww_file_axis even_axis(int count, double first_deg, double step_deg, ww_arena *scratch) {
    double *deg = WW_NEW(scratch, double, count);
    for (int i = 0; deg && i < count; i++) {
        deg[i] = first_deg + i * step_deg;
    }
    return (ww_file_axis){count, deg};
}

static double value_at(const record *from, size_t index) {
    const json_t *value = json_array_get(from->data, index);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

// -1 if it has no date.
static int month_of(const record *from) {
    g_autofree char *units = g_strconcat("hours since ", from->issued, NULL);
    ww_time_scale scale;
    return ww_parse_time_scale(units, "", &scale) ? ww_month_of_time(&scale, from->hours_ahead)
                                                  : -1;
}

static void add_pair(const ww_wind_means *means, const layout *grid, const record *u,
                     const record *v, int month, const double m_per_s[2]) {
    const bool by_columns = grid->scan_mode & SCANS_BY_COLUMNS;
    const size_t length = by_columns ? grid->rows : grid->columns;
    for (size_t i = 0; i < json_array_size(u->data); i++) {
        const size_t run = i / length;
        const bool back = (grid->scan_mode & SCANS_TO_AND_FRO) && run % 2;
        const size_t along = back ? length - 1 - i % length : i % length;
        ww_add_to_wind_means(means, month, by_columns ? along : run, by_columns ? run : along,
                             m_per_s[0] * value_at(u, i), m_per_s[1] * value_at(v, i));
    }
}

// Each v is given out once.
static const record *take_v(record *records, size_t count, const record *u) {
    for (record *v = records; v < records + count; v++) {
        if (v->parameter == V_WIND && v->height == u->height && v->hours_ahead == u->hours_ahead &&
            strcmp(v->issued, u->issued) == 0) {
            v->parameter = 0;
            return v;
        }
    }
    return NULL;
}

static ww_status add_level(const ww_wind_means *means, const layout *grid, record *records,
                           size_t count, double height) {
    const ww_wind_input *input = means->input;
    int steps = 0;
    bool undated = false;
    for (const record *u = records; u < records + count; u++) {
        if (u->parameter != U_WIND || u->height != height) {
            continue;
        }
        WW_TRY(ww_report(input->progress, WW_WIND_READING_STEP, 1, input->error));
        const record *v = take_v(records, count, u);
        if (!v) {
            return ww_refuse_wind(input, "has a u without a v of the same time and level; add the "
                                         "record with parameterNumber 3");
        }
        double m_per_s[2];
        WW_TRY(check_layout(input, u, grid));
        WW_TRY(check_layout(input, v, grid));
        WW_TRY(ww_wind_unit(input, "u", text_in(u->header, "parameterUnit", "m/s"), &m_per_s[0]));
        WW_TRY(ww_wind_unit(input, "v", text_in(v->header, "parameterUnit", "m/s"), &m_per_s[1]));
        const int month = month_of(u);
        undated |= month < 0;
        if (++steps > 1 && undated) {
            return ww_refuse_wind(input, "has several winds, and not a date for each; give them a "
                                         "refTime such as 2014-01-31");
        }
        add_pair(means, grid, u, v, month < 0 ? 0 : month, m_per_s);
    }
    return WW_OK;
}

static void note_level(const ww_wind_input *input, const record *lowest) {
    const double usual_height_m = 10;
    const double type = number_in(lowest->header, "surface1Type", AT_GROUND);
    const double value = number_in(lowest->header, "surface1Value", 0);
    if (type != AT_GROUND && !(type == ABOVE_GROUND && value == usual_height_m)) {
        ww_note_wind(input, "is read at its lowest level, %g%s, which is taken as the wind at 10 m",
                     value, type == AT_PRESSURE ? " Pa" : (type == ABOVE_GROUND ? " m" : ""));
    }
}

static ww_status read_records(const ww_wind_input *input, const json_t *list, ww_arena *scratch) {
    const size_t count = json_array_size(list);
    if (count > MOST_RECORDS) {
        return ww_refuse_wind(input, "is past the limit of %d records; give monthly means",
                              MOST_RECORDS);
    }
    record *records = WW_NEW(scratch, record, count + 1);
    if (!records) {
        return ww_fail_memory(input->error);
    }
    const record *lowest = NULL;
    for (size_t i = 0; i < count; i++) {
        records[i] = record_of(json_array_get(list, i));
        if (records[i].parameter == U_WIND && (!lowest || records[i].height < lowest->height)) {
            lowest = &records[i];
        }
    }
    if (!lowest) {
        return ww_refuse_wind(input, "holds no wind; it needs a list of records with a header and "
                                     "data, of parameterNumber 2 for u and 3 for v");
    }
    layout grid = {0};
    WW_TRY(read_layout(input, lowest, &grid));
    const ww_file_axis lat = even_axis(grid.rows, grid.first_lat_deg, grid.lat_step_deg, scratch);
    const ww_file_axis lon =
        even_axis(grid.columns, grid.first_lon_deg, grid.lon_step_deg, scratch);
    if (scratch->failed) {
        return ww_fail_memory(input->error);
    }
    ww_wind_means means;
    note_level(input, lowest);
    WW_TRY(ww_start_wind_means(&means, input, lat, lon, scratch));
    WW_TRY(add_level(&means, &grid, records, count, lowest->height));
    return ww_finish_wind_means(&means);
}

typedef struct feed {
    const ww_wind_input *input;
    const char *bytes;
    size_t count, given, next_report;
    ww_status status;
} feed;

static size_t feed_parser(void *buffer, size_t room, void *context) {
    const size_t report_bytes = 1 << 18;
    feed *from = context;
    if (from->status == WW_OK && from->given >= from->next_report) {
        from->next_report += report_bytes;
        from->status =
            ww_report(from->input->progress, WW_WIND_READING_STEP,
                      (double)from->given / (double)(from->count + 1), from->input->error);
    }
    const size_t count = from->status == WW_OK ? MIN(room, from->count - from->given) : 0;
    memcpy(buffer, from->bytes + from->given, count);
    from->given += count;
    return count;
}

ww_status ww_parse_json_wind(const ww_wind_input *input, const char *bytes, size_t count) {
    if (count > (size_t)MOST_MEGABYTES << 20) {
        return ww_refuse_wind(input, "is past the limit of %d MB for JSON; give it as NetCDF",
                              MOST_MEGABYTES);
    }
    feed from = {input, bytes, .count = count};
    json_error_t fault;
    json_auto_t *list = json_load_callback(feed_parser, &from, JSON_DECODE_INT_AS_REAL, &fault);
    WW_TRY(from.status);
    if (!list) {
        return ww_refuse_wind(input, "is cut short or is not JSON (line %d: %s); get it again",
                              fault.line, fault.text);
    }
    ww_arena scratch = {0};
    const ww_status status = read_records(input, list, &scratch);
    ww_arena_free(&scratch);
    return status;
}
