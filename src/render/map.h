// What an overlay takes from the finished map, so that their lines are alike.
#ifndef WW_RENDER_MAP_H
#define WW_RENDER_MAP_H

#include "render/sheet.h"

ww_composer ww_compose_map;

// Of the map's own area.
double ww_map_width_pt(const ww_terrain *view);

#endif
