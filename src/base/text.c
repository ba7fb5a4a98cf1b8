#include "base/text.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_WORD = 63,
    LARGEST_EXPONENT = 9999,
};

static const char NO_BREAK_SPACE[] = "\u00a0"; // comes with text pasted from the web

static bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static void skip(ww_text *text, size_t bytes) {
    *text = (ww_text){text->start + bytes, text->length - bytes};
}

bool ww_take_prefix(ww_text *text, const char *word) {
    const size_t length = strlen(word);
    if (text->length < length || !ww_text_is((ww_text){text->start, length}, word)) {
        return false;
    }
    skip(text, length);
    return true;
}

bool ww_take_suffix(ww_text *text, const char *word) {
    const size_t length = strlen(word);
    if (text->length < length ||
        !ww_text_is((ww_text){text->start + text->length - length, length}, word)) {
        return false;
    }
    text->length -= length;
    return true;
}

ww_text ww_trim(ww_text text) {
    do {
        while (text.length > 0 && is_space(text.start[0])) {
            skip(&text, 1);
        }
        while (text.length > 0 && is_space(text.start[text.length - 1])) {
            text.length--;
        }
    } while (ww_take_prefix(&text, NO_BREAK_SPACE) || ww_take_suffix(&text, NO_BREAK_SPACE));
    return text;
}

ww_text ww_text_of(const char *string) {
    return ww_trim((ww_text){string, strlen(string)});
}

bool ww_text_begins(ww_text text, const char *word) {
    for (size_t i = 0; i < text.length; i++) {
        if (word[i] == '\0' || lower(text.start[i]) != lower(word[i])) {
            return false;
        }
    }
    return true;
}

bool ww_starts_with(ww_text text, const char *start) {
    return text.length >= strlen(start) && memcmp(text.start, start, strlen(start)) == 0;
}

ww_text ww_without_byte_order_mark(ww_text text) {
    static const char mark[] = "\xef\xbb\xbf";
    const size_t skipped = ww_starts_with(text, mark) ? strlen(mark) : 0;
    return (ww_text){text.start + skipped, text.length - skipped};
}

bool ww_text_is(ww_text text, const char *word) {
    return text.length == strlen(word) && ww_text_begins(text, word);
}

bool ww_text_is_any(ww_text text, const char *words) {
    for (ww_text rest = {words, strlen(words)}; rest.length > 0;) {
        const ww_text word = ww_take_until(&rest, "|");
        if (word.length == text.length && ww_text_begins(text, word.start)) {
            return true;
        }
    }
    return false;
}

static bool take_letter(ww_text *text, char letter) {
    const bool found = text->length > 0 && lower(text->start[0]) == letter;
    skip(text, found);
    return found;
}

static bool take_line_end(ww_text *text) {
    const bool carriage_return = take_letter(text, '\r');
    return take_letter(text, '\n') || carriage_return;
}

bool ww_next_line(ww_text *rest, ww_text *line) {
    *line = (ww_text){rest->start, 0};
    const bool found = rest->length > 0;
    for (; rest->length > 0 && !take_line_end(rest); line->length++) {
        skip(rest, 1);
    }
    return found;
}

static bool take_mark(ww_text *text, const char *marks) {
    for (size_t bytes = 0; *marks; marks += bytes) {
        for (bytes = 1; ((unsigned char)marks[bytes] & 0xc0) == 0x80;) {
            bytes++;
        }
        if (text->length >= bytes && memcmp(text->start, marks, bytes) == 0) {
            skip(text, bytes);
            return true;
        }
    }
    return false;
}

ww_text ww_take_until(ww_text *rest, const char *marks) {
    ww_text taken = {rest->start, 0};
    for (; rest->length > 0 && !take_mark(rest, marks); taken.length++) {
        skip(rest, 1);
    }
    return taken;
}

bool ww_take_quotes(ww_text *text) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < sizeof quotes / sizeof *quotes; i++) {
        ww_text inner = *text;
        if (ww_take_prefix(&inner, quotes[i][0]) && ww_take_suffix(&inner, quotes[i][1])) {
            *text = inner;
            return true;
        }
    }
    return false;
}

int ww_take_hemisphere(ww_text *text, const char *letters) {
    for (int side = 0; letters[side]; side++) {
        const char letter[] = {letters[side], '\0'};
        if (ww_take_suffix(text, letter) || ww_take_prefix(text, letter)) {
            *text = ww_trim(*text);
            return side ? -1 : 1;
        }
    }
    return 0;
}

