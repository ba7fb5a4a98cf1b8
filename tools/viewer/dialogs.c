// Opening, saving, exporting and quitting: the questions that each asks first.
#include <math.h>
#include <string.h>

#include "viewer/ui.h"

static void offer_name(ui_state *ui) {
    ui_prompt *prompt = &ui->prompt;
    g_autofree char *project =
        g_canonicalize_filename(ui->shown->save_path[0] ? ui->shown->save_path : "map.ini", NULL);
    g_autofree char *folder = g_path_get_dirname(project);
    g_autofree char *name = g_path_get_basename(project);
    g_strlcpy(prompt->folder, folder, sizeof prompt->folder);
    if (prompt->dialog == UI_DIALOG_SAVE) {
        g_strlcpy(prompt->name, name, sizeof prompt->name);
    } else if (prompt->dialog == UI_DIALOG_EXPORT) {
        const char *dot = strrchr(name, '.');
        g_autofree char *day = ui_shows_day(ui) ? g_strdup_printf("-%d", ui_day(ui)) : g_strdup("");
        g_snprintf(prompt->name, sizeof prompt->name, "%.*s-%s%s.png",
                   (int)(dot ? (size_t)(dot - name) : strlen(name)), name,
                   ui_option("layer")->choices[ui->view.layer], day);
    }
}

void ui_open_dialog(ui_state *ui, ui_dialog dialog) {
    const bool writes = dialog == UI_DIALOG_SAVE || dialog == UI_DIALOG_EXPORT;
    if (writes && !ui_has_map(ui)) {
        return;
    }
    ui->prompt = (ui_prompt){dialog, .selected = true, .overlay = ui->prompt.overlay};
    ui->message[0] = '\0';
    offer_name(ui);
}

bool ui_is_typing(const ui_state *ui) {
    const ui_dialog dialog = ui->prompt.dialog;
    return dialog == UI_DIALOG_OPEN || dialog == UI_DIALOG_SAVE || dialog == UI_DIALOG_EXPORT;
}

void ui_type(ui_state *ui, const char *text) {
    ui_prompt *prompt = &ui->prompt;
    g_autofree char *line = g_strndup(text, strcspn(text, "\r\n"));
    if (prompt->selected) {
        prompt->name[0] = '\0';
    }
    if (strlen(prompt->name) + strlen(line) < sizeof prompt->name) {
        g_strlcat(prompt->name, line, sizeof prompt->name);
    }
    prompt->selected = prompt->replacing = prompt->forcing = false;
    prompt->refusal[0] = '\0';
}

void ui_erase(ui_state *ui) {
    char *name = ui->prompt.name;
    char *last = g_utf8_find_prev_char(name, name + strlen(name));
    if (last) {
        *last = '\0';
    }
    ui_type(ui, "");
}

// NULL if the name is empty.
static char *typed_path(const ui_prompt *prompt) {
    g_autofree char *name = g_strstrip(g_strdup(prompt->name));
    if (!name[0]) {
        return NULL;
    }
    g_autofree char *path = g_str_has_prefix(name, "~/")
                                ? g_canonicalize_filename(name + 2, g_get_home_dir())
                                : g_canonicalize_filename(name, prompt->folder);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (prompt->dialog == UI_DIALOG_SAVE && !g_str_has_suffix(lower, ".ini") &&
        !ui_is_bundle(path)) {
        return g_strconcat(path, ".ini", NULL);
    }
    const bool bare = !strchr(strrchr(path, G_DIR_SEPARATOR), '.');
    return g_strconcat(path, prompt->dialog == UI_DIALOG_EXPORT && bare ? ".png" : "", NULL);
}

