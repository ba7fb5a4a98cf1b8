#include "world/core/options.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "world/core/option_table.h"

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

static ww_status refuse(const ww_option *option, const char *value, const char *hint,
                        ww_error *error) {
    char values[256];
    ww_option_describe_values(option, values, sizeof values);
    if (ww_range_has_thousands(option->ranges) && ww_may_mark_thousands(ww_text_of(value))) {
        return ww_fail(error, WW_BAD_OPTION,
                       "--%s cannot be '%.80s', as its point may mark thousands; leave the point "
                       "out, or add a 0 if it is a decimal point",
                       option->name, value);
    }
    const bool comma = may_have_decimal_comma(option, value);
    return ww_fail(
        error, WW_BAD_OPTION, "--%s cannot be '%.80s'; give --%s %s: %s%s%s", option->name, value,
        option->name, option->placeholder, values, hint,
        comma ? "; a comma separates numbers, so write decimals with a point, not a decimal comma"
              : "");
}

// Takes a hemisphere's letter off the end, and returns its sign, or 0 if there is none.
static int take_hemisphere(ww_text *text, ww_axis axis) {
    if (axis == WW_AXIS_NONE || text->length == 0) {
        return 0;
    }
    const ww_text last = {text->start + text->length - 1, 1};
    const int sign = ww_text_is(last, axis == WW_AXIS_LATITUDE ? "N" : "E") -
                     ww_text_is(last, axis == WW_AXIS_LATITUDE ? "S" : "W");
    if (sign != 0) {
        *text = ww_trim((ww_text){text->start, text->length - 1});
    }
    return sign;
}

// Takes a unit off the end, and returns what the number must be divided by.
static double take_unit(ww_text *text, const ww_range *range) {
    const bool percent = range->low == 0 && range->high == 1 && ww_take_suffix(text, "%");
    if (range->unit && !ww_take_suffix(text, range->unit) && strstr(range->unit, "degrees")) {
        (void)(ww_take_suffix(text, "°") || ww_take_suffix(text, "º"));
    }
    *text = ww_trim(*text);
    return percent ? 100 : 1;
}

static bool parse_in_range(ww_text text, const ww_range *range, double *number) {
    const int hemisphere = take_hemisphere(&text, range->axis);
    const double divisor = take_unit(&text, range);
    if ((ww_range_has_thousands(range) && ww_may_mark_thousands(text)) ||
        !ww_parse_number(text, number) || (hemisphere != 0 && *number < 0)) {
        return false;
    }
    *number = (hemisphere < 0 ? -*number : *number) / divisor;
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
    for (size_t i = 1; option->ranges[0].axis != WW_AXIS_NONE && i + 1 < length; i++) {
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
    return option->ranges[0].axis == WW_AXIS_LONGITUDE &&
           value[strspn(value, "0123456789,")] == '\0' && numbers[0] > numbers[1] &&
           numbers[0] - numbers[1] < likely_gap_deg;
}

// What is wrong with a list of numbers, as a hint to end a message; NULL if nothing is.
static const char *parse_reals(const ww_option *option, const char *value, double *numbers) {
    const int count = ww_option_number_count(option);
    assert(count > 0);
    size_t mark_length = 0;
    for (int i = 0; i < count || i % count != 0 || mark_length > 0; i++) {
        const size_t length = first_number(option, value, &mark_length);
        if (mark_length > 0 && i == ww_option_most_numbers(option) - 1) {
            return " (too many numbers)";
        }
        if (!parse_in_range(ww_trim((ww_text){value, length}), &option->ranges[i % count],
                            &numbers[i])) {
            return "";
        }
        value += length + mark_length;
    }
    for (int i = 0; i + 1 < count && option->ranges[i].axis == option->ranges[i + 1].axis; i += 2) {
        if (option->ranges[i].axis == WW_AXIS_LATITUDE && numbers[i] >= numbers[i + 1]) {
            return " (the southern latitude comes first, and must be the lesser)";
        }
        if (option->ranges[i].axis == WW_AXIS_LONGITUDE &&
            (numbers[i] == numbers[i + 1] || numbers[i + 1] - numbers[i] > 360 ||
             numbers[i + 1] - numbers[i] <= -360)) {
            return " (the longitudes must differ, by at most 360)";
        }
    }
    return NULL;
}

static ww_status set_reals(const ww_option *option, const char *value, double *field,
                           ww_error *error) {
    double numbers[WW_MOST_OPTION_NUMBERS * WW_MOST_REPEATS];
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        numbers[i] = NAN;
    }
    if (value && !(option->may_be_random && ww_text_is(ww_text_of(value), "random"))) {
        const char *hint = parse_reals(option, value, numbers);
        if (!hint && is_one_longitude(option, value, numbers)) {
            hint = " (if it does go nearly all round, put E after each)";
        }
        if (hint) {
            return refuse(option, value, hint, error);
        }
    }
    memcpy(field, numbers, ww_option_most_numbers(option) * sizeof *field);
    return WW_OK;
}

