// A computed model, and what is asked of it. Every picture and every export starts from one.
#ifndef WW_RENDER_SCENE_H
#define WW_RENDER_SCENE_H

#include "base/calendar.h"
#include "climate/model.h"
#include "climate/table_hexes.h"
#include "import/source.h"
#include "voyage/voyage.h"
#include "weather/weather.h"

typedef enum ww_wind_marks {
    WW_MARKS_STREAMLINES,
    WW_MARKS_ARROWS,
} ww_wind_marks;

typedef enum ww_export_field {
    WW_EXPORT_BIOME,
    WW_EXPORT_KOPPEN,
    WW_EXPORT_ELEVATION,
    WW_EXPORT_LAND,
    WW_EXPORT_TEMPERATURE,
    WW_EXPORT_RAIN,
    WW_EXPORT_PRESSURE,
    WW_EXPORT_U,
    WW_EXPORT_V,
    WW_EXPORT_U_GLOBAL,
    WW_EXPORT_V_GLOBAL,
    WW_EXPORT_DISCHARGE,
} ww_export_field;

typedef struct ww_scene_params {
    ww_layer layer;
    ww_style style;
    ww_projection projection;
    double centre_deg[2];                    // latitude, longitude
    int month, against_month, day, width_px; // each may be WW_NOT_GIVEN
    bool seasons, has_background;
    ww_wind_marks wind_marks;
    const char *title; // may be empty
    bool no_legend, no_frame, no_title;
    double symbol_size; // 1 is the usual
    double opacity;     // of a layer's colours over a style or a picture
    double dpi, hex_size_km;
    ww_hex_top hex_top;
    ww_units units;
    ww_export_field field; // may be WW_NOT_GIVEN
    ww_calendar_params calendar;
    int intensity;
    ww_ship ship;
} ww_scene_params;

typedef struct ww_scene {
    const ww_model *model;
    ww_scene_params params;
    const ww_source *source;
    ww_notes *notes; // hears what the user should know of the result
} ww_scene;

// A plain map of the biomes.
#define WW_PLAIN_SCENE_PARAMS ((ww_scene_params){.centre_deg = {NAN, NAN}, .symbol_size = 1})

// The day that is asked for, or else the middle of the month, or else the first of the year.
static inline int ww_day_shown(const ww_scene_params *params) {
    if (params->day != WW_NOT_GIVEN) {
        return params->day;
    }
    return params->month > 0 ? ww_middle_day(ww_year_days(&params->calendar), params->month) : 1;
}

static inline ww_weather_params ww_weather_params_of(const ww_scene_params *params) {
    return (ww_weather_params){params->intensity, ww_year_days(&params->calendar)};
}

static inline ww_status ww_plan_scene_hexes(const ww_scene *scene, ww_table_grid *grid,
                                            ww_error *error) {
    const ww_scene_params *params = &scene->params;
    return ww_plan_table_grid(
        scene->model, (ww_table_params){params->hex_size_km, params->hex_top, params->units}, grid,
        error);
}

static inline ww_voyage ww_voyage_of(const ww_scene *scene) {
    return (ww_voyage){scene->model, scene->params.ship, ww_year_days(&scene->params.calendar),
                       scene->params.units};
}

#endif
