#include "formats/wind/wind.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/geodesy.h"
#include "base/units.h"
#include "formats/gis/gis.h"

WW_VPRINTF(1) static char *one_line(const char *format, va_list arguments) {
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    return ww_printable_line(words);
}

ww_status ww_refuse_wind(const ww_wind_input *input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = one_line(format, arguments);
    va_end(arguments);
    return ww_fail(input->error, WW_BAD_FILE, "'%s' %s", input->file->name, words);
}

void ww_note_wind(const ww_wind_input *input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = one_line(format, arguments);
    va_end(arguments);
    ww_remark(&input->wind->notes, "'%s' %s", input->file->name, words);
}

ww_status ww_wind_unit(const ww_wind_input *input, const char *name, const char *units,
                       double *m_per_s) {
    static const struct {
        const char *pattern;
        double m_per_s;
    } known[] = {
        {"^(m|met(er|re)s?)((/|per)(s|sec|second)|(s|sec|second)-1|ps)$", 1},
        {"^(knots?|kts?|kn)$", 1852.0 / 3600},
        {"^(km((/|per)(h|hr|hour)|(h|hr|hour)-1)|kph|kmh)$", 1000.0 / 3600},
        {"^(mph|mi(les?)?(/|per)(h|hr|hour))$", 1000 * WW_KM_PER_MILE / 3600},
        {"^cm(/s|/sec|s-1)$", 0.01},
    };
    *m_per_s = 1;
    g_autoptr(GString) bare = g_string_new(NULL);
    for (const char *letter = units; *letter; letter++) {
        if (!strchr(" .*^_", *letter)) {
            g_string_append_c(bare, g_ascii_tolower(*letter));
        }
    }
    if (bare->len == 0) {
        ww_note_wind(input, "gives %s no unit, so it is taken as m/s", name);
        return WW_OK;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_regex_match_simple(known[i].pattern, bare->str, G_REGEX_RAW, 0)) {
            *m_per_s = known[i].m_per_s;
            return WW_OK;
        }
    }
    return ww_refuse_wind(input, "gives %s in '%.40s'; give it in m/s, cm/s, km/h, mph or knots",
                          name, units);
}

ww_status ww_decode_wind(const ww_file *file, const ww_opener *opener, ww_file_wind *wind,
                         const ww_progress *progress, ww_error *error) {
    const ww_wind_input *input = &(ww_wind_input){file, opener, progress, wind, error};
    const ww_text content = {(const char *)file->bytes, file->count};
    if (ww_starts_with(content, "CDF") || ww_starts_with(content, "\x89HDF")) {
        const char *needed = ww_load_netcdf();
        return needed
                   ? ww_refuse_wind(input,
                                    "is NetCDF, which needs %s; save the wind as grib2json's JSON",
                                    needed)
                   : ww_read_netcdf_wind(input);
    }
    if (ww_starts_with(content, "GRIB")) {
        return ww_refuse_wind(input, "is GRIB; download it as NetCDF, or convert it with "
                                     "'cdo -f nc copy' or grib2json");
    }
    if (ww_starts_with(content, "PK") || ww_starts_with(content, "\x1f\x8b")) {
        return ww_refuse_wind(input, "is an archive; unpack it, or save the wind as NetCDF");
    }
    const ww_text text = ww_trim(ww_without_byte_order_mark(content));
    if (ww_starts_with(text, "[") || ww_starts_with(text, "{")) {
        return ww_parse_json_wind(input, text.start, text.length);
    }
    return ww_refuse_wind(input, "is neither NetCDF nor JSON; give --wind-file one of those");
}

static const double farthest_day = 2e9;
static const double seconds_per_day = 86400;

static double leap_days_before(ww_cf_calendar calendar, double year) {
    const double julian = floor((year - 1) / 4);
    const double lead_days = 2; // which makes the two calendars agree in the third century
    switch (calendar) {
    case WW_CF_JULIAN:
        return julian;
    case WW_CF_GREGORIAN:
        return julian - floor((year - 1) / 100) + floor((year - 1) / 400) + lead_days;
    default:
        return calendar == WW_CF_366_DAYS ? year : 0;
    }
}

// The number of the first day of a month, which is counted from January of the year 0.
static double first_day_of(ww_cf_calendar calendar, double months) {
    static const int days_before[WW_MONTHS] = {0,   31,  59,  90,  120, 151,
                                               181, 212, 243, 273, 304, 334};
    const double first_gregorian_month = 1582 * WW_MONTHS + 10;
    if (calendar == WW_CF_360_DAYS) {
        return 30 * months;
    }
    if (calendar == WW_CF_STANDARD) {
        calendar = months < first_gregorian_month ? WW_CF_JULIAN : WW_CF_GREGORIAN;
    }
    const double year = floor(months / WW_MONTHS);
    const int month = (int)(months - WW_MONTHS * year);
    return 365 * year + days_before[month] + leap_days_before(calendar, year + (month > 1));
}

