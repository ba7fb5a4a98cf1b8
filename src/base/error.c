#include "base/error.h"

#include <stdio.h>
#include <string.h>

// A checked format stays valid when its options are respelt and its last clauses are dropped.
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

// Of the option's name, if the text begins with one in braces; else 0.
static size_t braced_length(const char *text) {
    const size_t length = text[0] == '{' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz-") : 0;
    return length > 0 && text[1 + length] == '}' ? length : 0;
}

static const char *first_option(const char *format) {
    const char *brace = strchr(format, '{');
    while (brace && braced_length(brace) == 0) {
        brace = strchr(brace + 1, '{');
    }
    return brace;
}

static void respell(const char *format, const char *end, bool as_flags, char *buffer,
                    size_t buffer_bytes) {
    size_t used = strlen(buffer);
    for (size_t in_name = 0; format < end && used + 3 < buffer_bytes; format++) {
        if (braced_length(format) > 0) {
            in_name = braced_length(format) + 1;
            memcpy(buffer + used, "--", 2);
            used += as_flags ? 2 : 0;
        } else if (in_name != 1) {
            buffer[used++] = (char)(in_name > 0 && !as_flags && *format == '-' ? ' ' : *format);
            in_name -= in_name > 0;
        } else {
            in_name = 0;
        }
    }
    buffer[used] = '\0';
}

static void spell_flags(const char *format, char *buffer, size_t buffer_bytes) {
    respell(format, format + strlen(format), true, buffer, buffer_bytes);
}

ww_status ww_fail(ww_error *error, ww_status status, const char *format, ...) {
    if (error) {
        char spelt[sizeof error->message] = "";
        spell_flags(format, spelt, sizeof spelt);
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(error->message, sizeof error->message, spelt, arguments);
        va_end(arguments);
        error->status = status;
    }
    return status;
}

ww_status ww_fail_memory(ww_error *error) {
    return ww_fail(error, WW_NO_MEMORY, "out of memory; try fewer {hexes} or a smaller {width}");
}

// Where the first later clause that names an option begins, or else the end.
static const char *start_of_advice(const char *format) {
    const char *clause = strstr(format, "; ");
    const char *option = clause ? first_option(clause) : NULL;
    while (option && strstr(clause + 1, "; ") && strstr(clause + 1, "; ") < option) {
        clause = strstr(clause + 1, "; ");
    }
    return option ? clause : format + strlen(format);
}

static void drop_last_remark(ww_notes *notes) {
    for (int i = notes->count - 1; i >= 0; i--) {
        if (notes->all[i].severity == WW_REMARK) {
            notes->count--;
            memmove(&notes->all[i], &notes->all[i + 1], (notes->count - i) * sizeof *notes->all);
            return;
        }
    }
}

void ww_copy_note(ww_notes *notes, const ww_kept_note *note) {
    for (int i = 0; notes && i < notes->count; i++) {
        if (strcmp(notes->all[i].line, note->line) == 0) {
            return;
        }
    }
    if (notes && note->severity == WW_WARNING && notes->count == WW_MOST_NOTES) {
        drop_last_remark(notes);
    }
    if (notes && notes->count < WW_MOST_NOTES) {
        notes->all[notes->count++] = *note;
    }
}

WW_VPRINTF(3)
static void add_note(ww_notes *notes, ww_severity severity, const char *format, va_list arguments) {
    ww_kept_note note = {.severity = severity};
    const char *option = first_option(format);
    if (option) {
        (void)snprintf(note.option, sizeof note.option, "%.*s", (int)braced_length(option),
                       option + 1);
    }
    char spelt[WW_NOTE_BYTES] = "";
    va_list again;
    va_copy(again, arguments);
    respell(format, start_of_advice(format), false, spelt, sizeof spelt);
    (void)vsnprintf(note.text, sizeof note.text, spelt, again);
    va_end(again);

    (void)snprintf(spelt, sizeof spelt, "%s", severity == WW_WARNING ? "warning: " : "");
    spell_flags(format, spelt, sizeof spelt);
    (void)vsnprintf(note.line, sizeof note.line, spelt, arguments);
    ww_copy_note(notes, &note);
}

void ww_remark(ww_notes *notes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_note(notes, WW_REMARK, format, arguments);
    va_end(arguments);
}

void ww_warn(ww_notes *notes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_note(notes, WW_WARNING, format, arguments);
    va_end(arguments);
}