// With a typographic minus, and the dash that word processors make of a hyphen.
static bool take_minus(ww_text *text) {
    return take_mark(text, "-\u2212\u2013");
}

// Takes a byte or a no-break space off a text that is not empty, and gives it plain.
static char take_plain_byte(ww_text *text) {
    if (take_mark(text, NO_BREAK_SPACE)) {
        return ' ';
    }
    skip(text, 1);
    return text->start[-1];
}

void ww_plain_typography(char *string) {
    for (ww_text rest = {string, strlen(string)}; rest.length > 0;) {
        *string++ = (char)(take_minus(&rest) ? '-' : take_plain_byte(&rest));
    }
    *string = '\0';
}

// Returns the end of what it has copied. Two quotes stand for one.
static char *take_quoted(ww_csv *csv, char *end) {
    ww_text *rest = &csv->rest;
    while (rest->length > 0) {
        if (take_letter(rest, '"') && (rest->length == 0 || rest->start[0] != '"')) {
            return end;
        }
        if (take_line_end(rest)) {
            csv->lines_read++;
            *end++ = rest->start[-1];
        } else {
            *end++ = take_plain_byte(rest);
        }
    }
    csv->open_quote = true;
    return end;
}

// Returns the cell's length. It leaves the separator or the line's ending.
static size_t take_cell(ww_csv *csv, char *cell) {
    ww_text *rest = &csv->rest;
    while (take_letter(rest, ' ')) {
    }
    char *end = take_letter(rest, '"') ? take_quoted(csv, cell) : cell;
    while (rest->length > 0 && !memchr((char[]){csv->separator, '\r', '\n'}, rest->start[0], 3)) {
        *end++ = take_plain_byte(rest);
    }
    const ww_text bare = ww_trim((ww_text){cell, (size_t)(end - cell)});
    memmove(cell, bare.start, bare.length);
    cell[bare.length] = '\0';
    return bare.length;
}

int ww_take_row(ww_csv *csv, char *cells) {
    csv->line = ++csv->lines_read;
    int filled = 0;
    for (int count = 1; count == 1 || take_letter(&csv->rest, csv->separator); count++) {
        const size_t length = take_cell(csv, cells);
        filled = length > 0 ? count : filled;
        cells += length + 1;
    }
    (void)take_line_end(&csv->rest);
    return filled;
}

static double take_sign(ww_text *text) {
    return !take_letter(text, '+') && take_minus(text) ? -1 : 1;
}

static ww_text take_digits(ww_text *text) {
    ww_text digits = {text->start, 0};
    for (; text->length > 0 && text->start[0] >= '0' && text->start[0] <= '9'; digits.length++) {
        skip(text, 1);
    }
    return digits;
}

static bool take_exponent(ww_text *text, int *exponent) {
    const int sign = (int)take_sign(text);
    const ww_text digits = take_digits(text);
    int size = 0;
    for (size_t i = 0; i < digits.length && size < LARGEST_EXPONENT; i++) {
        size = 10 * size + digits.start[i] - '0';
    }
    *exponent = sign * size;
    return digits.length > 0;
}

static bool parse_with(const char *decimal_marks, ww_text text, double *number) {
    if (text.length > LONGEST_WORD) {
        return false;
    }
    const double sign = take_sign(&text);
    const ww_text whole = take_digits(&text);
    const ww_text fraction =
        take_mark(&text, decimal_marks) ? take_digits(&text) : (ww_text){"", 0};
    int exponent = 0;
    if (whole.length + fraction.length == 0 ||
        (take_letter(&text, 'e') && !take_exponent(&text, &exponent)) || text.length > 0) {
        return false;
    }
    // strtod wants the locale's decimal mark, so it gets none: 23.44 becomes 2344e-2.
    char plain[2 * LONGEST_WORD] = "";
    ww_append(plain, sizeof plain, "%.*s%.*se%d", (int)whole.length, whole.start,
              (int)fraction.length, fraction.start, exponent - (int)fraction.length);
    *number = sign * strtod(plain, NULL);
    return isfinite(*number);
}

bool ww_parse_number(ww_text text, double *number) {
    return parse_with(".", text, number);
}

bool ww_parse_decimal(ww_text text, double *number) {
    return parse_with(".,", text, number);
}

