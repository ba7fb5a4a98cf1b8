// Options in words: finding one by its name, saying what it takes, and writing its value.
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "world/core/options.h"

// A name cut short ("sea") or spelt out ("latitude") counts as between one slip and two.
static int name_distance(ww_text typed, const char *name) {
    const int distance = ww_spelling_distance(typed, name);
    const ww_text shared = {typed.start, typed.length < strlen(name) ? typed.length : strlen(name)};
    return distance > 1 && shared.length >= 3 && ww_text_begins(shared, name) ? 3 : 2 * distance;
}

ww_status ww_option_find(const char *name, const ww_option **option, ww_error *error) {
    name = name ? name : "";
    for (int i = 0; ww_option_at(i); i++) {
        if (strcmp(name, ww_option_at(i)->name) == 0) { // far quicker than weighing its spelling
            *option = ww_option_at(i);
            return WW_OK;
        }
    }
    const ww_text typed = ww_text_of(name);
    int least_distance = INT_MAX;
    const char *nearest = "";
    WW_EACH_OPTION(each) {
        const int distance = name_distance(typed, each->name);
        if (distance < least_distance) {
            least_distance = distance;
            nearest = each->name;
            *option = each;
        }
    }
    if (least_distance > 0) {
        return ww_fail(error, WW_BAD_OPTION, "there is no option --%.80s; did you mean --%s?", name,
                       nearest);
    }
    return WW_OK;
}

const ww_option *ww_option_named(const char *name) {
    const ww_option *option = NULL;
    const ww_status status = ww_option_find(name, &option, NULL);
    assert(status == WW_OK);
    (void)status;
    return option;
}

int ww_option_number_count(const ww_option *option) {
    int count = 0;
    while (count < (int)(sizeof option->ranges / sizeof *option->ranges) &&
           option->ranges[count].high > option->ranges[count].low) {
        count++;
    }
    return count;
}

static void describe_ranges(const ww_option *option, char *text, size_t text_bytes) {
    for (int i = 0; i < ww_option_number_count(option); i++) {
        const ww_range *range = &option->ranges[i];
        if (i > 0 && range->low == range[-1].low && range->high == range[-1].high) {
            continue;
        }
        ww_append(text, text_bytes, "%s%.10g to %.10g", i > 0 ? ", then " : "", range->low,
                  range->high);
        if (range->unit) {
            ww_append(text, text_bytes, " %s", range->unit);
        }
    }
}

void ww_option_describe_values(const ww_option *option, char *text, size_t text_bytes) {
    text[0] = '\0';
    describe_ranges(option, text, text_bytes);
    for (int i = 0; option->choices && option->choices[i]; i++) {
        const char *joint = option->choices[i + 1] ? ", " : " or ";
        ww_append(text, text_bytes, "%s%s", i > 0 ? joint : "", option->choices[i]);
    }
    if (option->kind == WW_OPTION_REALS && ww_is_length(option->ranges)) {
        ww_append(text, text_bytes, ", or a length with its unit (m, km, ft or mi)");
    }
    if (option->may_be_random) {
        ww_append(text, text_bytes, ", or random");
    }
    if (option->kind == WW_OPTION_COLOUR) {
        ww_append(text, text_bytes, "white, black, or a colour such as #3a6ea5");
    }
    if (option->kind == WW_OPTION_MONTH) {
        ww_append(text, text_bytes, "%s",
                  option->may_be_year ? ", a month's name, or year" : ", or a month's name");
    }
}

void ww_option_describe(const ww_option *option, char *text, size_t text_bytes) {
    char values[256];
    ww_option_describe_values(option, values, sizeof values);
    const char *by_default = option->default_value ? option->default_value : option->if_not_given;
    text[0] = '\0';
    ww_append(text, text_bytes, "%s", option->help);
    if (values[0]) {
        ww_append(text, text_bytes, " Takes %s.", values);
    }
    if (by_default) {
        ww_append(text, text_bytes, " Default: %s.", by_default);
    }
}

static void format_reals(const ww_option *option, const double *numbers, char *text) {
    if (isnan(numbers[0])) {
        ww_append(text, WW_TEXT_BYTES, "%s", option->may_be_random ? "random" : "");
        return;
    }
    for (int i = 0; i < (int)(option->bytes / sizeof *numbers) && !isnan(numbers[i]); i++) {
        ww_append(text, WW_TEXT_BYTES, "%s", i == 0 ? "" : option->is_size ? "x" : ", ");
        const char *number = text + strlen(text);
        ww_append_number(text, WW_TEXT_BYTES, numbers[i]);
        if (option->ranges[option->repeats ? 0 : i].high > 1000 &&
            ww_may_mark_thousands(ww_text_of(number))) {
            ww_append(text, WW_TEXT_BYTES, "0");
        }
    }
}

