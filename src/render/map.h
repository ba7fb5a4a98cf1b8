// What an overlay takes from the finished map, so that their lines are alike.
#ifndef WW_RENDER_MAP_H
#define WW_RENDER_MAP_H

#include "terrain/terrain.h"

// Of the map's own area.
double ww_map_width_pt(const ww_terrain *view);

#endif
