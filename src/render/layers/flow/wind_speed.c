// The wind's speed as a tint alone: the wind-speed layer, and the dark ground under a viewer's
// particles.
#include "render/ink/palette.h"
#include "render/layers/flow/wind.h"
#include "render/layers/layers.h"
#include "render/panel/field.h"
#include "render/panel/paint.h"

// A year has the mean of the speeds, so a wind that reverses stays strong.
float ww_wind_speed_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    const ww_wind wind = ww_wind_at(panel->scene->model, panel->wind, place.lat_deg, place.lon_deg);
    ww_months speed_m_per_s;
    WW_EACH_MONTH(m) {
        speed_m_per_s.in[m] = ww_length(wind.u_m_per_s.in[m], wind.v_m_per_s.in[m]);
    }
    return ww_panel_month_value(panel, &speed_m_per_s);
}

// Spreads colours, whose values run from 0 to 1, evenly over the stops of a scale.
static void recolour(ww_scale *scale, const ww_scale *colours) {
    for (int stop = 0; stop < scale->count; stop++) {
        const float share = (float)stop / (float)(scale->count - 1);
        scale->stops[stop].rgb = ww_pixel_of(ww_scale_colour(colours, share)) & 0xffffff;
    }
}

// The numbers of the wind's own scale, in colours that can be deeper with no arrows on them.
static ww_scale deep_scale(ww_units units, float top_m_per_s) {
    static const ww_scale colours = {
        5, {{0, 0xfffbe6}, {0.25F, 0xdfe9b0}, {0.5F, 0x86c6b4}, {0.75F, 0x4688b5}, {1, 0x40357f}}};
    ww_scale scale = ww_speed_scale_m_per_s(units, top_m_per_s);
    recolour(&scale, &colours);
    return scale;
}

void ww_draw_wind_speed(ww_panel *panel, ww_legend *legend) {
    ww_grid speeds = ww_fine_frame_grid(&panel->arena, &panel->frame);
    if (panel->arena.failed) {
        return;
    }
    ww_fill_grid(&speeds, panel, ww_wind_speed_at, NULL);
    const ww_scale scale =
        deep_scale(ww_panel_units(panel), ww_legend_top_speed(legend, ww_strong_m_per_s(&speeds)));
    const ww_span shown = ww_paint_field(panel, &speeds, &scale, WW_TINT_ALL);
    if (ww_is_overlay(panel)) {
        return;
    }
    ww_draw_field_lines(panel, &speeds, &scale, shown,
                        (ww_field_pen){.opacity = 0.24F, .width_pt = 0.7, .fewest_points = 30});
    ww_legend_add_speeds(legend, panel, &scale, shown);
    legend->note = ww_label_of("The speed of the prevailing wind, without gusts or storms.");
}

typedef struct night_brush {
    ww_grid speeds;
    ww_scale scale;
} night_brush;

// That of the mean vector, as the particles move by it.
static float speed_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    const ww_wind wind = ww_wind_at(panel->scene->model, panel->wind, place.lat_deg, place.lon_deg);
    return ww_length(ww_panel_month_value(panel, &wind.u_m_per_s),
                     ww_panel_month_value(panel, &wind.v_m_per_s));
}

// A dark coastline would be lost, so the land is greyer than the sea, and the shore glows.
static void night_tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                       ww_tints *tints) {
    (void)panel;
    const uint32_t land_rgb = 0x77756a;
    const uint32_t shore_rgb = 0xdfe8f0;
    const night_brush *brush = context;
    ww_grid_run(&brush->speeds, &spots->run, tints->value);
    ww_scale_tints(&brush->scale, tints);
    WW_EACH_PIXEL(i) {
        const float on_shore = 4 * spots->share[i] * (1 - spots->share[i]);
        ww_blend_tint(tints, i, ww_rgb(land_rgb), spots->land ? 0.28F : 0);
        ww_blend_tint(tints, i, ww_rgb(shore_rgb), 0.45F * on_shore);
    }
}

// The scale is fixed, so that colours hold still while the view is dragged or the year is played.
void ww_draw_night_wind(ww_panel *panel, ww_legend *legend) {
    const float top_m_per_s = 12;
    static const ww_scale colours = {
        5, {{0, 0x0a1030}, {0.25F, 0x122a5e}, {0.5F, 0x10505e}, {0.75F, 0x2c6636}, {1, 0x74582a}}};
    night_brush brush = {ww_fine_frame_grid(&panel->arena, &panel->frame),
                         ww_speed_scale_m_per_s(ww_panel_units(panel), top_m_per_s)};
    if (panel->arena.failed) {
        return;
    }
    recolour(&brush.scale, &colours);
    ww_fill_grid(&brush.speeds, panel, speed_at, NULL);
    ww_paint(panel, &(ww_brush){night_tint, &brush, .land_shading = 0.55F});
    ww_legend_add_speeds(legend, panel, &brush.scale, (ww_span){0, top_m_per_s});
}
