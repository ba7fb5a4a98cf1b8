// Project files: INI text whose keys are the options.
#include <string.h>

#include "world/files.h"

enum {
    FORMAT_VERSION = 1,
    LONGEST_LINE_BYTES = 2 * WW_TEXT_BYTES,
    COMMENT_COLUMNS = 76,
};

// ---- Lines ----

typedef struct ini_line {
    int number;
    char *key;   // in lower case, with dashes between its words and none before
    char *value; // NULL if the line has no =
} ini_line;

static bool begins_comment(const char *value, size_t at, ww_option_kind kind) {
    const char *rest = value + at + 1;
    if (at > 0 && !g_ascii_isspace(value[at - 1])) {
        return false;
    }
    if (value[at] == '#') { // not so in "#3a6ea5" or "map #2.png"
        return g_ascii_isspace(*rest) || (at > 0 && kind != WW_OPTION_PATH);
    }
    // With decimal commas a list is written "3,5 ; 40,2", which must not be read as 3 to 5.
    const bool goes_on = kind == WW_OPTION_REALS && memchr(value, ',', at) && strchr(rest, ',') &&
                         rest[strspn(rest, "0123456789,;+- NSEW")] == '\0';
    return value[at] == ';' && !goes_on;
}

// The value without its quotes, or else without a comment after it. Free text has no comment.
static ww_text bare_value(const char *value, ww_option_kind kind) {
    ww_text whole = ww_text_of(value);
    if (ww_take_quotes(&whole)) {
        return whole;
    }
    ww_text plain = whole;
    for (size_t at = whole.length; at-- > 0;) {
        if (begins_comment(whole.start, at, kind)) {
            ww_text before = ww_trim((ww_text){whole.start, at});
            if (ww_take_quotes(&before)) {
                return before;
            }
            plain = before;
        }
    }
    return kind == WW_OPTION_TEXT ? whole : plain;
}

static void clear_line(void *line) {
    g_free(((ini_line *)line)->key);
    g_free(((ini_line *)line)->value);
}

static ini_line split_line(int number, const char *line) {
    const char *mark = strpbrk(line, "=:");
    const char *start = line + strspn(line, "-");
    g_autofree char *typed = mark ? g_strndup(start, (gsize)(mark - start)) : g_strdup(start);
    const ww_text key = bare_value(typed, WW_OPTION_TEXT);
    return (ini_line){number,
                      g_strdelimit(g_ascii_strdown(key.start, (gssize)key.length), "_ ", '-'),
                      mark ? g_strstrip(g_strdup(mark + 1)) : NULL};
}

static char **split_lines(const char *text) {
    return g_regex_split_simple("\r\n|\r|\n", text, G_REGEX_RAW, 0);
}

// An array of ini_line; sections mean nothing. `*bad_line` becomes the first line that is too long
// or has a broken heading, if it is 0.
static GArray *split_ini(const char *text, int *bad_line) {
    GArray *found = g_array_new(false, false, sizeof(ini_line));
    g_array_set_clear_func(found, clear_line);
    g_auto(GStrv) lines = split_lines(text);
    for (int i = 0; lines[i]; i++) {
        const ww_text trimmed = ww_text_of(lines[i]);
        g_autofree char *line = g_strndup(trimmed.start, trimmed.length);
        if (strchr(";#", line[0])) {
            continue;
        }
        if (trimmed.length >= LONGEST_LINE_BYTES || (line[0] == '[' && !strchr(line, ']'))) {
            *bad_line = *bad_line ? *bad_line : i + 1;
        } else if (line[0] != '[') {
            const ini_line setting = split_line(i + 1, line);
            g_array_append_val(found, setting);
        }
    }
    return found;
}

// ---- Reading ----

const char *ww_project_key_name(ww_project_key key) {
    static const char *const names[WW_PROJECT_KEYS] = {
        "brushed-land", "brushed-warmth", "brushed-rain", "brushed-biomes", "map", "recovers"};
    return names[key];
}

