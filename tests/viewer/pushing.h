// Works the window on SDL's dummy driver, by pushed events.
#ifndef WW_TESTS_PUSHING_H
#define WW_TESTS_PUSHING_H

#include "driving.h"

static inline void push(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
    window.next_frame_s = 0;
    ui_window_listen(&window, 0);
}

static inline void move_to(ui_point at) {
    push((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = (int)at.x, .y = (int)at.y}});
}

static inline void use_button(Uint32 type, ui_point at) {
    push((SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT, .x = (int)at.x, .y = (int)at.y}});
}

static inline void drag(ui_point from, ui_point to) {
    use_button(SDL_MOUSEBUTTONDOWN, from);
    move_to(to);
    use_button(SDL_MOUSEBUTTONUP, to);
}

static inline void click(const char *text) {
    const ui_point at = point_in(find_widget(text), 0.5, 0.5);
    drag(at, at);
}

static inline void turn_wheel(ui_point at, float notches) {
    move_to(at);
    push((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .preciseY = notches}});
}

static inline void press(SDL_Keycode key, Uint16 modifiers) {
    push((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
}

static inline void type(const char *text) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    g_strlcpy(event.text.text, text, sizeof event.text.text);
    push(event);
}

static inline ww_lat_lon place_at(ui_point point) {
    ww_lat_lon place;
    assert_true(ui_place_at(window.ui, point, &place));
    return place;
}

static inline const char *readout_line(unsigned index) {
    const ui_widget *line = ui_widget_at(&window.ui->panes[UI_PANE_READOUT], index);
    return line ? line->text : "";
}

static inline int open_dummy_window(void **state) {
    ww_enter_scratch_folder(state);
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    save_plain("plain.png");
    open_window("plain.png");
    WAIT_UNTIL(is_settled());
    return 0;
}

static inline int close_dummy_window(void **state) {
    ui_window_close(&window);
    return ww_leave_scratch_folder(state);
}

#endif
