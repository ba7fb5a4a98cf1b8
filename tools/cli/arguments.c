#include <glib.h>
#include <string.h>

#include "base/text.h"
#include "commands.h"
#include "world/core/option_table.h"

typedef struct reader {
    char **next, **end;
    ww_request *request;
    ww_world *world;
} reader;

static ww_status read_command(const char *word, ww_request *request, ww_error *error) {
    char names[256] = "";
    for (int i = 0; ww_command_at(i); i++) {
        if (ww_text_is(ww_text_of(word), ww_command_at(i)->name)) {
            request->command = ww_command_at(i);
            return WW_OK;
        }
        ww_append(names, sizeof names, "%s%s", i > 0 ? ", " : "", ww_command_at(i)->name);
    }
    return ww_fail(error, WW_BAD_OPTION, "there is no command '%s'; begin with one of %s", word,
                   names);
}

static ww_status read_word(const char *word, ww_request *request, ww_error *error) {
    if (!request->command && strcmp(word, "help") == 0) {
        request->help = true;
        return WW_OK;
    }
    if (!request->command) {
        return read_command(word, request, error);
    }
    if (request->command->without_map) {
        return ww_fail(error, WW_BAD_OPTION,
                       "%s takes no map such as '%s'; put -o before the output",
                       request->command->name, word);
    }
    if (request->map_path) {
        return ww_fail(error, WW_BAD_OPTION,
                       "'%s' is one word too many after the map '%s'; put -o before the output, "
                       "and quotes round a value with spaces",
                       word, request->map_path);
    }
    request->map_path = word;
    return WW_OK;
}

// A value may begin with one dash, as -40,-10 does, but is never another flag.
static ww_status take_value(reader *in, const char *flag, const char *placeholder,
                            const char **value, ww_error *error) {
    if (*value) {
        return WW_OK;
    }
    if (in->next == in->end || g_str_has_prefix(*in->next, "--") || strcmp(*in->next, "-o") == 0) {
        return ww_fail(error, WW_BAD_OPTION, "%s needs a value; give %s %s", flag, flag,
                       placeholder);
    }
    *value = *in->next++;
    return WW_OK;
}

// The program's own switch of that name, or of a name at most `slips` letters from it.
static bool *find_switch(ww_request *request, const char *flag, int slips, const char **name) {
    const struct {
        const char *name, *letter;
        bool *value;
    } switches[] = {{"--help", "-h", &request->help},
                    {"--version", "-V", &request->version},
                    {"--quiet", "-q", &request->quiet},
                    {"--json", "--json", &request->json},
                    {"--timings", "--timings", &request->timings}};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        if (ww_spelling_distance(ww_text_of(flag), switches[i].name) <= slips ||
            strcmp(flag, switches[i].letter) == 0) {
            *name = switches[i].name;
            return switches[i].value;
        }
    }
    return NULL;
}

static ww_status read_own_flag(reader *in, int index, const char *value, ww_error *error) {
    const ww_flag *flag = &in->request->command->flags[index];
    if (flag->placeholder) {
        WW_TRY(take_value(in, flag->name, flag->placeholder, &value, error));
    } else if (value) {
        return ww_fail(error, WW_BAD_OPTION, "%s takes no value; give it alone", flag->name);
    }
    in->request->flag_values[index] = value ? value : "";
    return WW_OK;
}

static ww_status read_option(reader *in, const char *flag, const char *value, ww_error *error) {
    const ww_option *option = NULL;
    const char *meant = NULL;
    if (!g_str_has_prefix(flag, "--")) {
        return ww_fail(error, WW_BAD_OPTION,
                       "there is no option %s; options begin with two dashes, see --help", flag);
    }
    if (ww_option_find(flag + 2, &option, error) != WW_OK) {
        return find_switch(in->request, flag, 2, &meant)
                   ? ww_fail(error, WW_BAD_OPTION, "there is no option %s; did you mean %s?", flag,
                             meant)
                   : WW_BAD_OPTION;
    }
    if (option->kind == WW_OPTION_SWITCH && !value) {
        value = "yes";
    }
    WW_TRY(take_value(in, flag, option->placeholder, &value, error));
    return ww_world_set(in->world, option->name, value, error);
}

static ww_status read_flag(reader *in, const char *argument, ww_error *error) {
    const size_t length = strcspn(argument, "=");
    g_autofree char *flag = g_strndup(argument, length);
    const char *value = argument[length] == '=' ? argument + length + 1 : NULL;
    const char *name = NULL;
    bool *own_switch = find_switch(in->request, flag, 0, &name);
    if (own_switch) {
        *own_switch = true;
        return value ? ww_fail(error, WW_BAD_OPTION, "%s takes no value; give it alone", name)
                     : WW_OK;
    }
    if (strcmp(flag, "-o") == 0 || strcmp(flag, "--output") == 0) {
        WW_TRY(take_value(in, flag, "FILE", &value, error));
        in->request->output_path = value;
        return WW_OK;
    }
    const int own = in->request->command ? ww_flag_index(in->request->command, flag) : -1;
    if (own >= 0) {
        return read_own_flag(in, own, value, error);
    }
    char owners[256] = "";
    for (int i = 0; ww_command_at(i); i++) {
        if (ww_flag_index(ww_command_at(i), flag) >= 0) {
            ww_append(owners, sizeof owners, "%s%s", owners[0] ? " or " : "",
                      ww_command_at(i)->name);
        }
    }
    if (owners[0]) {
        return ww_fail(error, WW_BAD_OPTION, "%s belongs to %s; give it after that command", flag,
                       owners);
    }
    return read_option(in, flag, value, error);
}

static const char *first_missing(const ww_request *request) {
    const ww_command *command = request->command;
    if (!command->without_map && !command->opens_window && !request->map_path) {
        return "heightmap";
    }
    if (command->output && !command->output_optional && !request->output_path) {
        return "output";
    }
    for (int i = 0; i < WW_MOST_OWN_FLAGS; i++) {
        if (command->flags[i].required && !request->flag_values[i]) {
            return command->flags[i].name;
        }
    }
    return NULL;
}

static ww_status check_complete(const ww_request *request, ww_error *error) {
    if (request->help || request->version) {
        return WW_OK;
    }
    if (!request->command) {
        return ww_fail(error, WW_BAD_OPTION,
                       "no command given; try 'windwright map MAP -o map.png', or --help");
    }
    if (first_missing(request)) {
        g_autofree char *usage =
            ww_usage(request->command, request->map_path ? request->map_path : "MAP");
        return ww_fail(error, WW_BAD_OPTION, "no %s given; try '%s'", first_missing(request),
                       usage);
    }
    if (request->command->opens_window && (request->json || request->timings)) {
        return ww_fail(error, WW_BAD_OPTION, "%s prints no report; drop --json and --timings",
                       request->command->name);
    }
    if (request->output_path && !request->command->output) {
        return ww_fail(error, WW_BAD_OPTION,
                       "%s writes no file; drop -o, or keep what it prints with > FILE",
                       request->command->name);
    }
    return WW_OK;
}

ww_status ww_read_arguments(int count, char **arguments, ww_request *request, ww_world *world,
                            ww_error *error) {
    reader in = {arguments, arguments + count, request, world};
    bool flags_ended = false;
    *request = (ww_request){0};
    while (in.next < in.end) {
        const char *argument = *in.next++;
        if (flags_ended || argument[0] != '-') {
            WW_TRY(read_word(argument, request, error));
        } else if (strcmp(argument, "--") == 0) {
            flags_ended = true;
        } else {
            WW_TRY(read_flag(&in, argument, error));
        }
    }
    return check_complete(request, error);
}
