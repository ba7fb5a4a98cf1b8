// Where everything lies in the window: the bars, the small panes over the map, and what the pointer
// is on.
#include <math.h>

#include "viewer/ui.h"

static const double LETTER_PT = 6.6;

ui_box ui_widget_box(const ui_pane *pane, const ui_widget *widget) {
    ui_box box = widget->box;
    box.left += pane->box.left;
    box.top += pane->box.top - pane->scroll_pt;
    return box;
}

ui_box ui_slider_track(ui_widget_kind kind, ui_box box) {
    return kind == UI_WIDGET_MONTHS
               ? (ui_box){box.left, box.top + 12, box.width, 0}
               : (ui_box){box.left + UI_KNOB_PT, box.top + 25, box.width - 2 * UI_KNOB_PT, 0};
}

ui_widget *ui_add_widget(ui_pane *pane, ui_widget_kind kind, ui_box box, const char *text) {
    g_array_set_size(pane->widgets, pane->widgets->len + 1);
    ui_widget *widget = ui_widget_at(pane, pane->widgets->len - 1);
    widget->kind = kind;
    widget->box = box;
    g_strlcpy(widget->text, text, sizeof widget->text);
    return widget;
}

ui_widget *ui_add_button(ui_pane *pane, ui_box box, const char *text, ui_action action, int value) {
    ui_widget *button = ui_add_widget(pane, UI_WIDGET_BUTTON, box, text);
    button->action = action;
    button->value = value;
    return button;
}

static double inner_width_pt(const ui_pane *pane) {
    return pane->box.width - 2 * UI_MARGIN_PT;
}

ui_widget *ui_add_row(ui_pane *pane, ui_widget_kind kind, double height_pt, const char *text) {
    const ui_box box = {UI_MARGIN_PT, pane->content_pt, inner_width_pt(pane), height_pt};
    pane->content_pt += height_pt;
    return ui_add_widget(pane, kind, box, text);
}

// Of a short label, guessed from its letters and seldom too little.
static double label_width_pt(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return LETTER_PT * (double)g_utf8_strlen(valid, -1);
}

static double prose_height_pt(const ui_pane *pane, const char *text) {
    const double most_lines = 6;
    return 17 * fmin(ceil(label_width_pt(text) / inner_width_pt(pane)), most_lines) + 4;
}

ui_widget *ui_add_prose(ui_pane *pane, const char *text) {
    return ui_add_row(pane, UI_WIDGET_PROSE, prose_height_pt(pane, text), text);
}

ui_box ui_next_cell(ui_pane *pane, int index, int columns) {
    const double row_pt = UI_BUTTON_PT + UI_GAP_PT;
    const double pitch_pt = (inner_width_pt(pane) + UI_GAP_PT) / columns;
    const int column = index % columns;
    const double left_pt = round(column * pitch_pt);
    pane->content_pt += column == 0 ? row_pt : 0;
    return (ui_box){UI_MARGIN_PT + left_pt, pane->content_pt - row_pt,
                    round((column + 1) * pitch_pt) - UI_GAP_PT - left_pt, UI_BUTTON_PT};
}

ui_widget *ui_add_image(const ui_state *ui, ui_pane *pane, ui_image image) {
    cairo_surface_t *pixels = ui->shown->images[image];
    const double height_pt =
        pixels ? ceil(cairo_image_surface_get_height(pixels) / ui->view.px_per_pt) : 0;
    ui_widget *widget =
        ui_add_row(pane, UI_WIDGET_IMAGE, height_pt + (image == UI_CHART_IMAGE ? 8 : 0), "");
    widget->value = (int)image;
    widget->serial = ui->shown->image_serials[image];
    return widget;
}

char **ui_lines_of(const ui_state *ui, ui_text text) {
    g_autofree char *lines = g_strdup(ui->shown->texts[text] ? ui->shown->texts[text] : "");
    return g_strsplit(g_strchomp(lines), "\n", -1);
}

static const double WIPE_REACH_PT = 14;

