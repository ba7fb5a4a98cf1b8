// The graticule round each panel, and the sheet that the panels are laid on.
#include <glib.h>

#include "render/labels/labels.h"
#include "render/sheet.h"
#include "render/text/transcript.h"

// The graticule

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
                         ww_degrees_words(lat_deg, "N", "S").text);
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
                         ww_degrees_words(remainder(lon_deg, 360), "E", "W").text);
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
        if (ww_is_on_near_side(&frame->projection, place)) {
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
    if (ww_project_place(&with->frame->projection, place, &point) &&
        hypot(point.x, point.y) < farthest) {
        put_label(with, ww_frame_point_pt(with->frame, place), text, 1.2);
    }
}

static bool looks_at_pole(const ww_frame *frame) {
    return frame->projection.centre_cosine < 0.42;
}

// A parallel has its label where it meets the limb, or else on the face.
static void draw_globe_parallels(labeller with, ruling lines, bool labelled) {
    const ww_frame *frame = with.frame;
    const double middle_deg = frame->projection.centre_lon_deg;
    for (int line = lines.first; line <= lines.last; line++) {
        const double lat_deg = line * lines.step_deg;
        const ww_lat_lon behind = {lat_deg, middle_deg - 180};
        const ww_words label = ww_degrees_words(lat_deg, "N", "S");
        ww_point start = {0};
        if (fabs(lat_deg) >= 90 ||
            !draw_curve(with.cr, frame, behind, (ww_lat_lon){lat_deg, middle_deg + 180}, &start) ||
            !labelled) {
            continue;
        }
        if (ww_is_on_near_side(&frame->projection, behind) || looks_at_pole(frame)) {
            label_face(&with, (ww_lat_lon){lat_deg, middle_deg}, label.text);
        } else {
            label_limb(&with, start, label.text);
        }
    }
}

// Most meridians stop short of the poles, where they would make a blot.
static void draw_globe_meridians(labeller with, ruling lines, bool labelled) {
    const ww_frame *frame = with.frame;
    const double north = frame->projection.centre_sine < 0 ? -1 : 1;
    for (int line = lines.first; line <= lines.last && line * lines.step_deg < 180; line++) {
        const double lon_deg = line * lines.step_deg;
        const double last_deg =
            fmod(lon_deg, 90) == 0 ? 90 : (ceil(90 / lines.step_deg) - 1) * lines.step_deg;
        const ww_words label = ww_degrees_words(lon_deg, "E", "W");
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
                          ww_degrees_words(west.lat_deg, "N", "S").text);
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
                          ww_degrees_words(remainder(south.lon_deg, 360), "E", "W").text);
        }
    }
}

static void draw_projected_net(cairo_t *cr, const ww_frame *frame, ww_graticule graticule) {
    ww_footprint labels[MOST_LABELS];
    const labeller with = {cr,
                           frame,
                           graticule.double_border && !frame->projection.shows_globe ? 15 : 9,
                           {labels, 0, MOST_LABELS}};
    const double pt_per_deg = frame->width_pt / frame->projection.window.width * WW_RAD_PER_DEG;
    if (!frame->projection.shows_globe) {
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
    ww_set_rgb(cr, ww_inks_of(cr).ink, 1);
    cairo_set_line_width(cr, width_pt);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_MITER);
    cairo_stroke(cr);
}

// The origin is the frame's top left corner. The frame shows the whole map, in any projection.
static void draw_graticule(cairo_t *cr, const ww_frame *frame, ww_graticule graticule) {
    if (frame->projection.in_use) {
        draw_projected_net(cr, frame, graticule);
    } else {
        draw_parallels(cr, frame, graticule);
        draw_meridians(cr, frame, graticule);
    }
    draw_border(cr, frame, 0, 1);
    if (graticule.double_border && !frame->projection.shows_globe) {
        draw_border(cr, frame, OUTER_BORDER_PT - 1, 2);
    }
}

// The sheet

// Cairo's SVG cannot replay a recording that has no bounds.
static const double TALLEST_PX = 32768;

void ww_sheet_open(ww_sheet *sheet, const ww_theme *theme, const ww_scene *scene, double width_pt,
                   double default_px_per_pt) {
    const ww_scene_params *params = &scene->params;
    const int width_px =
        params->width_px > 0 ? params->width_px : (int)round(width_pt * default_px_per_pt);
    cairo_surface_t *recording = cairo_recording_surface_create(
        CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){0, 0, width_px, TALLEST_PX});
    cairo_t *cr = cairo_create(recording);
    cairo_surface_destroy(recording);
    *sheet = (ww_sheet){cr,
                        width_px,
                        width_pt,
                        .px_per_pt = width_px / width_pt,
                        .title_x_pt = width_pt / 2,
                        .theme = theme,
                        .seed = (uint32_t)scene->model->planet.seed,
                        .keeps_vectors = sheet->keeps_vectors};
    ww_set_inks(cr, ww_theme_inks(theme));
    if (sheet->keeps_vectors) {
        ww_begin_transcript(cr);
    }
    // Plain paper goes under the drawing as it is recorded, so that replaying it needs no blending.
    if (!theme->draw_paper) {
        ww_set_rgb(cr, theme->paper, 1);
        cairo_paint(cr);
    }
    cairo_scale(cr, sheet->px_per_pt, sheet->px_per_pt);
}

