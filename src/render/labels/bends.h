// The lines that names follow: the river or the crest near a place, and a gentle curve along it.
#ifndef WW_RENDER_LABELS_BENDS_H
#define WW_RENDER_LABELS_BENDS_H

#include "render/labels/labels.h"

enum {
    WW_GUIDE_REACH = 128
};

// Even steps on the picture. The point nearest the place is at WW_GUIDE_REACH.
typedef struct ww_guide {
    ww_point points[2 * WW_GUIDE_REACH + 1];
    int first, last;
    double step_pt;
} ww_guide;

// For a name of that half width. Each is false if there is nothing to follow.
bool ww_follow_river(ww_guide *guide, const ww_panel *panel, ww_point place, double half_width_pt);
bool ww_follow_crest(ww_guide *guide, const ww_panel *panel, ww_point place, double half_width_pt);

// A curve over the x axis of a frame in which text is upright.
typedef struct ww_stretch {
    ww_point origin, along;
    ww_bend bend;
    double above_pt, below_pt; // how far the guide strays from it
} ww_stretch;

// For a name of the box's size, with its middle `slide_pt` along the guide. False if the guide is
// too short there.
bool ww_fit_stretch(ww_stretch *stretch, const ww_guide *guide, double slide_pt,
                    const ww_footprint *box);

// How far a point lies below the curve.
double ww_drop_from_stretch(const ww_stretch *stretch, ww_point point);

// Turns a straight name's box into that round it when it is bent along the stretch, `drop_pt` below
// it. Returns the bend about the new box's centre.
ww_bend ww_bend_box(ww_footprint *box, const ww_stretch *stretch, double drop_pt);

#endif
