// The window on the desktop, and its loop.
#include <math.h>
#include <signal.h>

#include "system/system.h"
#include "viewer/ui.h"

static const double WIDTH_PT = 1280, HEIGHT_PT = 760;
static const double DRIFT_FRAME_S = 1.0 / 30; // of particles
static const double QUICKEST_FRAME_S = 1.0 / 60;

static const int SIGNAL_POLL_MS = 200; // SDL's wait does not end for a signal

static volatile sig_atomic_t stop_signal;

static void stop(int number) {
    stop_signal = number;
}

static void wake(void) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

static double now_s(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static ww_status fail(ww_error *error, const char *words, const char *cause) {
    if (error) {
        error->status = WW_BAD_FILE;
        g_snprintf(error->message, sizeof error->message, "%s%s", words, cause);
    }
    return WW_BAD_FILE;
}

static bool is_set(const char *variable) {
    const char *value = g_getenv(variable);
    return value && value[0];
}

// SDL would otherwise fall back to a driver that shows nothing, and take over Ctrl-C.
static ww_status start_video(ww_error *error) {
    if (!is_set("SDL_VIDEODRIVER")) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER,
                                is_set("WAYLAND_DISPLAY") ? "wayland,x11" : "x11,cocoa,windows",
                                SDL_HINT_OVERRIDE);
    }
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1"); // sizes are then in points, as on a Mac
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return fail(error,
                    "there is no display to open a window on; run this on a desktop, or draw a "
                    "picture with 'windwright map MAP -o map.png'",
                    "");
    }
    if (g_str_equal(SDL_GetCurrentVideoDriver(), "x11")) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // copying pixels needs no OpenGL
    }
    return WW_OK;
}

// Other desktops scale a window themselves, but X11 leaves that to the program.
static double desktop_scale(void) {
    const double usual_dpi = 96;
    const double most = 4;
    const double asked = is_set("GDK_SCALE") ? g_ascii_strtod(g_getenv("GDK_SCALE"), NULL) : 0;
    float dpi = 0;
    if (!g_str_equal(SDL_GetCurrentVideoDriver(), "x11")) {
        return 1;
    }
    if (asked >= 1) {
        return fmin(asked, most);
    }
    SDL_GetDisplayDPI(0, NULL, &dpi, NULL);
    return fmin(fmax(floor(2 * dpi / usual_dpi + 0.1) / 2, 1), most);
}

static SDL_Window *create_window(double scale) {
    const double desktop_share = 0.92;
    double width = WIDTH_PT * scale;
    double height = HEIGHT_PT * scale;
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) == 0) {
        width = fmin(width, desktop.w * desktop_share);
        height = fmin(height, desktop.h * desktop_share);
    }
    SDL_Window *handle =
        SDL_CreateWindow("windwright", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)width,
                         (int)height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (handle) {
        SDL_SetWindowMinimumSize(handle, (int)(UI_LEAST_WIDTH_PT * scale),
                                 (int)(UI_LEAST_HEIGHT_PT * scale));
    }
    return handle;
}

static void follow_size(ui_window *window) {
    int width = 1;
    int width_px = 1;
    int height_px = 1;
    SDL_GetWindowSize(window->handle, &width, NULL);
    SDL_GetWindowSizeInPixels(window->handle, &width_px, &height_px);
    ui_resize(window->ui, width_px, height_px, window->units_per_pt * width_px / width);
}

ww_status ui_window_open(ui_window *window, const ww_world *flags, const char *map_path,
                         ww_error *error) {
    *window = (ui_window){0};
    if (start_video(error) != WW_OK) {
        return WW_BAD_FILE;
    }
    window->units_per_pt = desktop_scale();
    window->handle = create_window(window->units_per_pt);
    if (!window->handle) {
        return fail(error, "cannot open a window: ", SDL_GetError());
    }
    window->worker = ui_worker_create(wake);
    window->screen = ui_screen_create();
    window->ui = ui_create(window->worker, flags, map_path);
    window->ui->units_per_pt = window->units_per_pt;
    follow_size(window);
    return WW_OK;
}

