#include "viewer/ui.h"

#include "io/output_notes.h"
#include "render/layers/layers.h"
#include "world/core/world.h"

static const double SIDE_PT = 292, TOP_PT = 40, MONTHS_PT = 50;
static const double NOTICE_S = 6;
static const double QUIET_WORK_S = 0.4; // shorter work shows no progress

ww_ui *ww_ui_create(ww_engine *engine, const ww_world *flags, const char *map_path) {
    const ww_options *given = ww_world_options(flags);
    ww_ui *ui = g_new0(ww_ui, 1);
    ui->engine = engine;
    ui->shown = ww_engine_shown(engine);
    ui->units_per_pt = 1;
    ui->layer_chosen = ww_was_asked(flags, "layer") || ww_was_asked(flags, "style");
    ui->view = (ww_view){.zoom = 1, .layer = ui->layer_chosen ? given->scene.layer : WW_LAYER_WIND};
    if (ww_was_asked(flags, "day") && !ww_was_asked(flags, "layer")) {
        ui->view.layer = WW_LAYER_CLOUDS;
    }
    ui->particles = true;
    ui->wipe_share = 0.5;
    ui->year_share = (ww_layer_kind_of(WW_LAYER_WIND)->default_month - 0.5) / WW_MONTHS;
    ui->tool = WW_TOOL_MOVE;
    ui->brush_pt = 32;
    ui->strength = 0.5;
    ui->lasting_flags = ww_default_options();
    ui->lasting_flags.hex.hexes = given->hex.hexes;
    ui->lasting_flags.threads = given->threads;
    ui->lasting_flags.scene.units = given->scene.units;
    for (int i = 0; ww_option_at(i); i++) {
        ui->asks_default[i] =
            ww_world_was_set(flags, i) && ww_option_is_default(ww_option_at(i), given);
    }
    for (int pane = 0; pane < WW_PANES; pane++) {
        ui->panes[pane].widgets = g_array_new(false, true, sizeof(ww_widget));
    }
    ww_engine_open(engine, map_path, given);
    return ui;
}

void ww_ui_destroy(ww_ui *ui) {
    for (int pane = 0; pane < WW_PANES; pane++) {
        g_array_unref(ui->panes[pane].widgets);
    }
    g_free(ui);
}

void ww_ui_resize(ww_ui *ui, int width_px, int height_px, double px_per_pt) {
    // The map starts and ends on whole pixels.
    const int left_px = (int)round(SIDE_PT * px_per_pt);
    const int top_px = (int)round(TOP_PT * px_per_pt);
    ui->view.px_per_pt = px_per_pt;
    ui->view.width_px = MAX(width_px - left_px, 1);
    ui->view.height_px = MAX(height_px - top_px - (int)round(MONTHS_PT * px_per_pt), 1);
    ui->width_pt = width_px / px_per_pt;
    ui->height_pt = height_px / px_per_pt;
    ui->map_box = (ww_box){left_px / px_per_pt, top_px / px_per_pt, ui->view.width_px / px_per_pt,
                           ui->view.height_px / px_per_pt};
    ww_ui_lay_out(ui);
}

bool ww_ui_holds_brush(const ww_ui *ui) {
    return ui->tool < WW_TOOLS;
}

const ww_options *ww_ui_options(const ww_ui *ui) {
    const ww_document *document = ww_engine_document(ui->engine);
    return document ? ww_document_options(document) : &ui->lasting_flags;
}

bool ww_ui_is_unsaved(const ww_ui *ui) {
    const ww_document *document = ww_engine_document(ui->engine);
    return document && ww_document_is_unsaved(document);
}

void ww_ui_complain(ww_ui *ui, const char *message) {
    g_strlcpy(ui->message, message, sizeof ui->message);
    ui->message[0] = g_ascii_toupper(ui->message[0]);
    ui->message_until_s = INFINITY;
}

static void announce(ww_ui *ui, const char *deed) {
    g_snprintf(ui->message, sizeof ui->message, "%s %s", deed, ui->shown->written);
    ui->message_until_s = ui->now_s + NOTICE_S;
}

// A flag that names the default overrides a project too, but the engine cannot tell it from no
// flag. One that only sets the view is no edit.
static void restore_defaults(ww_ui *ui, ww_options *options) {
    ww_document *document = ww_engine_document(ui->engine);
    for (int i = 0; ww_option_at(i); i++) {
        const ww_option *option = ww_option_at(i);
        if (ui->asks_default[i] && !ww_option_is_default(option, options)) {
            ww_options_set(options, option->name, NULL, NULL, NULL);
            if (option->stage != WW_STAGE_OUTPUT || g_str_equal(option->name, "units")) {
                ww_document_set(document, option->name, NULL, NULL);
                ww_document_end_step(document);
            }
        }
        ui->asks_default[i] = false;
    }
}

