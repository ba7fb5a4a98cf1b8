// Reporting to the caller: failures as a status with one line, assumptions as a list of notes.
//
// A format names an option in braces: "the map has no coast; set one with {sea-level}". The
// command's users then read --sea-level, and a window shows the note without that advice. Braces in
// the arguments are left alone, so a piece that names an option must be a part of the format
// itself.
#ifndef WW_BASE_ERROR_H
#define WW_BASE_ERROR_H

#include <stdarg.h>
#include <stddef.h>

#include "windwright.h"

#ifdef __MINGW32__ // where plain `printf` means Microsoft's, which is not the one that is linked
#define WW_PRINTF_STYLE __MINGW_PRINTF_FORMAT
#include <stdio.h>
#else
#define WW_PRINTF_STYLE printf
#endif
#define WW_PRINTF(index) __attribute__((format(WW_PRINTF_STYLE, index, (index) + 1)))
#define WW_VPRINTF(index) __attribute__((format(WW_PRINTF_STYLE, index, 0)))

// Fills `error`, if there is one, and returns `status`.
ww_status ww_fail(ww_error *error, ww_status status, const char *format, ...) WW_PRINTF(3);
ww_status ww_fail_memory(ww_error *error);

// Passes a failure on to the caller. Only for functions that hold nothing to free.
#define WW_TRY(call)                                                                               \
    do {                                                                                           \
        const ww_status tried = (call);                                                            \
        if (tried != WW_OK) {                                                                      \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

enum {
    WW_MOST_NOTES = 16,
    WW_NOTE_BYTES = 768,
    WW_OPTION_NAME_BYTES = 32,
};

typedef struct ww_kept_note {
    ww_severity severity;
    char option[WW_OPTION_NAME_BYTES]; // the first that it names; may be empty
    char text[WW_NOTE_BYTES];          // with no flag, and no clause that advises one
    char line[WW_NOTE_BYTES];          // as the command prints it
} ww_kept_note;

// Too large for the stack.
typedef struct ww_notes {
    int count;
    ww_kept_note all[WW_MOST_NOTES];
} ww_notes;

// A note that is already in the list, or finds it full or NULL, is left out. But a warning takes
// the place of a remark.
void ww_remark(ww_notes *notes, const char *format, ...) WW_PRINTF(2);
void ww_warn(ww_notes *notes, const char *format, ...) WW_PRINTF(2);
void ww_copy_note(ww_notes *notes, const ww_kept_note *note);

#endif
