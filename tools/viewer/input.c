// Turns SDL's events into changes of the window's state. Plain keys are read as the text that they
// type, so they work in any layout; dialogs.c lists them for the user.
#include <math.h>

#include "viewer/ui.h"

static const double ARROW_PT = 60;

typedef struct binding {
    int key;
    ui_action action;
    int value;
} binding;

static const binding with_control[] = {
    {SDLK_z, UI_DO_UNDO, 0},
    {SDLK_y, UI_DO_REDO, 0},
    {SDLK_o, UI_DO_DIALOG, UI_DIALOG_OPEN},
    {SDLK_s, UI_DO_DIALOG, UI_DIALOG_SAVE},
    {SDLK_e, UI_DO_DIALOG, UI_DIALOG_EXPORT},
    {0},
};

static const binding typed[] = {
    {'f', UI_DO_PROJECTION, WW_PROJECTION_EQUIRECTANGULAR},
    {'g', UI_DO_PROJECTION, WW_PROJECTION_ORTHOGRAPHIC},
    {'+', UI_DO_ZOOM, 1},
    {'=', UI_DO_ZOOM, 1},
    {'-', UI_DO_ZOOM, -1},
    {'0', UI_DO_ZOOM, 0},
    {'w', UI_DO_WIPE, 0},
    {'p', UI_DO_PARTICLES, 0},
    {' ', UI_DO_PLAY, 0},
    {'y', UI_DO_YEAR, 0},
    {',', UI_DO_STEP_MONTH, -1},
    {'.', UI_DO_STEP_MONTH, 1},
    {'<', UI_DO_STEP_DAY, -1},
    {'>', UI_DO_STEP_DAY, 1},
    {'[', UI_DO_STEP_SIZE, -1},
    {']', UI_DO_STEP_SIZE, 1},
    {'m', UI_DO_TOOL, UI_TOOL_MOVE},
    {'r', UI_DO_TOOL, UI_TOOL_MEASURE},
    {'?', UI_DO_DIALOG, UI_DIALOG_KEYS},
    {0},
};

static void obey(ui_state *ui, const binding *bindings, int key) {
    for (const binding *each = bindings; each->key; each++) {
        if (each->key == key) {
            ui_act(ui, each->action, each->value);
        }
    }
}

static void handle_text(ui_state *ui, const char *text) {
    const int key = (unsigned char)g_ascii_tolower(text[0]);
    if (ui_is_typing(ui)) {
        ui_type(ui, text);
    } else if (ui->prompt.dialog == UI_DIALOG_KEYS) {
        ui_cancel(ui);
    } else if (ui->prompt.dialog != UI_DIALOG_NONE) {
        return;
    } else if (key >= '1' && key <= '9') {
        ui_act(ui, UI_DO_TOOL, key - '1');
    } else if (key == 'l') {
        ui_act(ui, UI_DO_LAYER, ((int)ui->view.layer + 1) % (WW_LAYER_CLOUDS + 1));
    } else {
        obey(ui, typed, key);
    }
}

static void edit_name(ui_state *ui, SDL_Keycode key, bool control) {
    if (key == SDLK_BACKSPACE) {
        ui_erase(ui);
    } else if (key == SDLK_RIGHT || key == SDLK_END) {
        ui->prompt.selected = false;
    } else if (control && key == SDLK_a) {
        ui->prompt.selected = true;
    } else if (control && key == SDLK_v) {
        char *text = SDL_GetClipboardText();
        ui_type(ui, text);
        SDL_free(text);
    }
}

// Closes the topmost thing, and at last puts the tool down.
static void escape(ui_state *ui) {
    if (ui->prompt.dialog != UI_DIALOG_NONE) {
        ui_cancel(ui);
    } else if (ui->message[0]) {
        ui_act(ui, UI_DO_CLOSE_MESSAGE, 0);
    } else if (ui->wishes.explaining) {
        ui_act(ui, UI_DO_CLOSE_CARD, 0);
    } else if (ui->measure.ends > 0) {
        ui->measure.ends = 0;
    } else {
        ui_act(ui, UI_DO_TOOL, UI_TOOL_MOVE);
    }
}

