// The keys and values of INI text with their line numbers, and the quotes and comments round a
// value.
#ifndef WW_IO_PROJECT_INI_LINES_H
#define WW_IO_PROJECT_INI_LINES_H

#include <glib.h>

#include "base/text.h"
#include "world/core/option_table.h"

typedef struct ww_ini_line {
    int number;
    char *key;   // in lower case, with dashes between its words and none before
    char *value; // NULL if the line has no =
} ww_ini_line;

// An array of ww_ini_line; sections mean nothing. `*bad_line` is the first line that is too long or
// has a broken heading, or 0.
GArray *ww_split_ini(const char *text, int *bad_line);

// The value without its quotes, or else without a comment after it. Free text has no comment.
ww_text ww_bare_value(const char *value, ww_option_kind kind);

#endif
