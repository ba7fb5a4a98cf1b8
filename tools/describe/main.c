// describe TEMPLATE OUTPUT: fills in the man page or the bash completion from the tables that
// --help reads. The build runs it on the templates in packaging/.
#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

static void add_roff(GString *out, const char *text) {
    g_string_append(out, "\\&"); // or a leading dot would make a request of the line
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);
        if (letter == '-') {
            g_string_append(out, "\\-");
        } else if (letter > '~' || strchr("\\\"'", (int)letter)) {
            g_string_append_printf(out, "\\[u%04X]", letter);
        } else {
            g_string_append_c(out, (char)letter);
        }
    }
}

// The request comes before the text: ".SS " or ".PP\n".
static void add_line(GString *out, const char *request, const char *text) {
    g_string_append(out, request);
    add_roff(out, text);
    g_string_append_c(out, '\n');
}

static void add_entry(GString *out, const cli_flag *flag) {
    g_string_append(out, ".TP\n\\fB");
    if (flag->letter) {
        add_roff(out, flag->letter);
        g_string_append(out, "\\fR, \\fB");
    }
    add_roff(out, flag->name);
    if (flag->placeholder) {
        g_string_append(out, " \\fI");
        add_roff(out, flag->placeholder);
    }
    add_line(out, "\\fR\n", flag->help);
}

static void add_option_entry(GString *out, const ww_option *option, const char *help) {
    g_autofree char *name = g_strconcat("--", option->name, NULL);
    add_entry(out, &(cli_flag){name, NULL, option->placeholder, help});
}

static void add_man_commands(GString *out) {
    add_line(out, "", cli_what_map_is);
    for (int i = 0; cli_command_at(i); i++) {
        const ww_product *command = cli_command_at(i);
        g_autofree char *usage = cli_usage(command, command == &cli_view ? "[MAP]" : "MAP");
        g_autofree char *summary = g_strconcat(command->summary, ".", NULL);
        g_autofree char *least = cli_usage(command, "land.png");
        g_autofree char *example = g_strconcat(least, " ", command->example, NULL);
        add_line(out, ".SS ", usage);
        add_line(out, "", summary);
        add_line(out, ".IP\n", example);
        for (const ww_option *own = command->arguments; own->name; own++) {
            add_option_entry(out, own, own->help);
        }
    }
}

static void add_man_options(GString *out) {
    for (int i = 0; ww_option_at(i); i++) {
        const ww_option *option = ww_option_at(i);
        char help[1024];
        if (option->heading) {
            add_line(out, ".SS ", option->heading);
        }
        ww_option_describe(option, help, sizeof help);
        add_option_entry(out, option, help);
    }
    for (const cli_flag *flag = cli_flags; flag->name; flag++) {
        add_entry(out, flag);
    }
}

static void add_man_statuses(GString *out) {
    add_line(out, "", cli_exit_statuses);
}

static void add_command_names(GString *out) {
    for (int i = 0; cli_command_at(i); i++) {
        g_string_append_printf(out, "%s\n", cli_command_at(i)->name);
    }
}

// packaging/completion.bash explains the columns.
static void add_option_row(GString *out, const char *owner, const ww_option *option) {
    const char *kind = option->kind == WW_OPTION_PATH ? "file"
                       : option->placeholder          ? "word"
                                                      : "switch";
    g_string_append_printf(out, "%s --%s %s", owner, option->name, kind);
    for (int i = 0; option->choices && option->choices[i]; i++) {
        g_string_append_printf(out, " %s", option->choices[i]);
    }
    if (option->kind == WW_OPTION_MONTH) {
        for (int month = 1; month <= WW_MONTHS; month++) {
            g_autofree char *word = g_ascii_strdown(ww_month_name(month), -1);
            g_string_append_printf(out, " %s", word);
        }
        g_string_append(out, option->may_be_year ? " year" : "");
    }
    g_string_append(out, option->may_be_random ? " random\n" : "\n");
}

static void add_flag_rows(GString *out) {
    for (int i = 0; ww_option_at(i); i++) {
        add_option_row(out, "all", ww_option_at(i));
    }
    for (const cli_flag *flag = cli_flags; flag->name; flag++) {
        g_string_append_printf(out, "all %s %s\n", flag->name,
                               flag->placeholder ? "file" : "switch");
    }
    for (int i = 0; cli_command_at(i); i++) {
        const ww_product *command = cli_command_at(i);
        for (const ww_option *own = command->arguments; own->name; own++) {
            add_option_row(out, command->name, own);
        }
    }
}

static const struct {
    const char *line;
    void (*add)(GString *out);
} blanks[] = {
    {"@MAN_COMMANDS@\n", add_man_commands}, {"@MAN_OPTIONS@\n", add_man_options},
    {"@MAN_STATUSES@\n", add_man_statuses}, {"@COMMAND_NAMES@\n", add_command_names},
    {"@FLAG_ROWS@\n", add_flag_rows},
};

static bool fill_in(const char *template_path, const char *output_path, GError **error) {
    g_autofree char *template = NULL;
    if (!g_file_get_contents(template_path, &template, NULL, error)) {
        return false;
    }
    g_autoptr(GString) page = g_string_new(template);
    for (size_t i = 0; i < G_N_ELEMENTS(blanks); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        blanks[i].add(text);
        g_string_replace(page, blanks[i].line, text->str, 0);
    }
    g_string_replace(page, "@VERSION@", ww_version(), 0);
    return g_file_set_contents(output_path, page->str, -1, error);
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    if (argc == 3 && fill_in(argv[1], argv[2], &error)) {
        return EXIT_SUCCESS;
    }
    (void)fprintf(stderr, "describe: %s\n", error ? error->message : "give TEMPLATE OUTPUT");
    return EXIT_FAILURE;
}
