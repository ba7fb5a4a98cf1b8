// Reading the command's arguments.
#include <string.h>

#include "cli/cli.h"

typedef struct reader {
    char **next, **end;
    cli_request *request;
    ww_world *world;
    ww_error *error;
} reader;

const ww_product cli_view = {
    .name = "view",
    .summary =
        "Open a window to watch the wind and paint the land; without MAP, on a generated continent",
    .example = "--lat 34,67",
    .needs_map = true,
    .arguments = (const ww_option[]){{0}},
};

const ww_product *cli_command_at(int index) {
    const ww_product *product = ww_product_at(index);
    if (product && product->example) {
        return product;
    }
    return ww_product_at(index - 1) && ww_product_at(index - 1)->example ? &cli_view : NULL;
}

ww_status cli_fail(ww_error *error, ww_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return error->status = status;
}

static ww_status read_command(const reader *in, const char *word) {
    g_autofree char *bare = g_strstrip(g_strdup(word));
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; cli_command_at(i); i++) {
        if (g_ascii_strcasecmp(bare, cli_command_at(i)->name) == 0) {
            in->request->command = cli_command_at(i);
            return WW_OK;
        }
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", cli_command_at(i)->name);
    }
    return cli_fail(in->error, WW_BAD_OPTION, "there is no command '%s'; begin with one of %s",
                    word, names->str);
}

static ww_status read_word(const reader *in, const char *word) {
    cli_request *request = in->request;
    if (!request->command && strcmp(word, "help") == 0) {
        request->help = true;
        return WW_OK;
    }
    if (!request->command) {
        return read_command(in, word);
    }
    if (!request->command->needs_map) {
        return cli_fail(in->error, WW_BAD_OPTION,
                        "%s takes no map such as '%s'; put -o before the output",
                        request->command->name, word);
    }
    if (request->map_path) {
        return cli_fail(in->error, WW_BAD_OPTION,
                        "'%s' is one word too many after the map '%s'; put -o before the output, "
                        "and quotes round a value with spaces",
                        word, request->map_path);
    }
    request->map_path = word;
    return WW_OK;
}

// A value may begin with one dash, as -40,-10 does, but is never another flag. A switch has no
// placeholder. NULL if the value is missing.
static const char *take_value(reader *in, const char *flag, const char *placeholder,
                              const char *attached) {
    if (attached || !placeholder) {
        return attached ? attached : "yes";
    }
    if (in->next == in->end || g_str_has_prefix(*in->next, "--") || strcmp(*in->next, "-o") == 0) {
        (void)cli_fail(in->error, WW_BAD_OPTION, "%s needs a value; give %s %s", flag, flag,
                       placeholder);
        return NULL;
    }
    return *in->next++;
}

static ww_status refuse_value(const reader *in, const char *flag) {
    return cli_fail(in->error, WW_BAD_OPTION, "%s takes no value; give it alone", flag);
}

static ww_status read_own_flag(reader *in, const cli_flag *own, const char *flag,
                               const char *value) {
    cli_request *request = in->request;
    if (own->placeholder) {
        request->output_path = take_value(in, flag, own->placeholder, value);
        return request->output_path ? WW_OK : WW_BAD_OPTION;
    }
    request->json |= g_str_equal(own->name, "--json");
    request->quiet |= g_str_equal(own->name, "--quiet");
    request->timings |= g_str_equal(own->name, "--timings");
    request->help |= g_str_equal(own->name, "--help");
    request->version |= g_str_equal(own->name, "--version");
    return value ? refuse_value(in, own->name) : WW_OK;
}

static const ww_option *argument_of(const ww_product *command, const char *flag) {
    const ww_option *argument = command->arguments;
    while (argument->name &&
           !(g_str_has_prefix(flag, "--") && g_str_equal(argument->name, flag + 2))) {
        argument++;
    }
    return argument->name ? argument : NULL;
}

static ww_status read_argument(reader *in, const ww_option *argument, const char *flag,
                               const char *value) {
    if (value && !argument->placeholder) {
        return refuse_value(in, flag);
    }
    const char **setting = in->request->settings;
    while (*setting && *setting != argument->name) {
        setting += 2;
    }
    setting[0] = argument->name;
    setting[1] = take_value(in, flag, argument->placeholder, value);
    return setting[1] ? WW_OK : WW_BAD_OPTION;
}