static bool find_calendar(const char *name, ww_cf_calendar *calendar) {
    static const struct {
        const char *name;
        ww_cf_calendar calendar;
    } known[] = {
        {"", WW_CF_STANDARD},          {"standard", WW_CF_STANDARD},
        {"gregorian", WW_CF_STANDARD}, {"proleptic_gregorian", WW_CF_GREGORIAN},
        {"julian", WW_CF_JULIAN},      {"noleap", WW_CF_365_DAYS},
        {"365_day", WW_CF_365_DAYS},   {"all_leap", WW_CF_366_DAYS},
        {"366_day", WW_CF_366_DAYS},   {"360_day", WW_CF_360_DAYS},
        {"360", WW_CF_360_DAYS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_ascii_strcasecmp(name, known[i].name) == 0) {
            *calendar = known[i].calendar;
            return true;
        }
    }
    return false;
}

// Months and years are counted in the calendar whose months are all alike.
static bool find_unit(const char *word, ww_time_scale *scale) {
    static const struct {
        const char *start;
        double seconds;
        bool even_months;
    } known[] = {{"nanos", 1e-9, false}, {"micros", 1e-6, false},   {"millis", 1e-3, false},
                 {"s", 1, false},        {"min", 60, false},        {"h", 3600, false},
                 {"d", 86400, false},    {"mon", 30 * 86400, true}, {"y", 360 * 86400, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_str_has_prefix(word, known[i].start) && !g_str_has_prefix(word, "step")) {
            scale->days_per_unit = known[i].seconds / seconds_per_day;
            scale->calendar = known[i].even_months ? WW_CF_360_DAYS : scale->calendar;
            return true;
        }
    }
    return false;
}

bool ww_parse_time_scale(const char *units, const char *calendar, ww_time_scale *scale) {
    enum {
        UNIT = 1,
        YEAR,
        MONTH,
        DAY,
        HOUR,
        MINUTE,
        PARTS
    };
    g_autofree char *text = g_ascii_strdown(units, -1);
    g_autoptr(GRegex) form = g_regex_new("^ *([a-z]+) +since +(-?\\d{1,6})-(\\d\\d?)"
                                         "(?:-(\\d\\d?)(?:[ t]+(\\d\\d?)(?::(\\d\\d?))?)?)?",
                                         G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, text, 0, &match)) {
        return false;
    }
    double parts[PARTS] = {0};
    for (int part = YEAR; part < PARTS; part++) {
        g_autofree char *digits = g_match_info_fetch(match, part);
        parts[part] = digits ? g_ascii_strtod(digits, NULL) : 0;
    }
    g_autofree char *unit = g_match_info_fetch(match, UNIT);
    if (!find_calendar(calendar, &scale->calendar) || !find_unit(unit, scale) || parts[MONTH] < 1 ||
        parts[MONTH] > WW_MONTHS) {
        return false;
    }
    const double last_day = scale->calendar == WW_CF_360_DAYS ? 30 : 31;
    scale->start_day = first_day_of(scale->calendar, WW_MONTHS * parts[YEAR] + parts[MONTH] - 1) +
                       fmin(fmax(parts[DAY], 1), last_day) - 1 +
                       (3600 * parts[HOUR] + 60 * parts[MINUTE]) / seconds_per_day;
    return true;
}

int ww_month_of_time(const ww_time_scale *scale, double time) {
    // A month's first moment must not be rounded into the month before.
    const double day = scale->start_day + time * scale->days_per_unit + 1 / seconds_per_day;
    if (!(fabs(day) < farthest_day)) {
        return -1;
    }
    const double cycle_months = 400 * WW_MONTHS;
    const double month_days =
        (first_day_of(scale->calendar, -cycle_months) - first_day_of(scale->calendar, 0)) /
        -cycle_months;
    double months = floor(day / month_days);
    while (first_day_of(scale->calendar, months) > day) {
        months--;
    }
    while (first_day_of(scale->calendar, months + 1) <= day) {
        months++;
    }
    return (int)(months - WW_MONTHS * floor(months / WW_MONTHS));
}

static const double same_place_deg = 1e-4; // single precision is about this far out at 360

typedef struct line {
    double deg;
    int in_file;
} line;

// The file's rows or columns, in rising order.
typedef struct sorted_axis {
    line *lines;
    int count, distinct;
    bool wraps;
} sorted_axis;

static int compare_lines(const void *one, const void *other) {
    const double difference = ((const line *)one)->deg - ((const line *)other)->deg;
    return (difference > 0) - (difference < 0);
}

static bool starts_place(const sorted_axis *axis, int i) {
    return i == 0 || axis->lines[i].deg - axis->lines[i - 1].deg > same_place_deg;
}

