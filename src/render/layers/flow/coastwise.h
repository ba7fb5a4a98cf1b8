// The globe's cells are far wider than a cape, so its currents cross the map's real coast. This
// turns them along it, as water that cannot be squeezed would turn.
#ifndef WW_RENDER_LAYERS_FLOW_COASTWISE_H
#define WW_RENDER_LAYERS_FLOW_COASTWISE_H

#include "render/layers/flow/streamlines.h"

// The flow's grids have the terrain's bounds. Returns false when the arena fails.
bool ww_turn_along_coasts(ww_flow *flow, ww_arena *arena, const ww_terrain *terrain);

#endif
