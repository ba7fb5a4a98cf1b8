#include "base/units.h"
#include "render/draw/draw.h"
#include "render/explain/explain.h"
#include "viewer/screen/drawing.h"

static const double TEXT_PT = 12.5;

static void trace_rounded(cairo_t *cr, ww_box box, double radius) {
    cairo_new_path(cr);
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner == 0 || corner == 3 ? box.width - radius : radius;
        const double y = corner < 2 ? box.height - radius : radius;
        cairo_arc(cr, box.left + x, box.top + y, radius, corner * WW_PI / 2,
                  (corner + 1) * WW_PI / 2);
    }
    cairo_close_path(cr);
}

static void fill_rounded(cairo_t *cr, ww_box box, double radius, uint32_t rgb) {
    trace_rounded(cr, box, radius);
    ww_fill_rgb(cr, rgb, 1);
}

static ww_type type_in(uint32_t rgb, ww_align align, double fit_pt) {
    return (ww_type){WW_SANS, TEXT_PT, rgb, align, .fit_pt = fit_pt};
}

static void draw_in_box(cairo_t *cr, ww_type type, ww_box box, const char *text) {
    ww_draw_text(cr, type,
                 (ww_point){box.left + box.width * (int)type.align / 2, box.top + box.height / 2},
                 text);
}

static void draw_button(cairo_t *cr, const ww_widget *button) {
    const bool lit = button->hovered && !button->disabled;
    const uint32_t ground = lit ? WW_UI_HOVER : WW_UI_BUTTON;
    const uint32_t ink = button->disabled ? WW_UI_FAINT_INK : WW_UI_INK;
    fill_rounded(cr, button->box, 4, button->on ? WW_UI_GOLD : ground);
    ww_type type = type_in(button->on ? WW_UI_SPACE : ink, WW_CENTRE, button->box.width - 5);
    type.size_pt = 12;
    type.weight_pt = button->on ? 0.25 : 0;
    draw_in_box(cr, type, button->box, button->text);
}

static void draw_track(cairo_t *cr, ww_box track, double filled_share) {
    const ww_box bar = {track.left, track.top - 2, track.width, 4};
    fill_rounded(cr, bar, 2, WW_UI_HOVER);
    if (filled_share > 0) {
        fill_rounded(cr, (ww_box){bar.left, bar.top, fmax(bar.width * filled_share, 4), 4}, 2,
                     WW_UI_GOLD);
    }
}

static void draw_knob(cairo_t *cr, ww_box track, const ww_widget *slider) {
    const ww_point centre = {track.left + slider->share * track.width, track.top};
    cairo_new_path(cr);
    cairo_arc(cr, centre.x, centre.y, WW_KNOB_PT - !slider->hovered, 0, 2 * WW_PI);
    ww_fill_rgb(cr, WW_UI_INK, 1);
}

static void draw_slider(cairo_t *cr, const ww_widget *slider) {
    const ww_box line = {slider->box.left, slider->box.top + 1, slider->box.width, WW_LINE_PT};
    const ww_box track = ww_slider_track(slider->kind, slider->box);
    draw_in_box(cr, type_in(WW_UI_INK, WW_LEFT, line.width), line, slider->text);
    draw_in_box(cr, type_in(WW_UI_SOFT_INK, WW_RIGHT, 0), line, slider->figure);
    draw_track(cr, track, slider->share);
    if (slider->kind == WW_WIDGET_SLIDER) {
        draw_knob(cr, track, slider);
    }
}

static void draw_months(cairo_t *cr, const ww_widget *slider) {
    const ww_box track = ww_slider_track(slider->kind, slider->box);
    const double month_pt = track.width / WW_MONTHS;
    WW_EACH_MONTH(m) {
        const bool shown = slider->value == m + 1 || slider->value == WW_WHOLE_YEAR;
        const ww_box part = {track.left + m * month_pt + 1, track.top, month_pt - 2, 0};
        ww_type type = type_in(shown ? WW_UI_GOLD : WW_UI_SOFT_INK, WW_CENTRE, month_pt - 3);
        type.size_pt = 11.5;
        draw_track(cr, part, shown);
        ww_draw_text(cr, type, (ww_point){part.left + part.width / 2, track.top + 18},
                     ww_months_words(1U << m, true).text);
    }
    if (slider->value != WW_WHOLE_YEAR) {
        draw_knob(cr, track, slider);
    }
}