typedef struct bar_button {
    const char *text, *tip;
    ui_action action;
    int value;
    bool on, disabled;
    bool ends_group;
} bar_button;

// Returns where the last one ends.
static double add_buttons(ui_pane *pane, double left_pt, const bar_button *buttons, int count) {
    const double padding_pt = 17;
    const double top_pt = round((pane->box.height - UI_BUTTON_PT) / 2);
    for (const bar_button *each = buttons; each < buttons + count; each++) {
        const ui_box box = {left_pt, top_pt, round(label_width_pt(each->text)) + padding_pt,
                            UI_BUTTON_PT};
        ui_widget *button = ui_add_button(pane, box, each->text, each->action, each->value);
        button->tip = each->tip;
        button->on = each->on;
        button->disabled = each->disabled;
        left_pt += box.width + (each->ends_group ? UI_MARGIN_PT : UI_GAP_PT);
    }
    return left_pt;
}

static void lay_out_top(const ui_state *ui, ui_pane *pane) {
    const bool has_map = ui_has_map(ui);
    const bool globe = ui->view.projection == WW_PROJECTION_ORTHOGRAPHIC;
    const bar_button files[] = {
        {"Open", "Open a heightmap or a project, or drop its file on the window (Ctrl+O).",
         .action = UI_DO_DIALOG, UI_DIALOG_OPEN},
        {"Save", "Write a project with your edits. The original map is never changed (Ctrl+S).",
         UI_DO_DIALOG, UI_DIALOG_SAVE, .disabled = !has_map},
        {"Export", "Write this layer as a finished picture or a transparent overlay (Ctrl+E).",
         UI_DO_DIALOG, UI_DIALOG_EXPORT, .disabled = !has_map, .ends_group = true},
        {"Undo", "Take back the last stroke or setting (Ctrl+Z).", UI_DO_UNDO,
         .disabled = !ui->shown->state.can_undo},
        {"Redo", "Do it again (Ctrl+Y).", UI_DO_REDO, .disabled = !ui->shown->state.can_redo},
    };
    const bar_button views[] = {
        {"Flat", "Show the flat map (F).", UI_DO_PROJECTION, WW_PROJECTION_EQUIRECTANGULAR,
         .on = !globe},
        {"Globe", "Show a globe, which turns when you drag it (G).", UI_DO_PROJECTION,
         WW_PROJECTION_ORTHOGRAPHIC, globe, .ends_group = true},
        {"−", "Zoom out (−, or the wheel).", .action = UI_DO_ZOOM, -1},
        {"+", "Zoom in (+, or the wheel).", .action = UI_DO_ZOOM, 1},
        {"Fit", "Show the whole map (0).", UI_DO_ZOOM, .ends_group = true},
        {"Moving wind", "Start or stop the drifting particles (P).", UI_DO_PARTICLES,
         .on = ui->particles},
        {"Compare winds",
         "Split the map: the global wind on the left, the wind as the terrain deflects it on the "
         "right. Drag the line (W).",
         UI_DO_WIPE, .on = ui->wipe},
    };
    const bar_button help = {"? Keys", "List the keys (?).", .action = UI_DO_DIALOG,
                             UI_DIALOG_KEYS};
    const double help_pt = 57;
    pane->box = (ui_box){0, 0, ui->width_pt, ui->map_box.top};
    add_buttons(pane, UI_MARGIN_PT, files, G_N_ELEMENTS(files));
    add_buttons(pane, round(ui->map_box.left) + UI_MARGIN_PT, views, G_N_ELEMENTS(views));
    add_buttons(pane, round(ui->width_pt) - UI_MARGIN_PT - help_pt, &help, 1);
}

