// Arithmetic on monthly fields over the globe, and reading them between cells.
#include "globe/state.h"
#include "grid/grid.h"

ww_sphere ww_make_sphere(double radius_km) {
    ww_sphere sphere = {.dy_m = (float)(1000 * radius_km * WW_GLOBE_CELL_DEG * WW_RAD_PER_DEG)};
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        const double lat_rad = ww_row_lat_deg(row) * WW_RAD_PER_DEG;
        const double edge_rad = lat_rad - WW_GLOBE_CELL_DEG * WW_RAD_PER_DEG / 2;
        sphere.sin_lat[row] = (float)sin(lat_rad);
        sphere.cos_lat[row] = (float)cos(lat_rad);
        sphere.cos_south_edge[row] = row + 1 < WW_GLOBE_ROWS ? (float)cos(edge_rad) : 0;
        sphere.dx_m[row] = sphere.dy_m * sphere.cos_lat[row];
    }
    return sphere;
}

WW_VECTORISED void ww_zonal_mean(const ww_field *field, ww_zonal_field *mean) {
    WW_EACH_ROW(row) {
        ww_months sum = {0};
        for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
            WW_EACH_LANE(m) {
                sum.in[m] += field->at[row * WW_GLOBE_COLUMNS + column].in[m] / WW_GLOBE_COLUMNS;
            }
        }
        mean->at[row] = sum;
    }
}

ww_months ww_zonal_at(const ww_zonal_field *field, double lat_deg) {
    const float down =
        ww_clamp((float)(90 - lat_deg) / WW_GLOBE_CELL_DEG - 0.5F, 0, WW_GLOBE_ROWS - 1);
    const int row = ww_clamp_int((int)down, 0, WW_GLOBE_ROWS - 2);
    ww_months value;
    WW_EACH_LANE(m) {
        value.in[m] = ww_mix(field->at[row].in[m], field->at[row + 1].in[m], down - (float)row);
    }
    return value;
}

WW_VECTORISED void ww_remove_zonal_mean(ww_field *field) {
    ww_zonal_field mean;
    ww_zonal_mean(field, &mean);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            field->at[cell].in[m] -= mean.at[ww_row_of(cell)].in[m];
        }
    }
}

// A one-sided running mean along a line, in which each step back counts `decay` times less.
WW_INLINE void running_mean(const ww_months *line, int stride, int count, float decay,
                            ww_months start, ww_months *means) {
    const ww_months *before = &start;
    for (int i = 0; i < count; before = &means[i++]) {
        WW_EACH_LANE(m) {
            means[i].in[m] =
                (1 - decay) * line[(ptrdiff_t)i * stride].in[m] + decay * before->in[m];
        }
    }
}

// The same from the state that a ring would be in after endless turns, or from a line's first
// value.
WW_INLINE void one_sided_blur(const ww_months *line, int stride, int count, float decay, bool ring,
                              ww_months *means) {
    ww_months start = line[0];
    if (ring) {
        running_mean(line, stride, count, decay, (ww_months){0}, means);
        const float one_turn = 1 - powf(decay, (float)count);
        WW_EACH_LANE(m) {
            start.in[m] = means[count - 1].in[m] / one_turn;
        }
    }
    running_mean(line, stride, count, decay, start, means);
}

WW_VECTORISED static void blur_line(ww_months *line, int stride, int count, float decay,
                                    bool ring) {
    ww_months forward[WW_GLOBE_COLUMNS];
    ww_months backward[WW_GLOBE_COLUMNS];
    one_sided_blur(line, stride, count, decay, ring, forward);
    one_sided_blur(line + (ptrdiff_t)(count - 1) * stride, -stride, count, decay, ring, backward);
    const float to_unit_weight = 1 / (1 + decay);
    for (int i = 0; i < count; i++) {
        ww_months *value = &line[(ptrdiff_t)i * stride];
        WW_EACH_LANE(m) {
            const float both = forward[i].in[m] + backward[count - 1 - i].in[m];
            value->in[m] = (both - (1 - decay) * value->in[m]) * to_unit_weight;
        }
    }
}