// The whole map is written as the window shows it. A save keeps that too, so that the command gives
// the same file from the project.
static char **settings_of_view(const ui_state *ui, bool for_overlay) {
    const ww_view *view = &ui->wishes.view;
    const bool styled =
        ui_layer_has_style(view->layer) && !(for_overlay && view->style == WW_STYLE_SATELLITE);
    g_autofree char *day = g_strdup_printf("%d", view->day);
    g_autofree char *centre = ui_place_words(
        (ww_lat_lon){round(10 * view->centre.lat_deg) / 10, round(10 * view->centre.lon_deg) / 10});
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    g_strv_builder_add_many(settings, "layer", ui_option("layer")->choices[view->layer], "style",
                            ui_option("style")->choices[styled ? view->style : WW_STYLE_ATLAS],
                            "month",
                            view->month == WW_WHOLE_YEAR ? "year" : ww_month_name(view->month),
                            "force", ui->prompt.forcing ? "yes" : "no", NULL);
    if (view->day > 0) {
        g_strv_builder_add_many(settings, "day", day, NULL);
    }
    if (!for_overlay && ui->shown->state.has_picture) {
        g_strv_builder_add_many(settings, "over-picture", view->as_overlay ? "yes" : "no", NULL);
    }
    if (!for_overlay && view->as_overlay) {
        g_autofree char *opacity = g_strdup_printf("%.0f%%", 100 * ui->wishes.opacity);
        g_strv_builder_add_many(settings, "opacity", opacity, NULL);
    }
    if (!for_overlay) {
        g_strv_builder_add_many(
            settings, "projection", ui_option("projection")->choices[view->projection],
            view->projection == WW_PROJECTION_EQUIRECTANGULAR ? NULL : "centre", centre, NULL);
    }
    return g_strv_builder_end(settings);
}

static void accept_name(ui_state *ui) {
    ui_prompt *prompt = &ui->prompt;
    g_autofree char *path = typed_path(prompt);
    if (!path || prompt->order > 0) {
        return;
    }
    if (prompt->dialog == UI_DIALOG_OPEN) {
        prompt->dialog = UI_DIALOG_NONE;
        ui_ask_to_leave(ui, path);
        return;
    }
    const bool saves = prompt->dialog == UI_DIALOG_SAVE;
    if (!(saves && g_str_equal(path, ui->last_saved)) && !prompt->replacing &&
        g_file_test(path, G_FILE_TEST_EXISTS)) {
        prompt->replacing = true;
        return;
    }
    char **settings = settings_of_view(ui, !saves && prompt->overlay);
    const char *product = saves ? "save" : prompt->overlay ? "overlay" : "map";
    prompt->refusal[0] = '\0';
    prompt->order =
        ui_send(ui->worker, (ui_order){UI_WRITE, product, .path = g_steal_pointer(&path),
                                       .settings = settings});
}

void ui_accept(ui_state *ui) {
    if (ui_is_typing(ui)) {
        accept_name(ui);
    } else if (ui->prompt.dialog == UI_DIALOG_UNSAVED) {
        ui_open_dialog(ui, UI_DIALOG_SAVE);
    } else if (ui->prompt.dialog == UI_DIALOG_RECOVER) {
        ui_recover(ui, true);
    } else {
        ui_cancel(ui);
    }
}

void ui_cancel(ui_state *ui) {
    ui->prompt.dialog = UI_DIALOG_NONE;
    ui->prompt.order = 0;
    ui->leaving = UI_STAYING;
    ui_release_recovery(&ui->recovery, false); // the next window will offer it again
}

void ui_recover(ui_state *ui, bool wanted) {
    if (wanted) {
        // It counts as an edit, so leaving before it has loaded asks too.
        ui_edit(ui, (ui_order){UI_OPEN, .settings = g_strdupv(ui->lasting_flags),
                               .recovery = ui->recovery});
        ui->recovery = (ui_recovery){0};
    }
    ui_release_recovery(&ui->recovery, true);
    ui_cancel(ui);
}

void ui_ask_to_leave(ui_state *ui, const char *path) {
    ui->leaving = path ? UI_LEAVING_TO_OPEN : UI_LEAVING_TO_QUIT;
    g_strlcpy(ui->next_path, path ? path : "", sizeof ui->next_path);
    if (ui_is_unsaved(ui)) {
        ui_open_dialog(ui, UI_DIALOG_UNSAVED);
    } else {
        ui_leave(ui);
    }
}

