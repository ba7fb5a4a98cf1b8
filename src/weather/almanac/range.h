// How much warmer the afternoon is than the dawn.
#ifndef WW_WEATHER_ALMANAC_RANGE_H
#define WW_WEATHER_ALMANAC_RANGE_H

#include "weather/almanac/almanac.h"

// Sets the low and high of each day, evenly about its mean.
void ww_add_daily_ranges(const ww_model *model, ww_almanac *almanac);

#endif
