// JSON, read where it lies. Text that is no JSON gives empty values, and never a fault.
#include <string.h>

#include "formats/azgaar/save.h"

static ww_text take_bytes(ww_text *rest, size_t kept, size_t dropped) {
    const ww_text taken = {rest->start, kept};
    const size_t used = kept + dropped < rest->length ? kept + dropped : rest->length;
    *rest = (ww_text){rest->start + used, rest->length - used};
    return taken;
}

ww_text ww_skim_until(ww_text *rest, char separator) {
    const char *found = memchr(rest->start, separator, rest->length);
    return take_bytes(rest, found ? (size_t)(found - rest->start) : rest->length, 1);
}

// Where the first comma, colon or closing bracket stands that belongs to no string or inner value.
static size_t end_of_item(ww_text text) {
    size_t depth = 0;
    for (size_t at = 0; at < text.length; at++) {
        const char letter = text.start[at];
        if (letter == '"') {
            for (at++; at < text.length && text.start[at] != '"'; at++) {
                at += text.start[at] == '\\';
            }
        } else if (letter == '[' || letter == '{') {
            depth++;
        } else if (letter == ']' || letter == '}') {
            if (depth-- == 0) {
                return at;
            }
        } else if (depth == 0 && (letter == ',' || letter == ':')) {
            return at;
        }
    }
    return text.length;
}

ww_text ww_skim_item(ww_text *items) {
    return ww_trim(take_bytes(items, end_of_item(*items), 1));
}

static ww_text inside(ww_text value, const char *opening) {
    const bool opens = ww_starts_with(value, opening);
    return (ww_text){value.start + opens, opens ? value.length - 1 : 0};
}

ww_text ww_skim_items(ww_text value) {
    return inside(value, "[");
}

bool ww_brackets_close(ww_text text) {
    const bool is_array = ww_starts_with(text, "[");
    ww_text rest = inside(text, is_array ? "[" : "{");
    for (size_t end = end_of_item(rest); end < rest.length; end = end_of_item(rest)) {
        if (rest.start[end] != ',' && rest.start[end] != ':') {
            return end + 1 == rest.length && rest.start[end] == (is_array ? ']' : '}');
        }
        (void)take_bytes(&rest, end, 1);
    }
    return false;
}

static ww_text unquoted(ww_text value) {
    const bool quoted =
        value.length >= 2 && value.start[0] == '"' && value.start[value.length - 1] == '"';
    return quoted ? (ww_text){value.start + 1, value.length - 2} : value;
}

static ww_text member(ww_text object, ww_text wanted) {
    ww_text rest = inside(object, "{");
    while (rest.length > 0) {
        const ww_text key = unquoted(ww_skim_item(&rest));
        const ww_text value = ww_skim_item(&rest);
        if (key.length == wanted.length && memcmp(key.start, wanted.start, key.length) == 0) {
            return value;
        }
    }
    return rest;
}

ww_text ww_skim_to(ww_text object, const char *path) {
    for (ww_text keys = ww_text_of(path); keys.length > 0;) {
        object = member(object, ww_skim_until(&keys, '.'));
    }
    return object;
}

double ww_skim_number(ww_text value) {
    double number = 0;
    return ww_parse_number(ww_trim(unquoted(value)), &number) ? number : NAN;
}

double ww_skim_number_at(ww_text object, const char *path) {
    return ww_skim_number(ww_skim_to(object, path));
}

ww_point ww_skim_point(ww_text pair) {
    ww_text items = ww_skim_items(pair);
    const double x = ww_skim_number(ww_skim_item(&items));
    return (ww_point){x, ww_skim_number(ww_skim_item(&items))};
}

size_t ww_count_items(ww_text items) {
    size_t count = 0;
    while (items.length > 0) {
        count += ww_skim_item(&items).length > 0;
    }
    return count;
}

size_t ww_count_letter(ww_text text, char letter) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += text.start[i] == letter;
    }
    return count;
}

ww_words ww_clean_name(ww_text name) {
    ww_words clean = {""};
    const char *valid_end = NULL;
    name = ww_trim(name);
    (void)g_utf8_validate_len(name.start, MIN(name.length, sizeof clean.text - 1), &valid_end);
    for (int i = 0; name.start + i < valid_end; i++) {
        clean.text[i] = g_ascii_iscntrl(name.start[i]) ? ' ' : name.start[i];
    }
    return clean;
}

ww_words ww_skim_name(ww_text value) {
    const bool is_string = ww_starts_with(value, "\"") && value.length < WW_TEXT_BYTES;
    json_t *string =
        is_string ? json_loadb(value.start, value.length, JSON_DECODE_ANY, NULL) : NULL;
    const ww_words name = ww_clean_name(ww_text_of(string ? json_string_value(string) : ""));
    json_decref(string);
    return name;
}