double ww_sheet_add_titles(ww_sheet *sheet, const char *title, const char *subtitle) {
    g_free(sheet->title);
    sheet->title = g_strdup(title);
    const double margin_pt = 60;
    ww_type type = {WW_SERIF, 60, sheet->theme->ink, WW_CENTRE,
                    .fit_pt = 2 * (sheet->title_x_pt - margin_pt)};
    ww_point top = {sheet->title_x_pt, 36};
    top.y += ww_draw_paragraph(sheet->cr, type, top, title);
    if (subtitle[0]) {
        type.face = WW_ITALIC;
        type.size_pt = 29;
        type.rgb = sheet->theme->soft_ink;
        top.y += 4;
        top.y += ww_draw_paragraph(sheet->cr, type, top, subtitle);
    }
    return top.y + (sheet->theme->draw_border ? 48 : 28);
}

ww_status ww_sheet_begin_panel(const ww_sheet *sheet, ww_panel *panel, ww_error *error) {
    panel->keeps_vectors = sheet->keeps_vectors;
    WW_TRY(ww_panel_begin(panel, error));
    ww_set_inks(panel->cr, ww_theme_inks(sheet->theme));
    if (sheet->keeps_vectors) {
        ww_begin_transcript(panel->cr);
    }
    return WW_OK;
}

void ww_sheet_move_to_panel(const ww_sheet *sheet, ww_point corner) {
    cairo_identity_matrix(sheet->cr);
    cairo_translate(sheet->cr, round(corner.x * sheet->px_per_pt),
                    round(corner.y * sheet->px_per_pt));
    cairo_scale(sheet->cr, sheet->px_per_pt, sheet->px_per_pt);
}

ww_status ww_sheet_add_panel(ww_sheet *sheet, ww_panel *panel, ww_point corner,
                             ww_graticule graticule, ww_error *error) {
    const ww_point corner_px = {round(corner.x * sheet->px_per_pt),
                                round(corner.y * sheet->px_per_pt)};
    ww_copy_transcript(sheet->cr, panel->cr, corner_px);
    cairo_surface_t *pixels = NULL;
    WW_TRY(ww_panel_finish(panel, &pixels, error));
    cairo_t *cr = sheet->cr;
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_translate(cr, corner_px.x, corner_px.y);
    cairo_set_source_surface(cr, pixels, 0, 0);
    cairo_paint(cr);
    ww_sheet_move_to_panel(sheet, corner);
    const bool has_own_border = sheet->theme->draw_border && !panel->frame.projection.in_use;
    if (!graticule.left_out && has_own_border) {
        sheet->theme->draw_border(cr,
                                  (ww_box){0, 0, panel->frame.width_pt, panel->frame.height_pt});
    } else if (!graticule.left_out) {
        graticule.spacing_pt = sheet->theme->has_graticule ? graticule.spacing_pt : INFINITY;
        draw_graticule(cr, &panel->frame, graticule);
    }
    cairo_restore(cr);
    cairo_surface_destroy(pixels);
    return WW_OK;
}

int ww_sheet_height_px(const ww_sheet *sheet) {
    const double rounding_px = 1e-6; // a map without margins is a whole number of pixels tall
    return (int)fmin(ceil(sheet->height_pt * sheet->px_per_pt - rounding_px), INT32_MAX);
}

void ww_sheet_replay(const ww_sheet *sheet, cairo_t *cr) {
    if (sheet->theme->draw_paper) {
        ww_set_rgb(cr, sheet->theme->paper, 1);
        cairo_paint(cr);
        cairo_save(cr);
        cairo_scale(cr, sheet->px_per_pt, sheet->px_per_pt);
        const ww_box whole = {0, 0, sheet->width_pt, ww_sheet_height_px(sheet) / sheet->px_per_pt};
        sheet->theme->draw_paper(cr, whole, sheet->seed);
        cairo_restore(cr);
    }
    cairo_set_source_surface(cr, cairo_get_target(sheet->cr), 0, 0);
    cairo_paint(cr);
}

ww_status ww_sheet_print(const ww_sheet *sheet, cairo_surface_t **picture, ww_error *error) {
    if (cairo_status(sheet->cr) != CAIRO_STATUS_SUCCESS) {
        return ww_finish_canvas(cairo_reference(sheet->cr), picture, error);
    }

    cairo_t *cr = NULL;
    WW_TRY(ww_new_canvas(sheet->width_px, ww_sheet_height_px(sheet), 1, &cr, error));
    cairo_set_operator(cr, sheet->theme->draw_paper ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_SOURCE);
    ww_sheet_replay(sheet, cr);
    return ww_finish_canvas(cr, picture, error);
}

void ww_sheet_free(ww_sheet *sheet) {
    cairo_destroy(sheet->cr);
    g_free(sheet->title);
    *sheet = (ww_sheet){0};
}