// Whether the two have the same letters, in any order, but for two at most.
static bool is_slip_for(const char *typed, const char *name) {
    int counts[UCHAR_MAX + 1] = {0};
    int unmatched = (int)strlen(name);
    for (; *name; name++) {
        counts[(unsigned char)*name]++;
    }
    for (; *typed; typed++) {
        unmatched += counts[(unsigned char)g_ascii_tolower(*typed)]-- > 0 ? -1 : 1;
    }
    return unmatched <= 2;
}

static ww_status refuse_flag(const reader *in, const char *flag) {
    g_autoptr(GString) owners = g_string_new(NULL);
    for (int i = 0; cli_command_at(i); i++) {
        if (argument_of(cli_command_at(i), flag)) {
            (void)g_string_replace(owners, " or ", ", ", 1);
            g_string_append_printf(owners, "%s%s", owners->len ? " or " : "",
                                   cli_command_at(i)->name);
        }
    }
    if (owners->len > 0) {
        return cli_fail(in->error, WW_BAD_OPTION, "%s belongs to %s; give it after that command",
                        flag, owners->str);
    }
    if (!g_str_has_prefix(flag, "--")) {
        return cli_fail(in->error, WW_BAD_OPTION,
                        "there is no option %s; options begin with two dashes, see --help", flag);
    }
    for (const cli_flag *own = cli_flags; own->name; own++) {
        if (is_slip_for(flag, own->name)) {
            return cli_fail(in->error, WW_BAD_OPTION, "there is no option %s; did you mean %s?",
                            flag, own->name);
        }
    }
    return WW_BAD_OPTION; // the error names the nearest option
}

static ww_status read_flag(reader *in, const char *word) {
    const size_t length = strcspn(word, "=");
    g_autofree char *flag = g_strndup(word, length);
    const char *value = word[length] == '=' ? word + length + 1 : NULL;
    for (const cli_flag *own = cli_flags; own->name; own++) {
        if (g_str_equal(flag, own->name) || g_strcmp0(flag, own->letter) == 0) {
            return read_own_flag(in, own, flag, value);
        }
    }
    const ww_option *option = in->request->command ? argument_of(in->request->command, flag) : NULL;
    if (option) {
        return read_argument(in, option, flag, value);
    }
    if (!g_str_has_prefix(flag, "--") || ww_option_find(flag + 2, &option, in->error) != WW_OK) {
        return refuse_flag(in, flag);
    }
    value = take_value(in, flag, option->placeholder, value);
    return value ? ww_world_set(in->world, option->name, value, in->error) : WW_BAD_OPTION;
}

static ww_status check_complete(const cli_request *request, ww_error *error) {
    const ww_product *command = request->command;
    if (!command) {
        return cli_fail(error, WW_BAD_OPTION,
                        "no command given; try 'windwright map MAP -o map.png', or --help");
    }
    const bool lacks_map = command->needs_map && command != &cli_view && !request->map_path;
    if (lacks_map || (command->needs_output && !request->output_path)) {
        g_autofree char *usage = cli_usage(command, request->map_path ? request->map_path : "MAP");
        return cli_fail(error, WW_BAD_OPTION, "no %s given; try '%s'",
                        lacks_map ? "heightmap" : "output", usage);
    }
    if (command == &cli_view && (request->json || request->timings)) {
        return cli_fail(error, WW_BAD_OPTION, "%s prints no report; drop --json and --timings",
                        command->name);
    }
    if (request->output_path && !command->output) {
        return cli_fail(error, WW_BAD_OPTION,
                        "%s writes no file; drop -o, or keep what it prints with > FILE",
                        command->name);
    }
    return WW_OK;
}

ww_status cli_read_arguments(int count, char **arguments, cli_request *request, ww_world *world,
                             ww_error *error) {
    reader in = {arguments, arguments + count, request, world, error};
    ww_status status = WW_OK;
    *request = (cli_request){0};
    for (bool flags_ended = false; in.next < in.end && status == WW_OK;) {
        const char *word = *in.next++;
        if (flags_ended || word[0] != '-') {
            status = read_word(&in, word);
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
        } else {
            status = read_flag(&in, word);
        }
    }
    return status != WW_OK || request->help || request->version ? status
                                                                : check_complete(request, error);
}
