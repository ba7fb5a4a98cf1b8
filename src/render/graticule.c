#include "render/graticule.h"

#include "render/palette.h"
#include "render/text.h"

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

static ww_label degrees_label(double degrees, const char *positive, const char *negative) {
    const double size = fabs(degrees);
    const char *side = degrees > 0 ? positive : negative;
    return ww_label_of("%s°%s", ww_number_label(size, 3).text,
                       size < 1e-6 || size > 180 - 1e-6 ? "" : side);
}

static void draw_rule(cairo_t *cr, ww_point from, ww_point to) {
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    ww_use_colour(cr, ww_with_alpha(ww_rgb(WW_COAST_INK), 0.2F));
    cairo_set_line_width(cr, 0.8);
    cairo_stroke(cr);
}

static void draw_parallels(cairo_t *cr, const ww_frame *frame, ww_graticule graticule) {
    const ww_bounds *bounds = &frame->bounds;
    const ww_type type = {WW_SANS, 14, WW_SOFT_INK, WW_RIGHT, .fit_pt = 58};
    const ruling lines =
        rule(bounds->south_deg, bounds->north_deg, frame->height_pt, graticule.spacing_pt);
    for (int line = lines.first; line <= lines.last; line++) {
        const double lat_deg = line * lines.step_deg;
        const ww_point west = ww_frame_point_pt(frame, (ww_lat_lon){lat_deg, bounds->west_deg});
        draw_rule(cr, west, (ww_point){frame->width_pt, west.y});
        if (graticule.west_labels) {
            ww_draw_text(cr, type, (ww_point){graticule.double_border ? -14 : -8, west.y},
                         degrees_label(lat_deg, "N", "S").text);
        }
    }
}

static void draw_meridians(cairo_t *cr, const ww_frame *frame, ww_graticule graticule) {
    const ww_bounds *bounds = &frame->bounds;
    const ww_type type = {WW_SANS, 14, WW_SOFT_INK, .align = WW_CENTRE};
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
                         degrees_label(remainder(lon_deg, 360), "E", "W").text);
        }
    }
}

static void draw_border(cairo_t *cr, const ww_frame *frame, double gap_pt, double width_pt) {
    const double out_pt = gap_pt + width_pt / 2;
    cairo_rectangle(cr, -out_pt, -out_pt, frame->width_pt + 2 * out_pt,
                    frame->height_pt + 2 * out_pt);
    ww_use_colour(cr, ww_rgb(WW_INK));
    cairo_set_line_width(cr, width_pt);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_MITER);
    cairo_stroke(cr);
}

void ww_draw_graticule(cairo_t *cr, const ww_frame *frame, ww_graticule graticule) {
    draw_parallels(cr, frame, graticule);
    draw_meridians(cr, frame, graticule);
    draw_border(cr, frame, 0, 1);
    if (graticule.double_border) {
        draw_border(cr, frame, OUTER_BORDER_PT - 1, 2);
    }
}