static void sort_lines(sorted_axis *axis) {
    qsort(axis->lines, axis->count, sizeof(line), compare_lines);
    axis->distinct = 0;
    for (int i = 0; i < axis->count; i++) {
        axis->distinct += starts_place(axis, i);
    }
}

// Longitudes lie on a circle. They go all round it, or else begin after their widest gap.
static void open_circle(sorted_axis *axis) {
    const double uneven = 1.5;
    double widest_deg = 0;
    double next_widest_deg = 0;
    int first = 0;
    for (int i = 0; i < axis->count; i++) {
        const double before_deg =
            i > 0 ? axis->lines[i - 1].deg : axis->lines[axis->count - 1].deg - 360;
        const double gap_deg = axis->lines[i].deg - before_deg;
        next_widest_deg = fmax(next_widest_deg, fmin(gap_deg, widest_deg));
        first = gap_deg > widest_deg ? i : first;
        widest_deg = fmax(widest_deg, gap_deg);
    }
    axis->wraps = widest_deg < uneven * next_widest_deg;
    for (int i = 0; i < first && !axis->wraps; i++) {
        axis->lines[i].deg += 360;
    }
    sort_lines(axis);
}

static ww_status sort_axis(const ww_wind_input *input, ww_file_axis given, bool is_lon,
                           sorted_axis *axis, ww_arena *scratch) {
    const char *noun = is_lon ? "longitude" : "latitude";
    const double farthest_deg = is_lon ? 720 : 90.5; // a rounded step may carry past the pole
    *axis = (sorted_axis){WW_NEW(scratch, line, given.count), .count = given.count};
    if (!axis->lines) {
        return ww_fail_memory(input->error);
    }
    for (int i = 0; i < given.count; i++) {
        const double deg = given.deg[i];
        if (!(fabs(deg) <= farthest_deg)) {
            return ww_refuse_wind(input, "has a %s of %g; give a grid in degrees", noun, deg);
        }
        const double turns = is_lon ? floor((deg + 180 + same_place_deg) / 360) : 0;
        axis->lines[i] = (line){deg - 360 * turns, i};
    }
    sort_lines(axis);
    if (axis->distinct < 2) {
        return ww_refuse_wind(input, "has fewer than two %ss; give a grid, or use --wind", noun);
    }
    if (is_lon) {
        open_circle(axis);
    }
    return WW_OK;
}

// Each `merged` places in turn become one, at their mean.
static ww_wind_axis merge_axis(const sorted_axis *axis, int merged, int *index_of,
                               ww_arena *arena) {
    merged = merged < axis->distinct ? merged : axis->distinct - 1;
    const int count = (axis->distinct + merged - 1) / merged;
    double *deg = WW_NEW(arena, double, count);
    for (int i = 0, place = -1; deg && i < axis->count; i++) {
        if (starts_place(axis, i)) {
            place++;
            double *mean_deg = &deg[place / merged];
            *mean_deg += (axis->lines[i].deg - *mean_deg) / (place % merged + 1);
        }
        index_of[axis->lines[i].in_file] = place / merged;
    }
    return (ww_wind_axis){count, deg, axis->wraps};
}

// Half a step beyond an end of the axis. Gaussian latitudes stop a little more short of a pole.
static double edge_deg(double end_deg, double inner_deg, bool is_lat) {
    const double step_deg = end_deg - inner_deg;
    const bool at_pole =
        is_lat && (end_deg + step_deg) * copysign(1, step_deg) > 90 + same_place_deg;
    return at_pole ? copysign(90, step_deg) : end_deg + step_deg / 2;
}

static ww_bounds bounds_of(const ww_wind_axis *lat, const ww_wind_axis *lon) {
    const double west_deg = edge_deg(lon->deg[0], lon->deg[1], false);
    const double east_deg = edge_deg(lon->deg[lon->count - 1], lon->deg[lon->count - 2], false);
    return (ww_bounds){edge_deg(lat->deg[0], lat->deg[1], true),
                       edge_deg(lat->deg[lat->count - 1], lat->deg[lat->count - 2], true),
                       lon->wraps ? -180 : west_deg,
                       lon->wraps ? 180 : fmin(east_deg, west_deg + 360)};
}

