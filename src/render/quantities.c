// The layers that tint each pixel by one number: rain, temperature and elevation.
#include "render/layers.h"
#include "render/palette.h"
#include "render/sea.h"

static ww_climate climate_of(const ww_panel *panel, const ww_spot *spot) {
    return ww_climate_at(panel->world, WW_WIND_DEFLECTED, spot->place.lat_deg, spot->place.lon_deg,
                         spot->ground);
}

// The sea is veiled, so that the land stands out from it.
static ww_tint climate_tint(const ww_scale *scale, float value, const ww_spot *spot,
                            float sea_veil) {
    const ww_colour colour = ww_scale_colour(scale, value);
    return (ww_tint){ww_blend(colour, ww_rgb(WW_PLAIN_SEA), spot->ground.land ? 0 : sea_veil),
                     value};
}

static bool is_left_clear(const ww_panel *panel, const ww_spot *spot) {
    return ww_is_overlay(panel) && !spot->ground.land;
}

static ww_tint rain_tint(const ww_panel *panel, const void *scale, const ww_spot *spot) {
    if (is_left_clear(panel, spot)) {
        return (ww_tint){0};
    }
    const ww_months rain_mm = climate_of(panel, spot).rain_mm;
    const float total_mm = panel->month == WW_WHOLE_YEAR ? ww_months_sum(&rain_mm)
                                                         : ww_panel_month_value(panel, &rain_mm);
    return climate_tint(scale, total_mm, spot, 0.7F);
}

void ww_draw_rain(ww_panel *panel, ww_legend *legend) {
    const bool yearly = panel->month == WW_WHOLE_YEAR;
    const ww_scale scale = yearly ? ww_yearly_rain_scale_mm : ww_monthly_rain_scale_mm();
    const ww_painted seen = ww_paint(
        panel, &(ww_brush){rain_tint, &scale, .land_shading = 0.5F, .coast_opacity = 0.75F});
    ww_legend_add_bar(legend,
                      yearly ? "Rain and snow, mm a year" : "Rain and snow, mm in the month",
                      &scale, seen.all);
    if (seen.sea.low <= seen.sea.high) {
        legend->note = ww_label_of("Colours are paler over the sea.");
    }
}

static ww_tint temperature_tint(const ww_panel *panel, const void *scale, const ww_spot *spot) {
    if (is_left_clear(panel, spot)) {
        return (ww_tint){0};
    }
    const ww_months temperature_c = climate_of(panel, spot).temperature_c;
    return climate_tint(scale, ww_panel_month_value(panel, &temperature_c), spot, 0.4F);
}

void ww_draw_temperature(ww_panel *panel, ww_legend *legend) {
    const ww_scale *scale = &ww_temperature_scale_c;
    const ww_painted seen = ww_paint(
        panel, &(ww_brush){temperature_tint, scale, .land_shading = 0.45F, .coast_opacity = 0.75F});
    ww_legend_add_bar(legend, "Mean temperature, °C", scale, seen.all);
    if (seen.sea.low <= seen.sea.high) {
        legend->note = ww_label_of("Colours are paler over the sea.");
    }
}

static ww_tint elevation_tint(const ww_panel *panel, const void *scale, const ww_spot *spot) {
    const float elevation_m = spot->ground.elevation_m;
    if (spot->ground.land) {
        return (ww_tint){ww_scale_colour(scale, elevation_m), elevation_m};
    }
    return ww_is_overlay(panel) ? (ww_tint){0}
                                : (ww_tint){ww_water_colour(panel, spot), -elevation_m};
}

void ww_draw_elevation(ww_panel *panel, ww_legend *legend) {
    const ww_scale *scale = &ww_height_scale_m;
    const ww_painted seen =
        ww_paint(panel, &(ww_brush){elevation_tint, scale, .land_shading = 1,
                                    .floor_shading = 0.25F, .coast_opacity = 0.7F});
    ww_legend_add_bar(legend, "Height, m", scale, seen.land);
    if (seen.sea.high > 0) {
        ww_legend_add_bar(legend, "Depth of the sea, m", &ww_depth_scale_m, seen.sea);
    }
}
