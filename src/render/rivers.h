// Rivers on a panel, for any layer or style.
#ifndef WW_RENDER_RIVERS_H
#define WW_RENDER_RIVERS_H

#include "render/panel.h"

// Draws them on `cr`, which is measured like the panel, in its present source. A `weight` of 1
// gives the atlas's widths. Returns whether any is in view.
bool ww_ink_rivers(cairo_t *cr, ww_panel *panel, double weight);

#endif
