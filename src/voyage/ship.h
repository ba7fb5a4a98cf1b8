// How fast a ship gets along a course, in a wind that varies about its mean.
#ifndef WW_VOYAGE_SHIP_H
#define WW_VOYAGE_SHIP_H

#include "base/planet.h"
#include "voyage/voyage.h"

#define WW_M_PER_S_PER_KNOT 0.514444F

enum {
    WW_SHIP_ANGLES = 48, // all round, from dead downwind
    WW_MEAN_WINDS = 25,
    WW_SPREADS = 8
};

// The most way that the ship can make toward each angle, whatever it then makes sideways. These
// are the sides of the convex hull of its polar, so tacking is part of them.
typedef struct ww_headway {
    float m_per_s[WW_SHIP_ANGLES];
} ww_headway;

typedef struct ww_polars {
    float cos[WW_SHIP_ANGLES], sin[WW_SHIP_ANGLES];
    ww_headway in[WW_MEAN_WINDS][WW_SPREADS];
} ww_polars;

void ww_find_polars(ww_ship ship, ww_polars *polars);

// Vectors point east and north.
typedef struct ww_conditions {
    float wind_m_per_s[2];
    float spread_m_per_s; // the standard deviation of each part of the wind
    float current_m_per_s[2];
    float ice; // the share of the sea
} ww_conditions;

// The time to sail a straight course over the ground. It is always finite.
float ww_sailing_seconds(const ww_polars *polars, const ww_conditions *sea, float east_m,
                         float north_m);

// Pack ice so close that no ship of wood goes in.
static inline bool ww_is_icebound(float ice) {
    return ice > 0.5F;
}

#endif