static void lay_out_months(const ui_state *ui, ui_pane *pane) {
    const ui_box map = ui->map_box;
    const char *play = ui->playing ? "Stop" : "Play";
    const bar_button months[] = {
        {play, "Run through the year, or stop (Space).", UI_DO_PLAY, .on = ui->playing},
        {"Whole year", "Show the year's rain and mean wind, in place of one month's (Y).",
         UI_DO_YEAR, .on = ui->whole_year, .ends_group = true},
    };
    const bar_button days[] = {
        {play, "Run through the days, or stop (Space).", UI_DO_PLAY, .on = ui->playing},
        {"‹ Day", "The day before (<).", UI_DO_STEP_DAY, -1, .disabled = ui_day(ui) == 1},
        {"Day ›", "The day after (>).", UI_DO_STEP_DAY, 1, .ends_group = true},
    };
    const bool daily = ui_shows_day(ui);
    pane->box =
        (ui_box){map.left, map.top + map.height, map.width, ui->height_pt - map.top - map.height};
    const double left_pt = daily ? add_buttons(pane, UI_MARGIN_PT, days, G_N_ELEMENTS(days))
                                 : add_buttons(pane, UI_MARGIN_PT, months, G_N_ELEMENTS(months));
    const ui_box box = {left_pt + UI_KNOB_PT, 5, map.width - left_pt - 2 * UI_MARGIN_PT, 40};
    ui_widget *slider = ui_add_widget(pane, UI_WIDGET_MONTHS, box, "");
    slider->action = UI_SLIDE_MONTH;
    slider->tip = daily ? "The day. January is northern midwinter."
                        : "The month. January is northern midwinter.";
    slider->share = ui->year_share;
    slider->value = ui_month(ui);
}

static void lay_out_tag(ui_pane *pane, const char *text, ui_point anchor, bool ends_there) {
    const double width_pt = round(label_width_pt(text)) + 2 * UI_MARGIN_PT;
    pane->box = (ui_box){anchor.x - (ends_there ? width_pt : 0), anchor.y, width_pt, 26};
    pane->content_pt = 4;
    ui_add_row(pane, UI_WIDGET_LINE, UI_LINE_PT, text);
}

static void lay_out_wipe(ui_state *ui) {
    const ui_box map = ui->map_box;
    const double x = map.left + ui->wipe_share * map.width;
    ui_pane *left = &ui->panes[UI_PANE_GLOBAL_SIDE];
    lay_out_tag(left, "Global wind", (ui_point){x - 8, map.top + UI_MARGIN_PT}, true);
    lay_out_tag(&ui->panes[UI_PANE_DEFLECTED_SIDE], "Deflected by terrain",
                (ui_point){x + 8, map.top + UI_MARGIN_PT}, false);
    left->box.width = left->box.left < map.left ? 0 : left->box.width;
}

static void lay_out_progress(const ui_state *ui, ui_pane *pane) {
    const ui_box map = ui->map_box;
    const ui_box corner = {map.left + map.width - 190 - UI_MARGIN_PT,
                           map.top + map.height - 40 - UI_MARGIN_PT, 190, 40};
    pane->box = corner;
    if (!ui->shown->images[UI_MAP_IMAGE]) {
        pane->box.left = map.left + (map.width - corner.width) / 2;
        pane->box.top = map.top + (map.height - corner.height) / 2;
    }
    pane->content_pt = 5;
    ui_widget *bar =
        ui_add_row(pane, UI_WIDGET_PROGRESS, 28, ui->shown->step[0] ? ui->shown->step : "working");
    bar->text[0] = g_ascii_toupper(bar->text[0]);
    bar->share = ui->shown->share_done;
}

static void lay_out_message(const ui_state *ui, ui_pane *pane) {
    const ui_box map = ui->map_box;
    const double button_pt = 54;
    const double width_pt = fmin(label_width_pt(ui->message) + button_pt + 3 * UI_MARGIN_PT,
                                 fmin(map.width - 2 * UI_MARGIN_PT, 720));
    pane->box = (ui_box){map.left + (map.width - width_pt) / 2, map.top + 4 * UI_MARGIN_PT,
                         width_pt - button_pt - UI_GAP_PT, 0};
    pane->alarming = isinf(ui->message_until_s);
    pane->content_pt = UI_MARGIN_PT;
    ui_add_prose(pane, ui->message);
    pane->box.width = width_pt;
    pane->box.height = pane->content_pt + 8;
    const ui_box box = {round(width_pt) - button_pt - 8, 8, button_pt, UI_BUTTON_PT};
    ui_add_button(pane, box, "Close", UI_DO_CLOSE_MESSAGE, 0);
}

