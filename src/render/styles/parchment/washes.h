// The paper, and the watercolour on it.
#ifndef WW_RENDER_STYLES_PARCHMENT_WASHES_H
#define WW_RENDER_STYLES_PARCHMENT_WASHES_H

#include "render/styles/parchment/country.h"

typedef struct ww_washes {
    const ww_country *country;
    ww_grid red, green, blue; // of the land
} ww_washes;

// False if the arena fails.
bool ww_mix_washes(ww_washes *washes, ww_arena *arena, const ww_country *country);

ww_colour ww_land_wash(const ww_washes *washes, ww_point at);

// Covers the map with paper and both land's and water's washes.
void ww_lay_washes(cairo_t *cr, const ww_washes *washes);

void ww_draw_aged_paper(cairo_t *cr, ww_box sheet, uint32_t seed);

#endif
