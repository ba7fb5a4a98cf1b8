// A text file that gives the height of each colour of a banded map.
#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/units.h"
#include "formats/formats.h"

enum {
    MOST_NUMBERS = 6,
    MOST_COLUMNS = 31,
    HEX_DIGITS = 6,
    NO_COLOUR = -1,
};

static const char separators[] = " \t,;=:|\"()";
static const float lowest_land_m = 1;

// What one line holds. Any other word is a label.
typedef struct line_parts {
    int rgb, named_rgb;
    ww_text numbers[MOST_NUMBERS];
    int count;
    int before_equals; // how many numbers; -1 without the sign
    double m_per_unit; // 0 if none is named
    bool sea, no_data, bad_colour, bad_number;
    char columns[MOST_COLUMNS + 1]; // that a heading names: r, g, b, h for the height, or ?
} line_parts;

typedef struct key_reader {
    ww_height_key *key;
    double m_per_unit;
    bool height_last; // of four numbers; gdaldem has it first
    bool names_sea[WW_MOST_KEY_COLOURS];
} key_reader;

static double m_per_unit_of(ww_text word) {
    if (ww_text_is_any(word, "ft|feet|foot|'|height_ft|elevation_ft")) {
        return WW_M_PER_FOOT;
    }
    if (ww_text_is(word, "km")) {
        return 1000;
    }
    return ww_text_is_any(word, "m|metre|metres|meter|meters") ? 1 : 0;
}

static void take_number(ww_text word, line_parts *parts) {
    ww_text digits = word;
    while (digits.length > 0 && !g_ascii_isdigit(digits.start[digits.length - 1])) {
        digits.length--;
    }
    const ww_text unit = {word.start + digits.length, word.length - digits.length};
    double number = 0;
    if (parts->count == MOST_NUMBERS || !ww_parse_number(digits, &number) ||
        (unit.length > 0 && m_per_unit_of(unit) == 0)) {
        parts->bad_number = true;
        return;
    }
    parts->m_per_unit = unit.length > 0 ? m_per_unit_of(unit) : parts->m_per_unit;
    parts->numbers[parts->count++] = digits;
}

static void take_word(ww_text word, line_parts *parts) {
    int rgb = 0;
    const bool is_colour = ww_parse_colour(word, &rgb);
    const bool is_signed = strchr("+-.", word.start[0]) && word.length > 1;
    if (word.start[0] == '#' || (is_colour && word.length == HEX_DIGITS && parts->rgb < 0)) {
        parts->bad_colour = parts->bad_colour || !is_colour || parts->rgb >= 0;
        parts->rgb = is_colour ? rgb : parts->rgb;
    } else if (g_ascii_isdigit(word.start[is_signed])) {
        take_number(word, parts);
    } else if (m_per_unit_of(word) > 0) {
        parts->m_per_unit = m_per_unit_of(word);
    } else if (ww_text_is_any(word, "sea|ocean|water")) {
        parts->sea = true;
    } else if (ww_text_is_any(word, "nv|nodata")) {
        parts->no_data = true;
    } else if (is_colour && word.length > 3) {
        parts->named_rgb = rgb;
    }
}

// A # that stands alone or begins a word starts a remark, unless that word is meant as a colour.
static bool starts_remark(ww_text word, const line_parts *parts) {
    int rgb = 0;
    bool has_digit = false;
    for (size_t i = 0; i < word.length; i++) {
        has_digit = has_digit || g_ascii_isdigit(word.start[i]);
    }
    return g_str_has_prefix(word.start, "//") ||
           (word.start[0] == '#' &&
            (parts->rgb >= 0 || !(has_digit || ww_parse_colour(word, &rgb))));
}

static void take_column(ww_text word, line_parts *parts) {
    static const char *const names[] = {
        "r|red", "g|green", "b|blue",
        "height|height_m|height_ft|elevation|elevation_m|elevation_ft|altitude|z|value"};
    size_t index = 0;
    while (index < G_N_ELEMENTS(names) && !ww_text_is_any(word, names[index])) {
        index++;
    }
    ww_append(parts->columns, sizeof parts->columns, "%c", "rgbh?"[index]);
}