ui_pane *ui_pane_hit(ui_state *ui) {
    static const ui_pane_name solid[] = {UI_PANE_MESSAGE, UI_PANE_DIALOG, UI_PANE_CARD,
                                         UI_PANE_MONTHS,  UI_PANE_SIDE,   UI_PANE_TOP};
    for (size_t i = 0; i < G_N_ELEMENTS(solid); i++) {
        const bool modal = solid[i] == UI_PANE_DIALOG && ui->prompt.dialog != UI_DIALOG_NONE;
        if (modal || ui_box_holds(ui->panes[solid[i]].box, ui->pointer)) {
            return &ui->panes[solid[i]];
        }
    }
    return NULL;
}

ui_widget *ui_widget_hit(ui_state *ui) {
    const ui_pane *pane = ui_pane_hit(ui);
    for (unsigned i = 0; pane && ui_widget_at(pane, i); i++) {
        ui_widget *widget = ui_widget_at(pane, i);
        if (widget->action && ui_box_holds(ui_widget_box(pane, widget), ui->pointer)) {
            return widget;
        }
    }
    return NULL;
}

bool ui_points_at_map(ui_state *ui) {
    return ui->pointer_inside && ui->drag != UI_DRAG_SLIDER && ui->drag != UI_DRAG_SCROLL &&
           !ui_pane_hit(ui);
}

bool ui_points_at_wipe(ui_state *ui) {
    const double off_pt = ui_on_map(ui, ui->pointer).x - ui->wipe_share * ui->map_box.width;
    return ui->drag == UI_DRAG_WIPE || (ui->wipe && ui->drag == UI_DRAG_NONE &&
                                        ui_points_at_map(ui) && fabs(off_pt) <= WIPE_REACH_PT);
}

// ---- What the window says about a place ----

static const double CARD_PT = 340;

static void add_line(ui_pane *pane, const char *text, bool soft) {
    ui_widget *line = ui_add_row(pane, UI_WIDGET_LINE, UI_LINE_PT, text);
    line->text[0] = g_ascii_toupper(line->text[0]);
    line->soft = soft;
}

static const char *hint(const ui_state *ui) {
    if (!ui_has_map(ui)) {
        return "Drop a heightmap or a project on this window.";
    }
    if (ui->tool == UI_TOOL_MEASURE) {
        return "Click two places to measure between them. Esc clears them.";
    }
    return ui->tool == UI_TOOL_MOVE ? "Drag to move, scroll to zoom, click a place to explain it."
                                    : "Drag to paint. The right button moves and explains.";
}

static void lay_out_readout(const ui_state *ui, ui_pane *pane, const char *tip) {
    const ui_box map = ui->map_box;
    pane->content_pt = 8;
    if (!tip && ui->wishes.hovering && ui->shown->texts[UI_READOUT_TEXT]) {
        g_auto(GStrv) lines = ui_lines_of(ui, UI_READOUT_TEXT);
        pane->box.width = 272;
        for (int i = 0; lines[i]; i++) {
            add_line(pane, lines[i], i == 0);
        }
        pane->content_pt += 4;
    } else {
        const char *text = tip ? tip : hint(ui);
        pane->box.width = fmin(ceil(label_width_pt(text)) + 2 * UI_MARGIN_PT + 1, 420);
        ui_add_prose(pane, text)->soft = !tip;
    }
    pane->box.height = pane->content_pt + 4;
    pane->box.left = map.left + UI_MARGIN_PT;
    pane->box.top = map.top + map.height - pane->box.height - UI_MARGIN_PT;
    const ui_box card = ui->panes[UI_PANE_CARD].box;
    const bool covered = ui->card_on_left && card.top + card.height > pane->box.top;
    if (covered || ui_box_holds(pane->box, ui->pointer)) {
        pane->box.left = map.left + map.width - pane->box.width - UI_MARGIN_PT;
    }
}

