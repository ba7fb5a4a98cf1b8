#include <glib.h>
#include <stdio.h>

#include "climate/world.h"
#include "commands.h"
#include "io/write/output_file.h"
#include "watcher.h"

enum {
    EXIT_BAD_FILE = 1,
    EXIT_BAD_USAGE = 2,
};

// A file's name or a value may hold a line break, and a message is one line.
static void say(const char *message) {
    g_autofree char *line = g_strdelimit(g_strdup(message), "\n\r\033", '?');
    (void)fprintf(stderr, "windwright: %s\n", line);
}

static double now_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static void print_timings(const ww_world *world, double read_seconds, double total_seconds) {
    static const char *const stages[] = {"terrain", "globe", "hex", "climate"};
    double output_seconds = total_seconds - read_seconds;
    (void)fprintf(stderr, "%-8s%7.3f s\n", "read", read_seconds);
    for (ww_stage stage = WW_STAGE_TERRAIN; stage < WW_STAGE_OUTPUT; stage++) {
        const double seconds = ww_world_stage_seconds(world, stage);
        (void)fprintf(stderr, "%-8s%7.3f s\n", stages[stage], seconds);
        output_seconds -= seconds;
    }
    (void)fprintf(stderr, "%-8s%7.3f s\n%-8s%7.3f s\n", "output", output_seconds, "total",
                  total_seconds);
}

// The model knows no file names, so its complaint about a file gets the name here.
static ww_status build_terrain(ww_world *world, const char *map_path, ww_error *error) {
    const ww_status status = ww_world_compute_to(world, WW_STAGE_TERRAIN, error);
    if (status == WW_BAD_FILE) {
        const ww_error cause = *error;
        return ww_fail(error, status, "with '%s', %s", map_path, cause.message);
    }
    return status;
}

static ww_status run_command(const ww_request *request, ww_world *world, ww_error *error) {

    WW_TRY(request->command->check_output(request->output_path, error));
    WW_TRY(ww_check_output(world, request->output_path, error));
    ww_watch_run(world, request->quiet);

    const double start_seconds = now_seconds();
    WW_TRY(ww_read_map(world, request->map_path, error));
    const double read_seconds = now_seconds() - start_seconds;
    WW_TRY(build_terrain(world, request->map_path, error));
    WW_TRY(request->command->write(world, request->output_path, error));
    ww_end_watch();

    for (int i = 0; !request->quiet && ww_world_note(world, i); i++) {
        say(ww_world_note(world, i));
    }
    if (request->timings) {
        print_timings(world, read_seconds, now_seconds() - start_seconds);
    }
    return WW_OK;
}

static ww_status run(int count, char **arguments, ww_world *world, ww_error *error) {
    ww_request request;
    WW_TRY(ww_read_arguments(count, arguments, &request, world, error));
    if (request.help) {
        ww_print_help(request.command);
        return WW_OK;
    }
    if (request.version) {
        printf("windwright %s\n", WW_VERSION);
        return WW_OK;
    }
    return run_command(&request, world, error);
}

int main(int argc, char **argv) {
    ww_error error = {0};
    ww_world *world = ww_world_create();
    const ww_status status =
        world ? run(argc - 1, argv + 1, world, &error) : ww_fail_memory(&error);
    ww_world_destroy(world);
    if (status == WW_OK) {
        return 0;
    }
    ww_end_watch();
    say(error.message);
    return status == WW_BAD_OPTION ? EXIT_BAD_USAGE : EXIT_BAD_FILE;
}