// A long name shows its end, where the typing is.
static void draw_field(cairo_t *cr, const ww_widget *field) {
    const double padding_pt = 8;
    const ww_box box = field->box;
    const ww_type type = {WW_SANS, 14, .rgb = WW_UI_INK};
    const double text_pt = ww_text_width_pt(type, field->text);
    const ww_box text = {box.left + fmin(padding_pt, box.width - padding_pt - text_pt), box.top + 5,
                         text_pt, box.height - 10};
    trace_rounded(cr, box, 4);
    cairo_clip(cr);
    fill_rounded(cr, box, 4, WW_UI_SPACE);
    cairo_rectangle(cr, text.left, text.top, field->on ? text.width : 0, text.height);
    ww_fill_rgb(cr, WW_UI_SELECTION, 1);
    draw_in_box(cr, type, text, field->text);
    cairo_rectangle(cr, text.left + text.width + 1, text.top, 1.5, text.height);
    ww_fill_rgb(cr, WW_UI_GOLD, 1);
}

// Lying down, where a printed legend's narrow one stands up.
static void draw_bar(cairo_t *cr, const ww_widget *widget, const ww_scale *scale) {
    const double label_pt = 30;
    const ww_box box = widget->box;
    const ww_box ramp = {box.left + 10, box.top + 22, box.width - 20, 11};
    const int steps = MAX(scale->count - 1, 1);
    const int stride = (int)ceil(label_pt * steps / ramp.width);
    cairo_pattern_t *colours = cairo_pattern_create_linear(ramp.left, 0, ramp.left + ramp.width, 0);
    draw_in_box(cr, type_in(WW_UI_INK, WW_LEFT, box.width),
                (ww_box){box.left, box.top, box.width, WW_LINE_PT}, widget->text);
    for (int i = 0; i < scale->count; i++) {
        const ww_colour colour = ww_rgb(scale->stops[i].rgb);
        cairo_pattern_add_color_stop_rgb(colours, (double)i / steps, colour.red, colour.green,
                                         colour.blue);
        if (i % stride == 0) {
            ww_draw_text(cr, (ww_type){WW_SANS, 10.5, WW_UI_SOFT_INK, .align = WW_CENTRE},
                         (ww_point){ramp.left + ramp.width * i / steps, ramp.top + 21},
                         ww_number_label(scale->stops[i].value, 1).text);
        }
    }
    trace_rounded(cr, ramp, 2);
    cairo_set_source(cr, colours);
    cairo_fill(cr);
    cairo_pattern_destroy(colours);
}

// The renderer's figures are measured for a large sheet.
static ww_box shrink_into(cairo_t *cr, ww_box box, double scale) {
    cairo_translate(cr, box.left, box.top);
    cairo_scale(cr, scale, scale);
    return (ww_box){0, 0, box.width / scale, box.height / scale};
}

static void draw_keys(cairo_t *cr, ww_box box, const ww_legend *legend) {
    const double printed_row_pt = 36;
    const double symbol_pt = 33;
    const double code_pt = 30;
    ww_legend keys = {.key_count = legend->key_count}; // the symbols alone: its type is a book's
    for (int i = 0; i < legend->key_count; i++) {
        const ww_key *key = &legend->keys[i];
        const double indent_pt = symbol_pt + (key->code && key->symbol != WW_LETTER ? code_pt : 0);
        const ww_box line = {box.left + indent_pt, box.top + i * WW_KEY_PT, box.width - indent_pt,
                             WW_KEY_PT};
        draw_in_box(cr, type_in(WW_UI_INK, WW_LEFT, line.width), line, key->name.text);
        keys.keys[i] = *key;
        keys.keys[i].name.text[0] = '\0';
    }
    ww_set_inks(cr, (ww_inks){WW_UI_PANEL, WW_UI_INK, WW_UI_SOFT_INK});
    ww_draw_legend(cr, &keys, (ww_point){3, 0},
                   shrink_into(cr, box, WW_KEY_PT / printed_row_pt).width);
}

