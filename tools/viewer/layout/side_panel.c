// The side panel: layers, styles and tools, over the legend, the planet's controls or the notes.
#include "base/units.h"
#include "viewer/ui.h"

static const double HEADING_PT = 27;

typedef struct choice {
    int value;
    const char *text, *tip;
} choice;

static const choice layers[] = {
    {WW_LAYER_WIND, "Wind", "The prevailing wind, as the terrain deflects it."},
    {WW_LAYER_BIOMES, "Biomes", "What grows, with rivers and lakes."},
    {WW_LAYER_RAIN, "Rain", "Rain and snow, in one month or the whole year."},
    {WW_LAYER_TEMPERATURE, "Temperature", "The mean of day and night."},
    {WW_LAYER_KOPPEN, "Köppen", "The climate classes that geographers use."},
    {WW_LAYER_ELEVATION, "Elevation", "The height of the land."},
    {WW_LAYER_RAIN_SHADOW, "Rain shadow", "Where mountains take the rain away."},
    {WW_LAYER_RIVERS, "Rivers", "Rivers and lakes."},
    {WW_LAYER_CURRENTS, "Currents", "Warm and cold currents in the sea."},
    {WW_LAYER_PRESSURE, "Pressure", "The highs and lows that drive the wind."},
    {WW_LAYER_GLOBAL_WIND, "Global wind", "The wind before the terrain deflects it."},
    {WW_LAYER_WIND_SPEED, "Wind speed", "How hard the prevailing wind blows."},
    {WW_LAYER_HEXES, "Hexes", "A grid of hexes over the map."},
    {WW_LAYER_CLOUDS, "Clouds", "The clouds, rain and wind of one day, over the style chosen."},
};

static const choice styles[] = {
    {WW_STYLE_ATLAS, "Atlas", "The biomes as in a printed atlas."},
    {WW_STYLE_PARCHMENT, "Parchment", "The biomes as if drawn by hand."},
    {WW_STYLE_SATELLITE, "Satellite", "The land as seen from orbit, in the month chosen."},
    {WW_STYLE_HEXCRAWL, "Hexcrawl", "Hexes for the gaming table."},
};

static const choice pointers[] = {
    {WW_TOOL_MOVE, "Move", "Drag the map, and click a place to see why it has its climate (M)."},
    {WW_TOOL_MEASURE, "Measure",
     "Click two places for the distance between them, and the fastest way under sail (R)."},
};

static const choice land_brushes[] = {
    {WW_TOOL_RAISE, "Raise", "Paint mountains, or lift land out of the sea (1)."},
    {WW_TOOL_LOWER, "Lower", "Dig a valley, or sink land into the sea (2)."},
    {WW_TOOL_FLATTEN, "Flatten", "Take a range away, down to the land on either side (3)."},
    {WW_TOOL_SMOOTH, "Smooth", "Even out the land (4)."},
};

static const choice climate_brushes[] = {
    {WW_TOOL_WARMER, "Warmer", "Paint warmth (5)."},
    {WW_TOOL_COLDER, "Colder", "Paint cold (6)."},
    {WW_TOOL_WETTER, "Wetter", "Paint rain (7)."},
    {WW_TOOL_DRIER, "Drier", "Paint drought (8)."},
};

static const choice tabs[] = {
    {WW_TAB_LEGEND, "Legend", "What the colours mean."},
    {WW_TAB_PLANET, "World settings", "Sea level, latitudes, tilt, spin, warmth, rain and wind."},
    {WW_TAB_NOTES, "Notes", "What was assumed about this map, and any warnings."},
};

static void add_choices(ww_pane *pane, const choice *choices, int count, int columns,
                        ww_action action, int chosen) {
    for (int i = 0; i < count; i++) {
        ww_widget *button = ww_add_button(pane, ww_next_cell(pane, i, columns), choices[i].text,
                                          action, choices[i].value);
        button->tip = choices[i].tip;
        button->on = choices[i].value == chosen;
    }
}

static void add_brush(const ww_ui *ui, ww_pane *pane) {
    ww_widget *size = ww_add_row(pane, WW_WIDGET_SLIDER, WW_SLIDER_PT, "Size");
    const double half_pt = round((size->box.width - WW_MARGIN_PT) / 2);
    size->box.width = half_pt;
    size->action = WW_SLIDE_SIZE;
    size->tip = "The brush's width ([ and ]). Zoom in for finer work.";
    size->share = (ui->brush_pt - WW_LEAST_BRUSH_PT) / (WW_MOST_BRUSH_PT - WW_LEAST_BRUSH_PT);
    g_strlcpy(size->figure,
              ww_amount(ww_ui_options(ui)->scene.units, WW_DISTANCE, 2 * ww_ui_brush_km(ui)).text,
              sizeof size->figure);

    const ww_box beside = {half_pt + 2 * WW_MARGIN_PT, size->box.top, half_pt, WW_SLIDER_PT};
    ww_widget *strength = ww_add_widget(pane, WW_WIDGET_SLIDER, beside, "Strength");
    strength->action = WW_SLIDE_STRENGTH;
    strength->tip = "How much one stroke does.";
    strength->share = ui->strength;
    g_snprintf(strength->figure, sizeof strength->figure, "%.0f%%", 100 * ui->strength);
}

