// The weather of one place, day by day. Its sky, wind and wet days are those that pictures show,
// but for a few showers in the driest deserts. Its amounts of rain and its temperatures are fitted
// to the place's climate month by month, since a year is too short for chance to even out. A day
// reads the same in any period that holds it.
#ifndef WW_WEATHER_ALMANAC_H
#define WW_WEATHER_ALMANAC_H

#include "base/arena.h"
#include "base/calendar.h"
#include "base/planet.h"
#include "base/units.h"
#include "climate/climate.h"
#include "weather/weather.h"

typedef struct ww_almanac_day {
    ww_sky sky;
    float low_c, high_c;
    bool is_shower; // its rain or snow is in no picture
    bool has_fog, has_thunder;
    float peak_m_per_s;  // the strongest steady wind, where the sky's is that of noon
    float lying_snow_mm; // its depth
    float daylight_hours;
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

// A day's weather as a traveller would tell it.
int ww_beaufort_force(const ww_sky *sky); // 0 to 12
int ww_peak_force(const ww_almanac_day *day);
bool ww_has_gale(const ww_almanac_day *day); // or worse
const char *ww_force_words(int force);       // "fresh breeze"
const char *ww_cloud_words(const ww_sky *sky);
const char *ww_fall_words(const ww_sky *sky);             // "light snow", or "dry"
const char *ww_day_fall_words(const ww_almanac_day *day); // or "passing shower"

// The depth of the day's fresh snow.
float ww_snowfall_mm(const ww_sky *sky);
ww_unit ww_snow_depth_unit(ww_units units); // from mm

// The weather's own days at one place, each worked out when it is first wanted. Days are counted
// from 0 at `first_day`, which begins a year, and so are months, of which the climate has twelve.
typedef struct ww_day_cache {
    ww_weather *weather;
    ww_lat_lon position;
    const ww_place *climate;
    int first_day, year_days;
    ww_sky *skies;
    bool *known;
    ww_status status; // once it is a failure, unknown days read as blank
    ww_error *error;
} ww_day_cache;

// A month has the days whose noon lies in it.
static inline int ww_month_start(const ww_day_cache *cache, int month) {
    return (month * cache->year_days + WW_MONTHS / 2 - 1) / WW_MONTHS;
}

// Changes the amounts of a month's wet days, so that the year brings the climate's rain.
void ww_fit_month_rain(ww_day_cache *cache, int month, ww_sky *skies, int count);

// ---- hazards.c ----

// `months` is as ww_months_into_year() gives it, while the globe counts from the first one's
// middle.
static inline ww_sun_position ww_sun_after_months(const ww_planet_params *planet, double months) {
    return ww_sun_in_month(planet, months - 0.5);
}

// Sets the peak wind, thunder and fog of days that have all else.
void ww_add_hazards(const ww_model *model, ww_nearest_sea sea, ww_almanac *almanac);

// Sets the depths of a month's days, on land. The skies and the depths are counted as in the cache.
// The month before must have been fitted too, if it may leave snow.
void ww_find_lying_snow(const ww_day_cache *cache, const ww_sky *fitted, int month,
                        float *depths_mm);
bool ww_month_may_leave_snow(const ww_day_cache *cache, int month);

#endif
