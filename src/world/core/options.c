// Reading options as users type them.
#include "world/core/options.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"

enum {
    MOST_NUMBERS = 2 * WW_MOST_SEA_POINTS
};

// The letters that may end a number of this range, the positive one first; or NULL.
static const char *hemispheres_of(const ww_range *range) {
    if (!range->unit) {
        return NULL;
    }
    return strcmp(range->unit, "degrees north") == 0  ? "NS"
           : strcmp(range->unit, "degrees east") == 0 ? "EW"
                                                      : NULL;
}

static bool is_along(const ww_range *range, const char *hemispheres) {
    return hemispheres_of(range) && hemispheres_of(range)[0] == hemispheres[0];
}

bool ww_is_length(const ww_range *range) {
    return range->unit && (strcmp(range->unit, "m") == 0 || strcmp(range->unit, "km") == 0);
}

static bool has_thousands(const ww_range *range) {
    return range->high > 1000;
}

static bool has_comma_between_digits(const char *value) {
    for (const char *comma = strchr(value, ','); comma; comma = strchr(comma + 1, ',')) {
        if (comma > value && isdigit((unsigned char)comma[-1]) &&
            isdigit((unsigned char)comma[1])) {
            return true;
        }
    }
    return false;
}

// Three or four numbers where as many are wanted are hardly two with decimals.
static bool may_have_decimal_comma(const ww_option *option, const char *value) {
    const int wanted = ww_option_number_count(option);
    int given = 1;
    for (const char *at = value; *at; at++) {
        given += *at == ',';
    }
    return wanted > 0 && !(wanted > 2 && given == wanted) && has_comma_between_digits(value);
}

static ww_status refuse(const ww_option *option, const char *value, const char *hint, bool as_key,
                        ww_error *error) {
    const char *dashes = as_key ? "" : "--";
    if (option->kind == WW_OPTION_SWITCH) {
        return ww_fail(error, WW_BAD_OPTION, "%s%s cannot be '%.80s'; give yes or no", dashes,
                       option->name, value);
    }
    if (option->kind >= WW_OPTION_TEXT) {
        return ww_fail(error, WW_BAD_OPTION, "%s%s is too long; keep it under %d bytes", dashes,
                       option->name, WW_TEXT_BYTES);
    }
    if (has_thousands(option->ranges) && ww_may_mark_thousands(ww_text_of(value))) {
        return ww_fail(error, WW_BAD_OPTION,
                       "%s%s cannot be '%.80s', as its point may mark thousands; leave the point "
                       "out, or add a 0 if it is a decimal point",
                       dashes, option->name, value);
    }
    char values[256];
    ww_option_describe_values(option, values, sizeof values);
    return ww_fail(
        error, WW_BAD_OPTION, "%s%s cannot be '%.80s'; %s%s%s %s: %s%s%s", dashes, option->name,
        value, as_key ? "write " : "give --", option->name, as_key ? " =" : "", option->placeholder,
        values, hint,
        may_have_decimal_comma(option, value)
            ? "; a comma separates numbers, so write decimals with a point, not a decimal comma"
            : "");
}

// Takes a unit of length off the end. Returns its size in the range's own unit, or 0 if the text
// has none or the range is of no length.
static double take_length_unit(ww_text *text, const ww_range *range) {
    static const struct {
        const char *words;
        double m, km;
    } units[] = {
        {"m|metre|metres|meter|meters", 1, 0.001},
        {"km|kilometre|kilometres|kilometer|kilometers", 1000, 1},
        {"ft|foot|feet", WW_M_PER_FOOT, WW_M_PER_FOOT / 1000},
        {"mi|mile|miles", 1000 * WW_KM_PER_MILE, WW_KM_PER_MILE},
    };
    size_t number_length = text->length;
    while (number_length > 0 && isalpha((unsigned char)text->start[number_length - 1])) {
        number_length--;
    }
    const ww_text word = {text->start + number_length, text->length - number_length};
    for (size_t i = 0; ww_is_length(range) && i < sizeof units / sizeof *units; i++) {
        if (ww_text_is_any(word, units[i].words)) {
            *text = ww_trim((ww_text){text->start, number_length});
            return range->unit[0] == 'm' ? units[i].m : units[i].km;
        }
    }
    return 0;
}

// Takes any other unit off the end, and returns what the number must be divided by.
static double take_unit(ww_text *text, const ww_range *range) {
    const bool percent = range->low == 0 && range->high == 1 && ww_take_suffix(text, "%");
    if (range->unit && !ww_take_suffix(text, range->unit) && strstr(range->unit, "degrees")) {
        (void)(ww_take_suffix(text, "°") || ww_take_suffix(text, "º"));
    }
    *text = ww_trim(*text);
    return percent ? 100 : 1;
}