void ui_window_close(ui_window *window) {
    if (window->ui) {
        SDL_HideWindow(window->handle);
        ui_screen_destroy(window->screen);
        // Only the user's own answer gives up unsaved edits.
        ui_worker_destroy(window->worker, !window->ui->done);
        ui_destroy(window->ui);
    }
    for (int i = 0; i < SDL_NUM_SYSTEM_CURSORS; i++) {
        SDL_FreeCursor(window->cursors[i]);
    }
    if (window->handle) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
    *window = (ui_window){0};
}

void ui_window_listen(ui_window *window, double most_s) {
    ui_state *ui = window->ui;
    const double rest_s = ui_is_moving(ui) ? ui->now_s + DRIFT_FRAME_S - now_s() : ui_rest_s(ui);
    double wait_ms = ceil(1000 * fmax(fmin(rest_s, most_s), 0));
    while (!SDL_WaitEventTimeout(NULL, (int)fmin(wait_ms, SIGNAL_POLL_MS)) && !stop_signal &&
           wait_ms > SIGNAL_POLL_MS) {
        wait_ms -= SIGNAL_POLL_MS;
    }
    // A quick mouse reports far more often than a screen can show.
    const double early_s = window->next_frame_s - now_s();
    if (early_s > 0) {
        SDL_Delay((Uint32)(1000 * early_s));
    }
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        ui_handle(ui, &event);
    }
    follow_size(window);
    ui_update(ui, now_s());
}

static void set_cursor(ui_window *window) {
    ui_state *ui = window->ui;
    SDL_SystemCursor shape = SDL_SYSTEM_CURSOR_ARROW;
    if (ui_points_at_wipe(ui)) {
        shape = SDL_SYSTEM_CURSOR_SIZEWE;
    } else if (ui->drag == UI_DRAG_MAP) {
        shape = SDL_SYSTEM_CURSOR_SIZEALL;
    } else if (ui->tool != UI_TOOL_MOVE && ui_points_at_map(ui)) {
        shape = SDL_SYSTEM_CURSOR_CROSSHAIR;
    }
    if (!window->cursors[shape]) {
        window->cursors[shape] = SDL_CreateSystemCursor(shape);
    }
    if (window->cursors[shape] && window->cursors[shape] != SDL_GetCursor()) {
        SDL_SetCursor(window->cursors[shape]);
    }
}

static void set_title(ui_window *window) {
    const char *name = window->ui->shown->name;

    g_autofree char *title = g_strconcat(name, ui_is_unsaved(window->ui) ? " (unsaved)" : "",
                                         name[0] ? " - " : "", "windwright", NULL);
    if (!g_str_equal(title, SDL_GetWindowTitle(window->handle))) {
        SDL_SetWindowTitle(window->handle, title);
    }
}

ww_status ui_window_show(ui_window *window, ww_error *error) {
    window->next_frame_s = now_s() + QUICKEST_FRAME_S;
    set_title(window);
    if (window->ui->hidden) {
        return WW_OK;
    }
    set_cursor(window);
    cairo_surface_t *image = ui_screen_draw(window->screen, window->ui);
    if (!image) {
        return fail(error, "cannot draw in the window: ", "out of memory");
    }
    SDL_Surface *surface = SDL_GetWindowSurface(window->handle);
    if (!surface) {
        return fail(error, "cannot draw in the window: ", SDL_GetError());
    }
    SDL_ConvertPixels(MIN(surface->w, cairo_image_surface_get_width(image)),
                      MIN(surface->h, cairo_image_surface_get_height(image)),
                      SDL_PIXELFORMAT_RGB888, cairo_image_surface_get_data(image),
                      cairo_image_surface_get_stride(image), surface->format->format,
                      surface->pixels, surface->pitch);
    SDL_UpdateWindowSurface(window->handle); // fails harmlessly while the window is being resized
    return WW_OK;
}

ww_status ui_run(const ww_world *flags, const char *map_path, ww_error *error) {
    system_catch_stops(stop);
    ui_window window;
    ww_status status = ui_window_open(&window, flags, map_path, error);
    while (status == WW_OK && window.ui && !window.ui->done && !stop_signal) {
        status = ui_window_show(&window, error);
        if (status == WW_OK) {
            ui_window_listen(&window, INFINITY);
        }
    }
    ui_window_close(&window);
    if (stop_signal) {
        system_die_by(stop_signal);
    }
    return status;
}