bool ww_parse_degrees(ww_text text, const char *hemispheres, double *degrees) {
    static const char marks[] = " °º'\"′″’”";
    // The hemisphere may also stand before the last mark: 33S°.
    ww_text bare = {text.start, 0};
    while (text.length > 0) {
        const ww_text word = ww_take_until(&text, marks);
        bare.start = bare.length > 0 ? bare.start : word.start;
        bare.length =
            word.length > 0 ? (size_t)(word.start - bare.start) + word.length : bare.length;
    }
    const int hemisphere = ww_take_hemisphere(&bare, hemispheres);
    int count = 0; // of degrees, minutes and seconds
    double sign = 1;
    *degrees = 0;
    while (bare.length > 0) {
        const ww_text word = ww_trim(ww_take_until(&bare, marks));
        double number = 0;
        if (word.length == 0) {
            continue;
        }
        if (count == 3 || !ww_parse_decimal(word, &number) ||
            (count > 0 && (number < 0 || number >= 60))) {
            return false;
        }
        sign = count == 0 ? copysign(1, number) : sign;
        *degrees += fabs(number) / pow(60, count++);
    }
    const bool contrary = hemisphere != 0 && sign * *degrees < 0;
    *degrees *= hemisphere < 0 ? -1 : sign;
    return count > 0 && !contrary;
}

void ww_append_number(char *buffer, size_t buffer_bytes, double number) {
    char text[LONGEST_WORD + 1] = "";
    double read_back = NAN;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG && read_back != number; digits++) {
        char local[LONGEST_WORD + 1];
        (void)snprintf(local, sizeof local, "%.*g", digits, number);
        const size_t whole = strspn(local, "0123456789+-e");
        const char *fraction = local + whole + strcspn(local + whole, "0123456789");
        text[0] = '\0';
        ww_append(text, sizeof text, "%.*s%s%s", (int)whole, local, *fraction ? "." : "", fraction);
        (void)ww_parse_number(ww_text_of(text), &read_back);
    }
    ww_append(buffer, buffer_bytes, "%s", text);
}

bool ww_may_mark_thousands(ww_text text) {
    (void)take_sign(&text);
    const ww_text whole = take_digits(&text);
    return whole.length >= 1 && whole.length <= 3 && whole.start[0] != '0' &&
           take_letter(&text, '.') && take_digits(&text).length == 3;
}

static bool parse_hex_colour(ww_text text, int *rgb) {
    static const char digits[16] = "0123456789abcdef";
    (void)take_letter(&text, '#');
    if (text.length != 3 && text.length != 6) {
        return false;
    }
    *rgb = 0;
    for (size_t i = 0; i < 6; i++) {
        const char *digit = memchr(digits, lower(text.start[i * text.length / 6]), sizeof digits);
        if (!digit) {
            return false;
        }
        *rgb = *rgb << 4 | (int)(digit - digits);
    }
    return true;
}

static bool parse_channels(ww_text text, int *rgb) {
    *rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        double value = 0;
        if (!ww_parse_number(take_digits(&text), &value) || value > 255) {
            return false;
        }
        *rgb = *rgb << 8 | (int)value;
        text = ww_trim(text);
        if (channel < 2 && take_letter(&text, ',')) {
            text = ww_trim(text);
        }
    }
    return text.length == 0;
}

bool ww_parse_colour(ww_text text, int *rgb) {
    static const struct {
        const char *name;
        int rgb;
    } names[] = {{"black", 0}, {"white", 0xffffff}, {"blue", 0x0000ff}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (ww_text_is(text, names[i].name)) {
            *rgb = names[i].rgb;
            return true;
        }
    }
    return parse_hex_colour(text, rgb) || parse_channels(text, rgb);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// Levenshtein's distance, keeping one row of the table.
int ww_spelling_distance(ww_text text, const char *word) {
    const int length = (int)strlen(word);
    assert(length <= LONGEST_WORD);
    int row[LONGEST_WORD + 1] = {0};
    for (int j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < text.length; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            const int changed = diagonal + (lower(text.start[i]) != lower(word[j - 1]));
            diagonal = row[j];
            row[j] = least(changed, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

ww_text ww_take_line(const char **paragraph, size_t columns) {
    const char *start = *paragraph;
    size_t length = strcspn(start, " ");
    while (start[length] && length + 1 + strcspn(start + length + 1, " ") <= columns) {
        length += 1 + strcspn(start + length + 1, " ");
    }
    *paragraph += length + (start[length] == ' ');
    return (ww_text){start, length};
}

void ww_append(char *buffer, size_t buffer_bytes, const char *format, ...) {
    const size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(buffer + used, buffer_bytes - used, format, arguments);
    va_end(arguments);
}

ww_words ww_words_of(const char *format, ...) {
    ww_words label;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}
