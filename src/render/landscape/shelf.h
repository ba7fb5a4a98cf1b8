// A likely sea floor for a map that has none, only ever used to tint the sea: a shelf that is wide
// off lowlands and in bays, a slope, and a deep.
#ifndef WW_RENDER_LANDSCAPE_SHELF_H
#define WW_RENDER_LANDSCAPE_SHELF_H

#include "render/landscape/landscape.h"

// From the landscape's shore and heights. It is the same at any size. Check the arena afterwards.
ww_grid ww_guess_depths_m(ww_arena *arena, const ww_landscape *landscape);

#endif
