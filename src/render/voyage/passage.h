// A passage on any picture: its track with the days marked, the two ports, the great circle and the
// rhumb line.
#ifndef WW_RENDER_VOYAGE_PASSAGE_H
#define WW_RENDER_VOYAGE_PASSAGE_H

#include "render/labels/chart.h"
#include "voyage/voyage.h"

// The context draws in the frame's points, and is left as it was. The style picks the inks: those
// of WW_STYLE_SATELLITE suit any dark ground. A passage without waypoints needs only `from` and
// `to`, and shows only the ports and the two lines.
void ww_draw_passage(cairo_t *cr, const ww_frame *frame, ww_style style, const ww_passage *passage);

// The same among other lettering. The legend gets the three distances, in the options' units; both
// may be NULL.
void ww_chart_passage(ww_chart *chart, const ww_passage *passage, const ww_scene_params *params,
                      ww_legend *legend);

// "23 days", "4.5 days" or "0.25 days". Hours would differ from planet to planet.
ww_label ww_duration_label(double days);

typedef struct ww_day_marks {
    double step_days;
    int numbered_every; // marks
} ww_day_marks;

// Round steps that leave room to read them on a track of this length.
ww_day_marks ww_plan_day_marks(double days, double length_pt);

#endif