// Each cause is a title, and then its words. Once one does not fit, the rest are only named.
static void add_causes(ui_pane *pane, char **lines, double room_pt) {
    for (bool whole = true; lines[0] && lines[1] && pane->content_pt + UI_LINE_PT <= room_pt;
         lines += 2) {
        whole &= pane->content_pt + UI_LINE_PT + prose_height_pt(pane, lines[1]) <= room_pt;
        add_line(pane, lines[0], false);
        if (whole) {
            ui_add_prose(pane, lines[1])->soft = true;
        }
    }
}

static void lay_out_card(const ui_state *ui, ui_pane *pane) {
    g_auto(GStrv) lines = ui_lines_of(ui, UI_CARD_TEXT);
    const ui_box map = ui->map_box;
    const double close_pt = 54;
    const double room_pt = fmin(map.height - 3 * UI_MARGIN_PT, 520);
    pane->box = (ui_box){map.left + UI_MARGIN_PT, map.top + UI_MARGIN_PT, CARD_PT, 0};
    pane->box.left += ui->card_on_left ? 0 : map.width - CARD_PT - 2 * UI_MARGIN_PT;
    pane->content_pt = 6;
    ui_add_row(pane, UI_WIDGET_TITLE, 30, lines[0])->box.width -= close_pt;
    ui_add_button(pane, (ui_box){CARD_PT - close_pt - 8, 8, close_pt, UI_BUTTON_PT}, "Close",
                  UI_DO_CLOSE_CARD, 0);
    ui_add_prose(pane, lines[1])->soft = true;
    ui_add_image(ui, pane, UI_CHART_IMAGE);
    pane->content_pt += 6;
    add_line(pane, lines[2], true);
    pane->content_pt += 6;
    add_causes(pane, lines + 3, room_pt);
    pane->box.height = pane->content_pt + 8;
}

void ui_lay_out(ui_state *ui) {
    ui_pane *panes = ui->panes;
    for (ui_pane *pane = panes; pane < panes + UI_PANES; pane++) {
        *pane =
            (ui_pane){.scroll_pt = pane->scroll_pt, .widgets = g_array_set_size(pane->widgets, 0)};
    }
    lay_out_top(ui, &panes[UI_PANE_TOP]);
    ui_lay_out_side(ui, &panes[UI_PANE_SIDE]);
    lay_out_months(ui, &panes[UI_PANE_MONTHS]);
    if (ui->wipe) {
        lay_out_wipe(ui);
    }
    if (ui_shows_day(ui) && ui->shown->texts[UI_DATE_TEXT]) {
        lay_out_tag(&panes[UI_PANE_DATE], ui->shown->texts[UI_DATE_TEXT],
                    (ui_point){ui->map_box.left + UI_MARGIN_PT, ui->map_box.top + UI_MARGIN_PT},
                    false);
    }
    if (ui_shows_progress(ui)) {
        lay_out_progress(ui, &panes[UI_PANE_PROGRESS]);
    }
    if (ui->wishes.explaining && ui->shown->texts[UI_CARD_TEXT]) {
        lay_out_card(ui, &panes[UI_PANE_CARD]);
    }
    if (ui->message[0]) {
        lay_out_message(ui, &panes[UI_PANE_MESSAGE]);
    }
    if (ui->prompt.dialog != UI_DIALOG_NONE) {
        ui_lay_out_dialog(ui, &panes[UI_PANE_DIALOG]);
    }
    ui_widget *under = ui->pointer_inside && !ui->drag ? ui_widget_hit(ui) : NULL;
    if (under) {
        under->hovered = true;
    }
    if (ui->prompt.dialog == UI_DIALOG_NONE) {
        const ui_widget *told = ui->drag == UI_DRAG_SLIDER ? &ui->held : under;
        lay_out_readout(ui, &panes[UI_PANE_READOUT], told ? told->tip : NULL);
    }
}
