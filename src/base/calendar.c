// A list of months as people type it, "Frost:30, Deep Thaw (31), Seed,"; and then days and dates.
#include "base/calendar.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/units.h"

enum {
    FEBRUARY = 1
};

static const char example[] = "Frost:30,Thaw:31,Seed:30";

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

static ww_calendar_month month_of(const ww_calendar *calendar, ww_text name, int days) {
    return (ww_calendar_month){(uint16_t)(name.start - calendar->names), (uint16_t)name.length,
                               days};
}

static ww_text typed_name(const ww_calendar *calendar, int index) {
    const ww_calendar_month month = calendar->months[index];
    return (ww_text){calendar->names + month.name_start, month.name_bytes};
}

// A month without a length of its own gets 0 days.
static ww_status add_month(ww_calendar *calendar, ww_text entry, ww_error *error) {
    ww_text name = entry;
    ww_text before = {0};
    ww_text length = {0};
    ww_text bracketed = entry;
    const char *fault = NULL;
    int days = 0;
    if (split_at_colon(entry, &name, &length)) {
        if (split_at_colon(name, &before, &before)) {
            fault = "needs a comma between its months";
        } else if (!parse_days(length, &days)) {
            fault = "needs a whole number of days, 1 or more";
        }
    } else if (ww_take_suffix(&bracketed, ")") && split_at_last("(", bracketed, &before, &length) &&
               parse_days(length, &days)) {
        name = before;
    }
    if (name.length == 0) {
        fault = "needs a name";
    } else if (!fault && name.length > WW_LONGEST_MONTH_NAME_BYTES) {
        fault = "needs a shorter name";
    }
    if (fault) {
        return ww_fail(error, WW_BAD_OPTION, "in {month-names}, '%.*s' %s; write a list such as %s",
                       entry.length < 80 ? (int)entry.length : 80, entry.start, fault, example);
    }
    calendar->months[calendar->month_count++] = month_of(calendar, name, days);
    return WW_OK;
}

// The month with the number that ends its name as its length; of 0 days if it has no such number.
static ww_calendar_month with_bare_length(const ww_calendar *calendar, int index) {
    ww_text name = typed_name(calendar, index);
    ww_text length = {0};
    int days = 0;
    (void)(ww_take_suffix(&name, " days") || ww_take_suffix(&name, " day"));
    (void)(calendar->months[index].days == 0 && split_at_last(" ", name, &name, &length) &&
           parse_days(length, &days));
    return month_of(calendar, name, days);
}

// "Frost 30, Thaw 31" gives lengths, but "Moon 1, Moon 2" only names.
static void take_bare_lengths(ww_calendar *calendar) {
    bool are_lengths = calendar->month_count < 2 || with_bare_length(calendar, 0).days != 1 ||
                       with_bare_length(calendar, 1).days != 2;
    for (int i = 0; are_lengths && i < calendar->month_count; i++) {
        are_lengths = with_bare_length(calendar, i).days > 0;
    }
    for (int i = 0; are_lengths && i < calendar->month_count; i++) {
        calendar->months[i] = with_bare_length(calendar, i);
    }
}

