// Snow on the ground, from a month-by-month balance of what falls and what melts.
#ifndef WW_CLIMATE_SNOW_H
#define WW_CLIMATE_SNOW_H

#include "climate/sample.h"

// The water in the snow in the middle of each month, in the second year from bare ground.
ww_months ww_snow_pack_mm(const ww_climate *climate, float warmer_k);

// The share of the ground that it hides in a month, counted from 0, where the slopes and hollows of
// a place differ in warmth by `spread_k` either way.
float ww_snow_cover(const ww_climate *climate, int month, float warmer_k, float spread_k);

#endif
