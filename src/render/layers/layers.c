#include "render/layers/layers.h"

#include "render/styles/style.h"

enum {
    JULY = 7
};

const ww_layer_kind *ww_layer_kind_of(ww_layer layer) {
    static const ww_layer_kind kinds[] = {
        [WW_LAYER_BIOMES] = {"Biomes", ww_draw_biomes, WW_FORM_BIOMES,
                             .default_month = WW_WHOLE_YEAR},
        [WW_LAYER_KOPPEN] = {"Köppen climates", ww_draw_koppen, WW_FORM_KOPPEN,
                             .default_month = WW_WHOLE_YEAR},
        [WW_LAYER_WIND] = {"Prevailing winds", ww_draw_wind, WW_FORM_LINES, JULY,
                           "Mean of the year", .scales_to_speed = true},
        [WW_LAYER_GLOBAL_WIND] = {"Global winds", ww_draw_global_wind, WW_FORM_LINES, JULY,
                                  "Mean of the year", .scales_to_speed = true},
        [WW_LAYER_PRESSURE] = {"Air pressure", ww_draw_pressure, WW_FORM_LINES, JULY,
                               .whole_year = "Mean of the year"},
        [WW_LAYER_RAIN] = {"Rainfall", ww_draw_rain, WW_FORM_TINT, WW_WHOLE_YEAR,
                           .whole_year = "The whole year"},
        [WW_LAYER_TEMPERATURE] = {"Temperature", ww_draw_temperature, WW_FORM_TINT, WW_WHOLE_YEAR,
                                  .whole_year = "Mean of the year"},
        [WW_LAYER_ELEVATION] = {"Elevation", ww_draw_elevation, WW_FORM_TINT,
                                .default_month = WW_WHOLE_YEAR},
        [WW_LAYER_HEXES] = {"The hex grid", ww_draw_hexes, WW_FORM_LINES,
                            .default_month = WW_WHOLE_YEAR},
        [WW_LAYER_RIVERS] = {"Rivers and lakes", ww_draw_rivers, WW_FORM_LINES,
                             .default_month = WW_WHOLE_YEAR},
        [WW_LAYER_CURRENTS] = {"Ocean currents", ww_draw_currents, WW_FORM_LINES, WW_WHOLE_YEAR,
                               .whole_year = "Mean of the year"},
        [WW_LAYER_WIND_SPEED] = {"Wind speed", ww_draw_wind_speed, WW_FORM_TINT, JULY,
                                 "Mean of the year", .tints_sea = true, .scales_to_speed = true},
        [WW_LAYER_RAIN_SHADOW] = {"Rain shadows", ww_draw_rain_shadow, WW_FORM_TINT, WW_WHOLE_YEAR,
                                  .whole_year = "The whole year"},
        [WW_LAYER_CLOUDS] = {"Weather", ww_draw_clouds, WW_FORM_SKY,
                             .default_month = WW_WHOLE_YEAR},
    };
    return layer < sizeof kinds / sizeof *kinds ? &kinds[layer] : NULL;
}

bool ww_is_styled_overlay(const ww_scene_params *params) {
    return params->layer == WW_LAYER_BIOMES && params->style != WW_STYLE_ATLAS &&
           ww_look_of(params->style)->draws_overlay;
}

ww_layer_kind ww_overlay_kind(const ww_scene_params *params) {
    ww_layer_kind kind = *ww_layer_kind_of(params->layer);
    if (ww_is_styled_overlay(params)) {
        kind.draw = ww_look_of(params->style)->draw;
        kind.form = WW_FORM_LINES;
    }
    return kind;
}

int ww_month_shown(const ww_scene_params *params, ww_layer layer) {
    return params->month == WW_NOT_GIVEN ? ww_layer_kind_of(layer)->default_month : params->month;
}

ww_label ww_layer_name(const ww_scene_params *params, ww_layer layer) {
    const ww_layer_kind *kind = ww_layer_kind_of(layer);
    const int month = ww_month_shown(params, layer);
    return kind->whole_year && month != WW_WHOLE_YEAR
               ? ww_label_of("%s, %s", kind->title, ww_month_name(month))
               : ww_label_of("%s", kind->title);
}

const char *ww_own_title(const ww_scene *scene) {
    const char *given = scene->params.title;
    return given[0] ? given : scene->source->name;
}
