// What a weather holds. Only the weather's own files, and their tests, look inside.
#ifndef WW_WEATHER_STATE_H
#define WW_WEATHER_STATE_H

#include "weather/vapour.h"
#include "weather/weather.h"

// The values of a cell of `surface`.
enum {
    WW_SURFACE_WIND = 0, // a vector: the storms' part, in m/s
    WW_STORM_HPA = 3,
    WW_SEA_SHARE,
    WW_SHEET_SHARE,       // how well a cold sea holds a sheet of low cloud
    WW_TROPICS,           // how far heat, and not fronts, raises the clouds
    WW_GATHERING_PER_DAY, // the month's convergence
};

enum {
    WW_NORM_ROWS = 19 // from pole to pole
};

// What is usual today at one latitude.
typedef struct ww_norm {
    float rain_mean, rain_spread;
    float warmth_k;
} ww_norm;

struct ww_weather {
    ww_arena arena; // holds this struct too
    const ww_model *model;
    ww_setting setting;
    ww_storms storms;
    ww_fluid fluid;
    ww_air_history history;
    ww_air_values *climate; // of the day that the fluid is in
    bool running;
    int first_day, day; // of the fluid's run
    ww_month_blend blend;
    float month_days;
    ww_air_values *surface;
    ww_norm norms[WW_NORM_ROWS];
};

#endif
