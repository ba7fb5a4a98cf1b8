// Where each mark stands.
#ifndef WW_RENDER_STYLES_PARCHMENT_LAYOUT_H
#define WW_RENDER_STYLES_PARCHMENT_LAYOUT_H

#include "render/styles/parchment/country.h"
#include "render/styles/parchment/marks.h"

typedef struct ww_layout {
    const ww_country *country;
    ww_mark *marks; // from back to front
    int count, capacity;
    ww_grid covered; // 1 where a mountain, hill or dune leaves no room
} ww_layout;

// False if the arena fails.
bool ww_lay_out(ww_layout *layout, ww_arena *arena, const ww_country *country);

// Adds the mark if all of it is over dry land.
bool ww_layout_add(ww_layout *layout, const ww_mark *mark);

void ww_raise_ranges(ww_layout *layout, ww_arena *arena);
void ww_plant_country(ww_layout *layout);

#endif
