#include "render/sheet/graticule.h"

#include "render/ink/palette.h"
#include "render/labels/placer.h"
#include "render/projection/outline.h"

static const double OUTER_BORDER_PT = 6;

// The multiples of a round step that lie within a span.
typedef struct ruling {
    double step_deg;
    int first, last;
} ruling;

static ruling rule(double from_deg, double to_deg, double length_pt, double spacing_pt) {
    static const double steps_deg[] = {0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5,
                                       1,     2,     5,     10,   15,   30,   60,  90};
    const size_t count = sizeof steps_deg / sizeof *steps_deg;
    const double least_deg = (to_deg - from_deg) * spacing_pt / length_pt;
    size_t index = 0;
    while (index + 1 < count && steps_deg[index] < least_deg) {
        index++;
    }
    const double step_deg = steps_deg[index];
    if (step_deg < least_deg / 2) {
        return (ruling){step_deg, 0, -1};
    }
    const double slack = 1e-6;
    return (ruling){step_deg, (int)ceil(from_deg / step_deg - slack),
                    (int)floor(to_deg / step_deg + slack)};
}

static void stroke_rule(cairo_t *cr) {
    ww_stroke_rgb(cr, WW_COAST_INK, 0.2F, 0.8);
}

static void draw_rule(cairo_t *cr, ww_point from, ww_point to) {
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    stroke_rule(cr);
}

static void draw_parallels(cairo_t *cr, const ww_frame *frame, ww_graticule graticule) {
    const ww_bounds *bounds = &frame->bounds;
    const ww_type type = {WW_SANS, 14, ww_inks_of(cr).soft_ink, WW_RIGHT, .fit_pt = 58};
    const ruling lines =
        rule(bounds->south_deg, bounds->north_deg, frame->height_pt, graticule.spacing_pt);
    for (int line = lines.first; line <= lines.last; line++) {
        const double lat_deg = line * lines.step_deg;
        const ww_point west = ww_frame_point_pt(frame, (ww_lat_lon){lat_deg, bounds->west_deg});
        draw_rule(cr, west, (ww_point){frame->width_pt, west.y});
        if (graticule.west_labels) {
            ww_draw_text(cr, type, (ww_point){graticule.double_border ? -14 : -8, west.y},
                         ww_degrees_label(lat_deg, "N", "S").text);
        }
    }
}

static void draw_meridians(cairo_t *cr, const ww_frame *frame, ww_graticule graticule) {
    const ww_bounds *bounds = &frame->bounds;
    const ww_type type = {WW_SANS, 14, ww_inks_of(cr).soft_ink, .align = WW_CENTRE};
    const ruling lines =
        rule(bounds->west_deg, bounds->east_deg, frame->width_pt, graticule.spacing_pt);
    for (int line = lines.first; line <= lines.last; line++) {
        const double lon_deg = line * lines.step_deg;
        const ww_point south = ww_frame_point_pt(frame, (ww_lat_lon){bounds->south_deg, lon_deg});
        draw_rule(cr, (ww_point){south.x, 0}, south);
        // Without the double border, panels stand too close for labels at their corners.
        const bool fits =
            graticule.double_border || (south.x > 15 && south.x < frame->width_pt - 15);
        if (graticule.south_labels && fits) {
            ww_draw_text(cr, type,
                         (ww_point){south.x, south.y + (graticule.double_border ? 22 : 15)},
                         ww_degrees_label(remainder(lon_deg, 360), "E", "W").text);
        }
    }
}

enum {
    CURVE_STEPS = 240,
    MOST_LABELS = 128
};

// Draws what can be seen of a parallel or a meridian. Returns false if that is nothing, or else
// gives the point at which it first comes into sight.
static bool draw_curve(cairo_t *cr, const ww_frame *frame, ww_lat_lon from, ww_lat_lon to,
                       ww_point *start) {
    bool any = false;
    for (int step = 0; step <= CURVE_STEPS; step++) {
        const ww_lat_lon place = ww_place_between(from, to, (double)step / CURVE_STEPS);
        const ww_point at = ww_frame_point_pt(frame, place);
        if (ww_lens_faces(&frame->lens, place)) {
            cairo_line_to(cr, at.x, at.y);
            *start = any ? *start : at;
            any = true;
        } else {
            cairo_new_sub_path(cr);
        }
    }
    stroke_rule(cr);
    return any;
}