static ww_status read_months(const char *typed, ww_calendar *calendar, ww_error *error) {
    static const char commas[] = ",;\n\uff0c\u3001\u060c"; // also Chinese, Japanese and Arabic
    calendar->names = typed;
    calendar->month_count = 0;
    for (ww_text list = ww_text_of(typed); list.length > 0;) {
        const ww_text entry = ww_trim(ww_take_until(&list, commas));
        if (entry.length > 0 &&
            (calendar->month_count == WW_MOST_MONTHS || entry.start - typed > UINT16_MAX)) {
            return ww_fail(error, WW_BAD_OPTION, "{month-names} has too many; give at most %d",
                           WW_MOST_MONTHS);
        }
        WW_TRY(entry.length > 0 ? add_month(calendar, entry, error) : WW_OK);
    }
    take_bare_lengths(calendar);
    const ww_text first = calendar->month_count > 0 ? typed_name(calendar, 0) : ww_text_of("");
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
    calendar->names = NULL;
    calendar->month_count = WW_MONTHS;
    memset(calendar->months, 0, WW_MONTHS * sizeof *calendar->months);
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

ww_status ww_check_calendar(const ww_calendar_params *params, ww_error *error) {
    ww_calendar calendar;
    return ww_read_calendar(params, &calendar, error);
}

ww_words ww_calendar_month_name(const ww_calendar *calendar, int month) {
    const ww_text name =
        calendar->names ? typed_name(calendar, month - 1) : ww_text_of(ww_month_name(month));
    return ww_words_of("%.*s", (int)name.length, name.start);
}

ww_date ww_date_of(const ww_calendar *calendar, int day) {
    assert(day >= 1);
    ww_date date = {1 + (day - 1) / calendar->year_days, 1, 1 + (day - 1) % calendar->year_days};
    while (date.day > calendar->months[date.month - 1].days) {
        date.day -= calendar->months[date.month++ - 1].days;
    }
    return date;
}

ww_words ww_date_words(const ww_calendar *calendar, int day) {
    const ww_date date = ww_date_of(calendar, day);
    const bool is_one_day = calendar->months[date.month - 1].days == 1;
    return ww_words_of("%s%s%s", is_one_day ? "" : ww_words_of("%d ", date.day).text,
                       ww_calendar_month_name(calendar, date.month).text,
                       date.year > 1 ? ww_words_of(", year %d", date.year).text : "");
}

ww_period ww_month_round(const ww_calendar *calendar, int day) {
    const ww_date date = ww_date_of(calendar, day);
    return (ww_period){day - date.day + 1, calendar->months[date.month - 1].days};
}

// By its whole name, or by three letters or more that begin no other. It has no days if none fits.
static ww_period find_month(const ww_calendar *calendar, ww_text typed) {
    ww_period begun = {0};
    int begun_count = 0;
    int first_day = 1;
    for (int i = 0; i < calendar->month_count; first_day += calendar->months[i++].days) {
        const ww_words name = ww_calendar_month_name(calendar, i + 1);
        const ww_period period = {first_day, calendar->months[i].days};
        if (ww_text_is(typed, name.text)) {
            return period;
        }
        if (typed.length >= 3 && ww_text_begins(typed, name.text)) {
            begun = period;
            begun_count++;
        }
    }
    return begun_count == 1 ? begun : (ww_period){0};
}

static bool parse_ordinal(ww_text text, double *number) {
    text = ww_trim(text);
    (void)(ww_take_suffix(&text, "st") || ww_take_suffix(&text, "nd") ||
           ww_take_suffix(&text, "rd") || ww_take_suffix(&text, "th"));
    return ww_parse_number(text, number) && *number == floor(*number);
}

// Names may hold spaces and numbers, so each space is tried as the joint.
static ww_period find_day(const ww_calendar *calendar, ww_text typed, double *day) {
    ww_period month = {0};
    for (size_t at = 0; at < typed.length && month.days == 0; at++) {
        const ww_text before = ww_trim((ww_text){typed.start, at});
        ww_text after = ww_trim((ww_text){typed.start + at, typed.length - at});
        if (typed.start[at] == ' ' && parse_ordinal(before, day)) {
            (void)ww_take_prefix(&after, "of ");
            month = find_month(calendar, after);
        } else if (typed.start[at] == ' ' && parse_ordinal(after, day)) {
            month = find_month(calendar, before);
        }
    }
    return month;
}

ww_status ww_parse_date(const ww_calendar *calendar, const char *typed, ww_period *period,
                        ww_error *error) {
    *period = find_month(calendar, ww_text_of(typed));
    if (period->days > 0) {
        return WW_OK;
    }
    double day = 0;
    const ww_period month = find_day(calendar, ww_text_of(typed), &day);
    if (month.days == 0) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{date} cannot be '%.80s'; give a month of the calendar, with or without "
                       "its day, such as \"1 %s\"",
                       typed, ww_calendar_month_name(calendar, 1).text);
    }
    if (day < 1 || day > month.days) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{date} cannot be '%.80s'; give a day of that month from 1 to %d", typed,
                       month.days);
    }
    *period = (ww_period){month.first_day + (int)day - 1, 1};
    return WW_OK;
}

int ww_year_days(const ww_calendar_params *params) {
    if (params->year_days != WW_NOT_GIVEN) {
        return params->year_days;
    }
    if (params->month_names[0] == '\0') {
        return WW_USUAL_YEAR_DAYS;
    }
    ww_calendar calendar;
    (void)ww_read_calendar(params, &calendar, NULL);
    return calendar.year_days;
}

int ww_middle_day(int year_days, int month) {
    return 1 + (int)((month - 0.5) * year_days / WW_MONTHS);
}

double ww_months_into_year(int year_days, double day) {
    const double years = (day - 0.5) / year_days;
    return WW_MONTHS * (years - floor(years));
}
