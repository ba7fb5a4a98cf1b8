// What the program can be asked to do, and a request as read from its arguments.
#ifndef WW_CLI_COMMANDS_H
#define WW_CLI_COMMANDS_H

#include "io/write/write.h"

typedef struct ww_command {
    const char *name;
    const char *summary;
    const char *output;  // a typical name for what it writes
    const char *example; // options that show it off
    ww_output_check *check_output;
    ww_status (*write)(ww_world *world, const char *path, ww_error *error);
} ww_command;

// NULL after the last.
const ww_command *ww_command_at(int index);

typedef struct ww_request {
    const ww_command *command; // NULL only with `help` or `version`
    const char *map_path, *output_path;
    bool help, version, quiet, timings;
} ww_request;

// Options of the model go straight to `world`.
ww_status ww_read_arguments(int count, char **arguments, ww_request *request, ww_world *world,
                            ww_error *error);

// Of the whole program if `command` is NULL.
void ww_print_help(const ww_command *command);

#endif