static void handle_key(ui_state *ui, const SDL_KeyboardEvent *event) {
    const SDL_Keycode key = event->keysym.sym;
    const bool control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    const bool shift = event->keysym.mod & KMOD_SHIFT;
    if (control && key == SDLK_q) {
        ui_act(ui, UI_DO_QUIT, 0);
    } else if (key == SDLK_ESCAPE) {
        escape(ui);
    } else if (ui->prompt.dialog != UI_DIALOG_NONE) {
        // A held key must not answer the warning that its first press brought up.
        if ((key == SDLK_RETURN || key == SDLK_KP_ENTER) && !event->repeat) {
            ui_accept(ui);
        } else if (ui_is_typing(ui)) {
            edit_name(ui, key, control);
        }
    } else if (control) {
        obey(ui, with_control, key == SDLK_z && shift ? SDLK_y : key);
    } else if (key == SDLK_F1) {
        ui_open_dialog(ui, UI_DIALOG_KEYS);
    } else if (key == SDLK_LEFT || key == SDLK_RIGHT || key == SDLK_UP || key == SDLK_DOWN) {
        ui_pan(ui, (ui_point){ARROW_PT * ((key == SDLK_LEFT) - (key == SDLK_RIGHT)),
                              ARROW_PT * ((key == SDLK_UP) - (key == SDLK_DOWN))});
    }
}

static const double CLICK_PT = 4; // a press that moves further is a drag
static const double WHEEL_ZOOM = 1.25;
static const double WHEEL_PT = 48;
// Of the brush's radius. Each dab goes over the whole brush, which on a large map takes longer than
// a mouse takes to report again.
static const double DAB_SPACING = 0.2;

static double distance_pt(ui_point one, ui_point other) {
    return hypot(one.x - other.x, one.y - other.y);
}

static void paint(ui_state *ui) {
    ww_dab dab = {ui->tool, .radius_km = ui_brush_km(ui), .strength = ui->strength,
                  .biome = ui->biome};
    // Off the map the stroke ends, or it would cut across to where it comes back.
    const bool on_map = ui_holds_brush(ui) && ui_place_at(ui, ui->pointer, &dab.place);
    ui_edit(ui, (ui_order){on_map ? UI_BRUSH : UI_END_EDIT, .dab = dab});
    ui->dabbed_at = ui->pointer;
}

static void follow_drag(ui_state *ui, ui_point from) {
    const ui_point at = ui->pointer;
    const ui_box track = ui_slider_track(ui->held.kind, ui->held.box);
    ui_pane *side = &ui->panes[UI_PANE_SIDE];
    if (ui->drag == UI_DRAG_CLICK && distance_pt(at, ui->pressed_at) > CLICK_PT) {
        ui->drag = UI_DRAG_MAP;
        from = ui->pressed_at;
    }
    if (ui->drag == UI_DRAG_MAP) {
        ui_pan(ui, (ui_point){at.x - from.x, at.y - from.y});
    } else if (ui->drag == UI_DRAG_WIPE) {
        ui->wipe_share = CLAMP(ui_on_map(ui, at).x / ui->map_box.width, 0.02, 0.98);
    } else if (ui->drag == UI_DRAG_BRUSH &&
               distance_pt(at, ui->dabbed_at) >= DAB_SPACING * ui->brush_pt) {
        paint(ui);
    } else if (ui->drag == UI_DRAG_SLIDER) {
        ui_slide(ui, &ui->held, CLAMP((at.x - track.left) / track.width, 0, 1));
    } else if (ui->drag == UI_DRAG_SCROLL) {
        side->scroll_pt += round((at.y - from.y) * side->content_pt / side->box.height);
    }
}

static void move_to(ui_state *ui, int x, int y) {
    const ui_point from = ui->pointer;
    ui->pointer = (ui_point){x / ui->units_per_pt, y / ui->units_per_pt};
    ui->pointer_inside = true;
    if (from.x != ui->pointer.x || from.y != ui->pointer.y) {
        follow_drag(ui, from);
    }
}

static ui_drag press_pane(ui_state *ui, const ui_pane *pane) {
    const ui_widget *widget = ui_widget_hit(ui);
    if (!widget) {
        const bool on_bar = ui->pointer.x >= pane->box.width - UI_MARGIN_PT;
        return pane == &ui->panes[UI_PANE_SIDE] && on_bar ? UI_DRAG_SCROLL : UI_DRAG_NONE;
    }
    if (widget->disabled) {
        return UI_DRAG_NONE;
    }
    if (widget->kind == UI_WIDGET_BUTTON) {
        ui_press(ui, widget);
        return UI_DRAG_NONE;
    }
    ui->held = *widget;
    ui->held.box = ui_widget_box(pane, widget);
    return UI_DRAG_SLIDER;
}

