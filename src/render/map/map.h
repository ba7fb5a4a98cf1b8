// A finished map: its title, one panel or one for each season, the legend and the scale.
#ifndef WW_RENDER_MAP_H
#define WW_RENDER_MAP_H

#include "base/painting.h"
#include "render/labels/labels.h"
#include "render/sheet.h"

// Something that a map is drawn to show, such as a voyage. It has one panel, and a legend of its
// own above the map's.
typedef struct ww_map_subject {
    ww_words title, subtitle;
    int month;
    ww_terrain part;   // of the view, or all of it
    ww_lat_lon centre; // in place of that option
    void (*draw)(ww_chart *chart, ww_panel *panel, const void *context, ww_legend *legend);
    void (*claim)(ww_grid *claimed, const ww_panel *panel, const void *context); // its room
    const void *context;
} ww_map_subject;

// What the frames of a run of days share. Start with a zeroed one, and destroy its weather at the
// end.
typedef struct ww_map_sequence {
    ww_weather *weather;
    double height_pt;
} ww_map_sequence;

// What is added to a map. Any may be NULL.
typedef struct ww_map_extras {
    const ww_painting *artwork;
    const ww_place_names *names;
    ww_notes *notes; // hears of names that find no room
    const ww_tracks *tracks;
    const ww_map_subject *subject;
    ww_map_sequence *sequence;
} ww_map_extras;

// Its context is a ww_map_extras, or NULL.
ww_composer ww_compose_map;

// The layout of a finished map: how wide its panels are, and where its legend goes.

typedef struct ww_map_plan {
    int panels, columns;
    double map_pt, sheet_pt; // widths
    bool legend_beside;
    double legend_zoom;
} ww_map_plan;

ww_map_plan ww_plan_map(const ww_terrain *view, const ww_scene_params *params);

// Whether the map is a sheet of four seasons: the options ask for one, and its layer has months.
bool ww_shows_seasons(const ww_scene_params *params);

// Of the map's own area. An overlay takes it, so that its lines are like the finished map's.
double ww_map_width_pt(const ww_terrain *view);

// What a map's panel holds: a layer alone, or a style or the user's artwork with a layer over it.

// Follows the options `layer` and `style`. The artwork may be NULL.
void ww_draw_map_content(ww_panel *panel, const ww_painting *artwork, ww_legend *legend);

// The artwork lies by latitude and longitude over the uncropped map. Paper shows where it is clear.
void ww_paint_artwork(ww_panel *panel, const ww_painting *artwork, double rows_per_px);

// What a map lays over artwork, at full strength.
void ww_draw_layer_alone(ww_panel *panel, ww_layer layer, ww_style style, ww_legend *legend);

// The ground as it is in the day's month, under the panel's weather.
void ww_draw_day(ww_panel *panel, ww_style style, const ww_painting *artwork, int day,
                 ww_legend *legend);

#endif
