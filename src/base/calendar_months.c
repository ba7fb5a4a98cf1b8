// Reading a list of months as people type it: "Frost:30, Deep Thaw (31), Seed,".
#include <math.h>
#include <string.h>

#include "base/calendar.h"
#include "base/units.h"

enum {
    FEBRUARY = 1
};

static const char example[] = "Frost:30,Thaw:31,Seed:30";

// With the commas of Chinese, Japanese and Arabic.
static bool take_separator(ww_text *text) {
    static const char *const marks[] = {",", ";", "\n", "\uff0c", "\u3001", "\u060c"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (ww_take_prefix(text, marks[i])) {
            return true;
        }
    }
    return false;
}

static ww_text take_entry(ww_text *list) {
    ww_text entry = {list->start, 0};
    while (list->length > 0 && !take_separator(list)) {
        *list = (ww_text){list->start + 1, list->length - 1};
        entry.length++;
    }
    return ww_trim(entry);
}

static bool parse_days(ww_text text, int *days) {
    const double most = 1e6; // so that any list can be summed
    double number = 0;
    (void)ww_take_suffix(&text, "s");
    (void)ww_take_suffix(&text, "day");
    if (!ww_parse_number(ww_trim(text), &number) || number < 1 || number > most ||
        number != floor(number)) {
        return false;
    }
    *days = (int)number;
    return true;
}

// Cuts the text at its last such mark. Both parts are left alone if it has none.
static bool split_at_last(const char *mark, ww_text text, ww_text *before, ww_text *after) {
    for (size_t at = text.length; at-- > 0;) {
        ww_text rest = {text.start + at, text.length - at};
        if (ww_take_prefix(&rest, mark)) {
            *before = ww_trim((ww_text){text.start, at});
            *after = ww_trim(rest);
            return true;
        }
    }
    return false;
}

static bool split_at_colon(ww_text text, ww_text *before, ww_text *after) {
    return split_at_last(":", text, before, after) ||
           split_at_last("\uff1a", text, before, after) ||
           (text.length > 0 && text.start[0] != '=' && split_at_last("=", text, before, after));
}

// A month without a length of its own gets 0 days.
static ww_status read_month(ww_text entry, ww_calendar_month *month, ww_error *error) {
    ww_text name = entry;
    ww_text length = {0};
    ww_text bracketed = entry;
    const char *fault = NULL;
    *month = (ww_calendar_month){entry, 0};
    if (split_at_colon(entry, &month->name, &length)) {
        if (split_at_colon(month->name, &name, &name)) {
            fault = "needs a comma between its months";
        } else if (!parse_days(length, &month->days)) {
            fault = "needs a whole number of days, 1 or more";
        }
    } else if (ww_take_suffix(&bracketed, ")") && split_at_last("(", bracketed, &name, &length) &&
               parse_days(length, &month->days)) {
        month->name = name;
    }
    if (month->name.length == 0) {
        fault = "needs a name";
    } else if (!fault && month->name.length > WW_LONGEST_MONTH_NAME_BYTES) {
        fault = "needs a shorter name";
    }
    if (fault) {
        return ww_fail(error, WW_BAD_OPTION, "in {month-names}, '%.*s' %s; write a list such as %s",
                       entry.length < 80 ? (int)entry.length : 80, entry.start, fault, example);
    }
    return WW_OK;
}

// "Frost 30, Thaw 31" gives lengths, but "Moon 1, Moon 2" only names.
static void take_bare_lengths(ww_calendar *calendar) {
    ww_calendar_month split[WW_MOST_MONTHS];
    for (int i = 0; i < calendar->month_count; i++) {
        ww_text entry = calendar->months[i].name;
        ww_text length = {0};
        (void)(ww_take_suffix(&entry, " days") || ww_take_suffix(&entry, " day"));
        if (calendar->months[i].days > 0 || !split_at_last(" ", entry, &split[i].name, &length) ||
            !parse_days(length, &split[i].days)) {
            return;
        }
    }
    if (calendar->month_count < 2 || split[0].days != 1 || split[1].days != 2) {
        memcpy(calendar->months, split, (size_t)calendar->month_count * sizeof *split);
    }
}

