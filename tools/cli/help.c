#include <stdio.h>
#include <string.h>

#include "base/option_table.h"
#include "base/text.h"
#include "commands.h"

enum {
    TEXT_COLUMN = 27,
    LINE_COLUMNS = 80,
};

static void print_entry(const char *term, const char *text) {
    int column = printf("  %-*s", TEXT_COLUMN - 3, term);
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column + 1 + length >= LINE_COLUMNS) {
            column = printf("\n%*s", TEXT_COLUMN - 1, "") - 1;
        }
        column += printf(" %.*s", length, text);
        text += length + (text[length] == ' ');
    }
    printf("\n");
}

static void print_option(const ww_option *option) {
    char term[64] = "";
    ww_append(term, sizeof term, "--%s %s", option->name,
              option->placeholder ? option->placeholder : "");
    char values[256];
    ww_option_describe_values(option, values, sizeof values);
    const char *by_default = option->default_value ? option->default_value : option->if_not_given;

    char text[1024] = "";
    ww_append(text, sizeof text, "%s", option->help);
    if (values[0]) {
        ww_append(text, sizeof text, " Takes %s.", values);
    }
    if (by_default) {
        ww_append(text, sizeof text, " Default: %s.", by_default);
    }
    print_entry(term, text);
}

static void print_options(void) {
    static const char *const headings[] = {
        [WW_STAGE_TERRAIN] = "Placing and scaling the map",
        [WW_STAGE_GLOBE] = "The planet",
        [WW_STAGE_HEX] = "Wind and rain over the terrain",
        [WW_STAGE_CLIMATE] = "The climate",
        [WW_STAGE_OUTPUT] = "The output",
    };
    for (ww_stage stage = WW_STAGE_TERRAIN; stage <= WW_STAGE_OUTPUT; stage++) {
        printf("\n%s:\n", headings[stage]);
        for (int i = 0; ww_option_at(i); i++) {
            if (ww_option_at(i)->stage == stage) {
                print_option(ww_option_at(i));
            }
        }
    }
    print_entry("-o, --output FILE", "The file to write. Its extension picks the format.");
    print_entry("-q, --quiet", "Print nothing but errors.");
    print_entry("--timings", "Print how long each stage took.");
    print_entry("-h, --help", "Print this help.");
    print_entry("-V, --version", "Print the version.");
}

void ww_print_help(const ww_command *command) {
    if (command) {
        printf("Usage: windwright %s MAP -o %s [OPTIONS]\n\n%s.\n\n"
               "Example:\n  windwright %s land.png -o %s %s\n",
               command->name, command->output, command->summary, command->name, command->output,
               command->example);
    } else {
        printf("Usage: windwright COMMAND MAP -o FILE [OPTIONS]\n\n"
               "Works out the wind, rain and biomes of an invented world.\n\nCommands:\n");
        for (int i = 0; ww_command_at(i); i++) {
            print_entry(ww_command_at(i)->name, ww_command_at(i)->summary);
        }
    }
    printf("\nMAP is a heightmap: a PNG or TIFF in which brighter is higher, or a GeoTIFF.\n");
    print_options();
    printf("\nExit status: 0 for success, 1 for a bad file or failed write, 2 for bad usage.\n");
}
