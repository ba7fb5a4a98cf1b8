// The side panel: layers, styles and tools, over the legend, the planet's controls or the notes.
#include <math.h>
#include <string.h>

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
    {UI_TOOL_MOVE, "Move", "Drag the map, and click a place to see why it has its climate (M)."},
    {UI_TOOL_MEASURE, "Measure",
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

static const choice outright_brushes[] = {
    {WW_TOOL_LOWLAND, "Lowland", "Paint low land, over sea or mountains (9)."},
    {WW_TOOL_SEA, "Sea", "Paint sea, over any land."},
    {WW_TOOL_BIOME, "Biome", "Paint a biome, whatever the climate says."},
};

static const choice tabs[] = {
    {UI_TAB_LEGEND, "Legend", "What the colours mean."},
    {UI_TAB_PLANET, "World settings", "Sea level, latitudes, tilt, spin, warmth, rain and wind."},
    {UI_TAB_NOTES, "Notes", "What was assumed about this map, and any warnings."},
};

static void add_choices(ui_pane *pane, const choice *choices, int count, int columns,
                        ui_action action, int chosen) {
    for (int i = 0; i < count; i++) {
        ui_widget *button = ui_add_button(pane, ui_next_cell(pane, i, columns), choices[i].text,
                                          action, choices[i].value);
        button->tip = choices[i].tip;
        button->on = choices[i].value == chosen;
    }
}

static void add_control(const ui_state *ui, ui_pane *pane, int index) {
    const ui_control *control = &ui_controls[index];
    const ww_option *option = ui_option(control->option);
    const ww_slider *now = &ui->shown->sliders[index];
    const int count = option->choices ? (int)g_strv_length((char **)option->choices) : 0;
    if (count == 0) {
        ui_widget *slider = ui_add_row(pane, UI_WIDGET_SLIDER, UI_SLIDER_PT, control->label);
        const bool held = ui->drag == UI_DRAG_SLIDER && ui->held.action == UI_SLIDE_OPTION &&
                          ui->held.control == index;
        slider->action = UI_SLIDE_OPTION;
        slider->control = index;
        slider->tip = option->help;
        // The knob follows the hand at once, and the figure when the worker has got there.
        slider->share = fmin(fmax(held && ui->last_edit > ui->shown->orders_done
                                      ? ui->held.share
                                      : (now->value - now->low) / (now->high - now->low),
                                  0),
                             1);
        g_strlcpy(slider->figure, now->words, sizeof slider->figure);
        return;
    }
    ui_add_row(pane, UI_WIDGET_LINE, UI_LINE_PT + 2, control->label);
    for (int i = 0; i < count; i++) {
        ui_widget *button =
            ui_add_button(pane, ui_next_cell(pane, i, count), option->choices[i], UI_DO_CHOOSE, i);
        button->text[0] = g_ascii_toupper(button->text[0]);
        button->control = index;
        button->tip = option->help;
        button->on = g_str_equal(now->words, option->choices[i]);
    }
    pane->content_pt += UI_GAP_PT;
}

static void add_measure(ui_state *ui, ui_pane *pane) {
    ui_way *measure = &ui->measure;
    add_control(ui, pane, UI_SHIP_CONTROL);
    g_auto(GStrv) lines = ui_lines_of(ui, UI_MEASURE_TEXT);
    for (int i = 0; measure->ends > 0 && lines[i]; i++) {
        char *figure = strchr(lines[i], '\t');
        if (figure) {
            *figure++ = '\0';
            ui_widget *line = ui_add_row(pane, UI_WIDGET_FIGURE, UI_KEY_PT, lines[i]);
            g_strlcpy(line->figure, figure, sizeof line->figure);
        } else {
            ui_add_prose(pane, lines[i])->soft = true;
        }
    }
    const bool waits = measure->ends == 2 && !ui->shown->sailed;
    if (waits || measure->ends < 2) {
        ui_add_row(pane, UI_WIDGET_LINE, UI_KEY_PT,
                   waits           ? "Finding the route…"
                   : measure->ends ? "Click where it ends."
                                   : "Click where the trip starts.")
            ->soft = true;
    }
    if (measure->unseen) {
        pane->scroll_pt = fmax(pane->scroll_pt, pane->content_pt + UI_GAP_PT - pane->box.height);
        measure->unseen = waits || ui->shown->busy;
    }
}

static void add_brush(const ui_state *ui, ui_pane *pane) {
    ui_widget *size = ui_add_row(pane, UI_WIDGET_SLIDER, UI_SLIDER_PT, "Size");
    const double half_pt = round((size->box.width - UI_MARGIN_PT) / 2);
    size->box.width = half_pt;
    size->action = UI_SLIDE_SIZE;
    size->tip = "The brush's width ([ and ]). Zoom in for finer work.";
    size->share = (ui->brush_pt - UI_LEAST_BRUSH_PT) / (UI_MOST_BRUSH_PT - UI_LEAST_BRUSH_PT);
    const double km_per_mile = 1.609344;
    const double width = 2 * ui_brush_km(ui) / (ui->shown->imperial ? km_per_mile : 1);
    g_snprintf(size->figure, sizeof size->figure, "%.0f %s",
               width < 100 ? width : 10 * round(width / 10), ui->shown->imperial ? "mi" : "km");

    if (ui->tool >= WW_TOOL_LOWLAND) { // which heeds no strength
        return;
    }
    const ui_box beside = {half_pt + 2 * UI_MARGIN_PT, size->box.top, half_pt, UI_SLIDER_PT};
    ui_widget *strength = ui_add_widget(pane, UI_WIDGET_SLIDER, beside, "Strength");
    strength->action = UI_SLIDE_STRENGTH;
    strength->tip = "How much one stroke does.";
    strength->share = ui->strength;
    g_snprintf(strength->figure, sizeof strength->figure, "%.0f%%", 100 * ui->strength);
}

static void add_biomes(const ui_state *ui, ui_pane *pane) {
    for (int i = 0; i < ui->shown->biome_count; i++) {
        ui_widget *button =
            ui_add_button(pane, ui_next_cell(pane, i, 2),
                          i == 0 ? "Erase" : ui->shown->biomes[i].name, UI_DO_BIOME, i);
        button->text[0] = g_ascii_toupper(button->text[0]);
        button->on = i == ui->biome;
    }
}

static void add_picture(const ui_state *ui, ui_pane *pane) {
    pane->content_pt += UI_GAP_PT;
    ui_widget *button =
        ui_add_button(pane, ui_next_cell(pane, 0, 1), "Over your picture", UI_DO_PICTURE, 0);
    button->tip = "Show the layer over the picture that the map was read from.";
    button->on = ui->view.as_overlay;
    if (ui->view.as_overlay) {
        ui_widget *slider = ui_add_row(pane, UI_WIDGET_SLIDER, UI_SLIDER_PT, "Opacity");
        slider->action = UI_SLIDE_OPACITY;
        slider->tip = "How much the layer hides your picture.";
        slider->share = ui->wishes.opacity;
        g_snprintf(slider->figure, sizeof slider->figure, "%.0f%%", 100 * slider->share);
    }
}

static void add_tools(ui_state *ui, ui_pane *pane) {
    ui_add_row(pane, UI_WIDGET_HEADING, HEADING_PT, "TOOL");
    add_choices(pane, pointers, G_N_ELEMENTS(pointers), 2, UI_DO_TOOL, ui->tool);
    add_choices(pane, land_brushes, G_N_ELEMENTS(land_brushes), 4, UI_DO_TOOL, ui->tool);
    add_choices(pane, climate_brushes, G_N_ELEMENTS(climate_brushes), 4, UI_DO_TOOL, ui->tool);
    add_choices(pane, outright_brushes, G_N_ELEMENTS(outright_brushes), 3, UI_DO_TOOL, ui->tool);
    if (ui_holds_brush(ui)) {
        add_brush(ui, pane);
    }
    if (ui->tool == WW_TOOL_BIOME) {
        add_biomes(ui, pane);
    }
    if (ui_has_map(ui) && (ui->tool == UI_TOOL_MEASURE || ui->measure.ends > 0)) {
        add_measure(ui, pane);
    }
}

static void add_notes(ui_pane *pane, char **notes) {
    if (!notes[0]) {
        ui_add_prose(pane, "Nothing had to be assumed about this map.")->soft = true;
    }
    for (; *notes; notes++) {
        ui_widget *note = ui_add_prose(pane, *notes + 1);
        note->soft = **notes != '!';
        note->text[0] = g_ascii_toupper(note->text[0]);
        pane->content_pt += 4;
    }
}

void ui_lay_out_side(ui_state *ui, ui_pane *pane) {
    pane->box = (ui_box){0, ui->map_box.top, ui->map_box.left, ui->height_pt - ui->map_box.top};
    ui_add_row(pane, UI_WIDGET_HEADING, HEADING_PT, "LAYER");
    add_choices(pane, layers, G_N_ELEMENTS(layers), 3, UI_DO_LAYER, (int)ui->view.layer);
    ui_add_row(pane, UI_WIDGET_HEADING, HEADING_PT, "STYLE OF BIOMES AND CLOUDS");
    add_choices(pane, styles, G_N_ELEMENTS(styles), 4, UI_DO_STYLE,
                ui_layer_has_style(ui->view.layer) ? (int)ui->view.style : -1);
    if (ui_has_map(ui) && ui->shown->state.has_picture) {
        add_picture(ui, pane);
    }
    add_tools(ui, pane);
    pane->content_pt += UI_MARGIN_PT + UI_GAP_PT;
    add_choices(pane, tabs, G_N_ELEMENTS(tabs), 3, UI_DO_TAB, (int)ui->tab);
    g_auto(GStrv) notes = ui_lines_of(ui, UI_NOTES_TEXT);
    ui_widget *notes_tab = ui_widget_at(pane, pane->widgets->len - 1);
    for (char **note = notes; *note; note++) {
        if (**note == '!') {
            g_strlcpy(notes_tab->text, "Warnings!", sizeof notes_tab->text);
        }
    }
    pane->content_pt += 6;
    if (ui->tab == UI_TAB_LEGEND) {
        ui_add_image(ui, pane, UI_LEGEND_IMAGE);
    } else if (ui->tab == UI_TAB_NOTES) {
        add_notes(pane, notes);
    } else if (ui_has_map(ui)) {
        for (int i = 0; i < UI_SHIP_CONTROL; i++) {
            add_control(ui, pane, i);
        }
    }
    pane->content_pt += UI_MARGIN_PT;
    pane->scroll_pt =
        CLAMP(pane->scroll_pt, 0, fmax(round(pane->content_pt - pane->box.height), 0));
}
