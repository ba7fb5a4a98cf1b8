// The layers that tint each pixel by one number (rain, temperature and elevation), and the table of
// all layers.
#include <string.h>

#include "render/layers/layers.h"
#include "render/styles/styles.h"

typedef struct quantity {
    float (*of)(const ww_panel *panel, const ww_climate *climate);
    ww_scale scale;
    ww_caption caption;
    float sea_veil; // the sea is paled, so that the land stands out from it
} quantity;

static void quantity_tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                          ww_tints *tints) {
    const quantity *shown = context;
    if (ww_is_overlay(panel) && !span->land) {
        return;
    }
    ww_parallel places;
    int pixels[WW_RUN_PX];
    ww_climate climates[WW_RUN_PX];
    ww_list_places(&panel->frame, span, &places, pixels);
    ww_months_along(panel->scene->model, panel->wind, &places, climates);
    for (int i = 0; i < places.count; i++) {
        tints->value[pixels[i]] = shown->of(panel, &climates[i]);
    }
    ww_scale_tints(&shown->scale, tints);
    const float veil = span->land ? 0 : shown->sea_veil;
    for (int i = 0; i < WW_RUN_PX; i++) {
        ww_blend_tint(tints, i, ww_rgb(WW_PLAIN_SEA), veil);
    }
}

static float value_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    const quantity *shown = context;
    const ww_climate climate = ww_panel_climate_at(panel, place);
    return shown->of(panel, &climate);
}

static void draw_quantity(ww_panel *panel, ww_legend *legend, const quantity *shown) {
    const ww_shader shader = {quantity_tint, shown, .land_shading = 0.4F, .coast_opacity = 0.85F};
    const ww_painted seen = ww_paint(panel, &shader);
    if (ww_is_overlay(panel) || panel->cancelled) {
        return;
    }
    ww_grid values = ww_fine_frame_grid(&panel->arena, &panel->frame);
    ww_fill_grid(&values, panel, value_at, shown);
    ww_draw_field_lines(panel, &values, &shown->scale, seen.all,
                        (ww_contour_style){.opacity = 0.32F, .width_pt = 0.8, .fewest_points = 12});
    ww_legend_add_bar(legend, shown->caption, &shown->scale, seen.all);
    legend->note =
        ww_words_of("Fine lines mark the numbers of the scale.%s",
                    seen.sea.low <= seen.sea.high ? " Colours are paler over the sea." : "");
}

static float rain_mm(const ww_panel *panel, const ww_climate *climate) {
    return panel->month == WW_WHOLE_YEAR ? ww_months_sum(&climate->rain_mm)
                                         : ww_panel_month_value(panel, &climate->rain_mm);
}

static void draw_rain(ww_panel *panel, ww_legend *legend) {
    const bool yearly = panel->month == WW_WHOLE_YEAR;
    const quantity rain = {
        rain_mm,
        ww_scale_in(ww_panel_units(panel), yearly ? WW_SCALE_YEARLY_RAIN : WW_SCALE_MONTHLY_RAIN),
        {"Rain and snow", ww_panel_unit(panel, WW_RAIN), yearly ? " a year" : " in the month"},
        .sea_veil = 0.65F};
    draw_quantity(panel, legend, &rain);
}

static float temperature_c(const ww_panel *panel, const ww_climate *climate) {
    return ww_panel_month_value(panel, &climate->temperature_c);
}

static void draw_temperature(ww_panel *panel, ww_legend *legend) {
    const quantity temperature = {
        temperature_c,
        ww_scale_in(ww_panel_units(panel), WW_SCALE_TEMPERATURE),
        {"Mean temperature", .unit = ww_panel_unit(panel, WW_TEMPERATURE)},
        .sea_veil = 0.4F};
    draw_quantity(panel, legend, &temperature);
}

static void elevation_tint(const ww_panel *panel, const void *scale, const ww_pixel_span *span,
                           ww_tints *tints) {
    if (span->land) {
        memcpy(tints->value, span->elevation_m, sizeof tints->value);
        ww_scale_tints(scale, tints);
    } else if (!ww_is_overlay(panel)) {
        ww_tint_water(panel, span, tints);
    }
}

static void draw_elevation(ww_panel *panel, ww_legend *legend) {
    const ww_scale heights = ww_scale_in(ww_panel_units(panel), WW_SCALE_HEIGHT);
    const ww_scale depths = ww_scale_in(ww_panel_units(panel), WW_SCALE_DEPTH);
    const ww_unit unit = ww_panel_unit(panel, WW_HEIGHT);
    const ww_painted seen = ww_paint(
        panel, &(ww_shader){elevation_tint, &heights, .land_shading = 1, .floor_shading = 0.25F,
                            .coast_opacity = 0.7F, .fills_lakes = true});
    if (!ww_is_overlay(panel)) {
        ww_add_waters(panel, legend, true, (ww_colour){0});
    }
    ww_legend_add_bar(legend, (ww_caption){"Height", .unit = unit}, &heights, seen.land);
    if (seen.sea.high > 0) {
        ww_legend_add_bar(legend, (ww_caption){"Depth of the sea", .unit = unit}, &depths,
                          seen.sea);
    }
}

// The table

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
        [WW_LAYER_RAIN] = {"Rainfall", draw_rain, WW_FORM_TINT, WW_WHOLE_YEAR,
                           .whole_year = "The whole year"},
        [WW_LAYER_TEMPERATURE] = {"Temperature", draw_temperature, WW_FORM_TINT, WW_WHOLE_YEAR,
                                  .whole_year = "Mean of the year"},
        [WW_LAYER_ELEVATION] = {"Elevation", draw_elevation, WW_FORM_TINT,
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
           ww_theme_of(params->style)->draws_overlay;
}

ww_layer_kind ww_overlay_kind(const ww_scene_params *params) {
    ww_layer_kind kind = *ww_layer_kind_of(params->layer);
    if (ww_is_styled_overlay(params)) {
        kind.draw = ww_theme_of(params->style)->draw;
        kind.form = WW_FORM_LINES;
    }
    return kind;
}

int ww_month_shown(const ww_scene_params *params, ww_layer layer) {
    return params->month == WW_NOT_GIVEN ? ww_layer_kind_of(layer)->default_month : params->month;
}

ww_words ww_layer_name(const ww_scene_params *params, ww_layer layer) {
    const ww_layer_kind *kind = ww_layer_kind_of(layer);
    const int month = ww_month_shown(params, layer);
    return kind->whole_year && month != WW_WHOLE_YEAR
               ? ww_words_of("%s, %s", kind->title, ww_month_name(month))
               : ww_words_of("%s", kind->title);
}

const char *ww_own_title(const ww_scene *scene) {
    const char *given = scene->params.title;
    return given[0] ? given : scene->source->name;
}
