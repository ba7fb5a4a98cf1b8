#include "io/read/wind/means.h"

#include <stdlib.h>

#include "base/geodesy.h"
#include "base/text.h"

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
    char names[WW_LABEL_BYTES] = "";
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
