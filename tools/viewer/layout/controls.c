// The side panel's controls. Their kinds, choices, ranges and help come from the option table.
#include "base/units.h"
#include "viewer/ui.h"

typedef struct control {
    const char *option, *label;
    int part; // of an option that has several numbers
} control;

static const control controls[] = {
    {"sea-level", "Sea level", 0},
    {"lat", "Northern edge", 1},
    {"lat", "Southern edge", 0},
    {"tilt", "Tilt of the axis", 0},
    {"spin", "Spin", 0},
    {"warmth", "Warmth", 0},
    {"wetness", "Wetness", 0},
    {"turning", "Deflection by high ground", 0},
    {"funnelling", "Funnelling through passes", 0},
    {"second-wind", "Second wind", 0},
    {"second-wind-angle", "Angle of the second wind", 0},
    {"intensity", "Highs and lows under the clouds", 0},
    {"units", "Units", 0},
};

static const ww_option *option_named(const char *name) {
    const ww_option *option = NULL;
    ww_option_find(name, &option, NULL);
    assert(option);
    return option;
}

void ww_add_choice(const ww_ui *ui, ww_pane *pane, const char *option_name, const char *label) {
    const ww_option *option = option_named(option_name);
    char chosen[WW_TEXT_BYTES];
    const int count = (int)g_strv_length((char **)option->choices);
    ww_option_format(option, ww_ui_options(ui), chosen);
    ww_add_row(pane, WW_WIDGET_LINE, WW_LINE_PT + 2, label);
    for (int i = 0; i < count; i++) {
        ww_widget *button =
            ww_add_button(pane, ww_next_cell(pane, i, count), option->choices[i], WW_DO_CHOOSE, i);
        button->text[0] = g_ascii_toupper(button->text[0]);
        button->option = option->name;
        button->tip = option->help;
        button->on = g_str_equal(chosen, option->choices[i]);
    }
    pane->content_pt += WW_GAP_PT;
}

static ww_label value_words(const ww_ui *ui, const ww_range *kind, ww_slider_range range) {
    if (!isfinite(range.value)) {
        return ww_label_of("random");
    }
    if (kind->axis == WW_AXIS_LATITUDE) {
        return ww_label_of("%s°%s", ww_number_label(fabs(range.value), 1).text,
                           range.value < 0 ? "S" : "N");
    }
    const ww_label figure = ww_number_label(range.value, range.high - range.low > 10 ? 1 : 2);
    if (g_strcmp0(kind->unit, "degrees Celsius") == 0) {
        return ww_label_of(
            "%s%s", range.value < 0 ? "−" : "+",
            ww_degrees_apart(ww_ui_options(ui)->scene.units, fabs(range.value)).text);
    }
    return g_strcmp0(kind->unit, "degrees") == 0
               ? ww_label_of("%s°", figure.text)
               : ww_label_of("%s%s%s", figure.text, range.unit[0] ? " " : "", range.unit);
}

static void add_slider(const ww_ui *ui, ww_pane *pane, const ww_option *option,
                       const control *from) {
    const ww_slider_range range =
        ww_document_slider(ww_engine_document(ui->engine), option->name, from->part);
    ww_widget *slider = ww_add_row(pane, WW_WIDGET_SLIDER, WW_SLIDER_PT, from->label);
    slider->action = WW_SLIDE_OPTION;
    slider->option = option->name;
    slider->value = from->part;
    slider->tip = option->help;
    slider->share = fmin(fmax((range.value - range.low) / (range.high - range.low), 0), 1);
    g_strlcpy(slider->figure, value_words(ui, &option->ranges[from->part], range).text,
              sizeof slider->figure);
}

void ww_lay_out_controls(const ww_ui *ui, ww_pane *pane) {
    for (const control *each = controls; each < controls + G_N_ELEMENTS(controls); each++) {
        const ww_option *option = option_named(each->option);
        if (option->kind == WW_OPTION_CHOICE) {
            ww_add_choice(ui, pane, each->option, each->label);
        } else {
            add_slider(ui, pane, option, each);
        }
    }
}
