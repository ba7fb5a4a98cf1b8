// Runs one command: shows how far it has got, lets Ctrl-C end it without leaving half a file, and
// prints its report and notes.
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "system/system.h"
#include "viewer/viewer.h"

enum {
    EXIT_BAD_FILE = 1,
    EXIT_BAD_USAGE = 2,
};

// The line is overwritten with spaces, which every terminal understands.
enum {
    LINE_COLUMNS = 48,
    SILENCE_US = G_USEC_PER_SEC,
    REDRAW_US = G_USEC_PER_SEC / 10,
};

static volatile sig_atomic_t shown; // a signal handler can reach nothing but a global
static gint64 due_us = G_MAXINT64;

// Nothing is drawn for the first second, nor unless standard error is a terminal.
static void show_progress(void) {
    if (isatty(STDERR_FILENO)) {
        due_us = g_get_monotonic_time() + SILENCE_US;
    }
}

static void draw_progress(const char *step, double share_done) {
    const gint64 now_us = g_get_monotonic_time();
    if (now_us >= due_us) {
        char line[LINE_COLUMNS + 1];
        (void)snprintf(line, sizeof line, "windwright: %s %d%%", step, (int)(100 * share_done));
        shown = true;
        (void)fprintf(stderr, "\r%-*s\r", LINE_COLUMNS, line);
        due_us = now_us + REDRAW_US;
    }
}

// Safe in a signal handler.
static void erase_progress(void) {
    if (shown) {
        char blank[LINE_COLUMNS + 2];
        memset(blank, ' ', sizeof blank);
        blank[0] = blank[LINE_COLUMNS + 1] = '\r';
        shown = write(STDERR_FILENO, blank, sizeof blank) < 0;
    }
}

// A handler reaches nothing but globals, and may run on any thread. Each side sets its own before
// it reads the other's, so a signal is either fatal before a file is begun, or seen by the watcher.
static atomic_int stop_signal;
static atomic_bool writing;

static void die_by(int number) {
    erase_progress();
    system_die_by(number);
}

static void stop(int number) {
    stop_signal = number;
    if (!writing) {
        die_by(number);
    }
}

static bool watch(void *context, const char *step, double share_done) {
    (void)context;
    if (strcmp(step, "writing") == 0) {
        writing = true;
    }
    draw_progress(step, share_done);
    return stop_signal == 0;
}

// From now on a signal ends the program at once if it has begun no file, and else cancels the work.
static void watch_run(ww_world *world, bool quiet) {
    system_catch_stops(stop);
    if (!quiet) {
        show_progress();
    }
    ww_world_watch(world, watch, NULL);
}

// Dies by the signal, if there was one.
static void end_watch(void) {
    writing = false;
    erase_progress();
    if (stop_signal != 0) {
        die_by(stop_signal);
    }
}

// As one line that cannot steer a terminal.
static void say(const char *message) {
    g_autofree char *line = g_utf8_make_valid(message, -1);
    for (char *letter = line; *letter; letter++) {
        *letter = (char)(g_ascii_iscntrl(*letter) ? '?' : *letter);
    }
    (void)fprintf(stderr, "windwright: %s\n", line);
}

static void print_timings(const ww_world *world, double total_s) {
    static const char *const stages[] = {"read", "terrain", "globe", "hex", "climate"};
    const ww_state state = ww_world_state(world);
    double output_s = total_s;
    for (ww_stage stage = WW_STAGE_READ; stage < WW_STAGE_OUTPUT; stage++) {
        (void)fprintf(stderr, "%-8s%7.3f s\n", stages[stage], state.seconds[stage]);
        output_s -= state.seconds[stage];
    }
    (void)fprintf(stderr, "%-8s%7.3f s\n%-8s%7.3f s\n", "output", output_s, "total", total_s);
}

static ww_status flush_printed(ww_error *error) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return cli_fail(error, WW_BAD_FILE,
                        "cannot write to standard output: %s; send it elsewhere",
                        g_strerror(errno));
    }
    return WW_OK;
}

static ww_status run_command(const cli_request *asked, ww_world *world, ww_error *error) {
    const ww_request request = {asked->command->name, asked->output_path, asked->settings,
                                asked->json};
    const gint64 start_us = g_get_monotonic_time();
    const char *report = "";
    watch_run(world, asked->quiet);
    ww_status status = ww_world_check(world, &request, error);
    if (status == WW_OK && asked->map_path) {
        status = ww_read_map(world, asked->map_path, error);
    }
    if (status == WW_OK) {
        status = ww_world_make(world, &request, &report, error);
    }
    end_watch();
    if (status != WW_OK) {
        return status;
    }
    (void)fputs(report, stdout);
    if (flush_printed(error) != WW_OK) {
        return error->status;
    }
    for (int i = 0; !asked->quiet && ww_world_note(world, i); i++) {
        say(ww_world_note(world, i));
    }
    if (asked->timings) {
        print_timings(world, (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC);
    }
    return WW_OK;
}

static ww_status run(int count, char **arguments, ww_world *world, ww_error *error) {
    cli_request request;
    if (cli_read_arguments(count, arguments, &request, world, error) != WW_OK) {
        return error->status;
    }
    if (request.help) {
        cli_print_help(request.command);
        return flush_printed(error);
    }
    if (request.version) {
        printf("windwright %s\n", ww_version());
        return flush_printed(error);
    }
    return request.command == &cli_view ? ui_run(world, request.map_path, error)
                                        : run_command(&request, world, error);
}

int main(int argc, char **argv) {
    system_start();
    ww_error error = {WW_NO_MEMORY, "out of memory"};
    ww_world *world = ww_world_create();
    const ww_status status = world ? run(argc - 1, argv + 1, world, &error) : WW_NO_MEMORY;
    ww_world_destroy(world);
    if (status == WW_OK) {
        return 0;
    }
    say(error.message);
    return status == WW_BAD_OPTION ? EXIT_BAD_USAGE : EXIT_BAD_FILE;
}
