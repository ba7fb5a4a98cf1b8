// A month's wind on a panel: sampled once, then shown as a tint for speed under its marks.
#ifndef WW_RENDER_LAYERS_FLOW_WIND_H
#define WW_RENDER_LAYERS_FLOW_WIND_H

#include "render/layers/flow/flow_marks.h"
#include "render/panel/field.h"
#include "render/panel/panel.h"
#include "render/sheet/legend.h"

// For a whole year, the mean of the vectors. Reads only the panel's world, frame and month.
// Returns false when the arena fails.
bool ww_sample_wind(ww_flow *flow, ww_arena *arena, const ww_panel *panel, ww_wind_kind wind);

// Turned along the coasts. Returns false when the panel's arena fails.
bool ww_sample_currents(ww_flow *flow, ww_panel *panel);

// What the layers of wind speed, rain shadow and currents are tinted by.
ww_field_reader ww_wind_speed_at, ww_shadow_share_at, ww_sea_warmth_k_at;

#define WW_CALM_M_PER_S 0.05F

// The top for a scale: a speed that at most a few gusty places exceed.
float ww_strong_m_per_s(const ww_grid *speeds);
float ww_flow_strong_m_per_s(ww_arena *arena, const ww_flow *flow);

// Returns false when the arena fails.
bool ww_flow_subtract(ww_flow *difference, ww_arena *arena, const ww_flow *from,
                      const ww_flow *less);

// Draws marks, as ww_draw_flow_marks() does, over their flow's speed. Returns the range of that
// speed.
ww_span ww_paint_wind(ww_panel *panel, ww_streamlines *lines, const ww_streamlines *like,
                      ww_arena *arena, const ww_scale *scale);

void ww_legend_add_speeds(ww_legend *legend, const ww_panel *panel, const ww_scale *scale,
                          ww_span shown);

// The speed of the panel's wind in dark colours and without marks, for moving particles to cross.
void ww_draw_night_wind(ww_panel *panel, ww_legend *legend);

#endif