void ui_leave(ui_state *ui) {
    if (ui->leaving == UI_LEAVING_TO_OPEN) {
        ui->last_saved[0] = '\0';
        (void)ui_send(ui->worker, (ui_order){UI_OPEN, .path = g_strdup(ui->next_path),
                                             .settings = g_strdupv(ui->lasting_flags)});
    }
    ui->done |= ui->leaving == UI_LEAVING_TO_QUIT;
    ui_cancel(ui);
}

// ---- What they say ----

static const double TITLE_PT = 32;

static const char *const keys[][2] = {
    {"Drag, arrows", "Move the map"},
    {"Right drag", "Move it while painting"},
    {"Wheel, + −", "Zoom"},
    {"0", "Show the whole map"},
    {"Click, right click", "Explain a place"},
    {"F, G", "Flat map, globe"},
    {"L", "Next layer"},
    {"W", "Compare the winds"},
    {"P", "Moving wind on or off"},
    {"Space", "Play the months or days"},
    {"Comma, full stop", "Earlier or later month"},
    {"<  >", "Earlier or later day"},
    {"Y", "The whole year"},
    {"1 to 9", "Take a brush"},
    {"R", "Measure a journey"},
    {"M", "Put the tool down"},
    {"[  ]", "Smaller or larger brush"},
    {"Ctrl+Z", "Undo"},
    {"Ctrl+Y", "Redo"},
    {"Ctrl+O", "Open, or drop a file"},
    {"Ctrl+S", "Save the project"},
    {"Ctrl+E", "Export a picture"},
    {"Esc", "Close, cancel or clear"},
    {"?", "This list"},
    {"Ctrl+Q", "Quit"},
};

// The last one is what Enter does.
static void add_answer(ui_pane *pane, int index, const char *text, ui_action action) {
    const int columns = 3;
    ui_add_button(pane, ui_next_cell(pane, index, columns), text, action, 0)->on =
        index == columns - 1;
}

static void add_keys(ui_pane *pane) {
    const int count = G_N_ELEMENTS(keys);
    const int rows = (count + 1) / 2;
    const double row_pt = 23;
    const double key_pt = 120;
    pane->box.width = 600;
    ui_add_row(pane, UI_WIDGET_TITLE, TITLE_PT, "Keys");
    for (int i = 0; i < count; i++) {
        ui_box box = {UI_MARGIN_PT + (i < rows ? 0 : pane->box.width / 2),
                      pane->content_pt + i % rows * row_pt, key_pt, row_pt};
        ui_add_widget(pane, UI_WIDGET_LINE, box, keys[i][0]);
        box.left += key_pt;
        box.width = pane->box.width / 2 - key_pt - 2 * UI_MARGIN_PT;
        ui_add_widget(pane, UI_WIDGET_LINE, box, keys[i][1])->soft = true;
    }
    pane->content_pt += rows * row_pt + UI_MARGIN_PT;
    ui_add_button(pane, ui_next_cell(pane, 0, 6), "Close", UI_DO_CANCEL, 0)->on = true;
}

static void add_unsaved(const ui_state *ui, ui_pane *pane) {
    ui_add_row(pane, UI_WIDGET_TITLE, TITLE_PT, "Save your edits?");
    ui_add_prose(pane, ui->leaving == UI_LEAVING_TO_QUIT
                           ? "They will be lost if you quit without saving."
                           : "They will be lost if you open another map without saving.")
        ->soft = true;
    pane->content_pt += UI_MARGIN_PT;
    add_answer(pane, 0, "Discard edits", UI_DO_DISCARD);
    add_answer(pane, 1, "Cancel", UI_DO_CANCEL);
    add_answer(pane, 2, "Save…", UI_DO_ACCEPT);
}