static ww_status set_length(const ww_option *option, const char *value, double *field_km,
                            ww_error *error) {
    static const struct {
        const char *word;
        double km;
    } units[] = {
        {"km", 1}, {"mi", WW_KM_PER_MILE}, {"mile", WW_KM_PER_MILE}, {"miles", WW_KM_PER_MILE}};
    if (!value) {
        *field_km = NAN;
        return WW_OK;
    }
    const size_t length = strcspn(value, "kKmM");
    double number = 0;
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (ww_text_is(ww_text_of(value + length), units[i].word) &&
            ww_parse_number(ww_trim((ww_text){value, length}), &number) &&
            number * units[i].km >= option->ranges[0].low &&
            number * units[i].km <= option->ranges[0].high) {
            *field_km = number * units[i].km;
            return WW_OK;
        }
    }
    return refuse(option, value, ", with its unit, such as 6mi or 7.5km", error);
}

static ww_status set_whole(const ww_option *option, const char *value, void *field,
                           ww_error *error) {
    _Static_assert(sizeof(ww_layer) == sizeof(int), "choices are stored as ints");
    int whole = WW_NOT_GIVEN;
    if (value) {
        const ww_text text = ww_text_of(value);
        if (option->kind == WW_OPTION_WHOLE && !parse_whole(text, option->ranges, &whole)) {
            return refuse(option, value, ", as a whole number", error);
        }
        if ((option->kind == WW_OPTION_COLOUR && !ww_parse_colour(text, &whole)) ||
            (option->kind == WW_OPTION_MONTH && !parse_month(text, option, &whole)) ||
            (option->kind == WW_OPTION_CHOICE && !parse_choice(text, option->choices, &whole))) {
            return refuse(option, value, "", error);
        }
    }
    memcpy(field, &whole, sizeof whole);
    return WW_OK;
}

static ww_status set_switch(const ww_option *option, const char *value, bool *field,
                            ww_error *error) {
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    int word = 0;
    if (value && !parse_choice(ww_text_of(value), words, &word)) {
        return ww_fail(error, WW_BAD_OPTION, "--%s cannot be '%.80s'; give yes or no", option->name,
                       value);
    }
    *field = word % 2 == 1;
    return WW_OK;
}

static ww_status set_text(const ww_option *option, const char *value, const char **field,
                          ww_error *error) {
    if (value && strlen(value) >= WW_TEXT_BYTES) {
        return ww_fail(error, WW_BAD_OPTION, "--%s is too long; keep it under %d bytes",
                       option->name, WW_TEXT_BYTES);
    }
    *field = value ? value : "";
    return WW_OK;
}

void ww_share_options(ww_options *options) {
    options->terrain.radius_km = options->planet.radius_km;
    options->terrain.seed = options->planet.seed;
    options->terrain.units = options->scene.units;
    options->terrain.from_projection = options->import.input_projection != WW_INPUT_EQUIRECTANGULAR;
    options->terrain.from_height_key = options->import.height_key[0] != '\0';
    options->scene.has_background = options->background[0] != '\0';
    options->import.terrain = options->terrain;
}

static ww_status set(ww_options *options, const ww_option *option, const char *value,
                     ww_error *error) {
    void *field = (char *)options + option->offset;
    value = value ? value : option->default_value;
    switch (option->kind) {
    case WW_OPTION_SWITCH:
        return set_switch(option, value, field, error);
    case WW_OPTION_REALS:
        return set_reals(option, value, field, error);
    case WW_OPTION_LENGTH:
        return set_length(option, value, field, error);
    case WW_OPTION_TEXT:
    case WW_OPTION_PATH:
        return set_text(option, value, field, error);
    default:
        return set_whole(option, value, field, error);
    }
}

ww_status ww_parse_place(const char *name, const char *value, double place_deg[2],
                         ww_error *error) {
    const ww_option *centre = NULL;
    WW_TRY(ww_option_find("centre", &centre, error));
    ww_option place = *centre;
    place.name = name;
    return set_reals(&place, value, place_deg, error);
}

ww_options ww_default_options(void) {
    ww_options options = {0};
    for (int i = 0; ww_option_at(i); i++) {
        const ww_status status = set(&options, ww_option_at(i), NULL, NULL);
        assert(status == WW_OK);
        (void)status;
    }
    ww_share_options(&options);
    return options;
}

ww_status ww_options_set(ww_options *options, const char *name, const char *value, ww_stage *stale,
                         ww_error *error) {
    const ww_option *option = NULL;
    WW_TRY(ww_option_find(name, &option, error));
    WW_TRY(set(options, option, value, error));
    ww_share_options(options);
    if (stale) {
        *stale = option->stage;
    }
    return WW_OK;
}
