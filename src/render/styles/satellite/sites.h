// The textures of the satellite style: the lie of the land, noise that stands in for what is finer
// than the heightmap, the sea's ice, and biomes that the climate does not explain.
#ifndef WW_RENDER_STYLES_SATELLITE_SITES_H
#define WW_RENDER_STYLES_SATELLITE_SITES_H

#include "render/panel/panel.h"
#include "render/styles/satellite/ground.h"

typedef struct ww_sites {
    ww_grid ridge, relief_m;           // shaped like the landscape
    ww_grid stony, red, frozen, shelf; // coarse
    ww_grid grain, grain_light;        // fine; 0 on the open sea
    ww_grid imposed_share, imposed[WW_MANTLE_KINDS];
    ww_grid water, near_water; // finest
    bool any_imposed, any_river;
} ww_sites;

// `month` counts from 0. Returns false when the panel's arena fails or it is cancelled.
bool ww_sites_find(ww_sites *sites, ww_panel *panel, int month);

#endif
