#include "render/rivers.h"

#include "render/layers.h"

bool ww_ink_rivers(cairo_t *cr, ww_panel *panel, double weight) {
    (void)cr, (void)panel, (void)weight;
    return false;
}

void ww_draw_rivers(ww_panel *panel, ww_legend *legend) {
    (void)panel, (void)legend;
}
