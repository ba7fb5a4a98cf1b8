// Reading what people type: the same in every locale, in any letter case, with stray spaces, and
// with the no-break spaces, dashes and curly quotes that word processors and web pages put in.
// Options, projects, tables and keys are all cut into lines, cells and values here.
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
bool ww_text_is_any(ww_text text, const char *words); // of those between bars: "ft|feet"
bool ww_text_begins(ww_text text, const char *word);  // whether the word starts with the text

// Each drops the word, in any letter case, from that end of the text if it is there.
bool ww_take_prefix(ww_text *text, const char *word);
bool ww_take_suffix(ww_text *text, const char *word);

// Takes the next line, untrimmed and without its ending: LF, CR or both. False after the last.
bool ww_next_line(ww_text *rest, ww_text *line);

// Takes the text up to the first of the marks, which are UTF-8 characters, and drops that mark.
ww_text ww_take_until(ww_text *rest, const char *marks);

// Takes off a pair of quotes, single or double, straight or curly, if the text has one round it.
bool ww_take_quotes(ww_text *text);

// Takes a letter of "NS" or "EW" off either end. Returns 1 for the first, -1 for the second, or 0.
int ww_take_hemisphere(ww_text *text, const char *letters);

// Turns a string's no-break spaces and typographic minus signs into plain ones.
void ww_plain_typography(char *string);

// A spreadsheet's text. Set the first two to start.
typedef struct ww_csv {
    ww_text rest;
    char separator;
    int lines_read;
    int line;        // on which the last row began, from 1
    bool open_quote; // whether the text ended inside the last row's quotes
} ww_csv;

// Takes a row, and puts its cells in `cells` as one string after another, without quotes or the
// spaces round them. That needs a byte more than `rest`. Returns the count, less empty last ones.
int ww_take_row(ww_csv *csv, char *cells);

// Accepts a finite decimal number such as -1.5 or 2e3, and nothing after it. The second also takes
// a decimal comma, for places where a comma parts nothing.
bool ww_parse_number(ww_text text, double *number);
bool ww_parse_decimal(ww_text text, double *number);

// Accepts -33.5, 33.5S, S 33,5 or 33°30'S, where `hemispheres` is "NS"; it is "" for a plain angle.
bool ww_parse_degrees(ww_text text, const char *hemispheres, double *degrees);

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
    WW_WORDS_BYTES = 256
};

typedef struct ww_words {
    char text[WW_WORDS_BYTES];
} ww_words;

ww_words ww_words_of(const char *format, ...) WW_PRINTF(1);

#endif
