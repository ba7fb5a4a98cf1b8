// What the weather takes from the planet and its climate, on its own grid.
#ifndef WW_WEATHER_SETTING_H
#define WW_WEATHER_SETTING_H

#include "climate/model.h"
#include "weather/air_grid.h"

// The values of a month's cell.
enum {
    WW_BELT_U, // m/s, of the wind that carries storms and vapour
    WW_BELT_V,
    WW_CONVERGENCE_PER_DAY, // of the wind at the ground
    WW_WET_DAYS,            // their share
    WW_SURFACE_C,
    WW_EASTWARD_K_PER_M,
    WW_NORTHWARD_K_PER_M,
    WW_COLD_CURRENT_K,
};

typedef struct ww_air_ground {
    float land;                    // share
    float east_slope, north_slope; // metres to the metre
} ww_air_ground;

typedef struct ww_setting {
    const ww_planet_params *params;
    ww_air_grid grid;
    float radius_m;
    float spin;            // +1, or -1 if it is retrograde
    float spin_per_s;      // radians, with that sign
    float storm_rad;       // from the middle of a usual low to its strongest wind
    float rad_per_m_per_s; // how far a wind goes in one step
    ww_air_ground *ground;
    ww_air_values *months[WW_MONTHS];
    int intensity, year_days;
} ww_setting;

// Check the arena afterwards.
void ww_find_setting(ww_setting *setting, const ww_model *model, int rows, ww_arena *arena);

// The two months whose middles a day lies between.
typedef struct ww_month_blend {
    int earlier, later;
    float share; // of the later
} ww_month_blend;

ww_month_blend ww_month_blend_of(int year_days, double day);

WW_INLINE float ww_value_on_day(const ww_months *months, ww_month_blend blend) {
    return ww_mix(months->in[blend.earlier], months->in[blend.later], blend.share);
}

WW_INLINE ww_air_values ww_climate_of_cell(const ww_setting *setting, ww_month_blend blend,
                                           int cell) {
    const ww_air_values *earlier = &setting->months[blend.earlier][cell];
    const ww_air_values *later = &setting->months[blend.later][cell];
    ww_air_values values;
    for (int k = 0; k < WW_AIR_VALUES; k++) {
        values.of[k] = ww_mix(earlier->of[k], later->of[k], blend.share);
    }
    return values;
}

#define WW_MOST_WET_DAYS 0.62F

// The share of days that are wet. Warm air brings the same rain in fewer, heavier falls.
WW_INLINE float ww_wet_day_share(float month_mm, float temperature_c) {
    const float rarest = 0.008F;
    const float usual_mm = ww_mix(62, 135, ww_smoothstep(5, 27, temperature_c));
    return ww_max(WW_MOST_WET_DAYS * (1 - ww_exp(-ww_pow(month_mm / usual_mm, 0.9F))), rarest);
}

#endif
