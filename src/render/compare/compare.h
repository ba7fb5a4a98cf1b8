// The sheets of `compare`.
#ifndef WW_RENDER_COMPARE_H
#define WW_RENDER_COMPARE_H

#include "render/sheet.h"

// With the option `against`, one month beside another. Without it, what the terrain does to the
// wind and the rain, which needs ww_world_compute_undeflected(). Its context is a ww_tracks, or
// NULL.
ww_composer ww_compose_comparison;

// The first of those alone.
ww_composer ww_compose_months;

// Refuses months or a layer that cannot be compared.
ww_status ww_check_months_compared(const ww_scene_params *params, ww_error *error);

#endif
