// Words and numbers as files and messages hold them, the same in every locale.
#ifndef WW_IO_EXPORT_TEXT_H
#define WW_IO_EXPORT_TEXT_H

#include <glib.h>

#include "render/scene.h"

enum {
    WW_DEGREE_DECIMALS = 5 // about a metre
};

// One line of valid UTF-8 that XML can hold once escaped. Free it with g_free().
char *ww_printable_line(const char *text);

// The world's title as such a line, or else "Climate".
char *ww_export_title(const ww_scene *scene);

// To so many decimals, and with no sign on a zero.
double ww_rounded(double value, int decimals);

typedef struct ww_decimal {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} ww_decimal;

// With a point, 0 to 9 decimals, and no sign on a zero.
ww_decimal ww_decimal_of(double value, int decimals);

#endif
