// The weather of one day: seeded storms on the month's climate. A day's weather depends only on the
// world, its options and the day's number, and not on which days were asked for before. Places and
// winds are vectors in space, so that the poles and the date line are like anywhere else.
#ifndef WW_WEATHER_WEATHER_H
#define WW_WEATHER_WEATHER_H

#include "base/geodesy.h"
#include "base/maths.h"
#include "base/params.h"

enum {
    WW_AIR_BATCH = 64
};

// Places are worked on in batches, so that each step is a loop over vectors.
typedef struct ww_points {
    int count;
    float x[WW_AIR_BATCH], y[WW_AIR_BATCH], z[WW_AIR_BATCH];
} ww_points;

#define WW_EACH_POINT(i, count) _Pragma("omp simd") for (int i = 0; i < (count); i++)

// A picture of clouds takes some thirty million values, which ww_simplex() would be too slow for.
// Gradient noise with a mean of 0 and a standard deviation of 1, whose features are about
// `width_rad` across. Each seed has its own lattice.
void ww_batch_noise(uint32_t seed, float width_rad, const ww_points *points, float *values);

// The seed of one use of noise on one day.
uint32_t ww_batch_noise_seed(int seed, int day, int use);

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

// The sky over many places at once, with what a picture needs to give its clouds their shapes.
// There are two decks of cloud. Each covers half the sky where its number is 0, most of it at 1,
// and grows thicker beyond.
typedef struct ww_skies {
    float deep[WW_AIR_BATCH];       // which fronts and showers raise; it brings the rain
    float low[WW_AIR_BATCH];        // fair-weather cumulus, and sheets over cool seas
    float cumuliform[WW_AIR_BATCH]; // 0 where the deep deck is smooth, 1 in towers
    float stratiform[WW_AIR_BATCH]; // 0 where the low deck is in puffs, 1 in a sheet
    float open_cells[WW_AIR_BATCH]; // 1 where cold air over the sea breaks it up
    float rain_mm[WW_AIR_BATCH], temperature_c[WW_AIR_BATCH];
    ww_points lately, earlier; // where the air was, some 3 and 15 hours ago
} ww_skies;

// Of up to WW_AIR_BATCH places. ww_sky_at() reads the same.
void ww_skies_at(const ww_weather *weather, const ww_lat_lon *places, int count, ww_skies *skies);

#endif
