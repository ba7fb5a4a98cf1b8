// The layers that tint each pixel by one number: rain, temperature and elevation.
#include <string.h>

#include "render/ink/palette.h"
#include "render/layers/layers.h"
#include "render/layers/water/rivers.h"
#include "render/layers/water/sea.h"
#include "render/panel/field.h"
#include "render/panel/paint.h"

typedef struct quantity {
    float (*of)(const ww_panel *panel, const ww_climate *climate);
    ww_scale scale;
    ww_caption caption;
    float sea_veil; // the sea is paled, so that the land stands out from it
} quantity;

static void quantity_tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                          ww_tints *tints) {
    const quantity *shown = context;
    if (ww_is_overlay(panel) && !spots->land) {
        return;
    }
    ww_parallel places;
    int pixels[WW_RUN_PX];
    ww_climate climates[WW_RUN_PX];
    ww_list_places(panel, spots, &places, pixels);
    ww_months_along(panel->scene->model, panel->wind, &places, climates);
    for (int i = 0; i < places.count; i++) {
        tints->value[pixels[i]] = shown->of(panel, &climates[i]);
    }
    ww_scale_tints(&shown->scale, tints);
    const float veil = spots->land ? 0 : shown->sea_veil;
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
    const ww_brush brush = {quantity_tint, shown, .land_shading = 0.4F, .coast_opacity = 0.85F};
    const ww_painted seen = ww_paint(panel, &brush);
    if (ww_is_overlay(panel) || panel->cancelled) {
        return;
    }
    ww_grid values = ww_fine_frame_grid(&panel->arena, &panel->frame);
    ww_fill_grid(&values, panel, value_at, shown);
    ww_draw_field_lines(panel, &values, &shown->scale, seen.all,
                        (ww_field_pen){.opacity = 0.32F, .width_pt = 0.8, .fewest_points = 12});
    ww_legend_add_bar(legend, shown->caption, &shown->scale, seen.all);
    legend->note =
        ww_label_of("Fine lines mark the numbers of the scale.%s",
                    seen.sea.low <= seen.sea.high ? " Colours are paler over the sea." : "");
}

static float rain_mm(const ww_panel *panel, const ww_climate *climate) {
    return panel->month == WW_WHOLE_YEAR ? ww_months_sum(&climate->rain_mm)
                                         : ww_panel_month_value(panel, &climate->rain_mm);
}

void ww_draw_rain(ww_panel *panel, ww_legend *legend) {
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

void ww_draw_temperature(ww_panel *panel, ww_legend *legend) {
    const quantity temperature = {
        temperature_c,
        ww_scale_in(ww_panel_units(panel), WW_SCALE_TEMPERATURE),
        {"Mean temperature", .unit = ww_panel_unit(panel, WW_TEMPERATURE)},
        .sea_veil = 0.4F};
    draw_quantity(panel, legend, &temperature);
}

static void elevation_tint(const ww_panel *panel, const void *scale, const ww_spots *spots,
                           ww_tints *tints) {
    if (spots->land) {
        memcpy(tints->value, spots->elevation_m, sizeof tints->value);
        ww_scale_tints(scale, tints);
    } else if (!ww_is_overlay(panel)) {
        ww_tint_water(panel, spots, tints);
    }
}

void ww_draw_elevation(ww_panel *panel, ww_legend *legend) {
    const ww_scale heights = ww_scale_in(ww_panel_units(panel), WW_SCALE_HEIGHT);
    const ww_scale depths = ww_scale_in(ww_panel_units(panel), WW_SCALE_DEPTH);
    const ww_unit unit = ww_panel_unit(panel, WW_HEIGHT);
    const ww_painted seen = ww_paint(
        panel, &(ww_brush){elevation_tint, &heights, .land_shading = 1, .floor_shading = 0.25F,
                           .coast_opacity = 0.7F, .fills_lakes = true});
    if (!ww_is_overlay(panel)) {
        ww_add_waters(panel, legend, true);
    }
    ww_legend_add_bar(legend, (ww_caption){"Height", .unit = unit}, &heights, seen.land);
    if (seen.sea.high > 0) {
        ww_legend_add_bar(legend, (ww_caption){"Depth of the sea", .unit = unit}, &depths,
                          seen.sea);
    }
}
