// What a map is called, and the month or day that it shows.
#ifndef WW_RENDER_MAP_TITLES_H
#define WW_RENDER_MAP_TITLES_H

#include "render/map/map.h"

// Returns where the space under them starts. The subject may be NULL.
double ww_add_map_titles(ww_sheet *sheet, const ww_scene *scene, const ww_map_subject *subject);

#endif
