// A finished map: its title, one panel or one for each season, the legend and the scale.
#ifndef WW_RENDER_MAP_H
#define WW_RENDER_MAP_H

#include "render/place_names.h"
#include "render/sheet.h"

// What the user's files add to a map. Any may be NULL.
typedef struct ww_map_extras {
    const ww_painting *artwork;
    const ww_place_names *names;
    ww_notes *notes; // hears of names that find no room
} ww_map_extras;

// Its context is a ww_map_extras, or NULL.
ww_composer ww_compose_map;

// Whether the map is a sheet of four seasons: the options ask for one, and its layer has months.
bool ww_shows_seasons(const ww_options *options);

// Of the map's own area. An overlay takes it, so that its lines are like the finished map's.
double ww_map_width_pt(const ww_terrain *view);

// The same in the projection that the options give, and of one panel of four seasons.
double ww_planned_map_width_pt(const ww_terrain *view, const ww_options *options);

#endif