// Opens on what the map's options ask for.
static void greet_map(ww_ui *ui) {
    g_autofree ww_options *options = g_memdup2(ww_ui_options(ui), sizeof *options);
    restore_defaults(ui, options);
    if (options->scene.layer != WW_LAYER_BIOMES ||
        (options->scene.style != WW_STYLE_ATLAS && !ww_ui_shows_day(ui))) {
        ui->view.layer = options->scene.layer;
    }
    ui->view.style = options->scene.style;
    ui->view.projection = options->scene.projection;
    ui->whole_year = options->scene.month == WW_WHOLE_YEAR;
    if (options->scene.month > 0) {
        ui->year_share = (options->scene.month - 0.5) / WW_MONTHS;
    }
    ui->years_past = 0;
    if (options->scene.day != WW_NOT_GIVEN &&
        (ww_ui_shows_day(ui) || options->scene.month == WW_NOT_GIVEN)) {
        ww_ui_go_to_day(ui, options->scene.day);
    }
    ui->measure.ends = 0;
    ww_ui_fit(ui);
    if (!isnan(options->scene.centre_deg[0])) {
        ui->view.centre = (ww_lat_lon){options->scene.centre_deg[0], options->scene.centre_deg[1]};
    }
    ui->drag = WW_DRAG_NONE;
    ui->message[0] = '\0';
    ww_ui_act(ui, WW_DO_CLOSE_CARD, 0);
}

static void take_news(ww_ui *ui, unsigned news) {
    ui->shown = ww_engine_shown(ui->engine);
    if (news & WW_NEWS_MAP) {
        greet_map(ui);
    }
    ww_ui_follow_bounds(ui);
    ui->picture_edition += (news & (WW_NEWS_PICTURE | WW_NEWS_MAP)) != 0;
    ui->explanation_edition += (news & WW_NEWS_EXPLAIN) != 0;
    if ((news & WW_NEWS_PICTURE) || !ui->shown->busy) {
        ui->awaiting_picture = false;
    }
    if (news & (WW_NEWS_SAVED | WW_NEWS_EXPORTED)) {
        announce(ui, news & WW_NEWS_SAVED ? "Saved" : "Exported");
    }
    if (news & WW_NEWS_ERROR) {
        ww_ui_complain(ui, ui->shown->error.message);
    }
    if ((news & (WW_NEWS_SAVED | WW_NEWS_ERROR)) && ui->prompt.dialog == WW_DIALOG_NONE) {
        if ((news & WW_NEWS_SAVED) && !ww_ui_is_unsaved(ui)) {
            ww_ui_leave(ui);
        }
        ui->leaving = WW_STAYING;
    }
}

// A new scene cancels the drawing of the last, so one that keeps changing waits its turn.
static void ask_for_pictures(ww_ui *ui) {
    const bool seasonal = ww_ui_shows_day(ui) || ww_layer_kind_of(ui->view.layer)->whole_year ||
                          (ui->view.layer == WW_LAYER_BIOMES && ui->view.style != WW_STYLE_ATLAS);
    ww_surface_kind scene = {ui->view, ui->wipe, .bare_wind = ui->particles};
    scene.view.month = seasonal ? ww_ui_month(ui) : WW_WHOLE_YEAR;
    scene.view.day = ww_ui_shows_day(ui) ? ww_ui_day(ui) : 0;
    const bool changing = ui->playing || ui->drag == WW_DRAG_MAP || ui->drag == WW_DRAG_SLIDER;
    if (!ww_same_scene(&scene, &ui->asked) && !(changing && ui->awaiting_picture)) {
        ui->asked = scene;
        ui->awaiting_picture = true;
    }
    ww_engine_show(ui->engine, &ui->asked);
}

void ww_ui_update(ww_ui *ui, double now_s) {
    if (ui->playing && !ui->hidden) {
        ww_ui_play_on(ui, now_s);
    }
    ui->now_s = now_s;
    if (!ui->shown->busy) {
        ui->busy_since_s = now_s;
    }
    take_news(ui, ww_engine_poll(ui->engine));
    if (ww_engine_document(ui->engine)) {
        ww_lat_lon place;
        const bool over = ww_ui_points_at_map(ui) && ww_ui_place_at(ui, ui->pointer, &place);
        ww_engine_hover(ui->engine, over ? &place : NULL);
        ask_for_pictures(ui);
        ww_ui_follow_measure(ui, over ? &place : NULL);
        take_news(ui, ww_engine_poll(ui->engine));
    }
    if (now_s >= ui->message_until_s) {
        ui->message[0] = '\0';
    }
    ww_ui_lay_out(ui);
}

bool ww_ui_shows_progress(const ww_ui *ui) {
    const bool following = ui->playing || ui->drag == WW_DRAG_MAP;
    return ui->shown->busy && (!ui->shown->picture.image ||
                               (!following && ui->now_s >= ui->busy_since_s + QUIET_WORK_S));
}

bool ww_ui_is_moving(const ww_ui *ui) {
    const bool blowing = ui->particles && ui->shown->winds && ui->prompt.dialog == WW_DIALOG_NONE;
    return !ui->hidden && (ui->playing || blowing);
}

double ww_ui_rest_s(const ww_ui *ui) {
    const double message_s = ui->message[0] ? ui->message_until_s - ui->now_s : INFINITY;
    return ui->shown->busy ? fmin(message_s, QUIET_WORK_S) : message_s;
}