void ww_smooth(const ww_sphere *sphere, ww_field *field, float scale_km) {
    const int passes = 2;
    const float variance_m2 = ww_square(1000 * scale_km) / (float)passes;
    for (int pass = 0; pass < passes; pass++) {
        WW_EACH_ROW(row) {
            blur_line(&field->at[(ptrdiff_t)row * WW_GLOBE_COLUMNS], 1, WW_GLOBE_COLUMNS,
                      ww_blur_decay(variance_m2 / ww_square(sphere->dx_m[row])), true);
        }
#pragma omp parallel for
        for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
            blur_line(&field->at[column], WW_GLOBE_COLUMNS, WW_GLOBE_ROWS,
                      ww_blur_decay(variance_m2 / ww_square(sphere->dy_m)), false);
        }
    }
}

WW_VECTORISED void ww_mean_along_rings(const ww_sphere *sphere, const ww_field *field, int step,
                                       float scale_km, ww_field *mean) {
    WW_EACH_ROW(row) {
        const int start = row * WW_GLOBE_COLUMNS + (step > 0 ? WW_GLOBE_COLUMNS - 1 : 0);
        ww_months means[WW_GLOBE_COLUMNS];
        one_sided_blur(&field->at[start], -step, WW_GLOBE_COLUMNS,
                       expf(-sphere->dx_m[row] / (1000 * scale_km)), true, means);
        for (int i = 0; i < WW_GLOBE_COLUMNS; i++) {
            mean->at[start - step * i] = means[i];
        }
    }
}

WW_VECTORISED void ww_gradient(const ww_sphere *sphere, const ww_field *field, ww_field *east,
                               ww_field *north) {
    const ww_months *at = field->at;
    const float per_dy = 0.5F / sphere->dy_m;
    WW_EACH_CELL(cell) {
        const float per_dx = 0.5F / sphere->dx_m[ww_row_of(cell)];
        const ww_months *to_east = &at[ww_cell_east(cell, 1)];
        const ww_months *to_west = &at[ww_cell_east(cell, -1)];
        const ww_months *to_north = &at[ww_cell_north(cell)];
        const ww_months *to_south = &at[ww_cell_south(cell)];
        WW_EACH_LANE(m) {
            east->at[cell].in[m] = (to_east->in[m] - to_west->in[m]) * per_dx;
            north->at[cell].in[m] = (to_north->in[m] - to_south->in[m]) * per_dy;
        }
    }
}

WW_VECTORISED void ww_divergence(const ww_sphere *sphere, const ww_field *east,
                                 const ww_field *north, ww_field *divergence) {
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        const float north_edge = row > 0 ? sphere->cos_south_edge[row - 1] : 0;
        const float south_edge = sphere->cos_south_edge[row];
        const float per_dx = 0.5F / sphere->dx_m[row];
        const ww_months *to_east = &east->at[ww_cell_east(cell, 1)];
        const ww_months *to_west = &east->at[ww_cell_east(cell, -1)];
        const ww_months *to_north = &north->at[ww_cell_north(cell)];
        const ww_months *to_south = &north->at[ww_cell_south(cell)];
        WW_EACH_LANE(m) {
            const float here = north->at[cell].in[m];
            const float northward =
                (to_north->in[m] + here) * north_edge - (to_south->in[m] + here) * south_edge;
            divergence->at[cell].in[m] = (to_east->in[m] - to_west->in[m] + northward) * per_dx;
        }
    }
}

WW_VECTORISED void ww_lag(ww_field *field, float lag_months) {
    // An exponential memory whose mean age is the lag, wrapped round the year.
    const float decay = lag_months / (1 + lag_months);
    const float newest = (1 - decay) / (1 - powf(decay, WW_MONTHS));
    ww_months weight_of[WW_MONTHS];
    WW_EACH_MONTH(from) {
        WW_EACH_MONTH(to) {
            weight_of[from].in[to] = newest * powf(decay, (float)ww_wrap_int(to - from, WW_MONTHS));
        }
    }
    WW_EACH_CELL(cell) {
        ww_months lagged = {0};
        WW_EACH_MONTH(from) {
            const float value = field->at[cell].in[from];
            WW_EACH_LANE(m) {
                lagged.in[m] += value * weight_of[from].in[m];
            }
        }
        field->at[cell] = lagged;
    }
}