static line_parts split_line(ww_text line) {
    line_parts parts = {NO_COLOUR, NO_COLOUR, .before_equals = -1};
    while (line.length > 0) {
        const ww_text word = ww_take_until(&line, separators);
        if (word.length > 0 && starts_remark(word, &parts)) {
            break;
        }
        if (word.length > 0) {
            take_column(word, &parts);
            take_word(word, &parts);
        }
        const char mark = word.start[word.length];
        parts.before_equals = mark == '=' || mark == ':' ? parts.count : parts.before_equals;
    }
    return parts;
}

static double value_of(ww_text number) {
    double value = 0;
    (void)ww_parse_number(number, &value);
    return value;
}

static int colour_of(const ww_text numbers[3]) {
    int rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        const double value = value_of(numbers[channel]);
        if (value < 0 || value > UINT8_MAX || value != floor(value)) {
            return NO_COLOUR;
        }
        rgb = rgb << 8 | (int)value;
    }
    return rgb;
}

// Takes a colour written as three numbers out of the line's numbers.
static void take_channels(line_parts *parts, bool height_last) {
    if (parts->before_equals == 2) { // a height with a mark of thousands
        parts->rgb = parts->count == 5 ? colour_of(parts->numbers + 2) : NO_COLOUR;
        parts->count = 2;
        return;
    }
    const bool colour_first = parts->count == 3 || parts->before_equals == 3 ||
                              (parts->before_equals != 1 && height_last);
    parts->rgb = colour_of(parts->numbers + !colour_first);
    if (colour_first) {
        parts->count -= 3;
        memmove(parts->numbers, parts->numbers + 3, (size_t)parts->count * sizeof(ww_text));
    } else {
        parts->count = 1; // a fifth number is gdaldem's opacity
    }
}

// Returns what is wrong, or NULL. No height is given to a thousandth, so 1,500 is 1500.
static const char *find_height(const line_parts *parts, double *height) {
    const ww_text first = parts->numbers[0];
    const ww_text second = parts->numbers[1];
    *height = parts->count > 0 ? value_of(first) : 0;
    if (parts->count == 0) {
        return parts->sea ? NULL : "has no height";
    }
    if (parts->count == 1 && first.start[first.length] == ')') {
        return "has a height in brackets, which may mean a minus";
    }
    if (parts->count == 1) {
        const bool thousands = first.length > 4 && first.start[first.length - 4] == '.' &&
                               *height != floor(*height) && fabs(*height) >= 1 &&
                               fabs(*height) < WW_HIGHEST_PEAK_M / 1000.0;
        return thousands && parts->m_per_unit <= 1 ? "has a point that may mark thousands" : NULL;
    }
    const char mark = first.start[first.length];
    if (parts->count > 2 || second.start != first.start + first.length + 1 ||
        !(mark == ',' || (mark == ' ' && second.length == 3))) {
        return "has more than one height";
    }
    if (second.length < 3 || strspn(second.start, "0123456789") != 3) {
        return "has a decimal comma, or more than one height";
    }
    *height = 1000 * *height + copysign(value_of(second), *height);
    return NULL;
}

static const char *add_colour(key_reader *reader, uint32_t rgb, double height_m, bool names_sea) {
    ww_height_key *key = reader->key;
    if (fabs(height_m) > WW_HIGHEST_PEAK_M) {
        return "has a height past the limit of 25,000 m";
    }
    for (int i = 0; i < key->count; i++) {
        if (key->rgb[i] == rgb) {
            const bool agrees =
                key->height_m[i] == (float)height_m || (key->height_m[i] <= 0 && height_m <= 0);
            return agrees ? NULL : "gives an earlier colour another height";
        }
    }
    if (key->count == WW_MOST_KEY_COLOURS) {
        return "is past the limit of 255 colours";
    }
    reader->names_sea[key->count] = names_sea;
    key->rgb[key->count] = rgb;
    key->height_m[key->count++] = (float)height_m;
    return NULL;
}

