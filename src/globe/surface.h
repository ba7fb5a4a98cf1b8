// The planet's surface as the globe's cells see it: how much is land, how high, and what stands in
// the air's way.
#ifndef WW_GLOBE_SURFACE_H
#define WW_GLOBE_SURFACE_H

#include "globe/field.h"
#include "terrain/terrain.h"

typedef struct ww_surface {
    ww_steady_field land;     // share of the cell
    ww_steady_field height_m; // mean over the cell's land
    // The highest ground, on average, on the way to the next cell's centre.
    ww_steady_field east_crest_m, south_crest_m;
} ww_surface;

// With `mirrored`, east and west are swapped. Returns false when the arena has failed.
bool ww_survey_surface(const ww_terrains *terrains, double radius_km, bool mirrored,
                       ww_arena *scratch, ww_surface *surface);

#endif