static bool parse_in_range(ww_text text, const ww_range *range, double *number) {
    const int hemisphere =
        hemispheres_of(range) ? ww_take_hemisphere(&text, hemispheres_of(range)) : 0;
    const double length = take_length_unit(&text, range);
    const double divisor = ww_is_length(range) ? 1 : take_unit(&text, range);
    if ((has_thousands(range) && ww_may_mark_thousands(text)) || !ww_parse_number(text, number) ||
        (hemisphere != 0 && *number < 0)) {
        return false;
    }
    *number = (hemisphere < 0 ? -*number : *number) * (length > 0 ? length : 1) / divisor;
    return *number >= range->low && *number <= range->high;
}

static bool parse_whole(ww_text text, const ww_range *range, int *whole) {
    double number = 0;
    if (!parse_in_range(text, range, &number) || number != floor(number)) {
        return false;
    }
    *whole = (int)number;
    return true;
}

static bool parse_month(ww_text text, const ww_option *option, int *month) {
    if (option->may_be_year && ww_text_is(text, "year")) {
        *month = WW_WHOLE_YEAR;
        return true;
    }
    for (int candidate = 1; candidate <= WW_MONTHS; candidate++) {
        if (text.length >= 3 && ww_text_begins(text, ww_month_name(candidate))) {
            *month = candidate;
            return true;
        }
    }
    return parse_whole(text, option->ranges, month);
}

static bool parse_choice(ww_text text, const char *const *choices, int *choice) {
    for (int i = 0; choices[i]; i++) {
        if (ww_text_is(text, choices[i])) {
            *choice = i;
            return true;
        }
    }
    return false;
}

// The length of the list's first number, and of the mark after it.
static size_t first_number(const ww_option *option, const char *list, size_t *mark_length) {
    const char *times = option->is_size ? strstr(list, "×") : NULL;
    const size_t length =
        times ? (size_t)(times - list) : strcspn(list, option->is_size ? ",xX" : ",");
    // As places are printed: 29°N 18°W.
    for (size_t i = 1; hemispheres_of(option->ranges) && i + 1 < length; i++) {
        if (list[i] == ' ' && strchr("NSEW", list[i - 1]) && isdigit((unsigned char)list[i + 1])) {
            *mark_length = 1;
            return i;
        }
    }
    *mark_length = times ? strlen("×") : list[length] != '\0';
    return length;
}

// Read as a pair, 10,5 would run east nearly all round the planet. It is far likelier to be 10.5.
static bool is_one_longitude(const ww_option *option, const char *value, const double *numbers) {
    const double likely_gap_deg = 90;
    return is_along(option->ranges, "EW") && value[strspn(value, "0123456789,")] == '\0' &&
           numbers[0] > numbers[1] && numbers[0] - numbers[1] < likely_gap_deg;
}

// What is wrong with a list of numbers, as a hint to end a message; NULL if nothing is.
static const char *parse_reals(const ww_option *option, const char *value, double *numbers) {
    const int count = ww_option_number_count(option);
    assert(count > 0);
    size_t mark_length = 0;
    for (int i = 0; i < count || i % count != 0 || mark_length > 0; i++) {
        const size_t length = first_number(option, value, &mark_length);
        if (mark_length > 0 && i == (int)(option->bytes / sizeof *numbers) - 1) {
            return " (too many numbers)";
        }
        if (!parse_in_range(ww_trim((ww_text){value, length}), &option->ranges[i % count],
                            &numbers[i])) {
            return "";
        }
        value += length + mark_length;
    }
    for (int i = 0; i + 1 < count; i += 2) {
        if (is_along(&option->ranges[i], "NS") && is_along(&option->ranges[i + 1], "NS") &&
            numbers[i] >= numbers[i + 1]) {
            return " (the southern latitude comes first, and must be the lesser)";
        }
        if (is_along(&option->ranges[i], "EW") &&
            (numbers[i] == numbers[i + 1] || numbers[i + 1] - numbers[i] > 360 ||
             numbers[i + 1] - numbers[i] <= -360)) {
            return " (the longitudes must differ, by at most 360)";
        }
    }
    return NULL;
}

static const char *read_reals(const ww_option *option, const char *value, double *numbers) {
    for (size_t i = 0; i < option->bytes / sizeof *numbers; i++) {
        numbers[i] = NAN;
    }
    if (!value || (option->may_be_random && ww_text_is(ww_text_of(value), "random"))) {
        return NULL;
    }
    const char *hint = parse_reals(option, value, numbers);
    return !hint && is_one_longitude(option, value, numbers)
               ? " (if it does go nearly all round, put E after each)"
               : hint;
}

static const char *read_length(const ww_option *option, const char *value, double *km) {
    ww_text text = ww_text_of(value ? value : "");
    const double unit_km = take_length_unit(&text, option->ranges);
    *km = unit_km > 0 && ww_parse_number(text, km) ? *km * unit_km : NAN;
    const bool fits = *km >= option->ranges[0].low && *km <= option->ranges[0].high;
    return !value || fits ? NULL : ", with its unit, such as 6mi or 7.5km";
}