static void add_recovery(const ui_state *ui, ui_pane *pane) {
    g_autofree char *name = ui_recovery_name(&ui->recovery);
    g_autofree char *words =
        g_strdup_printf("A window closed before your edits to “%s” were saved.", name);
    ui_add_row(pane, UI_WIDGET_TITLE, TITLE_PT, "Restore your edits?");
    ui_add_prose(pane, words)->soft = true;
    pane->content_pt += UI_MARGIN_PT;
    add_answer(pane, 0, "Discard edits", UI_DO_RECOVER);
    add_answer(pane, 1, "Later", UI_DO_CANCEL);
    add_answer(pane, 2, "Restore", UI_DO_ACCEPT);
}

static void add_export_kinds(const ui_prompt *prompt, ui_pane *pane) {
    static const char *const names[] = {"Picture with a legend", "Transparent overlay"};
    for (int kind = 0; kind < 2; kind++) {
        ui_add_button(pane, ui_next_cell(pane, kind, 2), names[kind], UI_DO_EXPORT_KIND, kind)->on =
            kind == prompt->overlay;
    }
    pane->content_pt += 6;
}

static void add_name_prompt(const ui_prompt *prompt, ui_pane *pane) {
    static const struct {
        const char *title, *verb, *advice;
    } words[] = {
        [UI_DIALOG_OPEN] = {"Open a map", "Open",
                            "Type the name of a heightmap or a project, or drop its file here."},
        [UI_DIALOG_SAVE] = {"Save the project", "Save",
                            "Your edits are written beside it. The original map is never changed."},
        [UI_DIALOG_EXPORT] = {"Export this layer", "Export",
                              "The whole map is written. End the name with .png or .svg, or for a "
                              "picture .pdf."},
    };
    g_autofree char *where = g_strconcat("In ", prompt->folder, NULL);
    ui_add_row(pane, UI_WIDGET_TITLE, TITLE_PT, words[prompt->dialog].title);
    ui_add_prose(pane, words[prompt->dialog].advice)->soft = true;
    pane->content_pt += 6;
    if (prompt->dialog == UI_DIALOG_EXPORT) {
        add_export_kinds(prompt, pane);
    }
    ui_add_row(pane, UI_WIDGET_FIELD, 30, prompt->name)->on = prompt->selected;
    pane->content_pt += 6;
    // A window has no flags to advise.
    g_autofree char *refusal = g_strndup(
        prompt->refusal, prompt->forcing ? strcspn(prompt->refusal, ";") : sizeof prompt->refusal);
    pane->alarming = prompt->order == 0 && (prompt->replacing || refusal[0]);
    ui_add_prose(pane, prompt->order > 0 ? "Writing…"
                       : refusal[0]      ? refusal
                       : prompt->replacing
                           ? "A file of this name exists. Replace it, or type another name."
                           : where)
        ->soft = !pane->alarming;
    pane->content_pt += 8;
    ui_next_cell(pane, 0, 1);
    add_answer(pane, 1, "Cancel", UI_DO_CANCEL);
    add_answer(pane, 2,
               prompt->forcing || (prompt->replacing && !refusal[0]) ? "Replace"
                                                                     : words[prompt->dialog].verb,
               UI_DO_ACCEPT);
}

void ui_lay_out_dialog(const ui_state *ui, ui_pane *pane) {
    pane->box.width = 480;
    pane->content_pt = 8;
    if (ui->prompt.dialog == UI_DIALOG_KEYS) {
        add_keys(pane);
    } else if (ui->prompt.dialog == UI_DIALOG_UNSAVED) {
        add_unsaved(ui, pane);
    } else if (ui->prompt.dialog == UI_DIALOG_RECOVER) {
        add_recovery(ui, pane);
    } else {
        add_name_prompt(&ui->prompt, pane);
    }
    pane->box.height = pane->content_pt + UI_MARGIN_PT - UI_GAP_PT;
    pane->box.left = (ui->width_pt - pane->box.width) / 2;
    pane->box.top = (ui->height_pt - pane->box.height) / 2;
}
