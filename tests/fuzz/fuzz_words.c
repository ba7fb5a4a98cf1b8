// What is typed after a flag. The first line names an option, the second is its value, and the
// third a date in the calendar that they leave. A value that is accepted prints as one that reads
// the same.
#include "base/calendar.h"
#include "target.h"
#include "world/core/options.h"

static void check_refusal(const ww_error *error) {
    char plain[sizeof error->message];
    ww_plain_words(error->message, plain, sizeof plain);
    require(error->status == WW_BAD_OPTION && plain[0]);
}

static void try_value(ww_options *options, const ww_option *option, const char *value) {
    static ww_options again;
    static char printed[WW_TEXT_BYTES];
    ww_error error;
    again = *options;
    if (ww_set_option(options, option, value, WW_FROM_CALLER, &error) != WW_OK) {
        require(is_refusal_of(option->name, &error) && ww_same_option(options, &again, option));
        check_refusal(&error);
        return;
    }
    ww_option_format(option, options, printed);
    require(ww_set_option(&again, option, printed, WW_FROM_CALLER, NULL) == WW_OK);
    require(ww_same_option(options, &again, option));
}

static void try_date(const ww_calendar_params *params, const char *typed) {
    ww_calendar calendar;
    ww_period period;
    ww_error error;
    if (ww_read_calendar(params, &calendar, &error) != WW_OK ||
        ww_parse_date(&calendar, typed, &period, &error) != WW_OK) {
        check_refusal(&error);
        return;
    }
    require(period.first_day >= 1 && period.days >= 1 &&
            period.first_day + period.days - 1 <= calendar.year_days);
    require(ww_date_words(&calendar, period.first_day).text[0]);
}

static void try_place(const char *typed) {
    ww_lat_lon place;
    require(ww_parse_place("at", typed, &place, NULL) != WW_OK ||
            (ABS(place.lat_deg) <= 90 && ABS(place.lon_deg) <= 360));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    static ww_options usual;
    static ww_options options;
    if (!usual.background) {
        usual = ww_default_options();
    }
    options = usual;
    g_autofree char *text = g_strndup(count > 0 ? (const char *)bytes : "", count);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 4);
    if (g_strv_length(lines) < 3) {
        return 0;
    }
    const ww_option *option = NULL;
    (void)ww_option_find(lines[0], &option, NULL); // which gives the nearest
    try_value(&options, option, lines[1]);
    try_date(&options.scene.calendar, lines[2]);
    try_place(lines[1]);
    return 0;
}
