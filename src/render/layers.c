#include "render/layers.h"

enum {
    JULY = 7
};

const ww_layer_kind *ww_layer_kind_of(ww_layer layer) {
    static const ww_layer_kind kinds[] = {
        [WW_LAYER_BIOMES] = {"Biomes", ww_draw_biomes, WW_WHOLE_YEAR, NULL},
        [WW_LAYER_KOPPEN] = {"Köppen climates", ww_draw_koppen, WW_WHOLE_YEAR, NULL},
        [WW_LAYER_WIND] = {"Prevailing winds", ww_draw_wind, JULY, "Mean of the year"},
        [WW_LAYER_GLOBAL_WIND] = {"Global winds", ww_draw_global_wind, JULY, "Mean of the year"},
        [WW_LAYER_PRESSURE] = {"Air pressure", ww_draw_pressure, JULY, "Mean of the year"},
        [WW_LAYER_RAIN] = {"Rainfall", ww_draw_rain, WW_WHOLE_YEAR, "The whole year"},
        [WW_LAYER_TEMPERATURE] = {"Temperature", ww_draw_temperature, WW_WHOLE_YEAR,
                                  "Mean of the year"},
        [WW_LAYER_ELEVATION] = {"Elevation", ww_draw_elevation, WW_WHOLE_YEAR, NULL},
        [WW_LAYER_HEXES] = {"The hex grid", ww_draw_hexes, WW_WHOLE_YEAR, NULL},
    };
    return &kinds[layer];
}

int ww_month_shown(const ww_options *options) {
    return options->month == WW_NOT_GIVEN ? ww_layer_kind_of(options->layer)->default_month
                                          : options->month;
}
