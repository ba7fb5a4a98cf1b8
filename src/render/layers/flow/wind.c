#include "render/layers/flow/wind.h"

#include "render/ink/palette.h"
#include "render/layers/layers.h"
#include "render/panel/field.h"

bool ww_sample_wind(ww_flow *flow, ww_arena *arena, const ww_panel *panel, ww_wind_kind wind) {
    ww_grid *east = &flow->east_m_per_s;
    ww_grid *north = &flow->north_m_per_s;
    flow->frame = panel->frame;
    *east = ww_fine_frame_grid(arena, &panel->frame);
    *north = ww_grid_like(arena, east);
    if (arena->failed) {
        return false;
    }
#pragma omp parallel for
    for (int row = 0; row < east->height; row++) {
        for (int column = 0; column < east->width; column++) {
            const ww_lat_lon place = ww_frame_cell_place(&panel->frame, east, column, row);
            const ww_wind here =
                ww_wind_at(panel->scene->model, wind, place.lat_deg, place.lon_deg);
            ww_grid_row(east, row)[column] = ww_panel_month_value(panel, &here.u_m_per_s);
            ww_grid_row(north, row)[column] = ww_panel_month_value(panel, &here.v_m_per_s);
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

float ww_strong_m_per_s(const ww_grid *speeds) {
    const size_t count = ww_grid_cells(speeds);
    size_t cells[BINS] = {0};
    for (size_t cell = 0; cell < count; cell++) {
        cells[(int)ww_min(speeds->values[cell] * BINS_PER_M_PER_S, BINS - 1)]++;
    }
    // An even wind, too, should sit in the middle of the scale, where the terrain shows through.
    const float median_headroom = 1.8F;
    return ww_max(speed_exceeded_by(cells, count / 200),
                  median_headroom * speed_exceeded_by(cells, count / 2));
}

static ww_grid speeds_of(ww_arena *arena, const ww_flow *flow) {
    const ww_grid speeds = ww_grid_like(arena, &flow->east_m_per_s);
    for (size_t cell = 0; speeds.values && cell < ww_grid_cells(&speeds); cell++) {
        speeds.values[cell] =
            ww_length(flow->east_m_per_s.values[cell], flow->north_m_per_s.values[cell]);
    }
    return speeds;
}

float ww_flow_strong_m_per_s(ww_arena *arena, const ww_flow *flow) {
    const ww_grid speeds = speeds_of(arena, flow);
    return speeds.values ? ww_strong_m_per_s(&speeds) : 0;
}

bool ww_flow_subtract(ww_flow *difference, ww_arena *arena, const ww_flow *from,
                      const ww_flow *less) {
    ww_grid *east = &difference->east_m_per_s;
    ww_grid *north = &difference->north_m_per_s;
    difference->frame = from->frame;
    *east = ww_grid_like(arena, &from->east_m_per_s);
    *north = ww_grid_like(arena, east);
    for (size_t cell = 0; !arena->failed && cell < ww_grid_cells(east); cell++) {
        east->values[cell] = from->east_m_per_s.values[cell] - less->east_m_per_s.values[cell];
        north->values[cell] = from->north_m_per_s.values[cell] - less->north_m_per_s.values[cell];
    }
    return !arena->failed;
}

ww_span ww_paint_wind(ww_panel *panel, ww_streamlines *lines, const ww_streamlines *like,
                      ww_arena *arena, const ww_scale *scale) {
    ww_span speeds = {0};
    if (!ww_is_overlay(panel)) {
        const ww_grid speed = speeds_of(&panel->arena, lines->flow);
        if (panel->arena.failed) {
            return speeds;
        }
        speeds = ww_paint_field(panel, &speed, scale, WW_TINT_ALL);
    }
    const ww_flow_pen pen = {.strong_m_per_s = scale->stops[scale->count - 2].value,
                             .opacity = 0.88F};
    ww_draw_flow_marks(panel, lines, like, arena, &pen);
    return speeds;
}

void ww_legend_add_speeds(ww_legend *legend, const ww_panel *panel, const ww_scale *scale,
                          ww_span shown) {
    ww_legend_add_bar(legend, (ww_caption){"Wind speed", .unit = ww_panel_unit(panel, WW_SPEED)},
                      scale, shown);
}

// A wind that the user has given owes nothing to the pressure.
static void find_centres(ww_panel *panel, ww_centres *centres) {
    const double radius_pt = 1.05 * ww_mark_spacing_pt(&panel->frame);
    centres->count = 0;
    if (!ww_wind_is_given(panel->scene->model)) {
        const ww_grid pressure_hpa = ww_sample_pressure_hpa(panel);
        if (!panel->arena.failed) {
            ww_find_centres(centres, &panel->frame, &pressure_hpa, radius_pt);
        }
    }
}

static void draw_wind_of_kind(ww_panel *panel, ww_legend *legend, ww_wind_kind wind) {
    ww_centres centres;
    find_centres(panel, &centres);
    ww_flow flow;
    if (!ww_sample_wind(&flow, &panel->arena, panel, wind)) {
        return;
    }
    ww_streamlines lines = {&flow, panel->frame, ww_mark_spacing_pt(&panel->frame), WW_CALM_M_PER_S,
                            .centres = &centres};
    const ww_scale scale = ww_speed_scale_m_per_s(
        ww_panel_units(panel),
        ww_legend_top_speed(legend, ww_flow_strong_m_per_s(&panel->arena, &flow)));
    ww_legend_add_speeds(legend, panel, &scale,
                         ww_paint_wind(panel, &lines, NULL, &panel->arena, &scale));
    if (lines.line_count > 0) {
        ww_legend_add_key(legend, WW_ARROW, ww_rgb(WW_WIND_INK), NULL,
                          wind == WW_WIND_GLOBAL ? "the wind before the terrain turns it"
                                                 : "the wind as the terrain turns it");
    }
    ww_draw_centres(panel, &centres, false, legend);
}

void ww_draw_wind(ww_panel *panel, ww_legend *legend) {
    draw_wind_of_kind(panel, legend, panel->wind);
}

void ww_draw_global_wind(ww_panel *panel, ww_legend *legend) {
    draw_wind_of_kind(panel, legend, WW_WIND_GLOBAL);
}
