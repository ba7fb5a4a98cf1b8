// A window on the planet that may reach beyond the map, and a picture of the ground in it.
#ifndef WW_RENDER_EXPLAIN_LOCALITY_H
#define WW_RENDER_EXPLAIN_LOCALITY_H

#include "climate/climate.h"
#include "render/panel/panel.h"

// Equirectangular, and true to scale along its middle latitude.
typedef struct ww_locality {
    ww_box box;
    ww_lat_lon middle;
    double lat_deg_per_pt, lon_deg_per_pt;
} ww_locality;

ww_point ww_locality_point(const ww_locality *locality, ww_lat_lon place);

// What a picture of the ground shows, for its key.
typedef struct ww_shown_ground {
    uint32_t biomes; // a bit for each
    bool beyond_map;
} ww_shown_ground;

ww_colour ww_locality_colour(const ww_scene *scene, ww_biome biome);
ww_colour ww_unmapped_colour(bool land);

// Shaded biomes on the map, and pale land and sea beyond it. The caller destroys the surface, which
// is in an error state if there was no memory.
cairo_surface_t *ww_paint_locality(const ww_scene *scene, const ww_locality *locality,
                                   double px_per_pt, ww_shown_ground *shown);

#endif
