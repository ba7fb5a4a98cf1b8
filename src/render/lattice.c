#include "render/lattice.h"

#include <string.h>

ww_lattice ww_lattice_new(ww_arena *arena, int width, int height, ww_bounds bounds) {
    ww_lattice lattice = {width, height, bounds, ww_bounds_wrap(bounds), NULL};
    lattice.values = WW_NEW(arena, float, ww_lattice_count(&lattice));
    return lattice;
}

ww_lattice ww_lattice_like(ww_arena *arena, const ww_lattice *model) {
    return ww_lattice_new(arena, model->width, model->height, model->bounds);
}

ww_lattice ww_lattice_over(ww_arena *arena, const ww_frame *frame, double cell_pt) {
    return ww_lattice_new(arena, (int)ceil(frame->width_pt / cell_pt),
                          (int)ceil(frame->height_pt / cell_pt), frame->bounds);
}

ww_lattice ww_fine_lattice_over(ww_arena *arena, const ww_frame *frame) {
    const double finest_pt = 2.5;
    const double finest_px = 1.5;
    return ww_lattice_over(arena, frame, fmax(finest_pt, finest_px / frame->px_per_pt));
}

ww_lat_lon ww_lattice_place(const ww_lattice *lattice, int column, int row) {
    const ww_bounds *bounds = &lattice->bounds;
    return (ww_lat_lon){
        bounds->north_deg - (bounds->north_deg - bounds->south_deg) * (row + 0.5) / lattice->height,
        bounds->west_deg + (bounds->east_deg - bounds->west_deg) * (column + 0.5) / lattice->width};
}

ww_span ww_lattice_range(const ww_lattice *lattice) {
    ww_span range = {INFINITY, -INFINITY};
    for (size_t cell = 0; cell < ww_lattice_count(lattice); cell++) {
        range.low = ww_min(range.low, lattice->values[cell]);
        range.high = ww_max(range.high, lattice->values[cell]);
    }
    return range;
}

void ww_lattice_copy(ww_lattice *to, const ww_lattice *from) {
    memcpy(to->values, from->values, ww_lattice_count(from) * sizeof(float));
}

static void blur_across(ww_lattice *to, const ww_lattice *from, int radius) {
    const double share = 1.0 / (2 * radius + 1);
#pragma omp parallel for
    for (int row = 0; row < from->height; row++) {
        const float *source = ww_lattice_row(from, row);
        float *target = ww_lattice_row(to, row);
        double sum = 0;
        for (int column = -radius; column < radius; column++) {
            sum += source[ww_lattice_column(from, column)];
        }
        for (int column = 0; column < from->width; column++) {
            sum += source[ww_lattice_column(from, column + radius)];
            target[column] = (float)(sum * share);
            sum -= source[ww_lattice_column(from, column - radius)];
        }
    }
}

enum {
    STRIP_COLUMNS = 256 // summed side by side, so that memory is read along its rows
};

static void blur_strip_down(ww_lattice *to, const ww_lattice *from, int radius, int first) {
    const double share = 1.0 / (2 * radius + 1);
    const int count = ww_clamp_int(from->width - first, 0, STRIP_COLUMNS);
    const int last_row = from->height - 1;
    double sums[STRIP_COLUMNS] = {0};
    for (int row = -2 * radius; row <= last_row; row++) {
        const float *entering =
            ww_lattice_row(from, ww_clamp_int(row + radius, 0, last_row)) + first;
        for (int column = 0; column < count; column++) {
            sums[column] += entering[column];
        }
        if (row < 0) {
            continue;
        }
        const float *leaving =
            ww_lattice_row(from, ww_clamp_int(row - radius, 0, last_row)) + first;
        float *target = ww_lattice_row(to, row) + first;
        for (int column = 0; column < count; column++) {
            target[column] = (float)(sums[column] * share);
            sums[column] -= leaving[column];
        }
    }
}

void ww_lattice_blur(ww_lattice *lattice, int radius, ww_lattice *scratch) {
    blur_across(scratch, lattice, radius);
#pragma omp parallel for
    for (int first = 0; first < lattice->width; first += STRIP_COLUMNS) {
        blur_strip_down(lattice, scratch, radius, first);
    }
}

static void spline_weights(float t, float weights[4]) {
    weights[0] = 0.5F * t * (t * (2 - t) - 1);
    weights[1] = 0.5F * (t * t * (3 * t - 5) + 2);
    weights[2] = 0.5F * t * (t * (4 - 3 * t) + 1);
    weights[3] = 0.5F * t * t * (t - 1);
}

static void spline_slopes(float t, float weights[4]) {
    weights[0] = 0.5F * (t * (4 - 3 * t) - 1);
    weights[1] = 0.5F * t * (9 * t - 10);
    weights[2] = 0.5F * (t * (8 - 9 * t) + 1);
    weights[3] = 0.5F * t * (3 * t - 2);
}

ww_taps ww_taps_at(const ww_lattice *lattice, ww_lat_lon place) {
    const ww_bounds *bounds = &lattice->bounds;
    const double x =
        (place.lon_deg - bounds->west_deg) / (bounds->east_deg - bounds->west_deg) * lattice->width;
    const double y = (bounds->north_deg - place.lat_deg) / (bounds->north_deg - bounds->south_deg) *
                     lattice->height;
    const int column = (int)floor(x - 0.5);
    const int row = (int)floor(y - 0.5);
    ww_taps taps;
    taps.across_share = (float)(x - 0.5 - column);
    taps.down_share = (float)(y - 0.5 - row);
    for (int tap = 0; tap < 4; tap++) {
        taps.columns[tap] = ww_lattice_column(lattice, column + tap - 1);
        taps.rows[tap] = ww_clamp_int(row + tap - 1, 0, lattice->height - 1);
    }
    spline_weights(taps.across_share, taps.across);
    spline_weights(taps.down_share, taps.down);
    return taps;
}

static float weighted_sum(const ww_lattice *lattice, const ww_taps *taps, const float across[4],
                          const float down[4]) {
    const int *columns = taps->columns;
    float sum = 0;
    for (int tap = 0; tap < 4; tap++) {
        const float *row = ww_lattice_row(lattice, taps->rows[tap]);
        sum += down[tap] * ((across[0] * row[columns[0]] + across[1] * row[columns[1]]) +
                            (across[2] * row[columns[2]] + across[3] * row[columns[3]]));
    }
    return sum;
}

float ww_lattice_read(const ww_lattice *lattice, const ww_taps *taps) {
    return weighted_sum(lattice, taps, taps->across, taps->down);
}

ww_point ww_lattice_slope(const ww_lattice *lattice, const ww_taps *taps) {
    float across[4];
    float down[4];
    spline_slopes(taps->across_share, across);
    spline_slopes(taps->down_share, down);
    return (ww_point){weighted_sum(lattice, taps, across, taps->down),
                      weighted_sum(lattice, taps, taps->across, down)};
}
