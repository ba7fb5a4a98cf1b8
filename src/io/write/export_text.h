// Titles and numbers as exports write them, the same in every locale.
#ifndef WW_IO_EXPORT_TEXT_H
#define WW_IO_EXPORT_TEXT_H

#include <glib.h>

#include "climate/world.h"

// One line of valid UTF-8 that XML can hold once escaped. Free it with g_free().
char *ww_export_title(const ww_world *world);

typedef struct ww_decimal {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} ww_decimal;

// With a point, 0 to 9 decimals, and no sign on a zero.
ww_decimal ww_decimal_of(double value, int decimals);

#endif
