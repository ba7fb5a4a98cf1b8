// The centres of high and low pressure, and the letters that mark them.
#ifndef WW_RENDER_LAYERS_CENTRES_H
#define WW_RENDER_LAYERS_CENTRES_H

#include "render/panel/field.h"
#include "render/sheet/legend.h"

enum {
    WW_MOST_CENTRES = 64
};

typedef struct ww_centre {
    ww_point at_pt;
    float pressure_hpa;
    bool high;
} ww_centre;

typedef struct ww_centres {
    double radius_pt; // of the patch that each takes
    int count;
    ww_centre all[WW_MOST_CENTRES];
} ww_centres;

ww_field_reader ww_panel_pressure_hpa_at;

// In the panel's month. The caller checks whether the panel's arena has failed.
ww_grid ww_sample_pressure_hpa(ww_panel *panel);

// The grid fills the frame. Finds those whose patches lie wholly on the map and clear of each
// other.
void ww_find_centres(ww_centres *centres, const ww_frame *frame, const ww_grid *pressure_hpa,
                     double radius_pt);

void ww_draw_centres(const ww_panel *panel, const ww_centres *centres, bool numbered,
                     ww_legend *legend);

#endif
