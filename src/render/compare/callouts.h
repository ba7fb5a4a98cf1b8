// The strongest jets and wakes of a panel: lettered on the map, and described in its margin.
#ifndef WW_RENDER_COMPARE_CALLOUTS_H
#define WW_RENDER_COMPARE_CALLOUTS_H

#include "climate/climate.h"
#include "render/ink/text.h"
#include "render/panel/panel.h"

enum {
    WW_MOST_CALLOUTS = 6
};

typedef struct ww_callouts {
    int lettered_before; // elsewhere on the sheet
    int count;
    ww_wind_feature of[WW_MOST_CALLOUTS]; // the jets, and then the wakes
} ww_callouts;

// Fills an empty list, and reads only the panel's world, frame and month.
ww_status ww_choose_callouts(ww_callouts *callouts, const ww_panel *panel, ww_arena *arena,
                             ww_error *error);

void ww_mark_callouts(const ww_panel *panel, const ww_callouts *callouts);

// Returns where the list ends, which is below the box if that is short.
double ww_list_callouts(cairo_t *cr, const ww_callouts *callouts, const ww_panel *panel,
                        ww_box box);

#endif
