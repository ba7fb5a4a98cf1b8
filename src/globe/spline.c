#include "globe/spline.h"

#include "grid/grid.h"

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
    ww_months value = {0};
    for (int i = 0; i < 4; i++) {
        const ww_months *cell = &taps->row[i][(column + taps->turn[i]) % WW_GLOBE_COLUMNS];
        WW_EACH_LANE(m) {
            value.in[m] += taps->weight[i] * cell->in[m];
        }
    }
    return value;
}

WW_VECTORISED void ww_field_ring(const ww_field *field, ww_field_kind kind, double lat_deg,
                                 ww_months ring[WW_GLOBE_COLUMNS]) {
    const row_taps taps = rows_at(field, kind, lat_deg);
    for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
        ring[column] = column_at(&taps, column);
    }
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
