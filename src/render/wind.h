// A month's wind on a panel: sampled once, then shown as a tint for speed under streamlines.
#ifndef WW_RENDER_WIND_H
#define WW_RENDER_WIND_H

#include "render/legend.h"
#include "render/panel.h"
#include "render/streamlines.h"

// For a whole year, the mean of the vectors. Reads only the panel's world, frame and month.
// Returns false when the arena fails.
bool ww_flow_sample(ww_flow *flow, ww_arena *arena, const ww_panel *panel, ww_wind_kind wind);

// The top for a scale: a speed that at most a few gusty places exceed.
float ww_flow_strong_m_per_s(const ww_flow *flow);

// Draws traced streamlines over their flow's speed, and returns the range of that speed.
ww_span ww_paint_wind(ww_panel *panel, const ww_streamlines *lines, const ww_scale *scale);

#endif