// It is passed by value, so that parallels and meridians each keep only their own labels apart.
typedef struct labeller {
    cairo_t *cr;
    const ww_frame *frame;
    double gap_pt; // from the outline
    ww_placer placer;
} labeller;

static void put_label(labeller *with, ww_point centre, const char *text, double halo_pt) {
    if (ww_placer_try(&with->placer, (ww_footprint){centre, {1, 0}, 23, .half_height_pt = 8.5})) {
        const ww_inks inks = ww_inks_of(with->cr);
        const ww_type type = {WW_SANS, 14, halo_pt > 0 ? inks.ink : inks.soft_ink, WW_CENTRE,
                              .halo_pt = halo_pt};
        ww_draw_text(with->cr, type, centre, text);
    }
}

// `away` points out of the map, at any length.
static void label_outside(labeller *with, ww_point edge, ww_point away, const char *text) {
    const double width_pt = ww_text_width_pt((ww_type){WW_SANS, .size_pt = 14}, text);
    const ww_footprint box = {edge, {1, 0}, width_pt / 2, .half_height_pt = 6};
    put_label(with, ww_centre_beside(&box, edge, ww_heading((ww_point){0, 0}, away), with->gap_pt),
              text, 0);
}

static void label_limb(labeller *with, ww_point edge, const char *text) {
    const ww_point centre = ww_frame_plane_pt(with->frame, (ww_point){0, 0});
    label_outside(with, edge, (ww_point){edge.x - centre.x, edge.y - centre.y}, text);
}

// On the globe's face, unless that is too near the limb to read.
static void label_face(labeller *with, ww_lat_lon place, const char *text) {
    const double farthest = 0.94;
    ww_point point;
    if (ww_lens_project(&with->frame->lens, place, &point) && hypot(point.x, point.y) < farthest) {
        put_label(with, ww_frame_point_pt(with->frame, place), text, 1.2);
    }
}

static bool looks_at_pole(const ww_frame *frame) {
    return frame->lens.centre_cosine < 0.42;
}

// A parallel has its label where it meets the limb, or else on the face.
static void draw_globe_parallels(labeller with, ruling lines, bool labelled) {
    const ww_frame *frame = with.frame;
    const double middle_deg = frame->lens.centre_lon_deg;
    for (int line = lines.first; line <= lines.last; line++) {
        const double lat_deg = line * lines.step_deg;
        const ww_lat_lon behind = {lat_deg, middle_deg - 180};
        const ww_label label = ww_degrees_label(lat_deg, "N", "S");
        ww_point start = {0};
        if (fabs(lat_deg) >= 90 ||
            !draw_curve(with.cr, frame, behind, (ww_lat_lon){lat_deg, middle_deg + 180}, &start) ||
            !labelled) {
            continue;
        }
        if (ww_lens_faces(&frame->lens, behind) || looks_at_pole(frame)) {
            label_face(&with, (ww_lat_lon){lat_deg, middle_deg}, label.text);
        } else {
            label_limb(&with, start, label.text);
        }
    }
}

// Most meridians stop short of the poles, where they would make a blot.
static void draw_globe_meridians(labeller with, ruling lines, bool labelled) {
    const ww_frame *frame = with.frame;
    const double north = frame->lens.centre_sine < 0 ? -1 : 1;
    for (int line = lines.first; line <= lines.last && line * lines.step_deg < 180; line++) {
        const double lon_deg = line * lines.step_deg;
        const double last_deg =
            fmod(lon_deg, 90) == 0 ? 90 : (ceil(90 / lines.step_deg) - 1) * lines.step_deg;
        const ww_label label = ww_degrees_label(lon_deg, "E", "W");
        ww_point start = {0};
        if (!draw_curve(with.cr, frame, (ww_lat_lon){-north * last_deg, lon_deg},
                        (ww_lat_lon){north * last_deg, lon_deg}, &start) ||
            !labelled) {
            continue;
        }
        if (looks_at_pole(frame)) {
            label_limb(&with, start, label.text);
        } else {
            label_face(&with, (ww_lat_lon){0, lon_deg}, label.text);
        }
    }
}

