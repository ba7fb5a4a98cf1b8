#include "render/layers.h"

void ww_draw_wind_speed(ww_panel *panel, ww_legend *legend) {
    (void)panel, (void)legend;
}
