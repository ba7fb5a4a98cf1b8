// The window's state, and all that changes it but the dialogs.
#include <math.h>

#include "viewer/ui.h"

static const double SIDE_PT = 292, TOP_PT = 40, MONTHS_PT = 50;
static const double NOTICE_S = 6;
static const double QUIET_WORK_S = 0.4; // shorter work shows no progress

const ww_option *ui_option(const char *name) {
    const ww_option *option = NULL;
    (void)ww_option_find(name, &option, NULL);
    return option;
}

// The options that were given, as names and values in turn. With `only`, just those.
static char **settings_of(const ww_world *flags, const char *const *only) {
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    for (int i = 0; ww_option_at(i); i++) {
        const char *name = ww_option_at(i)->name;
        char value[UI_PATH_BYTES];
        if (ww_world_get(flags, name, value, sizeof value) == WW_FROM_CALLER &&
            (!only || g_strv_contains(only, name))) {
            g_strv_builder_add_many(settings, name, value, NULL);
        }
    }
    return g_strv_builder_end(settings);
}

static bool is_flag(const ww_world *flags, const char *name) {
    return ww_world_get(flags, name, NULL, 0) == WW_FROM_CALLER;
}

ui_state *ui_create(ui_worker *worker, const ww_world *flags, const char *map_path) {
    const double july = 6.5 / WW_MONTHS;
    ui_state *ui = g_new0(ui_state, 1);
    ui->worker = worker;
    ui->shown = ui_poll(worker);
    ui->units_per_pt = 1;
    ui->layer_chosen = is_flag(flags, "layer") || is_flag(flags, "style");
    ui->view = (ww_view){.zoom = 1, .layer = ui->layer_chosen ? WW_LAYER_BIOMES : WW_LAYER_WIND};
    if (is_flag(flags, "day") && !is_flag(flags, "layer")) {
        ui->view.layer = WW_LAYER_CLOUDS;
    }
    ui->particles = true;
    ui->wipe_share = 0.5;
    ui->year_share = july;
    ui->tool = UI_TOOL_MOVE;
    ui->brush_pt = 32;
    ui->strength = 0.5;
    ui->biome = 1;
    ui->lasting_flags =
        settings_of(flags, (const char *const[]){"hexes", "threads", "units", NULL});
    for (int pane = 0; pane < UI_PANES; pane++) {
        ui->panes[pane].widgets = g_array_new(false, true, sizeof(ui_widget));
    }
    (void)ui_send(worker, (ui_order){UI_OPEN, .path = g_strdup(map_path),
                                     .settings = settings_of(flags, NULL)});
    ui->recovery = ui_find_recovery();
    ui->prompt.dialog = ui->recovery.folder ? UI_DIALOG_RECOVER : UI_DIALOG_NONE;
    return ui;
}

void ui_destroy(ui_state *ui) {
    for (int pane = 0; pane < UI_PANES; pane++) {
        g_array_unref(ui->panes[pane].widgets);
    }
    ui_release_recovery(&ui->recovery, false);
    g_strfreev(ui->lasting_flags);
    g_free(ui);
}

void ui_resize(ui_state *ui, int width_px, int height_px, double px_per_pt) {
    // The map starts and ends on whole pixels.
    const int left_px = (int)round(SIDE_PT * px_per_pt);
    const int top_px = (int)round(TOP_PT * px_per_pt);
    ui->view.px_per_pt = px_per_pt;
    ui->view.width_px = MAX(width_px - left_px, 1);
    ui->view.height_px = MAX(height_px - top_px - (int)round(MONTHS_PT * px_per_pt), 1);
    ui->width_pt = width_px / px_per_pt;
    ui->height_pt = height_px / px_per_pt;
    ui->map_box = (ui_box){left_px / px_per_pt, top_px / px_per_pt, ui->view.width_px / px_per_pt,
                           ui->view.height_px / px_per_pt};
    ui_lay_out(ui);
}

bool ui_holds_brush(const ui_state *ui) {
    return ui->tool < WW_TOOLS;
}

bool ui_has_map(const ui_state *ui) {
    return ui->map_serial > 0;
}

// An edit that the worker has yet to see counts.
bool ui_is_unsaved(const ui_state *ui) {
    return ui->shown->state.unsaved || ui->last_edit > ui->shown->orders_done;
}

// ---- The camera ----

ui_point ui_on_map(const ui_state *ui, ui_point point) {
    return (ui_point){point.x - ui->map_box.left, point.y - ui->map_box.top};
}

