// An option's value as a user would type it.
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "world/core/option_table.h"

static void format_reals(const ww_option *option, const double *numbers, char *text) {
    if (isnan(numbers[0])) {
        ww_append(text, WW_TEXT_BYTES, "%s", option->may_be_random ? "random" : "");
        return;
    }
    for (int i = 0; i < ww_option_most_numbers(option) && !isnan(numbers[i]); i++) {
        ww_append(text, WW_TEXT_BYTES, "%s", i == 0 ? "" : option->is_size ? "x" : ", ");
        const char *number = text + strlen(text);
        ww_append_number(text, WW_TEXT_BYTES, numbers[i]);
        if (ww_range_has_thousands(&option->ranges[option->repeats ? 0 : i]) &&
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

bool ww_option_is_default(const ww_option *option, const ww_options *options) {
    char text[WW_TEXT_BYTES];
    ww_option_format(option, options, text);
    const char *not_given = option->kind == WW_OPTION_SWITCH ? "no" : "";
    return strcmp(text, option->default_value ? option->default_value : not_given) == 0;
}