static ui_drag press_map(ui_state *ui, int button) {
    if (button != SDL_BUTTON_LEFT) {
        return UI_DRAG_CLICK;
    }
    if (ui_points_at_wipe(ui)) {
        return UI_DRAG_WIPE;
    }
    if (!ui_holds_brush(ui)) {
        return UI_DRAG_CLICK;
    }
    paint(ui);
    return UI_DRAG_BRUSH;
}

static void press(ui_state *ui, int button) {
    if (ui->drag != UI_DRAG_NONE) {
        return;
    }
    ui_lay_out(ui);
    const ui_pane *pane = ui_pane_hit(ui);
    ui->pressed_at = ui->pointer;
    ui->drag_button = button;
    if (ui->prompt.dialog == UI_DIALOG_KEYS) {
        ui_cancel(ui);
    } else if (pane && button == SDL_BUTTON_LEFT) {
        ui->drag = press_pane(ui, pane);
    } else if (!pane && ui_has_map(ui)) {
        ui->drag = press_map(ui, button);
    }
    follow_drag(ui, ui->pointer);
}

static void explain(ui_state *ui) {
    ui->wishes.explaining = ui_place_at(ui, ui->pointer, &ui->wishes.explained);
    ui->card_on_left = ui_on_map(ui, ui->pointer).x > ui->map_box.width / 2;
}

// A third click starts anew.
static void mark_end(ui_state *ui) {
    ui_way *measure = &ui->measure;
    ww_lat_lon place;
    if (ui_place_at(ui, ui->pointer, &place)) {
        *measure = measure->ends == 1 ? (ui_way){2, measure->from, place, .unseen = true}
                                      : (ui_way){1, place, place, .unseen = true};
    }
}

static void end_drag(ui_state *ui) {
    if (ui->drag == UI_DRAG_BRUSH && distance_pt(ui->pointer, ui->dabbed_at) > 0) {
        paint(ui);
    }
    if (ui->drag == UI_DRAG_BRUSH ||
        (ui->drag == UI_DRAG_SLIDER && ui->held.action == UI_SLIDE_OPTION)) {
        ui_edit(ui, (ui_order){.kind = UI_END_EDIT});
    }
    ui->drag = UI_DRAG_NONE;
}

static void release(ui_state *ui, int button) {
    if (button != ui->drag_button) {
        return;
    }
    if (ui->drag == UI_DRAG_CLICK && button == SDL_BUTTON_LEFT && ui->tool == UI_TOOL_MEASURE) {
        mark_end(ui);
    } else if (ui->drag == UI_DRAG_CLICK) {
        explain(ui);
    }
    end_drag(ui);
}

static void turn_wheel(ui_state *ui, double notches) {
    ui_pane *pane = ui_pane_hit(ui);
    if (pane == &ui->panes[UI_PANE_SIDE]) {
        pane->scroll_pt -= round(notches * WHEEL_PT);
    } else if (!pane && ui->drag != UI_DRAG_BRUSH) {
        ui_zoom(ui, pow(WHEEL_ZOOM, notches), ui->pointer);
    }
}

static void handle_window(ui_state *ui, int what) {
    if (what == SDL_WINDOWEVENT_HIDDEN || what == SDL_WINDOWEVENT_MINIMIZED) {
        ui->hidden = true;
    } else if (what == SDL_WINDOWEVENT_SHOWN || what == SDL_WINDOWEVENT_RESTORED ||
               what == SDL_WINDOWEVENT_MAXIMIZED) {
        ui->hidden = false;
    } else if (what == SDL_WINDOWEVENT_LEAVE) {
        ui->pointer_inside = false;
    } else if (what == SDL_WINDOWEVENT_FOCUS_LOST) {
        end_drag(ui);
    }
}

void ui_handle(ui_state *ui, const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
        move_to(ui, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
        move_to(ui, event->button.x, event->button.y);
        press(ui, event->button.button);
        break;
    case SDL_MOUSEBUTTONUP:
        move_to(ui, event->button.x, event->button.y);
        release(ui, event->button.button);
        break;
    case SDL_MOUSEWHEEL:
        turn_wheel(ui, event->wheel.preciseY);
        break;
    case SDL_KEYDOWN:
        handle_key(ui, &event->key);
        break;
    case SDL_TEXTINPUT:
        handle_text(ui, event->text.text);
        break;
    case SDL_DROPFILE:
        ui_ask_to_leave(ui, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        handle_window(ui, event->window.event);
        break;
    case SDL_QUIT:
        ui_ask_to_leave(ui, NULL);
        break;
    default:
        break;
    }
    if (ui->prompt.dialog != UI_DIALOG_NONE) {
        end_drag(ui);
    }
}
