// A real window on an X server of the test's own, worked by xdotool.
#include <gio/gio.h>
#include <signal.h>

#include "driving.h"

static GSubprocess *server;

// Xvfb prints its display's number once it is ready. Keys must not repeat (-r) on a slow machine.
static int start_server(void **state) {
    ww_enter_scratch_folder(state);
    server =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                         "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-r",
                         "-extension", "GLX", "-screen", "0", "860x520x24", "-dpi", "96", NULL);
    assert_non_null(server);
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
    assert_non_null(number);
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, true);
    g_setenv("GDK_SCALE", "1", true);
    g_setenv("XMODIFIERS", "@im=none", true);
    g_unsetenv("WAYLAND_DISPLAY");
    g_unsetenv("SDL_VIDEODRIVER");
    return 0;
}

static int stop_server(void **state) {
    ui_window_close(&window);
    g_subprocess_send_signal(server, SIGTERM);
    g_subprocess_wait(server, NULL, NULL);
    g_object_unref(server);
    return ww_leave_scratch_folder(state);
}

static void xdotool(const char *commands) {
    g_autofree char *line = g_strconcat("xdotool ", commands, NULL);
    int status = 0;
    assert_true(g_spawn_command_line_sync(line, NULL, NULL, &status, NULL));
    assert_int_equal(status, 0);
}

static void move_to(ui_point at, const char *then) {
    int left = 0;
    int top = 0;
    SDL_GetWindowPosition(window.handle, &left, &top);
    xdotool(ww_words_of("mousemove %d %d %s", left + (int)at.x, top + (int)at.y, then).text);
    WAIT_UNTIL(window.ui->pointer.x == at.x && window.ui->pointer.y == at.y);
}

// No window manager runs, so the keyboard must be handed over.
static void open_and_focus(const char *path) {
    open_window(path);
    assert_string_equal(SDL_GetCurrentVideoDriver(), "x11");
    xdotool("search --sync --onlyvisible --name windwright windowfocus --sync");
    WAIT_UNTIL(SDL_GetKeyboardFocus());
    xdotool("key p");
    WAIT_UNTIL(!window.ui->particles && is_settled());
}

// At the eastern foot of the ridge.
static ui_point lee(void) {
    return on_map(0.52, 0.5);
}

static double lee_rain_mm(void) {
    move_to(lee(), "");
    ww_lat_lon place;
    assert_true(ui_place_at(window.ui, lee(), &place));
    // The answer for where the pointer was stays until the next one comes.
    WAIT_UNTIL(is_settled() && window.ui->shown->hovered.lon_deg == place.lon_deg);
    double rain_mm = 0;
    WW_EACH_MONTH(m) {
        rain_mm += window.ui->shown->place.rain_mm[m];
    }
    return rain_mm;
}

static void a_painted_ridge_dries_its_lee_and_survives_a_save(void **state) {
    (void)state;
    save_plain("plain.png");
    save_plain("copy.png");
    open_and_focus("plain.png");
    move_to(point_in(find_widget("Raise"), 0.5, 0.5), "click 1");
    WAIT_UNTIL(window.ui->tool == WW_TOOL_RAISE);
    const double open_mm = lee_rain_mm();
    const ui_point seen = {lee().x + 5, lee().y + 5};
    const uint32_t open_colour = pixel_at(seen);

    move_to(on_map(0.45, 0.15), "mousedown 1");
    move_to(on_map(0.45, 0.85), "mouseup 1");
    WAIT_UNTIL(window.ui->drag == UI_DRAG_NONE);
    const double shadowed_mm = lee_rain_mm();
    assert_true(shadowed_mm < 0.6 * open_mm);
    assert_int_not_equal(pixel_at(seen), open_colour);

    xdotool("key ctrl+z");
    WAIT_UNTIL(!ui_is_unsaved(window.ui));
    assert_within(lee_rain_mm(), open_mm, 0);
    assert_int_equal(pixel_at(seen), open_colour);

    xdotool("key ctrl+y ctrl+s r i d g e Return");
    WAIT_UNTIL(window.ui->message[0]);
    assert_mentions(window.ui->message, "ridge.ini");
    assert_true(ww_same_bytes("plain.png", "copy.png"));
    xdotool("key ctrl+q");
    WAIT_UNTIL(window.ui->done);
    ui_window_close(&window);

    open_and_focus("ridge.ini");
    move_to(on_map(0.5, 0.5), "");
    assert_within(lee_rain_mm(), shadowed_mm, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_painted_ridge_dries_its_lee_and_survives_a_save,
                                        start_server, stop_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
