// Where a heightmap lies on its planet: from the options, the file's own bounds, or its shape.
#ifndef WW_TERRAIN_PLACE_H
#define WW_TERRAIN_PLACE_H

#include "terrain/terrain.h"

ww_status ww_place_map(const ww_heightmap *map, bool has_planet, const ww_options *options,
                       ww_bounds *bounds, ww_notes *notes, ww_error *error);
ww_status ww_place_planet(const ww_heightmap *planet, ww_bounds *bounds, ww_error *error);

// The degrees from `west_deg` eastward to `east_deg`, across the date line if need be.
double ww_eastward_span_deg(double west_deg, double east_deg);

bool ww_bounds_are_globe(ww_bounds bounds);

typedef struct ww_bounds_words {
    char text[96];
} ww_bounds_words;

// "34N to 67N, 25W to 45E"
ww_bounds_words ww_bounds_in_words(ww_bounds bounds);

#endif