void ww_mirror(ww_field *field, float sign) {
    WW_EACH_ROW(row) {
        ww_months *ring = &field->at[(ptrdiff_t)row * WW_GLOBE_COLUMNS];
        for (int west = 0, east = WW_GLOBE_COLUMNS - 1; west < east; west++, east--) {
            WW_EACH_MONTH(m) {
                const float kept = ring[west].in[m];
                ring[west].in[m] = sign * ring[east].in[m];
                ring[east].in[m] = sign * kept;
            }
        }
    }
}

// `position` is in cells, with 0 at the first cell's centre.
static ww_spline spline_at(double position) {
    const int before = (int)floor(position);
    const ww_cubic cubic = ww_b_spline((float)(position - before));
    return (ww_spline){{before - 1, before, before + 1, before + 2},
                       {cubic.of[0], cubic.of[1], cubic.of[2], cubic.of[3]}};
}

ww_spline ww_lon_spline(double lon_deg) {
    ww_spline spline = spline_at((lon_deg + 180) / WW_GLOBE_CELL_DEG - 0.5);
    for (int i = 0; i < 4; i++) {
        spline.index[i] = ww_wrap_int(spline.index[i], WW_GLOBE_COLUMNS);
    }
    return spline;
}

// Four rows. One that lies beyond a pole is the row on this side, half a turn round.
typedef struct row_taps {
    const ww_months *row[4];
    int turn[4];
    float weight[4];
} row_taps;

static row_taps rows_at(const ww_field *field, ww_field_kind kind, double lat_deg) {
    const ww_spline spline =
        spline_at((90 - ww_clamp_double(lat_deg, -90, 90)) / WW_GLOBE_CELL_DEG - 0.5);
    row_taps taps;
    for (int i = 0; i < 4; i++) {
        const int row = spline.index[i];
        const bool beyond = row < 0 || row >= WW_GLOBE_ROWS;
        const int inside = beyond ? WW_GLOBE_ROWS - 1 - ww_wrap_int(row, WW_GLOBE_ROWS) : row;
        taps.row[i] = &field->at[(ptrdiff_t)inside * WW_GLOBE_COLUMNS];
        taps.turn[i] = beyond ? WW_GLOBE_COLUMNS / 2 : 0;
        taps.weight[i] = beyond && kind == WW_COMPONENT ? -spline.weight[i] : spline.weight[i];
    }
    return taps;
}

WW_INLINE ww_months column_at(const row_taps *taps, int column) {
    const ww_months *cell[4];
    for (int i = 0; i < 4; i++) {
        const int turned = column + taps->turn[i];
        cell[i] = &taps->row[i][turned < WW_GLOBE_COLUMNS ? turned : turned - WW_GLOBE_COLUMNS];
    }
    ww_months value;
    WW_EACH_LANE(m) {
        value.in[m] = taps->weight[0] * cell[0]->in[m] + taps->weight[1] * cell[1]->in[m] +
                      taps->weight[2] * cell[2]->in[m] + taps->weight[3] * cell[3]->in[m];
    }
    return value;
}

WW_VECTORISED void ww_field_arc(const ww_field *field, ww_field_kind kind, double lat_deg,
                                ww_globe_arc arc, ww_months ring[WW_GLOBE_COLUMNS]) {
    const row_taps taps = rows_at(field, kind, lat_deg);
    for (int i = arc.first_column; i < arc.first_column + arc.count; i++) {
        const int column = i < WW_GLOBE_COLUMNS ? i : i - WW_GLOBE_COLUMNS;
        ring[column] = column_at(&taps, column);
    }
}

void ww_field_ring(const ww_field *field, ww_field_kind kind, double lat_deg,
                   ww_months ring[WW_GLOBE_COLUMNS]) {
    ww_field_arc(field, kind, lat_deg, (ww_globe_arc){0, WW_GLOBE_COLUMNS}, ring);
}

WW_VECTORISED ww_months ww_field_at(const ww_field *field, ww_field_kind kind, double lat_deg,
                                    double lon_deg) {
    const row_taps taps = rows_at(field, kind, lat_deg);
    ww_spline spline = ww_lon_spline(lon_deg);
    ww_months columns[4];
    for (int i = 0; i < 4; i++) {
        columns[i] = column_at(&taps, spline.index[i]);
        spline.index[i] = i;
    }
    return ww_ring_at(columns, &spline);
}
