// The weather of one place, day by day. Its sky, wind and wet days are those that pictures show,
// but for a few showers in the driest deserts. Its amounts of rain and its temperatures are fitted
// to the place's climate month by month, since a year is too short for chance to even out. A day
// reads the same in any period that holds it.
#ifndef WW_WEATHER_ALMANAC_ALMANAC_H
#define WW_WEATHER_ALMANAC_ALMANAC_H

#include "base/arena.h"
#include "base/calendar.h"
#include "weather/weather.h"

typedef struct ww_almanac_day {
    ww_sky sky;
    float low_c, high_c;
    bool is_shower; // its rain or snow is in no picture
} ww_almanac_day;

typedef struct ww_almanac {
    ww_lat_lon position;
    ww_place climate;
    ww_period period;
    int year_days;
    ww_almanac_day *days;
    ww_arena arena;
} ww_almanac;

// Moves the world's weather through the days. The caller frees the almanac's arena, also after a
// failure.
ww_status ww_compile_almanac(const ww_model *model, ww_weather *weather, ww_lat_lon position,
                             ww_period period, ww_almanac *almanac, ww_error *error);

#endif
