#include "render/wind.h"

#include "render/layers.h"
#include "render/palette.h"
#include "render/taps.h"

bool ww_flow_sample(ww_flow *flow, ww_arena *arena, const ww_panel *panel, ww_wind_kind wind) {
    ww_lattice *east = &flow->east_m_per_s;
    ww_lattice *north = &flow->north_m_per_s;
    *east = ww_fine_lattice_over(arena, &panel->frame);
    *north = ww_lattice_like(arena, east);
    if (arena->failed) {
        return false;
    }
#pragma omp parallel for
    for (int row = 0; row < east->height; row++) {
        for (int column = 0; column < east->width; column++) {
            const ww_lat_lon place = ww_lattice_place(east, column, row);
            const ww_wind here = ww_wind_at(panel->world, wind, place.lat_deg, place.lon_deg);
            ww_lattice_row(east, row)[column] = ww_panel_month_value(panel, &here.u_m_per_s);
            ww_lattice_row(north, row)[column] = ww_panel_month_value(panel, &here.v_m_per_s);
        }
    }
    return true;
}

enum {
    BINS = 400,
    BINS_PER_M_PER_S = 4
};

static float speed_exceeded_by(const size_t cells[BINS], size_t count) {
    int bin = BINS - 1;
    for (size_t faster = cells[bin]; bin > 0 && faster <= count; faster += cells[bin]) {
        bin--;
    }
    return (float)(bin + 1) / BINS_PER_M_PER_S;
}

float ww_flow_strong_m_per_s(const ww_flow *flow) {
    const size_t count = ww_lattice_count(&flow->east_m_per_s);
    size_t cells[BINS] = {0};
    for (size_t cell = 0; cell < count; cell++) {
        const float speed =
            ww_length(flow->east_m_per_s.values[cell], flow->north_m_per_s.values[cell]);
        cells[(int)ww_min(speed * BINS_PER_M_PER_S, BINS - 1)]++;
    }
    // An even wind, too, should sit in the middle of the scale, where the terrain shows through.
    const float median_headroom = 1.8F;
    return ww_max(speed_exceeded_by(cells, count / 200),
                  median_headroom * speed_exceeded_by(cells, count / 2));
}

typedef struct speed_brush {
    const ww_flow *flow;
    const ww_scale *scale;
} speed_brush;

static void speed_tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                       ww_tints *tints) {
    (void)panel;
    const speed_brush *brush = context;
    ww_run_taps taps;
    float east_m_per_s[WW_RUN_PX];
    float north_m_per_s[WW_RUN_PX];
    ww_find_run_taps(&taps, &brush->flow->east_m_per_s, &spots->run);
    ww_read_run(&brush->flow->east_m_per_s, &taps, east_m_per_s);
    ww_read_run(&brush->flow->north_m_per_s, &taps, north_m_per_s);
    WW_EACH_PIXEL(i) {
        tints->value[i] = ww_length(east_m_per_s[i], north_m_per_s[i]);
    }
    ww_scale_tints(brush->scale, tints);
    ww_set_off_land(spots, tints);
}

ww_span ww_paint_wind(ww_panel *panel, const ww_streamlines *lines, const ww_scale *scale) {
    const speed_brush context = {lines->flow, scale};
    ww_span speeds = {0};
    if (!ww_is_overlay(panel)) {
        const ww_brush brush = {speed_tint, &context, .land_shading = 0.48F, .coast_opacity = 0.9F};
        speeds = ww_paint(panel, &brush).all;
    }
    const int count = lines->line_count;
    for (int index = 0; index < count && ww_panel_report(panel, "arrows", (double)index / count);
         index++) {
        ww_draw_streamline(panel->cr, lines, index, scale->stops[scale->count - 2].value,
                           ww_is_overlay(panel));
    }
    return speeds;
}

static void draw_wind_of_kind(ww_panel *panel, ww_legend *legend, ww_wind_kind wind) {
    ww_flow flow;
    ww_streamlines lines = {&flow, panel->frame, .spacing_pt = 18, .calm_m_per_s = 0.05F};
    if (!ww_flow_sample(&flow, &panel->arena, panel, wind) ||
        !ww_streamlines_trace(&lines, &panel->arena, NULL)) {
        return;
    }
    const ww_scale scale =
        ww_speed_scale_m_per_s(ww_panel_units(panel), ww_flow_strong_m_per_s(&flow));
    ww_legend_add_bar(legend, (ww_caption){"Wind speed", .unit = ww_panel_unit(panel, WW_SPEED)},
                      &scale, ww_paint_wind(panel, &lines, &scale));
    if (lines.line_count > 0) {
        ww_legend_add_key(legend, WW_ARROW, ww_rgb(WW_WIND_INK), NULL,
                          wind == WW_WIND_GLOBAL ? "the wind before the terrain turns it"
                                                 : "the wind as the terrain turns it");
    }
}

void ww_draw_wind(ww_panel *panel, ww_legend *legend) {
    draw_wind_of_kind(panel, legend, WW_WIND_DEFLECTED);
}

void ww_draw_global_wind(ww_panel *panel, ww_legend *legend) {
    draw_wind_of_kind(panel, legend, WW_WIND_GLOBAL);
}
