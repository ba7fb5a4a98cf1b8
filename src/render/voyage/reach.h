// How far a ship gets: bands of days on the sea, between labelled lines.
#ifndef WW_RENDER_VOYAGE_REACH_H
#define WW_RENDER_VOYAGE_REACH_H

#include "render/labels/chart.h"
#include "voyage/voyage.h"

// The chart draws on the panel, which has a landscape. The context is a ww_reach.
void ww_chart_reach(ww_chart *chart, ww_panel *panel, const void *context, ww_legend *legend);

#endif
