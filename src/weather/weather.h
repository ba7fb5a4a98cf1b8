// The weather of one day: seeded storms on the month's climate. A day's weather depends only on the
// world, its options and the day's number, and not on which days were asked for before.
#ifndef WW_WEATHER_WEATHER_H
#define WW_WEATHER_WEATHER_H

#include "base/geodesy.h"
#include "base/params.h"
#include "windwright.h"

typedef struct ww_weather_params {
    int intensity; // highs and lows on the whole planet
    int year_days;
} ww_weather_params;

typedef struct ww_weather ww_weather;

// The world must be computed, and must not change while the weather lasts.
ww_status ww_weather_create(const ww_model *model, ww_weather_params params, ww_weather **weather,
                            ww_error *error);

// The same with a fluid of 32 or 64 rows in place of 128: quicker, and with blunter storms.
ww_status ww_weather_create_on_grid(const ww_model *model, ww_weather_params params, int rows,
                                    ww_weather **weather, ww_error *error);
void ww_weather_destroy(ww_weather *weather); // takes NULL

// Day 1 begins the first year, and the days run on into later years. The day after the last one
// asked for is the quickest to reach. The world's watcher can cancel it.
ww_status ww_weather_go_to(ww_weather *weather, int day, ww_error *error);
int ww_weather_day(const ww_weather *weather);

#define WW_HEAVY_RAIN_MM 15.0F // in a day

typedef struct ww_sky {
    float cloud;   // 0 is clear and 1 overcast
    float rain_mm; // of water in the day, whether it falls as rain or snow; exactly 0 if it is dry
    bool snows;
    float temperature_c; // the day's mean, at the ground's own height
    float u_m_per_s, v_m_per_s;
    float pressure_hpa;
} ww_sky;

// At any place of the view, as pictures show it, once a day has been reached. Safe from many
// threads.
ww_sky ww_sky_at(const ww_weather *weather, ww_lat_lon place);

#endif
