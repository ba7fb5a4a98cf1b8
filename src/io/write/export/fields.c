#include "io/write/export/fields.h"

static const ww_field_facts facts[WW_EXPORT_FIELDS] = {
    [WW_EXPORT_BIOME] = {"biome", "biome", .depth = WW_DEPTH_CLASSES,
                         .class_count = WW_BIOME_COUNT},
    [WW_EXPORT_KOPPEN] = {"koppen", "Koppen-Geiger class", .depth = WW_DEPTH_CLASSES,
                          .class_count = WW_KOPPEN_COUNT},
    [WW_EXPORT_ELEVATION] = {"elevation", "height of the land or the sea floor", "m",
                             .depth = WW_DEPTH_GROUND},
    [WW_EXPORT_LAND] = {"land", "land or sea", "1", "land_binary_mask", .depth = WW_DEPTH_GROUND,
                        .class_count = 2},
    [WW_EXPORT_TEMPERATURE] = {"temperature", "mean air temperature", "degC", "air_temperature",
                               .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_RAIN] = {"rain", "rain and melted snow in the month", "mm",
                        "lwe_thickness_of_precipitation_amount", .depth = WW_DEPTH_MONTHS,
                        .adds_up = true},
    [WW_EXPORT_PRESSURE] = {"pressure", "pressure at sea level", "hPa",
                            "air_pressure_at_mean_sea_level", .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_U] = {"u", "terrain-deflected wind toward the east", "m s-1", "eastward_wind",
                     .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_V] = {"v", "terrain-deflected wind toward the north", "m s-1", "northward_wind",
                     .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_U_GLOBAL] = {"u_global", "global wind toward the east", "m s-1", "eastward_wind",
                            .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_V_GLOBAL] = {"v_global", "global wind toward the north", "m s-1", "northward_wind",
                            .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_DISCHARGE] = {"discharge", "mean flow of the largest river in the cell", "m3 s-1",
                             "water_volume_transport_in_river_channel", .depth = WW_DEPTH_CLASSES},
};

const ww_field_facts *ww_facts_of(ww_export_field field) {
    return &facts[field];
}

const char *ww_export_class_name(ww_export_field field, int value) {
    if (value == 0) {
        return "sea";
    }
    return field == WW_EXPORT_KOPPEN  ? ww_koppen_code((ww_koppen)value)
           : field == WW_EXPORT_BIOME ? ww_biome_name((ww_biome)value)
                                      : "land";
}

uint32_t ww_export_class_rgb(const ww_scene *scene, ww_export_field field, int value) {
    const uint32_t white = 0xffffff;
    const ww_class_colours *colours = &scene->model->colours;
    if (field == WW_EXPORT_KOPPEN) {
        return ww_chosen_koppen_rgb(colours, (ww_koppen)value);
    }
    if (field == WW_EXPORT_BIOME) {
        return ww_chosen_biome_rgb(colours, (ww_biome)value);
    }
    return value > 0 ? white : 0;
}

static ww_export_field field_of_layer(ww_layer layer) {
    switch (layer) {
    case WW_LAYER_KOPPEN:
        return WW_EXPORT_KOPPEN;
    case WW_LAYER_WIND:
        return WW_EXPORT_U;
    case WW_LAYER_GLOBAL_WIND:
        return WW_EXPORT_U_GLOBAL;
    case WW_LAYER_PRESSURE:
        return WW_EXPORT_PRESSURE;
    case WW_LAYER_RAIN:
        return WW_EXPORT_RAIN;
    case WW_LAYER_TEMPERATURE:
        return WW_EXPORT_TEMPERATURE;
    case WW_LAYER_RIVERS:
        return WW_EXPORT_DISCHARGE;
    case WW_LAYER_ELEVATION:
    case WW_LAYER_HEXES:
        return WW_EXPORT_ELEVATION;
    default:
        return WW_EXPORT_BIOME;
    }
}

ww_status ww_check_chosen_fields(const ww_scene_params *params, const char *path, ww_error *error) {
    const char *layer = params->layer == WW_LAYER_CURRENTS      ? "currents"
                        : params->layer == WW_LAYER_WIND_SPEED  ? "wind-speed"
                        : params->layer == WW_LAYER_RAIN_SHADOW ? "rain-shadow"
                        : params->layer == WW_LAYER_CLOUDS      ? "clouds"
                                                                : NULL;
    if (layer && (int)params->field == WW_NOT_GIVEN) {
        return ww_fail(error, WW_BAD_OPTION,
                       "cannot write '%s': the layer %s has no field to export; draw it with "
                       "`overlay`, or give {field}",
                       path, layer);
    }
    return WW_OK;
}

int ww_chosen_fields(const ww_scene_params *params, ww_export_field fields[2]) {
    if ((int)params->field != WW_NOT_GIVEN) {
        fields[0] = params->field;
        return 1;
    }
    fields[0] = field_of_layer(params->layer);
    fields[1] = fields[0] == WW_EXPORT_U ? WW_EXPORT_V : WW_EXPORT_V_GLOBAL;
    return fields[0] == WW_EXPORT_U || fields[0] == WW_EXPORT_U_GLOBAL ? 2 : 1;
}
