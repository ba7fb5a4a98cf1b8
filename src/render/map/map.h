// A finished map: its title, one panel or one for each season, the legend and the scale.
#ifndef WW_RENDER_MAP_MAP_H
#define WW_RENDER_MAP_MAP_H

#include "base/painting.h"
#include "render/labels/tracks.h"
#include "render/map/plan.h"
#include "render/sheet/sheet.h"

// Something that a map is drawn to show, such as a voyage. It has one panel, and a legend of its
// own above the map's.
typedef struct ww_map_subject {
    ww_label title, subtitle;
    int month;
    ww_terrain part;   // of the view, or all of it
    ww_lat_lon centre; // in place of that option
    void (*draw)(ww_chart *chart, ww_panel *panel, const void *context, ww_legend *legend);
    void (*claim)(ww_grid *claimed, const ww_panel *panel, const void *context); // its room
    const void *context;
} ww_map_subject;

// What the frames of a run of days share. Start with a zeroed one, and destroy its weather at the
// end.
typedef struct ww_map_film {
    ww_weather *weather;
    double height_pt;
} ww_map_film;

// What is added to a map. Any may be NULL.
typedef struct ww_map_extras {
    const ww_painting *artwork;
    const ww_place_names *names;
    ww_notes *notes; // hears of names that find no room
    const ww_tracks *tracks;
    const ww_map_subject *subject;
    ww_map_film *film;
} ww_map_extras;

// Its context is a ww_map_extras, or NULL.
ww_composer ww_compose_map;

#endif