void ww_clear_project(ww_project *project) {
    *project = (ww_project){.options = ww_default_options()};
    for (int key = 0; key < WW_PROJECT_KEYS; key++) {
        project->files[key] = "";
    }
}

static char *value_of(const ini_line *line, ww_option_kind kind) {
    const ww_text value = bare_value(line->value ? line->value : "", kind);
    return g_strndup(value.start, value.length);
}

static ww_status claim(int *first_line, const ini_line *line, ww_error *error) {
    if (*first_line != 0) {
        return ww_fail(error, WW_BAD_FILE, "%s is already given on line %d; delete one of the two",
                       line->key, *first_line);
    }
    *first_line = line->number;
    return WW_OK;
}

static ww_status read_version(const ini_line *line, ww_error *error) {
    g_autofree char *value = value_of(line, WW_OPTION_WHOLE);
    double version = 0;
    if (!ww_parse_number(ww_text_of(value), &version) || version < 1) {
        return ww_fail(error, WW_BAD_FILE, "the version cannot be '%.80s'; write version = %d",
                       value, FORMAT_VERSION);
    }
    if (version > FORMAT_VERSION) {
        return ww_fail(error, WW_BAD_FILE,
                       "format version %s is newer than this windwright's %d; update windwright",
                       value, FORMAT_VERSION);
    }
    return WW_OK;
}

static ww_status read_file_key(const ini_line *line, ww_project_key key, ww_texts *texts,
                               ww_project *project, ww_error *error) {
    g_autofree char *value = value_of(line, WW_OPTION_PATH);
    WW_TRY(claim(&project->file_lines[key], line, error));
    if (strlen(value) >= WW_TEXT_BYTES) {
        return ww_fail(error, WW_BAD_FILE, "the %s's name is too long; keep it under %d bytes",
                       line->key, WW_TEXT_BYTES);
    }
    const char *kept = ww_keep_text(texts, value);
    project->files[key] = kept ? kept : "";
    return kept ? WW_OK : ww_fail_memory(error);
}

static const char *nearest_key(const char *key, const ww_option *nearest_option) {
    const ww_text typed = ww_text_of(key);
    const int distance = ww_spelling_distance(typed, nearest_option->name);
    if (g_str_has_suffix(key, "map") || ww_spelling_distance(typed, "map") < MIN(distance, 3)) {
        return "map";
    }
    return ww_spelling_distance(typed, "version") < MIN(distance, 3) ? "version"
                                                                     : nearest_option->name;
}

// The first option in use that contradicts this one, if that is in use too; else NULL.
static const ww_option *rival_of(const ww_options *options, const ww_option *option) {
    WW_EACH_OPTION(other) {
        if (ww_options_are_rivals(option, other) && !ww_option_is_default(option, options) &&
            !ww_option_is_default(other, options)) {
            return other;
        }
    }
    return NULL;
}