static const char *read_whole(const ww_option *option, const char *value, int *whole) {
    _Static_assert(sizeof(ww_layer) == sizeof(int), "choices are stored as ints");
    *whole = WW_NOT_GIVEN;
    if (!value) {
        return NULL;
    }
    const ww_text text = ww_text_of(value);
    switch (option->kind) {
    case WW_OPTION_WHOLE:
        return parse_whole(text, option->ranges, whole) ? NULL : ", as a whole number";
    case WW_OPTION_COLOUR:
        return ww_parse_colour(text, whole) ? NULL : "";
    case WW_OPTION_MONTH:
        return parse_month(text, option, whole) ? NULL : "";
    default:
        return parse_choice(text, option->choices, whole) ? NULL : "";
    }
}

bool ww_parse_switch(const char *value, bool *on) {
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    int word = 0;
    const bool known = !value || parse_choice(ww_text_of(value), words, &word);
    *on = word % 2 == 1;
    return known;
}

typedef union any_value {
    bool on;
    int whole;
    double reals[MOST_NUMBERS];
    const char *text;
} any_value;

// Returns NULL, or what is wrong, as a hint to end a message.
static const char *read_value(const ww_option *option, const char *typed, any_value *value) {
    typed = typed ? typed : option->default_value;
    switch (option->kind) {
    case WW_OPTION_SWITCH:
        return ww_parse_switch(typed, &value->on) ? NULL : "";
    case WW_OPTION_REALS:
        return read_reals(option, typed, value->reals);
    case WW_OPTION_LENGTH:
        return read_length(option, typed, value->reals);
    case WW_OPTION_TEXT:
    case WW_OPTION_PATH:
        value->text = typed ? typed : "";
        return strlen(value->text) < WW_TEXT_BYTES ? NULL : "";
    default:
        return read_whole(option, typed, &value->whole);
    }
}

// Also passes on what several stages need.
static void store(ww_options *options, const ww_option *option, const void *value,
                  ww_origin origin) {
    memmove((char *)options + option->offset, value, option->bytes);
    options->origins[ww_option_index(option)] = (uint8_t)origin;
    options->terrain.radius_km = options->planet.radius_km;
    options->terrain.seed = options->planet.seed;
    options->terrain.units = options->scene.units;
    options->terrain.from_projection = options->import.input_projection != WW_INPUT_EQUIRECTANGULAR;
    options->terrain.from_height_key = options->import.height_key[0] != '\0';
    options->scene.has_background = options->background[0] != '\0' || options->over_picture;
    options->import.terrain = options->terrain;
}

ww_status ww_set_option(ww_options *options, const ww_option *option, const char *value,
                        ww_origin origin, ww_error *error) {
    any_value read = {0};
    const char *hint = read_value(option, value, &read);
    if (hint && value) {
        return refuse(option, value, hint, origin == WW_FROM_PROJECT, error);
    }
    store(options, option, &read, value ? origin : WW_FROM_DEFAULT);
    return WW_OK;
}

ww_options ww_default_options(void) {
    ww_options options = {.import.height_key = "", .background = ""};
    WW_EACH_OPTION(option) {
        (void)ww_set_option(&options, option, NULL, WW_FROM_DEFAULT, NULL);
    }
    return options;
}

void ww_copy_option(ww_options *to, const ww_options *from, const ww_option *option) {
    store(to, option, (const char *)from + option->offset, ww_origin_of(from, option));
}

static bool holds(const ww_options *options, const ww_option *option, const void *value) {
    return option->kind >= WW_OPTION_TEXT
               ? strcmp(*ww_option_text(options, option), *(const char *const *)value) == 0
               : memcmp((const char *)options + option->offset, value, option->bytes) == 0;
}

bool ww_same_option(const ww_options *one, const ww_options *other, const ww_option *option) {
    return holds(one, option, (const char *)other + option->offset);
}

bool ww_option_is_default(const ww_option *option, const ww_options *options) {
    any_value usual = {0};
    (void)read_value(option, NULL, &usual);
    return holds(options, option, &usual);
}

ww_status ww_parse_place(const char *name, const char *value, ww_lat_lon *place, ww_error *error) {
    ww_option like_centre = *ww_option_named("centre");
    like_centre.name = name;
    double degrees[2] = {0};
    const char *hint = read_reals(&like_centre, value, degrees);
    *place = (ww_lat_lon){degrees[0], degrees[1]};
    return hint ? refuse(&like_centre, value, hint, false, error) : WW_OK;
}

struct ww_kept_text {
    struct ww_kept_text *older;
    char text[];
};

const char *ww_keep_text(ww_texts *texts, const char *text) {
    struct ww_kept_text *kept = texts->newest;
    while (kept && strcmp(kept->text, text) != 0) {
        kept = kept->older;
    }
    if (!kept && (kept = ww_arena_alloc(&texts->arena, 1, sizeof *kept + strlen(text) + 1))) {
        memcpy(kept->text, text, strlen(text) + 1);
        kept->older = texts->newest;
        texts->newest = kept;
    }
    return kept ? kept->text : NULL;
}
