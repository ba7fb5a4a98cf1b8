// The sea as a backdrop to the land: depth tints, a glow along the shore, and ice.
#ifndef WW_RENDER_LAYERS_WATER_SEA_H
#define WW_RENDER_LAYERS_WATER_SEA_H

#include "render/panel/panel.h"
#include "render/sheet/legend.h"

// By depth if the file has a floor, else by a guessed shelf. The value is the known depth.
void ww_tint_water(const ww_panel *panel, const ww_spots *sea, ww_tints *tints);

// The least and the most of the sea that is frozen in the panel's month or year.
typedef struct ww_ice {
    ww_grid least, most;
    ww_grid floes; // the texture of its edge; 0 where there is no edge
} ww_ice;

void ww_ice_find(ww_ice *ice, ww_panel *panel);

// The value is 0 for open water, 1 under winter ice and 2 under lasting ice.
void ww_tint_icy_water(const ww_panel *panel, const ww_ice *ice, const ww_spots *sea,
                       ww_tints *tints);

// Adds a key for each kind of sea, given the range of those values.
void ww_legend_add_sea(ww_legend *legend, const ww_panel *panel, ww_span seen);

#endif