bool ui_place_at(const ui_state *ui, ui_point point, ww_lat_lon *place) {
    const ui_point at = ui_on_map(ui, point);
    *place = ui->view.centre;
    return ui_has_map(ui) &&
           ww_view_place(&ui->view, at.x * ui->view.px_per_pt, at.y * ui->view.px_per_pt, place);
}

void ui_pan(ui_state *ui, ui_point by_pt) {
    if (ui_has_map(ui)) {
        ww_view_pan(&ui->view, by_pt.x * ui->view.px_per_pt, by_pt.y * ui->view.px_per_pt);
    }
}

void ui_zoom(ui_state *ui, double factor, ui_point about) {
    const ui_point at = ui_on_map(ui, about);
    if (ui_has_map(ui)) {
        ww_view_zoom(&ui->view, factor, at.x * ui->view.px_per_pt, at.y * ui->view.px_per_pt);
    }
}

double ui_brush_km(const ui_state *ui) {
    return ui_has_map(ui) ? ui->brush_pt * ui->view.px_per_pt * ww_view_km_per_px(&ui->view) : 0;
}

static double carry_over(double value, double old_low, double old_high, double low, double high) {
    const bool moved = low != old_low || high != old_high;
    return moved ? low + (value - old_low) / (old_high - old_low) * (high - low) : value;
}

static void carry_place(ww_lat_lon *place, ww_bounds old, ww_bounds map) {
    place->lat_deg =
        carry_over(place->lat_deg, old.south_deg, old.north_deg, map.south_deg, map.north_deg);
    place->lat_deg = CLAMP(place->lat_deg, -90, 90);
    place->lon_deg =
        carry_over(place->lon_deg, old.west_deg, old.east_deg, map.west_deg, map.east_deg);
}

// Keeps the same part in view when the map is moved.
static void follow_map(ui_state *ui) {
    const ww_bounds old = ui->view.map.bounds;
    ui->view.map = ui->shown->whole.map;
    carry_place(&ui->view.centre, old, ui->view.map.bounds);
    carry_place(&ui->measure.from, old, ui->view.map.bounds);
    carry_place(&ui->measure.to, old, ui->view.map.bounds);
}

// ---- The one clock. It is read as a month, or under the clouds as a day, so the two agree ----

static const double YEAR_S = 18;
static const double DAY_S = 0.25; // or as long as a sharp picture takes
static const double LONGEST_STEP_S = 0.25;

bool ui_shows_day(const ui_state *ui) {
    return ui->view.layer == WW_LAYER_CLOUDS;
}

static int year_days(const ui_state *ui) {
    return MAX(ui->shown->state.year_days, 1);
}

static int within_calendar(int day) {
    return (int)CLAMP(day, 1, ui_option("day")->ranges[0].high);
}

static double year_share_of(const ui_state *ui, int day) {
    return fmod(day - 0.5, year_days(ui)) / year_days(ui);
}

static void go_to_day(ui_state *ui, int day) {
    ui->years_past = (within_calendar(day) - 1) / year_days(ui);
    ui->year_share = year_share_of(ui, within_calendar(day));
    ui->whole_year = false;
}

// Where the slider rests, even under the whole year.
static int single_month(const ui_state *ui) {
    const double share = ui_shows_day(ui) ? year_share_of(ui, ui_day(ui)) : ui->year_share;
    return MIN((int)(share * WW_MONTHS) + 1, WW_MONTHS);
}

int ui_day(const ui_state *ui) {
    const int days = year_days(ui);
    const double rounding = 1e-9; // a month's middle may be just where a day begins
    return within_calendar(ui->years_past * days + 1 +
                           MIN((int)(ui->year_share * days + rounding), days - 1));
}

int ui_month(const ui_state *ui) {
    return ui->whole_year && !ui_shows_day(ui) ? WW_WHOLE_YEAR : single_month(ui);
}

static void stop_at(ui_state *ui, double year_share) {
    ui->year_share = year_share;
    ui->whole_year = false;
    ui->playing = false;
}

static void act_on_time(ui_state *ui, ui_action action, int value) {
    if (action == UI_DO_PLAY) {
        ui->playing = !ui->playing;
        ui->whole_year = false;
    } else if (action == UI_DO_YEAR) {
        ui->whole_year = !ui->whole_year && !ui_shows_day(ui);
        ui->playing = false;
    } else if (action == UI_DO_STEP_DAY) {
        go_to_day(ui, ui_day(ui) + value);
        ui->playing = false;
    } else {
        const int month = (single_month(ui) - 1 + value + WW_MONTHS) % WW_MONTHS;
        stop_at(ui, (month + 0.5) / WW_MONTHS);
    }
}

