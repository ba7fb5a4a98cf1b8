// Drawing the panes and their widgets.
#include <math.h>

#include "viewer/ui.h"

static const double TEXT_PT = 12.5;

enum {
    LEFT,
    CENTRE,
    RIGHT
};

void ui_use_colour(cairo_t *cr, uint32_t rgb, double alpha) {
    cairo_set_source_rgba(cr, (rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0,
                          (rgb & 255) / 255.0, alpha);
}

void ui_fill_in(cairo_t *cr, uint32_t rgb) {
    ui_use_colour(cr, rgb, 1);
    cairo_fill(cr);
}

void ui_stroke_in(cairo_t *cr, uint32_t rgb, double width) {
    ui_use_colour(cr, rgb, 1);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static ww_lettering type_in(uint32_t rgb, int align, double fit_pt) {
    return (ww_lettering){TEXT_PT, rgb, align, .fit_pt = fit_pt};
}

static void trace_rounded(cairo_t *cr, ui_box box, double radius) {
    cairo_new_path(cr);
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner == 0 || corner == 3 ? box.width - radius : radius;
        const double y = corner < 2 ? box.height - radius : radius;
        cairo_arc(cr, box.left + x, box.top + y, radius, corner * G_PI / 2,
                  (corner + 1) * G_PI / 2);
    }
    cairo_close_path(cr);
}

static void fill_rounded(cairo_t *cr, ui_box box, double radius, uint32_t rgb) {
    trace_rounded(cr, box, radius);
    ui_fill_in(cr, rgb);
}

static void draw_in_box(cairo_t *cr, ww_lettering type, ui_box box, const char *text) {
    (void)ww_letter(cr, &type, box.left + box.width * type.align / 2, box.top + box.height / 2,
                    text);
}

static void draw_button(cairo_t *cr, const ui_widget *button) {
    const bool lit = button->hovered && !button->disabled;
    const uint32_t ground = lit ? UI_HOVER : UI_BUTTON;
    const uint32_t ink = button->disabled ? UI_FAINT_INK : UI_INK;
    fill_rounded(cr, button->box, 4, button->on ? UI_GOLD : ground);
    ww_lettering type = type_in(button->on ? UI_SPACE : ink, CENTRE, button->box.width - 5);
    type.size_pt = 12;
    type.weight_pt = button->on ? 0.25 : 0;
    draw_in_box(cr, type, button->box, button->text);
}

static void draw_track(cairo_t *cr, ui_box track, double filled_share) {
    const ui_box bar = {track.left, track.top - 2, track.width, 4};
    fill_rounded(cr, bar, 2, UI_HOVER);
    if (filled_share > 0) {
        fill_rounded(cr, (ui_box){bar.left, bar.top, fmax(bar.width * filled_share, 4), 4}, 2,
                     UI_GOLD);
    }
}

static void draw_knob(cairo_t *cr, ui_box track, const ui_widget *slider) {
    const ui_point centre = {track.left + slider->share * track.width, track.top};
    cairo_new_path(cr);
    cairo_arc(cr, centre.x, centre.y, UI_KNOB_PT - !slider->hovered, 0, 2 * G_PI);
    ui_fill_in(cr, UI_INK);
}

static void draw_slider(cairo_t *cr, const ui_widget *slider) {
    const ui_box line = {slider->box.left, slider->box.top + 1, slider->box.width, UI_LINE_PT};
    const ui_box track = ui_slider_track(slider->kind, slider->box);
    draw_in_box(cr, type_in(UI_INK, LEFT, line.width), line, slider->text);
    draw_in_box(cr, type_in(UI_SOFT_INK, RIGHT, 0), line, slider->figure);
    draw_track(cr, track, slider->share);
    if (slider->kind == UI_WIDGET_SLIDER) {
        draw_knob(cr, track, slider);
    }
}

static void draw_months(cairo_t *cr, const ui_widget *slider) {
    const ui_box track = ui_slider_track(slider->kind, slider->box);
    const double month_pt = track.width / WW_MONTHS;
    for (int m = 0; m < WW_MONTHS; m++) {
        g_autofree char *name = g_strndup(ww_month_name(m + 1), 3);
        const bool shown = slider->value == m + 1 || slider->value == WW_WHOLE_YEAR;
        const ui_box part = {track.left + m * month_pt + 1, track.top, month_pt - 2, 0};
        ww_lettering type = type_in(shown ? UI_GOLD : UI_SOFT_INK, CENTRE, month_pt - 3);
        type.size_pt = 11.5;
        draw_track(cr, part, shown);
        (void)ww_letter(cr, &type, part.left + part.width / 2, track.top + 18, name);
    }
    if (slider->value != WW_WHOLE_YEAR) {
        draw_knob(cr, track, slider);
    }
}

// A long name shows its end, where the typing is.
static void draw_field(cairo_t *cr, const ui_widget *field) {
    const double padding_pt = 8;
    const ui_box box = field->box;
    const ww_lettering type = {14, .rgb = UI_INK};
    const double text_pt = ww_letter(NULL, &type, 0, 0, field->text);
    const ui_box text = {box.left + fmin(padding_pt, box.width - padding_pt - text_pt), box.top + 5,
                         text_pt, box.height - 10};
    trace_rounded(cr, box, 4);
    cairo_clip(cr);
    fill_rounded(cr, box, 4, UI_SPACE);
    cairo_rectangle(cr, text.left, text.top, field->on ? text.width : 0, text.height);
    ui_fill_in(cr, UI_SELECTION);
    draw_in_box(cr, type, text, field->text);
    cairo_rectangle(cr, text.left + text.width + 1, text.top, 1.5, text.height);
    ui_fill_in(cr, UI_GOLD);
}

// On whole pixels. The chart lies on a card of paper.
static void draw_image(cairo_t *cr, const ui_state *ui, const ui_widget *widget) {
    cairo_surface_t *image = ui->shown->images[widget->value];
    const double inset_pt = widget->value == UI_CHART_IMAGE ? 6 : 0;
    ui_point corner = {widget->box.left + inset_pt, widget->box.top + inset_pt};
    if (inset_pt > 0) {
        fill_rounded(cr, widget->box, 4, UI_PAPER);
    }
    if (image) {
        cairo_user_to_device(cr, &corner.x, &corner.y);
        cairo_identity_matrix(cr);
        cairo_set_source_surface(cr, image, round(corner.x), round(corner.y));
        cairo_paint(cr);
    }
}

static void draw_widget(cairo_t *cr, const ui_state *ui, const ui_widget *widget) {
    const ui_box box = widget->box;
    ww_lettering type = type_in(widget->soft ? UI_SOFT_INK : UI_INK, LEFT, box.width);
    switch (widget->kind) {
    case UI_WIDGET_HEADING:
        (void)ww_letter(cr, &(ww_lettering){10, UI_SOFT_INK, .spacing_pt = 1.2}, box.left,
                        box.top + box.height - 11, widget->text);
        break;
    case UI_WIDGET_TITLE:
        type.size_pt = 17;
        draw_in_box(cr, type, box, widget->text);
        break;
    case UI_WIDGET_LINE:
        draw_in_box(cr, type, box, widget->text);
        break;
    case UI_WIDGET_FIGURE:
        draw_in_box(cr, type, box, widget->text);
        draw_in_box(cr, type_in(UI_GOLD, RIGHT, 0), box, widget->figure);
        break;
    case UI_WIDGET_PROSE:
        type.wraps = true;
        (void)ww_letter(cr, &type, box.left, box.top, widget->text);
        break;
    case UI_WIDGET_BUTTON:
        draw_button(cr, widget);
        break;
    case UI_WIDGET_SLIDER:
    case UI_WIDGET_PROGRESS:
        draw_slider(cr, widget);
        break;
    case UI_WIDGET_MONTHS:
        draw_months(cr, widget);
        break;
    case UI_WIDGET_FIELD:
        draw_field(cr, widget);
        break;
    case UI_WIDGET_IMAGE:
        draw_image(cr, ui, widget);
        break;
    }
}

static void draw_ground(cairo_t *cr, const ui_pane *pane, bool floating) {
    const ui_box box = pane->box;
    cairo_save(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    ui_use_colour(cr, UI_PANEL, floating ? 0 : 1);
    cairo_paint(cr);
    cairo_restore(cr);
    if (floating) {
        const ui_box inside = {0.5, 0.5, box.width - 1, box.height - 1};
        fill_rounded(cr, inside, 6, UI_PANEL);
        trace_rounded(cr, inside, 6);
        ui_stroke_in(cr, pane->alarming ? UI_ALARM : UI_HOVER, 1);
    } else if (pane->content_pt > box.height) {
        const double share = box.height / pane->content_pt;
        fill_rounded(cr, (ui_box){box.width - 8, pane->scroll_pt * share, 5, box.height * share},
                     2.5, UI_FAINT_INK);
    }
}

void ui_draw_pane(cairo_t *cr, const ui_state *ui, const ui_pane *pane, bool floating) {
    ui_box clip;
    draw_ground(cr, pane, floating);
    cairo_translate(cr, 0, -pane->scroll_pt);
    cairo_clip_extents(cr, &clip.left, &clip.top, &clip.width, &clip.height);
    const double foot_pt = clip.height;
    for (unsigned i = 0; ui_widget_at(pane, i); i++) {
        const ui_widget *widget = ui_widget_at(pane, i);
        if (widget->box.top < foot_pt && widget->box.top + widget->box.height > clip.top) {
            cairo_save(cr);
            draw_widget(cr, ui, widget);
            cairo_restore(cr);
        }
    }
}
