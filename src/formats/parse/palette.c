// The user's own colours for biomes and Köppen classes. Typed lines, a spreadsheet's rows and
// GIMP's entries all hold one colour and one name, in either order. So the colour is found first,
// and the name among the fields that are left.
#include <glib.h>
#include <limits.h>
#include <string.h>

#include "formats/formats.h"

enum {
    CLASS_COUNT = WW_BIOME_COUNT + WW_KOPPEN_COUNT, // biomes come first
    LONGEST_LINE_BYTES = 1000,
    SLIP_LETTERS = 2, // a name within this of a class's was meant as one
};

// Three digits need their #, or they could be a row's number. A fourth channel is taken in, to be
// refused: it could be the first or the last.
static const char COLOUR_PATTERN[] =
    "#[0-9a-f]+\\b|(?<![\\w.+-])(?:\\d{1,3}(?:[ \\t,;]+\\d{1,3}\\b){2,}(?!\\.)|[0-9a-f]{6}\\b)";
static const char REMARK_PATTERN[] =
    "^(?:#(?![0-9a-f]{6}\\b)|;(?: |[^;]*$)|//|name:|[ \\t,;]*$|[\\d \\t]+untitled$)";

typedef struct reading {
    const char *name;
    GRegex *colour, *remark;
    int line, entries;
    int line_of[CLASS_COUNT];
    ww_class_colours colours;
    ww_error *error;
} reading;

static const char *class_name(int index) {
    return index < WW_BIOME_COUNT ? ww_biome_name(index) : ww_koppen_code(index - WW_BIOME_COUNT);
}

typedef struct guess {
    int index, slips;
    ww_text typed; // empty if the line has no words
} guess;

// "Hot_desert" and "hot - desert" are "hot desert".
static void tidy_names(char *line) {
    char *end = line;
    for (const char *at = g_strdelimit(line, "_-'()", ' '); *at; at++) {
        if (*at != ' ' || (end > line && end[-1] != ' ')) {
            *end++ = *at;
        }
    }
    *end = '\0';
}

static ww_text take_field(ww_text *fields) {
    return ww_trim(ww_take_until(fields, "=:,;\t#|"));
}

// The first field that names a class, or else the one that comes nearest.
static guess guess_class(ww_text fields) {
    guess best = {.slips = INT_MAX, .typed = {"", 0}};
    while (fields.length > 0) {
        const ww_text typed = take_field(&fields);
        const bool is_word = strspn(typed.start, "0123456789 ") < typed.length;
        for (int index = 0; is_word && index < CLASS_COUNT; index++) {
            // Any short word is within a few letters of a Köppen code.
            const bool plausible = index < WW_BIOME_COUNT || typed.length <= strlen("Cfbb");
            const int slips = plausible ? ww_spelling_distance(typed, class_name(index)) : INT_MAX;
            best = slips < best.slips ? (guess){index, slips, typed} : best;
        }
    }
    return best;
}

// Cuts the colour out of the line. Free it with g_free(); NULL if there is none.
static char *take_colour(const reading *file, char *line) {
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;
    if (!g_regex_match(file->colour, line, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, &start, &end)) {
        return NULL;
    }
    char *colour = g_strdelimit(g_strndup(line + start, end - start), ";,", ' ');
    memset(line + start, ',', end - start);
    return colour;
}

static bool find_named_colour(ww_text fields, int *rgb) {
    while (fields.length > 0) {
        const ww_text word = take_field(&fields);
        if (word.length > strlen("fff") && g_ascii_isalpha(word.start[0]) &&
            ww_parse_colour(word, rgb)) {
            return true;
        }
    }
    return false;
}

static ww_status choose(reading *file, int index, uint32_t rgb) {
    ww_chosen_colour *slot = index < WW_BIOME_COUNT ? &file->colours.biomes[index]
                                                    : &file->colours.koppen[index - WW_BIOME_COUNT];
    if (slot->chosen && slot->rgb != rgb) {
        return ww_fail(file->error, WW_BAD_FILE,
                       "'%s', line %d: %s has another colour on line %d; remove one of them",
                       file->name, file->line, class_name(index), file->line_of[index]);
    }
    *slot = (ww_chosen_colour){true, rgb};
    file->colours.koppen[WW_KOPPEN_SEA] = file->colours.biomes[WW_BIOME_SEA];
    file->line_of[index] = file->line;
    file->entries++;
    return WW_OK;
}

