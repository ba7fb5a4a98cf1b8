// Reading the globe between its cells, by cubic B-splines. They are smooth across cells, the date
// line and the poles, and never overshoot, so rain stays positive.
#ifndef WW_GLOBE_SPLINE_H
#define WW_GLOBE_SPLINE_H

#include "globe/field.h"

typedef struct ww_spline {
    int index[4];
    float weight[4];
} ww_spline;

// A vector's components change sign beyond a pole.
typedef enum ww_field_kind {
    WW_SCALAR,
    WW_COMPONENT,
} ww_field_kind;

ww_spline ww_lon_spline(double lon_deg);

// `ring` has a value for each of the globe's columns.
WW_INLINE ww_months ww_ring_at(const ww_months *ring, const ww_spline *spline) {
    ww_months value;
    WW_EACH_LANE(m) {
        value.in[m] = spline->weight[0] * ring[spline->index[0]].in[m] +
                      spline->weight[1] * ring[spline->index[1]].in[m] +
                      spline->weight[2] * ring[spline->index[2]].in[m] +
                      spline->weight[3] * ring[spline->index[3]].in[m];
    }
    return value;
}

void ww_field_ring(const ww_field *field, ww_field_kind kind, double lat_deg,
                   ww_months ring[WW_GLOBE_COLUMNS]);
ww_months ww_field_at(const ww_field *field, ww_field_kind kind, double lat_deg, double lon_deg);

#endif
