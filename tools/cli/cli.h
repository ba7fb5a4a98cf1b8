// The command line: reading its arguments, and its help. Each command but `view` is a ww_product.
#ifndef WW_CLI_CLI_H
#define WW_CLI_CLI_H

#include <glib.h>

#include "windwright.h"

enum {
    CLI_MOST_ARGUMENTS = 8 // that a product has
};

typedef struct cli_request {
    const ww_product *command; // NULL only with `help` or `version`
    const char *map_path, *output_path;
    const char *settings[2 * CLI_MOST_ARGUMENTS + 1];
    bool help, version, quiet, timings, json;
} cli_request;

// A flag of the program itself, so that no project file holds it.
typedef struct cli_flag {
    const char *name;        // "--output"
    const char *letter;      // "-o", or NULL
    const char *placeholder; // NULL for a switch
    const char *help;
} cli_flag;

extern const cli_flag cli_flags[]; // they end with one that has no name
extern const ww_product cli_view;
extern const char cli_what_map_is[], cli_exit_statuses[];

// NULL after the last.
const ww_product *cli_command_at(int index);

// Fills `error`, and returns `status`.
G_GNUC_PRINTF(3, 4) ww_status cli_fail(ww_error *error, ww_status status, const char *format, ...);

// Options go straight to `world`.
ww_status cli_read_arguments(int count, char **arguments, cli_request *request, ww_world *world,
                             ww_error *error);

// The least that must be typed: "windwright map MAP -o map.png". Free it with g_free().
char *cli_usage(const ww_product *command, const char *map);

// Of the whole program if `command` is NULL.
void cli_print_help(const ww_product *command);

#endif