// No day is skipped: the storms would jump, and the next day is the quickest to reach.
static void play_on(ui_state *ui, double now_s) {
    if (!ui_shows_day(ui)) {
        ui->year_share = fmod(ui->year_share + fmin(now_s - ui->now_s, LONGEST_STEP_S) / YEAR_S, 1);
    } else if (ui->shown->view.day == ui_day(ui) && !ui->shown->rough &&
               now_s >= ui->day_began_s + DAY_S) {
        go_to_day(ui, ui_day(ui) + 1);
        ui->day_began_s = now_s;
    }
}

// ---- What the buttons, keys and sliders do ----

static const double ZOOM_STEP = 1.5;
static const double SIZE_STEP = 1.25;

static void zoom(ui_state *ui, int steps) {
    const ui_box map = ui->map_box;
    if (steps == 0) {
        ww_view_fit(&ui->view);
    } else {
        ui_zoom(ui, pow(ZOOM_STEP, steps),
                (ui_point){map.left + map.width / 2, map.top + map.height / 2});
    }
}

static void choose_layer(ui_state *ui, ww_layer layer) {
    ui->view.layer = layer;
    ui->layer_chosen = true;
}

// The opening view of the wind would hide what a brush does to the land.
static void choose_tool(ui_state *ui, int tool) {
    ui->tool = tool;
    if (ui_holds_brush(ui) && !ui->layer_chosen && ui->view.layer == WW_LAYER_WIND) {
        choose_layer(ui, WW_LAYER_BIOMES);
    }
}

// Keeps the closeness, but a map that just fitted is fitted again.
static void project(ui_state *ui, ww_projection projection) {
    ww_view old_fit = ui->view;
    ww_view_fit(&old_fit);
    ww_view fit = ui->view;
    fit.projection = projection;
    ww_view_fit(&fit);
    const double closeness = ui->view.zoom / old_fit.zoom;
    if (closeness > 1) {
        fit.centre = ui->view.centre;
        ww_view_zoom(&fit, closeness, fit.width_px / 2.0, fit.height_px / 2.0);
    }
    ui->view = fit;
}

void ui_edit(ui_state *ui, ui_order order) {
    const unsigned number = ui_send(ui->worker, order);
    ui->last_edit = order.kind == UI_END_EDIT ? ui->last_edit : number;
}

static void act_on_map(ui_state *ui, ui_action action, int value) {
    if (action == UI_DO_PROJECTION) {
        project(ui, value);
    } else if (action == UI_DO_ZOOM) {
        zoom(ui, value);
    } else if (action == UI_DO_UNDO || action == UI_DO_REDO) {
        ui_edit(ui, (ui_order){.kind = action == UI_DO_UNDO ? UI_UNDO : UI_REDO});
    }
}

static void act_on_windows(ui_state *ui, ui_action action, int value) {
    switch (action) {
    case UI_DO_DIALOG:
        ui_open_dialog(ui, value);
        break;
    case UI_DO_EXPORT_KIND:
        ui->prompt.overlay = value;
        break;
    case UI_DO_ACCEPT:
        ui_accept(ui);
        break;
    case UI_DO_DISCARD:
        ui_leave(ui);
        break;
    case UI_DO_CANCEL:
        ui_cancel(ui);
        break;
    case UI_DO_CLOSE_CARD:
        ui->wishes.explaining = false;
        break;
    case UI_DO_CLOSE_MESSAGE:
        ui->message[0] = '\0';
        break;
    case UI_DO_RECOVER:
        ui_recover(ui, value);
        break;
    case UI_DO_QUIT:
        ui_ask_to_leave(ui, NULL);
        break;
    default:
        if (ui_has_map(ui)) {
            act_on_map(ui, action, value);
        }
    }
}

