// The compass rose and the border.
#ifndef WW_RENDER_STYLES_PARCHMENT_ORNAMENTS_H
#define WW_RENDER_STYLES_PARCHMENT_ORNAMENTS_H

#include "render/styles/parchment/country.h"

typedef struct ww_rose {
    ww_point centre;
    double radius_pt; // of all of it; 0 if no sea is open enough
} ww_rose;

// `claimed` is the panel's, and may be NULL.
ww_rose ww_find_room_for_rose(const ww_country *country, const ww_grid *claimed);

// With its rhumb lines, which stop short of the land.
void ww_draw_rose(cairo_t *cr, const ww_country *country, ww_rose rose);

void ww_draw_ruled_border(cairo_t *cr, ww_box map);

#endif