// Three numbers are always read as red, green and blue.
static const char *read_heading(key_reader *reader, const line_parts *parts) {
    const char *columns = parts->columns;
    const char *red = strstr(columns, "rgb");
    reader->m_per_unit = parts->m_per_unit > 0 ? parts->m_per_unit : reader->m_per_unit;
    reader->height_last = reader->height_last || columns[0] == 'r' || (red && strchr(red, 'h'));
    return strchr(columns, 'h') && strchr(columns, 'r') && strchr(columns, 'g') &&
                   strchr(columns, 'b') && !red
               ? "has columns that are not in the order red, green, blue"
               : NULL;
}

static const char *read_line(key_reader *reader, ww_text line) {
    line_parts parts = split_line(line);
    if (parts.no_data) {
        return NULL; // gdaldem's colour for gaps, which it leaves transparent
    }
    const bool has_channels = parts.rgb < 0 && parts.count >= 3;
    const bool is_named = parts.named_rgb >= 0 && (parts.count > 0 || parts.sea);
    if (parts.rgb < 0 && !has_channels && !is_named && !parts.bad_colour) {
        if (reader->key->count > 0) {
            return parts.count > 0 || parts.sea || parts.bad_number ? "has no colour" : NULL;
        }
        return read_heading(reader, &parts);
    }
    if (has_channels) {
        take_channels(&parts, reader->height_last);
    } else if (parts.rgb < 0) {
        parts.rgb = parts.named_rgb;
    }
    if (parts.rgb < 0 || parts.bad_colour) {
        return "has a colour that cannot be read";
    }
    parts.m_per_unit = parts.m_per_unit > 0 ? parts.m_per_unit : reader->m_per_unit;
    double height = 0;
    const char *fault = parts.bad_number ? "has a height that is not one number in m or ft"
                                         : find_height(&parts, &height);
    return fault ? fault
                 : add_colour(reader, (uint32_t)parts.rgb, height * parts.m_per_unit,
                              parts.sea && height <= 0);
}

// Beside a colour that is called sea, one at height 0 is the lowest land.
static void lift_lowland(const key_reader *reader) {
    ww_height_key *key = reader->key;
    const bool names_sea = memchr(reader->names_sea, true, (size_t)key->count) != NULL;
    for (int i = 0; names_sea && i < key->count; i++) {
        if (key->height_m[i] == 0 && !reader->names_sea[i]) {
            key->height_m[i] = lowest_land_m;
        }
    }
}

// Returns the number of the first bad line, or 0.
static int read_lines(const char *text, bool height_last, ww_height_key *key, const char **fault) {
    key_reader reader = {key, 1, height_last, {0}};
    key->count = 0;
    int number = 1;
    for (ww_text rest = {text, strlen(text)}, line; ww_next_line(&rest, &line); number++) {
        *fault = read_line(&reader, line);
        if (*fault) {
            return number;
        }
    }
    lift_lowland(&reader);
    return 0;
}

ww_status ww_decode_height_key(const ww_file *file, ww_height_key *key, ww_error *error) {
    static const char remedy[] = "write lines such as '#aabb00 = 1500 m' and '#0000ff = sea'";
    ww_text text;
    WW_TRY(ww_typed_text(file, "a key of colours and heights", &text, error));
    // This makes plain digits and spaces of wide and thin ones.
    g_autofree char *lines = g_utf8_normalize(text.start, (gssize)text.length, G_NORMALIZE_NFKC);
    ww_plain_typography(lines);
    const char *fault = NULL;
    const int bad_line = read_lines(lines, false, key, &fault);
    if (bad_line > 0 && read_lines(lines, true, key, &(const char *){NULL}) > 0) {
        return ww_fail(error, WW_BAD_FILE, "line %d of '%s' %s; %s", bad_line, file->name, fault,
                       remedy);
    }
    return key->count >= 2 ? WW_OK
                           : ww_fail(error, WW_BAD_FILE, "'%s' gives fewer than two colours; %s",
                                     file->name, remedy);
}
