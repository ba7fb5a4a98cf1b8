#include <errno.h>
#include <glib.h>
#include <stdio.h>

#include "base/progress.h"
#include "commands.h"
#include "io/files/output_file.h"
#include "report.h"
#include "watcher.h"
#include "world/core/option_table.h"
#include "world/core/world.h"

enum {
    EXIT_BAD_FILE = 1,
    EXIT_BAD_USAGE = 2,
};

static void say(const char *message) {
    g_autofree char *line = ww_one_line(message);
    (void)fprintf(stderr, "windwright: %s\n", line);
}

static void print_timings(const ww_world *world, double read_seconds, double total_seconds) {
    static const char *const stages[] = {"read", "terrain", "globe", "hex", "climate"};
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

static bool has_flag_for_the_map(const ww_world *world) {
    for (int i = 0; ww_option_at(i); i++) {
        const ww_stage stage = ww_option_at(i)->stage;
        if (ww_world_was_set(world, i) && (stage == WW_STAGE_TERRAIN || stage == WW_STAGE_HEX)) {
            return true;
        }
    }
    return false;
}

// The model knows no file names, so its complaint gets one here. Options that do not suit the map
// are a bad file if they all come from a project.
static ww_status place_map(ww_world *world, ww_error *error) {
    ww_hex_grid grid;
    ww_status status = ww_world_compute_to(world, WW_STAGE_TERRAIN, error);
    if (status == WW_OK) {
        status = ww_plan_hex_grid(ww_world_view(world), &ww_world_options(world)->hex,
                                  ww_world_options(world)->planet.radius_km, &grid, error);
    }
    const ww_source *source = ww_world_source(world);
    const ww_error cause = *error;
    if (status == WW_BAD_OPTION && source->project_path[0]) {
        return ww_fail(error, has_flag_for_the_map(world) ? status : WW_BAD_FILE, "with '%s', %s",
                       source->project_path, cause.message);
    }
    if (status == WW_BAD_FILE || status == WW_NO_MEMORY) {
        return ww_fail(error, status, "with '%s', %s", source->path, cause.message);
    }
    return status;
}

static ww_status flush_report(ww_error *error) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return ww_fail(error, WW_BAD_FILE, "cannot write to standard output: %s; send it elsewhere",
                       g_strerror(errno));
    }
    return WW_OK;
}

static ww_status run_command(const ww_request *request, ww_world *world, ww_error *error) {
    const ww_command *command = request->command;
    if (request->output_path) {
        WW_TRY(command->check_output(request->output_path, error));
        WW_TRY(ww_check_output(world, request->output_path, error));
    }
    ww_watch_run(world, request->quiet);

    const double start_seconds = ww_now_s();
    double read_seconds = 0;
    if (request->map_path) {
        WW_TRY(ww_read_map(world, request->map_path, error));
        read_seconds = ww_now_s() - start_seconds;
        WW_TRY(place_map(world, error));
    }
    WW_TRY(command->run ? command->run(request, world, error)
                        : command->write(world, request->output_path, error));
    ww_end_watch();
    if (request->json && !command->prints_own_json) {
        WW_TRY(ww_run_info(request, world, error));
    }
    WW_TRY(flush_report(error));

    for (int i = 0; !request->quiet && ww_world_note(world, i); i++) {
        say(ww_world_note(world, i));
    }
    if (request->timings) {
        print_timings(world, read_seconds, ww_now_s() - start_seconds);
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
        printf("windwright %s\n", ww_version());
        return WW_OK;
    }
    return request.command->opens_window ? request.command->run(&request, world, error)
                                         : run_command(&request, world, error);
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
