#include <string.h>

#include "io/project/ini_lines.h"
#include "io/project/project.h"

enum {
    COMMENT_COLUMNS = 76
};

static void add_comment(GString *text, const char *paragraph) {
    while (*paragraph) {
        const ww_text line = ww_take_line(&paragraph, COMMENT_COLUMNS);
        g_string_append_printf(text, "# %.*s\n", (int)line.length, line.start);
    }
}

static ww_status add_setting(GString *text, const char *key, const char *value, ww_option_kind kind,
                             ww_error *error) {
    if (strpbrk(value, "\r\n") || !g_utf8_validate(value, -1, NULL)) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "a project file cannot hold this %s, which is not one line of UTF-8 text; change it",
            key);
    }
    const char *quote = ww_bare_value(value, kind).length == strlen(value) ? "" : "\"";
    g_string_append_printf(text, "%s = %s%s%s\n", key, quote, value, quote);
    return WW_OK;
}

static ww_status add_option(GString *text, const ww_project *project, int index, ww_error *error) {
    const ww_option *option = ww_option_at(index);
    char words[WW_TEXT_BYTES];
    const int rival = ww_project_rival(project, index);
    if (rival >= 0) {
        return ww_fail(error, WW_BAD_OPTION, "--%s contradicts --%s; drop one", option->name,
                       ww_option_at(rival)->name);
    }
    if (option->heading) {
        g_string_append_printf(text, "\n\n# ---- %s ----\n", option->heading);
    }
    g_string_append_c(text, '\n');
    ww_option_describe(option, words, sizeof words);
    add_comment(text, words);
    ww_option_format(option, &project->options, words);
    if (words[0] &&
        (project->lines[index] != 0 || !ww_option_is_default(option, &project->options))) {
        return add_setting(text, option->name, words, option->kind, error);
    }
    const char *example = option->kind == WW_OPTION_SWITCH ? "yes"
                          : words[0]                       ? words
                                                           : option->placeholder;
    g_string_append_printf(text, ";%s = %s\n", option->name, example);
    return WW_OK;
}

ww_status ww_format_project(const ww_project *project, char **text, ww_error *error) {
    g_autoptr(GString) lines = g_string_new(NULL);
    add_comment(lines, "A windwright project. Give this file to any command in place of the map.");
    add_comment(lines, "The keys are the flags without their dashes, and a flag overrides its key. "
                       "To use a key, delete the ; before it. Write decimals with a point. Paths "
                       "start from this file's folder.");
    g_string_append_printf(
        lines, "\n[windwright]\n\n# The format of this file.\n%s = %d\n\n# The heightmap.\n",
        WW_VERSION_KEY, WW_PROJECT_VERSION);
    WW_TRY(add_setting(lines, WW_MAP_KEY, project->map, WW_OPTION_PATH, error));
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        if (project->brushwork[kind][0]) {
            g_string_append(lines,
                            "\n# Strokes made in the viewer. Delete the line to drop them.\n");
            WW_TRY(add_setting(lines, ww_brushwork_key(kind), project->brushwork[kind],
                               WW_OPTION_PATH, error));
        }
    }
    for (int i = 0; ww_option_at(i); i++) {
        WW_TRY(add_option(lines, project, i, error));
    }
    *text = g_strdup(lines->str);
    return WW_OK;
}
