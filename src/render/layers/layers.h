// The layers that a map or an overlay can show. Each draws a whole panel and fills in its legend.
#ifndef WW_RENDER_LAYERS_LAYERS_H
#define WW_RENDER_LAYERS_LAYERS_H

#include "render/panel/panel.h"
#include "render/sheet/legend.h"

// What a layer's overlay is made of.
typedef enum ww_form {
    WW_FORM_BIOMES, // flat colours
    WW_FORM_KOPPEN, // likewise
    WW_FORM_TINT,   // pixels, which hide the land
    WW_FORM_LINES,  // paths, which it can draw on any cairo surface
    WW_FORM_SKY,    // pixels, which lie over any ground and let it show between them
} ww_form;

typedef struct ww_layer_kind {
    const char *title;
    void (*draw)(ww_panel *panel, ww_legend *legend);
    ww_form form;
    int default_month;
    const char *whole_year; // the subtitle for a year; NULL if the layer is the same in any month
    bool tints_sea;         // when it is laid over a style or artwork
    bool scales_to_speed;   // by ww_legend_top_speed()
} ww_layer_kind;

// NULL after the last.
const ww_layer_kind *ww_layer_kind_of(ww_layer layer);

// Whether the options' style stands in for their layer in an overlay, and the kind that results.
bool ww_is_styled_overlay(const ww_scene_params *params);
ww_layer_kind ww_overlay_kind(const ww_scene_params *params);

// The month that the options ask for, or else the layer's own.
int ww_month_shown(const ww_scene_params *params, ww_layer layer);

// Its title, with the month if it shows one: "Rainfall, July".
ww_label ww_layer_name(const ww_scene_params *params, ww_layer layer);

// The option `title`, or else the world's name; empty if there is neither.
const char *ww_own_title(const ww_scene *scene);

void ww_draw_biomes(ww_panel *panel, ww_legend *legend);
void ww_draw_koppen(ww_panel *panel, ww_legend *legend);
void ww_draw_wind(ww_panel *panel, ww_legend *legend);
void ww_draw_global_wind(ww_panel *panel, ww_legend *legend);
void ww_draw_pressure(ww_panel *panel, ww_legend *legend);
void ww_draw_rain(ww_panel *panel, ww_legend *legend);
void ww_draw_temperature(ww_panel *panel, ww_legend *legend);
void ww_draw_elevation(ww_panel *panel, ww_legend *legend);
void ww_draw_hexes(ww_panel *panel, ww_legend *legend);
void ww_draw_rivers(ww_panel *panel, ww_legend *legend);
void ww_draw_currents(ww_panel *panel, ww_legend *legend);
void ww_draw_wind_speed(ww_panel *panel, ww_legend *legend);
void ww_draw_rain_shadow(ww_panel *panel, ww_legend *legend);
void ww_draw_clouds(ww_panel *panel, ww_legend *legend); // with no ground under them

#endif