static void draw_chart(cairo_t *cr, ww_box box, const ww_ui *ui) {
    fill_rounded(cr, box, 4, WW_PAPER);
    const ww_box inner = {box.left + 6, box.top + 6, box.width - 12, box.height - 8};
    ww_draw_climate_chart(cr, shrink_into(cr, inner, 0.64), &ui->shown->explanation->place,
                          ww_ui_options(ui)->scene.units);
}

static void draw_widget(cairo_t *cr, const ww_ui *ui, const ww_widget *widget) {
    const ww_box box = widget->box;
    ww_type type = type_in(widget->soft ? WW_UI_SOFT_INK : WW_UI_INK, WW_LEFT, box.width);
    switch (widget->kind) {
    case WW_WIDGET_HEADING:
        ww_draw_text(cr, (ww_type){WW_SANS, 10, WW_UI_SOFT_INK, .spacing_pt = 1.2},
                     (ww_point){box.left, box.top + box.height - 11}, widget->text);
        break;
    case WW_WIDGET_TITLE:
        type.size_pt = 17;
        draw_in_box(cr, type, box, widget->text);
        break;
    case WW_WIDGET_LINE:
        draw_in_box(cr, type, box, widget->text);
        break;
    case WW_WIDGET_FIGURE:
        draw_in_box(cr, type, box, widget->text);
        draw_in_box(cr, type_in(WW_UI_GOLD, WW_RIGHT, 0), box, widget->figure);
        break;
    case WW_WIDGET_PROSE:
        ww_draw_paragraph(cr, type, (ww_point){box.left, box.top}, widget->text);
        break;
    case WW_WIDGET_BUTTON:
        draw_button(cr, widget);
        break;
    case WW_WIDGET_SLIDER:
    case WW_WIDGET_PROGRESS:
        draw_slider(cr, widget);
        break;
    case WW_WIDGET_MONTHS:
        draw_months(cr, widget);
        break;
    case WW_WIDGET_FIELD:
        draw_field(cr, widget);
        break;
    case WW_WIDGET_BAR:
        draw_bar(cr, widget, &ui->shown->picture.legend.bars[widget->value].scale);
        break;
    case WW_WIDGET_KEYS:
        draw_keys(cr, box, &ui->shown->picture.legend);
        break;
    case WW_WIDGET_CHART:
        draw_chart(cr, box, ui);
        break;
    }
}

static void draw_ground(cairo_t *cr, const ww_pane *pane, bool floating) {
    const ww_box box = pane->box;
    cairo_save(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    ww_set_colour(cr, ww_with_alpha(ww_rgb(WW_UI_PANEL), floating ? 0 : 1));
    cairo_paint(cr);
    cairo_restore(cr);
    if (floating) {
        const ww_box inside = {0.5, 0.5, box.width - 1, box.height - 1};
        fill_rounded(cr, inside, 6, WW_UI_PANEL);
        trace_rounded(cr, inside, 6);
        ww_stroke_in(cr, pane->alarming ? WW_UI_ALARM : WW_UI_HOVER, 1);
    } else if (pane->content_pt > box.height) {
        const double share = box.height / pane->content_pt;
        fill_rounded(cr, (ww_box){box.width - 8, pane->scroll_pt * share, 5, box.height * share},
                     2.5, WW_UI_FAINT_INK);
    }
}

void ww_draw_pane(cairo_t *cr, const ww_ui *ui, const ww_pane *pane, bool floating) {
    ww_box clip;
    draw_ground(cr, pane, floating);
    cairo_translate(cr, 0, -pane->scroll_pt);
    cairo_clip_extents(cr, &clip.left, &clip.top, &clip.width, &clip.height);
    const double foot_pt = clip.height;
    for (unsigned i = 0; ww_widget_at(pane, i); i++) {
        const ww_widget *widget = ww_widget_at(pane, i);
        if (widget->box.top < foot_pt && widget->box.top + widget->box.height > clip.top) {
            cairo_save(cr);
            draw_widget(cr, ui, widget);
            cairo_restore(cr);
        }
    }
}
