// The light of a sun in the north-west on the slopes of a surface.
#ifndef WW_RENDER_LIGHT_H
#define WW_RENDER_LIGHT_H

#include "render/lattice.h"

// 0 on the level, and about 1 on a typical slope that faces the sun. Slopes across the light darken
// by `side_shadow`, or a range that points at the sun would vanish.
void ww_light_slopes(ww_lattice *light, const ww_lattice *surface_m, float cells_per_pt,
                     float side_shadow, ww_lattice scratch[2]);

#endif