static void draw_curved_net(labeller with, ww_graticule graticule, double pt_per_deg) {
    const ww_frame *frame = with.frame;
    const ww_lat_lon first = ww_frame_border_place(frame, 0);
    const ww_lat_lon last = ww_frame_border_place(frame, WW_BORDER_STEPS / 2);
    const ruling parallels =
        rule(last.lat_deg, first.lat_deg, (first.lat_deg - last.lat_deg) * pt_per_deg,
             graticule.spacing_pt);
    ww_point start = {0};
    for (int line = parallels.first; line <= parallels.last; line++) {
        const ww_lat_lon west = {line * parallels.step_deg, first.lon_deg};
        if (draw_curve(with.cr, frame, west, (ww_lat_lon){west.lat_deg, last.lon_deg}, &start) &&
            graticule.west_labels && fabs(west.lat_deg) < 90) {
            const ww_point north = ww_frame_vector(frame, west, 0, 1);
            label_outside(&with, start, (ww_point){north.y, -north.x},
                          ww_degrees_label(west.lat_deg, "N", "S").text);
        }
    }
    const ruling meridians =
        rule(first.lon_deg, last.lon_deg, frame->width_pt, graticule.spacing_pt);
    for (int line = meridians.first; line <= meridians.last; line++) {
        const ww_lat_lon south = {last.lat_deg, line * meridians.step_deg};
        if (draw_curve(with.cr, frame, south, (ww_lat_lon){first.lat_deg, south.lon_deg}, &start) &&
            graticule.south_labels) {
            const ww_point east = ww_frame_vector(frame, south, 1, 0);
            label_outside(&with, start, (ww_point){-east.y, east.x},
                          ww_degrees_label(remainder(south.lon_deg, 360), "E", "W").text);
        }
    }
}

static void draw_projected_net(cairo_t *cr, const ww_frame *frame, ww_graticule graticule) {
    ww_footprint labels[MOST_LABELS];
    const labeller with = {cr,
                           frame,
                           graticule.double_border && !frame->lens.shows_globe ? 15 : 9,
                           {labels, 0, MOST_LABELS}};
    const double pt_per_deg = frame->width_pt / frame->lens.window.width * WW_RAD_PER_DEG;
    if (!frame->lens.shows_globe) {
        draw_curved_net(with, graticule, pt_per_deg);
        return;
    }
    // Lines crowd together towards the limb, so they start farther apart.
    const double spacing_pt = 1.3 * graticule.spacing_pt;
    draw_globe_parallels(with, rule(-90, 90, 180 * pt_per_deg, spacing_pt), graticule.west_labels);
    draw_globe_meridians(with, rule(-180, 180, 360 * pt_per_deg, spacing_pt),
                         graticule.south_labels);
}

static void draw_border(cairo_t *cr, const ww_frame *frame, double gap_pt, double width_pt) {
    ww_trace_outline(cr, frame, gap_pt + width_pt / 2);
    ww_dip(cr, ww_inks_of(cr).ink, 1);
    cairo_set_line_width(cr, width_pt);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_MITER);
    cairo_stroke(cr);
}

void ww_draw_graticule(cairo_t *cr, const ww_frame *frame, ww_graticule graticule) {
    if (frame->lens.in_use) {
        draw_projected_net(cr, frame, graticule);
    } else {
        draw_parallels(cr, frame, graticule);
        draw_meridians(cr, frame, graticule);
    }
    draw_border(cr, frame, 0, 1);
    if (graticule.double_border && !frame->lens.shows_globe) {
        draw_border(cr, frame, OUTER_BORDER_PT - 1, 2);
    }
}
