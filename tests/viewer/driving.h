// What the tests of the window share: a map, and ways to find things in the window and wait on it.
#ifndef WW_TESTS_DRIVING_H
#define WW_TESTS_DRIVING_H

#include "support/checks.h"
#include "support/files.h"
#include "viewer/ui.h"

static ui_window window;

// A low, round plain, under a west wind.
static inline void save_plain(const char *name) {
    enum {
        WIDTH = 60,
        HEIGHT = 40
    };
    float greys[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int row = i / WIDTH;
        const double out = hypot((i % WIDTH - 29.5) / 26, (row - 19.5) / 17);
        greys[i] = out < 1 ? (float)(250 - 240 * out) : 0;
    }
    ww_save_raster(ww_new_raster(WIDTH, HEIGHT, 1, WW_RAW_UINT8, greys), name);
}

// So that the user's own recovery copies are left alone. GLib reads this only once.
static inline void keep_state_here(void) {
    g_autofree char *folder = g_canonicalize_filename("state", NULL);
    g_setenv("XDG_STATE_HOME", folder, true);
}

static inline void open_window(const char *path) {
    static const char *const options[][2] = {
        {"hexes", "40"}, {"threads", "1"}, {"lat", "40,50"}, {"wind", "270,8"}, {"peak", "200"}};
    const size_t count = g_str_has_suffix(path, ".ini") ? 0 : G_N_ELEMENTS(options);
    ww_world *flags = ww_world_create();
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(ww_world_set(flags, options[i][0], options[i][1], NULL), WW_OK);
    }
    // Keeps SDL off the desktop's own message bus, and has it free what it took in trying.
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    g_setenv("SDL_SHUTDOWN_DBUS_ON_QUIT", "1", true);
    keep_state_here();
    ww_error error = {0};
    if (ui_window_open(&window, flags, path, &error) != WW_OK) {
        fail_msg("%s", error.message);
    }
    ww_world_destroy(flags);
    SDL_SetWindowSize(window.handle, UI_LEAST_WIDTH_PT, UI_LEAST_HEIGHT_PT);
}

// The deadline only ends a test that would hang.
static inline void listen_before(gint64 deadline_us, const char *condition) {
    if (g_get_monotonic_time() > deadline_us) {
        fail_msg("never came true: %s; the window says '%s'", condition, window.ui->message);
    }
    ui_window_listen(&window, 0.1);
}

#define WAIT_UNTIL(condition)                                                                      \
    for (const gint64 deadline_us = g_get_monotonic_time() + 2 * G_TIME_SPAN_MINUTE;               \
         !(condition);)                                                                            \
    listen_before(deadline_us, #condition)

static inline bool is_settled(void) {
    return window.ui->shown->images[UI_MAP_IMAGE] && !window.ui->shown->busy;
}

static inline void choose(const char *option, const char *value) {
    ui_edit(window.ui, (ui_order){UI_EDIT, option, .value = value});
    ui_edit(window.ui, (ui_order){.kind = UI_END_EDIT});
    ui_update(window.ui, window.ui->now_s);
    WAIT_UNTIL(is_settled());
}

static inline const ui_widget *widget_in_pane(const char *text, const ui_pane **pane) {
    for (int i = UI_PANES - 1; i >= 0; i--) {
        *pane = &window.ui->panes[i];
        for (unsigned k = 0; ui_widget_at(*pane, k); k++) {
            if (g_str_equal(ui_widget_at(*pane, k)->text, text)) {
                return ui_widget_at(*pane, k);
            }
        }
    }
    fail_msg("the window has no '%s'", text);
    abort();
}

static inline const ui_widget *widget_named(const char *text) {
    const ui_pane *pane = NULL;
    return widget_in_pane(text, &pane);
}

static inline ui_box find_widget(const char *text) {
    const ui_pane *pane = NULL;
    const ui_widget *widget = widget_in_pane(text, &pane);
    return ui_widget_box(pane, widget);
}

static inline ui_point point_in(ui_box box, double across, double down) {
    return (ui_point){round(box.left + across * box.width), round(box.top + down * box.height)};
}

static inline ui_point on_map(double across, double down) {
    return point_in(window.ui->map_box, across, down);
}

// As the window shows it now.
static inline uint32_t pixel_at(ui_point point) {
    assert_int_equal(ui_window_show(&window, NULL), WW_OK);
    const SDL_Surface *surface = SDL_GetWindowSurface(window.handle);
    const uint32_t *pixels = surface->pixels;
    return pixels[(int)point.y * surface->pitch / 4 + (int)point.x] & 0xffffff;
}

#endif
