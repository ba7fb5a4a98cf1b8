#include <string.h>

#include "io/project/ini_lines.h"
#include "io/project/project.h"

static char *value_of(const ww_ini_line *line, ww_option_kind kind) {
    const ww_text value = ww_bare_value(line->value ? line->value : "", kind);
    return g_strndup(value.start, value.length);
}

static ww_status claim(int *first_line, const ww_ini_line *line, ww_error *error) {
    if (*first_line != 0) {
        return ww_fail(error, WW_BAD_FILE, "%s is already given on line %d; delete one of the two",
                       line->key, *first_line);
    }
    *first_line = line->number;
    return WW_OK;
}

static ww_status read_version(const ww_ini_line *line, ww_error *error) {
    g_autofree char *value = value_of(line, WW_OPTION_WHOLE);
    double version = 0;
    if (!ww_parse_number(ww_text_of(value), &version) || version < 1) {
        return ww_fail(error, WW_BAD_FILE, "the version cannot be '%.80s'; write version = %d",
                       value, WW_PROJECT_VERSION);
    }
    if (version > WW_PROJECT_VERSION) {
        return ww_fail(error, WW_BAD_FILE,
                       "format version %s is newer than this windwright's %d; update windwright",
                       value, WW_PROJECT_VERSION);
    }
    return WW_OK;
}

const char *ww_brushwork_key(ww_brushed kind) {
    static const char *const keys[] = {"brushed-land", "brushed-warmth", "brushed-rain"};
    return keys[kind];
}

static ww_status read_file_key(const ww_ini_line *line, char file[WW_TEXT_BYTES], int *first_line,
                               ww_error *error) {
    g_autofree char *value = value_of(line, WW_OPTION_PATH);
    WW_TRY(claim(first_line, line, error));
    if (g_strlcpy(file, value, WW_TEXT_BYTES) >= WW_TEXT_BYTES) {
        return ww_fail(error, WW_BAD_FILE, "the %s's name is too long; keep it under %d bytes",
                       line->key, WW_TEXT_BYTES);
    }
    return WW_OK;
}

static const char *nearest_key(const char *key, const ww_option *nearest_option) {
    const ww_text typed = ww_text_of(key);
    const int distance = ww_spelling_distance(typed, nearest_option->name);
    if (g_str_has_suffix(key, WW_MAP_KEY) ||
        ww_spelling_distance(typed, WW_MAP_KEY) < MIN(distance, 3)) {
        return WW_MAP_KEY;
    }
    return ww_spelling_distance(typed, WW_VERSION_KEY) < MIN(distance, 3) ? WW_VERSION_KEY
                                                                          : nearest_option->name;
}

// The refusal of a flag, reworded for a key.
static ww_status refuse_value(const ww_option *option, const ww_error *refusal, ww_error *error) {
    g_autoptr(GString) message = g_string_new(refusal->message + strlen("--"));
    g_autofree char *as_flag = g_strdup_printf("give --%s", option->name);
    g_autofree char *as_key = g_strdup_printf("write %s =", option->name);
    g_string_replace(message, as_flag, as_key, 1);
    return ww_fail(error, WW_BAD_FILE, "%s", message->str);
}

int ww_project_rival(const ww_project *project, int index) {
    for (int i = 0; ww_option_at(i); i++) {
        if (ww_options_are_rivals(ww_option_at(index), ww_option_at(i)) &&
            !ww_option_is_default(ww_option_at(index), &project->options) &&
            !ww_option_is_default(ww_option_at(i), &project->options)) {
            return i;
        }
    }
    return -1;
}

static ww_status read_option(const ww_ini_line *line, ww_project *project, ww_error *error) {
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        if (strcmp(line->key, ww_brushwork_key(kind)) == 0) {
            return read_file_key(line, project->brushwork[kind], &project->brushwork_lines[kind],
                                 error);
        }
    }
    const ww_option *option = NULL;
    const bool known = ww_option_find(line->key, &option, NULL) == WW_OK;
    if (!line->value && !(known && option->kind == WW_OPTION_SWITCH)) {
        return ww_fail(error, WW_BAD_FILE,
                       "there is no = sign; write KEY = VALUE, or begin a comment with #");
    }
    if (!known) {
        return ww_fail(error, WW_BAD_FILE, "there is no key '%.80s'; did you mean %s?", line->key,
                       nearest_key(line->key, option));
    }
    g_autofree char *value = line->value ? value_of(line, option->kind) : g_strdup("yes");
    if (value[0] == '\0') {
        return WW_OK;
    }
    const int index = (int)(option - ww_option_at(0));
    WW_TRY(claim(&project->lines[index], line, error));
    ww_error refusal;
    if (ww_options_set(&project->options, option->name, g_intern_string(value), NULL, &refusal) !=
        WW_OK) {
        return refuse_value(option, &refusal, error);
    }
    const int rival = ww_project_rival(project, index);
    if (rival >= 0) {
        return ww_fail(error, WW_BAD_FILE, "%s contradicts %s on line %d; delete one of the two",
                       option->name, ww_option_at(rival)->name, project->lines[rival]);
    }
    return WW_OK;
}

// The map comes first, as it says whose project this is. Then the version, as a newer file's keys
// are not mistakes.
typedef enum pass {
    MAP,
    VERSION,
    OPTIONS,
    PASSES
} pass;

static ww_status read_pass(const GArray *lines, pass now, const char *name, ww_project *project,
                           ww_error *error) {
    for (guint i = 0; i < lines->len; i++) {
        const ww_ini_line *line = &g_array_index(lines, ww_ini_line, i);
        const pass its = strcmp(line->key, WW_MAP_KEY) == 0       ? MAP
                         : strcmp(line->key, WW_VERSION_KEY) == 0 ? VERSION
                                                                  : OPTIONS;
        if (its != now) {
            continue;
        }
        ww_error cause;
        const ww_status status = now == MAP
                                     ? read_file_key(line, project->map, &project->map_line, &cause)
                                 : now == VERSION ? read_version(line, &cause)
                                                  : read_option(line, project, &cause);
        if (status != WW_OK) {
            return ww_fail(error, status, "'%s' line %d: %s", name, line->number, cause.message);
        }
    }
    return WW_OK;
}

ww_status ww_parse_project(const char *text, const char *name, ww_project *project,
                           ww_error *error) {
    int bad_line = 0;
    g_autoptr(GArray) lines = ww_split_ini(text, &bad_line);
    *project = (ww_project){.options = ww_default_options()};
    for (pass now = MAP; now < PASSES; now++) {
        WW_TRY(read_pass(lines, now, name, project, error));
    }
    if (bad_line != 0) {
        return ww_fail(
            error, WW_BAD_FILE,
            "'%s' line %d: it is too long, or a heading without its ]; mend or delete it", name,
            bad_line);
    }
    if (project->map[0] == '\0') {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' names no heightmap; add a line such as map = land.png", name);
    }
    return WW_OK;
}