static void add_tools(ww_ui *ui, ww_pane *pane) {
    ww_add_row(pane, WW_WIDGET_HEADING, HEADING_PT, "TOOL");
    add_choices(pane, pointers, G_N_ELEMENTS(pointers), 2, WW_DO_TOOL, ui->tool);
    add_choices(pane, land_brushes, G_N_ELEMENTS(land_brushes), 4, WW_DO_TOOL, ui->tool);
    add_choices(pane, climate_brushes, G_N_ELEMENTS(climate_brushes), 4, WW_DO_TOOL, ui->tool);
    if (ww_ui_holds_brush(ui)) {
        add_brush(ui, pane);
    }
    if (ww_engine_document(ui->engine) && (ui->tool == WW_TOOL_MEASURE || ui->measure.ends > 0)) {
        ww_lay_out_measure(ui, pane);
    }
}

static void add_legend(const ww_ui *ui, ww_pane *pane) {
    const ww_legend *legend = &ui->shown->picture.legend;
    if (!ui->shown->picture.image) {
        return;
    }
    for (int i = 0; i < legend->bar_count; i++) {
        ww_widget *bar = ww_add_row(pane, WW_WIDGET_BAR, 56, legend->bars[i].caption.text);
        bar->value = i;
        bar->edition = ui->picture_edition;
    }
    if (legend->key_count > 0) {
        ww_add_row(pane, WW_WIDGET_KEYS, legend->key_count * WW_KEY_PT + 6, "")->edition =
            ui->picture_edition;
    }
    if (legend->note.text[0]) {
        ww_add_prose(pane, legend->note.text)->soft = true;
    }
}

static void add_notes(const ww_ui *ui, ww_pane *pane) {
    const char *const *notes = ui->shown->notes;
    if (!notes || !notes[0]) {
        ww_add_prose(pane, "Nothing had to be assumed about this map.")->soft = true;
    }
    for (int i = 0; notes && notes[i]; i++) {
        ww_widget *note = ww_add_prose(pane, notes[i]);
        note->soft = !g_str_has_prefix(notes[i], "warning: ");
        note->text[0] = g_ascii_toupper(note->text[0]);
        pane->content_pt += 4;
    }
}

static void mark_warnings(const ww_ui *ui, ww_widget *tab) {
    for (const char *const *note = ui->shown->notes; note && *note; note++) {
        if (g_str_has_prefix(*note, "warning: ")) {
            g_strlcpy(tab->text, "Warnings!", sizeof tab->text);
        }
    }
}

void ww_lay_out_side(ww_ui *ui, ww_pane *pane) {
    pane->box = (ww_box){0, ui->map_box.top, ui->map_box.left, ui->height_pt - ui->map_box.top};
    ww_add_row(pane, WW_WIDGET_HEADING, HEADING_PT, "LAYER");
    add_choices(pane, layers, G_N_ELEMENTS(layers), 3, WW_DO_LAYER, (int)ui->view.layer);
    ww_add_row(pane, WW_WIDGET_HEADING, HEADING_PT, "STYLE OF BIOMES AND CLOUDS");
    add_choices(pane, styles, G_N_ELEMENTS(styles), 4, WW_DO_STYLE,
                ww_layer_has_style(ui->view.layer) ? (int)ui->view.style : -1);
    add_tools(ui, pane);
    pane->content_pt += WW_MARGIN_PT + WW_GAP_PT;
    add_choices(pane, tabs, G_N_ELEMENTS(tabs), 3, WW_DO_TAB, (int)ui->tab);
    mark_warnings(ui, ww_widget_at(pane, pane->widgets->len - 1));
    pane->content_pt += 6;
    if (ui->tab == WW_TAB_LEGEND) {
        add_legend(ui, pane);
    } else if (ui->tab == WW_TAB_NOTES) {
        add_notes(ui, pane);
    } else if (ww_engine_document(ui->engine)) {
        ww_lay_out_controls(ui, pane);
    }
    pane->content_pt += WW_MARGIN_PT;
    pane->scroll_pt =
        CLAMP(pane->scroll_pt, 0, fmax(round(pane->content_pt - pane->box.height), 0));
}
