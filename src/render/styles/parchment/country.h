// What lies under each point of the picture, surveyed on grids that do not depend on its pixels.
#ifndef WW_RENDER_STYLES_PARCHMENT_COUNTRY_H
#define WW_RENDER_STYLES_PARCHMENT_COUNTRY_H

#include "render/panel/panel.h"
#include "render/styles/parchment/streams.h"

typedef struct ww_country {
    ww_frame frame; // the panel's, before it was rounded to whole pixels

    uint32_t seed;
    double mark_scale; // under 1 where the lands are narrow, as on a map of a planet
    ww_streams streams;
    bool has_lakes;

    // On a fine grid.
    ww_grid shore;       // above 0 on dry land, below on seas and lakes
    ww_grid offshore_pt; // from dry land
    ww_grid inland_pt;   // from any sea, lake or river

    // On a grid half as fine.
    ww_grid height_m;
    ww_grid warmth_c; // the year's mean

    ww_grid woods; // 1 in the thick of a wood, 0 in the open
    uint8_t *biomes;

    ww_grid sea_ice; // the share of the year, on a coarse grid
} ww_country;

// Allocates from the panel's arena. False if that fails or the panel is cancelled.
bool ww_survey_country(ww_country *country, ww_panel *panel);

// For any of the country's grids, and any point.
ww_point ww_country_point(const ww_country *country, const ww_grid *grid, int column, int row);
size_t ww_country_cell(const ww_country *country, const ww_grid *grid, ww_point at);
float ww_country_read(const ww_country *country, const ww_grid *grid, ww_point at);

// Sets the grid to 1 within these two radii.
void ww_claim_oval(const ww_country *country, ww_grid *grid, ww_point centre, double across_pt,
                   double down_pt);

static inline ww_biome ww_country_biome(const ww_country *country, ww_point at) {
    return (ww_biome)country->biomes[ww_country_cell(country, &country->height_m, at)];
}

#endif
