// What --help prints.
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

enum {
    COMMAND_COLUMN = 11,
    OPTION_COLUMN = 29,
    LINE_COLUMNS = 79,
};

const cli_flag cli_flags[] = {
    {.name = "--output",
     .letter = "-o",
     .placeholder = "FILE",
     .help = "The file to write. Its extension picks the format."},
    {.name = "--json",
     .help = "Print the report as JSON, in metric units; that of info if the command has none."},
    {.name = "--quiet", .letter = "-q", .help = "Print no notes and no progress."},
    {.name = "--timings", .help = "Print how long each stage took."},
    {.name = "--help", .letter = "-h", .help = "Print this help, or after a command its own."},
    {.name = "--version", .letter = "-V", .help = "Print the version."},
    {0},
};

const char cli_what_map_is[] =
    "MAP is a project file (.ini, .windwright), or a heightmap, painting or bare outline: PNG, "
    "TIFF, "
    "GeoTIFF, JPEG, WebP, BMP, GIF, TGA, PSD, OpenRaster, Krita, SVG, PGM, ESRI ASCII grid, "
    "Terragen, BT, headerless .r16, .r32 or .raw, GeoJSON polygons, or Azgaar's .map or JSON.";

const char cli_exit_statuses[] =
    "0 for success, 1 for a bad file or failed write, 2 for bad usage.";

// The text is wrapped beside the term.
static void print_entry(int column, const char *term, const char *text) {
    for (; *text; term = "") {
        size_t length = strcspn(text, " ");
        while (text[length] &&
               length + 1 + strcspn(text + length + 1, " ") <= (size_t)(LINE_COLUMNS - column)) {
            length += 1 + strcspn(text + length + 1, " ");
        }
        printf("%-*s%.*s\n", column, term, (int)length, text);
        text += length + (text[length] == ' ');
    }
}

static void print_flag(const char *name, const char *placeholder, const char *help) {
    g_autofree char *term = g_strdup_printf("  %s %s", name, placeholder ? placeholder : "");
    print_entry(OPTION_COLUMN, term, help);
}

static void print_option(const ww_option *option) {
    g_autofree char *name = g_strconcat("--", option->name, NULL);
    char help[1024];
    ww_option_describe(option, help, sizeof help);
    print_flag(name, option->placeholder, help);
}

static void print_options(void) {
    for (int i = 0; ww_option_at(i); i++) {
        if (ww_option_at(i)->heading) {
            printf("\n%s:\n", ww_option_at(i)->heading);
        }
        print_option(ww_option_at(i));
    }
    for (const cli_flag *flag = cli_flags; flag->name; flag++) {
        g_autofree char *names =
            flag->letter ? g_strconcat(flag->letter, ", ", flag->name, NULL) : g_strdup(flag->name);
        print_flag(names, flag->placeholder, flag->help);
    }
}

static bool has_own_options(const ww_product *command) {
    bool found = false;
    for (int i = 0; ww_option_at(i); i++) {
        found = found || ww_product_heeds(command, ww_option_at(i));
    }
    return found;
}

static void print_own_options(const ww_product *command) {
    printf("%s", command->arguments->name || has_own_options(command) ? "\nOptions:\n" : "");
    for (const ww_option *argument = command->arguments; argument->name; argument++) {
        g_autofree char *name = g_strconcat("--", argument->name, NULL);
        print_flag(name, argument->placeholder, argument->help);
    }
    // Those that any map has come last, or they would bury the command's own.
    for (int of_map = 0; of_map <= 1; of_map++) {
        for (int i = 0; ww_option_at(i); i++) {
            const ww_option *option = ww_option_at(i);
            if (ww_product_heeds(command, option) &&
                ww_product_heeds(ww_product_at(0), option) == of_map) {
                print_option(option);
            }
        }
    }
}

// Leaves out the groups on what an output shows, if the command has listed its own, and those on
// a map, if it takes none.
static void print_other_names(const ww_product *command) {
    printf("\nShared options, which 'windwright --help' explains:\n");
    for (int i = 0; ww_option_at(i);) {
        const ww_option *first = ww_option_at(i);
        g_autoptr(GString) names = g_string_new(NULL);
        do {
            g_string_append_printf(names, "%s--%s", names->len ? " " : "", ww_option_at(i++)->name);
        } while (ww_option_at(i) && !ww_option_at(i)->heading);
        const bool last = !ww_option_at(i);
        const bool for_a_map = ww_option_at(i - 1)->stage <= WW_STAGE_TERRAIN;
        const bool listed = has_own_options(command) && first->stage == WW_STAGE_OUTPUT && !last;
        if (!listed && !(!command->needs_map && for_a_map)) {
            g_string_append(names, last && command != &cli_view ? " --json --quiet --timings" : "");
            printf("  %s\n", first->heading);
            print_entry(4, "", names->str);
        }
    }
}

static void print_what_map_is(void) {
    printf("\n");
    print_entry(0, "", cli_what_map_is);
}

char *cli_usage(const ww_product *command, const char *map) {
    GString *line = g_string_new(NULL);
    g_string_printf(line, "windwright %s", command->name);
    if (command->needs_map) {
        g_string_append_printf(line, " %s", map);
    }
    if (command->needs_output) {
        g_string_append_printf(line, " -o %s", command->output);
    }
    return g_string_free(line, false);
}

static void print_command_help(const ww_product *command) {
    g_autofree char *usage = cli_usage(command, command == &cli_view ? "[MAP]" : "MAP");
    g_autofree char *example = cli_usage(command, "land.png");
    g_autofree char *summary = g_strconcat(command->summary, ".", NULL);
    printf("Usage: %s [OPTIONS]\n\n", usage);
    print_entry(0, "", summary);
    printf("\nExample:\n  %s %s\n", example, command->example);
    if (command->needs_map) {
        print_what_map_is();
    }
    print_own_options(command);
    print_other_names(command);
}

void cli_print_help(const ww_product *command) {
    if (command) {
        print_command_help(command);
        return;
    }
    printf("Usage: windwright COMMAND MAP [-o FILE] [OPTIONS]\n\n"
           "Works out the wind, rain and biomes of an invented world. Begin with:\n\n"
           "  windwright generate -o land.png    # if you have no map yet\n"
           "  windwright map land.png -o map.png\n"
           "  windwright view land.png\n\n"
           "Commands, each with its own --help:\n");
    for (int i = 0; cli_command_at(i); i++) {
        g_autofree char *term = g_strconcat("  ", cli_command_at(i)->name, NULL);
        print_entry(COMMAND_COLUMN, term, cli_command_at(i)->summary);
    }
    print_what_map_is();
    print_options();
    printf("\nExit status: %s\n", cli_exit_statuses);
    printf("\nFor the options of one command, with an example, try 'windwright map --help'.\n");
}