static ww_status read_setting(const ini_line *line, ww_texts *texts, ww_project *project,
                              ww_error *error) {
    if (g_str_equal(line->key, "version")) {
        return read_version(line, error);
    }
    for (ww_project_key key = WW_KEY_STROKES; key < WW_PROJECT_KEYS; key++) {
        if (g_str_equal(line->key, ww_project_key_name(key))) {
            return read_file_key(line, key, texts, project, error);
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
    g_autofree char *typed = line->value ? value_of(line, option->kind) : g_strdup("yes");
    if (typed[0] == '\0') {
        return WW_OK;
    }
    WW_TRY(claim(&project->lines[ww_option_index(option)], line, error));
    const char *value = option->kind >= WW_OPTION_TEXT ? ww_keep_text(texts, typed) : typed;
    WW_TRY(value ? ww_set_option(&project->options, option, value, WW_FROM_PROJECT, error)
                 : ww_fail_memory(error));
    const ww_option *rival = rival_of(&project->options, option);
    if (rival) {
        return ww_fail(error, WW_BAD_FILE, "%s contradicts %s on line %d; delete one of the two",
                       option->name, rival->name, project->lines[ww_option_index(rival)]);
    }
    return WW_OK;
}

// The map comes first, as it says whose project this is. Then the version, as a newer file's keys
// are not mistakes.
static int pass_of(const ini_line *line) {
    return g_str_equal(line->key, "map") ? 0 : g_str_equal(line->key, "version") ? 1 : 2;
}

ww_status ww_parse_project(const ww_file *file, ww_texts *texts, ww_project *project,
                           ww_error *error) {
    const int passes = 3;
    ww_clear_project(project);
    ww_text typed;
    WW_TRY(ww_typed_text(file, "a project file", &typed, error));
    g_autofree char *text = g_strndup(typed.start, typed.length);
    int bad_line = 0;
    g_autoptr(GArray) lines = split_ini(text, &bad_line);
    for (int pass = 0; pass < passes; pass++) {
        for (guint i = 0; i < lines->len; i++) {
            const ini_line *line = &g_array_index(lines, ini_line, i);
            ww_error cause;
            if (pass_of(line) == pass && read_setting(line, texts, project, &cause) != WW_OK) {
                return ww_fail(error, cause.status == WW_NO_MEMORY ? WW_NO_MEMORY : WW_BAD_FILE,
                               "'%s' line %d: %s", file->name, line->number, cause.message);
            }
        }
    }
    if (bad_line != 0) {
        return ww_fail(
            error, WW_BAD_FILE,
            "'%s' line %d: it is too long, or a heading without its ]; mend or delete it",
            file->name, bad_line);
    }
    if (project->files[WW_KEY_MAP][0] == '\0') {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' names no heightmap; add a line such as map = land.png", file->name);
    }
    return WW_OK;
}

// ---- Writing ----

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
    g_autofree char *spaced = g_strconcat(value, " ", NULL); // as before a comment that is kept
    const char *quote = bare_value(spaced, kind).length == strlen(value) ? "" : "\"";
    g_string_append_printf(text, "%s = %s%s%s\n", key, quote, value, quote);
    return WW_OK;
}

static ww_status add_option(GString *text, const ww_options *options, const ww_option *option,
                            ww_error *error) {
    const ww_option *rival = rival_of(options, option);
    if (rival) {
        return ww_fail(error, WW_BAD_OPTION, "--%s contradicts --%s; drop one", option->name,
                       rival->name);
    }
    if (option->heading) {
        g_string_append_printf(text, "\n\n# ---- %s ----\n", option->heading);
    }
    g_string_append_c(text, '\n');
    char words[WW_TEXT_BYTES];
    ww_option_describe(option, words, sizeof words);
    add_comment(text, words);

    ww_option_format(option, options, words);
    if (words[0] && ww_origin_of(options, option) >= WW_FROM_PROJECT) {
        return add_setting(text, option->name, words, option->kind, error);
    }
    const char *usual = option->default_value ? option->default_value : option->placeholder;
    g_string_append_printf(text, ";%s = %s\n", option->name,
                           option->kind == WW_OPTION_SWITCH ? "yes" : usual);
    return WW_OK;
}

ww_status ww_format_project(const ww_project *project, GString *text, ww_error *error) {
    add_comment(text, "A windwright project. Give this file to any command in place of the map.");
    add_comment(text, "The keys are the flags without their dashes, and a flag overrides its key. "
                      "To use a key, delete the ; before it. Write decimals with a point. Paths "
                      "start from this file's folder.");
    g_string_append_printf(
        text, "\n[windwright]\n\n# The format of this file.\nversion = %d\n\n# The heightmap.\n",
        FORMAT_VERSION);
    WW_TRY(add_setting(text, "map", project->files[WW_KEY_MAP], WW_OPTION_PATH, error));
    for (ww_project_key key = WW_KEY_STROKES; key < WW_PROJECT_KEYS; key++) {
        if (key != WW_KEY_MAP && project->files[key][0]) {
            g_string_append(
                text, key == WW_KEY_RECOVERS
                          ? "\n# This is a copy of unsaved edits.\n"
                          : "\n# Strokes made in the viewer. Delete the line to drop them.\n");
            WW_TRY(add_setting(text, ww_project_key_name(key), project->files[key], WW_OPTION_PATH,
                               error));
        }
    }
    WW_EACH_OPTION(option) {
        WW_TRY(add_option(text, &project->options, option, error));
    }
    return WW_OK;
}

// ---- Changing the settings in place, so that what their author wrote round them stays ----

// NULL if no line gives the key a value. A bare switch has one.
static const ini_line *find_key(const GArray *lines, const char *key) {
    for (guint i = 0; i < lines->len; i++) {
        const ini_line *line = &g_array_index(lines, ini_line, i);
        if (g_str_equal(line->key, key) &&
            (!line->value || bare_value(line->value, WW_OPTION_PATH).length > 0)) {
            return line;
        }
    }
    return NULL;
}

// Free text runs to the end of its line, so a comment has to go above it.
static char *changed_line(const ini_line *old, const ini_line *fresh) {
    const ww_option *option = NULL;
    const ww_option_kind kind =
        ww_option_find(old->key, &option, NULL) == WW_OK ? option->kind : WW_OPTION_PATH;
    const ww_text value = bare_value(old->value ? old->value : "", kind);
    const char *comment = strpbrk(value.start + value.length, ";#");
    if (!comment) {
        return g_strdup_printf("%s = %s", fresh->key, fresh->value);
    }
    return kind == WW_OPTION_TEXT
               ? g_strdup_printf("%s\n%s = %s", comment, fresh->key, fresh->value)
               : g_strdup_printf("%s = %s ; %s", fresh->key, fresh->value,
                                 comment + 1 + strspn(comment + 1, " "));
}

static void replace(char **line, char *text) {
    g_free(*line);
    *line = text;
}

// Under the line that offers the key behind a semicolon, or else at the end.
static void add_key(char **lines, GString *ending, const ini_line *fresh) {
    g_autofree char *offer = g_strdup_printf(";%s = ", fresh->key);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, offer)) {
            replace(line, g_strdup_printf("%s\n%s = %s", *line, fresh->key, fresh->value));
            return;
        }
    }
    g_string_append_printf(ending, "%s = %s\n", fresh->key, fresh->value);
}

void ww_amend_project(ww_text old_text, GString *text) {
    g_autofree char *old = g_strndup(old_text.start, old_text.length);
    int bad_line = 0;
    g_autoptr(GArray) wanted = split_ini(text->str, &bad_line);
    g_autoptr(GArray) held = split_ini(old, &bad_line);
    g_auto(GStrv) lines = split_lines(old);
    for (guint i = 0; i < held->len; i++) {
        const ini_line *was = &g_array_index(held, ini_line, i);
        const ini_line *now = find_key(wanted, was->key);
        char **line = &lines[was->number - 1];
        if (!now || was != find_key(held, was->key)) {
            replace(line, g_strconcat(";", *line, NULL));
        } else if (g_strcmp0(was->value, now->value) != 0) {
            replace(line, changed_line(was, now));
        }
    }
    g_autoptr(GString) ending = g_string_new(NULL);
    for (guint i = 0; i < wanted->len; i++) {
        const ini_line *now = &g_array_index(wanted, ini_line, i);
        if (!find_key(held, now->key)) {
            add_key(lines, ending, now);
        }
    }
    g_autofree char *body = g_strchomp(g_strjoinv("\n", lines));
    g_string_printf(text, "%s\n%s", body, ending->str);
}
