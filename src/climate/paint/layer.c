// Reading a layer between its pixels.
#include "climate/paint/layer.h"

#include "base/geodesy.h"
#include "base/maths.h"

enum {
    CORNERS = 4
};

typedef struct corners {
    size_t pixels[CORNERS];
    float weights[CORNERS];
} corners;

static corners corners_at(const ww_paint_layer *layer, ww_bounds bounds, double lat_deg,
                          double lon_deg) {
    const double east = ww_share_east(bounds, lon_deg);
    const double south = ww_share_south(bounds, lat_deg);
    const double x = ww_clamp_double(east, 0, 1) * layer->width - 0.5;
    const double y = ww_clamp_double(south, 0, 1) * layer->height - 0.5;
    const int left = (int)floor(x);
    const int top = (int)floor(y);
    const bool wraps = ww_bounds_wrap(bounds);
    corners round;
    for (int corner = 0; corner < CORNERS; corner++) {
        const int column = left + corner % 2;
        const int row = top + corner / 2;
        round.weights[corner] = (float)((1 - fabs(x - column)) * (1 - fabs(y - row)));
        round.pixels[corner] = (size_t)ww_clamp_int(row, 0, layer->height - 1) * layer->width +
                               ww_index_within(column, layer->width, wraps);
    }
    return round;
}

float ww_amount_at(const ww_paint_layer *layer, ww_bounds bounds, double lat_deg, double lon_deg) {
    if (!layer->amounts) {
        return 0;
    }
    const corners round = corners_at(layer, bounds, lat_deg, lon_deg);
    float amount = 0;
    for (int corner = 0; corner < CORNERS; corner++) {
        amount += round.weights[corner] * (float)layer->amounts[round.pixels[corner]];
    }
    return amount / WW_FULL_AMOUNT;
}

// The corners vote, which rounds off the steps of a coarse painting and invents no mark.
uint8_t ww_mark_at(const ww_paint_layer *layer, ww_bounds bounds, double lat_deg, double lon_deg) {
    if (!layer->marks) {
        return WW_MARK_BLANK;
    }
    const corners round = corners_at(layer, bounds, lat_deg, lon_deg);
    float votes[WW_MARK_UNKNOWN + 1] = {0};
    uint8_t winner = WW_MARK_BLANK;
    for (int corner = 0; corner < CORNERS; corner++) {
        const uint8_t mark = layer->marks[round.pixels[corner]];
        votes[mark] += round.weights[corner];
        winner = votes[mark] > votes[winner] ? mark : winner;
    }
    return winner == WW_MARK_UNKNOWN ? WW_MARK_BLANK : winner;
}
