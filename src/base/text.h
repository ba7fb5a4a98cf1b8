// Reading what people type: the same in every locale, in any letter case, with stray spaces.
#ifndef WW_BASE_TEXT_H
#define WW_BASE_TEXT_H

#include <stddef.h>

#include "base/error.h"

// A stretch of someone else's string.
typedef struct ww_text {
    const char *start;
    size_t length;
} ww_text;

// Both leave out the spaces at either end.
ww_text ww_trim(ww_text text);
ww_text ww_text_of(const char *string);

bool ww_starts_with(ww_text text, const char *start); // byte for byte
ww_text ww_without_byte_order_mark(ww_text text);

bool ww_text_is(ww_text text, const char *word);
bool ww_text_begins(ww_text text, const char *word); // whether the word starts with the text

// Each drops the word, in any letter case, from that end of the text if it is there.
bool ww_take_prefix(ww_text *text, const char *word);
bool ww_take_suffix(ww_text *text, const char *word);

// Accepts a finite decimal number such as -1.5 or 2e3, and nothing after it.
bool ww_parse_number(ww_text text, double *number);

// Appends a short form of a finite number that ww_parse_number() reads back exactly.
void ww_append_number(char *buffer, size_t buffer_bytes, double number);

// Whether it reads like 4.500, in which half the world takes the point to mark thousands.
bool ww_may_mark_thousands(ww_text text);

// Accepts #rrggbb or #rgb with or without the #, three numbers such as 40,90,200, or a plain name.
bool ww_parse_colour(ww_text text, int *rgb);

// How many letters must be added, dropped or changed to make the word.
int ww_spelling_distance(ww_text text, const char *word);

// Takes as many whole words as fit in `columns`, and at least one.
ww_text ww_take_line(const char **paragraph, size_t columns);

// Adds to the string in `buffer` as much as fits.
void ww_append(char *buffer, size_t buffer_bytes, const char *format, ...) WW_PRINTF(3);

enum {
    WW_LABEL_BYTES = 256
};

typedef struct ww_label {
    char text[WW_LABEL_BYTES];
} ww_label;

ww_label ww_label_of(const char *format, ...) WW_PRINTF(1);

#endif