// Three numbers are always read as red, green and blue.
static ww_status check_heading(const reading *file, ww_text fields) {
    static const char *const channels[] = {"red", "green", "blue"};
    int last = 0;
    while (fields.length > 0) {
        const ww_text word = take_field(&fields);
        for (int channel = 0; word.length > 0 && channel < 3; channel++) {
            const bool named = ww_text_begins(word, channels[channel]);
            if (named && channel < last) {
                return ww_fail(file->error, WW_BAD_FILE,
                               "'%s', line %d: the columns are not in the order red, green, blue; "
                               "put them so",
                               file->name, file->line);
            }
            last = named ? channel : last;
        }
    }
    return WW_OK;
}

static ww_status read_entry(reading *file, char *line) {
    g_autofree char *colour = take_colour(file, line);
    tidy_names(line);
    const ww_text fields = ww_text_of(line);
    const guess name = guess_class(fields);
    const bool is_heading = file->entries == 0 && !colour &&
                            name.slips > (name.typed.length > strlen("Cfbb") ? SLIP_LETTERS : 0);
    if (is_heading) {
        return check_heading(file, fields);
    }
    if (name.typed.length == 0) {
        return ww_fail(
            file->error, WW_BAD_FILE,
            "'%s', line %d: no biome or Köppen class is named; write it as taiga = #336655",
            file->name, file->line);
    }
    if (name.slips > 0) {
        return ww_fail(file->error, WW_BAD_FILE,
                       "'%s', line %d: '%.*s' is no biome or Köppen class; did you mean '%s'?",
                       file->name, file->line, (int)name.typed.length, name.typed.start,
                       class_name(name.index));
    }
    int rgb = 0;
    if (colour ? !ww_parse_colour(ww_text_of(colour), &rgb) : !find_named_colour(fields, &rgb)) {
        return ww_fail(
            file->error, WW_BAD_FILE,
            "'%s', line %d: cannot read the colour of %s; write it as #336655, or as three "
            "numbers from 0 to 255",
            file->name, file->line, class_name(name.index));
    }
    return choose(file, name.index, (uint32_t)rgb);
}

static ww_status read_line(reading *file, ww_text typed) {
    if (typed.length > LONGEST_LINE_BYTES) {
        return ww_fail(file->error, WW_BAD_FILE,
                       "'%s', line %d: it is past the limit of %d letters; give each colour a line",
                       file->name, file->line, LONGEST_LINE_BYTES);
    }
    // This also makes a plain space of a no-break one.
    g_autofree char *line = g_utf8_normalize(typed.start, (gssize)typed.length, G_NORMALIZE_NFKC);
    g_strstrip(g_strdelimit(line, "\"", ' '));
    return g_regex_match(file->remark, line, 0, NULL) ? WW_OK : read_entry(file, line);
}

ww_status ww_decode_palette(const ww_file *file, ww_class_colours *colours, ww_error *error) {
    ww_text text;
    WW_TRY(ww_typed_text(file, "a palette", &text, error));
    const GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_RAW;
    g_autoptr(GRegex) colour = g_regex_new(COLOUR_PATTERN, flags, 0, NULL);
    g_autoptr(GRegex) remark = g_regex_new(REMARK_PATTERN, flags, 0, NULL);
    reading palette = {file->name, colour, remark, .error = error};
    for (ww_text line; ww_next_line(&text, &line);) {
        palette.line++;
        WW_TRY(read_line(&palette, line));
    }
    if (palette.entries == 0) {
        return ww_fail(
            error, WW_BAD_FILE,
            "'%s' gives no biome or Köppen class a colour; write lines such as taiga = #336655",
            file->name);
    }
    *colours = palette.colours;
    return WW_OK;
}