void ui_act(ui_state *ui, ui_action action, int value) {
    switch (action) {
    case UI_DO_WIPE:
        ui->wipe = !ui->wipe;
        break;
    case UI_DO_PARTICLES:
        ui->particles = !ui->particles;
        break;
    case UI_DO_LAYER:
        choose_layer(ui, value);
        break;
    case UI_DO_STYLE:
        ui->view.style = value;
        choose_layer(ui, ui_layer_has_style(ui->view.layer) ? ui->view.layer : WW_LAYER_BIOMES);
        break;
    case UI_DO_TOOL:
        choose_tool(ui, value);
        break;
    case UI_DO_PICTURE:
        ui->view.as_overlay = !ui->view.as_overlay;
        break;
    case UI_DO_BIOME:
        ui->biome = value;
        break;
    case UI_DO_TAB:
        ui->tab = value;
        break;
    case UI_DO_STEP_SIZE:
        ui->brush_pt =
            CLAMP(ui->brush_pt * pow(SIZE_STEP, value), UI_LEAST_BRUSH_PT, UI_MOST_BRUSH_PT);
        break;
    case UI_DO_PLAY:
    case UI_DO_YEAR:
    case UI_DO_STEP_MONTH:
    case UI_DO_STEP_DAY:
        act_on_time(ui, action, value);
        break;
    default:
        act_on_windows(ui, action, value);
    }
}

void ui_press(ui_state *ui, const ui_widget *button) {
    if (button->action != UI_DO_CHOOSE) {
        ui_act(ui, button->action, button->value);
        return;
    }
    const ww_option *option = ui_option(ui_controls[button->control].option);
    ui_edit(ui, (ui_order){UI_EDIT, option->name, .value = option->choices[button->value]});
    ui_edit(ui, (ui_order){.kind = UI_END_EDIT});
}

// Moves in round steps, of which the range has at least forty.
static void slide_option(ui_state *ui, ui_widget *slider, double share) {
    const ui_control *control = &ui_controls[slider->control];
    const ww_slider *range = &ui->shown->sliders[slider->control];
    const double span = range->high - range->low;
    if (span > 0) {
        const double step = pow(10, floor(log10(span / 40)));
        const double value = round((range->low + share * span) / step) * step;
        slider->share = (value - range->low) / span;
        ui_edit(ui, (ui_order){UI_SLIDE, control->option, .part = control->part, .number = value});
    }
}

void ui_slide(ui_state *ui, ui_widget *slider, double share) {
    const double least_strength = 0.05;
    if (slider->action == UI_SLIDE_MONTH) {
        stop_at(ui, share);
    } else if (slider->action == UI_SLIDE_SIZE) {
        ui->brush_pt = UI_LEAST_BRUSH_PT + share * (UI_MOST_BRUSH_PT - UI_LEAST_BRUSH_PT);
    } else if (slider->action == UI_SLIDE_STRENGTH) {
        ui->strength = fmax(share, least_strength);
    } else if (slider->action == UI_SLIDE_OPACITY) {
        ui->wishes.opacity = share;
    } else {
        slide_option(ui, slider, share);
    }
}

// ---- Following the worker ----

// Opens on what the map's options ask for.
static void greet_map(ui_state *ui) {
    const ui_shown *shown = ui->shown;
    const ww_view *asked = &shown->whole;
    if (asked->layer != WW_LAYER_BIOMES || (asked->style != WW_STYLE_ATLAS && !ui_shows_day(ui))) {
        ui->view.layer = asked->layer;
    }
    ui->view.style = asked->style;
    ui->wishes.opacity = shown->opacity;
    ui->view.as_overlay =
        shown->state.has_picture && (shown->gives_picture || shown->state.kind == WW_MAP_ARTWORK);
    ui->view.projection = asked->projection;
    ui->view.map = asked->map;
    ww_view_fit(&ui->view);
    ui->view.centre = shown->gives_centre ? asked->centre : ui->view.centre;
    ui->whole_year = shown->gives_month && asked->month == WW_WHOLE_YEAR;
    if (shown->gives_month && !ui->whole_year) {
        ui->year_share = (asked->month - 0.5) / WW_MONTHS;
    }
    ui->years_past = 0;
    if (shown->gives_day && (ui_shows_day(ui) || !shown->gives_month)) {
        go_to_day(ui, asked->day);
    }
    ui->measure.ends = 0;
    ui->drag = UI_DRAG_NONE;
    ui->message[0] = '\0';
    ui->wishes.explaining = false;
}

// Whether the serial number is new.
static bool take(unsigned *seen, unsigned serial) {
    const bool is_new = *seen != serial;
    *seen = serial;
    return is_new;
}