// In miles if it is a round number of them.
static void format_length(double km, char *text) {
    if (!isnan(km)) {
        const double miles = round(1000 * km / WW_KM_PER_MILE) / 1000;
        const bool in_miles = miles * WW_KM_PER_MILE == km;
        ww_append_number(text, WW_TEXT_BYTES, in_miles ? miles : km);
        ww_append(text, WW_TEXT_BYTES, "%s", in_miles ? "mi" : "km");
    }
}

static void format_whole(const ww_option *option, const void *field, char *text) {
    int whole = 0;
    memcpy(&whole, field, sizeof whole);
    if (whole == WW_NOT_GIVEN) {
        return;
    }
    if (option->kind == WW_OPTION_CHOICE) {
        ww_append(text, WW_TEXT_BYTES, "%s", option->choices[whole]);
    } else if (option->kind == WW_OPTION_MONTH) {
        ww_append(text, WW_TEXT_BYTES, "%s",
                  whole == WW_WHOLE_YEAR ? "year" : ww_month_name(whole));
    } else if (option->kind == WW_OPTION_COLOUR) {
        ww_append(text, WW_TEXT_BYTES, "#%06x", (unsigned)whole);
    } else {
        ww_append(text, WW_TEXT_BYTES, "%d", whole);
    }
}

void ww_option_format(const ww_option *option, const ww_options *options,
                      char text[WW_TEXT_BYTES]) {
    const void *field = (const char *)options + option->offset;
    text[0] = '\0';
    switch (option->kind) {
    case WW_OPTION_SWITCH:
        ww_append(text, WW_TEXT_BYTES, "%s", *(const bool *)field ? "yes" : "no");
        break;
    case WW_OPTION_REALS:
        format_reals(option, field, text);
        break;
    case WW_OPTION_LENGTH:
        format_length(*(const double *)field, text);
        break;
    case WW_OPTION_TEXT:
    case WW_OPTION_PATH:
        ww_append(text, WW_TEXT_BYTES, "%s", *(const char *const *)field);
        break;
    default:
        format_whole(option, field, text);
    }
}

// ---- Messages for a window ----

static bool begins_word(const char *message, const char *at) {
    return at == message || at[-1] == ' ' || at[-1] == '(';
}

// Of the flag that begins here, with its dashes; else 0.
static size_t flag_length(const char *message, const char *at) {
    const bool is_one =
        begins_word(message, at) && strncmp(at, "--", 2) == 0 && at[2] >= 'a' && at[2] <= 'z';
    return is_one ? strspn(at, "abcdefghijklmnopqrstuvwxyz-") : 0;
}

// Of what is copied as it stands: a letter, or all that is in quotes, which is the user's own.
static size_t literal_length(const char *message, const char *at) {
    const char *closing = *at == '\'' && begins_word(message, at) ? strchr(at + 1, '\'') : NULL;
    return closing ? (size_t)(closing + 1 - at) : 1;
}

static void append_label(ww_text flag, char *text, size_t text_bytes) {
    const ww_words name = ww_words_of("%.*s", (int)flag.length - 2, flag.start + 2);
    const ww_option *option = NULL;
    const bool known = ww_option_find(name.text, &option, NULL) == WW_OK;
    ww_append(text, text_bytes, "“%s”", known && option ? option->label : name.text);
}

void ww_plain_words(const char *message, char *text, size_t text_bytes) {
    if (text_bytes == 0) {
        return;
    }
    text[0] = '\0';
    size_t before_advice = 0; // the text's length without the clause in hand; 0 in the first
    for (const char *at = message; *at;) {
        const size_t flag = flag_length(message, at);
        const char *after = at + flag + strspn(at + flag, " ,ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if (strncmp(at, "; ", 2) == 0 || (before_advice > 0 && strncmp(at, ", or ", 5) == 0)) {
            before_advice = strlen(text);
        }
        if (flag > 0 && before_advice > 0 && strncmp(after, ": ", 2) == 0) {
            at = after + 2; // "give --tilt DEG: 0 to 90" keeps its range
        } else if (before_advice > 0 && (flag > 0 || *at == '`')) {
            text[before_advice] = '\0';
            ww_append(text, text_bytes, "%s", at[strlen(at) - 1] == '.' ? "." : "");
            return;
        } else if (flag > 0) {
            append_label((ww_text){at, flag}, text, text_bytes);
            at += flag;
        } else {
            const size_t length = literal_length(message, at);
            ww_append(text, text_bytes, "%.*s", (int)length, at);
            at += length;
        }
    }
}
