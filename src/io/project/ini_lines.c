#include "io/project/ini_lines.h"

#include <ini.h>
#include <string.h>

enum {
    LINE_BYTES = 2 * WW_TEXT_BYTES
};

typedef struct splitter {
    const char *rest;
    int number, overlong_line;
    GArray *lines;
} splitter;

// inih does not tell its handler the line's number, so the lines are counted as it takes them.
static char *next_line(char *buffer, int buffer_bytes, void *context) {
    splitter *in = context;
    if (*in->rest == '\0') {
        return NULL;
    }
    const size_t length = strcspn(in->rest, "\r\n");
    ww_text line = ww_trim((ww_text){in->rest, length});
    in->rest += length;
    in->rest += in->rest[0] == '\r';
    in->rest += in->rest[0] == '\n';
    in->number++;
    if (line.length >= (size_t)buffer_bytes) {
        if (!strchr(";#", line.start[0]) && in->overlong_line == 0) {
            in->overlong_line = in->number;
        }
        line.length = 0;
    }
    memcpy(buffer, line.start, line.length);
    buffer[line.length] = '\0';
    return buffer;
}

static char *plain_key(const char *typed) {
    ww_text key = ww_bare_value(typed + strspn(typed, "-"), WW_OPTION_TEXT);
    return g_strdelimit(g_ascii_strdown(key.start, (gssize)key.length), "_ ", '-');
}

static int keep_line(void *context, const char *section, const char *key, const char *value) {
    (void)section;
    splitter *in = context;
    const ww_ini_line line = {in->number, plain_key(key), g_strdup(value)};
    g_array_append_val(in->lines, line);
    return true;
}

static void clear_line(void *line) {
    g_free(((ww_ini_line *)line)->key);
    g_free(((ww_ini_line *)line)->value);
}

typedef struct dialect {
    bool inline_comments, no_value, stack;
    int line_bytes;
} dialect;

static dialect swap_dialect(dialect wanted) {
    const dialect old = {ini_allow_inline_comments, ini_allow_no_value, ini_use_stack,
                         ini_max_line};
    ini_allow_inline_comments = wanted.inline_comments;
    ini_allow_no_value = wanted.no_value;
    ini_use_stack = wanted.stack;
    ini_max_line = wanted.line_bytes;
    return old;
}

GArray *ww_split_ini(const char *text, int *bad_line) {
    static GMutex lock; // inih's settings are globals, and the program round us may have its own
    splitter in = {.rest = text, .lines = g_array_new(false, false, sizeof(ww_ini_line))};
    g_array_set_clear_func(in.lines, clear_line);
    g_mutex_lock(&lock);
    const dialect old =
        swap_dialect((dialect){.no_value = true, .stack = true, .line_bytes = LINE_BYTES});
    const int broken_line = ini_parse_stream(next_line, &in, keep_line, &in);
    (void)swap_dialect(old);
    g_mutex_unlock(&lock);
    *bad_line = broken_line ? broken_line : in.overlong_line;
    return in.lines;
}

static bool take_quotes(ww_text *text) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < G_N_ELEMENTS(quotes); i++) {
        ww_text inner = *text;
        if (ww_take_prefix(&inner, quotes[i][0]) && ww_take_suffix(&inner, quotes[i][1])) {
            *text = inner;
            return true;
        }
    }
    return false;
}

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

ww_text ww_bare_value(const char *value, ww_option_kind kind) {
    ww_text whole = ww_text_of(value);
    if (take_quotes(&whole)) {
        return whole;
    }
    ww_text plain = whole;
    for (size_t at = whole.length; at-- > 0;) {
        if (begins_comment(whole.start, at, kind)) {
            ww_text before = ww_trim((ww_text){whole.start, at});
            if (take_quotes(&before)) {
                return before;
            }
            plain = before;
        }
    }
    return kind == WW_OPTION_TEXT ? whole : plain;
}