ww_status ww_start_wind_means(ww_wind_means *means, const ww_wind_input *input, ww_file_axis lat,
                              ww_file_axis lon, ww_arena *scratch) {
    sorted_axis rows;
    sorted_axis columns;
    WW_TRY(sort_axis(input, lat, false, &rows, scratch));
    WW_TRY(sort_axis(input, lon, true, &columns, scratch));
    *means = (ww_wind_means){input, WW_NEW(scratch, int, lat.count),
                             .column_of = WW_NEW(scratch, int, lon.count)};
    if (scratch->failed) {
        return ww_fail_memory(input->error);
    }
    const int merged =
        (int)ceil(sqrt((double)rows.distinct * columns.distinct / WW_MOST_KEPT_WIND_POINTS));
    ww_arena *arena = &input->wind->arena;
    ww_wind_grid *grid = &input->wind->grid;
    grid->lat = merge_axis(&rows, merged, means->row_of, arena);
    grid->lon = merge_axis(&columns, merged, means->column_of, arena);
    means->columns = grid->lon.count;
    means->sums = WW_NEW(arena, ww_wind_sample, grid->lat.count * grid->lon.count);
    means->counts = WW_NEW(scratch, ww_months, grid->lat.count * grid->lon.count);
    if (arena->failed || scratch->failed) {
        return ww_fail_memory(input->error);
    }
    grid->bounds = bounds_of(&grid->lat, &grid->lon);
    if (merged > 1) {
        ww_note_wind(input, "has more than %d points, so they are averaged %d by %d",
                     WW_MOST_KEPT_WIND_POINTS, merged, merged);
    }
    return WW_OK;
}

// How many months away the next one with a value is, going forward (1) or back (-1).
static int months_to_known(const ww_months *counts, int month, int way) {
    int steps = 1;
    while (counts->in[(month + WW_MONTHS + way * steps) % WW_MONTHS] == 0) {
        steps++;
    }
    return steps;
}

static void complete_year(ww_months *sums, const ww_months *counts) {
    WW_EACH_MONTH(m) {
        sums->in[m] /= ww_max(counts->in[m], 1);
    }
    WW_EACH_MONTH(m) {
        if (counts->in[m] == 0) {
            const int back = months_to_known(counts, m, -1);
            const int on = months_to_known(counts, m, 1);
            sums->in[m] = ww_mix(sums->in[(m + WW_MONTHS - back) % WW_MONTHS],
                                 sums->in[(m + on) % WW_MONTHS], (float)back / (float)(back + on));
        }
    }
}

// Returns how many have a wind.
static int note_months(const ww_wind_input *input, const ww_months *counts) {
    char names[WW_WORDS_BYTES] = "";
    int known = 0;
    WW_EACH_MONTH(m) {
        if (counts->in[m] > 0) {
            ww_append(names, sizeof names, "%s%s", known++ ? ", " : "", ww_month_name(m + 1));
        }
    }
    if (known == 1) {
        ww_note_wind(input, "has no seasons, so its wind, with any storms in it, blows all year");
    } else if (known < WW_MONTHS) {
        ww_note_wind(input, "holds only %s; the other months are interpolated", names);
    }
    return known;
}

// Returns whether it covers enough of the planet to drive the gyres.
static bool note_coverage(const ww_wind_input *input, double missing_share) {
    const double gyres_end_deg = 60;
    const double few_missing = 0.05;
    const ww_bounds bounds = input->wind->grid.bounds;
    if (!ww_bounds_are_globe(bounds)) {
        ww_note_wind(input, "spans %s; beyond that it fades into the planet's own wind",
                     ww_bounds_in_words(bounds).text);
    }
    if (missing_share > 0) {
        ww_note_wind(input, "has no wind at %.0f%% of its points; the planet's own blows there",
                     ceil(100 * missing_share));
    }
    return ww_bounds_wrap(bounds) && bounds.south_deg <= -gyres_end_deg &&
           bounds.north_deg >= gyres_end_deg && missing_share < few_missing;
}

ww_status ww_finish_wind_means(const ww_wind_means *means) {
    const int seasons = 4;
    const ww_wind_input *input = means->input;
    ww_wind_grid *grid = &input->wind->grid;
    const int points = grid->lat.count * grid->lon.count;
    ww_months most_counts = {0};
    int missing = 0;
    for (int point = 0; point < points; point++) {
        const ww_months *counts = &means->counts[point];
        if (ww_months_max(counts) == 0) {
            missing++;
            continue;
        }
        complete_year(&means->sums[point].u_m_per_s, counts);
        complete_year(&means->sums[point].v_m_per_s, counts);
        means->sums[point].share = 1;
        WW_EACH_MONTH(m) {
            most_counts.in[m] = ww_max(most_counts.in[m], counts->in[m]);
        }
    }
    if (missing == points) {
        return ww_refuse_wind(input, "holds only missing values; give a file with winds in it");
    }
    const bool has_seasons = note_months(input, &most_counts) >= seasons;
    grid->drives_currents = note_coverage(input, (double)missing / points) && has_seasons;
    grid->points = means->sums;
    ww_note_wind(input,
                 "replaces the planet's wind%s; the pressure, subtropical highs and storm tracks "
                 "stay the planet's own",
                 grid->drives_currents ? " and drives its currents" : "");
    return WW_OK;
}