// A dialog stays open until its file is written, and says why if it is not.
static void take_news(ui_state *ui) {
    const ui_shown *shown = ui->shown = ui_poll(ui->worker);
    ui_prompt *prompt = &ui->prompt;
    if (take(&ui->map_serial, shown->map_serial)) {
        greet_map(ui);
    }
    follow_map(ui);
    if (take(&ui->picture_serial, shown->image_serials[UI_MAP_IMAGE]) || !shown->busy) {
        ui->awaiting_picture = false;
    }
    const bool answered = prompt->order > 0 && shown->orders_done >= prompt->order;
    const bool written = take(&ui->written_serial, shown->written_serial);
    if (written) {
        g_snprintf(ui->message, sizeof ui->message, "%s %s",
                   shown->was_saved ? "Saved" : "Exported", shown->written);
        ui->message_until_s = ui->now_s + NOTICE_S;
        if (shown->was_saved) {
            g_strlcpy(ui->last_saved, shown->written, sizeof ui->last_saved);
        }
    }
    if (take(&ui->error_serial, shown->error_serial)) {
        char *told = answered && !written ? prompt->refusal : ui->message;
        g_strlcpy(told, shown->error.message, sizeof ui->message);
        told[0] = g_ascii_toupper(told[0]);
        ui->message_until_s = INFINITY;
        prompt->forcing = answered && shown->error.status == WW_FILE_EXISTS;
    }
    prompt->order = answered ? 0 : prompt->order;
    if (answered && written) {
        (shown->was_saved && !ui_is_unsaved(ui) ? ui_leave : ui_cancel)(ui);
    }
}

static bool changes_with_month(const ww_view *view) {
    const ww_layer layer = view->layer;
    return layer == WW_LAYER_BIOMES ? view->style != WW_STYLE_ATLAS
                                    : layer != WW_LAYER_KOPPEN && layer != WW_LAYER_ELEVATION &&
                                          layer != WW_LAYER_HEXES && layer != WW_LAYER_RIVERS;
}

// A new view cancels the drawing of the last, so one that keeps changing waits its turn.
static void wish_for_view(ui_state *ui) {
    ww_view view = ui->view;
    view.bare_wind = ui->particles;
    view.month = changes_with_month(&view) ? ui_month(ui) : WW_WHOLE_YEAR;
    view.day = ui_shows_day(ui) ? ui_day(ui) : 0;
    const bool changing = ui->playing || ui->drag == UI_DRAG_MAP || ui->drag == UI_DRAG_SLIDER;
    const bool same = ui_same_view(&view, &ui->wishes.view) && ui->wipe == ui->wishes.wipe;
    if (!same && !(changing && ui->awaiting_picture)) {
        ui->wishes.view = view;
        ui->wishes.wipe = ui->wipe;
        ui->awaiting_picture = true;
    }
}

static void wish(ui_state *ui) {
    ui_wishes *wishes = &ui->wishes;
    wish_for_view(ui);
    wishes->legend_pt = SIDE_PT - 2 * UI_MARGIN_PT;
    wishes->hovering = ui_points_at_map(ui) && ui_place_at(ui, ui->pointer, &wishes->hovered);
    wishes->hovered_month = ui_month(ui);
    wishes->hovers_global = ui->wipe
                                ? ui_on_map(ui, ui->pointer).x < ui->wipe_share * ui->map_box.width
                                : ui->view.layer == WW_LAYER_GLOBAL_WIND;
    if (ui->measure.ends == 1 && wishes->hovering) {
        ui->measure.to = wishes->hovered;
    }
    wishes->ends = ui->measure.ends;
    wishes->from = ui->measure.from;
    wishes->to = ui->measure.to;
    wishes->sailing_month = single_month(ui);
    ui_wish(ui->worker, wishes);
}

void ui_update(ui_state *ui, double now_s) {
    if (ui->playing && !ui->hidden) {
        play_on(ui, now_s);
    }
    ui->now_s = now_s;
    if (!ui->shown->busy) {
        ui->busy_since_s = now_s;
    }
    take_news(ui);
    if (ui_has_map(ui)) {
        wish(ui);
        take_news(ui);
    }
    if (now_s >= ui->message_until_s) {
        ui->message[0] = '\0';
    }
    ui_lay_out(ui);
}

bool ui_shows_progress(const ui_state *ui) {
    const bool following = ui->playing || ui->drag == UI_DRAG_MAP;
    return ui->shown->busy && (!ui->shown->images[UI_MAP_IMAGE] ||
                               (!following && ui->now_s >= ui->busy_since_s + QUIET_WORK_S));
}

bool ui_is_moving(const ui_state *ui) {
    const bool blowing = ui->particles && ui->shown->winds && ui->prompt.dialog == UI_DIALOG_NONE;
    return !ui->hidden && (ui->playing || blowing);
}

double ui_rest_s(const ui_state *ui) {
    const double message_s = ui->message[0] ? ui->message_until_s - ui->now_s : INFINITY;
    return ui->shown->busy ? fmin(message_s, QUIET_WORK_S) : message_s;
}