static ww_status read_months(const char *typed, ww_calendar *calendar, ww_error *error) {
    ww_text list = ww_text_of(typed);
    calendar->month_count = 0;
    while (list.length > 0) {
        const ww_text entry = take_entry(&list);
        if (entry.length > 0 && calendar->month_count == WW_MOST_MONTHS) {
            return ww_fail(error, WW_BAD_OPTION, "{month-names} has too many; give at most %d",
                           WW_MOST_MONTHS);
        }
        if (entry.length > 0) {
            WW_TRY(read_month(entry, &calendar->months[calendar->month_count++], error));
        }
    }
    take_bare_lengths(calendar);
    const ww_text first = calendar->month_count > 0 ? calendar->months[0].name : list;
    if (calendar->month_count == 0 ||
        (first.length == ww_text_of(typed).length && memchr(first.start, ' ', first.length))) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{month-names} cannot be '%.80s'; give names with commas between them, "
                       "such as %s",
                       typed, example);
    }
    return WW_OK;
}

// Twelve months share a year like ours as ours do, and any others evenly.
static void share_days(ww_calendar *calendar, int spare_days, int takers) {
    static const int usual_days[WW_MONTHS] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const int leap_days = spare_days - WW_USUAL_YEAR_DAYS;
    const bool usual = calendar->month_count == WW_MONTHS && takers == WW_MONTHS &&
                       (leap_days == 0 || leap_days == 1);
    for (int i = 0, taken = 0; i < calendar->month_count && taken < takers; i++) {
        if (calendar->months[i].days == 0) {
            calendar->months[i].days = usual ? usual_days[i] + (i == FEBRUARY ? leap_days : 0)
                                             : spare_days / takers + (taken < spare_days % takers);
            taken++;
        }
    }
}

static ww_status check_sum(int sum_days, int given_days, ww_error *error) {

    if (sum_days < WW_SHORTEST_YEAR_DAYS || sum_days > WW_LONGEST_YEAR_DAYS) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the months of {month-names} add up to %d days; make it %d to %d", sum_days,
                       WW_SHORTEST_YEAR_DAYS, WW_LONGEST_YEAR_DAYS);
    }
    if (given_days != WW_NOT_GIVEN && given_days != sum_days) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the months of {month-names} add up to %d days, but {year-length} is %d; "
                       "drop {year-length}, or make them agree",
                       sum_days, given_days);
    }
    return WW_OK;
}

static ww_status fill_year(int given_days, ww_calendar *calendar, ww_error *error) {
    int sum_days = 0;
    int takers = 0;
    for (int i = 0; i < calendar->month_count; i++) {
        sum_days += calendar->months[i].days;
        takers += calendar->months[i].days == 0;
    }
    if (takers == 0) {
        calendar->year_days = sum_days;
        return check_sum(sum_days, given_days, error);
    }
    calendar->year_days = given_days == WW_NOT_GIVEN ? WW_USUAL_YEAR_DAYS : given_days;
    if (sum_days + takers > calendar->year_days) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the months of {month-names} need at least %d days, but the year has %d; "
                       "give a longer {year-length}",
                       sum_days + takers, calendar->year_days);
    }
    share_days(calendar, calendar->year_days - sum_days, takers);
    return WW_OK;
}

static ww_status use_usual_months(int given_days, ww_calendar *calendar, ww_error *error) {
    calendar->month_count = WW_MONTHS;
    for (int i = 0; i < WW_MONTHS; i++) {
        calendar->months[i] = (ww_calendar_month){ww_text_of(ww_month_name(i + 1)), 0};
    }
    return fill_year(given_days, calendar, error);
}

ww_status ww_read_calendar(const ww_calendar_params *params, ww_calendar *calendar,
                           ww_error *error) {
    if (ww_text_of(params->month_names).length == 0) {
        return use_usual_months(params->year_days, calendar, error);
    }
    ww_status status = read_months(params->month_names, calendar, error);
    if (status == WW_OK) {
        status = fill_year(params->year_days, calendar, error);
    }
    if (status != WW_OK) {
        (void)use_usual_months(params->year_days, calendar, NULL);
    }
    return status;
}
