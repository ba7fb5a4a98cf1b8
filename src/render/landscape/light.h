// The light of a sun in the north-west on the slopes of a surface.
#ifndef WW_RENDER_LANDSCAPE_LIGHT_H
#define WW_RENDER_LANDSCAPE_LIGHT_H

#include "render/pixels/colour.h"
#include "render/projection/frame.h"

typedef struct ww_lighting {
    float cells_per_pt;
    float side_shadow; // darkens slopes across the light, lest a range along it vanish
    float gain;        // if 0, it is chosen to suit the surface, and set
} ww_lighting;

// 0 on the level, and about 1 on a typical slope that faces the sun.
void ww_light_slopes(ww_grid *light, const ww_grid *surface_m, ww_lighting *lighting,
                     ww_grid scratch[2]);

#endif
